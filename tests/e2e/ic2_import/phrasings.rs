//! Many ways to say one rule, each with what the import makes of it.

use super::*;

/// For each sentence, the lines of its import that have one of the words.
fn readings(sentences: &[&str], words: &[&str], mission: impl Fn(&str) -> Value) -> String {
    let mut table = String::new();
    for sentence in sentences {
        let holotable = with_mission(&mission(sentence));
        holotable.run("import cold.json").exits(0).says("It has no errors");

        table += &format!("{sentence}\n");
        let text = holotable.read("cold.mission");
        for line in text.lines().map(str::trim) {
            let is_text = ["//", "say", "text"].iter().any(|it| line.starts_with(it)) || line.contains("manual ");
            if !is_text && words.iter().any(|word| line.contains(word)) {
                table += &format!("    {line}\n");
            }
        }
    }
    table
}

#[test]
fn pushing() {
    let sentences = [
        "A hero can interact with the sled to push it 3 spaces.",
        "A Rebel figure can interact with the sled ({K}) to drag it up to two spaces.",
        "A hero can interact with the sled ({K}) to push it 1 space for each success.",
        "Once per activation, a hero next to the sled may push it 2 spaces.",
        "Once during each hero's activation, a hero can suffer 2 {C} to push an adjacent sled up to 3 spaces.",
        "A hero adjacent to the sled can spend 2 movement points to push it 1 space.",
        "A hero adjacent to the sled can use {A} to push the sled up to 4 spaces.",
        "Once per round, a healthy hero can interact with the sled to move it up to 4 spaces.",
        "At the end of each round, the heroes may push the sled up to 3 spaces.",
        "At the end of each round, if a hero is adjacent to the sled, push it up to 3 spaces.",
        "At the end of a hero's activation, if he is adjacent to the sled, he may push it 2 spaces.",
        // Each of these says more than can be read, or too little.
        "A hero adjacent to the sled can push it 2 spaces.",
        "A hero can interact with the sled to push it 2 spaces downhill.",
        "A hero can interact with the bell to push the sled 2 spaces.",
        "An Imperial figure can interact with the sled to push it 2 spaces.",
    ];
    insta::assert_snapshot!(readings(&sentences, &["Push", "moves", "tests", "rule when"], |rule| {
        let sled = token(11, "Sled", (1, 1), "", &[]);
        sandbox(vec![sled], vec![start(&format!("{{-}} {rule}"), json!([]))])
    }));
}

#[test]
fn more_health() {
    let sentences = [
        "The Imperial Officer gets +4 Health.",
        "Increase the Imperial Officer's Health by *2*.",
        "The Imperial Officer's Health is increased by twice the threat level.",
        "The Officer has additional Health equal to three times the threat level.",
        "Apply +X Health to the Imperial Officer, where X is the threat level.",
        "The Imperial Officer gains 3 plus *2* Health and +1 {G}.",
        "Apply +1 {F} to the Imperial Officer's defense results.",
        "IG-88 gains +2 Health.",
        // A defeat that an unread sentence makes harder is left to the players.
        "The Imperial Officer gains +2 Health for each hero.",
        "While the bell rings, the Imperial Officer gains +2 Health.",
        "The Imperial Officer has -2 Health.",
    ];
    insta::assert_snapshot!(readings(&sentences, &["grant", "is defeated"], |rule| {
        let groups = json!([deploy("DG004", 60), deploy("DG071", 0)]);
        mission(
            vec![point((3, 2))],
            vec![start(&format!("{{-}} {rule}"), groups), victory()],
        )
    }));
}

#[test]
fn things_to_destroy() {
    let sentences = [
        "The mast has 8 Health and 1 black defense die.",
        "Health: twice the threat level. Defense: 1 {G}",
        "Health 6, Defense 1 white die",
        "It has 5 Health.",
        "It has 5 Health, and its defense is a mystery.",
    ];
    let mast = |text: &str| entity(11, "Mast", 1, (3, 1), state(true, text, &[("Destroy", 60)]));
    insta::assert_snapshot!(readings(&sentences, &["attackable"], |text| mission(
        vec![mast(text)],
        vec![victory()]
    )));

    let rules = start(
        "{-} A hero can attack a terminal (Health: 2, Defense: none).",
        json!([]),
    );
    plays(
        &mission(vec![mast("It hums.")], vec![rules, victory()]),
        "mast suffers 1 damage; expect no ending; mast suffers 1 damage; expect ending \"Rebels win\"",
    );
}

#[test]
fn carrying() {
    let sentences = [
        "The hero carrying the codes can depart by spending 2 movement points.",
        "A hero who is carrying the codes can interact with the gap to deliver them.",
        "A hero holding the codes can interact with the gap.",
    ];
    insta::assert_snapshot!(readings(&sentences, &["Deliver"], |text| {
        let entities = vec![
            token(
                11,
                "Codes",
                (3, 1),
                "A hero can pick up the codes.",
                &[("{A} Take", 52)],
            ),
            token(12, "Gap", (0, 1), text, &[("Deliver", 60)]),
        ];
        mission(
            entities,
            vec![event(52, "Taken", "", json!([change(11, gone())])), victory()],
        )
    }));
}

#[test]
fn questions_of_fact() {
    let sentences = [
        "Has the Imperial Officer been defeated?",
        "Is the Imperial Officer defeated?",
        "Have all heroes reached the dock?",
        "Have you won?",
    ];
    insta::assert_snapshot!(readings(&sentences, &["if "], |question| {
        let entities = vec![point((3, 2)), highlight(12, "Dock", (3, 1), "Red")];
        mission(
            entities,
            vec![start("", json!([deploy("DG004", 0)])), asks(question), victory()],
        )
    }));
}
