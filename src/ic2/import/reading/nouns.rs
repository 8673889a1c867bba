//! What the nouns of the prose stand for: figures, pieces and places.

use super::sentences::{simplified, singular};
use super::{Reader, after, around, before};
use crate::ic2::import::Importer;
use crate::ic2::import::map::pieces::{self, PieceKind};
use crate::ic2::import::text::{prose, script};
use crate::ic2::{EntityId, EntityKind};
use std::collections::{BTreeSet, HashMap};

const ARTICLES: [&str; 12] = [
    "1 or more ",
    "at least 1 ",
    "one of the ",
    "all of the ",
    "a ",
    "an ",
    "the ",
    "any ",
    "that ",
    "each ",
    "all ",
    "both ",
];
/// The prose's names for kinds of figure, in the singular, each with ours.
const KINDS: [(&str, &str); 9] = [
    ("actor", "actor"),
    ("hero", "hero"),
    ("healthy hero", "healthy hero"),
    ("rebel", "rebel"),
    ("rebel figure", "rebel"),
    ("healthy rebel", "healthy rebel"),
    ("healthy rebel figure", "healthy rebel"),
    ("imperial figure", "imperial"),
    ("figure", "figure"),
];

/// Words that many names have, and that therefore pick nobody out.
const COMMON_WORDS: [&str; 12] = [
    "the", "an", "and", "of", "elite", "regular", "imperial", "rebel", "figure", "token", "mission", "hero",
];
/// A longer phrase is a clause, even if all of its words are in a description.
const LONGEST_NOUN: usize = 3;
const COLOURS: [&str; 7] = ["red", "green", "blue", "yellow", "gray", "grey", "purple"];

/// For each word, the things that have it in their names.
#[derive(Default)]
pub(crate) struct Vocabulary {
    pieces: HashMap<String, BTreeSet<EntityId>>,
    /// By their places among the planned groups.
    groups: HashMap<String, BTreeSet<usize>>,
}

impl Vocabulary {
    pub(crate) fn of(importer: &Importer) -> Self {
        let mut vocabulary = Self::default();
        for (id, entity) in importer.source.each_entity() {
            if !matches!(importer.piece(id).kind, PieceKind::Point | PieceKind::Unwritten) {
                for word in stems(&simplified(&entity.name)) {
                    vocabulary.pieces.entry(word).or_default().insert(id);
                }
            }
        }

        for (index, group) in importer.planned_groups.iter().enumerate() {
            for word in stems(&simplified(&format!("{} {}", group.name, group.card))) {
                vocabulary.groups.entry(word).or_default().insert(index);
            }
        }
        vocabulary
    }

    pub(super) fn pieces_called(&self, noun: &str) -> Vec<EntityId> {
        with_every_word(&self.pieces, noun)
    }
}

pub(super) fn stems(phrase: &str) -> Vec<String> {
    let words = phrase.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(singular).collect()
}

/// Whether two names or phrases have a word in common that could pick somebody out.
pub(super) fn shares_a_name(first: &str, second: &str) -> bool {
    let is_distinctive =
        |word: &&String| word.len() > 1 && !COMMON_WORDS.contains(&word.as_str()) && word.parse::<u32>().is_err();
    let others = stems(&simplified(second));
    let words = stems(&simplified(first));
    words.iter().filter(is_distinctive).any(|word| others.contains(word))
}

/// Our name for a kind of figure.
fn kind_called(noun: &str) -> Option<&'static str> {
    let stem = stems(noun).join(" ");
    KINDS.iter().find(|&&(theirs, _)| theirs == stem).map(|&(_, ours)| ours)
}

pub(super) fn without_article(phrase: &str) -> &str {
    after(phrase, &ARTICLES).unwrap_or(phrase)
}

