//! Keeping from the Rebels what they may not know.
//!
//! A method that words something secret calls [`Wording::note_secret`]. A caller that can do without those words asks
//! for them through [`Wording::unless_secret`], and leaves them out or puts something vaguer in their place.

use super::Wording;
use super::english::singular;
use crate::model::{CardId, Deck, Noun, Role, RuleId, Things};
use fixedbitset::FixedBitSet;
use std::borrow::Cow;

impl Wording<'_> {
    /// A copy that may not even hint at hidden things. It is for the set-up, of which the Rebels are told only what
    /// bears on things that they see.
    pub(crate) fn without_hints(&self) -> Self {
        Self {
            forbids_hints: true,
            ..self.clone()
        }
    }

    /// Marks the words being made as ones that give a secret away, if they do and the reader may not know it.
    pub(super) fn note_secret(&self, is_secret: bool) {
        if is_secret && self.view.is_some() {
            self.shared.has_leaked.set(true);
        }
    }

    /// What `word` gives, unless that would tell the reader a secret.
    pub(super) fn unless_secret<T>(&self, word: impl FnOnce() -> T) -> Option<T> {
        self.unless_secret_or_none(|| Some(word()))
    }

    /// As [`Self::unless_secret`], where `word` may return `None`. Areas named by dropped words are forgotten.
    pub(super) fn unless_secret_or_none<T>(&self, word: impl FnOnce() -> Option<T>) -> Option<T> {
        let areas_before = self.shared.areas.borrow().len();
        let had_leaked = self.shared.has_leaked.replace(false);
        let worded = word();
        let has_leaked = self.shared.has_leaked.replace(had_leaked);

        if has_leaked || worded.is_none() {
            self.shared.areas.borrow_mut().truncate(areas_before);
            return None;
        }
        worded
    }

    /// What `ask` gives, with no trace of any words that it made.
    pub(super) fn aside<T>(&self, ask: impl FnOnce() -> T) -> T {
        let (areas, had_leaked) = (self.shared.areas.borrow().len(), self.shared.has_leaked.get());
        let answer = ask();
        self.shared.areas.borrow_mut().truncate(areas);
        self.shared.has_leaked.set(had_leaked);
        answer
    }

    /// Whether the reader knows of this rule.
    pub(crate) fn is_told(&self, id: RuleId) -> bool {
        let Some(view) = self.view else { return true };
        if !self.in_card {
            return view.shows_rule(id);
        }

        // A card's nested rule is reached only through the rule that holds it.
        let rule = &self.rules[id.index()];
        !rule.secret && !matches!(rule.role, Role::Event)
    }

    /// Whether the briefing uses this name, which is then no secret wherever the thing may be.
    pub(super) fn is_briefed(&self, name: &str) -> bool {
        let padded = |text: &str| {
            let words = text
                .split(|c: char| !c.is_alphanumeric())
                .map(|word| singular(&word.to_lowercase()));
            format!(" {} ", words.collect::<Vec<_>>().join(" "))
        };
        let briefing = self.unless_secret(|| self.text(&self.mission.briefing).to_string());
        !self.forbids_hints && briefing.is_some_and(|briefing| padded(&briefing).contains(&padded(name)))
    }

    /// Whether naming these cards would tell the reader what the mission has in store.
    pub(super) fn hides_cards(&self, cards: &[CardId]) -> bool {
        let Some(view) = self.view else { return false };
        // Whether a figure is in reserve must not decide how it is spoken of. In a skirmish, a player may bring any
        // published card.
        let is_known = |&id: &CardId| {
            let card = self.mission.card(id);
            view.shows_card(id) || card.deck == Deck::Hero || self.mission.has_armies && card.set.is_some()
        };
        !cards.iter().any(is_known)
    }

    /// A union of sets without its hidden parts. If every part is hidden, it is left whole.
    pub(super) fn known_part<'t>(&self, things: &'t Things) -> Cow<'t, Things> {
        let (Some(_), Noun::Union(parts)) = (self.view, &things.noun) else {
            return Cow::Borrowed(things);
        };

        let is_known = |part: &&Things| self.unless_secret(|| self.without_hints().head(part)).is_some();
        let mut known: Vec<Things> = self.aside(|| parts.iter().filter(is_known).cloned().collect());

        if known.is_empty() || known.len() == parts.len() {
            return Cow::Borrowed(things);
        }
        if known.len() > 1 {
            return Cow::Owned(Things {
                noun: Noun::Union(known),
                ..things.clone()
            });
        }
        let mut only = known.remove(0);
        only.filters.extend(things.filters.iter().cloned());
        Cow::Owned(only)
    }

    /// The part of `spaces` that the reader knows of.
    pub(super) fn known_spaces<'t>(&self, spaces: &'t FixedBitSet) -> Cow<'t, FixedBitSet> {
        self.view
            .map_or(Cow::Borrowed(spaces), |view| Cow::Owned(spaces & view.spaces()))
    }
}
