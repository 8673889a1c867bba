//! Agenda cards: drawing and buying them, their secrecy, and the missions that they bring.

use super::*;
use crate::campaign::Status;

#[test]
fn four_agendas_are_drawn_and_those_not_bought_go_back() {
    let mut run = after_introduction();
    run.state.imperial.influence = 9;
    run.skip_to(Task::BuyAgendas);
    let drawn = run.state.imperial.drawn.clone();
    assert_eq!((drawn.len(), run.options().len()), (4, 5));
    for &card in &drawn[..2] {
        run.take(Choice::Card(card));
    }
    assert_eq!(
        run.state.imperial.influence,
        9 - run.campaign.influence(drawn[0]) - run.campaign.influence(drawn[1])
    );
    run.state.imperial.influence = 0;
    assert_eq!(run.options(), [Choice::Done]);
    run.take(Choice::Done);
    assert_eq!(
        drawn
            .iter()
            .map(|card| run.agenda_deck().contains(card))
            .collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

#[test]
fn the_rebels_learn_only_the_cost_of_a_secret_agenda() {
    let mut run = after_introduction();
    run.purchase_agenda("ISB Enforcers");
    let told = |secrets| {
        let status = Status::new(&run, secrets);
        [
            run.clone().take_news(secrets),
            status.text(),
            serde_json::to_string(&status).unwrap(),
        ]
    };
    assert!(told(true).iter().all(|text| text.contains("ISB Enforcers")));
    assert!(
        told(false)
            .iter()
            .all(|text| !text.contains("ISB Enforcers") && !text.contains("Imperial Industry"))
    );
    assert!(told(false)[..2].iter().all(|text| text.contains("2 influence")));
}

#[test]
fn an_ongoing_agenda_is_shown_and_stays_in_play() {
    let mut run = after_introduction();
    run.purchase_agenda("Fire at Will");
    assert!(run.take_news(false).contains("Fire at Will"));
    let card = run.card("Fire at Will");
    for _ in 0..2 {
        let small = mission(CLOCK);
        run.play_mission(small, |game| assert!(game.held().iter().any(|held| held.card == card)));
    }
}

#[test]
fn a_secret_agenda_waits_until_it_is_played_and_is_then_discarded_or_reshuffled() {
    let mut run = after_introduction();
    run.purchase_agenda("Imperial Informants");
    let card = run.card("Imperial Informants");
    run.play_mission(mission("ending \"Held\" when round 1 starts { rebels win }"), |_| {});
    assert_eq!(run.state.imperial.agendas, [card]);
    run.play_mission(mission("ending \"Held\" when round 3 starts { rebels win }"), |_| {});
    assert_eq!(run.task(), Some(Task::Reshuffle { card }));

    for (choice, is_back) in [(Choice::Agree, true), (Choice::Done, false)] {
        let mut run = run.clone();
        run.take(choice);
        assert_eq!(
            (run.agenda_deck().contains(&card), run.state.imperial.agendas.len()),
            (is_back, 0)
        );
    }

    run.take(Choice::Done);
    run.purchase_agenda("A Dark Power");
    let once = run.card("A Dark Power");
    run.finish(&MissionResult {
        played: vec![once],
        ..MissionResult::default()
    });
    assert_eq!(run.state.imperial.discarded, [card, once]);
}

#[test]
fn an_agenda_mission_pays_out_when_it_is_passed_over() {
    let prizes = [
        ("Bunker Buster", "501st Training"),
        ("Means of Production", "Imperial Industry"),
        ("Breaking Point", "Supply Deficit"),
        ("Dark Obsession", "Darth Vader"),
    ];

    for (title, prize) in prizes {
        let mut run = after_introduction();
        run.play(Winner::Rebels, &[]);
        run.purchase_agenda(title);
        let is_paid = |run: &Run<'static>| run.state.cards_out().any(|card| card == run.card(prize));
        run.play(Winner::Rebels, &[]);
        assert!(
            run.active().contains(&title) && !is_paid(&run),
            "a story mission does not pass it over"
        );
        run.choose_mission(run.active()[0]);
        run.play(Winner::Rebels, &[]);
        assert!(!run.active().contains(&title) && is_paid(&run));
        assert_eq!(run.names(&run.state.imperial.discarded), [title]);
    }
}

#[test]
fn an_agenda_mission_that_is_played_is_not_replaced() {
    let mut run = after_introduction();
    run.purchase_agenda("Means of Production");
    let deck = run.state.missions.side_deck.clone();
    run.choose_mission("Means of Production");
    run.play(Winner::Rebels, &[]);
    assert_eq!(run.state.missions.side_deck, deck);
    assert!(!run.state.imperial.cards.contains(&run.card("Imperial Industry")));
    assert!(!run.agenda_deck().contains(&run.card("Means of Production")));
}

#[test]
fn an_agenda_can_force_a_mission() {
    for title in ["Impounded", "Wanted"] {
        let mut run = after_introduction();
        run.purchase_agenda(title);
        assert_eq!(run.play(Winner::Rebels, &[]), title);
        assert_eq!(run.state.to_do, [Task::MissionStage]);
        assert_eq!(run.names(&run.state.imperial.discarded), [title]);
    }
}

#[test]
fn tracking_beacon_draws_a_fifth_card_until_the_heroes_pay() {
    let mut run = after_introduction();
    run.purchase_agenda("Tracking Beacon");
    run.play(Winner::Rebels, &[]);
    run.skip_to(Task::Ransom {
        card: run.card("Tracking Beacon"),
    });
    run.state.rebels.credits = 299;
    assert_eq!(run.options(), [Choice::Done]);

    for (choice, drawn, credits) in [(Choice::Done, 5, 300), (Choice::Agree, 4, 0)] {
        let mut run = run.clone();
        run.state.rebels.credits = 300;
        run.take(choice);
        run.skip_to(Task::BuyAgendas);
        assert_eq!(
            (run.state.imperial.drawn.len(), run.state.rebels.credits),
            (drawn, credits)
        );
    }
}
