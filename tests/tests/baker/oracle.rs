//! Headroom and clearance, worked out from the source triangles by rays. It shares nothing with the baker.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use navtests::Scene;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{TriMesh, Triangle};

const CLIMB: f32 = 0.4;
const HEIGHT: f32 = 1.8;
const STRIDE: f32 = 0.025;

pub(crate) struct Oracle {
    everything: TriMesh,
    /// What faces up within the slope limit.
    floors: TriMesh,
    cell: f32,
}

fn mesh_of(triangles: impl Iterator<Item = [Vec3; 3]>) -> TriMesh {
    let vertices: Vec<_> = triangles.flatten().collect();
    let indices = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    TriMesh::new(vertices, indices).unwrap()
}

fn heading(angle: f32) -> Vec3 {
    let plan = Vec2::from_angle(angle);
    Vec3::new(plan.x, 0.0, plan.y)
}

impl Oracle {
    pub(crate) fn new(scene: &Scene, cell: f32) -> Self {
        let normal = |&[a, b, c]: &[Vec3; 3]| Triangle::new(a, b, c).normal();
        Self {
            everything: mesh_of(scene.triangles().filter(|triangle| normal(triangle).is_some())),
            floors: mesh_of(
                scene.triangles().filter(|triangle| normal(triangle).is_some_and(|it| it.y > 0.707)),
            ),
            cell,
        }
    }

    /// The highest floor within `reach` of a point's height.
    fn floor_near(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let ray = Ray::new(point + Vec3::Y * reach, Vec3::NEG_Y);
        self.floors.cast_local_ray(&ray, 2.0 * reach, false).map(|distance| ray.point_at(distance))
    }

    /// Whether there is floor close by on two opposite sides, as in a crack that the baker may bridge.
    fn is_in_crack(&self, point: Vec3) -> bool {
        let widest = 2.9 * self.cell;
        let gap = |way: Vec3| {
            let mut distances =
                (1..).map(|step| step as f32 * STRIDE).take_while(|&distance| distance < widest);
            distances
                .find(|&distance| self.floor_near(point + way * distance, 2.0 * CLIMB).is_some())
                .unwrap_or(widest)
        };
        (0..12).map(|turn| heading(turn as f32 * PI / 12.0)).any(|way| gap(way) + gap(-way) <= widest)
    }

    fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.everything.cast_local_ray(&Ray::new(from, to - from), 1.0, false).is_some()
    }

    /// Checks that a point of the mesh is over a floor with headroom, which goes on for `clearance` all round.
    pub(crate) fn check(&self, point: Vec3, clearance: f32) -> Result<(), String> {
        let start = self.floor_near(point, CLIMB + 0.05).unwrap_or(point);
        (0..12).try_for_each(|turn| {
            self.walk(start, heading(0.1 + turn as f32 * TAU / 12.0), clearance)
                .map_err(|fault| format!("{fault}, from {point}"))
        })
    }

    fn walk(&self, start: Vec3, way: Vec3, distance: f32) -> Result<(), String> {
        // Within a cell's rise of the climb, a face may be where the floor goes on.
        let body = [CLIMB + 1.5 * self.cell, 1.0, 1.4, HEIGHT - 0.05].map(|height| Vec3::Y * height);
        let strides = (distance / STRIDE).ceil().max(1.0);
        let mut here = start;
        for _ in 0..strides as u32 {
            let ahead = here + way * (distance / strides);
            let next = match self.floor_near(ahead, CLIMB + STRIDE) {
                Some(floor) => floor,
                None if self.is_in_crack(ahead) => ahead,
                None => return Err(format!("no floor at {ahead}")),
            };
            if self.is_blocked(next + body[0], next + body[3]) {
                return Err(format!("no headroom at {next}"));
            }
            if body.iter().any(|&height| self.is_blocked(here + height, ahead + height))
                && next.y <= here.y + STRIDE
            {
                return Err(format!("a wall at {next}"));
            }
            here = next;
        }
        Ok(())
    }
}
