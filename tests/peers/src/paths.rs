//! Snapping both ends, search and smoothing, each library on its own mesh.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use glam::{Vec3, Vec3Swizzles};
use navquery::{Filter, Method, NavMesh, PathOptions, Search};

use crate::recast::Recast;
use crate::subject::{Subject, best, random_point, timed};
use crate::table::{Heading, Table, ratio, spread, time};

pub const HEADING: Heading = Heading {
    title: "Paths between random points that both meshes connect",
    columns: &["Level", "Pairs", "Search", "Time a path", "Speed-up", "Mean length over Detour's"],
};

pub const EXCESS: Heading = Heading {
    title: "The cost of fast paths over that of the shortest",
    columns: &["Level", "Mean", "99th percentile", "Worst"],
};

const PAIRS: usize = 400;

pub struct Answers {
    pub seconds: f64,
    /// Seen from above, and `None` where there is no complete path.
    pub lengths: Vec<Option<f32>>,
}

impl Answers {
    /// The best of several runs.
    pub fn best(run: impl FnMut() -> Result<Self>) -> Result<Self> {
        best(run, |answers| answers.seconds)
    }

    pub fn add_row(&self, table: &mut Table, level: &str, search: &str, baseline: &Self) {
        let both = self.lengths.iter().zip(&baseline.lengths).filter_map(|(ours, theirs)| ours.zip(*theirs));
        let shares: Vec<_> =
            both.filter(|&(_, theirs)| theirs > 1.0).map(|(ours, theirs)| ours / theirs).collect();
        let length = format!("{:.4}", shares.iter().sum::<f32>() / shares.len() as f32);
        let (found, each) = (self.lengths.iter().flatten().count(), self.seconds / self.lengths.len() as f64);
        table.add(&[&level, &found, &search, &time(each), &ratio(baseline.seconds / self.seconds), &length]);
    }
}

pub fn measure(subject: &mut Subject, seed: u64, table: &mut Table, excesses: &mut Table) -> Result<()> {
    let (mesh, name, mut search) = (subject.mesh.clone(), subject.name.clone(), Search::new());
    let detour = subject.detour()?;
    let pairs = draw_pairs(&mesh, detour, seed).with_context(|| name.clone())?;
    let baseline = Answers::best(|| detour.find_paths(&pairs))?;
    baseline.add_row(table, &name, "Detour", &baseline);
    for method in [Method::Fast, Method::Shortest] {
        let answers = Answers::best(|| find(&mesh, &mut search, &pairs, method))?;
        answers.add_row(table, &name, &format!("navquery, {method}"), &baseline);
    }
    add_excess(excesses, &name, &mesh, &pairs, &Filter::default())
}

/// Random pairs of points that both meshes connect.
pub fn draw_pairs(mesh: &NavMesh, detour: &mut Recast, seed: u64) -> Result<Vec<[Vec3; 2]>> {
    let (mut search, mut pairs, mut random) = (Search::new(), Vec::new(), Rng::with_seed(seed));
    for _ in 0..100 {
        let drawn: Vec<_> = (0..PAIRS).map(|_| [(); 2].map(|()| random_point(mesh, &mut random))).collect();
        let drawn = connected(&drawn, &find(mesh, &mut search, &drawn, Method::Fast)?);
        pairs.extend(connected(&drawn, &detour.find_paths(&drawn)?));
        if pairs.len() >= PAIRS {
            break;
        }
    }
    pairs.truncate(PAIRS);
    ensure!(!pairs.is_empty(), "there are no two points that both meshes connect");
    Ok(pairs)
}

pub fn add_excess(
    table: &mut Table,
    name: &str,
    mesh: &NavMesh,
    pairs: &[[Vec3; 2]],
    filter: &Filter,
) -> Result<()> {
    let (mut search, mut excesses) = (Search::new(), Vec::new());
    for &[start, goal] in pairs {
        let mut cost = |method| {
            search
                .find_path_with(mesh, start, goal, filter, PathOptions::default().method(method))
                .map(|path| path.cost())
        };
        let (fast, shortest) = (cost(Method::Fast)?, cost(Method::Shortest)?);
        excesses.extend((shortest > 0.0).then(|| f64::from(100.0 * (fast / shortest - 1.0))));
    }
    let [mean, high, worst] = spread(&mut excesses).map(|excess| format!("{excess:.2}%"));
    table.add(&[&name, &mean, &high, &worst]);
    Ok(())
}

pub fn find(mesh: &NavMesh, search: &mut Search, pairs: &[[Vec3; 2]], method: Method) -> Result<Answers> {
    find_filtered(mesh, search, pairs, method, &Filter::default())
}

pub fn find_filtered(
    mesh: &NavMesh,
    search: &mut Search,
    pairs: &[[Vec3; 2]],
    method: Method,
    filter: &Filter,
) -> Result<Answers> {
    let options = PathOptions::default().method(method);
    let length = |&[start, goal]: &[Vec3; 2]| {
        let path = search.find_path_with(mesh, start, goal, filter, options)?;
        let legs = path.points().array_windows().map(|[from, to]| from.xz().distance(to.xz()));
        Ok(path.is_complete().then(|| legs.sum()))
    };
    let (lengths, seconds) = timed(|| pairs.iter().map(length).collect::<Result<_>>());
    Ok(Answers { seconds, lengths: lengths? })
}

pub fn connected(pairs: &[[Vec3; 2]], answers: &Answers) -> Vec<[Vec3; 2]> {
    pairs.iter().zip(&answers.lengths).filter(|(_, length)| length.is_some()).map(|(&pair, _)| pair).collect()
}
