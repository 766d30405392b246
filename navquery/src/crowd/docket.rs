//! Decides who has the right of way.
//!
//! Bookings are heard in order: those already inside first, then by priority, then first come. One is granted
//! unless it conflicts with one granted before it. This is prioritised planning (Erdmann and Lozano-Pérez, "On
//! multiple moving objects", 1987), used only where avoidance cannot work.

use std::cmp::Reverse;

use glam::{Vec2, Vec3};

use super::{
    Agent,
    agent::Footing,
    booking::{Booking, Turn},
    lane::{Clearance, Lane, Width},
    neighbours::Body,
    queueing::Prospect,
    refuge::Retreat,
    survey::SECONDS_TO_JAM,
};
use crate::{NavMesh, plan::Bounds};

/// Once an agent has waited for so many rounds, nobody else may join the stream that it waits for.
const PATIENCE: u64 = 30;

/// The order in which bookings are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// It is on a link, or has to get out past those who have the right of way.
    Committed,
    Inside,
    Granted,
    Outside,
}

/// A booking during a round.
pub(super) struct Case {
    pub(super) body: Body,
    pub(super) booking: Box<Booking>,
    pub(super) standing: Standing,
    priority: u8,
    /// Where its trip ends.
    target: Option<Vec3>,
    /// The direction in which its own way leads.
    wish: Vec2,
    prospect: Prospect,
    pub(super) stalled: f32,
    pub(super) is_held_up: bool,
    /// Whether its lane takes a link that is paused.
    is_barred: bool,
    pub(super) bounds: Bounds,
    /// Whether it has the right of way. `None` until it has been heard.
    pub(super) verdict: Option<bool>,
}

impl Case {
    pub(super) fn new(mesh: &NavMesh, agent: &Agent, body: Body, booking: Box<Booking>) -> Self {
        let first_mile = booking.lane.tight_legs().next().map_or(f32::MAX, |leg| leg.miles[0]);
        let standing = match &booking.turn {
            _ if matches!(agent.footing, Footing::Link(_)) => Standing::Committed,
            Turn::Retreating(retreat) if retreat.lane.is_some() => Standing::Committed,
            Turn::Waiting | Turn::Retreating(_) => Standing::Outside,
            _ if first_mile < agent.mileage() + body.radius => Standing::Inside,
            Turn::Granted => Standing::Granted,
            Turn::Asking => Standing::Outside,
        };
        let is_paused = |width| matches!(width, Width::Link(link) if mesh.is_link_paused(link as usize));
        let mut case = Self {
            standing,
            priority: agent.settings.priority,
            target: agent.trip().map(|trip| trip.target),
            wish: (agent.heading.waypoint.point - body.centre).normalize_or_zero(),
            prospect: agent.prospect(),
            stalled: agent.progress.stalled,
            is_held_up: agent.progress.is_held_up(),
            is_barred: booking.lane.legs.iter().any(|leg| is_paused(leg.width)),
            bounds: Bounds::of([body.point()]),
            verdict: None,
            body,
            booking,
        };
        let (bounds, reach) = (
            case.bounds.union(case.lane().bounds()),
            Vec3::new(body.radius, body.head - body.feet, body.radius),
        );
        case.bounds = Bounds { min: bounds.min - 1.5 * reach, max: bounds.max + 1.5 * reach };
        case
    }

    /// The lane that it needs now.
    pub(super) fn lane(&self) -> &Lane {
        match &self.booking.turn {
            Turn::Retreating(Retreat { lane: Some(lane), .. }) => lane,
            _ => &self.booking.lane,
        }
    }

    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.standing, Reverse(self.priority), self.booking.ticket, self.body.place)
    }

    /// Where it stands, or is making for.
    pub(super) fn berth(&self) -> Vec3 {
        if let Turn::Retreating(retreat) = &self.booking.turn { retreat.refuge() } else { self.body.point() }
    }

    /// Whether both are bound for one goal, where they will gather rather than pass.
    pub(super) fn shares_goal(&self, target: Option<Vec3>, clearance: Clearance) -> bool {
        self.is_for_goal()
            && self.target.zip(target).is_some_and(|(ours, theirs)| ours.distance(theirs) < clearance.across)
    }

    pub(super) fn is_for_goal(&self) -> bool {
        !matches!(self.booking.turn, Turn::Retreating(Retreat { lane: Some(_), .. }))
    }

    /// Whether it would stop in the other's way before the other has come by.
    fn would_plug(&self, other: &Self, clearance: Clearance) -> bool {
        self.lane().stop.is_some_and(|stop| other.lane().is_barred_by(stop, clearance))
            && !other.shares_goal(self.target, clearance)
            && !self.lane().is_barred_by(other.body.point(), clearance.times(0.5))
    }

    /// Whether it stands in the way of one that is stuck, other than by being ahead in a queue that may yet move.
    fn blocks(&self, other: &Self, clearance: Clearance) -> bool {
        let offset = self.body.centre - other.body.centre;
        other.stalled > SECONDS_TO_JAM
            && (other.prospect.follows(self.prospect, offset) != Some(true)
                || other.stalled > 3.0 * SECONDS_TO_JAM)
            && other.wish.dot(offset) > 0.0
            && clearance.times(1.5).holds(self.body.point(), other.body.point())
            && other.lane().is_barred_by(self.body.point(), clearance)
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let clearance = Clearance::between(&self.body, &other.body);
        self.lane().opposes(other.lane(), clearance)
            || self.would_plug(other, clearance)
            || self.blocks(other, clearance)
            || (!other.is_for_goal() && other.lane().is_barred_by(self.body.point(), clearance))
    }
}

