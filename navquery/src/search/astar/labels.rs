//! What a search knows of each node, in as few bytes as can be, since it looks at one for every hop.

use crate::{
    marks::Marks,
    search::{
        graph::{PAGE, Scene},
        waypoint::Node,
    },
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    /// The least that it has been reached for.
    pub(super) cost: f32,
    /// The cost of the straight line to the goal, where that is a hop.
    pub(super) last_leg: f32,
}

const BLANK: Label = Label { cost: f32::INFINITY, last_leg: f32::INFINITY };

/// Room is given to a tile's labels when it is first touched, so a short search in a large world stays small.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    list: Vec<Label>,
    /// Where each slot's labels begin.
    bases: Marks,
    used: usize,
}

impl Labels {
    /// `written` must hold the position of every label that has been changed since the last time.
    pub(super) fn reset(&mut self, scene: &Scene<'_>, written: impl Iterator<Item = u32>) {
        written.for_each(|position| self[position] = BLANK);
        self.used = 0;
        self.bases.reset(scene.slot_count() as usize);
    }

    /// The position of a node's label. That of the reversed node differs in the lowest bit.
    #[inline(always)]
    pub(super) fn position(&mut self, scene: &Scene<'_>, node: Node) -> u32 {
        node.number
            + self.bases.try_get(node.slot as usize).unwrap_or_else(|| self.make_room(scene, node.slot))
    }

    #[inline(never)]
    fn make_room(&mut self, scene: &Scene<'_>, slot: u32) -> u32 {
        let base = self.used as u32;
        self.used += 2 * scene.tiles.get(slot as usize).map_or(PAGE as usize, |tile| tile.waypoints.len());
        if self.list.len() < self.used {
            self.list.resize(self.used, BLANK);
        }
        self.bases.grow(slot as usize + 1);
        self.bases.set(slot as usize, base);
        base
    }
}

impl std::ops::Index<u32> for Labels {
    type Output = Label;

    #[inline]
    fn index(&self, position: u32) -> &Label {
        &self.list[position as usize]
    }
}

impl std::ops::IndexMut<u32> for Labels {
    #[inline]
    fn index_mut(&mut self, position: u32) -> &mut Label {
        &mut self.list[position as usize]
    }
}
