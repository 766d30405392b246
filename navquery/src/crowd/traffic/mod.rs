//! Gives each narrow passage and link one direction at a time.
//!
//! In each round, `round` hears the agents' bookings. Those who lose wait, and if they are in the way of a transit
//! that has been granted, they retreat to a refuge.

mod refuge;
mod round;
mod survey;

use glam::{Vec2, Vec3};

use self::{
    refuge::{Hazards, RefugeSearch},
    round::{Bid, Precedence, Round},
};
use super::{
    agent::{Body, Clearance, Retreat, SECONDS_TO_JAM, Stance, Transit, Turn},
    roster::Roster,
};
use crate::{NavMesh, plan::Bounds};

/// Shares of the clearance between two agents. One that only touches another is not in its way, and a refuge lies
/// a little further off than that, so that an agent who stops just short of it is still clear.
const INTRUDING: f32 = 0.95;
const WELL_CLEAR: f32 = 1.15;

/// Bookings are decided this often, in seconds.
const ROUND: f32 = 0.09;

/// An agent that found no refuge tries again after so many rounds.
const ROUNDS_TO_RETRY: u64 = 4;

/// One that has found no way out so many times running slips through the others.
const MOST_FAILURES: u8 = 10;

/// A retreat that has gained nothing for so many seconds is planned again.
const SECONDS_TO_RETHINK: f32 = 1.0;

/// How many places the searches for refuges may try in one round. The search that passes this still ends.
const REFUGE_BUDGET: usize = 600;

/// What one who must wait has to keep clear of.
struct Surroundings<'a> {
    round: &'a Round,
    bid: &'a Bid,
    /// Its neighbours that stand still.
    bystanders: Vec<(Body, Stance)>,
}

impl Surroundings<'_> {
    fn bids_at(&self, point: Vec3) -> impl Iterator<Item = (&Bid, Clearance)> + Clone {
        let (body, reach) = (&self.bid.body, self.bid.body.radius);
        let near = self.round.near(body, Bounds { min: point - reach, max: point + reach });
        near.map(move |(_, other)| (other, Clearance::between(body, &other.body)))
    }
}

impl Hazards for Surroundings<'_> {
    fn bars(&self, point: Vec3, may_pass_others: bool) -> bool {
        let start = self.bid.body.point();
        let is_into = |centre: Vec3, clearance: Clearance| {
            clearance.times(INTRUDING).holds(point, centre) && (point - start).dot(centre - start) > 0.0
        };
        let is_into_body = |body: &Body| is_into(body.point(), Clearance::between(body, &self.bid.body));
        self.bystanders.iter().any(|(body, stance)| *stance == Stance::Fixed && is_into_body(body))
            || self.bids_at(point).filter(|(other, _)| other.is_granted == Some(true)).any(
                |(other, clearance)| {
                    // Beyond where the other will stop, it would be shut in.
                    other
                        .transit()
                        .plug()
                        .is_some_and(|plug| is_into(plug, clearance) && !clearance.holds(start, plug))
                        || (!may_pass_others
                            && is_into_body(&other.body)
                            && other.transit().passes(start, clearance))
                },
            )
    }

    fn is_free(&self, point: Vec3) -> bool {
        let is_taken = |(other, clearance): (&Bid, Clearance)| match other.is_granted {
            Some(true) => {
                other.transit().passes(point, clearance.times(WELL_CLEAR))
                    || clearance.holds(point, other.body.point())
            }
            _ => clearance.holds(point, other.station()),
        };
        let is_stood_on =
            |(body, _): &(Body, Stance)| Clearance::between(body, &self.bid.body).holds(point, body.point());
        !self.bids_at(point).any(is_taken) && !self.bystanders.iter().any(is_stood_on)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) round: u64,
    /// The seconds since the last round.
    pub(crate) clock: f32,
    search: RefugeSearch,
}

impl Traffic {
    /// Holds a round, if one is due, for the agents at the `booked` places.
    pub(crate) fn step(&mut self, meshes: &[&NavMesh], roster: &mut Roster, booked: &[usize], seconds: f32) {
        self.clock += seconds;
        if self.clock < ROUND {
            return;
        }
        (self.round, self.clock) = (self.round + 1, 0.0);
        let mut round = self.gather(meshes, roster, booked);
        let mut order: Vec<usize> = (0..round.bids.len()).collect();
        order.sort_by_cached_key(|&index| round.bids[index].rank());
        order.iter().for_each(|&index| round.decide(index));

        self.search.tried = 0;
        for &index in &order {
            let place = round.bids[index].body.place as usize;
            let turn = self.next_turn(meshes, roster, &round, &round.bids[index]);
            let (bid, progress) = (&mut round.bids[index], &mut roster.members[place].1.progress);
            bid.booking.is_settled = bid.is_granted == Some(true)
                && bid.precedence != Precedence::Committed
                && bid.stalled < SECONDS_TO_JAM;
            match turn {
                Decision::AsBefore => {}
                Decision::Retry { is_sealed_in } => {
                    let booking = &mut bid.booking;
                    (booking.turn, booking.retry_round) = (Turn::Waiting, self.round + ROUNDS_TO_RETRY);
                    booking.failures = if is_sealed_in { booking.failures.saturating_add(1) } else { 0 };
                    if booking.failures > MOST_FAILURES {
                        progress.start_slipping();
                    }
                }
                Decision::Take(turn) => {
                    if let Turn::Retreating(_) = turn {
                        (progress.gain, progress.idle) = (0.0, 0.0);
                    }
                    bid.booking.turn = turn;
                }
            }
        }
        for bid in round.bids {
            let agent = &mut roster.members[bid.body.place as usize].1;
            agent.booking = Some(bid.booking);
            roster.signals[bid.body.place as usize].stance = agent.stance();
        }
    }

