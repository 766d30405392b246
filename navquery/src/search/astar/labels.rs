//! What a search knows of each waypoint that it has reached.

use glam::Vec2;

use crate::{
    marks::Marks,
    search::graph::{Node, PAGE, Scene},
    tile::NONE,
};

/// Arrays are by the way of the node. A label fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Label {
    /// It counts only if this is the search's own.
    stamp: u32,
    node: Node,
    pub(super) point: Vec2,
    /// Negative until it is first needed.
    pub(super) estimate: f32,
    pub(super) cost: [f32; 2],
    pub(super) parent: [Mark; 2],
    /// The cost of the straight line to the goal, where that is a hop.
    pub(super) last_leg: [f32; 2],
    pub(super) is_closed: [bool; 2],
    pub(super) role: Role,
}

/// A [`Kind`](crate::search::graph::Kind) with none of its data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Corner,
    Crossing,
    Link,
}

/// A node, by twice the position of its label, plus its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark(pub(super) u32);

impl Mark {
    /// The parent of the first nodes.
    pub(super) const START: Self = Self(NONE);

    #[inline]
    pub(super) fn way(self) -> usize {
        self.0 as usize % 2
    }
}

impl Label {
    const fn new(stamp: u32, node: Node, point: Vec2) -> Self {
        let [cost, last_leg] = [[f32::INFINITY; 2]; 2];
        let (parent, role) = ([Mark::START; 2], Role::Corner);
        Self { stamp, node, point, estimate: -1.0, cost, parent, last_leg, is_closed: [false; 2], role }
    }

    #[inline]
    pub(super) fn node(&self, way: usize) -> Node {
        Node { number: self.node.number & !1 | way as u32, ..self.node }
    }
}

/// Room is given to a tile's labels when it is first touched, so a short search in a large world stays small.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    list: Vec<Label>,
    bases: Marks,
    used: usize,
    stamp: u32,
}

impl Labels {
    pub(super) fn reset(&mut self, scene: &Scene<'_>) {
        if self.stamp == u32::MAX {
            (self.list, self.stamp) = (Vec::new(), 0);
        }
        (self.stamp, self.used) = (self.stamp + 1, 0);
        self.bases.reset(scene.slot_count() as usize);
    }

    /// The mark and the label of the node at a point.
    #[inline(always)]
    pub(super) fn of(&mut self, scene: &Scene<'_>, node: Node, point: Vec2) -> (Mark, &mut Label) {
        let base = self.bases.try_get(node.slot as usize).unwrap_or_else(|| self.make_room(scene, node.slot));
        let (mark, stamp) = (Mark(2 * base + node.number), self.stamp);
        let label = &mut self[mark];
        if label.stamp != stamp {
            *label = Label::new(stamp, node, point);
        }
        (mark, label)
    }

    #[inline]
    fn make_room(&mut self, scene: &Scene<'_>, slot: u32) -> u32 {
        let base = self.used as u32;
        self.used += if slot < scene.slot_count() {
            scene.tiles[slot as usize].waypoints.len()
        } else {
            PAGE as usize
        };
        if self.list.len() < self.used {
            self.list.resize(self.used, Label::new(0, Node::new(NONE, 0, 0), Vec2::ZERO));
        }
        self.bases.grow(slot as usize + 1);
        self.bases.set(slot as usize, base);
        base
    }

    /// `None` for [`Mark::START`].
    #[inline]
    pub(super) fn get(&self, mark: Mark) -> Option<&Label> {
        self.list.get(mark.0 as usize / 2)
    }

    /// The nodes from one back to the start.
    pub(super) fn ancestry(&self, mut mark: Mark) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || {
            let (label, way) = (self.get(mark)?, mark.way());
            mark = label.parent[way];
            Some(label.node(way))
        })
    }
}

impl std::ops::Index<Mark> for Labels {
    type Output = Label;

    #[inline]
    fn index(&self, mark: Mark) -> &Label {
        &self.list[mark.0 as usize / 2]
    }
}

impl std::ops::IndexMut<Mark> for Labels {
    #[inline]
    fn index_mut(&mut self, mark: Mark) -> &mut Label {
        &mut self.list[mark.0 as usize / 2]
    }
}
