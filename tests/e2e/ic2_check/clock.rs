//! Clocks that may let the mission go on.

use super::draft::{Draft, button, end, guid, in_round, set, waits_for};
use crate::common::merged;
use insta::assert_snapshot;
use serde_json::{Value, json};

/// It has no round limit. A button ends it, and another sets the alarm.
fn unlimited() -> Draft {
    let buttons = [button("Escape", 1), button("Smash", 2)];
    let properties = json!({ "theText": "A console.", "buttonActions": buttons });
    Draft::new()
        .property("roundLimit", -1)
        .property("roundLimitEvent", guid(0))
        .trigger(9, "Alarm", json!({}))
        .entity(20, "Console", 4, "0,0", properties)
        .event(2, "Smashed", json!({}), [set(9, 1)])
}

fn in_round_six_with_alarm(value: i32) -> Value {
    merged(in_round(6), waits_for(&[(9, value)]))
}

#[test]
fn a_mission_needs_no_clock() {
    unlimited().is_clean();
}

#[test]
fn a_last_round_with_a_condition_may_pass() {
    let strings = unlimited().event(3, "Too late", in_round_six_with_alarm(1), [end()]);
    assert_snapshot!(strings.check().exits(0));

    let either = merged(in_round_six_with_alarm(1), json!({ "behaviorAll": false }));
    unlimited().event(3, "Too late", either, [end()]).is_clean();
    let both_ways = strings.clone().event(4, "Dawn", in_round_six_with_alarm(0), [end()]);
    both_ways.is_clean();
    strings.event(4, "Dawn", in_round(8), [end()]).is_clean();
}

#[test]
fn a_round_limit_must_lead_to_an_ending() {
    let limited = unlimited().property("roundLimit", 6);
    assert_eq!(limited.findings(), ["no-round-limit: Small"]);

    let calling = limited.property("roundLimitEvent", guid(3));
    calling.clone().event(3, "Dusk", json!({}), [end()]).is_clean();
    let idle = calling.clone().event(3, "Dusk", json!({}), []);
    assert_eq!(idle.findings(), ["no-round-limit: Dusk"]);

    let handover = calling
        .trigger(8, "Late", json!({}))
        .event(3, "Dusk", json!({}), [set(8, 1)]);
    let plain = handover.clone().event(4, "Lost", waits_for(&[(8, 1)]), [end()]);
    plain.is_clean();
    let guarded = handover.event(4, "Lost", waits_for(&[(8, 1), (9, 1)]), [end()]);
    assert_eq!(guarded.findings(), ["no-round-limit: Dusk"]);
}

#[test]
fn advancing_the_round_can_step_over_the_last() {
    let skip = json!({ "eventActionType": 0, "incRoundCounter": true });
    let draft = unlimited()
        .event(3, "Too late", in_round(6), [end()])
        .event(4, "Delay", waits_for(&[(9, 1)]), [skip]);
    assert_eq!(draft.findings(), ["no-round-limit: Too late"]);
}
