//! The mesh, its links and obstacles, and a crowd, as lines and triangles for a game's debug view.
//!
//! ```
//! use navquery::{AreaId, MeshBuilder, crowd::Crowd, glam::vec3, live::LiveMesh};
//! use navquery::draw::{DrawOptions, Drawing};
//!
//! let corners = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, 0.0)];
//! let world = LiveMesh::new(MeshBuilder::untiled().import(&corners, [([0, 1, 2], AreaId::GROUND)])?.build()?);
//! let mut drawing = Drawing::new();
//! drawing.draw(&world, &Crowd::new(), DrawOptions::default());
//! assert_eq!((drawing.triangles().len(), drawing.lines().len()), (1, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mark;
mod pen;

use glam::Vec3;

pub use mark::{Line, Mark, Triangle};

use self::pen::Pen;
use crate::{crowd::Crowd, live::LiveMesh, plan::Bounds};

/// What to draw. The default is everything, everywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The ground, its walls, and the edges between its polygons.
    pub mesh: bool,
    /// The links, between the points where they rest.
    pub links: bool,
    /// The obstacles and paint, in their own shapes, whether committed or not.
    pub obstacles: bool,
    /// A ring round each agent's feet.
    pub agents: bool,
    /// The way that each agent has left to go.
    pub corridors: bool,
    /// Where each agent would be in a second, at its velocity and at the one that it chose.
    pub velocities: bool,
    /// The agents to draw: those whose [`profile`](crate::crowd::AgentSettings::profile) the mesh is for.
    pub profile: usize,
    /// A point, such as the camera's, and a distance. Only what is that near along every axis is drawn.
    pub near: Option<(Vec3, f32)>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            mesh: true,
            links: true,
            obstacles: true,
            agents: true,
            corridors: true,
            velocities: true,
            profile: 0,
            near: None,
        }
    }
}

/// Lines and triangles in the level's axes. They lie on the ground, so draw them with a depth bias.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    lines: Vec<Line>,
    triangles: Vec<Triangle>,
}

impl Drawing {
    /// An empty drawing. Keep it from frame to frame, and it keeps its memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the drawing with one of a world and a crowd, which may be empty.
    pub fn draw(&mut self, world: &LiveMesh, crowd: &Crowd, options: DrawOptions) {
        self.lines.clear();
        self.triangles.clear();
        let mesh = world.mesh();
        let (centre, distance) = options.near.unwrap_or((Vec3::ZERO, f32::MAX));
        let centre = mesh.up().to_y_up(centre);
        let view = Bounds { min: centre - distance, max: centre + distance };
        let mut pen = Pen { mesh, view, lines: &mut self.lines, triangles: &mut self.triangles };
        if options.mesh {
            pen.ground();
        }
        if options.links {
            (0..mesh.links().len()).for_each(|link| pen.link(link));
        }
        if options.obstacles {
            world.obstacles().for_each(|(_, obstacle)| pen.obstacle(obstacle));
        }
        for (_, agent) in crowd.agents().filter(|(_, it)| it.settings().profile == options.profile) {
            if !pen.sees([mesh.up().to_y_up(agent.position())]) {
                continue;
            }
            if options.agents {
                pen.agent(agent);
            }
            if options.corridors {
                pen.corridor(agent);
            }
            if options.velocities {
                pen.velocities(agent);
            }
        }
    }

    /// The lines.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The triangles, which run anticlockwise seen from above.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }
}
