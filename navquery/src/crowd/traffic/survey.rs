//! Finds the narrow passages on an agent's way, by feeling for the walls to either side of it.
//!
//! Nothing is worked out for the mesh ahead of time, so a gap between two crates is as much a passage as a door.

use std::ops::ControlFlow;

use glam::Vec2;

use crate::crowd::agent::{
    Agent, AgentSettings, Booking, Leg, SECONDS_OF_DEFERENCE, SECONDS_TO_JAM, Stage, Transit, Turn, Width,
};
use crate::{NavMesh, PolygonId, live::corridor::Stretch};

/// The mesh must be this many radii wide for two to pass with ease. The other lengths are in radii too.
const PASSING_WIDTH: f32 = 2.5;

/// Where it is narrower than this there is little room to wait, so two passages with no more between them, for up
/// to the second length, are one.
const WAITING_WIDTH: f32 = 6.0;
const LONGEST_LANDING: f32 = 30.0;

/// The way is felt at this spacing. Even a door in a thin wall is narrow for longer, as its corners are round.
const SPACING: f32 = 1.5;

/// An agent waits about this far from a passage's mouth, and its transit runs on as far beyond the other.
const STANDOFF: f32 = 6.0;

/// One that is held up looks this far ahead, as it may be at the back of the queue.
const QUEUE_LENGTH: f32 = 40.0;

/// A transit has at most so many pieces. A longer passage is booked as the agent goes.
const MOST_PIECES: usize = 160;

/// A part of a stretch, short enough to have one width.
struct Piece<'a> {
    stretch: &'a Stretch,
    ends: [Vec2; 2],
    miles: [f32; 2],
    polygon: PolygonId,
    /// The direction square to it.
    across: Vec2,
}

impl Agent {
    /// Books the passage that it is coming to, and keeps its transit up to date.
    pub(crate) fn survey(&mut self, mesh: &NavMesh, seconds: f32) {
        let (mileage, radius) = (self.mileage(), self.settings.radius);
        let is_returning = self.trip().is_some_and(|trip| trip.stage == Stage::Returning);
        let is_jammed =
            self.progress.stalled > SECONDS_TO_JAM + if is_returning { SECONDS_OF_DEFERENCE } else { 0.0 };
        let is_going = self.is_travelling() && !self.is_obstructed();
        if !self.takes_turns() || !(is_going || self.is_giving_way()) {
            self.booking = None;
            return;
        }
        let horizon = mileage + self.lookahead();
        if self.booking.is_none() && horizon >= self.heading.wide_until {
            self.heading.wide_until = self.first_narrow_mile(mesh, horizon + 2.0 * STANDOFF * radius);
        }
        if self.booking.is_none() && (is_jammed || horizon >= self.heading.wide_until) {
            self.booking = Some(Box::default());
        }
        let Some(mut booking) = self.booking.take() else { return };
        if let Turn::Retreating(retreat) = &mut booking.turn {
            retreat.trim(self.corridor.point, radius);
        }
        if is_jammed && booking.jammed_until <= mileage {
            booking.jammed_until = mileage + STANDOFF * radius;
            booking.expire();
        }
        if booking.age(seconds, mileage, radius) {
            booking.renew(self.transit(mesh, horizon, booking.jammed_until), mileage);
        }
        booking.transit.trim(mileage);
        if booking.transit.last_narrow_mile().is_some()
            || matches!(booking.turn, Turn::Waiting | Turn::Retreating(_))
        {
            self.booking = Some(booking);
        } else {
            self.heading.wide_until = self.heading.wide_until.max(mileage + radius);
        }
    }

    /// A booking for one who stands, and is in another's way.
    pub(crate) fn booking_in_place(&self) -> Box<Booking> {
        let mut booking = Box::<Booking>::default();
        booking.transit.stop =
            Some(if self.is_obstructed() { self.corridor.point } else { self.corridor.end });
        booking
    }

    /// How far ahead it books a passage.
    pub(crate) fn lookahead(&self) -> f32 {
        let AgentSettings { radius, speed, acceleration, .. } = self.settings;
        // It goes on until the next round of bookings, and then has to brake.
        let stopping = (speed * (0.1 + speed / (2.0 * acceleration))).min(QUEUE_LENGTH * radius);
        let is_queueing = self.progress.is_held_up() || self.booking.is_some();
        stopping + radius * if is_queueing { QUEUE_LENGTH } else { STANDOFF }
    }

