//! What Command cards and a skirmish's own decisions are worth, in points of damage.

use super::bot::Bot;
use super::task::Job;
use super::worth::ATTACK;
use crate::engine::{Choice, Game, Question, Scope, Thing};
use crate::model::{Alteration, Bonus, Direction, Effect, EffectKind, Restraint, Seat, Stratagem, Symbol, Tweak, Verb};

const POINT: f32 = 1.0;
const CARD: f32 = 0.7;
/// A rule that a card puts in force. What it would come to is not worked out.
const LASTING_RULE: f32 = 1.0;
/// With no enemy nearer than this, there is no fight to spend a card on, and a turn is better passed.
const FRAY: u16 = 6;
/// How far out of its way a figure goes for an objective.
const DETOUR: i32 = 8;
/// With more cards than this, the bottom of the deck will never be drawn.
const SPARE_DECK: usize = 8;

impl Bot {
    pub(super) fn worth_of_stratagem(&self, game: &Game, seat: Seat, stratagem: &Stratagem, scope: &Scope) -> f32 {
        let Some((side, commander)) = game.seated(seat, scope).and_then(|side| Some((side, game.commander(side)?)))
        else {
            return 0.0;
        };
        let (hand, deck) = (commander.hand.len() as f32, commander.deck.len() as f32);
        let number = |value| f32::from(game.amount(value, scope));
        let to_that_side = match stratagem {
            Stratagem::Score(points) => POINT * game.value(points, scope) as f32,
            Stratagem::Draw { count, keeping } => CARD * number(count).min(deck).min(keeping.map_or(deck, f32::from)),
            Stratagem::Discard { count, .. } => -CARD * number(count).min(hand),
            Stratagem::Shuffle => -CARD * hand,
            Stratagem::Borrow => 2.0 * CARD,
            Stratagem::TakeInitiative if game.players_in_order()[0] != side && self.is_in_the_fray(game, scope) => {
                1.2 * ATTACK
            }
            Stratagem::TakeInitiative => 0.0,
            Stratagem::Restrain(Restraint::Playing) => -0.5 * CARD * hand,
            Stratagem::Restrain(Restraint::Drawing) => -CARD * (game.cards_due(side) as f32).min(deck),
            Stratagem::Restrain(Restraint::Activating) => {
                if self.is_in_the_fray(game, scope) {
                    -1.0
                } else {
                    0.1
                }
            }
            Stratagem::AttackWith(..) => ATTACK,
        };
        if side == self.side { to_that_side } else { -to_that_side }
    }

    /// Whether the rule's figure is near an enemy, or any of ours if it has none.
    fn is_in_the_fray(&self, game: &Game, scope: &Scope) -> bool {
        let concerned = self.ours(game).filter(|&id| scope.bearer().is_none_or(|bearer| bearer == id));
        concerned.filter_map(|id| game.figure(id).position).any(|at| self.gap_to_enemy(game, at.anchor) <= FRAY)
    }

    /// For the effects that are worth more, or less, on a card that can be played only once.
    pub(super) fn worth_on_a_command(&self, game: &Game, effect: &Effect, scope: &Scope) -> Option<f32> {
        game.command_played_by(scope.source?)?;
        Some(match &effect.kind {
            EffectKind::Enact(_) | EffectKind::Alter(_, Alteration::Verb(Verb::Ready))
                if !self.is_in_the_fray(game, scope) =>
            {
                0.0
            }
            EffectKind::Enact(_) => LASTING_RULE,
            EffectKind::Place { things, .. } => {
                let fallen = game.select(things, scope).into_iter().find(|&thing| !game.in_play(thing));
                f32::from(fallen.and_then(|thing| game.health(thing))?)
            }
            // It is an attack like any other, so it is worth the best that the figure has, and then its extras.
            EffectKind::Direct(who, Direction::PerformAttack(order)) if !order.extras.is_empty() => {
                let attacker = game.select(who, scope).into_iter().find_map(Thing::figure)?;
                let plain = if game.activation.as_ref()?.figure == attacker { self.best_plain_shot } else { ATTACK };
                if plain > 0.0 { plain + order.extras.iter().map(worth_of_extra).sum::<f32>() } else { 0.0 }
            }
            _ => return None,
        })
    }

    /// Nothing for a choice that a campaign's mission has too.
    pub(super) fn worth_of_skirmish_choice(&self, game: &Game, question: Question, choice: Choice) -> Option<f32> {
        let points = |card| game.mission().card(card).command().map(|command| f32::from(command.points));
        match (question, choice) {
            (_, Choice::Side(side)) => Some(f32::from(u8::from(side == self.side))),
            (_, Choice::Group(group)) => Some(game.table.profile(game.group(group).card).cost.into()),
            (Question::Discard, Choice::Card(card)) => points(card).map(|points| -points),
            (Question::Borrow, Choice::Card(card)) => points(card),
            (Question::Strain(id, amount), Choice::Number(cards)) => {
                let survives = game.health_left(id.into())? > amount - i16::from(cards);
                let each = if game.commander(self.side)?.deck.len() > SPARE_DECK { 0.1 } else { -0.1 };
                Some(f32::from(u8::from(survives)) * ATTACK + each * f32::from(cards))
            }
            _ => None,
        }
    }

    /// The movement points that a task counts as farther than it is. Each objective gets a figure before a fight does.
    pub(super) fn reluctance(game: &Game, job: Job) -> i32 {
        if game.skirmish.is_some() && matches!(job, Job::Attack(Thing::Figure(_))) { DETOUR } else { 0 }
    }

    /// What is added to the worth of each activation, to set it against passing.
    pub(super) fn eagerness(game: &Game) -> f32 {
        if game.skirmish.is_some() { f32::from(FRAY) + 0.5 } else { 0.0 }
    }
}

fn worth_of_extra(effect: &Effect) -> f32 {
    let of_bonus = |bonus: &Bonus| if let Bonus::Symbol(Symbol::Damage, n) = bonus { f32::from(*n) } else { 0.3 };
    match &effect.kind {
        EffectKind::Tweak(Tweak::Apply(bonuses)) => bonuses.iter().map(of_bonus).sum(),
        _ => 0.3,
    }
}
