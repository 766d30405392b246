//! Flight volumes, held to distances from the triangles.

use glam::{IVec3, Vec3, ivec3, vec3};
use navbake::grids::{CellsError, VolumeOptions, flight_octree, flight_volume};
use navbake::{Level, Settings};
use navquery::grid::{Algorithm, GridPathOptions, GridSearch, Octree, Volume};
use navquery::{Status, Unit, Up};
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;

use crate::{add_rectangle, courtyard};

fn bake(level: &Level, radius: f64, cell_size: f32) -> Result<Volume, CellsError> {
    let (mut settings, mut options) = (Settings::default(), VolumeOptions::default());
    (settings.agent.radius, options.cell_size) = (Some(radius), Some(cell_size));
    flight_volume(level, &settings, &options)
}

#[test]
fn a_voxel_is_open_if_and_only_if_the_agent_fits_all_over_it() {
    const CELL: f32 = 0.25;
    let mut rng = fastrand::Rng::with_seed(1);
    for (up, radius) in [(Up::Y, 0.4), (Up::Z, 0.3), (Up::Y, 0.0)] {
        let mut point = || Vec3::from_array([(); 3].map(|()| rng.f32() * 6.0 - 3.0));
        let triangles: Vec<[Vec3; 3]> = (0..8).map(|_| [point(), point(), point()]).collect();
        let mut level = Level::new(up, Unit::Metre);
        triangles.iter().for_each(|corners| level.add_mesh("", "", corners, &[[0, 1, 2]]).unwrap());
        let volume = bake(&level, radius.into(), CELL).unwrap();
        let distance = |point| {
            let each = triangles
                .iter()
                .map(|&[a, b, c]| Triangle::new(a, b, c).distance_to_local_point(point, true));
            each.fold(f32::INFINITY, f32::min)
        };
        let cube = |side: IVec3| {
            (0..side.element_product()).map(move |at| ivec3(at, at / side.x, at / side.x / side.y) % side)
        };
        for voxel in cube(volume.size()) {
            let centre = volume.centre(voxel);
            if volume.is_open(voxel) {
                let mut probes =
                    cube(IVec3::splat(3)).map(|probe| centre + (probe - 1).as_vec3() * CELL / 2.0);
                assert!(
                    probes.all(|probe| distance(probe) > (radius - 1e-3_f32).max(0.0)),
                    "{centre} is open"
                );
            } else {
                assert!(distance(centre) <= radius + 0.87 * CELL, "{centre} is closed");
            }
        }
    }
}

#[test]
fn only_an_agent_that_fits_takes_the_hole_and_a_larger_one_flies_over_the_wall() {
    // A wall 6 m high at x = 0, with a hole 1.2 m square around y = 1.6 and z = 0.
    let mut level = Level::new(Up::Y, Unit::Metre);
    add_rectangle(&mut level, vec3(-3.0, 0.0, -3.0), Vec3::Z * 6.0, Vec3::X * 6.0);
    for (y, z, height, width) in
        [(0.0, -3.0, 1.0, 6.0), (2.2, -3.0, 3.8, 6.0), (1.0, -3.0, 1.2, 2.4), (1.0, 0.6, 1.2, 2.4)]
    {
        add_rectangle(&mut level, vec3(0.0, y, z), Vec3::Y * height, Vec3::Z * width);
    }
    let highest_point = |radius| {
        let (volume, start, goal) =
            (bake(&level, radius, 0.1).unwrap(), vec3(-2.0, 0.0, 2.0), vec3(2.0, 0.0, 2.0));
        let path =
            GridSearch::new().find_level_path(&volume, start, goal, GridPathOptions::default()).unwrap();
        assert_eq!(path.status, Status::Complete);
        path.points.iter().map(|point| point.y).fold(0.0, f32::max)
    };
    assert!(highest_point(0.5) < 1.7);
    assert!(highest_point(0.61) > 6.61);
}

#[test]
fn a_drone_enters_the_courtyard_hall_by_its_window() {
    let (level, settings) = courtyard();
    let volume = flight_volume(&level, &settings, &VolumeOptions::default()).unwrap();
    for method in [GridPathOptions::default().smooth(true), Algorithm::Theta.into()] {
        let path = GridSearch::new()
            .find_level_path(&volume, vec3(19.0, 1.8, 9.0), vec3(10.0, 1.8, 3.0), method)
            .unwrap();
        let [from, to] =
            *path.points.array_windows().find(|[from, to]| from.x > 15.0 && to.x <= 15.0).unwrap();
        let crossing = from.lerp(to, (from.x - 15.0) / (from.x - to.x));
        assert!((5.2..=6.8).contains(&crossing.z) && (1.4..=2.2).contains(&crossing.y), "{crossing}");
    }
}

#[test]
fn cells_that_are_too_small_are_refused_with_a_size_that_fits() {
    let mut level = Level::new(Up::Y, Unit::Metre);
    add_rectangle(&mut level, Vec3::ZERO, Vec3::Z, Vec3::X * 100.0);
    let Err(CellsError::TooManyCells { would_fit, .. }) = bake(&level, 0.1, 0.001) else {
        panic!("no refusal")
    };
    assert!(bake(&level, 0.1, would_fit).is_ok() && bake(&level, 0.1, would_fit / 2.0).is_err());
    assert!(matches!(bake(&level, 0.1, f32::NAN), Err(CellsError::Option { .. })));
}

#[test]
fn an_octree_has_the_voxels_of_a_volume_and_may_have_more() {
    let (mut level, settings, mut options) =
        (Level::new(Up::Z, Unit::Metre), Settings::default(), VolumeOptions::default());
    options.cell_size = Some(0.25);
    let corners = [vec3(0.0, 0.0, 0.0), vec3(4.0, 1.0, 0.5), vec3(1.0, 3.0, 2.0)];
    level.add_mesh("", "", &corners, &[[0, 1, 2]]).unwrap();
    let from_volume = Octree::from_map(&flight_volume(&level, &settings, &options).unwrap()).unwrap();
    assert_eq!(flight_octree(&level, &settings, &options).unwrap().to_bytes(), from_volume.to_bytes());

    level.add_mesh("", "", &corners.map(|corner| corner + 900.0), &[[0, 1, 2]]).unwrap();
    assert!(matches!(flight_volume(&level, &settings, &options), Err(CellsError::TooManyCells { .. })));
    let tree = flight_octree(&level, &settings, &options).unwrap();
    assert!(tree.memory() < 100_000 && !tree.is_open(tree.cell_at(corners[1] + 900.0)));
}