fn with_every_word<T: Copy + Ord>(index: &HashMap<String, BTreeSet<T>>, noun: &str) -> Vec<T> {
    let sets: Option<Vec<&BTreeSet<T>>> = stems(noun).iter().map(|word| index.get(word)).collect();
    let sets = sets.unwrap_or_default();
    let smallest = sets.iter().min_by_key(|set| set.len());
    let candidates = smallest.into_iter().flat_map(|set| set.iter().copied());
    candidates
        .filter(|it| sets.iter().all(|set| set.contains(it)))
        .collect()
}

impl Reader<'_, '_> {
    pub(super) fn figures(&self, phrase: &str) -> Option<String> {
        let noun = without_article(phrase);
        if let Some((carrier, load)) = around(noun, &[" carrying ", " with "]) {
            return Some(format!("{} carrying {}", self.figures(carrier)?, self.cargo(load)?));
        }
        if let Some((first, second)) = around(noun, &[" or ", " and "]) {
            return Some(script::union(&[self.figures(first)?, self.figures(second)?]));
        }

        match kind_called(noun) {
            Some(ours) => Some(ours.to_owned()),
            None => self.group(noun).or_else(|| self.hero(noun)),
        }
    }

    /// The mission's groups that go by this name.
    pub(super) fn group(&self, phrase: &str) -> Option<String> {
        let noun = without_article(phrase);
        let noun = before(noun, &[" figures", " figure"]).unwrap_or(noun);
        let planned = &self.importer.planned_groups;
        let found = with_every_word(&self.importer.vocabulary.groups, noun);

        // A card's name takes in the open groups of that card too, which have no names of their own.
        let card = planned[*found.first()?].card.trim_start_matches("elite ");
        let is_plural = noun.ends_with('s') && !card.ends_with("s\"");
        let is_common = is_plural || found.len() > 1 || found.iter().any(|&index| planned[index].figures > 1);
        if is_common && stems(&simplified(card)) == stems(noun) {
            return Some(card.to_owned());
        }

        // "The officer" is one figure. If several answer to it, only one that has just that name can be meant.
        let mut names = found.iter().map(|&index| &planned[index].name);
        names.find(|name| found.len() == 1 || simplified(name) == noun).cloned()
    }

    pub(super) fn hero(&self, noun: &str) -> Option<String> {
        let mut names = self.importer.cards.hero_names();
        let name = names.find(|name| prose::words(name).join(" ") == noun)?;
        Some(script::quoted(name))
    }

    /// The pieces that a noun stands for.
    pub(super) fn pieces(&self, phrase: &str) -> Vec<EntityId> {
        let noun = without_article(phrase);
        let mut named = self.importer.vocabulary.pieces_called(noun);
        // A door is named after the room that it leads to, but is not what the room's name means.
        if !stems(noun).iter().any(|word| word == "door") {
            named.retain(|&id| !prose::mentions(&self.importer.source[id].name, &["door"]));
        }
        let Some(subject) = self.subject else {
            return named;
        };

        let words = stems(noun);
        let kind = self.importer.source[subject.id].kind.word();
        let is_pronoun = matches!(noun, "it" | "him" | "her") || noun.starts_with("this ");
        if is_pronoun || words == [kind] || named.contains(&subject.id) {
            return subject.alike.to_vec();
        }

        let described = stems(subject.description);
        let is_described =
            (1..=LONGEST_NOUN).contains(&words.len()) && words.iter().all(|word| described.contains(word));
        if named.is_empty() && is_described && self.group(noun).is_none() {
            return subject.alike.to_vec();
        }
        named
    }

    pub(super) fn named(&self, ids: &[EntityId]) -> Option<String> {
        let names: Vec<String> = ids.iter().map(|&id| self.importer.piece(id).name.clone()).collect();
        (!names.is_empty()).then(|| script::union(&names))
    }

    /// Pieces or figures. A highlight that is named after a figure only shows where that is deployed.
    pub(super) fn things(&self, phrase: &str) -> Option<String> {
        let pieces = self.pieces(phrase);
        let is_kind = kind_called(without_article(phrase)).is_some();
        if !is_kind && !pieces.iter().all(|&id| self.is_highlight(id)) {
            return self.named(&pieces);
        }
        self.figures(phrase)
            .or_else(|| self.named(&pieces))
            .or_else(|| self.piece_with_epithet(phrase))
    }

