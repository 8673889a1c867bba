//! Which cards have a label, and which figures can come to hold those cards. In doubt, a figure can hold a card.

use crate::compile::cards::library::compile_card;
use crate::model::{
    Binding, Card, CardId, Catalog, CompiledCard, Deck, Effect, EffectKind, FigureClass, Filter, Gear, GroupName,
    Label, Mission, Noun, Prize, Recruits, Reward, Role, Rule, State, Things, walk_effects,
};
use crate::words;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

pub(in crate::compile) struct Holders<'m> {
    pub catalog: &'m Catalog,
    /// `None` when checking the cards of a pack, which may turn up in any mission.
    pub mission: Option<&'m Mission>,
    /// The packs' cards by id, each compiled when it is first asked for.
    compiled: Vec<OnceCell<CompiledCard>>,
    /// The mission's own cards that have each label.
    own_cards: HashMap<Label, Vec<CardId>>,
    /// The cards that each name of a group stands for, or `None` if they could be any, as a wave's could.
    groups: HashMap<GroupName, Option<Vec<CardId>>>,
    /// The cards that a rule of the mission gives to someone.
    given: HashSet<CardId>,
}

impl<'m> Holders<'m> {
    pub(in crate::compile) fn of_packs(catalog: &'m Catalog) -> Self {
        Self {
            catalog,
            mission: None,
            compiled: vec![OnceCell::new(); catalog.cards.len()],
            own_cards: HashMap::new(),
            groups: HashMap::new(),
            given: HashSet::new(),
        }
    }

    pub(in crate::compile) fn of_mission(mission: &'m Mission) -> Self {
        let mut holders = Self::of_packs(&mission.catalog);
        holders.mission = Some(mission);

        for group in &mission.setup.groups {
            if let Some(name) = group.name {
                holders.add_to_group(name, &[group.card]);
            }
        }
        for block in mission.blocks() {
            walk_effects(block, &mut |effect| holders.note(effect));
        }

        let own_ids = mission.card_ids().skip(mission.catalog.cards.len());
        for (id, own) in own_ids.zip(&mission.own_cards) {
            let rules = &own.compiled_card.rules;
            let name = mission.find_label(&own.card.name);
            for label in rules.iter().filter_map(|rule| rule.label).chain(name) {
                holders.own_cards.entry(label).or_default().push(id);
            }
            for rule in rules {
                walk_effects(&rule.body, &mut |effect| holders.note(effect));
            }
        }
        holders
    }

