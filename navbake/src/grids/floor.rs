//! One floor of a baked mesh as a grid: the mesh is sampled at every cell's centre, on every storey.

use glam::{DVec3, IVec2, Vec3, Vec3Swizzles};
use navquery::grid::{Grid, Placement};
use navquery::{Filter, NavMesh, Reach, Up};
use rayon::prelude::*;

use super::CellsError;
use super::layout::Layout;
use super::storey::{Sample, Storey};

/// The default cell size, in metres, for an agent with no radius.
const POINT_AGENT_CELL: f64 = 0.25;
/// How far outside a triangle a centre may be, in cells, so that none falls between two of them.
const TOLERANCE: f64 = 1e-3;

/// How to make a grid.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GridOptions {
    /// The side of a cell. The default is the agent's radius, doubled for as long as the level needs.
    pub cell_size: Option<f32>,
    /// Where storeys overlap, a cell takes the one nearest to this height, which is in the level's
    /// coordinates with the origin included. The default is the lowest.
    pub floor: Option<f64>,
}

/// A grid whose open cells have their centres on the mesh, with its heights and its areas' costs.
///
/// Links are left out.
pub fn floor_grid(mesh: &NavMesh, options: &GridOptions) -> Result<Grid, CellsError> {
    let up = mesh.up();
    let [low, high] = mesh.bounds().ok_or(CellsError::Empty)?;
    let bounds = [low, high].map(|corner| swap_axes(up, corner));
    let floor = match options.floor {
        Some(value) if !value.is_finite() => {
            return Err(CellsError::Option { name: "the floor's height", value });
        }
        Some(height) => (height - if up == Up::Y { mesh.origin().y } else { mesh.origin().z }) as f32,
        None => bounds[0].z,
    };
    let metre = mesh.unit().metres().recip();
    let default =
        if mesh.agent_radius() > 0.0 { mesh.agent_radius() } else { (POINT_AGENT_CELL * metre) as f32 };
    let layout =
        Layout::new::<IVec2>(options.cell_size, default, |_| bounds.map(|corner| corner.with_z(0.0)))?;

    let mut samples = sample(mesh, &layout);
    samples.par_sort_by(|a, b| (a.height - floor).abs().total_cmp(&(b.height - floor).abs()));
    let mut storey = Storey::new(layout, mesh.polygon_count());
    samples
        .into_iter()
        .for_each(|sample| storey.offer(sample, |from, to| leads_straight(mesh, &layout, from, to)));

    let mut grid = Grid::from_fn(layout.size.xy(), |_| false)?;
    let mut placement =
        Placement::new(swap_axes(up, layout.corner.with_z(bounds[0].z)), layout.cell_size, up);
    (placement.origin, placement.snap_distance) = (mesh.origin(), metre as f32 + layout.cell_size);
    grid.set_placement(placement)?;
    for Sample { cell, height, area, .. } in storey.into_samples() {
        grid.set_open(cell, true)?;
        grid.set_height(cell, height)?;
        grid.set_weight(cell, mesh.areas()[area.index()].cost)?;
    }
    Ok(grid)
}

/// Swaps between the level's axes and the grid's, in which height comes last.
fn swap_axes(up: Up, point: Vec3) -> Vec3 {
    if up == Up::Y { point.xzy() } else { point }
}

fn sample(mesh: &NavMesh, layout: &Layout) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (polygon, (_, shape)) in (0..).zip(mesh.polygons()) {
        for triangle in shape.triangles() {
            let triangle = triangle.map(|corner| swap_axes(mesh.up(), mesh.up().from_y_up(corner)));
            let in_plan = triangle.map(|corner| layout.in_cells(corner).with_z(0.0));
            let heights = Vec3::from_array(triangle.map(|corner| corner.z)).as_dvec3();
            let [low, high] = layout.cells_around(in_plan, TOLERANCE);
            for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
                let height = barycentric(in_plan, cell).map(|shares| shares.dot(heights) as f32);
                samples.extend(height.map(|height| Sample { cell, height, polygon, area: shape.area() }));
            }
        }
    }
    samples
}

/// Each corner's share in a cell's centre, if that lies in the triangle.
fn barycentric(triangle: [DVec3; 3], cell: IVec2) -> Option<DVec3> {
    let [a, b, c] = triangle.map(|corner| corner.xy() - cell.as_dvec2());
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let areas = areas * areas.element_sum().signum();
    let sides = DVec3::new(b.distance(c), c.distance(a), a.distance(b));
    let inside = areas.max(DVec3::ZERO);
    (areas.cmpge(-TOLERANCE * sides).all() && inside.element_sum() > 0.0)
        .then(|| inside / inside.element_sum())
}

/// Whether the line between two samples, seen from above, runs through polygons that join one to the other.
fn leads_straight(mesh: &NavMesh, layout: &Layout, from: Sample, to: Sample) -> bool {
    let locate = |sample: Sample| {
        let centre = layout.corner.xy() + (sample.cell.as_vec2() + 0.5) * layout.cell_size;
        let point = swap_axes(mesh.up(), centre.extend(sample.height));
        mesh.snap(point, Reach::uniform(layout.cell_size)).ok().flatten()
    };
    let cast = || {
        let (start, end) = (locate(from)?, locate(to)?);
        let ray = mesh.raycast(start, end.point, &Filter::default()).ok()?;
        // A ray that ends on another storey is out by more than the agent's height.
        Some(ray.wall.is_none() && ray.end.point.distance(end.point) <= mesh.agent_height() / 2.0)
    };
    from.polygon == to.polygon || cast() == Some(true)
}
