//! Conditions, numbers and sets, as far as one state decides them.

use super::scan::{are_objects, objects_within};
use super::search::Search;
use super::values::{Bindings, Cell, Fate, Truth, Values};
use crate::check::analysis::{Fact, Need, Range, Thing};
use crate::check::setup::parties::HERO_COUNTS;
use crate::finding::Span;
use crate::limits;
use crate::model::{
    Binding, Claim, Comparison, Cond, CondKind, Extent, Filter, Gauge, Noun, ObjectId, Operator, Quantifier, Relation,
    Slot, Sort, State, Things, Value, VariableId, Verb,
};

/// Objects, each with whether it is in a set.
pub(super) type Members = Vec<(ObjectId, Truth)>;

/// The state, and what the words of a block stand for in it.
#[derive(Clone, Copy)]
pub(super) struct Context<'v> {
    pub values: &'v Values,
    pub bindings: Bindings,
}

impl<'v> Context<'v> {
    pub(super) fn new(values: &'v Values, bindings: Bindings) -> Self {
        Self { values, bindings }
    }
}

impl Search<'_, '_> {
    pub(super) fn read(&mut self, values: &Values, cell: Cell) -> Range {
        self.reads.push(cell);
        self.cells_read += 1;
        values.get(cell).unwrap_or_else(|| self.first_value(cell))
    }

    pub(super) fn is(&mut self, values: &Values, cell: Cell, number: i64) -> bool {
        self.read(values, cell).only() == Some(number)
    }

    pub(super) fn write(&self, values: &mut Values, cell: Cell, value: Range) {
        let value = self.scan.widened(cell, value);
        values.put(cell, Some(value).filter(|&value| value != self.first_value(cell)));
    }

    pub(super) fn add_one(&mut self, values: &mut Values, cell: Cell) {
        let sum = self.read(values, cell).apply(Operator::Add, Range::exactly(1));
        self.write(values, cell, sum);
    }

    fn first_value(&self, cell: Cell) -> Range {
        Range::exactly(match cell {
            Cell::Threat => return Range::new(0, limits::THREAT),
            Cell::Round => 1,
            Cell::Variable(id, _) if self.mission.variable(id).in_campaign => {
                let is_flag = self.mission.variable(id).is_flag;
                return if is_flag { Range::new(0, 1) } else { Range::UNKNOWN };
            }
            Cell::Variable(id, _) => self.mission.variable(id).initial.into(),
            Cell::On(id) => self.mission.map.object(id).starts_on.into(),
            _ => 0,
        })
    }

    /// Whether the graph lets the need be met by the time of this state.
    pub(super) fn may_be_met(&self, need: Need, values: &Values) -> bool {
        self.analysis.timeline.earliest(need) <= values.now()
    }

    pub(super) fn may_hold(&self, fact: Fact, values: &Values) -> bool {
        self.may_be_met(self.analysis.need(fact), values)
    }

    pub(super) fn allows(&mut self, guard: Option<&Cond>, context: Context) -> Truth {
        guard.map_or(Truth::Yes, |guard| self.holds(guard, context))
    }

    /// Whether the condition holds. Every part of it is tested, so that the record of each part is complete.
    pub(super) fn holds(&mut self, cond: &Cond, context: Context) -> Truth {
        let first_read = self.reads.len();
        let truth = match &cond.kind {
            CondKind::Not(inner) => self.holds(inner, context).negated(),
            CondKind::And(parts) => parts
                .iter()
                .fold(Truth::Yes, |all, part| all.and(self.holds(part, context))),
            CondKind::Or(parts) => parts
                .iter()
                .fold(Truth::No, |any, part| any.or(self.holds(part, context))),
            CondKind::Compare(a, comparison, b) => {
                let (a, b) = (self.number(a, context), self.number(b, context));
                self.record.conditions.entry(cond.span).or_default().numbers.insert(a);
                compare(a, *comparison, b)
            }
            CondKind::Flag(slot) => self.flag(slot, context),
            CondKind::Fired(rule, times) if self.scan.follows(Cell::Fired(*rule)) => {
                let fired = self.read(context.values, Cell::Fired(*rule));
                match *times {
                    Some(times) => compare(fired, Comparison::Equal, Range::exactly(times.into())),
                    None => compare(fired, Comparison::More, Range::exactly(0)),
                }
            }
            CondKind::Claim(claim) => self.claim(claim, claim.quantifier, cond.span, context),
            CondKind::Fired(..) | CondKind::Has(..) | CondKind::Attack(_) => Truth::Maybe,
        };
        self.conclude(cond.span, truth, first_read, context.values)
    }

    /// Whether a trigger such as `guards are defeated` holds of every member of its set.
    pub(super) fn holds_of_all(&mut self, claim: &Claim, span: Span, context: Context) -> Truth {
        let first_read = self.reads.len();
        let truth = self.claim(claim, Quantifier::All, span, context);
        self.conclude(span, truth, first_read, context.values)
    }

