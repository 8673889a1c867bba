//! `import`, on small Imperial Commander 2 missions written for these tests.

mod figures;
mod phrasings;
mod prose;
mod trust;

use crate::common::{Holotable, merged};
use serde_json::{Value, json};

fn guid(number: u32) -> String {
    format!("{number:08}-0000-0000-0000-000000000000")
}

/// Its buttons are labels, each with the event that it calls.
fn state(is_active: bool, text: &str, buttons: &[(&str, u32)]) -> Value {
    json!({"isActive": is_active, "theText": text, "buttonActions": labelled(buttons)})
}

fn labelled(buttons: &[(&str, u32)]) -> Value {
    buttons
        .iter()
        .map(|&(label, event)| json!({"buttonText": label, "eventGUID": guid(event)}))
        .collect()
}

fn entity(id: u32, name: &str, kind: u8, (x, y): (i32, i32), state: Value) -> Value {
    json!({"GUID": guid(id), "name": name, "entityType": kind, "entityPosition": format!("{},{}", x * 10, y * 10),
        "mapSectionOwner": guid(if y < 4 { 1 } else { 2 }), "entityProperties": state})
}

fn event(id: u32, name: &str, text: &str, actions: Value) -> Value {
    json!({"GUID": guid(id), "name": name, "eventText": text, "behaviorAll": true, "additionalTriggers": [],
        "eventActions": actions})
}

fn waits_for(trigger: u32, value: i32) -> Value {
    json!({"additionalTriggers": [{"triggerGUID": guid(trigger), "triggerValue": value}]})
}

fn change(entity: u32, state: Value) -> Value {
    json!({"eventActionType": 15, "entitiesToModify": [{"sourceGUID": guid(entity), "entityProperties": state}]})
}

fn count_up(trigger: u32) -> Value {
    json!({"eventActionType": 3, "triggerList": [{"triggerGUID": guid(trigger), "setValue": -1, "modifyValue": 1}]})
}

fn end() -> Value {
    json!({"eventActionType": 0, "endMission": true})
}

fn section(id: u32, name: &str, tile: &str, y: i32) -> Value {
    let tile = json!({"GUID": guid(id + 5), "entityType": 0, "expansion": 0, "tileID": tile, "tileSide": "A",
        "entityPosition": format!("0,{}", y * 10)});
    json!({"GUID": guid(id), "name": name, "invisibleUntilActivated": id > 1, "mapTiles": [tile], "triggers": [],
        "missionEvents": []})
}

/// A yard with a vault to the south of it. Events 50 and 51 start the mission and lose it.
fn mission(entities: Vec<Value>, events: Vec<Value>) -> Value {
    let entrance = merged(
        entity(10, "Entrance", 5, (1, 0), state(true, "", &[])),
        json!({"Width": 1, "Height": 1}),
    );
    let xp = json!({"eventActionType": 24, "xpToAdd": 1});
    let lost = event(51, "Out of time", "", json!([xp, end()]));
    let lost = merged(lost, json!({"useAllHeroesWounded": true, "behaviorAll": false}));

    json!({
        "missionProperties": {"missionName": "Cold Storage", "missionType": 1, "missionInfo": "", "roundLimit": 5,
            "roundLimitEvent": guid(51), "startingEvent": guid(50), "useFixedAlly": 1, "useBannedAlly": 1},
        "mapSections": [section(1, "Yard", "8", 0), section(2, "Section 2 - Vault", "25", 4)],
        "mapEntities": ([vec![entrance], entities].concat()),
        "globalEvents": ([events, vec![lost]].concat()),
        "globalTriggers": [{"GUID": guid(30), "name": "Locks", "maxValue": -1}],
    })
}

fn gone() -> Value {
    state(false, "", &[])
}

/// A door, a crate, a terminal to slice and a pump to destroy, as the app's own missions make them.
fn heist() -> Value {
    let entities = vec![
        entity(11, "Door", 6, (1, 3), state(false, "A door.", &[("{A} Open", 52)])),
        entity(12, "Crate1", 2, (0, 1), state(true, "A crate.", &[("{A} Open", 53)])),
        entity(
            13,
            "T1",
            1,
            (1, 5),
            state(true, "{-} A hero can slice it ({I}).", &[("{A} Slice", 54)]),
        ),
        entity(
            14,
            "Pump",
            4,
            (2, 5),
            state(true, "(Health: *2*, Defense: 1 {G})", &[("Destroy", 56)]),
        ),
        entity(15, "DP Green", 3, (2, 6), state(true, "", &[])),
        entity(16, "DP Officer", 3, (3, 1), gone()),
    ];

    let officer = json!({"cardID": "DG004", "pointList": [{"GUID": guid(16)}], "customText": "{A} Hide."});
    merged(
        mission(entities, heist_events()),
        json!({"initialDeploymentGroups": [officer]}),
    )
}

