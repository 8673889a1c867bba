//! The analyses of one mission for each set of games. Most missions need only the first, so each is made when asked for.

use super::explore::Detail;
use super::{Analysis, Games};
use crate::check::map::open_map::OpenMap;
use crate::model::Mission;
use std::cell::OnceCell;

pub(crate) struct Analyses<'m> {
    pub mission: &'m Mission,
    pub open_map: OpenMap,
    by_games: [OnceCell<Option<Analysis<'m>>>; 3],
}

impl<'m> Analyses<'m> {
    pub(crate) fn new(mission: &'m Mission) -> Self {
        Self {
            mission,
            open_map: OpenMap::new(mission),
            by_games: Default::default(),
        }
    }

    /// Returns `None` if the mission is too large to analyse in reasonable time.
    pub(crate) fn of(&self, games: Games) -> Option<&Analysis<'m>> {
        let analyse = || {
            // More can happen in unusual games, so what was too much to follow in the usual ones is not tried again.
            let detail = match games {
                Games::Usual => Some(Detail::Everything),
                _ => self.of(Games::Usual)?.exploration.as_ref().map(|it| it.detail),
            };
            Analysis::new(self.mission, &self.open_map, games, detail)
        };
        self.by_games[games as usize].get_or_init(analyse).as_ref()
    }
}
