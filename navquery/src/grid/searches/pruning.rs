//! Which steps are worth taking after which: the rule behind jump point search, in 2D and 3D.
//!
//! After a step into a cell, a next step is needless if the block around the cell holds another way from
//! the last cell to the next that is shorter, or as long but takes its more diagonal step first. In the
//! open, that leaves the *natural* steps: the same one and its parts. Any other that remains is *forced*
//! by an obstacle. The rules are derived from this definition, not listed by hand.

use std::sync::LazyLock;

use glam::IVec3;

use crate::grid::cells::{Direction, Directions};

static RULES: LazyLock<Vec<Rules>> =
    LazyLock::new(|| Directions::BLOCK.into_iter().map(Rules::derive).collect());

/// What may follow one kind of step.
pub(super) struct Rules {
    pub(super) natural: Directions,
    /// The steps that can be forced.
    forcible: Directions,
    /// For each of those, the cells that each way round needs open.
    detours: [Vec<Directions>; 32],
    /// The cells that any of the ways round needs.
    watched: Directions,
}

impl Rules {
    /// The rules for every step, by its number. Everything is natural after no step at all.
    pub(super) fn all() -> &'static [Self] {
        &RULES
    }

    /// The steps worth taking from a cell with these open surroundings.
    #[inline]
    pub(super) fn successors(&self, open: Directions) -> Directions {
        let legal = open.legal_steps();
        if self.watched.without(open).is_empty() {
            return legal.and(self.natural);
        }
        let is_forced =
            |step: &Direction| self.detours[step.number()].iter().all(|way| !way.without(open).is_empty());
        legal
            .and(self.forcible)
            .into_iter()
            .filter(is_forced)
            .collect::<Directions>()
            .or(legal.and(self.natural))
    }

    fn derive(arrival: Direction) -> Self {
        let none = Directions::default();
        let mut rules = Self { natural: none, forcible: none, detours: Default::default(), watched: none };
        for step in Directions::STEPS {
            let detours = detours(arrival, step);
            if detours.is_empty() {
                rules.natural = rules.natural.or(step.into());
            } else if !detours.contains(&none) {
                rules.forcible = rules.forcible.or(step.into());
                rules.watched = detours.iter().fold(rules.watched, |watched, &way| watched.or(way));
                rules.detours[step.number()] = detours;
            }
        }
        rules
    }
}

/// The better ways to make `arrival` and then `step`, each as the cells that it needs and they don't.
fn detours(arrival: Direction, step: Direction) -> Vec<Directions> {
    let (from, to) = (-arrival.step(), step.step());
    let known_open = spanned(from, IVec3::ZERO).or(spanned(IVec3::ZERO, to));
    let ours = (arrival.length() + step.length(), step.length());
    let mut ways: Vec<Directions> = Directions::BLOCK
        .into_iter()
        .map(Direction::step)
        .filter(|&via| (via - from).abs().max((to - via).abs()).max_element() <= 1)
        .filter(|&via| {
            let (first, last) =
                (Direction::towards(via - from).length(), Direction::towards(to - via).length());
            arrival != Direction::NONE && (first + last, last) < ours
        })
        .map(|via| spanned(from, via).or(spanned(via, to)).without(known_open))
        .collect();
    ways.sort_by_key(|way| (way.0.count_ones(), way.0));
    ways.dedup();
    ways
}

/// The cells of the box with two cells of the block for corners.
fn spanned(a: IVec3, b: IVec3) -> Directions {
    Directions::BLOCK
        .into_iter()
        .filter(|cell| cell.step().clamp(a.min(b), a.max(b)) == cell.step())
        .collect()
}
