//! A whole game as frames to step through: one of the simulated games, or the route from `solve`.

use super::board::{self, BoardState, Ground, LogLine};
use super::{Studio, balancing, refusal};
use crate::bots::{self, Player, Solution, Strategy};
use crate::engine::{CardIndex, Game, Lineup, RuleIndex};
use crate::failure::Fallible;
use crate::model::Side;
use crate::narration;
use crate::narration::blocker::{self, Blocker};
use crate::play::dice::DiceTray;
use crate::project::LoadedMission;
use crate::project::party::Party;
use crate::tuning::{Deal, Draft};
use crate::upgrades::USUAL_SEED;

/// A game that is longer than this has its last frame stand for all the rest.
const MOST_FRAMES: usize = 1500;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct ReplayRequest {
    path: String,
    /// One of the games of the balance. With none, a way for the Rebels to win is looked for.
    game: Option<SimulatedGame>,
}

#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct SimulatedGame {
    pub seed: u32,
    /// A skirmish has none.
    pub level: Option<u8>,
}

#[derive(Default, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Replay {
    /// What game this is, and how it ends.
    summary: Vec<String>,
    grounds: Vec<Ground>,
    frames: Vec<ReplayFrame>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct ReplayFrame {
    /// An index into the grounds.
    ground: usize,
    board: BoardState,
    /// What has happened since the frame before.
    log: Vec<LogLine>,
}

pub(super) fn replay(studio: &mut Studio, ReplayRequest { path, game }: ReplayRequest) -> Fallible<Replay> {
    let loaded = studio.workspace.sound_mission(&path)?;
    let Some(SimulatedGame { seed, level }) = game else {
        return solved(&loaded);
    };

    let seed = u64::from(seed);
    let Some(level) = level.filter(|_| !loaded.mission.has_armies) else {
        let lineup = balancing::usual_lineups(&loaded)?.for_seed(&loaded.mission, seed);
        return Ok(between_bots(&loaded, &lineup, seed));
    };

    let level = i32::from(level).min(crate::limits::THREAT);
    let plan = balancing::plan(&loaded.mission, None);
    let draft = Draft::new(loaded, &plan)?;
    Ok(between_bots(&draft.loaded, &draft.lineup(Deal { seed, level }), seed))
}

fn between_bots(loaded: &LoadedMission, lineup: &Lineup, seed: u64) -> Replay {
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    let mut players = Side::PLAYERS.map(|side| Player::new(Strategy::Bot, side, seed));

    let mut game = Game::new(&rule_index, lineup, seed, true);
    let mut replay = record(&mut game, |game| {
        let side = game.decision().map(|it| it.side.unwrap_or(Side::Imperial).player());
        side.is_some_and(|side| players[side as usize].play(game).is_ok())
    });
    replay.summary = vec![
        format!("Bot against bot, with seed {seed}."),
        blocker::conclusion(&game),
    ];
    replay
}

fn solved(loaded: &LoadedMission) -> Fallible<Replay> {
    if loaded.mission.has_armies {
        return Err(refusal(
            "a skirmish cannot be solved, since it is won on points against the other army",
        ));
    }
    let lineup = Party::default().lineups(loaded)?.for_seed(&loaded.mission, USUAL_SEED);
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);

    let (solution, verdict): (Solution, _) = match bots::solve(&rule_index, &lineup) {
        Ok(solution) => (solution, "A way for the Rebels to win.".to_owned()),
        Err(obstacle) => {
            let step = Blocker::new(&obstacle, Side::Rebel, &loaded.report.lines()).step;
            (
                obstacle.attempt,
                format!("No win was found, and this attempt came nearest. {step}"),
            )
        }
    };

    let mut game = Game::new(&rule_index, &lineup, solution.seed, true);
    let mut steps = solution.steps.iter();
    let mut replay = record(&mut game, |game| {
        let Some(step) = steps.next() else { return false };
        for &face in &step.dice {
            game.load_die(face);
        }
        game.apply(step.choice).is_ok()
    });

    let terms = "The Empire passes whenever it may, and the dice are kind.".to_owned();
    replay.summary = vec![verdict, terms, blocker::conclusion(&game)];
    Ok(replay)
}

/// Calls `step` until it returns `false`. There is a frame after each action, and one for all of the set-up.
fn record<'t>(game: &mut Game<'t>, mut step: impl FnMut(&mut Game<'t>) -> bool) -> Replay {
    let mut replay = Replay::default();
    let mut dice = DiceTray::default();
    let mut news = Vec::new();
    loop {
        let goes_on = step(game);
        let reports = game.take_reports();
        game.take_public_reports();
        let view = game.full_view();
        dice.follow(&reports);
        news.extend(narration::narrate(&view, &reports).lines().map(str::to_owned));

        let is_midway = game.is_setting_up() || game.current_roll().is_some() || replay.frames.len() >= MOST_FRAMES;
        if !news.is_empty() && (!goes_on || !is_midway) || !goes_on && replay.frames.is_empty() {
            let ground = Ground::of(&view);
            if replay.grounds.last() != Some(&ground) {
                replay.grounds.push(ground);
            }
            replay.frames.push(ReplayFrame {
                ground: replay.grounds.len() - 1,
                board: BoardState::of(&view, &dice),
                log: board::log_lines(&std::mem::take(&mut news)),
            });
        }
        if !goes_on {
            return replay;
        }
    }
}
