//! When a rule applies: its triggers, the rules that call for it, its guard, its limit and its costs.

use crate::model::{Chooser, Detail, Limit, Period, Role, Rule, RuleId, Side, Timing, Trigger, Value, Worded};
use crate::wording::index::{Route, TriggerCall};
use crate::wording::terms::SECRET_CONDITION;
use crate::wording::{Phrase, Wording, phrase};

/// How many of the effects that trigger an event are told one by one.
pub(super) const MOST_CALLS: usize = 6;

fn comes_once(trigger: &Trigger) -> bool {
    trigger
        .moment()
        .is_some_and(|moment| moment.timing == Timing::MissionStarts || matches!(moment.detail, Detail::Round(_)))
}

fn is_once(rule: &Rule) -> bool {
    matches!(&rule.limit, Some(Limit::Times(Value::Number(1), per)) if per.is_empty())
}

impl Wording<'_> {
    /// The effects that trigger this rule. A card's rules are not indexed, so they have none.
    pub(super) fn calls(&self, id: RuleId) -> &[TriggerCall<'_>] {
        match self.shared.index.calls.get(&id) {
            Some(calls) if !self.in_card => calls,
            _ => &[],
        }
    }

    /// All that comes before a rule's effects: `when the gate opens, if … (once per round)`.
    pub(crate) fn occasion(&self, id: RuleId) -> Phrase {
        let rule = &self.rules[id.index()];
        let inner = self.inside(id);
        let guard = self.open_guard(rule).map(|guard| inner.guard(&guard));
        let mut limit = inner.limit(rule);

        let start = match &rule.role {
            Role::Standing { .. } => return guard.map_or(phrase!("at all times"), |guard| phrase!("while {}", guard)),
            Role::Interaction { by, with, .. } => phrase!("when {} interacts with {}", self.any(by), self.any(with)),
            Role::Action { by, .. } => phrase!("when {} uses {}", self.any(by), Phrase::label(&rule.title)),
            Role::Until => phrase!("until {}", self.clauses(rule)),
            Role::NextTime if rule.triggers.iter().all(comes_once) => self.triggers_with_openings(rule, "when"),
            // A guard that fails leaves the rule waiting.
            Role::NextTime => match guard {
                Some(guard) => return phrase!("the next time {} while {}", self.clauses(rule), guard),
                None => phrase!("the next time {}", self.clauses(rule)),
            },
            Role::Ending(_) => self.triggers_with_openings(rule, "when"),
            Role::Rule | Role::Event | Role::Ability => match rule.triggers.as_slice() {
                [only] if is_once(rule) && (comes_once(only) || only.first) && self.calls(id).is_empty() => {
                    limit = None;
                    self.triggers_with_openings(rule, "when")
                }
                [only] if is_once(rule) && guard.is_none() && self.calls(id).is_empty() => {
                    limit = None;
                    phrase!("the first time {}", self.happening(only))
                }
                _ if limit.is_some() || matches!(rule.role, Role::Ability) => self.triggers_with_openings(rule, "when"),
                _ => self.triggers_with_openings(rule, "each time"),
            },
        };

        let mut ways = Vec::new();
        if !start.is_empty() {
            ways.push(phrase!("{}{}", start, guard.map(|guard| phrase!(", if {}", guard))));
        }
        ways.extend(self.callers(id));
        let notes = Phrase::aside(limit.into_iter().chain(inner.known_costs(rule)));
        phrase!("{}{}", self.any_of(ways), notes)
    }

    /// Joins the ways in which a rule is set off. If none is known, the Rebels are not told whether there are secret
    /// ones.
    fn any_of(&self, ways: Vec<Phrase>) -> Phrase {
        match self.view {
            _ if !ways.is_empty() => Phrase::joined(ways, ", or "),
            Some(_) => phrase!("when {}", SECRET_CONDITION),
            None => phrase!("never, since nothing calls for it"),
        }
    }

    /// Each way in which other rules that the reader knows of trigger this one.
    fn callers(&self, id: RuleId) -> Vec<Phrase> {
        let calls = self.calls(id);
        let mut ways = Vec::new();
        for call in calls.iter().take(MOST_CALLS) {
            let way = self
                .unless_secret(|| self.caller(call))
                .unwrap_or(phrase!("when {}", SECRET_CONDITION));
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
        if calls.len() > MOST_CALLS {
            ways.push(phrase!("when another rule calls for it"));
        }
        ways
    }

    fn caller(&self, call: &TriggerCall) -> Phrase {
        let Some(from) = call.from else {
            return phrase!("when the setup or the rewards call for it");
        };
        let rule = self.mission.rule(from);
        let parent = self.shared.index.parents.get(&from);

        match (call.route, parent) {
            (Route::Option(chooser, label), _)
                if self.view.is_none() || matches!(chooser, Chooser::Side(Side::Rebel)) =>
            {
                match self.inside(from).chooser(chooser) {
                    Some(who) => phrase!("when {} {}", who.does("choose"), Phrase::label(label)),
                    None => phrase!("when {} comes up at random", Phrase::label(label)),
                }
            }
            _ if !rule.title.is_empty() || matches!(rule.role, Role::Event | Role::Ending(_)) => {
                phrase!("when {} calls for it", self.title(from))
            }
            (Route::Direct, None) => self.occasion(from),
            (Route::Direct, Some(&parent)) if !self.mission.rule(parent).title.is_empty() => {
                phrase!("after {}, {}", self.title(parent), self.occasion(from))
            }
            (Route::Direct | Route::Conditional | Route::Option(..), _) => phrase!("when a mission rule calls for it"),
        }
    }

    /// Words a rule's limit, as in `once per round per hero`.
    pub(crate) fn limit(&self, rule: &Rule) -> Option<Phrase> {
        let (times, per) = rule.quota()?;
        let noun = |name: &Option<Phrase>, otherwise: &str| {
            let name = name.as_ref().map(Phrase::to_string).unwrap_or_default();
            phrase!("per {}", name.strip_prefix("that ").unwrap_or(otherwise))
        };
        let periods = Period::all()
            .filter(|&period| per.has(period))
            .map(|period| match period {
                Period::Round => phrase!("per round"),
                Period::Activation => phrase!("per activation"),
                Period::Actor => noun(&self.actor, "figure"),
                Period::Target => noun(&self.target, "target"),
                Period::Player => phrase!("per player"),
                Period::Group => phrase!("per group"),
            });

        let times = self
            .unless_secret(|| self.times(times))
            .unwrap_or(phrase!("a limited number of times"));
        let periods = Phrase::joined(periods, " ");
        Some(if periods.is_empty() {
            phrase!("only {}", times)
        } else {
            phrase!("{} {}", times, periods)
        })
    }

    pub(super) fn known_costs(&self, rule: &Rule) -> Vec<Phrase> {
        self.unless_secret(|| self.costs(&rule.costs))
            .unwrap_or_else(|| vec![phrase!("at a secret cost")])
    }
}
