//! The campaign log as TOML, with what it takes to undo each step. `docs/files.md` describes the format.
//!
//! It holds how things stand, not the choices that led there, so it outlives changes to the missions and the packs.

mod error;
pub(super) mod names;
pub(super) mod retitling;
pub(super) mod under_way;

use crate::campaign::log::error::{LogError, LogResult};
use crate::campaign::log::names::{NamedState, with_ids, with_names};
use crate::campaign::log::retitling::Retitling;
use crate::campaign::{Campaign, MissionId, Outline, Run, UnderWay};
use crate::finding::{Finding, Kind, Span};
use crate::stored::Who;
use crate::{syntax, words};
use serde::{Deserialize, Serialize};
use toml::{Spanned, Table, Value};

const FORMAT: &str = "holotable-campaign";
const VERSION: i64 = 2;
/// Keeps the log of the longest campaign within the limits of a TOML file.
const MOST_STEPS: usize = 100;
/// No campaign has more missions.
const MOST_UNDER_WAY: usize = 500;
const PREFACE: &str = "\
# A Holotable campaign log. It holds the Imperial player's secrets.
# Rebels should read it with `holotable campaign status`.
";

/// What is settled when a campaign is begun.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    /// A shipped campaign's name, or a path from the log's folder.
    pub source: String,
    /// The paths of the missions that the players brought.
    pub added: Vec<String>,
    pub boxes: Option<Vec<String>>,
    pub seed: u64,
    pub rebels: Who,
    pub imperial: Who,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "struct Step")]
struct UndoStep {
    /// What the step was, in words that the Rebels may read.
    what: String,
    /// The keys of the state that the step changed, as they were.
    before: Table,
}

/// The part of a log that every version has.
#[derive(Deserialize)]
struct VersionStamp {
    format: Option<String>,
    version: Option<Spanned<i64>>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: i64,
    campaign: Header,
    state: NamedState,
    /// The half-played missions. There is one at most, unless `undo` has gone back past one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    under_way: Vec<UnderWay>,
    #[serde(default, skip_serializing)]
    history: History,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct History {
    steps: Vec<UndoStep>,
}

#[derive(Clone)]
pub(crate) struct Log {
    file: File,
}

impl Log {
    pub(crate) fn new(header: Header, run: &Run) -> LogResult<Self> {
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            campaign: header,
            state: with_names(run.campaign, &run.state)?,
            under_way: Vec::new(),
            history: History::default(),
        };
        Ok(Self { file })
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Finding> {
        Self::read(text).map_err(|found| {
            if found.help.starts_with("docs/") {
                found.help("docs/files.md describes each key")
            } else {
                found
            }
        })
    }

    fn read(text: &str) -> Result<Self, Finding> {
        let VersionStamp { format, version } = syntax::from_toml(text)?;
        if !format.is_some_and(|format| words::alike(&format, FORMAT)) {
            let other = Kind::Syntax.at(Span::default(), "this is not a campaign log");
            return Err(other.help(format!(
                "a log has `format = \"{FORMAT}\"`; `holotable campaign new` begins one"
            )));
        }

        let span = version
            .as_ref()
            .map(|version| version.span().into())
            .unwrap_or_default();
        match version.map(Spanned::into_inner) {
            Some(known @ 1..=VERSION) => Self::of_version(known, syntax::from_toml(text)?),
            Some(newer) if newer > VERSION => Err(Kind::Limit
                .at(
                    span,
                    format!("a newer Holotable made this log: its `version` is {newer}"),
                )
                .help(format!("update Holotable; this one reads logs up to version {VERSION}"))),
            _ => Err(Kind::Syntax
                .at(span, "the log has no known `version`")
                .help(format!("write `version = {VERSION}`"))),
        }
    }

    fn of_version(version: i64, file: File) -> Result<Self, Finding> {
        let mut log = Self {
            file: File {
                format: FORMAT.to_owned(),
                version: VERSION,
                ..file
            },
        };

        for key in log.file.campaign.boxes.iter_mut().flatten() {
            *key = words::fold(key);
        }

        if log.file.under_way.len() > MOST_UNDER_WAY {
            let message = format!("`under_way` holds more than the limit of {MOST_UNDER_WAY} missions");
            return Err(Kind::Limit
                .at(Span::default(), message)
                .help("remove those that have been played"));
        }

        // Version 1 notes no game, so its next mission may be half-played.
        if version == 1 && log.file.under_way.is_empty() {
            log.file.under_way.push(UnderWay {
                number: log.mission_number(),
                ..UnderWay::default()
            });
        }
        Ok(log)
    }

    fn mission_number(&self) -> usize {
        self.file.state.played.len() + 1
    }

    pub(crate) fn under_way(&self) -> &[UnderWay] {
        &self.file.under_way
    }

    pub(crate) fn note_game(&mut self, note: UnderWay) {
        self.forget_game(note.number);
        self.file.under_way.push(note);
    }

