//! Meshes in other engines' formats, held to the meshes that they were made from. `.ci/engines` runs Detour itself.

use std::collections::HashMap;

use glam::{DVec3, Vec3, vec3};
use navbake::engines::{export_detour, export_godot, import_detour};
use navbake::{Settings, Warning};
use navquery::{
    Area, AreaId, Filter, Link, MeshBuilder, NavMesh, Search, Status, TileBuilder, TileKey, Unit, Up,
};
use navtests::{Scene, levels};

fn bake(scene: &Scene, settings: &str) -> NavMesh {
    navbake::bake(&scene.level(), &Settings::from_toml(settings).unwrap()).unwrap().mesh
}

fn there_and_back(mesh: &NavMesh, settings: &str) -> NavMesh {
    let import = import_detour(&export_detour(mesh).unwrap().bytes, &Settings::from_toml(settings).unwrap());
    let import = import.unwrap();
    assert_eq!(import.warnings, []);
    import.mesh
}

fn wall_length(mesh: &NavMesh) -> f32 {
    mesh.walls().map(|wall| (wall.to - wall.from).with_y(0.0).length()).sum()
}

/// The same ground, at the same heights, and joined in the same places.
#[track_caller]
fn assert_alike(mesh: &NavMesh, copy: &NavMesh) {
    assert!((copy.surface_area() / mesh.surface_area() - 1.0).abs() < 1e-5);
    assert!(
        (wall_length(copy) - wall_length(mesh)).abs() < 0.05,
        "{} {}",
        wall_length(copy),
        wall_length(mesh)
    );
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let point = mesh.random_point(&Filter::default(), || rng.f32()).unwrap().point;
        assert!(copy.height_at(point, 0.01, 0.01).unwrap().is_some(), "{point}");
    }
}

fn codes(warnings: &[Warning]) -> Vec<(&str, &str)> {
    warnings.iter().map(|warning| (warning.code, warning.name.as_deref().unwrap_or_default())).collect()
}

/// Squares of side 1, drawn by hand, in as many areas as there are names.
fn chequers(side: u32, areas: u16) -> MeshBuilder {
    let corners: Vec<Vec3> = (0..(side + 1).pow(2))
        .map(|at| vec3((at % (side + 1)) as f32, 0.0, (at / (side + 1)) as f32))
        .collect();
    let mut tile = navquery::TileBuilder::new(Default::default());
    corners.iter().for_each(|&corner| _ = tile.add_vertex(corner));
    for square in 0..side * side {
        let first = square + square / side;
        tile.add_polygon(
            &[first, first + side + 1, first + side + 2, first + 1],
            AreaId(square as u16 % areas),
        );
    }
    let names = (0..areas).map(|area| Area::new(format!("a{area}"), 1.0));
    MeshBuilder::untiled().areas(names).tiles([tile.build().unwrap().into()])
}

#[test]
fn baked_levels_come_back_from_a_set_as_they_were() {
    let rough = Scene::new().terrain(14.0, 0.25, |x, z| 0.12 * (3.0 * x).sin() * (3.0 * z).cos());
    let rough = bake(&rough, "mesh.height_tolerance = 0.01");
    assert!(rough.polygons().any(|(_, polygon)| polygon.triangles().len() > 255));
    let tiled = [levels::field(1, 40.0), levels::stairs(), levels::hills(1, 20.0)];
    for mesh in tiled.iter().map(|scene| bake(scene, "voxels.tile_cells = 32")).chain([rough]) {
        assert_alike(&mesh, &there_and_back(&mesh, ""));
    }
}

#[test]
fn a_polygon_with_many_corners_and_a_tile_with_many_polygons_are_split() {
    let ring: Vec<Vec3> =
        (0..300).map(|at| (at as f32 / 48.0).sin_cos()).map(|(x, z)| vec3(x, 0.1 * x, z) * 9.0).collect();
    let disc = MeshBuilder::untiled().import(&ring, [(Vec::from_iter(0..300), AreaId::GROUND)]).unwrap();
    let disc = disc.build().unwrap();
    assert_alike(&disc, &there_and_back(&disc, ""));

    // 182 squared is just over the 32,767 polygons of a tile. The set's third word counts its tiles.
    let set = export_detour(&chequers(182, 1).build_unindexed().unwrap()).unwrap().bytes;
    assert_eq!(set[8..12], 4_u32.to_ne_bytes());
}

