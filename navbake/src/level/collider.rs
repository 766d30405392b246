//! The level as collision geometry: ray casts and sweeps of the agent's body against the source triangles.
//!
//! Triangles are sorted into squares by their first corner, and each square gets a bounding volume
//! hierarchy of its own, so that all are built in parallel. One more hierarchy holds the squares.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::details::intersection_test_support_map_support_map as intersects;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{Cylinder, SupportMap, Triangle};
use rayon::prelude::*;

use super::{Level, Recipe};

/// A square's side, in cells.
const SQUARE_CELLS: f32 = 128.0;
/// They place a ledge to a thousandth of a cell, which is finer than `why` quotes any length.
const LEDGE_BISECTIONS: u32 = 10;

/// The triangles of a level that are not ignored, as the recipe's agent meets them.
pub(crate) struct Collider<'a> {
    pub(crate) level: &'a Level,
    pub(crate) recipe: &'a Recipe,
    squares: Vec<(Vec<u32>, Bvh)>,
    top: Bvh,
    /// For each area, the least height of a walkable face's unit normal.
    least_normals_y: Vec<f32>,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) point: Vec3,
    /// The face's own unit normal, whichever side was hit.
    pub(crate) normal: Vec3,
    pub(crate) triangle: usize,
}

/// What ends a straight walk along the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// A wall, or a ceiling that is too low.
    Wall(Hit),
    /// The last point of the ground, before it falls away or grows too steep.
    Ledge(Vec3),
}

impl Stop {
    pub(crate) fn point(self) -> Vec3 {
        match self {
            Self::Wall(Hit { point, .. }) | Self::Ledge(point) => point,
        }
    }
}

impl<'a> Collider<'a> {
    pub(crate) fn new(level: &'a Level, recipe: &'a Recipe) -> Self {
        Self::within(level, recipe, [Vec2::NEG_INFINITY, Vec2::INFINITY])
    }

    /// Only the triangles that may reach between two (x, z) corners.
    pub(crate) fn within(level: &'a Level, recipe: &'a Recipe, [low, high]: [Vec2; 2]) -> Self {
        let is_near = |&triangle: &usize| {
            let [a, b, c] = level.corners(triangle).map(|corner| corner.xz());
            (a.min(b).min(c).cmple(high) & a.max(b).max(c).cmpge(low)).all()
        };
        let kept =
            (0..level.triangle_count()).into_par_iter().filter(|&it| recipe.area_of(level, it).is_some());
        Self::of(level, recipe, kept.filter(is_near).map(|triangle| triangle as u32).collect())
    }

    /// Only these triangles, of which none may be ignored.
    pub(crate) fn of(level: &'a Level, recipe: &'a Recipe, triangles: Vec<u32>) -> Self {
        let square_of = |triangle: u32| {
            let square =
                (level.corners(triangle as usize)[0] / (SQUARE_CELLS * recipe.cell_size)).floor().as_ivec3();
            (square.x, square.z, triangle)
        };
        let mut sorted: Vec<_> = triangles.into_par_iter().map(square_of).collect();
        sorted.par_sort_unstable();
        let index = |square: &[(i32, i32, u32)]| {
            let triangles: Vec<u32> = square.iter().map(|&(_, _, triangle)| triangle).collect();
            let boxes = triangles.iter().map(|&triangle| Aabb::from_points(level.corners(triangle as usize)));
            let hierarchy = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
            (triangles, hierarchy)
        };
        let squares: Vec<_> = sorted.par_chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(index).collect();
        let boxes = squares.iter().map(|(_, hierarchy)| hierarchy.root_aabb());
        let top = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        // Eased like the baker's, so that a ramp built exactly to the limit is walked.
        let least_normals_y =
            recipe.slopes.iter().map(|slope| libm::cosf((slope + 0.01).to_radians())).collect();
        Self { level, recipe, squares, top, least_normals_y }
    }

    /// The triangles whose boxes touch `bounds`, moved so that `centre` is zero and rounding is least.
    fn near<'s>(&'s self, bounds: &'s Aabb, centre: Vec3) -> impl Iterator<Item = (usize, Triangle)> + 's {
        self.top.intersect_aabb(bounds).flat_map(move |square| {
            let (triangles, hierarchy) = &self.squares[square as usize];
            hierarchy.intersect_aabb(bounds).map(move |leaf| {
                let triangle = triangles[leaf as usize] as usize;
                let [a, b, c] = self.level.corners(triangle);
                (triangle, Triangle::new(a - centre, b - centre, c - centre))
            })
        })
    }

    /// The triangles whose boxes touch the box between two corners.
    pub(crate) fn for_each_near(&self, [min, max]: [Vec3; 2], visit: impl FnMut(usize)) {
        self.near(&Aabb::new(min, max), Vec3::ZERO).map(|(triangle, _)| triangle).for_each(visit);
    }

    /// The first face between two points whose normal is accepted.
    pub(crate) fn cast(&self, from: Vec3, to: Vec3, accept: impl Fn(Vec3) -> bool) -> Option<Hit> {
        let (bounds, ray) = (Aabb::from_points([from, to]), Ray::new(Vec3::ZERO, to - from));
        let hits = self.near(&bounds, from).filter_map(|(triangle, shape)| {
            let share = shape.cast_local_ray(&ray, 1.0, false)?;
            let normal = shape.scaled_normal().try_normalize().filter(|&normal| accept(normal))?;
            Some((share, Hit { point: from + share * ray.dir, normal, triangle }))
        });
        // Ties go by geometry, so that the order of the triangles cannot matter.
        hits.min_by(|(a, one), (b, other)| a.total_cmp(b).then(other.normal.y.total_cmp(&one.normal.y)))
            .map(|hit| hit.1)
    }

