//! Qualifiers that narrow a set by a number.

use crate::model::{Binding, Comparison, LocalId, Measure, Measured, Property, Slot, Standard, Things, Value, Worded};
use crate::wording::{Phrase, Wording, phrase};
use crate::words;

impl Wording<'_> {
    /// Words a qualifier such as `with the lowest cost` or `whose Health is at most 4`.
    pub(super) fn measured(&self, measured: &Measured) -> Phrase {
        let (local, value) = match (&measured.measure, &measured.standard) {
            (Measure::Distance(others), Standard::Most(_)) => return phrase!("farthest from {}", self.any(others)),
            (Measure::Distance(others), _) => return phrase!("closest to {}", self.any(others)),
            (Measure::Value(local, value), _) => (*local, value),
        };

        let standard = match &measured.standard {
            Standard::Least(_) => phrase!("lowest"),
            Standard::Most(_) => phrase!("highest"),
            Standard::Compared(comparison, bound) => phrase!("{} {}", comparing(*comparison), self.value(bound)),
        };
        match self.own_number(local, value) {
            Some(name) => phrase!("whose {} is {}", name, standard),
            None => {
                let mut inner = self.clone();
                inner.locals.resize(local.index(), Phrase::default());
                inner.locals.push(phrase!("that one"));
                phrase!("whose score ({}) is {}", inner.value(value), standard)
            }
        }
    }

    /// The name of the value, if it is simply one of the measured thing's own numbers.
    fn own_number(&self, local: LocalId, value: &Value) -> Option<String> {
        let is_it = |things: &Things| things.is(Binding::Local(local)) && things.filters.is_empty();
        match value {
            Value::Property(stat @ (Property::Health | Property::Speed | Property::Endurance), it) if is_it(it) => {
                Some(words::capitalised(stat.word()))
            }
            Value::Property(number @ (Property::Damage | Property::Strain | Property::Cost), it) if is_it(it) => {
                Some(number.word().to_owned())
            }
            Value::Variable(Slot {
                variable,
                owner: Some(it),
            }) if is_it(it) => Some(format!("{} counter", self.variable(*variable))),
            _ => None,
        }
    }
}

fn comparing(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "exactly",
        Comparison::Unequal => "not",
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::More => "more than",
        Comparison::AtLeast => "at least",
    }
}
