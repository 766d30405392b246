//! What a drawing is made of.

use glam::Vec3;

use crate::AreaId;

/// A line of a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its ends.
    pub ends: [Vec3; 2],
    /// What it shows.
    pub mark: Mark,
}

/// A triangle of a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// Its corners.
    pub corners: [Vec3; 3],
    /// What it shows.
    pub mark: Mark,
}

/// What a line or a triangle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Ground in this area.
    Ground(AreaId),
    /// Ground in an area that is switched off.
    ShutGround(AreaId),
    /// An edge between two polygons.
    Portal,
    /// An edge with no polygon beyond it.
    Wall,
    /// A link that can be taken, with an arrowhead at each end that it leads to.
    Link,
    /// A link at which agents wait.
    PausedLink,
    /// A link that is switched off, or has an end with no ground.
    ShutLink,
    /// An edge of an obstacle.
    Obstacle,
    /// An edge of a solid that paints this area.
    Paint(AreaId),
    /// An agent.
    Agent,
    /// An agent that is held up, blocked or stranded.
    HeldUpAgent,
    /// An agent's way.
    Corridor,
    /// An agent's velocity.
    Velocity,
    /// The velocity that an agent chose, where it moved otherwise.
    DesiredVelocity,
}

/// Blue, orange, green, yellow, purple and sky blue, from Okabe and Ito's set for colour-blind readers.
const AREA_COLOURS: [[u8; 3]; 6] =
    [[0, 114, 178], [230, 159, 0], [0, 158, 115], [240, 228, 66], [204, 121, 167], [86, 180, 233]];

impl Mark {
    /// A colour that suits it, as sRGB red, green, blue and opacity. A later release may choose another.
    pub fn colour(self) -> [u8; 4] {
        let of_area = |area: AreaId| AREA_COLOURS[area.index() % AREA_COLOURS.len()];
        let ([red, green, blue], opacity) = match self {
            Self::Ground(area) => (of_area(area), 110),
            Self::ShutGround(_) => ([90, 90, 90], 110),
            Self::Portal => ([0, 40, 70], 70),
            Self::Wall => ([0, 30, 50], 255),
            Self::Link => ([0, 200, 120], 255),
            Self::PausedLink => ([240, 200, 0], 255),
            Self::ShutLink => ([130, 130, 130], 255),
            Self::Obstacle => ([213, 94, 0], 255),
            Self::Paint(area) => (of_area(area), 255),
            Self::Agent => ([255, 255, 255], 255),
            Self::HeldUpAgent => ([255, 60, 60], 255),
            Self::Corridor => ([255, 240, 150], 200),
            Self::Velocity => ([120, 255, 120], 255),
            Self::DesiredVelocity => ([255, 120, 255], 255),
        };
        [red, green, blue, opacity]
    }
}
