//! Reads level files, and converts each from its own axes and unit to the level's.

use std::path::Path;

use glam::{DMat3, DVec3, Vec3};
use navquery::{Unit, Up};

use super::geometry::Source;
use super::{Level, LevelError, gltf, obj};
use crate::files::{FileError, shown};
use crate::settings::{LevelFile, Settings};

impl Level {
    /// Reads an OBJ, glTF or GLB file as a level in metres with +Y up.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::from_settings(&Settings { levels: vec![LevelFile::new(path.as_ref())], ..Settings::default() })
    }

    /// Reads the files that the settings list, with their up axis, unit, origin and winding.
    pub fn from_settings(settings: &Settings) -> Result<Self, LevelError> {
        if settings.levels.is_empty() {
            return Err(LevelError::NoFiles);
        }
        let (up, unit) = (settings.up.unwrap_or(Up::Y), settings.unit.unwrap_or(Unit::Metre));
        let mut level = Self::with_origin(up, unit, settings.origin.unwrap_or_default());
        level.unit_is_stated =
            settings.unit.is_some() || settings.levels.iter().all(|file| file.unit.is_some());
        for file in &settings.levels {
            level.read(file)?;
        }
        if settings.flip {
            level.is_flipped = true;
            level.geometry.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(level)
    }

    fn read(&mut self, file: &LevelFile) -> Result<(), FileError> {
        let path = &file.file;
        let (first_vertex, first_triangle) = (self.vertices().len(), self.triangle_count());
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        self.files.push(path.clone());
        let line_runs = match extension.as_str() {
            "obj" => obj::read(path, &self.placement(file, self.up, self.unit)?, &mut self.geometry)?,
            "gltf" | "glb" => {
                let placement = self.placement(file, Up::Y, Unit::Metre)?;
                self.files.extend(gltf::read(path, &placement, &mut self.geometry)?);
                Vec::new()
            }
            _ => {
                std::fs::metadata(path).map_err(|cause| FileError::read(path, cause))?;
                let problem = "a level must be an .obj, .gltf or .glb file; settings go after --config";
                return Err(FileError::malformed(path, None, problem));
            }
        };
        let (vertices, triangles) =
            (first_vertex..self.vertices().len(), first_triangle..self.triangle_count());
        self.geometry.sources.push(Source { path: path.clone(), vertices, triangles, line_runs });
        Ok(())
    }

    /// The OBJ file and line of the face that a triangle is part of. It reads the file again.
    pub(crate) fn face_source(&self, triangle: usize) -> Option<String> {
        let source = self.geometry.sources.iter().find(|source| source.triangles.contains(&triangle))?;
        source.line_runs.first()?;
        let line = obj::line_of_triangle(&source.path, triangle - source.triangles.start)?;
        Some(format!("{}, line {line}", shown(&source.path)))
    }

    /// `up` and `unit` are the format's own, for a file that states neither.
    fn placement(&self, file: &LevelFile, up: Up, unit: Unit) -> Result<Placement, FileError> {
        let shift = turn(self.up) * (file.translate - self.origin);
        if !shift.as_vec3().is_finite() {
            return Err(FileError::malformed(&file.file, None, "`translate` and `origin` must be finite"));
        }
        let scale = file.unit.unwrap_or(unit).metres() / self.unit.metres();
        Ok(Placement { linear: turn(file.up.unwrap_or(up)) * scale, shift })
    }
}

/// The way from a file's coordinates to the inner frame. Only its result is rounded to f32.
pub(super) struct Placement {
    linear: DMat3,
    shift: DVec3,
}

impl Placement {
    pub(super) const IDENTITY: Self = Self { linear: DMat3::IDENTITY, shift: DVec3::ZERO };

    pub(super) fn apply(&self, point: DVec3) -> Vec3 {
        (self.linear * point + self.shift).as_vec3()
    }
}

/// The rotation that brings `up` to +Y.
fn turn(up: Up) -> DMat3 {
    let [x, y, z] = Vec3::AXES.map(|axis| up.to_y_up(axis).as_dvec3());
    DMat3::from_cols(x, y, z)
}
