//! A campaign in progress, as a state machine of decisions.

pub(super) mod audit;
pub(super) mod event;
pub(super) mod gear;
pub(super) mod imperial;
mod memory;
pub(super) mod missions;
pub(super) mod rebels;
pub(super) mod result;
pub(super) mod rewards;
pub(super) mod setup;
pub(super) mod state;
mod supplies;
pub(super) mod threats;

use crate::campaign::definition::outline::Stage;
use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::gear::ItemPlace;
use crate::campaign::rules::state::State;
use crate::campaign::{Campaign, MissionId, Task, Winner};
use crate::engine::{Refusal, random_below};
use crate::model::CardId;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// An answer to the pending [`Task`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Card(CardId),
    /// An Imperial class or an agenda set, by its first card.
    Set(CardId),
    Mission(MissionId),
    /// A card to buy for, sell from or take from the hero at this index.
    OfHero(usize, CardId),
    Put(ItemPlace),
    Agree,
    Done,
}

/// What a stream of random numbers is used for.
#[derive(Clone, Copy)]
pub(crate) enum RngStream {
    Draw,
    Mission,
    Bot,
    Saving,
}

/// One playing of a campaign.
#[derive(Clone)]
pub(crate) struct Run<'c> {
    pub campaign: &'c Campaign<'c>,
    pub(crate) seed: u64,
    pub(crate) state: State,
    /// What has happened since the news was last taken.
    pub(crate) events: Vec<CampaignEvent>,
}

impl<'c> Run<'c> {
    pub(crate) fn new(campaign: &'c Campaign<'c>, seed: u64) -> Self {
        Self {
            campaign,
            seed,
            state: State::new(),
            events: Vec::new(),
        }
    }

    /// The pending task, or `None` once the campaign is over.
    pub(crate) fn task(&self) -> Option<Task> {
        self.state.to_do.first().copied()
    }

    /// Who won the finale.
    pub(crate) fn winner(&self) -> Option<Winner> {
        let finale = self
            .state
            .played
            .last()
            .filter(|last| last.stage == self.campaign.outline.stages.len());
        finale.map(|finale| finale.winner)
    }

    /// Every legal answer. Where the task can be declined or ended, that comes last. [`Task::Play`] has none: it is
    /// answered by [`Self::conclude`].
    pub(crate) fn options(&self) -> Vec<Choice> {
        let Some(task) = self.task() else { return Vec::new() };
        let or_done = |mut options: Vec<Choice>| {
            options.push(Choice::Done);
            options
        };

        match task {
            Task::SetUp
            | Task::MissionStage
            | Task::ForcedMission { .. }
            | Task::RebelUpgrades
            | Task::ImperialUpgrades => {
                vec![Choice::Done]
            }
            Task::ChooseHeroes => self.hero_options(),
            Task::ChooseClass => self.class_options(),
            Task::ChooseAgendaSets => self.agenda_set_options(),
            Task::ChooseGreenMissions => self.green_options(),
            Task::AgreeToMission { .. } | Task::Reshuffle { .. } => vec![Choice::Agree, Choice::Done],
            Task::ChooseMission => self.mission_options(),
            Task::NameNextMission => self.next_story_options(),
            Task::Equip => or_done(self.movable_items()),
            Task::ChooseAlly => or_done(self.ally_options()),
            Task::Play { .. } => Vec::new(),
            Task::Place { card, hero } => self.places_for(card, hero).into_iter().map(Choice::Put).collect(),
            Task::SpendHeroXp => or_done(self.hero_class_options()),
            Task::Shop => or_done(self.shop_options()),
            Task::Ransom { card } if self.can_ransom(card) => vec![Choice::Agree, Choice::Done],
            Task::Ransom { .. } => vec![Choice::Done],
            Task::SpendImperialXp => or_done(self.imperial_class_options()),
            Task::BuyAgendas => or_done(self.affordable_agendas()),
            Task::EarnVillain { mercenary } => self.villain_options(mercenary),
            Task::ReplaceSideMission { card } => or_done(self.replaceable_missions(card)),
            Task::DiscardAgendas => self.agendas_over_the_limit(),
        }
    }

    /// Answers the pending task. A refused choice changes nothing.
    pub(crate) fn apply(&mut self, choice: Choice) -> Result<(), Refusal> {
        let task = self.task().ok_or(Refusal::GameOver)?;
        if !self.options().contains(&choice) {
            return Err(Refusal::NotOnOffer);
        }

        self.state.choices = self.state.choices.wrapping_add(1);
        if !is_asked_again(task, choice) {
            self.state.to_do.remove(0);
        }

        if task == Task::MissionStage {
            self.state.stage += 1;
        }

        if task.opens_stage() {
            self.events.push(CampaignEvent::Opens(task, self.state.stage));
        }

        self.carry_out(task, choice);
        Ok(())
    }

