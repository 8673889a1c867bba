//! All that never changes in a campaign: its outline, its missions, and the cards in the players' boxes.

pub(super) mod outline;
pub(super) mod possible_results;
pub(super) mod story;

use crate::campaign::definition::outline::{Lead, is_hero, same_title};
use crate::campaign::definition::possible_results::possible_results;
use crate::campaign::{MissionId, Outline};
use crate::content::Precedence;
use crate::model::{Agenda, AgendaKind, Card, CardId, Catalog, Deck, Mission, MissionCard, MissionKind, Upgrade};
use crate::words;

/// The decks whose cards a campaign keeps track of.
const TRACKED_DECKS: [Deck; 7] = [
    Deck::Hero,
    Deck::Deployment,
    Deck::Class,
    Deck::Item,
    Deck::Reward,
    Deck::ImperialClass,
    Deck::Agenda,
];

/// A campaign's outline, joined to its compiled missions and to the cards that the players own.
pub(crate) struct Campaign<'c> {
    pub outline: &'c Outline,
    pub catalog: &'c Catalog,
    /// The compiled missions, by [`MissionId`]. A mission that is only played at the table has `None`.
    pub missions: Vec<Option<&'c Mission>>,
    /// The keys of the players' boxes. `None` means that they have every box.
    pub boxes: Option<&'c [String]>,
}

