//! What effects are worth to a side, in points of damage, read from the effects alone.

use super::judge::Judge;
use super::tokens::TOKEN;
use super::trials::DECISIVE;
use crate::bots::route::{Route, expected_successes};
use crate::engine::{FigureId, Game, Scope, Source, Thing};
use crate::model::{
    Adjustment, Colour, Cost, Currency, Deck, Deployment, Dial, Effect, EffectKind, Extent, FACES, FigureEffect, Prize,
    Recruits, Reward, Role, RuleId, SetEffect, Side, Symbol, Test, Things, Verb,
};

/// The worth assumed for a gain that comes later, and is not worked out.
const LASTING: f32 = 2.5;
/// The worth assumed for a rule that one of the side's own cards puts in force, when no more is known of it.
const STANDING_RULE: f32 = 0.6;
pub(super) const THREAT: f32 = 0.9;
pub(super) const ATTACK: f32 = 2.4;
/// The worth of giving an enemy a harmful condition.
pub(super) const HARMFUL: f32 = 1.3;
/// The worth of a movement point to a figure with nowhere much to go.
pub(super) const MOVEMENT: f32 = 0.2;
/// The worth of an effect that is on the side's route.
pub(super) const HELPFUL: f32 = 20.0;
/// What a wave or a group that cannot be looked up is taken to cost.
const USUAL_GROUP: f32 = 6.0;
const DEEPEST: u8 = 5;

impl Judge<'_, '_> {
    pub(super) fn worth_of_rule(&self, source: Source, scope: &Scope) -> f32 {
        let rule = self.game.rule_index().rule(source.rule);
        self.worth(&rule.body, scope, 0) - self.price(&rule.costs, scope)
    }

    pub(super) fn price(&self, costs: &[Cost], scope: &Scope) -> f32 {
        let each = |currency| match currency {
            Currency::Threat if self.outlook.route.threat > 0 => 3.0 * THREAT,
            Currency::Threat if self.is_last_round() => 0.1,
            Currency::Threat => THREAT,
            // A hero in a race keeps strain for moving.
            Currency::Strain => self
                .price_of_strain()
                .max(self.weights.strain_in_a_race * self.pull_at(self.outlook.urgency).min(2.0)),
            Currency::Movement => 0.5,
            Currency::Credit => 0.01,
            Currency::Influence => 1.0,
            Currency::Surge | Currency::Token => 0.1,
        };
        let price = |cost: &Cost| match cost {
            Cost::Tokens(value, _) => 0.3 * TOKEN * f32::from(self.game.amount(value, scope)),
            Cost::Exhaust | Cost::ExhaustWeapon(_) => 0.1,
            Cost::Deplete | Cost::Discard => 1.2,
            Cost::Pay(value, currency) => f32::from(self.game.amount(value, scope)) * each(*currency),
        };
        costs.iter().map(price).sum()
    }

    pub(super) fn worth(&self, block: &[Effect], scope: &Scope, depth: u8) -> f32 {
        if depth > DEEPEST {
            return 0.0;
        }
        let each = |effect| self.worth_to_routes(effect, scope) + self.worth_of_effect(effect, scope, depth);
        block.iter().map(each).sum()
    }

    fn worth_to_routes(&self, effect: &Effect, scope: &Scope) -> f32 {
        let game = self.game;
        if scope
            .source
            .is_some_and(|source| game.rule_index().card_of(source.rule).is_some())
        {
            return 0.0;
        }

        let subjects = match &effect.kind {
            EffectKind::Alter(things, SetEffect::Take(loads) | SetEffect::Drop(loads)) => Some((things, Some(loads))),
            EffectKind::Alter(things, _) | EffectKind::Direct(things, _) | EffectKind::Place { things, .. } => {
                Some((things, None))
            }
            EffectKind::Change(Dial::Variable(slot), ..) => slot.owner.as_ref().map(|things| (things, None)),
            _ => None,
        };
        let is_done_to = |thing| {
            subjects.is_none_or(|(things, loads)| game.includes(loads.unwrap_or(things), thing, scope, Extent::All))
        };
        let helps = |route: &Route| {
            route
                .helpful
                .iter()
                .any(|&(span, thing)| span == effect.span && thing.is_none_or(is_done_to))
        };

        // Damage is on a route to `all heroes are wounded`, but it has a worth of its own.
        if matches!(effect.kind, EffectKind::Alter(_, SetEffect::Suffer(..))) {
            return 0.0;
        }
        let rival = &self.outlook.rival;
        let gain = f32::from(u8::from(helps(&self.outlook.route))) + 0.5 * f32::from(u8::from(helps(&rival.defence)));
        HELPFUL * (gain - 0.75 * f32::from(u8::from(helps(&rival.route))))
    }

