//! Turns where an agent wants to go into a velocity that its neighbours and the walls allow.
//!
//! Reciprocal avoidance alone locks solid in a doorway, where nobody has a reason to go back. So an agent that
//! is held up presses on those in its way, and whoever has the weaker claim makes room and passes the pressure
//! on, with the claim of its source. This is priority inheritance (Okumura, Machida, Défago and Tamura,
//! "Priority inheritance with backtracking for iterative multi-agent path finding", 2019) without the grid.

use glam::Vec2;

use super::{
    neighbours::Neighbour,
    orca::{self, Limit},
};
use crate::crowd::agent::{Claim, Motion, Stance, Urgency};

/// Impatience runs from 0 to 1. Near the top, giving way gently has plainly failed.
const OUT_OF_PATIENCE: f32 = 0.95;
/// The share that one who is pushed takes over, so that it dies away within a few agents.
const IMPATIENCE_PASSED_ON: f32 = 0.6;
/// How far agents who meet head on lean aside: too little to see at first, and this much more with impatience.
const LEAN: [f32; 2] = [0.02, 0.2];

/// How many seconds ahead agents avoid each other.
pub(super) const AGENT_HORIZON: f32 = 1.0;

/// How many seconds ahead they avoid walls.
pub(super) const WALL_HORIZON: f32 = 0.2;

/// An agent is held up while it makes less than this share of the progress that it wishes.
const HELD_UP: f32 = 0.7;
const SECONDS_TO_FRET: f32 = 0.3;
const SECONDS_TO_CALM: f32 = 1.0;

/// The least cosine between a wish and a direction for the one to count as heading along the other.
const IN_THE_WAY: f32 = 0.2;

/// The share of its speed at which an agent makes room.
const GIVING_WAY_PACE: f32 = 0.6;
const SHUFFLING_PACE: f32 = 0.25;

/// The gap that agents try to keep, as a share of the radius.
const ELBOW_ROOM: f32 = 0.05;

/// Long enough to get out of a corner.
const SECONDS_OF_DEFIANCE: f32 = 1.0;

/// The share of avoiding each other that falls to the one with the higher priority.
const SENIOR_SHARE: f32 = 0.1;

/// An agent with no wish to move ignores a nudge of less than this share of its speed, and so comes to rest.
const LEAST_NUDGE: f32 = 0.01;

/// One agent's problem for one step.
pub(super) struct Situation<'a> {
    pub(super) radius: f32,
    pub(super) speed: f32,
    pub(super) acceleration: f32,
    pub(super) priority: u8,
    pub(super) stance: Stance,
    /// Whether it made room for another in the last step.
    pub(super) was_yielding: bool,
    /// Whether walls took most of its last stride.
    pub(super) was_stopped: bool,
    pub(super) is_in_passage: bool,
    /// Whether its wish is an order from the game.
    pub(super) is_driven: bool,
    /// The last velocity and impatience, with the agent's own wish and claim.
    pub(super) motion: Motion,
    pub(super) neighbours: &'a [Neighbour],
    /// The walls that face the agent, relative to it, with the agent on their left.
    pub(super) walls: &'a [[Vec2; 2]],
    pub(super) seconds: f32,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    limits: Vec<Limit>,
    spare: Vec<Limit>,
}

