//! `navbake grid`: paths on a grid or through a flight volume.

mod searcher;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::{DVec3, IVec3};
use navbake::grids::{MapFile, Picture, read_map, read_scenarios};
use navquery::Status;
use navquery::grid::{Cell, CellMap, Heuristic};
use serde_json::{Value, json};

use self::searcher::{Answer, Layout, Method, Searcher};
use crate::numbers::{self, show, widen};
use crate::{console, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A grid or volume that `bake` wrote, or a Moving AI .map or .3dmap
    map: PathBuf,
    /// The start: a cell, x,y or x,y,z; or on a baked map a point of the level, x,y,z
    #[arg(long, value_name = "C", value_parser = coordinates, allow_hyphen_values = true)]
    #[arg(requires = "to", required_unless_present = "scen")]
    from: Option<Coordinates>,
    /// The goal
    #[arg(long, value_name = "C", value_parser = coordinates, allow_hyphen_values = true, requires = "from")]
    to: Option<Coordinates>,
    /// Run every query of a Moving AI scenario file, or of a file with two cells on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// The algorithm [default: jps, or astar where cells differ in weight or there are no diagonals]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Method::all().map(Method::name)).try_map(|name| Method::named(&name)))]
    search: Option<Method>,
    /// Take a .map's cells for hexagons, with pointy or flat tops and the odd or even rows or columns shifted
    #[arg(long, value_name = "LAYOUT", conflicts_with = "no_diagonals")]
    hex: Option<Layout>,
    /// Close this cell first; with phi, after a first search, so that the repair is measured. May be repeated
    #[arg(long, value_name = "C", value_parser = coordinates, allow_hyphen_values = true)]
    block: Vec<Coordinates>,
    /// The estimate of the distance left [default: the highest that never overestimates]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Heuristic::ALL.iter().map(|it| it.name())).try_map(|name| name.parse::<Heuristic>()))]
    heuristic: Option<Heuristic>,
    /// Multiply the estimate: above 1 is faster, and gives longer paths
    #[arg(long, value_name = "W", default_value_t = 1.0, allow_hyphen_values = true)]
    weight: f32,
    /// Step along the axes only: 4 neighbours, or 6 in a volume
    #[arg(long)]
    no_diagonals: bool,
    /// Cut across the path wherever a straight line is clear and costs no more
    #[arg(long)]
    smooth: bool,
    /// Go as near as possible to a goal that is out of reach
    #[arg(long)]
    partial: bool,
    /// Run the queries so many times, and report the fastest round
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// Draw the path and the expanded cells; of a scenario file, the last query's
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Stands for a point that is too far above or below its cell to snap to it.
const NOWHERE: IVec3 = IVec3::MIN;

/// Two or three numbers.
#[derive(Clone)]
struct Coordinates(Vec<f64>);

fn coordinates(text: &str) -> Result<Coordinates, String> {
    text.split(',').map(numbers::finite).collect::<Result<_, _>>().map(Coordinates)
}

/// The answers to all queries, and the work that they took.
struct Run<C> {
    search: &'static str,
    paths: Vec<Answer<C>>,
    preparing: Duration,
    searching: Duration,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    if let Some(png) = &arguments.png {
        let inputs: Vec<PathBuf> = arguments.scen.iter().chain([&arguments.map]).cloned().collect();
        storage::check_output(png, &inputs)?;
    }
    match read_map(&arguments.map)? {
        MapFile::Grid(grid) => run_on(grid, Picture::of_grid, &arguments),
        MapFile::Volume(volume) => run_on(volume, Picture::of_volume, &arguments),
        _ => bail!("this kind of map cannot be searched"),
    }
}

fn run_on<C: Cell + 'static>(
    mut map: CellMap<C>,
    picture_of: fn(&CellMap<C>) -> Picture,
    arguments: &Arguments,
) -> Result<ExitCode> {
    map.set_diagonals(map.has_diagonals() && !arguments.no_diagonals);
    let queries = match (&arguments.scen, &arguments.from, &arguments.to) {
        (Some(file), ..) => read_scenarios(file, &map)?,
        (None, Some(from), Some(to)) => {
            vec![[cell_for(&map, from).context("--from")?, cell_for(&map, to).context("--to")?]]
        }
        _ => bail!("give --from and --to, or --scen"),
    };
    let blocked: Vec<C> =
        arguments.block.iter().map(|cell| cell_for(&map, cell)).collect::<Result<_>>().context("--block")?;
    let partial = arguments.partial && queries[0][1] != C::narrow(NOWHERE);
    let started = Instant::now();
    let mut searcher = Searcher::new(&mut map, &blocked, partial, arguments)?;
    let mut run = Run {
        search: searcher.name(),
        paths: Vec::new(),
        preparing: started.elapsed(),
        searching: Duration::MAX,
    };
    for _ in 0..arguments.repeat {
        run.paths = queries.iter().map(|&ends| searcher.answer(ends)).collect::<Result<_>>()?;
        run.searching = run.searching.min(run.paths.iter().map(|path| path.time).sum());
    }
    let last = run.paths.last().context("there are no queries")?;
    if let Some(file) = &arguments.png {
        let mut picture = searcher.draw(picture_of);
        picture.draw_path(&last.corners);
        storage::save(file, picture.to_png())?;
    }
    let single = arguments.scen.is_none().then_some(last);
    if arguments.json {
        console::print_json(&to_json(&map, &run, single))?;
    } else {
        console::print(describe(&map, &run, single))?;
    }
    Ok(console::answer(single.is_none_or(|path| path.status == Status::Complete)))
}

