//! A state's ids to names, and back.

use super::error::{LogError, LogResult};
use crate::campaign::rules::state::{Fitting, Hero, Imperial, Missions, Played, Rebels, State};
use crate::campaign::{Campaign, Task};
use crate::model::Deck;
use crate::words;
use std::cell::Cell;

pub(crate) type NamedState = State<String, String>;

pub(super) const MOST_NAMES: usize = 2000;
const HERO_CARDS: &[Deck] = &[Deck::Class, Deck::Item, Deck::Reward];

pub(crate) fn with_names(campaign: &Campaign, state: &State) -> LogResult<NamedState> {
    let translation = Translation {
        card: &|&id, _| Ok(campaign.name(id)),
        mission: &|&id| Ok(campaign.title(id).to_owned()),
    };
    translation.state(state)
}

/// Looks up every name in a log's state. The error names the key that is wrong.
pub(crate) fn with_ids(campaign: &Campaign, named: &NamedState) -> LogResult<State> {
    let names = Cell::new(0);
    let count = || match names.replace(names.get() + 1) {
        ..MOST_NAMES => Ok(()),
        _ => Err(LogError::TooManyNames),
    };
    let translation: Translation<String, String, _, _> = Translation {
        card: &|name, decks| count().and_then(|()| campaign.find(name, decks).map_err(LogError::UnknownName)),
        mission: &|title| count().and_then(|()| campaign.find_mission(title).map_err(LogError::UnknownName)),
    };

    named.memory.iter().try_for_each(|_| count())?;
    let mut state = translation.state(named)?;
    let owners = || campaign.catalog.ids().filter_map(|id| campaign.owner(id));
    for name in state.imperial.agenda_sets.iter_mut().chain([&mut state.imperial.class]) {
        count()?;
        if let Some(printed) = owners().find(|owner| words::alike(owner, name)) {
            printed.clone_into(name);
        }
    }
    Ok(state)
}

/// Translates one card, given the decks that the card may come from.
type CardTranslator<'t, From, To> = &'t dyn Fn(&From, &[Deck]) -> LogResult<To>;

/// Converts a state with cards `C` and missions `M` to one with cards `D` and missions `N`.
struct Translation<'t, C, M, D, N> {
    card: CardTranslator<'t, C, D>,
    mission: &'t dyn Fn(&M) -> LogResult<N>,
}

fn each<A, B>(key: &'static str, list: &[A], translate: impl Fn(&A) -> LogResult<B>) -> LogResult<Vec<B>> {
    list.iter()
        .map(translate)
        .collect::<LogResult<_>>()
        .map_err(|why| why.in_key(key))
}

