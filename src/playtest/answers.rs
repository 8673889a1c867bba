//! Answers the decisions between a playtest's steps: as `next choice` and `next pick` say, or else by default.

use crate::engine::{Choice, Game, Question, Scope, Thing};
use crate::model::{Answer, Extent, Sort};
use crate::narration::names;
use crate::words;

/// The answers that a playtest has given ahead of their questions, in order.
#[derive(Clone, Default)]
pub(super) struct QueuedAnswers<'t> {
    waiting: Vec<&'t Answer>,
}

impl<'t> QueuedAnswers<'t> {
    pub(super) fn push(&mut self, answer: &'t Answer) {
        self.waiting.push(answer);
    }

    pub(super) fn has_answer_for(&self, game: &Game, choice: Choice) -> bool {
        self.waiting.iter().any(|answer| fits(game, answer, choice))
    }

    pub(super) fn remove_answer_for(&mut self, game: &Game, choice: Choice) {
        if let Some(index) = self.waiting.iter().position(|answer| fits(game, answer, choice)) {
            self.waiting.remove(index);
        }
    }

    /// Answers each question until a figure is to be activated or to act.
    pub(super) fn play_on(&mut self, game: &mut Game<'t>) {
        // A game with a seed leaves nothing to a default.
        if !game.lineup().scripted {
            return;
        }

        let mut options = Vec::new();
        while let Some(decision) = game.decision()
            && !matches!(decision.question, Question::Activate | Question::Turn(_))
        {
            game.options(&mut options);
            let choice = match self.take_fitting(game, &options) {
                Some(choice) => choice,
                None if decision.side.is_none() => game.ask_chance().unwrap_or(Choice::Done),
                None => by_default(game, decision.question, &options),
            };
            if game.apply(choice).is_err() {
                return;
            }
        }
    }

    /// Uses up the first waiting answer that fits one of the options.
    fn take_fitting(&mut self, game: &Game, options: &[Choice]) -> Option<Choice> {
        let mut waiting = self.waiting.iter().enumerate();
        let (index, choice) = waiting.find_map(|(index, answer)| Some((index, best_fit(game, answer, options)?)))?;
        self.waiting.remove(index);
        Some(choice)
    }
}

/// Declines whatever can be declined, except that it spends surges and rerolls a die whose next face is fixed.
fn by_default(game: &Game, question: Question, options: &[Choice]) -> Choice {
    let is_loaded = |choice: &&Choice| {
        die_colour(game, **choice).is_some_and(|colour| game.loaded_dice().iter().any(|face| face.colour == colour))
    };
    let preferred = match question {
        Question::Surges => game.most_damaging_surge(),
        Question::Reroll => options.iter().find(is_loaded).copied(),
        _ => None,
    };
    let declined = options.last().copied().filter(|&last| last == Choice::Done);
    preferred
        .or(declined)
        .or(options.first().copied())
        .unwrap_or(Choice::Done)
}

fn die_colour(game: &Game, choice: Choice) -> Option<crate::model::Colour> {
    match choice {
        Choice::Die(index) => Some(game.current_roll()?.dice.get(usize::from(index))?.face.colour),
        Choice::Colour(colour) => Some(colour),
        _ => None,
    }
}

/// The option that fits the answer. Of a large figure's positions, it is the one that lies most within the place that
/// is named.
fn best_fit(game: &Game, answer: &Answer, options: &[Choice]) -> Option<Choice> {
    options
        .iter()
        .copied()
        .filter(|&choice| fits(game, answer, choice))
        .min_by_key(|&choice| std::cmp::Reverse(coverage(game, answer, choice)))
}

/// How many spaces of the place that is named the piece would cover.
fn coverage(game: &Game, answer: &Answer, choice: Choice) -> usize {
    let (Answer::Thing(place), Choice::Go(at)) = (answer, choice) else {
        return 0;
    };
    let question = game.decision().map(|decision| decision.question);
    let Some(Question::Place(piece) | Question::Travel { thing: piece, .. }) = question else {
        return 0;
    };
    if place.sorts.has(Sort::Figure) {
        return 0;
    }

    let site = game.site_of(place, &Scope::default());
    let footprint = game.layout().grid.footprint(at, names::size(game, piece));
    footprint.iter().filter(|space| site.contains(space)).count()
}

fn fits(game: &Game, answer: &Answer, choice: Choice) -> bool {
    match (answer, choice) {
        (Answer::Label(label), _) => labels(game, choice).iter().any(|own| words::same(own, label)),
        (Answer::Attribute(wanted), Choice::Attribute(attribute)) => *wanted == attribute,
        (Answer::Die(colour), _) => die_colour(game, choice) == Some(*colour),
        (Answer::Thing(_), Choice::Go(_)) => coverage(game, answer, choice) > 0,
        (
            Answer::Thing(things),
            Choice::Thing(thing)
            | Choice::Attack { target: thing, .. }
            | Choice::Token(thing, _)
            | Choice::Interact { thing, .. },
        ) => {
            let is_in_place =
                |space| !things.sorts.has(Sort::Figure) && game.site_of(things, &Scope::default()).contains(&space);
            let is_point = matches!(thing, Thing::Space(space) if is_in_place(space));
            is_point || game.includes(things, thing, &Scope::default(), Extent::Known)
        }
        (Answer::Thing(things), Choice::Deploy(group) | Choice::Reinforce(group) | Choice::Group(group)) => game
            .group(group)
            .figures
            .iter()
            .any(|&id| game.includes(things, id.into(), &Scope::default(), Extent::All)),
        _ => false,
    }
}

/// What `next choice` may call a choice.
fn labels(game: &Game, choice: Choice) -> Vec<String> {
    let card = |id| vec![game.mission().card(id).name.clone(), game.mission().card(id).title()];
    match (choice, game.decision().map(|decision| decision.question)) {
        (Choice::Option(index), Some(Question::Choose { options, .. })) => {
            vec![options[usize::from(index)].label.clone()]
        }
        (Choice::Use(source), _) => vec![game.rule_index().rule(source.rule).title.clone()],
        (Choice::Surge(index), _) => {
            let surge = game
                .attack()
                .and_then(|attack| attack.surges.get(usize::from(index)))
                .map(|entry| entry.0);
            surge
                .map(|surge| vec![surge.text.clone(), format!("{}: {}", surge.cost, surge.text)])
                .unwrap_or_default()
        }
        (Choice::CatchBreath, _) => vec!["recover 1 strain".to_owned()],
        (Choice::Token(_, kind), _) => vec![format!("{} token", game.mission().catalog.token_name(kind))],
        (Choice::Card(id), _) => card(id),
        (Choice::Attach(held), _) => card(game.held()[held.index()].card),
        (Choice::Deploy(group) | Choice::Reinforce(group) | Choice::Group(group), _) => card(game.group(group).card),
        (Choice::Condition(id), _) => vec![game.mission().catalog.condition_name(id).to_owned()],
        (Choice::Number(number), _) => vec![number.to_string()],
        (Choice::Zone(zone), _) => vec![game.mission().map.zones[usize::from(zone)].name.clone()],
        (Choice::Colour(colour), _) => vec![colour.to_string()],
        (Choice::Attribute(attribute), _) => vec![attribute.to_string()],
        _ => Vec::new(),
    }
}
