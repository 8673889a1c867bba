//! Whether two triggers are the same, and whether two conditions can hold at once.
//!
//! Both go by the form of what is written, and know nothing of the map. The model's own types cannot be compared with
//! `==`, since they hold spans.

use crate::model::{
    Claim, Comparison, Cond, CondKind, Detail, FigureClass, Filter, Moment, Noun, Quantifier, RuleId, Slot, State,
    Things, Trigger, TriggerKind, Value,
};

/// The most cases that are tried. Past that, two conditions are taken to exclude each other, so that no warning rests
/// on a guess.
const MOST_CASES: usize = 1_000;

/// Whether `a` is met whenever `b` is.
pub(super) fn covers(a: &Trigger, b: &Trigger) -> bool {
    match (&a.kind, &b.kind) {
        (TriggerKind::Moment(a), TriggerKind::Moment(b)) => covers_moment(a, b),
        (TriggerKind::Each(a), TriggerKind::Each(b)) | (TriggerKind::Last(a), TriggerKind::Last(b)) => same_claim(a, b),
        (TriggerKind::Turns(a), TriggerKind::Turns(b)) => same_cond(a, b),
        _ => false,
    }
}

fn covers_moment(a: &Moment, b: &Moment) -> bool {
    let detail = match (&a.detail, &b.detail) {
        (Detail::None, _) => true,
        (Detail::Round(a), Detail::Round(b)) => a == b,
        (Detail::Place(a), Detail::Place(b)) => same_things(a, b),
        (Detail::Label(a), Detail::Label(b)) => a == b,
        _ => false,
    };
    a.timing == b.timing
        && detail
        && same_lists(a.actor.as_slice(), b.actor.as_slice(), same_things)
        && same_lists(a.target.as_slice(), b.target.as_slice(), same_things)
}

fn same_lists<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

pub(super) fn same_things(a: &Things, b: &Things) -> bool {
    same_noun(&a.noun, &b.noun) && same_lists(&a.filters, &b.filters, same_filter)
}

fn same_noun(a: &Noun, b: &Noun) -> bool {
    match (a, b) {
        (Noun::Figures(a), Noun::Figures(b)) => a == b,
        (Noun::Cards(a), Noun::Cards(b)) => a == b,
        (Noun::Group(a), Noun::Group(b)) => a == b,
        (Noun::Objects(a), Noun::Objects(b)) => a == b,
        (Noun::Tile(a), Noun::Tile(b)) => a == b,
        (Noun::Every(a), Noun::Every(b)) => a == b,
        (Noun::Spaces(a), Noun::Spaces(b)) => a == b,
        (Noun::Bound(a), Noun::Bound(b)) => a == b,
        (Noun::Union(a), Noun::Union(b)) => same_lists(a, b, same_things),
        _ => false,
    }
}

fn same_filter(a: &Filter, b: &Filter) -> bool {
    agreement(a, b) == Some(true)
}

/// `Some(true)` if two filters say the same, `Some(false)` if the opposite, and `None` if they are about different
/// matters.
fn agreement(a: &Filter, b: &Filter) -> Option<bool> {
    const OPPOSITES: [[State; 2]; 6] = [
        [State::Healthy, State::Wounded],
        [State::Healthy, State::Defeated],
        [State::Open, State::Closed],
        [State::Active, State::Inactive],
        [State::Ready, State::Exhausted],
        [State::Revealed, State::Concealed],
    ];

    let same = match (a, b) {
        (Filter::State(a), Filter::State(b)) if OPPOSITES.contains(&[*a, *b]) || OPPOSITES.contains(&[*b, *a]) => {
            return Some(false);
        }
        (Filter::Marked(a, set), Filter::Marked(b, other)) if a == b => return Some(set == other),
        (Filter::State(a), Filter::State(b)) => a == b,
        (Filter::Condition(a), Filter::Condition(b)) => a == b,
        (Filter::Trait(a), Filter::Trait(b)) => a == b,
        (Filter::Side(a), Filter::Side(b)) => a == b,
        (Filter::ControlledBy(a), Filter::ControlledBy(b)) => a == b && a.fixed().is_some(),
        (Filter::Relation(a, these), Filter::Relation(b, those)) => a == b && same_things(these, those),
        _ => false,
    };
    same.then_some(true)
}

fn same_claim(a: &Claim, b: &Claim) -> bool {
    (a.quantifier, a.negated) == (b.quantifier, b.negated)
        && same_things(&a.things, &b.things)
        && same_lists(a.test.as_slice(), b.test.as_slice(), same_filter)
}

