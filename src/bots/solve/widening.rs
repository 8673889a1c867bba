//! Width-based search over whole deeds (Lipovetzky and Geffner). A position is kept only if some fact in it, or some
//! pair of facts, has not been seen before.

use super::line::Line;
use crate::bots::expert::plans::{deeds_for, orders_for};
use crate::bots::quick::{Order, Style, actions_to_go};
use crate::bots::route::{Outset, Route};
use crate::bots::tables::Tables;
use crate::engine::{Choice, FigureId, Game, Question};
use foldhash::HashSet;
use foldhash::quality::FixedState;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// What it costs to look at a position, besides the decisions that led to it.
const STEPS_TO_LOOK: u32 = 20;
/// How many activations a figure is given to see one errand through.
const LONGEST_ERRAND: usize = 4;
/// Pairs are counted among no more than this many of a position's facts.
const MOST_PAIRED: usize = 40;

pub(super) fn search<'t>(mut start: Line<'t>, tables: &Tables) -> Option<Line<'t>> {
    play_to_a_branch(&mut start);
    let budget = start.budget.clone();
    let mut novelty = Novelty::new(&start.game);
    let mut lines = vec![Some(start)];
    let mut waiting = BinaryHeap::from([Reverse((0, 0, 0))]);

    while let Some(Reverse((.., index))) = waiting.pop().filter(|_| !budget.is_spent()) {
        let line = lines[index].take()?;

        let mut finished = line.clone();
        while finished.play_a_decision() {}
        for next in successors(&line, tables).into_iter().chain([finished]) {
            budget.spend(STEPS_TO_LOOK);
            if next.is_won() {
                return Some(next);
            }

            let Some(width) = next.game.decision().and_then(|_| novelty.width_of(&next.game)) else {
                continue;
            };
            let estimate = actions_to_go(&next.game, next.side, tables) + 2.0 * next.game.round() as f32;
            waiting.push(Reverse((width, (10.0 * estimate) as i32, lines.len())));
            lines.push(Some(next));
        }
    }
    None
}

/// Plays up to the side's next activation, or a choice that the mission gives it.
fn play_to_a_branch(line: &mut Line) {
    loop {
        let is_a_branch = match line.own_question() {
            Some(Question::Activate) => true,
            Some(Question::Choose { scope, .. } | Question::Pick { scope, .. }) => scope.bearer().is_none(),
            _ => false,
        };
        if is_a_branch || !line.play_a_decision() {
            return;
        }
    }
}

fn successors<'t>(line: &Line<'t>, tables: &Tables) -> Vec<Line<'t>> {
    let mut options = Vec::new();
    line.game.options(&mut options);

    let mut next = Vec::new();
    if !matches!(line.own_question(), Some(Question::Activate)) {
        for option in options {
            let mut chosen = line.clone();
            chosen.apply(option);
            play_to_a_branch(&mut chosen);
            next.push(chosen);
        }
        return next;
    }

    let outlook = line.bot.clone().look(&line.game);
    let anything = Route::of_curiosity(&line.game, line.side, &Outset::fresh(tables));
    for option in options {
        let Choice::Activate(id) = option else { continue };
        let deeds = deeds_for(id, &anything).into_iter().map(|order| Order {
            stops_after: true,
            ..order
        });

        for order in orders_for(&line.game, id, &outlook).concat().into_iter().chain(deeds) {
            next.push(carry_out(line.clone(), id, &order));
        }
    }
    next
}

/// Has the figure carry the order out. The side's other figures pass for as long as it is still on its way.
fn carry_out<'t>(mut line: Line<'t>, id: FigureId, order: &Order) -> Line<'t> {
    let developments = line.game.developments();
    let rounds = if order.stops_after { LONGEST_ERRAND } else { 1 };

    for round in 0..rounds {
        if round > 0 {
            line.bot.orders.style = Style::Pass;
            while line.game.can_activate(id).is_err() && line.game.figure(id).on_map() && line.play_an_activation() {}
            line.bot.orders.style = Style::Usual;
        }
        line.bot.orders.next = vec![order.clone()];
        line.play_a_decision();
        play_to_a_branch(&mut line);
        if line.game.developments() != developments || line.game.decision().is_none() {
            break;
        }
    }
    line
}

struct Novelty {
    /// What held at the start, which says nothing of what has been done since.
    given: HashSet<u64>,
    seen: HashSet<u64>,
}

impl Novelty {
    fn new(start: &Game) -> Self {
        Self {
            given: facts_of(start).into_iter().collect(),
            seen: HashSet::default(),
        }
    }

    /// 1 for a new fact, 2 for a new pair of facts, and 3 for a new place for a figure among the same facts.
    fn width_of(&mut self, game: &Game) -> Option<u8> {
        let mut facts = facts_of(game);
        facts.retain(|fact| !self.given.contains(fact));
        let mut note = |fact| self.seen.insert(fact);

        let new_facts = facts.iter().filter(|&&fact| note(fact)).count();
        let paired = &facts[..facts.len().min(MOST_PAIRED)];
        let pairs = paired
            .iter()
            .enumerate()
            .flat_map(|(index, a)| paired[..index].iter().map(move |b| a ^ b.rotate_left(1)));
        let new_pairs = pairs.filter(|&pair| note(pair)).count();

        let hasher = FixedState::default();
        let all = hasher.hash_one(&facts);
        let places = game
            .figure_ids()
            .map(|id| hasher.hash_one((all, id, game.figure(id).position)));
        let new_places = places
            .chain([hasher.hash_one((all, game.round()))])
            .filter(|&place| note(place))
            .count();

        [(1, new_facts), (2, new_pairs), (3, new_places)]
            .into_iter()
            .find(|it| it.1 > 0)
            .map(|it| it.0)
    }
}

/// All that a rule could ask about, but for where the figures stand.
fn facts_of(game: &Game) -> Vec<u64> {
    let hasher = FixedState::default();
    let mut facts = Vec::new();

    for (index, object) in game.objects().iter().enumerate() {
        let carrier = game.carrier(crate::model::ObjectId::new(index));
        let state = (
            std::mem::discriminant(&object.whereabouts),
            carrier,
            object.space,
            object.on,
            object.concealed,
            object.locked,
        );
        facts.push(hasher.hash_one((0, index, state, object.damage)));
    }
    for (index, figure) in game.figures().iter().enumerate() {
        facts.push(hasher.hash_one((
            1,
            index,
            figure.status as u8,
            figure.side,
            figure.wounded,
            figure.damage,
        )));
    }
    for (index, &times) in game.fired().iter().enumerate() {
        facts.push(hasher.hash_one((2, index, times.min(1))));
    }
    facts.extend(game.counter_values().map(|counter| hasher.hash_one((3, counter))));
    facts
}
