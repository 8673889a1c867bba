//! Things to destroy whose Health stands in the mission's rules, and not in their own text.

use super::nouns::{stems, without_article};
use super::sentences::{sentences, simplified};
use super::up_to;
use crate::ic2::Entity;
use crate::ic2::import::text::prose::{self, Toughness};

/// Each is held against every entity, so their number is bounded.
const MOST_TARGETS: usize = 16;

/// Each noun that "A hero can attack a terminal (Health: 4, Defense: 1 {G})" is said of, with those numbers.
#[derive(Default)]
pub(crate) struct Targets(Vec<(Vec<String>, Toughness)>);

impl Targets {
    pub(crate) fn of(all_prose: &str) -> Self {
        let mut targets = Vec::new();
        for sentence in sentences(all_prose) {
            if let Some((_, rest)) = sentence.words.split_once(" can attack ")
                && let Some(toughness) = prose::toughness(&sentence.written)
            {
                let target = (stems(without_article(up_to(rest, &[",", " or ", " to "]))), toughness);
                if !target.0.is_empty() && !targets.contains(&target) && targets.len() < MOST_TARGETS {
                    targets.push(target);
                }
            }
        }
        Self(targets)
    }

    /// What the rules say of the entity, if they say only one thing.
    pub(crate) fn toughness(&self, entity: &Entity) -> Option<Toughness> {
        let names = stems(&simplified(&format!("{} {}", &*entity.name, entity.kind.word())));
        let mut fitting = self
            .0
            .iter()
            .filter(|(noun, _)| noun.iter().all(|word| names.contains(word)));
        let (_, toughness) = fitting.next()?;
        fitting.all(|(_, other)| other == toughness).then(|| toughness.clone())
    }
}