fn same_slot(a: &Slot, b: &Slot) -> bool {
    a.variable == b.variable && same_lists(a.owner.as_slice(), b.owner.as_slice(), same_things)
}

fn same_value(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a == b,
        (Value::Gauge(a), Value::Gauge(b)) => a == b,
        (Value::Count(a), Value::Count(b)) => same_things(a, b),
        (Value::Variable(a), Value::Variable(b)) => same_slot(a, b),
        (Value::Property(a, these), Value::Property(b, those)) => a == b && same_things(these, those),
        (Value::Chain(a, these), Value::Chain(b, those)) => {
            same_value(a, b) && same_lists(these, those, |a, b| a.0 == b.0 && same_value(&a.1, &b.1))
        }
        _ => false,
    }
}

fn same_cond(a: &Cond, b: &Cond) -> bool {
    match (&a.kind, &b.kind) {
        (CondKind::Claim(a), CondKind::Claim(b)) => same_claim(a, b),
        (CondKind::Compare(a, this, b), CondKind::Compare(c, that, d)) => {
            this == that && same_value(a, c) && same_value(b, d)
        }
        (CondKind::Flag(a), CondKind::Flag(b)) => same_slot(a, b),
        (CondKind::Fired(a, these), CondKind::Fired(b, those)) => (a, these) == (b, those),
        (CondKind::Not(a), CondKind::Not(b)) => same_cond(a, b),
        (CondKind::And(a), CondKind::And(b)) | (CondKind::Or(a), CondKind::Or(b)) => same_lists(a, b, same_cond),
        _ => false,
    }
}

/// One simple statement about a game, with the truth that is wanted of it.
#[derive(Clone)]
enum Literal<'m> {
    /// Whether some thing of this noun passes, or fails, each of these filters.
    Exists(&'m Noun, Vec<(&'m Filter, bool)>, bool),
    Compare(&'m Value, Comparison, &'m Value),
    Fired(RuleId, Option<i32>, bool),
    Other(&'m Cond, bool),
}

/// The ways for a condition to be `truth`, in disjunctive normal form: each is a list of literals that must all hold.
fn cases(cond: &Cond, truth: bool) -> Vec<Vec<Literal<'_>>> {
    match &cond.kind {
        CondKind::Not(inner) => cases(inner, !truth),
        CondKind::And(parts) | CondKind::Or(parts) if matches!(cond.kind, CondKind::And(_)) == truth => parts
            .iter()
            .fold(vec![Vec::new()], |so_far, part| both(&so_far, &cases(part, truth))),
        CondKind::And(parts) | CondKind::Or(parts) => parts
            .iter()
            .flat_map(|part| cases(part, truth))
            .take(MOST_CASES)
            .collect(),
        CondKind::Compare(a, comparison, b) => {
            vec![vec![Literal::Compare(
                a,
                if truth { *comparison } else { comparison.negated() },
                b,
            )]]
        }
        CondKind::Fired(rule, times) => vec![vec![Literal::Fired(*rule, *times, truth)]],
        CondKind::Claim(claim) => cases_of_claim(claim, truth),
        CondKind::Flag(_) | CondKind::Has(..) | CondKind::Attack(_) => vec![vec![Literal::Other(cond, truth)]],
    }
}

fn cases_of_claim(claim: &Claim, truth: bool) -> Vec<Vec<Literal<'_>>> {
    // Whether there is a member that passes the claim's test, one that fails it or, with `None`, any at all.
    let exists = |passes: Option<bool>, truth| {
        let mut filters: Vec<_> = claim.things.filters.iter().map(|filter| (filter, true)).collect();
        if let (Some(test), Some(passes)) = (&claim.test, passes) {
            filters.push((test, passes != claim.negated));
        }
        Literal::Exists(&claim.things.noun, filters, truth)
    };

    match (claim.quantifier, truth) {
        (Quantifier::Any, _) => vec![vec![exists(Some(true), truth)]],
        (Quantifier::No, _) => vec![vec![exists(Some(true), !truth)]],
        (Quantifier::All, true) if claim.test.is_none() => vec![vec![exists(None, true)]],
        (Quantifier::All, true) => vec![vec![exists(Some(true), true), exists(Some(false), false)]],
        (Quantifier::All, false) => vec![vec![exists(Some(false), true)], vec![exists(None, false)]],
    }
}

