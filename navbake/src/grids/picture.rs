//! A map seen from above, with a search's expanded cells and its path on it.

use glam::{IVec2, IVec3, Vec2, Vec3Swizzles};
use navquery::Up;
use navquery::grid::{Cell, CellMap, Grid, Volume};
use tiny_skia::{ColorU8, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Small maps are scaled up towards this many pixels, and large ones down to four times as many.
const PIXELS: i32 = 1024;

type Colour = [u8; 3];
const OPEN: Colour = [246, 244, 238];
const CLOSED: Colour = [44, 48, 58];
const DEAR: Colour = [176, 128, 72];
const CHEAP: Colour = [120, 190, 130];
const EXPANDED: Colour = [40, 140, 235];
const PATH: Colour = [222, 52, 44];
const START: Colour = [20, 150, 70];

/// A picture of a map, to draw searches on. Cell zero is at the top left, or with Z up at the bottom left.
pub struct Picture {
    pixmap: Pixmap,
    view: View,
    /// Of the map, by pixel, so that a cell which is marked many times looks the same.
    background: Vec<Colour>,
}

/// From cells to pixels.
#[derive(Clone, Copy)]
struct View {
    /// Whether the picture looks along the map's y axis rather than its z axis.
    along_y: bool,
    upside_down: bool,
    columns: IVec2,
    scale: f32,
}

impl View {
    fn of<C: Cell>(map: &CellMap<C>) -> Self {
        let up = map.placement().map(|placement| placement.up);
        let along_y = C::AXES == 3 && up == Some(Up::Y);
        let columns = if along_y { map.size().widen().xz() } else { map.size().widen().xy() };
        let longest = columns.max_element();
        let scale = ((PIXELS / longest).clamp(1, 32) as f32).min((4 * PIXELS) as f32 / longest as f32);
        Self { along_y, upside_down: up == Some(Up::Z), columns, scale }
    }

    /// Swaps between the picture's rows and the map's.
    fn turn(&self, column: IVec2) -> IVec2 {
        if self.upside_down { column.with_y(self.columns.y - 1 - column.y) } else { column }
    }

    /// The top left of a cell, in pixels.
    fn corner(&self, cell: IVec3) -> Vec2 {
        self.turn(if self.along_y { cell.xz() } else { cell.xy() }).as_vec2() * self.scale
    }
}

impl Picture {
    /// Closed cells are dark, dear ones brown and cheap ones green.
    pub fn of_grid(grid: &Grid) -> Self {
        Self::new(View::of(grid), |cell| match grid.weight(cell).filter(|_| grid.is_open(cell)) {
            None => CLOSED,
            Some(weight @ 1.0..) => mix(OPEN, DEAR, 1.0 - 1.0 / weight),
            Some(weight) => mix(OPEN, CHEAP, 1.0 - weight),
        })
    }

    /// A column of voxels is the darker, the more of it is closed.
    pub fn of_volume(volume: &Volume) -> Self {
        let view = View::of(volume);
        let depth = if view.along_y { volume.size().y } else { volume.size().z };
        Self::new(view, |column| {
            let voxel = |layer| if view.along_y { column.extend(layer).xzy() } else { column.extend(layer) };
            let closed = (0..depth).filter(|&layer| !volume.is_open(voxel(layer))).count();
            mix(OPEN, CLOSED, (closed as f32 / depth as f32).sqrt())
        })
    }

    fn new(view: View, colour_of: impl Fn(IVec2) -> Colour) -> Self {
        let size = (view.columns.as_vec2() * view.scale).as_ivec2().max(IVec2::ONE);
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let column = |pixel: IVec2| view.turn((pixel.as_vec2() / view.scale).as_ivec2());
        let background: Vec<Colour> = pixels.map(column).map(colour_of).collect();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("the size is small and not zero");
        pixmap.pixels_mut().iter_mut().zip(&background).for_each(|(pixel, &colour)| *pixel = opaque(colour));
        Self { pixmap, view, background }
    }

    /// Tints cells blue. It paints over paths, so mark first.
    pub fn mark<C: Cell>(&mut self, cells: impl IntoIterator<Item = C>) {
        let size = IVec2::new(self.pixmap.width() as i32, self.pixmap.height() as i32);
        for cell in cells {
            let corner = self.view.corner(cell.widen()).as_ivec2();
            let (low, high) = (
                corner.max(IVec2::ZERO),
                corner.saturating_add(IVec2::splat(self.view.scale.ceil() as i32)).min(size),
            );
            for pixel in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (y * size.x + x) as usize))
            {
                self.pixmap.pixels_mut()[pixel] = opaque(mix(self.background[pixel], EXPANDED, 0.55));
            }
        }
    }

    /// Draws a red line through cells, from a green dot to a red one.
    pub fn draw_path<C: Cell>(&mut self, corners: &[C]) {
        let centre = |corner: &C| self.view.corner(corner.widen()) + self.view.scale / 2.0;
        let points: Vec<Vec2> = corners.iter().map(centre).collect();
        let (Some(&start), Some(&end)) = (points.first(), points.last()) else { return };
        let width = (self.view.scale / 4.0).max(2.0);
        let mut line = PathBuilder::new();
        line.move_to(start.x, start.y);
        points[1..].iter().for_each(|point| line.line_to(point.x, point.y));
        if let Some(line) = line.finish() {
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&line, &paint(PATH), &stroke, Transform::identity(), None);
        }
        for (point, colour) in [(end, PATH), (start, START)] {
            if let Some(dot) = PathBuilder::from_circle(point.x, point.y, width + 3.0) {
                self.pixmap.fill_path(&dot, &paint(colour), FillRule::Winding, Transform::identity(), None);
            }
        }
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        self.pixmap.encode_png().expect("writing to memory cannot fail")
    }
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8)
}

fn opaque([red, green, blue]: Colour) -> tiny_skia::PremultipliedColorU8 {
    ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply()
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
