//! A value as it is written, such as `2 * threat-level + 1`, and the ways of writing a larger or a smaller one.

use crate::finding::Span;
use crate::syntax::{Node, Rule};
use crate::words;

/// A size of party that stands for them all.
const TYPICAL_HEROES: i32 = 3;

/// One of the things that a value adds up.
#[derive(Clone)]
enum Term {
    Number(i32),
    /// So many times `threat-level` or `hero-count`, which is kept as it is written.
    Multiple(i32, String),
    /// Anything else, with whether it is subtracted. It is taken to come to nothing.
    Other(bool, String),
}

#[derive(Clone)]
pub(super) struct Amount {
    pub span: Span,
    terms: Vec<Term>,
}

fn is_a_scale(node: &Node) -> bool {
    words::is_among(node.text, "threat-level hero-count")
}

fn number(node: &Node) -> Option<i32> {
    node.text.parse().ok()
}

impl Term {
    fn new(product: &Node, is_subtracted: bool) -> Self {
        let sign = if is_subtracted { -1 } else { 1 };
        let multiple = |times: i32, scale: &Node| Self::Multiple(times.saturating_mul(sign), scale.text.into());

        let term = match product.children.as_slice() {
            [only] if is_a_scale(only) => Some(multiple(1, only)),
            [only] => number(only).map(|number| Self::Number(number.saturating_mul(sign))),
            [a, times, b] if times.text == "*" && is_a_scale(b) => number(a).map(|a| multiple(a, b)),
            [a, times, b] if times.text == "*" && is_a_scale(a) => number(b).map(|b| multiple(b, a)),
            _ => None,
        };
        term.unwrap_or_else(|| Self::Other(is_subtracted, product.text.to_owned()))
    }

    /// Whether it is subtracted, and its text without the sign. Returns `None` if it comes to nothing.
    fn written(&self) -> Option<(bool, String)> {
        match self {
            Self::Number(0) | Self::Multiple(0, _) => None,
            Self::Number(number) => Some((*number < 0, number.unsigned_abs().to_string())),
            Self::Multiple(times @ (1 | -1), scale) => Some((*times < 0, scale.clone())),
            Self::Multiple(times, scale) => Some((*times < 0, format!("{} * {scale}", times.unsigned_abs()))),
            Self::Other(is_subtracted, text) => Some((*is_subtracted, text.clone())),
        }
    }
}

impl Amount {
    /// Reads a `value`, or a plain number with or without a sign. Returns `None` if no part of it is a known number.
    pub(super) fn new(node: &Node) -> Option<Self> {
        let mut terms = Vec::new();
        if node.rule == Rule::value {
            let mut is_subtracted = false;
            for child in &node.children {
                match child.rule {
                    Rule::add_sign => is_subtracted = child.text == "-",
                    _ => terms.push(Term::new(child, is_subtracted)),
                }
            }
        } else {
            terms.push(Term::Number(number(node)?));
        }

        let is_known = terms.iter().any(|term| !matches!(term, Term::Other(..)));
        is_known.then_some(Self { span: node.span, terms })
    }

    /// Whether it reads nothing that changes in a game.
    pub(super) fn is_fixed(&self) -> bool {
        !self.terms.iter().any(|term| matches!(term, Term::Other(..)))
    }

    pub(super) fn at(&self, level: i32) -> i32 {
        self.with_heroes(level, TYPICAL_HEROES)
    }

    pub(super) fn with_heroes(&self, level: i32, heroes: i32) -> i32 {
        let worth = |term: &Term| match term {
            Term::Number(number) => *number,
            Term::Multiple(times, scale) if words::same(scale, "hero-count") => times.saturating_mul(heroes),
            Term::Multiple(times, _) => times.saturating_mul(level),
            Term::Other(..) => 0,
        };
        self.terms.iter().map(worth).fold(0, i32::saturating_add)
    }

    pub(super) fn plus(&self, more: i32) -> Self {
        let mut changed = self.clone();
        match changed.terms.iter_mut().find(|term| matches!(term, Term::Number(_))) {
            Some(Term::Number(number)) => *number = number.saturating_add(more),
            _ => changed.terms.push(Term::Number(more)),
        }
        changed
    }

    /// The value with `more` added to its multiplier, if it has one and that stays at 0 or more.
    pub(super) fn scaled(&self, more: i32) -> Option<Self> {
        let mut changed = self.clone();
        let times = changed.terms.iter_mut().find_map(|term| match term {
            Term::Multiple(times @ 1.., _) => Some(times),
            _ => None,
        })?;
        *times = times.checked_add(more).filter(|&times| times >= 0)?;
        Some(changed)
    }

    pub(super) fn text(&self) -> String {
        let mut terms: Vec<(bool, String)> = self.terms.iter().filter_map(Term::written).collect();
        // A value cannot start with a subtraction.
        match terms.iter().position(|(is_subtracted, _)| !is_subtracted) {
            Some(first) => terms[..=first].rotate_right(1),
            None => terms.insert(0, (false, "0".to_owned())),
        }

        let mut text = String::new();
        for (is_subtracted, term) in terms {
            if !text.is_empty() {
                text += if is_subtracted { " - " } else { " + " };
            }
            text += &term;
        }
        text
    }
}
