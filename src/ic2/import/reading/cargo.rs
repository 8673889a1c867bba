//! Tokens that figures carry. The app hides one that is picked up, and its prose then speaks of "a hero carrying" it.

use super::nouns::{stems, without_article};
use super::sentences::{Sentence, sentences, simplified};
use super::{Reader, after, around, before, up_to};
use crate::ic2::import::map::changes::LONGEST_CHAIN;
use crate::ic2::import::map::pieces::PieceKind;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::script;
use crate::ic2::import::{Importer, flow};
use crate::ic2::{ActionKind, EntityId, EventId};
use std::collections::BTreeMap;

/// The words that end the noun in "carrying the plans can escape".
const AFTER_NOUN: [&str; 9] = [
    ",",
    " can ",
    " may ",
    " is ",
    " on ",
    " enters ",
    " escapes",
    " withdraws",
    " and ",
];

/// Each noun is looked for in all of the prose, so their number is bounded.
const MOST_NOUNS: usize = 16;

#[derive(Default)]
pub(crate) struct Cargo {
    /// The tokens that each of the prose's nouns stands for.
    by_noun: BTreeMap<String, Vec<EntityId>>,
    /// For each token that a button picks up, the flag which says that it has been.
    taken: BTreeMap<EntityId, String>,
    /// The tokens that have no button, and that the prose says can be retrieved, each with the figures that can.
    loose: BTreeMap<EntityId, String>,
    /// By noun, the things that have no token on the app's map.
    aside: BTreeMap<String, AsideToken>,
}

struct AsideToken {
    name: String,
    /// The events whose text gives the thing to somebody.
    handovers: Vec<(EventId, Holder)>,
}

enum Holder {
    /// The figure that set the event off.
    Finder,
    OneOf(String),
}

impl Cargo {
    /// Finds the tokens that some button or question needs a figure to be carrying.
    pub(crate) fn plan(importer: &Importer, prose: &str, names: &mut Names) -> Self {
        let retrievers = retrievers(importer, prose);
        let mut cargo = Self::default();
        for noun in carried_nouns(importer) {
            if cargo.by_noun.contains_key(&noun) || cargo.by_noun.len() == MOST_NOUNS {
                continue;
            }

            let mut tokens = tokens_called(importer, &noun);
            tokens.retain(|id| importer.is_picked_up(*id) || retrievers.contains_key(id));
            for &id in &tokens {
                if importer.is_picked_up(id) {
                    let flag = || names.name(&format!("{} taken", importer.piece(id).name), "flag");
                    cargo.taken.entry(id).or_insert_with(flag);
                } else if let Some(figures) = retrievers.get(&id) {
                    cargo.loose.insert(id, figures.clone());
                }
            }
            if tokens.is_empty() {
                cargo.set_aside(importer, &noun, names);
            }
            cargo.by_noun.insert(noun, tokens);
        }
        cargo
    }

    fn set_aside(&mut self, importer: &Importer, noun: &str, names: &mut Names) {
        let mut handovers = Vec::new();
        for (id, event) in importer.flow.events(importer.source) {
            let holder = importer.reader().holder(&sentences(&flow::shown_text(event)), noun);
            handovers.extend(holder.map(|holder| (id, holder)));
        }
        if !handovers.is_empty() {
            let name = names.name(noun, "token");
            self.aside.insert(noun.to_owned(), AsideToken { name, handovers });
        }
    }

    /// The lines in the `map` block for the tokens that wait off the map.
    pub(crate) fn aside_lines(&self) -> String {
        let lines = self
            .aside
            .values()
            .map(|token| format!("neutral token {} aside 1", token.name));
        crate::words::joined(lines, "\n")
    }

    pub(crate) fn flags(&self) -> impl Iterator<Item = &String> {
        self.taken.values()
    }

    pub(crate) fn taken_flag(&self, id: EntityId) -> Option<&String> {
        self.taken.get(&id)
    }

    /// The figures that can retrieve a token which has no button.
    pub(crate) fn retrievers(&self, id: EntityId) -> Option<&String> {
        self.loose.get(&id)
    }
}

/// The nouns that follow "carrying" in the texts of buttons and questions.
fn carried_nouns(importer: &Importer) -> Vec<String> {
    let mut texts: Vec<&str> = importer.offers().map(|(_, offer)| offer.prose).collect();
    for (_, action) in importer.flow.live_actions(importer.source) {
        if let ActionKind::Question { text, .. } = action {
            texts.push(text);
        }
    }

    let mut nouns = Vec::new();
    for sentence in texts.into_iter().flat_map(sentences) {
        if let Some((_, rest)) = around(&sentence.words, &[" carrying ", " hero with ", " figure with "]) {
            nouns.push(without_article(up_to(rest, &AFTER_NOUN)).to_owned());
        }
    }
    nouns
}

