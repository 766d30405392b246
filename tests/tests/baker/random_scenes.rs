//! Seeded scenes of awkward things, held to the definition both ways.
//!
//! `SCENES=5000 cargo test --release` tries more of them, and `FIRST_SCENE` says which seed to start from.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec2, Vec3};
use navbake::Settings;
use navquery::{NavMesh, Reach};
use navtests::Scene;
use rayon::prelude::*;

use crate::oracle::survey::Survey;
use crate::oracle::{HEIGHT, Oracle};

/// Half the side of the ground.
const EXTENT: f64 = 5.0;
/// The last two have gaps that meet, and three floors that cross in a point. In the others, one storey runs on into two within a cell.
const AWKWARD_SEEDS: [u64; 12] = [433, 1730, 1970, 2085, 2257, 2652, 2789, 2831, 2952, 3331, 2256, 3566];

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn spiral_stairs(scene: Scene, rng: &mut Rng) -> Scene {
    let (outer, turn, rise) = (between(rng, 2.0, 3.0), TAU / 14.0, between(rng, 0.14, 0.22));
    (0..22).map(f64::from).fold(scene, |scene, step| {
        let at = |radius: f64, steps: f64| [radius * (-steps * turn).cos(), radius * (-steps * turn).sin()];
        let tread = [at(0.3, step), at(outer, step), at(outer, step + 1.0), at(0.3, step + 1.0)];
        scene.prism(&tread, [rise * (step + 0.5), rise * (step + 1.0)])
    })
}

/// A boardwalk, or with a rise, open stairs.
fn boards(scene: Scene, rng: &mut Rng, width: f64, first: f64, rise: f64) -> Scene {
    let (depth, gap) = (between(rng, 0.15, 0.45), between(rng, 0.005, 0.15));
    (0..10).map(f64::from).fold(scene, |scene, board| {
        let (x, y) = (board * (depth + gap), first + board * rise);
        scene.cuboid([x, y - 0.04, 0.0], [x + depth, y, width])
    })
}

fn add_something(scene: Scene, rng: &mut Rng) -> Scene {
    // A third of things sit squarely on the cells, where ties happen.
    let mut position = [between(rng, -4.0, 4.0), 0.0, between(rng, -4.0, 4.0)];
    let mut degrees = between(rng, 0.0, 360.0);
    if rng.u8(..3) == 0 {
        (position, degrees) = (position.map(f64::round), (degrees / 45.0).round() * 45.0);
    }
    let scene = scene.place(position, degrees).material(["stone", "mud", "stone", "road"][rng.usize(..4)]);
    let (length, width, height) = (between(rng, 0.5, 5.0), between(rng, 0.5, 4.0), between(rng, 0.05, 3.0));
    match rng.u8(..14) {
        0 => scene.column([0.0; 2], between(rng, 0.005, 0.3), [0.0, height]),
        1 => scene.cuboid([0.0; 3], [length, height, between(rng, 0.001, 0.1)]),
        2 => scene.cuboid([0.0; 3], [length, height, width]),
        3 => scene.cuboid([0.0, height, 0.0], [length, height + 0.1, width]),
        4 => scene.ramp([0.0; 2], [length, width], [0.0, height]),
        5 => scene.floor([0.0; 2], [length, width], 0.0).floor([0.0; 2], [length, width], 0.0),
        6 => scene.mesh(
            &[[0.0; 3], [length, height, 0.0], [length / 2.0, height / 2.0, 0.0]],
            &[[0, 1, 2], [0, 0, 1]],
        ),
        7 => scene.mesh(&[[0.0, 0.5, 0.0], [length, height, 0.02], [length, height, 0.0]], &[[0, 1, 2]]),
        8 => scene.floor([0.0; 2], [length, width], height + 1.0),
        9 => boards(scene, rng, width + 1.0, height, 0.0),
        10 => boards(scene, rng, width + 1.0, 0.1, 0.05 + height / 15.0),
        11 => scene.ramp([0.0, width], [length, 0.0], [height / 3.0, height + 1.0]),
        12 => {
            let (side, top) = (length / 5.0, height / 4.0);
            let corners = [
                [0.0; 3],
                [0.0, 0.0, side],
                [side, 0.0, side],
                [side, 0.0, 0.0],
                [side / 2.0, top, side / 2.0],
            ];
            scene.mesh(&corners, &[[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]])
        }
        _ => spiral_stairs(scene, rng),
    }
}