fn heist_events() -> Vec<Value> {
    let guards = json!({"eventActionType": 6, "deploymentGroup": "DG003", "canBeDefeated": true, "canRedeploy": true,
        "canReinforce": true, "deploymentPoint": 1, "showMod": true, "modification": "+1 {G}",
        "enemyGroupData": {"pointList": [{"GUID": guid(15)}]}});
    let show = json!({"eventActionType": 14, "mapSection": guid(2)});
    let loot = json!([change(12, gone()), {"eventActionType": 25, "creditsToModify": 50},
        {"eventActionType": 30, "medpacsToModify": 1}]);
    let test = json!({"eventActionType": 20, "theText": "Test {I}. Enter the number of successes.",
        "inputList": [{"fromValue": 0, "toValue": 1, "theText": "It holds."}], "failEventGUID": guid(55)});
    let pay = json!([{"eventActionType": 24, "xpToAdd": 1}, {"eventActionType": 30, "earnedAllies": ["A005"]}, end(),
        {"eventActionType": 16, "theText": "Never shown."}]);

    vec![
        event(
            50,
            "Briefing",
            "It is <i>cold</i>. Locks: &locks&.\r\n\r\n{-} Ice deals *1* {H}.",
            json!([]),
        ),
        event(
            52,
            "Door opens",
            "",
            json!([change(11, state(true, "", &[])), show, guards]),
        ),
        event(53, "Crate opened", "Socks.\r\nDraw a supply card.", loot),
        merged(event(54, "Slicing", "", json!([test])), json!({"isRepeatable": true})),
        event(55, "Sliced", "", json!([count_up(30), change(13, gone())])),
        event(56, "Pump destroyed", "", json!([count_up(30), change(14, gone())])),
        merged(event(57, "End - Rebels win", "", pay), waits_for(30, 2)),
        event(58, "Leftover", "Nothing calls this.", json!([])),
    ]
}

/// A Rebel mission token in the yard.
fn token(id: u32, name: &str, at: (i32, i32), text: &str, buttons: &[(&str, u32)]) -> Value {
    entity(id, name, 4, at, state(true, text, buttons))
}

fn highlight(id: u32, name: &str, at: (i32, i32), colour: &str) -> Value {
    let state = merged(state(true, "", &[]), json!({"entityColor": colour}));
    merged(entity(id, name, 5, at, state), json!({"Width": 1, "Height": 1}))
}

fn start(text: &str, actions: Value) -> Value {
    event(50, "Start", text, actions)
}

/// Event 60, with which the Rebels win.
fn victory() -> Value {
    event(60, "Rebels win", "", json!([end()]))
}

/// A mission whose test is not about its ends. The Rebels win by holding out, and a bell counts up "Locks".
fn sandbox(mut entities: Vec<Value>, mut events: Vec<Value>) -> Value {
    entities.push(token(19, "Bell", (2, 0), "A bell.", &[("{A} Ring", 63)]));
    events.push(event(63, "Rung", "", json!([count_up(30)])));
    events.push(merged(victory(), json!({"useStartOfRound": true, "startOfRound": 5})));
    mission(entities, events)
}

/// Event 61, which asks at the end of each round, and wins if the answer is yes.
fn asks(question: &str) -> Value {
    let buttons = labelled(&[("Yes", 60), ("No", 0)]);
    let ask = json!([{"eventActionType": 5, "theText": question, "buttonList": buttons}]);
    let each_round = json!({"useEndOfEachRound": true, "isRepeatable": true});
    merged(event(61, "Asking", "", ask), each_round)
}

/// Deploys a group to the point 15. Its defeat calls the event `on_defeat`.
fn deploy(card: &str, on_defeat: u32) -> Value {
    json!({"eventActionType": 6, "deploymentGroup": card, "canBeDefeated": true, "canRedeploy": true,
        "canReinforce": true, "deploymentPoint": 1,
        "enemyGroupData": {"pointList": [{"GUID": guid(15)}], "defeatedEvent": guid(on_defeat)}})
}

fn point(at: (i32, i32)) -> Value {
    entity(15, "DP Green", 3, at, state(true, "", &[]))
}

fn with_mission(mission: &Value) -> Holotable {
    Holotable::new().file("cold.json", mission.to_string())
}

/// Imports the mission, and holds it to the steps of a playtest.
#[track_caller]
fn plays(mission: &Value, steps: &str) -> String {
    let holotable = with_mission(mission);
    holotable.run("import cold.json").exits(0).says("It has no errors");
    holotable.run("fmt cold.mission --check").exits(0);

    let text = holotable.read("cold.mission");
    holotable.write(
        "cold.mission",
        format!("{text}playtest \"It plays\" {{\n{}\n}}\n", steps.replace("; ", "\n")),
    );
    holotable.run("test cold.mission").exits(0).says("1 passed");
    text
}

