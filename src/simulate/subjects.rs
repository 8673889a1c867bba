//! The parts of a mission that a simulation counts, and those that it cannot.

use crate::finding::Span;
use crate::model::{Alternative, Chooser, Effect, EffectKind, Mission, Role, RuleId, Side, Text, walk_effects};
use std::{ptr, slice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    /// An ending, with its winner.
    Ending(Option<Side>),
    Event,
    /// An interaction, or an action or ability that the mission gives.
    Interaction,
    Option,
}

impl SubjectKind {
    /// Returns `None` for a rule that is not counted.
    fn of(role: &Role) -> Option<Self> {
        match *role {
            Role::Ending(winner) => Some(Self::Ending(winner)),
            Role::Event => Some(Self::Event),
            Role::Interaction { .. } | Role::Action { .. } | Role::Ability => Some(Self::Interaction),
            Role::Rule | Role::NextTime | Role::Until | Role::Standing { .. } => None,
        }
    }

    pub(crate) fn is_ending(self) -> bool {
        matches!(self, Self::Ending(_))
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ending(_) => "ending",
            Self::Event => "event",
            Self::Interaction => "interaction",
            Self::Option => "option",
        }
    }
}

/// One part of a mission that has a row in the report.
pub(crate) struct Subject<'m> {
    pub kind: SubjectKind,
    pub title: &'m str,
    /// The title of the rule that offers an option.
    pub within: &'m str,
    pub head: Span,
    /// The rule that this subject is. It is `None` for an option.
    pub rule: Option<RuleId>,
}

#[derive(Default)]
pub(crate) struct Subjects<'m> {
    /// The rules in file order, then the options. Tallies go by these indexes.
    pub all: Vec<Subject<'m>>,
    pub manual_rules: Vec<(&'m Text, Span)>,
    /// The options that chance picks. The engine settles them itself, so there is no decision to count.
    pub chance_options: Vec<&'m Alternative>,
    /// Each option's address and index, sorted. A pending question knows its options only by reference.
    addresses: Vec<(usize, usize)>,
}

impl<'m> Subjects<'m> {
    pub(crate) fn new(mission: &'m Mission) -> Self {
        let rules = mission.rule_ids().map(|id| (id, mission.rule(id)));
        let in_playtest = |span| mission.playtests.iter().any(|test| test.span.contains(span));
        let rules: Vec<_> = rules.filter(|(_, rule)| !in_playtest(rule.span)).collect();

        let mut subjects = Self::default();
        for &(id, rule) in &rules {
            if let Some(kind) = SubjectKind::of(&rule.role)
                && !rule.title.is_empty()
            {
                subjects.all.push(Subject {
                    kind,
                    title: &rule.title,
                    within: "",
                    head: rule.head,
                    rule: Some(id),
                });
            }
        }

        subjects.add_block(&mission.setup.special, "");
        for (_, rule) in rules {
            subjects.add_block(&rule.body, &rule.title);
        }
        subjects.add_block(&mission.rewards, "");

        subjects.addresses.sort_unstable();
        subjects
    }

    /// Adds the options and `manual` rules in a block. `within` is the title of its rule.
    fn add_block(&mut self, block: &'m [Effect], within: &'m str) {
        walk_effects(block, &mut |effect| match &effect.kind {
            EffectKind::Manual(text) => self.manual_rules.push((text, effect.span)),
            EffectKind::Choose(chooser, options) => self.add_options(chooser, options, within),
            EffectKind::May(chooser, option) => self.add_options(chooser, slice::from_ref(option), within),
            _ => {}
        });
    }

    fn add_options(&mut self, chooser: &Chooser, options: &'m [Alternative], within: &'m str) {
        if matches!(chooser, Chooser::Chance) {
            self.chance_options.extend(options);
            return;
        }
        for option in options {
            self.addresses.push((ptr::from_ref(option).addr(), self.all.len()));
            self.all.push(Subject {
                kind: SubjectKind::Option,
                title: &option.label,
                within,
                head: option.head,
                rule: None,
            });
        }
    }

    /// The index of an option among the subjects. Returns `None` for an option on a card.
    pub(super) fn index_of(&self, option: &Alternative) -> Option<usize> {
        let found = self
            .addresses
            .binary_search_by_key(&ptr::from_ref(option).addr(), |&(address, _)| address);
        found.ok().map(|position| self.addresses[position].1)
    }

    pub(super) fn index_of_rule(&self, id: RuleId) -> Option<usize> {
        self.all
            .binary_search_by_key(&id.index(), |subject| subject.rule.map_or(usize::MAX, RuleId::index))
            .ok()
    }
}