    pub(crate) fn forget_game(&mut self, number: usize) {
        self.file.under_way.retain(|note| note.number != number);
    }

    /// Gives a half-played mission the title that its campaign now has for it. Returns the old title and the new.
    pub(crate) fn follow_retitling(
        &mut self,
        outline: &Outline,
        file_name: impl Fn(MissionId) -> Option<String>,
    ) -> Option<(String, String)> {
        let number = self.mission_number();
        let note = self.file.under_way.iter_mut().find(|note| note.number == number)?;
        let has_its_file = |id| note.file.is_some() && file_name(id) == note.file;
        let retitling = Retitling::find(&self.file.state, outline, has_its_file)?;
        note.unsure |= !retitling.is_sure;

        let mut state = table(&self.file.state).ok()?;
        retitling.apply(&mut state);
        self.file.state = syntax::from_toml(&state.to_string()).ok()?;
        for step in &mut self.file.history.steps {
            retitling.apply(&mut step.before);
        }
        Some((retitling.old, retitling.new))
    }

    pub(crate) fn header(&self) -> &Header {
        &self.file.campaign
    }

    /// Rebuilds the run from the log, and audits it.
    pub(crate) fn resume<'c>(&self, campaign: &'c Campaign<'c>) -> LogResult<Run<'c>> {
        let is_box = |key: &&String| campaign.catalog.sets.iter().any(|set| set.key == **key);
        if let Some(key) = self.header().boxes.iter().flatten().find(|key| !is_box(key)) {
            return Err(LogError::UnknownBox(key.clone()).in_key("campaign.boxes"));
        }
        let run = Run {
            state: with_ids(campaign, &self.file.state)?,
            ..Run::new(campaign, self.header().seed)
        };
        run.audit().map_err(LogError::Audit)?;
        Ok(run)
    }

    /// Records the run's state. With `what`, the change is a new step for `undo`. Without it, the change joins the last
    /// step.
    pub(crate) fn note(&mut self, run: &Run, what: Option<String>) -> LogResult<()> {
        let state = with_names(run.campaign, &run.state)?;
        let (mut old, new) = (table(&self.file.state)?, table(&state)?);
        let steps = &mut self.file.history.steps;
        let step = match what {
            Some(what) => Some(UndoStep {
                what,
                before: Table::new(),
            }),
            None => steps.pop(),
        };

        if let Some(UndoStep { what, before }) = step {
            restore(&mut old, before);
            steps.push(UndoStep {
                what,
                before: changed(old, &new),
            });
        }
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));
        self.file.state = state;

        // The save of a mission that has been recorded stays noted, since `undo` can come back to it.
        self.file
            .under_way
            .retain(|note| note.save.is_some() || note.number >= run.mission_number());
        Ok(())
    }

    /// Takes back the last step, and returns its description. Returns `None` if there is no step.
    pub(crate) fn undo(&mut self) -> LogResult<Option<String>> {
        let Some(UndoStep { what, before }) = self.file.history.steps.pop() else {
            return Ok(None);
        };
        let mut state = table(&self.file.state)?;
        restore(&mut state, before);
        self.file.state = syntax::from_toml(&state.to_string())
            .map_err(|finding| LogError::Toml(finding.message.clone()).in_key("history"))?;
        for note in &mut self.file.under_way {
            note.unsure = true;
        }
        Ok(Some(what))
    }

    /// The text of the log's file. The history comes last, with a line for each step.
    pub(crate) fn text(&self) -> LogResult<String> {
        let body = toml::to_string(&self.file).map_err(|error| LogError::Toml(error.to_string()))?;
        let line = |step: &UndoStep| {
            format!(
                "  {{ what = {}, before = {} }},\n",
                Value::from(step.what.as_str()),
                Value::Table(step.before.clone())
            )
        };
        let steps: String = self.file.history.steps.iter().map(line).collect();
        Ok(format!(
            "{PREFACE}{body}\n# For `holotable campaign undo`.\n[history]\nsteps = [\n{steps}]\n"
        ))
    }
}

fn table(state: &NamedState) -> LogResult<Table> {
    let mut table = Table::try_from(state).map_err(|error| LogError::Toml(error.to_string()))?;
    // The log leaves an empty list out, but a step must be able to bring it back.
    table.entry("memory").or_insert(Value::Array(Vec::new()));
    Ok(table)
}

/// The parts of `old` that differ in `new`. Both have the same keys.
fn changed(old: Table, new: &Table) -> Table {
    let differing = old.into_iter().filter(|(key, value)| new.get(key) != Some(value));
    let narrowed = differing.map(|(key, value)| match (value, new.get(&key)) {
        (Value::Table(old), Some(Value::Table(new))) => (key, Value::Table(changed(old, new))),
        (value, _) => (key, value),
    });
    narrowed.collect()
}

fn restore(state: &mut Table, before: Table) {
    for (key, value) in before {
        let key = words::fold(&key);
        match (state.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(before)) => restore(inner, before),
            (_, value) => {
                state.insert(key, value);
            }
        }
    }
}
