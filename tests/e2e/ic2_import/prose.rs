//! The rules that an import reads from its original's text.

use super::*;

const PASS: &str = "next roll blue 1, green 1";
const FAIL: &str = "next roll blue 2, green 3";

#[test]
fn a_button_keeps_the_test_in_its_label() {
    let closed = state(false, "It is stuck.", &[("{A} ({K} or {I}) Open", 52)]);
    let opens = event(52, "Forced", "", json!([change(11, state(true, "", &[]))]));
    let mission = sandbox(vec![entity(11, "Gate", 6, (1, 3), closed)], vec![opens]);

    let attempt = "next pick tech; \"Jyn Odan\" interacts with gate";
    let text = plays(
        &mission,
        &format!(
            "place \"Jyn Odan\" at B4; {FAIL}; {attempt}; expect gate is closed; {PASS}; {attempt}; expect gate is open"
        ),
    );
    assert!(text.contains("actor tests strength or tech"), "{text}");
}

#[test]
fn a_test_is_harder_where_the_text_says_so() {
    let text = "A hero can interact with the safe ({I}) to crack it. \
                Apply -2 {B} to the results if there is an Imperial figure adjacent to the safe.";
    let safe = token(11, "Safe", (3, 1), text, &[("{A} Crack", 60)]);
    let events = vec![start("", json!([deploy("DG004", 0)])), victory()];

    let attempt = format!("{PASS}; \"Jyn Odan\" interacts with safe");
    plays(
        &mission(vec![safe, point((3, 2))], events),
        &format!(
            "place \"Jyn Odan\" at C2; {attempt}; expect no ending; remove imperials; {attempt}; \
             expect ending \"Rebels win\""
        ),
    );
}

#[test]
fn the_end_of_a_round_comes_before_threat() {
    let drain = json!([{"eventActionType": 4, "threatModifierType": 1, "fixedValue": -20}]);
    let drain = merged(
        event(52, "Drain", "", drain),
        json!({"useEndOfRound": true, "endOfRound": 1}),
    );
    let text = plays(&sandbox(vec![], vec![drain]), "end round; expect threat == 3");
    assert!(text.contains("when status phase starts if round == 1"), "{text}");
}

#[test]
fn paused_threat_falls_but_does_not_rise() {
    let resume = event(52, "Resume", "", json!([{"eventActionType": 0, "unpauseThreat": true}]));
    let events = vec![
        start("", json!([{"eventActionType": 0, "pauseThreat": true}])),
        merged(resume, waits_for(30, 1)),
    ];
    plays(
        &sandbox(vec![], events),
        "end round; expect threat == 6; decrease threat by 2; end round; expect threat == 4; set locks to 1; \
         end round; expect threat == 7",
    );
}

#[test]
fn only_the_carrier_of_a_token_escapes_with_it() {
    let way_out = "A hero carrying the ledger can escape through the gap.";
    let entities = vec![
        token(11, "Ledger", (3, 1), "A hero can retrieve it.", &[("{A} Retrieve", 52)]),
        token(12, "Gap", (0, 1), way_out, &[("Escape", 60)]),
    ];
    let events = vec![event(52, "Taken", "", json!([change(11, gone())])), victory()];
    let mission = mission(entities, events);

    let text = plays(
        &mission,
        "place \"Gaarkhan\" at A2; \"Gaarkhan\" strains to move; expect illegal \"Gaarkhan\" interacts with gap; \
         place \"Jyn Odan\" at D2; \"Jyn Odan\" interacts with ledger; \"Jyn Odan\" moves to B2; \
         \"Jyn Odan\" interacts with gap; expect ending \"Rebels win\"",
    );
    insta::assert_snapshot!("carrying", text);
}

#[test]
fn a_thing_that_only_the_text_hands_over_can_be_carried() {
    let lock = "A hero carrying the pass can interact with the lift to leave.";
    let entities = vec![
        token(11, "Desk", (3, 1), "A desk.", &[("{A} Search", 52)]),
        token(12, "Lift", (0, 1), lock, &[("{A} Leave", 60)]),
    ];
    let events = vec![event(52, "Found", "You are carrying the pass.", json!([])), victory()];

    plays(
        &mission(entities, events),
        "place \"Jyn Odan\" at D2; \"Jyn Odan\" interacts with desk; place \"Gaarkhan\" at A2; \
         expect illegal \"Gaarkhan\" interacts with lift; place \"Jyn Odan\" at A3; \
         \"Jyn Odan\" interacts with lift; expect ending \"Rebels win\"",
    );
}

