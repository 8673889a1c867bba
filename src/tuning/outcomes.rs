//! How the games ended: by the clock or by wounds, how narrowly, and what dealt the damage.

use super::games::Record;
use super::rates::{self, percent};
use super::watch::Hazard;
use crate::diagnostics::Lines;
use crate::model::{Mission, RuleId, Side};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST_HAZARDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum LossKind {
    Clock,
    Wounds,
    /// Any other way to an ending that the Rebels do not win.
    Objective,
    Unfinished,
}

/// One way in which the Rebels fail to win.
#[derive(serde::Serialize)]
pub(super) struct Loss {
    pub kind: LossKind,
    pub ending: Option<String>,
    pub games: usize,
    /// The share of all the games that the Rebels did not win.
    pub percent: f64,
}

#[derive(serde::Serialize)]
pub(super) struct DamageSource {
    pub name: String,
    /// The share of all the damage that the heroes suffered.
    pub percent: f64,
}

/// The shares of all the games that were close, in percent.
#[derive(serde::Serialize)]
pub(super) struct Tension {
    /// The round at which time runs out, if it did in any game.
    pub last_round: Option<i32>,
    /// The games that ended in that round, by something other than the clock.
    pub decided_in_last_round: f64,
    /// The games that the Rebels won with one healthy hero, in a mission that wounds can lose.
    pub won_by_last_hero: f64,
    /// The games that are either of those.
    pub close: f64,
}

pub(super) struct Outcomes {
    /// The ways of losing, the commonest first.
    pub losses: Vec<Loss>,
    pub tension: Tension,
    pub damage: Vec<DamageSource>,
}

/// The endings that time brings, each with its round.
struct Clocks(BTreeMap<RuleId, i32>);

impl Clocks {
    /// An ending is on the clock if, whenever it comes between rounds, that is nearly always the same round. This holds
    /// however the limit is worded.
    fn new(records: &[Record]) -> Self {
        let mut rounds: BTreeMap<RuleId, Vec<i32>> = BTreeMap::new();
        for record in records {
            let story = &record.story;
            if let Some(ending) = story.ending
                && story.ended_between_rounds
                && story.healthy_heroes > 0
            {
                rounds.entry(ending).or_default().push(record.round);
            }
        }

        let finished = records.iter().filter(|record| record.story.ending.is_some());
        let latest = finished.map(|record| record.round).max().unwrap_or(0);
        let on_the_clock = |(ending, rounds): (RuleId, Vec<i32>)| {
            let in_latest = rounds.iter().filter(|&&round| round == latest).count();
            (percent(in_latest, rounds.len()) >= 90.0).then_some((ending, latest))
        };
        Self(rounds.into_iter().filter_map(on_the_clock).collect())
    }

    fn ended(&self, record: &Record) -> bool {
        let round = record.story.ending.and_then(|ending| self.0.get(&ending));
        record.story.ended_between_rounds && round == Some(&record.round)
    }

    fn kind_of_loss(&self, record: &Record) -> LossKind {
        match record.story.ending {
            None => LossKind::Unfinished,
            Some(_) if self.ended(record) => LossKind::Clock,
            Some(_) if record.story.healthy_heroes == 0 => LossKind::Wounds,
            Some(_) => LossKind::Objective,
        }
    }
}

impl Outcomes {
    pub(super) fn new(mission: &Mission, records: &[Record], lines: &Lines) -> Self {
        let clocks = Clocks::new(records);
        let losses = losses(mission, records, &clocks);
        let wounds_can_lose = losses.iter().any(|loss| loss.kind == LossKind::Wounds);
        Self {
            tension: tension(records, &clocks, wounds_can_lose),
            losses,
            damage: damage_sources(mission, records, lines),
        }
    }
}

fn losses(mission: &Mission, records: &[Record], clocks: &Clocks) -> Vec<Loss> {
    let ways = rates::scores_by(records, |record| (clocks.kind_of_loss(record), record.story.ending));
    let lost = records.iter().filter(|record| !record.is_won()).count();

    let mut losses = Vec::new();
    for ((kind, ending), score) in ways {
        let games = score.games - score.wins;
        if games > 0 {
            losses.push(Loss {
                kind,
                ending: ending.map(|id| mission.rule(id).title.clone()),
                games,
                percent: percent(games, lost),
            });
        }
    }
    losses.sort_by_key(|loss| Reverse(loss.games));
    losses
}

fn tension(records: &[Record], clocks: &Clocks, wounds_can_lose: bool) -> Tension {
    let last_round = clocks.0.values().copied().max();
    // If time is on both sides' endings, the clock only says when the winner is found.
    let timed_winner = |side| records.iter().any(|it| clocks.ended(it) && it.winner == Some(side));
    let is_a_reckoning = Side::PLAYERS.into_iter().all(timed_winner);

    let is_late = |record: &Record| Some(record.round) == last_round && (is_a_reckoning || !clocks.ended(record));
    let is_narrow = |record: &Record| wounds_can_lose && record.is_won() && record.story.healthy_heroes == 1;
    let share = |test: &dyn Fn(&Record) -> bool| percent(records.iter().filter(|it| test(it)).count(), records.len());
    Tension {
        last_round,
        decided_in_last_round: share(&is_late),
        won_by_last_hero: share(&is_narrow),
        close: share(&|record| is_late(record) || is_narrow(record)),
    }
}

fn damage_sources(mission: &Mission, records: &[Record], lines: &Lines) -> Vec<DamageSource> {
    let mut amounts: BTreeMap<Hazard, usize> = BTreeMap::new();
    for (&hazard, &amount) in records.iter().flat_map(|record| &record.story.damage) {
        *amounts.entry(hazard).or_default() += amount as usize;
    }
    let total = amounts.values().sum();

    let mut amounts: Vec<(Hazard, usize)> = amounts.into_iter().collect();
    amounts.sort_by_key(|&(_, amount)| Reverse(amount));
    amounts.truncate(MOST_HAZARDS);

    let source = |(hazard, amount)| DamageSource {
        name: hazard_name(mission, hazard, lines),
        percent: percent(amount, total),
    };
    amounts.into_iter().map(source).collect()
}

fn hazard_name(mission: &Mission, hazard: Hazard, lines: &Lines) -> String {
    match hazard {
        Hazard::Card(id) => crate::wording::card_title(mission, id),
        Hazard::Rule(id) => match mission.rule(id) {
            rule if rule.title.is_empty() => format!("the rule on line {}", lines.place(rule.head.start).line),
            rule => format!("\"{}\"", rule.title),
        },
        Hazard::Other => "strain and the like".to_owned(),
    }
}