/// Three numbers on a baked map are a point of the level. One that does not snap gives a cell that is not open.
fn cell_for<C: Cell>(map: &CellMap<C>, Coordinates(numbers): &Coordinates) -> Result<C> {
    if let (Some(placement), &[x, y, z]) = (map.placement(), &numbers[..]) {
        let point = (DVec3::new(x, y, z) - placement.origin).as_vec3();
        let unsnapped = Some(map.cell_at(point)).filter(|&cell| !map.is_open(cell));
        return Ok(map.snap(point).or(unsnapped).unwrap_or(C::narrow(NOWHERE)));
    }
    let whole = numbers.len() == C::AXES && numbers.iter().all(|number| number.fract() == 0.0);
    ensure!(whole, "a cell of this map is {} whole numbers between commas", C::AXES);
    Ok(C::narrow(IVec3::new(numbers[0] as i32, numbers[1] as i32, numbers[C::AXES - 1] as i32)))
}

impl<C> Run<C> {
    fn query_microseconds(&self) -> f64 {
        self.searching.as_secs_f64() * 1e6 / self.paths.len() as f64
    }

    fn mean_expanded(&self) -> f64 {
        self.paths.iter().map(|path| path.expanded).sum::<usize>() as f64 / self.paths.len() as f64
    }
}

/// A path's corners: points of the level on a baked map, and otherwise cells.
fn points<C: Cell>(map: &CellMap<C>, path: &Answer<C>) -> Vec<Vec<f64>> {
    let point = |&cell: &C| match map.placement() {
        Some(placement) => {
            (DVec3::from(map.centre(cell).to_array().map(widen)) + placement.origin).to_array().to_vec()
        }
        None => cell.widen().as_dvec3().to_array()[..C::AXES].to_vec(),
    };
    path.corners.iter().map(point).collect()
}

fn to_json<C: Cell>(map: &CellMap<C>, run: &Run<C>, single: Option<&Answer<C>>) -> Value {
    let length = |path: &Answer<C>| (!path.corners.is_empty()).then_some(path.length);
    let mut object = json!({
        "search": run.search,
        "query_us": run.query_microseconds(),
        "prepare_ms": run.preparing.as_secs_f64() * 1e3,
        "expanded": run.mean_expanded(),
        "lengths": run.paths.iter().map(length).collect::<Vec<_>>(),
    });
    if let Some(path) = single {
        object["status"] = json!(path.status.to_string());
        if let Status::OffMesh(end) = path.status {
            object["end"] = json!(end.to_string());
        }
        (object["points"], object["length"], object["cost"]) =
            (json!(points(map, path)), json!(path.length), json!(path.cost));
    }
    object
}

fn describe<C: Cell>(map: &CellMap<C>, run: &Run<C>, single: Option<&Answer<C>>) -> String {
    let answer = match single {
        Some(path) => describe_path(map, path),
        None => {
            let complete = run.paths.iter().filter(|path| path.status == Status::Complete);
            let total = complete.clone().fold(0.0, |sum, path| sum + path.length);
            format!("{} of {} paths complete, {} long in all", complete.count(), run.paths.len(), show(total))
        }
    };
    let (expanded, each, preparing) =
        (run.mean_expanded(), run.query_microseconds(), run.preparing.as_secs_f64() * 1e3);
    format!(
        "{answer}\n{}: {expanded:.0} cells expanded and {each:.1} µs a query, after {preparing:.1} ms to prepare",
        run.search
    )
}

fn describe_path<C: Cell>(map: &CellMap<C>, path: &Answer<C>) -> String {
    match path.status {
        Status::OffMesh(end) => format!("no path: the {end} is not at an open cell of the map"),
        Status::Unreachable => "no path: no open cells join the start to the goal".to_owned(),
        status => {
            let [length, cost] = [path.length, path.cost].map(show);
            let spell = |point: Vec<f64>| point.into_iter().map(show).collect::<Vec<_>>().join(",");
            let points: Vec<String> = points(map, path).into_iter().map(spell).collect();
            format!("{status}: length {length}, cost {cost}\n  {}", points.join("\n  "))
        }
    }
}
