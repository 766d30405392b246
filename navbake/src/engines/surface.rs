//! A whole mesh as convex faces that share whole edges, and still do as they are divided to suit an engine.
//!
//! Everything here is in the Y-up frame.

use std::collections::BTreeMap;

use foldhash::HashMap;
use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::{NavMesh, Polygon, TileKey};

use super::seams::Seams;
use crate::rings::{bounds, edges};

#[derive(Clone)]
pub(super) struct Surface<'a> {
    pub(super) vertices: Vec<Vec3>,
    pub(super) faces: Vec<Face<'a>>,
    /// The vertex that a cut has put on an edge, whose lower vertex comes first. The face beyond takes it up later.
    splits: HashMap<[u32; 2], u32>,
}

#[derive(Clone)]
pub(super) struct Face<'a> {
    /// Anticlockwise from above.
    pub(super) ring: Vec<u32>,
    /// The polygon that it is a part of.
    pub(super) source: Polygon<'a>,
    /// The convex parts of the source's height triangles that lie over it.
    pub(super) ground: Vec<Vec<Vec3>>,
}

/// A way to halve a face.
pub(super) enum Cut {
    /// Square to an axis. It ends at a corner that is within `slack`, and the face must reach past that on both sides.
    Across { axis: usize, at: f32, slack: f32 },
    /// Between the corners at two places in the ring.
    Diagonal([usize; 2]),
}

impl Cut {
    /// Across the middle of a face's longer side, unless that is no longer than `least`.
    pub(super) fn halving(corners: &[Vec3], least: f32) -> Option<Self> {
        let [low, high] = bounds(corners.iter().copied());
        let size = high - low;
        let axis = if size.x >= size.z { 0 } else { 2 };
        // Ending at a corner near the middle spares the neighbour a new one.
        let (at, slack) = (low[axis].midpoint(high[axis]), size[axis] / 8.0);
        let has_room = low[axis] < at - slack && at + slack < high[axis];
        (has_room && size[axis] > least).then_some(Self::Across { axis, at, slack })
    }
}

impl<'a> Surface<'a> {
    pub(super) fn of(mesh: &'a NavMesh) -> Self {
        let (mut vertices, mut faces, mut first_faces) = (Vec::new(), Vec::new(), BTreeMap::new());
        for tile in mesh.tiles() {
            first_faces.insert(tile.key(), faces.len());
            faces.extend(tile.polygons().map(|source| Face {
                ring: source.vertex_indices().iter().map(|&vertex| vertices.len() as u32 + vertex).collect(),
                source,
                ground: source.triangles().map(Vec::from).collect(),
            }));
            vertices.extend_from_slice(tile.vertices());
        }
        let mut seams = Seams::new(&vertices, 0.0);
        for [(key, index), (next, beyond)] in seam_pairs(mesh) {
            let (axis, number) = if next.x > key.x { (0, next.x) } else { (2, next.z) };
            let line = number as f32 * mesh.tile_size().unwrap_or_default();
            let on_seam = |face: usize| {
                edges(&faces[face].ring)
                    .filter(|edge| edge.iter().all(|&end| vertices[end as usize][axis] == line))
            };
            for one in on_seam(first_faces[&key] + index) {
                on_seam(first_faces[&next] + beyond).for_each(|other| seams.join(one, other, 2 - axis));
            }
        }
        faces.iter_mut().for_each(|face| face.ring = seams.mend(&face.ring));
        faces.retain(|face| face.ring.len() >= 3);
        Self { vertices, faces, splits: HashMap::default() }
    }

    pub(super) fn corners(&self, ring: &[u32]) -> Vec<Vec3> {
        ring.iter().map(|&vertex| self.vertices[vertex as usize]).collect()
    }

    /// Halves faces, and their halves, until `choose` finds no cut for any. It is given the corners too.
    pub(super) fn divide(&mut self, choose: impl Fn(&Face, &[Vec3]) -> Option<Cut>) {
        loop {
            let (mut pending, known) = (std::mem::take(&mut self.faces), self.splits.len());
            pending.reverse();
            while let Some(mut face) = pending.pop() {
                self.take_up_splits(&mut face.ring);
                match choose(&face, &self.corners(&face.ring)) {
                    Some(cut) => pending.extend(self.halves(face, cut)),
                    None => self.faces.push(face),
                }
            }
            if self.splits.len() == known {
                return self.splits.clear();
            }
        }
    }

    fn take_up_splits(&self, ring: &mut Vec<u32>) {
        let mut at = 0;
        while at < ring.len() {
            let (from, to) = (ring[at], ring[(at + 1) % ring.len()]);
            match self.splits.get(&[from.min(to), from.max(to)]) {
                Some(&between) => ring.insert(at + 1, between),
                None => at += 1,
            }
        }
    }

