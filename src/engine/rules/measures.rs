//! Which things pass a test of a number, such as `with cost 4 or less` or `nearest to boss`.

use crate::engine::{Game, Scope, Thing, ThingList};
use crate::model::{Measure, Measured, Standard};

/// The distance of what cannot be counted to, which is farther than anything that can.
const BEYOND_COUNTING: i32 = i32::MAX;

impl Game<'_> {
    /// Keeps the things that pass. The standard is worked out once for the whole list.
    #[inline(never)]
    pub(super) fn retain_measured(&self, list: &mut ThingList, measured: &Measured, scope: &Scope) {
        let number = |thing: Thing| self.measure(thing, &measured.measure, scope);
        let best = match &measured.standard {
            Standard::Compared(comparison, bound) => {
                let bound = self.value(bound, scope);
                return list.retain(|thing| comparison.holds(number(*thing), bound));
            }
            Standard::Least(rivals) => self.select(rivals, scope).into_iter().map(number).min(),
            Standard::Most(rivals) => self.select(rivals, scope).into_iter().map(number).max(),
        };
        list.retain(|thing| Some(number(*thing)) == best);
    }

    #[inline(never)]
    pub(super) fn measures_up(&self, thing: Thing, measured: &Measured, scope: &Scope) -> bool {
        let mut list = ThingList::from_slice(&[thing]);
        self.retain_measured(&mut list, measured, scope);
        !list.is_empty()
    }

    fn measure(&self, thing: Thing, measure: &Measure, scope: &Scope) -> i32 {
        match measure {
            Measure::Value(local, value) => self.value(value, &scope.with(*local, thing)),
            Measure::Distance(others) => {
                let others = self.select(others, scope).into_iter().filter(|&other| other != thing);
                let nearest = others.filter_map(|other| self.distance(other, thing)).min();
                nearest.map_or(BEYOND_COUNTING, i32::from)
            }
        }
    }
}
