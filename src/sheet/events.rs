//! Events, endings and rewards, none of which is on the Rebels' copy.

use super::Sheet;
use super::elements::{inline, list, section};
use crate::model::{Detail, Role, Rule, RuleId, Timing, Trigger};
use crate::wording::{Item, Phrase, phrase};
use maud::{Markup, html};

/// A point on the mission's clock. The start of the mission is the start of round 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ClockTime {
    round: i32,
    is_at_end: bool,
}

/// The first time at which the clock alone sets the rule off.
fn clock_time(rule: &Rule) -> Option<ClockTime> {
    let moments = rule.triggers.iter().filter_map(Trigger::moment);
    let times = moments.filter_map(|moment| {
        let round = match moment.detail {
            Detail::Round(round) => round,
            _ if moment.timing == Timing::MissionStarts => 0,
            _ => return None,
        };
        let is_at_end = moment.timing == Timing::RoundEnds;
        Some(ClockTime { round, is_at_end })
    });
    times.min()
}

impl Sheet<'_> {
    /// One line for each event and then each ending. What the clock brings comes first, in its order.
    pub(super) fn event_summary(&self) -> Markup {
        let mut ids = self.imperial_rules(|role| matches!(role, Role::Event | Role::Ending(_)));
        ids.sort_by_key(|&id| {
            let rule = self.mission.rule(id);
            let time = clock_time(rule);
            (rule.is_ending(), time.is_none(), time)
        });

        let line = |id: RuleId| {
            let rule = self.mission.rule(id);
            let occasion = self.wording.occasion(id).capitalised();
            let ends = rule.is_ending().then_some("End of Mission, ");
            phrase!("{}: {}{}", occasion, ends, Phrase::label(&rule.title))
        };
        let body = html! {
            @if !ids.is_empty() {
                ul { @for &id in &ids { li { (inline(&line(id))) } } }
            }
        };
        section("box", "Event Summary", &body)
    }

    pub(super) fn events(&self) -> Markup {
        html! {
            @for id in self.imperial_rules(|role| matches!(role, Role::Event)) {
                (section("short", &self.mission.rule(id).title, &self.cause_and_effects(id)))
            }
        }
    }

    pub(super) fn endings(&self) -> Markup {
        let body = html! {
            @for id in self.imperial_rules(|role| matches!(role, Role::Ending(_))) {
                @let rule = self.mission.rule(id);
                div.short {
                    h3 { (rule.title) @if rule.secret { " " small { "(secret)" } } }
                    (self.cause_and_effects(id))
                }
            }
        };
        section("long", "End of Mission", &body)
    }

    pub(super) fn rewards(&self) -> Markup {
        if !self.shows_secrets() {
            return html! {};
        }
        let items = self.wording.block(&self.mission.rewards);
        section("short", "Additional Rewards", &list(&items))
    }

    fn imperial_rules(&self, fits: impl Fn(&Role) -> bool) -> Vec<RuleId> {
        self.rules(|rule| self.shows_secrets() && fits(&rule.role))
    }

    fn cause_and_effects(&self, id: RuleId) -> Markup {
        let mut items = self.wording.consequences(id);
        let started = self.later.started_by(Some(id), &self.wording);
        if !started.is_empty() {
            items.push(Item::period(phrase!("from now on"), started));
        }
        html! {
            p.when { (inline(&self.wording.occasion(id).capitalised())) ":" }
            (list(&items))
        }
    }
}
