//! The rules of one card, indexed. A pack's card is compiled and indexed when a game first meets it.

use super::index::RuleKey;
use super::inputs::{self, Input};
use super::interest::{Interest, Summary};
use crate::compile::{CompiledCards, Library};
use crate::ids::Bits;
use crate::model::{
    Bonus, Borrowed, Card, CardId, CompiledCard, Deck, Effect, Label, Period, Profile, Rule, RuleId, Stat, walk_effects,
};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// One rule, with what has been worked out about it in advance.
#[derive(Debug)]
pub(in crate::engine) struct Entry<'m> {
    pub rule: &'m Rule,
    pub(super) effects: Vec<&'m Effect>,
    pub interest: Interest,
    /// The inputs of the conditions that the rule waits for.
    pub inputs: Bits<Input>,
    /// The first rule of the same title on a hero sheet or a condition. Both sides of a sheet share their limits.
    pub namesake: RuleKey,
}

/// The rules and bonuses of one card, or of the mission itself.
#[derive(Debug, Default)]
pub(in crate::engine) struct CardInfo<'m> {
    /// The bonuses that bear on attacks. Stats and keywords are in `summary`.
    pub bonuses: Vec<&'m Bonus>,
    pub rules: Vec<RuleKey>,
    pub summary: Summary,
    pub name: Option<Label>,
    /// The labels of the card's abilities and of their rules.
    abilities: Vec<Label>,
    /// The abilities of a hero sheet that the card replaces.
    pub replaces: Vec<Label>,
    /// Every rule that is written here, nested ones included, by [`RuleId`].
    pub(super) entries: Vec<Entry<'m>>,
    /// What the triggers of these rules depend on.
    pub(super) watched_inputs: Bits<Input>,
    /// What switches the standing rules on and off.
    pub(super) standing_inputs: Bits<Input>,
}

impl<'m> CardInfo<'m> {
    pub(in crate::engine) fn has(&self, label: Label) -> bool {
        self.name == Some(label) || self.abilities.contains(&label)
    }

    /// Gives the rules of the mission or of one card their keys, and sums them up.
    pub(super) fn of_rules(card: Option<CardId>, rules: &'m [Rule], bonuses: &'m [Bonus]) -> Self {
        let mut info = Self::default();
        for (index, rule) in rules.iter().enumerate() {
            let key = RuleKey::new(card, RuleId::new(index));
            let summary = Summary::of_rule(rule);

            let inputs = inputs::of_triggers(rule);
            info.watched_inputs |= inputs;
            info.standing_inputs |= inputs::of_standing_rule(rule);

            let mut effects = Vec::new();
            walk_effects(&rule.body, &mut |effect| effects.push(effect));
            info.entries.push(Entry {
                rule,
                effects,
                interest: summary.own,
                inputs,
                namesake: key,
            });
            if !rule.nested {
                info.rules.push(key);
                info.abilities.extend(rule.label);
                info.summary.merge(&summary);
            }
        }

        for bonus in bonuses {
            info.summary.add_bonus(bonus);
        }
        info.bonuses = bonuses.iter().filter(|bonus| bears_on_attacks(bonus)).collect();
        info
    }

    /// Adds to a mission's card what it takes from `lender`, a card of a pack.
    pub(super) fn borrow(&mut self, borrowed: &'m Borrowed, lender: &Self) {
        for (index, (kept, entry)) in borrowed.kept.rules.iter().zip(&lender.entries).enumerate() {
            if !kept.nested && !entry.rule.nested {
                self.rules.push(RuleKey::new(Some(borrowed.from), RuleId::new(index)));
                self.summary.merge(&Summary::of_rule(entry.rule));
                self.abilities.extend(entry.rule.label);
            }
        }

        let bonuses = &borrowed.kept.bonuses;
        for bonus in bonuses {
            self.summary.add_bonus(bonus);
        }
        self.bonuses
            .splice(0..0, bonuses.iter().filter(|bonus| bears_on_attacks(bonus)));
    }

    /// Adds all that is printed on the card besides its rules and bonuses.
    pub(super) fn add_printed(&mut self, card: &Card, find_label: impl Fn(&str) -> Option<Label>) {
        self.summary.keywords |= card.keywords;
        self.name = find_label(&card.name);
        for ability in &card.abilities {
            let label = find_label(&ability.name);
            self.abilities.extend(label);
            if ability.replaces {
                self.replaces.extend(label);
            }
        }
        self.summary.supersedes = !self.replaces.is_empty();

        if let Some(profile) = &card.figure {
            add_printed_stats(&mut self.summary, profile);
        }
    }
}

