//! What each side gains by a mission, and how it is paid out.

use crate::campaign::definition::outline::same_title;
use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::take;
use crate::campaign::{Campaign, MissionId, MissionResult, Run, Task};
use crate::model::{CardId, Deck, Mission, Perk, Resource, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beneficiary {
    EachPlayer,
    EachHero,
    /// The party as a whole.
    Heroes,
    /// One hero, whom the Rebels choose.
    OneHero,
    /// The hero at this index in the party.
    Hero(usize),
    Imperial,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    Amount {
        whom: Beneficiary,
        resource: Resource,
        amount: i32,
        per_hero: bool,
    },
    Card(Beneficiary, CardId),
    /// A card, by name, that exists only in one mission or in no pack.
    UnknownCard(String),
}

impl Gain {
    pub(crate) fn amount(whom: Beneficiary, resource: Resource, amount: i32) -> Self {
        Self::Amount {
            whom,
            resource,
            amount,
            per_hero: false,
        }
    }

    pub(super) fn card(whom: Beneficiary, mission: &Mission, id: CardId) -> Self {
        let is_own = id.index() >= mission.catalog.cards.len();
        if is_own {
            Self::UnknownCard(mission.card(id).name.clone())
        } else {
            Self::Card(whom, id)
        }
    }
}

/// The decks whose cards can be won.
pub(crate) const PRIZES: &[Deck] = &[Deck::Reward, Deck::Deployment, Deck::Item];

impl Campaign<'_> {
    pub(crate) fn prize(&self, whom: Beneficiary, name: &str) -> Gain {
        self.find(name, PRIZES)
            .map_or_else(|_| Gain::UnknownCard(name.to_owned()), |id| Gain::Card(whom, id))
    }

    /// What a mission's own card promises to the side that wins it.
    pub(crate) fn printed_rewards(&self, id: MissionId, winner: Side) -> Vec<Gain> {
        if winner == Side::Imperial {
            let rewards = self.agenda_of(id).into_iter().flat_map(|(_, agenda)| agenda.rewards());
            return rewards.map(|name| self.prize(Beneficiary::Imperial, name)).collect();
        }
        let Some(card) = self.mission_card(id) else {
            return Vec::new();
        };
        let whom = if card.one_hero {
            Beneficiary::OneHero
        } else {
            Beneficiary::Heroes
        };
        let names = card.reward.iter().chain(&card.second_reward);
        names.map(|name| self.prize(whom, name)).collect()
    }
}

