//! The contents of each section. A reader ignores bytes after those it knows, so a section can grow.

use std::{collections::BTreeMap, ops::Range};

use glam::DVec3;

use super::{
    FormatError,
    bytes::{Reader, Writer},
};
use crate::{Area, AreaId, Link, MeshBuilder, NavMesh, TileKey, mesh::Description, parallel};

const ONE_WAY: u8 = 1;
const HAS_COST: u8 = 2;

pub(super) fn write_description(description: &Description) -> Vec<u8> {
    let Description { tile_size, agent_radius, agent_height, agent_climb, origin, .. } = *description;
    let mut out = Writer::default();
    for length in [tile_size.unwrap_or(0.0), agent_radius, agent_height, agent_climb] {
        out.put(length.to_le_bytes());
    }
    origin.to_array().into_iter().for_each(|value| out.put(value.to_le_bytes()));
    out.text(&description.up.to_string());
    out.text(&description.unit.to_string());
    out.text(&description.settings_text);
    out.0
}

pub(super) fn read_description(mut input: Reader<'_>) -> Result<MeshBuilder, FormatError> {
    let tile_size = input.f32()?;
    let builder = if tile_size == 0.0 { MeshBuilder::untiled() } else { MeshBuilder::new(tile_size) };
    Ok(builder
        .agent_radius(input.f32()?)
        .agent_height(input.f32()?)
        .agent_climb(input.f32()?)
        .origin(DVec3::from([input.take()?, input.take()?, input.take()?].map(f64::from_le_bytes)))
        .up(input.text()?.parse().map_err(|_| FormatError::Malformed("the up axis is unknown"))?)
        .unit(input.text()?.parse().map_err(|_| FormatError::Malformed("the unit is unknown"))?)
        .settings_text(input.text()?))
}

pub(super) fn write_areas(areas: &[Area]) -> Vec<u8> {
    let mut out = Writer::default();
    out.count(areas.len());
    for area in areas {
        out.text(&area.name);
        out.put(area.cost.to_le_bytes());
    }
    out.0
}

pub(super) fn read_areas(mut input: Reader<'_>) -> Result<Vec<Area>, FormatError> {
    (0..input.count(5)?).map(|_| Ok(Area::new(input.text()?, input.f32()?))).collect()
}

pub(super) fn write_links(links: &[Link]) -> Vec<u8> {
    let mut out = Writer::default();
    out.count(links.len());
    for link in links {
        out.text(&link.name);
        out.point(link.from);
        out.point(link.to);
        out.put(link.id.to_le_bytes());
        out.put(link.area.0.to_le_bytes());
        out.put([u8::from(link.one_way) * ONE_WAY + u8::from(link.cost.is_some()) * HAS_COST]);
        out.put(link.cost.unwrap_or_default().to_le_bytes());
    }
    if links.iter().any(|link| link.width > 0.0) {
        links.iter().for_each(|link| out.put(link.width.to_le_bytes()));
    }
    out.0
}

pub(super) fn read_links(mut input: Reader<'_>) -> Result<Vec<Link>, FormatError> {
    let mut links = (0..input.count(40)?)
        .map(|_| {
            let mut link = Link::new(input.text()?, input.point()?, input.point()?);
            link.id = u64::from_le_bytes(input.take()?);
            link.area = AreaId(u16::from_le_bytes(input.take()?));
            let ([flags], cost) = (input.take()?, input.f32()?);
            link.one_way = flags & ONE_WAY != 0;
            link.cost = (flags & HAS_COST != 0).then_some(cost);
            Ok(link)
        })
        .collect::<Result<Vec<_>, FormatError>>()?;
    if !input.0.is_empty() {
        for link in &mut links {
            link.width = input.f32()?;
        }
    }
    Ok(links)
}

/// Gives the directory, and the tiles back to back.
pub(super) fn write_tiles(mesh: &NavMesh) -> (Vec<u8>, Vec<u8>) {
    let tiles: Vec<_> = mesh.tiles().collect();
    let encoded = parallel::map(&tiles, |tile| tile.to_bytes());
    let mut directory = Writer::default();
    directory.count(tiles.len());
    for (tile, bytes) in tiles.iter().zip(&encoded) {
        directory.key(tile.key());
        directory.count(bytes.len());
    }
    (directory.0, encoded.concat())
}

/// Gives where each tile lies in a tile section of this length.
pub(super) fn read_directory(
    mut input: Reader<'_>,
    section_length: u64,
) -> Result<BTreeMap<TileKey, Range<u64>>, FormatError> {
    let (mut directory, mut offset) = (BTreeMap::new(), 0);
    for _ in 0..input.count(9)? {
        let (key, end) = (input.key()?, offset + u64::from(input.number()?));
        if end > section_length || directory.insert(key, offset..end).is_some() {
            return Err(FormatError::Malformed("the directory lists a tile twice, or beyond the tiles' end"));
        }
        offset = end;
    }
    Ok(directory)
}
