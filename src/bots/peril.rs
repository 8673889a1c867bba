//! How much harm a hero can expect for standing somewhere.

use super::task::Plan;
use crate::board::{SpaceId, Vista};
use crate::engine::{FigureId, Game};
use smallvec::SmallVec;

/// Two good attacks wound a hero with no more Health than this.
pub(super) const LOW_HEALTH: i16 = 6;
/// An enemy further off than this must spend its turn getting nearer.
const NEAR: u16 = 6;
/// With no clock, both sides could wait for ever, so caution is gone by this round.
const PATIENCE: f32 = 7.0;

/// For each enemy: how far it is from each space, which of them it sees, and the harm that it threatens.
pub(super) struct Peril<'g>(SmallVec<[(&'g [u16], Vista<'g>, f32); 16]>);

impl<'g> Peril<'g> {
    /// Other figures are there to be spent, and fear nothing. It holds for the spaces within `range` of the figure.
    pub(super) fn new(game: &'g Game, id: FigureId, plan: &Plan, range: u16) -> Self {
        let hero = game.figure(id);
        let fear = match game.health_left(id.into()) {
            _ if !hero.is_hero || hero.wounded => return Self(SmallVec::new()),
            Some(..=LOW_HEALTH) => 1.0,
            _ => 0.45,
        } * if plan.deadline.is_some() { 1.0 } else { (1.0 - game.round as f32 / PATIENCE).max(0.0) };
        let threat = |enemy: FigureId| {
            let figure = Some(game.figure(enemy))
                .filter(|figure| figure.is_able() && Some(figure.side) == hero.side.opponent())?;
            let space = figure.position?.anchor;
            let distances = game.layout.distances(space);
            let dice = game.mission().card(figure.card).attack.as_ref().map_or(0, |attack| attack.dice.len());
            (distances[hero.position?.anchor.index()] <= range.saturating_add(NEAR))
                .then(|| (distances, game.layout.vista(space), fear * dice as f32 / 2.0))
        };
        Self(game.figure_ids().filter_map(threat).collect())
    }

    #[inline]
    pub(super) fn at(&self, space: SpaceId) -> f32 {
        let mut total = 0.0;
        for (distances, vista, harm) in &self.0 {
            let distance = distances[space.index()];
            if distance <= NEAR {
                total += harm * (1.0 - 0.1 * f32::from(distance)) * if vista.includes(space) { 1.0 } else { 0.5 };
            }
        }
        total
    }
}
