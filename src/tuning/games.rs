//! A batch of games of one draft, and a record of each.

use super::draft::Draft;
use super::parties::Deal;
use super::watch::{Story, Watcher};
use crate::bots::{Player, Strategy, Surveyor};
use crate::engine::{Choice, Game, Question, Refusal, RuleIndex};
use crate::finding::Span;
use crate::model::{CardId, Side};
use crate::simulate::Heat;
use std::pin::Pin;

/// The records of games that may not have been played yet.
pub(crate) type PendingRecords<'b> = Pin<Box<dyn Future<Output = Vec<Record>> + 'b>>;

/// Whatever gets the games of a batch played: threads, or the workers of a page, which cannot be waited for.
pub(crate) trait Runner {
    /// Calls [`Batch::play`] with each number below [`Batch::games`] once, and returns the records in any order.
    fn play<'b>(&'b self, batch: &'b Batch) -> PendingRecords<'b>;
}

/// How the games of a batch differ from plain games between bots.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub(super) enum Variation {
    Plain,
    /// The games are the same, and each record has its story.
    Watched,
    ExpertRebels,
    /// The option that is written here is taken whenever it is on offer.
    Forced(Span),
}

pub(crate) struct Batch<'t> {
    pub(super) draft: &'t Draft,
    pub(super) rule_index: &'t RuleIndex<'t>,
    pub(super) deals: &'t [Deal],
    pub(super) variation: Variation,
}

/// What came of one game.
#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub(crate) struct Record {
    /// The game's place in its batch.
    pub(super) number: usize,
    pub(super) deal: Deal,
    pub(super) heroes: Vec<CardId>,
    pub(super) winner: Option<Side>,
    pub(super) round: i32,
    pub(super) decisions: u32,
    /// This is empty unless the game was watched.
    pub(super) story: Story,
}

impl Record {
    pub(super) fn is_won(&self) -> bool {
        self.winner == Some(Side::Rebel)
    }
}

impl Batch<'_> {
    pub(crate) fn games(&self) -> usize {
        self.deals.len()
    }

    /// Plays these games on this thread. The bots keep their caches from game to game, so one long call is faster
    /// than many short ones.
    pub(crate) fn play(&self, numbers: impl Iterator<Item = usize>) -> Vec<Record> {
        self.play_with_heat(numbers).0
    }

    /// The heat is all zero unless the games are watched.
    pub(super) fn play_with_heat(&self, numbers: impl Iterator<Item = usize>) -> (Vec<Record>, Heat) {
        let strategy = match self.variation {
            Variation::ExpertRebels => Strategy::Expert,
            _ => Strategy::Bot,
        };
        let surveyor = Surveyor::default();
        let mut players = [
            surveyor.player(strategy, Side::Rebel),
            Player::new(Strategy::Bot, Side::Imperial, 0),
        ];
        let mut heat = Heat::new(self.draft.mission().map.board.grid.len());
        let records = numbers.map(|number| self.play_one(number, &mut players, &surveyor, &mut heat));
        (records.collect(), heat)
    }

    fn play_one(&self, number: usize, players: &mut [Player; 2], surveyor: &Surveyor, heat: &mut Heat) -> Record {
        let deal = self.deals[number];
        let lineup = self.draft.lineup(deal);
        let mut watcher = (self.variation == Variation::Watched).then(|| Watcher::new(surveyor));
        let mut game = Game::new(self.rule_index, &lineup, deal.seed, watcher.is_some());
        for player in players.iter_mut() {
            player.reseed(deal.seed);
        }

        loop {
            if let Some(watcher) = &mut watcher {
                watcher.look(&mut game, heat);
            }
            let Some(&decision) = game.decision() else { break };

            let player = &mut players[decision.side.unwrap_or(Side::Imperial).player() as usize];
            // A refusal leaves the game without an ending, and the report counts such games.
            let Ok(choice) = self.decide(player, &mut game, decision.question) else {
                break;
            };
            if let Some(watcher) = &mut watcher {
                watcher.note_answer(decision.question, choice);
            }
        }

        Record {
            number,
            deal,
            heroes: lineup.heroes.iter().map(|member| member.hero).collect(),
            winner: game.winner(),
            round: game.round(),
            decisions: game.decisions(),
            story: watcher.map(|watcher| watcher.finish(&game)).unwrap_or_default(),
        }
    }

    fn decide(&self, player: &mut Player, game: &mut Game, question: Question) -> Result<Choice, Refusal> {
        if let (Variation::Forced(head), Question::Choose { options, scope }) = (self.variation, question)
            && scope
                .source
                .is_none_or(|source| self.rule_index.card_of(source.rule).is_none())
            && let Some(index) = options.iter().position(|option| option.head == head)
            && let Some(prompt) = game.prompt()
            && prompt.allows(Choice::Option(index as u16))
        {
            // The bot thinks as usual, so that the game is the same one for as long as it would have agreed.
            player.advise(&prompt);
            let forced = Choice::Option(index as u16);
            return game.apply(forced).map(|()| forced);
        }
        player.play(game)
    }
}
