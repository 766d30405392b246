//! Obstacles on a baked mesh.

use glam::vec3;
use navquery::live::{LiveMesh, Obstacle};
use navtests::Scene;

use crate::{assert_near, bake, length, path};

#[test]
fn obstacles_are_padded_by_the_radius() {
    let mesh = bake(&Scene::new().floor([0., 0.], [20., 6.], 0.), "");
    // Each is a cylinder halfway along the corridor: its base's y and z, and its height.
    let past = |cylinders: &[[f32; 3]]| {
        let mut live = LiveMesh::new(mesh.clone());
        for &[y, z, height] in cylinders {
            live.add_obstacle(Obstacle::cylinder(vec3(10., y, z), 1.5, height)).unwrap();
        }
        live.commit();
        path(live.mesh(), [2., 0., 1.], [18., 0., 1.])
    };
    assert!((16.4..17.).contains(&length(&past(&[[0., 1.2, 2.]]))));
    assert!(!past(&[[0., 1.2, 2.], [0., 4.8, 2.]]).is_complete(), "a 0.6 m gap let the agent through");
    assert!(length(&past(&[[1.2, 1.2, 0.3]])) > 16.4, "the path runs through something at chest height");
    assert_near(length(&past(&[[3., 1.2, 2.]])), 16., 0.001);
}
