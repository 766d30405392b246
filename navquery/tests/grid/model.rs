//! Random maps, and slow, obvious answers about them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use navquery::glam::{DVec3, IVec2, IVec3, ivec2, ivec3};
use navquery::grid::{Cell, CellMap, Grid, GridPath, Volume};

/// A map whose weights can be read.
pub(crate) trait Weighted {
    fn weight_at(&self, cell: IVec3) -> f64;
}

impl Weighted for Grid {
    fn weight_at(&self, cell: IVec3) -> f64 {
        self.weight(cell.truncate()).unwrap().into()
    }
}

impl Weighted for Volume {
    fn weight_at(&self, _: IVec3) -> f64 {
        1.0
    }
}

pub(crate) fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count * std::env::var("SEED_FACTOR").map_or(1, |factor| factor.parse::<u64>().unwrap()))
        .map(Rng::with_seed)
}

pub(crate) fn random_cell<C: Cell>(rng: &mut Rng, map: &CellMap<C>) -> C {
    C::narrow(map.size().widen().map(|side| rng.i32(0..side.max(1))))
}

/// Scattered cells and a few slabs, from wholly open to falling apart.
fn random_map<C: Cell>(rng: &mut Rng, size: C) -> CellMap<C> {
    let density = [0.0, 0.02, 0.1, 0.25, 0.4][rng.usize(..5)];
    let mut map = CellMap::from_fn(size, |_| rng.f64() >= density).unwrap();
    for _ in 0..rng.usize(..8) {
        let (a, mut b) = (random_cell(rng, &map).widen(), random_cell(rng, &map).widen());
        let thin = rng.usize(..C::AXES);
        b[thin] = a[thin];
        cells_between(a, b).for_each(|cell| map.set_open(C::narrow(cell), false).unwrap());
    }
    map
}

/// Up to `longest` cells one way, which should be more than one scan or cluster covers.
pub(crate) fn random_grid(rng: &mut Rng, longest: i32) -> Grid {
    let (long, short) = (rng.i32(1..=longest), rng.i32(1..=36));
    let size = if rng.bool() { ivec2(long, short) } else { ivec2(short, long) };
    random_map(rng, size)
}

pub(crate) fn random_volume(rng: &mut Rng) -> Volume {
    let size = ivec3(rng.i32(1..12), rng.i32(1..12), rng.i32(1..12));
    random_map(rng, size)
}

/// Patches that are cheaper and dearer than the rest.
pub(crate) fn add_weights(rng: &mut Rng, grid: &mut Grid) {
    for _ in 0..6 {
        let weight = [0.25, 0.7, 2.0, 9.5][rng.usize(..4)];
        let (a, b): (IVec2, IVec2) = (random_cell(rng, grid), random_cell(rng, grid));
        cells_between(a.widen(), b.widen())
            .for_each(|cell| grid.set_weight(cell.truncate(), weight).unwrap());
    }
}

/// The cells of the box with these two for corners.
pub(crate) fn cells_between(a: IVec3, b: IVec3) -> impl Iterator<Item = IVec3> {
    let (low, high) = (a.min(b), a.max(b));
    let layer = move |z| (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec3(x, y, z)));
    (low.z..=high.z).flat_map(layer)
}

/// The cost of a single step, if it is legal.
fn step_cost<C: Cell>(map: &CellMap<C>, from: IVec3, to: IVec3) -> Option<f64>
where
    CellMap<C>: Weighted,
{
    let step = (to - from).abs();
    let shaped = step.max_element() == 1 && (map.has_diagonals() || step.element_sum() == 1);
    (shaped && cells_between(from, to).all(|cell| map.is_open(C::narrow(cell))))
        .then(|| step.as_dvec3().length() * (map.weight_at(from) + map.weight_at(to)) / 2.0)
}

/// The least total to every cell that `start` can reach, where `price` turns a step's cost into its price.
pub(crate) fn cheapest<C: Cell>(map: &CellMap<C>, start: C, price: fn(f64) -> f64) -> HashMap<IVec3, f64>
where
    CellMap<C>: Weighted,
{
    let (mut best, around) = (HashMap::new(), C::narrow(IVec3::ONE).widen());
    let mut open =
        BinaryHeap::from_iter(map.is_open(start).then_some((Reverse(0), start.widen().to_array())));
    while let Some((Reverse(bits), cell)) = open.pop() {
        let (total, cell) = (f64::from_bits(bits), IVec3::from(cell));
        if best.contains_key(&cell) {
            continue;
        }
        best.insert(cell, total);
        for next in cells_between(cell - around, cell + around).filter(|next| !best.contains_key(next)) {
            let cost = step_cost(map, cell, next);
            open.extend(cost.map(|cost| (Reverse((total + price(cost)).to_bits()), next.to_array())));
        }
    }
    best
}

/// The least total from a node to every other, by relaxing all edges until nothing changes.
#[cfg(any(feature = "hex", feature = "waypoints"))]
pub(crate) fn least_totals<N: Copy + Eq + std::hash::Hash>(
    start: N,
    edges: &[(N, N, f64)],
) -> HashMap<N, f64> {
    let (mut best, mut changed) = (HashMap::from([(start, 0.0)]), true);
    while std::mem::take(&mut changed) {
        for &(from, to, cost) in edges {
            let Some(total) = best.get(&from).map(|total| total + cost) else { continue };
            if best.get(&to).is_none_or(|&known| total < known) {
                best.insert(to, total);
                changed = true;
            }
        }
    }
    best
}

/// Checks that every leg of an any-angle path is clear, and that together they cost what it says.
#[cfg(any(feature = "phi", feature = "tree"))]
pub(crate) fn assert_legs_clear<C: Cell>(map: &CellMap<C>, path: &GridPath<C>)
where
    CellMap<C>: Weighted,
{
    let cost: Option<f64> = path.corners.windows(2).map(|leg| line_cost(map, leg[0], leg[1])).sum();
    assert_close(path.cost, cost.unwrap_or_else(|| panic!("a blocked leg in {path:?}")));
}

/// Checks that a path is made of legal steps, and costs what it says.
pub(crate) fn assert_walkable<C: Cell>(map: &CellMap<C>, path: &GridPath<C>)
where
    CellMap<C>: Weighted,
{
    let cells: Vec<IVec3> = path.cells().map(Cell::widen).collect();
    let cost: Option<f64> = cells.windows(2).map(|step| step_cost(map, step[0], step[1])).sum();
    assert_close(path.cost, cost.unwrap_or_else(|| panic!("an illegal step in {path:?}")));
}

/// The cost of a straight leg, found by clipping it to every cell near it. `None` if it touches a closed one.
pub(crate) fn line_cost<C: Cell>(map: &CellMap<C>, from: C, to: C) -> Option<f64>
where
    CellMap<C>: Weighted,
{
    let (start, offset) = (from.widen().as_dvec3(), (to.widen() - from.widen()).as_dvec3());
    let mut cost = 0.0;
    for cell in cells_between(from.widen(), to.widen()) {
        let (a, b) = ((cell.as_dvec3() - 0.5 - start) / offset, (cell.as_dvec3() + 0.5 - start) / offset);
        let share = DVec3::max(a, b).min_element().min(1.0) - DVec3::min(a, b).max_element().max(0.0);
        if share > -1e-9 {
            cost += map.is_open(C::narrow(cell)).then(|| share * offset.length() * map.weight_at(cell))?;
        }
    }
    Some(cost)
}

#[track_caller]
pub(crate) fn assert_close(got: f64, right: f64) {
    assert!((got - right).abs() <= 1e-6 * right + 1e-9, "got {got}, but it is {right}");
}
