//! Whole campaigns between bots, audited after every choice. The caller shares the seeds out between threads.

pub(super) mod summary;
mod tally;

pub(crate) use tally::CampaignTally;

use super::{Campaign, MissionId, MissionResult, Run, Task};
use crate::bots::{Player, Strategy};
use crate::engine::{CardIndex, Game, RuleIndex};
use crate::model::{CardId, Side};
use crate::narration::names;
use tally::{CampaignResult, Holdings};

/// Far more than the longest campaign needs.
const MOST_CHOICES: u32 = 1_000_000;

pub(crate) struct Simulation<'c> {
    campaign: &'c Campaign<'c>,
    /// By [`MissionId`]. A mission without a file has `None`.
    rule_indexes: Vec<Option<RuleIndex<'c>>>,
    /// The party. If it is empty, the Rebels' bot chooses the heroes.
    heroes: Vec<CardId>,
    /// The strategy of each side's bot.
    strategies: [Strategy; 2],
}

impl<'c> Simulation<'c> {
    pub(crate) fn new(
        campaign: &'c Campaign<'c>,
        card_index: &'c CardIndex,
        heroes: Vec<CardId>,
        strategies: [Strategy; 2],
    ) -> Self {
        let missions = campaign.missions.iter();
        let rule_indexes = missions.map(|mission| mission.map(|mission| RuleIndex::new(mission, card_index)));
        Self {
            campaign,
            rule_indexes: rule_indexes.collect(),
            heroes,
            strategies,
        }
    }

    /// Plays one campaign for each seed.
    pub(crate) fn play(&self, seeds: impl IntoIterator<Item = u64>) -> CampaignTally {
        let mut tally = CampaignTally::default();
        for seed in seeds {
            let mut run = Run::new(self.campaign, seed);
            let mut holdings = Vec::new();
            let fault = self.play_campaign(&mut run, &mut holdings).err();
            tally.add(CampaignResult::new(&run, holdings, fault));
        }
        tally
    }

    /// Plays a campaign to its end. The error says what went wrong, in words for the report.
    fn play_campaign(&self, run: &mut Run, holdings: &mut Vec<Holdings>) -> Result<(), String> {
        run.form_party(&self.heroes)?;

        while run.state.choices < MOST_CHOICES
            && let Some(task) = run.task()
        {
            let is_answered = if let Task::Play { mission, forced, .. } = task {
                if !forced {
                    holdings.push(Holdings::of(run));
                }
                let in_mission = |why| format!("in \"{}\", {why}", self.campaign.title(mission));
                let result = self.play_mission(run, mission).map_err(in_mission)?;
                run.conclude(&result).is_ok()
            } else {
                let choice = run.suggestion(self.strategies[task.side() as usize]);
                choice.is_some_and(|choice| run.apply(choice).is_ok())
            };
            if !is_answered {
                return Err(format!("there was no answer to {task:?}"));
            }

            run.events.clear();
            run.audit().map_err(|fault| fault.to_string())?;
        }

        match run.winner() {
            Some(_) => Ok(()),
            None => Err("it did not reach a finale".to_owned()),
        }
    }

    fn play_mission(&self, run: &Run, id: MissionId) -> Result<MissionResult, String> {
        let (Some(mission), Some(rule_index)) = (self.campaign.mission(id), &self.rule_indexes[id.index()]) else {
            return Err("there is no file to play".to_owned());
        };
        let lineup = run.lineup(mission);
        let seed = run.mission_seed();

        let mut game = Game::new(rule_index, &lineup, seed, false);
        let mut players = Side::PLAYERS.map(|side| Player::new(self.strategies[side as usize], side, seed));
        while let Some(decision) = game.decision() {
            let player = &mut players[decision.side.unwrap_or(Side::Imperial).player() as usize];
            if let Err(refusal) = player.play(&mut game) {
                return Err(format!("a bot was stuck: {}", names::refusal(&game, refusal)));
            }
        }

        // The log stops a loss at zero, which would hide a game that spent more than there was.
        if game.credits() < 0 || game.influence() < 0 {
            return Err("more credits or influence were spent than there were".to_owned());
        }

        MissionResult::of_game(self.campaign, &game).ok_or_else(|| {
            let stopped = game.outcome().map(|outcome| names::outcome(&game, outcome));
            format!("the game had no ending. {}", stopped.unwrap_or_default())
        })
    }
}