    /// Takes the agents' bookings, and makes one for each that stands on a transit that has been granted.
    fn gather(&self, meshes: &[&NavMesh], roster: &mut Roster, booked: &[usize]) -> Round {
        let open = |roster: &mut Roster, place: usize| {
            let agent = &mut roster.members[place].1;
            let mut booking = agent.booking.take().unwrap_or_else(|| agent.booking_in_place());
            booking.ticket.get_or_insert(self.round);
            Some(Bid::new(meshes.get(agent.settings.profile)?, agent, agent.body(place), booking))
        };
        let mut bids: Vec<Bid> = booked.iter().filter_map(|&place| open(roster, place)).collect();
        let mut in_the_way = Vec::new();
        for bid in bids.iter().filter(|bid| matches!(bid.booking.turn, Turn::Granted) || !bid.is_for_goal()) {
            in_the_way.extend(roster.members[bid.body.place as usize].1.nearest.places().filter(|&place| {
                let (body, signal) = (&roster.bodies[place], &roster.signals[place]);
                let clearance = Clearance::between(body, &bid.body);
                (signal.stance == Stance::Standing
                    || (signal.stance == Stance::Walking && !bid.is_for_goal()))
                    && bid.transit().is_barred_by(body.point(), clearance.times(INTRUDING))
                    && !bid.shares_goal(roster.members[place].1.trip().map(|trip| trip.target), clearance)
                    && booked.binary_search(&place).is_err()
            }));
        }
        in_the_way.sort_unstable();
        in_the_way.dedup();
        bids.extend(in_the_way.into_iter().filter_map(|place| open(roster, place)));
        bids.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        let widest = bids.iter().map(|bid| bid.bounds.max.x - bid.bounds.min.x).fold(0.0, f32::max);
        Round { bids, widest, number: self.round }
    }

    fn next_turn(&mut self, meshes: &[&NavMesh], roster: &Roster, round: &Round, bid: &Bid) -> Decision {
        let (agent, body) = (&roster.members[bid.body.place as usize].1, &bid.body);
        let is_stuck = agent.progress.idle > SECONDS_TO_RETHINK;
        let is_on_a_transit = |point| {
            round.is_in_the_way(body, point, |transit, point, it| transit.passes(point, it.times(INTRUDING)))
        };
        match &bid.booking.turn {
            Turn::Retreating(retreat) if retreat.is_over(body.point(), body.radius) => {
                return Decision::Take(Turn::Waiting);
            }
            Turn::Retreating(Retreat { transit: Some(_), .. })
                if agent.progress.idle > 2.0 * SECONDS_TO_JAM =>
            {
                return Decision::Take(Turn::Waiting);
            }
            Turn::Retreating(Retreat { transit: Some(_), .. }) => return Decision::AsBefore,
            _ if bid.is_granted == Some(true) => return Decision::Take(Turn::Granted),
            Turn::Retreating(retreat) if !is_stuck && !is_on_a_transit(retreat.refuge()) => {
                return Decision::AsBefore;
            }
            _ if !is_on_a_transit(body.point()) => return Decision::Take(Turn::Waiting),
            Turn::Retreating(_) if self.search.tried > REFUGE_BUDGET => return Decision::AsBefore,
            _ if self.search.tried > REFUGE_BUDGET || self.round < bid.booking.retry_round => {
                return Decision::Take(Turn::Waiting);
            }
            _ => {}
        }
        let stands = |&place: &usize| {
            matches!(roster.signals[place].stance, Stance::Fixed | Stance::Standing)
                && roster.signals[place].motion.wish == Vec2::ZERO
        };
        let bystanders = agent
            .nearest
            .places()
            .filter(stands)
            .map(|it| (roster.bodies[it], roster.signals[it].stance))
            .collect();
        let (around, mesh) = (Surroundings { round, bid, bystanders }, meshes[agent.settings.profile]);
        let must_move = round.is_in_the_way(body, body.point(), Transit::is_barred_by);
        if let Some(retreat) = self.search.find_refuge(mesh, agent, &around, must_move) {
            return Decision::Take(Turn::Retreating(retreat));
        }
        // Two that have each other cornered cannot both go first. Nor is it cornered by a transit that goes through, until that has been stopped.
        let is_barring = |other: &Bid, clearance| {
            other.is_granted == Some(true) && other.transit().is_barred_by(body.point(), clearance)
        };
        let mut barred =
            around.bids_at(body.point()).filter(|&(other, it)| is_barring(other, it)).map(|it| it.0);
        let is_cornered = barred.clone().all(Bid::is_for_goal)
            && barred.any(|other| other.is_held_up || other.transit().plug().is_some());
        if !is_cornered {
            return Decision::Retry { is_sealed_in: false };
        }
        let way_out = self.search.find_way_out(mesh, agent, &around);
        way_out.map_or(Decision::Retry { is_sealed_in: true }, |retreat| {
            Decision::Take(Turn::Retreating(retreat))
        })
    }
}

enum Decision {
    AsBefore,
    Take(Turn),
    /// It is in the way, and has nowhere to go for now.
    Retry {
        is_sealed_in: bool,
    },
}
