//! What changed between two meshes. Each polygon is cut by those of the other mesh on the same
//! floor, so the areas are exact, and the same ground split into other polygons is no change.

use std::fmt;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, Polygon, Tile};
use rayon::prelude::*;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree, RTreeObject};
use serde::Serialize;

use super::patch::Patch;

/// Anything thinner, in metres, is rounding.
const SLIVER: f64 = 0.001;
/// Pieces this close, in metres, are reported as one place.
const NEARBY: f64 = 0.5;

/// Two meshes whose coordinates mean different things.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the meshes differ in their up axis or unit, so they cannot be compared")]
#[non_exhaustive]
pub struct FrameMismatch;

/// How one mesh differs from another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Each place that changed, the largest first.
    pub changes: Vec<Change>,
    /// The names of links that only the new mesh has attached. A moved link is both gained and lost.
    pub links_gained: Vec<String>,
    /// The names of links that only the old mesh has attached.
    pub links_lost: Vec<String>,
    /// The same links, with where they are.
    pub link_changes: Vec<LinkChange>,
}

/// A link that only one of the meshes has attached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LinkChange {
    /// Whether it was gained or lost.
    pub kind: ChangeKind,
    /// Its name.
    pub name: String,
    /// Where it starts, in the coordinates of the level's files.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// How wide it is.
    pub width: f32,
}

impl Difference {
    /// Whether neither ground nor links changed.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.links_gained.is_empty() && self.links_lost.is_empty()
    }

    /// The whole area, seen from above, that changed in this way.
    pub fn area(&self, kind: ChangeKind) -> f64 {
        self.changes.iter().filter(|change| change.kind == kind).fold(0.0, |sum, change| sum + change.area)
    }
}

/// One place where the meshes differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What happened there.
    pub kind: ChangeKind,
    /// Its size, seen from above.
    pub area: f64,
    /// A point in it, in the coordinates of the level's files.
    pub at: DVec3,
    /// Its ground, in the new mesh's Y-up frame.
    #[serde(skip)]
    pub(crate) triangles: Vec<[Vec3; 3]>,
}

/// What happened to a piece of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the new mesh has it.
    Gained,
    /// Only the old mesh has it.
    Lost,
    /// Both have it, but in areas with different names.
    Relabelled,
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Compares two meshes. Ground counts as the same if its height moved by no more than a step.
pub fn diff(old: &NavMesh, new: &NavMesh) -> Result<Difference, FrameMismatch> {
    if (old.up(), old.unit()) != (new.up(), new.unit()) {
        return Err(FrameMismatch);
    }
    let metre = new.unit().metres().recip();
    let slack = Slack { width: SLIVER * metre, height: f64::from(new.agent_climb()).max(0.25 * metre) };
    let (before, after) = (Side::new(old, new, new.origin()), Side::new(new, old, new.origin()));
    let (lost, _) = before.compare(&after, slack);
    let (gained, relabelled) = after.compare(&before, slack);
    let mut changes = Vec::new();
    for (kind, pieces) in
        [(ChangeKind::Lost, lost), (ChangeKind::Gained, gained), (ChangeKind::Relabelled, relabelled)]
    {
        changes.extend(places(&pieces, NEARBY * metre).iter().map(|place| change(kind, place, new)));
    }
    changes.sort_by(|a, b| b.area.total_cmp(&a.area));
    let links = [links_only_in(new, old, ChangeKind::Gained), links_only_in(old, new, ChangeKind::Lost)];
    let [links_gained, links_lost] =
        links.each_ref().map(|all| all.iter().map(|it| it.name.clone()).collect());
    Ok(Difference { changes, links_gained, links_lost, link_changes: links.concat() })
}

#[derive(Clone, Copy)]
struct Slack {
    width: f64,
    height: f64,
}

/// A part of a polygon, moved by `shift` into the new mesh's frame.
#[derive(Clone)]
struct Piece<'a> {
    patch: Patch,
    polygon: Polygon<'a>,
    area_name: &'a str,
    shift: DVec3,
}

impl Piece<'_> {
    fn ground(&self, plan: DVec2) -> DVec3 {
        let height = self.polygon.height_at((plan - self.shift.xz()).as_vec2());
        DVec3::new(plan.x, f64::from(height) + self.shift.y, plan.y)
    }

    fn part(&self, patch: Patch) -> Self {
        Self { patch, ..*self }
    }

    fn footprint(&self) -> Rectangle<[f64; 2]> {
        let [min, max] = self.patch.bounds();
        Rectangle::from_corners(min.into(), max.into())
    }
}

