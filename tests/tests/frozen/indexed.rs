//! A mesh with a search index, an overview and a wide link. Add tests here, and change none.
//!
//! Two floors, 20 m by 120 m, lie either side of a gap from x = 20 to 22, which a link 6 m wide crosses at z = 4.
//! Mud of cost 3 covers x = 30 to 34 up to z = 8. Nine posts stand at x = 2, 5 and 8, and z = 12, 15 and 18.

use std::io::Cursor;

use navquery::{
    Filter, MeshReader, Method, NavMesh, Path, PathOptions, Search, Status, glam::vec3, live::Streamer,
};

const FILE: &[u8] = include_bytes!("files/v1-indexed.nav");

fn path(mesh: &NavMesh, start: [f32; 2], goal: [f32; 2]) -> Path {
    let [start, goal] = [start, goal].map(|[x, z]| vec3(x, 0.0, z));
    let options = PathOptions::default().method(Method::Shortest);
    Search::new().find_path_with(mesh, start, goal, &Filter::default(), options).unwrap().clone()
}

#[test]
fn a_mesh_with_a_stored_index_opens_whole() {
    let mesh = NavMesh::from_bytes(FILE).unwrap();
    mesh.validate().unwrap();
    assert!(mesh.is_index_current() && mesh.links()[0].width == 6.0);
    let by_the_side_of_the_link = ([10.0, 2.0], [26.0, 2.0], 16.0);
    let round_the_mud = ([26.0, 4.0], [38.0, 4.0], 4.0 + 2.0 * 32_f32.sqrt());
    let between_the_posts = ([3.5, 9.0], [3.5, 119.0], 110.0);
    for (start, goal, right) in [by_the_side_of_the_link, round_the_mud, between_the_posts] {
        let found = path(&mesh, start, goal);
        assert!((found.cost() - right).abs() < 0.01, "{right} is right: {found:?}");
    }

    let plain = mesh.to_builder().links(mesh.links().to_vec()).tiles(mesh.tiles().cloned());
    let [with_index, without] = [mesh, plain.build_unindexed().unwrap()];
    let [found, right] = [with_index, without].map(|mesh| path(&mesh, [0.5, 19.0], [9.5, 11.0]).cost());
    assert!(right > 9_f32.hypot(8.0) + 0.05 && (found - right).abs() < 0.01, "{right} is right, not {found}");
}

#[test]
fn its_overview_leads_a_streamed_mesh_to_the_link() {
    let mut streamer = Streamer::new(MeshReader::open(Cursor::new(FILE)).unwrap());
    let mut mesh = streamer.empty_mesh();
    mesh.change_tiles(streamer.follow(&[vec3(18.5, 0.0, 100.0)], 10.0, 99).unwrap()).unwrap();
    let found = path(&mesh, [18.5, 100.0], [41.0, 119.0]);
    assert_eq!(found.status(), Status::Continues);
    assert!(found.points().last().unwrap().z < 90.0 && found.missing_tiles().iter().any(|key| key.z < 4));
}
