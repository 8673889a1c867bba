//! Who plays each game, and at which threat level. Both follow from the game's seed and level alone.

use crate::engine::{Lineup, Member, random_below};
use crate::failure::{Failure, Fallible};
use crate::model::{CardId, Deck, Mission, MissionKind};
use crate::project::LoadedMission;
use crate::project::party::Party;
use crate::upgrades::{self, Lineups};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::ops::{Range, RangeInclusive};

/// A campaign runs through these threat levels (R119).
const CAMPAIGN_LEVELS: RangeInclusive<i32> = 2..=6;
const SMALLEST_PARTY: usize = 2;
/// This keeps the draw of a party apart from the game's other streams of chance.
const PARTY_STREAM: u64 = 0x7061_7274 << 32;

/// The threat levels at which a campaign can meet the mission.
pub(crate) fn usual_levels(mission: &Mission) -> RangeInclusive<i32> {
    let own = mission.threat_level;
    match mission.kind {
        MissionKind::Side | MissionKind::Agenda | MissionKind::Forced if CAMPAIGN_LEVELS.contains(&own) => {
            CAMPAIGN_LEVELS
        }
        _ => own..=own,
    }
}

/// The games that a mission is judged by. Every other run is a fixed share or multiple of these.
#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub(crate) struct Plan {
    /// Each of these seeds is played at each level.
    pub seeds: Range<u64>,
    pub levels: RangeInclusive<i32>,
    /// The names of the one party to play. If there are none, the party varies.
    pub heroes: Vec<String>,
    pub starting_cards_only: bool,
}

/// One game of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub(crate) struct Deal {
    pub seed: u64,
    pub level: i32,
}

impl Plan {
    /// The games at each level, unless the author asks for another number. They come to 1,200 over all the levels.
    pub(crate) fn usual_games(levels: &RangeInclusive<i32>) -> u64 {
        1200_u64.div_ceil(levels.clone().count() as u64)
    }

    pub(crate) fn games(&self) -> usize {
        (self.seeds.end - self.seeds.start) as usize * self.levels.clone().count()
    }

    /// The games with these numbers. The levels take turns, so any stretch is a fair sample, and the numbers from
    /// [`Self::games`] on have seeds that the plan itself does not use.
    pub(super) fn deals(&self, numbers: Range<usize>) -> Vec<Deal> {
        let levels = self.levels.clone().count();
        let deal = |number: usize| Deal {
            seed: self.seeds.start.wrapping_add((number / levels) as u64),
            level: self.levels.start() + (number % levels) as i32,
        };
        numbers.map(deal).collect()
    }

    /// A share of the plan's games, rounded up so that every level has as many.
    pub(super) fn part(&self, one_in: usize) -> usize {
        self.games()
            .div_ceil(one_in)
            .next_multiple_of(self.levels.clone().count())
    }
}

/// Makes the lineup of each game of one mission.
#[derive(Clone)]
pub(super) struct Parties {
    /// The largest usual party, or the one that was asked for.
    usual: Lineups,
    is_fixed: bool,
    required: Vec<CardId>,
    /// The other heroes who may be drawn.
    others: Vec<CardId>,
}

impl Parties {
    pub(super) fn new(loaded: &LoadedMission, plan: &Plan) -> Fallible<Self> {
        let mission = &loaded.mission;
        if mission.has_armies {
            return Err(Failure::usage(
                "a skirmish has no parties or threat to balance",
                "`holotable simulate` has two armies play it",
            ));
        }

        let party = Party {
            heroes: plan.heroes.clone(),
            is_for_a_bot: true,
            starting_cards_only: plan.starting_cards_only,
            ..Party::default()
        };
        let usual = party.lineups(loaded)?;

        let is_required = |hero: &CardId| mission.setup.required.iter().any(|(required, _)| required == hero);
        let is_usual = |hero: CardId| usual.bare.heroes.iter().any(|member| member.hero == hero);
        let boxes = loaded.project.boxes.as_deref();
        let can_play = |&id: &CardId| {
            let card = mission.card(id);
            let is_a_hero = card.deck == Deck::Hero && !card.is_wounded_side();
            is_usual(id) || is_a_hero && upgrades::is_owned(mission, card, boxes) && !mission.setup.banned.contains(&id)
        };
        let (required, others) = mission.card_ids().filter(can_play).partition(is_required);

        Ok(Self {
            usual,
            is_fixed: !plan.heroes.is_empty(),
            required,
            others,
        })
    }

    pub(super) fn lineup(&self, loaded: &LoadedMission, deal: Deal) -> Lineup {
        let mut lineups = self.usual.clone();
        if !self.is_fixed {
            let member = |hero| Member {
                hero,
                cards: Vec::new(),
            };
            lineups.bare.heroes = self.draw(&loaded.mission, deal).into_iter().map(member).collect();
        }
        Self::equipped(lineups, loaded, deal)
    }

    /// The lineup that `simulate` would play.
    pub(super) fn usual_lineup(&self, loaded: &LoadedMission, deal: Deal) -> Lineup {
        Self::equipped(self.usual.clone(), loaded, deal)
    }

    fn equipped(mut lineups: Lineups, loaded: &LoadedMission, deal: Deal) -> Lineup {
        lineups.bare.threat_level = deal.level;
        lineups.for_seed(&loaded.mission, deal.seed)
    }

    /// The sizes take turns, and the heroes are drawn by lot. They are in the order that `play` gives them for a bot.
    fn draw(&self, mission: &Mission, deal: Deal) -> Vec<CardId> {
        let largest = self.usual.bare.heroes.len();
        let smallest = self.required.len().max(SMALLEST_PARTY).min(largest);
        let level = u64::from(deal.level.unsigned_abs());
        let size = smallest + (deal.seed.wrapping_add(level) % (largest - smallest + 1) as u64) as usize;

        let mut rng = Pcg64Mcg::seed_from_u64(deal.seed ^ PARTY_STREAM ^ (level << 48));
        let mut heroes = self.required.clone();
        let mut others = self.others.clone();
        while heroes.len() < size && !others.is_empty() {
            heroes.push(others.swap_remove(random_below(&mut rng, others.len())));
        }

        heroes.sort_by_key(|&hero| &mission.card(hero).name);
        heroes
    }
}
