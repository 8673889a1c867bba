//! The sentences that more than one kind of report has.

use crate::balance::WinRate;
use crate::tuning::dials::Change;
use crate::tuning::fairness::{Fairness, Slice};
use crate::tuning::parties::Plan;
use crate::tuning::rates::Difference;
use crate::words;

/// Below this rate a party has no real chance, and above 100 less it, the Empire has none.
const HOPELESS: f64 = 10.0;

/// A whole percentage that is never 0% or 100% unless that is exact.
pub(super) fn share(percent: f64) -> String {
    match format!("{percent:.0}%").as_str() {
        "0%" if percent > 0.0 => "under 1%".to_owned(),
        "100%" if percent < 100.0 => "over 99%".to_owned(),
        text => text.to_owned(),
    }
}

/// A rate with its interval, such as `41% (95% interval 36% to 46%)`.
pub(super) fn rate(rate: WinRate) -> String {
    format!(
        "{} (95% interval {:.0}% to {:.0}%)",
        share(rate.percent),
        rate.low,
        rate.high
    )
}

/// A difference with its interval, such as `+4.0 points (95% interval -1.5 to +9.5)`.
pub(super) fn difference(Difference { points, low, high }: Difference) -> String {
    format!("{points:+.1} points (95% interval {low:+.1} to {high:+.1})")
}

pub(super) fn party(size: i32) -> String {
    match size {
        2 => "two heroes".to_owned(),
        3 => "three heroes".to_owned(),
        4 => "four heroes".to_owned(),
        _ => words::count(size, "hero"),
    }
}

/// The words that go before the effect of a change.
pub(super) fn with_change(change: &Change) -> String {
    match change.after.trim_end_matches(['{', ' ']) {
        "" => format!("without line {}", change.line),
        after => format!("with line {} as `{after}`", change.line),
    }
}

pub(super) fn conditions(plan: &Plan, fairness: &Fairness) -> String {
    let levels = match (plan.levels.start(), plan.levels.end()) {
        (low, high) if low == high => format!("threat level {low}"),
        (low, high) => format!("threat levels {low} to {high}"),
    };
    format!(
        "Bot against bot, on seeds {} to {} at {levels}, with {} and {}.",
        plan.seeds.start,
        plan.seeds.end - 1,
        words::count(fairness.parties, "party"),
        if plan.starting_cards_only {
            "no upgrades"
        } else {
            "typical upgrades"
        }
    )
}

/// A sentence for the sizes of party, and one for the threat levels, that are treated unlike the rest.
pub(super) fn unevenness(fairness: &Fairness) -> Vec<String> {
    let by_size = uneven(&fairness.sizes, "The size of the party matters", &|size| {
        format!("with {}", party(size))
    });
    let by_level = uneven(&fairness.levels, "The threat level matters", &|level| {
        format!("at level {level}")
    });
    by_size.into_iter().chain(by_level).collect()
}

fn uneven(slices: &[Slice], lead: &str, name: &dyn Fn(i32) -> String) -> Option<String> {
    if !slices.iter().any(|slice| slice.stands_out) {
        return None;
    }

    let extreme = |is_extreme: &dyn Fn(f64) -> bool| {
        let found = slices
            .iter()
            .filter(|it| it.stands_out && is_extreme(it.score.percent()));
        words::list(found.map(|slice| name(slice.key)), "and")
    };
    let hopeless = extreme(&|percent| percent < HOPELESS);
    let walkover = extreme(&|percent| percent > 100.0 - HOPELESS);
    let lead = match (hopeless.is_empty(), walkover.is_empty()) {
        (true, true) => lead.to_owned(),
        (false, true) => format!("It is hopeless {hopeless}"),
        (true, false) => format!("It is a walkover {walkover}"),
        (false, false) => format!("It is hopeless {hopeless}, and a walkover {walkover}"),
    };

    let rates = slices
        .iter()
        .map(|it| format!("{} {}", share(it.score.percent()), name(it.key)));
    Some(format!("{lead}: the Rebels win {}.", words::list(rates, "and")))
}
