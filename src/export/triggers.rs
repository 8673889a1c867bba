//! What sets a rule off: something that the app knows, or else a button.

use super::conditions::Notice;
use super::copies::Attempt;
use super::exporter::Exporter;
use super::pieces::{Mobility, Piece};
use super::program::{ALWAYS, Block, Bounds, CounterId, Halves, Hook, RoutineId, Step, Test, Turn};
use super::prompts::{Holder, Offer};
use super::rules::Instance;
use super::summary::Heading;
use super::text::{BULLET, rich};
use crate::model::{
    Claim, Cond, CondKind, Detail, Extent, FigureClass, Filter, Moment, Noun, ObjectId, Quantifier, Role, Side, Sort,
    State, Things, Timing, Trigger, TriggerKind,
};
use crate::wording::Phrase;

/// One trigger of one rule.
struct Wire<'w, 'm> {
    instance: &'w Instance<'m>,
    trigger: &'m Trigger,
    /// For a `first` trigger, the flag that says it has been used.
    used: Option<CounterId>,
}

impl<'m> Exporter<'m> {
    pub(super) fn add_triggers(&mut self, instance: &Instance<'m>) {
        let rule = self.mission.rule(instance.id);
        let mut unknown = Vec::new();
        for trigger in &rule.triggers {
            let used = trigger
                .first
                .then(|| self.program.new_flag(&format!("{} first", instance.scope.name)));
            let wire = Wire {
                instance,
                trigger,
                used,
            };
            if self.connect(&wire).is_none() {
                unknown.push(wire);
            }
        }

        let is_for_players = unknown.len() == rule.triggers.len()
            && matches!(rule.role, Role::Rule | Role::Event | Role::Ability)
            && !self.needs_app(&rule.body)
            && !self.counted_rules.contains(&instance.id);
        if is_for_players && !unknown.is_empty() {
            self.leave_rule_to_players(instance);
        } else {
            unknown.iter().for_each(|wire| self.add_report(wire));
        }
    }

    fn attempt(&mut self, wire: &Wire<'_, 'm>, target: Option<Piece>) -> Attempt {
        let (mut may, mut steps) = self.fire(wire.instance, target);
        if let Some(used) = wire.used {
            steps.insert(0, self.program.set(used, 1));
            may = Test::all([Test::is_set(used).negated(), may]);
        }
        match wire.instance.copies {
            Some(copies) => self.for_each_copy(copies, may, steps),
            None => Attempt {
                count: Vec::new(),
                may,
                steps,
            },
        }
    }

    fn turn(&self, wire: &Wire) -> Turn {
        let index = wire.instance.id.index();
        if self.mission.rule(wire.instance.id).is_ending() {
            Turn::Ending(index)
        } else {
            Turn::Rule(index)
        }
    }

    fn listen(&mut self, wire: &Wire<'_, 'm>, hook: Hook, when: Test, target: Option<Piece>) {
        let name = format!("{}?", wire.instance.scope.name);
        let Attempt { count, may, steps } = self.attempt(wire, target);
        if !count.is_empty() {
            let counting = self.program.routine(&name, count);
            self.program.listen(hook, Turn::Map, counting);
        }

        let steps = vec![Step::when(Test::all([when, may]), steps)];
        let routine = self.program.routine(&name, steps);
        self.program.listen(hook, self.turn(wire), routine);
    }

    /// Returns `None` if the app cannot know when the trigger is met.
    fn connect(&mut self, wire: &Wire<'_, 'm>) -> Option<()> {
        let scope = &wire.instance.scope;
        match &wire.trigger.kind {
            TriggerKind::Moment(moment) => self.connect_moment(wire, moment)?,
            TriggerKind::Each(claim) => match Notice::of(claim).filter(|_| !self.mission.has_armies) {
                Some((Notice::AnyHeroWounded, true)) => {
                    self.listen_to_heroes(wire, Notice::AnyHeroWounded, Hook::HeroWounded)
                }
                Some((Notice::AnyHeroWithdrawn, true)) => {
                    self.listen_to_heroes(wire, Notice::AnyHeroWithdrawn, Hook::HeroWithdraws)
                }
                _ => {
                    for (piece, holds) in self.witnesses(claim, scope)? {
                        self.watch(wire, holds, Some(piece), awaits_reveal(claim));
                    }
                }
            },
            TriggerKind::Last(claim) => {
                let holds = self.claim(
                    &Claim {
                        quantifier: Quantifier::All,
                        ..claim.clone()
                    },
                    scope,
                )?;
                let only = self.candidates(&claim.things, scope).filter(|all| all.len() == 1);
                self.watch(wire, holds, only.map(|all| all[0]), awaits_reveal(claim));
            }
            TriggerKind::Turns(cond) => {
                let holds = self.test(cond, scope);
                if holds.asks() {
                    self.ask_when_the_rest_holds(wire, cond);
                    return None;
                }
                self.watch(wire, holds, None, false);
            }
        }
        Some(())
    }

    fn listen_to_heroes(&mut self, wire: &Wire<'_, 'm>, notice: Notice, hook: Hook) {
        self.notice(notice);
        self.listen(wire, hook, ALWAYS, None);
    }

