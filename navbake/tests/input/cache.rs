//! A warm cache never hides a change of the settings.

use navbake::{Baker, Settings};
use navtests::levels::town;
use toml::{Table, Value};

use crate::Folder;

const SETTINGS: &str = "two_sided = true
bounds = { min = [2, -9, 3], max = [17, 30, 18], turn = 5 }
areas.mud = { cost = 2, slope = 30 }
volumes = [{ area = 'mud', cylinder = { base = [9, -4, 9], radius = 4, height = 9 } }]";

/// The value with one number or switch in it changed, in every way, each with the path to that.
fn changes(value: &Value) -> Vec<(String, Value)> {
    let within = |key: Value, inner: &Value, put: &dyn Fn(&mut Value, Value)| {
        let whole = |(path, changed)| {
            let mut whole = value.clone();
            put(&mut whole, changed);
            (format!("{key} {path}"), whole)
        };
        changes(inner).into_iter().map(whole).collect::<Vec<_>>()
    };
    match value {
        Value::Boolean(switch) => vec![(String::new(), (!switch).into())],
        Value::Integer(count) => vec![(String::new(), (count / 2).into())],
        Value::Float(number) => vec![(String::new(), (number * 0.6).into())],
        Value::Array(items) => (0..items.len())
            .flat_map(|at| within((at as i64).into(), &items[at], &|whole, new| whole[at] = new))
            .collect(),
        Value::Table(table) => table
            .iter()
            .flat_map(|(key, inner)| within(key.as_str().into(), inner, &|whole, new| whole[key] = new))
            .collect(),
        _ => Vec::new(),
    }
}

/// A mesh records every setting with its default filled in, so one that is added later is tried here too.
#[test]
fn each_recorded_setting_gives_the_same_mesh_from_a_warm_cache() {
    let (level, cache) = (town(1, 30.0).level(), Folder::new());
    let cached = |settings: &Settings| Baker::new(&level).cache(cache.0.path()).bake(settings).unwrap();
    let first = cached(&Settings::from_toml(SETTINGS).unwrap()).mesh;
    let (recorded, mut misses) = (Value::Table(first.settings_text().parse::<Table>().unwrap()), 0);
    for (path, changed) in changes(&recorded) {
        let mut settings = Settings::from_toml(&toml::to_string(&changed).unwrap()).unwrap();
        // The ledge margin may not pass a radius that has shrunk.
        settings.agent.ledge_margin =
            settings.agent.ledge_margin.zip(settings.agent.radius).map(|(a, b)| a.min(b));
        let (warm, cold) = (cached(&settings), navbake::bake(&level, &settings).unwrap());
        assert!(warm.mesh.to_bytes() == cold.mesh.to_bytes(), "{path}");
        misses += usize::from(warm.report.tiles_baked > 0);
    }
    assert!(misses >= 15, "{misses}");
}
