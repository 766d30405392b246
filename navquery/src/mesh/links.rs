//! Rests the ends of links on the mesh, and keeps them there as tiles come and go.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::Vec3;

use super::{Description, Location, NavMesh, PolygonRef, Spot, builder::check_link, grid, next_revision};
use crate::{Link, MeshError, QueryError, Reach, TileKey, plan::Bounds};

/// One end of one link, on a polygon of the slot that lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkEnd {
    pub(super) polygon: u32,
    pub(crate) link: u32,
    /// Whether it is the `to` end, so that to leave from it is to take the link in reverse.
    pub(crate) is_to: bool,
}

impl LinkEnd {
    /// The link's other end, as far as `link` and `is_to` go.
    pub(crate) fn opposite(self) -> Self {
        Self { is_to: !self.is_to, ..self }
    }

    /// A number of its own, which differs from the other end's only in the lowest bit.
    pub(crate) fn number(self) -> usize {
        2 * self.link as usize + usize::from(self.is_to)
    }
}

/// Two islands that a link joins: from `island` to `other` if `forward`, and else the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bridge {
    island: u32,
    forward: bool,
    other: u32,
}

/// A link as it rests on the mesh and as the game has switched it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkState {
    pub(crate) ends: [Option<Spot>; 2],
    pub(crate) cost: Option<f32>,
    pub(crate) enabled: bool,
    /// Whether agents wait at it. Searches take no notice.
    pub(crate) is_paused: bool,
    /// False for one that the game has added or moved.
    pub(crate) is_baked: bool,
    /// A removed link rests nowhere, and its position waits for the next that is added.
    pub(crate) is_removed: bool,
}

