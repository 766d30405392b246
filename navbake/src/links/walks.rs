//! Whether a place is only a short walk from another.

use glam::Vec3;
use navquery::{Filter, NavMesh, Neighbourhood, PathOptions, Reach, Search};

/// Scratch space for the question.
#[derive(Default)]
pub(super) struct Walks {
    neighbourhood: Neighbourhood,
    search: Search,
}

impl Walks {
    /// The ends lie on the mesh, with +Y up.
    pub(super) fn is_within(&mut self, mesh: &NavMesh, ends: [Vec3; 2], limit: f32) -> bool {
        if ends[0].distance(ends[1]) >= limit {
            return false;
        }
        let (ends, filter) = (ends.map(|end| mesh.up().from_y_up(end)), Filter::default());
        let reach = Reach::uniform(mesh.agent_height() / 4.0);
        let [Ok(Some(from)), Ok(Some(to))] = ends.map(|end| mesh.snap(end, reach)) else { return false };
        // A look round the start settles most cases, and keeps a search from crossing the level.
        let mut near =
            || Some(self.neighbourhood.polygons(mesh, from, limit, &filter).ok()?.any(|it| it == to.polygon));
        if mesh.island(from.polygon).ok() != mesh.island(to.polygon).ok() || near() != Some(true) {
            return false;
        }
        let path =
            self.search.find_path_with(mesh, ends[0], ends[1], &filter, PathOptions::default().reach(reach));
        path.is_ok_and(|path| path.is_complete() && path.length() < limit)
    }
}