    fn connect_moment(&mut self, wire: &Wire<'_, 'm>, moment: &Moment) -> Option<()> {
        let hook = match moment.timing {
            Timing::MissionStarts => Hook::MissionStarts,
            Timing::MissionEnds => Hook::MissionEnds,
            Timing::RoundStarts => Hook::RoundStarts,
            Timing::StatusStarts => Hook::StatusStarts,
            Timing::RoundEnds => Hook::RoundEnds,
            Timing::Opens => return self.connect_objects(wire, moment, Hook::Opens),
            Timing::Closes => return self.connect_objects(wire, moment, Hook::Closes),
            Timing::Interacts => return self.connect_objects(wire, moment, Hook::Interacts),
            Timing::EndsInteraction => return self.connect_objects(wire, moment, Hook::EndsInteraction),
            _ => return None,
        };

        let when = match moment.detail {
            Detail::Round(number) => self.is_round(number, hook),
            _ => ALWAYS,
        };
        self.listen(wire, hook, when, None);
        Some(())
    }

    fn connect_objects(&mut self, wire: &Wire<'_, 'm>, moment: &Moment, hook: fn(ObjectId) -> Hook) -> Option<()> {
        let scope = &wire.instance.scope;
        let members = self.members(moment.target.as_ref()?, Extent::Known, scope)?;
        let object = |(piece, test): (Piece, Test)| {
            if let Piece::Object(id) = piece {
                Some((id, test))
            } else {
                None
            }
        };
        for (id, belongs) in members.into_iter().map(object).collect::<Option<Vec<_>>>()? {
            let is_the_actor = match &moment.actor {
                Some(actor) if !self.covers_every_user(actor, id) => {
                    let words = crate::wording::phrase!("it is {} who does it", scope.wording.any(actor));
                    self.ask(words, actor.span, scope)
                }
                _ => ALWAYS,
            };
            self.listen(
                wire,
                hook(id),
                Test::all([belongs, is_the_actor]),
                Some(Piece::Object(id)),
            );
        }
        Some(())
    }

    /// Whether whoever can interact with the object is sure to be in the set.
    fn covers_every_user(&self, actor: &Things, id: ObjectId) -> bool {
        let (Noun::Figures(class), []) = (&actor.noun, actor.filters.as_slice()) else {
            return false;
        };
        let covers = |by: &Things| match class {
            FigureClass::Of(side) => !self.may_have_side(
                by,
                if *side == Side::Rebel {
                    Side::Imperial
                } else {
                    Side::Rebel
                },
            ),
            _ => matches!(by.noun, Noun::Figures(own) if own == *class),
        };
        let is_covered = |rule: &crate::model::Rule| match &rule.role {
            Role::Interaction { by, with, .. } => {
                covers(by) || !super::pieces::objects_in(self.mission, with).contains(&id)
            }
            _ => true,
        };
        *class == FigureClass::Any
            || self.mission.map.object(id).sort != Sort::Door && self.mission.rules.iter().all(is_covered)
    }

    /// Fires the rule each time that the test turns true. If `is_primed`, being true from the start does not count.
    fn watch(&mut self, wire: &Wire<'_, 'm>, holds: Test, target: Option<Piece>, is_primed: bool) {
        let at_first = self.program.at_first(&holds);
        let Attempt { count, may, steps } = self.attempt(wire, target);
        let name = format!("{}?", wire.instance.scope.name);

        let fire = self
            .program
            .routine(&format!("{}!", wire.instance.scope.name), vec![Step::when(may, steps)]);
        let held = self.program.new_counter(
            &format!("{name} held"),
            (is_primed && at_first == Some(true)).into(),
            Bounds::FLAG,
        );
        let begins = [count.clone(), vec![Step::Call(fire)]].concat();
        let steps = vec![self.edge(held, &holds, (begins, Vec::new()))];
        let routine = self.program.routine(&name, steps);

        let is_met = self.program.new_flag(&format!("{name} met"));
        let meets = [count, vec![self.program.set(is_met, 1)]].concat();
        let steps = vec![
            self.program.set(is_met, 0),
            self.edge(held, &holds, (meets, Vec::new())),
        ];
        let notice = self.program.routine(&name, steps);
        self.program.halves.insert(routine, Halves { notice, is_met, fire });

        self.program.watch(&holds, self.turn(wire), routine);
        if at_first != Some(false) && !is_primed {
            self.program.listen(Hook::SetUp, self.turn(wire), routine);
        }
    }

    /// A routine that runs one block if the test has turned true since it last ran, and another if it has turned false.
    pub(super) fn on_change(
        &mut self,
        name: &str,
        test: &Test,
        held_at_first: bool,
        blocks: (Block, Block),
    ) -> RoutineId {
        let held = self
            .program
            .new_counter(&format!("{name} held"), held_at_first.into(), Bounds::FLAG);
        let steps = vec![self.edge(held, test, blocks)];
        self.program.routine(name, steps)
    }

