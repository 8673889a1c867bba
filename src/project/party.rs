//! What the players bring to a mission, from the names that they give to a lineup of cards.

use super::{LoadedMission, armies};
use crate::compile::{Grade, find_cards};
use crate::diagnostics::FileFindings;
use crate::engine::Lineup;
use crate::failure::{Failure, Fallible};
use crate::finding::Span;
use crate::model::{Card, CardId, Deck, Mission, Side, Sort};
use crate::upgrades::Lineups;
use crate::words;
use std::sync::Arc;

/// What the players ask to bring. A card may be named by any part of its name.
#[derive(Default)]
pub(crate) struct Party {
    /// The heroes' names. If there are none, the usual four play.
    pub heroes: Vec<String>,
    /// Whether a bot plays the heroes. A person may have a reason for their order, but a bot has none.
    pub is_for_a_bot: bool,
    pub ally: Option<String>,
    pub villains: Vec<String>,
    /// Both sides do without the upgrades that a campaign would have bought by this threat level.
    pub starting_cards_only: bool,
    /// A level in place of the mission's own.
    pub threat_level: Option<i32>,
    /// The two lists of a skirmish. Without them, the shipped armies play.
    pub army_lists: Option<[FileFindings; 2]>,
}

impl Party {
    pub(crate) fn lineups(self, loaded: &LoadedMission) -> Fallible<Lineups> {
        let mission = &loaded.mission;
        if mission.has_armies {
            return self.skirmish_lineup(mission).map(Lineups::fixed);
        }

        let boxes = loaded.project.boxes.as_deref();
        let mut heroes = self.hero_cards(mission)?;
        // The order of placing is the Rebels' to choose, unless the mission deals out several entrances by it.
        let entrances = mission
            .map
            .objects_of(Sort::Entrance)
            .flat_map(|id| &mission.map.object(id).spaces);
        if self.is_for_a_bot && !self.heroes.is_empty() && entrances.count() <= 1 {
            heroes.sort_by_key(|&hero| &mission.card(hero).name);
        }

        let mut lineup = Lineup::new(mission, &heroes, boxes);
        if let Some(level) = self.threat_level {
            lineup.threat_level = level;
        }
        if let Some(name) = &self.ally {
            lineup.ally = Some(group_named(mission, name, "an ally", Side::Rebel)?);
        }
        for name in &self.villains {
            lineup
                .recruits
                .push(group_named(mission, name, "a villain", Side::Imperial)?);
        }
        if self.starting_cards_only {
            return Ok(Lineups::fixed(lineup));
        }
        let project = &loaded.project;
        Ok(Lineups::typical(
            lineup,
            Arc::clone(&project.library),
            project.boxes.clone(),
        ))
    }

    fn skirmish_lineup(self, mission: &Mission) -> Fallible<Lineup> {
        let armies = armies::read_both(self.army_lists, &mission.catalog)?;

        let only_for_heroes = [
            ("--heroes", !self.heroes.is_empty()),
            ("--ally", self.ally.is_some()),
            ("--villain", !self.villains.is_empty()),
            ("--upgrades", self.starting_cards_only),
            ("--threat-level", self.threat_level.is_some()),
        ];
        if let Some((flag, _)) = only_for_heroes.into_iter().find(|&(_, is_given)| is_given) {
            let message = "a skirmish has armies, and no heroes or threat";
            return Err(Failure::usage(message, format!("leave out {flag}")));
        }
        Ok(Lineup::of_armies(armies))
    }

    fn hero_cards(&self, mission: &Mission) -> Fallible<Vec<CardId>> {
        if self.heroes.is_empty() {
            return Ok(Lineup::legal_party(mission));
        }

        let mut party = Vec::new();
        for name in &self.heroes {
            party.push(card_named(mission, name, "a hero", &|card| card.deck == Deck::Hero)?);
        }

        let has_repeat = (1..party.len()).any(|index| party[..index].contains(&party[index]));
        if !(2..=4).contains(&party.len()) || has_repeat {
            let message = "a party has two to four heroes, all different";
            return Err(Failure::usage(message, "part their names with commas"));
        }
        if let Some(&(hero, _)) = mission.setup.required.iter().find(|(hero, _)| !party.contains(hero)) {
            let message = format!("this mission requires {}", mission.card(hero).name);
            return Err(Failure::usage(message, "add that hero to --heroes"));
        }
        Ok(party)
    }
}

fn group_named(mission: &Mission, name: &str, what: &str, side: Side) -> Fallible<CardId> {
    card_named(mission, name, what, &|card| {
        card.deck == Deck::Deployment && card.figure.as_ref().is_some_and(|profile| profile.side() == side)
    })
}

/// Finds a card by its printed name, or by a part of it that no other `wanted` card has. `what` names such cards in a
/// message.
fn card_named(mission: &Mission, name: &str, what: &str, wanted: &dyn Fn(&Card) -> bool) -> Fallible<CardId> {
    let folded = words::fold(name.trim());
    let (grade, part) = match folded.strip_prefix("elite ") {
        Some(rest) => (Grade::Elite, rest),
        None => (Grade::Default, folded.as_str()),
    };

    let all = mission.catalog.ids().map(|id| (id, mission.card(id)));
    let cards: Vec<_> = all.filter(|(_, card)| card.suits(false)).collect();
    let mut names_with_part: Vec<&str> = cards
        .iter()
        .filter(|(_, card)| wanted(card) && words::fold(&card.name).contains(part))
        .map(|(_, card)| card.name.as_str())
        .collect();
    names_with_part.dedup();
    let full_name = if let [only] = names_with_part.as_slice() {
        only
    } else {
        part
    };

    let id = find_cards(cards.into_iter(), full_name, grade, (what, wanted), Span::default())
        .map_err(|finding| Failure::usage(&finding.message, &finding.help))?[0];
    if mission.setup.banned.contains(&id) {
        let message = format!("this mission bans {}", mission.card(id).name);
        return Err(Failure::usage(message, "choose another"));
    }
    Ok(id)
}
