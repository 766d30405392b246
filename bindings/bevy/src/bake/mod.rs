//! Bakes the marked meshes, and rebakes where they change. One job runs at a time, and edits wait for the next.

mod geometry;
mod job;

pub use geometry::NavGeometry;

use bevy_app::{App, HierarchyPropagatePlugin, PostUpdate, PropagateSet};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use navbake::Report;

use crate::{NavMessage, NavSource, Navigation, NavigationSystems, source};
use geometry::Geometry;
use job::{Baked, Outcome};

#[derive(Resource, Default)]
struct Baking {
    job: Option<Task<Result<(Baked, Outcome)>>>,
    /// `None` if the next bake must be a whole one.
    baked: Option<Baked>,
}

pub(crate) fn add_to(app: &mut App) {
    let is_baking = |source: Option<Res<NavSource>>| matches!(source.as_deref(), Some(NavSource::Bake(_)));
    let systems = (geometry::watch.run_if(resource_exists::<Assets<Mesh>>), start, finish).chain();
    let systems =
        systems.run_if(is_baking).before(source::follow).after(PropagateSet::<NavGeometry>::default());
    app.add_plugins(HierarchyPropagatePlugin::<NavGeometry>::new(PostUpdate))
        .init_resource::<Geometry>()
        .init_resource::<Baking>()
        .add_systems(PostUpdate, systems.in_set(NavigationSystems::Mesh));
}

fn start(source: Res<NavSource>, mut baking: ResMut<Baking>, mut geometry: ResMut<Geometry>) {
    let NavSource::Bake(settings) = &*source else { return };
    if source.is_changed() {
        *baking = Baking::default();
    } else if baking.job.is_some() || geometry.edits.is_empty() {
        return;
    }
    let (edits, pieces) =
        (std::mem::take(&mut geometry.edits), Vec::from_iter(geometry.pieces.values().cloned()));
    let (baked, settings) = (baking.baked.take(), (**settings).clone());
    // The meshes are still loading.
    if baked.is_none() && pieces.is_empty() && settings.levels.is_empty() {
        return;
    }
    baking.job = Some(AsyncComputeTaskPool::get().spawn(async move {
        match baked {
            Some(baked) => job::rebake(baked, &pieces, &edits),
            None => job::bake(settings, &pieces),
        }
    }));
}

fn finish(
    mut baking: ResMut<Baking>,
    navigation: Option<ResMut<Navigation>>,
    mut messages: MessageWriter<NavMessage>,
    mut commands: Commands,
) {
    let Some(result) = baking.job.as_mut().and_then(check_ready) else { return };
    let apply = || -> Result<Baked> {
        let (baked, outcome) = result?;
        match outcome {
            Outcome::Whole(bake) => {
                commands.insert_resource(Navigation::new(bake.mesh));
                messages.write_batch(problems(&bake.report).chain([NavMessage::Ready]));
            }
            Outcome::Parts(rebakes) => {
                let mut navigation =
                    navigation.ok_or("the `Navigation` resource was removed during a rebake")?;
                rebakes.iter().try_for_each(|rebake| rebake.apply(&mut navigation.live))?;
                let warnings = rebakes.last().into_iter().flat_map(|rebake| problems(&rebake.report));
                messages.write_batch(warnings.chain([NavMessage::Rebaked]));
            }
        }
        Ok(baked)
    };
    let baked =
        apply().map_err(|error| messages.write(NavMessage::problem(error.to_string().trim_end()))).ok();
    *baking = Baking { job: None, baked };
}

fn problems(report: &Report) -> impl Iterator<Item = NavMessage> {
    report.warnings.iter().map(NavMessage::problem)
}