/// The cases in which one of `these` and one of `those` hold together.
fn both<'m>(these: &[Vec<Literal<'m>>], those: &[Vec<Literal<'m>>]) -> Vec<Vec<Literal<'m>>> {
    let pairs = these.iter().flat_map(|this| those.iter().map(move |that| (this, that)));
    let mut cases = Vec::new();
    for (this, that) in pairs.take(MOST_CASES) {
        if !this.iter().any(|a| that.iter().any(|b| clash(a, b) || clash(b, a))) {
            cases.push([this.as_slice(), that].concat());
        }
    }
    cases
}

/// Whether two literals contradict each other. It is asked both ways round, so each pair needs only one arm.
fn clash(a: &Literal, b: &Literal) -> bool {
    match (a, b) {
        (Literal::Exists(noun, passed, true), Literal::Exists(other, ruled_out, false)) => {
            // There is a thing of a sort that there is said to be none of.
            let is_passed = |&(filter, truth): &(&Filter, bool)| {
                passed.iter().any(|it| agreement(it.0, filter) == Some(it.1 == truth))
            };
            same_noun(noun, other) && ruled_out.iter().all(is_passed)
        }
        (Literal::Exists(noun @ Noun::Objects(ids), these, true), Literal::Exists(other, those, true)) => {
            // One object would have to be in two opposite states.
            let opposed = |a: &(&Filter, bool), b: &(&Filter, bool)| match (a, b) {
                ((Filter::ControlledBy(a), true), (Filter::ControlledBy(b), true)) => {
                    a.fixed().zip(b.fixed()).is_some_and(|(a, b)| a != b)
                }
                _ => agreement(a.0, b.0) == Some(a.1 != b.1),
            };
            ids.len() == 1 && same_noun(noun, other) && these.iter().any(|a| those.iter().any(|b| opposed(a, b)))
        }
        (Literal::Compare(a, this, Value::Number(m)), Literal::Compare(b, that, Value::Number(n)))
            if same_value(a, b) =>
        {
            // If any number satisfies both comparisons, then one next to a bound does.
            let mut near = [m, n]
                .into_iter()
                .flat_map(|number| [-1, 0, 1].map(|step| number.saturating_add(step)));
            !near.any(|value| this.holds(value, *m) && that.holds(value, *n))
        }
        (Literal::Compare(a, this, b), Literal::Compare(c, that, d)) => {
            // The same two values are compared, in either order. Try their difference below, at and above zero.
            let meet = |sign: i32| (-1..=1).any(|gap| this.holds(gap, 0) && that.holds(sign * gap, 0));
            same_value(a, c) && same_value(b, d) && !meet(1) || same_value(a, d) && same_value(b, c) && !meet(-1)
        }
        (Literal::Fired(a, these, true), Literal::Fired(b, those, truth)) if a == b => match (these, those, truth) {
            (Some(these), Some(those), true) => these != those,
            (Some(0), None, true) | (Some(1..), None, false) => true,
            _ => !truth && these == those,
        },
        (Literal::Other(a, true), Literal::Other(b, false)) => same_cond(a, b),
        _ => false,
    }
}

/// Whether two guards can hold at once. A guard that is missing always holds.
pub(super) fn can_both_hold(a: Option<&Cond>, b: Option<&Cond>) -> bool {
    let [a, b] = [a, b].map(|cond| cond.map_or(vec![Vec::new()], |cond| cases(cond, true)));
    !both(&a, &b).is_empty()
}

/// Whether one of `others` is meant to hold whenever `cond` does not.
pub(super) fn cover_every_case(cond: &Cond, others: &[&Cond]) -> bool {
    let mut none_holds = cases(cond, false);
    for other in others {
        none_holds = both(&none_holds, &cases(other, false));
    }

    // `all heroes are wounded` is false of no heroes, but there always are some.
    let has_no_heroes = |literal: &Literal| matches!(literal, Literal::Exists(Noun::Figures(FigureClass::Hero), filters, false) if filters.is_empty());
    none_holds.retain(|case| !case.iter().any(has_no_heroes));
    none_holds.is_empty() || others.iter().any(|other| are_opposite(cond, other))
}

/// Whether two claims are meant as opposites. `guide is defeated` and `guide is healthy` are, although neither holds of
/// a guide who never arrived.
fn are_opposite(a: &Cond, b: &Cond) -> bool {
    let (CondKind::Claim(a), CondKind::Claim(b)) = (&a.kind, &b.kind) else {
        return false;
    };
    let is_denial = |claim: &Claim| claim.negated != (claim.quantifier == Quantifier::No);
    let agrees = a.test.as_ref().zip(b.test.as_ref()).and_then(|(a, b)| agreement(a, b));
    same_things(&a.things, &b.things) && agrees == Some(is_denial(a) != is_denial(b))
}
