//! What must be true of any campaign. A log is held to it when it is read, and a simulated campaign at every step.

use crate::campaign::rules::setup::PARTY;
use crate::campaign::rules::state::Hero;
use crate::campaign::{MissionId, Run, Task};
use crate::model::{CardId, Deck, Side};
use std::fmt;

/// A way in which a campaign's state is impossible. Cards, heroes and missions are given by name.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum AuditError {
    BelowZero {
        key: &'static str,
        amount: i32,
    },
    TooManyCopies {
        card: String,
        places: usize,
    },
    MissionTwice(String),
    WrongSide(String),
    UnknownSet {
        deck: Deck,
        name: String,
    },
    AgendaSetTwice,
    AnotherHerosCard {
        hero: String,
        card: String,
    },
    NoRoom {
        hero: String,
        card: String,
    },
    BadFitting {
        hero: String,
        modification: String,
        weapon: String,
    },
    TooManyStages {
        begun: usize,
        upcoming: usize,
        stages: usize,
    },
    PartySize(usize),
    NoWayToFinale,
}

impl fmt::Display for AuditError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BelowZero { key, amount } => write!(f, "`{key}` is {amount}, which is below zero"),
            Self::TooManyCopies { card, places } => write!(f, "{card} is in {places} places"),
            Self::MissionTwice(title) => write!(f, "the mission \"{title}\" is in two places"),
            Self::WrongSide(card) => write!(f, "{card} is held by the wrong side"),
            Self::UnknownSet { deck, name } => write!(f, "the boxes hold no {deck} cards of \"{name}\""),
            Self::AgendaSetTwice => write!(f, "`imperial.agenda_sets` has a set twice"),
            Self::AnotherHerosCard { hero, card } => write!(f, "{hero} holds {card}, which is another hero's"),
            Self::NoRoom { hero, card } => write!(f, "{hero} cannot bring {card} as well: move it to `stowed`"),
            Self::BadFitting {
                hero,
                modification,
                weapon,
            } => write!(f, "{hero} cannot have {modification} on {weapon}"),
            Self::TooManyStages {
                begun,
                upcoming,
                stages,
            } => write!(
                f,
                "`stage` is {begun} with {upcoming} to come, and the campaign has {stages}"
            ),
            Self::PartySize(size) => write!(f, "the party has {size} heroes"),
            Self::NoWayToFinale => write!(f, "`to_do` does not lead on to the finale"),
        }
    }
}

