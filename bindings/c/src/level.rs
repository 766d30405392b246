//! Puts a level together, from files and from triangles in memory.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navbake::Level;
use navbake::navquery::glam::Vec3;
use navquery_c::error::guard;
use navquery_c::pointer::{array, hand_over, required, text};
use navquery_c::{NqResult, NqVec3};

use crate::NbSettings;
use crate::outcome::level_failure;

/// Triangles, with the names of their objects and materials.
#[derive(Debug)]
pub struct NbLevel(pub(crate) Level);

/// A box along the axes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct NbBox {
    /// Its least corner.
    pub min: NqVec3,
    /// Its greatest.
    pub max: NqVec3,
}

/// Makes a level with the settings' up axis, unit and origin, and reads into it the files that they list, if any.
#[unsafe(no_mangle)]
pub extern "C" fn nb_level_new(
    settings: Option<&NbSettings>,
    level: Option<&mut MaybeUninit<*mut NbLevel>>,
) -> NqResult {
    hand_over(level, "level", || {
        let settings = &required(settings, "settings")?.0;
        if !settings.levels.is_empty() {
            return Level::from_settings(settings).map(NbLevel).map_err(level_failure);
        }
        let (up, unit) = (settings.up.unwrap_or_default(), settings.unit.unwrap_or_default());
        Ok(NbLevel(Level::with_origin(up, unit, settings.origin.unwrap_or_default())))
    })
}

/// Copies triangles into a level. `indices` has three for each, anticlockwise seen from the side that is walked on.
/// Settings match areas against the two names, and either may be "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_level_add_mesh(
    level: Option<&mut NbLevel>,
    object: *const c_char,
    material: *const c_char,
    vertices: *const NqVec3,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives two C strings, and arrays of the stated lengths.
        let (object, material, vertices, triangles) = unsafe {
            let triangles = array(indices.cast::<[u32; 3]>(), triangle_count, "indices")?;
            (
                text(object, "object")?,
                text(material, "material")?,
                array(vertices, vertex_count, "vertices")?,
                triangles,
            )
        };
        let vertices: Vec<Vec3> = vertices.iter().copied().map(Vec3::from).collect();
        required(level, "level")?.0.add_mesh(object, material, &vertices, triangles).map_err(level_failure)
    })
}

/// Gives a point a name that settings can use for a seed or for the end of a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_level_add_marker(
    level: Option<&mut NbLevel>,
    name: *const c_char,
    point: NqVec3,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a C string.
        required(level, "level")?.0.add_marker(unsafe { text(name, "name") }?, point.into());
        Ok(())
    })
}

/// Removes the object or the marker with this name. `filled` is set to the box that it filled, unless it is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_level_remove_object(
    level: Option<&mut NbLevel>,
    name: *const c_char,
    filled: Option<&mut MaybeUninit<NbBox>>,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a C string.
        let name = unsafe { text(name, "name") }?;
        let missing = || NqResult::NotFound.because(format_args!("the level has no object {name:?}"));
        let [min, max] =
            required(level, "level")?.0.remove_object(name).ok_or_else(missing)?.map(NqVec3::from);
        if let Some(filled) = filled {
            filled.write(NbBox { min, max });
        }
        Ok(())
    })
}

/// Frees a level, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nb_level_free(level: Option<Box<NbLevel>>) {
    drop(level);
}
