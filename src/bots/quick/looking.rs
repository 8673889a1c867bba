//! When the bot works its outlook out again. That is slow, so it does so only after a change that bears on the outlook.

use super::Bot;
use super::outlook::{Clock, Outlook};
use super::places::delivery_of;
use crate::bots::route::bears_on_a_route;
use crate::engine::{Game, Question, Scope, Status};
use crate::model::{Alternative, Detail, Effect, EffectKind, FigureEffect, Rule, Side, any_effect};
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

/// How many rounds ahead the bot looks for the game's end.
const CLOCK_HORIZON: i32 = 12;

/// A cheap mark of a game's progress. While it stays the same, nothing of note has happened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    pub round: i32,
    pub developments: u32,
}

pub(super) fn stamp_of(game: &Game) -> Stamp {
    Stamp {
        round: game.round(),
        developments: game.developments(),
    }
}

/// Three hashes of what has happened. None of them shows the defeat of a figure that is not a hero.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Digest {
    /// The map, the state of each object, the counters, and which rules have ever fired.
    story: u64,
    /// The round, and how the heroes are.
    stage: u64,
    /// How often each rule has fired, and where the tokens and the neutral figures are.
    detail: u64,
}

impl Digest {
    fn of(game: &Game) -> Self {
        let [mut story, mut stage, mut detail] = [(); 3].map(|()| FixedState::default().build_hasher());
        (game.is_setting_up(), game.arrangement()).hash(&mut story);
        game.round().hash(&mut stage);

        for &times in game.fired() {
            (times > 0).hash(&mut story);
            times.hash(&mut detail);
        }
        for counter in game.counter_values() {
            counter.hash(&mut story);
        }
        for object in game.objects() {
            (
                discriminant(&object.whereabouts),
                object.on,
                object.locked,
                object.concealed,
            )
                .hash(&mut story);
            object.space.hash(&mut detail);
        }

        for figure in game.figures().iter().filter(|figure| figure.status != Status::Reserve) {
            match figure.side {
                Side::Rebel => (figure.wounded, figure.is_able()).hash(&mut stage),
                Side::Neutral => figure.position.hash(&mut detail),
                Side::Imperial => {}
            }
        }

        Self {
            story: story.finish(),
            stage: stage.finish(),
            detail: detail.finish(),
        }
    }
}

impl Bot {
    /// The outlook to answer a question with. In the middle of an attack, or of the enemy's turn, the last will do.
    pub(super) fn outlook_for(&mut self, game: &Game, question: Question) -> Rc<Outlook> {
        if let Some((_, outlook)) = &self.memory.outlook
            && !Self::needs_a_fresh_look(game, question, outlook)
            && Rc::ptr_eq(&outlook.ranges, &self.tables.atlases.ranges(game))
        {
            return Rc::clone(outlook);
        }

        let story = self.memory.digest.story;
        let outlook = self.look(game);

        // The rest of the rule in progress may change more. If it fires for the first time, it may change anything.
        if !game.is_between_rules() {
            self.memory.is_in_doubt = true;
            self.memory.is_stale |= story != self.memory.digest.story;
        }
        outlook
    }

    fn needs_a_fresh_look(game: &Game, question: Question, last: &Outlook) -> bool {
        let is_the_missions = |scope: Scope| game.current_roll().is_none() && scope.bearer().is_none();
        match question {
            Question::Activate => true,
            Question::Choose { options, scope } => {
                let matters = |option: &Alternative| bears_on_a_route(&option.body) || moves_something(&option.body);
                is_the_missions(scope) && (!last.plays_for_time || options.iter().any(matters))
            }
            Question::Pick { scope, .. } => is_the_missions(scope),
            Question::Travel { thing, .. } | Question::Place(thing) => {
                let is_on_its_way = delivery_of(&last.route, thing).is_some();
                game.side_of(thing) != Some(Side::Imperial) && !game.is_setting_up() && !is_on_its_way
            }
            Question::Deploy => !last.plays_for_time,
            _ => false,
        }
    }