fn bears_on_attacks(bonus: &Bonus) -> bool {
    !matches!(bonus, Bonus::Stat(..) | Bonus::Keyword(_))
}

fn add_printed_stats(summary: &mut Summary, profile: &Profile) {
    let stats = [
        (Stat::Health, profile.health),
        (Stat::Speed, profile.speed),
        (Stat::Endurance, profile.hero.as_ref().map_or(0, |side| side.endurance)),
        (Stat::Cost, profile.cost),
        (Stat::Reinforcement, profile.reinforce.unwrap_or(0)),
        (Stat::Activations, 1),
        (Stat::Actions, 2),
    ];

    for (stat, amount) in stats {
        summary.add_bonus(&Bonus::Stat(stat, amount));
    }
}

self_cell::self_cell!(
    struct IndexedCard {
        owner: Arc<CompiledCard>,
        #[covariant]
        dependent: CardInfo,
    }
    impl {Debug}
);

/// The cards of the packs, ready to be played. Any number of missions and threads can share them.
#[derive(Debug)]
pub(crate) struct CardIndex {
    compiled_cards: Arc<CompiledCards>,
    cards: Vec<OnceLock<IndexedCard>>,
    /// Whether a condition of any card that has been indexed depends on threat. Nothing else that a pack's card can
    /// read is an [`Input`] of its own.
    reads_threat: AtomicBool,
}

impl CardIndex {
    pub(crate) fn new(library: &Library) -> Self {
        Self {
            compiled_cards: Arc::clone(&library.compiled_cards),
            cards: library.catalog.ids().map(|_| OnceLock::new()).collect(),
            reads_threat: AtomicBool::new(false),
        }
    }

    /// Returns `None` for a mission's own card.
    #[inline]
    pub(super) fn get(&self, id: CardId) -> Option<&CardInfo<'_>> {
        let card = self.cards.get(id.index())?.get_or_init(|| self.indexed(id));
        Some(card.borrow_dependent())
    }

    /// Whether any game may have met the card. A mission's own card is always compiled.
    pub(super) fn is_compiled(&self, id: CardId) -> bool {
        id.index() >= self.cards.len() || self.compiled_cards.is_compiled(id)
    }

    #[inline]
    pub(super) fn reads_threat(&self) -> bool {
        self.reads_threat.load(Ordering::Relaxed)
    }

    #[cold]
    fn indexed(&self, id: CardId) -> IndexedCard {
        let catalog = &self.compiled_cards.catalog;
        IndexedCard::new(Arc::clone(self.compiled_cards.get(id)), |compiled_card| {
            let mut info = CardInfo::of_rules(Some(id), &compiled_card.rules, &compiled_card.bonuses);
            info.add_printed(catalog.card(id), |name| catalog.labels.find(name));
            for entry in &mut info.entries {
                entry.namesake = self.namesake(id, entry.rule).unwrap_or(entry.namesake);
            }
            if (info.watched_inputs | info.standing_inputs).has(Input::Threat) {
                self.reads_threat.store(true, Ordering::Relaxed);
            }
            info
        })
    }

    /// The first rule with this title on any hero sheet or condition, if the card is one of those. A limit
    /// `per player` is shared in the same way among Deployment cards.
    fn namesake(&self, id: CardId, rule: &Rule) -> Option<RuleKey> {
        let title = rule.title.as_str();
        let is_per_player = rule.quota().is_some_and(|(_, per)| per.has(Period::Player));
        let catalog = &self.compiled_cards.catalog;
        let shares_limits = |card: &CardId| match catalog.card(*card).deck {
            Deck::Hero | Deck::Condition => true,
            Deck::Deployment => is_per_player,
            _ => false,
        };
        if !shares_limits(&id) {
            return None;
        }

        let labelled = catalog.labels.find(title).map(|label| catalog.labels.cards(label));
        let earlier = labelled.into_iter().flatten().copied().filter(|&card| card < id);
        earlier.filter(shares_limits).chain([id]).find_map(|card| {
            let rules = &self.compiled_cards.get(card).rules;
            let index = rules.iter().position(|rule| rule.title == title)?;
            Some(RuleKey::new(Some(card), RuleId::new(index)))
        })
    }
}
