//! What a campaign's file says happens after a mission, in words.

use crate::campaign::{
    Branch, BranchTest, Change, Deed, Known, Lead, MissionEntry, MissionId, Outline, Recollection, Tally,
};
use crate::model::{Adjustment, Comparison, Side, Worded};
use crate::sheet::elements;
use crate::wording::{Item, Phrase, Voice, phrase, spoken};
use crate::words;
use maud::Markup;

pub(super) fn list(outline: &Outline, entry: &MissionEntry) -> Markup {
    let items = entry.forks.iter().flat_map(|fork| branches(outline, fork.iter()));
    elements::list(&items.collect::<Vec<_>>())
}

/// What follows one result, and the leads that are sure to. A fork that turns on the past is told whole.
pub(crate) fn sequel(
    outline: &Outline,
    entry: &MissionEntry,
    winner: Option<Side>,
    ending: Option<&str>,
) -> (Vec<Item>, Vec<Lead>) {
    let known = Known {
        winner,
        ending,
        recall: &|_| None,
    };
    let (mut items, mut leads) = (Vec::new(), Vec::new());
    for fork in &entry.forks {
        let possible = fork.iter().filter(|branch| branch.test.holds(known) != Some(false));
        match possible.clone().next() {
            Some(first) if first.test.holds(known) == Some(true) => {
                items.extend(steps(outline, first));
                leads.extend(&first.leads);
            }
            _ => items.extend(branches(outline, possible)),
        }
    }
    (items, leads)
}

fn branches<'b>(outline: &Outline, fork: impl Iterator<Item = &'b Branch>) -> Vec<Item> {
    let mut items = Vec::new();
    for (index, branch) in fork.enumerate() {
        let steps = steps(outline, branch);
        match (index, &branch.test) {
            (0, BranchTest::Always) => items.extend(steps),
            (_, BranchTest::Always) if steps.is_empty() => {}
            (_, BranchTest::Always) => items.push(Item::led(phrase!("otherwise"), steps)),
            (0, test) => items.push(Item::led(phrase!("if {}", worded(outline, test, true)), steps)),
            (_, test) => items.push(Item::led(
                phrase!("otherwise, if {}", worded(outline, test, true)),
                steps,
            )),
        }
    }
    items
}

fn title(outline: &Outline, id: MissionId) -> Phrase {
    Phrase::label(&outline.entry(id).title)
}

fn steps(outline: &Outline, branch: &Branch) -> Vec<Item> {
    let deed = |deed: &Deed| match deed {
        Deed::Say(text) => Item::new(Voice::Story, Phrase::authored(text)),
        Deed::Change(change) => Item::clause(logged(outline, change)),
        Deed::DrawThreatMissions(count) => Item::clause(phrase!("draw {}", words::count(*count, "threat mission"))),
    };
    let lead = |lead: &Lead| match *lead {
        Lead::Unlock(id) => phrase!("the mission {} becomes available", title(outline, id)),
        Lead::Force(id) => phrase!("the mission {} must be played next", title(outline, id)),
        Lead::Offer(id) => phrase!(
            "the mission {} is played next, if the players agree",
            title(outline, id)
        ),
        Lead::Any => phrase!("its own book names the next mission"),
    };
    let leads = branch.leads.iter().map(lead).map(Item::clause);
    branch.deeds.iter().map(deed).chain(leads).collect()
}

fn is_flag(outline: &Outline, name: &str) -> bool {
    outline.memory(name).is_some_and(|memory| memory.is_flag)
}

fn logged(outline: &Outline, change: &Change) -> Phrase {
    let name = spoken(&change.name);
    match change.adjustment {
        _ if is_flag(outline, &change.name) && change.amount == 0 => phrase!("erase “{}” from the campaign log", name),
        _ if is_flag(outline, &change.name) => phrase!("tick “{}” in the campaign log", name),
        Adjustment::Set => phrase!("set “{}” to {} in the campaign log", name, change.amount),
        Adjustment::Increase => phrase!("increase “{}” by {} in the campaign log", name, change.amount),
        Adjustment::Decrease => phrase!("reduce “{}” by {} in the campaign log", name, change.amount),
    }
}

/// Words a test, or its opposite if `holds` is false.
fn worded(outline: &Outline, test: &BranchTest, holds: bool) -> Phrase {
    let joined = |parts: &[BranchTest], is_all: bool| {
        let part = |part: &BranchTest| match part {
            _ if part.parts().len() > 1 => phrase!("({})", worded(outline, part, holds)),
            _ => worded(outline, part, holds),
        };
        Phrase::list(parts.iter().map(part), if is_all == holds { "and" } else { "or" })
    };
    match test {
        BranchTest::Always => phrase!(if holds {
            "the mission is over"
        } else {
            "the mission is not over"
        }),
        BranchTest::Winner(side) => won(*side, holds),
        BranchTest::Ending(ending, _) => phrase!("the mission {}", ended(ending, holds)),
        BranchTest::Recalls(recollection) => recalled(outline, recollection, holds),
        BranchTest::Not(inner) => worded(outline, inner, !holds),
        BranchTest::All(parts) => joined(parts, true),
        BranchTest::Any(parts) => joined(parts, false),
    }
}

fn won(side: Option<Side>, holds: bool) -> Phrase {
    let verb = if holds { "won" } else { "did not win" };
    match side {
        Some(Side::Rebel) => phrase!("the Rebels {}", verb),
        Some(Side::Imperial) => phrase!("the Imperial player {}", verb),
        Some(Side::Neutral) | None => phrase!(if holds { "nobody won" } else { "either side won" }),
    }
}

fn ended(ending: &str, holds: bool) -> Phrase {
    phrase!(
        "{} with {}",
        if holds { "ended" } else { "did not end" },
        Phrase::label(ending)
    )
}

fn recalled(outline: &Outline, recollection: &Recollection, holds: bool) -> Phrase {
    let not = |holds: bool| (!holds).then_some("not ");
    match recollection {
        Recollection::Played(id) => phrase!("{} has {}been played", title(outline, *id), not(holds)),
        Recollection::Won(id, None) if !holds => phrase!("{} has not ended with no winner", title(outline, *id)),
        Recollection::Won(id, side) => phrase!("{} {}", won(*side, holds), title(outline, *id)),
        Recollection::Ended(id, ending, _) => phrase!("{} {}", title(outline, *id), ended(ending, holds)),
        Recollection::Compare(name, comparison, number) => {
            let comparison = if holds { *comparison } else { comparison.negated() };
            if is_flag(outline, name) {
                return phrase!(
                    "“{}” is {}ticked in the log",
                    spoken(name),
                    not(comparison.holds(1, *number))
                );
            }
            let bound = match comparison {
                Comparison::Equal => phrase!("{}", number),
                Comparison::Unequal => phrase!("not {}", number),
                Comparison::Less => phrase!("less than {}", number),
                Comparison::AtMost => phrase!("{} or less", number),
                Comparison::More => phrase!("more than {}", number),
                Comparison::AtLeast => phrase!("{} or more", number),
            };
            phrase!("{} is {}", counter(name), bound)
        }
    }
}

fn counter(name: &str) -> Phrase {
    match Tally::all().find(|tally| words::same(tally.word(), name)) {
        Some(Tally::RebelWins) => phrase!("the number of missions that the Rebels have won"),
        Some(Tally::ImperialWins) => phrase!("the number of missions that the Imperial player has won"),
        Some(Tally::Boons) => phrase!("the number of Boons"),
        Some(Tally::Banes) => phrase!("the number of Banes"),
        None => phrase!("“{}” in the log", spoken(name)),
    }
}
