//! Moves every agent by one step, from how the others stood before it.

mod arrival;
mod coasting;
mod crossing;
mod intent;
mod neighbours;
mod obstruction;
mod orca;
mod progress;
mod queueing;
mod steering;
mod walls;

use glam::{Vec2, Vec3Swizzles};

pub(super) use arrival::Packs;

use self::{
    neighbours::{BodyGrid, Neighbour},
    steering::{AGENT_HORIZON, Situation},
};
use super::{
    agent::{Agent, AgentSettings, Body, Motion, Nearest, Request, Signal, Stage, Stance, Support, Task},
    roster::{AgentId, Roster},
};
use crate::{NavMesh, Neighbourhood, Search, live::corridor::Passing, mesh::PolygonRef, plan};

const STEPS_BETWEEN_SORTS: u64 = 128;

/// Far damage to a corridor can wait, so each agent looks for it on one step in this many.
const STEPS_BETWEEN_CHECKS: u64 = 16;

/// A stride may be longer than was meant by this share, which is rounding.
const SPEED_TOLERANCE: f32 = 0.005;

/// Fewer agents than this are not worth another thread.
const LEAST_BATCH: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Mover {
    pub(crate) steps: u64,
    pub(crate) packs: Packs,
    pub(crate) buffers: Buffers,
}

/// What is kept between steps only to save allocating it.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    grid: BodyGrid,
    bodies: Vec<Body>,
    signals: Vec<Signal>,
    batches: Vec<Scratch>,
}

impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The places, in order, of the agents that the rest of the step must see to.
#[derive(Debug, Default)]
pub(crate) struct News {
    pub(crate) wanting_paths: Vec<usize>,
    pub(crate) booked: Vec<usize>,
    /// The pack of each that is in one, and its squared radius.
    gathered: Vec<(u32, f32)>,
}

#[derive(Debug, Default)]
struct Scratch {
    neighbours: Vec<Neighbour>,
    walls: Vec<[Vec2; 2]>,
    neighbourhood: Neighbourhood,
    steering: steering::Scratch,
    search: Search,
    news: News,
}

/// The crowd as it stood before the step.
struct Scene<'a> {
    meshes: &'a [&'a NavMesh],
    bodies: &'a [Body],
    signals: &'a [Signal],
    grid: &'a BodyGrid,
    packs: &'a Packs,
    top_speed: f32,
    step: u64,
    seconds: f32,
    /// How many parts of the game's step are left, with this one.
    parts_left: u32,
}

impl Mover {
    pub(crate) fn step(
        &mut self,
        meshes: &[&NavMesh],
        roster: &mut Roster,
        seconds: f32,
        parts_left: u32,
    ) -> News {
        if self.steps.is_multiple_of(STEPS_BETWEEN_SORTS) {
            roster.sort();
        }
        self.steps += 1;
        roster.refresh();
        let Buffers { grid, bodies, signals, batches } = &mut self.buffers;
        let extremes = roster.bodies.iter().map(|body| Vec2::new(body.radius, body.speed));
        let [widest, top_speed] = extremes.fold(Vec2::splat(f32::MIN_POSITIVE), Vec2::max).to_array();
        grid.fill(&roster.bodies, 2.0 * widest + top_speed * AGENT_HORIZON);
        bodies.resize(roster.members.len(), Body::default());
        signals.resize(roster.members.len(), Signal::default());
        let scene = Scene {
            meshes,
            bodies: &roster.bodies,
            signals: &roster.signals,
            grid,
            packs: &self.packs,
            top_speed,
            step: self.steps,
            seconds,
            parts_left,
        };

        let size = roster.members.len().div_ceil(batch_count()).max(LEAST_BATCH);
        batches.resize_with(roster.members.len().div_ceil(size), Scratch::default);
        let shown = bodies.chunks_mut(size).zip(signals.chunks_mut(size));
        let work = roster.members.chunks_mut(size).zip(shown).zip(batches.iter_mut()).enumerate();
        for_each(work, |(batch, ((members, (bodies, signals)), scratch))| {
            for (index, (id, agent)) in members.iter_mut().enumerate() {
                let place = batch * size + index;
                let has_coasted = scene.update(place, *id, agent, scratch);
                bodies[index] = agent.body(place);
                signals[index] = if has_coasted { scene.signals[place] } else { agent.signal() };
                scratch.news.note(place, agent);
                if parts_left == 1 {
                    agent.carried = None;
                }
            }
        });
        std::mem::swap(bodies, &mut roster.bodies);
        std::mem::swap(signals, &mut roster.signals);

        let mut all = News::default();
        self.packs.clear();
        for Scratch { news, .. } in batches {
            all.wanting_paths.append(&mut news.wanting_paths);
            all.booked.append(&mut news.booked);
            news.gathered.drain(..).for_each(|(pack, size)| *self.packs.entry(pack).or_default() += size);
        }
        all
    }
}

