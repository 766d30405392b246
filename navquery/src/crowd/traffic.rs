//! Gives each narrow passage and link one direction at a time.
//!
//! In each round, `docket` hears the agents' bookings. Those who lose wait, and if they are in the way of a lane
//! that has been granted, they retreat to a refuge.

use glam::{Vec2, Vec3};

use super::{
    booking::Turn,
    docket::{Case, Docket, Standing},
    lane::{Clearance, Lane},
    neighbours::{Body, Stance},
    refuge::{Flood, Hazards, Retreat},
    roster::Roster,
    survey::SECONDS_TO_JAM,
};
use crate::{NavMesh, plan::Bounds};

/// Bookings are heard this often, in seconds.
const ROUND: f32 = 0.09;

/// An agent that found no refuge tries again after so many rounds.
const ADJOURNMENT: u64 = 4;

/// One that has found no way out so many times running slips through the others.
const MOST_FAILURES: u8 = 10;

/// A retreat that has gained nothing for so many seconds is planned again.
const SECONDS_TO_RETHINK: f32 = 1.0;

/// How many places the searches for refuges may try in one round. The search that passes this still ends.
const FLOOD_BUDGET: usize = 600;

/// What one who must wait has to keep clear of.
struct Surroundings<'a> {
    docket: &'a Docket,
    case: &'a Case,
    /// Its neighbours that stand still.
    bystanders: Vec<(Body, Stance)>,
}

impl Surroundings<'_> {
    fn cases_at(&self, point: Vec3) -> impl Iterator<Item = (&Case, Clearance)> + Clone {
        let (body, reach) = (&self.case.body, self.case.body.radius);
        let near = self.docket.near(body, Bounds { min: point - reach, max: point + reach });
        near.map(move |(_, other)| (other, Clearance::between(body, &other.body)))
    }
}

