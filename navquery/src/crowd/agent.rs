//! One agent: its goal, its corridor, and where it would go if it were alone.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    AgentSettings,
    neighbours::Body,
    steering::{Claim, Motion},
    walls::Walls,
};
use crate::{
    NavMesh, Up,
    live::{
        Corridor, Crossing,
        corridor::{Passing, Waypoint},
    },
    mesh::PolygonRef,
    plan,
    search::funnel::RIGHT,
};

/// A far corner is looked for again after this many steps, or in the next polygon.
const STEPS_A_WAYPOINT_LASTS: u8 = 8;

/// For the right of way, no journey is taken to be longer than this many of the agent's radii.
const LONGEST_JOURNEY: f32 = 1e5;

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal. It makes room for others, and stays where that leaves it.
    Idle,
    /// It waits its turn for a path, and meanwhile follows what is left of the last one.
    Planning,
    /// It is on its way.
    Moving,
    /// It is on a link.
    Crossing(Crossing),
    /// It has reached its goal, or the agents gathered there. It makes room for others, and then goes back.
    Arrived,
    /// It is as near as it can get, and will try again when the mesh changes.
    Blocked,
    /// It has lost the ground under it, and waits for that to come back.
    Stranded,
}

/// A member of a [`Crowd`](super::Crowd).
#[derive(Clone, Debug)]
pub struct Agent {
    pub(super) settings: AgentSettings,
    pub(super) corridor: Corridor,
    pub(super) motion: Motion,
    /// In the level's axes.
    pub(super) goal: Option<Vec3>,
    /// How far the goal has moved since the path was found.
    pub(super) goal_drift: f32,
    pub(super) goal_has_moved: bool,
    pub(super) needs_path: bool,
    pub(super) is_queued: bool,
    /// The revision of the mesh on which the goal could not be reached.
    pub(super) blocked_on: Option<u64>,
    pub(super) is_stranded: bool,
    pub(super) has_arrived: bool,
    /// Whether it arrived by meeting those who stand at its goal, and so has no place of its own.
    pub(super) has_gathered: bool,
    /// About how far it has still to go.
    pub(super) remaining: f32,
    /// The link that it is on, and where it is meanwhile. The corridor is already at the far end.
    pub(super) crossing: Option<(Crossing, Vec3)>,
    /// Whether it has been pushed well off its place, and is not yet back.
    is_displaced: bool,
    waypoint: Waypoint,
    waypoint_life: u8,
    pub(super) walls: Walls,
    up: Up,
}

impl Agent {
    /// Where its feet are, in the level's axes.
    pub fn position(&self) -> Vec3 {
        self.up.from_y_up(self.point())
    }

    /// Its velocity over the ground in the last step, with no part along the up axis.
    pub fn velocity(&self) -> Vec3 {
        self.up.from_y_up(plan::lift(self.motion.velocity, 0.0))
    }

    /// The goal that it was last given.
    pub fn goal(&self) -> Option<Vec3> {
        self.goal
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        match self.crossing {
            Some((crossing, _)) => AgentState::Crossing(crossing),
            None if self.is_stranded => AgentState::Stranded,
            None if self.goal.is_none() => AgentState::Idle,
            None if self.has_arrived && self.blocked_on.is_some() => AgentState::Blocked,
            None if self.needs_path || self.goal_has_moved => AgentState::Planning,
            None if self.has_arrived => AgentState::Arrived,
            None => AgentState::Moving,
        }
    }

    /// Its size and abilities.
    pub fn settings(&self) -> &AgentSettings {
        &self.settings
    }

    /// The way that it means to take.
    pub fn corridor(&self) -> &Corridor {
        &self.corridor
    }

    pub(super) fn new(settings: AgentSettings, corridor: Corridor, up: Up) -> Self {
        Self {
            settings,
            corridor,
            motion: Motion::default(),
            goal: None,
            goal_drift: f32::INFINITY,
            goal_has_moved: false,
            needs_path: false,
            is_queued: false,
            blocked_on: None,
            is_stranded: false,
            has_arrived: false,
            has_gathered: false,
            remaining: 0.0,
            crossing: None,
            waypoint: Waypoint::default(),
            waypoint_life: 0,
            is_displaced: false,
            walls: Walls::default(),
            up,
        }
    }

