//! The part of a save that lets a crowd go on bit for bit: its corridors, bookings, clocks and queues.

use std::collections::VecDeque;

use glam::Vec2;

use crate::{
    FormatError, NavMesh,
    crowd::{
        Agent, AgentId, Crowd,
        agent::{
            Body, Booking, Circle, Claim, Coast, Detour, Halt, Heading, Leg, Motion, Nearest, Need, Outlook,
            Progress, Request, Retreat, Signal, Stage, Stance, Task, Transit, Trip, Turn, Walls, Width,
        },
        planning::{Job, Outcome, Work},
        walking::Packs,
    },
    error::in_range,
    format::{
        Reader, Writer,
        saved::{Saved, saved_enums, saved_structs},
    },
    live::Corridor,
};

/// Raise this with any change to the lists below. A save with another number loads without its workings.
const LAYOUT: u32 = 1;

struct Workings {
    agents: Vec<AgentWorkings>,
    is_shuffled: bool,
    bodies: Vec<Body>,
    signals: Vec<Signal>,
    touched: Vec<AgentId>,
    paths: VecDeque<AgentId>,
    reviews: VecDeque<AgentId>,
    job: Option<FinishedJob>,
    steps: u64,
    packs: Packs,
    round: u64,
    clock: f32,
}

struct AgentWorkings {
    task: Task,
    corridor: Corridor,
    heading: Heading,
    motion: Motion,
    desired: Vec2,
    carried: Option<Vec2>,
    progress: Progress,
    booking: Option<Box<Booking>>,
    nearest: Nearest,
    walls: Walls,
}

/// A [`Job`] whose search has been run to its end.
struct FinishedJob {
    agent: AgentId,
    need: Need,
    granted: usize,
    outcome: Outcome,
}

saved_structs! {
    Workings { agents, is_shuffled, bodies, signals, touched, paths, reviews, job, steps, packs, round, clock }
    AgentWorkings { task, corridor, heading, motion, desired, carried, progress, booking, nearest, walls }
    FinishedJob { agent, need, granted, outcome }
    Outcome { nodes, goal, revision, corridor, cost, falls_short, is_detour }
    Trip { goal, followed, drift, target, falls_short, stage, request, revision, age, detour }
    Detour { places, is_shut }
    Heading { waypoint, life, beyond, last_mile, wide_until, coast }
    Coast { seconds, climb }
    Motion { velocity, wish, claim, impatience, outlook, is_queueing, is_hemmed_in, defiance }
    Claim { rank, distance, source, hands }
    Outlook { offset, direction }
    Progress { gain, idle, stalled, record, circling, pressing, slip }
    Booking { transit, turn, ticket, stream, retry_round, failures, jammed_until, life, mileage, is_settled }
    Transit { legs, stop }
    Leg { from, to, width, miles }
    Retreat { points, transit }
    Nearest { places, count, unseen, lasts, calm }
    Walls { fence, ceiling, edges, known, clear }
    Circle { centre, radius }
    Body { place, centre, radius, feet, head, speed, groups, ignores }
    Signal { motion, stance, priority, stalled, halt }
}

saved_enums! {
    Task { 0 = Idle, 1 = Driven(velocity), 2 = Trip(trip) }
    Stage { 0 = Outbound, 1 = Arrived { pack }, 2 = Returning, 3 = Gathered { pack, distance } }
    Request { 0 = Current, 1 = Wanted(need), 2 = Queued(need), 3 = Searching(need) }
    Need { 0 = Path, 1 = Review }
    Turn { 0 = Asking, 1 = Granted, 2 = Waiting, 3 = Retreating(retreat) }
    Width { 0 = Open, 1 = Cramped, 2 = Narrow, 3 = Link(link) }
    Stance { 0 = Walking, 1 = Standing, 2 = Fixed, 3 = Crossing, 4 = Slipping }
    Halt { 0 = None, 1 = Pack { target, pack }, 2 = Obstruction(place) }
}

pub(super) fn save(crowd: &Crowd, meshes: &[&NavMesh], out: &mut Writer) {
    let mut workings = Workings::of(crowd);
    // Revisions mean nothing to another run of the game. All that counts is whether each is its mesh's.
    workings.map_revisions(crowd, meshes, |revision, current| u64::from(revision == current));
    (LAYOUT, fingerprints(meshes)).save(out);
    workings.save(out);
}

/// Gives a crowd its workings back, if they hold for these meshes.
pub(super) fn load(
    crowd: &mut Crowd,
    meshes: &[&NavMesh],
    input: &mut Reader<'_>,
) -> Result<(), FormatError> {
    if <(u32, Vec<u32>)>::load(input)? != (LAYOUT, fingerprints(meshes)) {
        return Ok(());
    }
    let mut workings = Workings::load(input)?;
    if !workings.fits(crowd, meshes) {
        return Err(FormatError::Malformed("the crowd's workings do not fit its agents"));
    }
    workings.map_revisions(crowd, meshes, |was_current, current| if was_current == 1 { current } else { 0 });
    workings.put_in(crowd);
    Ok(())
}

