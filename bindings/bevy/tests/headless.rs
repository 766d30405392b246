//! The plugin in an app with no window, on floors whose answers are known.

use std::path::Path;
use std::time::Duration;

use bevy_app::{Propagate, prelude::*};
use bevy_asset::{RenderAssetUsages, prelude::*};
use bevy_ecs::prelude::*;
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshPlugin, PrimitiveTopology};
use bevy_navbake::navbake::Settings;
use bevy_navbake::navquery::crowd::AgentState;
use bevy_navbake::navquery::glam::{Vec3, vec3};
use bevy_navbake::navquery::{Filter, Search};
use bevy_navbake::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const WEST: Vec3 = vec3(2.0, 0.0, 2.0);
const EAST: Vec3 = vec3(18.0, 0.0, 2.0);

struct Game(App);

impl Game {
    fn new(assets: &Path) -> Self {
        let (mut app, file_path) = (App::new(), assets.display().to_string());
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin { file_path, ..Default::default() }))
            .add_plugins((TimePlugin, TransformPlugin, MeshPlugin, NavigationPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        Self(app)
    }

    /// Two banks and a bridge, 20 m long and 4 m wide in all. The far bank is mirrored, and marked by its parent.
    fn river(settings: &str) -> (Self, Entity) {
        let mut game = Self::new(Path::new("."));
        game.bake_with(settings);
        let (floor, world) = (Mesh3d(game.0.world_mut().add_asset(square(1.0))), game.0.world_mut());
        let placed = |x, length| Transform::from_xyz(x, 0.0, 0.0).with_scale(vec3(length, 1.0, 4.0));
        world.spawn((floor.clone(), placed(0.0, 8.0), NavGeometry::default()));
        world.spawn((placed(20.0, -8.0), Propagate(NavGeometry::default()))).with_child(floor);
        let planks = square(1.0).with_duplicated_vertices();
        let planks = (Mesh3d(world.add_asset(planks)), NavGeometry::material("Wood"), Name::new("Bridge"));
        let bridge = world.spawn((planks, placed(8.0, 4.0))).id();
        assert_eq!(game.next_message(), NavMessage::Ready);
        (game, bridge)
    }

    fn bake_with(&mut self, settings: &str) {
        let settings = Settings::from_toml(&format!("voxels.tile_cells = 32\n{settings}")).unwrap();
        self.0.insert_resource(NavSource::Bake(settings.into()));
    }

    /// The limit only keeps a failure from hanging.
    #[track_caller]
    fn run_until<T>(&mut self, mut found: impl FnMut(&mut World) -> Option<T>) -> T {
        for _ in 0..30_000 {
            self.0.update();
            if let Some(found) = found(self.0.world_mut()) {
                return found;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    #[track_caller]
    fn next_message(&mut self) -> NavMessage {
        self.run_until(|world| world.resource_mut::<Messages<NavMessage>>().drain().next())
    }

    /// Where an agent is when it next has this state.
    #[track_caller]
    fn place_when(&mut self, agent: Entity, state: AgentState) -> Vec3 {
        self.run_until(|world| (world.get::<NavStatus>(agent)?.state == state).then_some(()));
        self.entity(agent).get::<Transform>().unwrap().translation
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn navigation(&self) -> &Navigation {
        self.0.world().resource()
    }

    /// The cost of the 16 m from bank to bank.
    fn crossing(&self) -> Option<f32> {
        let mut search = Search::new();
        let path = search.find_path(self.navigation().mesh(), WEST, EAST, &Filter::default()).unwrap();
        path.is_complete().then_some(path.cost().round())
    }
}

fn square(side: f32) -> Mesh {
    let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, side], [side, 0.0, side], [side, 0.0, 0.0]];
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 0, 2, 3]))
}

#[test]
fn marked_meshes_are_rebaked_when_they_move_change_or_go() {
    let (mut game, bridge) = Game::river("");
    let planks = game.entity(bridge).get::<Mesh3d>().unwrap().id();
    let shift = |game: &mut Game, by| game.entity(bridge).get_mut::<Transform>().unwrap().translation.z += by;
    let resize = |game: &mut Game, side| {
        game.0.world_mut().resource_mut::<Assets<Mesh>>().insert(planks, square(side)).unwrap();
    };
    let edits: [(&dyn Fn(&mut Game), _); 5] = [
        (&|game| shift(game, 30.0), None),
        (&|game| shift(game, -30.0), Some(16.0)),
        (&|game| resize(game, 0.5), None),
        (&|game| resize(game, 1.0), Some(16.0)),
        (&|game| game.entity(bridge).despawn(), None),
    ];
    assert_eq!(game.crossing(), Some(16.0));
    for (edit, cost) in edits {
        edit(&mut game);
        assert_eq!((game.next_message(), game.crossing()), (NavMessage::Rebaked, cost));
    }
    game.run_until(|world| world.resource::<Navigation>().mesh().is_index_current().then_some(()));
}

