//! Named kinds of ground, and the links that join places off the mesh.

use glam::Vec3;

/// An area's position in [`NavMesh::areas`](crate::NavMesh::areas).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaId(pub u16);

impl AreaId {
    /// The area of all ground that was given no other.
    pub const GROUND: Self = Self(0);

    /// The id as an index.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A kind of ground, such as road or water.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// The name by which settings and filters know it.
    pub name: String,
    /// The cost of one unit of length, seen from above. Above 0 and at most 1e18.
    pub cost: f32,
}

impl Area {
    /// An area with this name and cost.
    pub fn new(name: impl Into<String>, cost: f32) -> Self {
        Self { name: name.into(), cost }
    }

    /// The area that [`AreaId::GROUND`] names by default.
    pub fn ground() -> Self {
        Self::new("ground", 1.0)
    }
}

/// A way between two points that does not follow the mesh: a ladder, a jump, a teleporter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The name shown in paths and warnings.
    pub name: String,
    /// The game's own number for the link.
    pub id: u64,
    /// Where it starts, in the level's axes.
    pub from: Vec3,
    /// Where it ends, in the level's axes.
    pub to: Vec3,
    /// Whether it can be taken only from `from` to `to`.
    pub one_way: bool,
    /// The cost of the whole crossing. Without one, it is the 3D length times the area's cost.
    pub cost: Option<f32>,
    /// The area by which filters set its cost or exclude it.
    pub area: AreaId,
    /// How wide it is: level, square to the link, and centred on its ends. A path crosses wherever it meets it.
    pub width: f32,
}

impl Link {
    /// A two-way link in the ground area, with id 0, no width and the default cost.
    pub fn new(name: impl Into<String>, from: Vec3, to: Vec3) -> Self {
        Self {
            name: name.into(),
            id: 0,
            from,
            to,
            one_way: false,
            cost: None,
            area: AreaId::GROUND,
            width: 0.0,
        }
    }
}
