//! Reads a set file as a mesh of one unbounded tile, since Detour's tiles may have any origin, shape and layers.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use navquery::{Area, AreaId, Link, MAX_COORDINATE, MeshBuilder, NavMesh, Tile, TileBuilder, TileKey};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::DetourError;
use super::layout::{AREAS, BORDER, OFF_MESH, Polygon, SEAM_SLACK, TWO_WAY, TileData, read_set};
use crate::engines::losses::Losses;
use crate::engines::seams::Seams;
use crate::rings::{bounds, edges};
use crate::{Import, Settings, Warning};

/// Detour joins an edge to 4 polygons in each of 32 layers at most. This also bounds the work that a file can cause.
const MOST_JOINS: usize = 128;

/// Makes a mesh of a set file, with its heights, areas and off-mesh connections.
///
/// Area 0 is `ground`, and any other `area_N`. Polygons with no flags are left out, as by Detour's default filter.
/// Of the settings, the frame applies, each area's `cost` and `walkable`, and the agent's sizes if they are set.
pub fn import_detour(bytes: &[u8], settings: &Settings) -> Result<Import, DetourError> {
    let malformed = |problem| DetourError::Malformed { problem };
    let tiles = read_set(bytes).map_err(malformed)?;
    let mut set = Set::new(&tiles, settings);
    for (number, tile) in tiles.iter().enumerate() {
        set.add_tile(tile).map_err(|problem| malformed(format!("tile {number} {problem}")))?;
    }
    let agent = tiles.first().filter(|_| !set.faces.is_empty()).ok_or(DetourError::Empty)?.agent;
    let size = |asked: Option<f64>, stored| asked.map_or(stored, |size| size as f32);
    let mesh = MeshBuilder::untiled()
        .agent_radius(size(settings.agent.radius, agent.radius))
        .agent_height(size(settings.agent.height, agent.height))
        .agent_climb(size(settings.agent.climb, agent.climb))
        .up(settings.up.unwrap_or_default())
        .unit(settings.unit.unwrap_or_default())
        .origin(settings.origin.unwrap_or_default())
        .tiles([Arc::new(set.joined(agent.climb)?)])
        .areas(set.areas)
        .links(set.links)
        .build()?;
    Ok(Import { warnings: warnings(&mesh, settings, set.losses), mesh })
}

/// All the tiles' content, with one numbering of vertices.
struct Set<'a> {
    settings: &'a Settings,
    areas: Vec<Area>,
    /// By Detour's number for the area. `None` if it is unused or unwalkable.
    area_ids: [Option<AreaId>; AREAS as usize],
    vertices: Vec<Vec3>,
    faces: Vec<Face>,
    borders: Vec<Border>,
    links: Vec<Link>,
    losses: Losses,
}

struct Face {
    ring: Vec<u32>,
    area: AreaId,
    /// The corners as they were before any welding, and then the extra points.
    points: Vec<Vec3>,
    triangles: Vec<[u8; 3]>,
}

/// An edge that may lead to another tile.
struct Border {
    edge: [u32; 2],
    side: u16,
}

impl<'a> Set<'a> {
    fn new(tiles: &[TileData], settings: &'a Settings) -> Self {
        let used: BTreeSet<_> =
            tiles.iter().flat_map(|tile| &tile.polygons).map(area_of).chain([0]).collect();
        let (mut areas, mut area_ids) = (Vec::new(), [None; AREAS as usize]);
        for number in used {
            let name = if number == 0 { Area::ground().name } else { format!("area_{number}") };
            let asked = settings.areas.iter().find(|(known, _)| *known == name).map(|(_, area)| area);
            area_ids[number] = asked.is_none_or(|it| it.walkable).then_some(AreaId(areas.len() as u16));
            areas.push(Area::new(name, asked.map_or(1.0, |it| it.cost as f32)));
        }
        let (vertices, faces, borders, links, losses) = Default::default();
        Self { settings, areas, area_ids, vertices, faces, borders, links, losses }
    }

