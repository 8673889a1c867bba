//! Interacting: the mission's own interactions, and doors, crates and retrieving (R41, R89, R91, R95).

use crate::engine::frame::{Answer, Frame};
use crate::engine::{
    Choice, FigureId, Game, Question, Refusal, Report, Retrievable, Scope, Source, Thing, Undertaking, Whereabouts,
};
use crate::model::{Deed, Extent, FigureClass, Keyword, Noun, ObjectId, Role, Side, Sort, Stat, Things, Timing, Verb};

/// What interacting does when no rule says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Open(ObjectId),
    Loot(ObjectId),
    Retrieve(ObjectId),
}

impl Game<'_> {
    pub(crate) fn interaction_scope(&self, id: FigureId, thing: Thing, source: Source) -> Scope {
        Scope {
            target: Some(thing),
            interacting: true,
            ..self.action_scope(id, source)
        }
    }

    /// Whether an interaction is about this thing, and has a use left whose `if` holds.
    pub(crate) fn applies_to(&self, id: FigureId, thing: Thing, source: Source) -> Result<(), Refusal> {
        let rule = self.rule_index.rule(source.rule);
        let scope = self.interaction_scope(id, thing, source);
        let Role::Interaction { with, .. } = &rule.role else {
            return Err(Refusal::NothingToDo);
        };
        if thing == id.into() || !self.in_play(thing) || !self.includes(with, thing, &scope, Extent::InPlay) {
            return Err(Refusal::NothingToDo);
        }
        if !self.allows(rule.guard.as_ref(), &scope) {
            return Err(Refusal::ConditionUnmet);
        }

        if self.within_limit(source, &scope) {
            Ok(())
        } else {
            Err(Refusal::UsedUp)
        }
    }

    pub(crate) fn built_in_meaning(&self, id: FigureId, thing: Thing) -> Result<BuiltIn, Refusal> {
        let object = thing.object().ok_or(Refusal::NothingToDo)?;
        let state = &self.pieces[object];
        let figure = self.figure(id);
        let is_mine = |entry: &&Retrievable| {
            entry.objects.contains(&thing) && self.includes(entry.by, id.into(), &entry.scope, Extent::InPlay)
        };

        match (self.in_force.retrievables().iter().find(is_mine), self.sort_of(thing)) {
            _ if state.whereabouts != Whereabouts::Placed => Err(Refusal::NothingToDo),
            (Some(entry), _) => {
                let load = self
                    .carried_by(id)
                    .filter(|&other| entry.objects.contains(&other.into()))
                    .count();
                if entry.limit.is_some_and(|limit| load >= limit) {
                    Err(Refusal::HandsFull)
                } else {
                    Ok(BuiltIn::Retrieve(object))
                }
            }
            (None, Sort::Door) if state.on => Err(Refusal::AlreadyOpen),
            (None, Sort::Door) if state.locked.has(figure.side) => Err(Refusal::Locked),
            (None, Sort::Door) => Ok(BuiltIn::Open(object)),
            (None, Sort::Crate) if figure.is_hero || self.is_stand_in(id) => Ok(BuiltIn::Loot(object)),
            (None, Sort::Crate) => Err(Refusal::OnlyHeroes),
            (None, _) => Err(Refusal::NothingToDo),
        }
    }

    fn actions_for(&self, rule: Option<Source>) -> u8 {
        match rule.map(|source| &self.rule_index.rule(source.rule).role) {
            Some(Role::Interaction { actions, .. }) => *actions,
            _ => 1,
        }
    }

    /// Whether a bonus lets the figure interact with this object from afar.
    fn can_reach_for(&self, id: FigureId, thing: Thing) -> bool {
        let extra = self.stat(id, Stat::InteractReach).unsigned_abs();
        extra > 0 && thing.object().is_some() && self.is_within(1 + extra, id.into(), thing)
    }

    /// Checks that the figure can interact with the thing. `deeds` are the rules from [`Self::deeds_open_to`].
    pub(in crate::engine) fn can_interact(
        &self,
        id: FigureId,
        thing: Thing,
        rule: Option<Source>,
        deeds: &[Source],
    ) -> Result<(), Refusal> {
        if !self.in_play(thing) {
            return Err(Refusal::NotInPlay);
        }
        if !self.is_adjacent(id.into(), thing) && !self.can_reach_for(id, thing) {
            return Err(Refusal::NotAdjacent);
        }

        match rule {
            Some(source) if !deeds.contains(&source) => return Err(Refusal::NotOnOffer),
            Some(source) => {
                self.applies_to(id, thing, source)?;
                self.can_use(source, &self.interaction_scope(id, thing, source))?;
            }
            None if deeds.iter().any(|&source| self.applies_to(id, thing, source).is_ok()) => {
                return Err(Refusal::NotOnOffer);
            }
            None => {
                self.built_in_meaning(id, thing)?;
            }
        }

        if self.figure(id).is_companion() && !self.is_stand_in(id) {
            return Err(Refusal::Companion);
        }
        self.can_act(id, self.actions_for(rule))?;
        if let Some(hero) = self.stood_in_for(id) {
            self.may(hero, Deed::Interact)?;
        }
        self.may(id, Deed::Interact)
    }

    pub(in crate::engine) fn interaction_options(&self, id: FigureId, deeds: &[Source], options: &mut Vec<Choice>) {
        let mut offer = |thing, rule: Option<Source>| {
            // The rule came from `deeds`, so `can_interact` need not search the whole list for it.
            let deeds = if rule.is_some() { rule.as_slice() } else { deeds };
            if self.can_interact(id, thing, rule, deeds).is_ok() {
                options.push(Choice::Interact { thing, rule });
            }
        };

        for &source in deeds {
            if let Role::Interaction { with, .. } = &self.rule_index.rule(source.rule).role {
                for thing in self.select(with, &self.action_scope(id, source)) {
                    offer(thing, Some(source));
                }
            }
        }
        if self.can_act(id, 1).is_err() {
            return;
        }

        let base = self.covers(id.into());
        let reach = 1 + self.stat(id, Stat::InteractReach).unsigned_abs();
        let any_is_retrievable = !self.in_force.retrievables().is_empty();
        for thing in self.mission().map.object_ids().map(Thing::Object) {
            let may_serve = any_is_retrievable || matches!(self.sort_of(thing), Sort::Door | Sort::Crate);
            if may_serve && self.may_be_within(reach, base, self.covers(thing)) {
                offer(thing, None);
            }
        }
    }

    pub(in crate::engine) fn begin_interaction(&mut self, figure: FigureId, thing: Thing, rule: Option<Source>) {
        self.spend_actions(figure, self.actions_for(rule), false);
        self.begin_free_interaction(figure, thing, rule);
    }

    /// Asks what the active figure interacts with, on a rule's order and for no action.
    pub(in crate::engine) fn order_interaction(&mut self, figure: FigureId, answer: Answer) {
        match answer {
            Some(Choice::Interact { thing, rule }) => self.begin_free_interaction(figure, thing, rule),
            Some(_) => {}
            None => {
                // The options are those of a figure that has an action left.
                let mut able = self.clone();
                let Some(turn) = able.activation_of_mut(figure) else {
                    return;
                };
                turn.actions = 1;

                let side = Some(self.player_of(figure.into()));
                self.ask(
                    Frame::OrderInteraction(figure),
                    side,
                    Question::Interact(figure),
                    |_, offers| {
                        able.interaction_options(figure, &able.deeds_open_to(figure), offers);
                        offers.push(Choice::Done);
                    },
                );
            }
        }
    }

    /// Whether the figure is a companion that interacts as a hero for now.
    pub(in crate::engine) fn is_stand_in(&self, id: FigureId) -> bool {
        self.figure(id).is_companion() && self.keywords(id).has(Keyword::StandIn)
    }

    /// The hero in whose place a companion interacts. A rule that bars the hero from interacting bars it too.
    fn stood_in_for(&self, id: FigureId) -> Option<FigureId> {
        let leader = self
            .group(self.figure(id).group)
            .leader
            .filter(|_| self.is_stand_in(id))?;
        self.group(leader).figures.first().copied()
    }

    /// Whether the figure may use this interaction, which is meant for heroes. A slicer needs it to have a tech test,
    /// and is barred by whatever bars all the heroes.
    pub(in crate::engine) fn can_stand_in(&self, id: FigureId, by: &Things, source: Source) -> bool {
        let is_free = |hero: FigureId| self.may(hero, Deed::Activate).is_ok() && self.may(hero, Deed::Interact).is_ok();
        let is_stand_in = self.is_stand_in(id);
        (is_stand_in || self.figure(id).summary.keywords.has(Keyword::Slicer))
            && matches!(by.noun, Noun::Figures(FigureClass::Hero))
            && matches!(self.rule_index.rule(source.rule).role, Role::Interaction { .. })
            && (is_stand_in || self.rule_index.rule(source.rule).tests_tech() && self.heroes().any(is_free))
            && by
                .filters
                .iter()
                .all(|filter| self.passes(id.into(), filter, &self.scope_of(source), false))
    }

    fn begin_free_interaction(&mut self, figure: FigureId, thing: Thing, rule: Option<Source>) {
        if let Some(source) = rule {
            self.pay(
                &self.rule_index.rule(source.rule).costs,
                &self.interaction_scope(figure, thing, source),
            );
        }

        self.resolving.begin_cancellable();
        self.resolving.push(Frame::Interact { figure, thing, rule });
        self.raise(Timing::Interacts, Some(figure.into()), Some(thing));
    }

    pub(in crate::engine) fn resolve_interaction(&mut self, figure: FigureId, thing: Thing, rule: Option<Source>) {
        // R5, R79: what the interaction set off may have made it impossible.
        let cancelled = self.resolving.take_cancelled();
        if cancelled || self.activation.as_ref().is_none_or(|turn| turn.cut_short) || !self.in_play(thing) {
            return self.report(|_| Report::Cancelled(Undertaking::Interaction));
        }

        self.resolving.push(Frame::EndInteraction(figure, thing));
        match (rule, self.built_in_meaning(figure, thing)) {
            (Some(source), _) => {
                let scope = self.interaction_scope(figure, thing, source);
                self.count_use(source, &scope);
                self.run_rule(source, scope);
            }
            (None, Ok(BuiltIn::Open(door))) => self.alter_object(door, Verb::Open, Some(figure.into())),
            (None, Ok(BuiltIn::Retrieve(object))) => self.pick_up(figure, object),
            (None, Ok(BuiltIn::Loot(chest))) => {
                self.resolving.begin_cancellable();
                self.resolving.push(Frame::Loot(figure));
                self.claim(chest, Side::Rebel);
                self.raise(Timing::WouldDrawSupply, Some(figure.into()), None);
            }
            (None, Err(_)) => {}
        }
    }

    pub(in crate::engine) fn end_interaction(&mut self, figure: FigureId, thing: Thing) {
        self.raise(Timing::EndsInteraction, Some(figure.into()), Some(thing));
    }
}
