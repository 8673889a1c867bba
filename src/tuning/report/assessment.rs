//! The report on one draft.

use super::sentences::{self, share};
use super::{Report, sections};
use crate::balance::WinRate;
use crate::model::Side;
use crate::tuning::assessment::{Assessment, Skill};
use crate::tuning::causes::{Cause, ToughTarget};
use crate::tuning::choices::{ImperialChoice, Standing};
use crate::tuning::draft::Draft;
use crate::tuning::fairness::{FAIR, HeroEffect};
use crate::tuning::milestones::Milestone;
use crate::tuning::outcomes::{Loss, LossKind, Outcomes, Tension};
use crate::tuning::parties::Plan;
use crate::words::{self, capitalised};
use serde_json::json;

/// With an interval of more points than this, the games are too few for a verdict that the interval leaves open.
const WIDEST_INTERVAL: f64 = 30.0;

impl Report {
    pub(crate) fn of_assessment(draft: &Draft, plan: &Plan, found: &Assessment) -> Self {
        let (fairness, outcomes) = (&found.fairness, &found.outcomes);
        let mut report = Self::new(draft, plan, fairness, &found.doubts);
        report.opening.extend(opening(found));

        report.add_sections([
            sections::parties("Who wins", fairness),
            sections::milestones(&found.milestones),
            sections::losses(&outcomes.losses),
            sections::damage(&outcomes.damage),
        ]);
        report.add_sections(found.choices.iter().map(sections::choice));
        report.add_sections([sections::heroes(fairness)]);

        report.suggestions = found.causes.iter().map(suggestion).collect();

        let json = &mut report.json;
        json["verdict"] = json!(verdict(found).map(|(word, _)| word));
        json["by_hero"] = json!(fairness.heroes);
        json["causes"] = json!(found.causes);
        json["tough_target"] = json!(found.tough_target);
        json["milestones"] = json!(found.milestones);
        json["losses"] = json!(outcomes.losses);
        json["damage"] = json!(outcomes.damage);
        json["tension"] = json!(outcomes.tension);
        json["choices"] = json!(found.choices);
        json["expert"] = json!(found.skill);
        report.withheld_for(&[&found.doubts])
    }
}

fn opening(found: &Assessment) -> Vec<String> {
    let fairness = &found.fairness;
    let lead = verdict(found).map_or("There is no verdict", |(_, lead)| lead);
    let mut paragraphs = vec![format!(
        "{lead}: over {}, the Rebels win {}.",
        words::count(fairness.score.games, "game"),
        sentences::rate(fairness.rate)
    )];

    paragraphs.extend(found.tough_target.as_ref().map(tough_target));
    paragraphs.extend(causes(&found.causes, found.tough_target.is_some()));
    paragraphs.extend(sentences::unevenness(fairness));
    paragraphs.extend(heroes(&fairness.heroes));
    paragraphs.extend(found.choices.iter().filter_map(choice));
    paragraphs.extend(losses(&found.outcomes, &found.milestones));
    if found.doubts.warnings.is_empty() {
        paragraphs.push(tension(&found.outcomes.tension));
        paragraphs.extend(found.skill.as_ref().map(skill));
    }
    paragraphs
}

/// The verdict as a word for the JSON and as the start of a sentence, if one can be given.
fn verdict(found: &Assessment) -> Option<(&'static str, &'static str)> {
    let WinRate { low, high, .. } = found.fairness.rate;
    let is_open = high - low > WIDEST_INTERVAL && low <= *FAIR.end() && high >= *FAIR.start();
    if is_open || !found.doubts.warnings.is_empty() {
        return None;
    }

    let is_even = sentences::unevenness(&found.fairness).is_empty();
    Some(match found.loser {
        None if is_even => ("fair", "The mission is fair"),
        None => ("uneven", "The mission is fair only on average"),
        Some(Side::Rebel) => ("favours-empire", "The mission favours the Empire"),
        Some(_) => ("favours-rebels", "The mission favours the Rebels"),
    })
}

fn tough_target(target: &ToughTarget) -> String {
    format!(
        "{} is too tough: in {} of the Rebels' losses it still stands, with about {:.0} of its {:.0} Health left after \
         {:.0} rounds under fire.",
        capitalised(&target.name),
        share(target.percent),
        target.health_left,
        target.health,
        target.rounds_under_fire
    )
}

/// Such as `about 12 points more`.
fn gain(cause: &Cause) -> String {
    let points = cause.difference.points;
    let way = if points > 0.0 { "more" } else { "less" };
    format!("about {:.0} points {way}", points.abs())
}

fn suggestion(cause: &Cause) -> super::Suggestion {
    super::Suggestion {
        effect: format!(
            "{}. With this, the Rebels win {}.",
            capitalised(&cause.fault),
            gain(cause)
        ),
        diff: super::diff([&cause.change]),
        source: cause.source.clone(),
    }
}

