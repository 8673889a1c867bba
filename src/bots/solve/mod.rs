//! A way for a side to win with the other side passing and the dice kind, or else what stops it.
//!
//! The bot tries first. Where it fails, a search over whole deeds takes over, which keeps a position only if something
//! in it is new. That settles what the route cannot: order, exact counts, and things that rule each other out.

mod budget;
mod line;
mod widening;

pub(crate) use budget::Budget;

use super::quick::{Bot, actions_to_go};
use super::route::{Job, Outset, Route};
use super::tables::Tables;
use crate::board::SpaceId;
use crate::engine::{Choice, FigureId, Game, Lineup, RuleIndex};
use crate::finding::Span;
use crate::limits;
use crate::model::{Face, Role, Side};
use line::{Dice, Line};
use std::rc::Rc;

/// How many games the bot is given before the search starts, and before its play is doubted.
pub(crate) const BOT_GAMES: u64 = 6;
/// With this many steps, one search ends in a few seconds on the largest missions.
const STEPS_FOR_WIDENING: u32 = 400_000;

/// One decision, of either side.
#[derive(Clone, Debug)]
pub(crate) struct SolvedStep {
    /// The dice to load just before the choice, which uses them all up.
    pub dice: Vec<Face>,
    pub choice: Choice,
}

/// Every decision of a game that `Game::new` starts with this seed.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub seed: u64,
    pub steps: Vec<SolvedStep>,
}

#[derive(Clone, Debug)]
pub(crate) enum Hindrance {
    /// No way was found to meet the condition or trigger that is written here. With none, the side has no ending.
    NoRoute(Option<Span>),
    /// This was the next thing to do.
    Stalled {
        job: Job,
        doer: Option<FigureId>,
        /// One of the spaces to do it from.
        place: Option<SpaceId>,
    },
    /// There was nothing to do but wait, and that was not enough.
    OutOfTime,
}

/// How far a side got, and what stopped it.
pub(crate) struct Obstacle<'t> {
    pub hindrance: Hindrance,
    /// The game that got furthest, up to the position that the hindrance is about.
    pub attempt: Solution,
    pub position: Game<'t>,
    /// That game once it was over.
    pub end: Game<'t>,
}

/// How one game is played. Unless it says otherwise, the bot plays for the side and the other side passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    Usual,
    /// The tasks come before all else.
    Rushing,
    /// As `Rushing`, with no thought for what the other side could do. It is the cheapest to play.
    Heedless,
    /// The bot moves where it would have attacked.
    Peaceful,
    /// The side plays at random, and so shares none of the bot's blind spots.
    Aimless,
    AgainstBot,
    AgainstRandom,
}

/// Searches for a Rebel win. The search knows the mission's secrets, as its author does.
pub(crate) fn solve<'t>(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup) -> Result<Solution, Box<Obstacle<'t>>> {
    let solver = Solver::new(rule_index);
    solver
        .try_the_bot(lineup, Side::Rebel, true, &Budget::unlimited())
        .or_else(|failed| solver.widen(lineup, &|| Budget::new(STEPS_FOR_WIDENING)).ok_or(failed))
}

/// Returns an obstacle if the bot cannot win even with the other side passing and the dice kind. A win rate is then
/// about the bot or a mistake in the mission, and not about its balance.
pub(crate) fn doubt<'t>(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup, side: Side) -> Option<Box<Obstacle<'t>>> {
    let mission = rule_index.mission;
    let can_win = mission
        .rules
        .iter()
        .any(|rule| matches!(rule.role, Role::Ending(winner) if winner == Some(side)));
    if !can_win || mission.has_armies {
        return None;
    }
    let solver = Solver::new(rule_index);
    solver.try_the_bot(lineup, side, false, &Budget::unlimited()).err()
}

/// The stages of the search one by one, for any number of lineups of one mission.
pub(crate) struct Solver<'t> {
    rule_index: &'t RuleIndex<'t>,
    tables: Rc<Tables>,
}

impl<'t> Solver<'t> {
    pub(crate) fn new(rule_index: &'t RuleIndex<'t>) -> Self {
        Self {
            rule_index,
            tables: Rc::default(),
        }
    }

