//! What is tried for each size of party, the cheapest first, and how many steps each stage may take.

use super::parties::Parties;
use crate::bots::{BOT_GAMES, Budget, Manner, Solver};
use crate::compile::Library;
use crate::engine::{CardIndex, Game, Lineup, RuleIndex};
use crate::model::{Cond, Mission, Playtest, Role, Rule, Side, Step, Timing, Trigger};
use crate::playtest;

/// The steps for each stage that is made of the bot's games. A game of a shipped mission takes about 200.
pub(super) const STEPS_FOR_GAMES: u32 = 20_000;
/// The steps for the width-based search with the usual party. The other parties share a quarter as many.
const STEPS_FOR_WIDENING: u32 = 80_000;
/// Once one size of party has failed, no warning hangs on the smaller ones, so they have this many times fewer steps.
const SMALL_PARTY_DIVISOR: u32 = 8;
/// How many games are played at random. Most are soon lost, and each of their decisions costs little.
const AIMLESS_GAMES: u64 = 100;

/// What the search has come to.
#[derive(Default)]
pub(super) struct Wins {
    /// The sizes of party that have won, from the smallest up.
    pub sizes: Vec<usize>,
    /// Whether some size has won only in a recorded playtest, which shows that the search misses this mission's wins.
    pub needed_a_playtest: bool,
    /// The round in which the steps ran out, if they did not last for one game. Nothing more is then played.
    pub cut_short_in: Option<i32>,
}