impl Run<'_> {
    /// Pays out the result of a mission, and reports what of it the campaign cannot keep.
    pub(crate) fn collect(&mut self, mission: MissionId, result: &MissionResult) {
        for gain in &result.gains {
            if let Some(gain) = self.for_own_party(gain, result) {
                self.gain(&gain);
            }
        }

        self.events
            .extend(result.unknown.iter().cloned().map(CampaignEvent::Unknown));
        if let (Some(file), Some(ending)) = (self.campaign.mission(mission), &result.ending)
            && !file
                .rules
                .iter()
                .any(|rule| rule.is_ending() && same_title(&rule.title, ending))
        {
            self.events
                .push(CampaignEvent::Unknown(format!("the ending \"{ending}\"")));
        }
    }

    /// Changes a gain for one of a game's heroes to that hero's index in the log, since the orders may differ. If the
    /// log lacks the hero, reports that and returns `None`.
    fn for_own_party(&mut self, gain: &Gain, result: &MissionResult) -> Option<Gain> {
        let mut gain = gain.clone();
        if let Gain::Amount { whom, .. } | Gain::Card(whom, _) = &mut gain
            && let Beneficiary::Hero(index) = whom
            && let Some(&hero) = result.party.get(*index)
        {
            let Some(own_index) = hero.and_then(|hero| self.hero_index(hero)) else {
                let name = hero.map_or("a hero".to_owned(), |hero| self.campaign.name(hero));
                self.events.push(CampaignEvent::Unknown(format!("a reward for {name}")));
                return None;
            };
            *index = own_index;
        }
        Some(gain)
    }

    pub(crate) fn gain(&mut self, gain: &Gain) {
        let party = self.state.heroes.len();
        match *gain {
            Gain::Amount { amount: 0, .. } => {}
            Gain::Amount {
                whom,
                resource,
                amount,
                per_hero,
            } => {
                self.pay(
                    whom,
                    resource,
                    amount.saturating_mul(if per_hero { party as i32 } else { 1 }),
                );
            }
            Gain::Card(Beneficiary::EachHero, card) => {
                for hero in 0..party {
                    self.award(Beneficiary::Hero(hero), card);
                }
            }
            Gain::Card(whom, card) => self.award(whom, card),
            Gain::UnknownCard(ref name) => self.events.push(CampaignEvent::Withholds(name.clone())),
        }
    }

    /// Adds an amount, which may be negative, to what `whom` has. A loss stops at zero.
    fn pay(&mut self, whom: Beneficiary, resource: Resource, amount: i32) {
        let state = &mut self.state;
        let add = |purse: &mut i32, amount: i32| *purse = purse.saturating_add(amount).max(0);
        let event = match resource {
            Resource::Credits => {
                let shares = if matches!(whom, Beneficiary::EachHero | Beneficiary::EachPlayer) {
                    state.heroes.len() as i32
                } else {
                    1
                };
                add(&mut state.rebels.credits, amount.saturating_mul(shares));
                CampaignEvent::Pays(Beneficiary::Heroes, resource, amount.saturating_mul(shares))
            }
            Resource::Influence => {
                add(&mut state.imperial.influence, amount);
                CampaignEvent::Pays(Beneficiary::Imperial, resource, amount)
            }
            Resource::Xp => {
                let whom = if whom == Beneficiary::Heroes {
                    Beneficiary::EachHero
                } else {
                    whom
                };
                for (index, hero) in state.heroes.iter_mut().enumerate() {
                    if [Beneficiary::EachPlayer, Beneficiary::EachHero, Beneficiary::Hero(index)].contains(&whom) {
                        add(&mut hero.xp, amount);
                    }
                }
                if matches!(whom, Beneficiary::EachPlayer | Beneficiary::Imperial) {
                    add(&mut state.imperial.xp, amount);
                }
                CampaignEvent::Pays(whom, resource, amount)
            }
        };
        self.events.push(event);
    }

    /// Gives out a card that was won, unless it cannot be kept. The card itself decides which side gets it.
    fn award(&mut self, whom: Beneficiary, id: CardId) {
        let (campaign, card) = (self.campaign, self.campaign.card(id));
        if campaign.outline.rules.barred_villains.contains(&id) {
            return self.events.push(CampaignEvent::Withholds(campaign.name(id)));
        }
        if card.deck == Deck::Deployment {
            return self.recruit(id);
        }
        if card.has_perk(Perk::Kept) && !self.copies_in_deck([id].into_iter()).is_empty() {
            return self.keep_supply(id);
        }

        let owner = campaign.owner(id);
        let owner_index = owner.and_then(|name| {
            self.state
                .heroes
                .iter()
                .position(|hero| campaign.card(hero.name).name == name)
        });
        let is_for_absent_hero = owner.is_some() && owner_index.is_none();
        let is_imperial = campaign
            .upgrade(id)
            .is_some_and(|upgrade| upgrade.side == Side::Imperial);

        let decks: &[Deck] = if is_imperial {
            &[Deck::Reward, Deck::ImperialClass]
        } else {
            &[Deck::Reward, Deck::Item, Deck::Class]
        };
        if !decks.contains(&card.deck)
            || self.copies_in_deck([id].into_iter()).is_empty()
            || !is_imperial && is_for_absent_hero
        {
            return self.events.push(CampaignEvent::Withholds(campaign.name(id)));
        }

        if is_imperial {
            self.state.imperial.cards.push(id);
            return self.events.push(CampaignEvent::Awards(Beneficiary::Imperial, id));
        }

        match owner_index.map_or(whom, Beneficiary::Hero) {
            Beneficiary::Hero(hero) => self.hand_to(hero, id),
            whom => {
                self.events.push(CampaignEvent::Awards(Beneficiary::Heroes, id));
                if whom == Beneficiary::OneHero || campaign.is_item(id) {
                    self.do_next([Task::Place { card: id, hero: None }]);
                } else {
                    self.state.rebels.cards.push(id);
                }
            }
        }
    }

    /// Takes the single-use cards among those that were played out of the campaign.
    pub(super) fn retire_used_cards(&mut self, played: &[CardId]) {
        for &card in played
            .iter()
            .filter(|&&card| self.campaign.has_perk(card, Perk::SingleUse))
        {
            let state = &mut self.state;
            if let Some(hero) = state
                .heroes
                .iter()
                .position(|hero| hero.all_cards().any(|id| id == card))
            {
                self.take_from(hero, card);
            } else if !take(&mut state.rebels.cards, card) && !take(&mut state.imperial.cards, card) {
                continue;
            }
            self.events.push(CampaignEvent::Discards(card));
        }
    }

    /// Gives a side an ally or a villain. Earning one twice brings its elite card (R112).
    pub(super) fn recruit(&mut self, id: CardId) {
        let (campaign, card) = (self.campaign, self.campaign.card(id));
        let (whom, earned) = match card.figure.as_ref().map(|profile| profile.side()) {
            Some(Side::Rebel) => (Beneficiary::Heroes, &mut self.state.rebels.allies),
            _ => (Beneficiary::Imperial, &mut self.state.imperial.villains),
        };
        let is_elite_form = |&other: &CardId| {
            let other = campaign.card(other);
            other.is_elite() && (&other.name, &other.subtitle) == (&card.name, &card.subtitle)
        };

        let new = [id]
            .into_iter()
            .chain(campaign.deck(Deck::Deployment).filter(is_elite_form))
            .find(|id| !earned.contains(id));
        earned.extend(new);
        self.events.push(match new {
            Some(new) => CampaignEvent::Awards(whom, new),
            None => CampaignEvent::Withholds(campaign.name(id)),
        });
    }
}