    /// The highest upward face within so much above and below a point.
    pub(crate) fn floor(&self, point: Vec3, above: f32, below: f32) -> Option<Hit> {
        let either = self.recipe.two_sided;
        self.cast(point + above * Vec3::Y, point - below * Vec3::Y, |normal| {
            normal.y > 0.0 || (either && normal.y < 0.0)
        })
    }

    /// The area of a floor, volumes included.
    pub(crate) fn area(&self, floor: Hit) -> AreaId {
        self.recipe.area_at(floor.point, self.recipe.area_of(self.level, floor.triangle).unwrap_or_default())
    }

    /// Whether a floor is within the slope limit of its area.
    pub(crate) fn is_level_enough(&self, floor: Hit) -> bool {
        let passes = |least: &f32| floor.normal.y.abs() >= *least;
        self.least_normals_y.iter().all(passes) || passes(&self.least_normals_y[self.area(floor).index()])
    }

    /// As `floor`, but only if that is level enough to stand on.
    pub(crate) fn footing(&self, point: Vec3, above: f32, below: f32) -> Option<Vec3> {
        self.floor(point, above, below).filter(|&hit| self.is_level_enough(hit)).map(|hit| hit.point)
    }

    /// How far the ground may rise or fall from one cell to the next.
    pub(crate) fn stride_height(&self) -> f32 {
        let least = self.least_normals_y[AreaId::GROUND.index()];
        let steepest = (1.0 - least * least).sqrt() / least;
        self.recipe.climb.max(self.recipe.cell_size * steepest.min(2.0)) + self.recipe.cell_height / 16.0
    }

    /// Follows the ground for up to `limit` along a level unit `direction`. Cracks that the mesh closes are crossed.
    pub(crate) fn walk(&self, from: Vec3, direction: Vec3, limit: f32) -> Option<Stop> {
        self.walk_as(self.recipe.height, from, direction, limit)
    }

    /// The same for an agent of another height.
    pub(crate) fn walk_as(&self, height: f32, from: Vec3, direction: Vec3, limit: f32) -> Option<Stop> {
        let widest = self.recipe.footing.max_gap;
        let (step, rise) = (self.recipe.cell_size / 2.0, self.stride_height());
        let (mut feet, mut misses) = (from, 0);
        for count in 1..=(limit / step).ceil() as u32 + (widest / step) as u32 + 2 {
            let ahead = (from + direction * (count as f32 * step)).with_y(feet.y);
            let [knee, head] = [rise, height * 0.98].map(|height| height * Vec3::Y);
            let outline = [feet + knee, ahead + knee, ahead + head, feet + head];
            let wall = outline.windows(2).find_map(|side| self.cast(side[0], side[1], |_| true));
            if let Some(wall) = wall {
                return Some(Stop::Wall(wall));
            }
            let ledge = || self.ledge(feet, direction * step);
            let is_crack =
                |far: Vec3| ledge().xz().distance(self.ledge(far, -direction * step).xz()) <= widest;
            match self.footing(ahead, rise, rise) {
                Some(ground) if misses == 0 || is_crack(ground) => (feet, misses) = (ground, 0),
                None if misses as f32 * step <= widest => misses += 1,
                _ => return Some(Stop::Ledge(ledge())),
            }
        }
        None
    }

    /// The end of the ground, which is known to lie within `step` of `feet`.
    pub(crate) fn ledge(&self, mut feet: Vec3, mut step: Vec3) -> Vec3 {
        let rise = self.stride_height();
        for _ in 0..LEDGE_BISECTIONS {
            step /= 2.0;
            feet = self.footing(feet + step, rise, rise).unwrap_or(feet);
        }
        feet
    }

    /// A little less than the agent's radius, since the mesh itself may come this much nearer to a wall.
    pub(crate) fn body_radius(&self) -> f32 {
        (self.recipe.radius - 0.3 * self.recipe.cell_size).max(self.recipe.cell_size / 16.0)
    }

    /// How far above its feet the agent's body begins. Anything lower it steps over.
    pub(crate) fn knee_height(&self) -> f32 {
        self.stride_height().min(self.recipe.height / 2.0)
    }

    /// Whether the agent's body, from above its step to its head, passes from one point to another untouched.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.touched_by_body(from, to, self.body_radius()).is_none()
    }

    /// A triangle that such a body touches, if it has this radius.
    pub(crate) fn touched_by_body(&self, from: Vec3, to: Vec3, radius: f32) -> Option<usize> {
        let height = self.recipe.height;
        let half_height = (height - self.knee_height()) / 2.0;
        let body = Swept { cylinder: Cylinder::new(half_height * 0.999, radius), travel: to - from };
        let (centre, half) =
            (from + (height - half_height) * Vec3::Y, Vec3::new(radius, half_height, radius));
        let bounds = Aabb::new(
            centre + body.travel.min(Vec3::ZERO) - half,
            centre + body.travel.max(Vec3::ZERO) + half,
        );
        let touched =
            self.near(&bounds, centre).find(|(_, triangle)| intersects(&Pose::IDENTITY, &body, triangle));
        touched.map(|(triangle, _)| triangle)
    }
}

/// All the space that a cylinder passes through on a straight way.
struct Swept {
    cylinder: Cylinder,
    travel: Vec3,
}

impl SupportMap for Swept {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        let end = if direction.dot(self.travel) > 0.0 { self.travel } else { Vec3::ZERO };
        end + self.cylinder.local_support_point(direction)
    }
}
