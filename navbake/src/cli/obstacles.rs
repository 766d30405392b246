//! The flags that put obstacles on a mesh.

use anyhow::{Context, Result};
use glam::{DVec3, Quat, Vec3};
use navquery::NavMesh;
use navquery::live::{LiveMesh, Obstacle};

use crate::{console, numbers};

#[derive(clap::Args)]
pub(crate) struct ObstacleFlags {
    /// Stand a cylinder on this base; may repeat
    #[arg(long, value_name = "X,Y,Z,RADIUS,HEIGHT", value_parser = numbers::list::<5>, allow_hyphen_values = true)]
    obstacle: Vec<[f64; 5]>,
    /// Put a box between two corners, then turn it anticlockwise about the up axis; may repeat
    #[arg(long, value_name = "X,Y,Z,X,Y,Z[,DEGREES]", value_parser = turned_box, allow_hyphen_values = true)]
    obstacle_box: Vec<[f64; 7]>,
}

impl ObstacleFlags {
    /// The mesh with the obstacles cut from it.
    pub(crate) fn carve(&self, mesh: NavMesh) -> Result<NavMesh> {
        let place = |point: DVec3| numbers::to_mesh(&mesh, point);
        let mut live = LiveMesh::new(mesh.clone());
        for &[x, y, z, radius, height] in &self.obstacle {
            let cylinder = Obstacle::cylinder(place(DVec3::new(x, y, z)), radius as f32, height as f32);
            live.add_obstacle(cylinder).context("--obstacle")?;
        }
        for values in &self.obstacle_box {
            let [a, b] = [0, 3].map(|first| place(DVec3::from_slice(&values[first..])));
            let turn = Quat::from_axis_angle(mesh.up().from_y_up(Vec3::Y), values[6].to_radians() as f32);
            live.add_obstacle(Obstacle::cuboid(a.midpoint(b), (b - a).abs() / 2.0, turn))
                .context("--obstacle-box")?;
        }
        live.commit();
        live.carve_errors().for_each(console::warn);
        Ok(live.mesh().clone())
    }
}

fn turned_box(text: &str) -> Result<[f64; 7], String> {
    numbers::list(text).or_else(|_| numbers::list(text).map(|[a, b, c, d, e, f]| [a, b, c, d, e, f, 0.0]))
}
