//! A mission's logic in English, as a campaign guide would put it.
//!
//! Every match here is exhaustive, so a new form of the language does not compile until it has words.

mod bonuses;
mod conditions;
mod deeds;
mod effects;
mod index;
mod nouns;
mod prose;
mod rules;
mod skirmish;
#[cfg(test)]
mod tests;
mod things;
mod triggers;
mod tweaks;
mod values;

pub(super) use nouns::{door_name, object_noun, pluralised, spoken};
pub(super) use prose::{Item, Phrase, Piece, Voice, phrase};
pub(super) use values::dice;

use super::secrets::Secrets;
use crate::model::{Mission, Role, Rule, RuleId};
use index::Index;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A whole rule as plain text: what sets it off, then what it does, with lists indented. It keeps no secrets.
pub(crate) fn worded_rule(mission: &Mission, id: RuleId) -> String {
    prose::plain(&Wording::new(mission, None).rule(id))
}

/// What sets a rule off, on one line with no capital or full stop. Nothing if that would give a secret away.
pub(crate) fn worded_trigger(mission: &Mission, id: RuleId, knows_secrets: bool) -> Option<String> {
    let secrets = (!knows_secrets).then(|| Secrets::new(mission));
    let wording = Wording::new(mission, secrets.as_ref());
    wording.discreetly(|| wording.occasion(id).to_string())
}

/// The standing rules, interactions and actions that the Rebels are told, as plain text.
pub(crate) fn public_rules(mission: &Mission) -> String {
    let secrets = Secrets::new(mission);
    let wording = Wording::new(mission, Some(&secrets));
    let is_public = |rule: &Rule| !rule.secret && !rule.nested && !matches!(rule.role, Role::Event | Role::Ending(_));
    let public = mission.rule_ids().filter(|&id| is_public(mission.rule(id)));
    public
        .filter_map(|id| wording.listed_rule(id))
        .map(|item| prose::plain(&[item]).trim_end().to_owned() + "\n\n")
        .collect()
}

/// The words for one place in a mission. An inner block gets a copy with its own names.
#[derive(Clone)]
pub(super) struct Wording<'m> {
    mission: &'m Mission,
    /// The mission's, or a card's.
    rules: &'m [Rule],
    /// What the reader may not know.
    secrets: Option<&'m Secrets>,
    shared: Rc<Shared<'m>>,
    actor: Option<Phrase>,
    target: Option<Phrase>,
    locals: Vec<Phrase>,
    in_card: bool,
    in_rule: bool,
    /// Even to hint at something hidden is to give a secret away.
    is_tight_lipped: bool,
    in_interaction: bool,
    /// What `cancel` would stop.
    impending: &'static str,
}

struct Shared<'m> {
    index: Index<'m>,
    /// The words in hand give a secret away.
    slipped: Cell<bool>,
    /// The areas named so far, each with its spaces.
    areas: RefCell<Vec<(String, String)>>,
}

impl<'m> Wording<'m> {
    pub(super) fn new(mission: &'m Mission, secrets: Option<&'m Secrets>) -> Self {
        Self {
            mission,
            rules: &mission.rules,
            secrets,
            shared: Rc::new(Shared { index: Index::new(mission), slipped: Cell::default(), areas: RefCell::default() }),
            actor: None,
            target: None,
            locals: Vec::new(),
            in_card: false,
            in_rule: false,
            is_tight_lipped: false,
            in_interaction: false,
            impending: "what was about to happen",
        }
    }

    pub(super) fn for_card(&self, rules: &'m [Rule]) -> Self {
        Self { rules, in_card: true, ..self.clone() }
    }

    /// For the special set-up, of which the Rebels are told only what bears on things that they see.
    pub(super) fn tight_lipped(&self) -> Self {
        Self { is_tight_lipped: true, ..self.clone() }
    }

    /// Says where each area lies that the words so far have named.
    pub(super) fn areas(&self) -> Vec<Item> {
        let areas = self.shared.areas.borrow();
        areas.iter().map(|(name, spaces)| Item::clause(phrase!("“the {}” means {}", name, spaces))).collect()
    }

    fn note_secret(&self, is_secret: bool) {
        if is_secret && self.secrets.is_some() {
            self.shared.slipped.set(true);
        }
    }

    /// What `word` gives, unless that would tell the reader a secret.
    fn discreetly<T>(&self, word: impl FnOnce() -> T) -> Option<T> {
        let (before, areas) = (self.shared.slipped.replace(false), self.shared.areas.borrow().len());
        let worded = word();
        if self.shared.slipped.replace(before) {
            self.shared.areas.borrow_mut().truncate(areas);
            return None;
        }
        Some(worded)
    }
}