impl<C, M, D, N> Translation<'_, C, M, D, N> {
    fn state(&self, state: &State<C, M>) -> LogResult<State<D, N>> {
        let cards = |key: &'static str, list: &[C], decks: &[Deck]| each(key, list, |card| (self.card)(card, decks));
        let State {
            rebels,
            imperial,
            missions,
            ..
        } = state;
        Ok(State {
            stage: state.stage,
            draws: state.draws,
            choices: state.choices,
            to_do: each("to_do", &state.to_do, |task| self.task(task))?,
            heroes: each("heroes", &state.heroes, |hero| self.hero(hero))?,
            rebels: Rebels {
                credits: rebels.credits,
                cards: cards("rebels.cards", &rebels.cards, HERO_CARDS)?,
                allies: cards("rebels.allies", &rebels.allies, &[Deck::Deployment])?,
                supplies: cards("rebels.supplies", &rebels.supplies, &[Deck::Supply])?,
                on_sale: cards("rebels.on_sale", &rebels.on_sale, &[Deck::Item])?,
                sold: cards("rebels.sold", &rebels.sold, &[Deck::Item, Deck::Class])?,
            },
            imperial: Imperial {
                class: imperial.class.clone(),
                xp: imperial.xp,
                influence: imperial.influence,
                cards: cards("imperial.cards", &imperial.cards, &[Deck::ImperialClass, Deck::Reward])?,
                villains: cards("imperial.villains", &imperial.villains, &[Deck::Deployment])?,
                agenda_sets: imperial.agenda_sets.clone(),
                agendas: cards("imperial.agendas", &imperial.agendas, &[Deck::Agenda])?,
                drawn: cards("imperial.drawn", &imperial.drawn, &[Deck::Agenda])?,
                discarded: cards("imperial.discarded", &imperial.discarded, &[Deck::Agenda])?,
            },
            missions: Missions {
                active: each("missions.active", &missions.active, self.mission)?,
                side_deck: each("missions.side_deck", &missions.side_deck, self.mission)?,
            },
            played: each("played", &state.played, |played| self.played(played))?,
            memory: state.memory.clone(),
        })
    }

    fn played(&self, played: &Played<M>) -> LogResult<Played<N>> {
        Ok(Played {
            mission: (self.mission)(&played.mission)?,
            stage: played.stage,
            forced: played.forced,
            winner: played.winner,
            ending: played.ending.clone(),
        })
    }

    fn hero(&self, hero: &Hero<C>) -> LogResult<Hero<D>> {
        let card = |card: &C| (self.card)(card, HERO_CARDS);
        let fitting = |fitting: &Fitting<C>| {
            Ok(Fitting {
                modification: card(&fitting.modification)?,
                weapon: card(&fitting.weapon)?,
            })
        };
        Ok(Hero {
            name: (self.card)(&hero.name, &[Deck::Hero])?,
            xp: hero.xp,
            tokens: hero.tokens.clone(),
            cards: hero.cards.iter().map(card).collect::<LogResult<_>>()?,
            fitted: hero.fitted.iter().map(fitting).collect::<LogResult<_>>()?,
            stowed: hero.stowed.iter().map(card).collect::<LogResult<_>>()?,
        })
    }

    fn task(&self, task: &Task<C, M>) -> LogResult<Task<D, N>> {
        let maybe = |card: &Option<C>, deck| card.as_ref().map(|card| (self.card)(card, &[deck])).transpose();
        Ok(match task {
            Task::SetUp => Task::SetUp,
            Task::ChooseHeroes => Task::ChooseHeroes,
            Task::ChooseClass => Task::ChooseClass,
            Task::ChooseAgendaSets => Task::ChooseAgendaSets,
            Task::ChooseGreenMissions => Task::ChooseGreenMissions,
            Task::MissionStage => Task::MissionStage,
            Task::ForcedMission { mission, optional } => Task::ForcedMission {
                mission: (self.mission)(mission)?,
                optional: *optional,
            },
            Task::AgreeToMission { mission } => Task::AgreeToMission {
                mission: (self.mission)(mission)?,
            },
            Task::ChooseMission => Task::ChooseMission,
            Task::Equip => Task::Equip,
            Task::ChooseAlly => Task::ChooseAlly,
            Task::Play { mission, forced, ally } => Task::Play {
                mission: (self.mission)(mission)?,
                forced: *forced,
                ally: maybe(ally, Deck::Deployment)?,
            },
            Task::Place { card, hero } => Task::Place {
                card: (self.card)(card, HERO_CARDS)?,
                hero: maybe(hero, Deck::Hero)?,
            },
            Task::Reshuffle { card } => Task::Reshuffle {
                card: (self.card)(card, &[Deck::Agenda])?,
            },
            Task::NameNextMission => Task::NameNextMission,
            Task::RebelUpgrades => Task::RebelUpgrades,
            Task::SpendHeroXp => Task::SpendHeroXp,
            Task::Shop => Task::Shop,
            Task::ImperialUpgrades => Task::ImperialUpgrades,
            Task::Ransom { card } => Task::Ransom {
                card: (self.card)(card, &[Deck::Agenda])?,
            },
            Task::SpendImperialXp => Task::SpendImperialXp,
            Task::BuyAgendas => Task::BuyAgendas,
            Task::DiscardAgendas => Task::DiscardAgendas,
            &Task::EarnVillain { mercenary } => Task::EarnVillain { mercenary },
            Task::ReplaceSideMission { card } => Task::ReplaceSideMission {
                card: (self.card)(card, &[Deck::Agenda])?,
            },
        })
    }
}
