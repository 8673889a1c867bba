//! A summary as JSON, for scripts. It holds no timings, so that equal runs compare equal.

use super::armies;
use super::doubts::Doubt;
use super::summary::{Row, Summary};
use crate::model::CardId;
use crate::simulate::SubjectKind;
use serde_json::{Value, json};

pub(crate) fn json(summary: &Summary) -> Value {
    let tally = &summary.tally;
    let counts = |wanted| by_name(summary, |kind| kind == wanted, |row| json!(row.count));

    let mut all = json!({
        "mission": summary.mission.title,
        "threat_level": summary.lineup.threat_level,
        "seed": summary.seeds.start,
        "heroes": heroes(summary),
        "imperial_upgrades": card_names(summary, &summary.lineup.side_cards),
        "doubts": summary.doubts.iter().map(Doubt::json).collect::<Vec<_>>(),
        "can_judge": summary.can_judge(),
        "games": tally.games,
        "rebel_wins": tally.rebel_wins,
        "imperial_wins": tally.imperial_wins,
        "draws": tally.draws,
        "unfinished": tally.unfinished(),
        "decisions": tally.decisions,
        "rebel_win_rate": summary.can_judge().then(|| summary.win_rate()),
        "endings": by_name(summary, SubjectKind::is_ending, |row| row.count.games.into()),
        "ending_details": by_name(summary, SubjectKind::is_ending, ending_details),
        "events": counts(SubjectKind::Event),
        "interactions": counts(SubjectKind::Interaction),
        "options": counts(SubjectKind::Option),
        "never": never(summary),
        "rounds": rounds(summary),
        "unfinished_reasons": unfinished_reasons(summary),
        "left_out": {
            "manual_rules": summary.manual_rules,
            "unplayed_abilities": summary.unplayed_abilities(),
            "chance_options": summary.chance_options,
        },
    });
    if summary.mission.has_armies {
        all["armies"] = armies::json(summary);
    }
    all
}

/// An object with a field for each row of the wanted kinds.
fn by_name(summary: &Summary, is_wanted: impl Fn(SubjectKind) -> bool, value: impl Fn(&Row) -> Value) -> Value {
    let rows = summary.rows().filter(|row| is_wanted(row.kind));
    rows.map(|row| (row.name, value(&row))).collect()
}

fn ending_details(row: &Row) -> Value {
    let rounds: Value = row
        .rounds
        .iter()
        .map(|(round, games)| (round.to_string(), games))
        .collect();
    json!({ "first_seed": row.count.first_seed, "rounds": rounds })
}

fn card_names(summary: &Summary, cards: &[CardId]) -> Value {
    cards.iter().map(|&id| summary.mission.card(id).name.as_str()).collect()
}

fn heroes(summary: &Summary) -> Value {
    let heroes = summary.lineup.heroes.iter().map(|member| {
        let name = &summary.mission.card(member.hero).name;
        json!({ "name": name, "upgrades": card_names(summary, &member.cards) })
    });
    heroes.collect()
}

fn never(summary: &Summary) -> Value {
    let rows = summary.rows().filter(|row| row.count.games == 0);
    rows.map(|row| json!({ "kind": row.kind.word(), "title": row.name }))
        .collect()
}

fn rounds(summary: &Summary) -> Value {
    let rounds = (1..).zip(&summary.tally.rounds).map(|(round, totals)| {
        let mean = |total: u64| (total as f64 / totals.games as f64 * 100.0).round() / 100.0;
        json!({
            "round": round,
            "games": totals.games,
            "wounded_heroes": mean(totals.wounded_heroes),
            "threat": mean(totals.threat),
            "imperial_figures": mean(totals.imperial_figures),
        })
    });
    rounds.collect()
}

fn unfinished_reasons(summary: &Summary) -> Value {
    summary
        .stoppages()
        .map(|(reason, count)| json!({ "reason": reason, "games": count.games, "first_seed": count.first_seed }))
        .collect()
}
