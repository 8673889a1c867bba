//! Whether the passing of rounds is enough to end the mission: `no-round-limit`.

use super::comparing::{cover_every_case, covers};
use super::endings;
use crate::check::analysis::{About, Analysis, Fact, Gate, Need};
use crate::check::each_effect;
use crate::finding::{Finding, Span};
use crate::model::{
    Claim, Cond, CondKind, EffectKind, Filter, Mission, Quantifier, Rule, RuleId, State, Timing, TriggerKind,
};
use std::collections::{HashMap, HashSet};

/// The most rules that a mission can have for their guards to be compared with each other.
const MOST_COMPARED: usize = 100;
/// The most conditions of one kind that a guard is compared with.
const MOST_CONDITIONS: usize = 8;

pub(super) fn check(analysis: &Analysis) -> Option<Finding> {
    let mission = analysis.mission;
    if analysis.deadline.is_some() || endings::all(mission).next().is_none() {
        return None;
    }
    let ends = |needs: &HashSet<Need>| endings::all(mission).any(|id| needs.contains(&analysis.need(Fact::Fires(id))));

    let on_the_clock = follow_the_clock(analysis, |_, _| false);
    if !ends(&on_the_clock) {
        return endings::no_round_limit(mission);
    }
    if mission.rules.len() > MOST_COMPARED {
        return None;
    }

    let guards = Guards::new(analysis, &on_the_clock);
    if ends(&follow_the_clock(analysis, |from, to| {
        guards.between(from, to).is_some()
    })) {
        return None;
    }

    // The guard nearest to an ending is the one that the author took for the limit.
    let of_ending = endings::all(mission).find_map(|id| guards.of_rules.get(&id));
    let guard = of_ending.or(guards.of_rules.values().chain(guards.of_branches.values()).min())?;
    let mut finding = endings::no_round_limit(mission)?;
    finding.message = "the clock ends this mission only if a condition holds, so it can go on for ever".to_owned();
    Some(finding.because(*guard, "if this does not hold, play goes on"))
}

