//! Writes a mesh as a set file.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::{Link, Location, NavMesh};

use super::DetourError;
use super::fit::{Tiling, fit, is_too_short};
use super::layout::{AREAS, Agent, BORDER, REFERENCE_BITS, TileData, bits_for, write_set};
use super::tile::{Place, TileWriter, side_towards};
use crate::Warning;
use crate::engines::Export;
use crate::engines::losses::Losses;
use crate::engines::surface::Surface;
use crate::level::spell_point;
use crate::rings::{bounds, edges};

/// How often the tiles may be halved or doubled in size to fit Detour's limits.
const MOST_RESIZES: usize = 10;
/// In metres: ground that strays less from a plane needs no height triangles.
const FLAT: f32 = 1e-3;
/// In metres: how far from a connection's end Detour looks for ground. The ends already rest on it.
const CONNECTION_RADIUS: f32 = 0.1;

/// A set file, as Recast's demo saves it, in the mesh's unit with +Y up and relative to its origin.
///
/// Areas keep their numbers, links their ids, and every polygon has the flag 1. Detour stores no costs.
/// Tiles keep their size and keys, unless Detour's limits call for a multiple or a fraction of that size.
pub fn export_detour(mesh: &NavMesh) -> Result<Export, DetourError> {
    let surface = Surface::of(mesh);
    if surface.faces.is_empty() {
        return Err(DetourError::Empty);
    }
    let (mut tiling, mut last_factor, mut error) = (first_tiling(mesh, &surface), None, None);
    for _ in 0..MOST_RESIZES {
        let mut losses = mesh_losses(mesh);
        let tiles = tiles(mesh, surface.clone(), tiling, &mut losses);
        let most = |count: fn(&TileData) -> usize| tiles.iter().map(count).max().unwrap_or_default();
        let polygons = most(|tile| tile.polygons.len());
        let factor = if polygons >= BORDER.into() || most(|tile| tile.vertices.len()) >= u16::MAX.into() {
            0.5
        } else if bits_for(tiles.len()) + bits_for(polygons) > REFERENCE_BITS {
            // Larger tiles are more evenly filled, so they waste fewer references.
            2.0
        } else {
            let bytes = write_set(tiling.origin.into(), tiling.size, &tiles);
            return Ok(Export { bytes, warnings: losses.into_warnings() });
        };
        error.get_or_insert(DetourError::TooLarge { tiles: tiles.len(), polygons });
        if last_factor.replace(factor).is_some_and(|last| last != factor) {
            break;
        }
        tiling.size *= factor;
    }
    Err(error.expect("a tiling was tried"))
}

/// The mesh's own tiles, or one round it all.
fn first_tiling(mesh: &NavMesh, surface: &Surface) -> Tiling {
    mesh.tile_size().map(|size| Tiling { origin: Vec3::ZERO, size }).unwrap_or_else(|| {
        let [low, high] = bounds(surface.faces.iter().flat_map(|face| face.source.corners()));
        Tiling { origin: low.floor(), size: (high - low.floor()).xz().max_element().ceil() + 1.0 }
    })
}

fn tiles(mesh: &NavMesh, mut surface: Surface, tiling: Tiling, losses: &mut Losses) -> Vec<TileData> {
    let metre = mesh.unit().metres().recip() as f32;
    fit(&mut surface, tiling, FLAT * metre);
    let beyond = places_beyond(&surface, tiling);
    warn_of_narrow_seams(mesh, &surface, &beyond, losses);

    let agent = Agent { height: mesh.agent_height(), radius: mesh.agent_radius(), climb: mesh.agent_climb() };
    let mut writers = BTreeMap::new();
    for face in &surface.faces {
        let key = tiling.key(bounds(surface.corners(&face.ring))[0]);
        let ring = edges(&face.ring).map(|edge| (edge[0], beyond.get(&edge).copied())).collect();
        let writer = writers.entry(key).or_insert_with(|| TileWriter::new(&surface, key, agent));
        writer.add_face(face, ring, FLAT * metre);
    }
    for (link, ends) in losses.resting_links(mesh) {
        let [start, landing] = ends.map(|end| tile_under(mesh, tiling, end));
        let is_near = start == landing || side_towards(start, landing).is_some();
        if is_near
            && writers.contains_key(&start)
            && let Some(writer) = writers.get_mut(&landing)
        {
            writer.add_landing();
            let ends = ends.map(|end| mesh.up().to_y_up(end.point));
            writers
                .entry(start)
                .and_modify(|it| it.add_connection(link, ends, landing, CONNECTION_RADIUS * metre));
            warn_of_link(mesh, link, losses);
        } else {
            let problem = format!(
                "is left out: Detour's links reach only the next tile, and tiles are {} wide; raise `tile_cells`",
                tiling.size
            );
            losses.add_link("link_too_long", mesh, link, &problem);
        }
    }
    writers.into_values().map(|writer| writer.finish(tiling)).collect()
}

