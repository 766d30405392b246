//! Rests the ends of links on the mesh, and keeps them there as tiles come and go.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{Description, LinkEnd, Location, NavMesh, Spot, checks::check_link, grid, lanes::Span};
use crate::{Link, MeshError, QueryError, TileKey, plan::Bounds};

/// Two islands that a link joins: from `island` to `other` if `forward`, and else the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bridge {
    island: u32,
    forward: bool,
    other: u32,
}

/// Where the `from` and `to` of one lane rest.
type Ends = [Option<Spot>; 2];

/// A link as it rests on the mesh and as the game has switched it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkState {
    /// Those of its middle lane.
    pub(crate) ends: Ends,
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
    pub(crate) states: Arc<Vec<LinkState>>,
    /// The ends of each wide link's other lanes.
    pub(super) side_lanes: Arc<BTreeMap<(u32, u8), Ends>>,
    /// The links that have a cost of their own. Only these can be cheaper than walking straight.
    pub(crate) with_own_cost: Arc<Vec<u32>>,
    /// The ends whose points lie in each square of the tile grid.
    ends_by_square: Arc<BTreeMap<TileKey, Vec<LinkEnd>>>,
    /// Sorted, and worked out when a search first asks.
    bridges: Arc<OnceLock<Vec<Bridge>>>,
}

impl Links {
    pub(super) fn new(list: Vec<Link>, description: &Description) -> Self {
        let mut ends_by_square: BTreeMap<TileKey, Vec<LinkEnd>> = BTreeMap::new();
        for (index, link) in (0..).zip(&list) {
            for (square, end) in squares_of_ends(index, link, description) {
                ends_by_square.entry(square).or_default().push(end);
            }
        }
        let list = Arc::new(list);
        Self {
            states: Arc::new(list.iter().map(|link| LinkState::new(link, true)).collect()),
            with_own_cost: Arc::new(
                (0..).zip(&*list).filter_map(|(index, link)| link.cost.map(|_| index)).collect(),
            ),
            baked: list.clone(),
            list,
            side_lanes: Arc::default(),
            ends_by_square: Arc::new(ends_by_square),
            bridges: Arc::default(),
        }
    }
}

fn squares_of_ends(
    number: u32,
    link: &Link,
    description: &Description,
) -> impl Iterator<Item = (TileKey, LinkEnd)> + use<> {
    let (span, tile_size) = (Span::new(link, description), description.tile_size);
    span.ends(number).map(move |end| (grid::key_range(&Bounds::of([span.point(end)]), tile_size).0, end))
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
        for (number, link) in (0..).zip(self.links()) {
            for (_, ends) in self.lanes(number) {
                let [from, to] = ends.map(|spot| self.island_of(spot.polygon));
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
        for (square, end) in squares_of_ends(number, &link, &self.description) {
            Arc::make_mut(&mut links.ends_by_square).entry(square).or_default().push(end);
        }
        if let (Some(_), Err(at)) = (link.cost, links.with_own_cost.binary_search(&number)) {
            Arc::make_mut(&mut links.with_own_cost).insert(at, number);
        }
        let place = index..links.list.len().min(index + 1);
        Arc::make_mut(&mut links.states).splice(place.clone(), [LinkState::new(&link, false)]);
        Arc::make_mut(&mut links.list).splice(place, [link]);
        self.rest_links(self.span(number).ends(number));
        self.finish_change();
        Ok(())
    }

    /// Takes a link off the mesh, and leaves its position vacant.
    pub(crate) fn remove_link(&mut self, index: usize) -> Result<(), QueryError> {
        let (state, number) = (self.link_state_mut(index)?, index as u32);
        state.is_removed = true;
        for (square, _) in squares_of_ends(number, &self.links.list[index], &self.description) {
            let squares = Arc::make_mut(&mut self.links.ends_by_square);
            squares.entry(square).or_default().retain(|end| end.link != number);
        }
        self.rest_links(self.span(number).ends(number));
        self.finish_change();
        Ok(())
    }

    /// Undoes every [`NavMesh::place_link`] and [`NavMesh::remove_link`].
    pub(crate) fn restore_baked_links(&mut self) {
        if self.links.states.iter().any(|state| state.is_removed || !state.is_baked) {
            (0..self.links().len()).for_each(|link| _ = self.remove_link(link));
            self.links = Links::new(self.links.baked.to_vec(), &self.description);
            self.rest_all_links();
            self.finish_change();
        }
    }

    /// Rests every link end on a mesh that has none yet.
    pub(super) fn rest_all_links(&mut self) {
        (0..self.links().len() as u32).for_each(|link| self.rest_links(self.span(link).ends(link)));
    }

    /// Rests afresh the link ends within reach of these boxes, which hold all that has changed.
    pub(super) fn rest_links_near(&mut self, changes: impl Iterator<Item = Bounds>) {
        let (reach, mut ends) = (self.link_reach().across, Vec::new());
        for change in changes {
            let around = Bounds { min: change.min - reach, max: change.max + reach };
            let (least, greatest) = grid::key_range(&around, self.tile_size());
            let is_near = |&&end: &&LinkEnd| around.overlaps(&Bounds::of([self.span(end.link).point(end)]));
            grid::for_each_between(&self.links.ends_by_square, (least, greatest), |it| {
                ends.extend(it.iter().filter(is_near));
            });
        }
        ends.sort_unstable();
        ends.dedup();
        self.rest_links(ends.into_iter());
    }

    fn rest_links(&mut self, ends: impl Iterator<Item = LinkEnd>) {
        ends.for_each(|end| self.rest(end));
        self.links.bridges = Arc::default();
    }
}