/// The tokens that a noun stands for. Authors seldom call a token exactly what they have named it.
fn tokens_called(importer: &Importer, noun: &str) -> Vec<EntityId> {
    let is_token = |id: &EntityId| matches!(importer.piece(*id).kind, PieceKind::Token(_));
    let last_word = stems(noun).pop().unwrap_or_default();
    for name in [noun, &last_word] {
        let mut found = importer.vocabulary.pieces_called(name);
        found.retain(is_token);
        if !found.is_empty() {
            return found;
        }
    }

    let is_misspelt = |word: &String| word.len() > 5 && strsim::levenshtein(word, &last_word) == 1;
    let is_meant = |id: &EntityId| {
        let entity = &importer.source[*id];
        let is_retrieved = sentences(&entity.properties.text).iter().any(|sentence| {
            let words = stems(&sentence.words);
            words.contains(&last_word) && words.iter().any(|word| word == "retrieve")
        });
        is_retrieved || stems(&simplified(&entity.name)).iter().any(is_misspelt)
    };
    let ids = importer.source.each_entity().map(|(id, _)| id);
    ids.filter(is_token).filter(is_meant).collect()
}

/// Reads "Any figure can retrieve the core", for the tokens that have no button.
fn retrievers(importer: &Importer, prose: &str) -> BTreeMap<EntityId, String> {
    let sentences = sentences(prose);
    let has_limit = sentences.iter().any(|it| it.words.contains("can only carry 1 "));
    let limit = if has_limit { ", limit 1" } else { "" };

    let mut found = BTreeMap::new();
    for sentence in &sentences {
        if let Some((who, noun)) = sentence.words.split_once(" can retrieve ")
            && let Some(figures) = importer.reader().figures(who)
        {
            for id in importer.vocabulary.pieces_called(without_article(noun)) {
                if importer.piece(id).controls.offers.is_empty() {
                    found.insert(id, format!("{figures}{limit}"));
                }
            }
        }
    }
    found
}

impl Reader<'_, '_> {
    pub(super) fn cargo(&self, phrase: &str) -> Option<String> {
        let (cargo, noun) = (&self.importer.cargo, without_article(phrase));
        match cargo.aside.get(noun) {
            Some(token) => Some(token.name.clone()),
            None => self.named(cargo.by_noun.get(noun)?),
        }
    }

    /// Who comes to hold the thing, from "You are carrying the key", "That hero retrieves the key", or "Place a token
    /// under the guard. He is carrying the key."
    fn holder(&self, sentences: &[Sentence], noun: &str) -> Option<Holder> {
        let mut previous = "";
        for Sentence { words, .. } in sentences {
            let opening = words.strip_suffix(noun).and_then(|it| it.strip_suffix(" the "));
            match opening.unwrap_or_default() {
                "he is carrying" | "she is carrying" | "it is carrying" => return self.bearer(previous),
                "you are carrying" | "you retrieve" | "retrieve" => return Some(Holder::Finder),
                opening
                    if before(opening, &[" retrieves", " interrupts to retrieve"]).is_some()
                        && after(opening, &["that hero", "that figure", "the hero", "the figure"]).is_some() =>
                {
                    return Some(Holder::Finder);
                }
                _ => previous = words,
            }
        }
        None
    }

    fn bearer(&self, words: &str) -> Option<Holder> {
        let (_, who) = words.strip_prefix("place ")?.split_once(" token under ")?;
        Some(Holder::OneOf(match who.split_once(" on tile ") {
            Some((who, tile)) => format!("{} nearest to {}", self.group(who)?, self.tile(&tile.replace(' ', ""))?),
            None => self.group(who)?,
        }))
    }
}

impl Importer<'_> {
    /// The statements that give out the things which the event's text hands over.
    pub(crate) fn handovers(&self, event: EventId) -> Vec<String> {
        let mut lines = Vec::new();
        for AsideToken { name, handovers } in self.cargo.aside.values() {
            let Some((_, holder)) = handovers.iter().find(|(id, _)| *id == event) else {
                continue;
            };
            self.carried("carried token", 1);

            let one = &self.somebody;
            let picked = |picks: &str| script::block(&format!("{picks} as {one}"), &[format!("{one} takes {name}")]);
            lines.push(format!("make {name} retrievable by heroes"));
            lines.push(match holder {
                Holder::Finder if self.has_actor(event, LONGEST_CHAIN) => format!("actor takes {name}"),
                Holder::Finder => picked("rebels picks hero"),
                Holder::OneOf(figures) => picked(&format!("imperial picks {figures}")),
            });
        }
        lines
    }

    /// Whether the token has a button, and is hidden by some event.
    fn is_picked_up(&self, id: EntityId) -> bool {
        let piece = self.piece(id);
        let mut changes = piece.states.iter().filter(|state| state.set_by.is_some());
        !piece.controls.offers.is_empty()
            && changes.any(|state| !flow::is_present(&self.source[id].kind, state.properties))
    }

    /// The statement that stands for the app's hiding of a token, if that means that somebody picks it up.
    pub(crate) fn pick_up(&self, id: EntityId, event: EventId) -> Option<String> {
        let flag = self.cargo.taken_flag(id)?;
        let name = &self.piece(id).name;
        self.carried("carried token", 1);

        let mut lines = vec![format!("set {flag}"), format!("make {name} retrievable by heroes")];
        if self.has_actor(event, LONGEST_CHAIN) {
            lines.push(format!("actor takes {name}"));
        } else {
            let hero = &self.tester;
            let head = format!("rebels picks hero nearest to {name} as {hero}");
            lines.push(script::block(&head, &[format!("{hero} takes {name}")]));
        }
        Some(script::tall_block(&format!("if not {flag}"), &lines))
    }
}
