//! The search backwards from an ending, and what keeps it short.

use super::causes::{Causes, Change};
use super::way::{Found, Node, Way};
use super::{Job, Outset};
use crate::board::TileId;
use crate::bots::ground::{Atlas, Spaces};
use crate::engine::{FigureId, Game, Status, Thing};
use crate::finding::Span;
use crate::model::{ObjectId, Rule, RuleId, Side, VariableId};
use foldhash::HashMap;
use smallvec::SmallVec;
use std::rc::Rc;

/// How many facts may wait on each other. A longer chain is taken on trust until its end comes nearer.
pub(super) const DEEPEST: usize = 32;
/// The same for rules. Each takes some kilobytes of the stack, and one fact can wait on a chain of them.
const DEEPEST_RULES: usize = 96;
/// One search may try `FUEL` rules, plus `FUEL_PER_RULE` for each rule of the mission. This keeps the cost linear.
const FUEL: usize = 2000;
const FUEL_PER_RULE: usize = 8;
/// The actions that a job is taken to cost for each time that it has been done in vain.
const FUTILITY: f32 = 1.5;
/// This many failed attempts are put down to the dice, for each action that the job is expected to take.
const FREE_ATTEMPTS: f32 = 2.0;
/// The actions that are added to a job that a trial has shown to lose the game.
const SHUNNED: f32 = 50.0;

/// Something to bring about whose way is the same wherever it is asked for, and so is worked out once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Changed(Change, Thing),
    InPlay(Thing, bool),
    Defeated(Thing),
    Harmed(Thing, i16),
    /// The rule no longer shields the thing.
    Disarmed(RuleId, Thing),
    Open(ObjectId),
    Carried(ObjectId, Option<FigureId>),
    Moved(Thing, Spaces),
    Transported(Thing, Spaces),
    /// A counter, its owner, how far it is to move, and whether that must be exact.
    Counter(VariableId, Option<Thing>, i32, bool),
    Threat(i32),
    Scored,
    Fired(RuleId),
    Enacted(RuleId),
    /// The standing rule lets the thing pass what is in its way.
    LetThrough(RuleId, Thing),
    Explored,
    SwappedIn(TileId, Option<Thing>),
    /// Figures arrive for the set that is written at this span.
    Arrival(Span),
}

enum Known {
    /// The search for the fact is under way. The flag says whether the search has come back round to the same fact.
    Sought(bool),
    Found(Found),
}

pub(super) struct Planner<'a, 't> {
    pub game: &'a Game<'t>,
    pub side: Side,
    pub outset: &'a Outset<'a>,
    pub causes: &'a Causes,
    /// The side's figures that can take a turn.
    pub ours: SmallVec<[FigureId; 16]>,
    /// The atlas of the usual walker, with every locked door taken to be passable.
    pub atlas: Rc<Atlas>,
    /// The rules that the search may read. A side knows all that leads to its own win.
    pub knows: fn(&Rule) -> bool,

    /// The figure whose deed is being planned. Where it must stand becomes part of that deed.
    pub actor: Option<FigureId>,
    /// Whether a figure must step into a place, as a trigger asks, and not only be there.
    pub is_entering: bool,
    pub nodes: Vec<Node<'t>>,
    pub spots: Vec<Spaces>,
    /// The events whose `trigger` effects are being followed back.
    pub callees: Vec<RuleId>,
    /// The standing modifiers whose hold on a thing is being looked into.
    pub lifting: Vec<(Span, Thing)>,
    /// The first condition that was found to have no way.
    pub unmet: Option<Span>,

    known: HashMap<Fact, Known>,
    /// The facts that have been found to have no way, in order.
    failures: Vec<Fact>,
    depth: usize,
    rule_depth: usize,
    fuel: usize,
}

