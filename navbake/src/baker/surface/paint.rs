//! Which area lies where: that of the floor's face, unless a volume paints over it.

use glam::Vec2;
use navquery::AreaId;

use super::{Footing, Surface};
use crate::baker::plan::{self, Segment, sides};
use crate::baker::voxel::{Columns, Face, Kind};
use crate::baker::window::Window;
use crate::level::Volume;

pub(in crate::baker) struct Paint<'a> {
    /// In cells. A later one wins.
    volumes: Vec<Volume>,
    walkable: &'a [bool],
    forbids_any: bool,
}

impl<'a> Paint<'a> {
    pub(in crate::baker) fn new(volumes: &[&Volume], walkable: &'a [bool], window: &Window) -> Self {
        let to_cells = |volume: &&Volume| Volume {
            area: volume.area,
            ring: volume.ring.iter().map(|&corner| window.in_cells(corner)).collect(),
            bottom: volume.bottom - window.height_slack,
            top: volume.top + window.height_slack,
        };
        Self {
            volumes: volumes.iter().map(to_cells).collect(),
            walkable,
            forbids_any: walkable.contains(&false),
        }
    }

    #[inline]
    pub(super) fn forbids(&self, area: AreaId) -> bool {
        self.forbids_any && !self.walkable[area.index()]
    }

    pub(super) fn forbids_any(&self) -> bool {
        self.forbids_any
    }

    /// The sides of the volumes, where they could border an unwalkable area.
    pub(in crate::baker) fn fences(&self) -> impl Iterator<Item = Face> {
        self.volumes.iter().filter(|_| self.forbids_any).flat_map(|volume| {
            sides(&volume.ring).flat_map(|(from, to)| Face::fence(from, to, volume.bottom, volume.top))
        })
    }

    /// Whether a face stops agents by its area, and not by its bulk alone.
    #[inline]
    pub(super) fn is_border(&self, face: &Face) -> bool {
        face.kind == Kind::Fence || (face.kind == Kind::Floor && self.forbids(face.area))
    }

    /// The heights above a floor between which a face is in the way. A gentle face may be where the floor
    /// itself goes on, so it gets `leeway` beyond the climb.
    #[inline]
    pub(super) fn band(&self, face: &Face, leeway: f32, window: &Window) -> [f32; 2] {
        match face.kind {
            Kind::Fence => [0.0, window.height_slack],
            Kind::Floor if self.forbids(face.area) => [-window.climb, window.headroom],
            Kind::Floor | Kind::Ceiling => [(window.climb + leeway).min(window.headroom), window.headroom],
            Kind::Steep | Kind::Wall => [window.climb, window.headroom],
        }
    }

    /// Paints the footholds, and removes those in unwalkable areas.
    pub(super) fn apply(&self, surface: &mut Surface, window: &Window) {
        for volume in &self.volumes {
            let [first, last] =
                plan::bounds(volume.ring.iter().copied()).map(|corner| window.column_at(corner));
            for row in first / window.side..=last / window.side {
                let [start, end] =
                    [first, last].map(|column| surface.in_column(row * window.side + column % window.side));
                for foothold in &mut surface.footholds[start.start as usize..end.end as usize] {
                    if contains(volume, foothold.at(), foothold.height) {
                        foothold.area = volume.area;
                    }
                }
            }
        }
        if self.forbids_any {
            for index in 0..surface.footholds.len() as u32 {
                let foothold = surface.foothold(index);
                if foothold.is_standable() && self.forbids(foothold.area) {
                    surface.remove(index, Footing::Forbidden);
                }
            }
        }
    }

    /// The area at any point, on the floor within a step of `height`.
    pub(in crate::baker) fn area_at(
        &self,
        at: Vec2,
        height: f32,
        columns: &Columns,
        window: &Window,
    ) -> Option<AreaId> {
        let floors =
            columns.floors.of(window.column_at(at)).iter().map(|fragment| columns.face(fragment.face()));
        let (height, area) = floors
            .filter(|face| face.covers(at))
            .map(|face| (face.height(at), face.area))
            .filter(|floor| (floor.0 - height).abs() <= window.climb + window.rise)
            .reduce(|top, other| match other.0 - top.0 {
                above if above.abs() <= window.height_slack => (top.0, top.1.max(other.1)),
                above if above > 0.0 => other,
                _ => top,
            })?;
        Some(
            self.volumes
                .iter()
                .rfind(|volume| contains(volume, at, height))
                .map_or(area, |volume| volume.area),
        )
    }

    /// Whether an unwalkable area lies beside a piece of border, where that is nearest to a foothold.
    pub(super) fn is_forbidden_beside(
        &self,
        piece: &Segment,
        near: Vec2,
        height: f32,
        columns: &Columns,
        window: &Window,
    ) -> bool {
        let at = piece.nearest(near).lerp(piece.at(piece.length / 2.0), 0.1);
        let across = piece.direction.perp() * 0.02;
        [at + across, at - across]
            .into_iter()
            .any(|side| self.area_at(side, height, columns, window).is_some_and(|area| self.forbids(area)))
    }
}

fn contains(volume: &Volume, at: Vec2, height: f32) -> bool {
    (volume.bottom..=volume.top).contains(&height) && plan::encloses(sides(&volume.ring), at)
}
