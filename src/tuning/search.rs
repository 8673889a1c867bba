//! The search for the smallest edits that bring the win rate into a range.
//!
//! Each dial is first turned as far as it goes, to see which ones matter. The settings of those are then narrowed down
//! by successive halving: all get a few games, and the better half get as many again. Where one change is not enough,
//! the nearest misses are each tried with another. The winners are measured again on seeds that the search never saw.

use super::dials::{self, Change, Ladder, Setting};
use super::draft::{Doubts, Draft};
use super::fairness::Fairness;
use super::games::{Runner, Variation};
use super::parties::Plan;
use super::rates::Score;
use crate::balance::WinRate;
use crate::model::Side;

const MOST_PROPOSALS: usize = 3;
const MOST_CHANGES: usize = 3;
/// The most ladders that are tried, and the most edits that start a halving.
const MOST_LADDERS: usize = 32;
const MOST_EDITS: usize = 40;
/// Halving stops at so many edits, so that there is a choice at the end.
const FEWEST_EDITS: usize = 4;
/// So many of the nearest misses are tried with one more change.
const NEAR_MISSES: usize = 2;
/// An edit's first games are one in so many of the plan's, and their number is doubled so many times.
const FIRST_PART: usize = 20;
const DOUBLINGS: usize = 4;
/// An edit that is larger by one is worth trying only if it is so many points nearer.
const POINTS_FOR_SIZE: f64 = 2.0;

/// The Rebels' win rates that are wanted, in percent. Both ends are included.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Target {
    pub low: f64,
    pub high: f64,
}

impl Target {
    pub(super) fn contains(self, percent: f64) -> bool {
        (self.low..=self.high).contains(&percent)
    }

    fn middle(self) -> f64 {
        f64::midpoint(self.low, self.high)
    }

    /// How far a rate is from the middle half of the range. One that is inside that will stay in range on other seeds.
    fn miss(self, percent: f64) -> f64 {
        let allowance = (self.high - self.low) / 4.0;
        let (low, high) = (self.low + allowance, self.high - allowance);
        // No rate can stray past 0 or 100.
        let below = if self.low > 0.0 { low - percent } else { 0.0 };
        let above = if self.high < 100.0 { percent - high } else { 0.0 };
        below.max(above).max(0.0)
    }
}

/// An edit, as it was measured on fresh seeds.
#[derive(serde::Serialize)]
pub(super) struct Proposal {
    pub changes: Vec<Change>,
    pub games: usize,
    pub rebel_win_rate: WinRate,
    /// The titles of the playtests that pass now, and would then fail.
    pub failing_playtests: Vec<String>,
    #[serde(skip)]
    pub fairness: Fairness,
    #[serde(skip)]
    pub source: String,
    #[serde(skip)]
    size: f64,
}

pub(crate) struct Advice {
    pub(super) target: Target,
    pub(super) doubts: Doubts,
    pub(super) fairness: Fairness,
    pub(super) dials: usize,
    /// The edits that reach the target, the best first.
    pub(super) proposals: Vec<Proposal>,
    /// The nearest miss, if nothing reaches it.
    pub(super) nearest: Option<Proposal>,
    original: String,
}

impl Advice {
    pub(super) fn is_in_range_already(&self) -> bool {
        !self.doubts.forbid_judging && self.target.contains(self.fairness.rate.percent)
    }

    /// The mission's text with the best edit, or as it is if it needs none. Returns `None` if the range is out of reach.
    pub(crate) fn best_source(&self) -> Option<&str> {
        match self.proposals.first() {
            Some(best) => Some(&best.source),
            None => self.is_in_range_already().then_some(&self.original),
        }
    }
}

/// An edit under trial. Each of its changes is a setting of another dial.
struct Trial<'l> {
    settings: Vec<&'l Setting>,
    draft: Draft,
    score: Score,
}

impl Trial<'_> {
    fn size(&self) -> f64 {
        self.settings.iter().map(|setting| setting.size).sum()
    }

    /// Whether it turns all the dials that the other does, and so is no new idea.
    fn covers(&self, other: &Self) -> bool {
        let is_turned = |theirs: &&Setting| self.settings.iter().any(|own| own.clashes_with(theirs));
        other.settings.iter().all(is_turned)
    }
}

struct Search<'s> {
    draft: &'s Draft,
    plan: &'s Plan,
    target: Target,
    ladders: &'s [Ladder],
    runner: &'s dyn Runner,
}