/// Several batches a thread, since some agents take far longer than others.
fn batch_count() -> usize {
    #[cfg(feature = "parallel")]
    if rayon::current_num_threads() > 1 {
        return 16 * rayon::current_num_threads();
    }
    1
}

fn for_each<T: Send>(batches: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync + Send) {
    #[cfg(feature = "parallel")]
    if batches.len() > 1 {
        use rayon::prelude::*;
        return batches.collect::<Vec<T>>().into_par_iter().with_max_len(1).for_each(work);
    }
    batches.for_each(work);
}

impl News {
    fn note(&mut self, place: usize, agent: &Agent) {
        if agent.booking.is_some() {
            self.booked.push(place);
        }
        let Some(trip) = agent.trip() else { return };
        if let Request::Wanted(_) = trip.request {
            self.wanting_paths.push(place);
        }
        if let Stage::Gathered { pack, .. } = trip.stage {
            self.gathered.push((pack, agent.settings.radius * agent.settings.radius));
        }
    }
}

impl Scene<'_> {
    /// Moves one agent. True if it only coasted, and so has nothing new to show the others.
    fn update(&self, place: usize, id: AgentId, agent: &mut Agent, scratch: &mut Scratch) -> bool {
        let Some(&mesh) = self.meshes.get(agent.settings.profile) else {
            (agent.support, agent.motion, agent.booking) = (Support::Stranded, Motion::default(), None);
            agent.corridor.doubt();
            return false;
        };
        let (index, seconds) = (id.index() as u32, self.seconds);
        agent.trip_mut().into_iter().for_each(|trip| trip.age += seconds);
        agent.review(
            mesh,
            &mut scratch.search,
            (self.step + u64::from(index)).is_multiple_of(STEPS_BETWEEN_CHECKS),
        );
        if agent.nearest.calm >= seconds && (agent.can_coast(seconds) || agent.is_at_rest(&[])) {
            scratch.neighbours.clear();
        } else {
            self.heed_neighbours(place, agent, &mut scratch.neighbours);
        }
        let is_calm = agent.nearest.calm >= seconds;
        agent.nearest.lasts -= seconds;
        agent.nearest.calm -= seconds;
        if is_calm && scratch.neighbours.is_empty() && agent.can_coast(seconds) {
            agent.coast(seconds);
            return true;
        }
        match (&agent.support, mesh.resolve(agent.corridor.here())) {
            (Support::Link(_), _) => agent.glide(&scratch.neighbours, index, seconds),
            (Support::Ground, Ok(_)) if agent.is_at_rest(&scratch.neighbours) => {
                agent.note_progress(Vec2::ZERO, 0.0, Vec2::ZERO, &[], seconds)
            }
            (Support::Ground, Ok(here)) => self.walk(mesh, here, index, agent, scratch),
            _ => (agent.motion, agent.desired, agent.booking) = (Motion::default(), Vec2::ZERO, None),
        }
        false
    }

    fn walk(&self, mesh: &NavMesh, here: PolygonRef, index: u32, agent: &mut Agent, scratch: &mut Scratch) {
        let (neighbours, seconds) = (&scratch.neighbours, self.seconds);
        agent.look_for_walls(mesh, here, &mut scratch.neighbourhood, &mut scratch.walls);
        let intent = agent.intend(mesh, here, &scratch.walls, neighbours, index, seconds);
        let AgentSettings { radius, speed, acceleration, priority, avoids, .. } = agent.settings;
        let situation = Situation {
            radius,
            speed: agent.nearest.safe_speed(seconds).clamp(speed / 10.0, speed),
            acceleration,
            priority,
            stance: agent.stance(),
            was_yielding: agent.motion.claim.hands > 0,
            is_in_passage: agent.booking.is_some(),
            was_stopped: agent.carried.is_none()
                && agent.motion.velocity.dot(agent.desired) < agent.desired.length_squared() / 2.0,
            is_driven: matches!(agent.task, Task::Driven(_)),
            motion: intent,
            neighbours: if avoids { neighbours } else { &[] },
            walls: &scratch.walls,
            seconds,
        };
        let motion = situation.resolve(&mut scratch.steering);
        let remaining = agent.remaining();
        let moved = match &mut agent.carried {
            Some(carried) => {
                let share = *carried / self.parts_left as f32;
                *carried -= share;
                share
            }
            None => agent.stride(mesh, here, motion.velocity * seconds, &situation),
        };
        let change = motion.velocity - agent.motion.velocity;
        (agent.desired, agent.motion) = (motion.velocity, Motion { velocity: moved / seconds, ..motion });

        agent.note_progress(moved, remaining, intent.wish, neighbours, seconds);
        agent.note_obstruction(intent.wish, neighbours);
        agent.note_arrival(mesh, index, neighbours, self.packs, seconds);
        if agent.trip().is_none() {
            agent.corridor.stop();
            agent.measure(mesh);
            agent.heading.life = 1;
        }
        agent.survey(mesh, seconds);
        if agent.heading.waypoint.passing == Passing::Stop && agent.heading.beyond > 0.0
            || agent.booking.is_some()
            || !agent.takes_turns()
        {
            agent.board(mesh);
        }
        agent.heading.coast = agent.plan_coast(mesh, change, seconds).unwrap_or_default();
    }

    /// Lists the neighbours that are close, or that will be if nobody turns.
    fn heed_neighbours(&self, place: usize, agent: &mut Agent, neighbours: &mut Vec<Neighbour>) {
        let body = &self.bodies[place];
        if agent.nearest.lasts < self.seconds {
            agent.nearest = Nearest::new(self.grid, body, self.top_speed);
        }
        let mut least_gap = f32::MAX;
        let room = body.radius.max(2.0 * self.top_speed * self.seconds);
        neighbours.clear();
        for other in agent.nearest.places() {
            let (them, signal) = (&self.bodies[other], &self.signals[other]);
            let (offset, touch) = (them.centre - body.centre, body.radius + them.radius);
            least_gap = least_gap.min(offset.length() - touch);
            let closing = (agent.motion.velocity - signal.motion.velocity) * AGENT_HORIZON;
            if plan::nearest_on_segment(Vec2::ZERO, closing, offset).distance_squared(offset)
                <= (touch + room) * (touch + room)
            {
                let direction = offset.normalize_or(if other > place { Vec2::X } else { Vec2::NEG_X });
                let (gap, rise) = (offset.length() - touch, them.feet - body.feet);
                neighbours.push(Neighbour {
                    place: other as u32,
                    offset,
                    rise,
                    direction,
                    touch,
                    gap,
                    signal: *signal,
                });
            }
        }
        agent.nearest.calm =
            agent.nearest.lasts.min((least_gap - body.radius / 2.0) / (2.0 * self.top_speed));
        if !agent.progress.is_slipping() {
            neighbours.retain(|other| other.signal.stance != Stance::Slipping);
        }
    }
}

