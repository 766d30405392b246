//! Finds who is near whom.
//!
//! Each step, the bodies are sorted by counting into the cells of a grid that wraps round, so its size
//! follows the crowd's and not the world's. Three cells in a row are one run of the sorted array.

use glam::Vec2;

/// As many as can touch an agent of their own size, and two more.
const MOST_NEIGHBOURS: usize = 8;

/// The space that an agent takes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub(super) agent: u32,
    pub(super) centre: Vec2,
    pub(super) radius: f32,
    pub(super) feet: f32,
    pub(super) head: f32,
}

/// The nearest few bodies, by the gap to them, nearest first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nearest {
    found: [(f32, u32); MOST_NEIGHBOURS],
    count: usize,
}

impl Nearest {
    pub(super) fn agents(&self) -> impl Iterator<Item = usize> {
        self.found[..self.count].iter().map(|&(_, agent)| agent as usize)
    }

    /// If some had to be left out, the least gap to any of those.
    pub(super) fn gap_to_the_rest(&self) -> Option<f32> {
        (self.count == MOST_NEIGHBOURS).then_some(self.found[MOST_NEIGHBOURS - 1].0)
    }

    fn offer(&mut self, gap: f32, agent: u32) {
        if self.count == MOST_NEIGHBOURS && gap >= self.found[MOST_NEIGHBOURS - 1].0 {
            return;
        }
        self.count = MOST_NEIGHBOURS.min(self.count + 1);
        let mut slot = self.count - 1;
        while slot > 0 && self.found[slot - 1].0 > gap {
            self.found[slot] = self.found[slot - 1];
            slot -= 1;
        }
        self.found[slot] = (gap, agent);
    }
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    bodies: Vec<Body>,
    /// Where each cell's bodies start, and one more for the end.
    starts: Vec<u32>,
    cells_per_length: f32,
    row_stride: u32,
    mask: u32,
}

impl Grid {
    /// Sorts the bodies. No later search may reach farther than `range` from centre to centre.
    pub(super) fn fill(&mut self, bodies: &[Body], range: f32) {
        let cells = (bodies.len() as u32 * 4).next_power_of_two().max(64);
        (self.cells_per_length, self.row_stride, self.mask) = (1.0 / range, cells.isqrt() | 1, cells - 1);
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

    /// The bodies on the same floor whose centres are within `range`.
    pub(super) fn nearest(&self, body: &Body, range: f32) -> Nearest {
        let mut nearest = Nearest::default();
        let corner = self.cell(body.centre).wrapping_sub(self.row_stride + 1);
        for row in 0..3 {
            let first = corner.wrapping_add(row * self.row_stride) & self.mask;
            let end = first + 3;
            self.scan(first, end.min(self.mask + 1), body, range, &mut nearest);
            if end > self.mask + 1 {
                self.scan(0, end & self.mask, body, range, &mut nearest);
            }
        }
        nearest
    }

    fn scan(&self, first: u32, end: u32, body: &Body, range: f32, nearest: &mut Nearest) {
        for other in &self.bodies[self.starts[first as usize] as usize..self.starts[end as usize] as usize] {
            let distance_squared = other.centre.distance_squared(body.centre);
            if distance_squared < range * range
                && other.agent != body.agent
                && other.feet < body.head
                && body.feet < other.head
            {
                nearest.offer(distance_squared.sqrt() - body.radius - other.radius, other.agent);
            }
        }
    }

    fn cell(&self, point: Vec2) -> u32 {
        // Rounding towards zero makes the cells on the axes twice as wide, which does no harm.
        let cell = (point * self.cells_per_length).as_ivec2().as_uvec2();
        cell.y.wrapping_mul(self.row_stride).wrapping_add(cell.x) & self.mask
    }
}
