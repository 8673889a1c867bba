//! The rules in a mission's prose that belong to no button: extra Health, protection and the like.

use super::nouns::shares_a_name;
use super::sentences::{PER_LEVEL, Sentence, sentences};
use super::{Reader, after, around, leading_number, up_to};
use crate::ic2::import::Importer;
use crate::ic2::import::groups::PlannedGroup;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::prose::ScaledAmount;
use crate::ic2::import::text::script;
use std::collections::{BTreeMap, BTreeSet};

/// The phrases of a rule that changes what it takes to defeat a figure.
const PROTECTIONS: [&str; 7] = [
    "cannot suffer",
    "cannot be defeated",
    "cannot be attacked",
    "cannot be targeted",
    "recovers all",
    "would be defeated",
    "additional health",
];
const INCAPACITATION: [&str; 2] = [
    "when a hero withdraws, he is incapacitated instead",
    "when activating, he receives only 1 action and can only use that action to perform a move",
];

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
        let protects = |it: &Sentence| PROTECTIONS.iter().any(|phrase| it.words.contains(phrase));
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

        let reader = importer.reader();
        let rule = reader
            .rule(first)
            .or_else(|| reader.moving_rule(sentences, &self.move_flags));
        if let Some(rule) = rule.filter(|rule| !importer.faulty.blame(&rule.item)) {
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

/// Reads `3` or `2xlevel`.
fn amount(word: &str) -> Option<ScaledAmount> {
    let mut amount = ScaledAmount::default();
    match word.strip_suffix(PER_LEVEL) {
        Some(factor) => amount.per_level = factor.parse::<u8>().ok()?.into(),
        None => amount.fixed = word.parse::<u8>().ok()?.into(),
    }
    Some(amount)
}

/// The amount and the figures in "Apply +*2* Health to X", "Apply +4 to X's Health" or "X gains additional Health
/// equal to twice the threat level".
fn extra_health(words: &str) -> Option<(ScaledAmount, String)> {
    let words = words.replace("additional ", "");
    let mut spelt = [
        (" equal to the threat level", 1),
        (" equal to twice the threat level", 2),
    ]
    .into_iter();
    let words = match spelt.find(|(phrase, _)| words.contains(phrase)) {
        Some((phrase, factor)) => words
            .replace(phrase, "")
            .replace(" health", &format!(" {factor}{PER_LEVEL} health")),
        None => words,
    };

    let (number, who) = match words.strip_prefix("apply ") {
        Some(rest) => {
            around(rest.trim_end_matches(" s health"), &[" health to ", " to "]).filter(|_| rest.contains(" health"))?
        }
        None => {
            let (who, number) = around(words.strip_suffix(" health")?, &[" gains ", " gain "])?;
            (number, who)
        }
    };
    Some((amount(number)?, who.to_owned()))
}

impl Reader<'_, '_> {
    fn rule(&self, sentence: &Sentence) -> Option<ProseRule> {
        self.extra_health(sentence)
            .or_else(|| self.fixed_health(&sentence.words))
            .or_else(|| self.extra_defense(sentence))
            .or_else(|| self.shelter(&sentence.words))
            .or_else(|| self.terrain_rule(&sentence.words))
    }

    fn extra_health(&self, sentence: &Sentence) -> Option<ProseRule> {
        // The words have lost their signs.
        let (bonus, who) = extra_health(&sentence.words).filter(|_| !sentence.written.contains(" -"))?;
        self.grant(&who, &format!("+({})", bonus.value()), "health")
    }

    /// "X gains +1 block".
    fn extra_defense(&self, sentence: &Sentence) -> Option<ProseRule> {
        let (who, rest) = around(&sentence.words, &[" gains ", " gain "])?;
        let (number, symbol) = leading_number(rest).filter(|_| sentence.written.contains('+'))?;
        let symbol = ["block", "evade"].into_iter().find(|&known| known == symbol)?;
        self.grant(who, &format!("+{number}"), symbol)
    }

    fn grant(&self, who: &str, size: &str, number: &str) -> Option<ProseRule> {
        let group = self.group(who)?;
        let mut planned = self.importer.groups_called(&group).into_iter();
        let item = if planned.any(|planned| planned.is_modified(number)) {
            script::comment(&format!(
                "The extra {number} of `{group}` is granted as it is deployed."
            ))
        } else {
            format!("rule {{ grant {group} {size} {number} }}")
        };
        Some(ProseRule::new(format!("{number} {group}"), item))
    }

    /// "When X has suffered *2* damage, he is defeated", or "X has *2* Health instead of its listed Health".
    fn fixed_health(&self, words: &str) -> Option<ProseRule> {
        let (who, number) = match words.strip_prefix("when ") {
            Some(rest) => {
                let (who, rest) = rest.split_once(" has suffered ")?;
                let (number, fate) = rest.split_once(" damage, ")?;
                after(fate, &["he ", "she ", "it "]).filter(|&it| it == "is defeated")?;
                (who, number.trim_end_matches(" or more"))
            }
            None => words.split_once(" health instead of ")?.0.split_once(" has ")?,
        };
        let (group, limit) = (self.group(who)?, amount(number)?.value());

        // Bots go by Health, so a limit on damage is put in those terms too.
        let mut grants = Vec::new();
        for planned in self.importer.groups_called(&group) {
            grants.push(format!(
                "grant {} +({limit} - {}) health",
                planned.name,
                planned.printed_health()?
            ));
        }
        Some(ProseRule::new(
            format!("health {group}"),
            script::block("rule", &grants),
        ))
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