impl<'a, 't> Planner<'a, 't> {
    pub(super) fn new(game: &'a Game<'t>, side: Side, outset: &'a Outset<'a>) -> Self {
        let causes = outset.tables.causes(game.mission());
        let can_take_a_turn = |&id: &FigureId| {
            let figure = game.figure(id);
            figure.side == side && (figure.on_map() || figure.is_hero && figure.status == Status::Reserve)
        };

        let mut nodes = Vec::with_capacity(128);
        nodes.push(Node::Nothing);

        Self {
            game,
            side,
            outset,
            causes,
            ours: game.figure_ids().filter(can_take_a_turn).collect(),
            atlas: super::travel::hopeful_atlas(game, side, outset, None, &[]),
            knows: |_| true,
            actor: None,
            is_entering: false,
            nodes,
            spots: Vec::new(),
            callees: Vec::new(),
            lifting: Vec::new(),
            unmet: None,
            known: HashMap::with_capacity_and_hasher(24, Default::default()),
            failures: Vec::new(),
            depth: 0,
            rule_depth: 0,
            fuel: FUEL + FUEL_PER_RULE * causes.rules.len(),
        }
    }

    /// Runs `search` once for a fact. A search that comes back round to its own fact fails there.
    pub(super) fn once(&mut self, fact: Fact, search: impl FnOnce(&mut Self) -> Found) -> Found {
        match self.known.get_mut(&fact) {
            Some(Known::Found(found)) => return *found,
            Some(Known::Sought(came_round)) => {
                *came_round = true;
                return None;
            }
            None if self.depth >= DEEPEST => return Some(Way::guess(DEEPEST as f32)),
            None => {}
        }

        self.known.insert(fact.clone(), Known::Sought(false));
        let earlier_failures = self.failures.len();
        self.depth += 1;
        let callees = std::mem::take(&mut self.callees);
        let found = self.for_actor(None, search).map(|way| Way {
            tries: 1.0,
            ..self.repeated(way)
        });
        self.callees = callees;
        self.depth -= 1;

        let before = self
            .known
            .get_mut(&fact)
            .map(|known| std::mem::replace(known, Known::Found(found)));
        if found.is_none() {
            self.failures.push(fact);
        } else if matches!(before, Some(Known::Sought(true))) {
            // What failed only for want of this fact deserves another look.
            for failure in self.failures.drain(earlier_failures..) {
                self.known.remove(&failure);
            }
        }
        found
    }

    pub(super) fn for_actor(&mut self, actor: Option<FigureId>, search: impl FnOnce(&mut Self) -> Found) -> Found {
        let outer_actor = std::mem::replace(&mut self.actor, actor);
        let was_entering = std::mem::replace(&mut self.is_entering, false);
        let found = search(self);
        self.actor = outer_actor;
        self.is_entering = was_entering;
        found
    }

    /// Runs the search for a way to fire one rule.
    pub(super) fn in_rule(&mut self, search: impl FnOnce(&mut Self) -> Found) -> Found {
        self.use_fuel()?;
        if self.rule_depth >= DEEPEST_RULES {
            return Some(Way::guess(DEEPEST as f32));
        }

        self.rule_depth += 1;
        let found = search(self);
        self.rule_depth -= 1;
        found
    }

    /// Spends one unit of fuel. Returns `None` once the search has used it all.
    pub(super) fn use_fuel(&mut self) -> Option<()> {
        self.fuel = self.fuel.checked_sub(1)?;
        Some(())
    }

    /// The best of the ways that `search` finds for each of the candidates.
    pub(super) fn any_of<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        mut search: impl FnMut(&mut Self, T) -> Found,
    ) -> Found {
        let mut best = None;
        for candidate in candidates {
            let found = search(self, candidate);
            best = self.either(best, found);
        }
        best
    }

    pub(super) fn all_of<T>(
        &mut self,
        parts: impl IntoIterator<Item = T>,
        mut search: impl FnMut(&mut Self, T) -> Found,
    ) -> Found {
        let mut all = Way::DONE;
        for part in parts {
            let way = search(self, part)?;
            all = self.both(all, way);
        }
        Some(all)
    }

    pub(super) fn is_ours(&self, thing: Thing) -> bool {
        thing.figure().is_some_and(|id| self.ours.contains(&id))
    }

    /// What experience adds to the cost of a job.
    pub(super) fn reluctance(&self, job: Job, work: f32) -> f32 {
        let attempts = self.outset.attempts.iter().filter(|&&tried| tried == job).count();
        let is_shunned = self.outset.shunned.contains(&job);
        FUTILITY * (attempts as f32 - FREE_ATTEMPTS * work.max(1.0)).max(0.0) + if is_shunned { SHUNNED } else { 0.0 }
    }
}
