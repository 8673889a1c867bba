//! Where a rule comes from, and what its names stand for while it runs.

use crate::engine::{FigureId, HeldId, RuleKey, Thing};
use crate::limits;
use crate::model::{LocalId, Side};

/// A rule, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub rule: RuleKey,
    /// The figure whose card the rule is on.
    pub bearer: Option<FigureId>,
    /// The copy of the card that the rule is on, unless that is a figure's own card or a condition.
    pub held: Option<HeldId>,
    /// Which run of `next time` or `from now on` put the rule in force.
    pub enactment: Option<u32>,
}

impl Source {
    pub(in crate::engine) fn plain(rule: RuleKey) -> Self {
        Self {
            rule,
            bearer: None,
            held: None,
            enactment: None,
        }
    }
}

/// What the names in a rule stand for while the rule runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope {
    pub source: Option<Source>,
    pub actor: Option<Thing>,
    pub target: Option<Thing>,
    /// The things that the rule has named with `as`, indexed by [`LocalId`].
    pub locals: [Option<Thing>; limits::LOCALS],
    /// The results of the rule's own roll and test: damage, surges, blocks and successes, in that order.
    pub rolled: [i16; 4],
    /// The damage whose suffering set the rule off.
    pub suffered: i16,
    /// Whether the rule is an interaction, so that successes short of a test's goal stay on the target (R86).
    pub interacting: bool,
    /// Whether the rule is a special action, so that movement points gained must be spent at once (R29).
    pub in_special_action: bool,
    /// Whose turn it is in `for each player`.
    pub player: Option<Side>,
}

impl Scope {
    // The indices of `rolled`.
    pub(in crate::engine) const DAMAGE: usize = 0;
    pub(in crate::engine) const SURGES: usize = 1;
    pub(in crate::engine) const BLOCKS: usize = 2;
    pub(crate) const SUCCESSES: usize = 3;

    #[inline]
    pub(crate) fn bearer(&self) -> Option<FigureId> {
        self.source?.bearer
    }

    /// Whether the actor, the target and the locals name no figure beyond the first `figures` of the game.
    pub(in crate::engine) fn fits_in(&self, figures: usize) -> bool {
        let things = [self.actor, self.target].into_iter().chain(self.locals).flatten();
        things.filter_map(Thing::figure).all(|id| id.index() < figures)
    }

    pub(crate) fn by(self, actor: Thing) -> Self {
        Self {
            actor: Some(actor),
            ..self
        }
    }

    pub(crate) fn with(mut self, local: LocalId, thing: Thing) -> Self {
        self.locals[local.index()] = Some(thing);
        self
    }
}
