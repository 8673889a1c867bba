//! What can happen in a mission, by the app's rules.

use super::draft::{Draft, add, button, change_entity, end, guid, in_round, repeatable, set, waits_for};
use crate::common::merged;
use insta::assert_snapshot;
use serde_json::{Value, json};

fn terminal(text: &str, buttons: Value) -> Draft {
    Draft::new().entity(
        20,
        "Console",
        1,
        "0,0",
        json!({ "theText": text, "buttonActions": buttons }),
    )
}

#[test]
fn a_counter_must_equal_its_value() {
    let counter = Draft::new().trigger(9, "Alarm", json!({}));
    let twice = counter
        .clone()
        .event(2, "A", in_round(1), [add(9, 2)])
        .event(3, "B", in_round(2), [add(9, 2)]);

    twice.clone().event(4, "Four", waits_for(&[(9, 4)]), []).is_clean();
    assert_snapshot!(twice.event(4, "Three", waits_for(&[(9, 3)]), []).check().exits(0));

    let often = counter.event(2, "A", repeatable(json!({ "useEndOfEachRound": true })), [add(9, -2)]);
    let often = often
        .event(3, "Even", waits_for(&[(9, -40)]), [])
        .event(4, "Odd", waits_for(&[(9, -3)]), []);
    assert_eq!(
        often.event(5, "Up", waits_for(&[(9, 2)]), []).findings(),
        ["unreachable-event: Odd", "unreachable-event: Up"]
    );
}

#[test]
fn a_cap_or_a_reset_holds_a_counter_down() {
    let fired = |more| {
        let draft = terminal("A console.", json!([{ "triggerGUID": guid(9) }])).trigger(9, "Uses", more);
        draft
            .event(2, "Once", waits_for(&[(9, 1)]), [])
            .event(3, "Twice", waits_for(&[(9, 2)]), [])
    };

    fired(json!({})).is_clean();
    fired(json!({ "maxValue": 1 })).check().says("\"Uses\" stops at 1");
    assert_eq!(
        fired(json!({ "useReset": true })).findings(),
        ["unreachable-event: Twice"]
    );
}

#[test]
fn setting_a_trigger_does_not_fire_it() {
    let draft =
        Draft::new()
            .trigger(9, "Alarm", json!({ "eventGUID": guid(3) }))
            .event(2, "Set", in_round(1), [set(9, 1)]);
    draft
        .event(3, "Ring", json!({}), [])
        .check()
        .says("setting its value is not firing");
}

#[test]
fn conditions_that_never_hold_together_strand_an_event() {
    let both = merged(in_round(2), json!({ "useStartOfEachRound": true }));
    let draft = Draft::new().event(2, "Both", both.clone(), []).event(
        3,
        "Either",
        merged(both, json!({ "behaviorAll": false })),
        [],
    );

    let draft = draft.event(
        4,
        "Late",
        merged(in_round(2), json!({ "isEndOfCurrentRound": true })),
        [],
    );
    assert_eq!(draft.findings(), ["unreachable-event: Both", "unreachable-event: Late"]);
}

#[test]
fn the_end_discards_the_event_and_the_queue() {
    let reward = json!({ "eventActionType": 24, "displayName": "Modify XP", "xpToAdd": 1 });
    let draft = Draft::new()
        .trigger(9, "Won", json!({}))
        .event(2, "Win", in_round(1), [set(9, 1), end(), reward]);
    assert_snapshot!(draft.event(3, "Cheer", waits_for(&[(9, 1)]), []).check().exits(0));
}

#[test]
fn a_mission_that_cannot_end_is_an_error() {
    assert_snapshot!(Draft::new().property("roundLimit", -1).check().exits(1));
}

#[test]
fn a_long_chain_of_stranded_events_is_one_finding() {
    let link = |draft: Draft, n: u32| {
        let question = json!({ "eventActionType": 5, "theText": "Go on?", "buttonList": [button("Yes", n + 1)] });
        draft.event(n, &format!("E{n}"), json!({}), [question])
    };
    assert_eq!((2..3000).fold(Draft::new(), link).findings(), ["unreachable-event: E2"]);
}

#[test]
fn only_a_reference_that_the_app_reads_dangles() {
    let group = json!({ "cardName": "Nexu", "pointList": [{ "GUID": guid(77) }] });
    Draft::new().push("reservedDeploymentGroups", group.clone()).is_clean();
    assert_eq!(
        Draft::new().push("initialDeploymentGroups", group).findings(),
        ["dangling-reference: Nexu"]
    );

    let hide = || [change_entity(77, json!({ "name": "Crate 4", "isActive": false }))];
    assert_eq!(
        Draft::new().event(2, "Spare", json!({}), hide()).findings(),
        ["unreachable-event: Spare"]
    );
    assert_snapshot!(Draft::new().event(2, "Loot", in_round(1), hide()).check().exits(0));

    let pool = json!({ "name": "Pool", "GUID": guid(8), "missionEvents": [guid(77)] });
    assert_eq!(
        Draft::new().push("eventGroups", pool).findings(),
        ["dangling-reference!: Pool"]
    );
}

