//! What a person is asked, with the options, their odds, and where the piece in question can go.

use crate::board::Coord;
use crate::engine::{Choice, Question, Thing, View};
use crate::narration::{names, prompts};
use crate::play::forecast::{self, forecast};
use crate::play::menu::{Menu, MenuOption, about};
use crate::play::{Session, reach};
use crate::words::{capitalised, count};

/// The odds of an attack take a few milliseconds, so a crowd of targets has them only for the first and the marked.
const MOST_FORECASTS: usize = 12;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Asking {
    side: String,
    question: String,
    options: Vec<AskedOption>,
    marked: Option<usize>,
    hinted: Option<Coord>,
    reach: Vec<ReachMark>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct AskedOption {
    label: String,
    /// The spaces of what it is about.
    spaces: Vec<Coord>,
    odds: Option<AttackOdds>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct AttackOdds {
    summary: String,
    terms: String,
    abilities: String,
    /// The chance of at least 1 damage, at least 2 and so on, as a share and in words.
    at_least: Vec<(f64, String)>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct ReachMark {
    at: Coord,
    points: Option<u16>,
    /// Whether it takes one action more than the nearer spaces do.
    is_far: bool,
}

impl Asking {
    pub(super) fn of(session: &Session, marked: Option<usize>, hinted: Option<Coord>) -> Option<Self> {
        let (menu, game) = (session.menu()?, session.view());

        let mut options = Vec::new();
        let mut forecasts = 0;
        for (index, option) in menu.numbered.iter().enumerate() {
            let asked = asked_option(game, option, forecasts < MOST_FORECASTS || marked == Some(index));
            forecasts += usize::from(asked.odds.is_some());
            options.push(asked);
        }

        Some(Self {
            side: names::side(game.lineup(), session.side()?),
            question: question(game, session.question()?),
            options,
            marked,
            hinted,
            reach: reach_marks(game, &menu),
        })
    }
}

fn question(game: &View, question: Question) -> String {
    match (question, game.activation()) {
        (Question::Turn(id), Some(turn)) => {
            let name = capitalised(&names::figure(game, id));
            format!(
                "{name} has {} and {} movement.",
                count(turn.actions, "action"),
                turn.movement
            )
        }
        _ => prompts::question(game, question).replace(" Answer `yes` or `no`.", ""),
    }
}

fn asked_option(game: &View, option: &MenuOption, with_odds: bool) -> AskedOption {
    let subject = match option.choice {
        Choice::Go(place) => Some(Thing::Space(place.anchor)),
        other => about(other),
    };
    let spaces = subject.into_iter().flat_map(|thing| game.covers(thing));

    let odds = with_odds.then(|| forecast(game, option.choice)).flatten();
    AskedOption {
        label: capitalised(&option.label),
        spaces: spaces.map(|&space| game.layout().grid.coord(space)).collect(),
        odds: odds.map(|odds| AttackOdds {
            at_least: odds.at_least.iter().map(|&it| (it, forecast::percent(it))).collect(),
            summary: odds.summary,
            terms: odds.terms,
            abilities: format!("{} {}", odds.abilities, forecast::CAVEAT),
        }),
    }
}

fn reach_marks(game: &View, menu: &Menu) -> Vec<ReachMark> {
    let grid = &game.layout().grid;
    let mut marks = Vec::new();
    for (space, reach) in grid.spaces().zip(reach::of(game, Some(menu))) {
        marks.extend(reach.map(|reach| ReachMark {
            at: grid.coord(space),
            points: reach.cost.map(|cost| cost.points),
            is_far: reach.is_far,
        }));
    }
    marks
}
