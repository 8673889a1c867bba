//! `export`, as a command. What an export does in the app is tested in `src/export/tests/`.

use crate::common::{Holotable, SMALL_MISSION, items};

const MISSION: &str = r#"mission "The Ledger"
map {
  tile core-19A at A1 as hall
  tile core-20A east of hall as vault
  door hatch east of C1, C2
  entrance at A1
  terminal desk at E5
  area nook = A5..A6
}
setup {
  initial "Imperial Officer" at E1
  open groups 2
}
event "Draught" once when any hero enters nook if no imperials in hall { increase threat by 2 }
rule when round 2 ends { heroes suffer 1 strain }
interaction "Copy" by hero with desk { actor tests tech { pass { discard target } } }
ending "Copied" when desk is discarded { rebels win }
ending "Late" when round 5 ends { imperial wins }
"#;

fn with_a_mission() -> Holotable {
    Holotable::new().file("a.mission", MISSION)
}

#[test]
fn the_summary_says_what_the_players_must_do_and_the_export_is_clean() {
    let holotable = with_a_mission();
    insta::assert_snapshot!(format!("{MISSION}\n{}", holotable.run("export a.mission").exits(0)));
    holotable
        .run("check a.json --deny warnings --allow open-connector")
        .exits(0);
}

#[test]
fn what_the_app_cannot_show_is_refused_and_nothing_is_written() {
    let holotable = Holotable::new().file("a.mission", SMALL_MISSION);
    insta::assert_snapshot!(holotable.run("export a.mission").exits(1));
    assert_eq!(holotable.file_names(), ["a.mission"]);
}

#[test]
fn a_campaign_is_a_package_with_no_errors_that_is_the_same_each_time() {
    let holotable = Holotable::new();
    let export = || {
        holotable.run("export cold-lantern").exits(0).says("CustomCampaigns");
        std::fs::read(holotable.path("cold-lantern.zip")).unwrap()
    };
    assert!(export() == export());
    holotable.run("check cold-lantern.zip").exits(0);
}

#[test]
fn an_export_is_replaced_until_the_apps_editor_has_saved_it() {
    let holotable = with_a_mission();
    holotable.run("export a.mission").exits(0);
    holotable.run("export a.mission").exits(0).never_says("a_EN.json");

    let mut saved = holotable.read_json("a.json");
    saved.as_object_mut().unwrap().remove("generator");
    holotable.write("a.json", saved.to_string());
    holotable.write("a_EN.json", "{}");
    holotable.run("export a.mission").exits(2).says("--force");
    assert_eq!(holotable.read_json("a.json"), saved);

    holotable.run("export a.mission --force").exits(0).says("a_EN.json");
}

#[test]
fn an_export_imports_again_with_its_map() {
    let holotable = with_a_mission();
    holotable.run("export a.mission").exits(0);
    holotable.run("import a.json -o back.mission").exits(0);

    let rows = |file: &str| holotable.run(&format!("map {file} --format json")).json()["spaces"].clone();
    assert_eq!(items(&rows("a.mission")).len(), 6);
    assert_eq!(rows("back.mission"), rows("a.mission"));
}
