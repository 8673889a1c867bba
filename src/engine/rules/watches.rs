//! Triggers that wait for a condition, and so must remember what held before.

use super::inputs::Input;
use super::interest::Topic;
use super::triggers::Candidate;
use crate::engine::{Change, Game, Scope, Source, Thing};
use crate::ids::Bits;
use crate::model::{Filter, State, TriggerKind};
use smallvec::SmallVec;

/// One trigger that waits for a condition, with what it found when it last checked.
#[derive(Debug)]
pub(in crate::engine) struct Watch {
    pub source: Source,
    pub trigger: u8,
    /// The least change that can affect the condition.
    needs: Change,
    inputs: Bits<Input>,
    /// Whether the condition held when it was last checked.
    pub held: bool,
    /// The things for which the claim was true when it was last checked.
    pub arrived: SmallVec<[Thing; 8]>,
}

// A derived clone would copy the list one member at a time.
impl Clone for Watch {
    fn clone(&self) -> Self {
        Self {
            arrived: SmallVec::from_slice(&self.arrived),
            ..*self
        }
    }
}

impl Game<'_> {
    /// Adds a watch for each of the rule's triggers that waits for a condition. With `primed`, a condition that already
    /// holds does not count as having just been met.
    pub(in crate::engine) fn start_watching(&mut self, source: Source, primed: bool) {
        for (index, trigger) in self.rule_index.rule(source.rule).triggers.iter().enumerate() {
            let (spatial, claim) = match &trigger.kind {
                TriggerKind::Moment(_) => continue,
                TriggerKind::Each(claim) | TriggerKind::Last(claim) => (claim.is_spatial(), Some(claim)),
                TriggerKind::Turns(cond) => (cond.is_spatial(), None),
            };
            let needs = if spatial { Change::Positions } else { Change::Anything };

            let mut watch = Watch {
                source,
                trigger: index as u8,
                needs,
                inputs: self.rule_index.entry(source.rule).inputs,
                held: false,
                arrived: SmallVec::new(),
            };

            // What was never hidden is not revealed by the start of the mission.
            let awaits_reveal =
                claim.is_some_and(|claim| !claim.negated && matches!(claim.test, Some(Filter::State(State::Revealed))));
            if primed || awaits_reveal {
                self.update_watch(&mut watch, |_| {});
            }
            self.in_force.add_watch(watch);
        }
    }

    /// Brings every watch up to date without firing any.
    pub(in crate::engine) fn prime_watches(&mut self) {
        let mut watches = self.in_force.take_watches();
        for watch in &mut watches {
            self.update_watch(watch, |_| {});
        }
        self.in_force.return_watches(watches);
    }

    /// Whether a condition that the rule waits for held when it was last looked at, and its guard allows it to fire.
    pub(in crate::engine) fn is_watch_met(&self, source: Source) -> bool {
        let rule = self.rule_index.rule(source.rule);
        let mut own = self.in_force.watches().iter().filter(|watch| watch.source == source);

        own.any(|watch| {
            let is_for_each = matches!(rule.triggers[usize::from(watch.trigger)].kind, TriggerKind::Each(_));
            let scope = Scope {
                target: watch.arrived.last().copied(),
                ..self.scope_of(source)
            };
            (watch.held || is_for_each && !watch.arrived.is_empty()) && self.allows(rule.guard.as_ref(), &scope)
        })
    }

    /// Whether a step alone could meet a condition that is watched, or take Health away.
    #[inline]
    pub(in crate::engine) fn watches_positions(&self) -> bool {
        self.has_rules_about(Topic::Stats, None)
            || self
                .in_force
                .watches()
                .iter()
                .any(|watch| watch.needs == Change::Positions)
    }

    /// Looks again at every condition that may have changed, and adds those that have just been met.
    pub(in crate::engine) fn check_watches(&mut self, change: Change, met: &mut impl Extend<Candidate>) {
        let mut stale = self.unsettled.stale();
        if self.rule_index.may_change_all(stale) {
            stale.insert(Input::Table);
        }
        if change == Change::Anything {
            self.unsettled.clear_stale();
        }
        if !stale.overlaps(self.rule_index.watched_inputs) {
            return;
        }

        let may_differ = |watch: &&mut Watch| watch.needs <= change && watch.inputs.overlaps(stale);
        let mut watches = self.in_force.take_watches();
        for watch in watches.iter_mut().filter(may_differ) {
            let source = watch.source;
            let trigger = watch.trigger;
            self.update_watch(watch, |target| {
                met.extend([Candidate {
                    source,
                    trigger,
                    actor: None,
                    target,
                    suffered: 0,
                }])
            });
        }
        self.in_force.return_watches(watches);
    }

    /// Brings the watch up to date, and calls `fire` each time that its trigger has been met.
    fn update_watch(&self, watch: &mut Watch, mut fire: impl FnMut(Option<Thing>)) {
        let scope = self.scope_of(watch.source);
        let kind = &self.rule_index.rule(watch.source.rule).triggers[usize::from(watch.trigger)].kind;
        match kind {
            TriggerKind::Moment(_) => {}
            TriggerKind::Turns(cond) => {
                let before = std::mem::replace(&mut watch.held, self.holds(cond, &scope));
                if watch.held && !before {
                    fire(None);
                }
            }
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => {
                let (all, there) = self.witnesses(claim, &scope);
                let mut fresh = there.iter().copied().filter(|thing| !watch.arrived.contains(thing));
                let before = std::mem::replace(&mut watch.held, !all.is_empty() && all.len() == there.len());
                if matches!(kind, TriggerKind::Each(_)) {
                    for thing in fresh {
                        fire(Some(thing));
                    }
                } else if watch.held && !before {
                    fire(fresh.next_back().or(there.last().copied()));
                }
                watch.arrived = SmallVec::from_slice(&there);
            }
        }
    }
}
