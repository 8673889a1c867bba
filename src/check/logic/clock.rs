//! The Rebels against the round limit: `too-few-rounds` and `tight-clock`.

use crate::check::analysis::{
    About, Analysis, Assumptions, Fact, Gate, Mover, Need, Pace, RangeEvaluator, Term, TermId, Thing, Time, Timeline,
    Win,
};
use crate::check::explaining::{deadline_reasons, names};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Mission, RuleId};
use crate::words;

const MOST_LABELS: usize = 6;

/// The finding for a mission whose earliest win, `win`, comes after the deadline.
pub(super) fn too_few_rounds(analysis: &Analysis, win: Win) -> Option<Finding> {
    let deadline = analysis.deadline?;
    let rule = analysis.mission.rule(win.ending);
    let (round, limit) = (win.time.round, deadline.time.round);
    let message = if limit == 0 {
        "the mission ends as soon as it starts, before the Rebels can win".to_owned()
    } else if round > limit {
        format!("the Rebels cannot win before round {round}, and the mission ends in round {limit}")
    } else {
        format!("the Rebels cannot win until later in round {limit} than the mission ends")
    };
    let help = if limit == 0 {
        "a condition that holds from the start fires at once, so give that ending a guard or another trigger".to_owned()
    } else {
        format!("let the mission run to the end of round {round}, or let the Rebels get there sooner")
    };
    let mut finding = Kind::TooFewRounds
        .at(rule.head, message)
        .about(&rule.title)
        .label("this is their earliest win")
        .help(help);

    let way = analysis.way_to(analysis.need(Fact::Fires(win.ending)), &analysis.timeline);
    let late = way.into_iter().filter(|&need| !analysis.is_met_in_time(need));
    finding
        .reasons
        .extend(late.filter_map(|need| why_it_waits(analysis, need)).take(MOST_LABELS));

    for reason in deadline_reasons(analysis, deadline) {
        finding = finding.because(reason.span, reason.text);
    }
    Some(finding)
}

/// Why a need cannot be met before its round.
fn why_it_waits(analysis: &Analysis, need: Need) -> Option<(Span, String)> {
    let node = analysis.graph[need];
    let round = analysis.timeline.earliest(need).round;
    let most_by = |term: TermId, round: u32| {
        let mut evaluator = RangeEvaluator::new(&analysis.terms, Time::end_of(round));
        evaluator.range(term, &analysis.timeline).high
    };
    let rate = |term: TermId| most_by(term, round) - most_by(term, round - 1);

    match (node.about, node.gate) {
        (About::Trigger(span), Gate::At(_)) => Some((span, format!("this waits for round {round}"))),
        (About::Distance(object, spaces), Gate::Test(travel, ..)) => {
            let name = names::of_thing(analysis, Thing::Object(object));
            let spaces = words::count(spaces, "space");
            let rate = rate(travel);
            let text = format!("{name} has {spaces} to go at {rate} a round, so round {round} is the earliest");
            Some((analysis.mission.map.object(object).span, text))
        }
        (About::Condition(span, _), Gate::Test(term, ..)) => {
            if matches!(analysis.terms.get(term), Term::Round) || rate(term) <= 0 {
                return Some((span, format!("this cannot hold before round {round}")));
            }
            let rate = rate(term);
            let by_then = most_by(term, analysis.last_moment().round);
            let text =
                format!("at {rate} a round this is {by_then} when time runs out, so round {round} is the earliest");
            Some((span, text))
        }
        _ => None,
    }
}

/// Reports `tight-clock` if the Rebels can win in time, but not at the pace of a hero on foot.
pub(super) fn tight(analysis: &Analysis) -> Option<Finding> {
    let deadline = analysis.deadline?;
    if analysis.can(Fact::HeroesSpedUp) {
        return None;
    }

    let speed = fastest_hero(analysis.mission)?;
    let on_foot = analysis.solve_assuming(Pace::Walking(speed), &Assumptions::default());
    let limit = deadline.time.round;
    let (ending, message, help) = match analysis.first_win(&on_foot) {
        Some(win) if win.time <= deadline.time => return None,
        Some(Win {
            time: Time { round, .. },
            ending,
        }) => (
            ending,
            format!("on foot the Rebels cannot win before round {round}, and the mission ends in round {limit}"),
            format!("let the mission run to the end of round {round}, or shorten the way"),
        ),
        None => (
            analysis.first_win(&analysis.timeline)?.ending,
            "on foot the Rebels cannot get there in time to win".to_owned(),
            "allow more rounds, or shorten the way".to_owned(),
        ),
    };

    let rule = analysis.mission.rule(ending);
    let spaces = words::count(2 * speed, "space");
    let mut finding = Kind::TightClock
        .at(rule.head, message)
        .about(&rule.title)
        .label(format!(
            "the fastest hero walks {spaces} a round, and an interaction takes half a round"
        ))
        .help(help);
    finding.reasons = journey(analysis, ending, &on_foot);
    Some(finding.because(deadline.trigger, "the mission ends here"))
}

fn fastest_hero(mission: &Mission) -> Option<u16> {
    let heroes = mission
        .catalog
        .cards
        .iter()
        .filter_map(|card| card.figure.as_ref())
        .filter(|it| it.hero.is_some());
    heroes
        .map(|hero| hero.speed.unsigned_abs())
        .max()
        .filter(|&speed| speed > 0)
}

/// The last places that the heroes must get to, each with its round.
fn journey(analysis: &Analysis, win: RuleId, on_foot: &Timeline) -> Vec<(Span, String)> {
    let goal = analysis.need(Fact::Fires(win));
    let timeline = if on_foot.earliest(goal) == Time::NEVER {
        &analysis.timeline
    } else {
        on_foot
    };

    let mut stops = Vec::new();
    for need in analysis.way_to(goal, timeline) {
        if let About::Fact(Fact::Near(Mover::Heroes, thing, _)) = analysis.graph[need].about
            && on_foot.earliest(need) != Time::NEVER
            && let Some(span) = names::declaration(analysis, thing)
        {
            stops.push((on_foot.earliest(need), span));
        }
    }
    stops.sort_unstable();

    let last = stops.into_iter().rev().take(MOST_LABELS);
    last.map(|(time, span)| (span, format!("a hero gets here in round {} at best", time.round.max(1))))
        .collect()
}
