//! A rectangle of the level seen from above, as a grid of samples.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};

/// Samples along a pixel's side, which smooths the outlines.
pub(super) const SAMPLES: u32 = 2;

pub(super) struct View {
    /// A box round what is shown, in the Y-up frame.
    pub(super) bounds: [Vec3; 2],
    pub(super) samples_per_unit: f32,
    /// Samples across and down.
    pub(super) counts: UVec2,
}

impl View {
    /// With so many pixels along its longer side. Gives `None` for a box that is empty.
    pub(super) fn new(bounds: [Vec3; 2], pixels: u32) -> Option<Self> {
        let extent = Some((bounds[1] - bounds[0]).xz()).filter(|extent| extent.max_element() > 0.0)?;
        let samples_per_unit = (pixels * SAMPLES) as f32 / extent.max_element();
        let counts = (extent * samples_per_unit / SAMPLES as f32).ceil().as_uvec2().max(UVec2::ONE) * SAMPLES;
        Some(Self { bounds, samples_per_unit, counts })
    }

    /// In pixels.
    pub(super) fn size(&self) -> Vec2 {
        (self.counts / SAMPLES).as_vec2()
    }

    pub(super) fn pixels_per_unit(&self) -> f32 {
        self.samples_per_unit / SAMPLES as f32
    }

    /// Where (x, z) lies in the picture.
    pub(super) fn pixel(&self, point: Vec2) -> Vec2 {
        (point - self.bounds[0].xz()) * self.pixels_per_unit()
    }

    pub(super) fn sample_count(&self) -> usize {
        self.counts.element_product() as usize
    }

    pub(super) fn index(&self, at: UVec2) -> Option<usize> {
        at.cmplt(self.counts).all().then(|| (at.y * self.counts.x + at.x) as usize)
    }

    /// Calls `visit` with each sample that a triangle covers, and its height there.
    pub(super) fn cover(&self, triangle: [Vec3; 3], mut visit: impl FnMut(usize, f32)) {
        let [a, b, c] = triangle.map(|corner| self.pixel(corner.xz()) * SAMPLES as f32 - 0.5);
        let doubled_area = (b - a).perp_dot(c - a);
        let first = a.min(b).min(c).ceil().max(Vec2::ZERO).as_uvec2();
        let last = a.max(b).max(c).max(Vec2::ZERO).as_uvec2().min(self.counts - 1);
        let [base, rise_b, rise_c] =
            [triangle[0].y, triangle[1].y - triangle[0].y, triangle[2].y - triangle[0].y];
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
            let offset = at.as_vec2() - a;
            let (to_b, to_c) =
                (offset.perp_dot(c - a) / doubled_area, (b - a).perp_dot(offset) / doubled_area);
            if [to_b, to_c, 1.0 - to_b - to_c].iter().all(|&share| share >= -1e-3) {
                visit((at.y * self.counts.x + at.x) as usize, base + to_b * rise_b + to_c * rise_c);
            }
        }
    }

    /// Calls `visit` with each sample along a line that is a pixel wide.
    pub(super) fn trace(&self, ends: [Vec3; 2], mut visit: impl FnMut(usize)) {
        let [from, to] = ends.map(|end| self.pixel(end.xz()) * SAMPLES as f32);
        // A step for each sample along the axis that the line goes further on, within the picture.
        let axis = (to - from).abs().max_position();
        let [low, high] =
            [from[axis].min(to[axis]).max(0.0), from[axis].max(to[axis]).min(self.counts[axis] as f32)];
        for step in low as u32..high.ceil() as u32 {
            let at =
                from.lerp(to, ((step as f32 + 0.5 - from[axis]) / (to[axis] - from[axis])).clamp(0.0, 1.0));
            let sides = [-0.5, 0.5].map(|side| at + side * Vec2::AXES[1 - axis]);
            let inside = sides.into_iter().filter(|side| side.cmpge(Vec2::ZERO).all());
            inside.filter_map(|side| self.index(side.as_uvec2())).for_each(&mut visit);
        }
    }
}