#[test]
fn common_patterns_become_built_in_forms() {
    let holotable = with_mission(&heist());
    insta::assert_snapshot!("summary", holotable.run("import cold.json").exits(0));
    insta::assert_snapshot!("mission", holotable.read("cold.mission"));
}

#[test]
fn an_import_can_be_won() {
    plays(
        &heist(),
        "expect threat == 6; place \"Jyn Odan\" at B4; \"Jyn Odan\" interacts with door-1; \
         expect count(elite-stormtrooper) == 3; remove imperials; place \"Jyn Odan\" at B5; \
         next roll blue 1, green 1; \"Jyn Odan\" interacts with t-1; expect locks == 1; expect no ending; \
         pump suffers 6 damage; expect ending \"End - Rebels win\"",
    );
}

#[test]
fn an_end_that_both_sides_reach_remembers_who_won() {
    let ask = json!([{"eventActionType": 5, "theText": "Done?", "buttonList": labelled(&[("Yes", 54), ("No", 54)])}]);
    let events = vec![
        merged(event(52, "Rebels win", "", ask.clone()), waits_for(30, 1)),
        merged(
            event(53, "Imperial victory", "", ask),
            json!({"useEndOfRound": true, "endOfRound": 1}),
        ),
        event(54, "Tidy up", "", json!([end()])),
    ];

    let mission = mission(
        vec![],
        [events, vec![event(50, "Start", "{-} Go.", json!([]))]].concat(),
    );
    plays(&mission, "set locks to 1; expect ending \"Tidy up (Rebels win)\"");
    plays(&mission, "end round; expect ending \"Tidy up (Empire wins)\"");
}

#[test]
fn a_counter_that_is_stepped_each_round_takes_one_step() {
    let step = |id, value| {
        let step = merged(
            event(id, "Tick", "{-} Tick.", json!([count_up(30)])),
            waits_for(30, value),
        );
        merged(step, json!({"useEndOfEachRound": true}))
    };
    plays(
        &mission(vec![], vec![step(52, 0), step(53, 1)]),
        "end round; expect locks == 1; end round; expect locks == 2",
    );
}

#[test]
fn counters_set_off_only_what_they_would_in_the_app() {
    let set = |changes: &[(u32, i32)]| {
        let list: Value = changes
            .iter()
            .map(|&(id, value)| json!({"triggerGUID": guid(id), "setValue": value}))
            .collect();
        json!({"eventActionType": 3, "triggerList": list})
    };

    let both = |id, name, (other, locks): (u32, i32), actions| {
        let waits =
            json!([{"triggerGUID": guid(other), "triggerValue": 1}, {"triggerGUID": guid(30), "triggerValue": locks}]);
        merged(
            event(id, name, "{-} Click.", actions),
            json!({"additionalTriggers": waits}),
        )
    };

    let start = json!([
        set(&[(31, 1)]),
        set(&[(30, 1), (31, 0)]),
        set(&[(32, 1)]),
        set(&[(32, 0)])
    ]);

    let events = vec![
        event(50, "Start", "", start),
        both(52, "Half way", (31, 1), json!([])),
        both(53, "First", (32, 1), json!([count_up(30)])),
        both(54, "Second", (32, 2), json!([])),
    ];

    let counters = [(30, "Locks"), (31, "Armed"), (32, "Pulse")]
        .map(|(id, name)| json!({"GUID": guid(id), "name": name, "maxValue": -1}));
    plays(
        &merged(mission(vec![], events), json!({"globalTriggers": counters})),
        "expect not \"Half way\" fired; expect \"First\" fired; expect not \"Second\" fired",
    );
}

#[test]
fn the_limit_moves_and_a_countdown_expires() {
    let clocks = json!([{"eventActionType": 28, "roundLimitModifier": -2},
        {"eventActionType": 29, "countdownTimer": 1, "countdownTimerName": "fuse", "eventGUID": guid(52)}]);
    let events = vec![
        event(50, "Start", "{-} Go.", clocks),
        event(52, "Bang", "Bang.", json!([])),
    ];

    plays(
        &mission(vec![], events),
        "end round; expect not \"Bang\" fired; end round; expect \"Bang\" fired; expect no ending; end round; \
         expect ending \"Out of time\"",
    );
}

