//! The mission stage: choosing a mission, what is brought to it, and the clean-up (R111, R117, R118).

use crate::campaign::definition::outline::{Lead, Stage};
use crate::campaign::rules::RngStream;
use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::{Hero, Played, take};
use crate::campaign::rules::threats::FIRST_THREAT_MISSIONS;
use crate::campaign::{Choice, MissionId, MissionResult, Run, Task, Winner};
use crate::engine::{Lineup, Member, Refusal};
use crate::model::{AgendaKind, CardId, Mission, MissionKind};
use rand_core::Rng;

const FIRST_SIDE_MISSIONS: usize = 2;
/// Keeps a mission's seed short enough to type.
const MISSION_SEEDS: u64 = 1_000_000_000;

impl Run<'_> {
    /// Whether the mission has been played, or is about to be.
    pub(crate) fn is_taken(&self, id: MissionId) -> bool {
        self.state.missions_taken().any(|other| other == id)
    }

    /// The active missions that a stage takes, and the others that it could.
    fn candidates(&self, stage: &Stage) -> (Vec<MissionId>, Vec<MissionId>) {
        let outline = self.campaign.outline;
        let fitting = outline
            .ids()
            .filter(|&id| stage.takes(outline.entry(id)) && !self.is_taken(id));
        fitting.partition(|id| self.state.missions.active.contains(id))
    }

    /// The missions that can be chosen for this stage. If a story stage has no active mission, the players may name any
    /// that fits.
    pub(crate) fn missions_on_offer(&self) -> Vec<MissionId> {
        match self.stage().map(|stage| (stage.kind, self.candidates(stage))) {
            Some((kind, (active, others))) if active.is_empty() && kind != MissionKind::Side => others,
            Some((_, (active, _))) => active,
            None => Vec::new(),
        }
    }

    pub(crate) fn mission_options(&self) -> Vec<Choice> {
        let missions = self.missions_on_offer();
        let can_pass = missions.is_empty() || self.stage().is_some_and(|stage| stage.is_optional);
        missions
            .into_iter()
            .map(Choice::Mission)
            .chain(can_pass.then_some(Choice::Done))
            .collect()
    }

    pub(crate) fn next_story_options(&self) -> Vec<Choice> {
        let mut upcoming = self.campaign.outline.stages.iter().skip(self.state.stage);
        match upcoming
            .find(|stage| stage.kind != MissionKind::Side)
            .map(|stage| self.candidates(stage))
        {
            Some((active, others)) if active.is_empty() && !others.is_empty() => {
                others.into_iter().map(Choice::Mission).collect()
            }
            _ => vec![Choice::Done],
        }
    }

    fn withdraw(&mut self, id: MissionId) {
        take(&mut self.state.missions.active, id);
        take(&mut self.state.missions.side_deck, id);
    }

    pub(crate) fn activate(&mut self, id: MissionId) {
        if !self.is_taken(id) && !self.state.missions.active.contains(&id) {
            self.withdraw(id);
            self.state.missions.active.push(id);
            self.events.push(CampaignEvent::Activates(id));
            self.take_bane(id);
        }
    }

    /// Queues a task after the current stage and any forced missions, but before all other stages.
    fn do_after_forced_missions(&mut self, task: Task) {
        let to_do = &mut self.state.to_do;
        let place = to_do
            .iter()
            .position(|task| task.opens_stage() && !matches!(task, Task::ForcedMission { .. }));
        to_do.insert(place.unwrap_or(to_do.len()), task);
    }

    pub(crate) fn force(&mut self, mission: MissionId) {
        if !self.is_taken(mission) {
            self.withdraw(mission);
            self.do_after_forced_missions(Task::ForcedMission {
                mission,
                optional: false,
            });
            self.events.push(CampaignEvent::Forces(mission));
        }
    }

    /// Queues a forced mission that is played only if the players agree.
    fn offer(&mut self, mission: MissionId) {
        if !self.is_taken(mission) {
            self.withdraw(mission);
            self.do_after_forced_missions(Task::ForcedMission {
                mission,
                optional: true,
            });
        }
    }

    pub(crate) fn begin_mission(&mut self, mission: MissionId, forced: bool) {
        self.withdraw(mission);
        self.events.push(CampaignEvent::Chooses(mission));

        let outline = self.campaign.outline;
        let is_story = |id: MissionId| outline.entry(id).kind == MissionKind::Story;
        if outline.rules.story_missions_expire && !forced && is_story(mission) {
            let others = self.state.missions.active.extract_if(.., |id| is_story(*id));
            self.events.extend(others.map(CampaignEvent::Expires));
        }
        self.events
            .extend(outline.entry(mission).briefing.clone().map(CampaignEvent::Tells));

        self.do_next([
            Task::Equip,
            Task::ChooseAlly,
            Task::Play {
                mission,
                forced,
                ally: None,
            },
        ]);
    }

    /// Passes over a stage that has no mission to play, as in a campaign with a dead end, or an optional one.
    pub(crate) fn skip_mission(&mut self) {
        self.events.push(CampaignEvent::NoMission);
        if self.state.stage < self.campaign.outline.stages.len() {
            self.state.to_do.push(Task::MissionStage);
        }
    }

    /// The mission that is being prepared or played, and the ally who goes along.
    pub(crate) fn pending_mission(&self) -> Option<(MissionId, Option<CardId>)> {
        self.state.to_do.iter().find_map(|task| match *task {
            Task::Play { mission, ally, .. } => Some((mission, ally)),
            _ => None,
        })
    }

    pub(crate) fn ally_options(&self) -> Vec<Choice> {
        let mission = self.pending_mission().and_then(|(id, _)| self.campaign.mission(id));
        let is_free = |card: &&CardId| mission.is_none_or(|mission| is_allowed_in(mission, **card));
        self.state
            .rebels
            .allies
            .iter()
            .filter(is_free)
            .map(|&card| Choice::Card(card))
            .collect()
    }

    pub(crate) fn bring(&mut self, card: CardId) {
        if let Some(Task::Play { ally, .. }) = self.state.to_do.first_mut() {
            *ally = Some(card);
            self.events.push(CampaignEvent::Brings(card));
        }
    }

    /// The current stage's threat level. A forced mission has the level of the mission before it.
    pub(crate) fn threat_level(&self) -> i32 {
        self.stage().map_or(0, |stage| stage.threat_level)
    }

    /// The number of the next mission to be played, counting from 1, forced missions included.
    pub(crate) fn mission_number(&self) -> usize {
        self.state.played.len() + 1
    }

    pub(crate) fn mission_seed(&self) -> u64 {
        self.chance(RngStream::Mission, self.mission_number() as u64).next_u64() % MISSION_SEEDS
    }

    pub(crate) fn lineup(&self, mission: &Mission) -> Lineup {
        let (campaign, imperial) = (self.campaign, &self.state.imperial);
        let is_allowed = |card: &CardId| !mission.setup.banned.contains(card);
        let acts_in_missions = |&&card: &&CardId| {
            campaign
                .agenda(card)
                .is_some_and(|agenda| matches!(agenda.kind, AgendaKind::Secret | AgendaKind::Ongoing))
        };
        let held = self
            .state
            .rebels
            .cards
            .iter()
            .chain(&imperial.cards)
            .chain(imperial.agendas.iter().filter(acts_in_missions));

        let mut lineup = Lineup {
            heroes: self
                .state
                .heroes
                .iter()
                .map(|hero| self.member(hero, is_allowed))
                .collect(),
            left_behind: self.starting_cards_left_behind(),
            ally: self.pending_mission().and_then(|(_, ally)| ally),
            side_cards: held.copied().filter(is_allowed).collect(),
            threat_level: self.threat_level(),
            credits: self.state.rebels.credits,
            influence: imperial.influence,
            tokens: self.tokens_brought(),
            remembered: self.remembered_by(mission),
            delays_ally_threat: campaign.outline.rules.delays_ally_threat,
            ..Lineup::new(mission, &[], campaign.boxes)
        };

        if lineup
            .side_cards
            .iter()
            .any(|&card| campaign.has_perk(card, crate::model::Perk::AnyHabitat))
        {
            lineup.ignore_habitats(mission, campaign.boxes);
        }

        // A campaign that lists no boxes has them all.
        if campaign.boxes.is_none() {
            lineup.supplies = None;
        }
        self.leave_out_kept_supplies(mission, &mut lineup);
        for &villain in imperial.villains.iter().filter(|&&card| is_allowed_in(mission, card)) {
            if !lineup.recruits.contains(&villain) {
                lineup.recruits.push(villain);
            }
        }
        lineup
    }

    /// A hero as the engine wants it. The engine deals the starting cards itself, first, and puts a modification on the
    /// last weapon before it in the list.
    fn member(&self, hero: &Hero, is_allowed: impl Fn(&CardId) -> bool) -> Member {
        let is_starting = |card: &CardId| self.campaign.is_starting_card(*card);
        let (starting, others): (Vec<_>, Vec<_>) =
            hero.cards.iter().copied().filter(&is_allowed).partition(is_starting);
        let with_modifications = |card: CardId| {
            let fitted = hero.fitted.iter().filter(move |fitting| fitting.weapon == card);
            [card].into_iter().chain(fitted.map(|fitting| fitting.modification))
        };
        let cards = starting.into_iter().chain(others).flat_map(with_modifications);
        Member {
            hero: hero.name,
            cards: cards.filter(|card| !is_starting(card) && is_allowed(card)).collect(),
        }
    }

    /// The starting cards that have been sold or stowed.
    fn starting_cards_left_behind(&self) -> Vec<CardId> {
        let gone = self
            .state
            .heroes
            .iter()
            .flat_map(|hero| &hero.stowed)
            .chain(&self.state.rebels.sold);
        gone.copied()
            .filter(|&card| self.campaign.is_starting_card(card))
            .collect()
    }

    /// Answers [`Task::Play`].
    pub(crate) fn conclude(&mut self, result: &MissionResult) -> Result<(), Refusal> {
        let Some(Task::Play { mission, forced, .. }) = self.task() else {
            return Err(Refusal::NotOnOffer);
        };
        let stage = self.state.stage;
        let winner = Winner::of(result.winner);
        self.state.to_do.remove(0);
        self.state.played.push(Played {
            mission,
            stage,
            forced,
            winner,
            ending: result.ending.clone(),
        });
        self.events
            .push(CampaignEvent::Ends(mission, winner, result.ending.clone()));

        for change in &result.changes {
            self.remember(change);
        }
        if self.winner().is_some() {
            self.follow_story(mission, result);
            self.events.push(CampaignEvent::Concludes(winner));
            return Ok(());
        }
        self.clean_up(mission, forced, result);
        Ok(())
    }

    /// Pays the rewards, and lines up what the mission leads to.
    fn clean_up(&mut self, mission: MissionId, forced: bool, result: &MissionResult) {
        if !forced {
            self.state
                .to_do
                .extend([Task::RebelUpgrades, Task::ImperialUpgrades, Task::MissionStage]);
        }

        let was_bought = self.retire_mission_card(mission);
        self.keep_tokens(result);
        self.lift_bane(mission);
        self.retire_agendas(&result.played);
        self.retire_used_cards(&result.played);
        self.collect(mission, result);
        let leads = [result.leads.clone(), self.follow_story(mission, result)].concat();

        for &lead in &leads {
            match lead {
                Lead::Unlock(id) => self.activate(id),
                Lead::Force(id) => self.force(id),
                Lead::Offer(id) => self.offer(id),
                Lead::Any => {}
            }
        }

        // The book may name the next story mission only once a forced one has been played.
        if leads.contains(&Lead::Any) {
            self.do_after_forced_missions(Task::NameNextMission);
        }

        match self.stage().filter(|_| !forced).map(|stage| stage.kind) {
            Some(MissionKind::Introduction) => {
                self.draw_side_missions(FIRST_SIDE_MISSIONS);
                self.draw_threat_missions(FIRST_THREAT_MISSIONS);
            }
            Some(MissionKind::Side) => {
                self.pay_for_agendas_passed_over();
                self.draw_side_missions(usize::from(!was_bought && !self.campaign.is_threat_mission(mission)));
            }
            _ => {}
        }
    }

    pub(super) fn draw_side_missions(&mut self, count: usize) {
        for id in self.draw(self.state.missions.side_deck.clone(), count) {
            self.activate(id);
        }
    }
}

/// Whether an ally or a villain can be brought. A mission may ban the card, or use the one copy of a unique figure
/// itself.
fn is_allowed_in(mission: &Mission, card: CardId) -> bool {
    let is_unique = mission.card(card).figure.as_ref().is_some_and(|profile| profile.unique);
    let is_in_setup = is_unique && mission.setup.groups.iter().any(|setup_group| setup_group.card == card);
    !is_in_setup && !mission.setup.banned.contains(&card)
}
