//! A side's route, for an onlooker who wants to know what is left to do.

use super::route::{Job, Outset, Route};
use super::tables::Tables;
use super::{Player, Strategy};
use crate::engine::Game;
use crate::model::Side;
use std::rc::Rc;

/// It serves any number of games of one mission, and knows their secrets.
#[derive(Default)]
pub(crate) struct Surveyor(Rc<Tables>);

impl Surveyor {
    /// A player that shares what is worked out about the map, so that a survey costs little.
    pub(crate) fn player(&self, strategy: Strategy, side: Side) -> Player {
        Player::with_tables(strategy, side, 0, Rc::clone(&self.0))
    }

    /// The jobs on the side's best way to a win.
    pub(crate) fn jobs(&self, game: &Game, side: Side) -> Vec<Job> {
        let route = Route::find(game, side, &Outset::fresh(&self.0));
        let needed = route.tasks.iter().filter(|task| !task.is_spare);
        needed.map(|task| task.job).collect()
    }
}