    /// Lets the graph settle what the state leaves open, and records the answer.
    fn conclude(&mut self, span: Span, mut truth: Truth, first_read: usize, values: &Values) -> Truth {
        self.effort += 1;
        if truth == Truth::Maybe {
            let [can_hold, can_fail] = [true, false].map(|wanted| {
                let needs = self.analysis.observations.conditions.get(&(span, wanted));
                needs.is_none_or(|needs| needs.iter().any(|&need| self.may_be_met(need, values)))
            });
            truth = Truth::between(can_hold, can_fail);
        }

        let tested = self.record.conditions.entry(span).or_default();
        tested.was_true |= truth != Truth::No;
        tested.was_false |= truth != Truth::Yes;
        if tested.reads.is_empty() {
            tested.reads.extend(&self.reads[first_read..]);
        }
        truth
    }

    fn claim(&mut self, claim: &Claim, quantifier: Quantifier, span: Span, context: Context) -> Truth {
        let Some(members) = self.members(&claim.things, claim.extent(), context) else {
            return self.claim_about_figures(claim, quantifier);
        };

        let (mut one_passes, mut one_fails) = (Truth::No, Truth::No);
        let mut passing = 0;
        for &(id, is_member) in &members {
            let passes = self.satisfies(id, claim, context);
            one_passes = one_passes.or(is_member.and(passes));
            one_fails = one_fails.or(is_member.and(passes.negated()));
            passing += usize::from(is_member.and(passes) != Truth::No);
        }

        let tested = self.record.conditions.entry(span).or_default();
        tested.most_passing = tested.most_passing.max(Some((passing, members.len())));
        match quantifier {
            Quantifier::Any => one_passes,
            Quantifier::No => one_passes.negated(),
            Quantifier::All => one_passes.and(one_fails.negated()),
        }
    }

    pub(super) fn claim_about_figures(&self, claim: &Claim, quantifier: Quantifier) -> Truth {
        self.start
            .as_ref()
            .map_or(Truth::Maybe, |start| start.decides(claim, quantifier))
    }

    pub(super) fn satisfies(&mut self, id: ObjectId, claim: &Claim, context: Context) -> Truth {
        let passes = claim
            .test
            .as_ref()
            .map_or(Truth::Yes, |test| self.passes(id, test, context));
        if claim.negated { passes.negated() } else { passes }
    }

    fn flag(&mut self, slot: &Slot, context: Context) -> Truth {
        let Some(owners) = self.owners(slot, context) else {
            return Truth::Maybe;
        };
        let (mut has_owner, mut are_all_set) = (Truth::No, Truth::Yes);
        for (owner, is_owner) in owners {
            has_owner = has_owner.or(is_owner);
            are_all_set = are_all_set.and(is_owner.negated().or(self.is_set(slot.variable, owner, context)));
        }
        has_owner.and(are_all_set)
    }

    fn is_set(&mut self, flag: VariableId, owner: Option<ObjectId>, context: Context) -> Truth {
        if !self.scan.follows(Cell::Variable(flag, None)) {
            return Truth::Maybe;
        }
        let value = self.read(context.values, Cell::Variable(flag, owner));
        compare(value, Comparison::Unequal, Range::exactly(0))
    }

    /// The owners whose counters or flags a slot means. Returns `None` if they are not known.
    fn owners(&mut self, slot: &Slot, context: Context) -> Option<Vec<(Option<ObjectId>, Truth)>> {
        let Some(owner) = &slot.owner else {
            return Some(vec![(None, Truth::Yes)]);
        };
        let members = self.members(owner, Extent::All, context)?;
        Some(members.into_iter().map(|(id, truth)| (Some(id), truth)).collect())
    }

    pub(super) fn number(&mut self, value: &Value, context: Context) -> Range {
        match value {
            Value::Number(number) => Range::exactly((*number).into()),
            Value::Gauge(Gauge::Round) => self.read(context.values, Cell::Round),
            Value::Gauge(Gauge::Threat) => self.read(context.values, Cell::Threat),
            Value::Gauge(Gauge::HeroCount) => Range::new(1, *HERO_COUNTS.end()),
            Value::Gauge(_) => Range::NATURAL,
            Value::Count(things) => self
                .members(things, Extent::InPlay, context)
                .map_or(Range::NATURAL, |members| {
                    let certain = members.iter().filter(|member| member.1 == Truth::Yes).count();
                    Range::new(certain as i64, members.len() as i64)
                }),
            Value::Variable(slot) if self.scan.follows(Cell::Variable(slot.variable, None)) => {
                self.counter(slot, context).unwrap_or(Range::UNKNOWN)
            }
            Value::Chain(first, rest) => rest
                .iter()
                .fold(self.number(first, context), |left, (operator, right)| {
                    left.apply(*operator, self.number(right, context))
                }),
            _ => Range::UNKNOWN,
        }
    }

