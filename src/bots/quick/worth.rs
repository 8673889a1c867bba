//! What effects are worth to a side, in points of damage, read from the effects alone.

use super::judge::Judge;
use super::shots::fights_only_in_melee;
use super::tokens::TOKEN;
use super::trials::DECISIVE;
use crate::bots::route::{Route, expected_successes};
use crate::engine::{FigureId, Game, Held, Holder, Scope, Source, Thing};
use crate::model::{
    Adjustment, AttackOrder, Bonus, Colour, Cost, Currency, Deck, Deployment, Dial, Effect, EffectKind, Extent, FACES,
    FigureEffect, Harm, Prize, Recruits, Reward, Role, RuleId, SetEffect, Side, Stat, Symbol, Test, Things, TurnPlace,
    Verb,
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
const MOVEMENT: f32 = 0.2;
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

    /// What the effect is worth to the figure's own side.
    fn benefit_of_acting(&self, thing: Thing, effect: &FigureEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let Some(id) = thing.figure() else { return 0.0 };

        match effect {
            // Two figures who may each shoot first would go on interrupting each other for ever.
            FigureEffect::PerformAttack(_) if game.is_about_to_roll(thing) => -ATTACK,
            FigureEffect::PerformAttack(order) => self.worth_of_ordered_attack(id, order, scope),
            FigureEffect::PerformMove => self.worth_of_moving(id, game.stat(id, Stat::Speed)),
            FigureEffect::GainMovement(value) if let lost @ ..0 = game.value(value, scope) => MOVEMENT * lost as f32,
            FigureEffect::GainMovement(value) | FigureEffect::Shift(None, value) => {
                self.worth_of_moving(id, game.amount(value, scope))
            }
            FigureEffect::LoseOne(conditions) => {
                let held = (game.figure(id).conditions & *conditions).positions();
                held.map(|index| worth_of_losing(game, index))
                    .reduce(f32::max)
                    .unwrap_or(0.0)
            }
            FigureEffect::DrawSupply
            | FigureEffect::ExhaustClassCard
            | FigureEffect::ReadyClassCard
            | FigureEffect::PerformInteraction => 1.0,
            FigureEffect::SearchSupply(_) => 1.8,
            FigureEffect::PerformRest => {
                0.45 * f32::from(game.figure(id).strain.saturating_add(game.figure(id).damage).min(4))
            }
            // A figure is pulled to where it can be attacked.
            FigureEffect::PushTo(..) => -1.0,
            FigureEffect::Shift(Some(_), _) | FigureEffect::ScoutSupply | FigureEffect::Test(_) => 0.0,
        }
    }

    /// An attack that a friend is told to make is worth that friend's best shot. A figure's own may follow a move.
    fn worth_of_ordered_attack(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> f32 {
        let game = self.game;
        let is_a_friends = game.figure(id).side == self.side && scope.bearer() != Some(id);
        if is_a_friends && order.targets.is_none() {
            return self.plain_shot(id).map_or(0.0, |shot| shot.0);
        }

        // An attack that is ordered must be made, even if the side's own token is all that there is to shoot at.
        let is_own_token = |it: Thing| it.object().is_some() && game.side_of(it) == Some(self.side);
        let mut own_tokens = game.possible_targets().filter(|&it| is_own_token(it));
        if own_tokens.any(|it| game.is_fair_game(id, it).is_ok()) && self.plain_shot(id).is_none() {
            return -ATTACK;
        }

        let in_melee = fights_only_in_melee(game, id);
        let is_named = |other: Thing| {
            order
                .targets
                .as_ref()
                .is_none_or(|it| game.includes(it, other, scope, Extent::InPlay))
        };
        let is_near = |&other: &Thing| {
            game.is_fair_game(id, other).is_ok()
                && game.distance(id.into(), other).is_some_and(|distance| distance <= 4)
                && is_named(other)
                && (in_melee || game.sees(id.into(), other))
        };
        let mut targets = game.possible_targets().filter(is_near);
        if game.figure(id).side != self.side {
            return targets.next().map_or(0.0, |_| ATTACK);
        }
        targets
            .map(|target| self.weights.extra_attack * self.enmity(target))
            .fold(0.0, f32::max)
    }

    /// A trooper who is in the fight already, or who must stand still to fire, has no use for a move.
    fn worth_of_moving(&self, id: FigureId, points: i16) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        let points = points.unsigned_abs();
        let Some(at) = figure.position.filter(|_| figure.side == self.side) else {
            return MOVEMENT * f32::from(points);
        };

        let has_a_task = self
            .last_jobs
            .iter()
            .any(|&(other, job)| other == id && !job.is_a_fight());
        if figure.is_hero || has_a_task {
            let pull = if has_a_task {
                0.8 * self.pull_at(self.outlook.urgency)
            } else {
                0.0
            };
            return pull.max(MOVEMENT) * f32::from(points);
        }
        let range = if game.is_rooted_by_attacking(id) { 6 } else { 3 };
        1.5 * MOVEMENT * f32::from(self.gap_to_enemy(at.anchor).saturating_sub(range).min(points))
    }

    /// What the change does for the thing itself.
    pub(super) fn benefit(&self, thing: Thing, set_effect: &SetEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let figure = thing.figure().map(|id| game.figure(id));
        let amount = |value| game.amount(value, scope);

        match set_effect {
            SetEffect::Suffer(..) | SetEffect::Recover(..) | SetEffect::Become(_) if !game.in_play(thing) => 0.0,
            SetEffect::Suffer(value, Harm::Strain) if figure.is_some_and(|it| it.is_hero) => {
                -self.weights.strain * f32::from(amount(value))
            }
            SetEffect::Suffer(value, _) => -self.worth_of_damage(thing, amount(value)),
            SetEffect::Recover(value, Harm::Damage) => 0.6 * f32::from(amount(value).min(game.damage(thing))),
            SetEffect::Recover(value, Harm::Strain) => {
                0.45 * f32::from(amount(value).min(figure.map_or(0, |it| it.strain.saturating_add(it.damage))))
            }
            SetEffect::Become(condition) if figure.is_some_and(|it| !it.conditions.has(*condition)) => {
                -worth_of_losing(game, condition.index())
            }
            SetEffect::Lose(conditions) => {
                let held = figure.map(|it| it.conditions & *conditions).unwrap_or_default();
                held.positions().map(|index| worth_of_losing(game, index)).sum()
            }
            SetEffect::Verb(Verb::Defeat | Verb::Remove | Verb::Destroy | Verb::Incapacitate) => {
                -2.5 - f32::from(game.health_left(thing).unwrap_or(0))
            }
            SetEffect::Activates(TurnPlace::Now) => 1.0,
            SetEffect::Activates(TurnPlace::Next) => -0.3,
            SetEffect::Activates(TurnPlace::With(_)) => 0.0,
            SetEffect::Verb(Verb::Exhaust) => -ATTACK,
            SetEffect::GainActions(value) if game.value(value, scope) < 0 => -ATTACK,
            SetEffect::Verb(Verb::Ready) | SetEffect::GainActions(_) => ATTACK,
            SetEffect::Verb(Verb::Heal) => {
                let is_down = figure.is_some_and(|it| it.wounded || it.incapacitated);
                0.6 * f32::from(game.damage(thing)) + if is_down { 3.0 * ATTACK } else { 0.0 }
            }
            SetEffect::TurnCards { face_down: true, .. } => -2.0 * ATTACK,
            SetEffect::TurnCards { .. } => {
                let is_its_own = |held: &&Held| thing.figure().map(Holder::Figure) == Some(held.holder);
                ATTACK
                    * game
                        .held()
                        .iter()
                        .filter(is_its_own)
                        .filter(|held| held.face_down)
                        .count() as f32
            }
            SetEffect::Grant(bonuses) => bonuses
                .iter()
                .map(|bonus| worth_of_bonus(&game.sized(bonus, scope)))
                .sum(),

            // These are worth only what they do for a route.
            SetEffect::Verb(
                Verb::Activate
                | Verb::Deactivate
                | Verb::Open
                | Verb::Close
                | Verb::Rebuild
                | Verb::Reveal
                | Verb::Conceal
                | Verb::Discard,
            )
            | SetEffect::Become(_)
            | SetEffect::Lock(_)
            | SetEffect::Unlock(_)
            | SetEffect::Escape
            | SetEffect::Join(_)
            | SetEffect::Attackable { .. }
            | SetEffect::Retrievable { .. }
            | SetEffect::Take(_)
            | SetEffect::Drop(_)
            | SetEffect::Claim(_)
            | SetEffect::Tokens(_)
            | SetEffect::Swap(_)
            | SetEffect::Lay(_)
            | SetEffect::Lift(_) => 0.0,
        }
    }

    /// What this much damage to the victim is worth to the side that deals it.
    pub(super) fn worth_of_damage(&self, victim: Thing, amount: i16) -> f32 {
        let left = self.game.health_left(victim).unwrap_or(0);
        let defeat = if (1..=amount).contains(&left) {
            self.worth_of_defeat(victim)
        } else {
            0.0
        };
        f32::from(amount.min(left)) + defeat
    }
}

fn worth_of_bonus(bonus: &Bonus) -> f32 {
    match *bonus {
        Bonus::Stat(Stat::Health, amount) => 0.8 * f32::from(amount),
        Bonus::Stat(_, amount) | Bonus::Symbol(_, amount) | Bonus::Dice(_, amount) | Bonus::Cleave(amount) => {
            1.5 * f32::from(amount)
        }
        Bonus::Inflict(_) | Bonus::Surge(_) | Bonus::Keyword(_) | Bonus::Scaled(_) => 1.5,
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
