//! Makes the index: `build` and `landmarks` make it afresh, and `mend` brings it up to date round changes.

mod build;
mod landmarks;
mod mend;

use std::{fmt, sync::Arc};

pub(super) use build::RESOLUTION;
pub(crate) use build::build;

use super::index::{Index, IndexInUse};
use crate::{MeshBuilder, MeshError, NavMesh};

/// What keeps searches cheap, from [`NavMesh::build_index`]. A clone shares its data.
#[derive(Clone, Default)]
pub struct SearchIndex(Arc<Index>);

impl fmt::Debug for SearchIndex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SearchIndex").field("tiles", &self.0.slot_of.len()).finish_non_exhaustive()
    }
}

impl MeshBuilder {
    /// Joins seams and links, finds islands, and builds the index that keeps searches cheap.
    pub fn build(self) -> Result<NavMesh, MeshError> {
        let mut mesh = self.build_unindexed()?;
        mesh.set_index(mesh.build_index());
        Ok(mesh)
    }
}

impl NavMesh {
    /// Builds the search index for this snapshot's tiles, with no obstacles, and every area and link as it was baked.
    ///
    /// After tiles have been inserted, call it on a clone on another thread, and hand the result to
    /// [`NavMesh::set_index`]. It mends the mesh's own index round the changes, unless they are many.
    pub fn build_index(&self) -> SearchIndex {
        let mesh = self.as_baked();
        SearchIndex(mend::mend(&mesh).unwrap_or_else(|| Arc::new(build(&mesh))))
    }

    /// Puts an index to use. It may come from an earlier snapshot: see [`NavMesh::is_index_current`].
    pub fn set_index(&mut self, index: SearchIndex) {
        self.attach(Arc::new(IndexInUse::new(self, index.0)));
    }

    /// Whether the index covers every way across the mesh. While it does not, paths are as good as
    /// ever, but those that pass near the new ground take more time to find.
    pub fn is_index_current(&self) -> bool {
        match self.attachment::<IndexInUse>() {
            Some(in_use) => in_use.is_current(),
            None => self.polygon_count() == 0,
        }
    }
}
