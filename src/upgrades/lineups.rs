//! One party's lineup for each seed.

use crate::compile::Library;
use crate::engine::Lineup;
use crate::model::Mission;
use std::sync::Arc;

/// Everything that makes a game from a seed goes through this, so that one seed is one game in every command.
#[derive(Clone)]
pub(crate) struct Lineups {
    /// The lineup with no upgrades.
    pub bare: Lineup,
    /// The cards to buy from, unless the players do without upgrades.
    library: Option<Arc<Library>>,
    boxes: Option<Vec<String>>,
}

impl Lineups {
    /// The same lineup for every seed.
    pub(crate) fn fixed(lineup: Lineup) -> Self {
        Self {
            bare: lineup,
            library: None,
            boxes: None,
        }
    }

    /// The lineup with typical upgrades. `boxes` holds the keys of the players' boxes.
    pub(crate) fn typical(bare: Lineup, library: Arc<Library>, boxes: Option<Vec<String>>) -> Self {
        Self {
            bare,
            library: Some(library),
            boxes,
        }
    }

    pub(crate) fn for_seed(&self, mission: &Mission, seed: u64) -> Lineup {
        let mut lineup = self.bare.clone();
        if let Some(library) = &self.library {
            super::equip(mission, library, &mut lineup, self.boxes.as_deref(), seed);
        }
        lineup
    }
}
