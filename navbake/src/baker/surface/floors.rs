//! Finds the footholds of each column: floors that have headroom at the sample.
//!
//! Every face in a column rules out floors in one range of heights below it, and may brush the body of an
//! agent in another. Both ranges fit one vector, so a floor is tested against a face in one comparison.

use glam::{Vec2, Vec4};
use navquery::AreaId;

use super::{Foothold, Footing, Paint, Surface};
use crate::baker::plan::{Plane, least, most};
use crate::baker::voxel::{Columns, Face, Fragment, Kind};
use crate::baker::window::Window;

/// Lanes hold the starts of the two ranges, then their ends, negated so that one comparison serves all four.
const SIGNS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);
/// Empties the first range: a face that misses the sample rules nothing out.
const MISSES_SAMPLE: Vec4 = Vec4::new(f32::INFINITY, 0.0, 0.0, 0.0);

/// A face, reduced to what columns ask of it.
#[derive(Clone, Copy)]
struct Effect {
    /// From the plane's height to the ends of the ranges, and the bounds that the face's extent puts on those.
    shift: Vec4,
    least: Vec4,
    most: Vec4,
}

#[derive(Clone, Copy)]
struct Ground {
    plane: Plane,
    area: AreaId,
    is_floor: bool,
    /// A floor that anyone may walk on.
    is_open: bool,
}

impl Effect {
    fn new(face: &Face, paint: &Paint, window: &Window) -> Self {
        let [low, high] = paint.band(face, 1.5 * window.rise, window);
        // A floor within a step above another takes its place; anything else that low is stepped over.
        let harmless = if face.kind == Kind::Floor { window.height_slack } else { window.climb };
        let offsets = Vec4::new(-window.headroom, -high, harmless, low);
        Self {
            shift: offsets - Vec4::new(0.0, face.spread, 0.0, face.spread),
            least: offsets + Vec4::new(face.low, face.low, -face.high, -face.high),
            most: offsets + Vec4::new(face.high, face.high, -face.low, -face.low),
        }
    }
}

/// A floor at a sample's position.
#[derive(Clone, Copy, Default)]
struct Layer {
    height: f32,
    face: u32,
}

struct Finder<'a> {
    columns: &'a Columns,
    window: &'a Window,
    grounds: Vec<Ground>,
    effects: Vec<Effect>,
    /// For the column in hand: each face's ranges, the floors under its sample, and those only in its cell.
    ranges: Vec<Vec4>,
    covering: Vec<Layer>,
    beside: Vec<Layer>,
}

pub(super) fn find(surface: &mut Surface, columns: &Columns, paint: &Paint, window: &Window) {
    let ground = |face: &Face| {
        let is_floor = face.kind == Kind::Floor;
        Ground {
            plane: face.plane,
            area: face.area,
            is_floor,
            is_open: is_floor && !paint.forbids(face.area),
        }
    };
    let mut finder = Finder {
        columns,
        window,
        grounds: columns.faces.iter().map(ground).collect(),
        effects: columns.faces.iter().map(|face| Effect::new(face, paint, window)).collect(),
        ranges: Vec::new(),
        covering: Vec::new(),
        beside: Vec::new(),
    };
    let Surface { footholds, starts, cracks, .. } = surface;
    footholds.clear();
    cracks.clear();
    starts.resize(window.side * window.side + 1, 0);
    for (z, starts) in (0..).zip(starts[1..].chunks_exact_mut(window.side)) {
        for ((x, fragments), end) in (0..).zip(columns.row(z, window.side)).zip(starts) {
            if !fragments.is_empty() {
                match finder.open_ground(fragments, x, z) {
                    Some(foothold) => footholds.push(foothold),
                    None => finder.add_stack(fragments, [x, z], footholds, cracks),
                }
            }
            *end = footholds.len() as u32;
        }
    }
}

