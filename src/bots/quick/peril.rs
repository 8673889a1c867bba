//! How much harm a figure can expect for standing somewhere.

use super::judge::Judge;
use crate::board::SpaceId;
use crate::bots::ground::{FULL_MENACE, MENACE_RANGE};
use crate::engine::FigureId;
use crate::model::Side;
use smallvec::SmallVec;

/// A hero within `COMPANY` spaces of another has not strayed. Beyond `ALONE` spaces, straying counts for no more.
const COMPANY: u16 = 3;
const ALONE: u16 = 9;
/// Each of an enemy's dice is counted as this many parts, so that an enemy that has acted can count for less.
const PARTS: f32 = 4.0;

#[derive(Default)]
pub(super) struct Peril<'g> {
    /// By space: the menace of each enemy, times its dice. Empty if there is nothing to fear.
    menaces: SmallVec<[u16; 256]>,
    harm: f32,
    /// For a Rebel: the distances from each other hero.
    company: SmallVec<[&'g [u16]; 4]>,
    straying: f32,
}

impl Peril<'_> {
    #[inline]
    pub(super) fn at(&self, space: SpaceId) -> f32 {
        let Some(&menace) = self.menaces.get(space.index()).filter(|&&menace| menace > 0) else {
            return 0.0;
        };
        let gap = self.company.iter().map(|distances| distances[space.index()]).min();
        let strayed = gap.map_or(0, |gap| gap.clamp(COMPANY, ALONE) - COMPANY);
        self.harm * f32::from(menace) * (1.0 + self.straying * f32::from(strayed))
    }
}

impl<'a> Judge<'a, '_> {
    /// The figure's peril in each space. It is valid only within `range` of the figure.
    pub(super) fn peril(&self, id: FigureId, range: u16) -> Peril<'a> {
        let game = self.game;
        let caution = if self.outlook.has_clock && game.skirmish().is_none() {
            1.0
        } else {
            (1.0 - game.round() as f32 / self.weights.patience.max(1.0)).max(0.0)
        };
        let fear = caution * self.fear(id);
        let Some(here) = game.figure(id).position.filter(|_| fear > 0.0) else {
            return Peril::default();
        };

        let mut menaces: SmallVec<[u16; 256]> = SmallVec::from_elem(0, game.layout().grid.len());
        let distances = game.layout().distances(here.anchor);
        for enemy in self.enemies() {
            let is_near = |space: &SpaceId| distances[space.index()] <= range.saturating_add(MENACE_RANGE);
            let Some(space) = game.figure(enemy).position.map(|at| at.anchor).filter(is_near) else {
                continue;
            };

            let dice = (PARTS * self.dice_to_come(enemy)) as u16;
            for (total, &menace) in menaces.iter_mut().zip(self.outlook.ranges.menace_of(space)) {
                *total = total.wrapping_add(dice * u16::from(menace));
            }
        }

        let harm = fear / (PARTS * f32::from(2 * FULL_MENACE));
        let others = game
            .heroes()
            .filter(|&other| other != id && game.figure(id).side == Side::Rebel && game.figure(other).on_map());
        let company = others
            .filter_map(|other| game.figure(other).position)
            .map(|at| game.layout().distances(at.anchor));
        Peril {
            menaces,
            harm,
            company: company.collect(),
            straying: self.weights.straying
                + self.weights.straying_if_hunted * self.outlook.stake_in_guarding(id.into()),
        }
    }

    /// The dice to fear from an enemy. One that has acted fires again only next round, so its dice count for less.
    fn dice_to_come(&self, enemy: FigureId) -> f32 {
        let (game, figure) = (self.game, self.game.figure(enemy));
        let own_dice = game
            .mission()
            .card(figure.card)
            .attack
            .as_ref()
            .map_or(0, |attack| attack.dice.len().min(6));
        let dice = if figure.is_hero { 3.0 } else { own_dice as f32 };

        match !game.is_yet_to_act(enemy) {
            true if self.is_last_round() => 0.0,
            true => dice * self.weights.spent_menace,
            false => dice,
        }
    }
}
