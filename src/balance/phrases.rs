//! The sentences that the text and the page have in common. Nothing here is escaped yet.

use super::Summary;
use crate::bots::Strategy;
use crate::model::Side;
use crate::narration::names;
use crate::words;

pub(crate) const CAVEAT: &str = "Bots are not people. Use these figures to compare versions of a mission and to find \
                                 content that never comes up, not to predict who wins at your table.";

pub(crate) const NO_RATE: &str = "No win rate is given, since it would only reflect a missing rule.";

/// What stands above each doubt.
pub(super) fn doubt_heading(summaries: &[Summary]) -> &'static str {
    if summaries.iter().all(Summary::can_judge) {
        "This win rate is in doubt"
    } else {
        "There is no verdict"
    }
}

/// Writes a share as a percentage that is never 0% or 100% unless that is exact.
pub(super) fn share(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    match format!("{percent:.1}%").as_str() {
        "0.0%" if part > 0 => "<0.1%".to_owned(),
        "100.0%" if part < whole => ">99.9%".to_owned(),
        text => text.to_owned(),
    }
}

/// Which games were played, and by whom.
pub(super) fn conditions(summary: &Summary) -> String {
    let lineup = &summary.lineup;
    let seeds = format!("Seeds {} to {}", summary.seeds.start, summary.seeds.end - 1);
    let [rebels, imperial] = summary.strategies.map(|strategy| match strategy {
        Strategy::Bot => "the bot",
        Strategy::Expert => "the expert",
        Strategy::Random => "random play",
    });

    if summary.mission.has_armies {
        let [first, second] = Side::PLAYERS.map(|side| names::army(lineup, side));
        return format!("{seeds}, with {rebels} for {first} and {imperial} for {second}.");
    }

    let cards = lineup.heroes.iter().map(|member| member.hero).chain(lineup.ally);
    let party = words::list(cards.map(|id| summary.mission.card(id).title()), "and");
    format!("{seeds}, with {rebels} for the Rebels and {imperial} for the Empire. The Rebels are {party}.")
}

/// A sentence for each hero or side that has upgrades.
pub(super) fn upgrades(summary: &Summary) -> Vec<String> {
    let holders = crate::upgrades::by_holder(summary.mission, &summary.lineup);
    let mut sentences: Vec<String> = holders
        .iter()
        .map(|(holder, cards)| format!("{holder} has {cards}."))
        .collect();
    if !sentences.is_empty() && summary.tally.games > 1 {
        sentences.insert(
            0,
            "The upgrades vary with the seed. These are the first game's.".to_owned(),
        );
    }
    sentences
}

/// `The Rebels win`, or the same of a skirmish's first army.
pub(crate) fn first_side_wins(summary: &Summary) -> String {
    if summary.mission.has_armies {
        format!("{} wins", names::army(&summary.lineup, Side::Rebel))
    } else {
        "The Rebels win".to_owned()
    }
}

/// The headline, such as `The Rebels win 41.0% of 200 games (95% interval 34.4% to 47.9%).`
pub(super) fn verdict(summary: &Summary) -> String {
    if !summary.can_judge() {
        return NO_RATE.to_owned();
    }

    let tally = &summary.tally;
    let wins = share(tally.rebel_wins, tally.games);
    let games = words::count(tally.games, "game");
    let interval = summary.win_rate().interval();
    format!(
        "{} {wins} of {games} (95% interval {interval}).",
        first_side_wins(summary)
    )
}

/// The few sentences that matter most: any doubt, who wins, and what never came up.
pub(crate) fn headlines(summary: &Summary) -> Vec<String> {
    let summaries = std::slice::from_ref(summary);
    let mut sentences = super::warnings(summaries);
    sentences.extend([verdict(summary), conditions(summary)]);

    let missed = never(summaries);
    if !missed.is_empty() {
        sentences.push(format!("Never happened: {}.", words::list(missed, "and")));
    }
    sentences
}

/// What came up at none of the threat levels.
pub(super) fn never(summaries: &[Summary]) -> Vec<String> {
    let Some(first) = summaries.first() else {
        return Vec::new();
    };

    let mut lines = Vec::new();
    for (index, row) in first.rows().enumerate() {
        if summaries.iter().all(|summary| summary.tally.counts[index].games == 0) {
            lines.push(format!("{} \"{}\"", row.kind.word(), row.name));
        }
    }
    lines
}

/// The parts of the mission and of its cards that the figures say nothing about.
pub(super) fn left_out(summaries: &[Summary]) -> Vec<String> {
    let Some(first) = summaries.first() else {
        return Vec::new();
    };

    let mut lines = Vec::new();
    for rule in &first.manual_rules {
        lines.push(format!(
            "the manual rule on line {} is not played: {}",
            rule.line, rule.text
        ));
    }
    for option in &first.chance_options {
        lines.push(format!(
            "option \"{}\" on line {} is picked by chance: played, but not counted",
            option.text, option.line
        ));
    }
    for unplayed in summaries.iter().flat_map(Summary::unplayed_abilities) {
        let line = format!("{} of {} is not played", unplayed.ability, unplayed.card);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
