//! How much harm a hero can expect for standing somewhere.

use crate::board::SpaceId;
use crate::engine::{FigureId, Game};
use smallvec::SmallVec;

/// An enemy further off than this must spend its turn getting nearer.
const NEAR: u16 = 6;
/// With no clock, both sides could wait for ever, so caution is gone by this round.
const PATIENCE: f32 = 7.0;

/// Each enemy's space, and the harm that it threatens.
pub(super) struct Peril(SmallVec<[(SpaceId, f32); 16]>);

impl Peril {
    /// Other figures are there to be spent, and fear nothing.
    pub(super) fn new(game: &Game, id: FigureId, has_deadline: bool) -> Self {
        let hero = game.figure(id);
        let fear = match game.health_left(id.into()) {
            _ if !hero.is_hero || hero.wounded => return Self(SmallVec::new()),
            Some(..=6) => 1.0,
            _ => 0.45,
        } * if has_deadline { 1.0 } else { (1.0 - game.round as f32 / PATIENCE).max(0.0) };
        let enemies =
            game.figures.iter().filter(|figure| figure.is_able() && Some(figure.side) == hero.side.opponent());
        let threat = |figure: &crate::engine::Figure| {
            let dice = game.mission().card(figure.card).attack.as_ref().map_or(0, |attack| attack.dice.len());
            Some((figure.position?.anchor, fear * dice as f32 / 2.0))
        };
        Self(enemies.filter_map(threat).collect())
    }

    #[inline]
    pub(super) fn at(&self, game: &Game, space: SpaceId) -> f32 {
        let from = |&(enemy, harm): &(SpaceId, f32)| match game.layout.distances(enemy)[space.index()] {
            distance if distance > NEAR => 0.0,
            distance => {
                harm * (1.0 - 0.1 * f32::from(distance)) * if game.layout.sees(enemy, space) { 1.0 } else { 0.5 }
            }
        };
        self.0.iter().map(from).sum()
    }
}