    fn first_narrow_mile(&self, mesh: &NavMesh, horizon: f32) -> f32 {
        let mut found = f32::MAX;
        self.feel(mesh, self.heading.wide_until, |piece| {
            if self.width_of(mesh, &piece) == Width::Open && piece.miles[0] < horizon {
                return ControlFlow::Continue(());
            }
            found = piece.miles[0];
            ControlFlow::Break(())
        });
        found
    }

    /// The transit through the first passage that begins before the `horizon`.
    fn transit(&self, mesh: &NavMesh, horizon: f32, jammed_until: f32) -> Transit {
        if self.is_obstructed() {
            return self.booking_in_place().transit;
        }
        let (mut transit, mut last_mile, mut count) = (Transit::default(), horizon, 0);
        let (radius, mut last_start, mut last_narrow) = (self.settings.radius, None, f32::MIN);
        let is_cut_off = self.feel(mesh, f32::MIN, |piece| {
            count += usize::from(!transit.legs.is_empty());
            if piece.miles[0] > last_mile || count > MOST_PIECES {
                return ControlFlow::Break(());
            }
            let width = match self.width_of(mesh, &piece) {
                Width::Open if piece.miles[0] < jammed_until => Width::Cramped,
                width => width,
            };
            if matches!(width, Width::Narrow | Width::Link(_)) {
                last_narrow = piece.miles[1];
                transit.close_up();
            }
            let is_landing = || {
                piece.miles[1] < last_narrow + LONGEST_LANDING * radius
                    && !self.has_room(mesh, &piece, WAITING_WIDTH)
            };
            if width != Width::Open || is_landing() {
                last_mile = piece.miles[1] + STANDOFF * radius;
            }
            if width != Width::Open || !transit.legs.is_empty() {
                let [from, to] = match width {
                    Width::Link(_) => self.corridor.ends_of(mesh, piece.stretch),
                    _ => piece.ends.map(|end| self.corridor.lift(mesh, piece.polygon, end)),
                };
                let in_line = last_start.replace(piece.stretch.from) == Some(piece.stretch.from);
                transit.push(Leg { from, to, width, miles: piece.miles }, in_line);
            }
            ControlFlow::Continue(())
        });
        transit.stop = (!is_cut_off).then_some(self.corridor.end);
        transit
    }

    /// Visits the pieces of the way that end after `first_mile`. True if `visit` breaks.
    fn feel(
        &self,
        mesh: &NavMesh,
        first_mile: f32,
        mut visit: impl FnMut(Piece<'_>) -> ControlFlow<()>,
    ) -> bool {
        let (mut mile, spacing) = (self.mileage(), SPACING * self.settings.radius);
        // However small the agent, the work stays bounded.
        let spacing = spacing.max(self.settings.height / 64.0).max(mile.abs() * 1e-6);
        let flow = self.corridor.trace(|stretch| {
            let (length, start) = (self.corridor.length_of(mesh, &stretch), mile);
            mile += length;
            let count = if stretch.link.is_some() { 1.0 } else { (length / spacing).ceil() };
            let skipped = if stretch.link.is_some() {
                f32::from(mile < first_mile)
            } else {
                (first_mile - start) / length * count
            };
            for index in skipped as u32..count as u32 {
                let shares = [index, index + 1].map(|index| index as f32 / count);
                let ends = shares.map(|share| stretch.from.lerp(stretch.to, share));
                let polygon = self.corridor.polygon_on(&stretch, ends[0].midpoint(ends[1]));
                let (miles, across) =
                    (shares.map(|share| start + length * share), (stretch.to - stretch.from).perp() / length);
                visit(Piece { stretch: &stretch, ends, miles, polygon, across })?;
            }
            ControlFlow::Continue(())
        });
        flow.is_break()
    }

    fn width_of(&self, mesh: &NavMesh, piece: &Piece<'_>) -> Width {
        match piece.stretch.link {
            Some(link) => Width::Link(link),
            None if self.has_room(mesh, piece, PASSING_WIDTH) => Width::Open,
            None => Width::Narrow,
        }
    }

    /// Whether the mesh is so many radii wide across the middle of a piece.
    fn has_room(&self, mesh: &NavMesh, piece: &Piece<'_>, radii: f32) -> bool {
        let Ok(polygon) = mesh.resolve(piece.polygon) else { return true };
        let (middle, mut lack) = (piece.ends[0].midpoint(piece.ends[1]), radii * self.settings.radius);
        [piece.across, -piece.across].into_iter().any(|side| {
            let walked = mesh.walk_line(polygon, middle, middle + side * lack, self.fence(), |_| {});
            lack -= walked.point.distance(middle);
            walked.wall.is_none()
        })
    }
}
