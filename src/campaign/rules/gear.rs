//! Who holds which item: trading, the limits on what a hero brings, and modifications (R116).

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::{Fitting, Hero, take};
use crate::campaign::{Campaign, Choice, Run, Task};
use crate::model::{CardId, Deck, Gear, Perk};
use crate::upgrades::most_carried;

/// Where a card goes. Each variant holds the index of a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemPlace {
    Carried(usize),
    /// The card is a modification on this weapon.
    Fitted(usize, CardId),
    Stowed(usize),
}

impl Campaign<'_> {
    pub(crate) fn is_item(&self, id: CardId) -> bool {
        matches!(
            self.card(id).gear(),
            Some(Gear::Weapon | Gear::Armor | Gear::Equipment | Gear::Modification)
        )
    }

    pub(crate) fn has_perk(&self, id: CardId, perk: Perk) -> bool {
        self.card(id).has_perk(perk)
    }

    /// Whether a hero who has the `carried` cards can also bring this one.
    pub(crate) fn has_room(&self, carried: &[CardId], id: CardId) -> bool {
        let card = self.card(id);
        let others = || carried.iter().map(|&other| self.card(other));
        let clashes = |&other: &CardId| {
            self.card(other).traits.overlaps(card.traits)
                && [id, other].iter().any(|&id| self.has_perk(id, Perk::OnlyOne))
        };
        card.gear().is_some_and(|gear| {
            gear != Gear::Modification
                && others().filter(|other| other.gear() == Some(gear)).count() < most_carried(gear)
        }) && !carried.iter().any(clashes)
    }

    /// Whether one more modification goes on its weapon, besides those that are `fitted`.
    pub(crate) fn fits(&self, hero: &Hero, fitted: &[Fitting], Fitting { modification, weapon }: Fitting) -> bool {
        let others = || {
            fitted
                .iter()
                .filter(|other| other.weapon == weapon)
                .map(|other| self.card(other.modification))
        };
        let extra = hero
            .cards
            .iter()
            .filter(|&&id| self.has_perk(id, Perk::ExtraSlot))
            .count();
        let range = self.card(weapon).attack.as_ref().map(|attack| attack.range);
        range.is_some()
            && self.upgrade(modification).is_some_and(|upgrade| upgrade.fits == range)
            && self
                .upgrade(weapon)
                .is_some_and(|upgrade| others().count() < usize::from(upgrade.slots) + extra)
            && !others().any(|other| other.traits.overlaps(self.card(modification).traits))
    }

    /// The places where a hero could use a card.
    pub(crate) fn usable_places(&self, index: usize, hero: &Hero, card: CardId) -> Vec<ItemPlace> {
        let weapons = hero.cards.iter().filter(|&&weapon| {
            self.fits(
                hero,
                &hero.fitted,
                Fitting {
                    modification: card,
                    weapon,
                },
            )
        });
        let carried = self.has_room(&hero.cards, card).then_some(ItemPlace::Carried(index));
        carried
            .into_iter()
            .chain(weapons.map(|&weapon| ItemPlace::Fitted(index, weapon)))
            .collect()
    }
}

impl Run<'_> {
    /// Every item that the party holds, with the index of its hero.
    pub(crate) fn items(&self) -> impl Iterator<Item = (usize, CardId)> {
        let held = self
            .state
            .heroes
            .iter()
            .enumerate()
            .flat_map(|(index, hero)| hero.all_cards().map(move |id| (index, id)));
        held.filter(|&(_, id)| self.campaign.is_item(id))
    }

    /// The items that can be moved before a mission. While each hero has only the starting cards, there are none.
    pub(crate) fn movable_items(&self) -> Vec<Choice> {
        let is_untouched = self.state.heroes.iter().all(|hero| hero.stowed.is_empty())
            && self.items().all(|(_, id)| self.campaign.is_starting_card(id));
        self.items()
            .filter(|&(hero, id)| !is_untouched && !self.is_bound_to(hero, id))
            .map(|(hero, id)| Choice::OfHero(hero, id))
            .collect()
    }

    pub(crate) fn is_bound_to(&self, hero: usize, card: CardId) -> bool {
        self.campaign.has_perk(card, Perk::Bound) && !self.state.heroes[hero].stowed.contains(&card)
    }

    /// The places where a card can go, with `only` that hero if one is given. Places where it can be used come before
    /// stowing.
    pub(crate) fn places_for(&self, card: CardId, only: Option<CardId>) -> Vec<ItemPlace> {
        let heroes = || {
            self.state
                .heroes
                .iter()
                .enumerate()
                .filter(|(_, hero)| only.is_none_or(|only| only == hero.name))
        };
        let stowed = heroes()
            .filter(|_| self.campaign.is_item(card))
            .map(|(index, _)| ItemPlace::Stowed(index));
        heroes()
            .flat_map(|(index, hero)| self.campaign.usable_places(index, hero, card))
            .chain(stowed)
            .collect()
    }

    pub(crate) fn put(&mut self, card: CardId, place: ItemPlace) {
        let heroes = &mut self.state.heroes;
        match place {
            ItemPlace::Carried(hero) => heroes[hero].cards.push(card),
            ItemPlace::Fitted(hero, weapon) => heroes[hero].fitted.push(Fitting {
                modification: card,
                weapon,
            }),
            ItemPlace::Stowed(hero) => heroes[hero].stowed.push(card),
        }
        if self.campaign.is_item(card) || self.campaign.card(card).deck != Deck::Class {
            self.events.push(CampaignEvent::Places(card, place));
        }
    }

    /// Puts a card in the first place where the hero can use it, or else stows it.
    pub(crate) fn hand_to(&mut self, hero: usize, card: CardId) {
        let place = self
            .places_for(card, Some(self.state.heroes[hero].name))
            .first()
            .copied();
        self.put(card, place.unwrap_or(ItemPlace::Stowed(hero)));
    }

    /// Takes a card from a hero. A weapon's modifications stay with the hero, stowed.
    pub(crate) fn take_from(&mut self, hero: usize, card: CardId) {
        let Hero {
            cards, fitted, stowed, ..
        } = &mut self.state.heroes[hero];
        if take(stowed, card) {
            return;
        }
        if take(cards, card) {
            stowed.extend(
                fitted
                    .extract_if(.., |fitting| fitting.weapon == card)
                    .map(|fitting| fitting.modification),
            );
        } else if let Some(index) = fitted.iter().position(|fitting| fitting.modification == card) {
            fitted.remove(index);
        }
    }

    /// Takes a card from a hero, and asks where it goes. Cards from a Class or the Reward deck cannot go to another
    /// hero.
    pub(crate) fn pick_up(&mut self, hero: usize, card: CardId) {
        self.take_from(hero, card);
        let keeper = (self.campaign.card(card).deck != Deck::Item).then_some(self.state.heroes[hero].name);
        self.do_next([Task::Place { card, hero: keeper }]);
    }
}
