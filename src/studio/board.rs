//! A game as it lies on the table, for a person's game and for a replay alike.

use crate::board::Coord;
use crate::drawing::canvas;
use crate::engine::{FigureId, Thing, View};
use crate::model::Sort;
use crate::narration::{self, names};
use crate::play::dice::DiceTray;
use crate::words::capitalised;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct BoardState {
    figures: Vec<BoardFigure>,
    /// The named objects, for their captions.
    objects: Vec<(Coord, String)>,
    dice: Vec<DieFace>,
    /// The round, the threat, the counters, and a skirmish's scores.
    dials: Vec<String>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct BoardFigure {
    id: usize,
    at: Coord,
    size: (i32, i32),
    tag: String,
    name: String,
    side: String,
    is_hero: bool,
    is_elite: bool,
    is_active: bool,
    is_ready: bool,
    /// What is left, and the whole.
    health: (i16, i16),
    facts: Vec<String>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct DieFace {
    colour: String,
    symbols: String,
}

/// The map without its figures, which changes far less often than they do.
#[derive(Clone, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Ground {
    picture: String,
    /// The top left and the bottom right.
    corners: (Coord, Coord),
}

impl Ground {
    pub(super) fn of(game: &View) -> Self {
        let objects: Vec<_> = narration::pieces(game).map(|(id, space, _)| (id, space)).collect();
        Self {
            picture: canvas::game_layers(game, &narration::closed_doors(game), &objects),
            corners: game.layout().bounds(),
        }
    }
}

impl BoardState {
    pub(super) fn of(game: &View, dice: &DiceTray) -> Self {
        let faces = dice.0.iter().map(|&face| DieFace {
            colour: face.colour.to_string(),
            symbols: names::symbols(game.symbols(face)),
        });
        Self {
            figures: game.figure_ids().filter_map(|id| figure(game, id)).collect(),
            objects: objects(game),
            dice: faces.collect(),
            dials: dials(game),
        }
    }
}

fn figure(game: &View, id: FigureId) -> Option<BoardFigure> {
    let figure = game.figure(id);
    let position = figure.position.filter(|_| figure.on_map())?;
    let health = game.health(id.into()).unwrap_or(0);

    Some(BoardFigure {
        id: id.index(),
        at: game.layout().grid.coord(position.anchor),
        size: figure.size.extent(position.turned),
        tag: names::tag(game, id),
        name: capitalised(&names::figure(game, id)),
        side: figure.side.to_string(),
        is_hero: figure.is_hero,
        is_elite: game.mission().card(figure.card).is_elite(),
        is_active: game.activation().is_some_and(|turn| turn.figure == id),
        is_ready: game.group(figure.group).tokens > 0,
        health: ((health - figure.damage).max(0), health),
        facts: narration::figure_facts(game, id),
    })
}

fn objects(game: &View) -> Vec<(Coord, String)> {
    let mut captions = Vec::new();
    for (id, space, _) in narration::pieces(game) {
        let object = game.mission().map.object(id);
        if let Some(name) = object.name.as_ref().filter(|_| object.sort != Sort::Point) {
            let health = game.health_left(Thing::Object(id)).map(|left| format!(" ({left})"));
            captions.push((
                game.layout().grid.coord(space),
                format!("{name}{}", health.unwrap_or_default()),
            ));
        }
    }
    captions
}

fn dials(game: &View) -> Vec<String> {
    let mut dials = vec![format!("Round {}", game.round())];
    if game.mission().has_threat() {
        dials.push(format!("Threat {}", game.threat()));
    }
    dials.extend(narration::counters(game));
    dials.extend(narration::standings(game).into_iter().flat_map(|(_, lines)| lines));
    dials
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct LogLine {
    #[cfg_attr(feature = "studio", tsify(type = "'story' | 'detail' | 'heading'"))]
    kind: &'static str,
    text: String,
}

pub(super) fn log_lines(log: &[String]) -> Vec<LogLine> {
    let mut lines = Vec::new();
    for line in narration::unfolded(log) {
        let kind = match line.starts_with(' ') {
            _ if narration::is_story(&line) => "story",
            true => "detail",
            false => "heading",
        };
        let text = line.trim_matches([' ', '|', '*', '=']).to_owned();
        if !text.is_empty() {
            lines.push(LogLine { kind, text });
        }
    }
    lines
}