pub(crate) async fn search(draft: &Draft, plan: &Plan, target: Target, runner: &dyn Runner) -> Advice {
    let records = draft
        .play(&plan.deals(0..plan.games()), Variation::Watched, runner)
        .await;
    let ladders = dials::ladders(draft, plan);
    let mut advice = Advice {
        target,
        doubts: draft.doubts(plan, &records),
        fairness: Fairness::new(draft.mission(), &records),
        dials: dials::count(&ladders),
        proposals: Vec::new(),
        nearest: None,
        original: draft.source().to_owned(),
    };
    if advice.is_in_range_already() || advice.doubts.forbid_judging {
        return advice;
    }

    let search = Search {
        draft,
        plan,
        target,
        ladders: &ladders,
        runner,
    };
    let finalists = search.finalists(advice.fairness.rate.percent).await;
    let (mut hits, misses): (Vec<_>, Vec<_>) = search
        .confirm(finalists)
        .await
        .into_iter()
        .partition(|proposal| target.contains(proposal.rebel_win_rate.percent));

    let miss = |proposal: &Proposal| target.miss(proposal.rebel_win_rate.percent);
    let merit = |proposal: &Proposal| miss(proposal) + POINTS_FOR_SIZE * proposal.size;
    hits.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
    if hits.is_empty() {
        advice.nearest = misses.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    }
    advice.proposals = hits;
    advice
}

impl<'s> Search<'s> {
    /// The edits that are worth confirming, the best first. `percent` is the rate with no edit.
    async fn finalists(&self, percent: f64) -> Vec<Trial<'s>> {
        let mut finalists: Vec<Trial> = Vec::new();
        let mut starts = vec![(Vec::new(), percent)];

