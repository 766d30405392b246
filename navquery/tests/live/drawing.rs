//! A drawing, held to the geometry of a small scene with +Z up.

use navquery::{
    AreaId, Link, Up,
    crowd::Crowd,
    draw::{DrawOptions, Drawing, Mark},
    glam::{Quat, Vec3, vec3},
    live::{LiveMesh, Obstacle},
};

use crate::{
    crowds::{alone, track, two_storeys},
    worlds::*,
};

fn draw(world: &LiveMesh, crowd: &Crowd, adjust: impl FnOnce(&mut DrawOptions)) -> Drawing {
    let (mut drawing, mut options) = (Drawing::new(), DrawOptions::default());
    drawing.draw(world, crowd, options);
    adjust(&mut options);
    drawing.draw(world, crowd, options);
    drawing
}

fn lines(drawing: &Drawing, mark: Mark) -> Vec<[Vec3; 2]> {
    drawing.lines().iter().filter(|line| line.mark == mark).map(|line| line.ends).collect()
}

fn length(drawing: &Drawing, mark: Mark) -> f32 {
    lines(drawing, mark).iter().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn a_drawing_has_the_ground_links_obstacles_ways_and_velocities_in_the_levels_axes() {
    let ladder = Link::new("ladder", vec3(10.0, -5.0, 0.0), vec3(10.0, -5.0, 3.0));
    let mut world = LiveMesh::new(two_storeys().up(Up::Z).links([ladder.clone()]).build().unwrap());
    world.add_obstacle(Obstacle::cuboid(vec3(5.0, -8.0, 0.5), Vec3::splat(0.5), Quat::IDENTITY)).unwrap();
    let (mut crowd, id) = alone(world.mesh(), [vec3(1.0, -5.0, 0.0), vec3(2.0, -5.0, 3.0)], |_| {});
    let at = *track(world.mesh(), &mut crowd, 1.0).last().unwrap();
    let drawing = draw(&world, &crowd, |_| {});

    let upward_area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).z / 2.0;
    assert_eq!(drawing.triangles().iter().map(|it| upward_area(it.corners)).sum::<f32>(), 2.0 * 12.0 * 9.0);
    assert_eq!(length(&drawing, Mark::Wall), 4.0 * (12.0 + 9.0));
    assert!((length(&drawing, Mark::Obstacle) - 12.0).abs() < 0.02);
    let is_on_the_crate = |end: &Vec3| (end.distance(vec3(5.0, -8.0, 0.5)) - 0.75_f32.sqrt()).abs() < 0.01;
    assert!(lines(&drawing, Mark::Obstacle).as_flattened().iter().all(is_on_the_crate));
    assert_eq!(lines(&drawing, Mark::Link)[0], [ladder.from, ladder.to]);
    assert!((length(&drawing, Mark::Corridor) - (10.0 - at.x + 3.0 + 8.0)).abs() < 1e-3);
    assert_eq!(lines(&drawing, Mark::Velocity), [[at, at + crowd.agent(id).unwrap().velocity()]]);
    let ring = lines(&drawing, Mark::Agent);
    assert!(
        ring.len() > 8
            && ring.iter().all(|[end, _]| end.z == 0.0 && (end.distance(at) - RADIUS).abs() < 1e-3)
    );

    world.set_link_paused(0, true).unwrap();
    assert_eq!(lines(&draw(&world, &crowd, |_| {}), Mark::PausedLink)[0], [ladder.from, ladder.to]);
    world.set_area_enabled(AreaId::GROUND, false).unwrap();
    let shut = draw(&world, &crowd, |_| {});
    assert!(
        shut.triangles()[0].mark == Mark::ShutGround(AreaId::GROUND) && length(&shut, Mark::ShutLink) > 3.0
    );
}

#[test]
fn a_drawing_leaves_out_what_is_far_or_not_asked_for() {
    let world = with_obstacles(ground(3, 1, |_| 0.0), [block([19.0, 19.0, 21.0, 21.0])]);
    let (crowd, _) = alone(world.mesh(), [vec3(4.0, 0.0, 4.0), vec3(9.0, 0.0, 4.0)], |_| {});
    let near = draw(&world, &crowd, |it| it.near = Some((vec3(4.0, 0.0, 4.0), 3.0)));
    assert!(
        near.triangles().len() == 4
            && length(&near, Mark::Obstacle) == 0.0
            && length(&near, Mark::Agent) > 0.0
    );
    let bare = draw(&world, &crowd, |it| (it.mesh, it.profile) = (false, 1));
    assert!(bare.triangles().is_empty() && bare.lines().iter().all(|line| line.mark == Mark::Obstacle));
}
