//! Measures trees, swamps, Phi* and hexagons against the plain searches, and prints Markdown tables.
//!
//! `cargo bench -p navquery --all-features -- MAP…` takes Moving AI maps, each with its scenario file beside it.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use navquery::Status;
use navquery::glam::{IVec2, IVec3};
use navquery::grid::{
    Algorithm, Cell, CellMap, CellTree, Grid, GridPathOptions, GridSearch, HexGrid, HexLayout, PhiStar,
    Volume,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// But for trees, so many of a map's queries are taken, evenly spaced.
const QUERIES: usize = 100;

const HEADINGS: [&str; 4] = [
    "Tree | jps, µs | Tree, µs | Speed-up | Length over jps | Over smoothed jps | Worst over jps | Bytes, over bits",
    "Swamps | Cells, over A* | Time, over A* | With weights: cells | Time | Preparing, ms",
    "Phi* | New Theta*, µs | First search | Repair just ahead | Anywhere | Near the goal | Length over Theta*",
    "Hexagons | A*, µs | jps, µs | Speed-up",
];

fn main() -> Result<()> {
    let mut tables: [Vec<String>; 4] = Default::default();
    for file in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let text = std::fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?;
        let rows = if file.ends_with(".3dmap") {
            vec![trees(&Volume::from_moving_ai(&text)?, &scenarios(&format!("{file}.3dscen"))?)?]
        } else {
            let (grid, all) = (Grid::from_moving_ai(&text)?, scenarios(&format!("{file}.scen"))?);
            let some = spaced(&all);
            vec![trees(&grid, &all)?, swamps(&grid, &some)?, repairs(&grid, &some)?, hexagons(&grid, &some)]
        };
        let name = Path::new(&file).file_stem().unwrap_or_default().display();
        tables.iter_mut().zip(rows).for_each(|(table, row)| table.push(format!("| `{name}` | {row} |")));
    }
    for (heading, rows) in HEADINGS.iter().zip(tables).filter(|(_, rows)| !rows.is_empty()) {
        println!(
            "\n| {heading} |\n|---|{}\n{}",
            "--:|".repeat(heading.matches('|').count()),
            rows.join("\n")
        );
    }
    Ok(())
}

/// A scenario file's queries, from the shortest to the longest.
fn scenarios<C: Cell>(file: &str) -> Result<Vec<[C; 2]>> {
    let mut queries = Vec::new();
    for line in std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?.lines() {
        // A grid's lines begin with a bucket, the map's name and its size.
        let words = line.split_whitespace().skip(if C::AXES == 2 { 4 } else { 0 });
        let numbers: Vec<f64> = words.map_while(|word| word.parse().ok()).collect();
        let Some(&length) = numbers.get(2 * C::AXES) else { continue };
        let cell = |at: usize| IVec3::from_array([0, 1, C::AXES - 1].map(|axis| numbers[at + axis] as i32));
        queries.push((length, [0, C::AXES].map(|at| C::narrow(cell(at)))));
    }
    queries.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(queries.into_iter().map(|(_, ends)| ends).collect())
}

fn spaced<T: Copy>(all: &[T]) -> Vec<T> {
    all.iter().copied().step_by(all.len().div_ceil(QUERIES).max(1)).collect()
}

/// Each query's answer, and the mean microseconds for one in the best of three rounds.
fn timed<Q: Copy, A>(queries: &[Q], mut answer: impl FnMut(Q) -> A) -> (Vec<A>, f64) {
    let (mut answers, mut best) = (Vec::new(), f64::INFINITY);
    for _ in 0..3 {
        let started = Instant::now();
        answers = queries.iter().copied().map(&mut answer).collect();
        best = best.min(microseconds(started));
    }
    (answers, best / queries.len() as f64)
}

fn microseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e6
}

/// On the longest tenth of the queries.
fn trees<C: Cell>(map: &CellMap<C>, all: &[[C; 2]]) -> Result<String> {
    let (queries, tree) = (&all[all.len() * 9 / 10..], CellTree::from_map(map)?);
    let (mut search, jumps) = (GridSearch::new(), GridPathOptions::from(Algorithm::JumpPoint));
    let [(stepped, jump_time), (smoothed, _)] = [jumps, jumps.smooth(true)]
        .map(|options| timed(queries, |[a, b]| search.find_path(map, a, b, options).unwrap().length));
    let (lengths, time) = timed(queries, |[a, b]| {
        let path = search.find_tree_path(&tree, a, b, GridPathOptions::default()).unwrap();
        assert_eq!(path.status, Status::Complete);
        path.length
    });
    let excess = |others: &[f64]| lengths.iter().zip(others).map(|(a, b)| 100.0 * (a / b - 1.0)).collect();
    let [over_steps, over_smoothed]: [Vec<f64>; 2] = [excess(&stepped), excess(&smoothed)];
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let cells = map.size().widen().max(IVec3::ONE).as_dvec3().element_product();
    Ok(format!(
        "{jump_time:.0} | {time:.0} | {:.2}× | {:+.1}% | {:+.1}% | {:+.1}% | {:.2}",
        jump_time / time,
        mean(&over_steps),
        mean(&over_smoothed),
        over_steps.iter().copied().fold(f64::MIN, f64::max),
        tree.memory() as f64 / (cells / 8.0),
    ))
}