impl Situation<'_> {
    pub(super) fn resolve(&self, scratch: &mut Scratch) -> Motion {
        if self.is_driven {
            let impatience = f32::from(self.motion.wish != Vec2::ZERO);
            return Motion {
                velocity: self.keep_apart(self.motion.wish, scratch),
                impatience,
                ..self.motion
            };
        }
        let motion @ Motion { velocity: last, wish, impatience, .. } = self.give_way();
        let behind = self.queueing_speed();
        let most = behind.filter(|_| wish == self.motion.wish).unwrap_or(f32::MAX);
        let chosen = if self.stance == Stance::Fixed {
            wish
        } else {
            self.avoid(wish.clamp_length_max(most), scratch)
        };
        let chosen =
            if wish == Vec2::ZERO && chosen.length() < LEAST_NUDGE * self.speed { wish } else { chosen };
        let smooth = last + (chosen - last).clamp_length_max(self.acceleration * self.seconds);
        let velocity = self.keep_apart(smooth, scratch);

        let is_held_up =
            self.was_stopped || (chosen + velocity - smooth).dot(wish) < HELD_UP * wish.length_squared();
        let change = self.seconds / if is_held_up { SECONDS_TO_FRET } else { -SECONDS_TO_CALM };
        let defiance = (motion.defiance - self.seconds).max(0.0);
        Motion {
            velocity,
            impatience: (impatience + change).clamp(0.0, 1.0),
            defiance,
            is_queueing: most < HELD_UP * wish.length(),
            is_hemmed_in: behind.is_some() || !self.walls.is_empty(),
            ..motion
        }
    }

    /// Whether a neighbour is ahead of us, if both are in one queue.
    fn is_ahead(&self, other: &Neighbour) -> Option<bool> {
        let (ours, theirs) = (&self.motion, &other.signal.motion);
        let is_ahead = ours
            .outlook
            .follows(theirs.outlook, other.offset, other.wider_by(self.radius))
            .filter(|_| self.priority == other.signal.priority)?;
        Some(if ours.defiance == theirs.defiance { is_ahead } else { theirs.defiance > ours.defiance })
    }

    /// The speed that leaves room to those ahead. `None` if it is free to overtake them.
    fn queueing_speed(&self) -> Option<f32> {
        let direction = self.motion.wish.normalize_or_zero();
        let is_followed = |other: &&Neighbour| {
            (self.is_in_passage || (other.signal.motion.is_impatient() && other.signal.motion.is_hemmed_in))
                && self.is_ahead(other) == Some(true)
        };
        let speeds = self
            .solid()
            .filter(is_followed)
            .map(|it| self.motion.outlook.speed_behind(it, direction, self.radius));
        speeds.reduce(f32::min)
    }

    /// The neighbours that it cannot walk through.
    fn solid(&self) -> impl Iterator<Item = &Neighbour> {
        self.neighbours
            .iter()
            .filter(|other| self.stance != Stance::Slipping || other.signal.stance == Stance::Fixed)
    }

    /// Our motion under the strongest claim that presses on us.
    fn give_way(&self) -> Motion {
        let own = self.motion;
        let presses = |other: &&Neighbour| {
            let theirs = &other.signal.motion;
            other.gap < self.radius
                && theirs.is_impatient()
                && !theirs.is_queueing
                && match self.is_ahead(other) {
                    Some(is_ahead)
                        if theirs.defiance == 0.0
                            && own.defiance == 0.0
                            && (is_ahead || theirs.claim.hands == 0) =>
                    {
                        is_ahead && other.gap < 4.0 * ELBOW_ROOM * self.radius
                    }
                    _ => theirs.claim.outranks(own.claim),
                }
                && theirs.wish.normalize_or_zero().dot(other.direction) < -IN_THE_WAY
        };
        let strongest = (self.solid().filter(presses)).reduce(|best, other| {
            if other.signal.motion.claim < best.signal.motion.claim { other } else { best }
        });
        let Some(other) = strongest.filter(|_| self.stance != Stance::Fixed) else { return own };

        let theirs = &other.signal.motion;
        let claim = Claim { hands: theirs.claim.hands.saturating_add(1), ..theirs.claim };
        let (away, onward) = (-other.direction, theirs.wish.normalize_or_zero());
        if own.claim.rank != Claim::STANDING && own.wish.normalize_or_zero().dot(away) > IN_THE_WAY {
            return Motion { claim, ..own };
        }
        let aside = onward.perp() * onward.perp_dot(away).signum();
        let (way, pace) =
            match (own.claim.rank == Claim::STANDING, theirs.claim.hands, own.impatience > OUT_OF_PATIENCE) {
                // A rank parts, and shuffles along, so that it can close again in the same order.
                (true, 0, false) => (aside + away * 0.2, SHUFFLING_PACE),
                (true, _, false) => (away, SHUFFLING_PACE),
                // Back along its own way, which cannot be into a corner.
                _ if self.is_ahead(other) == Some(true) => {
                    (away - own.wish.normalize_or_zero(), SHUFFLING_PACE)
                }
                // Aside if there is room. A wall turns that into backing out.
                _ => (away + aside + onward * 0.3, GIVING_WAY_PACE),
            };
        let wish = way.normalize_or_zero() * self.speed * pace;
        // Pressed into a corner, it must go first. This is the backtracking.
        let is_stuck = own.impatience == 1.0
            && own.velocity.length() < self.speed / 20.0
            && own.wish != Vec2::ZERO
            && own.claim.rank != Claim::STANDING;
        let is_behind = |it: &Neighbour| it.gap < self.radius / 4.0 && it.direction.dot(wish) > 0.0;
        if is_stuck
            && self.was_yielding
            && theirs.claim.rank > Urgency::Defiant as u16
            && !self.solid().any(is_behind)
        {
            return Motion { defiance: SECONDS_OF_DEFIANCE, ..own };
        }
        Motion {
            wish,
            claim,
            impatience: own.impatience.max(IMPATIENCE_PASSED_ON * theirs.impatience),
            ..own
        }
    }

    /// The limits of the walls that the agent is abreast of. It slides along any other that it meets: their
    /// limits would leave no way through a narrow gap.
    fn wall_limits(&self, velocity: Vec2, horizon: f32) -> impl Iterator<Item = Limit> {
        let is_abreast = |&&[from, to]: &&[Vec2; 2]| from.dot(to - from) <= 0.0 && to.dot(to - from) >= 0.0;
        self.walls.iter().filter(is_abreast).map(move |&[from, to]| Limit::wall(from, to, velocity, horizon))
    }

    /// Our share of avoiding a neighbour.
    fn share(&self, other: &Neighbour) -> f32 {
        match (other.signal.stance, self.stance) {
            (Stance::Fixed | Stance::Crossing, _) => 1.0,
            (Stance::Walking, Stance::Walking) if self.priority > other.signal.priority => SENIOR_SHARE,
            (Stance::Walking, Stance::Walking) if self.priority < other.signal.priority => 1.0 - SENIOR_SHARE,
            _ => 0.5,
        }
    }

    /// The velocity nearest to the wish that meets nothing soon.
    fn avoid(&self, wish: Vec2, scratch: &mut Scratch) -> Vec2 {
        if self.solid().next().is_none() {
            return wish;
        }
        let Motion { velocity, impatience, .. } = self.motion;
        let Scratch { limits, spare } = scratch;
        let soon = WALL_HORIZON.max(self.seconds);
        limits.clear();
        limits.extend(self.wall_limits(velocity.midpoint(wish), soon));
        let hard = limits.len();
        // In a crush, looking far ahead only makes everyone stand still.
        let is_standing = self.motion.claim.rank == Claim::STANDING;
        let horizon = if is_standing { soon } else { AGENT_HORIZON + (soon - AGENT_HORIZON) * impatience };
        limits.extend(self.solid().map(|other| {
            let distance = other.offset.length().max(self.radius * 1e-3);
            let reach = other.touch + self.radius * ELBOW_ROOM;
            let horizon = if distance < reach { soon } else { horizon };
            Limit::agent(
                other.direction * distance,
                reach,
                velocity,
                other.signal.motion.velocity,
                horizon,
                self.share(other),
            )
        }));
        // Everyone leans the same way, which settles a meeting that is exactly head on.
        let opposes =
            |other: &Neighbour| other.direction.dot(wish) > 0.0 && other.signal.motion.wish.dot(wish) <= 0.0;
        let lean =
            if !is_standing && self.solid().any(opposes) { LEAN[0] + LEAN[1] * impatience } else { 0.0 };
        // The corridor knows the walls best. They count only once others force a change.
        if lean == 0.0 && limits[hard..].iter().all(|limit| limit.excess(wish) <= 0.0) {
            return wish;
        }
        orca::solve(limits, hard, self.speed, wish + wish.perp() * lean, spare)
    }

    /// Takes at most half of the gap to each neighbour, as they do, so no two can come to overlap (Zhou, Wang,
    /// Bandyopadhyay and Schwager, "Fast, on-line collision avoidance using buffered Voronoi cells", 2017).
    fn keep_apart(&self, velocity: Vec2, scratch: &mut Scratch) -> Vec2 {
        let halfway = |other: &Neighbour| Limit {
            normal: other.direction,
            most: other.gap.max(0.0) / (2.0 * self.seconds),
        };
        let speed = velocity.length();
        scratch.limits.clear();
        scratch.limits.extend(self.solid().map(halfway).filter(|limit| limit.most < speed));
        if scratch.limits.iter().all(|limit| limit.excess(velocity) <= 0.0) {
            return velocity;
        }
        scratch.limits.extend(self.wall_limits(velocity, self.seconds));
        orca::solve(&scratch.limits, scratch.limits.len(), speed, velocity, &mut scratch.spare)
    }

    /// How much of a move keeps to our half of every gap.
    pub(super) fn safe_share(&self, moved: Vec2) -> f32 {
        let share = |other: &Neighbour| {
            let (approach, most) = (moved.dot(other.direction), other.gap.max(0.0) / 2.0);
            if approach > most + self.radius * 1e-3 { most / approach } else { 1.0 }
        };
        self.solid().map(share).fold(1.0, f32::min)
    }
}