    fn add_tile(&mut self, tile: &TileData) -> Result<(), String> {
        let mut numbers = tile.vertices.iter().chain(&tile.detail_vertices).flatten();
        if let Some(number) = numbers.find(|number| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(number)) {
            return Err(format!("has the coordinate {number}, but the limit is {MAX_COORDINATE:e}"));
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(tile.vertices.iter().copied().map(Vec3::from));
        for (index, polygon) in tile.polygons.iter().enumerate().filter(|(_, it)| it.area_and_type < OFF_MESH)
        {
            let Some(area) = self.walkable_area(polygon) else { continue };
            let face = read_face(tile, index, first, area);
            let face =
                face.ok_or_else(|| format!("has a polygon, {index}, whose corners or heights are missing"))?;
            for (edge, neighbour) in edges(&face.ring).zip(polygon.neighbours) {
                self.borders
                    .extend((neighbour & BORDER != 0).then_some(Border { edge, side: neighbour % 8 }));
            }
            self.faces.push(face);
        }
        for connection in &tile.connections {
            let polygon = tile.polygons.get(usize::from(connection.polygon));
            let polygon = polygon.ok_or("has an off-mesh connection whose polygon is missing")?;
            let Some(area) = self.walkable_area(polygon) else { continue };
            let [from, to] =
                connection.ends.map(|end| self.settings.up.unwrap_or_default().from_y_up(end.into()));
            let mut link = Link::new(format!("connection_{}", connection.user_id), from, to);
            (link.id, link.area, link.one_way) =
                (connection.user_id.into(), area, connection.flags & TWO_WAY == 0);
            self.links.push(link);
        }
        Ok(())
    }

    fn walkable_area(&mut self, polygon: &Polygon) -> Option<AreaId> {
        if polygon.flags == 0 {
            self.losses.add(Warning::new("unflagged_polygon", "a polygon has no flags, and is left out"));
        }
        self.area_ids[area_of(polygon)].filter(|_| polygon.flags != 0)
    }

    /// One tile of all the faces, in which those that Detour would join at a seam share their edges.
    fn joined(&self, climb: f32) -> Result<Tile, DetourError> {
        let (mut seams, mut tile) = (self.seams(climb), TileBuilder::new(TileKey::default()));
        let mut numbers = vec![None; self.vertices.len()];
        for face in &self.faces {
            let ring = seams.mend(&face.ring);
            if ring.len() < 3 {
                continue;
            }
            let corners: Vec<Vec3> = ring.iter().map(|&vertex| self.vertices[vertex as usize]).collect();
            let number =
                |(&vertex, &point)| *numbers[vertex as usize].get_or_insert_with(|| tile.add_vertex(point));
            let ring: Vec<u32> = ring.iter().zip(&corners).map(number).collect();
            tile.add_polygon(&ring, face.area);

            let mut extra = Vec::new();
            let mut place = |point: &Vec3| {
                corners.iter().position(|corner| corner == point).unwrap_or_else(|| {
                    extra.push(*point);
                    corners.len() + extra.len() - 1
                }) as u32
            };
            let places: Vec<u32> = face.points.iter().map(&mut place).collect();
            let triangles: Vec<_> =
                face.triangles.iter().map(|it| it.map(|at| places[usize::from(at)])).collect();
            tile.add_detail(&extra, &triangles);
        }
        Ok(tile.build()?)
    }

    fn seams(&self, climb: f32) -> Seams<'_> {
        let ends = |border: &Border| border.edge.map(|vertex| self.vertices[vertex as usize]);
        let reach = Vec3::new(SEAM_SLACK, 2.0 * climb.clamp(0.0, MAX_COORDINATE).max(SEAM_SLACK), SEAM_SLACK);
        let around = |border, margin: Vec3| {
            let [low, high] = bounds(ends(border));
            AABB::from_corners((low - margin).as_dvec3().to_array(), (high + margin).as_dvec3().to_array())
        };
        // Each tile works out its own vertices, so the two sides differ by rounding.
        let [low, high] = bounds(self.vertices.iter().copied());
        let mut seams =
            Seams::new(&self.vertices, 8.0 * f32::EPSILON * low.abs().max(high.abs()).max_element());
        for (side, along) in [(0, 2), (2, 0)] {
            let on = |side| self.borders.iter().filter(move |border| border.side == side);
            let boxed = |border| GeomWithData::new(Rectangle::from_aabb(around(border, Vec3::ZERO)), border);
            let facing = RTree::bulk_load(on(side + 4).map(boxed).collect());
            for border in on(side) {
                for other in facing.locate_in_envelope_intersecting(around(border, reach)).take(MOST_JOINS) {
                    if on_one_floor([ends(border), ends(other.data)], along, reach.y) {
                        seams.join(border.edge, other.data.edge, along);
                    }
                }
            }
        }
        seams
    }
}