    fn carry_out(&mut self, task: Task, choice: Choice) {
        match (task, choice) {
            (Task::SetUp, _) => self.do_next([
                Task::ChooseHeroes,
                Task::ChooseClass,
                Task::ChooseAgendaSets,
                Task::ChooseGreenMissions,
            ]),
            (Task::ChooseHeroes, Choice::Card(hero)) => self.enlist(hero),
            (Task::ChooseClass, Choice::Set(card)) => self.take_class(card),
            (Task::ChooseAgendaSets, Choice::Set(card)) => self.take_agenda_set(card),
            (Task::ChooseGreenMissions, Choice::Mission(id)) => self.take_green_mission(id),
            (Task::ChooseGreenMissions, _) => self.finish_setup(),

            (Task::MissionStage, _) => self.do_next([Task::ChooseMission]),
            (
                Task::ForcedMission {
                    mission,
                    optional: true,
                },
                _,
            ) => self.do_next([Task::AgreeToMission { mission }]),
            (Task::AgreeToMission { mission }, Choice::Done) => self.events.push(CampaignEvent::Declines(mission)),
            (Task::ForcedMission { mission, .. } | Task::AgreeToMission { mission }, _) => {
                self.begin_mission(mission, true)
            }
            (Task::ChooseMission, Choice::Mission(id)) => self.begin_mission(id, false),
            (Task::ChooseMission, _) => self.skip_mission(),
            (Task::NameNextMission, Choice::Mission(id)) => self.activate(id),
            (Task::Equip, Choice::OfHero(hero, card)) => self.pick_up(hero, card),
            (Task::ChooseAlly, Choice::Card(card)) => self.bring(card),
            (Task::Place { card, .. }, Choice::Put(place)) => self.put(card, place),
            (Task::Reshuffle { card }, Choice::Agree) => self.events.push(CampaignEvent::Reshuffles(card)),
            (Task::Reshuffle { card }, _) => self.discard(card),

            (Task::RebelUpgrades, _) => self.do_next([Task::SpendHeroXp, Task::Shop]),
            (Task::SpendHeroXp, Choice::OfHero(hero, card)) => self.learn(hero, card),
            (Task::SpendHeroXp, _) => self.draw_items(),
            (Task::Shop, Choice::Card(card)) => self.buy(card),
            (Task::Shop, Choice::OfHero(hero, card)) => self.sell(hero, card),
            (Task::Shop, _) => self.state.rebels.on_sale.clear(),

            (Task::ImperialUpgrades, _) => self.open_imperial_stage(),
            (Task::Ransom { card }, Choice::Agree) => self.ransom(card),
            (Task::SpendImperialXp, Choice::Card(card)) => self.imperial_learns(card),
            (Task::SpendImperialXp, _) => self.draw_agendas(),
            (Task::BuyAgendas, Choice::Card(card)) => self.buy_agenda(card),
            (Task::EarnVillain { .. }, Choice::Card(card)) => self.recruit(card),
            (Task::ReplaceSideMission { card }, Choice::Mission(id)) => self.replace_side_mission(card, id),
            (Task::DiscardAgendas, Choice::Card(card)) => self.give_up_agenda(card),
            (Task::BuyAgendas, _) => self.state.imperial.drawn.clear(),
            _ => {}
        }
    }

    pub(crate) fn do_next(&mut self, tasks: impl IntoIterator<Item = Task>) {
        self.state.to_do.splice(0..0, tasks);
    }

    /// The current stage, or `None` before the first has begun.
    pub(crate) fn stage(&self) -> Option<&'c Stage> {
        self.campaign.outline.stages.get(self.state.stage.checked_sub(1)?)
    }

    /// Each copy of these cards that is still in its deck.
    pub(crate) fn copies_in_deck(&self, cards: impl Iterator<Item = CardId>) -> Vec<CardId> {
        let mut left: Vec<CardId> = cards
            .flat_map(|id| std::iter::repeat_n(id, self.campaign.card(id).copies.into()))
            .collect();
        for id in self.state.cards_out() {
            state::take(&mut left, id);
        }
        left
    }

    /// A generator that depends only on the seed, the stream and the number, so that a log need not store one.
    pub(crate) fn chance(&self, stream: RngStream, number: u64) -> Pcg64Mcg {
        let own = Pcg64Mcg::seed_from_u64(self.seed).next_u64();
        Pcg64Mcg::seed_from_u64(own ^ (stream as u64) << 56 ^ number)
    }

    /// Draws `count` cards at random, or fewer if the deck runs out.
    pub(crate) fn draw<T>(&mut self, mut deck: Vec<T>, count: usize) -> Vec<T> {
        let mut drawn = Vec::new();
        while drawn.len() < count && !deck.is_empty() {
            self.state.draws = self.state.draws.wrapping_add(1);
            let mut rng = self.chance(RngStream::Draw, self.state.draws.into());
            drawn.push(deck.remove(random_below(&mut rng, deck.len())));
        }
        drawn
    }
}

/// Whether the task stays pending after this answer, as shopping does until the heroes are done.
fn is_asked_again(task: Task, choice: Choice) -> bool {
    let picks_something = matches!(
        choice,
        Choice::Card(_) | Choice::Set(_) | Choice::Mission(_) | Choice::OfHero(..)
    );
    let takes_one_pick = matches!(
        task,
        Task::ChooseClass
            | Task::ChooseMission
            | Task::NameNextMission
            | Task::ChooseAlly
            | Task::EarnVillain { .. }
            | Task::ReplaceSideMission { .. }
    );
    picks_something && !takes_one_pick
}
