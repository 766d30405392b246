//! The level: a street 200 m long and 12 m wide, with three walls across it.
//!
//! ```text
//!   z = 12 ┌───────────┬────────┬────────┬───────────────┐
//!          │           │       gate      │               │
//!          │  crate  ladder     │    weak spot           │
//!          │           │       door      │      fire     │
//!   z = 0  └───────────┴────────┴────────┴───────────────┘
//!        x = 0        60       95       130             200
//! ```

use glam::{Quat, Vec3, vec3};
use navbake::Level;
use navquery::live::Obstacle;
use navquery::{Unit, Up};

use crate::Result;

pub(crate) const LADDER_WALL: f32 = 60.0;
pub(crate) const DOOR_WALL: f32 = 95.0;
pub(crate) const WEAK_WALL: f32 = 130.0;
pub(crate) const END: f32 = 195.0;

/// The ladder's position among the mesh's links.
pub(crate) const LADDER: usize = 0;

pub(crate) const SETTINGS: &str = "
links = [{ name = 'ladder', from = [59, 0, 6], to = [62, 0, 6] }]
areas.fire = { cost = 100 }
profiles.ogre = { radius = 0.9, height = 2.8 }
";

pub(crate) fn level() -> Result<Level> {
    let wall = |x: f32, from: f32, to: f32| [vec3(x, 0.0, from), vec3(x + 0.5, 4.0, to)];
    let mut level = Level::new(Up::Y, Unit::Metre);
    for (name, [min, max]) in [
        ("street", [vec3(0.0, -1.0, 0.0), vec3(200.0, 0.0, 12.0)]),
        ("wall", wall(LADDER_WALL, 0.0, 12.0)),
        ("wall", wall(DOOR_WALL, 0.0, 2.4)),
        ("wall", wall(DOOR_WALL, 3.6, 8.0)),
        ("wall", wall(DOOR_WALL, 11.0, 12.0)),
        ("wall", wall(WEAK_WALL, 0.0, 4.5)),
        ("weak spot", wall(WEAK_WALL, 4.5, 7.5)),
        ("wall", wall(WEAK_WALL, 7.5, 12.0)),
    ] {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|bits| Vec3::select([1, 2, 4].map(|bit| bits & bit == 0).into(), min, max));
        let faces = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        level.add_mesh(name, "", &corners, triangles.as_flattened())?;
    }
    Ok(level)
}

/// A crate that slides to and fro across the street, turning as it goes.
pub(crate) fn crate_at(seconds: f32) -> Obstacle {
    let phase = 0.3 * seconds;
    Obstacle::cuboid(vec3(30.0, 0.5, 6.0 + 4.0 * phase.sin()), Vec3::splat(0.5), Quat::from_rotation_y(phase))
}

pub(crate) const FIRE_CENTRE: Vec3 = vec3(160.0, 0.0, 3.0);
pub(crate) const FIRE_RADIUS: f32 = 4.0;
