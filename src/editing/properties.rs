//! An item's name, and the words on its line that are either there or not.

use super::lines::{inserting, replacing};
use super::{MapItem, Rewritten, Sketch, refusal};
use crate::compile;
use crate::failure::Fallible;
use crate::finding::Span;
use crate::ide::{self, Document, Edit};
use crate::syntax::{Node, Rule};

#[derive(Debug, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Switch {
    pub word: &'static str,
    pub meaning: &'static str,
    pub is_on: bool,
}

impl MapItem<'_> {
    pub(crate) fn switches(&self) -> Vec<Switch> {
        let line = self.line;
        let switch = |word, meaning, is_on| Switch { word, meaning, is_on };
        let concealed = switch(
            "concealed",
            "Hidden until a rule reveals it",
            line.has(Rule::k_concealed),
        );

        match line.rule {
            Rule::tile | Rule::grid => {
                let meaning = "Appears when a Rebel comes next to it";
                vec![switch("obscured", meaning, line.has(Rule::k_obscured)), concealed]
            }
            Rule::fixture | Rule::token | Rule::passage => vec![concealed],
            Rule::door => vec![switch("open", "Open at the start", line.has(Rule::k_open))],
            Rule::point => {
                let is_active = line.has(Rule::k_active) || is_green(line) && !line.has(Rule::k_inactive);
                vec![switch("active", "Active at the start", is_active)]
            }
            Rule::initial => {
                let is_elite = line.find(Rule::card_name).is_some_and(|it| it.has(Rule::k_elite));
                vec![switch("elite", "The elite card", is_elite)]
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn can_be_named(&self) -> bool {
        !matches!(self.line.rule, Rule::entrance | Rule::markers | Rule::hero_start)
    }
}

fn is_green(point: &Node) -> bool {
    let name = point.find(Rule::word);
    name.is_some_and(|name| name.text.eq_ignore_ascii_case(compile::ACTIVE_POINT))
}

pub(super) fn switch(sketch: &Sketch, item: &MapItem, word: &str) -> Fallible<Rewritten> {
    let found = item.switches().into_iter().find(|switch| switch.word == word);
    let turns_on = !found.ok_or_else(|| refusal(format!("that cannot be `{word}`")))?.is_on;

    let line = item.line;
    let edits = match line.find(Rule::card_name) {
        Some(card) => grade_edits(card, turns_on),
        None => {
            let new_word = match (line.rule, turns_on) {
                (Rule::point, false) if is_green(line) => Some("inactive"),
                (Rule::point, true) if is_green(line) => None,
                _ => turns_on.then_some(word),
            };
            word_edits(sketch, line, new_word)
        }
    };
    Ok(sketch.rewritten(edits, line.span))
}

fn grade_edits(card: &Node, is_elite: bool) -> Vec<Edit> {
    let name = card.find(Rule::string).unwrap_or(card).span;
    let grade = Span {
        start: card.span.start,
        end: name.start,
    };
    vec![replacing(grade, if is_elite { "elite " } else { "" })]
}

/// Takes out the word that the line has, since a line has only one such, and puts the new one in.
fn word_edits(sketch: &Sketch, line: &Node, new_word: Option<&str>) -> Vec<Edit> {
    let words = [
        Rule::k_obscured,
        Rule::k_concealed,
        Rule::k_open,
        Rule::k_active,
        Rule::k_inactive,
    ];
    let old_words = line.children.iter().filter(|child| words.contains(&child.rule));
    let mut edits: Vec<Edit> = old_words.map(|old| sketch.without_word(old.span)).collect();
    edits.extend(new_word.map(|word| inserting(end_of_head(line), format!(" {word}"))));
    edits
}

/// Where the words of a line end, before a grid's picture, a condition, or the tokens that are set aside.
fn end_of_head(line: &Node) -> u32 {
    let head = line.children.iter();
    let head = head.take_while(|child| !matches!(child.rule, Rule::string | Rule::guard | Rule::aside));
    head.last().unwrap_or(line).span.end
}

/// Gives an item a name. If it has one, it changes wherever it is used.
pub(super) fn name(sketch: &Sketch, item: &MapItem, name: &str) -> Fallible<Rewritten> {
    if !item.can_be_named() {
        return Err(refusal("that cannot have a name"));
    }
    let hyphenated = crate::words::joined(name.split_whitespace(), "-");
    let name = ide::valid_name(&hyphenated).map_err(|why| refusal(why.to_string()))?;

    let line = item.line;
    let edits = match (item.name(), line.rule) {
        (Some(old), _) => {
            let mission = compile::compile(sketch.source, &sketch.mission().catalog).mission;
            let document = Document::new(sketch.source.to_owned(), mission, true, Vec::new());
            ide::rename(&document, old.span.start as usize, &name).map_err(|why| refusal(why.to_string()))?
        }
        (None, Rule::tile | Rule::grid | Rule::initial) => vec![inserting(end_of_head(line), format!(" as {name}"))],
        (None, _) => vec![inserting(
            line.children.first().unwrap_or(line).span.end,
            format!(" {name}"),
        )],
    };
    Ok(sketch.rewritten(edits, line.span))
}
