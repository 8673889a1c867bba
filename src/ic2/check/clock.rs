//! A last round that may pass with the mission still going: `no-round-limit`.
//!
//! Many missions have no clock by design, so only one that was meant to end the mission, and may not, is reported.

use super::analysis::links::{LinkEffect, Origin, Via};
use super::sequels::{ANY_WAY, Node, Sequels, Way};
use super::warn;
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{ActionKind, Event, EventId, Management, TriggerId, When};
use foldhash::{HashMap, HashSet};

/// What an event that the rounds bring on does to end the mission.
enum Verdict {
    /// It ends the mission in one particular round.
    LastRound(EventId),
    /// It may end the mission in some way that is not judged, such as by counting the rounds.
    Trusted,
    Flawed(Finding),
    NoClock,
}

struct Clocks<'s, 'r, 'm> {
    sequels: &'s Sequels<'r, 'm>,
    /// What ends the mission with no further condition.
    ends: HashSet<Node>,
    may_end: HashSet<Node>,
    /// The counters for which some ending is ready whatever their value.
    covered: HashSet<TriggerId>,
}

pub(super) fn check(sequels: &Sequels) -> Option<Finding> {
    let clocks = Clocks::of(sequels)?;
    let mut last_rounds = Vec::new();
    let mut flaw = None;
    for verdict in clocks.verdicts() {
        match verdict {
            Verdict::Trusted => return None,
            Verdict::LastRound(event) => last_rounds.push(event),
            Verdict::Flawed(finding) => flaw = flaw.or(Some(finding)),
            Verdict::NoClock => {}
        }
    }

    last_rounds.dedup();
    match last_rounds.as_slice() {
        [] => flaw,
        [only] => clocks.skipped(*only),
        _ => None,
    }
}

fn is_one_round(when: &When) -> bool {
    matches!(when, When::StartOfRound(_) | When::EndOfRound(_))
}

fn is_each_round(when: &When) -> bool {
    matches!(when, When::StartOfEachRound | When::EndOfEachRound)
}

fn has_condition(event: &Event, fits: fn(&When) -> bool) -> bool {
    event.conditions.iter().any(|condition| fits(&condition.when))
}

fn flawed(event: &Event, why: &str) -> Finding {
    let message = format!("the mission may outlast its clock, \"{}\"", event.name.text);
    warn(Kind::NoRoundLimit, event.name.span, &event.name, message).label(why)
}

impl<'s, 'r, 'm> Clocks<'s, 'r, 'm> {
    /// Returns `None` for a mission that cannot end at all, which is `no-ending`.
    fn of(sequels: &'s Sequels<'r, 'm>) -> Option<Self> {
        let endings = sequels.endings();
        if endings.is_empty() {
            return None;
        }

        let ends = sequels.leading_to(&endings, &[Way::Direct, Way::Choice])?;
        Some(Self {
            sequels,
            may_end: sequels.leading_to(&endings, ANY_WAY)?,
            covered: covered(sequels, &ends),
            ends,
        })
    }

    fn verdicts(&self) -> Vec<Verdict> {
        let reach = self.sequels.reach;
        let mut verdicts = vec![self.idle_limit()];

        let mut limit_events = HashSet::default();
        for link in reach.followed() {
            let Some(target) = self.sequels.target(link) else {
                continue;
            };
            match (link.via, target) {
                (Via::RoundLimit, Node::Happening(Origin::Event(id))) if limit_events.insert(id) => {
                    verdicts.push(self.limit_event(id));
                }
                (Via::Countdown, _) if self.may_end.contains(&target) => verdicts.push(Verdict::Trusted),
                _ => {}
            }
        }

        for (id, event) in reach.mission.each_event().filter(|&(id, _)| reach.runs(id)) {
            verdicts.push(self.timed_event(id, event));
        }
        verdicts
    }

    /// A round limit that calls no event.
    fn idle_limit(&self) -> Verdict {
        let properties = &self.sequels.reach.mission.properties;
        let event = properties.round_limit_event;
        let Some(limit) = properties.round_limit.filter(|&limit| limit > 0 && !event.is_set()) else {
            return Verdict::NoClock;
        };

        let message = format!("the mission goes on past its limit of {limit} rounds");
        let finding = warn(Kind::NoRoundLimit, event.span, &properties.name, message)
            .label("the limit calls no event, and ends nothing by itself")
            .help("choose an event that ends the mission as `roundLimitEvent`");
        Verdict::Flawed(finding)
    }

    fn limit_event(&self, id: EventId) -> Verdict {
        let reach = self.sequels.reach;
        let event = &reach.mission[id];
        if !reach.runs(id) {
            return Verdict::NoClock;
        }
        if !self.may_end.contains(&Node::event(id)) {
            let finding = flawed(event, "the round limit calls this, and it leads to no ending");
            return Verdict::Flawed(finding.help("give it a Mission Management action that ends the mission"));
        }

        if event.is_deferred {
            let why = "the round limit only sets this aside, after the last test of such events in that round";
            return Verdict::Flawed(flawed(event, why).help("switch `isEndOfCurrentRound` off"));
        }
        if self.is_spent_early(id) {
            let why = "this runs only once, and can be used up before the round limit calls it";
            return Verdict::Flawed(
                flawed(event, why).help("make it repeatable, or give the limit an event of its own"),
            );
        }

        if self.ends.contains(&Node::event(id)) {
            return Verdict::LastRound(id);
        }
        self.handover(id).map_or(Verdict::Trusted, Verdict::Flawed)
    }