impl Run<'_> {
    /// Checks that the rules could have led to this state. The error is the first fault found.
    pub(crate) fn audit(&self) -> Result<(), AuditError> {
        self.audit_resources()?;
        self.audit_places()?;
        self.audit_sides()?;
        self.audit_sets()?;
        for hero in &self.state.heroes {
            self.audit_hero(hero)?;
        }
        self.audit_tasks()
    }

    fn audit_resources(&self) -> Result<(), AuditError> {
        let state = &self.state;
        let shared = [
            ("rebels.credits", state.rebels.credits),
            ("imperial.xp", state.imperial.xp),
            ("imperial.influence", state.imperial.influence),
        ];
        let of_heroes = state.heroes.iter().map(|hero| ("heroes.xp", hero.xp));

        for (key, amount) in shared.into_iter().chain(of_heroes) {
            if amount < 0 {
                return Err(AuditError::BelowZero { key, amount });
            }
        }
        Ok(())
    }

    /// Checks that no card or mission is in more places than it has copies.
    fn audit_places(&self) -> Result<(), AuditError> {
        let (campaign, state) = (self.campaign, &self.state);
        let mut cards: Vec<CardId> = state.cards_out().collect();
        cards.sort();
        for same in cards.chunk_by(|a, b| a == b) {
            if same.len() > usize::from(campaign.card(same[0]).copies.max(1)) {
                return Err(AuditError::TooManyCopies {
                    card: campaign.name(same[0]),
                    places: same.len(),
                });
            }
        }

        let waiting = state.missions.active.iter().chain(&state.missions.side_deck).copied();
        let mut missions: Vec<MissionId> = state.missions_taken().chain(waiting).collect();
        missions.sort();
        match missions.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(AuditError::MissionTwice(campaign.title(pair[0]).to_owned())),
            None => Ok(()),
        }
    }

    /// Checks that each side holds only its own cards.
    fn audit_sides(&self) -> Result<(), AuditError> {
        let (campaign, rebels, imperial) = (self.campaign, &self.state.rebels, &self.state.imperial);
        let is_rebel_card = |id| {
            let card = campaign.card(id);
            let of_figure = card.figure.as_ref().map(|profile| profile.side());
            let of_upgrade = card.upgrade.as_ref().map(|upgrade| upgrade.side);
            of_figure.or(of_upgrade) == Some(Side::Rebel)
        };

        let of_heroes = self.state.heroes.iter().flat_map(Hero::all_cards);
        for id in rebels.cards.iter().chain(&rebels.allies).copied().chain(of_heroes) {
            if !is_rebel_card(id) {
                return Err(AuditError::WrongSide(campaign.name(id)));
            }
        }
        for &id in imperial.cards.iter().chain(&imperial.villains) {
            if is_rebel_card(id) {
                return Err(AuditError::WrongSide(campaign.name(id)));
            }
        }
        Ok(())
    }

    /// Checks that the Imperial class and the agenda sets are in the players' boxes, and that no set is taken twice.
    fn audit_sets(&self) -> Result<(), AuditError> {
        let imperial = &self.state.imperial;
        let require_cards = |deck: Deck, name: &str| match self.campaign.owned_by(deck, name).next() {
            Some(_) => Ok(()),
            None => Err(AuditError::UnknownSet {
                deck,
                name: name.to_owned(),
            }),
        };

        if !imperial.class.is_empty() {
            require_cards(Deck::ImperialClass, &imperial.class)?;
        }
        let sets = &imperial.agenda_sets;
        for set in sets {
            require_cards(Deck::Agenda, set)?;
        }

        if (1..sets.len()).any(|n| sets[..n].contains(&sets[n])) {
            return Err(AuditError::AgendaSetTwice);
        }
        Ok(())
    }

    fn audit_hero(&self, hero: &Hero) -> Result<(), AuditError> {
        let (campaign, name) = (self.campaign, &self.campaign.card(hero.name).name);
        for id in hero.all_cards() {
            if campaign.owner(id).is_some_and(|owner| owner != name) {
                return Err(AuditError::AnotherHerosCard {
                    hero: name.clone(),
                    card: campaign.name(id),
                });
            }
        }

        for (index, &id) in hero.cards.iter().enumerate() {
            if !campaign.has_room(&hero.cards[..index], id) {
                return Err(AuditError::NoRoom {
                    hero: name.clone(),
                    card: campaign.name(id),
                });
            }
        }

        for (index, &fitting) in hero.fitted.iter().enumerate() {
            if !hero.cards.contains(&fitting.weapon) || !campaign.fits(hero, &hero.fitted[..index], fitting) {
                return Err(AuditError::BadFitting {
                    hero: name.clone(),
                    modification: campaign.card(fitting.modification).name.clone(),
                    weapon: campaign.card(fitting.weapon).name.clone(),
                });
            }
        }
        Ok(())
    }

    /// Checks that the campaign can go on from `to_do` to its finale.
    fn audit_tasks(&self) -> Result<(), AuditError> {
        let (state, stages) = (&self.state, self.campaign.outline.stages.len());
        let upcoming = state.to_do.iter().filter(|&&task| task == Task::MissionStage).count();
        if state.stage.saturating_add(upcoming) > stages {
            return Err(AuditError::TooManyStages {
                begun: state.stage,
                upcoming,
                stages,
            });
        }

        let size = state.heroes.len();
        let is_party_forming = matches!(self.task(), Some(Task::SetUp | Task::ChooseHeroes)) && size < *PARTY.end();
        if !PARTY.contains(&size) && !is_party_forming {
            return Err(AuditError::PartySize(size));
        }

        let leads_on = match state.to_do.last() {
            None => state.stage == stages,
            Some(Task::SetUp | Task::ChooseGreenMissions) => state.stage == 0,
            Some(Task::ChooseMission | Task::Play { forced: false, .. }) => state.stage > 0,
            Some(last) => *last == Task::MissionStage,
        };
        let is_preparing = state
            .to_do
            .iter()
            .any(|task| matches!(task, Task::Equip | Task::ChooseAlly));
        let can_play = !is_preparing || self.pending_mission().is_some();
        let is_answerable = matches!(self.task(), None | Some(Task::Play { .. })) || !self.options().is_empty();
        if leads_on && can_play && is_answerable {
            Ok(())
        } else {
            Err(AuditError::NoWayToFinale)
        }
    }
}
