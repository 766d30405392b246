//! Takes faces that someone drew as the mesh itself: no voxels and no erosion.

#[cfg(not(navbake_light))]
mod exported;

use glam::{Vec3, Vec3Swizzles};
use navquery::{AreaId, MeshBuilder, NavMesh};

use crate::level::{Recipe, spell_point};
use crate::{Level, Settings, SettingsError, Warning};

/// A face thinner than this, in metres, is a leftover of triangulation.
const SLIVER: f64 = 1e-4;
/// The runtime welds vertices this close, in metres, so a face that is no wider may be left with no area.
const WELD: f64 = 1e-3;

/// A mesh of drawn faces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The mesh. It is one unbounded tile, unless it was exported with tiles.
    pub mesh: NavMesh,
    /// What the user should look at.
    pub warnings: Vec<Warning>,
}

/// Why drawn faces gave no mesh.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// There are no faces, or all are ignored or unwalkable.
    #[error("there are no walkable faces")]
    Empty,
    /// One face cannot be part of a mesh.
    #[error("{face} {problem}")]
    #[non_exhaustive]
    Face {
        /// Which face, in words that find it in the file.
        face: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The runtime refused the mesh.
    #[error(transparent)]
    Mesh(#[from] navquery::ImportError),
}

/// Makes a level's faces the mesh. Areas by material or object, ignored geometry and links apply as in a bake.
///
/// A file that [`export`](crate::export) wrote gives its mesh back. Of a debug view, only the layer `surface` counts.
pub fn import(level: &Level, settings: &Settings) -> Result<Import, ImportError> {
    #[cfg_attr(navbake_light, expect(unused_mut))]
    let mut recipe = settings.resolve(level)?;
    #[cfg(not(navbake_light))]
    let mesh = match exported::recognise(level, settings, &mut recipe) {
        Some(exported::Export::Whole(mesh)) => mesh,
        export => of_faces(level, &recipe, export.is_some())?,
    };
    #[cfg(navbake_light)]
    let mesh = of_faces(level, &recipe, false)?;
    Ok(Import { warnings: warnings(&mesh, recipe, settings), mesh })
}

/// Exported faces were a sound mesh, so the faults that a drawing is refused for are passed over in them.
fn of_faces(level: &Level, recipe: &Recipe, are_exported: bool) -> Result<NavMesh, ImportError> {
    let mut faces = faces(level, recipe);
    let vertices: Vec<_> = level.vertices().iter().map(|&vertex| level.up().from_y_up(vertex)).collect();
    let mut builder = recipe.describe(MeshBuilder::untiled());
    if are_exported {
        faces.retain(|face| face.width(level, Vec3::new(1.0, 0.0, 1.0)) > level.metres(WELD) as f32);
        // Floors count as one within half the agent's height of each other.
        builder = builder.agent_height(level.metres(SLIVER) as f32);
    }
    if faces.is_empty() {
        return Err(ImportError::Empty);
    }
    let builder = builder.import(&vertices, faces.iter().map(|face| (&face.corners, face.area)));
    let builder = builder.map_err(|error| name_face(error, &faces, level))?.agent_height(recipe.height);
    Ok(builder.build().map_err(navquery::ImportError::from)?)
}

struct Face {
    corners: Vec<u32>,
    area: AreaId,
    first_triangle: usize,
}

/// A level keeps a convex face as a fan of triangles, and this puts it together again.
fn faces(level: &Level, recipe: &Recipe) -> Vec<Face> {
    let mut faces = Vec::<Face>::new();
    for (triangle, &corners) in level.triangles().iter().enumerate() {
        let Some(area) = recipe.area_of(level, triangle).filter(|area| recipe.walkable[area.index()]) else {
            continue;
        };
        match faces.last_mut() {
            Some(face) if face.area == area && face.is_continued_by(corners, level) => {
                face.corners.push(corners[2])
            }
            _ => faces.push(Face { corners: corners.into(), area, first_triangle: triangle }),
        }
    }
    faces.retain(|face| face.width(level, Vec3::ONE) > level.metres(SLIVER) as f32);
    faces
}

impl Face {
    /// Whether the triangle is the next blade of this fan, and leaves it convex seen from above.
    fn is_continued_by(&self, [hub, shared, new]: [u32; 3], level: &Level) -> bool {
        let [.., before, last] = self.corners[..] else { return false };
        let plan = |corner: u32| level.vertices()[corner as usize].xz().as_dvec2();
        let second = self.corners[1];
        let bends = [[hub, before, last], [before, last, new], [last, new, hub], [new, hub, second]];
        let turns = bends.map(|bend| bend.map(plan)).map(|[a, b, c]| (b - a).perp_dot(c - b));
        let is_convex = turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0);
        (hub, shared) == (self.corners[0], last) && is_convex
    }

    fn points(&self, level: &Level) -> impl Iterator<Item = Vec3> {
        self.corners.iter().map(|&corner| level.vertices()[corner as usize])
    }

    /// Along the axes that `axes` has a 1 for.
    fn width(&self, level: &Level, axes: Vec3) -> f32 {
        let hub = level.vertices()[self.corners[0] as usize];
        let spokes: Vec<_> = self.points(level).map(|point| (point - hub) * axes).collect();
        let doubled_area: f32 = spokes.array_windows().map(|[a, b]| a.cross(*b).length()).sum();
        doubled_area / spokes.iter().map(|spoke| spoke.length()).fold(f32::MIN_POSITIVE, f32::max)
    }

    fn name(&self, level: &Level) -> String {
        let centre = self.points(level).sum::<Vec3>() / self.corners.len() as f32;
        let part =
            level.part_of(self.first_triangle).label().map_or(String::new(), |label| format!(" of {label}"));
        let source =
            level.face_source(self.first_triangle).map_or(String::new(), |line| format!(" ({line})"));
        format!("the face{part} at {}{source}", spell_point(level.to_world(centre)))
    }
}

fn name_face(error: navquery::ImportError, faces: &[Face], level: &Level) -> ImportError {
    let navquery::ImportError::Face { face, problem, .. } = error else { return error.into() };
    let problem = match problem {
        navquery::FaceProblem::Overlaps(other) => {
            format!("overlaps {}, on the same floor", faces[other].name(level))
        }
        _ => problem.to_string(),
    };
    ImportError::Face { face: faces[face].name(level), problem }
}

fn warnings(mesh: &NavMesh, recipe: Recipe, settings: &Settings) -> Vec<Warning> {
    let loose_links = recipe.loose_links(mesh);
    let mut warnings = recipe.warnings;
    let unused = [
        ("volumes", !recipe.volumes.is_empty()),
        ("bounds", recipe.bounds.is_some()),
        ("auto_links", recipe.auto_links.is_some()),
        ("seeds", !recipe.seeds.is_empty()),
        ("profiles", !settings.profiles.is_empty()),
    ];
    for (key, _) in unused.into_iter().filter(|&(_, is_set)| is_set) {
        warnings
            .push(Warning::new("unused_setting", format!("`{key}` has no effect on drawn faces")).named(key));
    }
    warnings.extend(loose_links);
    warnings
}