impl Finder<'_> {
    #[inline(always)]
    fn foothold(&self, layer: Layer, [x, z]: [u16; 2]) -> Foothold {
        let area = self.grounds[layer.face as usize].area;
        Foothold {
            height: layer.height,
            face: layer.face,
            x,
            z,
            area,
            footing: Footing::Floor,
            crowded: false,
        }
    }

    /// The common case: one floor, perhaps of several faces, and nothing else.
    #[inline(always)]
    fn open_ground(&self, fragments: &[Fragment], x: u16, z: u16) -> Option<Foothold> {
        let at = Vec2::new(x.into(), z.into());
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut covering, mut count) = (0, 0);
        for fragment in fragments {
            let ground = &self.grounds[fragment.face() as usize];
            if !ground.is_open {
                return None;
            }
            let height = ground.plane.height(at);
            low = if height < low { height } else { low };
            high = if height > high { height } else { high };
            covering = std::hint::select_unpredictable(fragment.covers_sample(), fragment.face(), covering);
            count += u32::from(fragment.covers_sample());
        }
        let ground = &self.grounds[covering as usize];
        let are_twins = || {
            high - low <= self.window.height_slack
                && fragments.iter().all(|other| self.grounds[other.face() as usize].area == ground.area)
        };
        let is_one_floor = (count == 1 && high - low <= self.window.climb) || (count > 1 && are_twins());
        is_one_floor.then(|| self.foothold(Layer { height: ground.plane.height(at), face: covering }, [x, z]))
    }

    fn add_stack(
        &mut self,
        fragments: &[Fragment],
        place: [u16; 2],
        footholds: &mut Vec<Foothold>,
        cracks: &mut Vec<u32>,
    ) {
        let [covering, beside] = self.gather(fragments, Vec2::new(place[0].into(), place[1].into()));
        let (ranges, covering) = (&self.ranges[..fragments.len()], &self.covering[..covering]);
        let start = footholds.len();
        for &layer in covering {
            let Some(foothold) = self.stand(layer, place, ranges) else { continue };
            let is_twin =
                |other: &&mut Foothold| (other.height - layer.height).abs() <= 2.0 * self.window.height_slack;
            match footholds[start..].iter_mut().find(is_twin) {
                Some(twin) => twin.area = twin.area.max(foothold.area),
                None => insert_from_top(footholds, start, foothold),
            }
        }
        // A floor that touches the cell, with nothing at its height under the sample, may border a crack.
        let (floors, step) = (footholds.len(), self.window.climb + self.window.rise);
        for &Layer { height, face } in &self.beside[..beside] {
            let is_near = |other: f32| (other - height).abs() <= step;
            if !covering.iter().any(|other| is_near(other.height))
                && !footholds[start..].iter().any(|other| is_near(other.height))
            {
                if let Some(foothold) = self.stand(Layer { height, face }, place, ranges) {
                    insert_from_top(footholds, start, Foothold { footing: Footing::Crack, ..foothold });
                }
            }
        }
        if footholds.len() > floors {
            let is_crack = |&index: &u32| footholds[index as usize].footing == Footing::Crack;
            cracks.extend((start as u32..footholds.len() as u32).filter(is_crack));
        }
    }

    /// Fills the scratch lists without a branch, and gives the lengths of `covering` and `beside`.
    #[inline(always)]
    fn gather(&mut self, fragments: &[Fragment], at: Vec2) -> [usize; 2] {
        if self.ranges.len() < fragments.len() {
            self.ranges.resize(fragments.len(), Vec4::ZERO);
            self.covering.resize(fragments.len(), Layer::default());
            self.beside.resize(fragments.len(), Layer::default());
        }
        let (mut covering, mut beside) = (0, 0);
        for (fragment, ranges) in fragments.iter().zip(&mut self.ranges) {
            let (face, covers) = (fragment.face(), fragment.covers_sample());
            let (ground, effect) = (&self.grounds[face as usize], &self.effects[face as usize]);
            let height = ground.plane.height(at);
            *ranges = (SIGNS * height + effect.shift).clamp(effect.least, effect.most)
                + [MISSES_SAMPLE, Vec4::ZERO][usize::from(covers)];
            (self.covering[covering], self.beside[beside]) = (Layer { height, face }, Layer { height, face });
            covering += usize::from(ground.is_floor & covers);
            beside += usize::from(ground.is_floor & !covers);
        }
        [covering, beside]
    }

    /// The foothold on a floor, unless some face rules it out.
    #[inline(always)]
    fn stand(&self, layer: Layer, place: [u16; 2], ranges: &[Vec4]) -> Option<Foothold> {
        let face = self.columns.face(layer.face);
        let layer = Layer { height: least(most(layer.height, face.low), face.high), ..layer };
        let spread = face.spread + self.window.height_slack / 2.0;
        let floor = SIGNS * layer.height + Vec4::new(0.0, spread, 0.0, spread);
        let within = ranges.iter().fold(0, |within, ranges| {
            let lanes = ranges.cmplt(floor).bitmask();
            within | (lanes & lanes >> 2)
        });
        (within & 1 == 0).then(|| Foothold { crowded: within != 0, ..self.foothold(layer, place) })
    }
}

#[inline(always)]
fn insert_from_top(footholds: &mut Vec<Foothold>, start: usize, foothold: Foothold) {
    let mut place = footholds.len();
    footholds.push(foothold);
    while place > start && footholds[place - 1].height < foothold.height {
        footholds.swap(place - 1, place);
        place -= 1;
    }
}
