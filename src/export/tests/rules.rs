//! One kind of rule at a time, as the players meet it.

use super::table::Table;
use super::{export, json_of, load};
use crate::failure::Failure;
use crate::ic2::{self, Reachability, When};

const MAP: &str = "mission \"Trial\"\nmap {\n  tile core-19A at A1 as hall\n  tile core-20A east of hall as vault concealed\n  \
    door hatch east of C1, C2\n  entrance at A1\n  terminal at B5, E5\n  point green at E1\n  area nook = A5..A6\n}\n\
    ending \"Late\" when round 6 ends { imperial wins }\n";

fn play(rules: &str, moves: impl FnOnce(&mut Table)) {
    let app = export(&format!("{MAP}{rules}"));
    let reach = Reachability::of(&app);
    let mut table = Table::new(&reach, 1);
    table.then(|game| game.start());
    moves(&mut table);
}

#[test]
fn successes_wait_on_the_terminal_that_they_were_rolled_at() {
    let rules =
        "interaction \"Slice\" by hero with terminal { actor tests tech for 3 successes { pass { discard target } } }
        ending \"Done\" when all terminals are discarded { rebels win }";
    play(rules, |table| {
        table.game.players.numbers = [2, 2, 1, 0, 1].into();
        for (terminal, is_discarded) in [("1", false), ("2", false), ("1", true), ("2", false)] {
            table.take();
            assert!(table.press(terminal, "Slice"));
            assert_eq!(table.take().contains("Discard terminal"), is_discarded);
        }
        assert!(!table.press("terminal 1", "Slice") && !table.is_over);
        table.press("terminal 2", "Slice");
        assert!(table.is_over && table.take().contains("The Rebels win"));
    });
}

#[test]
fn a_locked_door_stays_shut_until_it_is_unlocked() {
    let rules = "setup { special { lock hatch to rebels } }
        rule when round 1 ends { unlock hatch }
        event \"Ajar\" once when hatch opens { say \"Creak.\" }";
    play(rules, |table| {
        table.press("hatch", "} Open");
        assert!(table.take().contains("cannot be done"));
        table.then(|game| game.end_round());
        table.press("hatch", "} Open");
        assert!(table.take().contains("Creak.") && !table.press("hatch", "Open"));
    });
}

#[test]
fn where_figures_stand_is_a_button_as_a_trigger_and_a_question_as_a_guard() {
    let rules = "event \"Found\" once when any hero enters nook if no imperials in hall { increase threat by 1 + 2 * threat-level }";
    play(rules, |table| {
        assert!(table.take().contains("Tell the app when a hero enters the nook."));
        for (answer, shown) in [
            ("No", "no Imperial figure in the hall"),
            ("Yes", "[threat +2 levels]\n[threat +1]"),
            ("Yes", "Nothing happens"),
        ] {
            table.game.players.labels = [answer.to_owned()].into();
            assert!(table.press("panel", "A hero enters the nook"));
            let seen = table.take();
            assert!(
                seen.contains(shown) && seen.contains("[threat") == shown.contains("[threat"),
                "{seen}"
            );
        }
    });
}

#[test]
fn the_empire_takes_each_option_that_is_once_only_once() {
    let options: String = (1..=6)
        .map(|n| format!("option \"O{n}\" once {{ increase threat by {n} }}\n"))
        .collect();
    play(
        &format!("rule when each round starts {{ imperial chooses {{\n{options}}} }}"),
        |table| {
            (0..6).for_each(|_| table.then(|game| game.end_round()));
            let seen = table.take();
            assert!(
                (1..=6).all(|n| seen.matches(&format!("[threat +{n}]")).count() == 1),
                "{seen}"
            );
        },
    );
}

#[test]
fn the_rebels_can_reach_each_of_many_options_and_interactions() {
    let options: String = (1..=7)
        .map(|n| format!("option \"O{n}\" once {{ say \"Took {n}.\" }}\n"))
        .collect();
    let deeds: String = (1..=7)
        .map(|n| format!("interaction \"I{n}\" by hero with terminal {{ trigger \"Menu\" }}\n"))
        .collect();
    play(
        &format!("{deeds}event \"Menu\" {{ rebels choose {{\n{options}}} }}"),
        |table| {
            for n in (1..=7).rev() {
                table.game.players.labels = [format!("O{n}")].into();
                assert!(table.press("terminal 1", &format!("I{n}")));
                assert!(table.take().contains(&format!("Took {n}.")));
            }
        },
    );
}

#[test]
fn groups_get_a_card_each_and_their_defeats_are_told_apart() {
    let rules = "card \"Warden\" { health 9 }
        setup {
          initial \"Imperial Officer\" at B2 as first-mate
          reserved \"Imperial Officer\" as cook
          reserved \"Imperial Officer\" as clerk
          reserved \"Warden\" as boss
        }
        rule when first-mate is defeated { deploy cook\ndeploy clerk\ndeploy boss }
        ending \"Done\" when boss is defeated { rebels win }
        ending \"Down\" when all heroes are wounded { imperial wins }";
    play(rules, |table| {
        table.defeat("Imperial Officer");
        let seen = table.take();
        assert!(seen.ends_with("[deploy DG005 Imperial Officer (the cook)]\n[deploy custom Imperial Officer (the clerk)]\n[deploy custom Warden (the boss)]"), "{seen}");
        table.defeat("Imperial Officer (the cook)");
        assert!(!table.is_over);
        table.defeat("Warden");
        assert!(table.take().contains("The Rebels win"));
    });
    play(rules, |table| {
        table.then(|game| game.meet(&When::AllHeroesWounded));
        assert!(table.take().contains("The Empire wins"));
    });
}

