//! Links with width are crossed wherever a corridor or an agent meets them.

use navquery::{
    Filter, Link, NavMesh, Search,
    crowd::AgentState,
    glam::{Vec3, vec3},
    live::Corridor,
};

use crate::{crowds::states, jams::*, worlds::*};

/// Two yards 20 m wide with a ditch between x = 10 and 12, and a jump over its middle.
fn ditch(width: f32) -> NavMesh {
    let mut jump = Link::new("jump", vec3(10.0, 0.0, 10.0), vec3(12.0, 0.0, 10.0));
    jump.width = width;
    let yards = floors(&[([0.0, 0.0, 10.0, 20.0], 0.0), ([12.0, 0.0, 22.0, 20.0], 0.0)]);
    yards.links([jump]).build().unwrap()
}

#[test]
fn a_corridor_that_is_pushed_along_a_wide_link_crosses_where_it_meets_it() {
    let (mesh, filter, goal) = (ditch(8.0), Filter::default(), vec3(20.0, 0.0, 8.0));
    for (pushed_to, crosses_at) in [(8.0, Some(8.0)), (12.5, Some(12.5)), (14.2, Some(14.0)), (16.0, None)] {
        let start = mesh.snap(vec3(2.0, 0.0, 8.0), mesh.default_reach()).unwrap().unwrap();
        let mut corridor = Corridor::new(&mesh, start).unwrap();
        corridor
            .follow(&mesh, &filter, Search::new().find_path(&mesh, start.point, goal, &filter).unwrap())
            .unwrap();
        assert_eq!(corridor.link_within(&mesh, 0.4), None);
        corridor.move_to(&mesh, &filter, vec3(9.8, 0.0, pushed_to)).unwrap();
        let crossing = corridor.link_within(&mesh, 0.4);
        assert_eq!(crossing.is_some(), crosses_at.is_some(), "pushed to {pushed_to}");
        let Some((crossing, z)) = crossing.zip(crosses_at) else { continue };
        assert!(crossing.from.distance(vec3(10.0, 0.0, z)) + crossing.to.distance(vec3(12.0, 0.0, z)) < 0.01);
        assert!(corridor.cross_link(&mesh) && corridor.position(&mesh).point.distance(crossing.to) < 1e-3);
        assert_eq!(corridor.next_corner(&mesh, &filter), Ok(goal));
    }
}

#[test]
fn a_rank_crosses_a_wide_link_abreast_and_a_narrow_one_in_file() {
    let pairs = Vec::from_iter((5..=15_u8).map(|z| [2.0, 20.0].map(|x| vec3(x, 0.0, z.into()))));
    let most_at_once = |width| {
        let mesh = ditch(width);
        let (mut crowd, mut most) = (muster(&mesh, &pairs), 0);
        for _ in 0..600 {
            crowd.step(&mesh, STEP);
            most = most.max(states(&crowd).iter().filter(|it| matches!(it, AgentState::Crossing(_))).count());
        }
        assert_eq!(states(&crowd), [AgentState::Arrived; 11], "{width} m wide");
        most
    };
    assert_eq!(most_at_once(12.0), 11);
    assert!(most_at_once(0.0) <= 4);
}

#[test]
fn two_crowds_share_a_wide_link_without_meeting_on_it() {
    let mesh = ditch(6.0);
    let side =
        |x: f32, z: u8| [vec3(x, 0.0, 2.0 * f32::from(z)), vec3(22.0 - x, 0.0, 20.0 - 2.0 * f32::from(z))];
    let pairs = Vec::from_iter((1..10).flat_map(|z| [side(2.0, z), side(18.0, z)]));
    let mut crowd = muster(&mesh, &pairs);
    for _ in 0..1200 {
        crowd.step(&mesh, STEP);
        let over_the_ditch = |side: usize| {
            Vec::<Vec3>::from_iter(
                positions(&crowd).into_iter().skip(side).step_by(2).filter(|at| (at.x - 11.0).abs() < 1.0),
            )
        };
        let (eastward, westward) = (over_the_ditch(0), over_the_ditch(1));
        assert!(eastward.iter().all(|one| westward.iter().all(|other| one.distance(*other) > 1.5 * RADIUS)));
    }
    assert_eq!(states(&crowd), [AgentState::Arrived; 18]);
}
