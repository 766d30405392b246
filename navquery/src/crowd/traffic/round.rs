//! Decides who has the right of way.
//!
//! Bookings are decided in order: those already inside first, then by priority, then first come. One is granted
//! unless it conflicts with one granted before it. This is prioritised planning (Erdmann and Lozano-Pérez, "On
//! multiple moving objects", 1987), used only where avoidance cannot work.

use std::cmp::Reverse;

use glam::{Vec2, Vec3};

use crate::crowd::agent::{
    Agent, Body, Booking, Clearance, Outlook, Retreat, SECONDS_TO_JAM, Support, Transit, Turn, Width,
};
use crate::{NavMesh, plan::Bounds};

/// Once an agent has waited for so many rounds, nobody else may join the stream that it waits for.
const PATIENCE: u64 = 30;

/// The order in which bookings are decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    /// It is on a link, or has to get out past those who have the right of way.
    Committed,
    Inside,
    Granted,
    Outside,
}

/// A booking during a round.
pub(super) struct Bid {
    pub(super) body: Body,
    pub(super) booking: Box<Booking>,
    pub(super) precedence: Precedence,
    priority: u8,
    /// Where its trip ends.
    target: Option<Vec3>,
    /// The direction in which its own way leads.
    wish: Vec2,
    outlook: Outlook,
    pub(super) stalled: f32,
    pub(super) is_held_up: bool,
    /// Whether its transit takes a link that is paused.
    is_barred: bool,
    pub(super) bounds: Bounds,
    /// Whether it has the right of way. `None` until it has been decided.
    pub(super) is_granted: Option<bool>,
}

impl Bid {
    pub(super) fn new(mesh: &NavMesh, agent: &Agent, body: Body, booking: Box<Booking>) -> Self {
        let first_mile = booking.transit.tight_legs().next().map_or(f32::MAX, |leg| leg.miles[0]);
        let precedence = match &booking.turn {
            _ if matches!(agent.support, Support::Link(_)) => Precedence::Committed,
            Turn::Retreating(retreat) if retreat.transit.is_some() => Precedence::Committed,
            Turn::Waiting | Turn::Retreating(_) => Precedence::Outside,
            _ if first_mile < agent.mileage() + body.radius => Precedence::Inside,
            Turn::Granted => Precedence::Granted,
            Turn::Asking => Precedence::Outside,
        };
        let is_paused = |width| matches!(width, Width::Link(link) if mesh.is_link_paused(link as usize));
        let mut bid = Self {
            precedence,
            priority: agent.settings.priority,
            target: agent.trip().map(|trip| trip.target),
            wish: (agent.heading.waypoint.point - body.centre).normalize_or_zero(),
            outlook: agent.outlook(),
            stalled: agent.progress.stalled,
            is_held_up: agent.progress.is_held_up(),
            is_barred: booking.transit.legs.iter().any(|leg| is_paused(leg.width)),
            bounds: Bounds::of([body.point()]),
            is_granted: None,
            body,
            booking,
        };
        let (bounds, reach) = (
            bid.bounds.union(bid.transit().bounds()),
            Vec3::new(body.radius, body.head - body.feet, body.radius),
        );
        bid.bounds = Bounds { min: bounds.min - 1.5 * reach, max: bounds.max + 1.5 * reach };
        bid
    }

    /// The transit that it needs now.
    pub(super) fn transit(&self) -> &Transit {
        match &self.booking.turn {
            Turn::Retreating(Retreat { transit: Some(transit), .. }) => transit,
            _ => &self.booking.transit,
        }
    }

    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.precedence, Reverse(self.priority), self.booking.ticket, self.body.place)
    }

    /// Where it stands, or is making for.
    pub(super) fn station(&self) -> Vec3 {
        if let Turn::Retreating(retreat) = &self.booking.turn { retreat.refuge() } else { self.body.point() }
    }

    /// Whether both are bound for one goal, where they will gather rather than pass.
    pub(super) fn shares_goal(&self, target: Option<Vec3>, clearance: Clearance) -> bool {
        self.is_for_goal()
            && self.target.zip(target).is_some_and(|(ours, theirs)| ours.distance(theirs) < clearance.across)
    }

    pub(super) fn is_for_goal(&self) -> bool {
        !matches!(self.booking.turn, Turn::Retreating(Retreat { transit: Some(_), .. }))
    }

    /// Whether it would stop in the other's way before the other has come by.
    fn would_plug(&self, other: &Self, clearance: Clearance) -> bool {
        self.transit().stop.is_some_and(|stop| other.transit().is_barred_by(stop, clearance))
            && !other.shares_goal(self.target, clearance)
            && !self.transit().is_barred_by(other.body.point(), clearance.times(0.5))
    }

    /// Whether it stands in the way of one that is stuck, other than by being ahead in a queue that may yet move.
    fn blocks(&self, other: &Self, clearance: Clearance) -> bool {
        let offset = self.body.centre - other.body.centre;
        other.stalled > SECONDS_TO_JAM
            && (other.outlook.follows(self.outlook, offset, self.body.radius - other.body.radius)
                != Some(true)
                || other.stalled > 3.0 * SECONDS_TO_JAM)
            && other.wish.dot(offset) > 0.0
            && clearance.times(1.5).holds(self.body.point(), other.body.point())
            && other.transit().is_barred_by(self.body.point(), clearance)
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let clearance = Clearance::between(&self.body, &other.body);
        self.transit().opposes(other.transit(), clearance)
            || self.would_plug(other, clearance)
            || self.blocks(other, clearance)
            || (!other.is_for_goal() && other.transit().is_barred_by(self.body.point(), clearance))
    }
}