    fn point(&self) -> Vec3 {
        self.crossing.map_or(self.corridor.point, |(_, point)| point)
    }

    pub(super) fn body(&self, index: usize) -> Body {
        let (point, AgentSettings { radius, height, .. }) = (self.point(), &self.settings);
        Body {
            agent: index as u32,
            centre: point.xz(),
            radius: *radius,
            feet: point.y,
            head: point.y + height,
        }
    }

    /// Forgets what it has seen of the mesh and the corridor.
    pub(super) fn look_again(&mut self) {
        (self.waypoint_life, self.waypoint) = (0, Waypoint::default());
        self.walls.forget();
    }

    /// Its motion with its own wish and claim, as if nobody were in the way.
    pub(super) fn intend(
        &mut self,
        mesh: &NavMesh,
        here: PolygonRef,
        walls: &[[Vec2; 2]],
        source: u32,
        seconds: f32,
    ) -> Motion {
        self.refresh_waypoint(mesh, here);
        let offset = self.waypoint.point - self.corridor.point.xz();
        let extra = (self.settings.radius - mesh.agent_radius()).max(0.0);
        let wish = self.head_for(offset, extra, seconds) + self.shrink_from(walls, extra);
        Motion {
            wish,
            claim: Claim { distance: self.rank(offset.length()), source, hands: 0 },
            ..self.motion
        }
    }

    /// The velocity towards a waypoint at `offset`, for an agent that is `extra` wider than the mesh's.
    fn head_for(&self, offset: Vec2, extra: f32, seconds: f32) -> Vec2 {
        let AgentSettings { radius, speed, acceleration, .. } = self.settings;
        let (direction, distance) = (offset.normalize_or_zero(), offset.length());
        match self.waypoint.passing {
            Passing::Stop if distance < radius / 50.0 => Vec2::ZERO,
            Passing::Stop => {
                direction * speed.min((acceleration * distance).sqrt()).min(distance / (2.0 * seconds))
            }
            Passing::Through => direction * speed,
            // Aim a little wide of a corner, or it would be reached ever more slowly and never passed.
            Passing::Round { hand, width } => {
                let berth = (radius / 4.0 + extra).min(width / 2.0);
                let outwards = if hand == RIGHT { -direction.perp() } else { direction.perp() };
                let tangent = (distance * distance - berth * berth).max(distance * distance / 4.0).sqrt();
                (direction * tangent + outwards * berth).normalize_or_zero() * speed
            }
        }
    }

    /// Travellers come first, then those on their way back to their places, then those who stand.
    fn rank(&mut self, distance: f32) -> f32 {
        let radius = self.settings.radius;
        self.is_displaced = distance > if self.is_displaced { radius / 2.0 } else { radius * 2.0 };
        match (self.has_arrived || self.goal.is_none(), self.is_displaced) {
            (false, _) => self.remaining,
            (true, true) => radius * LONGEST_JOURNEY + distance,
            (true, false) => f32::INFINITY,
        }
    }

    fn refresh_waypoint(&mut self, mesh: &NavMesh, here: PolygonRef) {
        let near = 4.0 * self.settings.radius;
        let is_near = self.waypoint.point.distance_squared(self.corridor.point.xz()) < near * near;
        self.waypoint_life = self.waypoint_life.saturating_sub(1);
        if self.waypoint_life > 0 && !is_near {
            return;
        }
        let mut waypoint = self.corridor.waypoint(mesh);
        if matches!(waypoint.passing, Passing::Round { .. })
            && (waypoint.point != self.waypoint.point || self.motion.is_impatient())
        {
            self.corridor.take_shortcut(mesh, &self.settings.filter, here);
            waypoint = self.corridor.waypoint(mesh);
        }
        (self.waypoint, self.waypoint_life) = (waypoint, STEPS_A_WAYPOINT_LASTS);
    }

