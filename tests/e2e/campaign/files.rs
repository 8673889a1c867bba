//! `check` and `fmt` on `.campaign` files.

use crate::common::{Holotable, SMALL_MISSION, Watch, project_file, utf16};

pub const SAGA: &str = r#"campaign "Saga"
stages {
  introduction, threat level 2, items tier 1
  story, threat level 3
  finale, threat level 4
}
introduction mission "Small" {
  if ending "Held" { unlock "Middle" }
}
story mission "Middle" at the table {
  if rebels win { unlock "Dawn" } else { unlock "Dusk" }
}
finale mission "Dawn" at the table
finale mission "Dusk" at the table
"#;

pub fn with_campaign(campaign: &str) -> Holotable {
    Holotable::new()
        .file("saga.campaign", campaign)
        .file("small.mission", SMALL_MISSION)
}

#[test]
fn what_ships_is_clean_by_folder_and_by_name() {
    let holotable = Holotable::new();
    holotable
        .run(&format!(
            "check '{}' --deny warnings",
            project_file("missions").display()
        ))
        .exits(0)
        .says("8 campaigns");
    holotable
        .run("check core bespin cold-lantern --deny warnings")
        .exits(0)
        .says("Checked 3 campaigns");
}

#[test]
fn a_campaign_is_checked_with_its_missions_and_each_only_once() {
    let holotable = with_campaign(SAGA).file("small.mission", format!("{SMALL_MISSION}flag idle\n"));
    for paths in ["saga.campaign", ".", "small.mission saga.campaign"] {
        holotable
            .run(&format!("check {paths}"))
            .exits(0)
            .says("Checked 1 mission and 1 campaign: 1 warning.");
    }
}

#[test]
fn each_mistake_is_shown_at_its_place() {
    let edits = [
        (r#" else { unlock "Dusk" }"#, ""),
        (r#"unlock "Dawn""#, r#"unlock "Dwan""#),
        (r#"mission "Small""#, r#"mission "Smaller""#),
        ("Held", "Lost"),
        ("story, threat", "stroy, threat"),
        ("finale, threat", "side, threat"),
        ("tier 1", "tier 4"),
        ("  story,", "  side, threat level 2\n  story,"),
    ];

    let shown = edits.map(|(old, new)| {
        with_campaign(&SAGA.replace(old, new))
            .run("check saga.campaign")
            .exits(1)
            .to_string()
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_missions_own_rewards_are_part_of_the_story() {
    let holotable = with_campaign(&SAGA.replace(r#"if ending "Held" { unlock "Middle" }"#, ""));
    let findings = |rewards: &str| {
        holotable.write("small.mission", format!("{SMALL_MISSION}rewards {{ {rewards} }}"));
        holotable.run("check saga.campaign --format json").findings()
    };

    assert!(findings(r#"unlock mission "Middle""#).is_empty());
    assert_eq!(findings(r#"unlock mission "Muddle""#), ["unknown-mission"]);
    assert_eq!(
        findings(r#"if any healthy hero { unlock mission "Middle" }"#),
        ["possible-dead-end"]
    );
    holotable.run("check saga.campaign --deny possible-dead-end").exits(1);
    assert_eq!(findings("unlock the rest"), ["syntax", "syntax"]);
}

#[test]
fn every_format_carries_a_campaigns_findings() {
    let holotable = with_campaign(&format!("{SAGA}story mission \"Spare\" at the table\n"));
    let json = holotable.run("check . --format json").exits(1).json();
    let found = &json["findings"][0];
    assert_eq!(json["files"], 2);
    assert_eq!(found["subject"], "Spare");
    assert_eq!(found["line"], 15);

    holotable
        .run("check . --format github")
        .exits(1)
        .says("::error file=")
        .says("saga.campaign,line=15");
    assert_eq!(
        holotable.run("check . --format sarif").json()["runs"][0]["results"][0]["ruleId"],
        "unreachable-mission"
    );
}

#[test]
fn watch_sees_a_change_to_a_campaigns_mission() {
    let holotable = with_campaign(SAGA);
    let watch = Watch::start(&holotable, "saga.campaign");
    assert!(watch.next_summary().contains(": all is well."));

    holotable.write("small.mission", SMALL_MISSION.replace("Held", "Held out"));
    assert!(watch.next_summary().contains(": 1 error."));
}

#[test]
fn a_campaign_may_be_saved_as_people_save_files() {
    let pasted = SAGA
        .to_uppercase()
        .replace(" \"", "\u{a0}“")
        .replace('"', "”")
        .replace("  ", "\t")
        .replace('\n', "\r\n");

    let holotable = Holotable::new()
        .file("Acte Ⅰ/Été.CAMPAIGN.txt", utf16(pasted.trim_end()))
        .file("Acte Ⅰ/Small.mission.txt", SMALL_MISSION);
    holotable
        .run("check .")
        .exits(0)
        .says("Checked 1 mission and 1 campaign: all is well.");
    holotable
        .run("campaign new 'Acte Ⅰ/Été.CAMPAIGN'")
        .exits(0)
        .says("Été.hololog");
    holotable.run("campaign status").exits(0).says("SAGA");
}

#[test]
fn fmt_lays_a_campaign_out() {
    let holotable = with_campaign(
        &SAGA
            .replace("\n  ", "\n")
            .replace("stages {", "Stages{")
            .replace(", items", " ,  ITEMS"),
    );

    holotable.run("fmt --check .").exits(1).says("saga.campaign");
    holotable.run("fmt saga.campaign").exits(0);
    assert_eq!(holotable.read("saga.campaign"), SAGA);
    with_campaign("campaign")
        .run("fmt saga.campaign")
        .exits(1)
        .says("left alone");
}

#[test]
fn a_command_says_when_it_is_given_the_other_kind_of_file() {
    let holotable = with_campaign(SAGA);
    holotable
        .run("play saga.campaign")
        .exits(2)
        .says("is a campaign, and this command takes missions");
    holotable.run("simulate core").exits(2).says("is a campaign");

    holotable
        .run("campaign new small.mission")
        .exits(2)
        .says("bespin, cold-lantern, core, empire, hoth, jabba, lothal or twin-shadows");
    holotable
        .run("campaign next saga.campaign")
        .exits(2)
        .says("not the log of one");
}

#[test]
fn a_campaign_past_a_limit_is_refused() {
    let stages = "story, threat level 3\n".repeat(30);
    let stories: String = (0..60)
        .map(|n| format!("story mission \"{n}\" at the table {{ unlock any }}\n"))
        .collect();
    let too_many_paths = SAGA
        .replace(r#"unlock "Middle""#, "unlock any")
        .replace("  story, threat level 3\n", &stages)
        + &stories;

    let sides: String = (0..500)
        .map(|n| format!("side mission \"{n}\" at the table\n"))
        .collect();
    let too_many_missions = format!("{SAGA}{sides}");
    let too_deep = format!("{SAGA}start {}", "{".repeat(100));

    for source in [too_many_paths, too_many_missions, too_deep] {
        let run = with_campaign(&source).run("check saga.campaign --format json");
        assert_eq!(run.exits(1).findings(), ["limit"]);
    }
}
