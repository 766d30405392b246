//! What an agent remembers of the walls round it.

use glam::Vec2;

use crate::Filter;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walls {
    /// Its filter without the ground that is too dear, if there is any.
    pub(crate) fence: Option<Filter>,
    /// The cost above which that is so.
    pub(crate) ceiling: f32,
    pub(crate) edges: Vec<[Vec2; 2]>,
    /// Within this circle, `edges` holds every wall in reach.
    pub(crate) known: Circle,
    /// Within this one, no wall is in reach.
    pub(crate) clear: Circle,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Circle {
    pub(crate) centre: Vec2,
    pub(crate) radius: f32,
}

impl Circle {
    pub(crate) fn holds(self, point: Vec2) -> bool {
        self.centre.distance_squared(point) < self.radius * self.radius
    }
}

impl Walls {
    pub(crate) fn forget(&mut self) {
        (self.known, self.clear, self.fence, self.ceiling) = Default::default();
    }
}
