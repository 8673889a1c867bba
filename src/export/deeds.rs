//! The buttons for what figures do: interactions, special actions, and opening, taking and destroying things.

use super::changes::Alteration;
use super::exporter::{Exporter, Phase};
use super::format;
use super::pieces::{Fact, Piece};
use super::program::{ALWAYS, Block, Bounds, CounterId, Hook, Step, Test};
use super::prompts::{Holder, Offer};
use super::rules::Instance;
use super::summary::Heading;
use super::text::{BULLET, literal};
use crate::model::{Chooser, EffectKind, Extent, ObjectId, SetEffect, Side, Sort, Things, Verb};

/// What each crate is worth at the end of a mission (R95).
const CREDITS_FOR_A_CRATE: i32 = 50;

impl<'m> Exporter<'m> {
    pub(super) fn cancelled(&mut self) -> CounterId {
        self.program.counter("cancelled", 0, Bounds::FLAG)
    }

    /// An interaction, or with no `with` a special action.
    pub(super) fn add_deed(&mut self, instance: &Instance<'m>, by: &Things, with: Option<&Things>, actions: u8) {
        let (rule, scope) = (self.mission.rule(instance.id), &instance.scope);
        let members = with.and_then(|with| self.individuals(with, Extent::InPlay, scope));
        let has_objects = members
            .iter()
            .flatten()
            .any(|(piece, _)| matches!(piece, Piece::Object(_)));
        if !has_objects && !self.needs_app(&rule.body) && !self.counted_rules.contains(&instance.id) {
            return self.leave_rule_to_players(instance);
        }

        let is_empires = !self.mission.has_armies && !self.may_have_side(by, Side::Rebel);
        let cost = "{A}".repeat(actions.into());
        let label = format!(
            "{cost} {}{}",
            if is_empires { "Empire: " } else { "" },
            literal(&rule.title)
        );
        let line = self.description(instance);
        self.remind(line.clone(), instance.in_force.clone());
        self.summary.note(
            Heading::Buttons,
            rule.head,
            &format!("A figure uses “{}”.", literal(&rule.title)),
        );

        let targets: Vec<(Option<Piece>, Test)> = match members {
            Some(members) => members.into_iter().map(|(piece, test)| (Some(piece), test)).collect(),
            None => vec![(None, ALWAYS)],
        };
        let is_several = targets.len() > 1;
        for (target, belongs) in targets {
            let (holder, label) = self.holder_and_label(target, label.trim(), is_several);
            let (may, steps) = self.fire(instance, target);
            let steps = match target {
                Some(Piece::Object(id)) => self.interaction(id, steps),
                _ => steps,
            };
            if holder != Holder::Panel && instance.in_force.is_fixed(true) {
                self.prompt(holder).lines.push(line.clone());
            }
            self.add_offer(holder, instance, Offer::new(label, Test::all([belongs, may]), steps));
        }
    }

    /// The rule as the Rebels are told it. If they are told nothing, it at least says who can press the button.
    fn description(&mut self, Instance { id, scope, .. }: &Instance<'m>) -> String {
        let public = self.public_wording.clone();
        match public
            .listed_rule(*id)
            .filter(|_| self.view.shows_rule(*id) && !self.mission.rule(*id).nested)
        {
            Some(item) => self.explained(super::text::list(&[item]), &public, scope),
            None => {
                let words = crate::wording::phrase!(
                    "{}: tell the app {}",
                    crate::wording::Phrase::label(&self.mission.rule(*id).title),
                    scope.wording.occasion(*id)
                );
                format!("{BULLET}{}", self.sentence(words, scope))
            }
        }
    }

    /// Puts what an interaction sets off before and after its own steps.
    fn interaction(&mut self, id: ObjectId, mut steps: Block) -> Block {
        let cancelled = self.cancelled();
        steps.push(Step::Announce(vec![Hook::EndsInteraction(id)]));
        vec![
            self.program.set(cancelled, 0),
            Step::Announce(vec![Hook::Interacts(id)]),
            Step::when(Test::is_set(cancelled).negated(), steps),
        ]
    }

    /// The buttons that the game's own rules give an object.
    pub(super) fn add_usual_deeds(&mut self, id: ObjectId) {
        let piece = Piece::Object(id);
        match self.mission.map.object(id).sort {
            Sort::Door => self.add_opening(id),
            Sort::Crate => {
                let mut steps = vec![Step::say(format!(
                    "{BULLET}The figure draws a Supply card, and claims the crate."
                ))];
                steps
                    .extend((!self.mission.has_armies).then(|| Step::act(format::credits(CREDITS_FOR_A_CRATE, false))));
                steps.extend(self.altered(piece, &SetEffect::Claim(Chooser::Side(Side::Rebel))));
                let steps = self.interaction(id, steps);
                self.offer_on(piece, "{A} Take", ALWAYS, steps);
            }
            _ => {}
        }

        let attackable = self.fact(piece, Fact::Attackable);
        if self.program.counters[attackable.0].is_changed {
            let steps = self.altered(piece, &SetEffect::Verb(Verb::Destroy));
            self.offer_on(piece, "Destroyed", Test::is_set(attackable), steps);
        }
    }

    pub(super) fn altered(&mut self, piece: Piece, set_effect: &SetEffect) -> Block {
        let scope = self.scope(self.name(piece), Phase::Play);
        let mut alteration = Alteration::default();
        self.alter_one(piece, set_effect, &mut alteration);
        self.finished(alteration, &scope)
    }

    fn offer_on(&mut self, piece: Piece, label: &str, when: Test, steps: Block) {
        let (holder, label) = self.holder_and_label(Some(piece), label, true);
        let when = if holder == Holder::Panel {
            Test::all([self.is_in_play(piece), when])
        } else {
            when
        };
        self.prompt(holder).known.push(Offer::new(label, when, steps));
    }

    /// A door gets a button for each side if it can be locked, since it may be locked to only one.
    fn add_opening(&mut self, id: ObjectId) {
        let piece = Piece::Object(id);
        let steps = self.altered(piece, &SetEffect::Verb(Verb::Open));
        let steps = self.interaction(id, steps);
        let steps = self
            .program
            .shared(&format!("Open {}", literal(self.name(piece))), steps);

        let locks = Side::PLAYERS.map(|side| self.fact(piece, Fact::Locked(side)));
        if locks.iter().all(|lock| !self.program.counters[lock.0].is_changed) {
            return self.offer_on(piece, "{A} Open", ALWAYS, steps);
        }
        for (side, lock) in Side::PLAYERS.into_iter().zip(locks) {
            if !self.is_locked_for_good(id, side) {
                let label = if side == Side::Rebel {
                    "{A} Open"
                } else {
                    "{A} Empire: Open"
                };
                self.offer_on(piece, label, Test::is_set(lock).negated(), steps.clone());
            }
        }
    }

    fn is_locked_for_good(&self, id: ObjectId, side: Side) -> bool {
        let is_about_it = |things: &Things| super::pieces::objects_in(self.mission, things).contains(&id);
        let locks = |kind: &EffectKind| matches!(kind, EffectKind::Alter(things, SetEffect::Lock(sides)) if sides.has(side) && things.filters.is_empty() && is_about_it(things));
        let unlocks = |kind: &EffectKind| matches!(kind, EffectKind::Alter(things, SetEffect::Unlock(sides)) if sides.has(side) && is_about_it(things));
        self.mission.setup.special.iter().any(|effect| locks(&effect.kind))
            && !self
                .mission
                .blocks()
                .any(|block| crate::model::any_effect(block, unlocks))
    }
}
