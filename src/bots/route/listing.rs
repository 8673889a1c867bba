//! Turns the graph of a way into a list of tasks.

use super::way::{Draft, Item, Node, Reliance, Way};
use super::{Effort, Planner, Route, Stage, Task};
use crate::engine::Scope;
use smallvec::{SmallVec, smallvec};

/// The least that an ending is taken to be away, so that no stake grows without bound.
const LEAST_EFFORT: f32 = 2.0;

/// Something that a route hangs on, and how much.
pub(super) struct Relied<'t> {
    pub on: Reliance<'t>,
    pub scope: Scope,
    pub stake: f32,
}

impl Relied<'_> {
    /// For a figure whose standing somewhere is all that keeps a condition from holding: the stake if it walked away.
    pub(super) fn stake_in_holding(&self) -> f32 {
        match self.on {
            Reliance::Condition(cond, _, cost) if cond.is_spatial() => {
                1.0 / (1.0 / self.stake - cost).max(LEAST_EFFORT)
            }
            _ => self.stake,
        }
    }
}

#[derive(Default)]
pub(super) struct Listing<'t> {
    pub route: Route,
    pub reliances: Vec<Relied<'t>>,
}

/// What the path from the root says of a node: its stage, and how far it is from the best way.
#[derive(Clone, Copy)]
struct Standing {
    stage: Stage,
    /// The node is not on the best way.
    is_extra: bool,
    /// The node is not on the best way, and the win does not need it in addition.
    is_spare: bool,
    detour: f32,
    times: f32,
    /// The actions to the ending, by the best way.
    effort: f32,
}

impl Standing {
    fn start(effort: f32) -> Self {
        Self {
            stage: Stage::Now,
            is_extra: false,
            is_spare: false,
            detour: 0.0,
            times: 1.0,
            effort,
        }
    }

    fn once(self) -> Self {
        Self { times: 1.0, ..self }
    }

    fn at_least(self, stage: Stage) -> Self {
        Self {
            stage: self.stage.max(stage),
            ..self
        }
    }

    fn spare(self, detour: f32) -> Self {
        // What must be done several times has room for every way of doing it.
        let is_spare = self.is_spare || self.times <= 1.0;
        Self {
            is_spare,
            is_extra: true,
            detour: self.detour + detour,
            ..self
        }
    }

    fn stake(self) -> f32 {
        let lateness = if self.stage == Stage::Now { 0.0 } else { LEAST_EFFORT };
        1.0 / (self.effort + self.detour + lateness).max(LEAST_EFFORT)
    }

    /// A rank by stage, and then by being on the best way. The lower it is, the more pressing the node.
    fn grade(self) -> u8 {
        2 * self.stage as u8 + u8::from(self.is_extra)
    }
}

impl<'t> Listing<'t> {
    /// Lists the tasks of the ways to each of a side's endings.
    pub(super) fn of(planner: &Planner<'_, 't>, ways: &[Way]) -> Self {
        let mut ways = ways.to_vec();
        ways.sort_by(|a, b| a.rank().total_cmp(&b.rank()));

        let mut walk = Walk::new(planner);
        let mut best: Option<Way> = None;
        for way in &ways {
            let start = Standing::start(way.cost.max(way.span));
            let tasks_before = walk.drafts.len();
            match best {
                Some(best) => walk.visit(
                    way.node,
                    Standing {
                        effort: best.cost.max(best.span),
                        ..start
                    }
                    .spare(way.rank() - best.rank()),
                ),
                None => walk.visit(way.node, start),
            }
            if best.is_none() && (way.cost > 0.0 || walk.drafts.len() > tasks_before) {
                best = Some(*way);
            }
        }

        let mut listing = walk.finish();
        listing.route.soonest = ways.first().map_or(0.0, |way| way.span);
        listing.route.exists = !ways.is_empty();
        listing.route.unmet = planner.unmet.filter(|_| ways.is_empty());
        listing.route.effort = best.map(|way| Effort {
            total: way.cost,
            span: way.span,
        });
        listing
    }

    /// Lists the tasks of ways of hindering the other side. Each way comes with the stake of what it hinders.
    pub(super) fn of_counters(planner: &Planner<'_, 't>, counters: &[(Way, f32)]) -> Route {
        let mut walk = Walk::new(planner);
        for &(way, stake) in counters {
            walk.visit(way.node, Standing::start(1.0 / stake));
        }
        walk.finish().route
    }
}

struct Walk<'p, 't> {
    nodes: &'p [Node<'t>],
    /// By node: the most pressing grade at which it has been visited. Ways share nodes, so this keeps the walk linear.
    visited: Vec<u8>,
    drafts: Vec<(&'p Draft, Standing)>,
    deliveries: Vec<(u8, &'p Item<'t>)>,
    listing: Listing<'t>,
}

impl<'p, 't> Walk<'p, 't> {
    fn new(planner: &'p Planner<'_, 't>) -> Self {
        Self {
            nodes: &planner.nodes,
            visited: vec![u8::MAX; planner.nodes.len()],
            drafts: Vec::with_capacity(16),
            deliveries: Vec::new(),
            listing: Listing::default(),
        }
    }

