//! What an import cannot read is never given away, and the commands say so.

use super::*;

fn imported(mission: &Value) -> Holotable {
    let holotable = with_mission(mission);
    holotable.run("import cold.json").exits(0).says("It has no errors");
    holotable
}

#[test]
fn have_you_won_is_not_answered_for_free() {
    for question in ["Have you won?", "Is the soup ready?", "All done."] {
        let holotable = imported(&mission(vec![], vec![asks(question), victory()]));
        holotable.run("solve cold.mission").exits(1);

        let json = holotable
            .run("simulate cold.mission --games 2 --format json")
            .exits(0)
            .json();
        assert_eq!(json["rebel_wins"], 0);
        assert_eq!(json["can_judge"], false);
        assert_eq!(json["rebel_win_rate"], json!(null));
    }
}

#[test]
fn the_players_can_judge_such_a_question_themselves() {
    let mission = mission(vec![], vec![asks("Have you won?"), victory()]);
    let text = plays(
        &mission,
        "set by-hand; next choice \"Yes\"; end round; expect ending \"Rebels win\"",
    );
    insta::assert_snapshot!("by_hand", text);
}

#[test]
fn a_button_that_reports_something_unread_cannot_be_pressed() {
    let text = "When the soup has cooled, click \"Serve\".";
    for label in ["Serve", "{A} Serve"] {
        let pot = token(11, "Pot", (1, 1), text, &[(label, 60)]);
        let holotable = imported(&mission(vec![pot], vec![victory()]));
        holotable
            .run("simulate cold.mission --games 2")
            .exits(0)
            .says("The bots cannot judge this mission")
            .says("No win rate is given")
            .never_says("The Rebels win 0");
    }
}

#[test]
fn a_sentence_about_one_button_does_not_allow_another() {
    let text = "A hero can interact with the bell to ring it.";
    let bell = token(11, "Bell", (1, 1), text, &[("{A} Ring", 60), ("Hero faints", 51)]);
    let text = imported(&mission(vec![bell], vec![victory()])).read("cold.mission");
    assert!(
        text.contains("free action \"Hero faints\" by rebel if by-hand"),
        "{text}"
    );
}

#[test]
fn a_question_about_the_campaign_is_no_step_by_hand() {
    let holotable = imported(&mission(
        vec![token(11, "Bell", (1, 1), "A bell.", &[("{A} Ring", 62)])],
        vec![
            asks("Are you playing this mission as part of the saga?"),
            victory(),
            event(62, "Victory", "", json!([end()])),
        ],
    ));
    let json = holotable.run("simulate cold.mission --games 2 --format json").json();
    assert_eq!(json["can_judge"], true);
}

#[test]
fn solve_says_when_a_protection_was_not_played() {
    let rule = "{-} The officer cannot be defeated while the moon is up.";
    let events = vec![start(rule, json!([deploy("DG004", 60)])), victory()];
    let holotable = imported(&mission(vec![point((3, 1))], events));

    holotable
        .run("solve cold.mission")
        .exits(0)
        .says("This win is taken on trust");
    let json = holotable.run("solve cold.mission --format json").json();
    let line = json["on_trust"][0].as_u64().unwrap() as usize;
    let text = holotable.read("cold.mission");
    assert!(
        text.lines()
            .nth(line - 1)
            .unwrap()
            .contains("By hand: The officer cannot")
    );
}
