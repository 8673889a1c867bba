//! The round limit and countdowns.

use super::Occasion;
use super::timing::ROUND_END;
use crate::ic2::import::flow::{self, Call, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::{Importer, text};
use crate::ic2::{ActionKind, EventId, LimitChange, Mission, Ref};
use crate::limits;

struct Countdown {
    /// The author's name for the countdown, in lower case.
    key: String,
    call: Call,
    /// The counter that holds the round at whose end the countdown expires.
    counter: String,
}

/// The counters that stand for the app's round limit and countdowns.
#[derive(Default)]
pub(crate) struct Clock {
    /// The counter that holds the limit, if the mission ever moves it.
    last_round: Option<String>,
    /// The events that the round limit may call.
    pub limit_events: Vec<EventId>,
    /// The counter that says which of `limit_events` the limit calls, if there are several.
    selector: Option<String>,
    countdowns: Vec<Countdown>,
}

impl Clock {
    pub(crate) fn plan(source: &Mission, flow: &Flow, names: &mut Names) -> Self {
        let mut clock = Self::default();
        let properties = &source.properties;
        clock.limit_events.extend(
            source
                .event(properties.round_limit_event)
                .filter(|id| flow.is_live[id.index()]),
        );

        let mut moves = false;
        for (_, action) in flow.live_actions(source) {
            match action {
                ActionKind::Manage(switches) => moves |= switches.next_round && properties.round_limit.is_some(),
                ActionKind::RoundLimit { event, .. } => {
                    moves = true;
                    let is_new = |id: &EventId| flow.is_live[id.index()] && !clock.limit_events.contains(id);
                    if let Some(id) = source.event(*event).filter(is_new) {
                        clock.limit_events.push(id);
                    }
                }
                ActionKind::Countdown {
                    name,
                    rounds: 0..,
                    trigger,
                    event,
                    ..
                } => {
                    let key = name.to_lowercase();
                    let call = Call::new(source, *trigger, *event);
                    if call.event.is_none_or(|id| flow.is_live[id.index()]) && clock.countdown(&key, call).is_none() {
                        let counter = names.name(&format!("{} due", text::label(name, "countdown")), "countdown");
                        clock.countdowns.push(Countdown { key, call, counter });
                    }
                }
                _ => {}
            }
        }

        clock.last_round = moves.then(|| names.name("last round", "counter"));
        clock.selector = (clock.limit_events.len() > 1).then(|| names.name("limit event", "counter"));
        clock
    }

    fn countdown(&self, key: &str, call: Call) -> Option<&Countdown> {
        self.countdowns
            .iter()
            .find(|countdown| countdown.key == key && countdown.call == call)
    }
}

impl Importer<'_> {
    pub(crate) fn clock_declarations(&self) -> Vec<String> {
        let clock = &self.clock;
        let limit = self.source.properties.round_limit.unwrap_or(0);
        let others = clock
            .selector
            .iter()
            .chain(clock.countdowns.iter().map(|countdown| &countdown.counter));
        let last_round = clock.last_round.iter().map(|name| format!("counter {name} = {limit}"));
        last_round
            .chain(others.map(|name| format!("secret counter {name} = 0")))
            .collect()
    }

    pub(crate) fn clock_occasions(&self) -> Vec<Occasion> {
        let clock = &self.clock;
        let at = |guard: String, call| Occasion::new(ROUND_END.to_owned(), Some(guard), call);
        let mut occasions = Vec::new();
        for countdown in &clock.countdowns {
            occasions.push(at(format!("round == {}", countdown.counter), countdown.call));
        }

        let fixed_limit = self
            .source
            .properties
            .round_limit
            .filter(|limit| (1..=limits::ROUNDS).contains(limit));

        for (index, &event) in clock.limit_events.iter().enumerate() {
            let call = Call::to(Some(event));
            if let Some(last) = &clock.last_round {
                let guard = match &clock.selector {
                    Some(selector) => format!("round == {last} and {selector} == {index}"),
                    None => format!("round == {last}"),
                };
                occasions.push(at(guard, call));
            } else if let Some(limit) = fixed_limit {
                // Nothing that the Empire deploys can change a limit that only ends the mission.
                occasions.push(if flow::is_ending(&self.source[event]) {
                    Occasion::new(format!("round {limit} ends"), None, call)
                } else {
                    at(format!("round == {limit}"), call)
                });
            }
        }
        occasions
    }

    pub(crate) fn change_limit(&self, change: LimitChange, event: Ref) -> Vec<String> {
        let clock = &self.clock;
        let mut lines = Vec::new();
        if let Some(last) = &clock.last_round {
            match change {
                LimitChange::Disable => lines.push(format!("set {last} to 0")),
                LimitChange::Set(round) => lines.push(format!("set {last} to {round}")),
                LimitChange::Add(0) => {}
                LimitChange::Add(rounds @ ..0) => lines.push(format!("decrease {last} by {}", rounds.saturating_neg())),
                LimitChange::Add(rounds) => lines.push(format!("increase {last} by {rounds}")),
            }
        }

        let event = self.source.event(event);
        if let Some(selector) = &clock.selector
            && let Some(index) = clock.limit_events.iter().position(|&id| Some(id) == event)
        {
            lines.push(format!("set {selector} to {index}"));
        }
        lines
    }

    /// No effect turns the round dial, but bringing the limit nearer comes to much the same.
    pub(crate) fn skip_round(&self) -> Vec<String> {
        let mut lines = vec![self.guess("Advancing the round dial only brings the round limit nearer.")];
        let nearer = self.change_limit(LimitChange::Add(-1), Ref::default());
        if nearer.is_empty() {
            lines.extend(self.manual("Advance the round dial by 1."));
        }
        lines.extend(nearer);
        lines
    }

    pub(crate) fn countdown(&self, action: &ActionKind) -> Vec<String> {
        let ActionKind::Countdown {
            name,
            rounds,
            trigger,
            event,
            ..
        } = action
        else {
            return Vec::new();
        };

        let key = name.to_lowercase();
        if *rounds < 0 {
            let cancelled = self.clock.countdowns.iter().filter(|countdown| countdown.key == key);
            return cancelled
                .map(|countdown| format!("set {} to 0", countdown.counter))
                .collect();
        }
        let countdown = self.clock.countdown(&key, Call::new(self.source, *trigger, *event));
        Vec::from_iter(countdown.map(|countdown| format!("set {} to round + {rounds}", countdown.counter)))
    }
}