impl Hazards for Surroundings<'_> {
    fn bars(&self, point: Vec3, may_pass_others: bool) -> bool {
        let start = self.case.body.point();
        let is_into = |centre: Vec3, clearance: Clearance| {
            clearance.times(0.95).holds(point, centre) && (point - start).dot(centre - start) > 0.0
        };
        let is_into_body = |body: &Body| is_into(body.point(), Clearance::between(body, &self.case.body));
        self.bystanders.iter().any(|(body, stance)| *stance == Stance::Fixed && is_into_body(body))
            || self.cases_at(point).filter(|(other, _)| other.verdict == Some(true)).any(
                |(other, clearance)| {
                    // Beyond where the other will stop, it would be shut in.
                    other
                        .lane()
                        .plug()
                        .is_some_and(|plug| is_into(plug, clearance) && !clearance.holds(start, plug))
                        || (!may_pass_others
                            && is_into_body(&other.body)
                            && other.lane().passes(start, clearance))
                },
            )
    }

    fn is_free(&self, point: Vec3) -> bool {
        let is_taken = |(other, clearance): (&Case, Clearance)| match other.verdict {
            Some(true) => {
                other.lane().passes(point, clearance.times(1.15))
                    || clearance.holds(point, other.body.point())
            }
            _ => clearance.holds(point, other.berth()),
        };
        let is_stood_on =
            |(body, _): &(Body, Stance)| Clearance::between(body, &self.case.body).holds(point, body.point());
        !self.cases_at(point).any(is_taken) && !self.bystanders.iter().any(is_stood_on)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Traffic {
    pub(super) round: u64,
    /// The seconds since the last round.
    pub(super) clock: f32,
    pub(super) flood: Flood,
}

impl Traffic {
    /// Holds a round, if one is due, for the agents at the `booked` places.
    pub(super) fn step(&mut self, meshes: &[&NavMesh], roster: &mut Roster, booked: &[usize], seconds: f32) {
        self.clock += seconds;
        if self.clock < ROUND {
            return;
        }
        (self.round, self.clock) = (self.round + 1, 0.0);
        let mut docket = self.gather(meshes, roster, booked);
        let mut order: Vec<usize> = (0..docket.cases.len()).collect();
        order.sort_by_cached_key(|&index| docket.cases[index].rank());
        order.iter().for_each(|&index| docket.hear(index));

        self.flood.tried = 0;
        for &index in &order {
            let place = docket.cases[index].body.place as usize;
            let turn = self.next_turn(meshes, roster, &docket, &docket.cases[index]);
            let (case, progress) = (&mut docket.cases[index], &mut roster.members[place].1.progress);
            case.booking.is_settled = case.verdict == Some(true)
                && case.standing != Standing::Committed
                && case.stalled < SECONDS_TO_JAM;
            match turn {
                Ruling::AsBefore => {}
                Ruling::Adjourn { is_sealed_in } => {
                    let booking = &mut case.booking;
                    (booking.turn, booking.adjourned_until) = (Turn::Waiting, self.round + ADJOURNMENT);
                    booking.failures = if is_sealed_in { booking.failures.saturating_add(1) } else { 0 };
                    if booking.failures > MOST_FAILURES {
                        progress.start_slipping();
                    }
                }
                Ruling::Take(turn) => {
                    if let Turn::Retreating(_) = turn {
                        (progress.gain, progress.idle) = (0.0, 0.0);
                    }
                    case.booking.turn = turn;
                }
            }
        }
        for case in docket.cases {
            let agent = &mut roster.members[case.body.place as usize].1;
            agent.booking = Some(case.booking);
            roster.faces[case.body.place as usize].stance = agent.stance();
        }
    }

    /// Takes the agents' bookings, and makes one for each that stands on a lane that has been granted.
    fn gather(&self, meshes: &[&NavMesh], roster: &mut Roster, booked: &[usize]) -> Docket {
        let open = |roster: &mut Roster, place: usize| {
            let agent = &mut roster.members[place].1;
            let mut booking = agent.booking.take().unwrap_or_else(|| agent.summons());
            booking.ticket.get_or_insert(self.round);
            Some(Case::new(meshes.get(agent.settings.profile)?, agent, agent.body(place), booking))
        };
        let mut cases: Vec<Case> = booked.iter().filter_map(|&place| open(roster, place)).collect();
        let mut summoned = Vec::new();
        for case in
            cases.iter().filter(|case| matches!(case.booking.turn, Turn::Granted) || !case.is_for_goal())
        {
            summoned.extend(roster.members[case.body.place as usize].1.glance.places().filter(|&place| {
                let (body, face) = (&roster.bodies[place], &roster.faces[place]);
                let clearance = Clearance::between(body, &case.body);
                (face.stance == Stance::Standing || (face.stance == Stance::Walking && !case.is_for_goal()))
                    && case.lane().is_barred_by(body.point(), clearance.times(0.95))
                    && !case.shares_goal(roster.members[place].1.trip().map(|trip| trip.target), clearance)
                    && booked.binary_search(&place).is_err()
            }));
        }
        summoned.sort_unstable();
        summoned.dedup();
        cases.extend(summoned.into_iter().filter_map(|place| open(roster, place)));
        cases.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        let widest = cases.iter().map(|case| case.bounds.max.x - case.bounds.min.x).fold(0.0, f32::max);
        Docket { cases, widest, round: self.round }
    }

    fn next_turn(&mut self, meshes: &[&NavMesh], roster: &Roster, docket: &Docket, case: &Case) -> Ruling {
        let (agent, body) = (&roster.members[case.body.place as usize].1, &case.body);
        let is_stuck = agent.progress.idle > SECONDS_TO_RETHINK;
        let is_on_a_lane =
            |point| docket.is_in_the_way(body, point, |lane, point, it| lane.passes(point, it.times(0.95)));
        match &case.booking.turn {
            Turn::Retreating(retreat) if retreat.is_over(body.point(), body.radius) => {
                return Ruling::Take(Turn::Waiting);
            }
            Turn::Retreating(Retreat { lane: Some(_), .. }) if agent.progress.idle > 2.0 * SECONDS_TO_JAM => {
                return Ruling::Take(Turn::Waiting);
            }
            Turn::Retreating(Retreat { lane: Some(_), .. }) => return Ruling::AsBefore,
            _ if case.verdict == Some(true) => return Ruling::Take(Turn::Granted),
            Turn::Retreating(retreat) if !is_stuck && !is_on_a_lane(retreat.refuge()) => {
                return Ruling::AsBefore;
            }
            _ if !is_on_a_lane(body.point()) => return Ruling::Take(Turn::Waiting),
            Turn::Retreating(_) if self.flood.tried > FLOOD_BUDGET => return Ruling::AsBefore,
            _ if self.flood.tried > FLOOD_BUDGET || self.round < case.booking.adjourned_until => {
                return Ruling::Take(Turn::Waiting);
            }
            _ => {}
        }
        let stands = |&place: &usize| {
            matches!(roster.faces[place].stance, Stance::Fixed | Stance::Standing)
                && roster.faces[place].motion.wish == Vec2::ZERO
        };
        let bystanders = agent
            .glance
            .places()
            .filter(stands)
            .map(|it| (roster.bodies[it], roster.faces[it].stance))
            .collect();
        let (around, mesh) = (Surroundings { docket, case, bystanders }, meshes[agent.settings.profile]);
        let must_move = docket.is_in_the_way(body, body.point(), Lane::is_barred_by);
        if let Some(retreat) = self.flood.find_refuge(mesh, agent, &around, must_move) {
            return Ruling::Take(Turn::Retreating(retreat));
        }
        // Two that have each other cornered cannot both go first. Nor is it cornered by a lane that goes through, until that has been stopped.
        let is_barring = |other: &Case, clearance| {
            other.verdict == Some(true) && other.lane().is_barred_by(body.point(), clearance)
        };
        let mut barred =
            around.cases_at(body.point()).filter(|&(other, it)| is_barring(other, it)).map(|it| it.0);
        let is_cornered = barred.clone().all(Case::is_for_goal)
            && barred.any(|other| other.is_held_up || other.lane().plug().is_some());
        if !is_cornered {
            return Ruling::Adjourn { is_sealed_in: false };
        }
        let way_out = self.flood.find_way_out(mesh, agent, &around);
        way_out
            .map_or(Ruling::Adjourn { is_sealed_in: true }, |retreat| Ruling::Take(Turn::Retreating(retreat)))
    }
}

enum Ruling {
    AsBefore,
    Take(Turn),
    /// It is in the way, and has nowhere to go for now.
    Adjourn {
        is_sealed_in: bool,
    },
}
