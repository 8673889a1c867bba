//! The heroes or armies that a playtest brings.

use super::Failure;
use crate::army;
use crate::engine::Lineup;
use crate::model::{Army, CardId, Mission, Playtest, Side, Step};

pub(super) fn of(mission: &Mission, test: &Playtest) -> Result<Lineup, Failure> {
    let lineup = if mission.has_armies {
        Lineup::of_armies(armies(mission, test))
    } else {
        party(mission, test)?
    };
    Ok(Lineup {
        scripted: test.seed.is_none(),
        ..lineup
    })
}

fn party(mission: &Mission, test: &Playtest) -> Result<Lineup, Failure> {
    let heroes = if test.heroes.is_empty() {
        Lineup::default_heroes(mission)
    } else {
        test.heroes.clone()
    };
    let mut lineup = Lineup {
        ally: test.ally,
        remembered: test.remembered.clone(),
        hand: test.hand.clone(),
        waves: test.waves.clone(),
        threat_level: test.threat_level.unwrap_or(mission.threat_level),
        ..Lineup::new(mission, &heroes, None)
    };
    if !test.recruits.is_empty() {
        lineup.recruits.clone_from(&test.recruits);
    }

    // A test may draw a Supply card of any box, and so may replay a game whose players owned more.
    if let Some(supplies) = &mut lineup.supplies {
        let is_drawn = |card: &CardId| {
            let mut steps = test.steps.iter();
            steps.any(|(step, _)| matches!(step, Step::NextDraw(cards) if cards.contains(card)))
        };
        let mut others = mission.supply_deck();
        others.retain(|card| !supplies.contains(card) && is_drawn(card));
        supplies.extend(others);
    }

    for &(card, hero) in &test.upgrades {
        let Some(hero) = hero else {
            lineup.side_cards.push(card);
            continue;
        };
        let Some(member) = lineup.heroes.iter_mut().find(|member| member.hero == hero) else {
            let message = format!("{} has upgrades, but is not one of the heroes", mission.card(hero).name);
            return Err(Failure {
                span: test.span,
                message,
                facts: Vec::new(),
            });
        };
        member.cards.push(card);
    }
    Ok(lineup)
}

/// The playtest's armies. They are not held to the rules of army building, so that a test can bring only what it is
/// about.
fn armies(mission: &Mission, test: &Playtest) -> Vec<Army> {
    let mut armies = army::defaults(&mission.catalog);
    for (side, army) in Side::PLAYERS.into_iter().zip(&mut armies) {
        army.name = format!("The {side} army");
        army.commands.clone_from(&test.commands[side as usize]);

        let deployments = &test.armies[side as usize];
        if !deployments.is_empty() {
            army.deployments.clone_from(deployments);
        }
    }
    armies
}
