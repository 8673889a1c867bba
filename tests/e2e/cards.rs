//! What the stock cards do that a playtest cannot see.

use crate::common::{Holotable, items};

const JABBA: &str = r#"mission "Palace"
map {
  grid """
    ......
    ......
    ......
    """
  entrance at A1
}
setup { initial "Jabba the Hutt" at E1..F2 as jabba }
ending "Held" when round 1 starts { rebels win }
"#;

/// What the save of a finished game holds.
struct Saved {
    was_asked: bool,
    influence: u64,
}

/// Plays to the ending, with `typed` as the Imperial player's answers.
fn play_the_empire(source: &str, typed: &str) -> Saved {
    let holotable = Holotable::new().file("a.mission", source).stdin(typed);
    holotable
        .run("play a.mission --seed 1 --rebels random --imperial human --save a.holosave")
        .exits(0)
        .says("Ending: \"Held\"");

    let history = &holotable.read_json("a.holosave")["game"]["history"];
    Saved {
        was_asked: items(&history["steps"]).iter().any(|step| step.get("chose").is_some()),
        // A save leaves out what is zero.
        influence: history["position"]["influence"].as_u64().unwrap_or(0),
    }
}

#[test]
fn hutt_syndicate_gives_an_influence() {
    assert_eq!(play_the_empire(JABBA, "use Hutt Syndicate\n").influence, 1);
}

#[test]
fn hutt_syndicate_may_be_declined() {
    let saved = play_the_empire(JABBA, "no\n");
    assert!(saved.was_asked);
    assert_eq!(saved.influence, 0);
}

#[test]
fn hutt_syndicate_needs_jabba_on_the_map() {
    let source = format!("{JABBA}rule when mission starts {{ defeat jabba }}\n");
    let saved = play_the_empire(&source, "1\n");
    assert!(!saved.was_asked);
    assert_eq!(saved.influence, 0);
}

const NAMESAKES: &str = r#"
[rewards.cheap-shot]
name = "Cheap Shot"
doubtful = "the scan is blurred"
innate = ["+3 speed"]

[supplies.flare]
name = "Flare"
box = "twin-shadows"
"#;

fn with_namesakes(boxes: &str, playtests: &str) -> Holotable {
    let mission = JABBA
        .replace("round 1 starts", "round 1 ends")
        .replace("Jabba the Hutt", "Nexu")
        + playtests;
    Holotable::new()
        .file("holotable.toml", format!("packs = [\"pack\"]\nboxes = [{boxes}]"))
        .file("pack/cards.toml", NAMESAKES)
        .file("a.mission", mission)
}

#[test]
fn a_shared_name_means_the_released_card_unless_brackets_say_otherwise() {
    let playtests = r#"
playtest "alone" {
  "Jyn Odan" gains "Cheap Shot"
  expect speed of "Jyn Odan" == 5
}
playtest "with its deck" {
  "Jyn Odan" gains "Cheap Shot (reward)"
  expect speed of "Jyn Odan" == 8
}
"#;
    with_namesakes("", playtests).run("test a.mission").exits(0);
}

#[test]
fn a_doubtful_card_says_why() {
    let run = with_namesakes("", "").run("cards doubtful cheap shot");
    run.exits(0).says("doubtful: the scan is blurred").says("1 card:");
}

#[test]
fn the_supply_deck_holds_the_cards_of_the_boxes_owned() {
    for (boxes, size) in [("", 12), ("\"twin-shadows\"", 13)] {
        let holotable = with_namesakes(boxes, "");
        holotable
            .run("play a.mission --seed 1 --rebels random --imperial random --save a.holosave")
            .exits(0);
        let save = holotable.read_json("a.holosave");
        let deck = items(&save["game"]["history"]["position"]["supplies"]);
        let is_flare = |card: &&serde_json::Value| **card == "Flare (supply)";
        assert_eq!(deck.iter().filter(is_flare).count(), size - 12);
        assert!(deck.len() == 12 || size == 13);
        holotable.run("play --load a.holosave").exits(0);
    }
}

#[test]
fn an_army_is_told_of_a_real_card_that_is_lacking() {
    let army = r#"name = "A"
affiliation = "imperial"
deployments = ["Zillo technique", "Biv Bodhrik", "Stormtroper"]
commands = ["Smugglers Tricks"]
"#;
    Holotable::new()
        .file("a.army", army)
        .run("check a.army")
        .exits(1)
        .says("\"Zillo Technique\" is a real card")
        .says("\"Biv Bodhrik\" is a real card")
        .says("\"Smuggler's Tricks\" is a real card")
        .says("did you mean \"Stormtrooper\"?");
}
