//! Draws each stage of one search for `docs/how-a-path-is-found.md`, and checks what that page says of it.
//!
//! The pictures are saved in the folder that `NAVQUERY_PICTURES` names, if it is set.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Method, Path, PathOptions, Search, waypoint::Waypoint};
use crate::{Area, AreaId, Filter, MeshBuilder, NavMesh, Polygon};

const START: Vec3 = vec3(2.0, 0.0, 3.0);
const GOAL: Vec3 = vec3(22.5, 0.0, 11.0);
const MUD: AreaId = AreaId(1);

const INK: &str = "#263238";
const FAINT: &str = "#b0bec5";
const BLUE: &str = "#1565c0";
const ORANGE: &str = "#e65100";

/// A yard with two walls, a block between them, and a strip of mud.
fn yard(mud_cost: f32) -> NavMesh {
    let strip = |left: f32, right: f32, top: f32, bottom: f32| {
        vec![vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)]
    };
    let ring = |points: &[(f32, f32)]| Vec::from_iter(points.iter().copied().map(Vec2::from));
    let rings = [
        strip(0.0, 4.0, 0.0, 14.0),
        strip(4.0, 6.0, 9.0, 14.0),
        strip(6.0, 7.0, 0.0, 14.0),
        strip(7.0, 10.0, 0.0, 14.0),
        strip(10.0, 11.0, 0.0, 14.0),
        ring(&[(11.0, 0.0), (14.0, 0.0), (14.0, 4.5), (11.0, 8.0)]),
        ring(&[(14.0, 0.0), (17.0, 0.0), (17.0, 8.0), (14.0, 4.5)]),
        ring(&[(11.0, 8.0), (14.0, 11.5), (14.0, 14.0), (11.0, 14.0)]),
        ring(&[(14.0, 11.5), (17.0, 8.0), (17.0, 14.0), (14.0, 14.0)]),
        strip(17.0, 19.0, 0.0, 14.0),
        strip(19.0, 21.0, 0.0, 6.0),
        strip(21.0, 24.0, 0.0, 14.0),
    ];
    let vertices = Vec::from_iter(rings.iter().flatten().map(|it| vec3(it.x, 0.0, it.y)));
    let area = |face: u32| if face == 3 { MUD } else { AreaId::GROUND };
    let faces = (0..rings.len() as u32).map(|face| ([0, 1, 2, 3].map(|it| 4 * face + it), area(face)));
    let builder = MeshBuilder::untiled().areas([Area::new("ground", 1.0), Area::new("mud", mud_cost)]);
    builder.import(&vertices, faces).unwrap().build().unwrap()
}

/// The elements of an SVG file, in metres.
struct Picture(String);

impl Picture {
    fn of(mesh: &NavMesh) -> Self {
        let mut picture = Self(format!("<rect x='-1' y='-1' width='26' height='16' fill='{INK}'/>\n"));
        for (_, polygon) in mesh.polygons() {
            let is_dear = mesh.areas()[polygon.area().index()].cost > 1.0;
            picture.polygon(polygon, if is_dear { "#d7c4a3" } else { "white" });
        }
        picture
    }

    fn polygon(&mut self, polygon: Polygon<'_>, fill: &str) {
        let points = list(polygon.corners().map(Vec3::xz));
        self.0 +=
            &format!("<polygon points='{points}' fill='{fill}' stroke='{FAINT}' stroke-width='.04'/>\n");
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec2>, colour: &str, width: f32) {
        let points = list(points);
        self.0 +=
            &format!("<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{width}'/>\n");
    }

    fn dot(&mut self, Vec2 { x, y }: Vec2, colour: &str, radius: f32) {
        self.0 += &format!("<circle cx='{x:.2}' cy='{y:.2}' r='{radius}' fill='{colour}'/>\n");
    }

    fn path(&mut self, path: &Path, colour: &str) {
        self.line(path.points().iter().map(|it| it.xz()), colour, 0.16);
    }

    /// Marks the two ends, and saves it.
    fn finish(mut self, name: &str) {
        for (label, end @ Vec3 { x, z, .. }) in [("start", START), ("goal", GOAL)] {
            self.dot(end.xz(), INK, 0.25);
            let y = z + if end == START { -0.6 } else { 1.1 };
            self.0 +=
                &format!("<text x='{x}' y='{y:.1}' font-size='.8' text-anchor='middle'>{label}</text>\n");
        }
        let head = "xmlns='http://www.w3.org/2000/svg' viewBox='-.3 -.3 24.6 14.6' width='492' height='292'";
        if let Some(folder) = std::env::var_os("NAVQUERY_PICTURES") {
            let file = std::path::Path::new(&folder).join(format!("path-{name}.svg"));
            std::fs::write(file, format!("<svg {head} font-family='sans-serif'>\n{}</svg>\n", self.0))
                .unwrap();
        }
    }
}

