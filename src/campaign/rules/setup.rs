//! Campaign set-up: the heroes, the Imperial class, the Agenda deck and the side mission deck.

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::Hero;
use crate::campaign::{Choice, MissionId, Run, Task};
use crate::model::{CardColour, CardId, Deck, MissionKind};
use std::ops::RangeInclusive;

pub(crate) const PARTY: RangeInclusive<usize> = 2..=4;
pub(crate) const AGENDA_SETS: usize = 6;

/// The options for picking `wanted` more of `left`. If all must be taken, only the first is offered, so that nobody is
/// asked.
fn options_for_picking(mut left: Vec<Choice>, wanted: usize) -> Vec<Choice> {
    if wanted == 0 || left.is_empty() {
        return vec![Choice::Done];
    }
    if left.len() <= wanted {
        left.truncate(1);
    }
    left
}

impl Run<'_> {
    pub(crate) fn hero_index(&self, hero: CardId) -> Option<usize> {
        self.state.heroes.iter().position(|member| member.name == hero)
    }

    /// The heroes who can join the party. The story's own missions may require a hero, or ban one.
    pub(crate) fn hero_options(&self) -> Vec<Choice> {
        let (campaign, size) = (self.campaign, self.state.heroes.len());
        let is_story =
            |&id: &MissionId| !matches!(campaign.outline.entry(id).kind, MissionKind::Side | MissionKind::Agenda);
        let story = || {
            campaign
                .outline
                .ids()
                .filter(is_story)
                .filter_map(|id| campaign.mission(id))
        };

        let mut free: Vec<CardId> = campaign
            .heroes()
            .filter(|&hero| size < *PARTY.end() && self.hero_index(hero).is_none())
            .collect();
        let mut required = story()
            .flat_map(|mission| &mission.setup.required)
            .map(|required| required.0);
        if let Some(hero) = required.find(|hero| free.contains(hero)) {
            return vec![Choice::Card(hero)];
        }

        free.retain(|hero| !story().any(|mission| mission.setup.banned.contains(hero)));
        let mut options: Vec<Choice> = free.into_iter().map(Choice::Card).collect();
        if PARTY.contains(&size) {
            options.push(Choice::Done);
        }
        options
    }

    /// Opens the set-up with these heroes. With none, it does nothing. The error is a sentence with no full stop.
    pub(crate) fn form_party(&mut self, heroes: &[CardId]) -> Result<(), String> {
        if heroes.is_empty() {
            return Ok(());
        }

        let wrong_size = || "a party has two to four heroes, all different".to_owned();
        if !PARTY.contains(&heroes.len()) || (1..heroes.len()).any(|n| heroes[..n].contains(&heroes[n])) {
            return Err(wrong_size());
        }

        self.apply(Choice::Done)
            .map_err(|_| "the party has been chosen".to_owned())?;
        // A hero whom the story requires is offered alone, and so must be taken first.
        while let Some(&hero) = heroes
            .iter()
            .find(|&&hero| self.options().contains(&Choice::Card(hero)))
        {
            self.apply(Choice::Card(hero)).map_err(|_| wrong_size())?;
        }

        let name = |hero| &self.campaign.card(hero).name;
        match (
            self.options().as_slice(),
            heroes.iter().find(|&&hero| self.hero_index(hero).is_none()),
        ) {
            (&[Choice::Card(required)], _) => Err(format!("the campaign requires {}", name(required))),
            (_, Some(&hero)) => Err(format!(
                "{} is banned from the campaign, or is not in your boxes",
                name(hero)
            )),
            _ => self.apply(Choice::Done).map_err(|_| wrong_size()),
        }
    }

    fn starting_cards(&self, deck: Deck, owner: &str) -> Vec<CardId> {
        self.campaign
            .owned_by(deck, owner)
            .filter(|&id| self.campaign.is_starting_card(id))
            .collect()
    }

    pub(crate) fn enlist(&mut self, name: CardId) {
        let cards = self.starting_cards(Deck::Class, &self.campaign.card(name).name);
        self.state.heroes.push(Hero {
            name,
            xp: 0,
            cards,
            fitted: Vec::new(),
            stowed: Vec::new(),
            tokens: Vec::new(),
        });
        self.events.push(CampaignEvent::Joins(name));
    }

    pub(crate) fn class_options(&self) -> Vec<Choice> {
        options_for_picking(
            self.campaign
                .sets(Deck::ImperialClass)
                .into_iter()
                .map(Choice::Set)
                .collect(),
            1,
        )
    }

    pub(crate) fn take_class(&mut self, card: CardId) {
        let class = self.campaign.owner(card).unwrap_or_default();
        let cards = self.starting_cards(Deck::ImperialClass, class);
        for &card in &cards {
            self.earn_villains_for(card);
        }
        self.state.imperial.cards.extend(cards);
        self.state.imperial.class = class.to_owned();
        self.events.push(CampaignEvent::Takes(card));
    }

    pub(crate) fn agenda_set_options(&self) -> Vec<Choice> {
        let taken = &self.state.imperial.agenda_sets;
        let is_free = |&card: &CardId| !taken.iter().any(|set| Some(set.as_str()) == self.campaign.owner(card));
        let left = self
            .campaign
            .sets(Deck::Agenda)
            .into_iter()
            .filter(is_free)
            .filter(|&card| self.is_set_in_period(card))
            .map(Choice::Set);
        options_for_picking(left.collect(), AGENDA_SETS.saturating_sub(taken.len()))
    }

    fn is_set_in_period(&self, first: CardId) -> bool {
        let campaign = self.campaign;
        let cards = campaign.owned_by(Deck::Agenda, campaign.owner(first).unwrap_or_default());
        let mut agendas = cards.filter_map(|card| campaign.agenda(card));
        agendas.all(|agenda| campaign.outline.rules.is_in_period(agenda.time_period))
    }

    pub(crate) fn take_agenda_set(&mut self, card: CardId) {
        self.state
            .imperial
            .agenda_sets
            .extend(self.campaign.owner(card).map(str::to_owned));
        self.events.push(CampaignEvent::Takes(card));
    }

    /// Whether this party may play the mission.
    pub(crate) fn is_open_to_party(&self, id: MissionId) -> bool {
        let is_here = |hero| self.hero_index(hero).is_some();
        self.campaign.mission(id).is_none_or(|mission| {
            mission.setup.required.iter().all(|required| is_here(required.0))
                && !mission.setup.banned.iter().copied().any(is_here)
        })
    }

    fn side_cards(&self, colour: CardColour) -> Vec<MissionId> {
        let mut cards = self.campaign.side_cards();
        cards.retain(|&id| {
            let entry = self.campaign.outline.entry(id);
            entry.colour == colour
                && (colour != CardColour::Red || entry.hero.is_some_and(|hero| self.hero_index(hero).is_some()))
                && self.is_open_to_party(id)
                && !self.state.missions.side_deck.contains(&id)
        });
        cards
    }

    /// Whether a card in the side mission deck already rewards this card's ally, whatever the subtitle (R175).
    fn rewards_an_ally_again(&self, id: MissionId) -> bool {
        let ally = |id| self.campaign.mission_card(id)?.reward.as_ref()?.split(',').next();
        ally(id).is_some()
            && self
                .state
                .missions
                .side_deck
                .iter()
                .any(|&other| ally(other) == ally(id))
    }

    pub(crate) fn green_options(&self) -> Vec<Choice> {
        let wanted = self
            .campaign
            .outline
            .rules
            .green_cards
            .saturating_sub(self.state.missions.side_deck.len());
        options_for_picking(
            self.side_cards(CardColour::Green)
                .into_iter()
                .filter(|&id| !self.rewards_an_ally_again(id))
                .map(Choice::Mission)
                .collect(),
            wanted,
        )
    }

    pub(crate) fn take_green_mission(&mut self, id: MissionId) {
        self.state.missions.side_deck.push(id);
        self.events.push(CampaignEvent::AddsToDeck(id));
    }

    /// Adds the red and gray cards to the side mission deck, and pays out whatever a mini campaign starts with (R121).
    pub(crate) fn finish_setup(&mut self) {
        let outline = self.campaign.outline;
        let (guests, others): (Vec<_>, Vec<_>) = self
            .side_cards(CardColour::Gray)
            .into_iter()
            .partition(|&id| outline.entry(id).is_guest);
        let drawn = self.draw(others, outline.rules.gray_cards.saturating_sub(guests.len()));
        let red = self.side_cards(CardColour::Red);
        self.state.missions.side_deck.extend([red, guests, drawn].concat());

        for gain in &outline.start {
            self.gain(gain);
        }

        let state = &mut self.state;
        if !outline.start_tiers.is_empty() || state.heroes.iter().any(|hero| hero.xp > 0) {
            state.to_do.push(Task::RebelUpgrades);
        }

        if state.imperial.xp > 0 || state.imperial.influence > 0 {
            state.to_do.push(Task::ImperialUpgrades);
        }
        state.to_do.push(Task::MissionStage);
    }
}
