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

#[test]
fn height_range_picks_one_floor_of_the_map() {
    let folder = Folder::baked();
    // At 10 pixels a metre. The legend's swatch is blue too.
    let water = |more: &str| {
        folder.run(&format!("export yard.nav -o a.png --size 192 {more}")).exits(0);
        let map = Pixmap::decode_png(&folder.read("a.png")).unwrap();
        let is_blue = |[red, green, blue]: [u8; 3]| red < 100 && (130..190).contains(&green) && blue > 190;
        let pixels = map.pixels().iter().filter(|pixel| is_blue([pixel.red(), pixel.green(), pixel.blue()]));
        json!((pixels.count() as f64 - 16. * 16.) / 100.)
    };
    assert_near(&water("--heights -1,1"), 9.6 * 9.2, 6.);
    assert_near(&water(""), 9.6 * 9.2 - 5.2 * 5.2, 6.);
}
