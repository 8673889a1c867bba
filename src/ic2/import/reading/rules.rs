//! The rules in a mission's prose that belong to no button: extra Health, protection and the like.

use super::nouns::shares_a_name;
use super::sentences::{Sentence, sentences};
use super::{Reader, after, bonuses, up_to};
use crate::ic2::import::Importer;
use crate::ic2::import::groups::PlannedGroup;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::script;
use std::collections::{BTreeMap, BTreeSet};

/// The phrases of a rule that changes what it takes to defeat a figure.
const PROTECTIONS: [&str; 6] = [
    "cannot suffer",
    "cannot be defeated",
    "cannot be attacked",
    "cannot be targeted",
    "recovers all",
    "would be defeated",
];
const INCAPACITATION: [&str; 2] = [
    "when a hero withdraws, he is incapacitated instead",
    "when activating, he receives only 1 action and can only use that action to perform a move",
];

fn protects(sentence: &Sentence) -> bool {
    let says = |phrase: &&str| sentence.words.contains(phrase);
    let adds_health = sentence.words.split([' ', ',']).any(|word| word == "health") && bonuses::adds(sentence);
    adds_health || PROTECTIONS.iter().any(says)
}

/// The rules that have been read from the prose.
#[derive(Default)]
pub(crate) struct ProseRules {
    /// Each rule as an item of the file, by what it does to what. The app's summaries say the same thing many times.
    items: BTreeMap<String, String>,
    /// The sentences that the rules stand for, in the form of [`Sentence::words`].
    played: BTreeSet<String>,
    /// The sentences that protect some figure, and that are not played.
    protections: Vec<Sentence>,
    /// For the escorted things whose moves the app asks about, the flag that holds the answer.
    move_flags: BTreeMap<String, String>,
    pub incapacitates_heroes: bool,
}

/// A rule, with a key that is the same for every wording of it.
pub(super) struct ProseRule {
    pub key: String,
    pub item: String,
    /// How many sentences state the rule.
    pub length: usize,
}

impl ProseRule {
    pub(super) fn new(key: String, item: String) -> Self {
        Self { key, item, length: 1 }
    }
}

impl ProseRules {
    pub(crate) fn plan(importer: &Importer, prose: &str, names: &mut Names) -> Self {
        let mut rules = Self::default();
        let all = sentences(prose);
        for things in all
            .iter()
            .filter_map(|it| importer.reader().asked_about_moving(&it.words))
        {
            let flag = |things: &String| names.name(&format!("{things} moved"), "flag");
            rules.move_flags.entry(things).or_insert_with_key(flag);
        }

        for index in 0..all.len() {
            rules.read(importer, &all[index..]);
        }
        let items = &rules.items;
        rules
            .move_flags
            .retain(|things, _| items.contains_key(&format!("escort {things}")));

        let mut seen = rules.played.clone();
        rules.protections = all
            .into_iter()
            .filter(|it| protects(it) && seen.insert(it.words.clone()))
            .collect();
        rules
    }

    /// Adds the rule that the first of the sentences begins, if it begins one.
    fn read(&mut self, importer: &Importer, sentences: &[Sentence]) {
        let Some(first) = sentences.first() else { return };
        self.incapacitates_heroes |= first.words == INCAPACITATION[0];
        if INCAPACITATION.contains(&first.words.as_str()) && self.incapacitates_heroes
            || importer.lasting_rule(&first.words).is_some()
        {
            self.played.insert(first.words.clone());
            return;
        }

        let rules = importer.reader().rules(sentences, &self.move_flags);
        if rules.iter().any(|rule| importer.faulty.blame(&rule.item)) {
            return;
        }
        for rule in rules {
            self.items.entry(rule.key).or_insert(rule.item);
            let stated = sentences.iter().take(rule.length);
            self.played.extend(stated.map(|it| it.words.clone()));
        }
    }

    pub(crate) fn flags(&self) -> impl Iterator<Item = &String> {
        self.move_flags.values()
    }

    /// The flag which says that the things have been escorted in this round.
    pub(super) fn move_flag(&self, things: &str) -> Option<&String> {
        self.move_flags.get(things)
    }

    /// Whether some rule pushes or escorts the things.
    pub(super) fn move_about(&self, things: &str) -> bool {
        ["push", "escort"]
            .iter()
            .any(|verb| self.items.contains_key(&format!("{verb} {things}")))
    }

    /// Whether rules stand for the whole of this line of prose.
    pub(crate) fn cover(&self, line: &str) -> bool {
        sentences(line).iter().all(|it| self.played.contains(&it.words))
    }

    /// A sentence that is not played, and that makes the group harder to defeat.
    pub(crate) fn protection_of(&self, planned: &PlannedGroup) -> Option<&str> {
        // The app has a setting for a group that cannot be defeated, and that is played.
        let survives = planned.defeats.iter().any(|it| it.survives);
        let applies = |it: &&Sentence| {
            shares_a_name(&planned.name, &it.words) && !(survives && it.words.ends_with(" cannot be defeated"))
        };
        self.protections.iter().find(applies).map(|it| it.written.as_str())
    }
}

impl Importer<'_> {
    pub(crate) fn prose_rule_items(&self) -> Vec<String> {
        let items = &self.prose_rules.items;
        self.carried("prose rule", items.len());
        let noted = |item: &String| {
            let note = self.guess("A rule that is read from the text holds for the whole mission.");
            format!("{note}\n{item}")
        };
        items.values().map(noted).collect()
    }
}

impl Reader<'_, '_> {
    /// The rules that the first of the sentences begins.
    fn rules(&self, sentences: &[Sentence], move_flags: &BTreeMap<String, String>) -> Vec<ProseRule> {
        let Some(first) = sentences.first() else {
            return Vec::new();
        };
        let rule = self
            .fixed_health(&first.words)
            .or_else(|| self.shelter(&first.words))
            .or_else(|| self.terrain_rule(&first.words))
            .or_else(|| self.moving_rule(sentences, move_flags));
        rule.map_or_else(|| self.bonuses(first), |rule| vec![rule])
    }

    /// "While X is adjacent to a healthy hero, she cannot suffer damage".
    fn shelter(&self, words: &str) -> Option<ProseRule> {
        let (condition, rest) = after(words, &["while ", "if "])?.split_once(", ")?;
        let who = rest.strip_suffix(" cannot suffer damage")?;
        let (who, is_untargetable) = match who.split_once(" and ") {
            Some((ban, who)) => (who, ban.strip_prefix("attacks cannot target ").map(|_| true)?),
            None => (who, false),
        };

        let is_pronoun = matches!(who, "he" | "she" | "it");
        let group = self.group(if is_pronoun { up_to(condition, &[" is "]) } else { who })?;
        if !matches!(self.importer.groups_called(&group)[..], [only] if only.figures == 1) {
            return None;
        }

        let mut modifiers = vec![format!("{group} cannot suffer damage")];
        if is_untargetable {
            modifiers.push(format!("{group} cannot be attacked"));
        }
        let item = script::block(&format!("rule while {}", self.condition(condition)?), &modifiers);
        Some(ProseRule::new(format!("shelter {group}"), item))
    }
}
