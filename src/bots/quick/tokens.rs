//! What tokens are worth, and which to gain, discard and spend.

use super::judge::Judge;
use crate::engine::{Scope, Thing, TokenTask};
use crate::ids::Bits;
use crate::model::{Symbol, Things, TokenEffect, TokenId, TokenVerb};

/// The worth of a token that a pack declares, to the player whose card gives it.
pub(super) const TOKEN: f32 = 0.9;

impl Judge<'_, '_> {
    /// What a power token does for the figure that holds it. A second of one kind waits longer to be spent.
    fn worth_of_power(&self, holder: Thing, kind: TokenId, held_already: i32) -> f32 {
        let can_attack = holder.figure().is_some_and(|id| !self.game.weapons(id).is_empty());
        let worth = match kind.symbol() {
            Some(Symbol::Damage) if can_attack => 1.0,
            Some(Symbol::Surge) if can_attack => 0.75,
            Some(Symbol::Block) => 0.85,
            Some(Symbol::Evade) => 0.6,
            _ => 0.05,
        };
        worth * 0.8_f32.powi(held_already)
    }

    /// What one more token on the holder is worth to this side.
    fn worth_of_gaining(&self, holder: Thing, kind: TokenId) -> f32 {
        let held = self.game.tokens().count(holder, Bits::of(&[kind]));
        if kind.symbol().is_none() {
            return if held == 0 { 1.6 * TOKEN } else { TOKEN };
        }

        let has_room = holder
            .figure()
            .is_some_and(|id| self.game.room_for_power_tokens(id) > 0);
        self.sympathy(holder) * self.worth_of_power(holder, kind, held) * if has_room { 1.0 } else { 0.05 }
    }

    /// What losing one token costs this side.
    fn cost_of_losing(&self, holder: Thing, kind: TokenId) -> f32 {
        let held = self.game.tokens().count(holder, Bits::of(&[kind]));
        match kind.symbol() {
            Some(_) => self.sympathy(holder) * self.worth_of_power(holder, kind, held - 1),
            None => 0.3 * TOKEN,
        }
    }

    pub(super) fn worth_of_token_choice(&self, task: TokenTask, holder: Thing, kind: TokenId) -> f32 {
        match task {
            TokenTask::Gain | TokenTask::Distribute => {
                self.worth_of_gaining(holder, kind) + 0.02 * self.noise_for(holder)
            }
            TokenTask::Discard => -self.cost_of_losing(holder, kind),
            // A token that is kept may be lost with its holder, so one is spent in every attack.
            TokenTask::Spend => 0.1 + self.worth_of_power(holder, kind, 0),
        }
    }

    pub(super) fn worth_of_token_effect(&self, things: &Things, effect: &TokenEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let amount = f32::from(
            effect
                .amount
                .as_ref()
                .map_or(2, |value| game.amount(value, scope))
                .min(4),
        );
        let worth_of_one = |holder: Thing| {
            let kinds = TokenId::each(effect.kinds);
            let worths = kinds.map(|kind| match effect.verb {
                TokenVerb::Discard => -self.cost_of_losing(holder, kind),
                TokenVerb::Gain | TokenVerb::Distribute(_) => self.worth_of_gaining(holder, kind),
            });
            worths.reduce(f32::max).unwrap_or(0.0)
        };

        let holders = game.select(things, scope).into_iter();
        let worths = holders
            .filter(|&holder| game.token_effect_applies(holder, effect, scope))
            .map(worth_of_one);
        amount
            * match &effect.verb {
                TokenVerb::Distribute(chooser) => {
                    self.as_chosen_by(game.decider(chooser, scope), &mut worths.chain([0.0]))
                }
                TokenVerb::Gain | TokenVerb::Discard => worths.sum(),
            }
    }
}
