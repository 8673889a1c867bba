//! Turns a mission into its graph of needs. Each form of the language says here what it needs and what it gives,
//! in a `match` with no catch-all, so a new form does not compile until it has.
//!
//! A method of [`Builder`] that returns a [`Need`] adds whatever nodes it takes to say "this can be so". An effect's
//! *site* is the need that the effect runs, and what the effect does is given from there.

// The start of the game, and the map.
mod abilities;
mod landing;
mod movement;
mod opening;
mod rooms;
mod visits;
mod whereabouts;

// Rules, and what they do.
mod bans;
mod costs;
mod effects;
mod irreversible;
mod repeats;
mod rules;
mod set_effects;
mod triggers;

// What rules ask about.
mod conditions;
mod filters;
mod relations;
mod sets;
mod tallies;

use super::terms::{Change, Range, Term, TermId, Terms};
use super::time::Delay;
use super::{About, Gate, Mover, Need, NeedGraph, Observations, Prescan, Quantity, Thing};
use crate::check::map::open_map::OpenMap;
use crate::finding::Span;
use crate::model::{Adjustment, Mission, ObjectId, RuleId, VariableId};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The most edges and members of sets, counted together, that one graph may take. Real missions are far below it.
const MOST_EFFORT: usize = 4_000_000;

/// The graph under construction, and what the building has to remember on the way.
struct Builder<'m> {
    mission: &'m Mission,
    open_map: &'m OpenMap,
    prescan: &'m Prescan,

    graph: NeedGraph,
    terms: Terms,
    observations: Observations,

    /// For each mover, the index of its need for the first space. Its needs for the other spaces follow in a row.
    first_reach: HashMap<Mover, usize>,
    /// The node that a quantity's changes feed, and the term for its value.
    quantities: HashMap<Quantity, (Need, TermId)>,
    /// For each rule, how often other rules trigger it.
    calls: Vec<TermId>,
    /// For each rule, how often it fires.
    firings: Vec<TermId>,
    /// What the special set-up conceals before anyone can see it.
    concealed_at_set_up: HashSet<Thing>,
    /// How far each space is from where a moving object starts.
    distances: HashMap<ObjectId, Rc<[u16]>>,
    /// How the mission's rules use each object that they name.
    uses: HashMap<ObjectId, visits::Use>,
    /// For each counter, the greatest number that divides all of its changes.
    steps: HashMap<VariableId, i64>,
    bans: Vec<bans::BanInForce<'m>>,
    whereabouts: whereabouts::Whereabouts,

    /// The terms for "once" and "any number of times", which are used everywhere.
    once: TermId,
    unlimited: TermId,
    /// Work that adds no edges, counted towards [`MOST_EFFORT`].
    effort_spent: usize,
}

/// A thing that may be in a set. Over a whole game it can be both inside and outside.
#[derive(Clone, Copy)]
struct Member {
    thing: Thing,
    /// Met when the thing can be in the set.
    inside: Need,
    /// Met when the thing, or one of the figures that it stands for, can be missing from the set.
    outside: Need,
}

/// For each member of a set, in order: what it takes to pass a test, and what it takes to fail it.
struct Verdicts {
    passes: Vec<Need>,
    fails: Vec<Need>,
}

/// A flag that must be unset for an interaction or action to be used. A block that sets it cannot run again.
#[derive(Clone, Copy, PartialEq, Eq)]
struct UnsetFlag {
    flag: VariableId,
    /// The flag is the target's own, so the block can still run once for each target.
    is_per_target: bool,
}

/// What a word such as `target` can stand for. With no list, it can be anything.
type Bound = Option<Rc<[Member]>>;

/// The context of an effect or a condition: its rule, when its block runs, and what its words stand for.
#[derive(Clone)]
struct Scope {
    rule: Option<RuleId>,
    /// Met when the block runs.
    gate: Need,
    /// How often the block can run.
    runs: TermId,
    actor: Bound,
    target: Bound,
    locals: Vec<Bound>,
    /// How many targets an interaction has, as long as this block runs at most once in each use of it.
    target_count: Option<TermId>,
    unset_flags: Vec<UnsetFlag>,
    /// The block is on one of the mission's own cards, whose rule ids are not the mission's.
    in_card: bool,
}

impl Scope {
    /// The same scope, for an inner block that runs when `gate` is met.
    fn behind(&self, gate: Need) -> Self {
        Self { gate, ..self.clone() }
    }
}

