//! A pack's card entries, checked.

use super::faults::Faults;
use super::figures::{deployment, dice, hero_side};
use super::keys::refuse_foreign_keys;
use super::links::Named;
use super::schema::CardEntry;
use super::{CatalogBuilder, Precedence};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{
    Attack, Card, CardId, Colour, Condition, ConditionId, Deck, Gear, Keyword, PictureName, Range, Side, TraitId,
    Upgrade,
};
use crate::{limits, words};
use toml::Spanned;

impl CatalogBuilder {
    /// Checks a card's entry and adds it to the catalogue. `text` is the text of the whole file.
    pub(super) fn add_card(&mut self, deck: Deck, key: &str, mut entry: CardEntry, text: &str, faults: &mut Faults) {
        refuse_foreign_keys(deck, &entry, faults);
        if self.catalog.cards.len() >= limits::ITEMS {
            let many = Kind::Limit.at(faults.head, format!("there are more than {} cards", limits::ITEMS));
            return faults.add(many.help("use fewer packs"));
        }
        let name = Some(entry.name.trim()).filter(|name| !name.is_empty());

        let mut card = Card {
            name: faults.require(name, "name").unwrap_or(key).to_owned(),
            subtitle: entry.subtitle.take(),
            set: entry.set.take().and_then(|set| faults.check(self.known_box(set))),
            deck,
            copies: entry.copies.unwrap_or(1),
            is_stock: self.file < self.stock_files,
            doubt: entry.doubtful.take(),
            flavour: entry.flavour.take(),
            picture: entry
                .picture
                .take()
                .map(|it| PictureName::new(it.get_ref(), it.span().into(), Some(self.file))),
            traits: self.traits(&entry.traits, faults),
            keywords: entry.keywords.iter().copied().collect(),
            attack: None,
            figure: None,
            upgrade: None,
            skirmish: None,
            campaign_only: entry.campaign_only,
            innate: entry.innate.drain(..).map(|bonus| self.snippet(bonus, text)).collect(),
            surges: entry.surges.drain(..).map(|surge| self.snippet(surge, text)).collect(),
            abilities: self.abilities(&mut entry, text, faults),
        };
        if entry.kind != Some(Gear::Modification) && (entry.range.is_some() || entry.attack.is_some()) {
            card.attack = Some(Attack {
                range: faults.require(entry.range, "range").unwrap_or(Range::Ranged),
                dice: dice(entry.attack.take(), &Colour::ATTACK, faults),
                pool: entry.attack_pool,
            });
        }

        if let Some(habitat) = &entry.habitat {
            self.link(Named::Setting, habitat);
        }
        if let (Deck::Class | Deck::Reward, Some(owner)) = (deck, &entry.owner) {
            self.link(Named::Hero, owner);
        }

        match deck {
            Deck::Command => card.skirmish = Some(self.command(entry, faults)),
            Deck::SkirmishUpgrade => card.skirmish = Some(self.skirmish_upgrade(entry, faults)),
            Deck::Deployment | Deck::Skirmish => card.figure = Some(deployment(&mut entry, deck, faults)),
            Deck::Companion => {
                card.keywords.insert(Keyword::Companion);
                card.figure = Some(deployment(&mut entry, deck, faults));
            }
            Deck::Hero => return self.add_hero(key, card, entry, faults),
            Deck::Condition => return self.add_condition(key, card, entry, faults),
            _ => card.upgrade = Some(self.upgrade(deck, &entry, faults)),
        }
        self.store(key, card);
    }

    /// Adds a card. It replaces an earlier one that has the same key, or that a mission could not tell from it.
    fn store(&mut self, key: &str, card: Card) -> CardId {
        let cards = &mut self.catalog.cards;
        let key = (card.deck, words::fold(key));
        let namesakes = self.namesakes.entry(words::fold(&card.name)).or_default();
        let twin = namesakes.iter().copied().find(|&known| are_twins(&cards[known], &card));
        let index = self.keys.get(&key).copied().or(twin).unwrap_or(cards.len());
        if !namesakes.contains(&index) {
            namesakes.push(index);
        }

        self.keys.insert(key, index);
        match cards.get_mut(index) {
            Some(known) => *known = card,
            None => cards.push(card),
        }
        CardId::new(index)
    }

    /// How an earlier card spells this hero or class, so that all of its cards agree.
    fn known_spelling(&mut self, owner: &str) -> String {
        let known = self.owners.entry(words::fold(owner));
        known.or_insert_with(|| owner.to_owned()).clone()
    }

    fn known_box(&self, set: Spanned<String>) -> Result<String, Finding> {
        let keys = || self.catalog.sets.iter().map(|known| known.key.as_str());
        if let Some(key) = keys().find(|key| words::alike(key, set.get_ref())) {
            return Ok(key.to_owned());
        }

        let help = match words::nearest(set.get_ref(), keys()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "leave `box` out, or add it under `[boxes]`".to_owned(),
        };
        Err(Kind::UnknownName
            .at(set.span().into(), format!("there is no box `{set}`"))
            .help(help))
    }

