//! The mesh and a crowd as lines and triangles, for a debug view.

use navquery::AreaId;
use navquery::crowd::Crowd;
use navquery::draw::{DrawOptions, Drawing, Mark};
use navquery::glam::Vec3;

use crate::crowd::NqCrowd;
use crate::error::{NqResult, guard};
use crate::mesh::NqMesh;
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

/// Holds the last picture drawn. Keep it from frame to frame, and it keeps its memory.
#[derive(Debug, Default)]
pub struct NqDrawing {
    drawing: Drawing,
    lines: Vec<NqVertex>,
    triangles: Vec<NqVertex>,
}

/// The bits of `NqDrawOptions.hidden`.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum NqLayer {
    /// The ground, its walls, and the edges between its polygons.
    Mesh = 1,
    /// The links.
    Links = 2,
    /// The obstacles and paint, whether committed or not.
    Obstacles = 4,
    /// A ring round each agent's feet.
    Agents = 8,
    /// The way that each agent has left to go.
    Corridors = 16,
    /// Where each agent would be in a second.
    Velocities = 32,
}

/// What to draw. Zeros give everything, everywhere, as does NULL in place of the whole.
#[repr(C)]
#[derive(Debug, Default)]
pub struct NqDrawOptions {
    /// The sizeof this struct.
    pub size: u32,
    /// Any of NqLayer, to leave out.
    pub hidden: u32,
    /// The agents to draw: those whose profile the mesh is for.
    pub profile: u32,
    /// A point, such as the camera's.
    pub centre: NqVec3,
    /// Unless this is 0, only what is so near to `centre` along every axis is drawn.
    pub range: f32,
}

// SAFETY: laid out as the trait asks, with only numbers.
unsafe impl Growing for NqDrawOptions {}

/// What a line or a triangle shows.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqMark {
    /// None of those below.
    Other = 0,
    /// Ground in an area.
    Ground = 1,
    /// Ground in an area that is switched off.
    ShutGround = 2,
    /// An edge between two polygons.
    Portal = 3,
    /// An edge with no polygon beyond it.
    Wall = 4,
    /// A link that can be taken.
    Link = 5,
    /// A link at which agents wait.
    PausedLink = 6,
    /// A link that is switched off, or has an end with no ground.
    ShutLink = 7,
    /// An edge of an obstacle.
    Obstacle = 8,
    /// An edge of a solid that paints an area.
    Paint = 9,
    /// An agent.
    Agent = 10,
    /// An agent that is held up, blocked or stranded.
    HeldUpAgent = 11,
    /// An agent's way.
    Corridor = 12,
    /// An agent's velocity.
    Velocity = 13,
    /// The velocity that an agent chose, where it moved otherwise.
    DesiredVelocity = 14,
}

/// An end of a line, or a corner of a triangle.
#[repr(C)]
#[derive(Debug)]
pub struct NqVertex {
    /// Where it is.
    pub point: NqVec3,
    /// A colour that suits it, as sRGB red, green, blue and opacity.
    pub colour: [u8; 4],
    /// What it shows.
    pub mark: NqMark,
    /// The area of ground or paint, or else 0.
    pub area: u32,
}

/// Vertices that are ready for a graphics card. They lie on the ground, so draw them with a depth bias. They belong
/// to the drawing, and last until that is next used or freed.
#[repr(C)]
#[derive(Debug)]
pub struct NqPicture {
    /// The sizeof this struct.
    pub size: u32,
    /// Two for each line.
    pub lines: *const NqVertex,
    /// How many lines there are.
    pub line_count: usize,
    /// Three for each triangle, anticlockwise seen from above.
    pub triangles: *const NqVertex,
    /// How many triangles there are.
    pub triangle_count: usize,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqPicture {}

impl NqVertex {
    fn new(point: Vec3, shown: Mark) -> Self {
        let none = AreaId(0);
        let (mark, area) = match shown {
            Mark::Ground(area) => (NqMark::Ground, area),
            Mark::ShutGround(area) => (NqMark::ShutGround, area),
            Mark::Portal => (NqMark::Portal, none),
            Mark::Wall => (NqMark::Wall, none),
            Mark::Link => (NqMark::Link, none),
            Mark::PausedLink => (NqMark::PausedLink, none),
            Mark::ShutLink => (NqMark::ShutLink, none),
            Mark::Obstacle => (NqMark::Obstacle, none),
            Mark::Paint(area) => (NqMark::Paint, area),
            Mark::Agent => (NqMark::Agent, none),
            Mark::HeldUpAgent => (NqMark::HeldUpAgent, none),
            Mark::Corridor => (NqMark::Corridor, none),
            Mark::Velocity => (NqMark::Velocity, none),
            Mark::DesiredVelocity => (NqMark::DesiredVelocity, none),
            _ => (NqMark::Other, none),
        };
        Self { point: point.into(), colour: shown.colour(), mark, area: area.0.into() }
    }
}

impl From<NqDrawOptions> for DrawOptions {
    fn from(given: NqDrawOptions) -> Self {
        let (mut options, shows) = (Self::default(), |layer: NqLayer| given.hidden & layer as u32 == 0);
        options.mesh = shows(NqLayer::Mesh);
        options.links = shows(NqLayer::Links);
        options.obstacles = shows(NqLayer::Obstacles);
        options.agents = shows(NqLayer::Agents);
        options.corridors = shows(NqLayer::Corridors);
        options.velocities = shows(NqLayer::Velocities);
        options.profile = given.profile as usize;
        options.near = (given.range != 0.0).then_some((given.centre.into(), given.range));
        options
    }
}

/// An empty drawing.
#[unsafe(no_mangle)]
pub extern "C" fn nq_drawing_new() -> Box<NqDrawing> {
    Box::default()
}

/// Frees a drawing, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_drawing_free(drawing: Option<Box<NqDrawing>>) {
    drop(drawing);
}

/// Draws a mesh, with its links and obstacles, and a crowd. `crowd` and `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_drawing_draw(
    drawing: Option<&mut NqDrawing>,
    mesh: Option<&NqMesh>,
    crowd: Option<&NqCrowd>,
    options: *const NqDrawOptions,
    picture: *mut NqPicture,
) -> NqResult {
    guard(|| {
        let NqDrawing { drawing, lines, triangles } = required(drawing, "drawing")?;
        // SAFETY: the caller gives a struct of its stated size.
        let options = (!options.is_null()).then(|| unsafe { pointer::read(options, "options") });
        let options = options.transpose()?.unwrap_or_default();
        let nobody = Crowd::new();
        drawing.draw(&required(mesh, "mesh")?.0, crowd.map_or(&nobody, |crowd| &crowd.0), options.into());
        lines.clear();
        lines.extend(drawing.lines().iter().flat_map(|it| it.ends.map(|end| NqVertex::new(end, it.mark))));
        triangles.clear();
        triangles.extend(
            drawing.triangles().iter().flat_map(|it| it.corners.map(|at| NqVertex::new(at, it.mark))),
        );
        let answer = NqPicture {
            size: 0,
            lines: lines.as_ptr(),
            line_count: drawing.lines().len(),
            triangles: triangles.as_ptr(),
            triangle_count: drawing.triangles().len(),
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(picture, "picture", answer) }
    })
}
