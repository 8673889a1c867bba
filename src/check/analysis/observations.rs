//! What the builder notes down beside the graph, for the checks to look into once it is solved.

use super::{FigureGroupId, Need, TermId, Thing};
use crate::finding::Span;
use crate::model::{ObjectId, RuleId, VariableId};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

#[derive(Default)]
pub(crate) struct Observations {
    pub irreversibles: Vec<Irreversible>,
    pub trigger_counts: Vec<TriggerCount>,
    /// For each `manual` effect, the need that it runs.
    pub manuals: Vec<Need>,
    pub visits: Vec<Visit>,
    /// What a rule lets a neutral figure use from a distance. The sight of such figures is not followed.
    pub watched_by_neutrals: HashSet<Thing>,
    pub arrivals: Vec<NamedArrival>,
    /// For the span of a simple condition (no `and`, `or` or `not`) and a truth: the needs that the condition has that
    /// truth.
    pub conditions: HashMap<(Span, bool), SmallVec<[Need; 2]>>,
}

/// Something that can happen and cannot be undone, and so may leave the Rebels unable to win.
pub(crate) struct Irreversible {
    pub kind: IrreversibleKind,
    pub span: Span,
    /// Met when the change has happened.
    pub site: Need,
    /// Met when the block around the change runs. The block's other effects happen too.
    pub block: Need,
    /// What can no longer be met afterwards.
    pub ruled_out: Vec<Need>,
}

pub(crate) enum IrreversibleKind {
    /// A thing leaves play, and nothing brings it back.
    Loss(Thing),
    /// A door is locked to the Rebels, and nothing unlocks doors.
    Lock(ObjectId),
    /// A flag is set, and nothing clears it.
    Flag(VariableId),
    /// One branch is taken. That is final only if the choice runs at most once.
    Branch { wording: String, runs: TermId },
}

/// How often one of a rule's triggers can be met.
pub(crate) struct TriggerCount {
    pub rule: RuleId,
    /// An index into the rule's triggers.
    pub trigger: usize,
    pub times: TermId,
}

/// A crate, terminal or token, with the need that some figure gets to it.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub object: ObjectId,
    pub need: Need,
}

/// An effect that deploys or places a group by name.
pub(crate) struct NamedArrival {
    pub group: FigureGroupId,
    /// Met when the effect runs.
    pub site: Need,
    /// How often the effect can run.
    pub runs: TermId,
}