    /// There is no catch-all arm here, so a new effect does not compile until the bot knows what it is worth.
    fn worth_of_effect(&self, effect: &Effect, scope: &Scope, depth: u8) -> f32 {
        let game = self.game;
        if let Some(worth) = game.skirmish().and_then(|_| self.worth_on_a_command(effect, scope)) {
            return worth;
        }
        let imperial = if self.side == Side::Imperial { 1.0 } else { -1.0 };
        let inner = |block: &[Effect], scope: &Scope| self.worth(block, scope, depth + 1);
        let best_for =
            |chooser, worths: &mut dyn Iterator<Item = f32>| self.as_chosen_by(game.decider(chooser, scope), worths);

        match &effect.kind {
            // A card's owner picks where its rubble or shield goes, so it is taken to be of some use.
            EffectKind::Alter(_, SetEffect::Lay(_)) if game.owner(scope) == Some(self.side) => 0.6,
            EffectKind::Change(Dial::Threat, adjustment, value) => {
                let amount = f32::from(game.amount(value, scope));
                let gain = match adjustment {
                    Adjustment::Increase => amount,
                    Adjustment::Decrease => -amount.min(game.threat() as f32),
                    Adjustment::Set => amount - game.threat() as f32,
                };
                imperial * gain * if self.is_last_round() { 0.1 } else { THREAT }
            }
            EffectKind::Change(Dial::CardTokens, Adjustment::Increase, _) => 0.9,
            EffectKind::Deploy(deployment) if deployment.leader.is_none() => self.worth_of_deploying(deployment),
            EffectKind::Reinforce(..) => imperial * THREAT * 2.3,
            EffectKind::OptionalDeployment(_) => imperial * 0.15 * game.threat() as f32,
            EffectKind::Alter(things, SetEffect::Verb(Verb::Defeat)) if self.would_concede(things, scope) => -HELPFUL,
            EffectKind::Alter(things, SetEffect::Tokens(effect)) => self.worth_of_token_effect(things, effect, scope),
            EffectKind::Alter(things, set_effect) => {
                self.sum(things, scope, |thing| self.benefit(thing, set_effect, scope))
            }
            EffectKind::Direct(things, FigureEffect::Test(test)) => {
                let chance = self.chance_of_passing(things, test, scope);
                let mut passed = *scope;
                passed.rolled[Scope::SUCCESSES] = 1;
                chance * inner(&test.pass, &passed) + (1.0 - chance) * inner(&test.fail, scope)
            }
            EffectKind::Direct(things, FigureEffect::PerformAttack(order))
                if let Some(controller) = &order.controller =>
            {
                let can_attack = |id: &FigureId| game.has_ordered_attack(*id, order, scope);
                let attacks = game
                    .select(things, scope)
                    .into_iter()
                    .filter_map(Thing::figure)
                    .filter(can_attack)
                    .count();
                let ours = if game.decider(controller, scope) == Some(self.side) {
                    1.0
                } else {
                    -1.0
                };
                ours * 1.5 * ATTACK * attacks as f32
            }
            EffectKind::Deploy(deployment) => self.worth_of_companion(deployment, scope),
            EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) if game.mission().card(*card).deck == Deck::Form => {
                imperial * LASTING
            }
            EffectKind::Direct(things, figure_effect) => {
                let each = |thing| self.allegiance(thing) * self.benefit_of_acting(thing, figure_effect, scope);
                game.select(things, scope).into_iter().map(each).sum()
            }
            EffectKind::Roll(dice, body) => inner(
                body,
                &Scope {
                    rolled: mean_roll(game, dice),
                    ..*scope
                },
            ),
            EffectKind::Choose(chooser, options) => {
                let on_offer = options.iter().filter(|option| game.is_on_offer(option, scope));
                best_for(chooser, &mut on_offer.map(|option| inner(&option.body, scope)))
            }
            EffectKind::May(chooser, option) => {
                let taken = inner(&option.body, scope) - self.price(&option.costs, scope);
                best_for(chooser, &mut [taken, 0.0].into_iter())
            }
            EffectKind::Pick(chooser, things, local, body) => {
                let members = game.select(things, scope).into_iter();
                best_for(
                    chooser,
                    &mut members.map(|thing| inner(body, &scope.with(*local, thing))),
                )
            }
            EffectKind::ForEach(_, things, local, body) => game
                .select(things, scope)
                .into_iter()
                .map(|thing| inner(body, &scope.with(*local, thing)))
                .sum(),
            EffectKind::If(branches, otherwise) => {
                let taken = branches.iter().find(|branch| game.holds(&branch.0, scope));
                inner(taken.map_or(otherwise, |branch| &branch.1), scope)
            }
            EffectKind::Trigger(id) => match game.mission().rule(*id).role {
                Role::Ending(winner) if winner == Some(self.side) => DECISIVE,
                Role::Ending(_) => -DECISIVE,
                _ => inner(&game.mission().rule(*id).body, scope),
            },
            EffectKind::TriggerAbility(_) => ATTACK,
            // The clock nearly always runs against the Rebels.
            EffectKind::Change(Dial::Round, _, rounds) => {
                imperial * 4.0 * ATTACK * f32::from(game.amount(rounds, scope))
            }
            EffectKind::ReadyCard(_) => 1.0,
            EffectKind::AddToHand(_) => imperial * LASTING,
            EffectKind::Enact(_) if self.owns_agenda_of(scope) => LASTING,
            EffectKind::Enact(rules) if self.owns_upgrade_of(scope) => self.worth_of_enacting(rules, scope, depth),
            EffectKind::Place { .. } if self.owns_upgrade_of(scope) => 2.0 * MOVEMENT,
            EffectKind::PlayerEffect(seat, player_effect) => self.worth_of_player_effect(*seat, player_effect, scope),
            EffectKind::EachPlayer(body) => Side::PLAYERS
                .into_iter()
                .map(|side| {
                    inner(
                        body,
                        &Scope {
                            player: Some(side),
                            ..*scope
                        },
                    )
                })
                .sum(),
            EffectKind::Cancel => 1.5,
            EffectKind::RollEffect(roll_effect) => self.worth_of_roll_effect(roll_effect, scope, depth),

            // These are worth only what they do for a route.
            EffectKind::Change(Dial::CardTokens | Dial::Variable(_), ..)
            | EffectKind::Place { .. }
            | EffectKind::Enact(_)
            | EffectKind::Redirect(_)
            | EffectKind::Say(_)
            | EffectKind::Manual(_)
            | EffectKind::Reward(_)
            | EffectKind::ShowHand => 0.0,
        }
    }

    /// The worth of the option that is best for the chooser, or the mean if chance chooses.
    pub(super) fn as_chosen_by(&self, chooser: Option<Side>, worths: &mut dyn Iterator<Item = f32>) -> f32 {
        let chosen = match chooser {
            Some(side) if side.player() == self.side => worths.reduce(f32::max),
            Some(_) => worths.reduce(f32::min),
            None => {
                let (sum, count) = worths.fold((0.0, 0.0), |(sum, count), worth| (sum + worth, count + 1.0));
                (count > 0.0).then(|| sum / count)
            }
        };
        chosen.unwrap_or(0.0)
    }

    fn sum(&self, things: &Things, scope: &Scope, each: impl Fn(Thing) -> f32) -> f32 {
        self.game
            .select(things, scope)
            .into_iter()
            .map(|thing| self.sympathy(thing) * each(thing))
            .sum()
    }

    /// 1 for the side's own figures, and -1 for the enemy's.
    fn allegiance(&self, thing: Thing) -> f32 {
        match self.game.side_of(thing) {
            Some(side) if side == self.side => 1.0,
            Some(Side::Neutral) | None => 0.0,
            Some(_) => -1.0,
        }
    }

    /// Whether these are all the figures that the side has, and the enemy wins by defeating them.
    fn would_concede(&self, things: &Things, scope: &Scope) -> bool {
        let doomed = self.game.select(things, scope);
        let is_wanted = |thing| self.game.skirmish().is_some() || self.outlook.stake_in_guarding(thing) > 0.0;
        self.ours().next().is_some()
            && self
                .ours()
                .map(Thing::Figure)
                .all(|it| doomed.contains(&it) && is_wanted(it))
    }

    /// A companion that is in play already gains little by coming again.
    fn worth_of_companion(&self, deployment: &Deployment, scope: &Scope) -> f32 {
        let game = self.game;
        let is_it = |card| matches!(&deployment.recruits, Recruits::Cards(cards) if cards.contains(&card));
        if game
            .figures()
            .iter()
            .any(|figure| figure.on_map() && is_it(figure.card))
        {
            return -0.1;
        }
        let leaders = deployment.leader.iter().flat_map(|leader| game.select(leader, scope));
        leaders
            .take(1)
            .map(|leader| 2.0 * LASTING * self.allegiance(leader))
            .sum()
    }

    fn worth_of_deploying(&self, deployment: &Deployment) -> f32 {
        let game = self.game;
        let card = match &deployment.recruits {
            Recruits::Cards(cards) => cards.first().copied(),
            Recruits::Group(name) => game
                .mission()
                .setup
                .groups
                .iter()
                .find(|it| it.name == Some(*name))
                .map(|it| it.card),
            Recruits::Wave => None,
        };
        let profile = card.map(|card| game.rule_index().profile(card));

        let cost = profile
            .filter(|profile| profile.cost > 0)
            .map_or(USUAL_GROUP, |profile| profile.cost.into());
        match profile.map_or(Side::Imperial, |profile| profile.side()) {
            Side::Neutral => 0.0,
            side if side == self.side => 1.15 * THREAT * cost,
            _ => -1.15 * THREAT * cost,
        }
    }

    fn chance_of_passing(&self, things: &Things, test: &Test, scope: &Scope) -> f32 {
        let Some(id) = self.game.select(things, scope).into_iter().find_map(Thing::figure) else {
            return 0.5;
        };
        let successes = test
            .attributes
            .iter()
            .map(|&it| expected_successes(self.game, id, it))
            .fold(0.0, f32::max);
        let needed = test
            .successes
            .as_ref()
            .map_or(1, |value| self.game.amount(value, scope));
        (0.6 * successes / f32::from(needed.max(1))).min(0.9)
    }

    /// Whether the rule is on a class card, item or reward that the side holds.
    fn owns_upgrade_of(&self, scope: &Scope) -> bool {
        let is_on_a_held_card = scope.source.is_some_and(|source| source.held.is_some());
        is_on_a_held_card && self.game.skirmish().is_none() && self.game.owner(scope) == Some(self.side)
    }

    /// What a card's lasting rules will do: what their effects would do now, less a share for the chance that they never
    /// fire. A standing rule is taken to be of some small use.
    fn worth_of_enacting(&self, rules: &[RuleId], scope: &Scope, depth: u8) -> f32 {
        let rule_index = self.game.rule_index();
        let enacting = scope.source.map(|source| source.rule);

        let mut worth = 0.0;
        for &id in rules {
            let rule = rule_index.rule(rule_index.sibling(enacting, id));
            worth += match rule.role {
                Role::Until => 0.0,
                Role::Standing { .. } => STANDING_RULE,
                _ => 0.7 * self.worth(&rule.body, scope, depth + 1).max(STANDING_RULE),
            };
        }
        worth
    }

    /// What a side's own Agenda card puts in force is taken to be for its good.
    fn owns_agenda_of(&self, scope: &Scope) -> bool {
        let game = self.game;
        let held = scope
            .source
            .and_then(|source| source.held)
            .map(|held| game.held()[held.index()].card);
        let upgrade = held.and_then(|card| game.mission().card(card).upgrade.as_ref());
        upgrade.is_some_and(|upgrade| upgrade.agenda.is_some() && upgrade.side == self.side)
    }
}

/// The mean damage, surges and blocks of the dice, each to the nearest whole number.
fn mean_roll(game: &Game, dice: &[Colour]) -> [i16; 4] {
    let mean = |symbol| {
        let faces = dice
            .iter()
            .flat_map(|&colour| game.mission().catalog.dice.faces(colour));
        faces.fold(FACES as i16 / 2, |sum, face| sum.saturating_add(face[symbol])) / FACES as i16
    };
    [mean(Symbol::Damage), mean(Symbol::Surge), mean(Symbol::Block), 0]
}

/// What losing a condition is worth to the figure that has it.
pub(super) fn worth_of_losing(game: &Game, condition: usize) -> f32 {
    if game.mission().catalog.conditions[condition].harmful {
        HARMFUL
    } else {
        -1.2
    }
}
