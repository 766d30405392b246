//! The level's own coordinates along the sides of a map.

use glam::{Vec2, Vec3, vec2};
use navquery::NavMesh;

use super::canvas::Canvas;
use super::view::View;
use crate::export::palette;

/// How one axis of the picture reads in the level's own coordinates.
pub(super) struct Axis {
    pub(super) name: char,
    sign: f64,
    origin: f64,
}

impl Axis {
    /// The level's axis that lies along a direction of the Y-up frame.
    fn along(direction: Vec3, mesh: &NavMesh) -> Self {
        let own = mesh.up().from_y_up(direction);
        let index = own.abs().max_position();
        Self { name: ['x', 'y', 'z'][index], sign: own[index].into(), origin: mesh.origin()[index] }
    }

    pub(super) fn vertical(mesh: &NavMesh) -> Self {
        Self::along(Vec3::Y, mesh)
    }

    pub(super) fn to_level(&self, inner: f32) -> f64 {
        self.origin + self.sign * f64::from(inner)
    }

    pub(super) fn to_inner(&self, level: f64) -> f32 {
        (self.sign * (level - self.origin)) as f32
    }

    /// Round coordinates between two inner ones, at least `spacing` apart, each with its label.
    fn ticks(&self, ends: [f32; 2], spacing: f32) -> impl Iterator<Item = (f32, String)> {
        let exponent = libm::log10(spacing.into()).floor();
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(exponent));
        let step = steps.into_iter().find(|&step| step >= spacing.into()).unwrap_or(10.0 * steps[0]);
        let [a, b] = ends.map(|end| self.to_level(end) / step);
        let decimals = -exponent.min(0.0) as usize;
        let values = (a.min(b).ceil() as i64..=a.max(b).floor() as i64).map(move |tick| tick as f64 * step);
        values.map(move |value| (self.to_inner(value), format!("{value:.decimals$}")))
    }
}

/// Labels the top and the left of a picture that starts at the pixel `corner`.
pub(super) fn draw_coordinates(canvas: &mut Canvas, corner: Vec2, mesh: &NavMesh, view: &View) {
    let [min, max] = view.bounds;
    let spacing = 90.0 / view.pixels_per_unit();
    for (x, label) in Axis::along(Vec3::X, mesh).ticks([min.x, max.x], spacing) {
        let at = corner + vec2(view.pixel(vec2(x, 0.0)).x, -8.0);
        canvas.fill(at, vec2(1.0, 6.0), palette::BOUNDARY);
        canvas.text(at - vec2(Canvas::text_width(&label) / 2.0, 18.0), &label);
    }
    for (z, label) in Axis::along(Vec3::Z, mesh).ticks([min.z, max.z], spacing) {
        let at = corner + vec2(-8.0, view.pixel(vec2(0.0, z)).y);
        canvas.fill(at, vec2(6.0, 1.0), palette::BOUNDARY);
        canvas.text(at - vec2(Canvas::text_width(&label) + 4.0, 8.0), &label);
    }
}
