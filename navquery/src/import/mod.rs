//! A mesh from polygons that someone drew: no voxels and no erosion.
//!
//! Vertices are welded, concave faces are split, and an edge that another face's corner rests on
//! is cut there, so that faces which look joined are joined.

mod split;
mod weld;

use std::{fmt, sync::Arc};

use glam::Vec3;

use crate::{AreaId, MeshBuilder, MeshError, TileBuilder, TileKey, error::in_range};

/// What can be wrong with a hand-drawn face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaceProblem {
    /// It names a vertex that does not exist.
    MissingVertex,
    /// A corner is NaN, infinite or too far out.
    OutOfRange,
    /// Its area is not one of the builder's.
    UnknownArea,
    /// Seen from above it is a line or a point.
    NoArea,
    /// Its outline crosses itself.
    CrossesItself,
    /// It overlaps the face at this position, less than half the agent's height from it.
    Overlaps(usize),
}

impl fmt::Display for FaceProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingVertex => formatter.write_str("names a vertex that does not exist"),
            Self::OutOfRange => formatter.write_str("has a corner that is not finite or too far out"),
            Self::UnknownArea => formatter.write_str("has an area that the mesh lacks"),
            Self::NoArea => {
                formatter.write_str("has no area seen from above: it is upright, a line or a point")
            }
            Self::CrossesItself => formatter.write_str("crosses itself"),
            Self::Overlaps(other) => write!(formatter, "overlaps face {} on the same floor", other + 1),
        }
    }
}

/// Why drawn faces make no mesh. Messages count faces from 1, and fields from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// One face is at fault.
    #[error("face {} {problem}", face + 1)]
    #[non_exhaustive]
    Face {
        /// Its position among the faces given.
        face: usize,
        /// What is wrong with it.
        problem: FaceProblem,
    },
    /// The builder's own settings are at fault.
    #[error(transparent)]
    Mesh(#[from] MeshError),
}

/// A convex part of a face, by welded vertex numbers.
struct Piece {
    corners: Vec<u32>,
    face: usize,
    area: AreaId,
}

impl MeshBuilder {
    /// Makes hand-drawn faces the mesh's one, unbounded tile, in place of any others.
    ///
    /// Set the up axis, unit and areas first: `vertices` are in the level's axes, and those within
    /// 1 mm of each other become one. A face may be concave, and may be wound either way.
    pub fn import<F: AsRef<[u32]>>(
        self,
        vertices: &[Vec3],
        faces: impl IntoIterator<Item = (F, AreaId)>,
    ) -> Result<Self, ImportError> {
        let tolerance = self.description.unit.per_metre() / 1000.0;
        let mut welder = weld::Welder::new(vertices.len(), tolerance);
        let mut pieces = Vec::new();
        for (face, (corners, area)) in faces.into_iter().enumerate() {
            let wrong = |problem| ImportError::Face { face, problem };
            if area.index() >= self.areas.len() {
                return Err(wrong(FaceProblem::UnknownArea));
            }
            let weld = |&corner: &u32| match vertices.get(corner as usize) {
                Some(&point) if in_range(point) => {
                    Ok(welder.weld(corner, self.description.up.to_y_up(point)))
                }
                Some(_) => Err(wrong(FaceProblem::OutOfRange)),
                None => Err(wrong(FaceProblem::MissingVertex)),
            };
            let ring = corners.as_ref().iter().map(weld).collect::<Result<_, _>>()?;
            let parts = split::convex_parts(ring, &welder.points).map_err(wrong)?;
            pieces.extend(parts.into_iter().map(|corners| Piece { corners, face, area }));
        }
        welder.cut_edges(&mut pieces);
        self.with_pieces(&welder.points, &pieces)
    }

    fn with_pieces(mut self, points: &[Vec3], pieces: &[Piece]) -> Result<Self, ImportError> {
        let mut tile = TileBuilder::new(TileKey::default());
        tile.shape.vertices = points.to_vec();
        pieces.iter().for_each(|piece| tile.add_polygon(&piece.corners, piece.area));
        self.description.tile_size = None;
        self.tiles.clear();
        self.add_tile(Arc::new(tile.build()?));
        if let Err(defect) = self.clone().build_unindexed()?.check_overlaps() {
            let [first, face] = [defect.polygon, defect.other.map_or(0, |it| it.1)].map(|it| pieces[it].face);
            let problem =
                if first == face { FaceProblem::CrossesItself } else { FaceProblem::Overlaps(first) };
            return Err(ImportError::Face { face, problem });
        }
        Ok(self)
    }
}
