//! What kept a side from winning, in words.

use super::names;
use crate::board::SpaceId;
use crate::bots::{Hindrance, Job, Obstacle};
use crate::diagnostics::Lines;
use crate::engine::{FigureId, Game};
use crate::finding::Span;
use crate::model::Side;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BlockerKind {
    NoRoute,
    Stalled,
    OutOfTime,
    /// The win runs through a rule that the engine does not play.
    ManualRule,
}

/// The step at which a bot's attempt to win got stuck.
#[derive(serde::Serialize)]
pub(crate) struct Blocker {
    pub kind: BlockerKind,
    /// A sentence that names the step.
    pub step: String,
    /// Where the mission states the step, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Blocker {
    pub(crate) fn new(obstacle: &Obstacle, side: Side, lines: &Lines) -> Self {
        let game = &obstacle.position;
        match obstacle.hindrance {
            Hindrance::NoRoute(Some(span)) => Self::unmet(span, lines),
            Hindrance::NoRoute(None) => Self {
                kind: BlockerKind::NoRoute,
                step: format!("No way was found to an ending that {} can win by.", names::player(side)),
                line: None,
            },
            Hindrance::Stalled { job, doer, place } => Self::stalled(game, job, doer, place, lines),
            Hindrance::OutOfTime => Self {
                kind: BlockerKind::OutOfTime,
                step: "There was nothing left to do but wait, and that was not enough.".to_owned(),
                line: None,
            },
        }
    }

    fn unmet(span: Span, lines: &Lines) -> Self {
        let (start, end_column) = lines.first_line_of(span);
        let up_to_end = lines.line(start.line).chars().take(end_column.saturating_sub(1));
        let source: String = up_to_end.skip(start.column - 1).collect();

        Self {
            kind: BlockerKind::NoRoute,
            step: format!("No way was found to meet `{}` (line {}).", source.trim(), start.line),
            line: Some(start.line),
        }
    }

    fn stalled(game: &Game, job: Job, doer: Option<FigureId>, place: Option<SpaceId>, lines: &Lines) -> Self {
        let line = match job {
            Job::Interact(_, Some(id)) | Job::Use(id) => Some(lines.place(game.mission().rule(id).head.start).line),
            _ => None,
        };

        let who = doer.map_or("a figure".to_owned(), |id| names::figure(game, id));
        let what = job_in_words(game, job, place);
        let stated = line.map(|line| format!(" (line {line})")).unwrap_or_default();
        Self {
            kind: BlockerKind::Stalled,
            step: format!("The next step was for {who} to {what}{stated}, and it got no further."),
            line,
        }
    }
}

fn job_in_words(game: &Game, job: Job, place: Option<SpaceId>) -> String {
    let title = |id| &game.mission().rule(id).title;
    let space = |preposition: &str| match place {
        Some(space) => format!(" {preposition} {}", game.layout().grid.coord(space)),
        None => String::new(),
    };

    match job {
        Job::Stand => format!("stand{}", space("at")),
        Job::Enter => format!("step in{}", space("at")),
        Job::Explore => format!("explore{}", space("from")),
        Job::Interact(thing, None) => format!("interact with {}{}", names::located(game, thing), space("from")),
        Job::Interact(thing, Some(id)) => {
            let name = names::located(game, thing);
            format!("use \"{}\" on {name}{}", title(id), space("from"))
        }
        Job::Use(id) => format!("use \"{}\"{}", title(id), space("at")),
        Job::Attack(thing) => format!("attack {}{}", names::located(game, thing), space("from")),
        Job::Rest => format!("rest{}", space("at")),
        Job::Strain => format!("suffer strain{}", space("at")),
    }
}

/// How a game ended and when, or that it did not.
pub(crate) fn conclusion(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => format!("{} That is in round {}.", names::outcome(game, outcome), game.round()),
        None => format!("No ending had come by round {}.", game.round()),
    }
}