#[test]
fn swapped_buttons_draws_and_a_custom_group_play() {
    let lever = entity(13, "Lever", 4, (1, 1), state(true, "A lever.", &[("{A} Pull", 52)]));
    let draw = json!({"eventActionType": 19, "eventGroupGUID": guid(40)});
    let beast = json!({"eventActionType": 21, "customType": 2, "groupSize": 1, "groupHealth": 2, "groupSpeed": 3,
        "useThreatMultiplier": true, "groupAttack": "2Red", "groupDefense": "1White", "attackType": 1,
        "surges": "{B}: Pierce 2\r\n{B}: Sing", "canBeDefeated": true,
        "enemyGroupData": {"cardID": guid(99), "cardName": "Nexu", "defeatedTrigger": guid(30)}});

    let events = vec![
        event(50, "Start", "{-} Go.", json!([])),
        event(
            52,
            "Pulled",
            "",
            json!([change(13, state(true, "Pulled.", &[("{A} Push", 53)]))]),
        ),
        event(53, "Pushed", "", json!([draw])),
        event(54, "Beast", "", json!([beast])),
        merged(event(55, "Victory", "", json!([end()])), waits_for(30, 1)),
    ];

    let groups =
        json!({"eventGroups": [{"GUID": guid(40), "name": "Pit", "isUnique": true, "missionEvents": [guid(54)]}]});
    let text = plays(
        &merged(mission(vec![lever], events), groups),
        "place \"Gaarkhan\" at B2; \"Gaarkhan\" interacts with lever; expect no nexu; \
         \"Gaarkhan\" interacts with lever; expect health of nexu == 6; defeat nexu; expect ending \"Victory\"",
    );

    assert!(
        text.contains("To do: The card \"Nexu (custom)\" lacks: surge : Sing"),
        "{text}"
    );
}

#[test]
fn awkward_names_places_and_ids_still_compile() {
    let names = [
        "",
        "a1",
        "Hero",
        "heroes",
        "7",
        "\"\\{}",
        "when",
        "Chance",
        "名前",
        "x\u{1b}[2J",
    ];

    let token = |(id, name)| entity(id, name, 4, (-40, 1), state(true, name, &[(name, id + 100)]));
    let called = |(id, name): (u32, _)| event(id + 100, name, name, json!([count_up(30), count_up(77)]));
    let mut events: Vec<Value> = (100..).zip(names).map(called).collect();
    events.push(event(50, "Start", "{-} Go \"\"\" {oops &Nobody&", json!([])));

    let mut entities: Vec<Value> = (100..).zip(names).map(token).collect();
    entities.push(entity(
        11,
        "Door",
        6,
        (30, 0),
        state(false, "Far.", &[("{A} Open", 200)]),
    ));
    let groups =
        json!({"initialDeploymentGroups": [{"cardID": "DG999", "cardName": "Nexu (Elite)"}, {"cardID": "DG998"}]});

    let text = plays(
        &merged(mission(entities, events), groups),
        "expect count(tokens) == 11; expect count(imperials) == 2",
    );
    assert!(text.contains("reserved elite \"Nexu\""), "{text}");
}

#[test]
fn a_file_is_replaced_only_by_force_and_never_the_original() {
    let holotable = with_mission(&heist()).file("cold.mission", "my work");
    holotable.run("import cold.json").exits(2).says("--force");
    assert_eq!(holotable.read("cold.mission"), "my work");
    holotable
        .run("import cold.json -o cold.json --force")
        .exits(2)
        .says("its original");
    holotable.run("import cold.json --force").exits(0);
    assert!(holotable.read("cold.mission").contains("mission \"Cold Storage\""));
}

#[test]
fn what_is_not_a_mission_writes_nothing() {
    let bare = merged(heist(), json!({"mapSections": []}));
    let holotable = with_mission(&bare)
        .file("other.json", "{\"a\": 1}")
        .file("cut.json", "{\"mapSections\": [");

    holotable.run("import cold.json").exits(1).says("no tile");
    holotable
        .run("import other.json")
        .exits(1)
        .says("not an Imperial Commander 2 mission");
    holotable.run("import cut.json").exits(1).says("cut.json:1");
    holotable.run("import missing.json").exits(2);
    assert_eq!(holotable.file_names(), ["cold.json", "cut.json", "other.json"]);
}

#[test]
fn a_tile_that_is_lifted_may_be_laid_again() {
    let source = |effect: &str| {
        format!(
            "mission \"M\"\nmap {{\ntile core-29B at A1 as one\ntile core-29B at H1 as two concealed\nentrance at A1\n}}\n\
             event \"Swap\" when round 2 starts {{\n{effect}\nreveal two\nmanual \"Walk over.\"\n}}\n\
             ending \"E\" when round 3 ends {{ rebels win }}\n"
        )
    };

    let holotable = Holotable::new()
        .file("swapped.mission", source("conceal one"))
        .file("lifted.mission", source("next time each round ends { conceal one }"))
        .file("both.mission", source(""));
    let found = holotable.run("check swapped.mission --format json").findings();
    assert!(!found.contains(&"component-limit".to_owned()), "{found:?}");
    holotable.run("check lifted.mission").exits(0).says("component-limit");
    holotable.run("check both.mission").exits(1).says("component-limit");
}
