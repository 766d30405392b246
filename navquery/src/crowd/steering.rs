//! Turns where an agent wants to go into a velocity that its neighbours and the walls allow.
//!
//! Reciprocal avoidance alone locks solid in a doorway, where nobody has a reason to go back. So an agent that
//! is held up presses on those in its way, and whoever has farther to go makes room and passes the pressure
//! on, with the claim of its source. This is priority inheritance (Okumura, Machida, Défago and Tamura,
//! "Priority inheritance with backtracking for iterative multi-agent path finding", 2019) without the grid.

use glam::Vec2;

use super::orca::{self, Limit};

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

/// The gap that agents try to keep, as a share of the radius.
const ELBOW_ROOM: f32 = 0.05;

/// A claim lapses after passing through so many hands, in case it is going round in a circle.
const MOST_HANDS: u32 = 64;

/// A right of way. The lesser is the stronger.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Claim {
    /// How far its source has to go. Infinite for one who stands, and so claims nothing.
    pub(super) distance: f32,
    pub(super) source: u32,
    /// How many times it has been passed on. This must not weaken it, or two queues could meet as equals.
    pub(super) hands: u32,
}

impl Claim {
    fn outranks(self, own: Self) -> bool {
        self < own && self.distance.is_finite() && self.source != own.source && self.hands < MOST_HANDS
    }
}

/// What an agent's neighbours know of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub(super) velocity: Vec2,
    /// The velocity that it would have liked.
    pub(super) wish: Vec2,
    pub(super) claim: Claim,
    /// From 0 to 1, how much it has been held up of late.
    pub(super) impatience: f32,
}

impl Motion {
    pub(super) fn is_impatient(&self) -> bool {
        self.impatience > 0.5
    }
}

#[derive(Debug)]
pub(super) struct Neighbour {
    /// From our centre to its centre.
    pub(super) offset: Vec2,
    /// The way to it, even if it stands exactly where we do.
    pub(super) direction: Vec2,
    pub(super) gap: f32,
    pub(super) motion: Motion,
}

/// One agent's problem for one step.
pub(super) struct Situation<'a> {
    pub(super) radius: f32,
    pub(super) speed: f32,
    pub(super) acceleration: f32,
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
        let Motion { velocity: last, wish, claim, impatience } = self.give_way();
        let chosen = self.avoid(wish, scratch);
        let smooth = last + (chosen - last).clamp_length_max(self.acceleration * self.seconds);
        let velocity = self.keep_apart(smooth, scratch);

        let is_held_up = (chosen + velocity - smooth).dot(wish) < HELD_UP * wish.length_squared();
        let change = self.seconds / if is_held_up { SECONDS_TO_FRET } else { -SECONDS_TO_CALM };
        Motion { velocity, wish, claim, impatience: (impatience + change).clamp(0.0, 1.0) }
    }

    /// Our motion under the strongest claim that presses on us.
    fn give_way(&self) -> Motion {
        let own = self.motion;
        let presses = |other: &&Neighbour| {
            other.gap < self.radius
                && other.motion.is_impatient()
                && other.motion.claim.outranks(own.claim)
                && other.motion.wish.normalize_or_zero().dot(other.direction) < -IN_THE_WAY
        };
        let strongest = (self.neighbours.iter().filter(presses))
            .reduce(|best, other| if other.motion.claim < best.motion.claim { other } else { best });
        let Some(Neighbour { direction, motion: theirs, .. }) = strongest else { return own };

        let claim = Claim { hands: theirs.claim.hands + 1, ..theirs.claim };
        let (away, onward) = (-*direction, theirs.wish.normalize_or_zero());
        if own.wish.normalize_or_zero().dot(away) > IN_THE_WAY {
            return Motion { claim, ..own };
        }
        // Aside if there is room. A wall turns that into backing out.
        let aside = onward.perp() * onward.perp_dot(away).signum();
        let wish = (away + aside + onward * 0.3).normalize_or_zero() * self.speed * GIVING_WAY_PACE;
        Motion { wish, claim, impatience: own.impatience.max(0.9 * theirs.impatience), ..own }
    }

    /// The velocity nearest to the wish that meets nothing soon.
    fn avoid(&self, wish: Vec2, scratch: &mut Scratch) -> Vec2 {
        let Motion { velocity, impatience, .. } = self.motion;
        let Scratch { limits, spare } = scratch;
        let soon = WALL_HORIZON.max(self.seconds);
        limits.clear();
        limits.extend(
            self.walls.iter().map(|&[from, to]| Limit::wall(from, to, velocity.midpoint(wish), soon)),
        );
        // In a crush, looking far ahead only makes everyone stand still.
        let horizon = AGENT_HORIZON + (soon - AGENT_HORIZON) * impatience;
        limits.extend(self.neighbours.iter().map(|other| {
            let distance = other.offset.length().max(self.radius * 1e-3);
            let reach = distance - other.gap + self.radius * ELBOW_ROOM;
            let horizon = if distance < reach { soon } else { horizon };
            Limit::agent(other.direction * distance, reach, velocity, other.motion.velocity, horizon)
        }));
        // Everyone leans the same way, which settles a meeting that is exactly head on.
        let opposes =
            |other: &Neighbour| other.direction.dot(wish) > 0.0 && other.motion.wish.dot(wish) <= 0.0;
        let lean = if self.neighbours.iter().any(opposes) { 0.02 + 0.2 * impatience } else { 0.0 };
        let wish = wish + wish.perp() * lean;

        let chosen = orca::solve(limits, self.walls.len(), self.speed, wish, spare);
        if self.walls.is_empty() || chosen.length_squared() >= 1e-2 * wish.length_squared() {
            return chosen;
        }
        // In a narrow wedge the walls' half-planes can leave no way on, though sliding along them would.
        orca::solve(&limits[self.walls.len()..], 0, self.speed, wish, spare)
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
        scratch.limits.extend(self.neighbours.iter().map(halfway).filter(|limit| limit.most < speed));
        if scratch.limits.is_empty() {
            return velocity;
        }
        // Sliding along a wall would turn the velocity afterwards, so the walls count here too.
        scratch
            .limits
            .extend(self.walls.iter().map(|&[from, to]| Limit::wall(from, to, velocity, self.seconds)));
        orca::solve(&scratch.limits, scratch.limits.len(), speed, velocity, &mut scratch.spare)
    }
}
