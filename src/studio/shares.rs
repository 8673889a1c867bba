//! The games of an inquiry, as its worker hands them out and as the others play them.
//!
//! Orders and shares pass through the page as Base64 that it does not read. That is no stored format.

use super::{Studio, balancing, refusal};
use crate::bots::Strategy;
use crate::engine::{CardIndex, RuleIndex};
use crate::failure::Fallible;
use crate::project::LoadedMission;
use crate::simulate::{Heat, Simulation, Subjects, Tally};
use crate::tuning::{Draft, Order, Plan, Record};
use base64::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::Range;

#[derive(Deserialize, Serialize)]
pub(super) enum Work {
    /// A batch of `balance`.
    Batch(Plan, Order),
    /// The games of `simulate`, from seed 1.
    Simulation,
}

/// What came of some of the games of one [`Work`].
#[derive(Deserialize, Serialize)]
pub(super) enum Share {
    Records(Vec<Record>, Heat),
    Tally(Box<Tally>),
}

impl Share {
    pub(super) fn games(&self) -> usize {
        match self {
            Self::Records(records, _) => records.len(),
            Self::Tally(tally) => tally.games as usize,
        }
    }
}

pub(super) fn packed(value: &impl Serialize) -> String {
    BASE64_STANDARD.encode(postcard::to_stdvec(value).unwrap_or_default())
}

pub(super) fn unpacked<T: DeserializeOwned>(text: &str) -> Fallible<T> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|why| refusal(why.to_string()))?;
    postcard::from_bytes(&bytes).map_err(|why| refusal(why.to_string()))
}

/// The drafts that this worker has compiled, by their texts. A search comes back to each several times.
#[derive(Default)]
pub(super) struct Drafts(HashMap<String, Draft>);

impl Drafts {
    const MOST: usize = 64;

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct ShareRequest {
    path: String,
    work: String,
    /// The numbers of the games to play.
    from: usize,
    to: usize,
}

pub(super) fn play_share(studio: &mut Studio, request: ShareRequest) -> Fallible<String> {
    let numbers = request.from..request.to;
    let share = match unpacked(&request.work)? {
        Work::Batch(plan, order) => {
            let (records, heat) = order.play(draft(studio, &request.path, &plan, &order.source)?, numbers);
            Share::Records(records, heat)
        }
        Work::Simulation => {
            let loaded = studio.workspace.sound_mission(&request.path)?;
            Share::Tally(Box::new(with_simulation(&loaded, |it| it.play(seeds(numbers)))?))
        }
    };
    Ok(packed(&share))
}

fn draft<'s>(studio: &'s mut Studio, path: &str, plan: &Plan, source: &str) -> Fallible<&'s Draft> {
    let drafts = &mut studio.drafts.0;
    if !drafts.contains_key(source) {
        let original = drafts.values().find(|draft| draft.loaded.report.file.name == path);
        let draft = match original {
            Some(original) => original.rewritten(source.to_owned(), plan),
            None => Draft::new(studio.workspace.mission(path)?, plan)?.rewritten(source.to_owned(), plan),
        };
        if drafts.len() >= Drafts::MOST {
            drafts.clear();
        }
        drafts.extend(draft.map(|draft| (source.to_owned(), draft)));
    }
    drafts.get(source).ok_or_else(|| refusal("the draft has errors"))
}

pub(super) fn seeds(numbers: Range<usize>) -> Range<u64> {
    1 + numbers.start as u64..1 + numbers.end as u64
}

/// Calls `run` with the simulation that `holotable simulate --report` would run.
pub(super) fn with_simulation<T>(loaded: &LoadedMission, run: impl FnOnce(&Simulation) -> T) -> Fallible<T> {
    let card_index = CardIndex::new(&loaded.project.library);
    Ok(run(&Simulation {
        rule_index: &RuleIndex::new(&loaded.mission, &card_index),
        subjects: &Subjects::new(&loaded.mission),
        lineups: &balancing::usual_lineups(loaded)?,
        strategies: [Strategy::Bot; 2],
        traced: true,
    }))
}
