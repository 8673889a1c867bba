//! What Command cards and a skirmish's own decisions are worth, in points of damage.

use super::judge::Judge;
use super::worth::{ATTACK, HARMFUL};
use crate::engine::{Choice, Question, Scope, Thing};
use crate::model::{
    Binding, Bonus, CardId, Effect, EffectKind, FigureEffect, Filter, PlayerEffect, Relation, Restraint, RollEffect,
    RuleId, Seat, SetEffect, Sort, Symbol, Timing, Verb, walk_effects,
};

const POINT: f32 = 1.0;
const CARD: f32 = 0.7;
/// The worth of keeping a card that would add nothing to an attack.
const SAVING: f32 = 0.1;
/// The worth assumed for an addition to an attack that is not worked out.
const EDGE: f32 = 0.3;
/// The worth assumed for a rule that a card puts in force.
const LASTING_RULE: f32 = 1.0;
/// With no enemy nearer than this, there is no fight to spend a card on, and a turn is better passed.
pub(super) const FRAY: u16 = 6;
/// With more cards than this, the bottom of the deck will never be drawn.
const SPARE_DECK: usize = 8;

impl Judge<'_, '_> {
    pub(super) fn worth_of_player_effect(&self, seat: Seat, player_effect: &PlayerEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let Some((side, player_state)) = game
            .seated(seat, scope)
            .and_then(|side| Some((side, game.player_state(side)?)))
        else {
            return 0.0;
        };
        let (hand, deck) = (player_state.hand.len() as f32, player_state.deck.len() as f32);
        let number = |value| f32::from(game.amount(value, scope));
        let to_that_side = match player_effect {
            PlayerEffect::Score(points) => POINT * game.value(points, scope) as f32,
            PlayerEffect::Draw { count, keeping } => {
                CARD * number(count).min(deck).min(keeping.map_or(deck, f32::from))
            }
            PlayerEffect::Discard { count, .. } => -CARD * number(count).min(hand),
            PlayerEffect::Shuffle => -CARD * hand,
            PlayerEffect::Borrow => {
                let discards = game
                    .player_state(side.rival())
                    .into_iter()
                    .flat_map(|other| &other.discards);
                let is_of_use = { discards }.any(|held| self.could_play(game.held()[held.index()].card));
                if is_of_use { 2.0 * CARD } else { 0.0 }
            }
            PlayerEffect::TakeInitiative if game.players_in_order()[0] != side && self.is_in_the_fray(scope) => {
                1.2 * ATTACK
            }
            PlayerEffect::TakeInitiative => 0.0,
            PlayerEffect::Restrain(Restraint::Playing) => -0.5 * CARD * hand,
            PlayerEffect::Restrain(Restraint::Drawing) => -CARD * (game.cards_due(side) as f32).min(deck),
            PlayerEffect::Restrain(Restraint::Activating) => {
                if self.is_in_the_fray(scope) {
                    -1.0
                } else {
                    0.1
                }
            }
            PlayerEffect::AttackWith(..) => ATTACK,
        };
        if side == self.side { to_that_side } else { -to_that_side }
    }

    /// Whether the card could still be played this round, by a figure that has yet to finish its turn.
    fn could_play(&self, card: CardId) -> bool {
        let game = self.game;
        let has_a_moment = game.rule_index().rules_of(card).iter().any(|&key| {
            let moments = || {
                game.rule_index()
                    .rule(key)
                    .triggers
                    .iter()
                    .filter_map(|trigger| trigger.moment())
            };
            moments().next().is_none() || moments().any(|moment| moment.timing != Timing::RoundStarts)
        });
        let is_free = game
            .mission()
            .card(card)
            .command()
            .is_some_and(|command| command.user.is_none());
        has_a_moment
            && (is_free
                || self
                    .ours()
                    .any(|id| game.can_activate(id).is_ok() && game.suits(id, card)))
    }

    /// Whether the rule's bearer is near an enemy. If the rule has no bearer, any of the side's figures counts.
    fn is_in_the_fray(&self, scope: &Scope) -> bool {
        let game = self.game;
        let concerned = self
            .ours()
            .filter(|&id| scope.bearer().is_none_or(|bearer| bearer == id));
        concerned
            .filter_map(|id| game.figure(id).position)
            .any(|at| self.gap_to_enemy(at.anchor) <= FRAY)
    }

