//! The Supply cards that the heroes keep between missions (R170).

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::take;
use crate::campaign::{Beneficiary, Run};
use crate::engine::Lineup;
use crate::model::{CardId, Mission, Trade};

impl<'c> Run<'c> {
    /// Takes the card out of the Supply deck for good, and pays for each trade that it completes.
    pub(super) fn keep_supply(&mut self, card: CardId) {
        let made_before = self.trades_made();
        self.state.rebels.supplies.push(card);
        self.events.push(CampaignEvent::Awards(Beneficiary::Heroes, card));

        for (pair, trade) in self.trades_made() {
            if !made_before.iter().any(|(earlier, _)| *earlier == pair) {
                self.events.extend(pair.map(CampaignEvent::Discards));
                self.gain(&self.campaign.prize(Beneficiary::Heroes, &trade.reward));
            }
        }
    }

    /// Each trade for which the heroes have found both cards, after those cards.
    fn trades_made(&self) -> Vec<([CardId; 2], &'c Trade)> {
        let (campaign, found) = (self.campaign, &self.state.rebels.supplies);
        let mut made: Vec<([CardId; 2], &Trade)> = Vec::new();
        for &card in found {
            if let Some(trade) = campaign.upgrade(card).and_then(|upgrade| upgrade.trade.as_ref())
                && let Some(&other) = found.iter().find(|&&id| campaign.card(id).answers_to(&trade.with))
                && !made
                    .iter()
                    .any(|(pair, _)| pair.contains(&card) || pair.contains(&other))
            {
                made.push(([card, other], trade));
            }
        }
        made
    }

    /// The kept cards that have not been traded.
    pub(crate) fn supplies_held(&self) -> Vec<CardId> {
        let mut held = self.state.rebels.supplies.clone();
        for card in self.trades_made().into_iter().flat_map(|(pair, _)| pair) {
            take(&mut held, card);
        }
        held
    }

    pub(super) fn leave_out_kept_supplies(&self, mission: &Mission, lineup: &mut Lineup) {
        for &card in &self.state.rebels.supplies {
            take(lineup.supplies.get_or_insert_with(|| mission.supply_deck()), card);
        }
    }
}