pub(super) fn run(mission: &Mission, library: &Library, parties: &Parties) -> Wins {
    let card_index = CardIndex::new(library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let mut wins = won_by_the_usual_heroes(&rule_index, parties);
    if wins.sizes.iter().copied().eq(parties.sizes()) {
        return wins;
    }

    let solver = Solver::new(&rule_index);
    let mut divisor = 1;
    for size in parties.sizes().rev() {
        if wins.sizes.contains(&size) {
            continue;
        }

        if has_recorded_win(&rule_index, parties, size) {
            wins.sizes.push(size);
            wins.needed_a_playtest = true;
            divisor = SMALL_PARTY_DIVISOR;
        } else if wins.cut_short_in.is_none() && is_won_in_later_stages(mission, &solver, parties, size, divisor) {
            wins.sizes.push(size);
        } else {
            divisor = SMALL_PARTY_DIVISOR;
        }
    }
    wins.sizes.sort_unstable();
    wins
}

/// A decision takes longer in a larger mission, since the route looks at each rule and may search the map for it.
pub(super) fn budget(mission: &Mission, steps: u32) -> Budget {
    let (spaces, rules) = (mission.map.board.grid.len(), mission.rules.len());
    let steps_in_a_decision = 1 + spaces / 400 + rules / 100 + spaces * rules / 4_000;
    Budget::new(steps / steps_in_a_decision as u32)
}

/// A large map takes a long game to cross, so the first game pays for the map only with the rules that watch it.
fn budget_for_first_game(mission: &Mission) -> Budget {
    let watchers = mission.rules.iter().filter(|rule| watches_the_map(rule)).count();
    let steps_in_a_decision = 1 + mission.rules.len() / 100 + mission.map.board.grid.len() * watchers / 4_000;
    Budget::new(STEPS_FOR_GAMES / steps_in_a_decision as u32)
}

fn watches_the_map(rule: &Rule) -> bool {
    let is_spatial = |trigger: &Trigger| trigger.moment().is_none_or(|moment| moment.timing == Timing::Enters);
    rule.triggers.iter().any(is_spatial) || rule.guard.as_ref().is_some_and(Cond::is_spatial)
}

fn is_won(game: &Game) -> bool {
    game.winner() == Some(Side::Rebel)
}

/// The first stage. Nearly every mission is won in its first game.
fn won_by_the_usual_heroes(rule_index: &RuleIndex, parties: &Parties) -> Wins {
    let mission = rule_index.mission;
    let solver = Solver::new(rule_index);

    let lineups: Vec<Lineup> = parties.sizes().map(|size| parties.usual(size)).collect();
    let first_games = solver.play_together(&lineups, &|| budget_for_first_game(mission));

    let mut wins = Wins::default();
    for (lineup, first_game) in lineups.iter().zip(&first_games).rev() {
        let size = lineup.heroes.len();
        if is_won(first_game) {
            wins.sizes.insert(0, size);
            continue;
        }
        if wins.cut_short_in.is_some() {
            continue;
        }

        let budget = budget(mission, STEPS_FOR_GAMES);
        let games = (1..=BOT_GAMES).flat_map(|seed| [(seed, Manner::Usual), (seed, Manner::Rushing)]);

        for (number, (seed, manner)) in games.take_while(|_| !budget.is_spent()).enumerate() {
            let game = solver.play(lineup, seed, manner, &budget);
            if is_won(&game) {
                wins.sizes.insert(0, size);
                break;
            }
            if number == 0 && budget.is_spent() {
                wins.cut_short_in = Some(game.round().max(first_game.round()));
            }
        }
    }
    wins
}

/// Whether any of the later stages finds a win for a party of this size, with its steps divided by `divisor`.
fn is_won_in_later_stages(mission: &Mission, solver: &Solver, parties: &Parties, size: usize, divisor: u32) -> bool {
    let games = |lineups: &[Lineup], manner: Manner, seeds: u64| {
        let budget = budget(mission, STEPS_FOR_GAMES / divisor);
        let all = (1..=seeds).flat_map(|seed| lineups.iter().map(move |lineup| (seed, lineup)));
        all.take_while(|_| !budget.is_spent())
            .any(|(seed, lineup)| is_won(&solver.play(lineup, seed, manner, &budget)))
    };
    let widening = |lineups: &[Lineup], steps: u32| {
        let share = steps / divisor / lineups.len().max(1) as u32;
        let wins = |lineup| solver.widen(lineup, &|| budget(mission, share / 2)).is_some();
        lineups.iter().any(wins)
    };

    // The Empire's own moves may be what opens the way, as when only a guard can open a door.
    let likely = parties.likely(size);
    let (usual, spoken_of) = likely.split_at(1);
    games(&likely, Manner::Usual, 3)
        || games(&likely, Manner::Peaceful, 2)
        || games(&likely, Manner::AgainstBot, 2)
        || games(&likely, Manner::AgainstRandom, BOT_GAMES)
        || widening(usual, STEPS_FOR_WIDENING)
        || games(&parties.others(size), Manner::Usual, 1)
        || games(&likely, Manner::Aimless, AIMLESS_GAMES)
        || widening(spoken_of, STEPS_FOR_WIDENING / 4)
}

/// Whether a recorded playtest wins with a party of this size. An author can so show a win that the search does not
/// find.
fn has_recorded_win(rule_index: &RuleIndex, parties: &Parties, size: usize) -> bool {
    let mission = rule_index.mission;
    mission.playtests.iter().any(|test| {
        let heroes = if test.heroes.is_empty() {
            &Lineup::default_heroes(mission)
        } else {
            &test.heroes
        };
        heroes.len() == size
            && parties.is_legal(heroes)
            && is_a_real_game(test)
            && expects_a_win(mission, test)
            && playtest::run(rule_index, test).is_ok()
    })
}

/// Whether the playtest keeps to the rules. One with no seed may take turns in any order, and an effect is no player's
/// move.
fn is_a_real_game(test: &Playtest) -> bool {
    test.seed.is_some() && !test.steps.iter().any(|(step, _)| matches!(step, Step::Effect(_)))
}

fn expects_a_win(mission: &Mission, test: &Playtest) -> bool {
    test.steps.iter().any(|(step, _)| match *step {
        Step::ExpectWinner(winner) => winner == Some(Side::Rebel),
        Step::ExpectEnding(Some(id)) => matches!(mission.rule(id).role, Role::Ending(Some(Side::Rebel))),
        _ => false,
    })
}
