//! What agents show each other, and who is near whom.
//!
//! Each step, the bodies are sorted by counting into the cells of a grid that wraps round, so its size
//! follows the crowd's and not the world's. Three cells in a row are one run of the sorted array.

use glam::Vec2;

use crate::crowd::agent::{Body, MOST_NEIGHBOURS, Nearest, Outlook, Signal, Stance};

/// An agent looks for new neighbours about this often, in seconds, and in a crush more often.
const SECONDS_BETWEEN_LOOKS: f32 = 0.15;

/// Another agent, as one sees it.
#[derive(Clone, Debug)]
pub(super) struct Neighbour {
    pub(super) place: u32,
    /// From our centre to its centre, and from our feet up to its feet.
    pub(super) offset: Vec2,
    pub(super) rise: f32,
    /// The way to it, even if it stands exactly where we do.
    pub(super) direction: Vec2,
    /// The distance at which the two touch, and how much farther apart they are.
    pub(super) touch: f32,
    pub(super) gap: f32,
    pub(super) signal: Signal,
}

impl Neighbour {
    /// Its radius less that of the agent whose neighbour it is.
    pub(super) fn wider_by(&self, radius: f32) -> f32 {
        self.touch - 2.0 * radius
    }

    /// Whether it is just ahead in the same queue as an agent that goes in this direction.
    pub(super) fn leads(&self, outlook: Outlook, direction: Vec2, radius: f32) -> bool {
        self.gap < radius
            && match self.signal.stance {
                Stance::Walking => {
                    outlook.follows(self.signal.motion.outlook, self.offset, self.wider_by(radius))
                        == Some(true)
                }
                Stance::Crossing => self.direction.dot(direction) > 0.0,
                _ => false,
            }
    }
}

impl Nearest {
    pub(super) fn new(grid: &BodyGrid, body: &Body, top_speed: f32) -> Self {
        let (mut nearest, mut gaps) = (Self::default(), [f32::MAX; MOST_NEIGHBOURS]);
        grid.for_each_near(body, |gap, place| {
            if gap < gaps[MOST_NEIGHBOURS - 1] {
                let mut slot = usize::from(nearest.count).min(MOST_NEIGHBOURS - 1);
                nearest.count = slot as u8 + 1;
                while slot > 0 && gaps[slot - 1] > gap {
                    (gaps[slot], nearest.places[slot]) = (gaps[slot - 1], nearest.places[slot - 1]);
                    slot -= 1;
                }
                (gaps[slot], nearest.places[slot]) = (gap, place);
            }
        });
        let unseen = gaps[MOST_NEIGHBOURS - 1];
        Self { unseen, lasts: (unseen / (2.0 * top_speed)).min(SECONDS_BETWEEN_LOOKS), ..nearest }
    }
}

#[derive(Debug, Default)]
pub(super) struct BodyGrid {
    bodies: Vec<Body>,
    /// Where each cell's bodies start, and one more for the end.
    starts: Vec<u32>,
    range: f32,
    cells_per_length: f32,
    row_stride: u32,
    mask: u32,
}

impl BodyGrid {
    /// Sorts the bodies. They will see each other within `range`, from centre to centre.
    pub(super) fn fill(&mut self, bodies: &[Body], range: f32) {
        let cells = (bodies.len() as u32 * 4).next_power_of_two().max(64);
        (self.cells_per_length, self.row_stride, self.mask) = (1.0 / range, cells.isqrt() | 1, cells - 1);
        self.range = range;
        self.starts.clear();
        self.starts.resize(cells as usize + 1, 0);
        for body in bodies {
            let cell = self.cell(body.centre);
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.bodies.resize(bodies.len(), Body::default());
        for body in bodies.iter().rev() {
            let cell = self.cell(body.centre) as usize;
            self.starts[cell] -= 1;
            self.bodies[self.starts[cell] as usize] = *body;
        }
    }

    /// Visits the gap to, and the place of, each body in range on the same floor that this one heeds.
    fn for_each_near(&self, body: &Body, mut visit: impl FnMut(f32, u32)) {
        let mut scan = |first: u32, end: u32| {
            for other in
                &self.bodies[self.starts[first as usize] as usize..self.starts[end as usize] as usize]
            {
                let distance_squared = other.centre.distance_squared(body.centre);
                if distance_squared < self.range * self.range
                    && other.feet < body.head
                    && body.feet < other.head
                    && body.heeds(other)
                {
                    visit(distance_squared.sqrt() - body.radius - other.radius, other.place);
                }
            }
        };
        let corner = self.cell(body.centre).wrapping_sub(self.row_stride + 1);
        for row in 0..3 {
            let first = corner.wrapping_add(row * self.row_stride) & self.mask;
            let end = first + 3;
            scan(first, end.min(self.mask + 1));
            if end > self.mask + 1 {
                scan(0, end & self.mask);
            }
        }
    }

    fn cell(&self, point: Vec2) -> u32 {
        // Rounding towards zero makes the cells on the axes twice as wide, which does no harm.
        let cell = (point * self.cells_per_length).as_ivec2().as_uvec2();
        cell.y.wrapping_mul(self.row_stride).wrapping_add(cell.x) & self.mask
    }
}
