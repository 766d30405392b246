// Written by `.ci/interface --freeze` for a release, and never edited.

use navquery::Area as _;
const _: () = { fn f(it: navquery::Area) { match it { navquery::Area { name: a0, cost: a1, .. } => { let _: String = a0; let _: f32 = a1; } } } };
const _: () = { fn f(a0: impl Into<String>, a1: f32) -> navquery::Area { <navquery::Area>::new(a0, a1) } };
const _: () = { fn f() -> navquery::Area { <navquery::Area>::ground() } };
const _: () = { fn f(it: navquery::Area) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::AreaId as _;
const _: () = { fn f(it: navquery::AreaId) { match it { navquery::AreaId(a0) => { let _: u16 = a0; } } } };
const _: () = { fn f() -> navquery::AreaId { <navquery::AreaId>::GROUND } };
const _: () = { fn f(a0: navquery::AreaId) -> usize { <navquery::AreaId>::index(a0) } };
const _: () = { fn f(it: navquery::AreaId) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };

use navquery::CostField as _;
const _: () = { fn f(it: navquery::CostField) { match it { navquery::CostField { .. } => { } } } };
const _: () = { fn f() -> navquery::CostField { <navquery::CostField>::new() } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::CostField, a1: &navquery::NavMesh, a2: navquery::Location, a3: f32, a4: &navquery::Filter) -> Result<(), navquery::QueryError> { <navquery::CostField>::fill(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::CostField, a1: &navquery::NavMesh, a2: navquery::Location) -> Result<Option<f32>, navquery::QueryError> { <navquery::CostField>::cost_at(a0, a1, a2) } };
const _: () = { fn f(it: navquery::CostField) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };

use navquery::Defect as _;
const _: () = { fn f(it: navquery::Defect) { match it { navquery::Defect { kind: a0, tile: a1, polygon: a2, other: a3, at: a4, .. } => { let _: navquery::DefectKind = a0; let _: navquery::TileKey = a1; let _: usize = a2; let _: Option<(navquery::TileKey, usize)> = a3; let _: glam::Vec3 = a4; } } } };
const _: () = { fn f(it: navquery::Defect) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };

use navquery::DefectKind as _;
const _: () = { fn f(it: navquery::DefectKind) { match it { navquery::DefectKind::NoArea => { } navquery::DefectKind::Concave => { } navquery::DefectKind::Detail => { } navquery::DefectKind::Neighbours => { } navquery::DefectKind::Overlap => { } navquery::DefectKind::Gap => { } navquery::DefectKind::FalseJoin => { } _ => {} } } };
const _: () = { fn f(it: navquery::DefectKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };

use navquery::End as _;
const _: () = { fn f(it: navquery::End) { match it { navquery::End::Start => { } navquery::End::Goal => { } } } };
const _: () = { fn f(it: navquery::End) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };

use navquery::FaceProblem as _;
const _: () = { fn f(it: navquery::FaceProblem) { match it { navquery::FaceProblem::MissingVertex => { } navquery::FaceProblem::OutOfRange => { } navquery::FaceProblem::UnknownArea => { } navquery::FaceProblem::NoArea => { } navquery::FaceProblem::CrossesItself => { } navquery::FaceProblem::Overlaps(a0) => { let _: usize = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::FaceProblem) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it } };

use navquery::Filter as _;
const _: () = { fn f(it: navquery::Filter) { match it { navquery::Filter { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Filter, a1: navquery::AreaId, a2: f32) -> Result<&'lent mut navquery::Filter, navquery::QueryError> { <navquery::Filter>::set_cost(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Filter, a1: navquery::AreaId) -> &'lent mut navquery::Filter { <navquery::Filter>::exclude(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Filter, a1: navquery::AreaId) -> &'lent mut navquery::Filter { <navquery::Filter>::include(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Filter, a1: &navquery::NavMesh, a2: navquery::AreaId) -> Option<f32> { <navquery::Filter>::cost(a0, a1, a2) } };
const _: () = { fn f(it: navquery::Filter) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq { it } };

use navquery::FormatError as _;
const _: () = { fn f(it: navquery::FormatError) { match it { navquery::FormatError::NotAMesh => { } navquery::FormatError::Newer { found: a0, supported: a1, .. } => { let _: u32 = a0; let _: u32 = a1; } navquery::FormatError::UnknownSection { tag: a0, .. } => { let _: String = a0; } navquery::FormatError::CutOff => { } navquery::FormatError::Damaged { part: a0, .. } => { let _: String = a0; } navquery::FormatError::Malformed(a0) => { let _: &'static str = a0; } navquery::FormatError::Mesh(a0) => { let _: navquery::MeshError = a0; } navquery::FormatError::Io(a0) => { let _: std::io::Error = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::FormatError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::FormatError) -> impl From<std::io::Error> { it } };
const _: () = { fn f(it: navquery::FormatError) -> impl From<navquery::MeshError> { it } };
const _: () = { fn f(it: navquery::grid::GridError) -> impl From<navquery::FormatError> { it } };

use navquery::ImportError as _;
const _: () = { fn f(it: navquery::ImportError) { match it { navquery::ImportError::Face { face: a0, problem: a1, .. } => { let _: usize = a0; let _: navquery::FaceProblem = a1; } navquery::ImportError::Mesh(a0) => { let _: navquery::MeshError = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::ImportError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::ImportError) -> impl From<navquery::MeshError> { it } };

use navquery::Link as _;
const _: () = { fn f(it: navquery::Link) { match it { navquery::Link { name: a0, id: a1, from: a2, to: a3, one_way: a4, cost: a5, area: a6, .. } => { let _: String = a0; let _: u64 = a1; let _: glam::Vec3 = a2; let _: glam::Vec3 = a3; let _: bool = a4; let _: Option<f32> = a5; let _: navquery::AreaId = a6; } } } };
const _: () = { fn f(a0: impl Into<String>, a1: glam::Vec3, a2: glam::Vec3) -> navquery::Link { <navquery::Link>::new(a0, a1, a2) } };
const _: () = { fn f(it: navquery::Link) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::Location as _;
const _: () = { fn f(it: navquery::Location) { match it { navquery::Location { point: a0, polygon: a1, .. } => { let _: glam::Vec3 = a0; let _: navquery::PolygonId = a1; } } } };
const _: () = { fn f(it: navquery::Location) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::MAX_COORDINATE as _;
const _: () = { fn f() -> f32 { navquery::MAX_COORDINATE } };

use navquery::MAX_COST as _;
const _: () = { fn f() -> f32 { navquery::MAX_COST } };

use navquery::MeshBuilder as _;
const _: () = { fn f(it: navquery::MeshBuilder) { match it { navquery::MeshBuilder { .. } => { } } } };
const _: () = { fn f<F: AsRef<[u32]>>(a0: navquery::MeshBuilder, a1: &[glam::Vec3], a2: impl IntoIterator<Item = (F, navquery::AreaId)>) -> Result<navquery::MeshBuilder, navquery::ImportError> { <navquery::MeshBuilder>::import(a0, a1, a2) } };
const _: () = { fn f(a0: f32) -> navquery::MeshBuilder { <navquery::MeshBuilder>::new(a0) } };
const _: () = { fn f() -> navquery::MeshBuilder { <navquery::MeshBuilder>::untiled() } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: f32) -> navquery::MeshBuilder { <navquery::MeshBuilder>::agent_radius(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: f32) -> navquery::MeshBuilder { <navquery::MeshBuilder>::agent_height(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: f32) -> navquery::MeshBuilder { <navquery::MeshBuilder>::agent_climb(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: navquery::Up) -> navquery::MeshBuilder { <navquery::MeshBuilder>::up(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: navquery::Unit) -> navquery::MeshBuilder { <navquery::MeshBuilder>::unit(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: glam::DVec3) -> navquery::MeshBuilder { <navquery::MeshBuilder>::origin(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: impl Into<String>) -> navquery::MeshBuilder { <navquery::MeshBuilder>::settings_text(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: impl IntoIterator<Item = navquery::Area>) -> navquery::MeshBuilder { <navquery::MeshBuilder>::areas(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: impl IntoIterator<Item = navquery::Link>) -> navquery::MeshBuilder { <navquery::MeshBuilder>::links(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder, a1: impl IntoIterator<Item = std::sync::Arc<navquery::Tile>>) -> navquery::MeshBuilder { <navquery::MeshBuilder>::tiles(a0, a1) } };
const _: () = { fn f(a0: navquery::MeshBuilder) -> Result<navquery::NavMesh, navquery::MeshError> { <navquery::MeshBuilder>::build(a0) } };
const _: () = { fn f(a0: navquery::MeshBuilder) -> Result<navquery::NavMesh, navquery::MeshError> { <navquery::MeshBuilder>::build_unindexed(a0) } };
const _: () = { fn f(it: navquery::MeshBuilder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::MeshError as _;
const _: () = { fn f(it: navquery::MeshError) { match it { navquery::MeshError::Polygon { tile: a0, polygon: a1, problem: a2, .. } => { let _: navquery::TileKey = a0; let _: usize = a1; let _: &'static str = a2; } navquery::MeshError::Tile { tile: a0, problem: a1, .. } => { let _: navquery::TileKey = a0; let _: &'static str = a1; } navquery::MeshError::Value { name: a0, value: a1, expected: a2, .. } => { let _: String = a0; let _: String = a1; let _: &'static str = a2; } _ => {} } } };
const _: () = { fn f(it: navquery::MeshError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::FormatError) -> impl From<navquery::MeshError> { it } };
const _: () = { fn f(it: navquery::ImportError) -> impl From<navquery::MeshError> { it } };

use navquery::MeshReader as _;
const _: () = { fn f<R>(it: navquery::MeshReader<R>) { match it { navquery::MeshReader { .. } => { } } } };
const _: () = { fn f<R: std::io::Read + std::io::Seek>(a0: R) -> Result<navquery::MeshReader<R>, navquery::FormatError> { <navquery::MeshReader<R>>::open(a0) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent navquery::MeshReader<R>) -> navquery::NavMesh { <navquery::MeshReader<R>>::empty_mesh(a0) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent navquery::MeshReader<R>) -> impl ExactSizeIterator<Item = navquery::TileKey> { <navquery::MeshReader<R>>::keys(a0) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent navquery::MeshReader<R>, a1: navquery::TileKey) -> bool { <navquery::MeshReader<R>>::contains(a0, a1) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent mut navquery::MeshReader<R>, a1: navquery::TileKey) -> Result<Option<std::sync::Arc<navquery::Tile>>, navquery::FormatError> { <navquery::MeshReader<R>>::read_tile(a0, a1) } };
const _: () = { fn f<R>(it: navquery::MeshReader<R>) -> impl Send where R: Send { it } };
const _: () = { fn f<R>(it: navquery::MeshReader<R>) -> impl Sync where R: Sync { it } };
const _: () = { fn f<R>(it: navquery::MeshReader<R>) -> impl Unpin where R: Unpin { it } };
const _: () = { fn f<R>(it: navquery::MeshReader<R>) -> impl std::panic::UnwindSafe where R: std::panic::UnwindSafe { it } };
const _: () = { fn f<R>(it: navquery::MeshReader<R>) -> impl std::panic::RefUnwindSafe where R: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<R: std::fmt::Debug>(it: navquery::MeshReader<R>) -> impl std::fmt::Debug { it } };

use navquery::Method as _;
const _: () = { fn f(it: navquery::Method) { match it { navquery::Method::Fast => { } navquery::Method::Shortest => { } _ => {} } } };
const _: () = { fn f(it: navquery::Method) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };

use navquery::NavMesh as _;
const _: () = { fn f(it: navquery::NavMesh) { match it { navquery::NavMesh { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> Vec<u8> { <navquery::NavMesh>::to_bytes(a0) } };
const _: () = { fn f(a0: &[u8]) -> Result<navquery::NavMesh, navquery::FormatError> { <navquery::NavMesh>::from_bytes(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> navquery::MeshBuilder { <navquery::NavMesh>::to_builder(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: impl IntoIterator<Item = navquery::TileChange>) -> Result<(), navquery::MeshError> { <navquery::NavMesh>::change_tiles(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: navquery::AreaId, a2: bool) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::set_area_enabled(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: navquery::AreaId, a2: f32) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::set_area_cost(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: usize, a2: bool) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::set_link_enabled(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: usize, a2: Option<f32>) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::set_link_cost(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::AreaId) -> bool { <navquery::NavMesh>::is_area_enabled(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: usize) -> bool { <navquery::NavMesh>::is_link_enabled(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::NavMesh, a1: navquery::SearchIndex) { <navquery::NavMesh>::set_index(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> bool { <navquery::NavMesh>::is_index_current(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> usize { <navquery::NavMesh>::island_count(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::PolygonId) -> Result<u32, navquery::QueryError> { <navquery::NavMesh>::island(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::TileKey) -> impl Iterator<Item = u32> { <navquery::NavMesh>::tile_islands(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> &'lent [navquery::Link] { <navquery::NavMesh>::links(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: usize) -> [Option<navquery::Location>; 2] { <navquery::NavMesh>::link_ends(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> Option<f32> { <navquery::NavMesh>::tile_size(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> f32 { <navquery::NavMesh>::agent_radius(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> f32 { <navquery::NavMesh>::agent_height(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> f32 { <navquery::NavMesh>::agent_climb(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> navquery::Up { <navquery::NavMesh>::up(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> navquery::Unit { <navquery::NavMesh>::unit(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> glam::DVec3 { <navquery::NavMesh>::origin(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> &'lent str { <navquery::NavMesh>::settings_text(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> &'lent [navquery::Area] { <navquery::NavMesh>::areas(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: &str) -> Option<navquery::AreaId> { <navquery::NavMesh>::area_named(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> impl ExactSizeIterator<Item = &'lent std::sync::Arc<navquery::Tile>> + Clone { <navquery::NavMesh>::tiles(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::TileKey) -> Option<&'lent std::sync::Arc<navquery::Tile>> { <navquery::NavMesh>::tile(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> usize { <navquery::NavMesh>::tile_count(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> usize { <navquery::NavMesh>::polygon_count(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> f64 { <navquery::NavMesh>::surface_area(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> Option<[glam::Vec3; 2]> { <navquery::NavMesh>::bounds(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> impl Iterator<Item = (navquery::PolygonId, navquery::Polygon<'lent>)> { <navquery::NavMesh>::polygons(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::PolygonId) -> Result<navquery::Polygon<'lent>, navquery::QueryError> { <navquery::NavMesh>::polygon(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::TileKey, a2: usize) -> Option<navquery::PolygonId> { <navquery::NavMesh>::polygon_id(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::PolygonId) -> Result<navquery::TileKey, navquery::QueryError> { <navquery::NavMesh>::tile_of(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::PolygonId) -> Result<impl Iterator<Item = navquery::PolygonId>, navquery::QueryError> { <navquery::NavMesh>::neighbours(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> impl Iterator<Item = navquery::Wall> { <navquery::NavMesh>::walls(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: &[(glam::Vec3, glam::Vec3)], a2: &navquery::Filter, a3: navquery::PathOptions) -> Vec<Result<navquery::Path, navquery::QueryError>> { <navquery::NavMesh>::find_paths(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> navquery::SearchIndex { <navquery::NavMesh>::build_index(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: &navquery::Filter, a2: impl FnMut() -> f32) -> Option<navquery::Location> { <navquery::NavMesh>::random_point(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::Location, a2: glam::Vec3, a3: &navquery::Filter) -> Result<navquery::Ray, navquery::QueryError> { <navquery::NavMesh>::raycast(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: glam::Vec3, a2: glam::Vec3, a3: impl FnMut(navquery::PolygonId)) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::polygons_in_box(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: glam::Vec3, a2: navquery::Reach, a3: impl FnMut(navquery::PolygonId)) -> Result<(), navquery::QueryError> { <navquery::NavMesh>::polygons_in_circle(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: navquery::Location, a2: glam::Vec3, a3: &navquery::Filter) -> Result<navquery::Location, navquery::QueryError> { <navquery::NavMesh>::move_along_surface(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> navquery::Reach { <navquery::NavMesh>::default_reach(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: glam::Vec3, a2: navquery::Reach) -> Result<Option<navquery::Location>, navquery::QueryError> { <navquery::NavMesh>::snap(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: glam::Vec3, a2: navquery::Reach, a3: &navquery::Filter) -> Result<Option<navquery::Location>, navquery::QueryError> { <navquery::NavMesh>::snap_with(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh, a1: glam::Vec3, a2: f32, a3: f32) -> Result<Option<f32>, navquery::QueryError> { <navquery::NavMesh>::height_at(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::NavMesh) -> Result<(), navquery::Defect> { <navquery::NavMesh>::validate(a0) } };
const _: () = { fn f(it: navquery::NavMesh) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::NearestWall as _;
const _: () = { fn f(it: navquery::NearestWall) { match it { navquery::NearestWall { distance: a0, point: a1, wall: a2, .. } => { let _: f32 = a0; let _: glam::Vec3 = a1; let _: navquery::Wall = a2; } } } };
const _: () = { fn f(it: navquery::NearestWall) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::Neighbourhood as _;
const _: () = { fn f(it: navquery::Neighbourhood) { match it { navquery::Neighbourhood { .. } => { } } } };
const _: () = { fn f() -> navquery::Neighbourhood { <navquery::Neighbourhood>::new() } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Neighbourhood, a1: &navquery::NavMesh, a2: navquery::Location, a3: f32, a4: &navquery::Filter) -> Result<impl Iterator<Item = navquery::PolygonId>, navquery::QueryError> { <navquery::Neighbourhood>::polygons(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Neighbourhood, a1: &navquery::NavMesh, a2: navquery::Location, a3: f32, a4: &navquery::Filter, a5: impl FnMut(navquery::Wall)) -> Result<(), navquery::QueryError> { <navquery::Neighbourhood>::walls(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Neighbourhood, a1: &navquery::NavMesh, a2: navquery::Location, a3: f32, a4: &navquery::Filter) -> Result<Option<navquery::NearestWall>, navquery::QueryError> { <navquery::Neighbourhood>::nearest_wall(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Neighbourhood, a1: &navquery::NavMesh, a2: navquery::Location, a3: f32, a4: &navquery::Filter, a5: impl FnMut() -> f32) -> Result<navquery::Location, navquery::QueryError> { <navquery::Neighbourhood>::random_point(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f(it: navquery::Neighbourhood) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };

use navquery::Path as _;
const _: () = { fn f(it: navquery::Path) { match it { navquery::Path { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> navquery::Status { <navquery::Path>::status(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> bool { <navquery::Path>::is_complete(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> &'lent [glam::Vec3] { <navquery::Path>::points(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> &'lent [navquery::AreaId] { <navquery::Path>::areas(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> &'lent [navquery::PathLink] { <navquery::Path>::links(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> &'lent [navquery::PolygonId] { <navquery::Path>::polygons(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> f32 { <navquery::Path>::length(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Path) -> f32 { <navquery::Path>::cost(a0) } };
const _: () = { fn f(it: navquery::Path) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq { it } };

use navquery::PathLink as _;
const _: () = { fn f(it: navquery::PathLink) { match it { navquery::PathLink { link: a0, leg: a1, landing: a2, reversed: a3, .. } => { let _: usize = a0; let _: usize = a1; let _: usize = a2; let _: bool = a3; } } } };
const _: () = { fn f(it: navquery::PathLink) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it } };

use navquery::PathOptions as _;
const _: () = { fn f(it: navquery::PathOptions) { match it { navquery::PathOptions { method: a0, reach: a1, partial: a2, follow_ground: a3, .. } => { let _: navquery::Method = a0; let _: Option<navquery::Reach> = a1; let _: bool = a2; let _: bool = a3; } } } };
const _: () = { fn f(a0: navquery::PathOptions, a1: navquery::Method) -> navquery::PathOptions { <navquery::PathOptions>::method(a0, a1) } };
const _: () = { fn f(a0: navquery::PathOptions, a1: navquery::Reach) -> navquery::PathOptions { <navquery::PathOptions>::reach(a0, a1) } };
const _: () = { fn f(a0: navquery::PathOptions, a1: bool) -> navquery::PathOptions { <navquery::PathOptions>::partial(a0, a1) } };
const _: () = { fn f(a0: navquery::PathOptions, a1: bool) -> navquery::PathOptions { <navquery::PathOptions>::follow_ground(a0, a1) } };
const _: () = { fn f(it: navquery::PathOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq { it } };

use navquery::Polygon as _;
const _: () = { fn f<'a>(it: navquery::Polygon<'a>) { match it { navquery::Polygon { .. } => { } } } };
const _: () = { fn f<'this>(a0: navquery::Polygon<'this>, a1: glam::Vec2) -> f32 { <navquery::Polygon<'this>>::height_at(a0, a1) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> navquery::AreaId { <navquery::Polygon<'a>>::area(a0) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> &'a [u32] { <navquery::Polygon<'a>>::vertex_indices(a0) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> impl ExactSizeIterator<Item = glam::Vec3> + Clone + 'a { <navquery::Polygon<'a>>::corners(a0) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> impl ExactSizeIterator<Item = [glam::Vec3; 3]> + Clone + 'a { <navquery::Polygon<'a>>::triangles(a0) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> f64 { <navquery::Polygon<'a>>::surface_area(a0) } };
const _: () = { fn f<'a>(a0: navquery::Polygon<'a>) -> glam::Vec3 { <navquery::Polygon<'a>>::centre(a0) } };
const _: () = { fn f<'a>(it: navquery::Polygon<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy { it } };
const _: () = { fn f<'this>(it: navquery::Polygon<'this>) -> impl std::fmt::Debug { it } };

use navquery::PolygonId as _;
const _: () = { fn f(it: navquery::PolygonId) { match it { navquery::PolygonId { .. } => { } } } };
const _: () = { fn f(a0: navquery::PolygonId) -> usize { <navquery::PolygonId>::index(a0) } };
const _: () = { fn f(it: navquery::PolygonId) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };

use navquery::QueryError as _;
const _: () = { fn f(it: navquery::QueryError) { match it { navquery::QueryError::OutOfRange => { } navquery::QueryError::StalePolygon => { } navquery::QueryError::MeshChanged => { } navquery::QueryError::NotBegun => { } navquery::QueryError::Cost(a0) => { let _: f32 = a0; } navquery::QueryError::UnknownArea(a0) => { let _: navquery::AreaId = a0; } navquery::QueryError::UnknownLink(a0) => { let _: usize = a0; } navquery::QueryError::UnknownObstacle => { } _ => {} } } };
const _: () = { fn f(it: navquery::QueryError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::crowd::CrowdError) -> impl From<navquery::QueryError> { it } };

use navquery::Ray as _;
const _: () = { fn f(it: navquery::Ray) { match it { navquery::Ray { end: a0, wall: a1, .. } => { let _: navquery::Location = a0; let _: Option<navquery::Wall> = a1; } } } };
const _: () = { fn f(it: navquery::Ray) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::Reach as _;
const _: () = { fn f(it: navquery::Reach) { match it { navquery::Reach { across: a0, below: a1, above: a2, .. } => { let _: f32 = a0; let _: f32 = a1; let _: f32 = a2; } } } };
const _: () = { const fn f(a0: f32, a1: f32, a2: f32) -> navquery::Reach { <navquery::Reach>::new(a0, a1, a2) } };
const _: () = { const fn f(a0: f32) -> navquery::Reach { <navquery::Reach>::uniform(a0) } };
const _: () = { fn f(it: navquery::Reach) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::Search as _;
const _: () = { fn f(it: navquery::Search) { match it { navquery::Search { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: glam::Vec3, a3: &[glam::Vec3], a4: &navquery::Filter, a5: navquery::PathOptions) -> Result<(Option<usize>, &'lent navquery::Path), navquery::QueryError> { <navquery::Search>::find_cheapest(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: &navquery::CostField, a3: navquery::Location, a4: navquery::PathOptions) -> Result<&'lent navquery::Path, navquery::QueryError> { <navquery::Search>::follow(a0, a1, a2, a3, a4) } };
const _: () = { fn f() -> navquery::Search { <navquery::Search>::new() } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: glam::Vec3, a3: glam::Vec3, a4: &navquery::Filter) -> Result<&'lent navquery::Path, navquery::QueryError> { <navquery::Search>::find_path(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: glam::Vec3, a3: glam::Vec3, a4: &navquery::Filter, a5: navquery::PathOptions) -> Result<&'lent navquery::Path, navquery::QueryError> { <navquery::Search>::find_path_with(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: glam::Vec3, a3: glam::Vec3, a4: &navquery::Filter, a5: navquery::PathOptions) -> Result<(), navquery::QueryError> { <navquery::Search>::begin(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: navquery::Location, a3: navquery::Location, a4: &navquery::Filter, a5: navquery::PathOptions) -> Result<(), navquery::QueryError> { <navquery::Search>::begin_between(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::Search, a1: &navquery::NavMesh, a2: usize) -> Result<&'lent navquery::Path, navquery::QueryError> { <navquery::Search>::resume(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Search) -> usize { <navquery::Search>::expanded(a0) } };
const _: () = { fn f(it: navquery::Search) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };

use navquery::SearchIndex as _;
const _: () = { fn f(it: navquery::SearchIndex) { match it { navquery::SearchIndex { .. } => { } } } };
const _: () = { fn f(it: navquery::SearchIndex) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Default + std::fmt::Debug { it } };

use navquery::Status as _;
const _: () = { fn f(it: navquery::Status) { match it { navquery::Status::Complete => { } navquery::Status::Partial => { } navquery::Status::Unreachable => { } navquery::Status::OffMesh(a0) => { let _: navquery::End = a0; } navquery::Status::OutOfBudget => { } _ => {} } } };
const _: () = { fn f(it: navquery::Status) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };

use navquery::Tile as _;
const _: () = { fn f(it: navquery::Tile) { match it { navquery::Tile { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile) -> Vec<u8> { <navquery::Tile>::to_bytes(a0) } };
const _: () = { fn f(a0: &[u8]) -> Result<navquery::Tile, navquery::FormatError> { <navquery::Tile>::from_bytes(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile) -> navquery::TileKey { <navquery::Tile>::key(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile) -> &'lent [glam::Vec3] { <navquery::Tile>::vertices(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile) -> usize { <navquery::Tile>::polygon_count(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile, a1: usize) -> navquery::Polygon<'lent> { <navquery::Tile>::polygon(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile) -> impl ExactSizeIterator<Item = navquery::Polygon<'lent>> + Clone { <navquery::Tile>::polygons(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::Tile, a1: impl FnMut(usize) -> bool) -> navquery::Tile { <navquery::Tile>::retain(a0, a1) } };
const _: () = { fn f(it: navquery::Tile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::TileBuilder as _;
const _: () = { fn f(it: navquery::TileBuilder) { match it { navquery::TileBuilder { .. } => { } } } };
const _: () = { fn f(a0: navquery::TileKey) -> navquery::TileBuilder { <navquery::TileBuilder>::new(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::TileBuilder, a1: glam::Vec3) -> u32 { <navquery::TileBuilder>::add_vertex(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::TileBuilder, a1: &[u32], a2: navquery::AreaId) { <navquery::TileBuilder>::add_polygon(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::TileBuilder, a1: &[glam::Vec3], a2: &[[u32; 3]]) { <navquery::TileBuilder>::add_detail(a0, a1, a2) } };
const _: () = { fn f(a0: navquery::TileBuilder) -> Result<navquery::Tile, navquery::MeshError> { <navquery::TileBuilder>::build(a0) } };
const _: () = { fn f(it: navquery::TileBuilder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::TileChange as _;
const _: () = { fn f(it: navquery::TileChange) { match it { navquery::TileChange::Insert(a0) => { let _: std::sync::Arc<navquery::Tile> = a0; } navquery::TileChange::Remove(a0) => { let _: navquery::TileKey = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::TileChange) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::TileKey as _;
const _: () = { fn f(it: navquery::TileKey) { match it { navquery::TileKey { x: a0, z: a1 } => { let _: i32 = a0; let _: i32 = a1; } } } };
const _: () = { const fn f(a0: i32, a1: i32) -> navquery::TileKey { <navquery::TileKey>::new(a0, a1) } };
const _: () = { fn f(it: navquery::TileKey) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display { it } };

use navquery::Unit as _;
const _: () = { fn f(it: navquery::Unit) { match it { navquery::Unit::Metre => { } navquery::Unit::Centimetre => { } navquery::Unit::Millimetre => { } navquery::Unit::Inch => { } navquery::Unit::Foot => { } _ => {} } } };
const _: () = { fn f(a0: navquery::Unit) -> f64 { <navquery::Unit>::metres(a0) } };
const _: () = { fn f(it: navquery::Unit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = navquery::UnknownName> { it } };

use navquery::UnknownName as _;
const _: () = { fn f(it: navquery::UnknownName) { match it { navquery::UnknownName { .. } => { } } } };
const _: () = { fn f(it: navquery::UnknownName) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it } };

use navquery::Up as _;
const _: () = { fn f(it: navquery::Up) { match it { navquery::Up::Y => { } navquery::Up::Z => { } _ => {} } } };
const _: () = { fn f(a0: navquery::Up, a1: glam::Vec3) -> glam::Vec3 { <navquery::Up>::to_y_up(a0, a1) } };
const _: () = { fn f(a0: navquery::Up, a1: glam::Vec3) -> glam::Vec3 { <navquery::Up>::from_y_up(a0, a1) } };
const _: () = { fn f(it: navquery::Up) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = navquery::UnknownName> { it } };

use navquery::Wall as _;
const _: () = { fn f(it: navquery::Wall) { match it { navquery::Wall { from: a0, to: a1, polygon: a2, .. } => { let _: glam::Vec3 = a0; let _: glam::Vec3 = a1; let _: navquery::PolygonId = a2; } } } };
const _: () = { fn f(it: navquery::Wall) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::crowd as _;

use navquery::crowd::Agent as _;
const _: () = { fn f(it: navquery::crowd::Agent) { match it { navquery::crowd::Agent { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> glam::Vec3 { <navquery::crowd::Agent>::position(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> glam::Vec3 { <navquery::crowd::Agent>::velocity(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> Option<glam::Vec3> { <navquery::crowd::Agent>::goal(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> navquery::crowd::AgentState { <navquery::crowd::Agent>::state(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> &'lent navquery::crowd::AgentSettings { <navquery::crowd::Agent>::settings(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Agent) -> &'lent navquery::live::Corridor { <navquery::crowd::Agent>::corridor(a0) } };
const _: () = { fn f(it: navquery::crowd::Agent) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::crowd::AgentId as _;
const _: () = { fn f(it: navquery::crowd::AgentId) { match it { navquery::crowd::AgentId { .. } => { } } } };
const _: () = { fn f(a0: navquery::crowd::AgentId) -> usize { <navquery::crowd::AgentId>::index(a0) } };
const _: () = { fn f(a0: navquery::crowd::AgentId) -> u64 { <navquery::crowd::AgentId>::to_bits(a0) } };
const _: () = { fn f(a0: u64) -> navquery::crowd::AgentId { <navquery::crowd::AgentId>::from_bits(a0) } };
const _: () = { fn f(it: navquery::crowd::AgentId) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };

use navquery::crowd::AgentSettings as _;
const _: () = { fn f(it: navquery::crowd::AgentSettings) { match it { navquery::crowd::AgentSettings { radius: a0, height: a1, speed: a2, acceleration: a3, filter: a4, waits_at_links: a5, .. } => { let _: f32 = a0; let _: f32 = a1; let _: f32 = a2; let _: f32 = a3; let _: navquery::Filter = a4; let _: bool = a5; } } } };
const _: () = { fn f(a0: &navquery::NavMesh) -> navquery::crowd::AgentSettings { <navquery::crowd::AgentSettings>::for_mesh(a0) } };
const _: () = { fn f(it: navquery::crowd::AgentSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::crowd::AgentState as _;
const _: () = { fn f(it: navquery::crowd::AgentState) { match it { navquery::crowd::AgentState::Idle => { } navquery::crowd::AgentState::Planning => { } navquery::crowd::AgentState::Moving => { } navquery::crowd::AgentState::Crossing(a0) => { let _: navquery::live::Crossing = a0; } navquery::crowd::AgentState::Arrived => { } navquery::crowd::AgentState::Blocked => { } navquery::crowd::AgentState::Stranded => { } _ => {} } } };
const _: () = { fn f(it: navquery::crowd::AgentState) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::crowd::Crowd as _;
const _: () = { fn f(it: navquery::crowd::Crowd) { match it { navquery::crowd::Crowd { .. } => { } } } };
const _: () = { fn f() -> navquery::crowd::Crowd { <navquery::crowd::Crowd>::new() } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: usize) { <navquery::crowd::Crowd>::set_search_budget(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: &navquery::NavMesh, a2: glam::Vec3, a3: navquery::crowd::AgentSettings) -> Result<navquery::crowd::AgentId, navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::add(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: navquery::crowd::AgentId) -> Result<(), navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::remove(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Crowd, a1: navquery::crowd::AgentId) -> Option<&'lent navquery::crowd::Agent> { <navquery::crowd::Crowd>::agent(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::crowd::Crowd) -> impl Iterator<Item = (navquery::crowd::AgentId, &'lent navquery::crowd::Agent)> { <navquery::crowd::Crowd>::agents(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: navquery::crowd::AgentId, a2: glam::Vec3) -> Result<(), navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::set_goal(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: navquery::crowd::AgentId) -> Result<(), navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::stop(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: navquery::crowd::AgentId, a2: navquery::crowd::AgentSettings) -> Result<(), navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::set_settings(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: navquery::crowd::AgentId) -> Result<(), navquery::crowd::CrowdError> { <navquery::crowd::Crowd>::finish_link(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::crowd::Crowd, a1: &navquery::NavMesh, a2: f32) { <navquery::crowd::Crowd>::step(a0, a1, a2) } };
const _: () = { fn f(it: navquery::crowd::Crowd) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + Default { it } };

use navquery::crowd::CrowdError as _;
const _: () = { fn f(it: navquery::crowd::CrowdError) { match it { navquery::crowd::CrowdError::Setting { name: a0, value: a1, .. } => { let _: &'static str = a0; let _: f32 = a1; } navquery::crowd::CrowdError::UnknownAgent => { } navquery::crowd::CrowdError::OffMesh => { } navquery::crowd::CrowdError::Query(a0) => { let _: navquery::QueryError = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::crowd::CrowdError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::crowd::CrowdError) -> impl From<navquery::QueryError> { it } };

use navquery::glam as _;

use navquery::grid as _;

use navquery::grid::Algorithm as _;
const _: () = { fn f(it: navquery::grid::Algorithm) { match it { navquery::grid::Algorithm::BreadthFirst => { } navquery::grid::Algorithm::DepthFirst => { } navquery::grid::Algorithm::Dijkstra => { } navquery::grid::Algorithm::Greedy => { } navquery::grid::Algorithm::AStar => { } navquery::grid::Algorithm::Bidirectional => { } navquery::grid::Algorithm::IterativeDeepening => { } navquery::grid::Algorithm::Theta => { } navquery::grid::Algorithm::Hierarchical => { } navquery::grid::Algorithm::JumpPoint => { } navquery::grid::Algorithm::JumpPointPlus => { } _ => {} } } };
const _: () = { fn f() -> &'static [navquery::grid::Algorithm] { <navquery::grid::Algorithm>::ALL } };
const _: () = { fn f(a0: navquery::grid::Algorithm) -> &'static str { <navquery::grid::Algorithm>::name(a0) } };
const _: () = { fn f(it: navquery::grid::Algorithm) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = navquery::UnknownName> { it } };
const _: () = { fn f(it: navquery::grid::GridPathOptions) -> impl From<navquery::grid::Algorithm> { it } };

use navquery::grid::Cell as _;
const _: () = { fn f<This: navquery::grid::Cell>() -> usize { This::AXES } };
const _: () = { fn f<This: navquery::grid::Cell>() -> i32 { This::MAX_SIDE } };
const _: () = { fn f<This: navquery::grid::Cell>() -> u64 { This::MAX_CELLS } };
const _: () = { fn f<This: navquery::grid::Cell>(a0: This) -> glam::IVec3 { This::widen(a0) } };
const _: () = { fn f<This: navquery::grid::Cell>(a0: glam::IVec3) -> This { This::narrow(a0) } };
const _: () = { fn f(it: glam::IVec2) -> impl navquery::grid::Cell { it } };
const _: () = { fn f(it: glam::IVec3) -> impl navquery::grid::Cell { it } };

use navquery::grid::CellMap as _;
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) { match it { navquery::grid::CellMap { .. } => { } } } };
const _: () = { fn f<C: navquery::grid::Cell>(a0: C) -> Result<navquery::grid::CellMap<C>, navquery::grid::GridError> { <navquery::grid::CellMap<C>>::new(a0) } };
const _: () = { fn f<C: navquery::grid::Cell>(a0: C, a1: impl FnMut(C) -> bool) -> Result<navquery::grid::CellMap<C>, navquery::grid::GridError> { <navquery::grid::CellMap<C>>::from_fn(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> C { <navquery::grid::CellMap<C>>::size(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> usize { <navquery::grid::CellMap<C>>::open_count(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: C) -> bool { <navquery::grid::CellMap<C>>::is_open(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::CellMap<C>, a1: C, a2: bool) -> Result<(), navquery::grid::GridError> { <navquery::grid::CellMap<C>>::set_open(a0, a1, a2) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> bool { <navquery::grid::CellMap<C>>::has_diagonals(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::CellMap<C>, a1: bool) { <navquery::grid::CellMap<C>>::set_diagonals(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: C, a2: C) -> bool { <navquery::grid::CellMap<C>>::are_connected(a0, a1, a2) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: C, a2: C) -> bool { <navquery::grid::CellMap<C>>::has_line_of_sight(a0, a1, a2) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> navquery::grid::Algorithm { <navquery::grid::CellMap<C>>::default_algorithm(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: navquery::grid::Algorithm) -> Result<(), navquery::grid::GridError> { <navquery::grid::CellMap<C>>::prepare(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::CellMap<C>) { <navquery::grid::CellMap<C>>::drop_tables(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::grid::CellMap<glam::IVec2>, a1: glam::IVec2) -> Option<f32> { <navquery::grid::CellMap<glam::IVec2>>::weight(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::grid::CellMap<glam::IVec2>, a1: glam::IVec2, a2: f32) -> Result<(), navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec2>>::set_weight(a0, a1, a2) } };
const _: () = { fn f(a0: &str) -> Result<navquery::grid::CellMap<glam::IVec2>, navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec2>>::from_moving_ai(a0) } };
const _: () = { fn f(a0: &str) -> Result<navquery::grid::CellMap<glam::IVec3>, navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec3>>::from_moving_ai(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: &navquery::grid::GridPath<C>) -> navquery::grid::LevelPath { <navquery::grid::CellMap<C>>::to_level(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> Option<&'lent navquery::grid::Placement> { <navquery::grid::CellMap<C>>::placement(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::CellMap<C>, a1: navquery::grid::Placement) -> Result<(), navquery::grid::GridError> { <navquery::grid::CellMap<C>>::set_placement(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: C) -> glam::Vec3 { <navquery::grid::CellMap<C>>::centre(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: glam::Vec3) -> C { <navquery::grid::CellMap<C>>::cell_at(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>, a1: glam::Vec3) -> Option<C> { <navquery::grid::CellMap<C>>::snap(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::grid::CellMap<glam::IVec2>, a1: glam::IVec2, a2: f32) -> Result<(), navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec2>>::set_height(a0, a1, a2) } };
const _: () = { fn f<C: navquery::grid::Cell>(a0: &[u8]) -> bool { <navquery::grid::CellMap<C>>::is_stored_in(a0) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::CellMap<C>) -> Vec<u8> { <navquery::grid::CellMap<C>>::to_bytes(a0) } };
const _: () = { fn f(a0: &[u8]) -> Result<navquery::grid::CellMap<glam::IVec2>, navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec2>>::from_bytes(a0) } };
const _: () = { fn f(a0: &[u8]) -> Result<navquery::grid::CellMap<glam::IVec3>, navquery::grid::GridError> { <navquery::grid::CellMap<glam::IVec3>>::from_bytes(a0) } };
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) -> impl Send where C: Send { it } };
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) -> impl Sync where C: Sync { it } };
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) -> impl Unpin where C: Unpin { it } };
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) -> impl std::panic::UnwindSafe where C: std::panic::UnwindSafe { it } };
const _: () = { fn f<C>(it: navquery::grid::CellMap<C>) -> impl std::panic::RefUnwindSafe where C: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<C: Clone>(it: navquery::grid::CellMap<C>) -> impl Clone { it } };
const _: () = { fn f<C: navquery::grid::Cell>(it: navquery::grid::CellMap<C>) -> impl std::fmt::Debug { it } };

use navquery::grid::Grid as _;
const _: () = { fn f(it: navquery::grid::Grid) -> navquery::grid::CellMap<glam::IVec2> { it } };

use navquery::grid::GridError as _;
const _: () = { fn f(it: navquery::grid::GridError) { match it { navquery::grid::GridError::Size { size: a0, max_side: a1, max_cells: a2, .. } => { let _: String = a0; let _: i32 = a1; let _: u64 = a2; } navquery::grid::GridError::Outside { cell: a0, size: a1, .. } => { let _: String = a0; let _: String = a1; } navquery::grid::GridError::Value { name: a0, expected: a1, value: a2, .. } => { let _: &'static str = a0; let _: &'static str = a1; let _: f64 = a2; } navquery::grid::GridError::Unsuited { algorithm: a0, reason: a1, .. } => { let _: navquery::grid::Algorithm = a0; let _: &'static str = a1; } navquery::grid::GridError::Text { line: a0, problem: a1, .. } => { let _: usize = a0; let _: String = a1; } navquery::grid::GridError::NotStored { kind: a0, .. } => { let _: &'static str = a0; } navquery::grid::GridError::Format(a0) => { let _: navquery::FormatError = a0; } _ => {} } } };
const _: () = { fn f(it: navquery::grid::GridError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navquery::grid::GridError) -> impl From<navquery::FormatError> { it } };

use navquery::grid::GridPath as _;
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) { match it { navquery::grid::GridPath { status: a0, corners: a1, length: a2, cost: a3, .. } => { let _: navquery::Status = a0; let _: Vec<C> = a1; let _: f64 = a2; let _: f64 = a3; } } } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::GridPath<C>) -> impl Iterator<Item = C> { <navquery::grid::GridPath<C>>::cells(a0) } };
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) -> impl Send where C: Send { it } };
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) -> impl Sync where C: Sync { it } };
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) -> impl Unpin where C: Unpin { it } };
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) -> impl std::panic::UnwindSafe where C: std::panic::UnwindSafe { it } };
const _: () = { fn f<C>(it: navquery::grid::GridPath<C>) -> impl std::panic::RefUnwindSafe where C: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<C: Clone>(it: navquery::grid::GridPath<C>) -> impl Clone { it } };
const _: () = { fn f<C: std::fmt::Debug>(it: navquery::grid::GridPath<C>) -> impl std::fmt::Debug { it } };
const _: () = { fn f<C: PartialEq>(it: navquery::grid::GridPath<C>) -> impl PartialEq { it } };

use navquery::grid::GridPathOptions as _;
const _: () = { fn f(it: navquery::grid::GridPathOptions) { match it { navquery::grid::GridPathOptions { .. } => { } } } };
const _: () = { fn f(a0: navquery::grid::GridPathOptions, a1: navquery::grid::Heuristic) -> navquery::grid::GridPathOptions { <navquery::grid::GridPathOptions>::heuristic(a0, a1) } };
const _: () = { fn f(a0: navquery::grid::GridPathOptions, a1: f32) -> navquery::grid::GridPathOptions { <navquery::grid::GridPathOptions>::heuristic_weight(a0, a1) } };
const _: () = { fn f(a0: navquery::grid::GridPathOptions, a1: bool) -> navquery::grid::GridPathOptions { <navquery::grid::GridPathOptions>::smooth(a0, a1) } };
const _: () = { fn f(a0: navquery::grid::GridPathOptions, a1: bool) -> navquery::grid::GridPathOptions { <navquery::grid::GridPathOptions>::partial(a0, a1) } };
const _: () = { fn f(it: navquery::grid::GridPathOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Default { it } };
const _: () = { fn f(it: navquery::grid::GridPathOptions) -> impl From<navquery::grid::Algorithm> { it } };

use navquery::grid::GridSearch as _;
const _: () = { fn f(it: navquery::grid::GridSearch) { match it { navquery::grid::GridSearch { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::grid::GridSearch, a1: &navquery::grid::Grid, a2: &mut navquery::grid::Route) -> Result<navquery::grid::GridPath<glam::IVec2>, navquery::grid::GridError> { <navquery::grid::GridSearch>::next_piece(a0, a1, a2) } };
const _: () = { fn f() -> navquery::grid::GridSearch { <navquery::grid::GridSearch>::new() } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::GridSearch, a1: &navquery::grid::CellMap<C>, a2: C, a3: C, a4: impl Into<navquery::grid::GridPathOptions>) -> Result<navquery::grid::GridPath<C>, navquery::grid::GridError> { <navquery::grid::GridSearch>::find_path(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent mut navquery::grid::GridSearch, a1: &navquery::grid::CellMap<C>, a2: glam::Vec3, a3: glam::Vec3, a4: impl Into<navquery::grid::GridPathOptions>) -> Result<navquery::grid::LevelPath, navquery::grid::GridError> { <navquery::grid::GridSearch>::find_level_path(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::GridSearch) -> impl Iterator<Item = C> { <navquery::grid::GridSearch>::expanded_cells(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::grid::GridSearch) -> usize { <navquery::grid::GridSearch>::expanded(a0) } };
const _: () = { fn f(it: navquery::grid::GridSearch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Default + std::fmt::Debug { it } };

use navquery::grid::Heuristic as _;
const _: () = { fn f(it: navquery::grid::Heuristic) { match it { navquery::grid::Heuristic::Manhattan => { } navquery::grid::Heuristic::Euclidean => { } navquery::grid::Heuristic::Chebyshev => { } navquery::grid::Heuristic::Octile => { } _ => {} } } };
const _: () = { fn f() -> &'static [navquery::grid::Heuristic] { <navquery::grid::Heuristic>::ALL } };
const _: () = { fn f(a0: navquery::grid::Heuristic) -> &'static str { <navquery::grid::Heuristic>::name(a0) } };
const _: () = { fn f(it: navquery::grid::Heuristic) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = navquery::UnknownName> { it } };

use navquery::grid::LevelPath as _;
const _: () = { fn f(it: navquery::grid::LevelPath) { match it { navquery::grid::LevelPath { status: a0, points: a1, length: a2, cost: a3, .. } => { let _: navquery::Status = a0; let _: Vec<glam::Vec3> = a1; let _: f32 = a2; let _: f32 = a3; } } } };
const _: () = { fn f(it: navquery::grid::LevelPath) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::grid::PathTree as _;
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) { match it { navquery::grid::PathTree { .. } => { } } } };
const _: () = { fn f<C: navquery::grid::Cell>(a0: &navquery::grid::CellMap<C>, a1: C, a2: f64) -> navquery::grid::PathTree<C> { <navquery::grid::PathTree<C>>::new(a0, a1, a2) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::PathTree<C>, a1: C) -> Option<f64> { <navquery::grid::PathTree<C>>::cost(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::PathTree<C>, a1: C) -> impl Iterator<Item = C> { <navquery::grid::PathTree<C>>::way_to_root(a0, a1) } };
const _: () = { fn f<'lent, C: navquery::grid::Cell>(a0: &'lent navquery::grid::PathTree<C>) -> impl Iterator<Item = (C, f64)> { <navquery::grid::PathTree<C>>::cells(a0) } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl Send where C: Send { it } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl Sync where C: Sync { it } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl Unpin where C: Unpin { it } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl std::panic::UnwindSafe where C: std::panic::UnwindSafe { it } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl std::panic::RefUnwindSafe where C: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<C: Clone>(it: navquery::grid::PathTree<C>) -> impl Clone { it } };
const _: () = { fn f<C>(it: navquery::grid::PathTree<C>) -> impl std::fmt::Debug { it } };

use navquery::grid::Placement as _;
const _: () = { fn f(it: navquery::grid::Placement) { match it { navquery::grid::Placement { corner: a0, cell_size: a1, up: a2, origin: a3, snap_distance: a4, .. } => { let _: glam::Vec3 = a0; let _: f32 = a1; let _: navquery::Up = a2; let _: glam::DVec3 = a3; let _: f32 = a4; } } } };
const _: () = { fn f(a0: glam::Vec3, a1: f32, a2: navquery::Up) -> navquery::grid::Placement { <navquery::grid::Placement>::new(a0, a1, a2) } };
const _: () = { fn f(it: navquery::grid::Placement) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::grid::Route as _;
const _: () = { fn f(it: navquery::grid::Route) { match it { navquery::grid::Route { .. } => { } } } };
const _: () = { fn f(a0: glam::IVec2, a1: glam::IVec2) -> navquery::grid::Route { <navquery::grid::Route>::new(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::grid::Route) -> glam::IVec2 { <navquery::grid::Route>::position(a0) } };
const _: () = { fn f(it: navquery::grid::Route) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::grid::Volume as _;
const _: () = { fn f(it: navquery::grid::Volume) -> navquery::grid::CellMap<glam::IVec3> { it } };

use navquery::live as _;

use navquery::live::Condition as _;
const _: () = { fn f(it: navquery::live::Condition) { match it { navquery::live::Condition::Whole => { } navquery::live::Condition::Mended => { } navquery::live::Condition::Cut => { } navquery::live::Condition::Stranded => { } _ => {} } } };
const _: () = { fn f(it: navquery::live::Condition) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it } };

use navquery::live::Corridor as _;
const _: () = { fn f(it: navquery::live::Corridor) { match it { navquery::live::Corridor { .. } => { } } } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh, a2: &navquery::Filter, a3: &mut navquery::Search) -> navquery::live::Condition { <navquery::live::Corridor>::repair(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh, a2: &navquery::Filter) -> Result<glam::Vec3, navquery::QueryError> { <navquery::live::Corridor>::next_corner(a0, a1, a2) } };
const _: () = { fn f(a0: &navquery::NavMesh, a1: navquery::Location) -> Result<navquery::live::Corridor, navquery::QueryError> { <navquery::live::Corridor>::new(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh, a2: &navquery::Filter, a3: &navquery::Path) -> Result<(), navquery::QueryError> { <navquery::live::Corridor>::follow(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor) { <navquery::live::Corridor>::stop(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::Corridor, a1: &navquery::NavMesh) -> navquery::Location { <navquery::live::Corridor>::position(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::Corridor, a1: &navquery::NavMesh) -> navquery::Location { <navquery::live::Corridor>::goal(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::Corridor) -> impl Iterator<Item = navquery::PolygonId> { <navquery::live::Corridor>::polygons(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh, a2: &navquery::Filter, a3: glam::Vec3) -> Result<navquery::Location, navquery::QueryError> { <navquery::live::Corridor>::move_to(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh, a2: &navquery::Filter, a3: glam::Vec3) -> Result<navquery::Location, navquery::QueryError> { <navquery::live::Corridor>::move_goal(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::Corridor, a1: &navquery::NavMesh, a2: f32) -> Option<navquery::live::Crossing> { <navquery::live::Corridor>::link_within(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::Corridor, a1: &navquery::NavMesh) -> bool { <navquery::live::Corridor>::cross_link(a0, a1) } };
const _: () = { fn f(it: navquery::live::Corridor) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::live::Crossing as _;
const _: () = { fn f(it: navquery::live::Crossing) { match it { navquery::live::Crossing { link: a0, reversed: a1, from: a2, to: a3, .. } => { let _: usize = a0; let _: bool = a1; let _: glam::Vec3 = a2; let _: glam::Vec3 = a3; } } } };
const _: () = { fn f(it: navquery::live::Crossing) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navquery::live::LiveMesh as _;
const _: () = { fn f(it: navquery::live::LiveMesh) { match it { navquery::live::LiveMesh { .. } => { } } } };
const _: () = { fn f(a0: navquery::NavMesh) -> navquery::live::LiveMesh { <navquery::live::LiveMesh>::new(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::LiveMesh) -> &'lent navquery::NavMesh { <navquery::live::LiveMesh>::mesh(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::live::Obstacle) -> Result<navquery::live::ObstacleId, navquery::QueryError> { <navquery::live::LiveMesh>::add_obstacle(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::live::ObstacleId, a2: navquery::live::Obstacle) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::move_obstacle(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::live::ObstacleId) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::remove_obstacle(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh) { <navquery::live::LiveMesh>::commit(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: usize) -> usize { <navquery::live::LiveMesh>::commit_some(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: impl IntoIterator<Item = navquery::TileChange>) -> Result<(), navquery::MeshError> { <navquery::live::LiveMesh>::change_tiles(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navquery::live::LiveMesh) -> impl std::ops::FnOnce() -> navquery::SearchIndex + Send + use<> { <navquery::live::LiveMesh>::index_job(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::SearchIndex) { <navquery::live::LiveMesh>::set_index(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::AreaId, a2: bool) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::set_area_enabled(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: navquery::AreaId, a2: f32) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::set_area_cost(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: usize, a2: bool) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::set_link_enabled(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navquery::live::LiveMesh, a1: usize, a2: Option<f32>) -> Result<(), navquery::QueryError> { <navquery::live::LiveMesh>::set_link_cost(a0, a1, a2) } };
const _: () = { fn f(it: navquery::live::LiveMesh) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navquery::live::Obstacle as _;
const _: () = { fn f(it: navquery::live::Obstacle) { match it { navquery::live::Obstacle { .. } => { } } } };
const _: () = { fn f(a0: glam::Vec3, a1: f32, a2: f32) -> navquery::live::Obstacle { <navquery::live::Obstacle>::cylinder(a0, a1, a2) } };
const _: () = { fn f(a0: glam::Vec3, a1: glam::Vec3, a2: glam::Quat) -> navquery::live::Obstacle { <navquery::live::Obstacle>::cuboid(a0, a1, a2) } };
const _: () = { fn f(a0: &[glam::Vec3], a1: f32) -> navquery::live::Obstacle { <navquery::live::Obstacle>::prism(a0, a1) } };
const _: () = { fn f(it: navquery::live::Obstacle) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navquery::live::ObstacleId as _;
const _: () = { fn f(it: navquery::live::ObstacleId) { match it { navquery::live::ObstacleId { .. } => { } } } };
const _: () = { fn f(a0: navquery::live::ObstacleId) -> u64 { <navquery::live::ObstacleId>::to_bits(a0) } };
const _: () = { fn f(a0: u64) -> navquery::live::ObstacleId { <navquery::live::ObstacleId>::from_bits(a0) } };
const _: () = { fn f(it: navquery::live::ObstacleId) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };

use navquery::live::Streamer as _;
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) { match it { navquery::live::Streamer { .. } => { } } } };
const _: () = { fn f<R: std::io::Read + std::io::Seek>(a0: navquery::MeshReader<R>) -> navquery::live::Streamer<R> { <navquery::live::Streamer<R>>::new(a0) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent navquery::live::Streamer<R>) -> navquery::NavMesh { <navquery::live::Streamer<R>>::empty_mesh(a0) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent mut navquery::live::Streamer<R>, a1: &[glam::Vec3], a2: f32, a3: usize) -> Result<Vec<navquery::TileChange>, navquery::FormatError> { <navquery::live::Streamer<R>>::follow(a0, a1, a2, a3) } };
const _: () = { fn f<'lent, R: std::io::Read + std::io::Seek>(a0: &'lent mut navquery::live::Streamer<R>, a1: impl IntoIterator<Item = navquery::TileChange>) -> Vec<navquery::TileChange> { <navquery::live::Streamer<R>>::amend(a0, a1) } };
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) -> impl Send where R: Send { it } };
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) -> impl Sync where R: Sync { it } };
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) -> impl Unpin where R: Unpin { it } };
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) -> impl std::panic::UnwindSafe where R: std::panic::UnwindSafe { it } };
const _: () = { fn f<R>(it: navquery::live::Streamer<R>) -> impl std::panic::RefUnwindSafe where R: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<R: std::fmt::Debug>(it: navquery::live::Streamer<R>) -> impl std::fmt::Debug { it } };

use navbake::Bake as _;
const _: () = { fn f(it: navbake::Bake) { match it { navbake::Bake { mesh: a0, report: a1, .. } => { let _: navquery::NavMesh = a0; let _: navbake::Report = a1; } } } };
const _: () = { fn f(it: navbake::Bake) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::BakeError as _;
const _: () = { fn f(it: navbake::BakeError) { match it { navbake::BakeError::Settings(a0) => { let _: navbake::SettingsError = a0; } navbake::BakeError::Empty(a0) => { let _: navbake::EmptyCause = a0; } navbake::BakeError::Cache(a0) => { let _: navbake::files::FileError = a0; } navbake::BakeError::Mesh(a0) => { let _: navquery::MeshError = a0; } navbake::BakeError::NoSuchShard { shard: a0, shards: a1, .. } => { let _: usize = a0; let _: usize = a1; } navbake::BakeError::ShardWithoutCache => { } navbake::BakeError::OtherTiles { settings: a0, mesh: a1, .. } => { let _: f32 = a0; let _: f32 = a1; } _ => {} } } };
const _: () = { fn f(it: navbake::BakeError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navbake::files::FileError> { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navquery::MeshError> { it } };
const _: () = { fn f(it: navbake::export::ExportError) -> impl From<navbake::BakeError> { it } };

use navbake::Baker as _;
const _: () = { fn f<'a>(it: navbake::Baker<'a>) { match it { navbake::Baker { .. } => { } } } };
const _: () = { fn f<'a>(a0: &'a navbake::Level) -> navbake::Baker<'a> { <navbake::Baker<'a>>::new(a0) } };
const _: () = { fn f<'a>(a0: navbake::Baker<'a>, a1: impl Into<std::path::PathBuf>) -> navbake::Baker<'a> { <navbake::Baker<'a>>::cache(a0, a1) } };
const _: () = { fn f<'a>(a0: navbake::Baker<'a>, a1: impl Fn(usize, usize) + Send + Sync + 'a) -> navbake::Baker<'a> { <navbake::Baker<'a>>::progress(a0, a1) } };
const _: () = { fn f<'a, 'lent>(a0: &'lent navbake::Baker<'a>, a1: &navbake::Settings) -> Result<navbake::Bake, navbake::BakeError> { <navbake::Baker<'a>>::bake(a0, a1) } };
const _: () = { fn f<'a, 'lent>(a0: &'lent navbake::Baker<'a>, a1: &[navbake::Settings]) -> Result<Vec<navbake::Bake>, navbake::BakeError> { <navbake::Baker<'a>>::bake_all(a0, a1) } };
const _: () = { fn f<'a, 'lent>(a0: &'lent navbake::Baker<'a>, a1: &navbake::Settings, a2: usize, a3: usize) -> Result<navbake::Report, navbake::BakeError> { <navbake::Baker<'a>>::bake_shard(a0, a1, a2, a3) } };
const _: () = { fn f<'a>(it: navbake::Baker<'a>) -> impl Send + Sync + Unpin { it } };

use navbake::EmptyCause as _;
const _: () = { fn f(it: navbake::EmptyCause) { match it { navbake::EmptyCause::NoTriangles => { } navbake::EmptyCause::AllIgnored => { } navbake::EmptyCause::WrongUp { likely: a0, reversed: a1, .. } => { let _: navquery::Up = a0; let _: bool = a1; } navbake::EmptyCause::ReversedFaces => { } navbake::EmptyCause::TooSteep { slope: a0, .. } => { let _: f32 = a0; } navbake::EmptyCause::Blocked => { } navbake::EmptyCause::NoRoom { radius: a0, height: a1, min_island_area: a2, unit: a3, seeded: a4, .. } => { let _: f32 = a0; let _: f32 = a1; let _: f32 = a2; let _: navquery::Unit = a3; let _: bool = a4; } _ => {} } } };
const _: () = { fn f(it: navbake::EmptyCause) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };

use navbake::Import as _;
const _: () = { fn f(it: navbake::Import) { match it { navbake::Import { mesh: a0, warnings: a1, .. } => { let _: navquery::NavMesh = a0; let _: Vec<navbake::Warning> = a1; } } } };
const _: () = { fn f(it: navbake::Import) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::ImportError as _;
const _: () = { fn f(it: navbake::ImportError) { match it { navbake::ImportError::Settings(a0) => { let _: navbake::SettingsError = a0; } navbake::ImportError::Empty => { } navbake::ImportError::Face { face: a0, problem: a1, .. } => { let _: String = a0; let _: String = a1; } navbake::ImportError::Mesh(a0) => { let _: navquery::ImportError = a0; } _ => {} } } };
const _: () = { fn f(it: navbake::ImportError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::ImportError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::ImportError) -> impl From<navquery::ImportError> { it } };

use navbake::Level as _;
const _: () = { fn f(it: navbake::Level) { match it { navbake::Level { .. } => { } } } };
const _: () = { fn f(a0: impl AsRef<std::path::Path>) -> Result<navbake::Level, navbake::LevelError> { <navbake::Level>::load(a0) } };
const _: () = { fn f(a0: &navbake::Settings) -> Result<navbake::Level, navbake::LevelError> { <navbake::Level>::from_settings(a0) } };
const _: () = { fn f(a0: navquery::Up, a1: navquery::Unit) -> navbake::Level { <navbake::Level>::new(a0, a1) } };
const _: () = { fn f(a0: navquery::Up, a1: navquery::Unit, a2: glam::DVec3) -> navbake::Level { <navbake::Level>::with_origin(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::Level, a1: &str, a2: &str, a3: &[glam::Vec3], a4: &[[u32; 3]]) -> Result<(), navbake::LevelError> { <navbake::Level>::add_mesh(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::Level, a1: &str) -> Option<[glam::Vec3; 2]> { <navbake::Level>::remove_object(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> usize { <navbake::Level>::triangle_count(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> impl ExactSizeIterator<Item = [glam::Vec3; 3]> { <navbake::Level>::faces(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> Option<[glam::Vec3; 2]> { <navbake::Level>::bounds(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> navquery::Up { <navbake::Level>::up(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> navquery::Unit { <navbake::Level>::unit(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> glam::DVec3 { <navbake::Level>::origin(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Level) -> &'lent [std::path::PathBuf] { <navbake::Level>::files(a0) } };
const _: () = { fn f(it: navbake::Level) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };

use navbake::LevelError as _;
const _: () = { fn f(it: navbake::LevelError) { match it { navbake::LevelError::File(a0) => { let _: navbake::files::FileError = a0; } navbake::LevelError::NoFiles => { } navbake::LevelError::BadMesh { object: a0, problem: a1, .. } => { let _: String = a0; let _: String = a1; } _ => {} } } };
const _: () = { fn f(it: navbake::LevelError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::LevelError) -> impl From<navbake::files::FileError> { it } };

use navbake::Rebake as _;
const _: () = { fn f(it: navbake::Rebake) { match it { navbake::Rebake { changes: a0, report: a1, .. } => { let _: Vec<navquery::TileChange> = a0; let _: navbake::Report = a1; } } } };
const _: () = { fn f(it: navbake::Rebake) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::Rebaker as _;
const _: () = { fn f(it: navbake::Rebaker) { match it { navbake::Rebaker { .. } => { } } } };
const _: () = { fn f(a0: navbake::Settings) -> navbake::Rebaker { <navbake::Rebaker>::new(a0) } };
const _: () = { fn f(a0: navbake::Settings, a1: &navquery::NavMesh) -> navbake::Rebaker { <navbake::Rebaker>::resume(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Rebaker, a1: &navbake::Level) -> Result<navquery::NavMesh, navbake::BakeError> { <navbake::Rebaker>::empty_mesh(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::Rebaker, a1: &navbake::Level, a2: [glam::Vec3; 2]) -> Result<navbake::Rebake, navbake::BakeError> { <navbake::Rebaker>::rebake(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::Rebaker, a1: impl FnMut(navquery::TileKey) -> bool) -> Vec<navquery::TileChange> { <navbake::Rebaker>::retain(a0, a1) } };
const _: () = { fn f(it: navbake::Rebaker) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::Removal as _;
const _: () = { fn f(it: navbake::Removal) { match it { navbake::Removal::SmallIsland => { } navbake::Removal::InsideSolid => { } navbake::Removal::Unreachable => { } _ => {} } } };
const _: () = { fn f(it: navbake::Removal) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display { it } };

use navbake::RemovedIsland as _;
const _: () = { fn f(it: navbake::RemovedIsland) { match it { navbake::RemovedIsland { reason: a0, area: a1, at: a2, .. } => { let _: navbake::Removal = a0; let _: f64 = a1; let _: glam::DVec3 = a2; } } } };
const _: () = { fn f(it: navbake::RemovedIsland) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navbake::Report as _;
const _: () = { fn f(it: navbake::Report) { match it { navbake::Report { triangles: a0, tiles: a1, tiles_baked: a2, duration: a3, stages: a4, removed: a5, warnings: a6, .. } => { let _: usize = a0; let _: usize = a1; let _: usize = a2; let _: std::time::Duration = a3; let _: Vec<(&'static str, std::time::Duration)> = a4; let _: Vec<navbake::RemovedIsland> = a5; let _: Vec<navbake::Warning> = a6; } } } };
const _: () = { fn f(it: navbake::Report) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::Settings as _;
const _: () = { fn f(it: navbake::Settings) { match it { navbake::Settings { levels: a0, up: a1, unit: a2, origin: a3, flip: a4, ignore: a5, agent: a6, profiles: a7, voxels: a8, mesh: a9, areas: a10, volumes: a11, links: a12, auto_links: a13, routes: a14, .. } => { let _: Vec<navbake::settings::LevelFile> = a0; let _: Option<navquery::Up> = a1; let _: Option<navquery::Unit> = a2; let _: Option<glam::DVec3> = a3; let _: bool = a4; let _: navbake::settings::Ignore = a5; let _: navbake::settings::Agent = a6; let _: Vec<(String, navbake::settings::Agent)> = a7; let _: navbake::settings::Voxels = a8; let _: navbake::settings::MeshSettings = a9; let _: Vec<(String, navbake::settings::AreaSettings)> = a10; let _: Vec<navbake::settings::VolumeSettings> = a11; let _: Vec<navbake::settings::LinkSettings> = a12; let _: Option<navbake::settings::AutoLinks> = a13; let _: Vec<navbake::settings::Route> = a14; } } } };
const _: () = { fn f(a0: impl AsRef<std::path::Path>) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::load(a0) } };
const _: () = { fn f(a0: &str) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::from_toml(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Settings, a1: &str) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::for_profile(a0, a1) } };
const _: () = { fn f(it: navbake::Settings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::Settings) -> impl serde::Deserialize<'de> where navbake::Settings: Default { it } };

use navbake::SettingsError as _;
const _: () = { fn f(it: navbake::SettingsError) { match it { navbake::SettingsError::File(a0) => { let _: navbake::files::FileError = a0; } navbake::SettingsError::Invalid { key: a0, problem: a1, .. } => { let _: String = a0; let _: String = a1; } navbake::SettingsError::TooLarge { what: a0, needed: a1, limit: a2, advice: a3, .. } => { let _: &'static str = a0; let _: f64 = a1; let _: f64 = a2; let _: String = a3; } navbake::SettingsError::Imprecise { reach: a0, advice: a1, .. } => { let _: f64 = a0; let _: String = a1; } _ => {} } } };
const _: () = { fn f(it: navbake::SettingsError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::grids::CellsError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::ImportError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::SettingsError) -> impl From<navbake::files::FileError> { it } };

use navbake::Warning as _;
const _: () = { fn f(it: navbake::Warning) { match it { navbake::Warning { code: a0, message: a1, name: a2, at: a3, .. } => { let _: &'static str = a0; let _: String = a1; let _: Option<String> = a2; let _: Option<glam::DVec3> = a3; } } } };
const _: () = { fn f(it: navbake::Warning) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + std::fmt::Display { it } };

use navbake::bake as _;
const _: () = { fn f(a0: &navbake::Level, a1: &navbake::Settings) -> Result<navbake::Bake, navbake::BakeError> { navbake::bake(a0, a1) } };

use navbake::explain as _;

use navbake::explain::Change as _;
const _: () = { fn f(it: navbake::explain::Change) { match it { navbake::explain::Change { key: a0, value: a1, .. } => { let _: String = a0; let _: String = a1; } } } };
const _: () = { fn f(it: navbake::explain::Change) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + std::fmt::Display { it } };

use navbake::explain::Explanation as _;
const _: () = { fn f(it: navbake::explain::Explanation) { match it { navbake::explain::Explanation { reason: a0, at: a1, message: a2, changes: a3, .. } => { let _: navbake::explain::Reason = a0; let _: glam::DVec3 = a1; let _: String = a2; let _: Vec<navbake::explain::Change> = a3; } } } };
const _: () = { fn f(it: navbake::explain::Explanation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + std::fmt::Display { it } };

use navbake::explain::Reason as _;
const _: () = { fn f(it: navbake::explain::Reason) { match it { navbake::explain::Reason::Walkable => { } navbake::explain::Reason::NoGeometry => { } navbake::explain::Reason::Slope => { } navbake::explain::Reason::Headroom => { } navbake::explain::Reason::Radius => { } navbake::explain::Reason::Step => { } navbake::explain::Reason::Gap => { } navbake::explain::Reason::OneWay => { } navbake::explain::Reason::InsideSolid => { } navbake::explain::Reason::BlockedArea => { } navbake::explain::Reason::SmallIsland => { } _ => {} } } };
const _: () = { fn f(it: navbake::explain::Reason) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::Serialize { it } };

use navbake::explain::draft_settings as _;
const _: () = { fn f(a0: &[std::path::PathBuf], a1: &std::path::Path) -> Result<String, navbake::LevelError> { navbake::explain::draft_settings(a0, a1) } };

use navbake::explain::why_at as _;
const _: () = { fn f(a0: &navbake::Level, a1: &navbake::Settings, a2: glam::DVec3) -> Result<navbake::explain::Explanation, navbake::BakeError> { navbake::explain::why_at(a0, a1, a2) } };

use navbake::explain::why_route as _;
const _: () = { fn f(a0: &navbake::Level, a1: &navbake::Settings, a2: glam::DVec3, a3: glam::DVec3) -> Result<navbake::explain::Explanation, navbake::BakeError> { navbake::explain::why_route(a0, a1, a2, a3) } };

use navbake::export as _;

use navbake::export::DebugView as _;
const _: () = { fn f(it: navbake::export::DebugView) { match it { navbake::export::DebugView { .. } => { } } } };
const _: () = { fn f(a0: navquery::Up, a1: navquery::Unit, a2: glam::DVec3) -> navbake::export::DebugView { <navbake::export::DebugView>::new(a0, a1, a2) } };
const _: () = { fn f(a0: &navquery::NavMesh) -> navbake::export::DebugView { <navbake::export::DebugView>::of(a0) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navbake::Level) { <navbake::export::DebugView>::add_level(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &str, a2: &[glam::Vec3]) { <navbake::export::DebugView>::add_path(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &str, a2: glam::Vec3) { <navbake::export::DebugView>::add_marker(a0, a1, a2) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &[Vec<glam::Vec3>], a2: f32, a3: f32, a4: f32) { <navbake::export::DebugView>::add_crowd(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::export::DebugView) -> Result<Vec<u8>, navbake::export::ExportError> { <navbake::export::DebugView>::to_glb(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::export::DebugView) -> String { <navbake::export::DebugView>::to_gltf(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::export::DebugView, a1: impl AsRef<std::path::Path>) -> Result<(), navbake::export::ExportError> { <navbake::export::DebugView>::save(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navquery::NavMesh) { <navbake::export::DebugView>::add_islands(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navquery::NavMesh) { <navbake::export::DebugView>::add_tiles(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navbake::verify::Difference) { <navbake::export::DebugView>::add_difference(a0, a1) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navbake::Level, a2: &navbake::Settings, a3: Option<[glam::Vec3; 2]>) -> Result<(), navbake::export::ExportError> { <navbake::export::DebugView>::add_voxels(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navbake::Level, a2: &navbake::Settings, a3: Option<[glam::Vec3; 2]>) -> Result<(), navbake::export::ExportError> { <navbake::export::DebugView>::add_rejected(a0, a1, a2, a3) } };
const _: () = { fn f<'lent>(a0: &'lent mut navbake::export::DebugView, a1: &navbake::Level, a2: &navbake::Settings) -> Result<(), navbake::export::ExportError> { <navbake::export::DebugView>::add_removed_islands(a0, a1, a2) } };
const _: () = { fn f(it: navbake::export::DebugView) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };

use navbake::export::ExportError as _;
const _: () = { fn f(it: navbake::export::ExportError) { match it { navbake::export::ExportError::File(a0) => { let _: navbake::files::FileError = a0; } navbake::export::ExportError::Bake(a0) => { let _: navbake::BakeError = a0; } navbake::export::ExportError::TooManyCells { cells: a0, .. } => { let _: f32 = a0; } navbake::export::ExportError::Extension { path: a0, .. } => { let _: std::path::PathBuf = a0; } navbake::export::ExportError::TooLarge => { } navbake::export::ExportError::MapSize { size: a0, .. } => { let _: u32 = a0; } navbake::export::ExportError::NothingToDraw => { } _ => {} } } };
const _: () = { fn f(it: navbake::export::ExportError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::export::ExportError) -> impl From<navbake::files::FileError> { it } };
const _: () = { fn f(it: navbake::export::ExportError) -> impl From<navbake::BakeError> { it } };

use navbake::export::MapOptions as _;
const _: () = { fn f(it: navbake::export::MapOptions) { match it { navbake::export::MapOptions { heights: a0, size: a1, .. } => { let _: std::ops::RangeInclusive<f64> = a0; let _: u32 = a1; } } } };
const _: () = { fn f(it: navbake::export::MapOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Default { it } };

use navbake::export::map_png as _;
const _: () = { fn f(a0: &navquery::NavMesh, a1: &navbake::export::MapOptions) -> Result<Vec<u8>, navbake::export::ExportError> { navbake::export::map_png(a0, a1) } };

use navbake::export::surface_obj as _;
const _: () = { fn f(a0: &navquery::NavMesh) -> String { navbake::export::surface_obj(a0) } };

use navbake::files as _;

use navbake::files::FileError as _;
const _: () = { fn f(it: navbake::files::FileError) { match it { navbake::files::FileError::Read { path: a0, cause: a1, .. } => { let _: std::path::PathBuf = a0; let _: std::io::Error = a1; } navbake::files::FileError::Write { path: a0, cause: a1, .. } => { let _: std::path::PathBuf = a0; let _: std::io::Error = a1; } navbake::files::FileError::Malformed { path: a0, line: a1, problem: a2, .. } => { let _: std::path::PathBuf = a0; let _: Option<usize> = a1; let _: String = a2; } _ => {} } } };
const _: () = { fn f(it: navbake::files::FileError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navbake::files::FileError> { it } };
const _: () = { fn f(it: navbake::export::ExportError) -> impl From<navbake::files::FileError> { it } };
const _: () = { fn f(it: navbake::LevelError) -> impl From<navbake::files::FileError> { it } };
const _: () = { fn f(it: navbake::SettingsError) -> impl From<navbake::files::FileError> { it } };

use navbake::grids as _;

use navbake::grids::CellsError as _;
const _: () = { fn f(it: navbake::grids::CellsError) { match it { navbake::grids::CellsError::Settings(a0) => { let _: navbake::SettingsError = a0; } navbake::grids::CellsError::Empty => { } navbake::grids::CellsError::Option { name: a0, value: a1, .. } => { let _: &'static str = a0; let _: f64 = a1; } navbake::grids::CellsError::TooManyCells { cell_size: a0, would_fit: a1, .. } => { let _: f32 = a0; let _: f32 = a1; } navbake::grids::CellsError::Map(a0) => { let _: navquery::grid::GridError = a0; } _ => {} } } };
const _: () = { fn f(it: navbake::grids::CellsError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::grids::CellsError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::grids::CellsError) -> impl From<navquery::grid::GridError> { it } };

use navbake::grids::GridOptions as _;
const _: () = { fn f(it: navbake::grids::GridOptions) { match it { navbake::grids::GridOptions { cell_size: a0, floor: a1, .. } => { let _: Option<f32> = a0; let _: Option<f64> = a1; } } } };
const _: () = { fn f(it: navbake::grids::GridOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq { it } };

use navbake::grids::VolumeOptions as _;
const _: () = { fn f(it: navbake::grids::VolumeOptions) { match it { navbake::grids::VolumeOptions { cell_size: a0, .. } => { let _: Option<f32> = a0; } } } };
const _: () = { fn f(it: navbake::grids::VolumeOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq { it } };

use navbake::grids::flight_volume as _;
const _: () = { fn f(a0: &navbake::Level, a1: &navbake::Settings, a2: &navbake::grids::VolumeOptions) -> Result<navquery::grid::Volume, navbake::grids::CellsError> { navbake::grids::flight_volume(a0, a1, a2) } };

use navbake::grids::floor_grid as _;
const _: () = { fn f(a0: &navquery::NavMesh, a1: &navbake::grids::GridOptions) -> Result<navquery::grid::Grid, navbake::grids::CellsError> { navbake::grids::floor_grid(a0, a1) } };

use navbake::import as _;
const _: () = { fn f(a0: &navbake::Level, a1: &navbake::Settings) -> Result<navbake::Import, navbake::ImportError> { navbake::import(a0, a1) } };

use navbake::navquery as _;

use navbake::settings as _;

use navbake::settings::Agent as _;
const _: () = { fn f(it: navbake::settings::Agent) { match it { navbake::settings::Agent { radius: a0, height: a1, climb: a2, slope: a3, .. } => { let _: Option<f64> = a0; let _: Option<f64> = a1; let _: Option<f64> = a2; let _: Option<f64> = a3; } } } };
const _: () = { fn f(it: navbake::settings::Agent) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::Agent) -> impl serde::Deserialize<'de> where navbake::settings::Agent: Default { it } };

use navbake::settings::AreaSettings as _;
const _: () = { fn f(it: navbake::settings::AreaSettings) { match it { navbake::settings::AreaSettings { cost: a0, walkable: a1, materials: a2, objects: a3, .. } => { let _: f64 = a0; let _: bool = a1; let _: Vec<String> = a2; let _: Vec<String> = a3; } } } };
const _: () = { fn f(it: navbake::settings::AreaSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + Default { it } };
const _: () = { fn f<'de>(it: navbake::settings::AreaSettings) -> impl serde::Deserialize<'de> where navbake::settings::AreaSettings: Default { it } };

use navbake::settings::AutoLinks as _;
const _: () = { fn f(it: navbake::settings::AutoLinks) { match it { navbake::settings::AutoLinks { drop_height: a0, jump_distance: a1, jump_rise: a2, spacing: a3, .. } => { let _: Option<f64> = a0; let _: Option<f64> = a1; let _: Option<f64> = a2; let _: Option<f64> = a3; } } } };
const _: () = { fn f(it: navbake::settings::AutoLinks) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::AutoLinks) -> impl serde::Deserialize<'de> where navbake::settings::AutoLinks: Default { it } };

use navbake::settings::Ignore as _;
const _: () = { fn f(it: navbake::settings::Ignore) { match it { navbake::settings::Ignore { materials: a0, objects: a1, .. } => { let _: Vec<String> = a0; let _: Vec<String> = a1; } } } };
const _: () = { fn f(it: navbake::settings::Ignore) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::Ignore) -> impl serde::Deserialize<'de> where navbake::settings::Ignore: Default { it } };

use navbake::settings::LevelFile as _;
const _: () = { fn f(it: navbake::settings::LevelFile) { match it { navbake::settings::LevelFile { file: a0, up: a1, unit: a2, translate: a3, .. } => { let _: std::path::PathBuf = a0; let _: Option<navquery::Up> = a1; let _: Option<navquery::Unit> = a2; let _: glam::DVec3 = a3; } } } };
const _: () = { fn f(a0: impl Into<std::path::PathBuf>) -> navbake::settings::LevelFile { <navbake::settings::LevelFile>::new(a0) } };
const _: () = { fn f(it: navbake::settings::LevelFile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::LevelFile) -> impl serde::Deserialize<'de> { it } };

use navbake::settings::LinkSettings as _;
const _: () = { fn f(it: navbake::settings::LinkSettings) { match it { navbake::settings::LinkSettings { name: a0, id: a1, from: a2, to: a3, one_way: a4, cost: a5, area: a6, .. } => { let _: String = a0; let _: u64 = a1; let _: glam::DVec3 = a2; let _: glam::DVec3 = a3; let _: bool = a4; let _: Option<f64> = a5; let _: Option<String> = a6; } } } };
const _: () = { fn f(a0: impl Into<String>, a1: glam::DVec3, a2: glam::DVec3) -> navbake::settings::LinkSettings { <navbake::settings::LinkSettings>::new(a0, a1, a2) } };
const _: () = { fn f(it: navbake::settings::LinkSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::LinkSettings) -> impl serde::Deserialize<'de> { it } };

use navbake::settings::MeshSettings as _;
const _: () = { fn f(it: navbake::settings::MeshSettings) { match it { navbake::settings::MeshSettings { height_tolerance: a0, min_island_area: a1, remove_inside_solids: a2, seeds: a3, .. } => { let _: Option<f64> = a0; let _: Option<f64> = a1; let _: bool = a2; let _: Vec<glam::DVec3> = a3; } } } };
const _: () = { fn f(it: navbake::settings::MeshSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + Default { it } };
const _: () = { fn f<'de>(it: navbake::settings::MeshSettings) -> impl serde::Deserialize<'de> where navbake::settings::MeshSettings: Default { it } };

use navbake::settings::Route as _;
const _: () = { fn f(it: navbake::settings::Route) { match it { navbake::settings::Route { name: a0, from: a1, to: a2, max_length: a3, reachable: a4, .. } => { let _: String = a0; let _: glam::DVec3 = a1; let _: glam::DVec3 = a2; let _: Option<f64> = a3; let _: bool = a4; } } } };
const _: () = { fn f(a0: impl Into<String>, a1: glam::DVec3, a2: glam::DVec3) -> navbake::settings::Route { <navbake::settings::Route>::new(a0, a1, a2) } };
const _: () = { fn f(it: navbake::settings::Route) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::Route) -> impl serde::Deserialize<'de> { it } };

use navbake::settings::Settings as _;
const _: () = { fn f(it: navbake::settings::Settings) { match it { navbake::settings::Settings { levels: a0, up: a1, unit: a2, origin: a3, flip: a4, ignore: a5, agent: a6, profiles: a7, voxels: a8, mesh: a9, areas: a10, volumes: a11, links: a12, auto_links: a13, routes: a14, .. } => { let _: Vec<navbake::settings::LevelFile> = a0; let _: Option<navquery::Up> = a1; let _: Option<navquery::Unit> = a2; let _: Option<glam::DVec3> = a3; let _: bool = a4; let _: navbake::settings::Ignore = a5; let _: navbake::settings::Agent = a6; let _: Vec<(String, navbake::settings::Agent)> = a7; let _: navbake::settings::Voxels = a8; let _: navbake::settings::MeshSettings = a9; let _: Vec<(String, navbake::settings::AreaSettings)> = a10; let _: Vec<navbake::settings::VolumeSettings> = a11; let _: Vec<navbake::settings::LinkSettings> = a12; let _: Option<navbake::settings::AutoLinks> = a13; let _: Vec<navbake::settings::Route> = a14; } } } };
const _: () = { fn f(a0: impl AsRef<std::path::Path>) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::load(a0) } };
const _: () = { fn f(a0: &str) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::from_toml(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::Settings, a1: &str) -> Result<navbake::Settings, navbake::SettingsError> { <navbake::Settings>::for_profile(a0, a1) } };
const _: () = { fn f(it: navbake::Settings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::Settings) -> impl serde::Deserialize<'de> where navbake::Settings: Default { it } };

use navbake::settings::SettingsError as _;
const _: () = { fn f(it: navbake::settings::SettingsError) { match it { navbake::settings::SettingsError::File(a0) => { let _: navbake::files::FileError = a0; } navbake::settings::SettingsError::Invalid { key: a0, problem: a1, .. } => { let _: String = a0; let _: String = a1; } navbake::settings::SettingsError::TooLarge { what: a0, needed: a1, limit: a2, advice: a3, .. } => { let _: &'static str = a0; let _: f64 = a1; let _: f64 = a2; let _: String = a3; } navbake::settings::SettingsError::Imprecise { reach: a0, advice: a1, .. } => { let _: f64 = a0; let _: String = a1; } _ => {} } } };
const _: () = { fn f(it: navbake::SettingsError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it } };
const _: () = { fn f(it: navbake::BakeError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::grids::CellsError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::ImportError) -> impl From<navbake::SettingsError> { it } };
const _: () = { fn f(it: navbake::SettingsError) -> impl From<navbake::files::FileError> { it } };

use navbake::settings::Shape as _;
const _: () = { fn f(it: navbake::settings::Shape) { match it { navbake::settings::Shape::Box { min: a0, max: a1, .. } => { let _: glam::DVec3 = a0; let _: glam::DVec3 = a1; } navbake::settings::Shape::Cylinder { base: a0, radius: a1, height: a2, .. } => { let _: glam::DVec3 = a0; let _: f64 = a1; let _: f64 = a2; } navbake::settings::Shape::Prism { base: a0, height: a1, .. } => { let _: Vec<glam::DVec3> = a0; let _: f64 = a1; } _ => {} } } };
const _: () = { fn f(a0: glam::DVec3, a1: glam::DVec3) -> navbake::settings::Shape { <navbake::settings::Shape>::cuboid(a0, a1) } };
const _: () = { fn f(a0: glam::DVec3, a1: f64, a2: f64) -> navbake::settings::Shape { <navbake::settings::Shape>::cylinder(a0, a1, a2) } };
const _: () = { fn f(a0: Vec<glam::DVec3>, a1: f64) -> navbake::settings::Shape { <navbake::settings::Shape>::prism(a0, a1) } };
const _: () = { fn f(it: navbake::settings::Shape) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };

use navbake::settings::VolumeSettings as _;
const _: () = { fn f(it: navbake::settings::VolumeSettings) { match it { navbake::settings::VolumeSettings { area: a0, shape: a1, .. } => { let _: String = a0; let _: navbake::settings::Shape = a1; } } } };
const _: () = { fn f(a0: impl Into<String>, a1: navbake::settings::Shape) -> navbake::settings::VolumeSettings { <navbake::settings::VolumeSettings>::new(a0, a1) } };
const _: () = { fn f(it: navbake::settings::VolumeSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::VolumeSettings) -> impl serde::Deserialize<'de> { it } };

use navbake::settings::Voxels as _;
const _: () = { fn f(it: navbake::settings::Voxels) { match it { navbake::settings::Voxels { cell_size: a0, cell_height: a1, tile_cells: a2, .. } => { let _: Option<f64> = a0; let _: Option<f64> = a1; let _: Option<u32> = a2; } } } };
const _: () = { fn f(it: navbake::settings::Voxels) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize { it } };
const _: () = { fn f<'de>(it: navbake::settings::Voxels) -> impl serde::Deserialize<'de> where navbake::settings::Voxels: Default { it } };

use navbake::settings::Warning as _;
const _: () = { fn f(it: navbake::settings::Warning) { match it { navbake::settings::Warning { code: a0, message: a1, name: a2, at: a3, .. } => { let _: &'static str = a0; let _: String = a1; let _: Option<String> = a2; let _: Option<glam::DVec3> = a3; } } } };
const _: () = { fn f(it: navbake::Warning) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + std::fmt::Display { it } };

use navbake::trim_cache as _;
const _: () = { fn f(a0: impl AsRef<std::path::Path>, a1: u64) -> Result<u64, navbake::files::FileError> { navbake::trim_cache(a0, a1) } };

use navbake::verify as _;

use navbake::verify::Change as _;
const _: () = { fn f(it: navbake::verify::Change) { match it { navbake::verify::Change { kind: a0, area: a1, at: a2, .. } => { let _: navbake::verify::ChangeKind = a0; let _: f64 = a1; let _: glam::DVec3 = a2; } } } };
const _: () = { fn f(it: navbake::verify::Change) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };

use navbake::verify::ChangeKind as _;
const _: () = { fn f(it: navbake::verify::ChangeKind) { match it { navbake::verify::ChangeKind::Gained => { } navbake::verify::ChangeKind::Lost => { } navbake::verify::ChangeKind::Relabelled => { } _ => {} } } };
const _: () = { fn f(it: navbake::verify::ChangeKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize + std::fmt::Display { it } };

use navbake::verify::Difference as _;
const _: () = { fn f(it: navbake::verify::Difference) { match it { navbake::verify::Difference { changes: a0, links_gained: a1, links_lost: a2, .. } => { let _: Vec<navbake::verify::Change> = a0; let _: Vec<String> = a1; let _: Vec<String> = a2; } } } };
const _: () = { fn f<'lent>(a0: &'lent navbake::verify::Difference) -> bool { <navbake::verify::Difference>::is_empty(a0) } };
const _: () = { fn f<'lent>(a0: &'lent navbake::verify::Difference, a1: navbake::verify::ChangeKind) -> f64 { <navbake::verify::Difference>::area(a0, a1) } };
const _: () = { fn f(it: navbake::verify::Difference) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };

use navbake::verify::FrameMismatch as _;
const _: () = { fn f(it: navbake::verify::FrameMismatch) { match it { navbake::verify::FrameMismatch { .. } => { } } } };
const _: () = { fn f(it: navbake::verify::FrameMismatch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it } };

use navbake::verify::RouteCheck as _;
const _: () = { fn f(it: navbake::verify::RouteCheck) { match it { navbake::verify::RouteCheck { status: a0, length: a1, fault: a2, .. } => { let _: navquery::Status = a0; let _: Option<f32> = a1; let _: Option<navbake::verify::RouteFault> = a2; } } } };
const _: () = { fn f(it: navbake::verify::RouteCheck) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it } };

use navbake::verify::RouteFault as _;
const _: () = { fn f(it: navbake::verify::RouteFault) { match it { navbake::verify::RouteFault::OffMesh(a0) => { let _: navquery::End = a0; } navbake::verify::RouteFault::Unreachable => { } navbake::verify::RouteFault::Reachable => { } navbake::verify::RouteFault::LongerThan(a0) => { let _: f64 = a0; } _ => {} } } };
const _: () = { fn f(it: navbake::verify::RouteFault) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + std::fmt::Display { it } };

use navbake::verify::check_route as _;
const _: () = { fn f(a0: &navquery::NavMesh, a1: &navbake::settings::Route, a2: &mut navquery::Search) -> Result<navbake::verify::RouteCheck, navquery::QueryError> { navbake::verify::check_route(a0, a1, a2) } };

use navbake::verify::diff as _;
const _: () = { fn f(a0: &navquery::NavMesh, a1: &navquery::NavMesh) -> Result<navbake::verify::Difference, navbake::verify::FrameMismatch> { navbake::verify::diff(a0, a1) } };
