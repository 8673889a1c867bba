//! Puts an unmet need into words, as a chain of labelled spans.

use super::blame::Blame;
use super::{explored, facts, names};
use crate::check::analysis::{About, Analysis, Fact, Gate, Need, Quantity, Range, RangeEvaluator, TermId, Thing, Time};
use crate::finding::Span;
use crate::model::{Currency, ObjectId, VariableId};
use crate::words;

const MOST_REASONS: usize = 6;
const TOO_LATE: &str = "the mission is over by then";

/// One label of a finding.
pub(crate) struct Reason {
    pub span: Span,
    pub text: String,
    /// What the author can do. The deepest reason that has a remedy gives the finding's help.
    remedy: Option<String>,
}

impl Reason {
    pub(crate) fn new(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
            remedy: None,
        }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self {
            remedy: Some(remedy.into()),
            ..self
        }
    }
}

/// Why a need is never met, from the nearest reason to the deepest.
#[derive(Default)]
pub(crate) struct Chain {
    pub reasons: Vec<Reason>,
    /// The things that nobody can get to.
    pub out_of_reach: Vec<Thing>,
    pub involves_map: bool,
    /// A `cannot`, a figure's cost or a count stands in the way, as the author may mean it to.
    pub involves_restriction: bool,
}

impl Chain {
    pub(crate) fn remedy(&self) -> Option<&str> {
        self.reasons.iter().rev().find_map(|reason| reason.remedy.as_deref())
    }

    /// A span gets one reason: the first that has a remedy, or else the first.
    fn add(&mut self, reason: Reason) {
        match self.reasons.iter_mut().find(|known| known.span == reason.span) {
            Some(known) if reason.remedy.is_some() && known.remedy.is_none() => *known = reason,
            Some(_) => {}
            None => self.reasons.push(reason),
        }
    }
}

