//! Finds the end cap that closes an opening, for `open-connector` to suggest.

use super::spare_tiles::{Fit, SpareTiles};
use crate::board::{Opening, Placement};
use crate::model::{Mission, Tile, TileFace, Visibility};

/// The box that every player has.
const CORE: &str = "core";

pub(super) struct EndCaps<'m> {
    mission: &'m Mission,
    /// The faces with a single opening, smallest first.
    faces: Vec<&'m TileFace>,
    spare: SpareTiles<'m>,
}

impl<'m> EndCaps<'m> {
    pub(super) fn new(mission: &'m Mission, spare: SpareTiles<'m>) -> Self {
        let catalog = &mission.catalog;
        let mut faces: Vec<_> = catalog
            .tiles
            .iter()
            .filter(|face| face.shape.gaps().len() == 1)
            .collect();
        faces.sort_by_key(|face| face.shape.spaces.len());
        Self { mission, faces, spare }
    }

    /// The line of source that lays the smallest cap that is left and fits, of the tile's own look if there is a choice.
    pub(super) fn line_for(&mut self, tile: &Tile, opening: &Opening) -> Option<String> {
        let beside = self.mission.catalog.tile(tile.face.as_deref()?)?;
        let rank = |face: &TileFace| {
            (
                face.shape.spaces.len(),
                face.setting != beside.setting,
                face.interior != beside.interior,
            )
        };
        let available = self
            .faces
            .iter()
            .copied()
            .filter(|face| self.is_available(face, beside));
        let fits = available.filter_map(|face| self.fit(face, opening));
        let fit = fits.min_by_key(|fit| rank(fit.face))?;
        self.spare.take(&fit);
        Some(fit.line(tile.visibility != Visibility::Shown))
    }

    /// Whether a copy is left in the core box, or in the box of the tile that the cap would lie beside.
    fn is_available(&self, face: &TileFace, beside: &TileFace) -> bool {
        [beside.set(), CORE].contains(&face.set()) && self.spare.has(face)
    }

    /// The first way to lay a face that closes the opening exactly and covers nothing.
    fn fit(&self, face: &'m TileFace, opening: &Opening) -> Option<Fit<'m>> {
        let grid = &self.mission.map.board.grid;
        for turns in 0..4 {
            for (origin, slack) in opening.fits(&face.shape, turns) {
                let placement = Placement { origin, turns };
                let fit = Fit { face, placement };
                let is_clear = || fit.spaces().all(|at| grid.at(at).is_none()) && self.spare.has_room_for(&fit);
                if slack == 0 && origin.x.min(origin.y) >= 0 && is_clear() {
                    return Some(fit);
                }
            }
        }
        None
    }
}
