//! A map seen from above, with a search's expanded cells and its path on it.

use glam::{IVec2, Vec2, Vec3Swizzles};
use navquery::Up;
use navquery::grid::{Cell, CellMap, Grid, HexGrid, HexLayout, Volume};
use tiny_skia::{ColorU8, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Small maps are scaled up towards this many pixels, and large ones down to four times as many.
const PIXELS: i32 = 1024;

type Colour = [u8; 3];
const OPEN: Colour = [246, 244, 238];
const CLOSED: Colour = [44, 48, 58];
const DEAR: Colour = [176, 128, 72];
const CHEAP: Colour = [120, 190, 130];
const OUTLINE: Colour = [110, 116, 128];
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
    /// With hexagons, cells are their columns and rows.
    hexagons: Option<HexLayout>,
    scale: f32,
}

impl View {
    fn of<C: Cell>(map: &CellMap<C>) -> Self {
        let up = map.placement().map(|placement| placement.up);
        let along_y = C::AXES == 3 && up == Some(Up::Y);
        let columns = if along_y { map.size().widen().xz() } else { map.size().widen().xy() };
        let longest = columns.max_element();
        let scale = ((PIXELS / longest).clamp(1, 32) as f32).min((4 * PIXELS) as f32 / longest as f32);
        Self { along_y, upside_down: up == Some(Up::Z), columns, hexagons: None, scale }
    }

    /// Swaps between the picture's rows and the map's.
    fn turn(&self, column: IVec2) -> IVec2 {
        if self.upside_down { column.with_y(self.columns.y - 1 - column.y) } else { column }
    }

    fn column(&self, cell: impl Cell) -> IVec2 {
        if self.along_y { cell.widen().xz() } else { cell.widen().xy() }
    }

    /// The middle of a column, in pixels. Hexagons get a margin, for the rows that are shifted.
    fn centre(&self, column: IVec2) -> Vec2 {
        let square = self.turn(column).as_vec2() + 0.5;
        self.hexagons.map_or(square, |layout| layout.centre(layout.to_axial(column)) + 1.0) * self.scale
    }

    fn column_at(&self, pixel: IVec2) -> IVec2 {
        let point = pixel.as_vec2() / self.scale;
        self.hexagons
            .map_or(self.turn(point.as_ivec2()), |layout| layout.to_offset(layout.hex_at(point - 1.0)))
    }

    fn size(&self) -> IVec2 {
        let margin = if self.hexagons.is_some() { 1.5 * self.scale } else { 0.0 };
        let far =
            self.hexagons.map_or(self.columns.as_vec2() * self.scale, |_| self.centre(self.columns - 1));
        (far + margin).as_ivec2().max(IVec2::ONE)
    }

    /// The pixels that show a box of cells. With squares, there is always one.
    fn pixels(self, corners: [impl Cell; 2]) -> impl Iterator<Item = IVec2> {
        let columns @ [first, _] = corners.map(|corner| self.column(corner));
        let [a, b] = columns.map(|column| self.centre(column));
        let reach = self.scale * if self.hexagons.is_some() { 1.0 } else { 0.5 };
        let low = (a.min(b) - reach).as_ivec2().max(IVec2::ZERO);
        let high = (a.max(b) + reach).as_ivec2().max(low.saturating_add(IVec2::ONE)).min(self.size());
        rectangle(low, high).filter(move |&pixel| self.hexagons.is_none() || self.column_at(pixel) == first)
    }
}

impl Picture {
    /// Closed cells are dark, dear ones brown and cheap ones green.
    pub fn of_grid(grid: &Grid) -> Self {
        Self::new(View::of(grid), |cell| colour_in(grid, cell))
    }

    /// The same, with hexagons. Cells to draw on it are their columns and rows.
    pub fn of_hexagons(grid: &HexGrid) -> Self {
        let view = View { hexagons: Some(grid.layout()), upside_down: false, ..View::of(grid.cells()) };
        Self::new(view, |cell| colour_in(grid.cells(), cell))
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
        let size = view.size();
        let background: Vec<Colour> =
            rectangle(IVec2::ZERO, size).map(|pixel| colour_of(view.column_at(pixel))).collect();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("the size is small and not zero");
        pixmap.pixels_mut().iter_mut().zip(&background).for_each(|(pixel, &colour)| *pixel = opaque(colour));
        Self { pixmap, view, background }
    }

    /// Tints cells blue. It paints over paths, so mark first.
    pub fn mark<C: Cell>(&mut self, cells: impl IntoIterator<Item = C>) {
        self.mark_boxes(cells.into_iter().map(|cell| [cell; 2]));
    }

    /// The same for boxes of square cells, each given by two corners.
    pub fn mark_boxes<C: Cell>(&mut self, boxes: impl IntoIterator<Item = [C; 2]>) {
        let view = self.view;
        boxes
            .into_iter()
            .flat_map(|corners| view.pixels(corners))
            .for_each(|pixel| self.tint(pixel, EXPANDED));
    }

    /// Draws the top and left sides of boxes, if cells are large enough to leave room for that.
    pub fn outline_boxes<C: Cell>(&mut self, boxes: impl IntoIterator<Item = [C; 2]>) {
        let view = self.view;
        for corners in boxes.into_iter().filter(|_| view.scale >= 2.0) {
            let first = view.pixels(corners).next().unwrap_or_default();
            view.pixels(corners)
                .filter(|pixel| pixel.cmpeq(first).any())
                .for_each(|pixel| self.tint(pixel, OUTLINE));
        }
    }

    fn tint(&mut self, pixel: IVec2, colour: Colour) {
        let number = (pixel.y * self.pixmap.width() as i32 + pixel.x) as usize;
        self.pixmap.pixels_mut()[number] = opaque(mix(self.background[number], colour, 0.55));
    }

    /// Draws a red line through cells, from a green dot to a red one.
    pub fn draw_path<C: Cell>(&mut self, corners: &[C]) {
        let centre = |&corner: &C| self.view.centre(self.view.column(corner));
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

/// The pixels from `low` up to `high`, row by row.
fn rectangle(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
}

fn colour_in(grid: &Grid, cell: IVec2) -> Colour {
    match grid.weight(cell).filter(|_| grid.is_open(cell)) {
        None => CLOSED,
        Some(weight @ 1.0..) => mix(OPEN, DEAR, 1.0 - 1.0 / weight),
        Some(weight) => mix(OPEN, CHEAP, 1.0 - weight),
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