/// A scene with an agent, and a source of whatever else a test wants to vary.
pub(crate) struct Case {
    pub scene: Scene,
    pub radius: f64,
    max_gap: f64,
    rng: Rng,
}

impl Case {
    pub(crate) fn new(seed: u64) -> Self {
        let (mut rng, radius) =
            (Rng::with_seed(seed), [0.4, 0.0, 0.33, 0.13, 0.4, 0.71, 0.02][seed as usize % 7]);
        let hills = |x: f64, z: f64| 0.3 * (0.8 * x).sin() * (0.6 * z).cos();
        let ground = match rng.bool() {
            true => Scene::new().floor([-EXTENT; 2], [EXTENT; 2], 0.0),
            false => Scene::new().place([-EXTENT, 0.0, -EXTENT], 0.0).terrain(2.0 * EXTENT, 0.7, hills),
        };
        let scene = (0..rng.u8(3..11)).fold(ground, |scene, _| add_something(scene, &mut rng));
        Self { scene, radius, max_gap: radius / 2.0, rng }
    }

    fn oracle(&self) -> Oracle {
        Oracle::new(self.scene.triangles(), self.radius, self.max_gap)
    }

    /// Bakes for an agent that is wider and taller by `growth`, with some cells and tiles, and holds the mesh to the validator.
    fn bake(&mut self, scene: &Scene, growth: f64) -> Result<NavMesh, String> {
        let settings = format!(
            "agent = {{ radius = {}, height = {}, max_gap = {} }}\nvoxels = {{ cell_size = {}, tile_cells = {} }}\n\
             mesh = {{ min_island_area = 0, remove_inside_solids = false, height_tolerance = 0.1 }}\n\
             areas = {{ mud.materials = ['mud'], road.materials = ['road'] }}",
            self.radius + growth,
            HEIGHT + growth,
            self.max_gap,
            [0.2, 0.2, 0.07, 0.13, 0.5][self.rng.usize(..5)],
            self.rng.u32(16..130),
        );
        let bake = navbake::bake(&scene.level(), &Settings::from_toml(&settings).unwrap()).unwrap();
        if let Some(lost) = bake.report.warnings.iter().find(|warning| warning.code == "lost_region") {
            return Err(lost.to_string());
        }
        bake.mesh.validate().map_err(|defect| defect.to_string())?;
        Ok(bake.mesh)
    }

    fn mesh(&mut self) -> Result<NavMesh, String> {
        self.bake(&self.scene.clone(), 0.0)
    }

    /// The most ground that simplifying may give up.
    fn loss(&self) -> f64 {
        0.5 * self.radius.max(0.1)
    }
}

/// Runs a check on each seed's scene, and reports every seed that fails.
fn for_each_scene(check: impl Fn(&mut Case) -> Result<(), String> + Sync) {
    let number = |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, count) = (number("FIRST_SCENE", 0), number("SCENES", 28));
    let fault = |seed: u64| {
        let mut case = Case::new(seed);
        check(&mut case).err().map(|fault| format!("seed {seed}, radius {}: {fault}", case.radius))
    };
    let faults: Vec<_> =
        (first..first + count).into_par_iter().chain(AWKWARD_SEEDS).filter_map(fault).collect();
    assert!(faults.is_empty(), "{} scenes fail:\n{}", faults.len(), faults.join("\n"));
}

fn island_at(mesh: &NavMesh, point: Vec3) -> Option<u32> {
    Some(mesh.island(mesh.snap(point, Reach::new(1e-3, 0.6, 0.6)).unwrap()?.polygon).unwrap())
}