fn list(points: impl IntoIterator<Item = Vec2>) -> String {
    Vec::from_iter(points.into_iter().map(|it| format!("{:.2},{:.2}", it.x, it.y))).join(" ")
}

fn waypoints(mesh: &NavMesh) -> &[Waypoint] {
    &mesh.index_in_use().tiles()[0].waypoints
}

fn shortest(search: &mut Search, mesh: &NavMesh, margin: f32) -> Path {
    let options = PathOptions::default().method(Method::Shortest).margin(margin);
    search.find_path_with(mesh, START, GOAL, &Filter::default(), options).unwrap().clone()
}

#[test]
fn the_straight_line_is_blocked() {
    let mesh = yard(1.0);
    let mut picture = Picture::of(&mesh);
    let ends = [START, GOAL].map(|end| mesh.snap(end, mesh.default_reach()).unwrap().unwrap());
    ends.iter().for_each(|end| picture.polygon(mesh.polygon(end.polygon).unwrap(), "#e3f2fd"));
    let stop = mesh.raycast(ends[0], GOAL, &Filter::default()).unwrap().end.point;
    picture.line([stop.xz(), GOAL.xz()], FAINT, 0.08);
    picture.line([START.xz(), stop.xz()], ORANGE, 0.16);
    picture.finish("ends");
    assert_eq!((mesh.polygon_count(), stop.x), (12, 4.0));
}

#[test]
fn eight_corners_make_the_graph() {
    let mesh = yard(1.0);
    let (mut picture, tile) = (Picture::of(&mesh), &mesh.index_in_use().tiles()[0]);
    for node in 0..tile.hop_lists.len() {
        tile.hops_of(node)
            .iter()
            .for_each(|hop| picture.line([tile.waypoints[node / 2].point, hop.point], BLUE, 0.07));
    }
    waypoints(&mesh).iter().for_each(|it| picture.dot(it.point, ORANGE, 0.25));
    picture.finish("graph");
    assert_eq!(waypoints(&mesh).len(), 8);
}

#[test]
fn the_search_passes_north_of_the_block() {
    let (mesh, mut search) = (yard(1.0), Search::new());
    let path = shortest(&mut search, &mesh, 0.0);
    let mut picture = Picture::of(&mesh);
    for [from, to] in search.astar.hops_taken() {
        picture.line([from, to], BLUE, 0.07);
        picture.dot(to, BLUE, 0.25);
    }
    picture.path(&path, ORANGE);
    picture.finish("search");

    let mut picture = Picture::of(&mesh);
    path.polygons().iter().for_each(|&it| picture.polygon(mesh.polygon(it).unwrap(), "#e3f2fd"));
    search.corridor.steps[1..].iter().for_each(|step| picture.line(step.portal, BLUE, 0.1));
    picture.path(&path, ORANGE);
    picture.finish("corridor");

    let line = [START.xz(), vec2(4.0, 9.0), vec2(6.0, 9.0), vec2(14.0, 4.5), vec2(21.0, 6.0), GOAL.xz()];
    let length: f32 = line.array_windows().map(|[from, to]| from.distance(*to)).sum();
    assert!(path.is_exact() && (path.cost() - length).abs() < 1e-4, "{length} is right: {path:?}");
}

#[test]
fn mud_bends_the_path_by_snells_law() {
    let (mesh, mut search) = (yard(3.0), Search::new());
    let (mut picture, path) = (Picture::of(&mesh), shortest(&mut search, &mesh, 0.0));
    waypoints(&mesh).iter().filter(|it| it.is_crossing()).for_each(|it| picture.dot(it.point, BLUE, 0.11));
    picture.path(&shortest(&mut search, &yard(1.0), 0.0), FAINT);
    picture.path(&path, ORANGE);
    picture.finish("costs");

    let sine = |leg: usize| (path.points()[leg + 1] - path.points()[leg]).normalize().z;
    let in_mud = path.areas().iter().position(|&area| area == MUD).unwrap();
    assert!((sine(in_mud + 1) / sine(in_mud) - 3.0).abs() < 0.1, "{path:?}");
}

#[test]
fn a_margin_rounds_the_corners() {
    let (mesh, mut search) = (yard(1.0), Search::new());
    let (mut picture, path) = (Picture::of(&mesh), shortest(&mut search, &mesh, 1.0));
    picture.path(&shortest(&mut search, &mesh, 0.0), FAINT);
    picture.path(&path, ORANGE);
    picture.finish("margin");

    for (corner, [from, to]) in
        waypoints(&mesh).iter().flat_map(|it| path.points().array_windows().map(move |leg| (it, leg)))
    {
        assert!(
            crate::plan::nearest_on_segment(from.xz(), to.xz(), corner.point).distance(corner.point) > 0.95
        );
    }
}
