//! Threat missions, with their Banes and Boons (R177, R178).

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::take;
use crate::campaign::{Beneficiary, Campaign, MissionId, Run};
use crate::model::{CardColour, CardId, Deck, MissionCard};
use crate::words;

/// How many threat missions become active after the introduction.
pub(crate) const FIRST_THREAT_MISSIONS: usize = 2;

impl Campaign<'_> {
    pub(crate) fn is_threat_mission(&self, id: MissionId) -> bool {
        self.outline.entry(id).colour == CardColour::Threat
    }

    /// How many of the cards are named by the cards of the threat missions, under the key that `named` reads.
    fn count_named(&self, cards: impl Iterator<Item = CardId>, named: fn(&MissionCard) -> &Option<String>) -> usize {
        let threats = self.outline.ids().filter(|&id| self.is_threat_mission(id));
        let names: Vec<&String> = threats
            .filter_map(|id| named(self.mission_card(id)?).as_ref())
            .collect();
        let is_named = |card: &CardId| names.iter().any(|name| words::alike(name, &self.card(*card).name));
        cards.filter(is_named).count()
    }
}

impl Run<'_> {
    pub(super) fn draw_threat_missions(&mut self, count: usize) {
        let mut deck = self.campaign.side_cards();
        deck.retain(|&id| {
            self.campaign.is_threat_mission(id)
                && self.is_open_to_party(id)
                && !self.is_taken(id)
                && !self.state.missions.active.contains(&id)
        });
        for id in self.draw(deck, count) {
            self.activate(id);
        }
    }

    /// Gives the Imperial player the Bane of a mission that has become active, if it has one.
    pub(super) fn take_bane(&mut self, id: MissionId) {
        if let Some(name) = self.campaign.mission_card(id).and_then(|card| card.bane.as_ref()) {
            self.gain(&self.campaign.prize(Beneficiary::Imperial, name));
        }
    }

    /// Takes back the Bane of a mission that has been played. Its rewards may give it again.
    pub(super) fn lift_bane(&mut self, id: MissionId) {
        if let Some(name) = self.campaign.mission_card(id).and_then(|card| card.bane.as_ref())
            && let Ok(card) = self.campaign.find(name, &[Deck::Reward])
            && take(&mut self.state.imperial.cards, card)
        {
            self.events.push(CampaignEvent::Discards(card));
        }
    }

    pub(super) fn banes_held(&self) -> usize {
        let held = self.state.imperial.cards.iter().copied();
        self.campaign.count_named(held, |card| &card.bane)
    }

    pub(super) fn boons_held(&self) -> usize {
        let of_heroes = self.state.heroes.iter().flat_map(|hero| hero.all_cards());
        let held = self.state.rebels.cards.iter().copied().chain(of_heroes);
        self.campaign.count_named(held, |card| &card.reward)
    }
}