impl Agent {
    /// Whether it stands where it wants to, so that a step would change nothing.
    fn is_at_rest(&self, neighbours: &[Neighbour]) -> bool {
        let is_still = |motion: &Motion| {
            (motion.velocity, motion.wish, motion.impatience) == (Vec2::ZERO, Vec2::ZERO, 0.0)
        };
        !self.is_travelling()
            && !matches!(self.task, Task::Driven(_))
            && (self.heading.life > 0
                && self.booking.is_none()
                && self.carried.is_none()
                && !self.progress.is_slipping())
            && is_still(&self.motion)
            && neighbours.iter().all(|other| other.gap >= 0.0 && is_still(&other.signal.motion))
    }

    /// Walks, and gives how far it got. Where a wall turns it towards a neighbour, it goes less far.
    fn stride(&mut self, mesh: &NavMesh, here: PolygonRef, stride: Vec2, situation: &Situation<'_>) -> Vec2 {
        let (start, polygon) = (self.corridor.point.xz(), self.corridor.here());
        let is_following = self.is_travelling() && !self.is_giving_way();
        if stride == Vec2::ZERO {
            return stride;
        }
        let fence = self.walls.fence.as_ref().unwrap_or(&self.settings.filter);
        self.corridor.walk(mesh, fence, here, start + stride);
        let mut walk_on = |target: &dyn Fn(Vec2) -> Option<Vec2>| {
            if let (Some(target), Ok(here)) =
                (target(self.corridor.point.xz()), mesh.resolve(self.corridor.here()))
            {
                self.corridor.walk(mesh, fence, here, target);
            }
        };
        // A corner can catch one who aims wide of it, but never one who keeps to the taut string.
        let (waypoint, length) = (self.heading.waypoint.point, stride.length());
        let is_bound = is_following && stride.dot(waypoint - start) > 0.0;
        walk_on(&|at| {
            (is_bound && at.distance(start) < length / 3.0).then(|| at.move_towards(waypoint, length / 2.0))
        });
        // A slide round a corner can end farther off than the stride is long.
        walk_on(&|at| {
            let excess = at.distance(start) / length - 1.0;
            (excess > SPEED_TOLERANCE && at != start + stride).then(|| at - stride * (2.0 * excess).min(1.0))
        });
        walk_on(&|at| {
            let share = if at == start + stride { 1.0 } else { situation.safe_share(at - start) };
            (share < 1.0).then(|| start.lerp(at, share))
        });
        if self.corridor.here() != polygon {
            self.heading.expire();
        }
        self.corridor.point.xz() - start
    }
}
