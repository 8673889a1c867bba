//! Tunnels and bridges: "A figure can spend 1 movement point to move to another tunnel of the same color."

use super::sentences::sentences;
use crate::ic2::EntityId;
use crate::ic2::import::Importer;
use crate::ic2::import::map::pieces;
use crate::ic2::import::text::names::Names;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct Passages(Vec<Passage>);

struct Passage {
    name: String,
    /// The tokens at its two ends. It is open once the first shows.
    ends: [EntityId; 2],
}

impl Passages {
    pub(crate) fn plan(importer: &Importer, prose: &str, names: &mut Names) -> Self {
        let mut by_colour: BTreeMap<(String, &str), BTreeSet<EntityId>> = BTreeMap::new();
        for sentence in sentences(prose) {
            let Some(noun) = linked_noun(&sentence.words) else {
                continue;
            };
            for id in importer.vocabulary.pieces_called(noun) {
                let colour = &importer.source[id].properties.colour;
                by_colour.entry((noun.to_owned(), colour)).or_default().insert(id);
            }
        }

        let mut passages = Vec::new();
        for ((noun, colour), tokens) in by_colour {
            if let Ok(ends) = <[EntityId; 2]>::try_from(Vec::from_iter(tokens)) {
                let name = names.name(&format!("{colour} {noun} way"), "passage");
                passages.push(Passage { name, ends });
            }
        }
        Self(passages)
    }

    pub(crate) fn revealed_with(&self, id: EntityId) -> Option<String> {
        let passage = self.0.iter().find(|passage| passage.ends[0] == id)?;
        Some(format!("reveal {}", passage.name))
    }
}

/// The last word for the things that a figure can move between.
fn linked_noun(words: &str) -> Option<&str> {
    let (head, _) = words.split_once(" of the same color")?;
    let is_about_moving = head.contains(" can ") && (head.contains(" move ") || head.contains(" place his figure "));
    head.rsplit(' ').next().filter(|_| is_about_moving)
}

impl Importer<'_> {
    pub(crate) fn passage_lines(&self) -> String {
        let mut lines = Vec::new();
        for Passage { name, ends } in &self.passages.0 {
            let [from, to] = ends.map(|id| pieces::written(&self.piece(id).spaces));
            let concealed = if self.piece(ends[0]).starts_present {
                ""
            } else {
                " concealed"
            };
            lines.push(self.guess("The ends of a tunnel or a bridge are adjacent, for all small figures."));
            lines.push(format!("passage {name} between {from} and {to}{concealed}"));
        }
        self.carried("passage", self.passages.0.len());
        lines.join("\n")
    }
}