/// Builds the graph. Returns `None` if that would take more than [`MOST_EFFORT`].
pub(super) fn build(
    mission: &Mission,
    open_map: &OpenMap,
    prescan: &Prescan,
) -> Option<(NeedGraph, Terms, Observations)> {
    let mut builder = Builder::new(mission, open_map, prescan);
    let scope = Scope {
        rule: None,
        gate: builder.graph.always,
        runs: builder.once,
        actor: None,
        target: None,
        locals: Vec::new(),
        target_count: None,
        unset_flags: Vec::new(),
        in_card: false,
    };

    builder.recall_the_campaign(&scope);
    builder.opening(&scope);
    // What the game's own rules do with an object is not the mission's use of it.
    builder.uses.clear();
    builder.block(&mission.setup.special, &scope);
    for id in mission.rule_ids().filter(|&id| !mission.rule(id).nested) {
        builder.rule(id, &scope);
    }
    let own_card_ids = mission.card_ids().skip(mission.catalog.cards.len());
    for (id, own) in own_card_ids.zip(&mission.own_cards) {
        builder.own_card(id, own, &scope);
    }
    builder.note_conditions_of_rewards(&mission.rewards, &scope);
    builder.excuse_distant_objects();
    builder.follow_moved_objects();

    if builder.is_exhausted() {
        return None;
    }
    Some((builder.graph, builder.terms, builder.observations))
}

impl<'m> Builder<'m> {
    fn new(mission: &'m Mission, open_map: &'m OpenMap, prescan: &'m Prescan) -> Self {
        let mut terms = Terms::default();
        let mut total_for_each_rule = || mission.rule_ids().map(|_| terms.add(Term::Total(Vec::new()))).collect();
        let calls = total_for_each_rule();
        let firings = total_for_each_rule();
        let once = terms.exactly(1);
        let unlimited = terms.add(Term::Fixed(Range::NATURAL));

        Self {
            mission,
            open_map,
            prescan,
            graph: NeedGraph::new(),
            terms,
            observations: Observations::default(),
            first_reach: HashMap::new(),
            quantities: HashMap::new(),
            calls,
            firings,
            concealed_at_set_up: HashSet::new(),
            distances: HashMap::new(),
            uses: HashMap::new(),
            steps: conditions::steps_of_counters(mission),
            bans: Vec::new(),
            whereabouts: whereabouts::Whereabouts::new(mission),
            once,
            unlimited,
            effort_spent: 0,
        }
    }

    fn is_exhausted(&self) -> bool {
        self.graph.edge_count() + self.effort_spent > MOST_EFFORT
    }

    /// The need that the effect at `span` runs, with `need` met as well.
    fn site(&mut self, span: Span, need: Need, scope: &Scope) -> Need {
        self.graph.node(Gate::All, About::Effect(span), [scope.gate, need])
    }

    fn quantity(&mut self, quantity: Quantity) -> (Need, TermId) {
        *self.quantities.entry(quantity).or_insert_with(|| {
            let initial = match quantity {
                Quantity::Counter(id) => self.mission.variable(id).initial,
                Quantity::Travel(_) | Quantity::Placed(_) | Quantity::Escapes => 0,
            };
            let term = self.terms.add(Term::Quantity(initial, Vec::new()));
            (
                self.graph.node(Gate::Quantity, About::Quantity(quantity, term), []),
                term,
            )
        })
    }

    /// Records that the effect at `site` changes a quantity.
    fn change(&mut self, quantity: Quantity, adjustment: Adjustment, amount: TermId, site: Need, scope: &Scope) {
        let (changes, term) = self.quantity(quantity);
        self.graph.link(site, changes, Delay::None);
        self.terms.extend_quantity(
            term,
            Change {
                site,
                runs: scope.runs,
                adjustment,
                amount,
            },
        );
    }

    /// Makes a list of members into what a word stands for once `gate` is met.
    fn bind(&mut self, members: &[Member], gate: Need) -> Bound {
        let outside = self.graph.always;
        let bound = |member: &Member| {
            let inside = self.graph.node(Gate::All, About::Binding, [gate, member.inside]);
            Member {
                thing: member.thing,
                inside,
                outside,
            }
        };
        Some(members.iter().map(bound).collect())
    }
}
