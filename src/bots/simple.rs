//! A first bot: it heads for the nearest objective or enemy, attacks what it can, and looks no further ahead.

use super::goals;
use crate::engine::{Choice, FigureId, Game, Pace, Question, Thing};
use crate::model::{Cost, Currency, Deck, Role, Sort, Stat, Tally};

/// Beyond this a shot is seldom worth the action.
const LONGEST_SHOT: u16 = 5;

/// Nothing where any option will do.
pub(super) fn decide(game: &Game, question: Question, options: &[Choice]) -> Option<Choice> {
    let declined = options.last().copied().filter(|&last| last == Choice::Done);
    match question {
        Question::Turn(id) => turn(game, id, options).or(declined),
        Question::Surges => {
            game.most_damaging_surge().or(options.iter().copied().find(|&choice| choice != Choice::Done))
        }
        Question::Target(_) | Question::Cleave(_) => weakest(game, options.iter().copied()),
        Question::Ability => options.iter().copied().find(|&choice| is_worth_using(game, choice)).or(declined),
        Question::Reroll => options.iter().copied().min_by_key(|&choice| face_worth(game, choice)),
        Question::Deploy => options.iter().copied().max_by_key(|&choice| game.price_of(choice)),
        Question::Choose { .. } if declined.is_some() => options.first().copied(),
        Question::Travel { thing, .. } => {
            let side = game.decision()?.side?;
            let goals = match thing.figure().filter(|&id| game.figure(id).side == side) {
                Some(id) => goals::goals(game, id),
                None => goals::destinations(game, thing, side),
            };
            nearer(game, thing, &goals::steps_to(game, &goals), options).or(declined)
        }
        _ => None,
    }
}

fn turn(game: &Game, id: FigureId, options: &[Choice]) -> Option<Choice> {
    let find = |test: &dyn Fn(Choice) -> bool| options.iter().copied().find(|&choice| test(choice));
    let steps = goals::steps_to(game, &goals::goals(game, id));
    let here = game.covers(id.into()).iter().map(|space| steps[space.index()]).min()?;
    let opens_the_way = |thing: Thing| {
        game.sort_of(thing) == Sort::Door && game.covers(thing).iter().any(|space| steps[space.index()] < here)
    };
    let is_task = |choice| match choice {
        Choice::Interact { rule: Some(source), .. } => {
            !matches!(game.table.rule(source.rule).role, Role::Interaction { actions: 0, .. })
        }
        Choice::Interact { thing, rule: None } => opens_the_way(thing) || game.sort_of(thing) == Sort::Token,
        Choice::Use(source) => {
            game.table.card_of(source.rule).is_some_and(|card| game.mission().card(card).deck == Deck::Condition)
        }
        _ => false,
    };
    let in_range = |choice: &Choice| matches!(*choice, Choice::Attack { target, .. } if game.distance(id.into(), target) <= Some(LONGEST_SHOT));
    let has_attacked = game.activation.as_ref()?.attacks_made > 0;
    let attack = || weakest(game, options.iter().copied().filter(in_range));
    let figure = game.figure(id);
    find(&is_task)
        .or_else(|| attack().filter(|_| !has_attacked || here <= 1))
        .or_else(|| nearer(game, id.into(), &steps, options))
        .or_else(|| find(&|choice| choice == Choice::Move).filter(|_| can_get_nearer(game, id, &steps)))
        .or_else(attack)
        .or_else(|| find(&|choice| choice == Choice::Rest).filter(|_| figure.strain + figure.damage > 0))
}

fn can_get_nearer(game: &Game, id: FigureId, steps: &[u16]) -> bool {
    let (Some(from), Some(turn), Ok(())) =
        (game.figure(id).position, &game.activation, game.can_travel(id.into(), Pace::Points))
    else {
        return false;
    };
    let footing = game.footing(id.into(), Pace::Points);
    let routes = footing.routes(from, turn.movement.saturating_add(game.stat(id, Stat::Speed).unsigned_abs()), None);
    let stops: Vec<Choice> =
        routes.iter().filter(|&(at, _)| footing.can_stop(at)).map(|(at, _)| Choice::Go(at)).collect();
    nearer(game, id.into(), steps, &stops).is_some()
}

/// The place on offer that is nearest to a goal, if it is nearer than where the thing is.
fn nearer(game: &Game, thing: Thing, steps: &[u16], options: &[Choice]) -> Option<Choice> {
    let size = thing.figure().map_or(crate::board::Size::SMALL, |id| game.figure(id).size);
    let remoteness = |at| game.layout.grid.footprint(at, size).iter().map(|space| steps[space.index()]).min();
    let places = options
        .iter()
        .filter_map(|&choice| if let Choice::Go(at) = choice { Some((remoteness(at), at)) } else { None });
    let (best, at) = places.min_by_key(|place| place.0)?;
    (best < remoteness(game.position(thing)?)).then_some(Choice::Go(at))
}

/// Healthy heroes before wounded ones, then whatever has the least Health left.
fn weakest(game: &Game, options: impl Iterator<Item = Choice>) -> Option<Choice> {
    let rank = |target: Thing| (target.figure().is_some_and(|id| game.figure(id).wounded), game.health_left(target));
    options.min_by_key(|choice| match *choice {
        Choice::Attack { target, .. } | Choice::Thing(target) => Some(rank(target)),
        _ => None,
    })
}

/// It takes what costs no strain, in a roll of the dice. Other abilities may harm its own side.
fn is_worth_using(game: &Game, choice: Choice) -> bool {
    let Choice::Use(source) = choice else { return false };
    let strains = game.table.rule(source.rule).costs.iter().any(|cost| matches!(cost, Cost::Pay(_, Currency::Strain)));
    game.contest().is_some() && !strains
}

fn face_worth(game: &Game, choice: Choice) -> i16 {
    use crate::model::Symbol::{Block, Damage, Dodge, Evade, Surge};
    let Choice::Die(index) = choice else { return i16::MAX };
    let face = game
        .contest()
        .and_then(|contest| contest.dice.get(usize::from(index)))
        .map_or(Tally::default(), |die| game.symbols(die.face));
    face[Damage] + face[Surge] + face[Block] + face[Evade] + 5 * face[Dodge]
}