impl<'c> Campaign<'c> {
    pub(crate) fn mission(&self, id: MissionId) -> Option<&'c Mission> {
        self.missions.get(id.index()).copied().flatten()
    }

    pub(crate) fn title(&self, id: MissionId) -> &'c str {
        &self.outline.entry(id).title
    }

    pub(crate) fn card(&self, id: CardId) -> &'c Card {
        self.catalog.card(id)
    }

    pub(crate) fn upgrade(&self, id: CardId) -> Option<&'c Upgrade> {
        self.card(id).upgrade.as_ref()
    }

    /// The hero, Imperial class or agenda set that a card belongs to.
    pub(crate) fn owner(&self, id: CardId) -> Option<&'c str> {
        self.upgrade(id)?.owner.as_deref()
    }

    pub(crate) fn xp(&self, id: CardId) -> i32 {
        self.upgrade(id).and_then(|upgrade| upgrade.xp).map_or(0, i32::from)
    }

    pub(crate) fn price(&self, id: CardId) -> Option<i32> {
        self.upgrade(id)?.credits.map(i32::from)
    }

    pub(crate) fn agenda(&self, id: CardId) -> Option<&'c Agenda> {
        self.upgrade(id)?.agenda.as_ref()
    }

    pub(crate) fn influence(&self, id: CardId) -> i32 {
        self.agenda(id).map_or(0, |agenda| agenda.influence.into())
    }

    pub(crate) fn is_secret(&self, id: CardId) -> bool {
        self.agenda(id).is_some_and(|agenda| agenda.kind == AgendaKind::Secret)
    }

    pub(crate) fn is_starting_card(&self, id: CardId) -> bool {
        self.upgrade(id).is_some_and(|upgrade| upgrade.xp == Some(0))
    }

    fn is_required(&self, key: &str) -> bool {
        self.catalog.sets.iter().any(|set| set.required && set.key == key)
    }

    fn has_box(&self, key: &str) -> bool {
        self.is_required(key) || self.boxes.is_none_or(|boxes| boxes.iter().any(|owned| owned == key))
    }

    /// The cards of a deck that the players have.
    pub(crate) fn deck(&self, deck: Deck) -> impl Iterator<Item = CardId> {
        let is_owned = move |card: &Card| card.deck == deck && card.set.as_ref().is_none_or(|key| self.has_box(key));
        self.catalog.ids().filter(move |&id| is_owned(self.card(id)))
    }

    pub(crate) fn heroes(&self) -> impl Iterator<Item = CardId> {
        self.deck(Deck::Hero).filter(|&id| is_hero(self.catalog, id))
    }

    pub(crate) fn owned_by(&self, deck: Deck, owner: &str) -> impl Iterator<Item = CardId> {
        self.deck(deck).filter(move |&id| self.owner(id) == Some(owner))
    }

    /// Whether the packs hold any Class card for this hero to buy.
    pub(crate) fn has_class_deck(&self, hero: CardId) -> bool {
        self.owned_by(Deck::Class, &self.card(hero).name)
            .any(|id| self.xp(id) > 0)
    }

    /// The first card of each Imperial class or agenda set.
    pub(crate) fn sets(&self, deck: Deck) -> Vec<CardId> {
        let is_first = |&id: &CardId| {
            self.owner(id)
                .is_some_and(|owner| self.owned_by(deck, owner).next() == Some(id))
        };
        self.deck(deck).filter(is_first).collect()
    }

    pub(crate) fn mission_card(&self, id: MissionId) -> Option<&'c MissionCard> {
        self.catalog.mission_cards.get(self.outline.entry(id).card?)
    }

    /// The Agenda card that brings a mission.
    pub(crate) fn agenda_of(&self, id: MissionId) -> Option<(CardId, &'c Agenda)> {
        let entry = self.outline.entry(id);
        let card = self
            .deck(Deck::Agenda)
            .find(|&card| same_title(&self.card(card).name, &entry.title))?;
        let agenda = self.agenda(card)?;
        let fits = match agenda.kind {
            AgendaKind::SideMission => entry.kind == MissionKind::Agenda,
            AgendaKind::ForcedMission => matches!(entry.kind, MissionKind::Agenda | MissionKind::Forced),
            AgendaKind::Secret | AgendaKind::Ongoing => false,
        };
        fits.then_some((card, agenda))
    }

    /// The mission that an Agenda card brings.
    pub(crate) fn mission_on(&self, card: CardId) -> Option<MissionId> {
        self.outline
            .named(&self.card(card).name)
            .filter(|&id| self.agenda_of(id).is_some_and(|found| found.0 == card))
    }

    /// The keys of the boxes that a mission's card needs. A threat mission comes with its campaign, and so needs none.
    fn boxes_for(&self, id: MissionId) -> impl Iterator<Item = &'c String> {
        let card = self
            .mission_card(id)
            .filter(|_| !self.outline.entry(id).is_guest && !self.is_threat_mission(id));
        card.into_iter().flat_map(|card| card.set.iter().chain(&card.needs))
    }

    pub(crate) fn is_in_period(&self, id: MissionId) -> bool {
        let range = self.mission_card(id).and_then(|card| card.time_period);
        self.outline.rules.is_in_period(range)
    }

    /// The missions that the side mission deck is built from. A side mission that another unlocks is not among them.
    pub(crate) fn side_cards(&self) -> Vec<MissionId> {
        let leads: Vec<Lead> = self
            .outline
            .ids()
            .flat_map(|id| possible_results(self, id))
            .flat_map(|way| way.leads)
            .collect();
        let is_dealt = |&id: &MissionId| {
            self.outline.entry(id).kind == MissionKind::Side
                && self.is_in_period(id)
                && !leads.contains(&Lead::Unlock(id))
                && self.boxes_for(id).all(|key| self.has_box(key))
        };
        self.outline.ids().filter(is_dealt).collect()
    }

    /// Whether the mission can be played by every party, with only the required boxes.
    pub(crate) fn suits_everyone(&self, id: MissionId) -> bool {
        self.boxes_for(id).all(|key| self.is_required(key))
            && self.mission(id).is_none_or(|mission| {
                mission.setup.required.is_empty()
                    && mission
                        .setup
                        .banned
                        .iter()
                        .all(|&id| mission.card(id).deck != Deck::Hero)
            })
    }

    fn qualified_name(&self, id: CardId) -> String {
        let card = self.card(id);
        match self.upgrade(id).and_then(|upgrade| upgrade.tier) {
            Some(tier) => format!("{} (tier {tier})", card.full_title()),
            None => format!("{} ({})", card.full_title(), card.deck),
        }
    }

    /// The card's title, with its owner, tier or deck if another card has the same title.
    pub(crate) fn name(&self, id: CardId) -> String {
        let card = self.card(id);
        let is_twin = |other: &&Card| {
            (&other.name, &other.subtitle, other.is_elite()) == (&card.name, &card.subtitle, card.is_elite())
                && TRACKED_DECKS.contains(&other.deck)
                && !other.is_wounded_side()
        };
        let twins = || self.catalog.cards.iter().filter(is_twin);
        match card.owner() {
            Some(owner) if twins().any(|twin| twin.deck == card.deck && twin.owner() != Some(owner)) => {
                format!("{} ({owner})", card.full_title())
            }
            _ if twins().count() > 1 => self.qualified_name(id),
            _ => card.full_title(),
        }
    }

    /// Finds a card by the name that [`Self::name`] gives it. A subtitle may be left out. The error is a sentence with
    /// no full stop.
    pub(crate) fn find(&self, name: &str, decks: &[Deck]) -> Result<CardId, String> {
        let among = || {
            self.catalog
                .ids()
                .filter(|&id| decks.contains(&self.card(id).deck) && !self.card(id).is_wounded_side())
        };
        let wanted = words::fold(name.trim());
        let called = |form: &dyn Fn(CardId) -> String| {
            let found = among().filter(|&id| words::fold(&form(id)) == wanted);
            found.min_by_key(|&id| Precedence::of(self.card(id)))
        };
        let found = called(&|id| self.card(id).full_title())
            .or_else(|| called(&|id| self.qualified_name(id)))
            .or_else(|| called(&|id| self.card(id).title()))
            .or_else(|| among().find(|&id| name.ends_with(')') && self.card(id).answers_to(name.trim())));
        found.ok_or_else(|| {
            let hint = suggestion(name, among().map(|id| self.card(id).name.as_str()));
            format!("there is no {} card \"{name}\"{hint}", words::list(decks, "or"))
        })
    }

    /// The campaign's own card for one of another catalogue, such as a saved game's, whose ids mean nothing here.
    pub(crate) fn counterpart(&self, card: &Card) -> Option<CardId> {
        let is_namesake = |&id: &CardId| {
            let other = self.card(id);
            (other.deck, other.is_elite(), other.is_wounded_side()) == (card.deck, card.is_elite(), false)
                && words::alike(&other.name, &card.name)
        };
        let namesakes: Vec<CardId> = self.catalog.ids().filter(is_namesake).collect();

        let marks = |card: &'_ Card| {
            let upgrade = card.upgrade.as_ref();
            (
                card.subtitle.clone(),
                upgrade.and_then(|it| it.tier),
                upgrade.and_then(|it| it.owner.clone()),
            )
        };

        match *namesakes.as_slice() {
            [only] => Some(only),
            _ => namesakes.into_iter().find(|&id| marks(self.card(id)) == marks(card)),
        }
    }

    /// Finds a hero by any part of the name that no other hero has.
    pub(crate) fn find_hero(&self, name: &str) -> Result<CardId, String> {
        let part = words::fold(name.trim());
        let heroes = self.catalog.ids().filter(|&id| is_hero(self.catalog, id));
        match heroes
            .filter(|&id| words::fold(&self.card(id).name).contains(&part))
            .collect::<Vec<_>>()
            .as_slice()
        {
            &[only] => Ok(only),
            _ => self.find(name, &[Deck::Hero]),
        }
    }

    pub(crate) fn find_mission(&self, title: &str) -> Result<MissionId, String> {
        let unknown = || {
            format!(
                "the campaign has no mission \"{title}\"{}",
                suggestion(title, self.outline.titles())
            )
        };
        self.outline.named(title.trim()).ok_or_else(unknown)
    }
}

fn suggestion<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> String {
    words::nearest(name, known)
        .map(|meant| format!(" (did you mean \"{meant}\"?)"))
        .unwrap_or_default()
}
