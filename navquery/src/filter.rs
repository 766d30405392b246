//! What one query may walk on, and at what cost.

use glam::Vec3;

use crate::{
    AreaId, Location, NavMesh, QueryError, Reach,
    error::is_cost,
    mesh::{Edge, LinkEnd, PolygonRef, Spot},
};

/// Overrides area costs and excludes areas, for one query or one kind of agent.
///
/// The default filter allows every area that is switched on, at the mesh's own cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Rule {
    cost: Option<f32>,
    excluded: bool,
}

impl Filter {
    /// The default, as a constant.
    pub(crate) const NONE: Self = Self { rules: Vec::new() };

    /// Sets an area's cost for each unit of length. It must be above 0 and at most 1e18.
    pub fn set_cost(&mut self, area: AreaId, cost: f32) -> Result<&mut Self, QueryError> {
        if !is_cost(cost) {
            return Err(QueryError::Cost(cost));
        }
        self.rule_mut(area).cost = Some(cost);
        Ok(self)
    }

    /// Keeps queries out of an area and off its links.
    pub fn exclude(&mut self, area: AreaId) -> &mut Self {
        self.rule_mut(area).excluded = true;
        self
    }

    /// Undoes [`Filter::exclude`].
    pub fn include(&mut self, area: AreaId) -> &mut Self {
        self.rule_mut(area).excluded = false;
        self
    }

    /// An area's cost on this mesh. `None` if it is excluded, switched off or unknown.
    #[inline]
    pub fn cost(&self, mesh: &NavMesh, area: AreaId) -> Option<f32> {
        let state = mesh.areas.get(area.index())?;
        let rule = self.rules.get(area.index()).copied().unwrap_or_default();
        (state.enabled && !rule.excluded).then(|| rule.cost.unwrap_or(state.cost))
    }

    #[inline]
    pub(crate) fn allows(&self, mesh: &NavMesh, polygon: PolygonRef) -> bool {
        self.cost(mesh, mesh.area_of(polygon)).is_some()
    }

    /// The polygon beyond an edge, unless the edge is a wall to this filter.
    #[inline]
    pub(crate) fn beyond(&self, mesh: &NavMesh, edge: &Edge) -> Option<PolygonRef> {
        edge.neighbour().filter(|&polygon| self.allows(mesh, polygon))
    }

    /// The ends and cost of a link's middle lane, or else of the first that is open.
    pub(crate) fn link(&self, mesh: &NavMesh, link: u32) -> Option<([Spot; 2], f32)> {
        mesh.links.states.get(link as usize)?;
        self.lanes(mesh, link).next()
    }

    /// The ends and cost of each lane of a link that is open.
    pub(crate) fn lanes(&self, mesh: &NavMesh, link: u32) -> impl Iterator<Item = ([Spot; 2], f32)> {
        mesh.lanes(link).filter_map(move |(_, ends)| Some((ends, self.link_cost(mesh, link, ends)?)))
    }

    /// The ends of a lane in the order of one who leaves from `end`, one-way or not, and its cost, if it is open.
    pub(crate) fn link_from(&self, mesh: &NavMesh, end: LinkEnd) -> Option<([Spot; 2], f32)> {
        let ends = [mesh.link_spot(end)?, mesh.link_spot(end.opposite())?];
        Some((ends, self.link_cost(mesh, end.link, ends)?))
    }

    /// The cost of taking a link between two points, if it is switched on and it and both are allowed.
    pub(crate) fn link_cost(&self, mesh: &NavMesh, link: u32, [from, to]: [Spot; 2]) -> Option<f32> {
        let state = Some(&mesh.links.states[link as usize]).filter(|state| state.enabled)?;
        let by_length = self.cost(mesh, mesh.links()[link as usize].area)?;
        let cost = state.cost.unwrap_or_else(|| by_length * from.point.distance(to.point));
        (self.allows(mesh, from.polygon) && self.allows(mesh, to.polygon)).then_some(cost)
    }

    /// Each area's own cost, and whether it is excluded.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (Option<f32>, bool)> {
        self.rules.iter().map(|rule| (rule.cost, rule.excluded))
    }

    /// Copies another filter, keeping this one's allocation.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.rules.clone_from(&other.rules);
    }

    fn rule_mut(&mut self, area: AreaId) -> &mut Rule {
        if self.rules.len() <= area.index() {
            self.rules.resize(area.index() + 1, Rule::default());
        }
        &mut self.rules[area.index()]
    }
}

impl NavMesh {
    /// [`NavMesh::snap`] among the areas that `filter` allows.
    pub fn snap_with(
        &self,
        point: Vec3,
        reach: Reach,
        filter: &Filter,
    ) -> Result<Option<Location>, QueryError> {
        let allowed = |polygon| filter.allows(self, polygon);
        let spot = self.nearest_spot(self.inner_point(point)?, reach.checked()?, allowed);
        Ok(spot.map(|spot| self.location_of(spot)))
    }
}
