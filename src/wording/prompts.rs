//! Words for an app that leads the players through a rule step by step, and that shows them no grid and no counters.

use super::terms::Article;
use super::{Phrase, Wording, phrase};
use crate::model::{Chooser, Things, VariableId};
use fixedbitset::FixedBitSet;
use std::collections::{BTreeMap, BTreeSet};

/// What the words have named that such an app must show.
#[derive(Default)]
pub(crate) struct Mentions {
    /// The spaces that each name stands for.
    pub places: BTreeMap<String, FixedBitSet>,
    pub variables: BTreeSet<VariableId>,
}

impl Wording<'_> {
    pub(crate) fn noting_mentions(self) -> Self {
        self.shared.mentions.replace(Some(Mentions::default()));
        self
    }

    /// What has been named since this was last called.
    pub(crate) fn take_mentions(&self) -> Mentions {
        let mut mentions = self.shared.mentions.borrow_mut();
        mentions.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn mention_place(&self, name: &str, spaces: &FixedBitSet) {
        if let Some(mentions) = &mut *self.shared.mentions.borrow_mut() {
            mentions.places.insert(name.to_owned(), spaces.clone());
        }
    }

    pub(super) fn mention_variable(&self, id: VariableId) {
        if let Some(mentions) = &mut *self.shared.mentions.borrow_mut() {
            mentions.variables.insert(id);
        }
    }

    pub(crate) fn with_target(&self, name: Phrase) -> Self {
        let target = Some(name);
        Self { target, ..self.clone() }
    }

    pub(crate) fn with_local(&self, name: Phrase) -> Self {
        let mut inner = self.clone();
        inner.locals.push(name);
        inner
    }

    /// One of a set, with no article: `locked door`.
    pub(crate) fn one_of(&self, things: &Things) -> Phrase {
        self.subject(things, Article::Singular).phrase
    }

    /// Such as `the Rebels choose`. `verb` is given in the plural.
    pub(crate) fn who_does(&self, chooser: &Chooser, verb: &str) -> Phrase {
        self.chooser(chooser).map_or(phrase!("{}", verb), |who| who.does(verb))
    }
}