    fn counter(&mut self, slot: &Slot, context: Context) -> Option<Range> {
        let mut sum = Range::exactly(0);
        for (owner, is_owner) in self.owners(slot, context)? {
            let mut value = self.read(context.values, Cell::Variable(slot.variable, owner));
            if is_owner == Truth::Maybe {
                value = Range::new(value.low.min(0), value.high.max(0));
            }
            sum = sum.apply(Operator::Add, value);
        }
        Some(sum)
    }

    /// The objects that may be in a set, in the engine's order. Returns `None` if the set may hold anything but known
    /// objects.
    pub(super) fn members(&mut self, things: &Things, extent: Extent, context: Context) -> Option<Members> {
        let extent = extent.max(things.extent);
        let mut members: Members = match &things.noun {
            Noun::Bound(Binding::Target) => vec![(context.bindings.target?, Truth::Yes)],
            Noun::Bound(Binding::Local(local)) => vec![(context.bindings.locals[local.index()]?, Truth::Yes)],
            Noun::Objects(_) | Noun::Every(_) if are_objects(things.sorts) => {
                let ids = objects_within(self.mission, things).into_iter();
                ids.map(|id| (id, self.is_within(id, extent, context.values))).collect()
            }
            Noun::Union(parts) => self.union(parts, extent, context)?,
            _ => return None,
        };

        self.effort += members.len() / 4;
        for filter in &things.filters {
            for (id, is_member) in &mut members {
                *is_member = is_member.and(self.passes(*id, filter, context));
            }
        }
        members.retain(|member| member.1 != Truth::No);
        Some(members)
    }

    fn union(&mut self, parts: &[Things], extent: Extent, context: Context) -> Option<Members> {
        let mut members = Members::new();
        for part in parts {
            for (id, is_member) in self.members(part, extent, context)? {
                match members.iter_mut().find(|known| known.0 == id) {
                    Some(known) => known.1 = known.1.or(is_member),
                    None => members.push((id, is_member)),
                }
            }
        }
        Some(members)
    }

    pub(super) fn is_within(&mut self, id: ObjectId, extent: Extent, values: &Values) -> Truth {
        if extent >= Extent::Known {
            return Truth::Yes;
        }
        let is_followed = self.scan.objects.contains(&id);
        if is_followed && !self.is(values, Cell::Fate(id), Fate::Present as i64) {
            Truth::No
        } else if is_followed && self.scan.steady_objects.contains(&id) {
            Truth::Yes
        } else {
            // Set-up acts on what it goes on to conceal.
            let may_be_there = self.analysis.prescan.verbs.has(Verb::Conceal)
                || self.may_hold(Fact::InPlay(Thing::Object(id)), values);
            Truth::of(may_be_there).and(Truth::Maybe)
        }
    }

    /// Whether an object is in a set.
    pub(super) fn includes(&mut self, things: &Things, id: ObjectId, extent: Extent, context: Context) -> Truth {
        let Some(members) = self.members(things, extent, context) else {
            return Truth::Maybe;
        };
        let member = members.into_iter().find(|member| member.0 == id);
        member.map_or(Truth::No, |member| member.1)
    }

    fn passes(&mut self, id: ObjectId, filter: &Filter, context: Context) -> Truth {
        match filter {
            Filter::State(state) if self.scan.objects.contains(&id) => self.is_in_state(id, *state, context.values),
            Filter::Side(side) if !self.analysis.prescan.can_change_sides => {
                Truth::of(self.mission.map.object(id).side == Some(*side))
            }
            Filter::Marked(flag, true) => self.is_set(*flag, Some(id), context),
            Filter::Marked(flag, false) => self.is_set(*flag, Some(id), context).negated(),
            Filter::Relation(Relation::Among, other) => self.includes(other, id, Extent::All, context),
            Filter::Relation(Relation::Except, other) => self.includes(other, id, Extent::InPlay, context).negated(),
            _ => Truth::Maybe,
        }
    }

    fn is_in_state(&mut self, id: ObjectId, state: State, values: &Values) -> Truth {
        let sort = self.mission.map.object(id).sort;
        Truth::of(match state {
            State::Open => sort == Sort::Door && self.is(values, Cell::On(id), 1),
            State::Closed => sort == Sort::Door && self.is(values, Cell::On(id), 0),
            State::Active => sort == Sort::Point && self.is(values, Cell::On(id), 1),
            State::Inactive => sort == Sort::Point && self.is(values, Cell::On(id), 0),
            State::Discarded => self.is(values, Cell::Fate(id), Fate::Discarded as i64),
            State::Destroyed => self.is(values, Cell::Fate(id), Fate::Destroyed as i64),
            State::Claimed => self.is(values, Cell::Fate(id), Fate::Claimed as i64),
            _ => return Truth::Maybe,
        })
    }
}

pub(super) fn compare(a: Range, comparison: Comparison, b: Range) -> Truth {
    Truth::between(a.may_be(comparison, b), a.may_be(comparison.negated(), b))
}