#[test]
fn every_point_of_the_mesh_has_its_headroom_and_clearance() {
    for_each_scene(|case| {
        let (mesh, oracle) = (case.mesh()?, case.oracle());
        let mut points = Vec::new();
        for (_, polygon) in mesh.polygons() {
            let (centre, corners) = (polygon.centre(), polygon.corners().collect::<Vec<_>>());
            let middles =
                (0..corners.len()).map(|at| corners[at].midpoint(corners[(at + 1) % corners.len()]));
            let on_mesh = |point: Vec3| point.with_y(polygon.height_at(Vec2::new(point.x, point.z)));
            points.extend(corners.iter().copied().chain(middles).chain([centre]).map(on_mesh));
        }
        case.rng.shuffle(&mut points);
        points
            .iter()
            .take(120)
            .try_for_each(|point| oracle.check_room(point.as_dvec3(), 0.93 * oracle.radius))
    });
}

#[test]
fn no_ground_and_no_connection_is_lost() {
    for_each_scene(|case| {
        let (mesh, survey) = (case.mesh()?, Survey::new(&case.oracle(), EXTENT + 1.0));
        let mut islands = BTreeMap::new();
        for (node, group) in survey.nodes.iter().zip(survey.groups(case.radius + 0.01)) {
            if node.room >= case.radius + case.loss() {
                let island =
                    island_at(&mesh, node.point.as_vec3()).ok_or(format!("no mesh at {:.3}", node.point))?;
                let (known, from) = *islands.entry(group).or_insert((island, node.point));
                if known != island {
                    return Err(format!("no way from {from:.3} to {:.3}", node.point));
                }
            }
        }
        Ok(())
    });
}

/// Whatever one mesh covers and connects, well inside its walls, the other must too.
fn check_within(
    narrow: &NavMesh,
    wide: &NavMesh,
    depth: f64,
    moved: impl Fn(Vec3) -> Vec3,
) -> Result<(), String> {
    let (walls, mut islands): (Vec<_>, _) = (narrow.walls().collect(), BTreeMap::new());
    let is_deep = |at: DVec3| {
        walls.iter().all(|wall| {
            let (from, along) = (wall.from.as_dvec3() - at, (wall.to - wall.from).as_dvec3());
            let (from, along) = (from.with_y(0.0), along.with_y(0.0));
            (from + along * (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0)).length() > depth
        })
    };
    for (id, polygon) in narrow.polygons().filter(|(_, polygon)| is_deep(polygon.centre().as_dvec3())) {
        let (at, island) = (polygon.centre(), narrow.island(id).unwrap());
        let twin = island_at(wide, moved(at)).ok_or(format!("only one mesh is at {at:.3}"))?;
        let (known, from) = *islands.entry(island).or_insert((twin, at));
        if known != twin {
            return Err(format!("only one mesh leads from {from:.3} to {at:.3}"));
        }
    }
    Ok(())
}

#[test]
fn turning_shifting_and_other_cells_change_nothing() {
    for_each_scene(|case| {
        let (shift, degrees) =
            ([(); 3].map(|()| between(&mut case.rng, -30.0, 30.0)), between(&mut case.rng, 0.0, 360.0));
        let (moved, turn) =
            (case.scene.clone().moved(shift, degrees), Quat::from_rotation_y(-degrees.to_radians() as f32));
        let shift = DVec3::from(shift).as_vec3();
        // A way that is within a few millimetres of the agent's size may go either way, so the agents differ by that.
        // An agent of no width has tolerances of its own, and is held to its very self.
        let growth = if case.radius > 0.0 { 0.008 } else { 0.0 };
        check_within(
            &case.bake(&case.scene.clone(), growth)?,
            &case.bake(&moved, 0.0)?,
            case.loss(),
            |at| turn * at + shift,
        )?;
        check_within(&case.bake(&moved, growth)?, &case.mesh()?, case.loss(), |at| {
            turn.inverse() * (at - shift)
        })
    });
}
