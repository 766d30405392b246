//! A path as it is printed: in the coordinates of the level's files, with names for numbers.

use glam::DVec3;
use navquery::{NavMesh, Path, PathLink, Status};
use serde::Serialize;

use crate::console;
use crate::numbers::{self, show, show_point};

#[derive(Serialize)]
pub(super) struct Answer<'a> {
    status: String,
    /// Which end is off the mesh.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<String>,
    points: Vec<DVec3>,
    length: f32,
    cost: f32,
    exact: bool,
    /// The margin that was kept, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<f32>,
    areas: Vec<&'a str>,
    links: Vec<TakenLink<'a>>,
}

#[derive(Serialize)]
struct TakenLink<'a> {
    name: &'a str,
    id: u64,
    leg: usize,
    reversed: bool,
}

impl<'a> Answer<'a> {
    pub(super) fn new(mesh: &'a NavMesh, path: &Path) -> Self {
        let crossing = |taken: &PathLink| {
            let link = &mesh.links()[taken.link];
            TakenLink { name: &link.name, id: link.id, leg: taken.leg, reversed: taken.reversed }
        };
        Self {
            status: path.status().to_string(),
            end: if let Status::OffMesh(end) = path.status() { Some(end.to_string()) } else { None },
            points: path.points().iter().map(|&point| numbers::to_level(mesh, point)).collect(),
            length: path.length(),
            cost: path.cost(),
            exact: path.is_exact(),
            margin: Some(path.margin()).filter(|&margin| margin > 0.0),
            areas: path.areas().iter().map(|area| mesh.areas()[area.index()].name.as_str()).collect(),
            links: path.links().iter().map(crossing).collect(),
        }
    }

    pub(super) fn headline(&self) -> String {
        match &self.end {
            Some(end) => {
                format!(
                    "{}: the {end} has no mesh within reach; --snap reaches further, and `navbake why --at` explains",
                    self.status
                )
            }
            None if self.points.is_empty() => format!("{}: `navbake why` finds what blocks it", self.status),
            None => format!("{}: length {}, cost {}", self.status, show(self.length), show(self.cost)),
        }
    }

    /// The headline, and then each point with the leg that leaves it.
    pub(super) fn describe(&self) -> String {
        let mut text = self.headline();
        for (leg, &point) in self.points.iter().enumerate() {
            let way = match self.links.binary_search_by_key(&leg, |link| link.leg) {
                Ok(index) => format!("link \"{}\"", self.links[index].name),
                Err(_) => self.areas.get(leg).copied().unwrap_or_default().to_owned(),
            };
            text += format!("\n  {:26} {}", show_point(point), console::one_line(&way)).trim_end();
        }
        text
    }
}