    pub(in crate::bots) fn look(&mut self, game: &Game) -> Rc<Outlook> {
        let stamp = stamp_of(game);
        let is_stale = std::mem::take(&mut self.memory.is_stale);
        let is_in_doubt = std::mem::take(&mut self.memory.is_in_doubt);
        let last = self.memory.outlook.take();
        let outlook = match last {
            Some((then, outlook)) if then == stamp && !is_stale && !is_in_doubt => outlook,
            _ => self.look_again(game, last.map(|last| last.1), is_stale),
        };

        self.memory.outlook = Some((stamp, Rc::clone(&outlook)));
        outlook
    }

    /// Keeps as much of the last outlook as still holds.
    fn look_again(&mut self, game: &Game, last: Option<Rc<Outlook>>, is_stale: bool) -> Rc<Outlook> {
        let digest = Digest::of(game);
        let before = std::mem::replace(&mut self.memory.digest, digest);
        let is_much_the_same = (digest.story, digest.stage) == (before.story, before.stage);
        let last = last.filter(|last| is_much_the_same && last.outlasts_the_fallen(game));

        let is_the_same = last.is_some() && digest == before;
        if let Some(last) = last.as_ref().filter(|_| is_the_same && !is_stale) {
            return Rc::clone(last);
        }
        if !is_the_same {
            self.memory.experience.shunned.clear();
        }

        self.read_the_clock(game);
        // A place to defend may have moved with what is there.
        let still_holds =
            |last: &Rc<Outlook>| is_the_same || last.rival.defence.tasks.iter().all(|task| task.site.is_empty());
        let rival = last
            .filter(|last| !game.is_setting_up() && still_holds(last))
            .map(|last| Rc::clone(&last.rival))
            .or_else(|| self.orders.ignores_rival.then(Rc::default));
        let outlook = Outlook::new(
            game,
            self.side,
            &self.tables,
            self.weights(game),
            &self.memory.experience,
            rival,
        );

        // Before the figures are placed, the route has no walking in it.
        if let Some(effort) = outlook.route.effort.filter(|_| !game.is_setting_up()) {
            self.note_progress(game, effort.total);
            self.memory
                .experience
                .first_effort
                .get_or_insert((game.round(), effort.total));
        }
        Rc::new(outlook)
    }

    /// The deeds that were done were not in vain if the route is shorter than it was, or a rule has fired for the
    /// first time, which may have shown how long the route really is.
    fn note_progress(&mut self, game: &Game, effort: f32) {
        let memory = &mut self.memory;
        let rules_met = game.fired().iter().filter(|&&times| times > 0).count();
        if memory
            .furthest
            .is_none_or(|(least, met)| effort < least - 0.3 || rules_met > met)
        {
            memory.furthest = Some((effort, rules_met));
            memory.experience.attempts.clear();
            if memory.experience.shunned.is_empty() {
                memory.held_up_since = None;
            }
        }
    }

    /// Finds how the game would end if nobody acted: once a round at most, and only if that could have changed.
    fn read_the_clock(&mut self, game: &Game) {
        let (now, clock) = (self.memory.digest, self.memory.experience.clock);
        let is_past = clock.is_some_and(|clock| clock.round < game.round());
        let is_fixed = clock.is_some_and(|clock| game.mission().rules.iter().any(|rule| ends_in(rule, clock.round)));
        if is_fixed && !is_past && !self.tables.causes(game.mission()).has_moving_clock {
            return;
        }
        let is_known = self.memory.clock_read.is_some_and(|(round, then)| {
            let is_unmoved = then.story == now.story && (is_fixed || then.detail == now.detail);
            round == game.round() || is_unmoved && !is_past
        });
        if is_known || game.is_setting_up() || game.skirmish().is_some() {
            return;
        }

        self.memory.clock_read = Some((game.round(), now));
        let end = game.end_if_idle(CLOCK_HORIZON);
        self.memory.experience.clock = end.map(|(round, winner)| Clock { round, winner });
    }
}

fn moves_something(block: &[Effect]) -> bool {
    any_effect(block, |effect| {
        matches!(effect, EffectKind::Direct(_, FigureEffect::Shift(Some(_), _)))
    })
}

/// Whether the rule ends the game in this round, come what may.
fn ends_in(rule: &Rule, round: i32) -> bool {
    let mut moments = rule.triggers.iter().filter_map(|trigger| trigger.moment());
    rule.is_ending()
        && rule.guard.is_none()
        && moments.any(|it| matches!(it.detail, Detail::Round(named) if named == round))
}
