//! Follows the mission's own state through every order in which its rules can fire.
//!
//! The graph meets each need by itself, so it cannot see that a countdown ends the mission before the win, or that two
//! flags are never set together. Here a game is cut down to its [`Values`](values::Values): the round, the flags and
//! counters, what has become of doors and tokens, and how often each limited rule has been used. The rules run on
//! those as the engine would run them, in the same order.
//!
//! Figures are not followed. A condition about them is [`Truth::Maybe`](values::Truth), unless the graph has proved
//! that it can only go one way by then, and both ways are tried. Wherever figures may act, any rule that they could
//! set off may fire, any number of times. Every real game is therefore among those that are tried, and what none of
//! those does is impossible.
//!
//! | File | Its job |
//! |---|---|
//! | `scan` | Which values are worth following, and which effects change them |
//! | `values` | The state, and the work that is still to be done in it |
//! | `evaluate` | Conditions, numbers and sets in one state |
//! | `start` | What is known of the figures as the mission starts |
//! | `triggers` | Which rules a change sets off |
//! | `moves` | What figures can do or set off next |
//! | `firing` | Whether a rule that is set off fires, and what its firing does |
//! | `effects` | What each effect does to the state |
//! | `search` | Tries every way that play can go, within a budget |

mod effects;
mod evaluate;
mod firing;
mod moves;
mod scan;
mod search;
mod start;
mod triggers;
mod values;

pub(super) use scan::Detail;

use super::{Analysis, Range, Time};
use crate::finding::Span;
use crate::model::RuleId;
use foldhash::{HashMap, HashSet};
use scan::Scan;
use search::Search;
use std::collections::{BTreeMap, BTreeSet};
use values::Cell;

/// What is followed in each attempt, and its budget of steps. The budgets are small, since an editor waits for the
/// result.
const ATTEMPTS: [(Detail, usize); 2] = [(Detail::Everything, 30_000), (Detail::Clock, 10_000)];

/// All that happened in any of the games that were tried.
#[derive(Default)]
pub(crate) struct Exploration {
    /// How much of the state was followed.
    pub(super) detail: Detail,
    pub fired: HashSet<RuleId>,
    /// The standing rules that were not in force at some time when figures could act.
    pub lifted: HashSet<RuleId>,
    /// The rules whose limit stopped them.
    pub used_up: BTreeSet<RuleId>,
    /// How each condition that was tested, and each of its parts, came out, by span.
    pub conditions: HashMap<Span, Tested>,
    /// The effects that were followed, and that no game got to.
    pub never_run: HashSet<Span>,
    /// By the span of an effect or the head of a rule: an ending that came while it was waiting for its turn.
    pub cut_off: HashMap<Span, RuleId>,
    /// The latest time that any game lasts to, and the ending that comes then.
    pub last_ending: Option<(Time, RuleId)>,
    /// Rules that set each other off for ever, each with the effect by which it does.
    pub loops: BTreeSet<Vec<(RuleId, Span)>>,
    /// The effects that change each value.
    changers: BTreeMap<Cell, BTreeSet<Span>>,
}

/// How one condition came out.
#[derive(Default)]
pub(crate) struct Tested {
    pub was_true: bool,
    pub was_false: bool,
    /// What the left side of a comparison came to.
    pub numbers: BTreeSet<Range>,
    /// For a claim about objects: the most that it was true of at once, and how many objects there were then.
    pub most_passing: Option<(usize, usize)>,
    reads: Vec<Cell>,
}

impl Tested {
    pub(crate) fn was(&self, truth: bool) -> bool {
        if truth { self.was_true } else { self.was_false }
    }
}

impl Exploration {
    /// Returns `None` if the mission cannot be followed, or play can go too many ways. A result with `loops` may be
    /// incomplete. The attempts begin with `first`.
    pub(super) fn new(analysis: &Analysis, first: Detail) -> Option<Self> {
        for (detail, budget) in ATTEMPTS.into_iter().skip_while(|attempt| attempt.0 != first) {
            let scan = Scan::new(analysis, detail)?;
            if let Some(exploration) = Search::new(analysis, &scan, budget).finish() {
                return Some(Self { detail, ..exploration });
            }
        }
        None
    }

    /// Whether the condition at `span` was tested, and never came out as `truth`.
    pub(crate) fn is_never(&self, span: Span, truth: bool) -> bool {
        self.conditions.get(&span).is_some_and(|tested| !tested.was(truth))
    }

    /// The effects that change what the conditions within `span` read, in file order.
    pub(crate) fn changers_within(&self, span: Span) -> BTreeSet<Span> {
        let within = self.conditions.iter().filter(|(inner, _)| span.contains(**inner));
        let cells = within.flat_map(|(_, tested)| &tested.reads);
        let spans = cells.filter_map(|cell| self.changers.get(cell));
        spans.flatten().copied().collect()
    }
}