    pub(super) fn traits(&mut self, names: &[String], faults: &mut Faults) -> Bits<TraitId> {
        let traits = names.iter().map(|name| self.trait_named(name, faults.head)).collect();
        faults.check(traits).unwrap_or_default()
    }

    /// The id of a trait, which is added if no card has named it yet.
    fn trait_named(&mut self, name: &str, head: Span) -> Result<TraitId, Finding> {
        let known = &mut self.catalog.traits;
        let mut name = words::fold(name.trim());
        if name.contains(' ') {
            name = name.replace(' ', "-");
        }
        if let Some(index) = known.iter().position(|other| *other == name) {
            return Ok(TraitId::new(index));
        }

        if known.len() >= Bits::<TraitId>::CAPACITY {
            let message = format!("the packs name more than {} traits", Bits::<TraitId>::CAPACITY);
            return Err(Kind::Limit
                .at(head, message)
                .help("leave out traits that no rule asks about"));
        }
        known.push(name);
        Ok(TraitId::new(known.len() - 1))
    }

    /// Adds a hero as two cards, one for each side of the sheet.
    fn add_hero(&mut self, key: &str, mut card: Card, entry: CardEntry, faults: &mut Faults) {
        let is_healthy_only = |ability: &str| {
            entry
                .healthy_only
                .iter()
                .any(|name| words::alike(name.get_ref(), ability))
        };

        self.known_spelling(&card.name);
        let mut back = card.clone();
        back.figure = Some(hero_side(faults.require(entry.wounded, "wounded"), None, faults));
        back.abilities.retain(|ability| !is_healthy_only(&ability.name));
        let wounded = self.store(&format!("{key}.wounded"), back);

        let healthy = faults.require(entry.healthy, "healthy");
        card.figure = Some(hero_side(healthy, Some(wounded), faults));
        self.store(key, card);
    }

    fn add_condition(&mut self, key: &str, card: Card, entry: CardEntry, faults: &mut Faults) {
        let keyword = faults.require(entry.keyword, "keyword").unwrap_or_default();
        if self.catalog.conditions.len() >= Bits::<ConditionId>::CAPACITY {
            let many = Kind::Limit.at(faults.head, "the packs hold more than 64 conditions");
            return faults.add(many.help("use fewer"));
        }

        let condition = Condition {
            card: self.store(key, card),
            harmful: entry.harmful,
            keyword,
        };
        let conditions = &mut self.catalog.conditions;
        match conditions.iter_mut().find(|known| known.card == condition.card) {
            Some(known) => *known = condition,
            None => conditions.push(condition),
        }
    }

    fn upgrade(&mut self, deck: Deck, entry: &CardEntry, faults: &mut Faults) -> Upgrade {
        let gear = entry.kind.unwrap_or(Gear::Skill);
        if matches!(gear, Gear::Weapon | Gear::Modification) {
            faults.require(entry.range, "range");
        }
        if deck == Deck::Agenda {
            faults.require(entry.agenda.as_ref(), "agenda");
        }

        let imperial = matches!(deck, Deck::ImperialClass | Deck::Agenda | Deck::Form) || gear == Gear::Attachment;
        let usual_side = if imperial { Side::Imperial } else { Side::Rebel };

        if let Some(trade) = &entry.trade {
            self.link(Named::Supply, &trade.with);
            self.link(Named::Prize, &trade.reward);
        }

        Upgrade {
            gear,
            side: entry.side.unwrap_or(usual_side),
            owner: entry.owner.as_ref().map(|owner| self.known_spelling(owner.get_ref())),
            xp: entry.xp,
            tier: entry.tier,
            credits: entry.credits,
            sells_for: entry.sells_for,
            slots: entry.slots,
            fits: entry.range.filter(|_| gear == Gear::Modification),
            attaches_to: self.traits(&entry.attaches_to, faults),
            never_attaches_to: self.traits(&entry.never_attaches_to, faults),
            party_size: entry.party_size,
            perks: entry.perks.clone(),
            trade: entry.trade.as_ref().map(|trade| crate::model::Trade {
                with: trade.with.get_ref().clone(),
                reward: trade.reward.get_ref().clone(),
            }),
            agenda: entry.agenda.clone().filter(|_| deck == Deck::Agenda),
        }
    }
}

/// Whether a mission, which picks cards by name, could not tell these two cards apart.
fn are_twins(one: &Card, other: &Card) -> bool {
    let tier = |card: &Card| card.upgrade.as_ref().and_then(|upgrade| upgrade.tier);
    let subtitle = |card: &Card| card.subtitle.as_deref().map(words::fold);
    one.deck == other.deck
        && one.is_elite() == other.is_elite()
        && one.is_wounded_side() == other.is_wounded_side()
        && tier(one) == tier(other)
        && words::alike(&one.name, &other.name)
        && subtitle(one) == subtitle(other)
        // A stock card that has been added since a pack was written stays in its own hero's deck.
        && (one.owner() == other.owner() || Precedence::of(one) != Precedence::AddedSince)
}
