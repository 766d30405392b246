use std::fmt::Write;

use glam::{Vec3, vec3};
use navbake::{Level, Settings};
use navquery::{Unit, Up};

use crate::{Folder, SQUARE, areas, assert_says, faces, read, utf16};

fn obj(content: impl AsRef<[u8]>) -> Level {
    read("level.obj", content, "").unwrap()
}

#[test]
fn ordinary_spellings_of_obj_give_one_result() {
    let corners = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 10.0), vec3(10.0, 0.0, 10.0), vec3(10.0, 0.0, 0.0)];
    let right = [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| corners[corner]));
    let texts = [
        SQUARE.to_owned(),
        SQUARE.trim_end().to_owned(),
        format!("\u{feff}{SQUARE}"),
        SQUARE.replace('\n', "\r\n").replace(' ', "\t"),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace(' ', "\u{a0}"),
        SQUARE.replace('\n', " \n\n  "),
        SQUARE.replace("f 1 2", "f 1 2 \\\n"),
        SQUARE.replace("f 1 2", "f 1 \\\r\n 2\\ \r\n"),
        SQUARE.replace('\n', " # note\n"),
        SQUARE.replace("1 2 3 4", "-4 -3 -2 -1"),
        SQUARE.replace("1 2 3 4", "1/9 2//9 3/9/9 4//"),
        SQUARE.replace("v 0 0 0", "v 0 0 0 1 0.5 0.5 1").replace("v 0 0 10", "v +0. .0 1E1 0.5"),
        format!("# from C:\\levels\\\n{SQUARE}"),
        format!("mtllib gone.mtl\nusemtl stone\nusemtl\ng\nvt 1\nvn nan\ns off\n{SQUARE}"),
        format!("{SQUARE}v 5 0 0\nv 5 0 10\nv 5 9 5\nl 5 6 7\np 1\n"),
        format!("f 1 2 3 4\n{}", SQUARE.replace("f 1 2 3 4", "")),
    ];
    let encodings = [
        utf16(SQUARE, u16::to_le_bytes),
        utf16(SQUARE, u16::to_be_bytes),
        // Two characters in Shift-JIS, of which the last byte is that of a backslash.
        SQUARE
            .replace("f 1", "usemtl @\nf 1")
            .split('@')
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(&b"\x92\x6e\x95\x5c"[..]),
        [b"o \x95\x5c\r\n", SQUARE.as_bytes()].concat(),
        [b"# k\xe4yt\xe4v\xe4\no Lattia_\xe4\n", SQUARE.as_bytes()].concat(),
    ];
    for form in texts.map(String::into_bytes).into_iter().chain(encodings) {
        assert_eq!(faces(&obj(&form)), right, "{:?}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn concave_face_keeps_its_outline_and_winding_from_any_corner() {
    let mut ring = [(20, 0), (0, 0), (0, 20), (6, 20), (6, 6), (20, 6)];
    for up in [1.0, -1.0] {
        for _ in 0..ring.len() {
            ring.rotate_left(1);
            let level = obj(ring.map(|(x, z)| format!("v {x} 0 {z}\n")).concat() + "f 1 2 3 4 5 6");
            assert!(areas(&level).all(|area| area.y * up >= 0.0));
            assert_eq!(areas(&level).sum::<Vec3>().y, up * 204.0);
        }
        ring.reverse();
    }
}

#[test]
fn faults_are_named_by_file_and_line() {
    for (from, to, words) in [
        ("v 10 0 10", "v nan 0 10", ["line 3", "nan"]),
        ("v 10 0 10", "v 1e300 0 10", ["line 3", "1e300"]),
        ("v 10 0 10", "v 10,5 0 10", ["line 3", "decimal mark"]),
        ("v 10 0 10", "v 10 0 1.#QNAN", ["line 3", "1.#QNAN"]),
        ("v 10 0 10", "v 10 0 -1.#IND00", ["line 3", "-1.#IND00"]),
        ("v 0 0 10", "v 0 0", ["line 2", "3 coordinates"]),
        ("3 4", "3 9", ["line 5", "vertex 9"]),
        ("3 4", "3 0", ["line 5", "count from 1"]),
        ("3 4", "3 -5", ["line 5", "vertex -5"]),
        ("3 4", "3 x", ["line 5", "\"x\""]),
        (" 3 4", "", ["line 5", "3 corners"]),
    ] {
        let error = read("level.obj", SQUARE.replace(from, to), "").unwrap_err();
        assert_says(error, &["level.obj", words[0], words[1]]);
    }
    assert_says(read("level.fbx", SQUARE, "").unwrap_err(), &["level.fbx", ".obj"]);
    assert_says(read("level.obj", &utf16(SQUARE, u16::to_le_bytes)[2..], "").unwrap_err(), &["UTF-16"]);
    assert_says(read("level.obj", vec![b'x'; 17 << 20], "").unwrap_err(), &["16 MiB"]);
    assert_says(Level::load("gone.obj").unwrap_err(), &["gone.obj"]);
}

/// Several blocks long, with every face on continued lines and counted from its own vertices.
#[test]
fn long_file_keeps_its_order_names_and_line_numbers() {
    const COUNT: usize = 30_000;
    let mut text = String::new();
    for n in 0..COUNT {
        let name = if n == 7 { "o rest\r\n" } else { "\r\n" };
        write!(text, "{name}v {n} 0 0\r\nv {n} 0 1\r\nv {n} 1 0\r\nf -3 \\\r\n-2 \\\r\n1\r\n").unwrap();
    }
    let mut level = obj(&text);
    let right = (0..COUNT).map(|n| [vec3(n as f32, 0.0, 0.0), vec3(n as f32, 0.0, 1.0), Vec3::ZERO]);
    assert!(level.faces().eq(right));
    level.remove_object("rest").unwrap();
    assert_eq!(level.triangle_count(), 7);
    assert_says(read("level.obj", text + "v x 0 0", "").unwrap_err(), &[&format!("line {}", 7 * COUNT + 1)]);
}

#[test]
fn objects_and_groups_keep_their_names() {
    for (naming, name) in [
        ("o Table\ng legs", "Table"),
        ("o Table\ng legs", "legs"),
        ("g left wing", "left wing"),
        ("g left wing", "wing"),
        ("o Box #25", "Box #25"),
        ("o Color #ff00aa", "Color #ff00aa"),
        ("o Color #ff00aa ## pink", "Color #ff00aa"),
        ("g left \\\nwing", "wing"),
        ("o Käytävä # the corridor", "Käytävä"),
    ] {
        assert!(obj(format!("{naming}\n{SQUARE}")).remove_object(name).is_some(), "{name} in {naming}");
    }
    assert!(obj(format!("g old\no new\n{SQUARE}")).remove_object("old").is_none());
}

#[test]
fn files_are_converted_to_the_frame_of_the_level() {
    let folder = Folder::new();
    let files =
        [folder.file("a.obj", "v 0 0 0\nv 100 0 0\nv 0 100 0\nf 1 2 3"), folder.file("b.OBJ", SQUARE)];
    let text = r#"
        up = "z"
        unit = "cm"
        levels = ["a.obj", { file = "b.OBJ", up = "y", unit = "m", translate = [0, 0, 50] }]"#;
    let level = Level::from_settings(&Settings::load(folder.file("level.toml", text)).unwrap()).unwrap();
    assert_eq!((level.up(), level.unit(), level.files()), (Up::Z, Unit::Centimetre, &files[..]));
    assert_eq!(level.bounds(), Some([vec3(0.0, -1000.0, 0.0), vec3(1000.0, 100.0, 50.0)]));
    assert_eq!(areas(&level).sum::<Vec3>(), vec3(0.0, 0.0, 1_005_000.0));
}

#[test]
fn origin_is_subtracted_before_rounding_and_flip_reverses_faces() {
    let far = "v 500000.001 0 6000000.002\nv 500000 0 6000001\nv 500001 0 6000000\nf 1 2 3";
    let level = read("level.obj", far, "origin = [500000, 0, 6000000]\nflip = true").unwrap();
    assert!(faces(&level)[0][0].abs_diff_eq(vec3(0.001, 0.0, 0.002), 1e-7));
    assert!(areas(&level).all(|area| area.y < 0.0));
}

#[test]
fn level_is_edited_from_code_in_its_own_axes() {
    let mut level = Level::new(Up::Z, Unit::Metre);
    let corners = [Vec3::Z, Vec3::X, 2.0 * Vec3::Y];
    level.add_mesh("crate", "", &corners, &[[0, 1, 2]]).unwrap();
    level.add_mesh("floor", "", &corners, &[[2, 1, 0]]).unwrap();
    assert_says(level.add_mesh("bad", "", &corners, &[[0, 1, 3]]).unwrap_err(), &["bad", "vertex 3"]);
    assert_says(level.add_mesh("bad", "", &[Vec3::NAN], &[]).unwrap_err(), &["not finite"]);
    assert_eq!(level.remove_object("crate"), Some([Vec3::ZERO, vec3(1.0, 2.0, 1.0)]));
    assert_eq!(faces(&level), [[corners[2], corners[1], corners[0]]]);
}

#[test]
fn damaged_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let whole = format!("o é #1\ng a b\nusemtl c\n{SQUARE}f 1/1 \\\n 3 2 -1 2 4\n").into_bytes();
    for _ in navtests::seeds(300) {
        let mut text = whole.clone();
        for _ in 0..3 {
            text[random.usize(..whole.len())] = *random.choice(b"0129-e.#\\/ \r\nvf\0\xc3").unwrap();
        }
        if let Ok(level) = read("level.obj", text, "") {
            assert!(level.faces().flatten().all(Vec3::is_finite));
        }
    }
}

#[test]
fn drawn_face_that_cannot_be_imported_is_named_by_its_line() {
    let level_file = format!("{SQUARE}v 1 0 1\nv 1 0 3\nv 3 0 1\n\nf 5 6 7\n");
    let folder = Folder::new();
    let level = Level::load(folder.file("drawn.obj", level_file)).unwrap();
    assert_says(
        navbake::import(&level, &Settings::default()).unwrap_err(),
        &["drawn.obj, line 5", "drawn.obj, line 10"],
    );
}
