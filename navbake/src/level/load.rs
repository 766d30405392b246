//! Reads level files, and converts each from its own axes and unit to the level's.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use glam::{DAffine3, DMat3, DVec3};
use navquery::{Unit, Up};

use super::geometry::{Lines, Source};
use super::placement::{Placement, turn_in_plan, upright};
use super::{Level, LevelError, Names, Stamp, obj, stl};
#[cfg(not(navbake_light))]
use super::{gltf, ply};
use crate::files::FileError;
use crate::settings::{LevelFile, Settings};

type Open<'a> = &'a dyn Fn(&Path) -> io::Result<Box<dyn Read + Send + 'a>>;

impl Level {
    /// Reads an OBJ, glTF, GLB, STL or PLY file as a level in metres with +Y up.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::from_settings(&only(path.as_ref()))
    }

    /// As [`Level::load`], for a file that is in memory. The ending of `name` gives its format.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, LevelError> {
        let name = name.as_ref();
        let missing = || io::Error::new(io::ErrorKind::NotFound, "only one file was given");
        Self::from_settings_with(&only(name), |path| (path == name).then_some(bytes).ok_or_else(missing))
    }

    /// Reads the files that the settings list, with their up axis, unit, origin and winding.
    pub fn from_settings(settings: &Settings) -> Result<Self, LevelError> {
        Self::from_settings_with(settings, |path| File::open(path))
    }

    /// As [`Level::from_settings`], but every file, a glTF buffer too, comes from `open`: from memory or an archive.
    pub fn from_settings_with<R: Read + Send>(
        settings: &Settings,
        open: impl Fn(&Path) -> io::Result<R>,
    ) -> Result<Self, LevelError> {
        if settings.levels.is_empty() {
            return Err(LevelError::NoFiles);
        }
        let (up, unit) = (settings.up.unwrap_or(Up::Y), settings.unit.unwrap_or(Unit::Metre));
        let mut level = Self::with_origin(up, unit, settings.origin.unwrap_or_default());
        level.unit_is_stated =
            settings.unit.is_some() || settings.levels.iter().all(|file| file.unit.is_some());
        for file in &settings.levels {
            level.read(file, &|path| Ok(Box::new(open(path)?)))?;
        }
        if settings.flip {
            level.is_flipped = true;
            level.geometry.reverse_from(0);
        }
        level.geometry.stamp_new_triangles();
        level.geometry.marker_stamp = Stamp::fresh();
        Ok(level)
    }

    fn read(&mut self, file: &LevelFile, open: Open) -> Result<(), FileError> {
        let path = file.file.as_path();
        let (first_vertex, first_triangle) = (self.vertices().len(), self.triangle_count());
        let reader = open(path).map_err(|cause| FileError::read(path, cause))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let placement = match extension.as_str() {
            "gltf" | "glb" => self.placement(file, Up::Y, Unit::Metre)?,
            _ => self.placement(file, self.up, self.unit)?,
        };
        self.files.push(path.to_owned());
        let (geometry, mut lines) = (&mut self.geometry, Lines::default());
        let whole = |reader| read_all(reader).map_err(|cause| FileError::read(path, cause));
        match extension.as_str() {
            "obj" => lines = obj::read(path, reader, &placement, geometry)?,
            "stl" => stl::read(path, &whole(reader)?, &placement, geometry)?,
            #[cfg(not(navbake_light))]
            "ply" => ply::read(path, &whole(reader)?, &placement, geometry)?,
            #[cfg(not(navbake_light))]
            "gltf" | "glb" => {
                let beside = |buffer: &Path, length| read_all(open(buffer)?.take(length));
                self.files.extend(gltf::read(path, &whole(reader)?, &beside, &placement, geometry)?);
            }
            #[cfg(navbake_light)]
            "gltf" | "glb" | "ply" => {
                return Err(FileError::malformed(path, None, "a light build reads only OBJ and STL"));
            }
            _ => {
                let problem = "a level must be an .obj, .gltf, .glb, .stl or .ply file";
                return Err(FileError::malformed(path, None, problem));
            }
        }
        if placement.mirrors() {
            self.geometry.reverse_from(first_triangle);
        }
        let (vertices, triangles) =
            (first_vertex..self.vertices().len(), first_triangle..self.triangle_count());
        self.geometry.sources.push(Source { path: path.to_owned(), vertices, triangles, lines });
        Ok(())
    }

    /// `up` and `unit` are the format's own, for a file that states neither.
    fn placement(&self, file: &LevelFile, up: Up, unit: Unit) -> Result<Placement, FileError> {
        let malformed = |problem: &str| FileError::malformed(&file.file, None, problem);
        let shift = match &file.translate_name {
            Some(name) => {
                let found =
                    Names::new(self).one("`translate`, among the files before it", (DVec3::ZERO, Some(name)));
                found.map_err(|error| malformed(&error.to_string()))?.as_dvec3()
            }
            None => upright(self.up) * (file.translate - self.origin),
        };
        if !shift.as_vec3().is_finite() {
            return Err(malformed("`translate` and `origin` must be finite"));
        }
        if !file.scale.is_finite() || file.scale.element_product() == 0.0 {
            return Err(malformed("`scale` must be finite, and not 0"));
        }
        let turn = turn_in_plan(file.turn).ok_or_else(|| malformed("`turn` must be finite"))?;
        let units = file.unit.unwrap_or(unit).metres() / self.unit.metres();
        let scale =
            upright(self.up) * DMat3::from_diagonal(file.scale * units) * upright(self.up).transpose();
        Ok(Placement(DAffine3::from_mat3_translation(turn * scale * upright(file.up.unwrap_or(up)), shift)))
    }
}

fn only(path: &Path) -> Settings {
    Settings { levels: vec![LevelFile::new(path)], ..Settings::default() }
}

fn read_all(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}
