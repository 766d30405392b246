//! The debug view: a glTF scene with one named, top-level node for each layer, which a viewer can
//! show or hide. This file has the mesh itself and what moves on it; `overlays.rs` has the rest.

use std::path::Path;

use glam::{DVec3, Vec3};
use navquery::{Link, NavMesh, Unit, Up};
use serde_json::{Value, json};

use super::gltf::Document;
use super::palette::{self, Colour};
use super::shape::{self, Shape};
use super::{ExportError, Format};
use crate::files;
use crate::level::Level;

// Sizes of what is drawn, in metres.
pub(super) const LIFT: f32 = 0.02;
const LINK_RADIUS: f32 = 0.06;
const PATH_RADIUS: f32 = 0.09;
const ARROW_LENGTH: f32 = 0.55;
const MARKER_HEIGHT: f32 = 1.0;

/// A glTF scene to look at in any viewer. It is in metres with +Y up, relative to the origin.
///
/// Points given to it are in the level's own axes and unit, relative to the same origin.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mesh = navquery::NavMesh::from_bytes(&std::fs::read("town.nav")?)?;
/// let mut view = navbake::export::DebugView::of(&mesh);
/// view.add_level(&navbake::Level::load("town.obj")?);
/// view.save("town.glb")?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct DebugView {
    document: Document,
    pub(super) up: Up,
    /// One metre in the level's unit.
    pub(super) metre: f32,
    pub(super) origin: DVec3,
}

impl DebugView {
    /// An empty view of a level with these axes, unit and origin.
    pub fn new(up: Up, unit: Unit, origin: DVec3) -> Self {
        let frame = json!({ "up": up.to_string(), "unit": unit.to_string(), "origin": origin.to_array() });
        let metres = unit.metres() as f32;
        Self { document: Document::new(metres, frame), up, metre: metres.recip(), origin }
    }

    /// A view of a mesh, with the layers `surface` (by area), `edges`, `boundary` and `links`.
    pub fn of(mesh: &NavMesh) -> Self {
        let mut view = Self::new(mesh.up(), mesh.unit(), mesh.origin());
        view.add_surface(mesh);
        view.add_outlines(mesh);
        for (index, link) in mesh.links().iter().enumerate() {
            let ends = mesh.link_ends(index).map(|end| end.map(|end| end.point));
            view.add_link(link, ends, &mesh.areas()[link.area.index()].name);
        }
        view
    }

    /// Adds the layer `source`: the level's triangles, translucent.
    pub fn add_level(&mut self, level: &Level) {
        let shape = Shape::indexed(level.vertices().to_vec(), level.triangles().as_flattened().to_vec());
        let extras = json!({ "triangles": level.triangle_count() });
        self.draw("source", "level", &shape, palette::SOURCE, extras);
    }

    /// Adds a line through these points to the layer `paths`, with an arrow at its end.
    pub fn add_path(&mut self, name: &str, points: &[Vec3]) {
        let points = self.to_inner(points);
        let mut triangles = shape::tube(&points, PATH_RADIUS * self.metre);
        if let [.., behind, tip] = points[..] {
            triangles.extend(shape::arrow_head(behind, tip, ARROW_LENGTH * self.metre));
        }
        let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let shape = Shape::triangles(triangles).lifted((PATH_RADIUS + 2.0 * LIFT) * self.metre);
        self.draw("paths", name, &shape, palette::PATH, json!({ "length": length }));
    }

    /// Adds a pin that points at a place to the layer `markers`.
    pub fn add_marker(&mut self, name: &str, point: Vec3) {
        let pins = self.to_inner(&[point]).into_iter().flat_map(|tip| self.pin(tip));
        self.draw("markers", name, &Shape::triangles(pins), palette::FAULT, json!({}));
    }

    /// Adds the layer `agents`, animated: each track is one agent's position at every step.
    pub fn add_crowd(&mut self, tracks: &[Vec<Vec3>], step_seconds: f32, radius: f32, height: f32) {
        let body = Shape::triangles(shape::pawn(radius, height));
        let mut bodies = Vec::new();
        let mut moving = Vec::new();
        for (agent, track) in tracks.iter().map(|track| self.to_inner(track)).enumerate().collect::<Vec<_>>()
        {
            if track.is_empty() {
                continue;
            }
            if bodies.len() < palette::SERIES.len() - 1 {
                bodies.extend(self.document.add_mesh(&body, palette::series(bodies.len() + 1)));
            }
            let (name, body) = (format!("agent {agent}"), bodies[moving.len() % bodies.len()]);
            moving.push((self.document.add_node("agents", &name, body, json!({ "agent": agent })), track));
        }
        self.document.add_animation("crowd", &moving, step_seconds);
    }

    /// The view as a binary `.glb` file.
    pub fn to_glb(&self) -> Result<Vec<u8>, ExportError> {
        self.document.to_glb().ok_or(ExportError::TooLarge)
    }

    /// The view as a `.gltf` file that needs no other.
    pub fn to_gltf(&self) -> String {
        self.document.to_gltf()
    }