    fn edge(&mut self, held: CounterId, test: &Test, (mut begins, mut ends): (Block, Block)) -> Step {
        begins.insert(0, self.program.set(held, 1));
        let ends = if ends.is_empty() {
            vec![self.program.set(held, 0)]
        } else {
            ends.insert(0, self.program.set(held, 0));
            vec![Step::when(Test::is_set(held), ends)]
        };
        let begins = vec![Step::when(Test::is_set(held).negated(), begins)];
        Step::either(test.clone(), begins, ends)
    }

    /// Splits `A and B` into what the app knows and the words for what it does not.
    fn split(&mut self, cond: &Cond, wire: &Wire<'_, 'm>) -> (Test, Phrase) {
        let parts = match &cond.kind {
            CondKind::And(parts) => parts.as_slice(),
            _ => std::slice::from_ref(cond),
        };
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for part in parts {
            match self.test(part, &wire.instance.scope) {
                test if test.asks() => unknown.push(wire.instance.scope.wording.condition(part)),
                test => known.push(test),
            }
        }
        (Test::all(known), Phrase::list(unknown, "and"))
    }

    /// The part that only the players can see may have come true first, when its button would have done nothing.
    fn ask_when_the_rest_holds(&mut self, wire: &Wire<'_, 'm>, cond: &Cond) {
        let (known, unknown) = self.split(cond, wire);
        if known.is_fixed(true) {
            return;
        }
        let Attempt { count, may, steps } = self.attempt(wire, None);
        let is_so = self.ask(unknown, cond.span, &wire.instance.scope);
        let name = format!("{}?", wire.instance.scope.name);
        let begins = [count, vec![Step::when(Test::all([may, is_so]), steps)]].concat();
        let routine = self.on_change(&name, &known, false, (begins, Vec::new()));
        self.program.watch(&known, self.turn(wire), routine);
    }

    /// Adds a button that the players press when the trigger is met.
    fn add_report(&mut self, wire: &Wire<'_, 'm>) {
        let scope = &wire.instance.scope;
        let (known, words, subject) = match &wire.trigger.kind {
            TriggerKind::Turns(cond) => {
                let (known, words) = self.split(cond, wire);
                (known, words, None)
            }
            TriggerKind::Moment(moment) => (ALWAYS, scope.wording.happening(wire.trigger), moment.target.as_ref()),
            TriggerKind::Each(claim) => (ALWAYS, scope.wording.happening(wire.trigger), Some(&claim.things)),
            TriggerKind::Last(claim) => {
                let only = Some(&claim.things).filter(|it| scope.wording.is_single(it));
                (ALWAYS, scope.wording.happening(wire.trigger), only)
            }
        };
        let label = rich(&words.clone().capitalised());
        let line = self.explained(
            format!("{BULLET}Tell the app when {}.", rich(&words)),
            &scope.wording,
            scope,
        );
        self.summary
            .note(Heading::Buttons, wire.trigger.span, &format!("{label}."));
        self.remind(line, wire.instance.in_force.clone());

        let pieces = subject.and_then(|things| self.candidates(things, scope));
        let pieces = pieces
            .filter(|all| all.iter().all(|&piece| self.is_individual(piece)))
            .unwrap_or_default();
        let targets: Vec<Option<Piece>> = if pieces.is_empty() {
            vec![None]
        } else {
            pieces.into_iter().map(Some).collect()
        };
        for &target in &targets {
            let (holder, label) = self.holder_and_label(target, &label, targets.len() > 1);
            let Attempt { count, may, steps } = self.attempt(wire, target);
            let otherwise = vec![Step::say("Nothing happens.")];
            let steps = [
                count,
                vec![Step::either(Test::all([known.clone(), may]), steps, otherwise)],
            ]
            .concat();
            self.add_offer(
                holder,
                wire.instance,
                Offer::new(label, wire.instance.in_force.clone(), steps),
            );
        }
    }

    /// Where the button for a target goes. On the panel, it must say which of several targets it is for.
    pub(super) fn holder_and_label(
        &self,
        target: Option<Piece>,
        label: &str,
        is_one_of_several: bool,
    ) -> (Holder, String) {
        match target {
            Some(Piece::Object(id))
                if self.pieces.mobility(id) == Mobility::Fixed && self.mission.map.object(id).sort != Sort::Point =>
            {
                (Holder::Object(id), label.to_owned())
            }
            Some(piece) if is_one_of_several => (
                Holder::Panel,
                format!("{label}: {}", super::text::literal(self.name(piece))),
            ),
            _ => (Holder::Panel, label.to_owned()),
        }
    }

    /// A rule that is not yet in force keeps its button out of sight.
    pub(super) fn add_offer(&mut self, holder: Holder, instance: &Instance, offer: Offer) {
        if instance.in_force.is_fixed(true) {
            self.prompt(holder).known.push(offer);
        } else {
            self.prompt(holder).hidden.push(offer);
        }
    }
}

/// What was never hidden is not revealed by the start of the mission.
fn awaits_reveal(claim: &Claim) -> bool {
    !claim.negated && matches!(claim.test, Some(Filter::State(State::Revealed)))
}
