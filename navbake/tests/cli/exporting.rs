//! What `export` and `--gltf` write, read back.

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::{Folder, assert_near};

fn gltf(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name)).unwrap()
}

fn nodes<'a>(gltf: &'a Value, indices: &'a Value) -> impl Iterator<Item = &'a Value> {
    indices.as_array().unwrap().iter().map(|index| &gltf["nodes"][index.as_u64().unwrap() as usize])
}

fn layer<'a>(gltf: &'a Value, name: &str) -> Vec<&'a Value> {
    let layer = nodes(gltf, &gltf["scenes"][0]["nodes"]).find(|node| node["name"] == name);
    nodes(gltf, &layer.unwrap_or_else(|| panic!("no layer {name}"))["children"]).collect()
}

fn names<'a>(nodes: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    nodes.into_iter().map(|node| node["name"].as_str().unwrap()).collect()
}

#[test]
fn debug_view_has_a_named_node_for_each_layer() {
    let folder = Folder::new();
    folder.json(
        "bake --config yard.toml --agent-height 3.5 --gltf a.gltf --show voxels,rejected,islands,tiles",
    );
    let view = gltf(&folder, "a.gltf");
    let right = ["surface", "edges", "boundary", "links", "source", "voxels", "rejected", "islands", "tiles"];
    assert_eq!(names(nodes(&view, &view["scenes"][0]["nodes"])), right);
    assert_eq!(names(layer(&view, "surface")), ["ground", "water"]);
    assert_eq!(names(layer(&view, "links")), ["ladder"]);
    assert_eq!(names(layer(&view, "rejected")), ["headroom", "radius"]);
    assert_near(&layer(&view, "rejected")[0]["extras"]["cells"], 30. * 30., 65.);
}

#[test]
fn debug_view_shows_removed_islands_and_loose_links() {
    let folder = Folder::new();
    folder.write("a.toml", "mesh.min_island_area = 30\nlinks = [{ from = [5, 0, 5], to = [5, 9, 5] }]");
    folder.json("bake yard.obj --config a.toml --gltf a.gltf --show islands");
    let view = gltf(&folder, "a.gltf");
    let removed = &layer(&view, "removed islands")[0]["extras"];
    assert_eq!(removed["reason"], "small_island");
    assert_near(&removed["surface_area"], 5.2 * 5.2, 0.3);
    assert_eq!(layer(&view, "links")[0]["extras"]["attached"], false);
}

#[test]
fn debug_view_is_in_metres_with_y_up_and_obj_in_the_levels_terms() {
    let folder = Folder::new();
    folder.write("cm.obj", "v 0 0 50\nv 1000 0 50\nv 1000 2000 50\nv 0 2000 50\nf 1 2 3 4\n");
    folder.json("bake cm.obj --up z --unit cm");
    folder.run("export cm.nav -o a.gltf").exits(0);
    folder.run("export cm.nav -o a.obj").exits(0);
    let surface = &gltf(&folder, "a.gltf")["accessors"][0];

    assert_near(&folder.json("import a.obj --up z --unit cm -o a.nav")["area"], 920. * 1920., 3000.);
    let corner = &folder.json("info a.nav")["bounds"][1];
    for (axis, (metres, centimetres)) in [(9.6, 960.), (0.5, 1960.), (-0.4, 50.)].into_iter().enumerate() {
        assert_near(&surface["max"][axis], metres, 0.05);
        assert_near(&corner[axis], centimetres, 5.);
    }
}

#[test]
fn import_takes_whatever_export_wrote() {
    let folder = Folder::new();
    let town = navtests::levels::town(3, 40.).obj();
    let turned = town.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {z} {x} {y}\n"),
        _ => format!("{line}\n"),
    });
    folder.write("town.obj", turned.collect::<String>());
    for agent in ["", "--agent-radius 0 --cell-size 0.2"] {
        let mesh = folder.json(&format!("bake town.obj --up z --origin 7.1,3,-2 --tile-cells 48 {agent}"));
        for (name, more) in [("a.obj", ""), ("b.obj", "--polygons")] {
            folder.run(&format!("export town.nav -o {name} {more}")).exits(0);
            let again = folder.json(&format!("import {name} -o a.nav"));
            assert_eq!(
                [&again["islands"], &again["polygons"]],
                [&mesh["islands"], &mesh["polygons"]],
                "{name} {agent}"
            );
        }
        folder.json("import a.obj -o a.nav");
        folder.run("diff town.nav a.nav").exits(0);
    }
}

#[test]
fn import_takes_a_debug_view_and_an_export_that_was_edited() {
    let folder = Folder::new();
    folder.json("bake --config yard.toml --origin 3,1,0 --gltf a.glb --show islands");
    let view = folder.json("import a.glb -o a.nav");
    let bounds = &folder.json("info a.nav")["bounds"];
    assert_eq!(view["islands"], 2);
    assert_near(&bounds[0][0], 0.4, 0.01);
    assert_near(&bounds[0][1], 0., 1e-3);

    // As the first release wrote it, with a height triangle that stands upright.
    let faces = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 0 0.1 2\nf 1 2 3\nf 1 4 2\n";
    folder.write("old.obj", format!("# A navigation mesh: up y, unit m\n{faces}"));
    assert_eq!(folder.json("import old.obj -o a.nav")["area"], 8.);
    folder.run("export yard.nav -o a.obj").exits(0);
    folder
        .write("a.obj", [&folder.read("a.obj")[..], b"v 30 0 0\nv 30 0 4\nv 34 0 4\nf -3 -2 -1\n"].concat());
    assert_eq!(folder.json("import a.obj -o a.nav")["islands"], 3);
}

