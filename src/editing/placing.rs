//! Putting a new piece on the map.

use super::items::{own_rectangles, rectangle_text, sorted_corners, spaces_between};
use super::lines::{inserting, replacing};
use super::pieces::off_the_map;
use super::{Rewritten, Sketch, refusal};
use crate::board::{Compass, Coord, Edge, Gait, Opening, Position, SpaceId};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::model::{Card, Deck, Mission, Profile, Side};
use crate::syntax::{self, Node, Rule};
use crate::{upgrades, words};
use std::collections::HashSet;

#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum NewPiece {
    Entrance,
    Door,
    Wall,
    Terminal,
    Crate,
    Token,
    Point {
        name: String,
    },
    Area,
    /// `card` is as the language names it: see [`deployable_cards`].
    Group {
        card: String,
    },
}

pub(super) fn put(sketch: &Sketch, piece: &NewPiece, (from, to): (Coord, Coord), side: Compass) -> Fallible<Rewritten> {
    let space = sketch.mission().map.board.grid.at(from).ok_or_else(off_the_map)?;
    if to.x < 0 || to.y < 0 {
        return Err(off_the_map());
    }

    let new_line = |rule: Rule, text: String| sketch.with_line(Rule::map, |line| line.rule == rule, &text);
    let name = |stem| sketch.fresh_name(stem);
    Ok(match piece {
        NewPiece::Entrance => entrance(sketch, from),
        NewPiece::Door => {
            let spaces = doorway(sketch, from, side)?;
            new_line(Rule::door, format!("door {} {} of {spaces}", name("gate"), side.word()))
        }
        NewPiece::Wall => {
            let spaces = words::joined(along(from, to, side), ", ");
            new_line(Rule::barrier, format!("wall {} of {spaces}", side.word()))
        }
        NewPiece::Terminal => new_line(Rule::fixture, format!("terminal {} at {from}", name("console"))),
        NewPiece::Token => new_line(Rule::token, format!("neutral token {} at {from}", name("marker"))),
        NewPiece::Crate => one_more(sketch, Rule::fixture, "crate", from),
        NewPiece::Point { name } => one_more(sketch, Rule::point, &format!("point {name}"), from),
        NewPiece::Area => new_line(
            Rule::area,
            format!("area {} = {}", name("goal"), rectangle_text(from, to)),
        ),
        NewPiece::Group { card } => group(sketch, card, space)?,
    })
}

/// A mission seldom has two entrances, so the one that it has is moved.
fn entrance(sketch: &Sketch, at: Coord) -> Rewritten {
    let line = sketch.lines(Rule::map).find(|line| line.rule == Rule::entrance);
    match line.map(own_rectangles).as_deref() {
        Some([only]) => sketch.rewritten(vec![replacing(only.span, at.to_string())], only.span),
        _ => one_more(sketch, Rule::entrance, "entrance", at),
    }
}

/// Adds a space to the line that says only `{opening} at SPACES`, or else writes that line.
fn one_more(sketch: &Sketch, rule: Rule, opening: &str, at: Coord) -> Rewritten {
    let spaces_of = |line: &Node| {
        let (spaces, before) = line.children.split_last()?;
        let spelled = words::joined(before.iter().map(|word| word.text), " ");
        (spaces.rule == Rule::spaces && words::alike(&spelled, &format!("{opening} at"))).then_some(spaces.span)
    };
    let Some(spaces) = sketch.lines(Rule::map).find_map(spaces_of) else {
        return sketch.with_line(Rule::map, |line| line.rule == rule, &format!("{opening} at {at}"));
    };

    let text = at.to_string();
    let start = spaces.end as usize + ", ".len();
    Rewritten {
        span: Span::new(start, start + text.len()),
        ..sketch.rewritten(vec![inserting(spaces.end, format!(", {text}"))], spaces)
    }
}

/// The spaces of a drag that lie in line with an edge of its first.
fn along(from: Coord, to: Coord, side: Compass) -> impl Iterator<Item = Coord> {
    let end = match side {
        Compass::North | Compass::South => Coord::new(to.x, from.y),
        Compass::East | Compass::West => Coord::new(from.x, to.y),
    };
    spaces_between(sorted_corners(from, end))
}

/// The spaces that a door on this edge lies along. On a tile's opening, it spans a whole jigsaw connector.
pub(super) fn doorway(sketch: &Sketch, at: Coord, side: Compass) -> Fallible<String> {
    let map = &sketch.mission().map;
    let space = map.board.grid.at(at).ok_or_else(off_the_map)?;

    for tile in map.tiles_over(space).map(|id| map.tile(id)) {
        let sides = sketch.spaces_of(tile).into_iter().map(|own| (own, side));
        let openings = Opening::gather(sides.filter(|&(own, side)| tile.openings.contains(&Edge::of(own, side))));
        let mut connectors = openings.iter().flat_map(Opening::connectors);
        if let Some(connector) = connectors.find(|connector| connector.contains(&at)) {
            return Ok(words::joined(connector, ", "));
        }
    }
    Ok(at.to_string())
}