    fn halves(&mut self, mut face: Face<'a>, cut: Cut) -> [Face<'a>; 2] {
        let [one, other] = match cut {
            Cut::Diagonal(places) => places,
            Cut::Across { axis, at, slack } => {
                let ends = [1.0, -1.0].map(|way| self.crossing(&face, axis, at, slack, way));
                self.take_up_splits(&mut face.ring);
                ends.map(|end| face.ring.iter().position(|&vertex| vertex == end).unwrap_or_default())
            }
        };
        let count = face.ring.len();
        [(one, other), (other, one)].map(|(first, last)| {
            let ring: Vec<u32> =
                (0..=(last + count - first) % count).map(|step| face.ring[(first + step) % count]).collect();
            let chord = [last, first].map(|at| self.vertices[face.ring[at] as usize]);
            let ground = face.ground.iter().filter_map(|part| left_part(part, chord)).collect();
            Face { ring, source: face.source, ground }
        })
    }

    /// The vertex, new if need be, at which a face's outline passes `at` going up the axis, or down if `way` is -1.
    fn crossing(&mut self, face: &Face, axis: usize, at: f32, slack: f32, way: f32) -> u32 {
        let past = |vertex: u32| way * (self.vertices[vertex as usize][axis] - at);
        let ring = &face.ring;
        let first = (0..ring.len()).min_by(|&a, &b| past(ring[a]).total_cmp(&past(ring[b])));
        let mut onward = edges(ring).cycle().skip(first.unwrap_or_default()).take(ring.len());
        let edge @ [from, to] = onward.find(|&[_, to]| past(to) >= 0.0).expect("the face lies on both sides");
        if let Some(near) = edge.into_iter().find(|&end| past(end).abs() <= slack) {
            return near;
        }
        let [start, end] = edge.map(|vertex| self.vertices[vertex as usize]);
        let mut point = start + (end - start) * (past(from) / (past(from) - past(to)));
        point[axis] = at;
        self.vertices.push(point.with_y(face.source.height_at(point.xz())));
        *self.splits.entry([from.min(to), from.max(to)]).or_insert(self.vertices.len() as u32 - 1)
    }
}

impl Face<'_> {
    /// How far its ground and its corners stray, up or down, from the plane that fits the corners.
    pub(super) fn roughness(&self, corners: &[Vec3]) -> f32 {
        let centre = corners.iter().map(|corner| corner.as_dvec3()).sum::<DVec3>() / corners.len() as f64;
        let spoke = |at: usize| corners[at % corners.len()].as_dvec3() - centre;
        let normal: DVec3 = (0..corners.len()).map(|at| spoke(at).cross(spoke(at + 1))).sum();
        let rise = |point: &Vec3| ((point.as_dvec3() - centre).dot(normal) / normal.y).abs() as f32;
        self.ground.iter().flatten().chain(corners).map(rise).fold(0.0, f32::max)
    }
}

/// How far a point is to the left of a line, seen from above, times the line's length.
pub(super) fn leftness([from, to]: [Vec3; 2], point: Vec3) -> f64 {
    (to.as_dvec3() - from.as_dvec3()).cross(point.as_dvec3() - from.as_dvec3()).y
}

/// Each two polygons that are neighbours across a seam, by tile and index, the lower tile first.
fn seam_pairs(mesh: &NavMesh) -> impl Iterator<Item = [(TileKey, usize); 2]> {
    let place = |id| Some((mesh.tile_of(id).ok()?, id.index()));
    mesh.polygons().flat_map(move |(id, _)| {
        let pairs =
            mesh.neighbours(id).into_iter().flatten().filter_map(move |it| Some([place(id)?, place(it)?]));
        pairs.filter(|[near, far]| near.0 < far.0)
    })
}

/// What lies to the left of a line, of a convex polygon.
fn left_part(polygon: &[Vec3], line: [Vec3; 2]) -> Option<Vec<Vec3>> {
    // Height points are rounded to about this share of a polygon's size. One that near the line counts as on it.
    let slack = f64::from(line[0].xz().distance_squared(line[1].xz())) / 16_000.0;
    let side = |point| Some(leftness(line, point)).filter(|side| side.abs() > slack).unwrap_or_default();
    let mut part = Vec::new();
    for (at, &point) in polygon.iter().enumerate() {
        let next = polygon[(at + 1) % polygon.len()];
        part.extend((side(point) >= 0.0).then_some(point));
        if side(point) * side(next) < 0.0 {
            // Always from the left end, so that both owners of an edge get the same point.
            let (left, right) = if side(point) > 0.0 { (point, next) } else { (next, point) };
            part.push(left + (right - left) * (side(left) / (side(left) - side(right))) as f32);
        }
    }
    polygon.iter().any(|&point| side(point) > 0.0).then_some(part)
}
