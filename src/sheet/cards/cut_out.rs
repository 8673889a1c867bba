//! Pages of cards at their true sizes.

use super::face::{CardSize, Face, StatValue};
use super::fit::{self, Line};
use crate::model::{Colour, Worded};
use crate::sheet::elements::inline;
use crate::sheet::icons;
use crate::wording::Phrase;
use crate::words;
use maud::{Markup, html};
use std::collections::{BTreeMap, HashSet};

/// What both A4 and Letter leave between their margins, in millimetres.
const ROW_WIDTH: f32 = 184.0;

pub(in crate::sheet) fn cut_outs(faces: &[Face]) -> Markup {
    let mut by_size: BTreeMap<CardSize, Vec<Markup>> = BTreeMap::new();
    let mut printed = HashSet::new();
    for face in faces {
        let cards = cards_of(face);
        // Missions in different folders may have the same pack.
        if printed.insert(cards.iter().map(|card| card.0.as_str()).collect::<String>()) {
            for _ in 0..face.copies.max(1) {
                by_size.entry(face.size).or_default().extend(cards.iter().cloned());
            }
        }
    }

    let rows = html! {
        @for (size, cards) in &by_size {
            @for row in cards.chunks((ROW_WIDTH / size.width_and_height().0) as usize) {
                div.cut-row { @for card in row { (card) } }
            }
        }
    };
    html! {
        h2 { "Cards to Cut Out" }
        div.cut-notes {
            p { "Print at 100%, so that this bar is 50 mm long: " span.ruler {} }
            (icons::key(&rows))
        }
        (rows)
    }
}

fn cards_of(face: &Face) -> Vec<Markup> {
    let fitted = fit::fitted(face);
    let total = fitted.cards.len();
    let size = match face.size {
        CardSize::Standard => "standard",
        CardSize::Mini => "mini",
        CardSize::HeroSheet => "hero-sheet",
    };

    let card = |(index, lines): (usize, &Vec<Line>)| {
        let is_first = index == 0;
        html! {
            div.cut.(size).(face.tint) style={ "font-size:" (fitted.type_size) "pt" } {
                (head(face, is_first))
                @if is_first && let Some(class) = &face.picture { div.art.(class) {} }
                div.rules {
                    @if is_first && !face.facts.is_empty() {
                        p.facts { (inline(&Phrase::joined(face.facts.clone(), ", ").capitalised())) }
                    }
                    @for line in lines { (paragraph(line)) }
                }
                @if is_first && !face.stats.is_empty() {
                    div.stats { @for (name, value) in &face.stats { (stat(name, value)) } }
                }
                p.foot { span { (face.origin) } @if total > 1 { b { (index + 1) " of " (total) } } }
            }
        }
    };
    fitted.cards.iter().enumerate().map(card).collect()
}

fn head(face: &Face, is_first: bool) -> Markup {
    html! {
        div.head {
            p { span { (face.deck) } @if is_first && let Some(cost) = &face.cost { b { (cost) } } }
            div.title { (face.title) }
            @if is_first && let Some(subtitle) = &face.subtitle { i { (subtitle) } }
        }
    }
}

fn paragraph(line: &Line) -> Markup {
    let indent = (line.depth > 0).then(|| format!("margin-left:{}mm", 2 * line.depth));
    html! { p.flavour[line.is_story].step[line.depth > 0] style=[indent] { (inline(&line.phrase)) } }
}

fn stat(name: &str, value: &StatValue) -> Markup {
    html! {
        p {
            @match value {
                StatValue::Number(number) => { small { (name) } b { (inline(number)) } },
                StatValue::Dice(range, colours) => {
                    small { (range.map_or(name, |it| it.word())) }
                    b { @if colours.is_empty() { "–" } @for &colour in colours { (die(colour)) } }
                },
            }
        }
    }
}

/// A die has its colour's initial, for a page that is printed in gray. Blue never defends, and black never attacks.
fn die(colour: Colour) -> Markup {
    let name = colour.word();
    html! { span.die.{ "die-" (name) } title=(name) { (words::capitalised(&name[..1])) } }
}
