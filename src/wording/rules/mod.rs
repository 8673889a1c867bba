//! Whole rules: events, endings, interactions, actions and standing rules.

mod bindings;
mod occasions;
mod triggers;

use super::prose::AT_ALL_TIMES;
use super::terms::{Selection, player};
use super::{Item, Phrase, Voice, Wording, phrase};
use crate::engine::is_part_of_set_up;
use crate::model::{Binding, Icon, Label, Modifier, Role, Rule, RuleId, Side, Things, Value};

pub(super) fn victory(winner: Option<Side>) -> Phrase {
    winner.map_or(phrase!("nobody wins"), |side| player(side).does("win"))
}

impl Wording<'_> {
    /// The name of an action or an ability, which may be that of a secret one.
    pub(crate) fn ability(&self, label: Label) -> Phrase {
        self.note_secret(self.shared.index.secret_labels.contains(&label));
        Phrase::label(self.mission.label_name(label))
    }

    pub(super) fn title(&self, id: RuleId) -> Phrase {
        self.note_secret(!self.is_told(id));
        Phrase::label(&self.rules[id.index()].title)
    }

    /// A rule with all that goes with it.
    pub(super) fn rule(&self, id: RuleId) -> Vec<Item> {
        let or_idle = |item: Option<Item>| item.unwrap_or_else(|| Item::led(self.occasion(id), Vec::new()));
        vec![match self.rules[id.index()].role {
            Role::Event | Role::Ending(_) => Item::led(self.occasion(id), self.consequences(id)),
            Role::Until => Item::clause(phrase!("these rules hold {}", self.occasion(id))),
            Role::Rule | Role::Ability | Role::NextTime | Role::Standing { .. } => or_idle(self.listed_rule(id)),
            Role::Interaction { .. } | Role::Action { .. } => or_idle(self.listed_rule(id)),
        }]
    }

    /// What follows the occasion of an event or an ending.
    pub(crate) fn consequences(&self, id: RuleId) -> Vec<Item> {
        let rule = &self.rules[id.index()];
        let inner = self.inside(id);
        let mut items = match &rule.wording {
            Some(text) => inner.captioned(text, &rule.body),
            None => inner.block(&rule.body),
        };

        if let Role::Ending(winner) = rule.role {
            let after_story = items.iter().take_while(|item| item.voice == Voice::Story).count();
            items.insert(after_story, Item::clause(victory(winner)));
        }
        items
    }

    /// Words an ending for a briefing: `the Rebels win when…`. Returns `None` if the rule is not an ending, or if the
    /// reader knows of nothing that brings it about.
    pub(crate) fn goal(&self, id: RuleId) -> Option<Item> {
        let rule = &self.rules[id.index()];
        let Role::Ending(winner) = rule.role else { return None };
        let is_known = !rule.triggers.is_empty() || self.shared.index.calls.contains_key(&id);
        let result = winner.map_or(phrase!("the mission ends with no winner"), |_| victory(winner));
        is_known.then(|| Item::clause(phrase!("{} {}", result, self.occasion(id))))
    }

    /// A rule as one entry of a list. Returns `None` if the reader may know none of what it does.
    pub(crate) fn listed_rule(&self, id: RuleId) -> Option<Item> {
        self.unless_secret_or_none(|| self.entry(id))
    }

    fn entry(&self, id: RuleId) -> Option<Item> {
        let rule = &self.rules[id.index()];
        let mut inner = self.inside(id);
        inner.forbids_hints |= is_part_of_set_up(rule);

        if let Some(text) = &rule.wording {
            let is_labelled = !self.in_card && !rule.title.is_empty();
            let label = is_labelled.then(|| phrase!("{}: ", Phrase::label(&rule.title)));
            let item = Item::new(Voice::Verbatim, phrase!("{}{}", label, self.text(text)));
            return Some(item.with_children(inner.story_in(&rule.body)));
        }

        match &rule.role {
            Role::Standing { each, modifiers } => inner.standing(rule, each.as_ref().map(|each| &each.0), modifiers),
            Role::Interaction { by, with, actions } => {
                let permission = phrase!("{} can interact with {}", self.any(by), self.any(with));
                let notes = if *actions == 1 {
                    Vec::new()
                } else {
                    vec![action_cost(*actions)]
                };
                Some(inner.action(rule, Some(permission), notes))
            }
            Role::Action { by, actions, .. } => {
                let mut notes = vec![action_cost(*actions)];
                let has_limit_of_one = matches!(rule.quota(), Some((Value::Number(1), _)));
                if *actions > 0 && !has_limit_of_one {
                    notes.push(phrase!("once per activation"));
                }
                let deed = if *actions == 0 {
                    "do this"
                } else {
                    "take this special action"
                };
                let is_own = by.is(Binding::Bearer) && by.filters.is_empty() && rule.guard.is_none();
                let permission = (!is_own).then(|| phrase!("{} can {}", self.any(by), deed));
                Some(inner.action(rule, permission, notes))
            }
            Role::Ability if self.in_card => {
                let body = Some(inner.block(&rule.body)).filter(|body| !body.is_empty())?;
                Some(Item::followed(phrase!("use {}", self.occasion(id)), ".", body))
            }
            Role::Ability => inner.block_under(
                phrase!("{}, this ability may be used. If it is", self.occasion(id)),
                &rule.body,
            ),
            Role::Rule | Role::NextTime | Role::Until | Role::Event | Role::Ending(_) => {
                let body = Some(inner.block(&rule.body)).filter(|body| !body.is_empty())?;
                Some(Item::led(self.occasion(id), body))
            }
        }
    }

    fn standing(&self, rule: &Rule, each: Option<&Things>, modifiers: &[Modifier]) -> Option<Item> {
        let (inner, name) = each.map_or((self.clone(), None), |things| self.naming(things, Selection::Each));
        let each = each.map(|things| phrase!("for {}{}", self.one_by_one(things), name));
        let guard = self
            .open_guard(rule)
            .map(|guard| phrase!("while {}", inner.guard(&guard)));

        let modifiers = modifiers
            .iter()
            .filter(|modifier| !inner.is_hidden(&modifier.subject))
            .filter_map(|modifier| inner.unless_secret(|| inner.modifier(modifier)));
        let mut body: Vec<Item> = modifiers.map(Item::clause).chain(inner.block(&rule.body)).collect();

        let lead = Phrase::joined(each.into_iter().chain(guard), ", ");
        match body.len() {
            0 => None,
            1 if lead.is_empty() => body.pop(),
            _ if lead.is_empty() => Some(Item::led(phrase!(AT_ALL_TIMES), body)),
            _ => Some(Item::led(lead, body)),
        }
    }

    /// An interaction or an action. `permission` says who can do it, unless that is plain from the card that it is on.
    /// `notes` go in brackets after its label.
    fn action(&self, rule: &Rule, permission: Option<Phrase>, notes: Vec<Phrase>) -> Item {
        let notes = Phrase::aside(notes.into_iter().chain(self.known_costs(rule)).chain(self.limit(rule)));
        let label = phrase!("{}{}", Phrase::label(&rule.title), notes);
        let guard = self.open_guard(rule).map(|guard| phrase!(" if {}", self.guard(&guard)));

        let body = self.block(&rule.body);
        let item = match permission {
            Some(permission) => Item::followed(phrase!("{}: {}{}", label, permission.capitalised(), guard), ".", body),
            None => Item::followed(label, ":", body),
        };
        Item {
            voice: Voice::Sentence,
            ..item
        }
    }
}

fn action_cost(actions: u8) -> Phrase {
    match actions {
        0 => phrase!("takes no action"),
        1 => phrase!("1 {}", Icon::Action),
        _ => phrase!("{} actions", actions),
    }
}
