//! Following a half-played mission to the new title that its campaign has given it.

use crate::campaign::definition::outline::same_title;
use crate::campaign::log::names::NamedState;
use crate::campaign::{MissionId, Outline, Task};
use crate::model::MissionKind;
use toml::{Table, Value};

/// The keys of a log's state under which a text is a mission's title.
const TITLE_KEYS: [&str; 3] = ["mission", "active", "side_deck"];

pub(crate) struct Retitling {
    pub old: String,
    pub new: String,
    /// The match rests on the mission's file or on its being the introduction, and not just on its being the only
    /// mission left.
    pub is_sure: bool,
}

impl Retitling {
    /// Works out the pending mission's new title. Returns `None` if its title is unchanged, or if there is no telling
    /// which mission it has become.
    pub(crate) fn find(
        state: &NamedState,
        outline: &Outline,
        has_its_file: impl Fn(MissionId) -> bool,
    ) -> Option<Self> {
        let Some(Task::Play {
            mission: old, forced, ..
        }) = state.to_do.first()
        else {
            return None;
        };
        if outline.named(old.trim()).is_some() {
            return None;
        }

        let (missions, stage) = (&state.missions, outline.stages.get(state.stage.checked_sub(1)?)?);
        let played = state.played.iter().map(|played| &played.mission);
        let in_the_log: Vec<&String> = played.chain(&missions.active).chain(&missions.side_deck).collect();
        let could_be_it = |&id: &MissionId| {
            let entry = outline.entry(id);
            (*forced || stage.takes(entry)) && !in_the_log.iter().any(|title| same_title(title, &entry.title))
        };
        let candidates: Vec<MissionId> = outline.ids().filter(could_be_it).collect();
        let with_its_file: Vec<MissionId> = candidates.iter().copied().filter(|&id| has_its_file(id)).collect();

        let (id, is_sure) = match (with_its_file.as_slice(), candidates.as_slice()) {
            (&[only], _) => (only, true),
            (_, &[only]) => (only, outline.entry(only).kind == MissionKind::Introduction),
            _ => return None,
        };
        Some(Self {
            old: old.clone(),
            new: outline.entry(id).title.clone(),
            is_sure,
        })
    }

    /// Replaces the old title in a state, or in the part of one that the history keeps.
    pub(crate) fn apply(&self, table: &mut Table) {
        for (key, value) in table.iter_mut() {
            self.apply_under(key, value);
        }
    }

    fn apply_under(&self, key: &str, value: &mut Value) {
        match value {
            Value::Table(table) => self.apply(table),
            Value::Array(values) => {
                for value in values {
                    self.apply_under(key, value);
                }
            }
            Value::String(title) if TITLE_KEYS.contains(&key) && same_title(title, &self.old) => {
                title.clone_from(&self.new);
            }
            _ => {}
        }
    }
}
