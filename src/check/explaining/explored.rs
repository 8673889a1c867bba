//! Words for what the graph allows, and no game in the exploration does.

use super::names;
use super::reasons::{Reason, in_words};
use crate::check::analysis::{About, Analysis, Deadline, Exploration, Fact, Need};
use crate::finding::Span;
use crate::model::{Cond, CondKind, Effect, EffectKind, Period, Role, RuleId, TriggerKind, Value};
use crate::words;

const MOST_NUMBERS: usize = 6;
const MOST_CHANGERS: usize = 3;

/// Why a need is ruled out.
pub(super) fn reasons(analysis: &Analysis, need: Need) -> Vec<Reason> {
    let Some(mut collector) = ReasonCollector::new(analysis) else {
        return Vec::new();
    };
    match analysis.graph[need].about {
        About::Fact(Fact::Fires(id)) => collector.never_fires(id),
        About::Fact(Fact::Lifted(id)) => collector.never_lifted(id),
        About::Effect(span) => collector.never_runs(span),
        _ => {}
    }
    collector.reasons
}

/// Where the mission ends, and what brings that about.
pub(crate) fn deadline_reasons(analysis: &Analysis, deadline: Deadline) -> Vec<Reason> {
    let ending = names::of_rule(analysis.mission.rule(deadline.ending));
    let mut reasons = vec![Reason::new(deadline.trigger, format!("{ending} ends the mission here"))];
    if let Some(mut collector) = ReasonCollector::new(analysis) {
        collector.leads_to(deadline.ending);
        reasons.extend(collector.reasons);
    }
    reasons
}

/// Gathers the reasons why the exploration rules a need out.
struct ReasonCollector<'a> {
    analysis: &'a Analysis<'a>,
    exploration: &'a Exploration,
    reasons: Vec<Reason>,
}

impl<'a> ReasonCollector<'a> {
    fn new(analysis: &'a Analysis) -> Option<Self> {
        Some(Self {
            analysis,
            exploration: analysis.exploration.as_ref()?,
            reasons: Vec::new(),
        })
    }

    fn never_fires(&mut self, id: RuleId) {
        let rule = self.analysis.mission.rule(id);
        for trigger in &rule.triggers {
            match &trigger.kind {
                TriggerKind::Turns(cond) => self.never(cond, true, ""),
                TriggerKind::Last(_) if self.exploration.is_never(trigger.span, true) => {
                    self.never_simple(trigger.span, true, "");
                }
                _ => {}
            }
        }
        if let Some(guard) = &rule.guard {
            let when = if rule.triggers.is_empty() {
                ""
            } else {
                " at that moment"
            };
            self.never(guard, true, when);
        }

        if !self.reasons.is_empty() {
            return self.ended_early();
        }
        match (self.exploration.cut_off.get(&rule.head), self.analysis.deadline) {
            (Some(&ending), _) => self.comes_first(ending),
            (None, Some(deadline)) if deadline.time.round == 0 => self.comes_first(deadline.ending),
            (None, _) => {
                let span = rule.triggers.first().map_or(rule.head, |trigger| trigger.span);
                let reason = Reason::new(span, "this happens in no order that the rules can fire in");
                self.reasons.push(reason);
                self.ended_early();
            }
        }
    }

    /// Names the ending that cuts every game short, if that is not a plain round limit.
    fn ended_early(&mut self) {
        let Some(deadline) = self.analysis.deadline else { return };
        let triggers = &self.analysis.mission.rule(deadline.ending).triggers;
        if !triggers.iter().any(|trigger| trigger.moment().is_some()) {
            self.reasons.extend(deadline_reasons(self.analysis, deadline));
        }
    }

    fn never_lifted(&mut self, id: RuleId) {
        let rule = self.analysis.mission.rule(id);
        if let Some(guard) = &rule.guard {
            self.never(guard, false, "");
        }
        if self.reasons.is_empty() {
            let text = "this is in force whenever a figure acts";
            self.reasons
                .push(Reason::new(rule.guard.as_ref().map_or(rule.head, |it| it.span), text));
        }
    }

    fn never_runs(&mut self, span: Span) {
        if let Some(&ending) = self.exploration.cut_off.get(&span) {
            self.reasons.push(Reason::new(
                span,
                "this would help, but the mission ends before it runs",
            ));
            return self.comes_first(ending);
        }

        self.reasons
            .push(Reason::new(span, "this would help, but it never runs"));
        if let Some(rule) = names::rule_around(self.analysis.mission, span) {
            self.branches_around(&rule.body, span);
        }
    }

    /// Blames the conditions that keep play from the effect at `span`.
    fn branches_around(&mut self, block: &[Effect], span: Span) {
        let holds_it = |block: &[Effect]| block.iter().any(|effect| effect.span.contains(span));
        let Some(effect) = block.iter().find(|effect| effect.span.contains(span)) else {
            return;
        };

        let options = match &effect.kind {
            EffectKind::Choose(_, options) => &options[..],
            EffectKind::May(_, option) => std::slice::from_ref(&**option),
            _ => &[],
        };
        for guard in options.iter().filter(|it| holds_it(&it.body)).flat_map(|it| &it.guard) {
            self.never(guard, true, " at that moment");
        }
        if let EffectKind::If(branches, _) = &effect.kind {
            for (cond, body) in branches {
                self.never(cond, holds_it(body), " at that moment");
                if holds_it(body) {
                    break;
                }
            }
        }

        for inner in effect.blocks() {
            self.branches_around(inner, span);
        }
    }

