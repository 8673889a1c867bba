//! The Rebel upgrade stage: XP, then credits (R114, R115).

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::{Hero, take};
use crate::campaign::{Beneficiary, Campaign, Choice, Run, Task};
use crate::model::{CardId, Deck, Perk};

/// An item sells for half its price, rounded up to a multiple of this.
const SALE_STEP: u32 = 25;
const UNPRICED_SALE_PRICE: i32 = 50;

impl Campaign<'_> {
    pub(crate) fn sale_price(&self, id: CardId) -> i32 {
        let half = |price: i32| price.unsigned_abs().div_ceil(2).next_multiple_of(SALE_STEP) as i32;
        let printed = self.upgrade(id).and_then(|upgrade| upgrade.sells_for).map(i32::from);
        printed.or(self.price(id).map(half)).unwrap_or(UNPRICED_SALE_PRICE)
    }
}

impl Run<'_> {
    /// The cards of a Class deck that this much XP can buy.
    pub(crate) fn affordable_class_cards(&self, deck: Deck, owner: &str, xp: i32) -> Vec<CardId> {
        let mut cards = self.copies_in_deck(self.campaign.owned_by(deck, owner));
        cards.retain(|&id| (1..=xp).contains(&self.campaign.xp(id)));
        cards.dedup();
        cards
    }

    pub(crate) fn hero_class_options(&self) -> Vec<Choice> {
        let of_hero = |(index, hero): (usize, &Hero)| {
            let cards = self.affordable_class_cards(Deck::Class, &self.campaign.card(hero.name).name, hero.xp);
            cards.into_iter().map(move |id| Choice::OfHero(index, id))
        };
        self.state.heroes.iter().enumerate().flat_map(of_hero).collect()
    }

    pub(crate) fn learn(&mut self, hero: usize, card: CardId) {
        self.state.heroes[hero].xp -= self.campaign.xp(card);
        self.events.push(CampaignEvent::Learns(Beneficiary::Hero(hero), card));
        self.hand_to(hero, card);
    }

    /// Puts half of each of the stage's Item decks on sale. Any extra card comes from the highest tier.
    pub(crate) fn draw_items(&mut self) {
        let campaign = self.campaign;
        let tiers = self.stage().map_or(&campaign.outline.start_tiers, |stage| &stage.tiers);
        let held = self
            .state
            .heroes
            .iter()
            .flat_map(|hero| &hero.cards)
            .chain(&self.state.rebels.cards);

        let extra = held.filter(|&&id| campaign.has_perk(id, Perk::ExtraItem)).count();
        for tier in tiers {
            let deck = || {
                campaign
                    .deck(Deck::Item)
                    .filter(|&id| campaign.upgrade(id).is_some_and(|it| it.tier == Some(*tier)))
            };
            let size: usize = deck().map(|id| usize::from(campaign.card(id).copies)).sum();
            let count = size.div_ceil(2) + if Some(tier) == tiers.last() { extra } else { 0 };
            let drawn = self.draw(self.copies_in_deck(deck()), count);
            self.state.rebels.on_sale.extend(drawn);
        }

        self.state.rebels.on_sale.sort();
        if !tiers.is_empty() {
            self.events
                .push(CampaignEvent::Offers(self.state.rebels.on_sale.clone()));
        }
    }

    /// What can be bought, then what can be sold.
    pub(crate) fn shop_options(&self) -> Vec<Choice> {
        let (campaign, rebels) = (self.campaign, &self.state.rebels);
        let affordable = rebels
            .on_sale
            .iter()
            .filter(|&&id| campaign.price(id).is_some_and(|price| price <= rebels.credits));
        let saleable = self.items().filter(|&(hero, id)| {
            campaign.card(id).deck != Deck::Reward
                && !campaign.has_perk(id, Perk::NeverSold)
                && !self.is_bound_to(hero, id)
        });
        affordable
            .map(|&id| Choice::Card(id))
            .chain(saleable.map(|(hero, id)| Choice::OfHero(hero, id)))
            .collect()
    }

    pub(crate) fn buy(&mut self, card: CardId) {
        take(&mut self.state.rebels.on_sale, card);
        self.state.rebels.credits -= self.campaign.price(card).unwrap_or(0);
        self.events.push(CampaignEvent::Buys(card));
        self.do_next([Task::Place { card, hero: None }]);
    }

    pub(crate) fn sell(&mut self, hero: usize, card: CardId) {
        self.take_from(hero, card);
        let rebels = &mut self.state.rebels;
        rebels.credits = rebels.credits.saturating_add(self.campaign.sale_price(card));
        rebels.sold.push(card);
        self.events.push(CampaignEvent::Sells(card));
    }
}
