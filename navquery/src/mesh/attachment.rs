//! Lets a higher layer keep data on a mesh, and hear of its changes. That is how the search index travels
//! with each snapshot, though the mesh knows nothing of searching.

use std::{
    any::Any,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use super::{AreaState, NavMesh, Swap, TileChange, next_revision};

pub(crate) trait Attachment: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Gives what to keep, now that these slots and links, or what lies next to them, may have changed.
    fn follow(self: Arc<Self>, mesh: &NavMesh, slots: &[u32], links: &[u32]) -> Arc<dyn Attachment>;
}

/// What a change in progress has touched.
#[derive(Clone, Debug, Default)]
pub(super) struct Touched {
    pub(super) slots: Vec<u32>,
    pub(super) links: Vec<u32>,
}

impl NavMesh {
    pub(crate) fn attach(&mut self, attachment: Arc<dyn Attachment>) {
        (self.attachment, self.revision) = (Some(attachment), next_revision());
    }

    pub(crate) fn detach(&mut self) {
        (self.attachment, self.revision) = (None, next_revision());
    }

    #[inline]
    pub(crate) fn attachment<T: Attachment>(&self) -> Option<&T> {
        (self.attachment.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Ends a change: the mesh gets a new revision, and its attachment is told.
    pub(super) fn finish_change(&mut self) {
        let Touched { mut slots, mut links } = std::mem::take(&mut self.touched);
        for list in [&mut slots, &mut links] {
            list.sort_unstable();
            list.dedup();
        }
        self.attachment = self.attachment.take().map(|it| it.follow(self, &slots, &links));
        self.revision = next_revision();
    }

    /// A snapshot with every tile, link and switch as it was baked.
    pub(crate) fn as_baked(&self) -> Self {
        let mut mesh = self.clone();
        let wholes = self.slot_of.values().filter_map(|&slot| self.slots[slot as usize].carved_from.clone());
        mesh.swap_tiles(wholes.map(|tile| Swap::Whole(TileChange::Insert(tile))));
        mesh.restore_baked_links();
        mesh.areas = Arc::new(self.areas().iter().map(AreaState::baked).collect());
        for (state, link) in Arc::make_mut(&mut mesh.links.states).iter_mut().zip(self.links.baked.iter()) {
            (state.enabled, state.cost) = (true, link.cost);
        }
        mesh.touched.links.extend(mesh.links.with_own_cost.iter());
        mesh.finish_change();
        mesh
    }
}
