//! The Imperial upgrade stage, and what becomes of Agenda cards (R114, R117, R120).

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::take;
use crate::campaign::{Beneficiary, Choice, Gain, MissionId, Run, Task};
use crate::model::{Affiliation, AgendaKind, CardId, Deck, MissionKind, Perk, Resource, Side};

const AGENDAS_DRAWN: usize = 4;

impl Run<'_> {
    pub(crate) fn open_imperial_stage(&mut self) {
        let has_ransom = |&card: &CardId| self.campaign.agenda(card).is_some_and(|agenda| agenda.ransom.is_some());
        let ransoms: Vec<CardId> = self.state.imperial.agendas.iter().copied().filter(has_ransom).collect();
        let ransoms = ransoms.into_iter().map(|card| Task::Ransom { card });
        let discards = self.campaign.outline.rules.agenda_limit.map(|_| Task::DiscardAgendas);
        let held = self.state.imperial.agendas.iter().copied();
        let replacements: Vec<Task> = held.filter_map(|card| self.replacement_by(card)).collect();
        let purchases = [Task::SpendImperialXp, Task::BuyAgendas];
        self.do_next(ransoms.chain(replacements).chain(purchases).chain(discards));
    }

    fn replacement_by(&self, card: CardId) -> Option<Task> {
        let price = self.campaign.agenda(card)?.replaces_mission_for;
        price.map(|_| Task::ReplaceSideMission { card })
    }

    pub(crate) fn replacement_price(&self, card: CardId) -> i32 {
        let price = self
            .campaign
            .agenda(card)
            .and_then(|agenda| agenda.replaces_mission_for);
        price.map_or(0, i32::from)
    }

    /// The active side missions, if the card can be played to replace one.
    pub(crate) fn replaceable_missions(&self, card: CardId) -> Vec<Choice> {
        let (imperial, missions) = (&self.state.imperial, &self.state.missions);
        let can_play = imperial.agendas.contains(&card)
            && self.replacement_price(card) <= imperial.influence
            && !missions.side_deck.is_empty();
        let is_side = |&id: &MissionId| {
            self.campaign.outline.entry(id).kind == MissionKind::Side && !self.campaign.is_threat_mission(id)
        };
        let active = missions.active.iter().copied().filter(|_| can_play);
        active.filter(is_side).map(Choice::Mission).collect()
    }

    pub(crate) fn replace_side_mission(&mut self, card: CardId, id: MissionId) {
        self.state.imperial.influence -= self.replacement_price(card);
        self.give_up_agenda(card);
        take(&mut self.state.missions.active, id);
        self.events.push(CampaignEvent::Expires(id));
        self.draw_side_missions(1);
    }

    /// Queues the choice of each villain that comes with a class card.
    pub(super) fn earn_villains_for(&mut self, card: CardId) {
        let choices = [
            (Perk::AnyVillain, None),
            (Perk::MercenaryVillain, Some(true)),
            (Perk::ImperialVillain, Some(false)),
        ];
        for (perk, mercenary) in choices {
            if self.campaign.has_perk(card, perk) {
                self.do_next([Task::EarnVillain { mercenary }]);
            }
        }
    }

    pub(crate) fn villain_options(&self, mercenary: Option<bool>) -> Vec<Choice> {
        let campaign = self.campaign;
        let can_be_earned = |card: &CardId| {
            campaign.card(*card).figure.as_ref().is_some_and(|profile| {
                profile.unique
                    && profile.side() == Side::Imperial
                    && mercenary.is_none_or(|wanted| wanted == (profile.affiliation == Affiliation::Mercenary))
            }) && !self.state.imperial.villains.contains(card)
                && !campaign.outline.rules.barred_villains.contains(card)
        };
        let options: Vec<Choice> = campaign
            .deck(Deck::Deployment)
            .filter(can_be_earned)
            .map(Choice::Card)
            .collect();
        if options.is_empty() {
            vec![Choice::Done]
        } else {
            options
        }
    }

    /// The secret and ongoing cards, while there are more of them than may be kept (R179).
    pub(crate) fn agendas_over_the_limit(&self) -> Vec<Choice> {
        let is_kept = |&&card: &&CardId| {
            let kind = self.campaign.agenda(card).map(|agenda| agenda.kind);
            matches!(kind, Some(AgendaKind::Secret | AgendaKind::Ongoing))
        };
        let kept: Vec<Choice> = self
            .state
            .imperial
            .agendas
            .iter()
            .filter(is_kept)
            .copied()
            .map(Choice::Card)
            .collect();
        match self.campaign.outline.rules.agenda_limit {
            Some(limit) if kept.len() > limit => kept,
            _ => vec![Choice::Done],
        }
    }

    pub(crate) fn give_up_agenda(&mut self, card: CardId) {
        take(&mut self.state.imperial.agendas, card);
        self.discard(card);
    }

    pub(crate) fn ransom_of(&self, card: CardId) -> i32 {
        self.campaign
            .agenda(card)
            .and_then(|agenda| agenda.ransom)
            .map_or(0, i32::from)
    }

    pub(crate) fn can_ransom(&self, card: CardId) -> bool {
        self.state.imperial.agendas.contains(&card) && self.ransom_of(card) <= self.state.rebels.credits
    }

    pub(crate) fn ransom(&mut self, card: CardId) {
        self.state.rebels.credits -= self.ransom_of(card);
        take(&mut self.state.imperial.agendas, card);
        self.events.push(CampaignEvent::Ransoms(card));
        self.discard(card);
    }

    pub(crate) fn discard(&mut self, card: CardId) {
        self.state.imperial.discarded.push(card);
        self.events.push(CampaignEvent::Discards(card));
    }

    pub(crate) fn imperial_class_options(&self) -> Vec<Choice> {
        let imperial = &self.state.imperial;
        self.affordable_class_cards(Deck::ImperialClass, &imperial.class, imperial.xp)
            .into_iter()
            .map(Choice::Card)
            .collect()
    }

    pub(crate) fn imperial_learns(&mut self, card: CardId) {
        self.state.imperial.xp -= self.campaign.xp(card);
        self.state.imperial.cards.push(card);
        self.events.push(CampaignEvent::Learns(Beneficiary::Imperial, card));
        self.earn_villains_for(card);
    }

    /// The cards in the Agenda deck. A mission's card is among them only while the campaign has that mission still to
    /// play.
    pub(crate) fn agenda_deck(&self) -> Vec<CardId> {
        let (campaign, state) = (self.campaign, &self.state);
        let is_to_come = |id: MissionId| {
            self.is_open_to_party(id)
                && !state.missions.active.contains(&id)
                && state.missions_taken().all(|other| other != id)
        };
        let is_usable = |&card: &CardId| match campaign.agenda(card).map(|agenda| agenda.kind) {
            Some(AgendaKind::Secret | AgendaKind::Ongoing) => true,
            _ => state.stage > 0 && campaign.mission_on(card).is_some_and(is_to_come),
        };
        let sets = state.imperial.agenda_sets.iter();
        self.copies_in_deck(
            sets.flat_map(|set| campaign.owned_by(Deck::Agenda, set))
                .filter(is_usable),
        )
    }

    pub(crate) fn draw_agendas(&mut self) {
        let in_play = self
            .state
            .imperial
            .agendas
            .iter()
            .filter_map(|&card| self.campaign.agenda(card));
        let extra: usize = in_play.clone().map(|agenda| usize::from(agenda.extra_draw)).sum();
        let income = in_play.map(|agenda| i32::from(agenda.income)).sum();
        self.gain(&Gain::amount(Beneficiary::Imperial, Resource::Influence, income));
        self.state.imperial.drawn = self.draw(self.agenda_deck(), AGENDAS_DRAWN + extra);
    }

    pub(crate) fn affordable_agendas(&self) -> Vec<Choice> {
        let imperial = &self.state.imperial;
        let affordable = imperial
            .drawn
            .iter()
            .filter(|&&card| self.campaign.influence(card) <= imperial.influence);
        affordable.map(|&card| Choice::Card(card)).collect()
    }

    pub(crate) fn buy_agenda(&mut self, card: CardId) {
        let imperial = &mut self.state.imperial;
        take(&mut imperial.drawn, card);
        imperial.influence -= self.campaign.influence(card);
        imperial.agendas.push(card);
        self.events.push(CampaignEvent::BuysAgenda(card));
        self.do_next(self.replacement_by(card));
        match (
            self.campaign.agenda(card).map(|agenda| agenda.kind),
            self.campaign.mission_on(card),
        ) {
            (Some(AgendaKind::ForcedMission), Some(id)) => self.force(id),
            (_, Some(id)) => self.activate(id),
            (_, None) => {}
        }
    }

    pub(crate) fn holds_secret(&self, card: CardId) -> bool {
        self.campaign.is_secret(card) && self.state.imperial.agendas.contains(&card)
    }

    /// Discards the secret and single-use cards that were played in a mission, or asks whether to reshuffle those that allow it.
    pub(crate) fn retire_agendas(&mut self, played: &[CardId]) {
        for &card in played {
            let is_used_up = self.campaign.is_secret(card) || self.campaign.has_perk(card, Perk::SingleUse);
            if !is_used_up || !take(&mut self.state.imperial.agendas, card) {
                continue;
            }
            if self.campaign.agenda(card).is_some_and(|agenda| agenda.reshuffles) {
                self.do_next([Task::Reshuffle { card }]);
            } else {
                self.discard(card);
            }
        }
    }

    /// Takes a mission's Agenda card out of play, if it was bought. Returns whether it was.
    pub(crate) fn retire_mission_card(&mut self, id: MissionId) -> bool {
        let imperial = &mut self.state.imperial;
        let card = self
            .campaign
            .agenda_of(id)
            .map(|(card, _)| card)
            .filter(|&card| take(&mut imperial.agendas, card));
        imperial.discarded.extend(card);
        card.is_some()
    }

    /// Discards each active agenda mission and pays its reward to the Imperial player, after the heroes have played
    /// another side mission.
    pub(crate) fn pay_for_agendas_passed_over(&mut self) {
        for id in self.state.missions.active.clone() {
            if !self.retire_mission_card(id) {
                continue;
            }
            take(&mut self.state.missions.active, id);
            self.events.push(CampaignEvent::PassesOver(id));
            for gain in self.campaign.printed_rewards(id, Side::Imperial) {
                self.gain(&gain);
            }
        }
    }
}
