//! Turns the quoted names of abilities, actions and cards into [`Label`]s.
//!
//! A name always gets a label, so that the rule around it compiles. Each use is kept as a [`Mention`], and [`faults`]
//! checks the mentions when all the rules are known.

pub(super) mod faults;
pub(super) mod holders;

use super::Compiler;
use crate::finding::Span;
use crate::model::{CardId, Label, Labels, Things};
use crate::syntax::{self, Node};
use crate::words;
use std::collections::HashSet;

/// The form in which a name is used, which says what it can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    /// `when X uses "Name"`.
    Uses,
    /// A playtest's step `X uses "Name"`.
    Step,
    /// `X has "Name"`.
    Has,
    /// `attack has "Name"`.
    InAttack,
    /// A card's `trigger "Name"`.
    Trigger,
    /// A playtest's `next choice "Name"`.
    Choice,
}

/// One use of a quoted name.
pub(super) struct Mention {
    label: Label,
    usage: Usage,
    span: Span,
    /// The figures that are said to have the label, if that can be checked.
    figures: Option<Things>,
    /// The card whose rules hold the mention.
    card: Option<CardId>,
}

/// What one compilation adds to the labels of the packs.
pub(super) struct LabelBook {
    /// The labels that no pack has.
    pub added: Labels,
    pub mentions: Vec<Mention>,
    /// The labels of the mission's own cards, and of the rules on them.
    on_own_cards: HashSet<Label>,
    /// The labels of the mission's rules, and of the rules on its cards.
    titles: HashSet<Label>,
    /// The labels of each `option` and `may`.
    options: HashSet<Label>,
}

impl LabelBook {
    pub(super) fn after(packs: &Labels) -> Self {
        Self {
            added: packs.continued(),
            mentions: Vec::new(),
            on_own_cards: HashSet::new(),
            titles: HashSet::new(),
            options: HashSet::new(),
        }
    }
}

impl Compiler<'_> {
    fn label(&mut self, name: &str) -> Label {
        match self.catalog.labels.find(name) {
            Some(label) => label,
            None => self.labels.added.intern(name),
        }
    }

    /// Gives a rule's title a label. A plain rule has no title, and so no label.
    pub(super) fn label_rule(&mut self, title: &str) -> Option<Label> {
        if title.is_empty() {
            return None;
        }
        let label = self.label(title);
        self.labels.titles.insert(label);
        Some(label)
    }

    pub(super) fn label_option(&mut self, name: &str) {
        let label = self.label(name);
        self.labels.options.insert(label);
    }

    /// Learns a card's name and those of its rules, which the mission's rules may use before the card's are compiled.
    pub(super) fn label_own_card(&mut self, item: &Node) {
        let mut names = Vec::from_iter(item.find(syntax::Rule::string).map(syntax::plain));
        item.walk(&mut |node| {
            if super::rules::is_rule(node) || node.rule == syntax::Rule::card_ability {
                names.extend(node.find(syntax::Rule::string).map(syntax::plain));
            }
        });

        for name in names {
            let label = self.label(&name);
            self.labels.on_own_cards.insert(label);
        }
    }

    /// The label that a quoted name stands for. The use is kept for checking, with the `figures` said to have it.
    pub(super) fn mention(&mut self, string: &Node, usage: Usage, figures: Option<&Things>) -> Label {
        let name = syntax::plain(string);
        let declared = words::forms(&words::fold(&name))
            .iter()
            .find_map(|form| self.declared_label(form, usage));
        let label = declared.unwrap_or_else(|| self.label(&name));

        self.labels.mentions.push(Mention {
            label,
            usage,
            span: string.span,
            // A playtest may well expect that a figure lacks something.
            figures: figures.filter(|_| !self.scope.in_playtest).cloned(),
            card: self.current_card,
        });
        label
    }

    fn declared_label(&self, name: &str, usage: Usage) -> Option<Label> {
        let packs = &self.catalog.labels;
        let label = packs.find(name).or_else(|| self.labels.added.find(name))?;

        let is_on_card = !packs.cards(label).is_empty() || self.labels.on_own_cards.contains(&label);
        let is_declared = match usage {
            Usage::Has | Usage::Trigger => is_on_card,
            Usage::Uses | Usage::Step | Usage::InAttack => is_on_card || self.labels.titles.contains(&label),
            Usage::Choice => true,
        };
        is_declared.then_some(label)
    }
}
