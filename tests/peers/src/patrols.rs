//! A soak test: guards who get a new goal whenever they arrive, for ten minutes of the game's time.

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec3, Vec3Swizzles};
use navquery::crowd::{Agent, AgentSettings, AgentState, Crowd};
use navquery::{Filter, NavMesh, Neighbourhood};

use crate::crowds::{DIAMETER, SPEED, STEP_SECONDS};
use crate::subject::Subject;
use crate::table::{Heading, Table, ratio};

pub const HEADING: Heading = Heading {
    title: "40 guards on patrol for ten minutes, in each of 8 places",
    columns: &["Level", "Trips", "Time over walking alone", "Longest delay", "Passed through another"],
};

const GUARDS: usize = 40;
const PLACES: usize = 8;
const STEPS: usize = 18_000;
/// The radius of the ground that they patrol, in metres.
const BEAT: f32 = 30.0;
/// The least distance between two posts. A place with no room for twice as many posts as guards is passed over.
const SPACING: f32 = 1.5;

#[derive(Default)]
struct Log {
    trips: usize,
    /// The seconds that the finished trips took, and would have taken at full speed.
    seconds: f32,
    seconds_alone: f32,
    /// The most by which one trip took longer, whether or not it was finished.
    longest_delay: f32,
    /// How often two guards came to be more than half into each other.
    passes: usize,
}

/// One guard's trip so far.
#[derive(Clone, Copy, Default)]
struct Trip {
    seconds: f32,
    seconds_alone: Option<f32>,
}

pub fn measure(subject: &Subject, seed: u64, table: &mut Table) -> Result<()> {
    let (mesh, mut random, mut log) = (&subject.mesh, Rng::with_seed(seed), Log::default());
    let places: Vec<_> = (0..50 * PLACES).filter_map(|_| posts(mesh, &mut random)).take(PLACES).collect();
    places.iter().try_for_each(|posts| patrol(mesh, posts, &mut random, &mut log))?;
    let (slowing, delay) = (ratio((log.seconds / log.seconds_alone).into()), log.longest_delay);
    table.add(&[&subject.name, &log.trips, &slowing, &format!("{delay:.0} s"), &log.passes]);
    Ok(())
}

/// Points round a random one that can all be walked between.
fn posts(mesh: &NavMesh, random: &mut Rng) -> Option<Vec<Vec3>> {
    let (filter, mut around, mut posts) = (Filter::default(), Neighbourhood::new(), Vec::<Vec3>::new());
    let centre = mesh.random_point(&filter, || random.f32())?;
    for _ in 0..10 * GUARDS {
        let point = around.random_point(mesh, centre, BEAT, &filter, || random.f32()).ok()?.point;
        posts.extend(posts.iter().all(|post| post.distance(point) > SPACING).then_some(point));
    }
    (posts.len() >= 2 * GUARDS).then_some(posts)
}

fn patrol(mesh: &NavMesh, posts: &[Vec3], random: &mut Rng, log: &mut Log) -> Result<()> {
    let mut crowd = Crowd::new();
    let add = |&post: &Vec3| crowd.add(mesh, post, AgentSettings::for_mesh(mesh));
    let ids = posts[..GUARDS].iter().map(add).collect::<Result<Vec<_>, _>>()?;
    let (mut trips, mut were_inside) = ([Trip::default(); GUARDS], Vec::new());
    for _ in 0..STEPS {
        for (&id, trip) in ids.iter().zip(&mut trips) {
            if crowd.agent(id).is_some_and(|guard| log.has_ended(guard, trip)) {
                crowd.set_goal(id, posts[random.usize(..posts.len())])?;
                *trip = Trip::default();
            }
        }
        crowd.step(mesh, STEP_SECONDS);
        let inside = pairs_inside_each_other(&Vec::from_iter(crowd.agents().map(|(_, it)| it.position())));
        log.passes += inside.iter().filter(|pair| !were_inside.contains(*pair)).count();
        were_inside = inside;
    }
    Ok(())
}

impl Log {
    /// Takes note of one more step of a guard's trip. True if it needs a new one.
    fn has_ended(&mut self, guard: &Agent, trip: &mut Trip) -> bool {
        trip.seconds += STEP_SECONDS;
        if guard.state() == AgentState::Moving && trip.seconds_alone.is_none() {
            trip.seconds_alone = guard.remaining_distance().map(|length| length / SPEED);
        }
        let alone = trip.seconds_alone.unwrap_or(0.0);
        self.longest_delay = self.longest_delay.max(trip.seconds - alone);
        if guard.state() == AgentState::Arrived {
            self.trips += 1;
            self.seconds += trip.seconds;
            self.seconds_alone += alone;
        }
        matches!(guard.state(), AgentState::Idle | AgentState::Arrived)
    }
}

fn pairs_inside_each_other(points: &[Vec3]) -> Vec<[usize; 2]> {
    let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let is_inside = |&[one, other]: &[usize; 2]| {
        let offset = points[one] - points[other];
        offset.y.abs() < 1.5 && offset.xz().length() < DIAMETER / 2.0
    };
    pairs.filter(is_inside).collect()
}
