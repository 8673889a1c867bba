//! Reads rules out of the app's prose, which is written in a small number of set phrases.
//!
//! A phrase is either read whole or not at all: a rule that is half read would let a side win on terms that the mission
//! never offered. What is not read is left to the players, as `by_hand` describes.

mod bonuses;
pub(super) mod buttons;
pub(super) mod cargo;
mod conditions;
pub(super) mod faults;
pub(super) mod figures;
mod lasting;
pub(super) mod nouns;
pub(super) mod passages;
mod places;
mod pushing;
pub(super) mod questions;
mod rolls;
pub(super) mod rules;
pub(super) mod sentences;
pub(super) mod targets;
mod terrain;

use super::Importer;
use crate::ic2::EntityId;

/// Puts phrases into our words. Every phrase is in the form of [`sentences::Sentence::words`].
#[derive(Clone, Copy)]
pub(super) struct Reader<'a, 'm> {
    importer: &'a Importer<'m>,
    /// The entity whose text is being read, which is what "it" and "this space" mean.
    subject: Option<Subject<'a>>,
}

#[derive(Clone, Copy)]
struct Subject<'a> {
    id: EntityId,
    /// The opening of the entity's text, which may call it something other than its name.
    description: &'a str,
    /// The entities that have the same button, such as both ends of an exit. The subject is one of them.
    alike: &'a [EntityId],
}

impl<'m> Importer<'m> {
    pub(super) fn reader(&self) -> Reader<'_, 'm> {
        Reader {
            importer: self,
            subject: None,
        }
    }
}

impl<'a, 'm> Reader<'a, 'm> {
    /// A reader of text that is about one entity.
    pub(super) fn about(importer: &'a Importer<'m>, id: &'a EntityId) -> Self {
        let subject = Subject {
            id: *id,
            description: "",
            alike: std::slice::from_ref(id),
        };
        Self {
            importer,
            subject: Some(subject),
        }
    }
}

/// What follows the first of `openings` that the phrase begins with.
fn after<'p>(phrase: &'p str, openings: &[&str]) -> Option<&'p str> {
    openings.iter().find_map(|opening| phrase.strip_prefix(opening))
}

/// What comes before the first of `endings` that the phrase ends with.
fn before<'p>(phrase: &'p str, endings: &[&str]) -> Option<&'p str> {
    endings.iter().find_map(|ending| phrase.strip_suffix(ending))
}

/// Splits the phrase round whichever of `separators` comes first in it.
fn around<'p>(phrase: &'p str, separators: &[&str]) -> Option<(&'p str, &'p str)> {
    let splits = separators.iter().filter_map(|separator| phrase.split_once(separator));
    splits.min_by_key(|(head, _)| head.len())
}

/// The phrase up to the first of `separators`, or all of it.
fn up_to<'p>(phrase: &'p str, separators: &[&str]) -> &'p str {
    around(phrase, separators).map_or(phrase, |(head, _)| head)
}

/// The number that a phrase begins with, and the rest of it.
fn leading_number(phrase: &str) -> Option<(u8, &str)> {
    const SPELT: [&str; 7] = ["zero", "one", "two", "three", "four", "five", "six"];

    let (word, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let spelt = (0..).zip(SPELT).find(|&(_, spelt)| spelt == word);
    let number = word.parse().ok().or(spelt.map(|(number, _)| number))?;
    Some((number, rest))
}
