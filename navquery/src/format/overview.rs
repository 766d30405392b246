//! The overview as bytes.

use super::{
    FormatError,
    bytes::{Reader, Writer},
};
use crate::{
    AreaId, NavMesh,
    error::in_range,
    mesh::overview::{District, Overview, Passage},
};

const MISFIT: FormatError =
    FormatError::Malformed("the overview names what the mesh lacks, or is out of order");

pub(crate) fn write(out: &mut Writer, overview: &Overview) {
    out.count(overview.tile_count);
    for districts in overview.districts.chunk_by(|a, b| a.tile == b.tile) {
        out.key(districts[0].tile);
        out.count(districts.len());
        for district in districts {
            out.count(district.area.index());
            out.put(district.cells.to_le_bytes());
            district.heights.into_iter().for_each(|height| out.put(height.to_le_bytes()));
        }
    }
    out.count(overview.passages.len());
    for Passage { districts, points, link } in &overview.passages {
        districts.iter().for_each(|&district| out.count(district as usize));
        out.count(link.map_or(0, |link| link as usize + 1));
        points[..1 + usize::from(link.is_some())].iter().for_each(|&point| out.point(point));
    }
}

/// `mesh` has the areas and links that it may name.
pub(crate) fn read(input: &mut Reader<'_>, mesh: &NavMesh) -> Result<Overview, FormatError> {
    let mut districts = Vec::new();
    for _ in 0..input.count(9)? {
        let tile = input.key()?;
        for _ in 0..input.count(17)? {
            let area = u16::try_from(input.number()?).ok().filter(|&it| usize::from(it) < mesh.areas().len());
            let (area, cells) = (AreaId(area.ok_or(MISFIT)?), u64::from_le_bytes(input.take()?));
            districts.push(District { tile, area, cells, heights: [input.f32()?, input.f32()?] });
        }
    }
    let mut passages = Vec::new();
    for _ in 0..input.count(15)? {
        let (ends, link, first) =
            ([input.number()?, input.number()?], input.number()?.checked_sub(1), input.point()?);
        let points = [first, if link.is_some() { input.point()? } else { first }];
        let fits = ends.iter().all(|&it| (it as usize) < districts.len())
            && link.is_none_or(|link| (link as usize) < mesh.links.baked.len())
            && points.into_iter().all(in_range);
        passages.push(fits.then_some(Passage { districts: ends, points, link }).ok_or(MISFIT)?);
    }
    districts.is_sorted_by_key(|it| it.tile).then(|| Overview::new(districts, passages)).ok_or(MISFIT)
}
