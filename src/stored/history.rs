//! All that has happened in a game: its steps, its log, and how it stood between actions.
//!
//! The last position is kept whole. Each earlier one is kept as the changes that lead back to it from the next, in the
//! form of a JSON merge patch (RFC 7386).

use super::record::RecordedStep;
use crate::engine::Snapshot;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct History {
    /// How the game stood at the last checkpoint. There is none during set-up.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    position: Value,
    checkpoints: Vec<Checkpoint>,
    pub(crate) steps: Vec<RecordedStep>,
    pub(crate) log: LogLines,
}

/// The narration so far, without the secrets and with them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "struct Log")]
pub(crate) struct LogLines {
    pub public: Vec<String>,
    pub secret: Vec<String>,
}

/// A moment from which the game can go on without any step before it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Checkpoint {
    /// How many steps came before the checkpoint. The next two fields count the lines of each log likewise.
    steps: usize,
    public_lines: usize,
    secret_lines: usize,
    /// The merge patch that turns this checkpoint's position into that of the checkpoint before.
    before: Value,
}

impl History {
    pub(crate) fn of_steps(steps: Vec<RecordedStep>) -> Self {
        Self {
            steps,
            ..Self::default()
        }
    }

    pub(crate) fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    /// How many steps came before the last checkpoint, if there is one.
    pub(crate) fn last_checkpoint(&self) -> Option<usize> {
        self.checkpoints.last().map(|checkpoint| checkpoint.steps)
    }

    /// Whether no step has been taken since the last checkpoint.
    pub(crate) fn is_at_checkpoint(&self) -> bool {
        self.last_checkpoint() == Some(self.steps.len())
    }

    /// The texts of the author's effects among the steps.
    pub(crate) fn effects(&self) -> Vec<&str> {
        self.steps.iter().filter_map(RecordedStep::effect).collect()
    }

    /// The position at the last checkpoint, or `None` if there has been no checkpoint.
    pub(crate) fn position(&self) -> serde_json::Result<Option<Snapshot>> {
        if self.checkpoints.is_empty() {
            return Ok(None);
        }
        Snapshot::deserialize(&self.position).map(Some)
    }

    pub(crate) fn add_checkpoint(&mut self, snapshot: &Snapshot) {
        let Ok(position) = serde_json::to_value(snapshot) else {
            return;
        };
        self.checkpoints.push(Checkpoint {
            steps: self.steps.len(),
            public_lines: self.log.public.len(),
            secret_lines: self.log.secret.len(),
            before: changes(&position, &self.position),
        });
        self.position = position;
    }

    /// Goes back to the last checkpoint with at most `steps` steps before it, or else to the start. Returns the steps
    /// that must be played again to reach `steps`.
    pub(crate) fn rewind(&mut self, steps: usize) -> Vec<RecordedStep> {
        self.steps.truncate(steps);
        while let Some(checkpoint) = self
            .checkpoints
            .pop_if(|checkpoint| checkpoint.steps > self.steps.len())
        {
            merge(&mut self.position, checkpoint.before);
        }

        let Some(last) = self.checkpoints.last() else {
            self.log = LogLines::default();
            return std::mem::take(&mut self.steps);
        };
        self.log.public.truncate(last.public_lines);
        self.log.secret.truncate(last.secret_lines);
        self.steps.split_off(last.steps)
    }
}

/// The merge patch that turns `from` into `to`.
fn changes(from: &Value, to: &Value) -> Value {
    let (Value::Object(from), Value::Object(to)) = (from, to) else {
        return to.clone();
    };
    let mut patch = Map::new();

    for key in from.keys().filter(|key| !to.contains_key(*key)) {
        patch.insert(key.clone(), Value::Null);
    }
    for (key, value) in to.iter().filter(|(key, value)| from.get(*key) != Some(value)) {
        patch.insert(key.clone(), changes(from.get(key).unwrap_or(&Value::Null), value));
    }
    Value::Object(patch)
}

fn merge(target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(fields), Value::Object(patch)) => {
            for (key, change) in patch {
                if change.is_null() {
                    fields.remove(&key);
                } else {
                    merge(fields.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (target, patch) => *target = patch,
    }
}
