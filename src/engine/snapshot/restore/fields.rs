//! Checks on single fields of a snapshot.

use super::Checked;
use crate::engine::snapshot::error::SnapshotError;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(super) fn entry<'s, T>(entries: &'s BTreeMap<String, T>, name: &str) -> Checked<&'s T> {
    entries.get(name).ok_or_else(|| SnapshotError::NoEntry(name.to_owned()))
}

pub(super) fn required<T>(value: Option<T>, field: &'static str, owner: &str) -> Checked<T> {
    value.ok_or_else(|| SnapshotError::MissingField {
        owner: owner.to_owned(),
        field,
    })
}

pub(super) fn within<T: PartialOrd + Into<i64>>(value: T, range: RangeInclusive<T>, field: &'static str) -> Checked<T> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(SnapshotError::OutOfRange {
            field,
            value: value.into(),
        })
    }
}

/// Converts a stored amount of damage, strain or tokens to the type that the engine counts in.
pub(super) fn amount(value: u16, field: &'static str) -> Checked<i16> {
    i16::try_from(value).map_err(|_| SnapshotError::OutOfRange {
        field,
        value: value.into(),
    })
}

/// Looks up every name of a list.
pub(super) fn each<T, C: FromIterator<T>>(names: &[String], find: impl Fn(&str) -> Checked<T>) -> Checked<C> {
    names.iter().map(|name| find(name)).collect()
}

/// Looks up a name that may have been left out.
pub(super) fn optional<T>(name: &Option<String>, find: impl Fn(&str) -> Checked<T>) -> Checked<Option<T>> {
    name.as_deref().map(find).transpose()
}