    /// A velocity away from any wall that is nearer than the mesh alone keeps an agent of this size.
    fn shrink_from(&self, walls: &[[Vec2; 2]], extra: f32) -> Vec2 {
        if extra <= 0.0 {
            return Vec2::ZERO;
        }
        let push = |&[from, to]: &[Vec2; 2]| {
            let nearest = plan::nearest_on_segment(from, to, Vec2::ZERO);
            let away = (-nearest).normalize_or((to - from).perp().normalize_or_zero());
            away * (3.0 * (1.0 - nearest.length() / extra)).max(0.0)
        };
        walls.iter().map(push).sum::<Vec2>().clamp_length_max(1.0) * self.settings.speed / 2.0
    }

    /// Whether it stands where it wants to, so that a step would change nothing.
    pub(super) fn is_at_rest(&self) -> bool {
        let Motion { velocity, wish, impatience, .. } = self.motion;
        (self.has_arrived || self.goal.is_none())
            && self.waypoint_life > 0
            && (velocity, wish, impatience) == (Vec2::ZERO, Vec2::ZERO, 0.0)
    }

    /// Moves at the velocity chosen, and notes an arrival or the start of a link.
    pub(super) fn advance(&mut self, mesh: &NavMesh, here: PolygonRef, motion: Motion, seconds: f32) {
        let (start, polygon) = (self.corridor.point.xz(), self.corridor.here());
        if motion.velocity != Vec2::ZERO {
            self.corridor.walk(mesh, &self.settings.filter, here, start + motion.velocity * seconds);
        }
        let moved = self.corridor.point.xz() - start;
        self.motion = Motion { velocity: moved / seconds, ..motion };
        self.remaining -= moved.dot((self.waypoint.point - start).normalize_or_zero());
        if self.corridor.here() != polygon {
            self.waypoint_life = 0;
        }
        if self.goal.is_none() || self.has_gathered {
            self.corridor.stop();
            self.waypoint = Waypoint { point: self.corridor.end.xz(), passing: Passing::Stop };
        } else if self.waypoint.passing == Passing::Stop {
            self.notice_arrival(mesh);
        }
    }

    fn notice_arrival(&mut self, mesh: &NavMesh) {
        let near = self.settings.radius / 2.0;
        if self.waypoint.point.distance_squared(self.corridor.point.xz()) > near * near * 4.0 {
            return;
        }
        self.has_arrived |= !self.needs_path && self.corridor.ends_within(near);
        if let Some(crossing) = self.corridor.link_within(mesh, 2.0 * near) {
            self.crossing = Some((crossing, self.corridor.point));
            self.corridor.cross_link(mesh);
            self.motion = Motion::default();
            self.look_again();
        }
    }

    /// Counts as arriving to meet an agent that has, if the two cannot both stand at their goals.
    pub(super) fn join_gathering(&mut self, their_goal: Vec3, them: &Body) {
        let (position, end) = (self.corridor.point.xz(), self.corridor.end.xz());
        let is_shared = self
            .goal
            .is_some_and(|goal| goal.distance(their_goal) < 1.2 * (self.settings.radius + them.radius));
        if is_shared
            && !self.needs_path
            && them.centre.distance(end) < position.distance(end)
            && self.corridor.ends_within(position.distance(end) + self.settings.radius)
        {
            (self.has_arrived, self.has_gathered, self.goal_drift) = (true, true, f32::INFINITY);
        }
    }

    /// Glides along its link, unless the game is to carry it.
    pub(super) fn glide(&mut self, seconds: f32) {
        let Some((_, point)) = self.crossing.as_mut().filter(|_| !self.settings.waits_at_links) else {
            return;
        };
        let next = point.move_towards(self.corridor.point, self.settings.speed * seconds);
        self.motion.velocity = (next - std::mem::replace(point, next)).xz() / seconds;
        self.motion.wish = self.motion.velocity;
        if next == self.corridor.point {
            self.crossing = None;
        }
    }
}
