//! From what a player says ("move to E5") to the choices that do it, or the reason that none does.

use crate::board::{Position, SpaceId};
use crate::engine::movement::walk::ANY_DISTANCE;
use crate::engine::{Activation, Choice, FigureId, Game, HeldId, Pace, Refusal, Source, Thing};
use crate::model::{CardId, Role, Stat};

impl Game<'_> {
    /// The next choice on the cheapest way to get any part of the base onto `goal`: a move action while points are
    /// lacking, then the move itself.
    pub(crate) fn towards(&self, id: FigureId, goal: SpaceId) -> Result<Choice, Refusal> {
        let (turn, from) = self
            .activation
            .as_ref()
            .zip(self.figure(id).position)
            .ok_or(Refusal::NotInPlay)?;
        if self.covers(id.into()).contains(&goal) {
            return Err(Refusal::AlreadyThere);
        }

        self.can_travel(id.into(), Pace::Points)?;
        let footing = self.footing(id.into(), Pace::Points);
        let routes = footing.routes(from, ANY_DISTANCE, None);
        let covers_goal =
            |&(at, _): &(Position, u16)| self.layout().grid.footprint(at, footing.mover.size).contains(&goal);
        let best = routes
            .iter()
            .filter(covers_goal)
            .filter(|&(at, _)| footing.can_stop(at))
            .min_by_key(|&(at, cost)| (cost, !footing.is_clear(at)));

        let (to, needs) = best.ok_or_else(|| {
            if routes.iter().any(|stop| covers_goal(&stop)) {
                Refusal::Occupied
            } else {
                Refusal::NoRoute
            }
        })?;

        let to_gain = u16::from(turn.actions).saturating_mul(self.stat(id, Stat::Speed).unsigned_abs());
        let debt = self.figure(id).movement_debt.into();
        let has = turn.movement.saturating_add(to_gain.saturating_sub(debt));
        if needs <= turn.movement {
            Ok(Choice::Go(to))
        } else if needs <= has {
            Ok(Choice::Move)
        } else {
            Err(Refusal::TooFar { needs, has })
        }
    }

    /// Whether a move continues after the choice `last`: either that choice gained movement points, or the figure still
    /// stands where its last step took it.
    pub(crate) fn is_on_course(&self, last: Choice) -> bool {
        let paused =
            |turn: &Activation| turn.last_step.is_some() && turn.last_step == self.figure(turn.figure).position;
        last == Choice::Move || self.activation.as_ref().is_some_and(paused)
    }

    /// The first of `choices` that is legal. The error is the first specific refusal, or else `none`.
    fn first_legal(
        &self,
        id: FigureId,
        choices: impl Iterator<Item = Choice>,
        none: Refusal,
    ) -> Result<Choice, Refusal> {
        let mut refusal = None;
        for choice in choices {
            match self.check_turn(id, choice) {
                Ok(()) => return Ok(choice),
                Err(Refusal::NotOnOffer | Refusal::NothingToDo) => {}
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        Err(refusal.unwrap_or(none))
    }

    /// The choice that attacks `target` with `weapon`. If no weapon is named, the first that can attack is used.
    pub(crate) fn attack_on(&self, id: FigureId, target: Thing, weapon: Option<CardId>) -> Result<Choice, Refusal> {
        let wanted = |held: &Option<HeldId>| weapon.is_none() || held.map(|held| self.pieces[held].card) == weapon;
        let attacks = self
            .weapons(id)
            .into_iter()
            .filter(wanted)
            .map(|weapon| Choice::Attack { target, weapon });
        self.first_legal(id, attacks, Refusal::NoAttack)
    }

    /// The first of the mission's interactions that is `wanted` and applies, or else the built-in meaning.
    pub(crate) fn interaction_with(
        &self,
        id: FigureId,
        thing: Thing,
        wanted: impl Fn(Source) -> bool,
    ) -> Result<Choice, Refusal> {
        let is_interaction =
            |source: &Source| matches!(self.rule_index.rule(source.rule).role, Role::Interaction { .. });
        let mut rules: Vec<Source> = self.deeds_open_to(id).into_iter().filter(is_interaction).collect();
        rules.sort_by_key(|&source| !wanted(source));

        let meanings = rules.into_iter().map(Some).chain([None]);
        let interactions = meanings.map(|rule| Choice::Interact { thing, rule });
        self.first_legal(id, interactions, Refusal::NothingToDo)
    }

    /// The first special action that is `wanted` and legal.
    pub(crate) fn special_action(&self, id: FigureId, wanted: impl Fn(Source) -> bool) -> Result<Choice, Refusal> {
        let sources = self.deeds_open_to(id).into_iter().filter(|&source| wanted(source));
        self.first_legal(id, sources.map(Choice::Use), Refusal::NotOnOffer)
    }
}