    fn comes_first(&mut self, ending: RuleId) {
        let rule = self.analysis.mission.rule(ending);
        let name = names::of_rule(rule);
        let span = rule.triggers.first().map_or(rule.head, |trigger| trigger.span);

        let is_at_start = self
            .analysis
            .deadline
            .is_some_and(|it| it.time.round == 0 && it.ending == ending);
        self.reasons.push(if is_at_start {
            Reason::new(span, format!("{name} ends the mission as soon as it starts")).remedy(format!(
                "a condition that holds from the start fires at once, so give {name} a guard or another trigger"
            ))
        } else {
            Reason::new(span, format!("{name} comes first"))
                .remedy(format!("let {name} come later, or give it a guard"))
        });
        self.leads_to(ending);
    }

    /// Points at the effects that set off an ending, and at those that set off their rules in turn.
    fn leads_to(&mut self, ending: RuleId) {
        let mission = self.analysis.mission;
        let mut spans = self.causes_of(ending);
        let mut next = 0;
        while next < spans.len() && spans.len() < MOST_CHANGERS {
            let holder = mission
                .rule_ids()
                .filter(|&id| mission.rule(id).span.contains(spans[next]))
                .last();
            for span in holder.map(|id| self.causes_of(id)).unwrap_or_default() {
                if !spans.contains(&span) {
                    spans.push(span);
                }
            }
            next += 1;
        }

        let text = format!("this leads to {}", names::of_rule(mission.rule(ending)));
        self.reasons.extend(
            spans
                .into_iter()
                .take(MOST_CHANGERS)
                .map(|span| Reason::new(span, &text)),
        );
    }

    /// The effects that change what a rule waits for, or that trigger it.
    fn causes_of(&self, id: RuleId) -> Vec<Span> {
        let Analysis { mission, graph, .. } = self.analysis;
        let rule = mission.rule(id);
        let mut spans = Vec::new();
        for watched in rule
            .triggers
            .iter()
            .map(|it| it.span)
            .chain(rule.guard.iter().map(|it| it.span))
        {
            spans.extend(self.exploration.changers_within(watched));
        }
        for input in graph.inputs(self.analysis.need(Fact::Fires(id))) {
            if let About::Effect(span) = graph[input].about
                && self.analysis.is_met_in_time(input)
            {
                spans.push(span);
            }
        }
        spans
    }

    /// If the condition is never `truth`, blames the smallest parts of it that can be blamed.
    fn never(&mut self, cond: &Cond, truth: bool, when: &str) {
        if !self.exploration.is_never(cond.span, truth) {
            return;
        }

        match &cond.kind {
            CondKind::Not(inner) => self.never(inner, !truth, when),
            CondKind::And(parts) | CondKind::Or(parts) => {
                let known = self.reasons.len();
                for part in parts {
                    self.never(part, truth, when);
                }
                if self.reasons.len() == known {
                    let text = format!("each of these can be {truth}, but never all together{when}");
                    let remedy = "ask for less, or let a rule bring them about together";
                    self.reasons.push(Reason::new(cond.span, text).remedy(remedy));
                    self.changers(cond.span);
                }
            }
            _ => self.never_simple(cond.span, truth, when),
        }
    }

    fn never_simple(&mut self, span: Span, truth: bool, when: &str) {
        let Some(tested) = self.exploration.conditions.get(&span) else {
            return;
        };
        let mut text = format!("this is {} true{when}", if truth { "never" } else { "always" });
        if (1..=MOST_NUMBERS).contains(&tested.numbers.len()) {
            let numbers = tested.numbers.iter().map(|&range| in_words(range));
            text += &format!(": the number is only ever {}", words::list(numbers, "or"));
        } else if let Some((passing, all)) = tested
            .most_passing
            .filter(|&(passing, all)| truth && 0 < passing && passing < all)
        {
            text += &format!(": it holds of {passing} of the {all} at most");
        }

        self.reasons
            .push(Reason::new(span, text).remedy("ask for less, or add a rule that gets it there"));
        self.changers(span);
    }

    /// Points at the effects that change what a condition reads, and at the limits that stop them.
    fn changers(&mut self, condition: Span) {
        let changers = self.exploration.changers_within(condition);
        let is_a_count =
            self.exploration.conditions.get(&condition).is_some_and(|tested| {
                !tested.numbers.is_empty() || tested.most_passing.is_some_and(|(_, all)| all > 1)
            });
        let text = if changers.len() == 1 {
            "only this changes it"
        } else {
            "this changes it"
        };

        for span in changers.into_iter().take(MOST_CHANGERS) {
            self.reasons.push(Reason::new(span, text));
            if let Some(&ending) = self.exploration.cut_off.get(&span) {
                self.comes_first(ending);
            }
            if is_a_count && let Some(reason) = self.limit_around(span) {
                self.reasons.push(reason);
            }
        }
    }

    /// Blames the limit of the rule that holds the effect at `span`, if that limit ever stopped the rule.
    fn limit_around(&self, span: Span) -> Option<Reason> {
        let mission = self.analysis.mission;
        let mut used_up = self.exploration.used_up.iter().map(|&id| mission.rule(id));
        let rule = used_up.find(|rule| rule.span.contains(span))?;
        let Some((Value::Number(times), periods)) = rule.quota() else {
            return None;
        };
        if periods.has(Period::Target) {
            return None;
        }

        let name = names::of_rule(rule);
        let how_often = if *times == 1 {
            "once".to_owned()
        } else {
            format!("{times} times")
        };
        let period = if periods.has(Period::Round) {
            "a round"
        } else {
            "in the whole mission"
        };
        let remedy = match rule.role {
            Role::Interaction { .. } if periods.is_empty() => {
                format!("write `once per target` for {name}, or raise its limit")
            }
            _ => format!("raise the limit of {name}"),
        };
        Some(Reason::new(rule.head, format!("this happens only {how_often} {period}")).remedy(remedy))
    }
}
