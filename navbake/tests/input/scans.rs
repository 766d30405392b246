//! STL and PLY, and one scene as Blender exports it in every format.

use glam::Vec3;
use navbake::{Level, Settings};

use crate::{SQUARE, areas, assert_says, faces, read, utf16};

const BLENDER: [(&str, &[u8]); 6] = [
    ("plain.glb", include_bytes!("blender/plain.glb")),
    ("draco.glb", include_bytes!("blender/draco.glb")),
    ("binary.stl", include_bytes!("blender/binary.stl")),
    ("text.stl", include_bytes!("blender/text.stl")),
    ("binary.ply", include_bytes!("blender/binary.ply")),
    ("text.ply", include_bytes!("blender/text.ply")),
];

const STL: &str = "solid floor\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 10\nvertex 10 0 10\nendloop
endfacet\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 10 0 10\nvertex 10 0 0\nendloop\nendfacet\nendsolid floor\n";
const PLY: &str =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z
property float nx\nelement face 1\nproperty list uchar int vertex_indices\nend_header
0 0 0 1\n0 0 10 1\n10 0 10 1\n10 0 0 1\n4 0 1 2 3\n";

fn square() -> Vec<[Vec3; 3]> {
    faces(&read("level.obj", SQUARE, "").unwrap())
}

fn binary_stl(heading: &str) -> Vec<u8> {
    let mut bytes = format!("{heading:80}\x02\0\0\0").into_bytes();
    for face in square() {
        let numbers = [Vec3::NAN].into_iter().chain(face).flat_map(|it| it.to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    bytes
}

/// Blender itself has applied the shape key and the armature in the OBJ file.
#[test]
fn every_format_that_blender_writes_gives_the_same_posed_scene() {
    let right = Level::from_bytes("scene.obj", include_bytes!("blender/scene.obj")).unwrap();
    for (name, bytes) in BLENDER.into_iter().filter(|it| cfg!(feature = "draco") || it.0 != "draco.glb") {
        let level = Level::from_bytes(name, bytes).unwrap();
        assert_eq!(level.triangle_count(), right.triangle_count(), "{name}");
        for (one, other) in [(&level, &right), (&right, &level)] {
            let is_shared = |corner: Vec3| other.faces().flatten().any(|it| it.distance(corner) < 1e-3);
            assert!(one.faces().flatten().all(is_shared), "{name}");
        }
        assert!(areas(&level).sum::<Vec3>().distance(64.0 * Vec3::Y) < 0.05, "{name} has faces turned over");
    }
}

#[test]
fn stl_is_read_as_tools_write_it() {
    let texts = [
        STL.to_owned(),
        STL.to_uppercase().replace('\n', "\r\n  "),
        format!("\u{feff}{}", STL.replace(" floor", "")),
        STL.replace("normal 0 1 0", "normal -1.#IND nan"),
        STL.replace("endfacet\nfacet", "endfacet\nendsolid\n\nsolid second\nfacet"),
    ];
    let binaries =
        [binary_stl(""), binary_stl("solid made by a CAD program\n"), utf16(STL, u16::to_le_bytes)];
    for form in texts.map(String::into_bytes).into_iter().chain(binaries) {
        assert_eq!(
            faces(&read("level.STL", &form, "").unwrap()),
            square(),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
    assert!(
        ["floor", "level"]
            .iter()
            .all(|name| read("level.stl", STL, "").unwrap().remove_object(name).is_some())
    );
}

#[test]
fn ply_is_read_as_tools_write_it() {
    let header = &PLY[..PLY.find("0 0 0 1").unwrap()];
    let mut big_endian = header.replace("ascii", "binary_big_endian").replace("float", "double").into_bytes();
    let corners = [[0., 0., 0., 1.], [0., 0., 10., 1.], [10., 0., 10., 1.], [10., 0., 0., 1.]];
    big_endian.extend(corners.into_iter().flatten().flat_map(f64::to_be_bytes));
    big_endian.extend([4].into_iter().chain((0..4).flat_map(i32::to_be_bytes)));
    let texts = [
        PLY.to_owned(),
        format!("\u{feff}{}", PLY.replace('\n', " \r\n\r\n")),
        PLY.replace("vertex_indices", "vertex_index").replace("0 1\n", "0 nan\n"),
        PLY.replace("end_header", "property list uchar float texcoord\ncomment é\nend_header")
            .replace("2 3\n", "2 3 2 .5 .5"),
    ];
    for form in texts.map(String::into_bytes).into_iter().chain([big_endian]) {
        assert_eq!(
            faces(&read("level.ply", &form, "").unwrap()),
            square(),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
    let far =
        read("level.ply", PLY.replace("\n0 0 0 1", "\n6000000.01 0 0 1"), "origin = [6e6, 0, 0]").unwrap();
    assert!((far.bounds().unwrap()[1].x - 0.01).abs() < 1e-6);
}

#[test]
fn faults_in_scans_are_named() {
    for (name, content, words) in [
        ("a.stl", STL.replace("0 0 10", "0 0 10,5").into_bytes(), ["line 5", "decimal mark"]),
        ("a.stl", STL.replace("endsolid floor", "").into(), ["cut off", "endsolid"]),
        ("a.stl", STL.replacen("endloop", "", 1).into(), ["line 9", "endloop"]),
        ("a.stl", binary_stl("solid a")[..150].into(), ["cut off", "1 of 2"]),
        ("a.stl", SQUARE.into(), ["line 1", "STL"]),
        ("a.ply", PLY.replace("2 3\n", "2 4\n").into(), ["line 15", "vertex 4"]),
        ("a.ply", PLY.replace("10 0 0 1", "10 0 1.#QNAN 1").into(), ["line 14", "1.#QNAN"]),
        ("a.ply", PLY.replace("vertex 4", "vertex 3").into(), ["line 14", "face 0"]),
        ("a.ply", PLY.replace("face 1", "face 2").into(), ["cut off", "face 1 of 2"]),
        ("a.ply", PLY.replace("face 1", "face 0").into(), ["cloud of points", "mesh"]),
        ("a.ply", format!("{PLY}3 0 1 2").into(), ["line 16", "past the elements"]),
        ("a.ply", PLY.replace("face 1", "face 9999999999").into(), ["triangles", "limit"]),
        ("a.ply", PLY.replace("float y", "real y").into(), ["line 5", "real y"]),
    ] {
        assert_says(Level::from_bytes(name, &content).expect_err(words[1]), &[name, words[0], words[1]]);
    }
}

#[test]
fn damaged_exports_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, whole) in BLENDER {
        for _ in navtests::seeds(200) {
            let mut bytes = whole.to_vec();
            bytes[random.usize(..whole.len())] = *random.choice(b"0129-. \n\0\x7f\xff").unwrap();
            if let Ok(level) = Level::from_bytes(name, &bytes) {
                assert!(level.faces().flatten().all(Vec3::is_finite));
            }
        }
    }
}

#[test]
fn several_files_are_read_from_memory() {
    let settings = Settings::from_toml("levels = ['a.obj', 'deep/b.ply']").unwrap();
    let open = |path: &std::path::Path| Ok(if path.ends_with("a.obj") { SQUARE } else { PLY }.as_bytes());
    assert_eq!(faces(&Level::from_settings_with(&settings, open).unwrap()), square().repeat(2));
}
