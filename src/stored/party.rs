//! The heroes, cards and armies of a saved game, by name.

use crate::engine::{Lineup, Member};
use crate::model::{Card, CardId, Deck, Mission, VariableId};
use crate::{army, limits, words};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// A [`Lineup`] by its cards' names.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "struct Party")]
pub(crate) struct SavedParty {
    heroes: Vec<Hero>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left_behind: Vec<String>,
    ally: Option<String>,
    side_cards: Vec<String>,
    recruits: Vec<String>,
    /// The Supply deck, unless it holds the cards of every box.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    supplies: Option<Vec<String>>,
    threat_level: i32,
    credits: i32,
    #[serde(default)]
    influence: i32,
    /// The campaign's flags and counters that did not start as the mission says.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    remembered: BTreeMap<String, i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    delays_ally_threat: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    armies: Vec<army::List>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Hero {
    name: String,
    cards: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<String>,
}

impl SavedParty {
    pub(crate) fn of(mission: &Mission, lineup: &Lineup) -> Self {
        let name = |id: CardId| card_name(mission.card(id));
        let names = |cards: &[CardId]| cards.iter().copied().map(name).collect();
        let tokens = |index: usize| {
            let own = lineup.tokens.iter().filter(|(hero, _)| *hero == index);
            own.map(|&(_, kind)| mission.catalog.token_name(kind).to_owned())
                .collect()
        };
        let hero = |(index, member): (usize, &Member)| Hero {
            tokens: tokens(index),
            name: name(member.hero),
            cards: names(&member.cards),
        };

        Self {
            heroes: lineup.heroes.iter().enumerate().map(hero).collect(),
            left_behind: names(&lineup.left_behind),
            ally: lineup.ally.map(name),
            side_cards: names(&lineup.side_cards),
            recruits: names(&lineup.recruits),
            supplies: lineup.supplies.as_deref().map(names),
            threat_level: lineup.threat_level,
            credits: lineup.credits,
            influence: lineup.influence,
            remembered: lineup
                .remembered
                .iter()
                .map(|&(id, value)| (mission.variable(id).name.clone(), value))
                .collect(),
            delays_ally_threat: lineup.delays_ally_threat,
            armies: lineup
                .armies
                .iter()
                .map(|army| army::List::of(army, &mission.catalog))
                .collect(),
        }
    }

    /// Looks the names up in the mission. The error names the field that is wrong.
    pub(crate) fn lineup(&self, mission: &Mission) -> Result<Lineup, String> {
        let armies_needed = if mission.has_armies { 2 } else { 0 };
        if self.armies.len() != armies_needed {
            return Err(format!(
                "`party.armies` holds {}",
                words::count(self.armies.len(), "army")
            ));
        }

        if mission.has_armies {
            let armies: Result<_, _> = self.armies.iter().map(|list| list.army(&mission.catalog)).collect();
            return armies
                .map(Lineup::of_armies)
                .map_err(|why| format!("in `party.armies`, {why}"));
        }
        self.check_limits()?;
        self.lineup_of_heroes(mission)
    }

    fn check_limits(&self) -> Result<(), String> {
        if !(1..=4).contains(&self.heroes.len()) {
            return Err(format!("`party.heroes` holds {} heroes", self.heroes.len()));
        }
        if !(0..=limits::THREAT).contains(&self.threat_level) {
            return Err(format!("`party.threat_level` is {}", self.threat_level));
        }

        let names: HashSet<&String> = self.heroes.iter().map(|hero| &hero.name).collect();
        if names.len() < self.heroes.len() {
            return Err("`party.heroes` holds a hero twice".to_owned());
        }

        let supplies = self.supplies.as_ref().map_or(0, Vec::len);
        let held: usize = self
            .heroes
            .iter()
            .map(|hero| hero.cards.len() + hero.tokens.len())
            .sum();
        if held + self.side_cards.len() > limits::PARTY_CARDS || self.recruits.len().max(supplies) > limits::ITEMS {
            return Err(format!(
                "`party` holds more than the limit of {} cards",
                limits::PARTY_CARDS
            ));
        }
        Ok(())
    }

    fn remembered(&self, mission: &Mission) -> Result<Vec<(VariableId, i32)>, String> {
        let mut values = Vec::new();
        for (name, &value) in &self.remembered {
            let found = mission
                .campaign_variables()
                .find(|(_, variable)| variable.name == *name);
            let (id, _) =
                found.ok_or_else(|| format!("in `party.remembered`, there is no flag or counter `{name}`"))?;
            values.push((id, value));
        }
        values.sort_unstable();
        Ok(values)
    }

    fn lineup_of_heroes(&self, mission: &Mission) -> Result<Lineup, String> {
        let find_all = |field, names: &[String], is_wanted: fn(&Card) -> bool| -> Result<Vec<CardId>, String> {
            names
                .iter()
                .map(|name| find_card(mission, field, name, is_wanted))
                .collect()
        };

        let mut heroes = Vec::new();
        let mut tokens = Vec::new();
        for hero in &self.heroes {
            for name in &hero.tokens {
                let unknown = || format!("in `party.heroes`, no token \"{name}\" is kept between missions");
                tokens.push((heroes.len(), mission.catalog.kept_token(name).ok_or_else(unknown)?));
            }
            heroes.push(Member {
                hero: find_card(mission, "heroes", &hero.name, is_hero)?,
                cards: find_all("heroes", &hero.cards, is_upgrade)?,
            });
        }
        let supplies = self
            .supplies
            .as_ref()
            .map(|names| find_all("supplies", names, is_supply));
        Ok(Lineup {
            heroes,
            tokens,
            supplies: supplies.transpose()?,
            left_behind: find_all("left_behind", &self.left_behind, is_upgrade)?,
            ally: find_all("ally", self.ally.as_slice(), is_group)?.pop(),
            side_cards: find_all("side_cards", &self.side_cards, is_upgrade)?,
            recruits: find_all("recruits", &self.recruits, is_group)?,
            threat_level: self.threat_level,
            credits: self.credits,
            influence: self.influence,
            remembered: self.remembered(mission)?,
            delays_ally_threat: self.delays_ally_threat,
            ..Lineup::default()
        })
    }
}

/// A card's stored name. Cards in different decks may share a name, so an upgrade is followed by its owner or its deck.
fn card_name(card: &Card) -> String {
    let Some(upgrade) = &card.upgrade else {
        return card.full_title();
    };
    let owner = upgrade.owner.clone().unwrap_or_else(|| card.deck.to_string());
    format!("{} ({owner})", card.full_title())
}

fn find_card(mission: &Mission, field: &str, name: &str, is_wanted: fn(&Card) -> bool) -> Result<CardId, String> {
    let fits = |&id: &CardId| is_wanted(mission.card(id)) && card_name(mission.card(id)) == name;
    mission
        .card_ids()
        .find(fits)
        .ok_or_else(|| format!("in `party.{field}`, there is no card \"{name}\""))
}

fn is_hero(card: &Card) -> bool {
    card.deck == Deck::Hero && !card.is_wounded_side()
}

fn is_group(card: &Card) -> bool {
    card.deck == Deck::Deployment && card.figure.is_some()
}

fn is_upgrade(card: &Card) -> bool {
    card.upgrade.is_some()
}

fn is_supply(card: &Card) -> bool {
    card.deck == Deck::Supply
}