#[test]
fn areas_links_and_the_frame_come_back_and_what_is_lost_is_named() {
    let link = |name: &str, id, to: Vec3| {
        let mut link = Link::new(name, vec3(0.5, -0.5, 0.0), to);
        (link.id, link.one_way, link.area) = (id, true, AreaId(2));
        link
    };
    let mut priced = link("lift", 1 << 40, vec3(3.5, -3.5, 0.0));
    (priced.cost, priced.width) = (Some(1.0), 1.0);
    let links = [link("rope", 7, vec3(8.5, -8.5, 0.0)), priced.clone(), priced];
    let mesh = chequers(9, 66).up(Up::Z).origin(DVec3::X).links(links).build().unwrap();
    let lost = [
        ("area_merged", "a64"),
        ("area_merged", "a65"),
        ("origin_lost", ""),
        ("link_cost_lost", "lift"),
        ("link_width_lost", "lift"),
        ("link_id_cut", "lift"),
    ];
    assert_eq!(codes(&export_detour(&mesh).unwrap().warnings), lost);

    let copy = there_and_back(&mesh, "up = 'z'\nareas.area_2.cost = 3\nareas.area_5.walkable = false");
    let (rope, original) = (&copy.links()[0], &mesh.links()[0]);
    assert_eq!((rope.id, rope.one_way, rope.from, rope.to), (7, true, original.from, original.to));
    assert_eq!(copy.areas()[rope.area.index()], Area::new("area_2", 3.0));
    assert_eq!(copy.surface_area(), 79.0);
}

#[test]
fn a_link_beyond_the_next_tile_is_left_out_by_name() {
    let islands = Scene::new().floor([0., 0.], [5., 5.], 0.).floor([7., 0.], [12., 5.], 0.).floor(
        [30., 0.],
        [35., 5.],
        0.,
    );
    let links = "voxels.tile_cells = 32
        links = [{ name = 'hop', from = [4, 0, 2], to = [8, 0, 2] }, { name = 'warp', from = [2, 0, 2], to = [32, 0, 2] }]";
    let mesh = bake(&islands, links);
    assert_eq!(codes(&export_detour(&mesh).unwrap().warnings), [("link_too_long", "warp")]);
    let (copy, mut search) = (there_and_back(&mesh, ""), Search::new());
    let mut status =
        |x| search.find_path(&copy, vec3(1., 0., 1.), vec3(x, 0., 2.), &Filter::default()).unwrap().status();
    assert_eq!([status(10.0), status(32.0)], [Status::Complete, Status::Unreachable]);
}

/// Recast 1.5 baked the courtyard into this set, in tiles of 64 cells, and measured its polygons as 679.3 m².
#[test]
fn a_set_of_recasts_own_is_joined_across_its_tiles() {
    let import = import_detour(include_bytes!("engines/recast.bin"), &Settings::default()).unwrap();
    assert_eq!(import.warnings, []);
    assert!((import.mesh.surface_area() - 679.3).abs() < 0.1);
    let mut search = Search::new();
    let path =
        search.find_path(&import.mesh, vec3(1., 0., 12.5), vec3(29., 0., 12.5), &Filter::default()).unwrap();
    assert!(path.is_complete() && path.length() < 29.0, "{path:?}");
}

#[test]
fn other_files_and_damaged_sets_are_refused_or_read_but_never_panic() {
    let refusal = |bytes: &[u8]| import_detour(bytes, &Settings::default()).unwrap_err().to_string();
    assert!(refusal(b"glTF").contains("no Detour set") && refusal(b"").contains("no Detour set"));
    assert!(refusal(&u32::from_be_bytes(*b"TSET").to_ne_bytes()).contains("tile cache"));

    let set = export_detour(&bake(&levels::wall_with_door(2.0), "voxels.tile_cells = 64")).unwrap().bytes;
    assert!(refusal(&[&set[..40], &[0; 8], &set[40..]].concat()).contains("64-bit"));
    (4..set.len()).step_by(7).for_each(|length| assert!(refusal(&set[..length]).contains("cut off")));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut damaged = set.clone();
        (0..4).for_each(|_| damaged[rng.usize(..set.len())] = rng.u8(..));
        let Ok(import) = import_detour(&damaged, &Settings::default()) else { continue };
        assert!(
            import.mesh.validate().is_ok() || codes(&import.warnings).contains(&("malformed_polygon", ""))
        );
    }
}