        for changes in 1..=MOST_CHANGES {
            let mut trials = Vec::new();
            for (start, percent) in &starts {
                trials.extend(self.extensions(start, *percent, MOST_EDITS / starts.len()).await);
            }
            let survivors = self.halve(trials).await;

            // An edit that is well in range needs no second change.
            let misses = survivors.iter().filter(|trial| self.miss(trial) > 0.0);
            starts = distinct(misses.collect())
                .into_iter()
                .take(NEAR_MISSES)
                .map(|trial| (trial.settings.clone(), trial.score.percent()))
                .collect();
            finalists.extend(survivors);
            self.rank(&mut finalists);

            let hits = distinct(finalists.iter().filter(|trial| self.is_in_range(trial)).collect());
            let is_safe = hits.iter().any(|trial| self.miss(trial) <= 0.0);
            if is_safe && hits.len() >= MOST_PROPOSALS || changes > 1 && !hits.is_empty() {
                break;
            }
        }
        finalists
    }

    /// At most `most` edits that add one change to `start`, whose own rate is `percent`.
    async fn extensions(&self, start: &[&'s Setting], percent: f64, most: usize) -> Vec<Trial<'s>> {
        let (side, sign) = if percent < self.target.middle() {
            (Side::Rebel, 1.0)
        } else {
            (Side::Imperial, -1.0)
        };
        let is_free = |ladder: &Ladder| !start.iter().any(|setting| setting.clashes_with(ladder.probe()));
        let ladders = self.ladders.iter().filter(|it| it.may_help(side) && is_free(it));

        let mut screened = Vec::new();
        for ladder in ladders.take(MOST_LADDERS) {
            let mut settings = ladder.settings.iter().enumerate().rev();
            if let Some((index, mut furthest)) = settings.find_map(|(index, it)| Some((index, self.trial(start, it)?)))
            {
                self.play_up_to(&mut furthest, self.plan.part(FIRST_PART)).await;
                screened.push((&ladder.settings[..index], furthest));
            }
        }
        let gain = |trial: &Trial| sign * trial.score.percent();
        screened.sort_by(|a, b| {
            gain(&b.1)
                .total_cmp(&gain(&a.1))
                .then(b.1.size().total_cmp(&a.1.size()))
        });

        let mut trials = Vec::new();
        for (lesser, furthest) in screened {
            // If the furthest setting falls well short, so do the others.
            let rate = furthest.score.rate();
            let can_reach = match side {
                Side::Rebel => rate.high >= self.target.middle(),
                _ => rate.low <= self.target.middle(),
            };
            if can_reach {
                let room = most.saturating_sub(trials.len() + 1);
                trials.extend(lesser.iter().filter_map(|it| self.trial(start, it)).take(room));
            }
            trials.push(furthest);
            if trials.len() >= most {
                break;
            }
        }
        trials
    }

    /// Returns `None` if the edit gives the mission an error.
    fn trial(&self, start: &[&'s Setting], setting: &'s Setting) -> Option<Trial<'s>> {
        let mut settings = start.to_vec();
        settings.push(setting);
        settings.sort_by_key(|setting| setting.span);

        let source = dials::applied(self.draft.source(), &settings);
        let draft = self.draft.rewritten(source, self.plan)?;
        // Small parties have extra activations, so a clock that no four heroes can beat may still look fair on average.
        if draft.has_tight_clock() && !self.draft.has_tight_clock() {
            return None;
        }
        Some(Trial {
            draft,
            settings,
            score: Score::default(),
        })
    }

    async fn play_up_to(&self, trial: &mut Trial<'_>, games: usize) {
        let deals = self.plan.deals(trial.score.games..games);
        for record in trial.draft.play(&deals, Variation::Plain, self.runner).await {
            trial.score.add(&record);
        }
    }

    async fn halve(&self, mut trials: Vec<Trial<'s>>) -> Vec<Trial<'s>> {
        for doublings in 0..=DOUBLINGS {
            for trial in &mut trials {
                self.play_up_to(trial, self.plan.part(FIRST_PART) << doublings).await;
            }
            self.rank(&mut trials);
            trials.truncate(trials.len().div_ceil(2).max(FEWEST_EDITS));

            if doublings > 0 && !trials.iter().any(|trial| self.may_be_in_range(trial)) {
                break;
            }
        }
        trials
    }

    fn miss(&self, trial: &Trial) -> f64 {
        self.target.miss(trial.score.percent())
    }

    fn is_in_range(&self, trial: &Trial) -> bool {
        self.target.contains(trial.score.percent())
    }

    /// Puts the best first. Near the range a small edit is better, but far from it only the rate counts.
    fn rank(&self, trials: &mut [Trial]) {
        let merit = |trial: &Trial| match self.miss(trial) {
            miss if miss > 15.0 => miss + 15.0,
            miss => miss + POINTS_FOR_SIZE * trial.size(),
        };
        trials.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
    }

    /// Measures the best few on fresh seeds, and one more for each that then proves to be out of range.
    async fn confirm(&self, mut finalists: Vec<Trial<'_>>) -> Vec<Proposal> {
        finalists.sort_by_key(|trial| !self.is_in_range(trial));
        let searched = self.plan.games().max(self.plan.part(FIRST_PART) << DOUBLINGS);
        let deals = self
            .plan
            .deals(searched..searched + self.plan.games() + self.plan.part(2));
        let failing_now = self.draft.failing_playtests();

        let mut proposals = Vec::new();
        let mut confirmed: Vec<&Trial> = Vec::new();
        for trial in &finalists {
            let is_hopeful = self.is_in_range(trial) || confirmed.is_empty() && self.may_be_in_range(trial);
            if !is_hopeful && !proposals.is_empty() || confirmed.iter().any(|known| trial.covers(known)) {
                continue;
            }

            let records = trial.draft.play(&deals, Variation::Plain, self.runner).await;
            let rate = Score::of(&records).rate();
            let mut failing_playtests = trial.draft.failing_playtests();
            failing_playtests.retain(|title| !failing_now.contains(title));
            proposals.push(Proposal {
                changes: trial.settings.iter().map(|it| it.change(self.draft)).collect(),
                games: deals.len(),
                rebel_win_rate: rate,
                failing_playtests,
                fairness: Fairness::new(trial.draft.mission(), &records),
                source: trial.draft.source().to_owned(),
                size: trial.size(),
            });

            if self.target.contains(rate.percent) {
                confirmed.push(trial);
            }
            if confirmed.len() == MOST_PROPOSALS || proposals.len() > MOST_PROPOSALS {
                break;
            }
        }
        proposals
    }

    fn may_be_in_range(&self, trial: &Trial) -> bool {
        let rate = trial.score.rate();
        rate.low <= self.target.high && rate.high >= self.target.low
    }
}

/// Leaves out each edit that turns the same dials as one before it.
fn distinct<'t, 'l>(trials: Vec<&'t Trial<'l>>) -> Vec<&'t Trial<'l>> {
    let mut kept: Vec<&Trial> = Vec::new();
    for trial in trials {
        if !kept.iter().any(|known| trial.covers(known)) {
            kept.push(trial);
        }
    }
    kept
}
