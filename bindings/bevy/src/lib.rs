#![cfg_attr(feature = "bake", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "bake"), doc = "Navigation meshes, agents and obstacles for Bevy.")]

mod agent;
#[cfg(feature = "bake")]
mod bake;
mod navigation;
mod obstacle;
mod source;

pub use agent::{NavAgent, NavGoal, NavStatus};
pub use navigation::{NavMessage, Navigation};
pub use navquery;
pub use obstacle::NavObstacle;
pub use source::{NavMeshAsset, NavSource};
#[cfg(feature = "bake")]
pub use {bake::NavGeometry, navbake};

use bevy_app::{App, Plugin, PostUpdate};
use bevy_asset::{AssetApp, AssetEventSystems};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

/// Add it after `DefaultPlugins`. It needs Bevy's plugins for tasks, time, assets and transforms, and meshes to bake.
#[derive(Debug, Default)]
pub struct NavigationPlugin;

/// The plugin's systems, which run in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavigationSystems {
    /// Moves the agents, before transforms are propagated.
    Agents,
    /// Loads, bakes and cuts the mesh, after they are.
    Mesh,
}

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let agents = (agent::instruct, agent::walk).chain().run_if(resource_exists::<Navigation>);
        let upkeep = (obstacle::cut, navigation::keep_index).chain().run_if(resource_exists::<Navigation>);
        app.init_asset::<NavMeshAsset>()
            .register_asset_loader(source::Loader)
            .add_message::<NavMessage>()
            .configure_sets(PostUpdate, NavigationSystems::Agents.before(TransformSystems::Propagate))
            .configure_sets(
                PostUpdate,
                NavigationSystems::Mesh.after(TransformSystems::Propagate).after(AssetEventSystems),
            )
            .add_systems(PostUpdate, agents.in_set(NavigationSystems::Agents))
            .add_systems(PostUpdate, (source::follow, upkeep).chain().in_set(NavigationSystems::Mesh));
        #[cfg(feature = "bake")]
        bake::add_to(app);
    }
}
