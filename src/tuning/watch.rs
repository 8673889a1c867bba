//! Follows one game, and keeps what is needed to say why it went as it did.

use super::milestones::{self, Mark};
use crate::bots::{Job, Surveyor};
use crate::engine::{Choice, Game, Outcome, Question, Report, Thing};
use crate::finding::Span;
use crate::model::{CardId, Harm, RuleId, Side};
use crate::simulate::Heat;
use std::collections::{BTreeMap, BTreeSet};

/// What has hurt a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
pub(super) enum Hazard {
    /// An attack or an ability of a card.
    Card(CardId),
    Rule(RuleId),
    /// Strain past a hero's Endurance, or the like.
    Other,
}

/// Something that the Rebels' route still had them attack when the game ended.
#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
pub(super) struct Survivor {
    pub mark: Mark,
    pub health: i16,
    pub left: i16,
    /// The rounds from its first damage to the end of the game, both included.
    pub rounds_under_fire: i32,
}

#[derive(Clone, Default, serde::Deserialize, serde::Serialize)]
pub(super) struct Story {
    pub ending: Option<RuleId>,
    /// Whether the game ended after the activations of a round, or before them.
    pub ended_between_rounds: bool,
    pub healthy_heroes: usize,
    /// The round in which each mark was first made.
    pub marks: BTreeMap<Mark, i32>,
    /// The marks that the Rebels' route called for at some time.
    pub wanted: BTreeSet<Mark>,
    pub survivors: Vec<Survivor>,
    /// The damage that the heroes suffered.
    pub damage: BTreeMap<Hazard, u32>,
    /// Each of the mission's options that was taken, by where it is written.
    pub options_taken: Vec<Span>,
}

pub(super) struct Watcher<'s> {
    surveyor: &'s Surveyor,
    story: Story,
    round: i32,
    is_surveyed: bool,
    /// What the route had the Rebels attack when it was last surveyed.
    targets: Vec<Thing>,
    first_hurt: BTreeMap<Thing, i32>,
    /// Whatever acted last, and so is taken to have dealt any damage that follows.
    hazard: Hazard,
    attacker: Hazard,
}

impl<'s> Watcher<'s> {
    pub(super) fn new(surveyor: &'s Surveyor) -> Self {
        Self {
            surveyor,
            story: Story::default(),
            round: 1,
            is_surveyed: false,
            targets: Vec::new(),
            first_hurt: BTreeMap::new(),
            hazard: Hazard::Other,
            attacker: Hazard::Other,
        }
    }

    /// Takes in all that has happened since the last call.
    pub(super) fn look(&mut self, game: &mut Game, heat: &mut Heat) {
        for report in game.take_reports() {
            heat.note(&report, game);
            self.read(&report, game);
        }

        if game.round() > self.round {
            self.note_marks(game);
            self.round = game.round();
            self.is_surveyed = false;
        }
        let is_a_turn = |question| matches!(question, Question::Activate | Question::Turn(_));
        if !self.is_surveyed && game.decision().is_some_and(|decision| is_a_turn(decision.question)) {
            self.survey(game);
        }
    }

    fn read(&mut self, report: &Report, game: &Game) {
        match *report {
            Report::StatusPhase => self.story.ended_between_rounds = true,
            Report::Activates(_) => {
                self.story.ended_between_rounds = false;
                self.hazard = Hazard::Other;
            }
            Report::Rests(_) | Report::GainsMovement { .. } => self.hazard = Hazard::Other,
            Report::Attacks { attacker, .. } => {
                self.attacker = Hazard::Card(game.group(game.figure(attacker).group).card);
            }
            Report::AttackResult { .. } => self.hazard = self.attacker,
            Report::Fired { source, .. } => {
                self.hazard = match game.rule_index().card_of(source.rule) {
                    Some(card) => Hazard::Card(card),
                    None => Hazard::Rule(RuleId::new(source.rule.index())),
                };
            }
            Report::Suffers {
                thing,
                harm: Harm::Damage,
                amount,
                ..
            } => self.note_damage(thing, amount, game),
            _ => {}
        }
    }

    fn note_damage(&mut self, thing: Thing, amount: i16, game: &Game) {
        self.first_hurt.entry(thing).or_insert(self.round);
        if thing.figure().is_some_and(|id| game.figure(id).is_hero) {
            *self.story.damage.entry(self.hazard).or_default() += u32::from(amount.unsigned_abs());
        }
    }

    fn note_marks(&mut self, game: &Game) {
        for mark in milestones::made(game) {
            self.story.marks.entry(mark).or_insert(self.round);
        }
    }

    fn survey(&mut self, game: &Game) {
        self.is_surveyed = true;
        self.targets.clear();
        for job in self.surveyor.jobs(game, Side::Rebel) {
            self.story.wanted.extend(Mark::of_job(job, game));
            if let Job::Attack(thing) = job {
                self.targets.push(thing);
            }
        }
    }

    pub(super) fn note_answer(&mut self, question: Question, choice: Choice) {
        if let (Question::Choose { options, scope }, Choice::Option(index)) = (question, choice)
            && scope.bearer().is_none()
            && let Some(option) = options.get(usize::from(index))
        {
            self.story.options_taken.push(option.head);
        }
    }

    pub(super) fn finish(mut self, game: &Game) -> Story {
        self.note_marks(game);
        if let Some(Outcome::Ending(id)) = game.outcome() {
            self.story.ending = Some(id);
        }

        let heroes = game.heroes().map(|id| game.figure(id));
        self.story.healthy_heroes = heroes.filter(|hero| !hero.wounded && !hero.incapacitated).count();
        self.story.survivors = self.targets.iter().filter_map(|&it| self.survivor(it, game)).collect();
        self.story
    }

    fn survivor(&self, thing: Thing, game: &Game) -> Option<Survivor> {
        Some(Survivor {
            mark: Mark::of_job(Job::Attack(thing), game)?,
            health: game.health(thing)?,
            left: game.health_left(thing).filter(|&left| left > 0)?,
            rounds_under_fire: self.first_hurt.get(&thing).map_or(0, |first| self.round - first + 1),
        })
    }
}
