//! What a campaign remembers, and the rules in which campaigns differ.

use crate::common::{Holotable, items};
use serde_json::{Value, json};

const CAMPAIGN: &str = r#"campaign "Ledger"
flag witness
counter heat = 1
secret counter plot = 0

stages {
  introduction, threat level 2
  optional story, threat level 2
  finale, threat level 2
}

introduction mission "Dock" {
  briefing "Rain on the quay."
  increase plot by 2
  if heat > 50 { unlock "Detour" }
  if witness and heat >= 3 { unlock "Trial" } else { unlock "Flight" }
}

story mission "Detour" at the table
finale mission "Flight" at the table
finale mission "Trial" {
  if ending "Done" of "Dock" and not played "Detour" and plot == 2 and rebel-wins == 2 { say "Justice." }
}
"#;

const MAP: &str = "map {\n  grid \"......\"\n  entrance at A1\n}\n";
const DOCK: &str = r#"campaign flag witness
campaign counter heat = 0
rule when mission starts {
  increase heat by 2
  heroes gain 1 bounty token
}
ending "Done" when round 1 ends {
  rebels win
  set witness
}
"#;
const TRIAL: &str = r#"campaign flag witness
campaign counter heat = 0
ending "Heard" when round 1 ends if witness and heat == 3 { rebels win }
ending "Unheard" when round 2 ends { imperial wins }
playtest "with the witness" {
  campaign flag witness
  campaign counter heat = 3
  end round
  expect rebels win
}
"#;

fn ledger(campaign: &str) -> Holotable {
    Holotable::new()
        .file("a.campaign", campaign)
        .file("dock.mission", format!("mission \"Dock\"\n{MAP}{DOCK}"))
        .file("trial.mission", format!("mission \"Trial\"\n{MAP}{TRIAL}"))
}

fn status(holotable: &Holotable, flags: &str) -> Value {
    holotable.run(&format!("campaign status --format json {flags}")).json()
}

#[test]
fn missions_read_and_set_what_the_campaign_keeps() {
    let without_detour = CAMPAIGN.replace("  optional story, threat level 2\n", "");
    let holotable = ledger(
        &without_detour
            .replace("story mission", "forced mission")
            .replace("unlock \"Detour", "force \"Detour"),
    );
    holotable.run("test trial.mission").exits(0);
    holotable
        .run("campaign new a.campaign --seed 1 --rebels random --imperial random")
        .exits(0);
    holotable
        .run("campaign next --keep-going")
        .exits(0)
        .says("Rain on the quay.")
        .says("(Heard)")
        .says("Justice.");

    assert_eq!(status(&holotable, "")["memory"], json!({ "heat": 3, "witness": 1 }));
    assert_eq!(status(&holotable, "--secrets")["memory"]["plot"], 2);
    assert!(holotable.read("a.hololog").contains("tokens = [\"bounty\"]"));
}

#[test]
fn a_recorded_change_is_undone_and_an_optional_stage_can_be_left_out() {
    let holotable = ledger(CAMPAIGN);
    holotable
        .run("campaign new a.campaign --seed 1 --rebels bot --imperial bot")
        .exits(0);
    holotable.run("campaign next").exits(0);
    holotable
        .run("campaign record --ending Done --set heat")
        .exits(2)
        .says("heat=2");
    holotable
        .run("campaign record --ending Done --set heat=5")
        .exits(0)
        .says("\"Trial\" is now active");
    assert_eq!(status(&holotable, "")["memory"], json!({ "heat": 5, "witness": 1 }));

    holotable.run("campaign undo").exits(0);
    assert_eq!(status(&holotable, "")["memory"], json!({ "heat": 1, "witness": 0 }));
    assert!(!holotable.read("a.hololog").contains("[[state.memory]]"));

    holotable
        .run("campaign record --ending Done")
        .exits(0)
        .says("\"Flight\" is now active");
    holotable.run("campaign next").exits(0);
    holotable.run("campaign next").exits(0);
    holotable
        .run_typing("campaign next --rebels human", "leave\n")
        .exits(0)
        .says("The stage is left out.");
}

#[test]
fn a_mission_alone_may_start_with_any_value() {
    let run = ledger(CAMPAIGN).run("check trial.mission");
    run.exits(0).never_says("dead-").never_says("constant-condition");
}

#[test]
fn names_are_checked_across_the_files() {
    for (from, to, message) in [
        ("flag witness", "flag witnes", "did you mean `witnes`?"),
        ("heat >= 3", "heat", "`heat` is a counter, and here a flag is needed"),
        ("\"Done\" of", "\"Gone\" of", "\"Dock\" has no ending \"Gone\""),
        ("increase plot", "increase banes", "the campaign counts `banes` itself"),
        ("heat", "warmth", "the campaign has no counter `heat`"),
    ] {
        ledger(&CAMPAIGN.replace(from, to))
            .run("check a.campaign")
            .exits(1)
            .says(message);
    }
}

const THREATS: &str = r#"campaign "Threats"
rules { agenda limit 0 }
stages {
  introduction, threat level 2
  side, threat level 2
  finale, threat level 2
}
introduction mission "Start" at the table { unlock "End" }
threat mission "Blockade" at the table { if boons == 1 and banes == 0 { say "The way is clear." } }
finale mission "End" at the table
"#;
const THREAT_CARDS: &str = r#"
[mission_cards.blockade]
name = "Blockade"
bane = "Embargo"
reward = "Open Lanes"
[rewards.embargo]
name = "Embargo"
side = "imperial"
[rewards.open-lanes]
name = "Open Lanes"
"#;

#[test]
fn a_threat_mission_trades_its_bane_for_a_boon() {
    let holotable = Holotable::new()
        .file("a.campaign", THREATS)
        .file("holotable.toml", "packs = [\"pack\"]")
        .file("pack/cards.toml", THREAT_CARDS);
    holotable
        .run("campaign new a.campaign --seed 1 --rebels bot --imperial bot")
        .exits(0);
    holotable.run("campaign next").exits(0);
    holotable
        .run("campaign record --winner rebels --influence 9")
        .exits(0)
        .says("gains Embargo");
    holotable
        .run("campaign next --keep-going")
        .exits(0)
        .says("is discarded");
    assert!(items(&status(&holotable, "--secrets")["imperial"]["secret_agendas"]).is_empty());

    holotable
        .run("campaign record --winner rebels")
        .exits(0)
        .says("The way is clear.");
}

#[test]
fn a_new_campaign_and_a_new_pack_are_clean() {
    let holotable = Holotable::new();
    holotable.run("new long-winter --campaign").exits(0);
    holotable.run("new my-cards --pack").exits(0);
    holotable.run("check long-winter.campaign --deny warnings").exits(0);
    holotable.run("fmt --check .").exits(0);
    holotable.run("cards enforcer").exits(0).says("Low Blow");
    holotable.run("new long-winter.campaign").exits(2);
}

#[test]
fn the_expansions_campaigns_are_clean() {
    Holotable::new()
        .run("check twin-shadows empire hoth jabba lothal --deny warnings")
        .exits(0);
}
