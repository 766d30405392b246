//! A Godot 4 scene: a `NavigationRegion3D` for each area, and a `NavigationLink3D` for each link.
//!
//! Godot joins two polygons only where they have an edge with the same ends, and takes heights from the corners alone.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use indexmap::IndexSet;
use navquery::{AreaId, Link, Location, NavMesh};

use super::Export;
use super::losses::Losses;
use super::surface::{Cut, Face, Surface, leftness};
use crate::rings::bounds;

/// A polygon is halved if the ground strays from it by more than this share of the agent's height.
const ROUGHEST: f32 = 1.0 / 8.0;
/// Halving never smooths a step, so it stops at this share of the agent's height.
const SMALLEST: f32 = 1.0 / 2.0;
/// It also stops at this share of a usual height triangle's size, so that a vast polygon gives a bounded number.
const FINEST: f32 = 1.0 / 64.0;

/// The text of a `.tscn` file, in metres with +Y up. The root node stands at the mesh's origin.
pub fn export_godot(mesh: &NavMesh) -> Export {
    let (mut surface, height) =
        (Surface::of(mesh), mesh.agent_height().max(0.1 / mesh.unit().metres() as f32));
    surface.divide(|face, corners| {
        Cut::halving(corners, smallest_piece(face).max(SMALLEST * height))
            .filter(|_| face.roughness(corners) > ROUGHEST * height)
    });
    let mut regions = BTreeMap::<AreaId, Vec<&Face>>::new();
    surface.faces.iter().for_each(|face| regions.entry(face.source.area()).or_default().push(face));

    let (scene, mut losses) = (Scene { mesh, surface: &surface }, Losses::default());
    let mut sections = vec!["[gd_scene format=3]\n; Written by navbake.\n".to_owned()];
    sections.extend(regions.iter().map(|(&area, faces)| scene.resource(area, faces)));
    sections.push(scene.root());
    sections.extend(regions.keys().map(|&area| scene.region(area)));
    for (number, (link, ends)) in losses.resting_links(mesh).into_iter().enumerate() {
        if link.width > 0.0 {
            losses.add_link("link_width_lost", mesh, link, "has a width, but Godot crosses it at its middle");
        }
        sections.push(scene.link(number, link, ends));
    }
    Export { bytes: sections.join("\n").into_bytes(), warnings: losses.into_warnings() }
}

fn smallest_piece(face: &Face) -> f32 {
    let [low, high] = bounds(face.source.corners());
    FINEST * (high - low).xz().max_element() / (face.source.triangles().len() as f32).sqrt()
}

struct Scene<'a> {
    mesh: &'a NavMesh,
    surface: &'a Surface<'a>,
}

impl Scene<'_> {
    fn resource(&self, area: AreaId, faces: &[&Face]) -> String {
        let mut used = IndexSet::new();
        let mut polygon = |face: &&Face| {
            let corners = self.ring(face).into_iter().map(|vertex| used.insert_full(vertex).0.to_string());
            format!("PackedInt32Array({})", list(corners))
        };
        let polygons = list(faces.iter().map(&mut polygon));
        let vertices = list(used.iter().map(|&vertex| self.point(self.surface.vertices[vertex as usize])));
        let [radius, height, climb] =
            [self.mesh.agent_radius(), self.mesh.agent_height(), self.mesh.agent_climb()]
                .map(|it| self.metres(it));
        format!(
            "[sub_resource type=\"NavigationMesh\" id=\"area_{}\"]\n\
             vertices = PackedVector3Array({vertices})\npolygons = [{polygons}]\n\
             agent_height = {height:?}\nagent_radius = {radius:?}\nagent_max_climb = {climb:?}\n",
            area.0
        )
    }

    /// Godot's front faces are clockwise. It takes a polygon's plane from the first three corners, and finds no point
    /// inside one if those are in line. So the three that span the most come first.
    fn ring(&self, face: &Face) -> Vec<u32> {
        let mut ring: Vec<u32> = face.ring.iter().rev().copied().collect();
        let corners = self.surface.corners(&ring);
        let corner = |at: usize| corners[at % corners.len()];
        let span = |&first: &usize| -leftness([corner(first), corner(first + 1)], corner(first + 2));
        let first = (0..ring.len()).rev().max_by(|a, b| span(a).total_cmp(&span(b)));
        ring.rotate_left(first.unwrap_or_default());
        ring
    }

    fn root(&self) -> String {
        let (origin, up) = (self.mesh.origin() * self.mesh.unit().metres(), self.mesh.up());
        let rows = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| up.from_y_up(axis).as_dvec3().dot(origin) + 0.0);
        format!(
            "[node name=\"Navigation\" type=\"Node3D\"]\ntransform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {})\n",
            list(rows.iter().map(f64::to_string))
        )
    }

    /// Edge connections are off: they would bridge any gap narrower than the map's margin, such as a thin wall.
    fn region(&self, id: AreaId) -> String {
        let area = &self.mesh.areas()[id.index()];
        format!(
            "[node name={} type=\"NavigationRegion3D\" parent=\".\"]\n\
             navigation_mesh = SubResource(\"area_{}\")\nuse_edge_connections = false\n\
             travel_cost = {:?}\nmetadata/area = {}\n",
            node_name(&area.name, "area", id.index()),
            id.0,
            area.cost,
            quoted(&area.name)
        )
    }

    fn link(&self, number: usize, link: &Link, ends: [Location; 2]) -> String {
        let [from, to] = ends.map(|end| self.mesh.up().to_y_up(end.point));
        let area = &self.mesh.areas()[link.area.index()];
        let (enter_cost, travel_cost) = link.cost.map_or((0.0, area.cost), |cost| (self.metres(cost), 0.0));
        format!(
            "[node name={} type=\"NavigationLink3D\" parent=\".\"]\n\
             bidirectional = {}\nstart_position = Vector3({})\nend_position = Vector3({})\n\
             enter_cost = {enter_cost:?}\ntravel_cost = {travel_cost:?}\n\
             metadata/link = {}\nmetadata/id = {}\nmetadata/area = {}\n",
            node_name(&link.name, "link", number),
            !link.one_way,
            self.point(from),
            self.point(to),
            quoted(&link.name),
            link.id.cast_signed(),
            quoted(&area.name)
        )
    }

    fn metres(&self, length: f32) -> f32 {
        (f64::from(length) * self.mesh.unit().metres()) as f32
    }

    fn point(&self, point: Vec3) -> String {
        list(point.to_array().into_iter().map(|length| (self.metres(length) + 0.0).to_string()))
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// Siblings need different names, with none of the characters that mean something in a node's path.
fn node_name(name: &str, kind: &str, number: usize) -> String {
    let name = name.replace(|letter: char| letter.is_control() || ".:@/\"%".contains(letter), "_");
    quoted(&format!("{name}_{kind}{number}"))
}

/// Godot reads JSON's escapes.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
