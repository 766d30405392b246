//! Collects what a conversion leaves out. Thousands of links may share a name, so each name warns once.

use indexmap::IndexMap;
use navquery::{Link, Location, NavMesh};

use crate::Warning;
use crate::level::spell_point;

#[derive(Default)]
pub(super) struct Losses(IndexMap<(&'static str, Option<String>), (Warning, usize)>);

impl Losses {
    pub(super) fn add(&mut self, warning: Warning) {
        self.0.entry((warning.code, warning.name.clone())).or_insert((warning, 0)).1 += 1;
    }

    pub(super) fn add_link(&mut self, code: &'static str, mesh: &NavMesh, link: &Link, problem: &str) {
        let at = link.from.as_dvec3() + mesh.origin();
        let message = format!("link \"{}\" at {} {problem}", link.name, spell_point(at));
        self.add(Warning::new(code, message).named(&link.name).at(at));
    }

    /// The links that rest on the mesh, with where they rest. The others are lost.
    pub(super) fn resting_links<'a>(&mut self, mesh: &'a NavMesh) -> Vec<(&'a Link, [Location; 2])> {
        let mut resting = Vec::new();
        for (index, link) in mesh.links().iter().enumerate() {
            let [Some(from), Some(to)] = mesh.link_ends(index) else {
                self.add_link(
                    "link_off_mesh",
                    mesh,
                    link,
                    "has an end that finds no mesh, and joins nothing",
                );
                continue;
            };
            resting.push((link, [from, to]));
        }
        resting
    }

    pub(super) fn into_warnings(self) -> Vec<Warning> {
        let counted = |(mut warning, count): (Warning, usize)| {
            if count > 1 {
                warning.message += &format!(" (and {} more like it)", count - 1);
            }
            warning
        };
        self.0.into_values().map(counted).collect()
    }
}