/// The bids of one round, in the order of their least x.
pub(super) struct Round {
    pub(super) bids: Vec<Bid>,
    pub(super) widest: f32,
    pub(super) number: u64,
}

impl Round {
    /// The bids whose agents heed one with this body, and whose bounds meet a box.
    pub(super) fn near(&self, body: &Body, bounds: Bounds) -> impl Iterator<Item = (usize, &Bid)> + Clone {
        let first = self.bids.partition_point(|bid| bid.bounds.min.x < bounds.min.x - self.widest);
        let run =
            (first..).zip(&self.bids[first..]).take_while(move |(_, bid)| bid.bounds.min.x <= bounds.max.x);
        run.filter(move |(_, bid)| bid.bounds.overlaps(&bounds) && bid.body.heeds(body))
    }

    pub(super) fn decide(&mut self, index: usize) {
        let bid = &self.bids[index];
        let stream = match bid.precedence {
            Precedence::Committed => Some(bid.booking.stream),
            _ if bid.is_barred || (!bid.booking.is_settled && self.must_wait(bid)) => None,
            Precedence::Outside => self.stream_to_join(bid),
            Precedence::Inside | Precedence::Granted => Some(bid.booking.stream),
        };
        let is_granted = stream.is_some();
        if is_granted && !bid.booking.is_settled {
            let is_upset = |(_, other): &(usize, &Bid)| {
                other.is_granted.is_none() && other.booking.is_settled && other.conflicts_with(bid)
            };
            for upset in self.near(&bid.body, bid.bounds).filter(is_upset).map(|it| it.0).collect::<Vec<_>>()
            {
                self.bids[upset].booking.is_settled = false;
            }
        }
        self.bids[index].is_granted = Some(is_granted);
        self.bids[index].booking.stream = stream.unwrap_or_default();
    }

    /// Once another has waited long for the other direction, a stream takes only those who were there when it began.
    fn stream_to_join(&self, bid: &Bid) -> Option<u64> {
        let opposes = |one: &Bid, other: &Bid| {
            one.transit().opposes(other.transit(), Clearance::between(&one.body, &other.body))
        };
        let is_overdue = |other: &Bid| {
            other.priority > bid.priority
                || other.booking.ticket.is_some_and(|it| it + PATIENCE < self.number)
        };
        let near = self.near(&bid.body, bid.bounds).map(|(_, other)| other);
        let mut waiting = near.clone().filter(|other| other.is_granted == Some(false) && !other.is_barred);
        let Some(waiter) = waiting.find(|other| is_overdue(other) && opposes(bid, other)) else {
            return Some(self.number);
        };
        let mut streams = near.filter(|other| {
            other.is_granted == Some(true) && Some(other.booking.stream) >= bid.booking.ticket
        });
        streams
            .find(|other| waiter.priority <= bid.priority && opposes(other, waiter))
            .map(|other| other.booking.stream)
    }

    fn must_wait(&self, bid: &Bid) -> bool {
        self.near(&bid.body, bid.bounds).any(|(_, other)| {
            let clearance = Clearance::between(&bid.body, &other.body);
            match other.is_granted {
                Some(true) => bid.conflicts_with(other),
                Some(false) => false,
                // In a dead end, whoever goes deeper had better go first.
                None => {
                    bid.precedence > Precedence::Inside
                        && matches!(other.booking.turn, Turn::Granted)
                        && bid.would_plug(other, clearance)
                        && !other.would_plug(bid, clearance)
                }
            }
        })
    }

    /// Whether an agent at this point would be in the way of one that has the right of way.
    pub(super) fn is_in_the_way(
        &self,
        body: &Body,
        point: Vec3,
        is_on: impl Fn(&Transit, Vec3, Clearance) -> bool,
    ) -> bool {
        let bounds = Bounds { min: point - body.radius, max: point + body.radius };
        self.near(body, bounds).any(|(_, other)| {
            other.is_granted == Some(true)
                && is_on(other.transit(), point, Clearance::between(body, &other.body))
        })
    }
}