#[test]
fn polygons_are_exported_one_to_a_face() {
    let folder = Folder::baked();
    folder.run("export yard.nav -o a.obj --polygons").exits(0);
    let (text, mesh) = (String::from_utf8(folder.read("a.obj")).unwrap(), folder.json("info yard.nav"));
    assert_eq!(mesh["polygons"], text.lines().filter(|line| line.starts_with("f ")).count());
    assert_near(&folder.json("import a.obj -o a.nav")["area"], mesh["area"].as_f64().unwrap(), 1e-3);
}

#[test]
fn path_and_unreached_goal_are_drawn() {
    let folder = Folder::baked();
    folder.write("pairs.txt", "2 0 5 8 0 5\n2 0 5 2 0 50\n");
    folder.json("path yard.nav --pairs pairs.txt --gltf a.gltf");
    let view = gltf(&folder, "a.gltf");
    assert_eq!(layer(&view, "paths")[0]["extras"], json!({ "length": 6. }));
    assert_eq!(names(layer(&view, "markers")), ["goal 2: off_mesh"]);
}

/// The square metres of a map, at 10 pixels a metre, whose colour passes a test. A swatch in the legend is left out.
fn painted(folder: &Folder, is_wanted: impl Fn([u8; 3]) -> bool) -> Value {
    let map = Pixmap::decode_png(&folder.read("a.png")).unwrap();
    let rows = map.pixels().chunks(map.width() as usize).map(|row| &row[..row.len() - 300]);
    json!(rows.flatten().filter(|it| is_wanted([it.red(), it.green(), it.blue()])).count() as f64 / 100.)
}

fn is_water([red, green, blue]: [u8; 3]) -> bool {
    red < 100 && (130..190).contains(&green) && blue > 190
}

#[test]
fn height_range_or_storeys_show_the_floor_under_a_roof() {
    let folder = Folder::baked();
    let water = |more: &str| {
        folder.run(&format!("export yard.nav -o a.png {more}")).exits(0);
        painted(&folder, is_water)
    };
    assert_near(&water("--size 192"), 9.6 * 9.2 - 5.2 * 5.2, 6.);
    assert_near(&water("--size 192 --heights -1,1"), 9.6 * 9.2, 6.);
    assert_near(&water("--size 384 --show storeys"), 9.6 * 9.2, 6.);
    // The pond is on the same island as the yard, and so takes its green.
    assert_near(&water("--size 192 --show islands"), 0., 0.1);
}

#[test]
fn map_shows_the_source_where_there_is_no_mesh() {
    let folder = Folder::new();
    folder.write(
        "dry.toml",
        "levels = ['yard.obj']\nareas.water = { walkable = false, materials = ['Water'] }",
    );
    folder.json("bake --config dry.toml");
    // The mesh is 17.2 m long, and the picture 2.5 m longer.
    folder.run("export yard.nav -o a.png --size 197 --config dry.toml").exits(0);
    let is_grey = |[red, green, blue]: [u8; 3]| {
        (200..235).contains(&red) && red > green && (5..15).contains(&(red - blue.min(red)))
    };
    assert_near(&painted(&folder, is_grey), 18.85 * 10. - 9.2 * 9.2 - 5.2 * 5.2, 6.);
}

#[test]
fn diff_draws_the_ground_that_was_lost_under_a_roof() {
    let folder = Folder::baked();
    folder.write(
        "dry.toml",
        "levels = ['yard.obj']\nareas.water = { walkable = false, materials = ['Water'] }",
    );
    folder.json("bake --config dry.toml -o dry.nav");
    folder.run("diff yard.nav dry.nav --png a.png").exits(1);
    let lost = painted(&folder, |colour| colour == [0xe0, 0x19, 0x2d]).as_f64().unwrap();
    // Each of the two storeys is 600 pixels long.
    assert_near(&json!(lost * (192_f64 / 600.).powi(2)), 10. * 9.2, 2.);
}

#[test]
fn wide_link_is_drawn_as_wide_as_it_is() {
    let folder = Folder::new();
    folder.write("a.toml", "links = [{ from = [2, 0, 5], to = [6, 0, 5], width = 4 }]");
    folder.json("bake yard.obj --config a.toml --gltf a.gltf");
    let view = gltf(&folder, "a.gltf");
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let drawn = &view["meshes"][index(&layer(&view, "links")[0]["mesh"])]["primitives"][0];
    let points = &view["accessors"][index(&drawn["attributes"]["POSITION"])];
    assert_near(&points["min"][2], 3., 0.1);
    assert_near(&points["max"][2], 7., 0.1);
}

#[test]
fn each_stage_gets_a_picture_of_its_own() {
    let folder = Folder::new();
    let listed = folder.run("stages --config yard.toml -o new/all --size 200").exits(0).stdout;
    let pictures: std::collections::BTreeSet<_> = listed.lines().map(|path| folder.read(path)).collect();
    assert_eq!(pictures.len(), 1 + navbake::stages::Stage::ALL.len());

    // The deck hides a part of the pond, until it is cut away.
    let blue = |heights: &str| {
        folder
            .run(&format!("stages -c yard.toml -o . --size 200 --show polygons --heights {heights}"))
            .exits(0);
        let picture = Pixmap::decode_png(&folder.read("polygons.png")).unwrap();
        picture.pixels().iter().filter(|it| it.blue().saturating_sub(it.red()) > 100).count()
    };
    assert!(blue("-1,2") > blue("-1,4") * 5 / 4);
    folder.run("stages -c yard.toml -o . --heights 50,60").exits(2).complains_of(&["heights"]);
    folder.run("stages -c yard.toml -o . --show voxls").exits(2).complains_of(&["voxels"]);
}
