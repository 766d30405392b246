//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body
//! collision avoidance", 2011).
//!
//! Each neighbour and each wall rules out a half-plane of velocities. An incremental linear program finds
//! the velocity nearest to the wished one that is left.

use glam::Vec2;

/// Limits closer to parallel than this count as parallel.
const PARALLEL: f32 = 1e-5;

/// Allows the velocities with `normal · velocity <= most`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) normal: Vec2,
    pub(super) most: f32,
}

impl Limit {
    pub(super) fn excess(self, velocity: Vec2) -> f32 {
        self.normal.dot(velocity) - self.most
    }

    /// Our `share` of missing a neighbour for `horizon` seconds. `offset` leads from us to it, and `reach` is
    /// the distance to keep.
    pub(super) fn agent(
        offset: Vec2,
        reach: f32,
        ours: Vec2,
        theirs: Vec2,
        horizon: f32,
        share: f32,
    ) -> Self {
        let closing = ours - theirs;
        let to_cap = offset / horizon - closing;
        let leg_squared = offset.length_squared() - reach * reach;
        let ahead = to_cap.dot(offset);
        // The colliding velocities are a cone with a round cap. Find the tangent nearest to `closing`.
        let (normal, most) = if leg_squared <= 0.0 {
            (offset.normalize_or(Vec2::X), (offset.length() - reach) / horizon)
        } else if ahead > 0.0 && ahead * ahead > reach * reach * to_cap.length_squared() {
            let normal = to_cap.normalize();
            (normal, (normal.dot(offset) - reach) / horizon)
        } else {
            let side = if offset.perp_dot(closing) > 0.0 { -1.0 } else { 1.0 };
            let normal = offset * reach + offset.perp() * (side * leg_squared.sqrt());
            (normal / offset.length_squared(), 0.0)
        };
        Self { normal, most: normal.dot(ours) + (most - normal.dot(closing)) * share }
    }

    /// Keeps a point from crossing a wall for `horizon` seconds. The wall's ends are relative to the point,
    /// which is on its left. Standing still is always allowed.
    pub(super) fn wall(from: Vec2, to: Vec2, velocity: Vec2, horizon: f32) -> Self {
        let (from, to) = (from / horizon, to / horizon);
        let along = to - from;
        let face = -along.perp().normalize_or_zero();
        let face = Self { normal: face, most: face.dot(from).max(0.0) };
        // The velocities that cross are the wall's shadow. Take the side that `velocity` is farthest out of.
        let past_start = Self { normal: from.perp().normalize_or(face.normal), most: 0.0 };
        let past_end = Self { normal: -to.perp().normalize_or(face.normal), most: 0.0 };
        [past_start, past_end]
            .into_iter()
            .fold(face, |best, side| if side.excess(velocity) < best.excess(velocity) { side } else { best })
    }
}

/// What a program seeks.
#[derive(Clone, Copy)]
enum Aim {
    Near(Vec2),
    Along(Vec2),
}

/// The allowed velocity, up to `speed`, that is nearest to `wish`.
///
/// The first `hard` limits must allow standing still, and always hold. If the others leave nothing, the
/// worst of them is broken by as little as possible.
pub(super) fn solve(limits: &[Limit], hard: usize, speed: f32, wish: Vec2, scratch: &mut Vec<Limit>) -> Vec2 {
    let (mut velocity, met) = optimise(limits, speed, Aim::Near(wish));
    if met < hard.min(limits.len()) {
        return Vec2::ZERO;
    }
    let mut worst = 0.0;
    for (index, &limit) in limits.iter().enumerate().skip(met) {
        if limit.excess(velocity) <= worst {
            continue;
        }
        // Ease this limit as far as possible while it remains the worst so far.
        scratch.clear();
        scratch.extend(&limits[..hard]);
        scratch.extend(limits[hard..index].iter().filter_map(|other| {
            let (normal, length) = (other.normal - limit.normal).normalize_and_length();
            (length > PARALLEL).then(|| Limit { normal, most: (other.most - limit.most) / length })
        }));
        let (eased, met) = optimise(scratch, speed, Aim::Along(-limit.normal));
        if met == scratch.len() {
            velocity = eased;
        }
        worst = limit.excess(velocity);
    }
    velocity
}

/// The best velocity under as many of the limits, from the first, as can hold together, and their number.
fn optimise(limits: &[Limit], speed: f32, aim: Aim) -> (Vec2, usize) {
    let mut velocity = match aim {
        Aim::Near(wish) => wish.clamp_length_max(speed),
        Aim::Along(direction) => direction * speed,
    };
    for (index, &limit) in limits.iter().enumerate() {
        if limit.excess(velocity) > PARALLEL * speed {
            match best_on_edge(limit, &limits[..index], speed, aim) {
                Some(best) => velocity = best,
                None => return (velocity, index),
            }
        }
    }
    (velocity, limits.len())
}

fn best_on_edge(limit: Limit, others: &[Limit], speed: f32, aim: Aim) -> Option<Vec2> {
    let (foot, along) = (limit.normal * limit.most, limit.normal.perp());
    let half_chord_squared = speed * speed - limit.most * limit.most;
    if half_chord_squared < 0.0 {
        return None;
    }
    let mut high = half_chord_squared.sqrt();
    let mut low = -high;
    for other in others {
        let (rate, room) = (other.normal.dot(along), -other.excess(foot));
        if rate > PARALLEL {
            high = high.min(room / rate);
        } else if rate < -PARALLEL {
            low = low.max(room / rate);
        } else if room < -PARALLEL * speed {
            return None;
        }
    }
    let best = match aim {
        Aim::Near(wish) => wish.dot(along).max(low).min(high),
        Aim::Along(direction) if direction.dot(along) > 0.0 => high,
        Aim::Along(_) => low,
    };
    (low <= high).then(|| foot + along * best)
}
