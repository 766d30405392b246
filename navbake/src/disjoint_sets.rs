//! Union-find over numbered items.

#[derive(Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// So many items, each in a set of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds an item in a set of its own.
    pub(crate) fn add(&mut self) -> u32 {
        let item = self.parents.len() as u32;
        self.parents.push(item);
        item
    }

    /// The least item of a set. The way to it is halved in passing.
    pub(crate) fn root(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            self.parents[item as usize] = self.parents[self.parents[item as usize] as usize];
            item = self.parents[item as usize];
        }
        item
    }

    pub(crate) fn join(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|item| self.root(item));
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
