//! Seams, and the validator's eye for each kind of defect.

use navquery::{
    AreaId, DefectKind, MeshBuilder, TileBuilder, TileKey,
    glam::{Vec3, vec3},
};

use crate::shapes::{at, floor, ridge_tile, tile};

fn defect(tiles: &[&[Vec<Vec3>]]) -> Option<DefectKind> {
    let tiles = (0..).zip(tiles).map(|(x, polygons)| tile(x, 0, polygons));
    MeshBuilder::new(10.0).agent_radius(0.4).tiles(tiles).build().unwrap().validate().err().map(|it| it.kind)
}

#[test]
fn each_kind_of_defect_is_found() {
    let whole = floor([0.0, 0.0, 10.0, 10.0], 0.0);
    let arrow = vec![at(0.0, 0.0), at(0.0, 9.0), at(2.0, 2.0), at(9.0, 0.0)];
    assert_eq!(defect(&[&[arrow]]), Some(DefectKind::Concave));
    assert_eq!(defect(&[&[whole.iter().rev().copied().collect()]]), Some(DefectKind::NoArea));
    assert_eq!(defect(&[&[whole.clone(), floor([2.0, 2.0, 3.0, 3.0], 0.5)]]), Some(DefectKind::Overlap));
    assert_eq!(defect(&[&[whole.clone(), floor([2.0, 2.0, 3.0, 3.0], 2.5)]]), None);
    assert_eq!(
        defect(&[&[floor([0.0, 0.0, 5.0, 9.0], 0.0), floor([5.0, 0.0, 9.0, 9.0], 0.0)]]),
        Some(DefectKind::Gap)
    );
    for (left, y, expected) in
        [(10.001, 0.0, Some(DefectKind::Gap)), (10.0, 0.8, Some(DefectKind::FalseJoin)), (10.0, 0.3, None)]
    {
        assert_eq!(defect(&[std::slice::from_ref(&whole), &[floor([left, 0.0, 20.0, 10.0], y)]]), expected);
    }

    let mut half_covered = TileBuilder::new(TileKey::new(0, 0));
    whole.into_iter().for_each(|corner| _ = half_covered.add_vertex(corner));
    half_covered.add_polygon(&[0, 1, 2, 3], AreaId::GROUND);
    half_covered.add_detail(&[], &[[0, 1, 2]]);
    let mesh = MeshBuilder::new(10.0).tiles([half_covered.build().unwrap().into()]).build().unwrap();
    assert_eq!(mesh.validate().unwrap_err().kind, DefectKind::Detail);
}

#[test]
fn a_seam_joins_each_floor_to_its_own_by_the_detail() {
    // The ridge is 3 high where the middle platforms meet it, though its edge's ends are at 0.
    let platforms = [
        floor([10.0, 4.8, 15.0, 5.2], 3.0),
        floor([10.0, 4.8, 15.0, 5.2], 0.0),
        floor([10.0, 0.0, 15.0, 0.4], 0.0),
    ];
    let mesh = MeshBuilder::new(10.0).tiles([ridge_tile(0), tile(1, 0, &platforms)]).build().unwrap();
    assert_eq!(mesh.tile_islands(TileKey::new(1, 0)).collect::<Vec<_>>(), [0, 1, 0]);
    assert_eq!(mesh.validate(), Ok(()));
    let on_seam = mesh.walls().filter(|it| it.from.x == 10.0 && it.to.x == 10.0);
    assert!((on_seam.map(|it| (it.to.z - it.from.z).abs()).sum::<f32>() - (9.2 + 0.4)).abs() < 1e-4);
}

#[test]
fn malformed_tiles_and_meshes_are_refused() {
    let build = |corner: Vec3, corners: &[u32], triangle: [u32; 3]| {
        let mut builder = TileBuilder::new(TileKey::new(0, 0));
        [at(0.0, 0.0), at(0.0, 1.0), corner].into_iter().for_each(|it| _ = builder.add_vertex(it));
        builder.add_polygon(corners, AreaId::GROUND);
        builder.add_detail(&[], &[triangle]);
        builder.build()
    };
    assert!(build(Vec3::X, &[0, 1, 2], [0, 1, 2]).is_ok());
    assert!(build(vec3(1.0, f32::NAN, 0.0), &[0, 1, 2], [0, 1, 2]).is_err());
    assert!(build(Vec3::X, &[0, 1], [0, 1, 1]).is_err());
    assert!(build(Vec3::X, &[0, 1, 3], [0, 1, 2]).is_err());
    assert!(build(Vec3::X, &[0, 1, 2], [0, 1, 3]).is_err());

    let refusal = |builder: MeshBuilder| builder.build().unwrap_err().to_string();
    assert_eq!(
        refusal(MeshBuilder::new(10.0).tiles([ridge_tile(2), ridge_tile(2)])),
        "tile (2, 0) was added twice"
    );
    assert_eq!(
        refusal(MeshBuilder::new(8.0).tiles([ridge_tile(0)])),
        "tile (0, 0) reaches outside its square"
    );
    assert!(refusal(MeshBuilder::new(f32::NAN)).starts_with("the tile size is NaN"));
}
