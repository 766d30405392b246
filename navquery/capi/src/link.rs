//! Describes links, switches them, and adds, moves and removes them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navquery::{AreaId, Link, QueryError};

use crate::error::{NqResult, guard};
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

/// Stands where there is no link.
pub const NQ_NO_LINK: u32 = 0xFFFF_FFFF;

/// The bits of `NqLink.flags`.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum NqLinkFlag {
    /// `cost` counts. Without this, a crossing costs its length times its area's cost.
    HasCost = 1,
    /// It is switched off.
    Disabled = 2,
    /// Agents wait at it.
    Paused = 4,
    /// It has been removed, or an end of it has no ground. nq_mesh_add_link ignores this.
    Detached = 8,
}

/// A way between two points that does not follow the mesh, as it was baked or last placed.
#[repr(C)]
#[derive(Debug)]
pub struct NqLink {
    /// The sizeof this struct.
    pub size: u32,
    /// Where it starts.
    pub from: NqVec3,
    /// Where it ends.
    pub to: NqVec3,
    /// The area by which filters price or exclude it.
    pub area: u16,
    /// 1 if it leads only from `from` to `to`, or else 0.
    pub one_way: u16,
    /// The game's own number for it.
    pub id: u64,
    /// Its name in UTF-8, with no zero byte after it. It lasts until the mesh is changed or freed.
    pub name: *const c_char,
    /// The bytes in `name`.
    pub name_length: usize,
    /// Level, square to the link, and centred on its ends. A path crosses wherever it meets it.
    pub width: f32,
    /// The cost of the whole crossing, whatever nq_mesh_set_link_cost has said since.
    pub cost: f32,
    /// Any of NqLinkFlag.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: laid out as the trait asks, with only numbers and raw pointers.
unsafe impl Growing for NqLink {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, width);
}

/// Describes the link with this number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_link(mesh: Option<&NqMesh>, index: u32, link: *mut NqLink) -> NqResult {
    guard(|| {
        let (mesh, index) = (committed(mesh)?, index as usize);
        let placed = mesh.links().get(index).ok_or(QueryError::UnknownLink(index))?;
        let flags = [
            (NqLinkFlag::HasCost, placed.cost.is_some()),
            (NqLinkFlag::Disabled, !mesh.is_link_enabled(index)),
            (NqLinkFlag::Paused, mesh.is_link_paused(index)),
            (NqLinkFlag::Detached, mesh.link_ends(index).contains(&None)),
        ];
        let answer = NqLink {
            size: 0,
            from: placed.from.into(),
            to: placed.to.into(),
            area: placed.area.0,
            one_way: placed.one_way.into(),
            id: placed.id,
            name: placed.name.as_ptr().cast(),
            name_length: placed.name.len(),
            width: placed.width,
            cost: placed.cost.unwrap_or(0.0),
            flags: flags.into_iter().map(|(flag, is_set)| flag as u32 * u32::from(is_set)).sum(),
            reserved: 0,
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(link, "link", answer) }
    })
}

/// Adds a link, at once, and gives its number. That may be one that a removed link had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_add_link(
    mesh: Option<&mut NqMesh>,
    link: *const NqLink,
    index: Option<&mut MaybeUninit<u32>>,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a struct of its stated size.
        let given = unsafe { pointer::read(link, "link") }?;
        // SAFETY: and a name of its stated length.
        let name = unsafe { pointer::array(given.name.cast(), given.name_length, "link->name") }?;
        let name = str::from_utf8(name)
            .map_err(|_| NqResult::InvalidArgument.because("`link->name` is not UTF-8"))?;
        pointer::known_flags(given.flags, 2 * NqLinkFlag::Detached as u32 - 1)?;
        pointer::known_flags(given.reserved, 0)?;
        let has = |flag: NqLinkFlag| given.flags & flag as u32 != 0;
        let mut link = Link::new(name, given.from.into(), given.to.into());
        (link.id, link.area, link.one_way) = (given.id, AreaId(given.area), given.one_way != 0);
        (link.width, link.cost) = (given.width, has(NqLinkFlag::HasCost).then_some(given.cost));

        let (world, index) = (&mut required(mesh, "mesh")?.0, required(index, "index")?);
        let added = world.add_link(link)?;
        index.write(added as u32);
        world.set_link_enabled(added, !has(NqLinkFlag::Disabled))?;
        Ok(world.set_link_paused(added, has(NqLinkFlag::Paused))?)
    })
}

/// Gives a link new ends. It keeps its number and its switches.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_move_link(
    mesh: Option<&mut NqMesh>,
    index: u32,
    from: NqVec3,
    to: NqVec3,
) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.move_link(index as usize, from.into(), to.into())?))
}

/// Removes a link. The others keep their numbers.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_remove_link(mesh: Option<&mut NqMesh>, index: u32) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.remove_link(index as usize)?))
}

/// Opens or shuts a link.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_link_enabled(mesh: Option<&mut NqMesh>, index: u32, enabled: bool) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_enabled(index as usize, enabled)?))
}

/// Makes agents wait before a link, as for a lift that is away. Unlike a link that is shut, paths still take it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_link_paused(mesh: Option<&mut NqMesh>, index: u32, paused: bool) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_paused(index as usize, paused)?))
}

/// Changes the cost of a link's whole crossing.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_link_cost(mesh: Option<&mut NqMesh>, index: u32, cost: f32) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_cost(index as usize, Some(cost))?))
}

/// Makes a link's crossing cost its length times its area's cost.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_clear_link_cost(mesh: Option<&mut NqMesh>, index: u32) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_cost(index as usize, None)?))
}
