//! What is shown for the thing under the pointer. An author's text is fenced, so that it is never read as Markdown.

use super::Document;
use crate::compile::{Namespace, Reference};
use crate::finding::{Finding, Span};
use crate::model::{Card, RuleId};
use crate::{drawing, escape, wording, words};

const WIDTH: usize = 72;

pub(crate) struct Hover {
    pub span: Span,
    pub markdown: String,
}

impl Hover {
    pub(super) fn of_code(span: Span, language: &str, text: &str) -> Self {
        let markdown = fenced(language, text);
        Self { span, markdown }
    }

    /// The only Markdown in a hover is the fence that it opens with, and no line inside begins like that fence.
    pub(crate) fn plain_text(&self) -> String {
        let fence: String = self.markdown.chars().take_while(|&sign| sign == '`').collect();
        words::joined(self.markdown.lines().filter(|line| !line.starts_with(&fence)), "\n")
    }
}

pub(crate) fn hover(document: &Document, offset: usize) -> Option<Hover> {
    if let Some(reference) = document.references().at(offset)
        && let Some(markdown) = describe(document, reference)
    {
        return Some(Hover {
            span: reference.span,
            markdown,
        });
    }

    // Of the rules that begin on this line, the last is the innermost.
    let mission = &document.mission;
    let openings = mission
        .rule_ids()
        .map(|id| (id, first_line(document, mission.rule(id).span)));
    let (id, span) = openings.filter(|(_, span)| span.touches(offset)).last()?;
    Some(Hover {
        span,
        markdown: rule_wording(document, id)?,
    })
}

fn describe(document: &Document, reference: &Reference) -> Option<String> {
    let mission = &document.mission;
    let declaration = document.references().declaration_of(reference);
    match reference.namespace {
        Namespace::TileFace => Some(fenced(
            "text",
            &drawing::tile_text(mission.catalog.tile(&reference.spelling)?),
        )),
        Namespace::Card => cards(document, reference),
        Namespace::Name => Some(declaring_line(document, declaration?)),
        Namespace::Title | Namespace::Label => {
            // Interactions may share a label, and each has its own wording.
            let declaration = if reference.declares.is_some() {
                reference
            } else {
                declaration?
            };
            let rule = mission
                .rule_ids()
                .find(|&id| mission.rule(id).head.contains(declaration.span));
            let wording = rule.and_then(|id| rule_wording(document, id));
            Some(wording.unwrap_or_else(|| declaring_line(document, declaration)))
        }
    }
}

fn first_line(document: &Document, span: Span) -> Span {
    let length = document.source[span.range()].lines().next().map_or(0, str::len);
    Span {
        end: span.start + length as u32,
        ..span
    }
}

/// A rule in English. Returns `None` if the rule has not compiled whole, as its wording would leave the faulty part
/// out.
fn rule_wording(document: &Document, id: RuleId) -> Option<String> {
    let span = document.mission.rule(id).span;
    let is_error_inside = |finding: &Finding| finding.is_error() && span.contains(finding.span);
    if !document.compiles && document.findings.iter().any(is_error_inside) {
        return None;
    }

    let words = wording::worded_rule(&document.mission, id);
    let mut markdown = fenced("text", &textwrap::fill(&words, WIDTH));
    if !document.compiles {
        markdown += "\n\nThe file has errors, so this may be incomplete.";
    }
    Some(markdown)
}

/// The line of a declaration, with the comments straight above it.
fn declaring_line(document: &Document, declaration: &Reference) -> String {
    let start = declaration.span.start as usize;
    let above = document.source[..crate::syntax::line_start(&document.source, start)]
        .lines()
        .rev()
        .map(str::trim);
    let mut lines: Vec<&str> = above.take_while(|line| line.starts_with("//")).collect();
    lines.reverse();

    lines.push(
        crate::syntax::line_at(&document.source, start)
            .trim()
            .trim_end_matches('{')
            .trim_end(),
    );
    fenced("mission", &lines.join("\n"))
}

/// The text of the cards with this name: both grades, unless `elite` or `regular` comes before it.
fn cards(document: &Document, name: &Reference) -> Option<String> {
    let before = document.source[..name.span.start as usize]
        .trim_end_matches('"')
        .trim_end();
    let grade = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let fits = |card: &&Card| {
        let other_grade = if card.is_elite() { "regular" } else { "elite" };
        card.answers_to(&name.spelling) && !card.is_wounded_side() && !grade.eq_ignore_ascii_case(other_grade)
    };

    // A mission's own card hides a stock one of the same name.
    let mission = &document.mission;
    let mut found: Vec<&Card> = mission.own_cards.iter().map(|own| &own.card).filter(fits).collect();
    if found.is_empty() {
        found.extend(mission.catalog.cards.iter().filter(fits));
    }
    if found.is_empty() {
        return None;
    }

    let texts = found
        .iter()
        .map(|card| wording::card_text(&mission.catalog, card, false));
    Some(fenced("text", &words::joined(texts, "\n")))
}

fn fenced(language: &str, text: &str) -> String {
    let text = escape::harmless(&anstream::adapter::strip_str(text).to_string());
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