    /// The worth of an effect that counts differently on a Command card, which is played only once. Otherwise `None`.
    pub(super) fn worth_on_a_command(&self, effect: &Effect, scope: &Scope) -> Option<f32> {
        let game = self.game;
        game.command_played_by(scope.source?)?;
        Some(match &effect.kind {
            EffectKind::Enact(_) | EffectKind::Alter(_, SetEffect::Verb(Verb::Ready))
                if !self.is_in_the_fray(scope) =>
            {
                0.0
            }
            EffectKind::Enact(_) => LASTING_RULE,
            EffectKind::Place { things, .. } => {
                let fallen = game
                    .select(things, scope)
                    .into_iter()
                    .find(|&thing| !game.in_play(thing));
                f32::from(fallen.and_then(|thing| game.health(thing))?)
            }
            // It is an attack like any other, so it is worth the best that the figure has, and then its extras.
            EffectKind::Direct(who, FigureEffect::PerformAttack(order)) if !order.extras.is_empty() => {
                let attacker = game.select(who, scope).into_iter().find_map(Thing::figure)?;
                let is_active = game.activation()?.figure == attacker;
                let (plain, target) = match is_active.then(|| self.plain_shot(attacker)).flatten() {
                    Some((worth, Choice::Attack { target, .. })) => (worth, Some(target)),
                    _ if is_active => return Some(0.0),
                    _ => (ATTACK, None),
                };
                let extra = |extra| self.worth_of_extra(extra, scope, plain, target);
                plain + order.extras.iter().map(extra).sum::<f32>() - SAVING
            }
            _ => return None,
        })
    }

    /// What an effect adds to an attack that is worth `plain` without it.
    fn worth_of_extra(&self, extra: &Effect, scope: &Scope, plain: f32, target: Option<Thing>) -> f32 {
        let game = self.game;
        let of_bonus = |bonus: &Bonus| {
            if let Bonus::Symbol(Symbol::Damage, n) = bonus.unit() {
                f32::from(*n)
            } else {
                EDGE
            }
        };
        let cancels = |&id: &RuleId| {
            let effects = game
                .rule_index()
                .effects(game.rule_index().sibling(scope.source.map(|source| source.rule), id));
            effects.iter().any(|effect| matches!(effect.kind, EffectKind::Cancel))
        };
        match &extra.kind {
            EffectKind::RollEffect(RollEffect::Apply(bonuses)) => bonuses.iter().map(of_bonus).sum(),
            // The card trades the damage for something else, which is taken to be a condition.
            EffectKind::Enact(rules) if rules.iter().any(cancels) => HARMFUL - plain,
            _ => target
                .and_then(|target| self.worth_of_splash(extra, scope, target))
                .unwrap_or(EDGE),
        }
    }

    /// The worth of an effect on the figures round the target. Returns `None` for any other effect.
    fn worth_of_splash(&self, extra: &Effect, scope: &Scope, target: Thing) -> Option<f32> {
        let game = self.game;
        let is_round_it = |filter: &Filter| {
            matches!(filter, Filter::Relation(Relation::Adjacent | Relation::OnOrAdjacent, centre)
                if centre.is(Binding::TargetSpace) || centre.is(Binding::Target))
        };
        let (victims, mut worth) = (game.blast_victims(target, *game.covers(target).first()?), None);
        walk_effects(std::slice::from_ref(extra), &mut |effect| match &effect.kind {
            EffectKind::Alter(things, set_effect) if things.filters.iter().any(is_round_it) => {
                let each = |&victim: &Thing| {
                    // A friend who is caught has the rest of a turn to lose.
                    let sympathy = self.sympathy(victim);
                    (sympathy + 2.0 * sympathy.max(0.0)) * self.benefit(victim, set_effect, scope)
                };
                *worth.get_or_insert(0.0) += victims.iter().map(each).sum::<f32>();
            }
            _ => {}
        });
        worth
    }

    /// The worth of a choice that only a skirmish has. Returns `None` for any other choice.
    pub(super) fn worth_of_skirmish_choice(&self, question: Question, choice: Choice) -> Option<f32> {
        let game = self.game;
        let points = |card| {
            game.mission()
                .card(card)
                .command()
                .map(|command| f32::from(command.points))
        };
        match (question, choice) {
            (_, Choice::Side(side)) => Some(f32::from(u8::from(side == self.side))),
            (_, Choice::Group(group)) => Some(game.rule_index().profile(game.group(group).card).cost.into()),
            (Question::Discard, Choice::Card(card)) => points(card).map(|points| -points),
            (Question::Borrow, Choice::Card(card)) => {
                points(card).map(|points| if self.could_play(card) { points } else { -1.0 })
            }
            (Question::Strain(id, amount), Choice::Number(cards)) => {
                let survives = game.health_left(id.into())? > amount - i16::from(cards);
                let each = if game.player_state(self.side)?.deck.len() > SPARE_DECK {
                    0.1
                } else {
                    -0.1
                };
                Some(f32::from(u8::from(survives)) * ATTACK + each * f32::from(cards))
            }
            _ => None,
        }
    }

    /// How near the zone is to what scores.
    pub(super) fn worth_of_zone(&self, zone: usize) -> f32 {
        let (game, map) = (self.game, &self.game.mission().map);
        let spaces: Vec<_> = crate::model::spaces_in(&map.zones[zone].spaces).collect();

        let mut worth = 0.0;
        for id in map.object_ids().filter(|&id| game.in_play(id.into())) {
            let share = match map.object(id).sort {
                Sort::Token | Sort::Crate => 1.0,
                Sort::Terminal => 0.5,
                _ => continue,
            };
            if let Some(&space) = game.covers(id.into()).first() {
                worth -= share * f32::from(self.outlook.atlas.to_space(space).from(&spaces).min(30));
            }
        }
        worth
    }
}
