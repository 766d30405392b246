//! Gives a map the shape that the command line asks for, and answers queries on it.

use std::any::Any;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use glam::IVec2;
use navbake::grids::Picture;
use navquery::Status;
use navquery::grid::{
    Algorithm, Cell, CellMap, CellTree, Grid, GridPath, GridPathOptions, GridSearch, HexGrid, HexLayout,
    PhiStar,
};

use super::Arguments;
use crate::numbers::widen;

/// A value of `--search`.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Plain(Algorithm),
    Tree,
    Phi,
}

impl Method {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Algorithm::ALL.iter().copied().map(Self::Plain).chain([Self::Tree, Self::Phi])
    }

    pub(super) fn named(name: &str) -> Result<Self, &'static str> {
        Self::all().find(|method| method.name() == name).ok_or("there is no such search")
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Plain(algorithm) => algorithm.name(),
            Self::Tree => "tree",
            Self::Phi => "phi",
        }
    }
}

/// A value of `--hex`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Layout {
    PointyOdd,
    PointyEven,
    FlatOdd,
    FlatEven,
}

impl From<Layout> for HexLayout {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::PointyOdd => Self::PointyOdd,
            Layout::PointyEven => Self::PointyEven,
            Layout::FlatOdd => Self::FlatOdd,
            Layout::FlatEven => Self::FlatEven,
        }
    }
}

/// A path, and the work that it took. Lengths are in the level's units on a baked map, and otherwise in cells.
pub(super) struct Answer<C> {
    pub(super) status: Status,
    pub(super) corners: Vec<C>,
    pub(super) length: f64,
    pub(super) cost: f64,
    pub(super) expanded: usize,
    pub(super) time: Duration,
}

pub(super) struct Searcher<'a, C> {
    map: &'a CellMap<C>,
    world: World<C>,
    method: Method,
    options: GridPathOptions,
    search: GridSearch,
}

enum World<C> {
    Squares,
    Hexagons(HexGrid),
    Tree(CellTree<C>),
    /// Each query is planned on the grid as it was before the cells were blocked.
    Repaired {
        before: Grid,
        blocked: Vec<IVec2>,
        plan: Box<PhiStar>,
    },
}

impl<'a, C: Cell + 'static> Searcher<'a, C> {
    /// Closes the blocked cells, and builds whatever the search needs.
    pub(super) fn new(
        map: &'a mut CellMap<C>,
        blocked: &[C],
        partial: bool,
        arguments: &Arguments,
    ) -> Result<Self> {
        let before = matches!(arguments.search, Some(Method::Phi))
            .then(|| as_grid(map, "phi").cloned())
            .transpose()?;
        blocked.iter().try_for_each(|&cell| map.set_open(cell, false)).context("--block")?;
        let method = arguments.search.unwrap_or(Method::Plain(map.default_algorithm()));
        let world = match (method, arguments.hex, before) {
            (Method::Plain(_), Some(layout), _) => {
                ensure!(
                    map.placement().is_none(),
                    "--hex is for a .map; the cells of a baked map are square"
                );
                World::Hexagons(HexGrid::new(as_grid(map, "--hex")?.clone(), layout.into()))
            }
            (_, Some(_), _) => bail!("{} needs square cells, so it cannot go with --hex", method.name()),
            (Method::Plain(algorithm), ..) => map.prepare(algorithm).map(|()| World::Squares)?,
            (.., None) => World::Tree(CellTree::from_map(map)?),
            (.., Some(before)) => {
                let is_plain = arguments.heuristic.is_none() && arguments.weight == 1.0 && !arguments.partial;
                ensure!(is_plain, "phi takes no --heuristic, --weight or --partial; use theta");
                map.prepare(Algorithm::Theta).and(before.prepare(Algorithm::Theta))?;
                let blocked = blocked.iter().copied().map(convert).collect();
                World::Repaired { before, blocked, plan: Box::new(PhiStar::new(IVec2::ZERO)) }
            }
        };
        let algorithm = if let Method::Plain(algorithm) = method { algorithm } else { Algorithm::AStar };
        let options = GridPathOptions::from(algorithm)
            .heuristic_weight(arguments.weight)
            .smooth(arguments.smooth)
            .partial(partial);
        let options = arguments.heuristic.map_or(options, |heuristic| options.heuristic(heuristic));
        Ok(Self { map, world, method, options, search: GridSearch::new() })
    }

    pub(super) fn name(&self) -> &'static str {
        self.method.name()
    }

    pub(super) fn answer(&mut self, [start, goal]: [C; 2]) -> Result<Answer<C>> {
        let (Self { map, world, search, options, .. }, started) = (self, Instant::now());
        let path = match world {
            World::Squares => search.find_path(map, start, goal, *options)?,
            World::Tree(tree) => search.find_tree_path(tree, start, goal, *options)?,
            World::Hexagons(grid) => {
                let [start, goal] = [start, goal].map(|end| grid.layout().to_axial(convert(end)));
                let (path, time) = (search.find_hex_path(grid, start, goal, *options)?, started.elapsed());
                let corners = path.nodes.iter().map(|&hex| convert(grid.layout().to_offset(hex))).collect();
                let (status, length, cost) = (path.status, path.length, path.cost);
                return Ok(Answer { status, corners, length, cost, expanded: search.expanded(), time });
            }
            World::Repaired { before, blocked, plan } => {
                **plan = PhiStar::new(convert(goal));
                if !blocked.is_empty() {
                    plan.find_path(before, convert(start));
                }
                let (grid, started) = (as_grid(map, "phi")?, Instant::now());
                blocked.iter().for_each(|&cell| plan.cell_changed(cell));
                let (path, time) = (plan.find_path(grid, convert(start)), started.elapsed());
                return Ok(measured(grid, &path, plan.expanded_cells().count(), time));
            }
        };
        Ok(measured(map, &path, search.expanded(), started.elapsed()))
    }

    /// The map, with what the last query expanded.
    pub(super) fn draw(&self, picture_of: fn(&CellMap<C>) -> Picture) -> Picture {
        let mut picture = match &self.world {
            World::Hexagons(grid) => Picture::of_hexagons(grid),
            _ => picture_of(self.map),
        };
        match &self.world {
            World::Squares | World::Hexagons(_) => picture.mark(self.search.expanded_cells::<C>()),
            World::Repaired { plan, .. } => picture.mark(plan.expanded_cells()),
            World::Tree(tree) => {
                let expanded: Vec<[C; 2]> = self.search.expanded_leaves(tree).collect();
                picture.mark_boxes(expanded.iter().copied());
                // From above, all the leaves of an octree would hide each other.
                picture.outline_boxes(if C::AXES == 2 { tree.open_leaves() } else { expanded });
            }
        }
        picture
    }
}

fn as_grid<'a, C: 'static>(map: &'a CellMap<C>, user: &str) -> Result<&'a Grid> {
    (map as &dyn Any)
        .downcast_ref()
        .with_context(|| format!("{user} works on grids only, and this is a volume"))
}

/// Between two names for the same kind of cell.
fn convert<C: Cell>(cell: impl Cell) -> C {
    C::narrow(cell.widen())
}

fn measured<M: Cell, C: Cell>(
    map: &CellMap<M>,
    path: &GridPath<M>,
    expanded: usize,
    time: Duration,
) -> Answer<C> {
    let in_level = map.placement().map(|_| map.to_level(path));
    let [length, cost] =
        in_level.map_or([path.length, path.cost], |path| [path.length, path.cost].map(widen));
    let corners = path.corners.iter().copied().map(convert).collect();
    Answer { status: path.status, corners, length, cost, expanded, time }
}