impl LinkState {
    fn new(link: &Link, is_baked: bool) -> Self {
        Self {
            ends: [None; 2],
            cost: link.cost,
            enabled: true,
            is_paused: false,
            is_baked,
            is_removed: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    list: Arc<Vec<Link>>,
    /// The list before the game changed it.
    pub(crate) baked: Arc<Vec<Link>>,
    /// How many links the game has added or moved, and not removed.
    pub(crate) added: usize,
    pub(crate) states: Arc<Vec<LinkState>>,
    /// The links that have a cost of their own. Only these can be cheaper than walking straight.
    pub(crate) priced: Arc<Vec<u32>>,
    /// The ends, as (link, is_to), whose points lie in each square of the tile grid.
    ends_by_square: Arc<BTreeMap<TileKey, Vec<(u32, bool)>>>,
    /// Sorted, and worked out when a search first asks.
    bridges: Arc<OnceLock<Vec<Bridge>>>,
}

impl Links {
    pub(super) fn new(list: Vec<Link>, description: &Description) -> Self {
        let mut ends_by_square: BTreeMap<TileKey, Vec<(u32, bool)>> = BTreeMap::new();
        for (index, link) in (0..).zip(&list) {
            for (square, is_to) in squares_of_ends(link, description) {
                ends_by_square.entry(square).or_default().push((index, is_to));
            }
        }
        let list = Arc::new(list);
        Self {
            states: Arc::new(list.iter().map(|link| LinkState::new(link, true)).collect()),
            priced: Arc::new(
                (0..).zip(&*list).filter_map(|(index, link)| link.cost.map(|_| index)).collect(),
            ),
            baked: list.clone(),
            list,
            added: 0,
            ends_by_square: Arc::new(ends_by_square),
            bridges: Arc::default(),
        }
    }
}

fn squares_of_ends(link: &Link, description: &Description) -> [(TileKey, bool); 2] {
    [(link.from, false), (link.to, true)].map(|(point, is_to)| {
        (grid::key_range(&Bounds::of([description.up.to_y_up(point)]), description.tile_size).0, is_to)
    })
}

impl NavMesh {
    /// The links as they were baked, or as a [`LiveMesh`](crate::live::LiveMesh) has placed them.
    /// Other calls know a link by its position here.
    pub fn links(&self) -> &[Link] {
        &self.links.list
    }

    /// Where the `from` and `to` ends of a link rest, each `None` if it has no mesh within reach.
    ///
    /// An end reaches 1 m, or two and a half times the agent's radius if that is more.
    pub fn link_ends(&self, link: usize) -> [Option<Location>; 2] {
        let ends = self.links.states.get(link).map_or([None; 2], |state| state.ends);
        ends.map(|end| end.map(|spot| self.location_of(spot)))
    }

    /// The link ends that rest on a polygon. Their far ends may not be on the mesh.
    #[inline]
    pub(crate) fn link_ends_on(&self, polygon: PolygonRef) -> impl Iterator<Item = LinkEnd> {
        let ends = &self.slots[polygon.slot as usize].link_ends;
        let first = ends.partition_point(|end| end.polygon < polygon.index);
        ends[first..].iter().copied().take_while(move |end| end.polygon == polygon.index)
    }

    /// Where a link end rests.
    pub(crate) fn link_spot(&self, end: LinkEnd) -> Option<Spot> {
        self.links.states[end.link as usize].ends[usize::from(end.is_to)]
    }

    /// The islands that a link, switched on or not, leads to from `island`; or if not `forward`, from which one leads there.
    pub(crate) fn linked_islands(&self, island: u32, forward: bool) -> impl Iterator<Item = u32> {
        let bridges = self.links.bridges.get_or_init(|| self.find_bridges());
        let first = bridges.partition_point(|it| (it.island, it.forward) < (island, forward));
        bridges[first..]
            .iter()
            .take_while(move |it| (it.island, it.forward) == (island, forward))
            .map(|it| it.other)
    }

    fn find_bridges(&self) -> Vec<Bridge> {
        let mut bridges = Vec::new();
        for (link, state) in self.links().iter().zip(self.links.states.iter()) {
            if let [Some(from), Some(to)] = state.ends.map(|end| end.map(|spot| self.island_of(spot.polygon)))
            {
                for (from, to) in [(from, to), (to, from)].into_iter().take(if link.one_way { 1 } else { 2 })
                {
                    bridges.push(Bridge { island: from, forward: true, other: to });
                    bridges.push(Bridge { island: to, forward: false, other: from });
                }
            }
        }
        bridges.sort_unstable();
        bridges.dedup();
        bridges
    }

    /// Whether agents wait at the link: see [`LiveMesh::set_link_paused`](crate::live::LiveMesh::set_link_paused).
    pub fn is_link_paused(&self, link: usize) -> bool {
        self.links.states.get(link).is_some_and(|state| state.is_paused)
    }

    pub(crate) fn link_state_mut(&mut self, link: usize) -> Result<&mut LinkState, QueryError> {
        let state = Arc::make_mut(&mut self.links.states).get_mut(link);
        state.filter(|state| !state.is_removed).ok_or(QueryError::UnknownLink(link))
    }

    /// Puts a link at a position that is vacant or one past the last, with its switches as they come.
    pub(crate) fn place_link(&mut self, index: usize, link: Link) -> Result<(), MeshError> {
        check_link(&link, self.areas.len())?;
        let (links, number) = (&mut self.links, index as u32);
        for (square, is_to) in squares_of_ends(&link, &self.description) {
            Arc::make_mut(&mut links.ends_by_square).entry(square).or_default().push((number, is_to));
        }
        if let (Some(_), Err(at)) = (link.cost, links.priced.binary_search(&number)) {
            Arc::make_mut(&mut links.priced).insert(at, number);
        }
        let place = index..links.list.len().min(index + 1);
        Arc::make_mut(&mut links.states).splice(place.clone(), [LinkState::new(&link, false)]);
        Arc::make_mut(&mut links.list).splice(place, [link]);
        links.added += 1;
        self.rest_links([(number, false), (number, true)].into_iter());
        self.revision = next_revision();
        Ok(())
    }

    /// Takes a link off the mesh, and leaves its position vacant.
    pub(crate) fn remove_link(&mut self, index: usize) -> Result<(), QueryError> {
        let (state, number) = (self.link_state_mut(index)?, index as u32);
        state.is_removed = true;
        self.links.added -= usize::from(!state.is_baked);
        for (square, _) in squares_of_ends(&self.links.list[index], &self.description) {
            let squares = Arc::make_mut(&mut self.links.ends_by_square);
            squares.entry(square).or_default().retain(|&(link, _)| link != number);
        }
        self.rest_links([(number, false), (number, true)].into_iter());
        self.revision = next_revision();
        Ok(())
    }

    /// Undoes every [`NavMesh::place_link`] and [`NavMesh::remove_link`].
    pub(crate) fn restore_baked_links(&mut self) {
        if self.links.states.iter().any(|state| state.is_removed || !state.is_baked) {
            (0..self.links().len()).for_each(|link| _ = self.remove_link(link));
            self.links = Links::new(self.links.baked.to_vec(), &self.description);
            self.rest_all_links();
        }
    }

    fn link_reach(&self) -> Reach {
        Reach::uniform(self.unit().per_metre().max(2.5 * self.agent_radius()))
    }

    /// Rests every link end on a mesh that has none yet.
    pub(super) fn rest_all_links(&mut self) {
        self.rest_links((0..self.links().len() as u32).flat_map(|link| [(link, false), (link, true)]));
    }

    /// Rests afresh the link ends within reach of these boxes, which hold all that has changed.
    pub(super) fn rest_links_near(&mut self, changes: impl Iterator<Item = Bounds>) {
        let (reach, mut ends) = (self.link_reach().across, Vec::new());
        for change in changes {
            let around = Bounds { min: change.min - reach, max: change.max + reach };
            let (least, greatest) = grid::key_range(&around, self.tile_size());
            let is_near = |&&end: &&(u32, bool)| around.overlaps(&Bounds::of([self.link_point(end)]));
            grid::for_each_between(&self.links.ends_by_square, (least, greatest), |it| {
                ends.extend(it.iter().filter(is_near));
            });
        }
        ends.sort_unstable();
        ends.dedup();
        self.rest_links(ends.into_iter());
    }

    /// Where an end was asked to be, in the Y-up frame.
    fn link_point(&self, (link, is_to): (u32, bool)) -> Vec3 {
        let Link { from, to, .. } = self.links()[link as usize];
        self.up().to_y_up(if is_to { to } else { from })
    }

    fn rest_links(&mut self, ends: impl Iterator<Item = (u32, bool)>) {
        for (link, is_to) in ends {
            let new = match self.links.states[link as usize].is_removed {
                true => None,
                false => self.footing(self.link_point((link, is_to)), self.link_reach(), |_| true),
            };
            let state = &mut Arc::make_mut(&mut self.links.states)[link as usize];
            let old = std::mem::replace(&mut state.ends[usize::from(is_to)], new);
            let entry = |spot: Spot| LinkEnd { polygon: spot.polygon.index, link, is_to };
            // A slot whose tile was replaced has already forgotten its ends.
            if let Some(spot) = old
                && let Ok(at) = self.slots[spot.polygon.slot as usize].link_ends.binary_search(&entry(spot))
            {
                self.slot_mut(spot.polygon.slot).link_ends.remove(at);
            }
            if let Some(spot) = new {
                let listed = &mut self.slot_mut(spot.polygon.slot).link_ends;
                listed.insert(listed.partition_point(|end| *end < entry(spot)), entry(spot));
            }
        }
        self.links.bridges = Arc::default();
    }
}
