//! Many paths at once, on the current rayon pool.

use glam::Vec3;
use rayon::prelude::*;

use super::{Path, PathOptions, Search};
use crate::{Filter, NavMesh, QueryError};

impl NavMesh {
    /// Finds a path for each (start, goal), in order, on all threads. Needs the `parallel` feature.
    pub fn find_paths(
        &self,
        pairs: &[(Vec3, Vec3)],
        filter: &Filter,
        options: PathOptions,
    ) -> Vec<Result<Path, QueryError>> {
        let find = |search: &mut Search, &(start, goal)| {
            search.find_path_with(self, start, goal, filter, options).cloned()
        };
        // Each share of the pairs warms up scratch space of its own, so shares are kept large.
        let share = pairs.len().div_ceil(8 * rayon::current_num_threads());
        pairs.par_iter().with_min_len(share).map_init(Search::new, find).collect()
    }
}