    /// The one piece that is named by the last word of a phrase such as "the stolen cargo".
    fn piece_with_epithet(&self, phrase: &str) -> Option<String> {
        let [epithet, noun] = &stems(without_article(phrase))[..] else {
            return None;
        };
        let found = self.importer.vocabulary.pieces_called(noun);
        let is_so_named = |id: EntityId| stems(&simplified(&self.importer.source[id].name)) == [noun.as_str()];
        let is_telling = COLOURS.contains(&epithet.as_str()) || epithet == "other" || epithet == "no";
        match found[..] {
            [only] if is_so_named(only) && !is_telling => self.named(&found),
            _ => None,
        }
    }

    fn is_highlight(&self, id: EntityId) -> bool {
        matches!(self.importer.source[id].kind, EntityKind::Highlight { .. })
    }

    pub(super) fn place(&self, phrase: &str) -> Option<String> {
        let noun = without_article(phrase);
        if let Some((first, second)) = noun.split_once(" or ") {
            return Some(script::union(&[self.place(first)?, self.place(second)?]));
        }
        if let Some((name, mark)) = noun.split_once('@') {
            let by_name = || self.named(&self.pieces(name.trim()));
            return self.highlights(mark).or_else(|| self.tile(mark)).or_else(by_name);
        }
        if let Some(thing) = after(noun, &["space containing ", "space with ", "space of "]) {
            return self.things(thing);
        }
        if let Some(colour) = before(noun, &["highlighted spaces", "highlighted space", "highlight"]) {
            return self.highlights(colour.trim());
        }

        let is_entrance = noun == "entrance" && self.importer.entrance_line().is_some();
        let entrance = is_entrance.then(|| "entrance".to_owned());
        entrance.or_else(|| self.things(phrase)).or_else(|| self.section(noun))
    }

    /// The highlights of a colour. The one whose text this is comes before any others.
    fn highlights(&self, colour: &str) -> Option<String> {
        let source = self.importer.source;
        let fits =
            |id: EntityId| self.is_highlight(id) && (colour.is_empty() || self.importer.piece(id).has_colour(colour));
        if let Some(subject) = self.subject.filter(|subject| fits(subject.id)) {
            return self.named(subject.alike);
        }

        // Colours are used again, so one says where only if a single highlight has it.
        let found: Vec<EntityId> = source.each_entity().map(|(id, _)| id).filter(|&id| fits(id)).collect();
        match found[..] {
            [only] if !colour.is_empty() => Some(pieces::bracketed(&self.importer.piece(only).spaces)),
            _ => None,
        }
    }

    /// The spaces of the one tile that is written as `core1a`.
    pub(super) fn tile(&self, mark: &str) -> Option<String> {
        let digits = mark.find(|next: char| next.is_ascii_digit())?;
        let (set, side) = mark.split_at(digits);
        let is_it = |face: &str| {
            face.to_lowercase().rsplit_once('-').is_some_and(|(own_set, own_side)| {
                set.starts_with(own_set) && own_side.trim_start_matches('0') == side.trim_start_matches('0')
            })
        };

        let tiles = self.importer.source.each_tile();
        let found: Vec<_> = tiles.filter(|(_, tile)| is_it(&tile.face)).collect();
        match found[..] {
            [(only, _)] => self.importer.tiles.place_of(only),
            _ => None,
        }
    }

    fn section(&self, noun: &str) -> Option<String> {
        let mut sections = self.importer.source.each_section();
        let (id, _) = sections.find(|(_, section)| {
            let name = simplified(&section.name);
            name == noun || name.starts_with("section") && name.ends_with(&format!(" {noun}"))
        })?;
        self.importer.section_place(id)
    }
}
