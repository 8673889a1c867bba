//! Finds the end cap that closes an opening, for `open-connector` to suggest.

use crate::board::{Coord, Opening};
use crate::model::{Mission, Tile, TileFace, Visibility};

/// The box that every player has.
const CORE: &str = "core";

pub(super) struct EndCaps<'m> {
    mission: &'m Mission,
    /// The faces with a single opening, smallest first.
    faces: Vec<&'m TileFace>,
    /// The faces that the map uses, and those that have been suggested.
    taken: Vec<&'m TileFace>,
}

/// One way to lay a cap.
struct Fit<'m> {
    face: &'m TileFace,
    /// Quarter turns.
    turns: u8,
    origin: Coord,
}

impl<'m> EndCaps<'m> {
    pub(super) fn new(mission: &'m Mission) -> Self {
        let catalog = &mission.catalog;
        let mut faces: Vec<_> = catalog
            .tiles
            .iter()
            .filter(|face| face.shape.gaps().len() == 1)
            .collect();
        faces.sort_by_key(|face| face.shape.spaces.len());

        let taken = mission
            .map
            .tiles
            .iter()
            .filter_map(|tile| catalog.tile(tile.face.as_deref()?))
            .collect();
        Self { mission, faces, taken }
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
        let Fit { face, turns, origin } = fits.min_by_key(|fit| rank(fit.face))?;
        self.taken.push(face);

        let rotation = if turns == 0 {
            String::new()
        } else {
            format!(" rotate {}", 90 * u32::from(turns))
        };
        let visibility = match tile.visibility {
            Visibility::Shown => "",
            Visibility::Obscured | Visibility::Concealed => " obscured",
        };
        Some(format!("tile {} at {origin}{rotation}{visibility}", face.name))
    }

    /// Whether a copy is left in the core box, or in the box of the tile that the cap would lie beside.
    fn is_available(&self, face: &TileFace, beside: &TileFace) -> bool {
        let copies_taken = || self.taken.iter().filter(|taken| taken.tile() == face.tile()).count();
        [beside.set(), CORE].contains(&face.set()) && copies_taken() < face.copies.into()
    }

    /// The first way to lay a face that closes the opening exactly and covers nothing.
    fn fit(&self, face: &'m TileFace, opening: &Opening) -> Option<Fit<'m>> {
        let grid = &self.mission.map.board.grid;
        for turns in 0..4 {
            for (origin, slack) in opening.fits(&face.shape, turns) {
                let is_clear = || {
                    face.shape
                        .placed(turns, origin)
                        .spaces
                        .keys()
                        .all(|&at| grid.at(at).is_none())
                };
                if slack == 0 && origin.x.min(origin.y) >= 0 && is_clear() {
                    return Some(Fit { face, turns, origin });
                }
            }
        }
        None
    }
}
