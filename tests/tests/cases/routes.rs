//! Route checks.

use glam::dvec3;
use navbake::settings::Route;
use navbake::verify::{RouteFault, check_route};
use navquery::{End, Search};
use navtests::levels::wall_with_door;

use crate::bake;

/// What is wrong with a 14 m route through a door of this width, after `edit`.
fn fault(door: f64, edit: impl FnOnce(&mut Route)) -> Option<RouteFault> {
    let mut route = Route::new("spawn to exit", dvec3(3., 0., 5.), dvec3(17., 0., 5.));
    edit(&mut route);
    check_route(&bake(&wall_with_door(door), ""), &route, &mut Search::new()).unwrap().fault
}

#[test]
fn check_fails_when_a_route_breaks() {
    assert_eq!(fault(2., |_| {}), None);
    assert_eq!(fault(0.5, |_| {}), Some(RouteFault::Unreachable));
    assert_eq!(fault(2., |route| route.to.z = 50.), Some(RouteFault::OffMesh(End::Goal)));
}

#[test]
fn check_fails_when_a_route_grows_too_long() {
    assert_eq!(fault(2., |route| route.max_length = Some(14.01)), None);
    assert_eq!(fault(2., |route| route.max_length = Some(13.99)), Some(RouteFault::LongerThan(13.99)));
}

#[test]
fn check_fails_when_a_sealed_route_opens() {
    assert_eq!(fault(0.5, |route| route.reachable = false), None);
    assert_eq!(fault(2., |route| route.reachable = false), Some(RouteFault::Reachable));
}

#[test]
fn sealed_route_still_needs_its_start_on_the_mesh() {
    let mistyped = |route: &mut Route| (route.reachable, route.from.z) = (false, 50.);
    assert_eq!(fault(2., mistyped), Some(RouteFault::OffMesh(End::Start)));
}
