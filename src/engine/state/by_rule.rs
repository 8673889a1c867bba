//! A list of records, sorted so that the records of one rule can be found quickly.

use crate::engine::RuleKey;

#[derive(Clone, Copy, Debug)]
struct Record<T> {
    rule: RuleKey,
    /// How many records were added before this one.
    age: u32,
    value: T,
}

#[derive(Clone, Debug)]
pub(super) struct ByRule<T> {
    /// The records, sorted by rule.
    records: Vec<Record<T>>,
    added: u32,
}

impl<T> Default for ByRule<T> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            added: 0,
        }
    }
}

impl<T: Copy> ByRule<T> {
    pub(super) fn add(&mut self, rule: RuleKey, value: T) {
        let place = self.records.partition_point(|record| record.rule <= rule);
        let age = self.added;
        self.records.insert(place, Record { rule, age, value });
        self.added = self.added.saturating_add(1);
    }

    #[inline]
    pub(super) fn of(&self, rule: RuleKey) -> impl Iterator<Item = &T> {
        let first = self.records.partition_point(|record| record.rule < rule);
        self.records[first..]
            .iter()
            .take_while(move |record| record.rule == rule)
            .map(|record| &record.value)
    }

    pub(super) fn oldest_first(&self) -> Vec<T> {
        let mut records = self.records.clone();
        records.sort_by_key(|record| record.age);
        records.into_iter().map(|record| record.value).collect()
    }

    #[inline]
    pub(super) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.records.retain(|record| keep(&record.value));
    }

    pub(super) fn clear(&mut self) {
        self.records.clear();
    }
}
