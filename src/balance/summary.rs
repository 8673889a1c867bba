//! A tally with names put to it, for each of the ways of showing it.

use super::doubts::{self, Doubt};
use crate::bots::Strategy;
use crate::diagnostics::Lines;
use crate::engine::Lineup;
use crate::finding::Span;
use crate::model::{Mission, Text, TextPart};
use crate::narration::names;
use crate::simulate::{ByRound, Count, Simulation, Stoppage, SubjectKind, Subjects, Tally};
use std::collections::HashSet;
use std::ops::Range;

/// The Rebels' share of the games, and its 95% Wilson interval, in percent.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct WinRate {
    pub percent: f64,
    pub low: f64,
    pub high: f64,
}

impl WinRate {
    pub(crate) fn new(wins: u64, games: u64) -> Self {
        // 95% of a normal distribution lies within this many standard deviations of its mean.
        const Z: f64 = 1.959_964;
        let wins = wins as f64;
        let games = games.max(1) as f64;
        let centre = (wins + Z * Z / 2.0) / (games + Z * Z);
        let margin = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);

        let percent = |share: f64| (share.clamp(0.0, 1.0) * 1e4).round() / 100.0;
        Self {
            percent: percent(wins / games),
            low: percent(centre - margin),
            high: percent(centre + margin),
        }
    }

    /// The interval in words, such as `34.4% to 47.9%`.
    pub(super) fn interval(self) -> String {
        format!("{:.1}% to {:.1}%", self.low, self.high)
    }
}

/// An ending, an event, an interaction or an option, and how often it came up.
pub(super) struct Row<'s> {
    pub kind: SubjectKind,
    /// A name that no other row of this kind has.
    pub name: &'s str,
    pub count: Count,
    /// When an ending came. For any other rule, when it first fired, if the run was traced.
    pub rounds: &'s ByRound,
}

/// A part of the mission that the figures say nothing about.
#[derive(serde::Serialize)]
pub(super) struct Passage {
    pub line: usize,
    pub text: String,
}

#[derive(serde::Serialize)]
pub(super) struct UnplayedAbility<'m> {
    pub card: String,
    pub ability: &'m str,
}

/// The games at one threat level.
pub(crate) struct Summary<'t> {
    pub mission: &'t Mission,
    /// The lineup of the first game. The others differ only in their upgrades.
    pub lineup: Lineup,
    pub strategies: [Strategy; 2],
    pub seeds: Range<u64>,
    pub doubts: Vec<Doubt>,
    pub tally: Tally,
    pub(super) manual_rules: Vec<Passage>,
    pub(super) chance_options: Vec<Passage>,
    subjects: &'t Subjects<'t>,
    /// The name of each subject's row.
    names: Vec<String>,
}

impl<'t> Summary<'t> {
    pub(crate) fn new(simulation: &Simulation<'t>, seeds: Range<u64>, tally: Tally, lines: &Lines) -> Self {
        let mission = simulation.rule_index.mission;
        let subjects = simulation.subjects;

        let passage = |text, span: Span| Passage {
            line: lines.place(span.start).line,
            text,
        };
        let manual_rules = subjects
            .manual_rules
            .iter()
            .map(|&(text, span)| passage(plain_text(mission, text), span));
        let chance_options = subjects
            .chance_options
            .iter()
            .map(|option| passage(option.label.clone(), option.head));

        let lineup = simulation.lineups.for_seed(mission, seeds.start);
        let doubts = doubts::find(simulation, &lineup, &tally, lines);
        Self {
            mission,
            lineup,
            strategies: simulation.strategies,
            seeds,
            doubts,
            tally,
            manual_rules: manual_rules.collect(),
            chance_options: chance_options.collect(),
            subjects,
            names: distinct_names(subjects, lines),
        }
    }

    /// Whether the win rate is worth giving. It is not if a win runs through a `manual` rule.
    pub(crate) fn can_judge(&self) -> bool {
        !self.doubts.iter().any(Doubt::forbids_judging)
    }

    pub(crate) fn win_rate(&self) -> WinRate {
        WinRate::new(self.tally.rebel_wins, self.tally.games)
    }

    /// A row for each subject: the rules in file order, then the options.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.subjects.all.iter().enumerate().map(|(index, subject)| Row {
            kind: subject.kind,
            name: &self.names[index],
            count: self.tally.counts[index],
            rounds: match &self.tally.traces {
                Some(traces) if !subject.kind.is_ending() => &traces.first_rounds[index],
                _ => &self.tally.last_rounds[index],
            },
        })
    }

    /// Each reason for which games were left unfinished.
    pub(super) fn stoppages(&self) -> impl Iterator<Item = (String, Count)> {
        self.tally.stoppages.iter().map(|(why, count)| match why {
            Stoppage::Stalled(stall) => (names::stall(*stall), *count),
            Stoppage::Refused(refusal) => (format!("a bot's choice was refused ({refusal})"), *count),
        })
    }

    /// The abilities that the engine does not play, on the cards that were in play in any game.
    pub(super) fn unplayed_abilities(&self) -> Vec<UnplayedAbility<'t>> {
        let seen = self.mission.card_ids().filter(|id| self.tally.cards_seen[id.index()]);
        let abilities = seen.map(|id| self.mission.card(id)).flat_map(|card| {
            card.unplayed().map(|ability| UnplayedAbility {
                card: card.title(),
                ability: &ability.name,
            })
        });
        abilities.collect()
    }
}

/// A rule's text as plain words. A counter has no one value across the games, so it is shown by its name.
fn plain_text(mission: &Mission, text: &Text) -> String {
    let parts = text.0.iter().map(|part| match part {
        TextPart::Counter(id) => TextPart::Words(format!("{{{}}}", mission.variable(*id).name)),
        other => other.clone(),
    });
    names::text(&Text(parts.collect()), &[])
}

/// Names each subject. A title that is used a second time gains its line and column.
fn distinct_names(subjects: &Subjects, lines: &Lines) -> Vec<String> {
    let mut used = HashSet::new();
    let mut names = Vec::new();
    for subject in &subjects.all {
        let mut name = match subject.within {
            "" => subject.title.to_owned(),
            within => format!("{within}: {}", subject.title),
        };
        if !used.insert((subject.kind.word(), name.clone())) {
            let place = lines.place(subject.head.start);
            name += &format!(" (at {}:{})", place.line, place.column);
        }
        names.push(name);
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rate = |percent, low, high| WinRate { percent, low, high };
        assert_eq!(WinRate::new(50, 100), rate(50.0, 40.38, 59.62));
        assert_eq!(WinRate::new(0, 10), rate(0.0, 0.0, 27.75));
        assert_eq!(WinRate::new(10, 10), rate(100.0, 72.25, 100.0));
    }
}
