//! What cards do to the choices on offer, and to the rewards. A playtest can see neither.

use crate::common::Holotable;

/// Runs a recorded game whose last answer is on no menu, so that the failure lists what is.
fn options_after(setup: &str, steps: &str) -> String {
    let source = format!(
        r#"mission "Order"
map {{
  grid """
    ......
    ......
    ......
    """
  entrance at A1, A3
  point gate at F2 active
}}
setup {{
  {setup}
}}
ending "Held" when round 3 ends {{ rebels win }}
playtest "options" {{
  seed 1
  heroes "Gaarkhan", "Fenn Signis"
  {steps}
  answer "nothing"
}}
"#
    );
    let run = Holotable::new().file("a.mission", source).run("test a.mission");
    run.exits(1).says("\"nothing\" is not on offer");
    run.stdout.clone()
}

const TWO_GROUPS: &str = "initial \"Imperial Officer\" at C1\n  initial \"Probe Droid\" at F3 as probe";

#[test]
fn agitate_leaves_the_empire_one_group_to_activate() {
    let steps = r#"answer "go to A1", "go to A3"
  deploy "Cam Droid" to B1 with "Gaarkhan"
  next roll yellow 1, white 5
  answer "go to B1", "activate Cam Droid 1", "attack Imperial Officer 1", "use Agitate", "done"
  answer "activate Gaarkhan", "done""#;
    let options = options_after(TWO_GROUPS, steps);
    assert!(
        options.contains("are \"activate Imperial Officer 1\"") && !options.contains("activate Probe"),
        "{options}"
    );
}

#[test]
fn force_vision_holds_the_empire_to_the_group_that_it_names() {
    let steps = r#"answer "go to A1", "go to A3"
  deploy "Kanan Jarrus" to A2
  answer "go to A2", "activate Kanan Jarrus", "pick Probe Droid 1", "done""#;
    let options = options_after(TWO_GROUPS, steps);
    assert!(
        options.contains("are \"activate Probe Droid 1\"") && !options.contains("activate Imperial"),
        "{options}"
    );
}

#[test]
fn full_detachment_takes_both_cards_for_one_open_group() {
    let steps = r#"recruits "Death Trooper", "Probe Droid"
  answer "card Death Trooper""#;
    let options = options_after("open groups 2", steps);
    assert!(options.contains("are \"card Probe Droid\" "), "{options}");
}

#[test]
fn shiny_pays_the_heroes_if_the_pit_droid_is_on_the_map() {
    let source = r#"mission "Scrap"
map {
  grid "......"
  entrance at A1
}
rule when mission starts { deploy "Pit Droid" with heroes }
ending "Held" when round 1 starts { rebels win }
"#;
    let run = Holotable::new()
        .file("a.mission", source)
        .run("play a.mission --seed 1 --rebels random --imperial random");
    run.exits(0).says("The heroes gain 50 credits");
}
