//! The dials that are Imperial groups: whether one is elite, and whether an initial one is there at all.

use super::deciding::within;
use super::{Ladder, Setting};
use crate::finding::Span;
use crate::model::{Card, Mission, Side};
use crate::syntax::{Node, Rule};
use crate::tuning::draft::Draft;

const SIZE_OF_A_REGRADING: f64 = 0.35;
const SIZE_OF_A_REMOVAL: f64 = 0.6;

pub(super) fn ladders(items: &[Node], draft: &Draft) -> Vec<Ladder> {
    let mission = draft.mission();
    let setups = items.iter().filter(|item| item.rule == Rule::setup);
    let lines = setups.flat_map(|setup| [within(setup, Rule::initial), within(setup, Rule::reserved)].concat());

    let mut ladders = Vec::new();
    for line in lines {
        let Some(group) = mission.setup.groups.iter().find(|group| group.span == line.span) else {
            continue;
        };
        let card = mission.card(group.card);
        let Some(profile) = &card.figure else { continue };
        // A villain, or a figure of the author's own, is part of the story.
        if profile.side() != Side::Imperial || profile.unique || card.set.is_none() {
            continue;
        }

        ladders.extend(regrading(line, card, profile.elite, mission));
        if line.rule == Rule::initial && group.name.is_none() {
            let fault = format!("the initial {} group is one too many", card.title());
            let span = crate::syntax::whole_line(line.span, draft.source());
            ladders.push(ladder(span, String::new(), SIZE_OF_A_REMOVAL, Side::Rebel, fault));
        }
    }
    ladders
}

fn regrading(line: &Node, card: &Card, is_elite: bool, mission: &Mission) -> Option<Ladder> {
    let is_other_grade = |other: &Card| {
        other.name == card.name && other.figure.as_ref().is_some_and(|profile| profile.elite != is_elite)
    };
    mission.catalog.ids().find(|&id| is_other_grade(mission.card(id)))?;

    let name = line.find(Rule::card_name)?;
    let string = name.find(Rule::string)?;
    let (text, helps, strength) = if is_elite {
        (string.text.to_owned(), Side::Rebel, "strong")
    } else {
        (format!("elite {}", string.text), Side::Imperial, "weak")
    };
    let fault = format!("the {} group is too {strength}", card.title());
    Some(ladder(
        name.span.to(string.span),
        text,
        SIZE_OF_A_REGRADING,
        helps,
        fault,
    ))
}

fn ladder(span: Span, text: String, size: f64, helps: Side, fault: String) -> Ladder {
    Ladder {
        settings: vec![Setting { span, text, size }],
        probe: 0,
        helps: Some(helps),
        is_clock: false,
        fault,
    }
}
