//! Whole campaigns, with the log and the audit.

use super::*;
use crate::campaign::{Header, Log, Menu};
use crate::model::Side;
use crate::stored::Who;

fn header(seed: u64) -> Header {
    Header {
        source: "core".to_owned(),
        added: Vec::new(),
        boxes: None,
        seed,
        rebels: Who::Bot,
        imperial: Who::Bot,
    }
}

/// Makes one choice, or ends one mission with generous rewards.
fn step(run: &mut Run<'static>, strategy: Strategy) {
    let Some(Task::Play { mission, .. }) = run.task() else {
        assert!(Menu::new(run, run.task().unwrap()).text().contains("  1  "));
        return run.take(run.suggestion(strategy).unwrap());
    };
    let winner = Side::PLAYERS[run.mission_seed() as usize % 2];
    let mut result = MissionResult::of_table(Winner::of(Some(winner)), run.campaign.printed_rewards(mission, winner));
    result.gains.extend([
        Gain::amount(Beneficiary::EachPlayer, Resource::Xp, 2),
        Gain::amount(Beneficiary::EachHero, Resource::Credits, 200),
        Gain::amount(Beneficiary::Imperial, Resource::Influence, 3),
    ]);
    result.played = run.state.imperial.agendas.iter().copied().step_by(2).collect();
    run.finish(&result);
}

#[test]
fn any_choices_lead_to_a_finale_with_every_audit_passed() {
    for (seed, strategy) in (0..12).zip([Strategy::Bot, Strategy::Random].into_iter().cycle()) {
        let mut run = Run::new(campaign(if seed < 8 { CORE } else { BESPIN }, None), seed);
        while run.task().is_some() {
            step(&mut run, strategy);
        }
        assert!(
            run.winner().is_some() && run.take_news(false).contains("won the campaign"),
            "seed {seed}"
        );
    }
}

#[test]
fn the_log_gives_back_every_position_and_undo_every_stage() {
    let mut run = Run::new(campaign(BESPIN, None), 3);
    let (mut log, mut before) = (Log::new(header(3), &run).unwrap(), Vec::new());
    while let Some(task) = run.task() {
        let what = run.upcoming().filter(|_| task.opens_stage());
        if let Some(what) = &what {
            before.push((what.clone(), run.state.clone()));
        }
        step(&mut run, Strategy::Bot);
        log.note(&run, what).unwrap();
        log = Log::parse(&log.text().unwrap()).unwrap();
        assert_eq!(log.resume(run.campaign).unwrap().state, run.state);
    }

    while let Some((what, state)) = before.pop() {
        assert_eq!(log.undo(), Ok(Some(what)));
        assert_eq!(log.resume(run.campaign).unwrap().state, state);
    }
    assert_eq!(log.undo(), Ok(None));
}

#[test]
fn the_audit_notices_each_kind_of_fault() {
    type Spoiler = fn(&mut Run<'static>);
    let faults: [(Spoiler, &str); 6] = [
        (|run| run.state.rebels.credits = -1, "below zero"),
        (|run| run.hero(2).xp = -1, "below zero"),
        (
            |run| run.state.rebels.sold.push(run.card("Vibro-Ax")),
            "Vibro-Ax is in 2 places",
        ),
        (
            |run| run.state.missions.active.push(run.id("Aftermath")),
            "\"Aftermath\" is in two places",
        ),
        (
            |run| run.state.rebels.allies.push(run.card("Darth Vader")),
            "wrong side",
        ),
        (|run| run.state.to_do.clear(), "does not lead on to the finale"),
    ];

    let sound = after_introduction();
    for (spoil, message) in faults {
        let mut run = sound.clone();
        spoil(&mut run);
        assert!(run.audit().unwrap_err().to_string().contains(message), "{message}");
    }
}
