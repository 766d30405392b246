//! Ready-made levels: small ones with known answers, and seeded ones of any size.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::Scene;

/// A 20 m by 10 m floor, split at x = 10 by a wall with a door of this width at z = 5.
pub fn wall_with_door(width: f64) -> Scene {
    Scene::new()
        .floor([0., 0.], [20., 10.], 0.)
        .cuboid([9.9, 0., 0.], [10.1, 3., 5. - width / 2.])
        .cuboid([9.9, 0., 5. + width / 2.], [10.1, 3., 10.])
}

/// Open stairs that start at x = 5 and rise to a platform 2.88 m above the floor.
pub fn stairs() -> Scene {
    let floors = Scene::new().floor([0., 0.], [20., 12.], 0.).cuboid([9.48, 2.68, 2.], [16., 2.88, 10.]);
    (0..16).map(f64::from).fold(floors, |scene, step| {
        scene.cuboid([5. + 0.28 * step, 0.18 * step, 5.], [5.28 + 0.28 * step, 0.18 * (step + 1.), 7.])
    })
}

/// Two 4 m wide landings, with a ramp from x = 6 to x = 10 between them. Also gives its rise.
pub fn ramp(degrees: f64) -> (Scene, f32) {
    let rise = 4. * degrees.to_radians().tan();
    let lower = Scene::new().floor([0., 0.], [6., 4.], 0.);
    (lower.ramp([6., 0.], [10., 4.], [0., rise]).floor([10., 0.], [16., 4.], rise), rise as f32)
}

/// A flat square with a thin, turned wall every 16 m.
pub fn field(seed: u64, size: f64) -> Scene {
    let mut random = Rng::with_seed(seed);
    let mut scene = Scene::new().floor([0., 0.], [size, size], 0.);
    for [x, z] in plots(size - 8., 16.) {
        let mut between = |low, high| between(&mut random, low, high);
        let (length, width) = (between(0.5, 6.), between(0.1, 0.35));
        scene = scene
            .place([x + between(3., 5.), 0., z + between(3., 5.)], between(0., 180.))
            .cuboid([-length, 0., -width], [length, 3., width]);
    }
    scene.place([0.; 3], 0.)
}

/// Bumpy ground, all of it walkable, that follows [`hill_height`].
pub fn hills(seed: u64, size: f64) -> Scene {
    Scene::new().terrain(size, 0.5, hill_height(seed))
}

/// The height of [`hills`] at (x, z).
pub fn hill_height(seed: u64) -> impl Fn(f64, f64) -> f64 {
    rolling(&mut Rng::with_seed(seed), 1.2, 40.)
}

/// Rolling ground with turned houses of up to three storeys, garden walls and trees.
///
/// Its materials are `grass`, `floor`, `wall`, `prop` and `tree`.
pub fn town(seed: u64, size: f64) -> Scene {
    let mut random = Rng::with_seed(seed);
    let height = rolling(&mut random, 1.5, 160.);
    let mut scene = Scene::new().material("grass").terrain(size, if size <= 500. { 1. } else { 2. }, &height);
    for [x, z] in plots(size, 25.) {
        let heading = between(&mut random, 0., 360.);
        scene = scene.place([x, 0., z], heading);
        scene = if random.f64() < 0.6 {
            let door = scene.world([3., 0., -5.5]).as_dvec3();
            house(scene.place([x, height(door.x, door.z) + 0.1, z], heading), &mut random)
        } else {
            garden(scene, [x, z], &height, &mut random)
        };
    }
    scene.place([0.; 3], 0.)
}

/// A 14 m by 10 m house with a door, a dividing wall and a staircase on each storey.
fn house(scene: Scene, random: &mut Rng) -> Scene {
    let storeys = random.u8(1..=3);
    let mut scene = scene.material("floor").cuboid([-7., -1.5, -5.], [7., 0., 5.]);
    for storey in 0..storeys {
        let y = 3. * f64::from(storey);
        let half_door = if storey == 0 { 0.9 } else { 0. };
        let walls = [
            [-7., -5., -6.7, 5.],
            [6.7, -5., 7., 5.],
            [-7., 4.7, 7., 5.],
            [-7., -5., 3. - half_door, -4.7],
            [3. + half_door, -5., 7., -4.7],
            [-0.1, -5., 0.1, -2.],
            [-0.1, -0.2, 0.1, 2.4],
        ];
        let barrel = [between(random, -5., -2.), between(random, -3., 0.)];
        scene = slabs(scene.material("wall"), &walls, [y, y + 3.]);
        scene = scene.material("prop").column(barrel, 0.5, [y, y + 0.9]).material("floor");
        scene = if storey + 1 == storeys {
            slabs(scene, &[[-7., -5., 7., 5.]], [y + 2.8, y + 3.])
        } else {
            staircase_and_ceiling(scene, y)
        };
    }
    scene
}

fn staircase_and_ceiling(scene: Scene, y: f64) -> Scene {
    let scene = (0..15).map(f64::from).fold(scene, |scene, step| {
        let (x, tread) = (-2.5 + 0.3 * step, y + 0.2 * (step + 1.));
        scene.cuboid([x, tread - 0.3, 2.6], [x + 0.3, tread, 4.7])
    });
    slabs(scene, &[[-7., -5., 7., 2.6], [-7., 2.6, -2.5, 5.], [2., 2.6, 7., 5.]], [y + 2.8, y + 3.])
}

fn garden(scene: Scene, [x, z]: [f64; 2], height: impl Fn(f64, f64) -> f64, random: &mut Rng) -> Scene {
    let walled =
        slabs(scene.material("wall"), &[[-16., -0.2, 16., 0.2]], [height(x, z) - 3., height(x, z) + 3.]);
    (0..10).fold(walled.place([0.; 3], 0.).material("tree"), |scene, _| {
        let (x, z) = (x + between(random, -11., 11.), z + between(random, -11., 11.));
        scene.column([x, z], between(random, 0.2, 0.6), [height(x, z) - 1., height(x, z) + 6.])
    })
}

/// Boxes over `[x0, z0, x1, z1]` footprints, all between the same heights.
fn slabs(scene: Scene, footprints: &[[f64; 4]], [y0, y1]: [f64; 2]) -> Scene {
    footprints.iter().fold(scene, |scene, &[x0, z0, x1, z1]| scene.cuboid([x0, y0, z0], [x1, y1, z1]))
}

/// The centres of the square plots that fit in a square.
fn plots(size: f64, plot: f64) -> impl Iterator<Item = [f64; 2]> {
    let side = (size / plot) as u32;
    (0..side * side).map(move |i| [i / side, i % side].map(|index| (f64::from(index) + 0.5) * plot))
}

/// Three octaves of plane waves, in random directions.
fn rolling(random: &mut Rng, amplitude: f64, wavelength: f64) -> impl Fn(f64, f64) -> f64 + use<> {
    let waves = [1., 2., 4.].map(|octave| (octave, libm::sincos(random.f64() * TAU), random.f64() * TAU));
    move |x, z| {
        let heights = waves.map(|(octave, (sine, cosine), phase)| {
            amplitude / octave * libm::sin((x * cosine + z * sine) * TAU * octave / wavelength + phase)
        });
        heights.iter().sum()
    }
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}