/// For each edge that is not a wall, the place of the face beyond it.
fn places_beyond(surface: &Surface, tiling: Tiling) -> HashMap<[u32; 2], Place> {
    let (mut counts, mut beyond) = (HashMap::default(), HashMap::default());
    for face in &surface.faces {
        let key = tiling.key(bounds(surface.corners(&face.ring))[0]);
        let count: &mut usize = counts.entry(key).or_default();
        beyond.extend(edges(&face.ring).map(|[from, to]| ([to, from], Place { key, index: *count })));
        *count += 1;
    }
    beyond
}

/// A link's end may rest on a seam, with ground on one side only. So this looks a little way into its polygon.
fn tile_under(mesh: &NavMesh, tiling: Tiling, end: Location) -> [i32; 2] {
    let step = 0.1 * CONNECTION_RADIUS / mesh.unit().metres() as f32;
    let point = mesh.up().to_y_up(end.point);
    tiling.key(mesh.polygon(end.polygon).map_or(point, |polygon| point.move_towards(polygon.centre(), step)))
}

fn mesh_losses(mesh: &NavMesh) -> Losses {
    let mut losses = Losses::default();
    for area in mesh.areas().iter().skip(AREAS.into()) {
        let message =
            format!("area \"{}\" is written as number {}, the last that Detour has", area.name, AREAS - 1);
        losses.add(Warning::new("area_merged", message).named(&area.name));
    }
    if mesh.origin() != DVec3::ZERO {
        let message =
            format!("Detour stores no origin, so the set's points count from {}", spell_point(mesh.origin()));
        losses.add(Warning::new("origin_lost", message));
    }
    losses
}

fn warn_of_link(mesh: &NavMesh, link: &Link, losses: &mut Losses) {
    let doubts = [
        (
            link.cost.is_some(),
            "link_cost_lost",
            "has a cost of its own, but Detour takes that from its length and area",
        ),
        (link.width > 0.0, "link_width_lost", "has a width, but Detour crosses it at its middle"),
        (link.id > u32::MAX.into(), "link_id_cut", "keeps only the low 32 bits of its id"),
    ];
    for (_, code, problem) in doubts.into_iter().filter(|&(holds, ..)| holds) {
        losses.add_link(code, mesh, link, problem);
    }
}

/// Finds the edges on seams that reach from wall to wall, and are too short for Detour to join.
fn warn_of_narrow_seams(
    mesh: &NavMesh,
    surface: &Surface,
    beyond: &HashMap<[u32; 2], Place>,
    losses: &mut Losses,
) {
    let all_edges = || surface.faces.iter().flat_map(|face| edges(&face.ring));
    let on_walls: HashSet<u32> = all_edges().filter(|edge| !beyond.contains_key(edge)).flatten().collect();
    for edge @ [from, to] in all_edges().filter(|edge| edge.iter().all(|end| on_walls.contains(end))) {
        let ends = edge.map(|vertex| surface.vertices[vertex as usize]);
        if is_too_short(ends) && beyond.get(&edge).is_some_and(|far| far.key > beyond[&[to, from]].key) {
            let at = mesh.up().from_y_up(ends[0]).as_dvec3() + mesh.origin();
            let message =
                format!("the mesh is too narrow at {} for Detour to join its tiles there", spell_point(at));
            losses.add(Warning::new("narrow_seam", message).at(at));
        }
    }
}