/// On the map as it is, and with each patch of 4 by 4 cells given a weight from 1 to 3.
fn swamps(grid: &Grid, queries: &[[IVec2; 2]]) -> Result<String> {
    let (mut weighted, mut search) = (grid.clone(), GridSearch::new());
    weighted.drop_tables();
    for cell in (0..grid.size().y).flat_map(|y| (0..grid.size().x).map(move |x| IVec2::new(x, y))) {
        let mut rng = Rng::with_seed((cell / 4).dot(IVec2::new(1, 1 << 14)) as u64);
        weighted.set_weight(cell, 1.0 + 2.0 * rng.f32())?;
    }
    let started = Instant::now();
    weighted.prepare(Algorithm::Swamps)?;
    let preparing = microseconds(started) / 1e3;
    let [even, uneven] = [grid, &weighted].map(|grid| {
        let [plain, skipping] = [Algorithm::AStar, Algorithm::Swamps].map(|algorithm| {
            let (counts, time) = timed(queries, |[a, b]| {
                search.find_path(grid, a, b, algorithm).unwrap();
                search.expanded()
            });
            (counts.iter().sum::<usize>() as f64, time)
        });
        format!("{:.2} | {:.2}", skipping.0 / plain.0, skipping.1 / plain.1)
    });
    Ok(format!("{even} | {uneven} | {preparing:.0}"))
}

/// Closes one cell of each path: in its first tenth, anywhere, or in its last tenth. Times are over Theta*'s.
fn repairs(grid: &Grid, queries: &[[IVec2; 2]]) -> Result<String> {
    let (mut grid, mut search, mut rng) = (grid.clone(), GridSearch::new(), Rng::with_seed(1));
    grid.drop_tables();
    grid.prepare(Algorithm::Theta)?;
    let (mut planning, mut repairing, mut searching) = (0.0, [0.0; 3], [0.0; 3]);
    let (mut lengths, mut count) = ([0.0; 2], 0.0);
    for &[start, goal] in queries {
        for (place, (low, high)) in [(0.0, 0.1), (0.0, 1.0), (0.9, 1.0)].into_iter().enumerate() {
            let (mut plan, planned) = (PhiStar::new(goal), Instant::now());
            let way: Vec<IVec2> = plan.find_path(&grid, start).cells().collect();
            let first = microseconds(planned);
            let [_, between @ .., _] = &way[..] else { continue };
            let share = low + (high - low) * rng.f64();
            let Some(&wall) = between.get((share * between.len() as f64) as usize) else { continue };
            grid.set_open(wall, false)?;

            let started = Instant::now();
            plan.cell_changed(wall);
            lengths[0] += plan.find_path(&grid, start).length;
            repairing[place] += microseconds(started);
            let started = Instant::now();
            lengths[1] += search.find_path(&grid, start, goal, Algorithm::Theta)?.length;
            searching[place] += microseconds(started);
            (planning, count) = (planning + first, count + 1.0);
            grid.set_open(wall, true)?;
        }
    }
    let [ahead, anywhere, last] = [0, 1, 2].map(|place| repairing[place] / searching[place]);
    let total: f64 = searching.iter().sum();
    Ok(format!(
        "{:.0} | {:.2} | {ahead:.3} | {anywhere:.3} | {last:.3} | {:+.2}%",
        total / count,
        planning / total,
        100.0 * (lengths[0] / lengths[1] - 1.0)
    ))
}

/// With the map's cells taken for pointy hexagons.
fn hexagons(grid: &Grid, queries: &[[IVec2; 2]]) -> String {
    let (grid, mut search) = (HexGrid::new(grid.clone(), HexLayout::PointyOdd), GridSearch::new());
    let [plain, jumping] = [Algorithm::AStar, Algorithm::JumpPoint].map(|algorithm| {
        let (_, time) = timed(queries, |ends| {
            let [a, b] = ends.map(|end| grid.layout().to_axial(end));
            search.find_hex_path(&grid, a, b, algorithm).unwrap()
        });
        time
    });
    format!("{plain:.0} | {jumping:.0} | {:.1}×", plain / jumping)
}
