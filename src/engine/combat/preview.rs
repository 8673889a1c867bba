//! What an attack would have if it were made now, with the abilities that its players would use.

use super::targeting::{Aim, Shot};
use crate::engine::rules::interest::Interest;
use crate::engine::{FigureId, Game, RuleKey, Scope, Source, Thing};
use crate::ids::Bits;
use crate::model::{
    Amount, Bonus, Colour, Cond, CondKind, Cost, Currency, EffectKind, Role, RollEffect, Rule, Symbols, Timing, Value,
};

const STEPS: [Timing; 4] = [Timing::Pool, Timing::Reroll, Timing::Modify, Timing::Surges];

/// An attack before its dice are rolled.
#[derive(Default)]
pub(crate) struct Preview<'t> {
    pub dice: Vec<Colour>,
    /// The dice whose colour the attacker will pick.
    pub free_dice: usize,
    pub bonus: Symbols,
    /// The cost and the gain of each surge ability.
    pub surges: Vec<(i16, Symbols)>,
    /// How many attack dice the attacker may roll again.
    pub rerolls: u8,
    /// The titles of the rules that are counted. `left_out` has those of the others that could act.
    pub counted: Vec<&'t str>,
    pub left_out: Vec<&'t str>,
}

impl<'t> Game<'t> {
    /// Sets the attack up on a copy of the game, and rolls nothing. A secret rule is neither counted nor named.
    pub(crate) fn preview(&self, attacker: FigureId, target: Thing, aim: Aim, distance: u16) -> Option<Preview<'t>> {
        let space = *self.covers(target).first()?;
        let mut trial = self.clone();
        trial.open_attack(attacker, target, aim, Shot { space, distance }, None);
        let (bonuses, blocks) = trial.opening_bonuses(Some(attacker), Some(target), aim.weapon);
        for bonus in bonuses {
            trial.apply_bonus(bonus);
        }

        let mut preview = Preview::default();
        for step in STEPS {
            let mut sources = Vec::new();
            trial.each_source([Some(attacker), target.figure()], Interest::in_timing(step), |source| {
                if trial.is_public(source.rule) && trial.meets_attack(source, step, Some(attacker), Some(target)) {
                    sources.push(source);
                }
            });
            for source in sources {
                trial.preview_rule(source, &mut preview);
            }
        }

        let roll = trial.attack_roll()?;
        let attack = roll.attack.as_ref()?;
        preview.dice = roll.dice.iter().map(|die| die.face.colour).collect();
        preview.free_dice = attack.free_dice.max(0) as usize;
        preview.bonus = roll.bonus;
        preview.bonus += blocks;
        let printed = attack.surges.iter().map(|(surge, _)| (surge.cost, surge.tally));
        preview.surges.extend(printed);
        Some(preview)
    }

    fn is_public(&self, key: RuleKey) -> bool {
        match self.rule_index.card_of(key) {
            Some(card) => !self.mission().card(card).is_secret() && !self.rule_index.rule(key).secret,
            None => !self.rule_index.secrecy.is_secret(key) && !self.rule_index.secrecy.is_unannounced(key),
        }
    }

    /// Plays what a rule does to the roll, if the rule is sure to act or costs its owner nothing that lasts.
    fn preview_rule(&mut self, source: Source, preview: &mut Preview<'t>) {
        let rule = self.rule_index.rule(source.rule);
        let scope = self.surge_scope(source);
        let (surge_costs, other_costs): (Vec<&Cost>, Vec<&Cost>) = rule
            .costs
            .iter()
            .partition(|cost| matches!(cost, Cost::Pay(_, Currency::Surge)));
        let waits_for_dice = rule.guard.as_ref().is_some_and(reads_results);
        if !self.within_limit(source, &scope)
            || !other_costs
                .iter()
                .all(|&cost| self.can_pay(std::slice::from_ref(cost), &scope))
            || !waits_for_dice && !self.allows(rule.guard.as_ref(), &scope)
        {
            return;
        }

        let is_optional = matches!(rule.role, Role::Ability);
        let is_used = !is_optional || other_costs.iter().all(|cost| matches!(cost, Cost::Exhaust));
        let effects = self
            .countable_effects(rule, &scope)
            .filter(|_| is_used && !waits_for_dice);
        let names = if effects.is_some() {
            &mut preview.counted
        } else {
            &mut preview.left_out
        };
        if changes_the_roll(rule) && !rule.title.is_empty() && !names.contains(&rule.title.as_str()) {
            names.push(&rule.title);
        }
        let Some(effects) = effects else { return };

        let before = self.current_roll().map(|roll| roll.bonus).unwrap_or_default();
        for effect in effects {
            match effect {
                RollEffect::Reroll(_, dice) => {
                    let count = if let Amount::Exactly(count) = dice.amount {
                        count
                    } else {
                        u8::MAX
                    };
                    preview.rerolls = preview.rerolls.saturating_add(count);
                }
                _ => self.roll_effect(effect, &scope),
            }
        }
        self.pay(
            rule.costs
                .iter()
                .find(|cost| matches!(cost, Cost::Exhaust))
                .map_or(&[], std::slice::from_ref),
            &scope,
        );

        // What a surge buys is only on offer, and so is taken off the roll again.
        if let Some(Cost::Pay(price, _)) = surge_costs.first() {
            let price = self.amount(price, &scope);
            if let Some(roll) = self.resolving.current_roll_mut() {
                let mut gain = std::mem::replace(&mut roll.bonus, before);
                gain -= before;
                preview.surges.push((price, gain));
            }
        }
    }

    /// What the rule does to the roll, or `None` if the odds cannot count some of that.
    fn countable_effects(&self, rule: &'t Rule, scope: &Scope) -> Option<Vec<&'t RollEffect>> {
        let attacking_side = self.figure(self.attack_roll()?.roller).side.player();
        let is_attackers = self.owner(scope).map(|side| side.player()) == Some(attacking_side);

        let mut effects = Vec::new();
        for effect in &rule.body {
            let is_countable = match &effect.kind {
                EffectKind::RollEffect(RollEffect::Afterwards(_)) => continue,
                EffectKind::RollEffect(RollEffect::Apply(bonuses)) => {
                    !bonuses.iter().filter_map(Bonus::scale).any(Value::counts_results)
                }
                EffectKind::RollEffect(RollEffect::ApplyValue(_, value)) => !value.counts_results(),
                EffectKind::RollEffect(RollEffect::Reroll(None, dice)) => {
                    is_attackers
                        && dice.amount != Amount::All
                        && Bits::of(&Colour::ATTACK).without(dice.colours).is_empty()
                }
                _ if crate::model::any_effect(std::slice::from_ref(effect), is_on_the_roll) => false,
                _ => continue,
            };
            match &effect.kind {
                EffectKind::RollEffect(roll_effect) if is_countable => effects.push(roll_effect),
                _ => return None,
            }
        }
        Some(effects)
    }
}

fn is_on_the_roll(effect: &EffectKind) -> bool {
    matches!(effect, EffectKind::RollEffect(it) if !matches!(it, RollEffect::Afterwards(_)))
}

fn changes_the_roll(rule: &Rule) -> bool {
    crate::model::any_effect(&rule.body, is_on_the_roll)
}

fn reads_results(cond: &Cond) -> bool {
    match &cond.kind {
        CondKind::Compare(left, _, right) => left.counts_results() || right.counts_results(),
        CondKind::Not(inner) => reads_results(inner),
        CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(reads_results),
        _ => false,
    }
}