/// The cases of one round, in the order of their least x.
pub(super) struct Docket {
    pub(super) cases: Vec<Case>,
    pub(super) widest: f32,
    pub(super) round: u64,
}

impl Docket {
    /// The cases whose agents heed one with this body, and whose bounds meet a box.
    pub(super) fn near(&self, body: &Body, bounds: Bounds) -> impl Iterator<Item = (usize, &Case)> + Clone {
        let first = self.cases.partition_point(|case| case.bounds.min.x < bounds.min.x - self.widest);
        let run = (first..)
            .zip(&self.cases[first..])
            .take_while(move |(_, case)| case.bounds.min.x <= bounds.max.x);
        run.filter(move |(_, case)| case.bounds.overlaps(&bounds) && case.body.heeds(body))
    }

    pub(super) fn hear(&mut self, index: usize) {
        let case = &self.cases[index];
        let stream = match case.standing {
            Standing::Committed => Some(case.booking.stream),
            _ if case.is_barred || (!case.booking.is_settled && self.must_wait(case)) => None,
            Standing::Outside => self.stream_to_join(case),
            Standing::Inside | Standing::Granted => Some(case.booking.stream),
        };
        let is_granted = stream.is_some();
        if is_granted && !case.booking.is_settled {
            let is_upset = |(_, other): &(usize, &Case)| {
                other.verdict.is_none() && other.booking.is_settled && other.conflicts_with(case)
            };
            for upset in
                self.near(&case.body, case.bounds).filter(is_upset).map(|it| it.0).collect::<Vec<_>>()
            {
                self.cases[upset].booking.is_settled = false;
            }
        }
        self.cases[index].verdict = Some(is_granted);
        self.cases[index].booking.stream = stream.unwrap_or_default();
    }

    /// Once another has waited long for the other direction, a stream takes only those who were there when it began.
    fn stream_to_join(&self, case: &Case) -> Option<u64> {
        let opposes = |one: &Case, other: &Case| {
            one.lane().opposes(other.lane(), Clearance::between(&one.body, &other.body))
        };
        let is_overdue = |other: &Case| {
            other.priority > case.priority
                || other.booking.ticket.is_some_and(|it| it + PATIENCE < self.round)
        };
        let near = self.near(&case.body, case.bounds).map(|(_, other)| other);
        let mut waiting = near.clone().filter(|other| other.verdict == Some(false) && !other.is_barred);
        let Some(waiter) = waiting.find(|other| is_overdue(other) && opposes(case, other)) else {
            return Some(self.round);
        };
        let mut streams = near
            .filter(|other| other.verdict == Some(true) && Some(other.booking.stream) >= case.booking.ticket);
        streams
            .find(|other| waiter.priority <= case.priority && opposes(other, waiter))
            .map(|other| other.booking.stream)
    }

    fn must_wait(&self, case: &Case) -> bool {
        self.near(&case.body, case.bounds).any(|(_, other)| {
            let clearance = Clearance::between(&case.body, &other.body);
            match other.verdict {
                Some(true) => case.conflicts_with(other),
                Some(false) => false,
                // In a dead end, whoever goes deeper had better go first.
                None => {
                    case.standing > Standing::Inside
                        && matches!(other.booking.turn, Turn::Granted)
                        && case.would_plug(other, clearance)
                        && !other.would_plug(case, clearance)
                }
            }
        })
    }

    /// Whether an agent at this point would be in the way of one that has the right of way.
    pub(super) fn is_in_the_way(
        &self,
        body: &Body,
        point: Vec3,
        is_on: impl Fn(&Lane, Vec3, Clearance) -> bool,
    ) -> bool {
        let bounds = Bounds { min: point - body.radius, max: point + body.radius };
        self.near(body, bounds).any(|(_, other)| {
            other.verdict == Some(true) && is_on(other.lane(), point, Clearance::between(body, &other.body))
        })
    }
}
