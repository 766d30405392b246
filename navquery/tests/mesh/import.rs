//! Meshes from hand-drawn faces.

use navquery::{AreaId, FaceProblem, Filter, ImportError, MeshBuilder, Search, glam::Vec3};

use crate::{
    searches::seeds,
    shapes::{at, floor, import},
};

fn face(corners: &[(f32, f32)]) -> (Vec<Vec3>, u16) {
    (corners.iter().map(|&(x, z)| at(x, z)).collect(), 0)
}

#[test]
fn a_concave_face_keeps_its_outline_however_it_is_wound() {
    let mut ring = [(20.0, 0.0), (0.0, 0.0), (0.0, 20.0), (6.0, 20.0), (6.0, 6.0), (20.0, 6.0)];
    for _ in 0..2 {
        ring.reverse();
        let mesh = import(MeshBuilder::untiled(), &[face(&ring)]).unwrap();
        assert_eq!((mesh.surface_area(), mesh.polygon_count(), mesh.validate()), (204.0, 2, Ok(())));
        let mut search = Search::new();
        assert_eq!(
            search.find_path(&mesh, at(3.0, 18.0), at(18.0, 3.0), &Filter::default()).unwrap().points()[1],
            at(6.0, 6.0)
        );
    }
}

#[test]
fn any_star_shaped_face_becomes_one_valid_island() {
    for (seed, mut rng) in seeds(100) {
        let count = rng.usize(5..40);
        let spoke = |turn| {
            navquery::glam::Vec2::from_angle(turn as f32 / count as f32 * std::f32::consts::TAU)
                * (1.0 + 9.0 * rng.f32())
        };
        let ring: Vec<_> = (0..count).map(spoke).collect();
        let area: f32 = (0..count).map(|at| ring[at].perp_dot(ring[(at + 1) % count]) / 2.0).sum();
        let mesh =
            import(MeshBuilder::untiled(), &[(ring.iter().map(|it| at(it.x, it.y)).collect(), 0)]).unwrap();
        assert_eq!((mesh.island_count(), mesh.validate()), (1, Ok(())), "seed {seed}");
        assert!((mesh.surface_area() as f32 - area).abs() < 1e-3);
    }
}

#[test]
fn faces_that_look_joined_are_joined() {
    let hall = face(&[(0.0, 0.0), (0.0, 10.0), (4.0, 10.0), (4.0, 0.0)]);
    for offset in [0.0, 0.0004, -0.0004] {
        let same_corners = face(&[(0.0, 10.0 + offset), (0.0, 12.0), (4.0, 12.0), (4.0 + offset, 10.0)]);
        let on_the_edge = (floor([4.0 + offset, 3.0, 9.0, 5.0], 0.0), 0);
        let mesh = import(MeshBuilder::untiled(), &[hall.clone(), same_corners, on_the_edge]).unwrap();
        assert_eq!((mesh.island_count(), mesh.validate()), (1, Ok(())), "offset {offset}");
    }
    let apart = import(MeshBuilder::untiled(), &[hall, (floor([4.01, 3.0, 9.0, 5.0], 0.0), 0)]).unwrap();
    assert_eq!(apart.island_count(), 2);
}

#[test]
fn the_face_that_is_wrong_is_named() {
    let good = (floor([-9.0, -9.0, -5.0, -5.0], 0.0), 0);
    let star = [(0.0, 10.0), (6.0, -8.0), (-9.5, 3.0), (9.5, 3.0), (-6.0, -4.0)];
    for (bad, expected) in [
        (face(&[(0.0, 0.0), (4.0, 4.0), (0.0, 4.0), (4.0, 0.0)]), FaceProblem::CrossesItself),
        (face(&star), FaceProblem::CrossesItself),
        (face(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), FaceProblem::NoArea),
        (face(&[]), FaceProblem::NoArea),
        ((vec![at(0.0, 0.0), at(1.0, 0.0), Vec3::ONE.with_z(0.0), Vec3::Y], 0), FaceProblem::NoArea),
        (face(&[(0.0, 0.0), (f32::NAN, 1.0), (2.0, 0.0)]), FaceProblem::OutOfRange),
        ((floor([0.0, 0.0, 1.0, 1.0], 0.0), 7), FaceProblem::UnknownArea),
        ((floor([-6.0, -6.0, 1.0, 1.0], 0.1), 0), FaceProblem::Overlaps(0)),
        (good.clone(), FaceProblem::Overlaps(0)),
    ] {
        let error = import(MeshBuilder::untiled(), &[good.clone(), bad]).unwrap_err();
        assert!(
            matches!(error, ImportError::Face { face: 1, problem, .. } if problem == expected),
            "{error}, not {expected}"
        );
    }
    let error = MeshBuilder::untiled().import(&good.0, [([0, 1, 9], AreaId::GROUND)]).unwrap_err();
    assert_eq!(error.to_string(), "face 1 names a vertex that does not exist");
}
