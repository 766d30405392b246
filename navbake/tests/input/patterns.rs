use glam::Vec3;
use navbake::{Level, Settings};

use crate::{SQUARE, assert_says, bake, read};

/// Which of the names, taken as materials, the patterns match.
fn matched<'a>(patterns: &[String], names: &[&'a str]) -> Vec<&'a str> {
    let (mut level, mut settings) = (Level::default(), Settings::from_toml("areas.a = {}").unwrap());
    for (place, name) in names.iter().enumerate() {
        let corners = [Vec3::ZERO, Vec3::Z, Vec3::X].map(|corner| corner + 2.0 * place as f32 * Vec3::X);
        level.add_mesh("", name, &corners, &[[0, 1, 2]]).unwrap();
    }
    settings.areas[0].1.materials = patterns.to_vec();
    let mesh = navbake::import(&level, &settings).unwrap().mesh;
    let marked = mesh.polygons().filter(|(_, polygon)| polygon.area().index() == 1);
    marked.map(|(_, polygon)| names[(polygon.centre().x / 2.0) as usize]).collect()
}

#[test]
fn patterns_match_characters_and_know_no_paths() {
    for (pattern, right, wrong) in [
        ("T?r", &["Tür", "Tu\u{308}r", "T/r"][..], &["Tr", "Tuer"][..]),
        ("[Э-Я]*", &["Юг", "Я"], &["Вода", "юг"]),
        ("[!a-c]x", &["dx", "éx"], &["bx", "x"]),
        ("[]-]", &["]", "-"], &["a"]),
        ("Water{,_deep}", &["Water", "Water_deep"], &["Water_"]),
        ("{a,b{c,d}},e", &["a,e", "bd,e"], &["b,e", "a"]),
        ("Wall[2", &["Wall[2"], &["Wall2"]),
        ("Wall[2]", &["Wall[2]", "Wall2"], &["Wall"]),
        ("{a,*", &["{a,b"], &["a"]),
        ("**/a", &["b/c/a", "/a"], &["a"]),
        (r"props\crate", &[r"props\crate"], &["props/crate"]),
        (r"a\*", &["a*"], &["ab"]),
    ] {
        assert_eq!(matched(&[pattern.into()], &[right, wrong].concat()), right, "{pattern}");
    }
}

#[test]
fn stars_match_as_trying_every_split_would() {
    fn by_brute_force(pattern: &[char], name: &[char]) -> bool {
        match pattern {
            [] => name.is_empty(),
            ['*', rest @ ..] => (0..=name.len()).any(|taken| by_brute_force(rest, &name[taken..])),
            [first, rest @ ..] => {
                name.first().is_some_and(|it| [*it, '?'].contains(first)) && by_brute_force(rest, &name[1..])
            }
        }
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut word =
        |letters: &[char]| Vec::from_iter((0..random.usize(..7)).map(|_| *random.choice(letters).unwrap()));
    for _ in navtests::seeds(100) {
        let (pattern, names) = (word(&['a', 'я', '*', '?']), [(); 20].map(|()| word(&['a', 'я'])));
        let right: Vec<_> =
            names.iter().filter(|name| by_brute_force(&pattern, name)).map(String::from_iter).collect();
        let names = names.map(String::from_iter);
        assert_eq!(matched(&[String::from_iter(&pattern)], &names.each_ref().map(String::as_str)), right);
    }
}

#[test]
fn thousands_of_patterns_are_no_trouble() {
    let patterns: Vec<_> = (0..20_000).map(|number| format!("*Prop_{number}_*")).collect();
    assert_eq!(matched(&patterns, &["Prop_20000_a", "Old Prop_19999_a", "Floor"]), ["Old Prop_19999_a"]);
}

#[test]
fn pattern_that_misses_a_name_in_another_encoding_says_so() {
    let level = read("level.obj", [b"usemtl T\xfcr\n", SQUARE.as_bytes()].concat(), "").unwrap();
    assert_says(&bake(&level, "areas.door.materials = ['Tür']").unwrap().report.warnings[0], &["UTF-8"]);
}
