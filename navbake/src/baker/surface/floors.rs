//! Finds the footholds of each column: floors that have headroom at the sample.

use glam::Vec2;

use super::{Foothold, Footing, NOWHERE, Paint, Surface};
use crate::baker::voxel::{Columns, Face, Kind};
use crate::baker::window::Window;

/// A face at a sample's position.
#[derive(Clone, Copy)]
struct Layer {
    height: f32,
    face: u32,
    is_floor: bool,
    faces_up: bool,
}

/// Scratch space for a column with more in it than one floor.
#[derive(Default)]
struct Stack {
    /// The faces that cover the sample, from the top down.
    covering: Vec<Layer>,
    /// The floors that only touch the cell, from the top down.
    beside: Vec<Layer>,
    /// The heights that each face spans in the cell, less what an agent steps over.
    spans: Vec<[f32; 2]>,
}

pub(super) fn find(surface: &mut Surface, columns: &Columns, paint: &Paint, window: &Window) {
    let Surface { footholds, starts, cracks } = surface;
    footholds.clear();
    starts.clear();
    cracks.clear();
    let mut stack = Stack::default();
    for z in 0..window.side as u16 {
        for x in 0..window.side as u16 {
            let start = footholds.len();
            starts.push(start as u32);
            let column = Column { columns, paint, window, x, z };
            if columns.fragments(window.column(x, z)).is_empty() {
                continue;
            }
            if let Some(foothold) = column.open_ground() {
                footholds.push(foothold);
                continue;
            }
            column.sort_into(&mut stack);
            column.add_floors(&stack, footholds);
            if column.add_cracks(&stack, footholds, start) {
                footholds[start..].sort_by(|a, b| b.height.total_cmp(&a.height));
                let is_crack = |&index: &u32| footholds[index as usize].footing == Footing::Crack;
                cracks.extend((start as u32..footholds.len() as u32).filter(is_crack));
            }
        }
    }
    starts.push(footholds.len() as u32);
}

struct Column<'a> {
    columns: &'a Columns,
    paint: &'a Paint<'a>,
    window: &'a Window,
    x: u16,
    z: u16,
}

impl Column<'_> {
    fn at(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.z.into())
    }

    fn foothold(&self, face: u32, height: f32) -> Foothold {
        Foothold {
            steps: [NOWHERE; 4],
            height,
            face,
            x: self.x,
            z: self.z,
            area: self.columns.face(face).area,
            footing: Footing::Floor,
            crowded: false,
            buried: false,
        }
    }

    /// The common case: one floor, perhaps of several faces, and nothing else.
    #[inline]
    fn open_ground(&self) -> Option<Foothold> {
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let mut found: Option<Foothold> = None;
        for fragment in self.columns.fragments(self.window.column(self.x, self.z)) {
            let face = self.columns.face(fragment.face());
            if face.kind != Kind::Floor || self.paint.forbids(face.area) {
                return None;
            }
            let height = face.height(self.at());
            low = if height < low { height } else { low };
            high = if height > high { height } else { high };
            if fragment.covers_sample() {
                match &found {
                    None => found = Some(self.foothold(fragment.face(), height)),
                    Some(twin) if twin.area == face.area && self.coincide(twin.height, height) => {}
                    Some(_) => return None,
                }
            }
        }
        found.filter(|_| high - low <= self.window.climb)
    }

    fn coincide(&self, height: f32, other: f32) -> bool {
        (height - other).abs() <= self.window.height_slack
    }

    fn sort_into(&self, stack: &mut Stack) {
        stack.covering.clear();
        stack.beside.clear();
        stack.spans.clear();
        for fragment in self.columns.fragments(self.window.column(self.x, self.z)) {
            let face = self.columns.face(fragment.face());
            let (height, is_floor) = (face.height(self.at()), face.kind == Kind::Floor);
            let layer = Layer { height, face: fragment.face(), is_floor, faces_up: face.faces_up };
            if fragment.covers_sample() {
                insert_from_top(&mut stack.covering, layer);
            } else if is_floor {
                insert_from_top(&mut stack.beside, layer);
            }
            stack.spans.push(self.span(face, height));
        }
    }

    fn span(&self, face: &Face, height: f32) -> [f32; 2] {
        let [low, high] = self.paint.band(face, 1.5 * self.window.rise, self.window);
        let (bottom, top) = (height - face.spread, height + face.spread);
        let bottom = if bottom > face.low { bottom } else { face.low };
        let top = if top < face.high { top } else { face.high };
        [bottom - high, top - low]
    }

    fn finish(&self, stack: &Stack, mut foothold: Foothold) -> Foothold {
        let spread = self.columns.face(foothold.face).spread;
        let (low, high) = (foothold.height - spread, foothold.height + spread);
        foothold.crowded = stack.spans.iter().any(|span| (span[0] <= high) & (span[1] >= low));
        foothold
    }

    fn add_floors(&self, stack: &Stack, footholds: &mut Vec<Foothold>) {
        // What lies more than a step above the layer in hand: its lowest height, and how many more backs
        // than fronts of faces a ray meets on its way up, at most.
        let (mut overhead, mut ceiling, mut depth) = (0, f32::INFINITY, 0u32);
        let (mut floor_above, start) = (f32::INFINITY, footholds.len());
        for layer in stack.covering.iter().filter(|layer| layer.is_floor) {
            while stack.covering[overhead].height > layer.height + self.window.climb {
                let above = stack.covering[overhead];
                depth = if above.faces_up { depth + 1 } else { depth.saturating_sub(1) };
                (overhead, ceiling) = (overhead + 1, above.height);
            }
            if floor_above - layer.height > self.window.climb {
                if ceiling - layer.height >= self.window.headroom {
                    let foothold = Foothold { buried: depth > 0, ..self.foothold(layer.face, layer.height) };
                    footholds.push(self.finish(stack, foothold));
                }
            } else if let Some(twin) = footholds[start..].last_mut()
                && self.coincide(twin.height, layer.height)
            {
                twin.area = twin.area.max(self.columns.face(layer.face).area);
            }
            floor_above = layer.height;
        }
    }

    /// Adds a foothold for each floor that touches the cell with nothing at its height under the sample.
    fn add_cracks(&self, stack: &Stack, footholds: &mut Vec<Foothold>, start: usize) -> bool {
        let (count, step) = (footholds.len(), self.window.climb + self.window.rise);
        for layer in &stack.beside {
            let displaces = |other: &Layer| {
                let lowest = if other.is_floor { -step } else { self.window.climb };
                (lowest..self.window.headroom).contains(&(other.height - layer.height))
            };
            let is_near = |other: &Foothold| (other.height - layer.height).abs() <= step;
            if !stack.covering.iter().any(displaces) && !footholds[start..].iter().any(is_near) {
                let foothold =
                    Foothold { footing: Footing::Crack, ..self.foothold(layer.face, layer.height) };
                footholds.push(self.finish(stack, foothold));
            }
        }
        footholds.len() > count
    }
}

/// Keeps layers sorted downward. At one height the face that looks up comes first, as on a thin slab.
#[inline]
fn insert_from_top(layers: &mut Vec<Layer>, layer: Layer) {
    let mut place = layers.len();
    layers.push(layer);
    while place > 0 && (layers[place - 1].height, layers[place - 1].faces_up) < (layer.height, layer.faces_up)
    {
        layers[place] = layers[place - 1];
        place -= 1;
    }
    layers[place] = layer;
}