    fn note(&mut self, effect: &Effect) {
        match &effect.kind {
            EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) => {
                self.given.insert(*card);
            }
            EffectKind::Deploy(deployment) => match (deployment.name, &deployment.recruits) {
                (Some(name), Recruits::Cards(cards)) => self.add_to_group(name, cards),
                (Some(name), Recruits::Wave | Recruits::Group(_)) => {
                    self.groups.insert(name, None);
                }
                (None, _) => {}
            },
            _ => {}
        }
    }

    fn add_to_group(&mut self, name: GroupName, cards: &[CardId]) {
        if let Some(known) = self.groups.entry(name).or_insert(Some(Vec::new())) {
            known.extend(cards);
        }
    }

    pub(in crate::compile) fn card(&self, id: CardId) -> &'m Card {
        match self.mission {
            Some(mission) => mission.card(id),
            None => self.catalog.card(id),
        }
    }

    pub(in crate::compile) fn compiled(&self, id: CardId) -> &CompiledCard {
        match self.mission.zip(id.index().checked_sub(self.compiled.len())) {
            Some((mission, own)) => &mission.own_cards[own].compiled_card,
            None => self.compiled[id.index()].get_or_init(|| compile_card(self.catalog, id).compiled),
        }
    }

    /// The cards of the packs that one of the mission's takes anything from.
    pub(in crate::compile) fn lenders_to(&self, id: CardId) -> impl Iterator<Item = CardId> {
        let own = self.mission.zip(id.index().checked_sub(self.catalog.cards.len()));
        own.into_iter()
            .flat_map(|(mission, own)| mission.own_cards[own].lenders())
    }

    /// The cards that have the label as their own name, or as the name of an ability or an action.
    pub(in crate::compile) fn cards_with(&self, label: Label) -> impl Iterator<Item = CardId> {
        let own = self.own_cards.get(&label).into_iter().flatten();
        self.catalog.labels.cards(label).iter().chain(own).copied()
    }

    /// The cards that the figures of a set can have, or `None` if they could be any. `bearer` is what `self` means.
    pub(in crate::compile) fn figures(&self, things: &Things, bearer: Option<CardId>) -> Option<Vec<CardId>> {
        let mut cards = match &things.noun {
            Noun::Cards(cards) => cards.clone(),
            Noun::Group(name) => self.groups.get(name)?.clone()?,
            Noun::Bound(Binding::Bearer) => vec![bearer.filter(|&id| self.card(id).figure.is_some())?],
            Noun::Figures(FigureClass::Hero) => self.heroes(),
            Noun::Figures(FigureClass::Ally) => self.figures_but_heroes(),
            Noun::Union(parts) => {
                let parts: Option<Vec<_>> = parts.iter().map(|part| self.figures(part, bearer)).collect();
                parts?.concat()
            }
            _ => return None,
        };

        for filter in &things.filters {
            match filter {
                Filter::State(State::Elite) => cards.retain(|&id| self.card(id).is_elite()),
                Filter::State(State::Regular) => cards.retain(|&id| !self.card(id).is_elite()),
                _ => {}
            }
        }
        cards.sort_unstable();
        cards.dedup();
        Some(cards).filter(|cards| !cards.is_empty())
    }

    fn heroes(&self) -> Vec<CardId> {
        let is_hero = |&id: &CardId| self.card(id).deck == Deck::Hero && !self.card(id).is_wounded_side();
        self.catalog.ids().filter(is_hero).collect()
    }

    fn figures_but_heroes(&self) -> Vec<CardId> {
        let count = self.catalog.cards.len() + self.mission.map_or(0, |mission| mission.own_cards.len());
        let is_group = |&id: &CardId| self.card(id).figure.is_some() && self.card(id).deck != Deck::Hero;
        (0..count).map(CardId::new).filter(is_group).collect()
    }

    /// Whether what is written on `card` can ever be that of a figure on the card `figure`.
    pub(in crate::compile) fn can_hold(&self, figure: CardId, card: CardId) -> bool {
        let (holder, held) = (self.card(figure), self.card(card));
        let is_hero = holder.deck == Deck::Hero;
        if card == figure || self.lenders_to(figure).any(|lender| lender == card) {
            return true;
        }
        if self.mission.is_some_and(|mission| !held.suits(mission.has_armies)) {
            return false;
        }

        let belongs = match held.deck {
            // The card is the other side of the hero's sheet.
            Deck::Hero => is_hero && holder.name == held.name,
            Deck::Deployment | Deck::Skirmish => false,
            Deck::Item => is_hero || self.is_given(card),
            Deck::Class => {
                let owner = held.upgrade.as_ref().and_then(|upgrade| upgrade.owner.as_deref());
                is_hero && owner.is_none_or(|owner| words::alike(owner, &holder.name)) || self.is_given(card)
            }
            _ => true,
        };
        belongs || self.compiled(card).rules.iter().any(is_for_others)
    }

    /// The cards that an author can mean by a name which they share. If a figure's own card has the name, an attachment
    /// that happens to have it too counts only where the mission hands it out.
    pub(in crate::compile) fn without_chance_attachments(&self, cards: &[CardId]) -> Vec<CardId> {
        let is_on_a_figure = cards.iter().any(|&card| self.card(card).figure.is_some());
        let is_by_chance = |&card: &CardId| {
            let printed = self.card(card);
            printed.deck == Deck::ImperialClass && printed.gear() == Some(Gear::Attachment) && !self.is_given(card)
        };
        cards
            .iter()
            .copied()
            .filter(|card| !is_on_a_figure || !is_by_chance(card))
            .collect()
    }

    /// Whether a rule may hand the card to any figure. With no mission to look at, that is assumed.
    fn is_given(&self, card: CardId) -> bool {
        let name = words::fold(&self.card(card).name);
        let gives_it = |text: &str| text.contains("gain") && text.contains(&name);
        let mut texts = self.catalog.cards.iter().flat_map(Card::rule_texts);

        self.mission.is_none()
            || self.given.contains(&card)
            || texts.any(|rules| rules.text.contains('"') && gives_it(&words::fold(&rules.text)))
    }
}

/// Whether a card lets other figures than its own take this action.
fn is_for_others(rule: &Rule) -> bool {
    matches!(&rule.role, Role::Action { by, .. } if !by.is(Binding::Bearer))
}