    /// Whether a button can run the event, once and for all, and the players can then keep the mission going.
    fn is_spent_early(&self, id: EventId) -> bool {
        let reach = self.sequels.reach;
        if reach.repeatable[id.index()] {
            return false;
        }

        let Some(results) = self.sequels.following(&[Node::event(id)], &[Way::Direct]) else {
            return false;
        };
        let mut edges = results.iter().flat_map(|&node| self.sequels.next(node));
        let ends_by_itself = results.iter().any(|&node| match node {
            Node::Happening(Origin::Event(event)) => reach.mission[event].actions.iter().any(|it| it.ends_mission()),
            _ => false,
        });
        if ends_by_itself || !edges.any(|&(node, way)| way == Way::Choice && !self.may_end.contains(&node)) {
            return false;
        }

        let causes = self.sequels.leading_to(&[Node::event(id)], ANY_WAY);
        causes.is_some_and(|causes| causes.iter().any(|node| matches!(node, Node::Press(..))))
    }

    /// The event only changes a counter, and the one ending that waits for that wants more.
    fn handover(&self, id: EventId) -> Option<Finding> {
        let reach = self.sequels.reach;
        let links = &reach.links.all[reach.links.leaving(Origin::Event(id))];
        let mut changes = links.iter().filter_map(|link| match link.effect {
            LinkEffect::Change(change) => Some((reach.mission.trigger(link.target)?, change)),
            _ => None,
        });

        // Several changes are a branch, whose ways may between them leave nothing out.
        let (trigger, change) = changes.next()?;
        let value = Node::Value(trigger, self.sequels.first_value(trigger, change));
        let (None, &[(waiter @ Node::Happening(Origin::Event(ending)), _)]) =
            (changes.next(), self.sequels.next(value))
        else {
            return None;
        };
        if !self.ends.contains(&waiter) {
            return None;
        }

        self.sequels.spend(reach.mission[ending].waits.len())?;
        let string = self.further_condition(&reach.mission[ending], Some(trigger))?;
        let why = format!("it leaves the end to \"{}\"", reach.mission[ending].name.text);
        let finding = flawed(&reach.mission[id], &why).because(string, "which also needs this");
        Some(finding.help("switch that event's `behaviorAll` off, so that any one condition will do"))
    }

    fn timed_event(&self, id: EventId, event: &Event) -> Verdict {
        let is_timed = has_condition(event, is_one_round);
        if !self.may_end.contains(&Node::event(id)) || !is_timed && !has_condition(event, is_each_round) {
            return Verdict::NoClock;
        }

        let ends = self.ends.contains(&Node::event(id));
        match self.further_condition(event, None) {
            None if ends && is_timed => Verdict::LastRound(id),
            Some(string) if ends && is_timed => {
                let finding = flawed(event, "its round comes only once")
                    .because(string, "and it ends nothing unless this holds just then")
                    .help("switch `behaviorAll` off if any one condition will do, or add an ending for the other case");
                Verdict::Flawed(finding)
            }
            Some(_) if ends || is_timed => Verdict::NoClock,
            _ => Verdict::Trusted,
        }
    }

    /// A condition besides the round and the `given` counter that the event needs, and that may be false.
    fn further_condition(&self, event: &Event, given: Option<TriggerId>) -> Option<Span> {
        if !event.needs_all {
            return None;
        }

        for condition in &event.conditions {
            if !is_one_round(&condition.when) && !is_each_round(&condition.when) {
                return Some(condition.span);
            }
        }
        for wait in &event.waits {
            let trigger = self.sequels.reach.mission.trigger(wait.trigger);
            if trigger != given && trigger.is_some_and(|trigger| !self.covered.contains(&trigger)) {
                return Some(wait.span);
            }
        }
        None
    }

    /// The app wants the round to equal the last one, so an action that advances the round can step over it.
    fn skipped(&self, clock: EventId) -> Option<Finding> {
        let reach = self.sequels.reach;
        let mission = reach.mission;
        let start = mission.event(mission.properties.starting_event);
        for (id, event) in mission.each_event() {
            let has_known_round = Some(id) == start || has_condition(event, is_one_round);
            if !reach.runs(id) || has_known_round || self.ends.contains(&Node::event(id)) {
                continue;
            }

            for action in &event.actions {
                if matches!(action.kind, ActionKind::Manage(Management { next_round: true, .. })) {
                    let finding = flawed(&mission[clock], "this waits for exactly one round")
                        .because(action.span, "and this advances the round, with no end or start of one")
                        .help("lower the round limit instead, or also end the mission in the round after");
                    return Some(finding);
                }
            }
        }
        None
    }
}

/// The counters whose every value some ending waits for. Two will do for one with more, since the analysis overcounts.
fn covered(sequels: &Sequels, ends: &HashSet<Node>) -> HashSet<TriggerId> {
    let reach = sequels.reach;
    let mut awaited = HashMap::<TriggerId, HashSet<i64>>::default();
    for (_, event) in reach
        .mission
        .each_event()
        .filter(|&(id, _)| ends.contains(&Node::event(id)))
    {
        for wait in &event.waits {
            if let Some(trigger) = reach.mission.trigger(wait.trigger) {
                awaited.entry(trigger).or_default().insert(wait.value.into());
            }
        }
    }

    awaited.retain(|trigger, awaited| match reach.values[trigger.index()].all() {
        Some(values) if values.len() <= 2 => values.iter().all(|value| awaited.contains(value)),
        _ => awaited.len() > 1,
    });
    awaited.into_keys().collect()
}