    /// Replaces a `.glb` or `.gltf` file with the view, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        let path = path.as_ref();
        let bytes = match Format::of(path) {
            Some(Format::Glb) => self.to_glb()?,
            Some(Format::Gltf) => self.to_gltf().into_bytes(),
            _ => return Err(ExportError::Extension { path: path.to_owned() }),
        };
        Ok(files::write_atomically(path, bytes)?)
    }

    /// Adds a node to a layer, unless the shape is empty.
    pub(super) fn draw(&mut self, layer: &str, name: &str, shape: &Shape, colour: Colour, extras: Value) {
        if let Some(mesh) = self.document.add_mesh(shape, colour) {
            self.document.add_node(layer, name, mesh, extras);
        }
    }

    fn add_surface(&mut self, mesh: &NavMesh) {
        let mut by_area = vec![Vec::new(); mesh.areas().len()];
        for (_, polygon) in mesh.polygons() {
            by_area[polygon.area().index()].push(polygon);
        }
        for (id, (area, polygons)) in mesh.areas().iter().zip(by_area).enumerate() {
            let size: f64 = polygons.iter().map(|polygon| polygon.surface_area()).sum();
            let extras = json!({
                "id": id, "area": area.name, "cost": area.cost, "polygons": polygons.len(), "surface_area": size,
            });
            let shape = Shape::surface(polygons).lifted(LIFT * self.metre);
            self.draw("surface", &area.name, &shape, palette::area(id, &area.name), extras);
        }
    }

    fn add_outlines(&mut self, mesh: &NavMesh) {
        let (mut edges, mut boundary) = (Vec::new(), Vec::new());
        for (_, polygon) in mesh.polygons() {
            let corners = polygon.corners().zip(polygon.corners().cycle().skip(1));
            edges.extend(corners.flat_map(|(from, to)| shape::draped(polygon, [from, to], self.metre)));
        }
        for wall in mesh.walls() {
            let Ok(polygon) = mesh.polygon(wall.polygon) else { continue };
            boundary.extend(shape::draped(
                polygon,
                [wall.from, wall.to].map(|end| self.up.to_y_up(end)),
                self.metre,
            ));
        }
        let [edges, boundary] = [(edges, 2.0), (boundary, 2.5)]
            .map(|(lines, lifts)| Shape::lines(lines).lifted(lifts * LIFT * self.metre));
        self.draw("edges", "polygon edges", &edges, palette::EDGE, json!({}));
        self.draw("boundary", "outer boundary", &boundary, palette::BOUNDARY, json!({}));
    }

    /// An arc with an arrow at each end that can be reached. An end that found no mesh gets a pin.
    fn add_link(&mut self, link: &Link, ends: [Option<Vec3>; 2], area: &str) {
        let [from, to] =
            [ends[0].unwrap_or(link.from), ends[1].unwrap_or(link.to)].map(|end| self.up.to_y_up(end));
        let mut triangles = self.link_shape([from, to], link.width, link.one_way);
        let loose = [from, to].into_iter().zip(ends).filter(|(_, end)| end.is_none());
        triangles.extend(loose.flat_map(|(tip, _)| self.pin(tip)));
        let attached = ends.iter().all(Option::is_some);
        let extras = json!({
            "id": link.id, "area": area, "cost": link.cost, "one_way": link.one_way, "attached": attached,
            "width": link.width,
        });
        let colour = if attached { palette::LINK } else { palette::FAULT };
        self.draw("links", &link.name, &Shape::triangles(triangles), colour, extras);
    }

    /// An arc with arrows. A wide link has a bar along each end, and an arc at each side too.
    pub(super) fn link_shape(&self, [from, to]: [Vec3; 2], width: f32, one_way: bool) -> Vec<[Vec3; 3]> {
        let rise = 0.15 * from.distance(to).min(20.0 * self.metre) + 0.3 * (from.y - to.y).abs();
        let (arc, radius) = (shape::arc(from, to, rise), LINK_RADIUS * self.metre);
        let mut triangles = shape::tube(&arc, radius);
        triangles.extend(shape::arrow_head(arc[arc.len() - 2], to, ARROW_LENGTH * self.metre));
        if !one_way {
            triangles.extend(shape::arrow_head(arc[1], from, ARROW_LENGTH * self.metre));
        }
        let side = shape::half_width([from, to], width);
        if side != Vec3::ZERO {
            triangles.extend(
                [from, to].into_iter().flat_map(|end| shape::tube(&[end - side, end + side], radius)),
            );
            let arcs = [side, -side].map(|side| shape::arc(from + side, to + side, rise));
            triangles.extend(arcs.iter().flat_map(|arc| shape::tube(arc, radius / 2.0)));
        }
        triangles
    }

    fn pin(&self, tip: Vec3) -> Vec<[Vec3; 3]> {
        shape::arrow_head(tip + Vec3::Y * self.metre, tip, MARKER_HEIGHT * self.metre)
    }

    /// glTF has no way to write a point that is not finite, so those are left out.
    fn to_inner(&self, points: &[Vec3]) -> Vec<Vec3> {
        points.iter().filter(|point| point.is_finite()).map(|&point| self.up.to_y_up(point)).collect()
    }
}
