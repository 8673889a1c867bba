//! Makes a card's text fit: first by a smaller type, and then by going on to another card.
//!
//! A page runs no script, so heights are estimated, on the safe side. The lengths here match `cards.css`, in millimetres.

use super::face::{CardSize, Face};
use crate::columns;
use crate::wording::{Item, Phrase, Voice, phrase};

/// In points. The game's own small cards go down to about 6.
const TYPE_SIZES: [f32; 7] = [11.0, 9.5, 8.5, 7.5, 7.0, 6.5, 6.0];
const MM_PER_POINT: f32 = 25.4 / 72.0;
const LINE_HEIGHT: f32 = 1.2;
/// The width of a mean letter, as a part of the type's size, with what is lost at the ends of lines.
const LETTER_WIDTH: f32 = 0.5;
const MARGINS: f32 = 4.5;
const INDENT: f32 = 2.0;
const LINE_GAP: f32 = 0.8;
/// The head without its title, and the foot.
const FRAME_HEIGHT: f32 = 12.5;
const STATS_HEIGHT: f32 = 9.5;
const LEAST_PICTURE_HEIGHT: f32 = 15.0;

/// One paragraph of a card.
pub(super) struct Line {
    pub depth: usize,
    pub is_story: bool,
    pub phrase: Phrase,
}

/// The lines of each card that a face needs. Only the first card has its facts, stats and picture.
pub(super) struct Fitted {
    pub type_size: f32,
    pub cards: Vec<Vec<Line>>,
}

impl CardSize {
    pub(super) fn width_and_height(self) -> (f32, f32) {
        match self {
            Self::Standard => (57.0, 89.0),
            Self::Mini => (41.0, 63.0),
            Self::HeroSheet => (127.0, 102.0),
        }
    }

    fn title_size(self) -> f32 {
        match self {
            Self::Standard => 10.5,
            Self::Mini => 8.5,
            Self::HeroSheet => 15.0,
        }
    }
}

pub(super) fn fitted(face: &Face) -> Fitted {
    let mut sizes = TYPE_SIZES.into_iter().filter(|&size| size < face.size.title_size());
    let one_card = sizes.find(|&size| dealt(face, size).len() == 1);
    let type_size = one_card.unwrap_or(TYPE_SIZES[TYPE_SIZES.len() - 1]);
    Fitted {
        type_size,
        cards: dealt(face, type_size),
    }
}

fn dealt(face: &Face, type_size: f32) -> Vec<Vec<Line>> {
    let (card_width, card_height) = face.size.width_and_height();
    let width = card_width - MARGINS;
    // The title is bold, and so wider.
    let title = height(&phrase!("{}", face.title), face.size.title_size(), width * 0.85);
    let whole_room = card_height - FRAME_HEIGHT - title;

    let mut cards = Vec::new();
    let mut card = Vec::new();
    let mut room = whole_room - height_of_first_cards_parts(face, type_size, width);
    for line in lines(face) {
        let needed = height(&line.phrase, type_size, width - INDENT * line.depth as f32) + LINE_GAP;
        if needed > room && (cards.is_empty() || !card.is_empty()) {
            cards.push(std::mem::take(&mut card));
            room = whole_room;
        }
        room -= needed;
        card.push(line);
    }
    cards.push(card);
    cards
}

fn height_of_first_cards_parts(face: &Face, type_size: f32, width: f32) -> f32 {
    let mut total = height(&Phrase::joined(face.facts.clone(), ", "), type_size, width) + LINE_GAP;
    if let Some(subtitle) = &face.subtitle {
        total += height(&phrase!("{}", subtitle), type_size, width);
    }
    if !face.stats.is_empty() {
        total += STATS_HEIGHT;
    }
    if face.picture.is_some() {
        total += LEAST_PICTURE_HEIGHT;
    }
    total
}

fn height(phrase: &Phrase, type_size: f32, width: f32) -> f32 {
    let size = type_size * MM_PER_POINT;
    let length = columns::width(&phrase.to_string()) as f32 * size * LETTER_WIDTH;
    (length / width.max(INDENT)).ceil() * size * LINE_HEIGHT
}

fn lines(face: &Face) -> Vec<Line> {
    let mut lines = Vec::new();
    add_lines(&mut lines, &face.abilities, 0);
    lines.extend(face.flavour.clone().map(|phrase| Line {
        depth: 0,
        is_story: true,
        phrase,
    }));
    lines
}

fn add_lines(lines: &mut Vec<Line>, items: &[Item], depth: usize) {
    for item in items {
        lines.push(Line {
            depth,
            is_story: item.voice == Voice::Story,
            phrase: item.finished(),
        });
        add_lines(lines, &item.children, depth + 1);
    }
}
