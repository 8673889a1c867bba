//! Rules that would change the whole map if they held too early, and so begin with the event that states them.

use super::after;
use super::sentences::sentences;
use crate::ic2::import::text::script;
use crate::ic2::import::{Importer, flow};
use crate::ic2::{ActionKind, EventId};
use std::collections::BTreeSet;

impl Importer<'_> {
    /// The statement that puts the event's rules into force. Each is harmless if it is stated again.
    pub(crate) fn lasting_rules(&self, id: EventId) -> Option<String> {
        let event = &self.source[id];
        if flow::is_ending(event) || self.flow.is_repeatable[id.index()] {
            return None;
        }

        let mut prose = flow::shown_text(event);
        for action in &event.actions {
            if let ActionKind::MissionInfo(summary) = &action.kind {
                prose += &format!("\n{}", &**summary);
            }
        }
        let from_the_start = self.rules_in(&self.source.properties.info);
        self.enactment(&(&self.rules_in(&prose) - &from_the_start))
    }

    pub(crate) fn lasting_rules_in(&self, prose: &str) -> Option<String> {
        self.enactment(&self.rules_in(prose))
    }

    fn enactment(&self, rules: &BTreeSet<String>) -> Option<String> {
        self.carried("prose rule", rules.len());
        (!rules.is_empty()).then(|| script::tall_block("from now on", &Vec::from_iter(rules.iter().cloned())))
    }

    fn rules_in(&self, prose: &str) -> BTreeSet<String> {
        sentences(prose)
            .iter()
            .filter_map(|it| self.lasting_rule(&it.words))
            .collect()
    }

    pub(super) fn lasting_rule(&self, words: &str) -> Option<String> {
        if words == "the empire receives the first activation each round" {
            return Some("rule { imperial goes first }".to_owned());
        }
        if let Some(rest) = after(
            words,
            &["doors do not block movement", "doors no longer block movement"],
        ) {
            return rest
                .ends_with(" imperial figures")
                .then(|| "rule { imperials ignores doors }".to_owned());
        }

        let (who, _) = words
            .strip_prefix("a door adjacent to ")?
            .split_once(" does not block his movement")?;
        let (figures, one) = (self.reader().figures(who)?, &self.somebody);
        Some(format!(
            "rule for each {figures} as {one} {{ {one} ignores doors adjacent to {one} }}"
        ))
    }
}
