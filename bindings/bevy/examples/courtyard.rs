//! Bakes the courtyard with no window, prints the path from its gate to its tower, and walks a guard there:
//!
//!     cargo run --example courtyard ../../samples/courtyard/courtyard.toml

use std::time::Duration;

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_navbake::navbake::Settings;
use bevy_navbake::navquery::crowd::AgentState;
use bevy_navbake::navquery::glam::{Vec3, vec3};
use bevy_navbake::navquery::{Filter, Search};
use bevy_navbake::{NavAgent, NavGoal, NavMessage, NavSource, NavStatus, Navigation, NavigationPlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const GATE: Vec3 = vec3(1.0, 0.0, 12.5);
const TOWER: Vec3 = vec3(25.0, 3.2, 3.0);

fn main() -> Result<AppExit> {
    let settings = Settings::load(std::env::args().nth(1).ok_or("name the settings file")?)?;
    Ok(App::new()
        .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TimePlugin, TransformPlugin))
        .add_plugins((ScheduleRunnerPlugin::run_loop(Duration::from_millis(1)), NavigationPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(33)))
        .insert_resource(NavSource::Bake(settings.into()))
        .add_systems(Startup, spawn_guard)
        .add_systems(Update, (print_path.run_if(resource_added::<Navigation>), finish))
        .run())
}

fn spawn_guard(mut commands: Commands) {
    commands.spawn((NavAgent::default(), NavGoal(TOWER), Transform::from_translation(GATE)));
}

fn print_path(navigation: Res<Navigation>, mut search: Local<Search>) -> Result {
    for point in search.find_path(navigation.mesh(), GATE, TOWER, &Filter::default())?.points() {
        println!("{} {} {}", point.x, point.y, point.z);
    }
    Ok(())
}

fn finish(guard: Single<&NavStatus>, mut news: MessageReader<NavMessage>, mut exit: MessageWriter<AppExit>) {
    if let Some(problem) = news.read().find(|message| matches!(message, NavMessage::Problem(_))) {
        eprintln!("{problem:?}");
        exit.write(AppExit::error());
    } else if matches!(guard.state, AgentState::Arrived | AgentState::Blocked) {
        eprintln!("the guard is {:?}", guard.state);
        exit.write(AppExit::from_code((guard.state == AgentState::Blocked).into()));
    }
}