fn area_of(polygon: &Polygon) -> usize {
    (u16::from(polygon.area_and_type) % AREAS).into()
}

/// `None` if an index leads nowhere. The tile's vertices are numbered from `first`.
fn read_face(tile: &TileData, index: usize, first: u32, area: AreaId) -> Option<Face> {
    let (polygon, detail) = (&tile.polygons[index], tile.details.get(index)?);
    let corners = polygon.vertices.get(..polygon.corner_count.into()).filter(|corners| corners.len() >= 3)?;
    let extra =
        tile.detail_vertices.get(detail.first_vertex as usize..)?.get(..detail.vertex_count.into())?;
    let points =
        corners.iter().map(|&vertex| tile.vertices.get(usize::from(vertex))).chain(extra.iter().map(Some));
    let points: Vec<Vec3> = points.map(|point| point.copied().map(Vec3::from)).collect::<Option<_>>()?;
    let triangles = tile.detail_triangles.get(detail.first_triangle as usize..)?;
    let triangles: Vec<_> =
        triangles.get(..detail.triangle_count.into())?.iter().map(|&[a, b, c, _]| [a, b, c]).collect();
    let ring = corners.iter().map(|&vertex| first + u32::from(vertex)).collect();
    let is_whole = triangles.as_flattened().iter().all(|&point| usize::from(point) < points.len());
    is_whole.then_some(Face { ring, area, points, triangles })
}

/// Whether two edges come within `reach` of each other in height, somewhere in their overlap along an axis.
fn on_one_floor(edges: [[Vec3; 2]; 2], along: usize, reach: f32) -> bool {
    let [[a, b], [c, d]] = edges.map(|edge| edge.map(|end| end[along]));
    let [first, last] = [a.min(b).max(c.min(d)), a.max(b).min(c.max(d))].map(|at| {
        let [one, other] =
            edges.map(|[from, to]| from.y + (to.y - from.y) * (at - from[along]) / (to[along] - from[along]));
        one - other
    });
    first * last < 0.0 || first.abs().min(last.abs()) <= reach
}

fn warnings(mesh: &NavMesh, settings: &Settings, mut losses: Losses) -> Vec<Warning> {
    losses.resting_links(mesh);
    if let Err(defect) = mesh.validate() {
        let at = defect.at.as_dvec3() + mesh.origin();
        let message = format!("the set is not well formed, so answers may be wrong near this: {defect}");
        losses.add(Warning::new("malformed_polygon", message).at(at));
    }
    for (name, _) in settings.areas.iter().filter(|(name, _)| mesh.area_named(name).is_none()) {
        let message =
            format!("the set has no area \"{name}\"; its areas are named ground, area_1, area_2 and so on");
        losses.add(Warning::new("unused_setting", message).named(name));
    }
    let unused = [
        ("links", !settings.links.is_empty()),
        ("volumes", !settings.volumes.is_empty()),
        ("auto_links", settings.auto_links.is_some()),
        ("profiles", !settings.profiles.is_empty()),
    ];
    for (key, _) in unused.into_iter().filter(|&(_, is_set)| is_set) {
        losses
            .add(Warning::new("unused_setting", format!("`{key}` has no effect on a Detour set")).named(key));
    }
    losses.into_warnings()
}
