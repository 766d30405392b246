//! Keeps the mesh's obstacles in step with their entities.

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use navquery::glam::Vec3;
use navquery::live::Obstacle;

use crate::{NavMessage, Navigation};

/// A shape that is cut out of the mesh. Like Bevy's own shapes, it is centred on its entity and scales with it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub enum NavObstacle {
    /// A box of this size, which turns with the entity.
    Cuboid(Vec3),
    /// A cylinder, which stays upright.
    Cylinder {
        /// Its real radius. The agent's is added.
        radius: f32,
        /// From its base to its top.
        height: f32,
    },
}

impl NavObstacle {
    fn placed(self, transform: &GlobalTransform, up: Vec3) -> Obstacle {
        let (scale, rotation, centre) = transform.to_scale_rotation_translation();
        let scale = scale.abs();
        match self {
            Self::Cuboid(size) => Obstacle::cuboid(centre, size * scale / 2.0, rotation),
            Self::Cylinder { radius, height } => {
                let (height, across) = (height * scale.dot(up), scale * (1.0 - up));
                Obstacle::cylinder(centre - up * height / 2.0, radius * across.max_element(), height)
            }
        }
    }
}

pub(crate) fn cut(
    mut navigation: ResMut<Navigation>,
    shapes: Query<(Entity, Ref<NavObstacle>, Ref<GlobalTransform>)>,
    mut messages: MessageWriter<NavMessage>,
) {
    let Navigation { live, obstacles, .. } = &mut *navigation;
    for (_, (id, _)) in obstacles.extract_if(|&entity, _| !shapes.contains(entity)) {
        // The game may have removed it by hand.
        _ = live.remove_obstacle(id);
    }
    let up = live.mesh().up().from_y_up(Vec3::Y);
    for (entity, shape, transform) in &shapes {
        let (known, is_changed) = (obstacles.get(&entity), shape.is_changed() || transform.is_changed());
        if known.is_some() && !is_changed {
            continue;
        }
        let obstacle = shape.placed(&transform, up);
        let placed = match known {
            Some((_, last)) if *last == obstacle => continue,
            Some(&(id, _)) => live.move_obstacle(id, obstacle.clone()).map(|()| id),
            None => live.add_obstacle(obstacle.clone()),
        };
        match placed {
            Ok(id) => _ = obstacles.insert(entity, (id, obstacle)),
            Err(error) if is_changed => {
                _ = messages.write(NavMessage::problem(format_args!("obstacle {entity}: {error}")))
            }
            Err(_) => {}
        }
    }
    live.commit();
}
