//! The tiles that are left in the boxes, for a finding to suggest.

use crate::board::{Coord, Placement};
use crate::model::{Mission, TileFace};
use std::collections::{HashMap, HashSet};

/// One way to lay a tile.
#[derive(Clone, Copy)]
pub(super) struct Fit<'m> {
    pub face: &'m TileFace,
    pub placement: Placement,
}

impl Fit<'_> {
    /// The line of source that lays the tile.
    pub(super) fn line(&self, is_obscured: bool) -> String {
        let visibility = if is_obscured { " obscured" } else { "" };
        format!("tile {} {}{visibility}", self.face.name, self.placement)
    }

    pub(super) fn spaces(&self) -> impl Iterator<Item = Coord> + use<> {
        let Placement { origin, turns } = self.placement;
        self.face.shape.placed(turns, origin).spaces.into_keys()
    }
}

/// Keeps count of what has been suggested, so that the suggestions for different places can all be followed.
#[derive(Clone)]
pub(super) struct SpareTiles<'m> {
    /// What the names of the tiles begin with, for each box that is not at hand.
    missing_boxes: Vec<&'m str>,
    /// The same, for each box that every player has or that the map draws on already.
    open_boxes: HashSet<&'m str>,
    /// How many copies of each piece the map and the suggestions use.
    taken: HashMap<&'m str, usize>,
    /// The spaces under the tiles that have been suggested.
    covered: HashSet<Coord>,
}

impl<'m> SpareTiles<'m> {
    /// `boxes` has the keys of the boxes at hand. With `None`, every box is.
    pub(super) fn new(mission: &'m Mission, boxes: Option<&[String]>) -> Self {
        let catalog = &mission.catalog;
        let mut spare = Self {
            missing_boxes: Vec::new(),
            open_boxes: HashSet::new(),
            taken: HashMap::new(),
            covered: HashSet::new(),
        };

        for set in &catalog.sets {
            if set.required {
                spare.open_boxes.extend(set.tiles.as_deref());
            } else if boxes.is_some_and(|boxes| !boxes.contains(&set.key)) {
                spare.missing_boxes.extend(set.tiles.as_deref());
            }
        }

        let names = mission.map.tiles.iter().filter_map(|tile| tile.face.as_deref());
        for face in names.filter_map(|name| catalog.tile(name)) {
            spare.open_boxes.insert(face.set());
            *spare.taken.entry(face.tile()).or_default() += 1;
        }
        spare
    }

    /// Whether a copy is left in a box that is at hand.
    pub(super) fn has(&self, face: &TileFace) -> bool {
        let taken = self.taken.get(face.tile()).copied().unwrap_or(0);
        taken < face.copies.into() && !self.missing_boxes.contains(&face.set())
    }

    /// Whether the face would have the mission need one more box.
    pub(super) fn needs_another_box(&self, face: &TileFace) -> bool {
        !self.open_boxes.contains(face.set())
    }

    /// Whether the tile would lie clear of those that have been suggested.
    pub(super) fn has_room_for(&self, fit: &Fit) -> bool {
        fit.spaces().all(|at| !self.covered.contains(&at))
    }

    pub(super) fn take(&mut self, fit: &Fit<'m>) {
        *self.taken.entry(fit.face.tile()).or_default() += 1;
        self.covered.extend(fit.spaces());
    }

    /// Undoes [`Self::take`].
    pub(super) fn put_back(&mut self, fit: &Fit<'m>) {
        if let Some(taken) = self.taken.get_mut(fit.face.tile()) {
            *taken -= 1;
        }
        for at in fit.spaces() {
            self.covered.remove(&at);
        }
    }
}
