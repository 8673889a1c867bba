//! The text of a session's mission, which is compiled again whenever its author runs an effect.
//!
//! An effect may bring rules and names of its own, so it is compiled as a step of a playtest at the end of the mission.

use crate::compile::{self, Library};
use crate::engine::{CardIndex, Lineup, RuleIndex};
use crate::finding::Finding;
use crate::model::{Effect, Mission, Playtest, Step};
use self_cell::self_cell;
use std::fmt;
use std::sync::Arc;

pub(super) struct MissionSource {
    pub text: String,
    pub library: Arc<Library>,
}

#[derive(Debug)]
pub(crate) enum CompileError {
    /// The first error that the compiler found.
    Finding {
        message: String,
        help: String,
    },
    NotOneEffect,
}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Finding { message, help } if help.is_empty() => formatter.write_str(message),
            Self::Finding { message, help } => write!(formatter, "{message}; {help}"),
            Self::NotOneEffect => formatter.write_str("that is not one effect, such as `increase threat by 2`"),
        }
    }
}

impl MissionSource {
    /// Compiles the mission with `block` appended to its text.
    pub(super) fn compile(&self, block: &str) -> Result<Mission, CompileError> {
        let compiled = compile::compile(&format!("{}\n{block}", self.text), &self.library.catalog);
        // A saved mission may name an ability that nothing has, but what is typed now may not.
        let is_typed = |finding: &Finding| finding.span.start as usize > self.text.len();
        let is_refused = |finding: &Finding| finding.stops_play() || finding.is_error() && is_typed(finding);
        match compiled.findings.into_iter().find(is_refused) {
            Some(error) => Err(CompileError::Finding {
                message: error.message.clone(),
                help: error.help.clone(),
            }),
            None => Ok(compiled.mission),
        }
    }

    /// Compiles the mission with the author's effects, ready to play. Each of `effects` must be the text of exactly one
    /// effect.
    pub(super) fn prepare(&self, lineup: &Lineup, effects: &[&str]) -> Result<PreparedMission, CompileError> {
        let block = match effects {
            [] => String::new(),
            _ => format!("playtest \"Effects\" {{\n{}\n}}", effects.join("\n")),
        };
        let mission = self.compile(&block)?;

        // An effect that closes the block and opens another would change the mission itself.
        let is_whole_block = |test: &Playtest| {
            let range = test.span.range();
            range.start >= self.text.len() && range.end >= self.text.len() + block.len()
        };
        let parts = MissionParts {
            effects_block: mission.playtests.iter().position(is_whole_block),
            mission,
            card_index: CardIndex::new(&self.library),
            lineup: lineup.clone(),
        };
        if parts.typed_steps().count() != effects.len() || parts.effects().len() != effects.len() {
            return Err(CompileError::NotOneEffect);
        }

        Ok(PreparedMission(IndexedMission::new(parts, |parts| {
            RuleIndex::new(&parts.mission, &parts.card_index)
        })))
    }
}

struct MissionParts {
    mission: Mission,
    card_index: CardIndex,
    lineup: Lineup,
    /// Which of the mission's playtests holds the author's effects.
    effects_block: Option<usize>,
}

impl MissionParts {
    fn typed_steps(&self) -> impl Iterator<Item = &Step> {
        let steps = self
            .effects_block
            .map_or(&[][..], |index| &self.mission.playtests[index].steps);
        steps.iter().map(|(step, _)| step)
    }

    fn effects(&self) -> Vec<&Effect> {
        let mut effects = Vec::new();
        for step in self.typed_steps() {
            if let Step::Effect(effect) = step {
                effects.push(effect);
            }
        }
        effects
    }
}

self_cell!(
    struct IndexedMission {
        owner: MissionParts,
        #[covariant]
        dependent: RuleIndex,
    }
);

/// All that a [`Game`](crate::engine::Game) borrows, in one value.
pub(super) struct PreparedMission(IndexedMission);

impl PreparedMission {
    pub(super) fn rule_index(&self) -> &RuleIndex<'_> {
        self.0.borrow_dependent()
    }

    pub(super) fn lineup(&self) -> &Lineup {
        &self.0.borrow_owner().lineup
    }

    /// The author's effects, in the order in which they were typed.
    pub(super) fn effects(&self) -> Vec<&Effect> {
        self.0.borrow_owner().effects()
    }
}