    /// One game for the Rebels, as it is when it ends or the budget does.
    pub(crate) fn play(&self, lineup: &'t Lineup, seed: u64, manner: Manner, budget: &Budget) -> Game<'t> {
        let mut line = self.bot_game(lineup, Side::Rebel, seed, budget);
        line.take_up(manner, &self.tables);
        while line.play_a_decision() {}
        line.game
    }

    /// One heedless game for each lineup, each with a budget of its own. They keep pace with each other, so that what
    /// is worked out for a map serves them all before a door or a tile changes it.
    pub(crate) fn play_together(&self, lineups: &'t [Lineup], budget: &dyn Fn() -> Budget) -> Vec<Game<'t>> {
        let start = |lineup| {
            let mut line = self.bot_game(lineup, Side::Rebel, 1, &budget());
            line.take_up(Manner::Heedless, &self.tables);
            line
        };
        let mut lines: Vec<Line> = lineups.iter().map(start).collect();

        let rules_met = |line: &Line| line.game.fired().iter().filter(|&&times| times > 0).count();
        let mut going_on: Vec<&mut Line> = lines.iter_mut().collect();
        while let Some(last) = (0..going_on.len()).min_by_key(|&index| rules_met(going_on[index])) {
            if !going_on[last].play_an_activation() {
                going_on.remove(last);
            }
        }
        lines.into_iter().map(|line| line.game).collect()
    }

    /// The width-based search for the Rebels, with kind dice and then with fair ones. Each has a budget of its own.
    pub(crate) fn widen(&self, lineup: &'t Lineup, budget: &dyn Fn() -> Budget) -> Option<Solution> {
        for (seed, dice) in [(1, Dice::Kind), (2, Dice::Fair)] {
            let mut start = Line::new(self.rule_index, lineup, Side::Rebel, seed, dice, &self.tables);
            start.budget = budget();
            if let Some(won) = widening::search(start, &self.tables) {
                return Some(won.solution());
            }
        }
        None
    }

    /// What stops the Rebels in the best of the bot's games, unless it wins one.
    pub(crate) fn obstacle(&self, lineup: &'t Lineup, budget: &Budget) -> Option<Box<Obstacle<'t>>> {
        self.try_the_bot(lineup, Side::Rebel, true, budget).err()
    }

    fn bot_game(&self, lineup: &'t Lineup, side: Side, seed: u64, budget: &Budget) -> Line<'t> {
        // The best face of a die is not the one that every mission asks for.
        let dice = if seed.is_multiple_of(3) { Dice::Fair } else { Dice::Kind };
        let mut line = Line::new(self.rule_index, lineup, side, seed, dice, &self.tables);
        line.budget = budget.clone();
        line.last_round = limits::ROUNDS - 1;
        line
    }

    fn try_the_bot(
        &self,
        lineup: &'t Lineup,
        side: Side,
        knows_secrets: bool,
        budget: &Budget,
    ) -> Result<Solution, Box<Obstacle<'t>>> {
        let play = |seed: u64| {
            let mut line = self.bot_game(lineup, side, seed, budget);
            if !knows_secrets {
                line.bot = Bot::new(side, seed, Rc::clone(&self.tables));
            }
            play_to_the_end(line, &self.tables)
        };

        let mut furthest = match play(1) {
            Ok(solution) => return Ok(solution),
            Err(failure) => failure,
        };
        for seed in (2..=BOT_GAMES).take_while(|_| !budget.is_spent()) {
            match play(seed) {
                Ok(solution) => return Ok(solution),
                Err(failure) if failure.0 < furthest.0 => furthest = failure,
                Err(_) => {}
            }
        }
        Err(furthest.1)
    }
}

/// Plays the line to its end. A failure comes with the fewest actions that the side ever had to go.
fn play_to_the_end<'t>(mut line: Line<'t>, tables: &Tables) -> Result<Solution, (f32, Box<Obstacle<'t>>)> {
    let side = line.side;
    line.play_to_next_activation();

    let mut least_to_go = actions_to_go(&line.game, side, tables);
    let mut nearest = line.clone();
    while line.play_an_activation() {
        let to_go = actions_to_go(&line.game, side, tables);
        if to_go < least_to_go {
            least_to_go = to_go;
            nearest = line.clone();
        }
    }
    if line.is_won() {
        return Ok(line.solution());
    }

    let obstacle = Obstacle {
        hindrance: hindrance_in(&nearest.game, side, tables),
        attempt: nearest.solution(),
        position: nearest.game,
        end: line.game,
    };
    Err((least_to_go, Box::new(obstacle)))
}

fn hindrance_in(game: &Game, side: Side, tables: &Tables) -> Hindrance {
    let route = Route::find(game, side, &Outset::fresh(tables));
    if !route.exists {
        return Hindrance::NoRoute(route.unmet);
    }

    let due = || route.tasks.iter().filter(|task| task.is_due());
    match due().find(|task| task.span > 0.0).or(due().next()) {
        Some(task) => Hindrance::Stalled {
            job: task.job,
            doer: task.doers.first().map(|doer| doer.0),
            place: task.site.iter().next(),
        },
        None => Hindrance::OutOfTime,
    }
}
