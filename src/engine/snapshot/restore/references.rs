//! Looks up the things, rules and scopes that several parts of a snapshot name.

use super::fields::{each, optional};
use super::{Checked, Reader};
use crate::engine::snapshot::error::SnapshotError;
use crate::engine::snapshot::{SavedScope, SavedSource};
use crate::engine::{Scope, Source, Thing, ThingList};
use crate::model::RuleId;

impl Reader<'_, '_> {
    pub(super) fn thing(&self, name: &str) -> Checked<Thing> {
        self.figures
            .find(name)
            .map(Thing::Figure)
            .or_else(|_| self.names.places.find(name))
    }

    pub(super) fn things(&self, names: &[String]) -> Checked<ThingList> {
        each(names, |name| self.thing(name))
    }

    pub(super) fn mission_rule(&self, name: &str) -> Checked<RuleId> {
        let key = self.names.rules.find(name)?;
        match self.rule_index.card_of(key) {
            None => Ok(RuleId::new(key.index())),
            Some(_) => Err(SnapshotError::NotAMissionRule(name.to_owned())),
        }
    }

    pub(super) fn source(&self, saved: &SavedSource) -> Checked<Source> {
        Ok(Source {
            rule: self.names.rules.find(&saved.rule)?,
            bearer: optional(&saved.bearer, |name| self.figures.find(name))?,
            held: optional(&saved.card, |name| self.held.find(name))?,
            enactment: saved.enactment,
        })
    }

    pub(super) fn scope(&self, saved: &SavedScope) -> Checked<Scope> {
        let mut scope = Scope {
            source: saved.source.as_ref().map(|source| self.source(source)).transpose()?,
            actor: optional(&saved.actor, |name| self.thing(name))?,
            target: optional(&saved.target, |name| self.thing(name))?,
            rolled: saved.rolled,
            suffered: saved.suffered,
            player: saved.player,
            ..Scope::default()
        };

        for (local, name) in scope.locals.iter_mut().zip(&saved.named) {
            *local = optional(name, |name| self.thing(name))?;
        }
        Ok(scope)
    }
}
