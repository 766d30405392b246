//! Grids from meshes, held to the mesh that they came from.

use glam::{IVec2, Vec3, dvec3, ivec2, vec3};
use navbake::grids::{GridOptions, floor_grid};
use navbake::{Level, Settings, bake};
use navquery::grid::{Grid, GridPathOptions, GridSearch};
use navquery::{Filter, NavMesh, Reach, Search, Status, Unit, Up};

use crate::{add_rectangle, courtyard};

fn courtyard_mesh() -> NavMesh {
    let (level, settings) = courtyard();
    bake(&level, &settings).unwrap().mesh
}

fn grid_of(mesh: &NavMesh, cell_size: Option<f32>, floor: Option<f64>) -> Grid {
    let mut options = GridOptions::default();
    (options.cell_size, options.floor) = (cell_size, floor);
    floor_grid(mesh, &options).unwrap()
}

fn open_cells(grid: &Grid) -> impl Iterator<Item = IVec2> {
    (0..grid.size().y)
        .flat_map(|y| (0..grid.size().x).map(move |x| ivec2(x, y)))
        .filter(|&cell| grid.is_open(cell))
}

#[test]
fn every_open_cell_is_on_the_mesh_and_a_short_walk_from_its_neighbours() {
    let (mesh, mut search) = (courtyard_mesh(), Search::new());
    let mut filter = Filter::default();
    for area in ["road", "water"] {
        filter.set_cost(mesh.area_named(area).unwrap(), 1.0).unwrap();
    }
    // Cells of 1.5 m reach right across walls.
    for (cell_size, floor) in [(0.4, None), (0.4, Some(3.2)), (1.5, None)] {
        let grid = grid_of(&mesh, Some(cell_size), floor);
        for cell in open_cells(&grid) {
            let centre = grid.centre(cell);
            assert!(mesh.snap(centre, Reach::uniform(0.01)).unwrap().is_some(), "{centre}");
            for next in [cell + IVec2::X, cell + IVec2::Y].into_iter().filter(|&next| grid.is_open(next)) {
                let walk = search.find_path(&mesh, centre, grid.centre(next), &filter).unwrap();
                assert!(
                    walk.is_complete() && walk.cost() < 1.5 * cell_size,
                    "{centre} to {}",
                    grid.centre(next)
                );
            }
        }
    }
}

#[test]
fn cells_weigh_what_their_areas_cost() {
    let mesh = courtyard_mesh();
    let grid = grid_of(&mesh, None, None);
    let cell_area = f64::from(grid.placement().unwrap().cell_size).powi(2);
    for (name, cost) in [("road", 0.5), ("water", 10.0)] {
        let polygons = mesh.polygons().filter(|(_, polygon)| Some(polygon.area()) == mesh.area_named(name));
        let area: f64 = polygons.map(|(_, polygon)| polygon.surface_area()).sum();
        let cells = open_cells(&grid).filter(|&cell| grid.weight(cell) == Some(cost)).count();
        assert!((cells as f64 * cell_area / area - 1.0).abs() < 0.15, "{cells} cells for {area} of {name}");
    }
}

#[test]
fn the_floor_height_picks_the_storey() {
    let (mesh, hall, terrace) = (courtyard_mesh(), vec3(10.0, 0.0, 4.0), vec3(10.0, 3.2, 4.0));
    let (lower, upper) = (grid_of(&mesh, None, None), grid_of(&mesh, None, Some(3.0)));
    assert!(lower.snap(hall).is_some() && lower.snap(terrace).is_none());
    assert!(upper.snap(hall).is_none() && upper.snap(terrace).is_some());
}

#[test]
fn a_grid_keeps_the_axes_unit_and_origin_of_its_level() {
    // A ramp of 10 m by 4 m that rises 2 m along x.
    let origin = dvec3(4e6, 5e6, 300.0);
    let mut level = Level::with_origin(Up::Z, Unit::Centimetre, origin);
    add_rectangle(&mut level, vec3(0.0, 600.0, 0.0), vec3(1000.0, 0.0, 200.0), Vec3::Y * 400.0);
    let mesh = bake(&level, &Settings::default()).unwrap().mesh;
    let grid = Grid::from_bytes(&grid_of(&mesh, None, None).to_bytes()).unwrap();
    assert_eq!(grid.placement().unwrap().origin, origin);
    assert_eq!(grid.open_count(), 23 * 8);

    let (start, goal) = (vec3(100.0, 700.0, 20.0), vec3(900.0, 700.0, 180.0));
    let path = GridSearch::new().find_level_path(&grid, start, goal, GridPathOptions::default()).unwrap();
    assert_eq!((path.status, path.points.len(), path.cost), (Status::Complete, 2, 800.0));
    assert!(path.points[0].distance(start) < 1.0 && path.points[1].distance(goal) < 1.0, "{path:?}");
}
