//! Every later release must load this saved game and play it on. Add tests here, and change none.

use glam::{Vec3, vec3};
use navquery::crowd::{AgentId, AgentState, Crowd};
use navquery::live::{LiveMesh, ObstacleId};
use navquery::{AreaId, Filter, Reach};

fn saved_game() -> (LiveMesh, Crowd) {
    let world = LiveMesh::from_bytes(include_bytes!("files/v1.navworld")).unwrap();
    let crowd = Crowd::from_bytes(include_bytes!("files/v1.navcrowd"), &[world.mesh()]).unwrap();
    (world, crowd)
}

fn area_at(world: &LiveMesh, point: Vec3) -> Option<AreaId> {
    let ground = world.mesh().snap(point, Reach::new(0.0, 0.2, 0.2)).unwrap()?;
    Some(world.mesh().polygon(ground.polygon).unwrap().area())
}

#[test]
fn a_version_1_live_mesh_has_its_obstacles_links_and_switches() {
    let (mut world, _) = saved_game();
    let (mesh, water) = (world.mesh(), world.mesh().area_named("water"));
    mesh.validate().unwrap();
    assert_eq!(Filter::default().cost(mesh, water.unwrap()), Some(2.5));
    let rope = &mesh.links()[1];
    assert_eq!((rope.name.as_str(), rope.id, rope.width, rope.cost), ("rope", 9, 1.0, Some(1.0)));
    assert!(mesh.is_link_paused(0) && !mesh.is_link_paused(1) && mesh.is_link_enabled(1));

    // A barrel, a kerb that is stepped over, a puddle, and a crate that waits for a commit.
    let places = [vec3(0.5, 0.0, 3.0), vec3(3.0, 0.0, 1.0), vec3(3.0, 0.0, 5.0), vec3(5.0, 0.0, 1.0)];
    let ground = Some(AreaId::GROUND);
    assert_eq!(places.map(|at| area_at(&world, at)), [None, ground, water, ground]);
    world.remove_obstacle(ObstacleId::from_bits(1)).unwrap();
    world.commit();
    assert_eq!(places.map(|at| area_at(&world, at)), [ground, ground, water, None]);
}

#[test]
fn a_version_1_crowd_has_its_agents_and_they_carry_out_their_orders() {
    let (world, mut crowd) = saved_game();
    let [walker, player, sentry, climber] =
        [2 << 32, 1 << 32 | 1, 1 << 32 | 2, 1 << 32 | 3].map(AgentId::from_bits);
    let settings = crowd.agent(walker).unwrap().settings();
    assert_eq!((settings.speed, settings.priority, settings.groups, settings.ignores), (2.0, 3, 4, 8));
    assert_eq!((settings.corner_margin, settings.goal_reach), (0.1, Some(Reach::new(0.5, 1.0, 1.5))));
    assert_eq!(settings.filter.cost(world.mesh(), world.mesh().area_named("water").unwrap()), Some(9.0));
    assert!(crowd.agent(sentry).unwrap().settings().holds_position);
    assert!(matches!(crowd.agent(climber).unwrap().state(), AgentState::Crossing(on) if on.link == 1));

    crowd.finish_link(climber).unwrap();
    (0..20).for_each(|_| crowd.step(world.mesh(), 0.5));
    for (id, state, end) in [
        (walker, AgentState::Arrived, vec3(0.5, 0.0, 5.0)),
        (player, AgentState::Driven, vec3(-17.8, 0.0, -15.0)),
        (sentry, AgentState::Idle, vec3(2.0, 0.0, 1.0)),
        (climber, AgentState::Arrived, vec3(2.0, 1.5, 11.5)),
    ] {
        let agent = crowd.agent(id).unwrap();
        assert!(
            agent.state() == state && agent.position().distance(end) < 0.2,
            "{id:?}: {}",
            agent.position()
        );
    }
}
