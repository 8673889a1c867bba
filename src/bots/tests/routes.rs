//! One goal in many wordings, and goals that hang on an order, a count or a trap.

use super::{party, with_table};
use crate::bots::{Player, Strategy};
use crate::engine::Game;
use crate::model::Side;

const YARD: &str = r#"mission "Yard"
map {
  grid """
    ..........
    ..........
    ..........
    """
  entrance at A1
  terminal left at D1
  terminal right at H3
  area pad = J1..J3
  area pit = F1..F2
}
"#;
const CLOCK: &str = "ending \"Late\" when round 6 ends { imperial wins }\n";

/// How many of ten games the Rebels win, with the Empire passing.
fn wins(rules: &str) -> usize {
    let mut wins = 0;
    with_table(&format!("{YARD}{rules}\n{CLOCK}"), |rule_index| {
        let lineup = party(rule_index.mission, 4);
        for seed in 1..=10 {
            let mut game = Game::new(rule_index, &lineup, seed, false);
            let mut players = [
                Player::new(Strategy::Bot, Side::Rebel, seed),
                Player::passive(Side::Imperial, seed),
            ];
            while let Some(side) = game.decision().and_then(|decision| decision.side) {
                players[side as usize].play(&mut game).unwrap();
            }
            wins += usize::from(game.winner() == Some(Side::Rebel));
        }
    });
    wins
}

#[test]
fn one_goal_is_reached_however_it_is_worded() {
    let used = "interaction \"Use\" by hero with terminal { discard target }\n";
    for ending in [
        "ending \"Won\" when all terminals are discarded { rebels win }",
        "ending \"Won\" when no terminals { rebels win }",
        "ending \"Won\" when 2 * count(discarded terminals) > 3 { rebels win }",
        "ending \"Won\" when \"Use\" fired 2 times { rebels win }",
        "counter n = 0\nrule when any terminal is discarded { increase n by 1 }\nending \"Won\" when n == 2 { rebels win }",
        "event \"Done\" when no terminals { trigger \"Won\" }\nending \"Won\" { rebels win }",
    ] {
        assert_eq!(wins(&format!("{used}{ending}")), 10, "{ending}");
    }
}

#[test]
fn levers_are_pulled_in_their_order() {
    let rules = "counter step = 0
interaction \"Far\" by hero with right { if step == 0 { set step to 1 } else { set step to 0 } }
interaction \"Near\" by hero with left { if step == 1 { set step to 2 } else { set step to 0 } }
ending \"Won\" when step == 2 { rebels win }";
    assert_eq!(wins(rules), 10);
}

#[test]
fn a_deed_that_would_lose_waits_until_it_is_safe() {
    let rules = "flag safe
interaction \"Cut the power\" by hero with right { set safe }
interaction \"Open it\" by hero with left { if not safe { trigger \"Shock\" }\n discard target }
ending \"Shock\" { imperial wins }
ending \"Won\" when left is discarded { rebels win }";
    assert_eq!(wins(rules), 10);
}

#[test]
fn a_pit_on_the_way_is_walked_round() {
    let rules = "ending \"Fell\" when any hero enters pit { imperial wins }
ending \"Won\" when all heroes are in pad or count(heroes in pad) >= 2 { rebels win }";
    assert_eq!(wins(rules), 10);
}

#[test]
fn an_alarm_that_would_end_the_game_is_held_off() {
    let rules = "counter alarm = 0
rule when each round ends if no heroes adjacent to left { increase alarm by 1 }
ending \"Alarm\" when alarm >= 2 { imperial wins }
ending \"Won\" when round 5 ends { rebels win }";
    assert_eq!(wins(rules), 10);
}

const DRONES: &str = r#"card "Drone" {
  health 2
  speed 0
}
setup {
  initial "Drone" at C2 as near-drone
  initial "Drone" at G3 as far-drone
}
"#;

#[test]
fn no_attack_is_made_that_would_lose() {
    let endings = [
        r#"ending "Lost" when any hero declares attack { imperial wins }
           ending "Won" when any hero enters pad { rebels win }"#,
        r#"ending "Lost" when near-drone is defeated { imperial wins }
           ending "Won" when far-drone is defeated { rebels win }"#,
        r#"ending "Lost" when near-drone is defeated if no far-drone is defeated { imperial wins }
           ending "Won" when near-drone is defeated and far-drone is defeated { rebels win }"#,
    ];
    for ending in endings {
        assert_eq!(wins(&format!("{DRONES}{ending}")), 10, "{ending}");
    }
}

#[test]
fn heroes_step_out_of_a_blast_that_is_to_come() {
    let rules = r#"interaction "Light it" once by hero with left {
          next time each round ends {
            heroes within 1 of left suffer 20 damage
            discard left
          }
        }
        ending "Lost" when any hero is wounded { imperial wins }
        ending "Won" when left is discarded { rebels win }"#;
    assert_eq!(wins(rules), 10);
}

#[test]
fn two_places_are_held_at_once() {
    let rules = r#"ending "Won" when each round ends if count(terminals controlled by rebels) == 2 { rebels win }"#;
    assert_eq!(wins(rules), 10);
}
