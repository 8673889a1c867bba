//! Arithmetic. The app can only add a constant and wait for one value, so anything else is done value by value.

use super::exporter::{Exporter, Scope};
use super::pieces::Piece;
use super::program::{ALWAYS, Block, Bounds, CounterId, Step, Test};
use super::summary::Heading;
use crate::finding::Span;
use crate::model::{
    Adjustment, Comparison, Dial, EffectKind, Extent, Gauge, Mission, MissionKind, Operator, Slot, Sort, Value,
    VariableId, walk_effects,
};
use crate::wording::phrase;

/// How many values of a counter a comparison lists at most, each in an event.
const MOST_LISTED: i64 = 100;
/// How many it lists for a counter that has no known bound.
const WINDOW: i64 = 30;
/// The highest number that a prompt tells from those above it.
pub(super) const HIGHEST_ANSWER: i32 = 20;
pub(super) const HIGHEST_THREAT_LEVEL: i32 = 10;

#[derive(Clone, Default)]
pub(super) struct Sum {
    pub constant: i32,
    /// Each term with what it is multiplied by.
    pub terms: Vec<(i32, Term)>,
}

#[derive(Clone)]
pub(super) enum Term {
    Counter(CounterId),
    /// 1 if the test holds.
    Test(Test),
}

impl Term {
    pub(super) fn counters(&self, found: &mut Vec<CounterId>) {
        match self {
            Self::Counter(id) => found.push(*id),
            Self::Test(test) => test.counters(found),
        }
    }
}

/// Makes the step that adds a constant to something.
pub(super) type Adder<'a, 'm> = &'a mut dyn FnMut(&mut Exporter<'m>, i32) -> Step;

impl Sum {
    pub(super) fn of(counter: CounterId) -> Self {
        Self {
            constant: 0,
            terms: vec![(1, Term::Counter(counter))],
        }
    }

    pub(super) fn number(constant: i32) -> Self {
        Self {
            constant,
            terms: Vec::new(),
        }
    }

    pub(super) fn as_number(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Adds a multiple of another sum. Returns `None` on overflow.
    pub(super) fn plus(mut self, times: i32, other: Self) -> Option<Self> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(times)?)?;
        for (factor, term) in other.terms {
            let mut factor = factor.checked_mul(times)?;
            if let Term::Counter(id) = term {
                factor = factor.checked_add(self.take(id))?;
            }
            self.terms.extend((factor != 0).then_some((factor, term)));
        }
        Some(self)
    }

    /// Takes a counter out of the sum, and returns what it was multiplied by.
    pub(super) fn take(&mut self, counter: CounterId) -> i32 {
        let place = self
            .terms
            .iter()
            .position(|(_, term)| matches!(term, Term::Counter(id) if *id == counter));
        place.map_or(0, |place| self.terms.remove(place).0)
    }
}

