//! Whole missions: the route from `solve` wins in the app, and the clock runs out there when it should.

use super::table::Table;
use super::{json_of, whole_missions};
use crate::bots;
use crate::engine::{CardIndex, Fate, Game, Lineup, Report, RuleIndex, StartView, Thing};
use crate::export::exporter::Exporter;
use crate::export::pieces::Piece;
use crate::export::text::rich;
use crate::ic2::{self, CardIds, Reachability, When};
use crate::model::{CondKind, Detail, Role, RuleId, Side, Timing, TriggerKind, Verb};
use crate::project::LoadedMission;
use crate::wording::card_title;

/// The app makes its own secret draws, and asks where figures stand. So a route may take a few tries.
const TRIES: u64 = 30;
const PANEL: &str = "panel";

/// What the players tell the app.
#[derive(Debug)]
enum Move {
    /// On the first of these entities that has one of these buttons, with the successes of the test that may follow.
    Press(Vec<String>, Vec<String>, Option<i32>),
    Defeat(String),
    Meet(&'static When),
    EndRound,
}

fn route(loaded: &LoadedMission) -> Vec<Move> {
    let mission = &loaded.mission;
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let lineup = Lineup::new(mission, &Lineup::legal_party(mission), None);
    let solution = bots::solve(&rule_index, &lineup).unwrap_or_else(|_| panic!("{} has no solution", mission.title));

    let mut game = Game::new(&rule_index, &lineup, solution.seed, true);
    let (view, card_ids) = (StartView::new(mission), CardIds::new(&mission.catalog));
    let names = Exporter::new(loaded, &view, &card_ids, None);
    let mut moves = Vec::new();
    for step in &solution.steps {
        step.dice.iter().for_each(|&face| game.load_die(face));
        game.apply(step.choice).unwrap();
        for report in game.take_reports() {
            note(&report, &game, &names, &mut moves);
        }
    }
    moves
}

fn note(report: &Report, game: &Game, names: &Exporter, moves: &mut Vec<Move>) {
    let name = |thing: Option<Thing>| match thing {
        Some(Thing::Object(id)) => Some(names.name(Piece::Object(id)).to_owned()),
        Some(Thing::Tile(id)) => Some(names.name(Piece::Tile(id)).to_owned()),
        _ => None,
    };
    let press = |thing, labels: Vec<String>| {
        Move::Press(
            name(thing).into_iter().chain([PANEL.to_owned()]).collect(),
            labels,
            None,
        )
    };
    match *report {
        Report::Fired { source, target, .. } if source.rule.index() < names.mission.rules.len() => {
            moves.push(press(target, labels(names, RuleId::new(source.rule.index()))));
        }
        Report::TestResult { successes, .. } => {
            if let Some(Move::Press(.., entered @ None)) = moves
                .iter_mut()
                .rfind(|it| matches!(it, Move::Press(entities, ..) if entities.len() > 1))
            {
                *entered = Some(successes.into());
            }
        }
        Report::Altered(thing, Verb::Open) => moves.push(press(Some(thing), vec!["} Open".to_owned()])),
        Report::Altered(thing, Verb::Destroy) => moves.push(press(Some(thing), vec!["Destroyed".to_owned()])),
        Report::Altered(thing, Verb::Reveal) => moves.push(press(Some(thing), vec!["Reveal".to_owned()])),
        Report::Defeated {
            fate: Fate::Wounded, ..
        } => moves.push(Move::Meet(&When::AnyHeroWounded)),
        Report::Defeated { figure, .. } => {
            let group = game.group(game.figure(figure).group);
            if group.figures.iter().all(|&id| !game.figure(id).on_map()) {
                moves.push(Move::Defeat(card_title(names.mission, group.card)));
            }
            if game
                .figures()
                .iter()
                .all(|it| it.side != Side::Imperial || !it.on_map())
            {
                moves.push(Move::Meet(&When::AllGroupsDefeated));
            }
        }
        Report::StatusPhase => moves.push(Move::EndRound),
        _ => {}
    }
}

/// What a button for the rule would say.
fn labels(names: &Exporter, id: RuleId) -> Vec<String> {
    let (rule, wording) = (names.mission.rule(id), names.wording.inside(id));
    if matches!(rule.role, Role::Interaction { .. } | Role::Action { .. }) {
        return vec![rule.title.clone()];
    }
    let mut labels = Vec::new();
    for trigger in &rule.triggers {
        labels.push(rich(&wording.happening(trigger)));
        if let TriggerKind::Turns(cond) = &trigger.kind
            && let CondKind::And(parts) = &cond.kind
        {
            labels.extend(parts.iter().map(|part| rich(&wording.condition(part))));
        }
    }
    labels
}

fn follow(reach: &Reachability, moves: &[Move], seed: u64) -> String {
    let mut table = Table::new(reach, seed);
    table.then(|game| game.start());
    for next in moves {
        match next {
            Move::Press(entities, labels, successes) => {
                table.game.players.numbers = successes.iter().copied().collect();
                _ = entities
                    .iter()
                    .any(|entity| labels.iter().any(|label| table.press(entity, label)));
                table.game.players.labels.clear();
            }
            Move::Defeat(name) => table.defeat(name),
            Move::Meet(when) => table.then(|game| game.meet(when)),
            Move::EndRound => table.then(|game| game.end_round()),
        }
    }
    table.take()
}

#[test]
fn the_route_from_solve_reaches_the_rebels_ending() {
    for loaded in whole_missions().iter().filter(|it| !it.mission.has_armies) {
        let (app, moves) = (ic2::read(&json_of(loaded)).unwrap(), route(loaded));
        let reach = Reachability::of(&app);
        let is_won = (0..TRIES).any(|seed| follow(&reach, &moves, seed).contains("The Rebels win the mission!"));
        assert!(
            is_won,
            "{}\n{moves:?}\n{}",
            loaded.mission.title,
            follow(&reach, &moves, 0)
        );
    }
}

#[test]
fn the_clock_ends_the_mission_in_its_round_and_no_other() {
    let mut clocks = 0;
    for loaded in whole_missions().iter().filter(|it| !it.mission.has_armies) {
        let clock = loaded.mission.rules.iter().find_map(|rule| {
            let Role::Ending(Some(winner)) = rule.role else {
                return None;
            };
            rule.triggers.iter().find_map(|trigger| match trigger.moment()? {
                crate::model::Moment {
                    timing: Timing::RoundEnds,
                    detail: Detail::Round(last),
                    ..
                } => Some((*last, winner)),
                _ => None,
            })
        });

        let app = ic2::read(&json_of(loaded)).unwrap();
        let reach = Reachability::of(&app);
        let mut table = Table::new(&reach, 1);
        table.then(|game| game.start());
        let last = (1..=12).find(|_| {
            table.then(|game| game.end_round());
            table.is_over
        });

        let winner = if table.take().contains("The Empire wins the mission!") {
            Side::Imperial
        } else {
            Side::Rebel
        };
        assert_eq!(last.map(|last| (last, winner)), clock, "{}", loaded.mission.title);
        clocks += usize::from(clock.is_some());
    }
    assert!(clocks >= 10);
}
