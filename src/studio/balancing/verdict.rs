//! What the page shows of an inquiry: an estimate that sharpens with each share of games, and then the answer.

use super::BalanceQuestion;
use crate::balance::{self, Doubt, Summary, WinRate};
use crate::board::Coord;
use crate::failure::Fallible;
use crate::model::Mission;
use crate::project::LoadedMission;
use crate::simulate::{Heat, Tally};
use crate::studio::positions::{Positions, TextEdit};
use crate::studio::replay::SimulatedGame;
use crate::studio::shares::{self, Share};
use crate::tuning::{self, Bar, Draft, Plan, Record, Report};
use std::rc::Rc;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(in crate::studio) struct Verdict {
    /// It is `None` if the bots cannot judge the mission. The paragraphs then say why.
    rate: Option<WinRate>,
    /// The games that the rate is from, and how many it will be from.
    games: (usize, usize),
    paragraphs: Vec<String>,
    bars: Vec<Bar>,
    heat: Vec<HeatMap>,
    examples: Vec<(String, SimulatedGame)>,
    /// Whether the mission is unfair, and no search for edits has been made yet.
    can_search: bool,
    /// It is `None` while this is only an estimate.
    conclusion: Option<Conclusion>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(in crate::studio) struct Conclusion {
    suggestions: Vec<SuggestedEdit>,
    caveat: &'static str,
    /// The whole report as a page, and as the JSON of the command line.
    page: String,
    json: String,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(in crate::studio) struct SuggestedEdit {
    effect: String,
    diff: Vec<String>,
    edits: Vec<TextEdit>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(in crate::studio) struct HeatMap {
    title: &'static str,
    scale: String,
    /// Each space with its colour and its opacity.
    tints: Vec<(Coord, &'static str, f64)>,
}

/// The mission that is asked about, and its games so far.
pub(super) enum Subject {
    Balance(Box<Balancing>),
    Simulation(Box<Simulating>),
}

pub(super) struct Balancing {
    draft: Rc<Draft>,
    plan: Plan,
    question: BalanceQuestion,
    /// The editor's text, which the suggestions are edits to.
    typed: String,
    /// The plan's own games, which are the first to be played. Later ones are of other drafts or other players.
    records: Vec<Record>,
    heat: Heat,
}

pub(super) struct Simulating {
    loaded: LoadedMission,
    games: usize,
    tally: Option<Tally>,
}

impl Subject {
    pub(super) fn of_balance(draft: Rc<Draft>, plan: Plan, question: BalanceQuestion, typed: String) -> Self {
        Self::Balance(Box::new(Balancing {
            heat: Heat::new(draft.mission().map.board.grid.len()),
            draft,
            plan,
            question,
            typed,
            records: Vec::new(),
        }))
    }

    pub(super) fn of_simulation(loaded: LoadedMission, games: usize) -> Self {
        let tally = None;
        Self::Simulation(Box::new(Simulating { loaded, games, tally }))
    }

    /// Takes a share in. Returns `None` if it says nothing about the mission as it is.
    pub(super) fn estimate_with(&mut self, share: &Share) -> Option<Verdict> {
        match (self, share) {
            (Self::Balance(it), Share::Records(records, heat)) if it.records.len() < it.plan.games() => {
                it.records.extend(records.iter().cloned());
                it.heat.merge(heat);
                Some(it.verdict(&Report::of_estimate(&it.draft, &it.plan, &it.records)))
            }
            (Self::Simulation(it), Share::Tally(share)) => {
                match &mut it.tally {
                    Some(tally) => tally.merge(share),
                    None => it.tally = Some((**share).clone()),
                }
                Some(it.estimate())
            }
            _ => None,
        }
    }

    pub(super) fn conclusion(&self, report: Option<Report>) -> Fallible<Verdict> {
        match (self, report) {
            (Self::Balance(it), Some(report)) => Ok(it.conclusion(&report)),
            (Self::Simulation(it), _) => it.conclusion(),
            (Self::Balance(_), None) => Err(crate::studio::refusal("the games came to nothing")),
        }
    }
}

impl Balancing {
    fn verdict(&self, report: &Report) -> Verdict {
        let examples = tuning::examples(&self.draft, &self.records).into_iter().map(|example| {
            let game = SimulatedGame {
                seed: example.deal.seed as u32,
                level: Some(example.deal.level as u8),
            };
            (example.caption, game)
        });
        let is_whole = self.records.len() == self.plan.games();
        let is_unfair = is_whole && report.rate.is_some_and(|rate| !tuning::FAIR.contains(&rate.percent));
        Verdict {
            rate: report.rate,
            games: (self.records.len(), self.plan.games()),
            paragraphs: report.opening.clone(),
            bars: report.who_wins().to_vec(),
            heat: heat_maps(self.draft.mission(), &self.heat, self.records.len() as u64),
            examples: examples.collect(),
            can_search: is_unfair && self.question != BalanceQuestion::Search,
            conclusion: None,
        }
    }

    fn conclusion(&self, report: &Report) -> Verdict {
        let positions = Positions::new(&self.typed, self.draft.source());
        let suggestions = report.suggestions.iter().map(|suggestion| SuggestedEdit {
            effect: suggestion.effect.clone(),
            diff: suggestion.diff.clone(),
            edits: positions.edits_to(&suggestion.source),
        });
        let conclusion = Conclusion {
            suggestions: suggestions.collect(),
            caveat: balance::CAVEAT,
            page: report.page(),
            json: report.json().to_string(),
        };
        Verdict {
            conclusion: Some(conclusion),
            ..self.verdict(report)
        }
    }
}

impl Simulating {
    fn estimate(&self) -> Verdict {
        let tally = self.tally.clone().unwrap_or_default();
        let heat = tally
            .traces
            .map(|traces| heat_maps(&self.loaded.mission, &traces.heat, tally.games));
        let doubts = Doubt::before_any_game(&self.loaded.mission, &self.loaded.report.lines());
        Verdict {
            rate: doubts.is_empty().then(|| WinRate::new(tally.rebel_wins, tally.games)),
            games: (tally.games as usize, self.games),
            paragraphs: doubts.iter().map(|doubt| doubt.warning("")).collect(),
            bars: Vec::new(),
            heat: heat.unwrap_or_default(),
            examples: Vec::new(),
            can_search: false,
            conclusion: None,
        }
    }

    fn conclusion(&self) -> Fallible<Verdict> {
        shares::with_simulation(&self.loaded, |simulation| {
            let tally = simulation.total(self.tally.as_slice());
            let summary = Summary::new(
                simulation,
                shares::seeds(0..self.games),
                tally,
                &self.loaded.report.lines(),
            );
            let conclusion = Conclusion {
                suggestions: Vec::new(),
                caveat: balance::CAVEAT,
                page: balance::page(std::slice::from_ref(&summary), "enter its seed under Watch"),
                json: balance::json(&summary).to_string(),
            };
            Verdict {
                rate: summary.can_judge().then(|| summary.win_rate()),
                paragraphs: balance::headlines(&summary),
                conclusion: Some(conclusion),
                ..self.estimate()
            }
        })
    }
}

fn heat_maps(mission: &Mission, heat: &Heat, games: u64) -> Vec<HeatMap> {
    let grid = &mission.map.board.grid;
    let maps = balance::heat_layers(heat, games).map(|layer| HeatMap {
        title: layer.title,
        scale: layer.scale,
        tints: layer
            .tints
            .iter()
            .map(|it| (grid.coord(it.space), it.colour, it.opacity))
            .collect(),
    });
    maps.into()
}