#[test]
fn a_button_needs_a_prompt_and_a_purpose() {
    assert_snapshot!(terminal(" ", json!([button("Give up", 1)])).check().exits(0));
    terminal("A console.", json!([button("Give up", 1), button("Leave it", 0)])).is_clean();
    terminal("A console.", json!([button("Slice", 0)]))
        .check()
        .says("does nothing");
    terminal("A console.", vec![button("Give up", 1); 6].into())
        .check()
        .exits(1)
        .says("five buttons at most");

    let ranges = json!([{ "fromValue": 0, "toValue": -1 }, { "fromValue": 3, "toValue": 3, "eventGUID": guid(1) }]);
    let prompt = json!({ "eventActionType": 20, "theText": "How many?", "inputList": ranges });
    assert_eq!(
        Draft::new().event(2, "Test", in_round(1), [prompt]).findings(),
        ["dead-button: Test"]
    );
}

#[test]
fn a_sixth_button_breaks_the_whole_prompt() {
    let asking = |count: usize| {
        let mut buttons = vec![button("Wait", 0); count];
        buttons[0] = button("Run", 3);
        let question = json!({ "eventActionType": 5, "theText": "What now?", "buttonList": buttons });
        let draft = Draft::new().event(2, "Ask", in_round(1), [question]);
        draft.event(3, "Flight", json!({}), [])
    };

    asking(5).is_clean();
    assert_snapshot!(asking(6).check().exits(1));
}

#[test]
fn a_countdown_cannot_start_while_it_runs() {
    let timer = |rounds: i32| json!({ "eventActionType": 29, "countdownTimerName": "fuse", "countdownTimer": rounds, "eventGUID": guid(1) });
    let each_round = || repeatable(json!({ "useStartOfEachRound": true }));

    let twice = Draft::new().event(2, "Light", in_round(1), [timer(2), timer(3)]);
    assert_eq!(twice.findings(), ["duplicate-name: Light"]);
    let often = Draft::new().event(2, "Light", each_round(), [timer(2)]);
    assert_eq!(often.findings(), ["duplicate-name: Light"]);

    Draft::new().event(2, "Light", each_round(), [timer(0)]).is_clean();
    Draft::new()
        .event(2, "Light", each_round(), [timer(-1), timer(2)])
        .is_clean();
}

#[test]
fn an_empty_action_does_nothing_or_hangs() {
    let draft = |kind: u8| Draft::new().event(2, "Briefing", in_round(1), [json!({ "eventActionType": kind })]);
    for kind in [0, 3, 4, 10, 13, 14, 15, 19, 22, 23, 28, 30] {
        assert_eq!(draft(kind).findings(), ["no-op-action: Briefing"], "action {kind}");
    }

    assert_eq!(
        draft(2).property("startingEvent", guid(2)).findings(),
        ["no-op-action!: Briefing"]
    );
}

/// "Stop" is called first, so by default "Again" and "Tick" keep going in front of it.
fn endless_ticking() -> Draft {
    let tick = merged(
        repeatable(waits_for(&[(7, 1), (8, 1)])),
        json!({ "eventText": "Tick." }),
    );
    Draft::new()
        .trigger(7, "Running", json!({}))
        .trigger(8, "Turn", json!({}))
        .trigger(9, "Ticks", json!({}))
        .event(2, "Start", in_round(2), [set(7, 1), set(8, 1)])
        .event(3, "Stop", waits_for(&[(9, 1)]), [set(7, 0)])
        .event(4, "Tick", tick, [add(9, 1), set(8, 2)])
        .event(5, "Again", repeatable(waits_for(&[(8, 2)])), [set(8, 1)])
}

#[test]
fn the_order_of_the_queue_decides_a_loop() {
    assert_snapshot!(endless_ticking().check().exits(1));
    endless_ticking().property("useAlternateEventSystem", true).is_clean();
}

#[test]
fn a_cycle_that_the_players_can_leave_is_no_loop() {
    let ask = |answers: Value| [json!({ "eventActionType": 5, "theText": "Again?", "buttonList": answers })];
    let draft = |answers| {
        let there = Draft::new().event(2, "Ask", repeatable(in_round(1)), ask(json!([button("Yes", 3)])));
        there.event(3, "Ask again", repeatable(json!({})), ask(answers))
    };
    draft(json!([button("Yes", 2), button("No", 0)])).is_clean();
    assert_eq!(draft(json!([button("Yes", 2)])).findings(), ["event-loop!: Ask"]);
}
