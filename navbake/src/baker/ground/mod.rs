//! The ground of one tile: where a foot can be put down, as the level's own faces decide it.
//!
//! A place is *ground* if it lies on a face that bears, in a walkable area, with no other such face less than the
//! agent's height above it, and nothing else between the climb and that height. Whatever is lower than the climb
//! and bears nothing is clutter, and is walked through.

mod bevels;
mod edges;
mod face;
mod gaps;
mod paint;
mod perches;

use glam::{DVec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

pub(super) use face::{Face, Kind};
pub(super) use gaps::{Beyond, Rims, is_aligned};
pub(super) use paint::{Paint, Prism};

use super::boxes::{Bounds, BoxTree, Curve, Keyed, Probe};
use super::limits::Limits;
use super::plan::{self, Interval};
use super::window::Window;
use edges::Rings;
use gaps::Rim;

#[derive(Default)]
pub(super) struct Ground {
    pub faces: Vec<Face>,
    pub rims: Rims,
    /// The faces that bear.
    pub floors: BoxTree,
    /// The faces that bear nothing and may hang in the agent's way, but for upright ones.
    pub covers: BoxTree,
    pub cover_list: Vec<u32>,
    /// A place at which a floor goes on as a face that looks down.
    pub reversed: Option<Vec3>,
}

/// A place on the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    pub height: f64,
    pub area: AreaId,
}

impl Ground {
    /// Works out the rest from `faces`.
    pub(super) fn build(&mut self, window: &Window) {
        let heights =
            self.faces.iter().fold(Interval::EMPTY, |all, face| all.including(face.corners[0].y.into()));
        let curve = Curve::new(window.size.x, heights.length().max(0.0));
        self.sort(curve);
        let rings = Rings::new(&self.faces);
        bevels::find(&mut self.faces, &rings, &window.limits);
        perches::find(&mut self.faces, &rings, &mut self.floors, curve, &window.limits);
        self.find_open_edges(&rings, &window.limits);
        drop(rings);
        self.rims.close_gaps(&mut self.faces, curve, &window.limits);

        let Self { faces, floors, covers, cover_list, .. } = self;
        let (all, bounds) = (0..faces.len() as u32, |face: u32| faces[face as usize].bounds());
        floors.fill(all.clone().filter(|&face| faces[face as usize].bears()), curve, bounds);
        let hangs_low = |&face: &u32| {
            let probe = Probe::new(bounds(face).between(window.limits.floors_under(bounds(face).heights())));
            matches!(faces[face as usize].kind, Kind::Perch | Kind::Steep | Kind::Ceiling)
                && floors.any(probe, |_| true)
        };
        cover_list.clear();
        cover_list.extend(all.filter(hangs_low));
        covers.fill(cover_list.iter().copied(), curve, bounds);
    }

    /// Takes the faces in an order that only their geometry decides, and each once.
    fn sort(&mut self, curve: Curve) {
        let given = &mut self.faces;
        let keyed = |(face, index): (&Face, u32)| Keyed::new(face.bounds().order(curve), index);
        let mut order: Vec<_> = given.iter().zip(0..).map(keyed).collect();
        order.sort_unstable();
        for tie in order.chunk_by_mut(|a, b| a.key() == b.key()).filter(|tie| tie.len() > 1) {
            tie.sort_unstable_by(|a, b| given[a.item() as usize].compare(&given[b.item() as usize]));
        }
        // In place, cycle by cycle, as a dense scan's faces are most of a bake's memory.
        for start in 0..order.len() {
            let (first, mut at) = (given[start], start);
            loop {
                let from = std::mem::replace(&mut order[at], Keyed::new(0, at as u32)).item() as usize;
                if from == start || from == at {
                    break;
                }
                (given[at], at) = (given[from], from);
            }
            given[at] = first;
        }
        self.faces.dedup();
    }

    fn find_open_edges(&mut self, rings: &Rings, limits: &Limits) {
        self.rims.list.clear();
        self.reversed = None;
        for edge in 0..3 * self.faces.len() {
            let face = &self.faces[edge / 3];
            let goes_on = |other: &Face| !face.bears() || (other.kind, other.area) == (face.kind, face.area);
            if face.kind == Kind::Upright || rings.beyond(&self.faces, edge).any(goes_on) {
                continue;
            }
            if face.bears() {
                let ends = face.edge(edge % 3);
                let rises = |other: &Face| {
                    other.kind == Kind::Steep && other.bounds().max.y > ends[0].y.max(ends[1].y)
                };
                let is_filled = rings.beyond(&self.faces, edge).any(|other| other.bears() || rises(other));
                self.rims.list.push(Rim {
                    ends,
                    area: face.area,
                    beyond: if is_filled { Beyond::Face } else { Beyond::Air },
                });
                if face.kind == Kind::Floor && rings.sharing(edge).count() == 1 {
                    let reversed = rings.beyond(&self.faces, edge).find(|it| is_reversed_floor(it, limits));
                    self.reversed =
                        self.reversed.or(reversed.map(|it| it.corners.iter().sum::<Vec3>() / 3.0));
                }
            }
            self.faces[edge / 3].open_edges |= 1 << (edge % 3);
        }
    }

    /// The ground at a place, among the heights that lie in `heights` and that `accept` takes.
    pub(super) fn foothold(
        &self,
        at: DVec2,
        heights: Interval,
        accept: impl Fn(f64) -> bool,
        paint: &Paint,
        limits: &Limits,
    ) -> Option<Foothold> {
        let column = Interval::new(heights.start, heights.end + limits.headroom);
        let probe = Probe::new(Bounds::flat(at, at, limits.grain).between(column));
        let over = |face: usize| Some(&self.faces[face]).filter(|face| face.contains(at, limits.grain));
        let mut floors = Vec::new();
        self.floors.visit(probe, |face| {
            floors.extend(over(face).map(|face| Foothold { height: face.height_near(at), area: face.area }));
        });
        let is_buried =
            |floor: &Foothold| floors.iter().any(|it| limits.burying().contains(it.height - floor.height));
        let is_exposed = |floor: &Foothold| {
            let hides = |it: &Foothold| {
                limits.hiding(it.area, floor.area, false).contains(it.height - floor.height) && !is_buried(it)
            };
            let mut is_covered = is_buried(floor) || floors.iter().any(hides);
            self.covers.visit(probe, |face| {
                is_covered |=
                    over(face).is_some_and(|it| limits.body().contains(it.height_near(at) - floor.height));
            });
            !is_covered
        };
        (floors
            .iter()
            .filter(|floor| heights.contains(floor.height) && accept(floor.height) && is_exposed(floor)))
        .map(|floor| Foothold { area: paint.area(at, floor.height, floor.area), ..*floor })
        .find(|floor| paint.is_walkable(floor.area))
    }
}

/// Whether a face would be a floor of some size if it were wound the other way.
fn is_reversed_floor(face: &Face, limits: &Limits) -> bool {
    let [a, b, c] = face.corners.map(|corner| corner.xz().as_dvec2());
    face.kind == Kind::Ceiling
        && f64::from(face.gradient.length()) <= limits.slope
        && plan::turn(a, b, c) > limits.scale * limits.scale
}