/// The needs that wait on the round, themselves or through events, flags and counters.
fn follow_the_clock(analysis: &Analysis, is_held_back: impl Fn(Need, Need) -> bool) -> HashSet<Need> {
    let graph = &analysis.graph;
    let is_the_clock = |&need: &Need| {
        matches!(
            (graph[need].about, graph[need].gate),
            (About::Round, _) | (_, Gate::At(_) | Gate::Each(_))
        )
    };

    let mut waiting: Vec<Need> = graph.needs().filter(is_the_clock).collect();
    let mut reached: HashSet<Need> = waiting.iter().copied().collect();
    while let Some(need) = waiting.pop() {
        for next in graph.outputs(need) {
            // That a round opens a door or brings an enemy does not end the mission.
            let is_up_to_figures = matches!(
                graph[next].about,
                About::Reach | About::Fact(Fact::InPlay(_) | Fact::Near(..) | Fact::Exposed(..) | Fact::Splash(_))
            );
            if !is_up_to_figures && !is_held_back(need, next) && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    reached
}

/// The conditions that can fail however many rounds go by, with nothing else to end the mission if they do.
struct Guards<'a> {
    analysis: &'a Analysis<'a>,
    on_the_clock: &'a HashSet<Need>,
    /// For each rule that waits on the clock, the part of its condition that may fail.
    of_rules: HashMap<RuleId, Span>,
    /// For each `if` with no `else`, by the span of its condition: the part of the condition that may fail.
    of_branches: HashMap<Span, Span>,
}

impl<'a> Guards<'a> {
    fn new(analysis: &'a Analysis, on_the_clock: &'a HashSet<Need>) -> Self {
        let mission = analysis.mission;
        let mut guards = Self {
            analysis,
            on_the_clock,
            of_rules: HashMap::new(),
            of_branches: HashMap::new(),
        };
        let of_endings: Vec<Cond> = endings::all(mission)
            .flat_map(|id| sufficient(mission.rule(id)))
            .collect();
        let of_endings: Vec<&Cond> = of_endings.iter().take(MOST_CONDITIONS).collect();

        for (id, rule) in mission.rule_ids().zip(&mission.rules) {
            if !on_the_clock.contains(&analysis.need(Fact::Fires(id))) {
                continue;
            }
            let others = [of_endings.clone(), guards_of_the_same_moment(mission, rule)].concat();
            let watched = match &rule.triggers[..] {
                [only] => condition_of(&only.kind).filter(|cond| matches!(cond.kind, CondKind::And(_))),
                _ => None,
            };
            if let Some(span) = watched
                .into_iter()
                .chain(&rule.guard)
                .find_map(|cond| guards.holds_back(cond, &others))
            {
                guards.of_rules.insert(id, span);
            }
        }

        let mut lone_branches = Vec::new();
        each_effect(mission, |effect| {
            if let EffectKind::If(branches, otherwise) = &effect.kind
                && let ([(cond, _)], []) = (&branches[..], &otherwise[..])
            {
                lone_branches.push(cond);
            }
        });
        lone_branches.truncate(MOST_CONDITIONS);
        let others = [of_endings, lone_branches.clone()].concat();
        for cond in lone_branches {
            if let Some(span) = guards.holds_back(cond, &others) {
                guards.of_branches.insert(cond.span, span);
            }
        }
        guards
    }

    /// The guard that stands on an edge of the graph. A `trigger` effect bypasses the guard of the rule that it names.
    fn between(&self, from: Need, to: Need) -> Option<&Span> {
        let graph = &self.analysis.graph;
        match (graph[from].about, graph[to].about) {
            (About::Effect(_), _) => None,
            (_, About::Fact(Fact::Fires(id))) => self.of_rules.get(&id),
            (_, About::Branch(span)) => self.of_branches.get(&span),
            _ => None,
        }
    }

    /// A part of the condition that may fail for good, while none of `others` holds.
    fn holds_back(&self, cond: &Cond, others: &[&Cond]) -> Option<Span> {
        let parts = match &cond.kind {
            CondKind::And(parts) => &parts[..],
            _ => std::slice::from_ref(cond),
        };
        let may_fail = |part: &&Cond| !self.comes_with_time(part, true) && !cover_every_case(part, others);
        parts.iter().find(may_fail).map(|part| part.span)
    }

    fn comes_with_time(&self, cond: &Cond, truth: bool) -> bool {
        match &cond.kind {
            CondKind::Not(inner) => self.comes_with_time(inner, !truth),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(|part| self.comes_with_time(part, truth)),
            _ => {
                let needs = |truth| {
                    self.analysis
                        .observations
                        .conditions
                        .get(&(cond.span, truth))
                        .into_iter()
                        .flatten()
                };
                needs(truth).any(|need| self.on_the_clock.contains(need))
                    || !needs(!truth).any(|&need| self.analysis.is_met_in_time(need))
            }
        }
    }
}

fn condition_of(trigger: &TriggerKind) -> Option<&Cond> {
    match trigger {
        TriggerKind::Turns(cond) => Some(cond),
        _ => None,
    }
}

/// The conditions that are enough for an ending to fire.
fn sufficient(ending: &Rule) -> impl Iterator<Item = Cond> {
    let triggers = ending.triggers.iter().filter(|_| ending.guard.is_none());
    triggers.filter_map(|trigger| {
        let kind = match &trigger.kind {
            TriggerKind::Turns(cond) => cond.kind.clone(),
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => CondKind::Claim(claim.clone()),
            TriggerKind::Moment(moment) if moment.timing == Timing::Defeated => CondKind::Claim(Claim {
                quantifier: Quantifier::Any,
                things: moment.target.clone()?,
                test: Some(Filter::State(State::Defeated)),
                negated: false,
            }),
            TriggerKind::Moment(_) => return None,
        };
        Some(Cond {
            kind,
            span: trigger.span,
        })
    })
}

fn guards_of_the_same_moment<'m>(mission: &'m Mission, rule: &Rule) -> Vec<&'m Cond> {
    let is_at_same_moment = |other: &&Rule| {
        let mut triggers = other.triggers.iter();
        triggers.any(|this| rule.triggers.iter().any(|that| covers(this, that)))
    };
    mission
        .rules
        .iter()
        .filter(is_at_same_moment)
        .filter_map(|other| other.guard.as_ref())
        .take(MOST_CONDITIONS)
        .collect()
}
