//! Turns where an agent wants to go into a velocity that its neighbours and the walls allow.
//!
//! Reciprocal avoidance alone locks solid in a doorway, where nobody has a reason to go back. So an agent that
//! is held up presses on those in its way, and whoever has farther to go makes room and passes the pressure
//! on, with the claim of its source. This is priority inheritance (Okumura, Machida, Défago and Tamura,
//! "Priority inheritance with backtracking for iterative multi-agent path finding", 2019) without the grid.

use glam::Vec2;

use super::orca::{self, Limit};

pub(super) fn knob(index: usize, default: f32) -> f32 {
    static K: std::sync::OnceLock<Vec<Option<f32>>> = std::sync::OnceLock::new();
    K.get_or_init(|| {
        (0..20).map(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap())).collect()
    })[index]
        .unwrap_or(default)
}

/// How many seconds ahead agents avoid each other.
pub(super) const AGENT_HORIZON: f32 = 1.0;

/// How many seconds ahead they avoid walls.
pub(super) const WALL_HORIZON: f32 = 0.2;

/// What an agent's neighbours know of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub(super) velocity: Vec2,
    /// The velocity that it would have liked.
    pub(super) wish: Vec2,
    /// The lower claim has the right of way.
    pub(super) claim: f32,
    /// From 0 to 1, how much it has been held up of late.
    pub(super) impatience: f32,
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
        let (wish, claim, pressure) = self.give_way();
        let last = self.motion.velocity;
        let chosen = self.avoid(wish, scratch);
        let smooth = last + (chosen - last).clamp_length_max(self.acceleration * self.seconds);
        let velocity = self.keep_apart(smooth, scratch);

        let is_held_up = chosen.dot(wish) < knob(0, 0.5) * wish.length_squared();
        let change = if is_held_up { self.seconds / knob(1, 0.3) } else { -self.seconds / knob(2, 1.0) };
        let impatience = (self.motion.impatience + change).clamp(pressure, 1.0);
        Motion { velocity, wish, claim, impatience }
    }

    /// The wish, claim and least impatience that follow from the strongest claim that presses on us.
    fn give_way(&self) -> (Vec2, f32, f32) {
        let Motion { wish, claim, .. } = self.motion;
        let presses = |other: &&Neighbour| {
            other.gap < self.radius * knob(3, 1.0)
                && other.motion.impatience > 0.5
                && other.motion.claim < claim
                && other.motion.wish.normalize_or_zero().dot(other.direction) < -knob(4, 0.2)
        };
        let strongest =
            self.neighbours.iter().filter(presses).min_by(|a, b| a.motion.claim.total_cmp(&b.motion.claim));
        let Some(other) = strongest else { return (wish, claim, 0.0) };

        // Each hand that a claim passes through weakens it, so none can go round in a circle.
        let inherited = claim.min(other.motion.claim + self.radius * knob(5, 0.25));
        let (away, onward) = (-other.direction, other.motion.wish.normalize_or_zero());
        if wish.normalize_or_zero().dot(away) > knob(6, 0.3) {
            return (wish, inherited, 0.0);
        }
        let aside = onward.perp() * if onward.perp_dot(away) > 0.0 { 1.0 } else { -1.0 };
        let way_out = (away + aside * knob(7, 1.0) + onward * knob(8, 0.3)).normalize_or_zero();
        (way_out * self.speed * knob(9, 0.6), inherited, other.motion.impatience * knob(10, 0.9))
    }

    /// The velocity nearest to the wish that meets nothing soon.
    fn avoid(&self, wish: Vec2, scratch: &mut Scratch) -> Vec2 {
        let velocity = self.motion.velocity;
        scratch.limits.clear();
        let horizon = WALL_HORIZON.max(self.seconds);
        scratch.limits.extend(
            self.walls.iter().map(|&[from, to]| Limit::wall(from, to, velocity.midpoint(wish), horizon)),
        );
        // In a crush, looking far ahead only makes everyone stand still.
        let horizon = (AGENT_HORIZON * (1.0 - knob(11, 0.7) * self.motion.impatience)).max(self.seconds);
        let mut ahead = false;
        for other in self.neighbours {
            let distance = other.offset.length().max(self.radius * 1e-3);
            let reach = distance - other.gap + self.radius * knob(12, 0.1);
            let horizon = if distance < reach { knob(14, 0.2) } else { horizon };
            scratch.limits.push(Limit::agent(
                other.direction * distance,
                reach,
                velocity,
                other.motion.velocity,
                horizon,
            ));
            ahead |= other.direction.dot(wish) > 0.0 && other.motion.wish.dot(wish) <= 0.0;
        }
        // Everyone leans the same way, which settles a meeting that is exactly head on.
        let wish =
            if ahead { wish + wish.perp() * (0.02 + knob(13, 0.2) * self.motion.impatience) } else { wish };
        orca::solve(&scratch.limits, self.walls.len(), self.speed, wish, &mut scratch.spare)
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