/// By variable, the values that it can come to hold.
pub(super) fn bounds_of_variables(mission: &Mission) -> Vec<Bounds> {
    let at_first = |it: &crate::model::Variable| match (it.is_flag, it.in_campaign) {
        (true, _) => Bounds::FLAG,
        (false, true) => Bounds::from(it.initial.min(0)),
        (false, false) => Bounds {
            stride: 0,
            ..Bounds::between(it.initial, it.initial)
        },
    };
    let mut all: Vec<Bounds> = mission.variables.iter().map(at_first).collect();

    let mut visit = |effect: &crate::model::Effect| {
        let EffectKind::Change(Dial::Variable(slot), adjustment, value) = &effect.kind else {
            return;
        };
        let Bounds {
            lowest,
            highest,
            stride,
        } = &mut all[slot.variable.index()];
        let from = if *adjustment == Adjustment::Set {
            mission.variable(slot.variable).initial
        } else {
            0
        };
        *stride = common_divisor(*stride, value.constant().map_or(1, |number| number.abs_diff(from)));

        match (adjustment, value.constant(), value.may_be_negative()) {
            (Adjustment::Set, Some(number), _) => {
                (*lowest, *highest) = (lowest.map(|it| it.min(number)), highest.map(|it| it.max(number)));
            }
            (Adjustment::Set, None, false) => (*lowest, *highest) = (lowest.map(|it| it.min(0)), None),
            (Adjustment::Increase, _, false) => *highest = None,
            (Adjustment::Decrease, _, false) => *lowest = None,
            (_, _, true) => (*lowest, *highest) = (None, None),
        }
    };
    for block in mission.blocks() {
        walk_effects(block, &mut visit);
    }
    all
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl<'m> Exporter<'m> {
    /// The app's copy of a counter or a flag. Returns `None` if the players keep it, as they do for figures and spaces.
    pub(super) fn variable(&mut self, id: VariableId, owner: Option<Piece>) -> Option<CounterId> {
        let variable = self.mission.variable(id);
        let key = match (self.keeps(id), variable.per, owner) {
            (true, None, _) => format!("counter: {}", variable.name),
            (true, Some(_), Some(piece)) => self.key(piece, &format!("counter {}", variable.name)),
            _ => return None,
        };
        Some(
            self.program
                .counter(&key, variable.initial, self.variable_bounds[id.index()]),
        )
    }

    pub(super) fn keeps(&self, id: VariableId) -> bool {
        let per = self.mission.variable(id).per;
        per.is_none_or(|sorts| !sorts.has(Sort::Figure) && !sorts.has(Sort::Space))
    }

    /// The copies that a slot can mean, each with when it does.
    pub(super) fn copies(&mut self, slot: &Slot, scope: &Scope) -> Option<Vec<(CounterId, Test)>> {
        let Some(owner) = slot.owner.as_ref().filter(|_| self.keeps(slot.variable)) else {
            return Some(vec![(self.variable(slot.variable, None)?, ALWAYS)]);
        };
        let members = self.members(owner, Extent::Known, scope)?.into_iter();
        members
            .map(|(piece, test)| Some((self.variable(slot.variable, Some(piece))?, test)))
            .collect()
    }

    pub(super) fn round(&mut self) -> CounterId {
        self.program.counter("round", 1, Bounds::from(1))
    }

    pub(super) fn hero_count(&mut self) -> CounterId {
        self.program.counter("heroes", 4, Bounds::between(2, 4))
    }

    pub(super) fn threat_level(&mut self) -> CounterId {
        self.program
            .counter("threat level", 0, Bounds::between(0, HIGHEST_THREAT_LEVEL))
    }

    /// Returns `None` if the app cannot work the value out.
    pub(super) fn sum(&mut self, value: &Value, scope: &Scope) -> Option<Sum> {
        match value {
            Value::Number(number) => Some(Sum::number(*number)),
            Value::Gauge(Gauge::Round) => Some(Sum::of(self.round())),
            Value::Gauge(Gauge::HeroCount) => Some(Sum::of(self.hero_count())),
            Value::Gauge(Gauge::ThreatLevel) => Some(Sum::of(self.threat_level())),
            Value::Gauge(Gauge::SideMission) => Some(Sum::number(
                matches!(self.mission.kind, MissionKind::Side | MissionKind::Agenda).into(),
            )),
            Value::Count(things) => {
                let members = self.individuals(things, Extent::InPlay, scope)?;
                let term = |(_, test): (Piece, Test)| (!test.asks()).then_some((1, Term::Test(test)));
                Some(Sum {
                    constant: 0,
                    terms: members.into_iter().map(term).collect::<Option<_>>()?,
                })
            }
            Value::Variable(slot) => {
                let copies = self.copies(slot, scope)?.into_iter();
                let term = |(id, test): (CounterId, Test)| test.is_fixed(true).then_some((1, Term::Counter(id)));
                Some(Sum {
                    constant: 0,
                    terms: copies.map(term).collect::<Option<_>>()?,
                })
            }
            Value::Chain(first, rest) => {
                let mut sum = self.sum(first, scope)?;
                for (operator, value) in rest {
                    sum = combined(sum, *operator, self.sum(value, scope)?)?;
                }
                Some(sum)
            }
            _ => None,
        }
    }

    pub(super) fn compare(
        &mut self,
        left: &Value,
        comparison: Comparison,
        right: &Value,
        span: Span,
        scope: &Scope,
    ) -> Option<Test> {
        let difference = self.sum(left, scope)?.plus(-1, self.sum(right, scope)?)?;
        Some(self.compare_with_zero(difference, comparison, span, scope))
    }

    pub(super) fn compare_with_zero(&mut self, sum: Sum, comparison: Comparison, span: Span, scope: &Scope) -> Test {
        if let [(factor, Term::Counter(counter))] = *sum.terms.as_slice() {
            return self.values_where(counter, (factor, sum.constant), comparison, span);
        }
        if let Some(number) = sum.as_number() {
            return Test::Fixed(comparison.holds(number, 0));
        }

        let (steps, total) = self.worked_out(sum, span, scope);
        Test::After(steps, Box::new(self.compare_with_zero(total, comparison, span, scope)))
    }

    /// Steps that add the terms up in a new counter, and the sum in terms of that one.
    pub(super) fn worked_out(&mut self, sum: Sum, span: Span, scope: &Scope) -> (Block, Sum) {
        let total = self
            .program
            .new_counter(&format!("{} total", scope.name), 0, self.bounds_of(&sum.terms));
        let mut steps = vec![self.program.set(total, 0)];
        steps.extend(self.by_terms(sum.terms, span, &mut |it, amount| it.program.add(total, amount)));
        (
            steps,
            Sum {
                constant: sum.constant,
                ..Sum::of(total)
            },
        )
    }

    /// Bounds for the sum of the terms, and for each sum on the way to it.
    fn bounds_of(&self, terms: &[(i32, Term)]) -> Bounds {
        let mut total = Bounds::between(0, 0);
        for (factor, term) in terms {
            let own = match term {
                Term::Counter(id) => self.program.counters[id.0].bounds,
                Term::Test(_) => Bounds::FLAG,
            };
            let (low, high) = if *factor < 0 {
                (own.highest, own.lowest)
            } else {
                (own.lowest, own.highest)
            };
            total.lowest = total
                .lowest
                .and_then(|it| it.checked_add(low?.checked_mul(*factor)?.min(0)));
            total.highest = total
                .highest
                .and_then(|it| it.checked_add(high?.checked_mul(*factor)?.max(0)));
        }
        total
    }

    /// Tests `factor * counter + constant` against 0, by listing the values on one side of where that changes.
    fn values_where(
        &mut self,
        counter: CounterId,
        (factor, constant): (i32, i32),
        comparison: Comparison,
        span: Span,
    ) -> Test {
        let (factor, constant) = (i64::from(factor), i64::from(constant));
        let holds = |value: i64| comparison.holds((factor * value + constant).signum() as i32, 0);
        let Bounds { lowest, highest, .. } = self.program.counters[counter.0].bounds;
        let (lowest, highest) = (
            i64::from(lowest.unwrap_or(i32::MIN)),
            i64::from(highest.unwrap_or(i32::MAX)),
        );

        let pivot = (-constant / factor).clamp(lowest, highest);
        let (below, above) = (pivot - lowest, highest - pivot);
        let (from, to, listed) = match comparison {
            Comparison::Equal | Comparison::Unequal => (pivot, pivot, comparison == Comparison::Equal),
            _ if below.min(above) > MOST_LISTED => (pivot - WINDOW, pivot + WINDOW, true),
            _ if below <= above => (lowest, pivot + 1, !holds(highest)),
            _ => (pivot - 1, highest, !holds(lowest)),
        };
        if to > from && below.min(above) > MOST_LISTED {
            let note = format!("This comparison is right only while its number is within {WINDOW} of {pivot}.");
            self.summary.note(Heading::Differences, span, &note);
        }

        let values = (from.max(lowest)..=to.min(highest)).filter(|&value| holds(value) == listed);
        let values = values.map(|value| value as i32);
        let values: Vec<i32> = values
            .filter(|&value| self.program.counters[counter.0].may_hold(value))
            .collect();
        let test = if values.is_empty() {
            Test::Fixed(false)
        } else {
            Test::Among(counter, values)
        };
        if listed { test } else { test.negated() }
    }

    /// Steps that add up the terms, where `add` adds a constant.
    fn by_terms(&mut self, terms: Vec<(i32, Term)>, span: Span, add: Adder<'_, 'm>) -> Block {
        let mut steps = Vec::new();
        for (factor, term) in terms {
            let mut add = |it: &mut Self, times: i32| match factor.saturating_mul(times) {
                0 => Vec::new(),
                amount => vec![add(it, amount)],
            };
            steps.push(match term {
                Term::Test(test) => Step::when(test, add(self, 1)),
                Term::Counter(id) => {
                    let mut values: Vec<i32> = self.values_of(id, span).collect();
                    values.retain(|&value| self.program.counters[id.0].may_hold(value));
                    let cases = values.into_iter().map(|value| (value, add(self, value)));
                    Step::Switch(id, cases.collect(), Vec::new())
                }
            });
        }
        steps
    }

    fn values_of(&mut self, id: CounterId, span: Span) -> std::ops::RangeInclusive<i32> {
        let counter = &self.program.counters[id.0];
        let (lowest, highest) = (
            counter.bounds.lowest.unwrap_or(i32::MIN),
            counter.bounds.highest.unwrap_or(i32::MAX),
        );
        if i64::from(highest) - i64::from(lowest) <= MOST_LISTED {
            return lowest..=highest;
        }

        let from = lowest.max(counter.initial.saturating_sub(WINDOW as i32));
        let to = highest.min(counter.initial.saturating_add(WINDOW as i32));
        let name = counter.name.replacen("counter ", "", 1);
        let note = format!("This is right only while “{name}” is between {from} and {to}.");
        self.summary.note(Heading::Differences, span, &note);
        from..=to
    }

    /// Steps that add a sum or, if the app cannot work it out, a number that the players enter.
    pub(super) fn add_value(
        &mut self,
        sum: Option<Sum>,
        (value, sign): (&Value, i32),
        span: Span,
        scope: &Scope,
        add: Adder<'_, 'm>,
    ) -> Block {
        if let Some(Sum { constant, terms }) = sum {
            let mut steps = self.by_terms(terms, span, add);
            steps.extend((constant != 0).then(|| add(self, constant)));
            return steps;
        }
        self.entered((value, sign), span, scope, add)
    }

    pub(super) fn entered(
        &mut self,
        (value, sign): (&Value, i32),
        span: Span,
        scope: &Scope,
        add: Adder<'_, 'm>,
    ) -> Block {
        let text = self.sentence(phrase!("enter {}", scope.wording.value(value)), scope);
        self.summary.note(Heading::Questions, span, &text);
        let blocks = (0..=HIGHEST_ANSWER).map(|answer| vec![add(self, sign * answer)]);
        vec![Step::Number(text, blocks.collect())]
    }
}

fn combined(left: Sum, operator: Operator, right: Sum) -> Option<Sum> {
    match (operator, left.as_number(), right.as_number()) {
        (_, Some(left), Some(right)) => operator.apply(left, right).map(Sum::number),
        (Operator::Add, ..) => left.plus(1, right),
        (Operator::Subtract, ..) => left.plus(-1, right),
        (Operator::Multiply, Some(times), _) => Sum::default().plus(times, right),
        (Operator::Multiply, _, Some(times)) => Sum::default().plus(times, left),
        (Operator::Multiply | Operator::Divide, ..) => None,
    }
}