pub(crate) struct Explainer<'a> {
    analysis: &'a Analysis<'a>,
    evaluator: RangeEvaluator<'a>,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(analysis: &'a Analysis) -> Self {
        Self {
            analysis,
            evaluator: RangeEvaluator::new(&analysis.terms, analysis.last_moment()),
        }
    }

    pub(crate) fn chain(&mut self, blame: &Blame, goal: Need) -> Chain {
        let mut chain = Chain::default();
        for need in blame.behind(goal) {
            match self.analysis.graph[need].about {
                About::Fact(Fact::Near(_, thing, _)) => {
                    chain.out_of_reach.push(thing);
                    chain.involves_map = true;
                }
                About::Reach | About::Distance(..) | About::NoWay(_) => chain.involves_map = true,
                About::Ban(_)
                | About::Steps(..)
                | About::Cost(_, Currency::Strain | Currency::Movement)
                | About::Quantity(Quantity::Placed(_) | Quantity::Escapes, _) => chain.involves_restriction = true,
                _ => {}
            }
            if chain.reasons.len() >= MOST_REASONS {
                continue;
            }
            if self.analysis.is_ruled_out(need) {
                for reason in explored::reasons(self.analysis, need) {
                    chain.add(reason);
                }
            } else if let Some(reason) = self.reason(need) {
                chain.add(reason);
            }
        }

        if chain.reasons.iter().any(|reason| reason.text == TOO_LATE)
            && let Some(deadline) = self.analysis.deadline
        {
            chain
                .reasons
                .extend(explored::deadline_reasons(self.analysis, deadline));
        }
        chain
    }

    /// Why this one need is unmet. Returns `None` for a need that only joins others.
    fn reason(&mut self, need: Need) -> Option<Reason> {
        let graph = &self.analysis.graph;
        let reason = match graph[need].about {
            About::Fact(fact) => return facts::reason(self.analysis, fact, need),
            About::Trigger(span) => return self.trigger(need, span),
            About::Condition(span, truth) => self.condition(need, span, truth),
            About::Cost(span, currency) => self.cost(need, span, currency),
            About::Ban(span) => Reason::new(span, "this never stops applying")
                .remedy("give that rule a condition that play can make false"),
            About::Steps(id, step) => {
                let counter = self.analysis.mission.variable(id);
                let text = format!("this starts at {} and moves in steps of {step}", counter.initial);
                Reason::new(counter.span, text).remedy("compare with `>=` or `<=`, or change the step")
            }
            About::Placement(span) => Reason::new(span, "this puts it out of reach"),
            About::Subject(span) if graph.inputs(need).all(|input| input == graph.never) => {
                Reason::new(span, "there is never one of these").remedy("add one to the map or the set-up")
            }
            About::Landing(span) => Reason::new(span, "there is nowhere to deploy")
                .remedy("say where with `to PLACE`, or `activate` a point first"),
            About::Effect(span) => Reason::new(span, "this would help, but it never runs"),
            About::Distance(object, spaces) => return self.too_far(need, object, spaces),
            About::NoWay(object) => {
                let name = names::of_thing(self.analysis, Thing::Object(object));
                let span = self.analysis.mission.map.object(object).span;
                Reason::new(span, "walls or terrain lie on every way from here")
                    .remedy(format!("start {name} elsewhere"))
            }
            About::Quantity(Quantity::Counter(id), term) => self.counter(need, id, term),
            About::Quantity(Quantity::Placed(_) | Quantity::Escapes, term) => return self.tally(need, term),
            About::Nothing
            | About::Reach
            | About::Round
            | About::Branch(_)
            | About::Binding
            | About::Subject(_)
            | About::Quantity(..) => return None,
        };
        Some(reason)
    }

    fn trigger(&self, need: Need, span: Span) -> Option<Reason> {
        let analysis = self.analysis;
        let input = analysis.graph.inputs(need).next();
        let rest_holds = input.map_or(Time::NEVER, |input| analysis.timeline.earliest(input));

        match analysis.graph[need].gate {
            Gate::At(time) if time > analysis.last_moment() => {
                Some(Reason::new(span, TOO_LATE).remedy("choose an earlier round, or give the mission more rounds"))
            }
            Gate::At(_) | Gate::Each(_) if rest_holds <= analysis.last_moment() => {
                let round = rest_holds.round;
                let text = format!("by then it is too soon: the rest cannot hold before round {round}");
                Some(Reason::new(span, text).remedy("choose a later round, or ask for less"))
            }
            // The clock is not at fault.
            Gate::At(_) | Gate::Each(_) => None,
            _ => Some(Reason::new(span, "this is never met")),
        }
    }

    fn condition(&mut self, need: Need, span: Span, truth: bool) -> Reason {
        let earliest = self.analysis.timeline.earliest(need);
        let text = if earliest == Time::NEVER {
            format!("this is {} true", if truth { "never" } else { "always" })
        } else {
            format!("this cannot be {truth} before round {}", earliest.round)
        };

        let Gate::Test(left, _, right) = self.analysis.graph[need].gate else {
            return Reason::new(span, text);
        };
        let [left, right] = [left, right].map(|term| in_words(self.range(term)));
        Reason::new(span, format!("{text}: it compares {left} with {right}"))
            .remedy("change the number, or add an effect that gets it there")
    }

    fn cost(&mut self, need: Need, span: Span, currency: Currency) -> Reason {
        let most = match self.analysis.graph[need].gate {
            Gate::Test(_, _, most) => self.range(most).high,
            _ => 0,
        };
        let text = match currency {
            Currency::Threat if most == 0 => "there is no threat in a mission of this kind".to_owned(),
            Currency::Threat => "nobody can ever have this much threat".to_owned(),
            Currency::Strain => format!("a hero pays strain only up to Endurance, which no card takes past {most}"),
            _ => format!("no hero has this much {currency} in one activation"),
        };
        Reason::new(span, text).remedy("lower the cost")
    }

    fn too_far(&mut self, need: Need, object: ObjectId, spaces: u16) -> Option<Reason> {
        let Gate::Test(travel, ..) = self.analysis.graph[need].gate else {
            return None;
        };
        let most = self.range(travel).high;

        let name = names::of_thing(self.analysis, Thing::Object(object));
        let spaces = words::count(spaces, "space");
        let text = format!("{name} has {spaces} to go, and can be moved {most} at most");
        let span = self.analysis.mission.map.object(object).span;
        Some(Reason::new(span, text).remedy(format!("move {name} more often or further, or start it nearer")))
    }

    fn counter(&mut self, need: Need, id: VariableId, term: TermId) -> Reason {
        let counter = self.analysis.mission.variable(id);
        if self.analysis.graph.inputs(need).next().is_some() {
            Reason::new(counter.span, format!("this is always {}", in_words(self.range(term))))
        } else {
            Reason::new(counter.span, "nothing changes this counter")
                .remedy(format!("add `increase {} by 1` to a rule", counter.name))
        }
    }

    fn tally(&mut self, need: Need, term: TermId) -> Option<Reason> {
        let most = self.range(term);
        let graph = &self.analysis.graph;
        let span = graph.inputs(need).find_map(|input| match graph[input].about {
            About::Effect(span) if self.analysis.is_met_in_time(input) => Some(span),
            _ => None,
        })?;
        let reason = Reason::new(span, format!("this is done to {} at most", most.high));
        most.is_bounded_above()
            .then(|| reason.remedy("raise the limit of the rule that does it"))
    }

    fn range(&mut self, term: TermId) -> Range {
        self.evaluator.range(term, &self.analysis.timeline)
    }
}

pub(super) fn in_words(range: Range) -> String {
    match (range.is_bounded_below(), range.is_bounded_above()) {
        _ if range.low == range.high => range.low.to_string(),
        (true, true) => format!("{} to {}", range.low, range.high),
        (true, false) => format!("{} or more", range.low),
        (false, true) => format!("{} or less", range.high),
        (false, false) => "any number".to_owned(),
    }
}