/// The numbers in each pair of brackets on the lines of a scene that begin with `key`.
fn lists(scene: &str, key: &str) -> Vec<Vec<Vec<f32>>> {
    let numbers =
        |text: &str| text.split(')').next().unwrap().split(", ").map(|it| it.parse().unwrap()).collect();
    let lines = scene.lines().filter(|line| line.starts_with(key));
    lines.map(|line| line.split('(').skip(1).map(numbers).collect()).collect()
}

#[test]
fn a_scene_has_no_t_junctions_and_keeps_near_the_ground() {
    let pond = levels::field(2, 40.0).material("Water").floor([12., 12.], [21., 19.], 0.01);
    for scene in [pond, levels::hills(2, 30.0)] {
        let mesh = bake(&scene, "voxels.tile_cells = 64\nareas.water = { materials = ['Water'] }");
        let text = String::from_utf8(export_godot(&mesh).bytes).unwrap();
        let mut edges = HashMap::new();
        for (vertices, polygons) in lists(&text, "vertices").iter().zip(lists(&text, "polygons")) {
            for ring in polygons {
                let corner = |at: usize| Vec3::from_slice(&vertices[0][3 * ring[at % ring.len()] as usize..]);
                for ends in (0..ring.len()).map(|at| [corner(at), corner(at + 1)]) {
                    assert!(edges.insert(ends.map(|end| end.to_array().map(f32::to_bits)), ends).is_none());
                }
                // Godot takes the plane from these.
                assert!((corner(1) - corner(0)).cross(corner(2) - corner(0)).y < 0.0);
                let centre = (0..ring.len()).map(corner).sum::<Vec3>() / ring.len() as f32;
                assert!(mesh.height_at(centre, 0.25, 0.25).unwrap().is_some(), "{centre}");
            }
        }
        let walls = edges.iter().filter(|&(&[from, to], _)| !edges.contains_key(&[to, from]));
        let length: f32 = walls.map(|(_, [from, to])| (to - from).with_y(0.0).length()).sum();
        assert!((length - wall_length(&mesh)).abs() < 0.01, "{length} against {}", wall_length(&mesh));
    }
}

/// Godot 4.6 has loaded this file.
#[test]
fn a_scene_is_in_metres_with_y_up_and_names_stay_text() {
    let corners = [(0., 0.), (400., 0.), (400., 400.), (0., 400.), (800., 0.)].map(|(x, y)| vec3(x, y, 50.0));
    let mut link = Link::new("a/b \"c\"\n[node]\\ é", vec3(100.0, 100.0, 50.0), vec3(500.0, 100.0, 50.0));
    (link.id, link.one_way, link.cost) = (9, true, Some(250.0));
    let mesh =
        MeshBuilder::untiled().up(Up::Z).unit(Unit::Centimetre).origin(DVec3::new(1000.0, 2000.0, 0.0));
    let mesh = mesh.agent_height(180.0).agent_climb(50.0).areas([Area::ground(), Area::new("mud", 2.5)]);
    let faces = [(&[0, 1, 2, 3][..], AreaId::GROUND), (&[1, 4, 2], AreaId(1))];
    let mesh = mesh.links([link]).import(&corners, faces).unwrap().build().unwrap();
    assert_eq!(String::from_utf8(export_godot(&mesh).bytes).unwrap(), include_str!("engines/yard.tscn"));
}

#[test]
fn a_vast_twisted_polygon_gives_a_scene_of_bounded_size() {
    let mut tile = TileBuilder::new(TileKey::default());
    let corners = [vec3(0., 0., 0.), vec3(0., 1e7, 1e8), vec3(1e8, 0., 1e8), vec3(1e8, 1e7, 0.)];
    let ring = corners.map(|corner| tile.add_vertex(corner));
    tile.add_polygon(&ring, AreaId::GROUND);
    let mesh = MeshBuilder::untiled().tiles([tile.build().unwrap().into()]).build().unwrap();
    assert!(export_godot(&mesh).bytes.len() < 1 << 20);
}