#[test]
fn a_rule_that_is_not_yet_in_force_has_no_button() {
    let rules = "rule when round 1 ends { from now on until round 2 ends {
          interaction \"Pry\" by hero with terminal { say \"Pried.\" }
        } }";
    play(rules, |table| {
        for is_in_force in [false, true, false] {
            table.press("terminal 1", "Pry");
            assert_eq!(table.take().contains("Pried."), is_in_force);
            table.game.players.labels.clear();
            table.then(|game| game.end_round());
        }
    });
}

#[test]
fn an_authors_words_stay_words() {
    let words = "<size=900>A & B &step& *3* *stars* R2";
    let text =
        format!("{MAP}briefing \"{words}\"\ninteraction \"{words} {{Q}}\" by hero with terminal {{ say \"{words}\" }}");
    let (loaded, json) = (load(&text), json_of(&load(&text)));
    assert!(!json.contains("<size") && !json.contains("&step&") && !json.contains("*3*") && !json.contains("{Q}"));
    assert!(
        ic2::findings(&json, &loaded.mission.catalog)
            .iter()
            .all(|it| it.kind.name() != "bad-glyph")
    );
}

#[test]
fn what_the_app_cannot_express_is_refused_at_its_place() {
    let text = "mission \"No\"\nmap {\n  grid \"........\"\n  entrance at A1\n}\ncard \"Swarm\" { figures 4\nhealth 1 }\n\
        setup { initial \"Swarm\" at E1, F1, G1, H1 }\nending \"Late\" when round 6 ends { imperial wins }";
    let Err(Failure::Faults(reports)) = crate::export::mission(&load(text)) else {
        panic!("it was exported")
    };
    let lines = reports[0].lines();
    let places: Vec<usize> = reports[0]
        .findings
        .iter()
        .map(|it| lines.place(it.span.start).line)
        .collect();
    assert_eq!(places, [3, 8]);
}

#[test]
fn a_mission_that_would_grow_without_bound_is_refused() {
    let nest = |inner: String, n: usize| format!("for each crate as box-{n} {{\n{inner}\n}}");
    let loops = (0..8).fold("increase threat by 1".to_owned(), nest);
    let text = MAP.replace("entrance", "crate at B1..B4, D1..D6\n  entrance")
        + &format!("rule when round 1 ends {{ {loops} }}");
    let Err(Failure::Faults(reports)) = crate::export::mission(&load(&text)) else {
        panic!("it was exported")
    };
    assert!(reports[0].findings[0].message.contains("more than 10000 events"));
}

#[test]
fn a_next_time_fires_once_for_each_time_that_it_was_put_in_force() {
    let rules = "interaction \"Vent\" by hero with terminal { next time each round ends { increase threat by 2 } }";
    play(rules, |table| {
        for _ in 0..12 {
            assert!(table.press("terminal 1", "Vent"));
        }
        for expected in [12, 0] {
            table.then(|game| game.end_round());
            assert_eq!(table.take().matches("[threat +2]").count(), expected);
        }
    });
}

#[test]
fn a_draw_among_things_that_never_leave_has_no_dead_events() {
    let rules = "secret flag rigged per terminal
        event \"Rigged\" when mission starts { chance picks terminal as choice { set rigged of choice } }
        interaction \"Try\" by hero with terminal { if rigged of target { say \"Bang.\" } }";
    let loaded = load(&format!("{MAP}{rules}"));
    let findings = ic2::findings(&json_of(&loaded), &loaded.mission.catalog);
    let names: Vec<&str> = findings.iter().map(|it| it.kind.name()).collect();
    assert_eq!(names, ["open-connector", "never-shown"]);
}

#[test]
fn a_lasting_rule_stacks_and_a_limit_that_cannot_is_in_the_summary() {
    let rules = "interaction \"Ring\" by hero with terminal { from now on {
            rule when each round ends { increase threat by 2 }
            rule once when each round starts { increase threat by 1 } } }";
    play(rules, |table| {
        for expected in [7, 14] {
            for _ in 0..7 {
                assert!(table.press("terminal 1", "Ring"));
            }
            table.then(|game| game.end_round());
            assert_eq!(table.take().matches("[threat +2]").count(), expected);
        }
    });

    let summary = crate::export::mission(&load(&format!("{MAP}{rules}"))).unwrap().summary;
    let notes = summary.iter().flat_map(|(_, notes)| notes);
    assert_eq!(notes.filter(|it| it.contains("only the one limit")).count(), 1);
}