#[test]
fn a_token_is_pushed_to_where_a_question_asks_for_it() {
    let rule = "{-} Once per activation, a hero adjacent to the cart can suffer 1 {C} to push it 2 spaces.";
    let entities = vec![token(11, "Cart", (1, 1), "", &[]), highlight(12, "Dock", (3, 1), "Red")];
    let events = vec![
        start(rule, json!([])),
        asks("Is the laden cart on the Dock (red highlight)?"),
        victory(),
    ];
    let mission = mission(entities, events);

    let text = plays(
        &mission,
        "end round; expect no ending; place cart at D2; end round; expect ending \"Rebels win\"",
    );
    insta::assert_snapshot!("pushing", text);

    let holotable = Holotable::new().file("cold.mission", text);
    holotable
        .run("solve cold.mission")
        .exits(0)
        .says("(\"Push\")")
        .never_says("on trust");
}

#[test]
fn terminals_are_destroyed_and_shielded_by_their_guards() {
    let text = "A Rebel figure can attack the mast (Health: *1*+1, Defense: 1 {G}). \
                Apply +1 {G} to the defense results if it is adjacent to 1 or more Imperial figures.";
    let mast = entity(11, "Mast", 1, (3, 1), state(true, text, &[("Destroy", 60)]));

    let text = plays(
        &mission(
            vec![mast, point((0, 1))],
            vec![start("", json!([deploy("DG004", 0)])), victory()],
        ),
        "mast suffers 3 damage; expect no ending; mast suffers 1 damage; expect ending \"Rebels win\"",
    );
    let rule = "rule while mast defends if any mast is adjacent to imperial { apply +1 block }";
    assert!(text.contains(rule), "{text}");
}

#[test]
fn tokens_bar_slow_and_shorten_the_way() {
    let rules = "{-} The hedge is blocking terrain.\n\
                 {-} Rebel figures must spend 9 movement points to enter a space containing the bog.\n\
                 {-} A figure can move from a burrow to another burrow of the same color.";
    let entities = vec![
        token(11, "Hedge", (0, 1), "", &[]),
        token(12, "Bog", (3, 1), "", &[]),
        token(13, "Burrow 1", (0, 2), "", &[]),
        token(14, "Burrow 2", (3, 2), "", &[]),
    ];
    plays(
        &sandbox(entities, vec![start(rules, json!([]))]),
        "expect any burrow-1 is adjacent to burrow-2; expect illegal \"Gaarkhan\" moves to A2; \
         expect illegal \"Gaarkhan\" moves to D2; discard hedge; \"Gaarkhan\" moves to A2",
    );
}

#[test]
fn a_rule_about_doors_begins_when_it_is_stated() {
    let rule = "{-} A door adjacent to a Rebel figure does not block his movement or line of sight.";
    let show = json!([{"eventActionType": 14, "mapSection": guid(2)}]);
    let events = vec![
        start("{-} Go.", show),
        merged(event(52, "Override", rule, json!([])), waits_for(30, 1)),
    ];
    plays(
        &sandbox(vec![entity(11, "Gate", 6, (1, 3), gone())], events),
        "place \"Jyn Odan\" at B4; expect illegal \"Jyn Odan\" moves to B5; set locks to 1; \"Jyn Odan\" moves to B5",
    );
}

#[test]
fn a_door_that_only_the_text_opens_is_opened_with_its_room() {
    let show = json!([{"eventActionType": 14, "mapSection": guid(2)}]);
    let events = vec![merged(
        event(52, "Power", "{-} The door opens.", show),
        waits_for(30, 1),
    )];
    plays(
        &sandbox(vec![entity(11, "Gate", 6, (1, 3), gone())], events),
        "expect gate is closed; set locks to 1; expect gate is open",
    );
}

#[test]
fn a_reading_that_does_not_compile_is_left_to_the_players() {
    // Each phrase here can be read, but `all` takes only one qualifier.
    let entities = vec![token(11, "Mast", (3, 1), "", &[])];
    let question = asks("Are all heroes within 2 spaces and line of sight of the mast?");
    let text = plays(
        &mission(entities, vec![question, victory()]),
        "end round; expect no ending",
    );
    assert!(text.contains("By hand: Are all heroes"), "{text}");
}
