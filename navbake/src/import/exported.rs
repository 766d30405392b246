//! Puts a mesh together again from the OBJ file that it was exported to.
//!
//! Faces alone cannot always say what joins what. Height triangles may be slivers, neighbouring tiles share no
//! vertices, and with no radius two floors may touch and yet be apart. So the file's comments give the polygons and
//! tiles, and each polygon gets its faces back as height detail.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use indexmap::IndexSet;
use navquery::{DefectKind, MeshBuilder, NavMesh, TileBuilder, TileKey};

use crate::export::{Format, POLYGON, Provenance, TILE};
use crate::files::read_text;
use crate::level::Recipe;
use crate::settings::LevelFile;
use crate::{Level, Settings};

/// What an exported file gives.
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Export {
    Whole(NavMesh),
    /// A debug view, or a file that was edited or moved, has only its faces to go by.
    Faces,
}

/// `None` unless the level is one exported file. Of a debug view, the recipe then ignores all but the surface.
pub(super) fn recognise(level: &Level, settings: &Settings, recipe: &mut Recipe) -> Option<Export> {
    let [path] = level.files() else { return None };
    let provenance = Provenance::of(path)?;
    if Format::of(path) != Some(Format::Obj) {
        for (area, part) in recipe.part_areas.iter_mut().zip(level.parts()) {
            area.take_if(|_| part.groups.last().is_none_or(|layer| &**layer != "surface"));
        }
        return Some(Export::Faces);
    }
    let is_in_place = settings.levels.iter().all(|file| *file == LevelFile::new(path));
    let text = read_text(path).ok().filter(|_| is_in_place).map(|text| text.replace('\u{a0}', " "));
    let mesh = text.and_then(|text| rebuild(&text, provenance.tile_size, level, recipe));
    Some(mesh.map_or(Export::Faces, Export::Whole))
}

/// A polygon, by the file's numbers of its vertices.
struct Outline {
    corners: Vec<usize>,
    face_count: usize,
    faces: Vec<Vec<usize>>,
}

/// `text` is the level's one file. Gives `None` if it has no such comments, or an edit has made them untrue.
fn rebuild(text: &str, tile_size: Option<f32>, level: &Level, recipe: &Recipe) -> Option<NavMesh> {
    let (mut vertices, mut tiles) = (Vec::new(), Vec::<(TileKey, Vec<Outline>)>::new());
    for line in text.lines() {
        let (keyword, rest) = line.split_once(' ').unwrap_or_default();
        match keyword {
            "v" => vertices.push(level.to_inner(DVec3::from_array(numbers(rest)?.try_into().ok()?))),
            "f" => tiles.last_mut()?.1.last_mut()?.faces.push(numbers(rest)?),
            TILE => {
                let [x, z] = numbers(rest)?.try_into().ok()?;
                tiles.push((TileKey::new(x, z), Vec::new()));
            }
            POLYGON => {
                let numbers = numbers(rest)?;
                let (&face_count, corners) = numbers.split_first()?;
                tiles.last_mut()?.1.push(Outline { corners: corners.into(), face_count, faces: Vec::new() });
            }
            _ => {}
        }
    }
    let (mut built, mut triangle) = (Vec::new(), 0);
    for (key, outlines) in tiles {
        let mut tile = Tile { builder: TileBuilder::new(key), vertices: &vertices, indices: HashMap::new() };
        for outline in outlines {
            if outline.faces.len() != outline.face_count || triangle >= level.triangle_count() {
                return None;
            }
            if let Some(area) = recipe.area_of(level, triangle).filter(|area| recipe.walkable[area.index()]) {
                tile.add(&outline, area)?;
            }
            triangle += outline.faces.iter().map(|face| face.len().saturating_sub(2)).sum::<usize>();
        }
        built.push(Arc::new(tile.builder.build().ok()?));
    }
    let mesh = recipe
        .describe(tile_size.map_or_else(MeshBuilder::untiled, MeshBuilder::new))
        .tiles(built)
        .build()
        .ok()?;
    // Without their height detail, sound polygons may come too close to each other, or to a seam's other side.
    let is_about_heights =
        |kind| matches!(kind, DefectKind::Overlap | DefectKind::FalseJoin | DefectKind::Gap);
    let is_sound = mesh.validate().err().is_none_or(|defect| is_about_heights(defect.kind));
    (triangle == level.triangle_count() && mesh.polygon_count() > 0 && is_sound).then_some(mesh)
}

fn numbers<T: std::str::FromStr>(words: &str) -> Option<Vec<T>> {
    words.split_whitespace().map(|word| word.parse().ok()).collect()
}

struct Tile<'a> {
    builder: TileBuilder,
    vertices: &'a [Vec3],
    /// The tile's own index for each of the file's vertices that it has.
    indices: HashMap<usize, u32>,
}

impl Tile<'_> {
    fn add(&mut self, outline: &Outline, area: navquery::AreaId) -> Option<()> {
        let point = |number: &usize| self.vertices.get(number.checked_sub(1)?).copied();
        let mut corners = Vec::new();
        for number in &outline.corners {
            let point = point(number)?;
            corners.push(*self.indices.entry(*number).or_insert_with(|| self.builder.add_vertex(point)));
        }
        self.builder.add_polygon(&corners, area);
        if outline.faces != [outline.corners.clone()] {
            let mut points: IndexSet<usize> = outline.corners.iter().copied().collect();
            let mut triangle = |face: &Vec<usize>| {
                Some(<[usize; 3]>::try_from(&face[..]).ok()?.map(|it| points.insert_full(it).0 as u32))
            };
            let triangles = outline.faces.iter().map(&mut triangle).collect::<Option<Vec<_>>>()?;
            let extra = points.iter().skip(corners.len()).map(point).collect::<Option<Vec<_>>>()?;
            self.builder.add_detail(&extra, &triangles);
        }
        Some(())
    }
}
