//! Which of their class cards the bots put to use.

use super::lineups::{all_heroes, class_deck, with_whole_class};
use super::{SHIPPED, party, with_table};
use crate::bots::{Player, Strategy};
use crate::engine::{Choice, Game, Question, RuleIndex, RuleKey};
use crate::model::{CardId, EffectKind, Role, Side, any_effect};
use rayon::prelude::*;
use std::collections::HashSet;

/// The rules that a player could have used, and those that were used.
#[derive(Default)]
struct Uses {
    offered: HashSet<RuleKey>,
    taken: HashSet<RuleKey>,
}

/// The rule that this answer to the question would use.
fn rule_used(question: Question, choice: Choice) -> Option<RuleKey> {
    let source = match (question, choice) {
        (_, Choice::Use(source)) => Some(source),
        (_, Choice::Interact { rule, .. }) => rule,
        (Question::Choose { scope, .. }, Choice::Option(_)) => scope.source,
        _ => None,
    };
    source.map(|source| source.rule)
}

fn is_optional(rule_index: &RuleIndex, key: RuleKey) -> bool {
    let rule = rule_index.rule(key);
    matches!(
        rule.role,
        Role::Ability | Role::Action { .. } | Role::Interaction { .. }
    ) || any_effect(&rule.body, |kind| matches!(kind, EffectKind::May(..)))
}

/// Plays one game between bots, in which the hero holds every class card.
fn play(rule_index: &RuleIndex, hero: CardId, seed: u64, uses: &mut Uses) {
    let mut lineup = party(rule_index.mission, 4);
    lineup.heroes.retain(|member| member.hero != hero);
    lineup.heroes.truncate(3);
    lineup.heroes.push(with_whole_class(rule_index.mission, hero));
    lineup.threat_level = 5;

    let mut game = Game::new(rule_index, &lineup, seed, false);
    let mut players = Side::PLAYERS.map(|side| Player::new(Strategy::Bot, side, seed));
    let mut options = Vec::new();
    while let Some(&decision) = game.decision() {
        game.options(&mut options);
        let offered = options.iter().filter_map(|&it| rule_used(decision.question, it));
        uses.offered.extend(offered);

        let choice = players[decision.side.unwrap() as usize].play(&mut game).unwrap();
        uses.taken.extend(rule_used(decision.question, choice));
    }
}

/// Prints each class card that has optional rules of which the bots use none, and then those that they use in
/// part. `HOLOTABLE_GAMES` is the number of games for each hero on each of two missions.
#[test]
#[ignore = "plays hundreds of bot games"]
fn the_bots_use_their_class_cards() {
    let games = std::env::var("HOLOTABLE_GAMES").map_or(20, |games| games.parse().unwrap());
    let mut uses = Uses::default();
    for source in &SHIPPED[1..] {
        with_table(source, |rule_index| {
            let play_all = |hero| {
                let mut uses = Uses::default();
                for seed in 0..games {
                    play(rule_index, hero, seed, &mut uses);
                }
                uses
            };
            let of_heroes: Vec<Uses> = all_heroes(rule_index.mission).into_par_iter().map(play_all).collect();
            for of_hero in of_heroes {
                uses.offered.extend(of_hero.offered);
                uses.taken.extend(of_hero.taken);
            }
        });
    }

    with_table(SHIPPED[1], |rule_index| report(rule_index, &uses));
}

fn report(rule_index: &RuleIndex, uses: &Uses) {
    let mission = rule_index.mission;
    let (mut used, mut unused, mut partly_used) = (0, Vec::new(), Vec::new());
    for hero in all_heroes(mission) {
        for card in class_deck(mission, hero) {
            let optional = rule_index.keys_on(card).filter(|&key| is_optional(rule_index, key));
            let (taken, left): (Vec<_>, Vec<_>) = optional.partition(|key| uses.taken.contains(key));
            let name = format!("{}: {}", mission.card(hero).name, mission.card(card).name);
            let why = if left.iter().any(|key| uses.offered.contains(key)) {
                "declined"
            } else {
                "never on offer"
            };

            used += usize::from(!taken.is_empty());
            match (taken.len(), left.len()) {
                (_, 0) => {}
                (0, _) => unused.push(format!("{name} ({why})")),
                (_, count) => partly_used.push(format!("{name} ({count} {why})")),
            }
        }
    }

    println!(
        "{used} cards are used, and {} are not:\n{}",
        unused.len(),
        unused.join("\n")
    );
    println!(
        "\nThese have further rules that are not used:\n{}",
        partly_used.join("\n")
    );
    assert!(used > unused.len(), "the bots leave most class cards unused");
}
