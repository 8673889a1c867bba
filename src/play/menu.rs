//! The options of one decision, as a person sees them.

use crate::board::{Position, SpaceId};
use crate::engine::{Choice, FigureId, Game, Pace, Prompt, Question, Thing, View};
use crate::escape;
use crate::model::Stat;
use crate::narration::{names, prompts};
use crate::words;

pub(crate) struct MenuOption {
    pub choice: Choice,
    pub label: String,
}

pub(crate) struct Menu {
    /// The figure whose turn it is, if that is the question.
    pub turn: Option<FigureId>,
    /// What is to be placed or moved, if that is the question.
    pub piece: Option<Thing>,
    /// Every option but the places to go.
    pub numbered: Vec<MenuOption>,
    /// The places to which the piece or the active figure may go.
    pub places: Vec<Position>,
    /// Where the piece in question can get to.
    pub reachable: Vec<SpaceId>,
    /// The question and its options, as they are printed.
    pub text: String,
}

/// The most places that are listed. More than this are only starred on the map.
const MOST_PLACES_LISTED: usize = 16;

impl Menu {
    pub(super) fn new<'m>(view: &View<'m>, prompt: &Prompt<'_, 'm>) -> Self {
        let question = prompt.question;
        let label = |choice| prompts::option(view, question, choice);
        let (turn, piece) = match question {
            Question::Turn(figure) => (Some(figure), None),
            Question::Place(thing) | Question::Travel { thing, .. } => (None, Some(thing)),
            _ => (None, None),
        };

        let mut options = Vec::new();
        prompt.options(&mut options);
        let places: Vec<Position> = options.iter().copied().filter_map(destination).collect();
        let reachable = match turn {
            Some(figure) if places.is_empty() => within_one_move(view, figure),
            _ => places.iter().map(|at| at.anchor).collect(),
        };

        // A short list of places to put something is as easy to answer by number.
        let numbers_places = matches!(question, Question::Place(_)) && places.len() <= MOST_PLACES_LISTED;
        options.retain(|&choice| numbers_places || destination(choice).is_none());
        let numbered: Vec<MenuOption> = options
            .into_iter()
            .map(|choice| MenuOption {
                choice,
                label: label(choice),
            })
            .collect();

        let mut text = prompts::question(view, question) + "\n";
        for (number, option) in (1..).zip(&numbered) {
            text += &format!("  {number:>2}. {}\n", option.label);
        }
        if !numbers_places && !reachable.is_empty() {
            let what_to_type = if turn.is_some() { "move SPACE" } else { "a space" };
            let listed = match places.len() {
                1..=MOST_PLACES_LISTED => words::list(places.iter().map(|&at| label(Choice::Go(at))), "or"),
                _ => "`map` stars those in reach".to_owned(),
            };
            text += &format!("      or {what_to_type}: {listed}\n");
        }

        Self {
            turn,
            piece,
            numbered,
            places,
            reachable,
            text: escape::harmless(&text),
        }
    }

    /// The choices of the numbered options, in order.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.numbered.iter().map(|option| option.choice)
    }

    /// The place on offer that puts the piece in question on this space.
    pub(crate) fn place_over(&self, game: &Game, space: SpaceId) -> Option<Position> {
        let size = names::size(game, self.piece?);
        let covers = |at: &Position| game.layout().grid.footprint(*at, size).contains(&space);
        self.places
            .iter()
            .copied()
            .filter(covers)
            .min_by_key(|at| at.anchor != space)
    }

    /// The only possible answer, to a question that is therefore not worth asking.
    pub(crate) fn forced(&self) -> Option<Choice> {
        let [only] = self.numbered.as_slice() else { return None };
        let has_other_place = self.places.iter().any(|&at| Choice::Go(at) != only.choice);
        (!has_other_place).then_some(only.choice)
    }
}

/// The thing on the map that a choice is about.
pub(crate) fn about(choice: Choice) -> Option<Thing> {
    match choice {
        Choice::Activate(id) => Some(id.into()),
        Choice::Thing(thing) | Choice::Attack { target: thing, .. } | Choice::Interact { thing, .. } => Some(thing),
        _ => None,
    }
}

/// Where one move action would take a figure that has no movement points to spend.
fn within_one_move(game: &Game, id: FigureId) -> Vec<SpaceId> {
    let can_move = game.check_turn(id, Choice::Move).is_ok() && game.can_travel(id.into(), Pace::Points).is_ok();
    let Some(from) = game.figure(id).position.filter(|_| can_move) else {
        return Vec::new();
    };

    let footing = game.footing(id.into(), Pace::Points);
    let routes = footing.routes(from, game.stat(id, Stat::Speed).unsigned_abs(), None);
    let stops = routes.iter().skip(1).filter(|&(at, _)| footing.can_stop(at));
    stops.map(|(at, _)| at.anchor).collect()
}

fn destination(choice: Choice) -> Option<Position> {
    match choice {
        Choice::Go(at) => Some(at),
        _ => None,
    }
}