/// One mesh's polygons, but for tiles that the other mesh has too.
struct Side<'a> {
    pieces: Vec<Piece<'a>>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<'a> Side<'a> {
    fn new(mesh: &'a NavMesh, other: &NavMesh, origin: DVec3) -> Self {
        let offset = mesh.origin() - origin;
        let shift =
            DVec3::from_array(Vec3::AXES.map(|axis| mesh.up().from_y_up(axis).as_dvec3().dot(offset)));
        let comparable = mesh.origin() == other.origin() && mesh.areas() == other.areas();
        let is_shared =
            |tile: &Tile| comparable && other.tile(tile.key()).is_some_and(|twin| **twin == *tile);
        let piece = |polygon: Polygon<'a>| Piece {
            patch: Patch(polygon.corners().map(|corner| (corner.as_dvec3() + shift).xz()).collect()),
            polygon,
            area_name: &mesh.areas()[polygon.area().index()].name,
            shift,
        };
        let pieces: Vec<_> = mesh
            .tiles()
            .filter(|tile| !is_shared(tile))
            .flat_map(|tile| tile.polygons())
            .map(piece)
            .collect();
        let footprints =
            pieces.iter().enumerate().map(|(index, piece)| GeomWithData::new(piece.footprint(), index));
        Self { tree: RTree::bulk_load(footprints.collect()), pieces }
    }

    /// The ground that the other side lacks, and the ground that it has in another area.
    fn compare(&self, other: &Side, slack: Slack) -> (Vec<Piece<'a>>, Vec<Piece<'a>>) {
        let (alone, relabelled): (Vec<_>, Vec<_>) =
            self.pieces.par_iter().map(|piece| other.subtract_from(piece, slack)).unzip();
        (alone.concat(), relabelled.concat())
    }

    fn subtract_from<'b>(&self, piece: &Piece<'b>, slack: Slack) -> (Vec<Piece<'b>>, Vec<Piece<'b>>) {
        let (mut remaining, mut relabelled) = (vec![piece.patch.clone()], Vec::new());
        for found in self.tree.locate_in_envelope_intersecting(piece.footprint().envelope()) {
            let cutter = &self.pieces[found.data];
            let (overlap, _) = piece.patch.cut(&cutter.patch);
            let centre = overlap.centre();
            if overlap.width() <= 0.0
                || (piece.ground(centre).y - cutter.ground(centre).y).abs() > slack.height
            {
                continue;
            }
            if piece.area_name != cutter.area_name && overlap.width() > slack.width {
                relabelled.push(piece.part(overlap));
            }
            remaining = remaining.into_iter().flat_map(|patch| outside(patch, &cutter.patch)).collect();
            remaining.retain(|patch| patch.width() > slack.width);
        }
        remaining.retain(|patch| patch.width() > slack.width);
        (remaining.into_iter().map(|patch| piece.part(patch)).collect(), relabelled)
    }
}

/// A patch that the cutter misses stays whole.
fn outside(patch: Patch, cutter: &Patch) -> Vec<Patch> {
    let (overlap, rest) = patch.cut(cutter);
    if overlap.width() > 0.0 { rest } else { vec![patch] }
}

/// Groups pieces whose boxes come within `gap` of each other, by draining a tree of them.
fn places<'a, 'b>(pieces: &'a [Piece<'b>], gap: f64) -> Vec<Vec<&'a Piece<'b>>> {
    let padded = |piece: &Piece| {
        let corners = piece.patch.0.iter().map(|&corner| piece.ground(corner));
        let [min, max] = corners.fold([DVec3::MAX, DVec3::MIN], |[min, max], at| [min.min(at), max.max(at)]);
        AABB::from_corners((min - gap / 2.0).to_array(), (max + gap / 2.0).to_array())
    };
    let boxes: Vec<_> = pieces.iter().map(padded).collect();
    let leaves =
        boxes.iter().enumerate().map(|(index, &bounds)| GeomWithData::new(Rectangle::from(bounds), index));
    let mut ungrouped = RTree::bulk_load(leaves.collect());
    let mut places = Vec::new();
    for first in 0..pieces.len() {
        let (mut members, mut pending) = (Vec::new(), vec![first]);
        while let Some(index) = pending.pop() {
            for leaf in ungrouped.drain_in_envelope_intersecting(boxes[index]) {
                members.push(&pieces[leaf.data]);
                pending.push(leaf.data);
            }
        }
        places.extend(Some(members).filter(|members| !members.is_empty()));
    }
    places
}

fn change(kind: ChangeKind, place: &[&Piece], mesh: &NavMesh) -> Change {
    let largest = place.iter().max_by(|a, b| a.patch.area().total_cmp(&b.patch.area()));
    let centre = largest.map_or(DVec3::ZERO, |piece| piece.ground(piece.patch.centre()));
    let mut triangles = Vec::new();
    for piece in place {
        let corners: Vec<_> = piece.patch.0.iter().map(|&corner| piece.ground(corner).as_vec3()).collect();
        triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
    }
    let at = mesh.up().from_y_up(centre.as_vec3()).as_dvec3() + mesh.origin();
    Change { kind, area: place.iter().map(|piece| piece.patch.area()).sum(), at, triangles }
}

fn links_only_in(mesh: &NavMesh, other: &NavMesh, kind: ChangeKind) -> Vec<LinkChange> {
    let known: std::collections::HashSet<_> =
        attached_links(other).map(|link| link_key(link, other)).collect();
    let change = |link: &Link| {
        let [from, to] = [link.from, link.to].map(|end| end.as_dvec3() + mesh.origin());
        LinkChange { kind, name: link.name.clone(), from, to, width: link.width }
    };
    attached_links(mesh).filter(|link| !known.contains(&link_key(link, mesh))).map(change).collect()
}

fn attached_links(mesh: &NavMesh) -> impl Iterator<Item = &Link> {
    let links = mesh.links().iter().enumerate();
    links.filter(|&(index, _)| mesh.link_ends(index).iter().all(Option::is_some)).map(|(_, link)| link)
}

/// A link is known by its direction, its width and its ends, to the centimetre.
fn link_key(link: &Link, mesh: &NavMesh) -> impl std::hash::Hash + Eq + use<> {
    let centimetres = |end: Vec3| ((end.as_dvec3() + mesh.origin()) * mesh.unit().metres() * 100.0).round();
    let width = (f64::from(link.width) * mesh.unit().metres() * 100.0).round() as i64;
    (link.one_way, width, [link.from, link.to].map(|end| centimetres(end).as_i64vec3()))
}