/// The cards that a group can be made of, each with its name in the language. Those of a box that is not at hand are
/// left out. With no list of `boxes`, every box is at hand.
pub(crate) fn deployable_cards<'m>(mission: &'m Mission, boxes: Option<&[String]>) -> Vec<(String, &'m Card)> {
    let is_offered = |card: &&Card| {
        let is_at_hand = boxes.is_none() || upgrades::is_owned(mission, card, boxes);
        card.deck == Deck::Deployment && card.figure.is_some() && card.suits(mission.has_armies) && is_at_hand
    };
    let cards: Vec<&Card> = mission
        .card_ids()
        .map(|id| mission.card(id))
        .filter(is_offered)
        .collect();

    let mut named = Vec::new();
    for &card in &cards {
        let mut namesakes = cards.iter().filter(|other| other.name == card.name);
        let name = match &card.subtitle {
            Some(subtitle) if namesakes.clone().any(|it| it.subtitle != card.subtitle) => {
                format!("{}, {subtitle}", card.name)
            }
            _ => card.name.clone(),
        };
        let needs_grade = card.is_elite() && namesakes.any(|other| !other.is_elite());
        let grade = if needs_grade { "elite " } else { "" };
        named.push((format!("{grade}\"{}\"", syntax::escaped(&name)), card));
    }
    named
}

fn group(sketch: &Sketch, name: &str, space: SpaceId) -> Fallible<Rewritten> {
    let cards = deployable_cards(sketch.mission(), None);
    let profile = cards
        .iter()
        .find(|(known, _)| known == name)
        .and_then(|(_, card)| card.figure.as_ref());
    let profile = profile.ok_or_else(|| refusal(format!("there is no card {name}")))?;

    let places = places_for(sketch.mission(), profile, space);
    if places.is_empty() {
        return Err(refusal(format!("there is no room for {name} there")));
    }

    // The rules that the forms write need a name for an ally or a prisoner.
    let alias = match profile.side() {
        Side::Imperial => String::new(),
        _ => format!(" as {}", sketch.fresh_name("friend")),
    };
    let line = format!("initial {name} at {}{alias}", places.join(", "));
    Ok(sketch.with_line(Rule::setup, |line| line.rule == Rule::initial, &line))
}

/// A free place for each figure of a group, as near to the space as can be.
fn places_for(mission: &Mission, profile: &Profile, space: SpaceId) -> Vec<String> {
    let layout = mission.map.board.layout(&mission.map.board.whole());
    let grid = &layout.grid;
    let mut taken = occupied(mission);

    let distances = layout.spread(&[space], Gait::Walking);
    let mut nearest: Vec<SpaceId> = grid.spaces().filter(|it| distances[it.index()] <= 4).collect();
    let (x, y) = (grid.coord(space).x, grid.coord(space).y);
    nearest.sort_by_key(|&it| {
        (
            distances[it.index()],
            (grid.coord(it).x - x).abs() + (grid.coord(it).y - y).abs(),
        )
    });

    let mut places = Vec::new();
    for position in nearest.into_iter().flat_map(|it| grid.positions_over(it, profile.size)) {
        let footprint = grid.footprint(position, profile.size);
        let is_free =
            layout.fits(position, profile.size, Gait::Walking) && !footprint.iter().any(|it| taken.contains(it));
        if is_free && places.len() < profile.figures.into() {
            taken.extend(footprint);
            let (corner, (width, height)) = (grid.coord(position.anchor), profile.size.extent(position.turned));
            places.push(rectangle_text(corner, corner.offset(width - 1, height - 1)));
        }
    }
    places
}

/// The spaces in which a figure starts, or a hero comes in.
fn occupied(mission: &Mission) -> HashSet<SpaceId> {
    let map = &mission.map;
    let mut taken = HashSet::new();
    for id in map.objects_of(crate::model::Sort::Entrance) {
        taken.extend(&map.object(id).spaces);
    }

    for group in &mission.setup.groups {
        let positions: &[Position] = group.positions.as_deref().unwrap_or_default();
        if let Some(profile) = &mission.card(group.card).figure {
            taken.extend(
                positions
                    .iter()
                    .flat_map(|&at| map.board.grid.footprint(at, profile.size)),
            );
        }
    }
    taken
}
