//! What a player works out once for a mission, and keeps from game to game.

use super::forecast::Forecasts;
use super::ground::Atlases;
use super::route::Causes;
use crate::model::Mission;
use std::cell::OnceCell;

/// Caches that only save time: a player chooses the same with new tables as with full ones.
#[derive(Default)]
pub(super) struct Tables {
    pub atlases: Atlases,
    pub forecasts: Forecasts,
    causes: OnceCell<Causes>,
}

impl Tables {
    pub(super) fn causes(&self, mission: &Mission) -> &Causes {
        self.causes.get_or_init(|| Causes::new(mission))
    }
}
