//! Whether a rule that is set off fires, and what its firing does to the state.

use super::evaluate::{Context, compare};
use super::scan::Impact;
use super::search::{Next, Search};
use super::triggers::Cause;
use super::values::{Bindings, Cell, Effects, Enactment, Frame, Point, Times, Truth, Values};
use crate::check::analysis::{Fact, Range};
use crate::ids::Bits;
use crate::model::{Comparison, ObjectId, Period, Role, RuleId, Value};
use smallvec::smallvec;

impl<'m> Search<'_, 'm> {
    /// Whether a rule is in force with its guard holding. A standing rule then counts as having fired.
    pub(super) fn applies(&mut self, id: RuleId, values: &Values) -> Truth {
        let rule = self.mission.rule(id);
        let mut applies = self.is_in_force(id, values);
        if applies != Truth::No {
            applies = applies.and(self.allows(rule.guard.as_ref(), Context::new(values, Bindings::default())));
        }
        if applies != Truth::No && matches!(rule.role, Role::Standing { .. }) {
            self.record.fired.insert(id);
        }
        applies
    }

    pub(super) fn is_in_force(&self, id: RuleId, values: &Values) -> Truth {
        if !self.mission.rule(id).nested {
            return Truth::Yes;
        }
        let Some(&first) = self.scan.enactments.get(&id) else {
            return Truth::No;
        };
        match values.get(Cell::Enactment(first)).and_then(Range::only) {
            Some(state) if state == Enactment::InForce as i64 => Truth::Yes,
            Some(state) if state == Enactment::Repeated as i64 => Truth::Maybe,
            _ => Truth::No,
        }
    }

    /// Whether the rule can fire now. Its guard is tested whatever else stops it, so that the guard's record is
    /// complete.
    pub(super) fn can_fire(&mut self, id: RuleId, target: Option<ObjectId>, values: &Values) -> Truth {
        let rule = self.mission.rule(id);
        let context = Context::new(values, Bindings::of_target(target));
        let can_pay = if rule.costs.is_empty() {
            Truth::Yes
        } else {
            Truth::Maybe
        };
        let is_possible = self.may_hold(Fact::Fires(id), values);

        let allowed = self.allows(rule.guard.as_ref(), context);
        let ready = allowed
            .and(can_pay)
            .and(Truth::of(is_possible))
            .and(self.is_in_force(id, values));
        if ready == Truth::No {
            ready
        } else {
            ready.and(self.has_a_use(id, context))
        }
    }

    /// Whether the rule's limit, if it has one, allows another use.
    pub(super) fn has_a_use(&mut self, id: RuleId, context: Context) -> Truth {
        let Some((times, periods)) = self.mission.rule(id).quota() else {
            return Truth::Yes;
        };
        let Some(cell) = self.uses(id, context.bindings.target, context.values) else {
            return Truth::Maybe;
        };

        let used = self.read(context.values, cell);
        let is_within = compare(used, Comparison::Less, self.number(times, context));
        if is_within == Truth::No {
            self.record.used_up.insert(id);
        }
        // A use whose target was not known has not been counted.
        if periods.has(Period::Target) {
            is_within.and(Truth::Maybe)
        } else {
            is_within
        }
    }

    /// The cell that counts a rule's uses. Returns `None` if they are not counted.
    fn uses(&self, id: RuleId, target: Option<ObjectId>, values: &Values) -> Option<Cell> {
        let (times, periods) = self.mission.rule(id).quota()?;
        let is_counted = matches!(times, Value::Number(_))
            && periods.without(Bits::of(&[Period::Round, Period::Target])).is_empty()
            && self.scan.impact_of_rule(id) == Impact::ChangesValues
            && self.is_in_force(id, values) == Truth::Yes;
        let target = if periods.has(Period::Target) {
            Some(target?)
        } else {
            None
        };
        is_counted.then_some(Cell::Uses(id, target))
    }

    /// Tests the guard and limit of a rule that has been set off. Returns the ways in which it fires or does not.
    pub(super) fn fire(
        &mut self,
        mut point: Point<'m>,
        id: RuleId,
        target: Option<ObjectId>,
        times: Times,
    ) -> Next<'m> {
        let is_copied = self.is_in_force(id, &point.values) == Truth::Maybe;
        let times = if is_copied { Times::AnyNumber } else { times };
        let is_first = matches!(&self.mission.rule(id).triggers[..], [only] if only.first) && !is_copied;

        let mut fires = self.can_fire(id, target, &point.values);
        let impact = self.scan.impact_of_rule(id);
        if is_first && self.is(&point.values, Cell::FirstSpent(id), 1) || fires == Truth::No {
            return smallvec![point];
        }
        if impact < Impact::ChangesValues {
            self.record_without_running(&mut point, id, target);
            return smallvec![point];
        }
        if times != Times::Once {
            fires = Truth::Maybe;
        }

        let mut firing = match times {
            Times::AnyNumber => point.then(&[Frame::Run(id, target), Frame::Fire(id, target, times)]),
            Times::Once | Times::AtMostOnce => point.then(&[Frame::Run(id, target)]),
        };
        if is_first {
            self.write(&mut firing.values, Cell::FirstSpent(id), Range::exactly(1));
        }
        if fires == Truth::Yes {
            smallvec![firing]
        } else {
            smallvec![point, firing]
        }
    }

    /// Records a rule that changes no followed value as fired. Play goes on the same way whether or not it fires.
    fn record_without_running(&mut self, point: &mut Point<'m>, id: RuleId, target: Option<ObjectId>) {
        self.note_firing(id, target, &point.values);
        if self.scan.impact_of_rule(id) == Impact::Reactions {
            point.push(Frame::Reactions);
        }
    }

    pub(super) fn note_firing(&mut self, id: RuleId, target: Option<ObjectId>, values: &Values) {
        self.record.fired.insert(id);
        if self.scan.impact_of_rule(id) == Impact::None {
            self.observe(
                &self.mission.rule(id).body,
                Context::new(values, Bindings::of_target(target)),
            );
        }
    }

    pub(super) fn run_rule(&mut self, mut point: Point<'m>, id: RuleId, target: Option<ObjectId>) -> Next<'m> {
        let rule = self.mission.rule(id);
        if self.scan.impact_of_rule(id) < Impact::ChangesValues {
            self.record_without_running(&mut point, id, target);
            return smallvec![point];
        }
        self.record.fired.insert(id);
        if rule.is_ending() {
            self.end(&point, id, target);
            return Next::new();
        }

        if let Some(cell) = self.uses(id, target, &point.values) {
            self.add_one(&mut point.values, cell);
        }
        if matches!(rule.role, Role::NextTime | Role::Until)
            && self.is_in_force(id, &point.values) == Truth::Yes
            && let Some(&first) = self.scan.enactments.get(&id)
        {
            self.write(
                &mut point.values,
                Cell::Enactment(first),
                Range::exactly(Enactment::Repealed as i64),
            );
        }

        // Paying, or the end of a modifier, may set off rules before or after those that wait for this one to fire.
        let is_asked_about_in_vain = self.scan.asked_about.contains(&id) && !self.scan.follows(Cell::Fired(id));
        let has_side_effects = !rule.costs.is_empty() || matches!(rule.role, Role::Until) || is_asked_about_in_vain;
        point.push(Frame::Block(Effects(&rule.body), Bindings::of_target(target)));
        if self.scan.follows(Cell::Fired(id)) {
            let before = point.values.clone();
            self.add_one(&mut point.values, Cell::Fired(id));
            if has_side_effects || self.scan.values_affect_figures {
                point.push(Frame::Reactions);
            }
            self.settle(&mut point, &before, Cause::Count);
        }
        if has_side_effects {
            point.push(Frame::Reactions);
        }
        smallvec![point]
    }
}