fn fingerprints(meshes: &[&NavMesh]) -> Vec<u32> {
    meshes.iter().map(|mesh| mesh.fingerprint()).collect()
}

impl Workings {
    fn of(Crowd { roster, planner, mover, traffic, search_budget: _ }: &Crowd) -> Self {
        let finish = |job: &Job| FinishedJob {
            agent: job.agent,
            need: job.need,
            granted: job.granted,
            outcome: job.work.clone().finish(&mut planner.search.clone()),
        };
        Self {
            agents: roster.members.iter().map(|(_, agent)| AgentWorkings::of(agent)).collect(),
            is_shuffled: roster.is_shuffled,
            bodies: roster.bodies.clone(),
            signals: roster.signals.clone(),
            touched: roster.touched.clone(),
            paths: planner.paths.clone(),
            reviews: planner.reviews.clone(),
            job: planner.job.as_ref().map(finish),
            steps: mover.steps,
            packs: mover.packs.clone(),
            round: traffic.round,
            clock: traffic.clock,
        }
    }

    fn put_in(self, Crowd { roster, planner, mover, traffic, search_budget: _ }: &mut Crowd) {
        for ((_, agent), workings) in roster.members.iter_mut().zip(self.agents) {
            workings.put_in(agent);
        }
        (roster.bodies, roster.signals) = (self.bodies, self.signals);
        (roster.is_shuffled, roster.touched) = (self.is_shuffled, self.touched);
        (planner.paths, planner.reviews) = (self.paths, self.reviews);
        planner.job = (self.job).map(|FinishedJob { agent, need, granted, outcome }| Job {
            agent,
            need,
            granted,
            work: Work::Done(outcome),
        });
        (mover.steps, mover.packs) = (self.steps, self.packs);
        (traffic.round, traffic.clock) = (self.round, self.clock);
    }

    /// Changes each revision, given that of the mesh that it is about.
    fn map_revisions(&mut self, crowd: &Crowd, meshes: &[&NavMesh], map: impl Fn(u64, u64) -> u64) {
        let apply = |agent: Option<&Agent>, revision: &mut u64| {
            let mesh = agent.and_then(|agent| meshes.get(agent.settings.profile));
            *revision = mesh.map_or(0, |mesh| map(*revision, mesh.revision));
        };
        for ((_, agent), workings) in crowd.roster.members.iter().zip(&mut self.agents) {
            apply(Some(agent), &mut workings.corridor.revision);
            if let Task::Trip(trip) = &mut workings.task {
                apply(Some(agent), &mut trip.revision);
            }
        }
        if let Some(FinishedJob { agent, outcome, .. }) = &mut self.job {
            apply(crowd.agent(*agent), &mut outcome.revision);
            outcome.corridor.iter_mut().for_each(|it| apply(crowd.agent(*agent), &mut it.revision));
        }
    }

    /// Whether every index and point in them is one that this crowd could have.
    fn fits(&self, crowd: &Crowd, meshes: &[&NavMesh]) -> bool {
        let count = crowd.roster.members.len();
        let link_count = meshes.iter().map(|mesh| mesh.links().len()).max().unwrap_or(usize::MAX);
        let is_in_order = (self.bodies.len(), self.signals.len()) == (count, count)
            && (0..).zip(&self.bodies).all(|(place, body)| body.place == place)
            && self.agents.iter().all(|agent| agent.nearest.places().all(|place| place < count));
        let found = self.job.iter().filter_map(|job| job.outcome.corridor.as_ref());
        let has_sound_goal =
            |agent: &AgentWorkings| !matches!(&agent.task, Task::Trip(it) if !in_range(it.goal));
        self.agents.len() == count
            && (self.is_shuffled || is_in_order)
            && self.agents.iter().all(has_sound_goal)
            && self.agents.iter().map(|it| &it.corridor).chain(found).all(|it| it.is_in_range(link_count))
            // These count up for ever, and must have room to.
            && self.steps.max(self.round) < u64::MAX / 2
    }
}

impl AgentWorkings {
    fn of(agent: &Agent) -> Self {
        #[rustfmt::skip]
        let Agent {
            task, corridor, heading, motion, desired, carried, progress, booking, nearest, walls,
            settings: _, support: _, up: _,
        } = agent.clone();
        Self { task, corridor, heading, motion, desired, carried, progress, booking, nearest, walls }
    }

    fn put_in(self, agent: &mut Agent) {
        let Self { task, corridor, heading, motion, desired, carried, progress, booking, nearest, walls } =
            self;
        (agent.task, agent.corridor, agent.heading, agent.booking) = (task, corridor, heading, booking);
        (agent.motion, agent.desired, agent.carried) = (motion, desired, carried);
        (agent.progress, agent.nearest, agent.walls) = (progress, nearest, walls);
    }
}
