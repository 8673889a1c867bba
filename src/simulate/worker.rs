//! One thread's games. Nothing here allocates or makes text for a decision unless the run is traced.

use super::tally::{RoundTotals, Stoppage};
use super::traces::TraceState;
use super::{Count, Simulation, Tally};
use crate::bots::Player;
use crate::engine::{Choice, Decision, Game, Outcome, Question, Refusal, Status};
use crate::model::Side;

pub(super) struct Worker<'t> {
    simulation: &'t Simulation<'t>,
    players: [Player; 2],
    /// By subject: how often each option was taken in this game.
    taken: Vec<u32>,
    trace_state: TraceState,
    pub tally: Tally,
}

impl<'t> Worker<'t> {
    pub(super) fn new(simulation: &'t Simulation<'t>) -> Self {
        let subjects = simulation.subjects.all.len();
        Self {
            simulation,
            players: Side::PLAYERS.map(|side| Player::new(simulation.strategies[side as usize], side, 0)),
            taken: vec![0; subjects],
            trace_state: TraceState::new(subjects),
            tally: Tally::new(simulation),
        }
    }

    pub(super) fn play(&mut self, seed: u64) {
        let simulation = self.simulation;
        let lineup = simulation.lineups.for_seed(simulation.rule_index.mission, seed);
        let mut game = Game::new(simulation.rule_index, &lineup, seed, simulation.traced);
        for player in &mut self.players {
            player.reseed(seed);
        }
        self.taken.fill(0);
        self.trace_state.restart();

        let refusal = self.play_out(&mut game).err();

        self.record_round(&game, game.round());
        self.record_outcome(&game, seed, refusal);
        self.record_contents(&game, seed);
    }

    fn play_out(&mut self, game: &mut Game) -> Result<(), Refusal> {
        let mut round = 1;
        loop {
            if let Some(traces) = &mut self.tally.traces {
                traces.follow(game, self.simulation.subjects, &mut self.trace_state);
            }
            while round < game.round() {
                self.record_round(game, round);
                round += 1;
            }

            let Some(Decision { side, question }) = game.decision() else {
                return Ok(());
            };
            let options = if let Question::Choose { options, .. } = question {
                *options
            } else {
                &[]
            };
            let player = &mut self.players[side.unwrap_or(Side::Imperial).player() as usize];
            if let Choice::Option(number) = player.play(game)?
                && let Some(option) = options.get(usize::from(number))
                && let Some(index) = self.simulation.subjects.index_of(option)
            {
                self.taken[index] += 1;
            }
        }
    }

    fn record_round(&mut self, game: &Game, round: i32) {
        let imperials = game
            .figures()
            .iter()
            .filter(|figure| figure.side == Side::Imperial && figure.on_map());
        let heroes = game.heroes().map(|id| game.figure(id));
        let totals = RoundTotals {
            games: 1,
            wounded_heroes: heroes.filter(|hero| hero.wounded || hero.incapacitated).count() as u64,
            threat: game.threat().unsigned_abs().into(),
            imperial_figures: imperials.count() as u64,
            scores: Side::PLAYERS.map(|side| {
                game.player_state(side)
                    .map_or(0, |player| player.score.unsigned_abs().into())
            }),
        };
        self.tally
            .add_round(round.unsigned_abs().saturating_sub(1) as usize, &totals);
    }

    fn record_outcome(&mut self, game: &Game, seed: u64, refusal: Option<Refusal>) {
        let tally = &mut self.tally;
        tally.games += 1;
        tally.decisions += u64::from(game.decisions());
        if let Some(skirmish) = game.skirmish() {
            for (army, player) in tally.armies.iter_mut().zip(&skirmish.players) {
                army.record(player, seed);
            }
        }

        let this_game = Count {
            games: 1,
            times: 1,
            first_seed: Some(seed),
        };
        match (refusal, game.outcome()) {
            (None, Some(Outcome::Victory(side, reason))) => {
                tally.add_result(game.winner());
                tally.armies[side as usize].victories[reason as usize].merge(&this_game);
            }
            (None, Some(Outcome::Ending(id))) => {
                tally.add_result(game.winner());
                if let Some(index) = self.simulation.subjects.index_of_rule(id) {
                    tally.counts[index].merge(&this_game);
                    tally.last_rounds[index].add(game.round().unsigned_abs() as usize, 1);
                }
            }
            (None, Some(Outcome::Unfinished(stall))) => tally.add_stoppage(Stoppage::Stalled(stall), &this_game),
            _ => {
                let refusal = refusal.unwrap_or(Refusal::GameOver);
                tally.add_stoppage(Stoppage::Refused(format!("{refusal:?}")), &this_game);
            }
        }
    }

    /// Which of the mission's parts came up, and which cards were in play.
    fn record_contents(&mut self, game: &Game, seed: u64) {
        for (index, subject) in self.simulation.subjects.all.iter().enumerate() {
            let times = match subject.rule {
                Some(id) if game.mission().rule(id).is_ending() => continue,
                Some(id) => game.fired()[id.index()],
                None => self.taken[index],
            };
            self.tally.counts[index].record(seed, times);
        }

        let fielded = game.figures().iter().filter(|figure| figure.status != Status::Reserve);
        // A wounded hero's own card is the other side of the sheet.
        let figures = fielded.map(|figure| game.group(figure.group).card);
        for card in figures.chain(game.held().iter().map(|held| held.card)) {
            self.tally.cards_seen[card.index()] = true;
        }
    }
}