/// The weightiest cause, and the next of another kind if it weighs at least half as much.
fn causes(causes: &[Cause], follows_another: bool) -> Option<String> {
    let effect = |cause: &Cause| {
        let change = sentences::with_change(&cause.change);
        format!("{}: {change}, the Rebels win {}.", cause.fault, gain(cause))
    };

    let first = causes.first()?;
    let lead = if follows_another {
        "Of the mission's own numbers,"
    } else {
        "The likeliest cause is that"
    };
    let mut paragraph = format!("{lead} {}", effect(first));
    if let Some(second) = causes.iter().find(|cause| cause.fault != first.fault)
        && 2.0 * second.difference.points.abs() >= first.difference.points.abs()
    {
        paragraph += &format!(" Or else {}", effect(second));
    }
    Some(paragraph)
}

fn heroes(heroes: &[HeroEffect]) -> Option<String> {
    let best = heroes.first().filter(|hero| hero.stands_out && hero.points > 0.0);
    let worst = heroes.last().filter(|hero| hero.stands_out && hero.points < 0.0);
    let effect = |hero: &HeroEffect| {
        let way = if hero.points > 0.0 { "more" } else { "less" };
        format!("{:.0} points {way} with {}", hero.points.abs(), hero.name)
    };

    let effects = words::list(best.into_iter().chain(worst).map(effect), "and");
    (!effects.is_empty()).then(|| format!("The heroes matter: a party wins {effects}."))
}

fn choice(choice: &ImperialChoice) -> Option<String> {
    let name = sections::choice_name(choice);
    let with = |standing| choice.options.iter().filter(move |option| option.standing == standing);
    let weak = with(Standing::Weak).map(|it| format!("{} against \"{}\"", share(it.rebel_percent), it.label));
    let weak = words::list(weak, "and");

    if let Some(dominant) = with(Standing::Dominant).next() {
        return Some(format!(
            "In {name}, the option \"{}\" is dominant: the Rebels win {} against it, but {weak}.",
            dominant.label,
            share(dominant.rebel_percent)
        ));
    }
    let best = choice.options.iter().map(|it| it.rebel_percent).fold(100.0, f64::min);
    (!weak.is_empty()).then(|| {
        format!(
            "In {name}, not every option is worth taking: the Rebels win {weak}, but {} against the best.",
            share(best)
        )
    })
}

/// How the Rebels lose, where they stop, and what hurts them.
fn losses(outcomes: &Outcomes, milestones: &[Milestone]) -> Option<String> {
    let way = |loss: &Loss| {
        let how = match (loss.kind, &loss.ending) {
            (LossKind::Clock, _) => "to the clock".to_owned(),
            (LossKind::Wounds, _) => "to wounds".to_owned(),
            (_, Some(ending)) => format!("to \"{ending}\""),
            (_, None) => "games that reach no ending".to_owned(),
        };
        format!("{} are {how}", share(loss.percent))
    };
    outcomes.losses.first()?;
    let ways = words::list(outcomes.losses.iter().take(3).map(way), "and");
    let mut paragraph = format!("Of the Rebels' losses, {ways}.");

    let drop = |pair: &&[Milestone]| pair[0].percent - pair[1].percent;
    if let Some(pair) = milestones.windows(2).max_by(|a, b| drop(a).total_cmp(&drop(b)))
        && drop(&pair) >= 10.0
    {
        let [from, to] = [&pair[0], &pair[1]];
        paragraph += &format!(
            " {} in {} of games, but {} in {}.",
            capitalised(&from.name),
            share(from.percent),
            to.name,
            share(to.percent)
        );
    }
    if let Some(source) = outcomes.damage.first() {
        paragraph += &format!(
            " The most damage, {}, comes from {}.",
            share(source.percent),
            source.name
        );
    }
    Some(paragraph)
}

fn tension(tension: &Tension) -> String {
    let lead = match tension.close {
        30.0.. => "It is tense",
        15.0.. => "It is sometimes close",
        _ => "It is seldom close",
    };
    let last_hero = share(tension.won_by_last_hero);
    match tension.last_round {
        Some(round) => format!(
            "{lead}: {} of games are decided in round {round}, the last, and {last_hero} are won one wound from defeat.",
            share(tension.decided_in_last_round)
        ),
        None => format!("{lead}: no game runs out of time, and {last_hero} are won one wound from defeat."),
    }
}

fn skill(skill: &Skill) -> String {
    let lead = if skill.difference.low > 0.0 {
        "Skill matters"
    } else {
        "Skill shows no clear effect in a small run"
    };
    format!(
        "{lead}: as the Rebels, the expert wins {} of {} where the bot wins {}.",
        skill.expert_wins,
        words::count(skill.games, "game"),
        skill.bot_wins
    )
}
