//! Which of a level's names the settings depend on.

use super::{Settings, Shape};

impl Settings {
    /// The names and patterns that seeds, links, volumes and bounds take a place or a shape from.
    pub(crate) fn names(&self) -> Vec<String> {
        let ends = self.links.iter().flat_map(|link| [&link.from_name, &link.to_name]).flatten();
        let mut all: Vec<_> = self.mesh.seed_names.iter().chain(ends).cloned().collect();
        for shape in self.shapes() {
            match shape {
                Shape::Box { names, .. } => all.extend(names.iter().flatten().cloned()),
                Shape::Cylinder { name, .. } => all.extend(name.clone()),
                Shape::Prism { names, .. } => all.extend(names.iter().flatten().cloned()),
                Shape::Objects { patterns } => all.extend_from_slice(patterns),
            }
        }
        all
    }

    /// Only what gives a part its area. An object that serves as a volume or as bounds is ignored.
    pub(crate) fn area_rules(&self) -> Self {
        let mut ignore = self.ignore.clone();
        for shape in self.shapes() {
            if let Shape::Objects { patterns } = shape {
                ignore.objects.extend_from_slice(patterns);
            }
        }
        Self { ignore, areas: self.areas.clone(), auto_links: self.auto_links.clone(), ..Self::default() }
    }

    fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.volumes.iter().map(|volume| &volume.shape).chain(&self.bounds)
    }
}
