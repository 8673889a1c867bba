//! How a campaign stands. `C` is a card and `M` a mission: ids while it is played, and names in the log.
//!
//! The Item, Class and Agenda decks are not here: each is whatever of its cards is nowhere else.

use crate::campaign::MissionId;
use crate::model::{CardId, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State<C = CardId, M = MissionId> {
    /// How many of the campaign's stages have begun.
    pub stage: usize,
    /// How many cards have been drawn. It seeds the next draw, so the same cards come again after an undo.
    pub draws: u32,
    /// How many choices have been made, so that a bot chooses alike whether or not the players stop.
    pub choices: u32,
    /// What is to be done, first thing first. With nothing left, the campaign is over.
    pub to_do: Vec<Task<C, M>>,
    pub heroes: Vec<Hero<C>>,
    pub rebels: Rebels<C>,
    pub imperial: Imperial<C>,
    pub missions: Missions<M>,
    pub played: Vec<Played<M>>,
    /// The flags and counters that have changed since the campaign began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub memory: Vec<Remembered>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remembered {
    pub name: String,
    pub value: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Task<C = CardId, M = MissionId> {
    SetUp,
    ChooseHeroes,
    ChooseClass,
    ChooseAgendaSets,
    ChooseGreenMissions,

    MissionStage,
    ForcedMission {
        mission: M,
        optional: bool,
    },
    AgreeToMission {
        mission: M,
    },
    ChooseMission,
    Equip,
    ChooseAlly,
    Play {
        mission: M,
        forced: bool,
        ally: Option<C>,
    },
    /// Decide where a card goes. Until then nobody holds it. If `hero` is given, it can go to no other hero.
    Place {
        card: C,
        hero: Option<C>,
    },
    Reshuffle {
        card: C,
    },
    NameNextMission,

    RebelUpgrades,
    SpendHeroXp,
    Shop,

    ImperialUpgrades,
    Ransom {
        card: C,
    },
    SpendImperialXp,
    BuyAgendas,
    DiscardAgendas,
    /// Pick a villain to earn: a Mercenary, one who is not, or with `None` any.
    EarnVillain {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        mercenary: Option<bool>,
    },
    ReplaceSideMission {
        card: C,
    },
}

impl<C, M> Task<C, M> {
    /// Whether the task begins a stage. Such a task asks nothing, and marks a place where players may stop.
    pub(crate) fn opens_stage(&self) -> bool {
        matches!(
            self,
            Self::SetUp
                | Self::MissionStage
                | Self::ForcedMission { .. }
                | Self::RebelUpgrades
                | Self::ImperialUpgrades
        )
    }

    /// Whether the task's options must be kept from the Rebels.
    pub(crate) fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::ChooseAgendaSets | Self::BuyAgendas | Self::DiscardAgendas | Self::ReplaceSideMission { .. }
        )
    }

    pub(crate) fn side(&self) -> Side {
        match self {
            Self::ChooseClass
            | Self::ChooseAgendaSets
            | Self::Reshuffle { .. }
            | Self::NameNextMission
            | Self::SpendImperialXp
            | Self::BuyAgendas
            | Self::EarnVillain { .. }
            | Self::ReplaceSideMission { .. }
            | Self::DiscardAgendas => Side::Imperial,
            _ => Side::Rebel,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hero<C = CardId> {
    pub name: C,
    pub xp: i32,
    /// Skills, and the weapons, armor and equipment that go on missions.
    pub cards: Vec<C>,
    pub fitted: Vec<Fitting<C>>,
    /// Items that stay behind.
    pub stowed: Vec<C>,
    /// The name of each token that is kept for the next mission (R157).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fitting<C = CardId> {
    pub modification: C,
    pub weapon: C,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rebels<C = CardId> {
    pub credits: i32,
    /// Reward cards that the whole party holds.
    pub cards: Vec<C>,
    pub allies: Vec<C>,
    /// The Supply cards that never go back into the deck. Those that have been traded stay listed.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub supplies: Vec<C>,
    pub on_sale: Vec<C>,
    pub sold: Vec<C>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Imperial<C = CardId> {
    /// The name of the Imperial class, which is empty until it is chosen.
    pub class: String,
    pub xp: i32,
    pub influence: i32,
    /// Class and Reward cards.
    pub cards: Vec<C>,
    pub villains: Vec<C>,
    pub agenda_sets: Vec<String>,
    /// Agenda cards that have been bought and are still in force.
    pub agendas: Vec<C>,
    /// Agenda cards that are on offer to the Imperial player now.
    pub drawn: Vec<C>,
    pub discarded: Vec<C>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Missions<M = MissionId> {
    pub active: Vec<M>,
    pub side_deck: Vec<M>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Played<M = MissionId> {
    pub mission: M,
    pub stage: usize,
    pub forced: bool,
    pub winner: Winner,
    pub ending: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    Rebels,
    Imperial,
    Nobody,
}

impl Winner {
    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Self::Rebels => Some(Side::Rebel),
            Self::Imperial => Some(Side::Imperial),
            Self::Nobody => None,
        }
    }

    pub(crate) fn of(side: Option<Side>) -> Self {
        match side {
            Some(Side::Rebel) => Self::Rebels,
            Some(Side::Imperial) => Self::Imperial,
            Some(Side::Neutral) | None => Self::Nobody,
        }
    }
}

impl Hero {
    pub(crate) fn all_cards(&self) -> impl Iterator<Item = CardId> {
        self.cards
            .iter()
            .copied()
            .chain(self.fitted.iter().map(|fitting| fitting.modification))
            .chain(self.stowed.iter().copied())
    }
}

impl State {
    pub(crate) fn new() -> Self {
        let none = Vec::new;
        Self {
            stage: 0,
            draws: 0,
            choices: 0,
            to_do: vec![Task::SetUp],
            heroes: Vec::new(),
            rebels: Rebels {
                credits: 0,
                cards: none(),
                allies: none(),
                supplies: none(),
                on_sale: none(),
                sold: none(),
            },
            imperial: Imperial {
                class: String::new(),
                xp: 0,
                influence: 0,
                cards: none(),
                villains: none(),
                agenda_sets: Vec::new(),
                agendas: none(),
                drawn: none(),
                discarded: none(),
            },
            missions: Missions {
                active: Vec::new(),
                side_deck: Vec::new(),
            },
            played: Vec::new(),
            memory: Vec::new(),
        }
    }

    /// Every card that is out of its deck, once for each place that it is in.
    pub(crate) fn cards_out(&self) -> impl Iterator<Item = CardId> {
        let Self { rebels, imperial, .. } = self;
        let piles = [
            &rebels.cards,
            &rebels.allies,
            &rebels.supplies,
            &rebels.on_sale,
            &rebels.sold,
            &imperial.cards,
            &imperial.villains,
            &imperial.agendas,
            &imperial.drawn,
            &imperial.discarded,
        ];

        let loose = self.to_do.iter().filter_map(|task| match task {
            Task::Place { card, .. } | Task::Reshuffle { card } => Some(*card),
            _ => None,
        });
        let held = self.heroes.iter().flat_map(|hero| hero.all_cards().chain([hero.name]));
        piles.into_iter().flatten().copied().chain(loose).chain(held)
    }

    /// The missions that have been played, or are about to be.
    pub(crate) fn missions_taken(&self) -> impl Iterator<Item = MissionId> {
        let upcoming = self.to_do.iter().filter_map(|task| match task {
            Task::ForcedMission { mission, .. } | Task::AgreeToMission { mission } | Task::Play { mission, .. } => {
                Some(*mission)
            }
            _ => None,
        });
        self.played.iter().map(|played| played.mission).chain(upcoming)
    }
}

/// Removes one copy of `wanted` from a pile. Returns whether there was one.
pub(crate) fn take<T: PartialEq>(pile: &mut Vec<T>, wanted: T) -> bool {
    let Some(index) = pile.iter().position(|other| *other == wanted) else {
        return false;
    };
    pile.remove(index);
    true
}