#[test]
fn new_settings_bake_again_and_a_failure_keeps_the_last_mesh() {
    let (mut game, _) = Game::river("areas.planks = { cost = 3, materials = ['Wood'] }");
    assert_eq!(game.crossing(), Some(12.0 + 3.0 * 4.0));
    game.bake_with("areas.planks = { cost = 2, objects = ['Bridge'] }");
    assert_eq!((game.next_message(), game.crossing()), (NavMessage::Ready, Some(20.0)));
    game.bake_with("agent.radius = 3");
    assert!(matches!(game.next_message(), NavMessage::Problem(text) if text.contains("nothing is walkable")));
    assert_eq!(game.crossing(), Some(20.0));
}

#[test]
fn an_agent_waits_at_an_obstacle_and_arrives_when_it_goes() {
    let (mut game, _) = Game::river("");
    let world = game.0.world_mut();
    let standing = Transform::from_xyz(10.0, 0.5, 2.0).with_scale(vec3(2.0, 1.0, 4.0));
    let wall = world.spawn((NavObstacle::Cuboid(Vec3::ONE), standing)).id();
    let agent = world.spawn((NavAgent::default(), NavGoal(EAST), Transform::from_translation(WEST))).id();
    assert!((game.place_when(agent, AgentState::Blocked).x - (9.0 - 0.4)).abs() < 0.3);

    // A new mesh has the obstacle and the agent too.
    game.bake_with("");
    assert_eq!((game.next_message(), game.crossing()), (NavMessage::Ready, None));
    game.entity(wall).insert(NavObstacle::Cylinder { radius: 0.1, height: 1.0 });
    assert!(game.place_when(agent, AgentState::Arrived).distance(EAST) < 0.3);
    assert_eq!(game.navigation().mesh().height_at(vec3(10.7, 0.0, 2.0), 1.0, 1.0), Ok(None));

    let whole = [wall, agent].map(|entity| game.0.world_mut().despawn(entity));
    game.0.update();
    assert_eq!((whole, game.navigation().crowd().agents().count()), ([true; 2], 0));
    assert_eq!(game.navigation().mesh().height_at(vec3(10.7, 0.0, 2.0), 1.0, 1.0), Ok(Some(0.0)));
}

#[test]
fn an_agent_keeps_its_speed_stops_and_is_teleported() {
    let (mut game, _) = Game::river("");
    let slow = NavAgent { speed: Some(1.0), ..Default::default() };
    let agent = game.0.world_mut().spawn((slow, NavGoal(EAST), Transform::from_translation(WEST))).id();
    (0..60).for_each(|_| game.0.update());
    game.entity(agent).remove::<NavGoal>();
    assert!(game.place_when(agent, AgentState::Idle).distance(WEST + 3.0 * Vec3::X) < 0.3);
    for (place, state) in [(Vec3::splat(50.0), AgentState::Stranded), (EAST, AgentState::Idle)] {
        game.entity(agent).insert(Transform::from_translation(place));
        assert!(game.place_when(agent, state).distance(place) < 0.1);
    }
    game.entity(agent).insert(NavAgent { speed: Some(-1.0), ..Default::default() });
    assert!(matches!(game.next_message(), NavMessage::Problem(text) if text.contains("speed")));
}

#[test]
fn a_file_is_loaded_and_followed_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let save = |settings| {
        std::fs::write(
            folder.path().join("river.nav"),
            Game::river(settings).0.navigation().mesh().to_bytes(),
        )
        .unwrap();
    };
    save("");
    let mut game = Game::new(folder.path());
    let server = game.0.world().resource::<AssetServer>().clone();
    game.0.insert_resource(NavSource::Asset(server.load("river.nav")));
    assert_eq!((game.next_message(), game.crossing()), (NavMessage::Ready, Some(16.0)));
    save("ignore.objects = ['Bridge']");
    server.reload("river.nav");
    assert_eq!((game.next_message(), game.crossing()), (NavMessage::Ready, None));

    std::fs::write(folder.path().join("torn.nav"), "not a mesh").unwrap();
    let torn: Handle<NavMeshAsset> = server.load("torn.nav");
    game.run_until(|_| server.load_state(&torn).is_failed().then_some(()));
}
