//! A mission's logic in English, as a campaign guide would put it.
//!
//! Every match here is exhaustive, so a new form of the language does not compile until it has words.

mod card_text;
mod effects;
mod emphasis;
mod english;
mod index;
mod later;
mod links;
mod names;
mod prompts;
mod prose;
mod rules;
mod secrecy;
mod setup;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use card_text::{ability_status, box_of, card_text, traits_of};
pub(crate) use emphasis::Emphasis;
pub(crate) use english::{pluralised, spoken};
pub(crate) use later::{LaterRules, is_lasting};
pub(crate) use names::{card_title, definite, is_a_character, object_title};
pub(crate) use prose::{Fragment, Item, Phrase, Voice, phrase};
pub(crate) use setup::{object_name, tile_label};
pub(crate) use terms::{Selection, attributes, dice, object_noun};

use crate::engine::StartView;
use crate::model::{Card, Mission, Rule, RuleId};
use index::CrossReferences;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A whole rule as plain text: what sets it off, then what it does, with lists indented. It keeps no secrets.
pub(crate) fn worded_rule(mission: &Mission, id: RuleId) -> String {
    prose::plain(&Wording::new(mission, None).rule(id))
}

/// What sets a rule off, on one line with no capital or full stop. Returns `None` if that would give a secret away.
pub(crate) fn worded_trigger(mission: &Mission, id: RuleId, knows_secrets: bool) -> Option<String> {
    let view = (!knows_secrets).then(|| StartView::new(mission));
    let wording = Wording::new(mission, view.as_ref());
    if !wording.is_told(id) {
        return None;
    }
    wording.unless_secret(|| wording.occasion(id).to_string())
}

/// The standing rules, interactions and actions that the Rebels are told, as plain text.
pub(crate) fn public_rules(mission: &Mission) -> String {
    let view = StartView::new(mission);
    let wording = Wording::new(mission, Some(&view));
    let later = LaterRules::of(mission);
    let is_listed = |rule: &Rule| !rule.nested && !rule.is_ending();

    let mut text = String::new();
    for id in mission.rule_ids() {
        if view.shows_rule(id)
            && !later.has_rule(id)
            && is_listed(mission.rule(id))
            && let Some(item) = wording.listed_rule(id)
        {
            text += prose::plain(&[item]).trim_end();
            text += "\n\n";
        }
    }
    text
}

/// The words for one place in a mission. An inner block gets a copy with its own names.
#[derive(Clone)]
pub(crate) struct Wording<'m> {
    mission: &'m Mission,
    /// The rules that a `RuleId` refers to here: the mission's, or a card's.
    rules: &'m [Rule],
    /// All that the reader may know, or `None` for a reader who knows everything.
    view: Option<&'m StartView<'m>>,
    shared: Rc<SharedState<'m>>,
    /// What the actor, the target and the things that blocks have named are called here.
    actor: Option<Phrase>,
    target: Option<Phrase>,
    locals: Vec<Phrase>,
    in_card: bool,
    /// What a card calls the figure that has it.
    bearer: &'static str,
    /// What `player` is called here.
    player: &'static str,
    /// The event that the words are printed with, and that has therefore happened.
    after_event: Option<RuleId>,
    in_rule: bool,
    /// Whether even to hint at something hidden is to give a secret away.
    forbids_hints: bool,
    in_interaction: bool,
    /// What `cancel` would stop.
    impending: &'static str,
}

/// What all the copies of a [`Wording`] have in common.
struct SharedState<'m> {
    index: CrossReferences<'m>,
    /// Whether the words being made give a secret away.
    has_leaked: Cell<bool>,
    /// How many effects have been left out so far.
    omissions: Cell<usize>,
    /// The areas named so far, each with its spaces.
    areas: RefCell<Vec<(String, String)>>,
    /// It is `None` unless someone wants to know.
    mentions: RefCell<Option<prompts::Mentions>>,
}

impl<'m> Wording<'m> {
    pub(crate) fn new(mission: &'m Mission, view: Option<&'m StartView<'m>>) -> Self {
        let shared = SharedState {
            index: CrossReferences::new(mission, view),
            has_leaked: Cell::new(false),
            omissions: Cell::new(0),
            areas: RefCell::default(),
            mentions: RefCell::default(),
        };
        Self {
            mission,
            rules: &mission.rules,
            view,
            shared: Rc::new(shared),
            actor: None,
            target: None,
            locals: Vec::new(),
            in_card: false,
            bearer: "this figure",
            player: "that player",
            after_event: None,
            in_rule: false,
            forbids_hints: false,
            in_interaction: false,
            impending: "what was about to happen",
        }
    }

    pub(crate) fn for_card(&self, card: &Card, rules: &'m [Rule]) -> Self {
        Self {
            bearer: if card.figure.is_some() {
                "this figure"
            } else {
                "the bearer"
            },
            player: "this card’s player",
            rules,
            in_card: true,
            ..self.clone()
        }
    }

    /// Says where each area lies that the words so far have named.
    pub(crate) fn areas(&self) -> Vec<Item> {
        let areas = self.shared.areas.borrow();
        areas
            .iter()
            .map(|(name, spaces)| Item::clause(phrase!("“the {}” means {}", name, spaces)))
            .collect()
    }

    fn note_area(&self, name: &str, spaces: String) {
        let mut areas = self.shared.areas.borrow_mut();
        if !areas.iter().any(|(known, _)| known == name) {
            areas.push((name.to_owned(), spaces));
        }
    }
}