    fn visit(&mut self, root: usize, standing: Standing) {
        let mut left: SmallVec<[_; 16]> = smallvec![(root, standing)];
        while let Some((node, standing)) = left.pop() {
            if standing.grade() >= self.visited[node] {
                continue;
            }
            self.visited[node] = standing.grade();

            // The second of each pair goes on first, so that the first is visited first.
            match &self.nodes[node] {
                Node::Nothing => {}
                Node::Item(item) => self.add(item, standing),
                &Node::Both(a, b) => left.extend_from_slice(&[(b, standing), (a, standing)]),
                &Node::Then(a, b) => {
                    left.extend_from_slice(&[(b, standing.at_least(Stage::Later)), (a, standing.once())])
                }
                &Node::OnlyAfter(a, b) => {
                    left.extend_from_slice(&[(b, standing.at_least(Stage::TooSoon)), (a, standing.once())])
                }
                &Node::Either(best, spare, detour) => {
                    left.extend_from_slice(&[(spare.node, standing.spare(detour)), (best.node, standing)]);
                }
                &Node::Spare(chosen, spare, detour) => {
                    left.extend_from_slice(&[(spare, standing.once().spare(detour)), (chosen, standing)]);
                }
                &Node::Repeated(inner, times) => left.push((inner, Standing { times, ..standing })),
            }
        }
    }

    fn add(&mut self, item: &'p Item<'t>, standing: Standing) {
        let route = &mut self.listing.route;
        match item {
            Item::Task(draft) => self.drafts.push((draft, standing)),
            Item::Delivery(..) => self.deliveries.push((standing.grade(), item)),
            Item::Effect(..) if standing.stage == Stage::TooSoon => {}
            Item::Effect(span, thing) if !route.helpful.contains(&(*span, *thing)) => {
                route.helpful.push((*span, *thing))
            }
            Item::Keep(thing) if !standing.is_spare && !route.kept.contains(thing) => route.kept.push(*thing),
            Item::Breach(gate) if !route.breaches.contains(gate) => route.breaches.push(*gate),
            Item::Threat(threat) if !standing.is_spare => route.threat = route.threat.max(*threat),
            Item::Relies(on, scope) => self.rely(*on, scope, standing.stake()),
            Item::Effect(..) | Item::Keep(_) | Item::Breach(_) | Item::Threat(_) => {}
        }
    }

    /// A condition that is asked of each possible actor in turn is listed once.
    fn rely(&mut self, on: Reliance<'t>, scope: &Scope, stake: f32) {
        let is_same = |other: &Relied| {
            let is_same_part = match (other.on, on) {
                (Reliance::Condition(a, ..), Reliance::Condition(b, ..)) => std::ptr::eq(a, b),
                (Reliance::Damage(a), Reliance::Damage(b)) => a == b,
                (Reliance::Claim(a), Reliance::Claim(b)) => std::ptr::eq(a, b),
                (Reliance::Member(a, one), Reliance::Member(b, other)) => std::ptr::eq(a, b) && one == other,
                (Reliance::Amount(a), Reliance::Amount(b)) => std::ptr::eq(a, b),
                (Reliance::Counter(a, one, _), Reliance::Counter(b, other, _)) => (a, one) == (b, other),
                _ => false,
            };
            is_same_part && (other.scope.target, other.scope.locals) == (scope.target, scope.locals)
        };

        let reliances = &mut self.listing.reliances;
        if reliances.len() < 4 * super::MOST_RELIANCES && !reliances.iter().any(is_same) {
            reliances.push(Relied {
                on,
                scope: *scope,
                stake,
            });
        }
    }

    fn finish(mut self) -> Listing<'t> {
        self.drafts
            .sort_by(|a, b| a.1.grade().cmp(&b.1.grade()).then(a.1.detour.total_cmp(&b.1.detour)));
        let route = &mut self.listing.route;
        for &(draft, standing) in &self.drafts {
            add_task(&mut route.tasks, draft, standing);
        }

        self.deliveries.sort_by_key(|delivery| delivery.0);
        for (_, item) in self.deliveries {
            if let Item::Delivery(thing, site) = item
                && route.deliveries.iter().all(|delivery| delivery.0 != *thing)
            {
                route.deliveries.push((*thing, site.clone()));
            }
        }
        self.listing
    }
}

/// With this many tasks there is one for every figure, and more would only take time.
const MOST_TASKS: usize = 48;

/// A spare way of doing a job that is listed already only adds its figure to those who can do it.
fn add_task(tasks: &mut Vec<Task>, draft: &Draft, standing: Standing) {
    let doers = draft.doers.iter().map(|&id| (id, draft.work));
    let is_same = |task: &Task| task.job == draft.job && task.site == draft.site && task.stage == standing.stage;

    let mut is_listed = false;
    for task in tasks.iter_mut().filter(|task| is_same(task)) {
        let has_them = draft.doers.iter().all(|&id| task.work_for(id).is_some());
        is_listed |= has_them || standing.is_extra;
        if standing.is_extra && !has_them {
            task.doers.extend(doers.clone());
        }
    }

    if !is_listed && tasks.len() < MOST_TASKS {
        tasks.push(Task {
            job: draft.job,
            site: draft.site.clone(),
            doers: doers.collect(),
            stage: standing.stage,
            detour: standing.detour,
            is_spare: standing.is_spare,
            times: standing.times,
            span: draft.span,
            stake: standing.stake(),
            movement: draft.movement,
        });
    }
}
