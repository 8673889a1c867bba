//! What can never happen: the `unreachable-…` findings, `unused-reserve` and `too-few-rounds`.
//!
//! One cause gives one finding. What only waits on a dead rule becomes a note on that rule's finding.

use super::clock;
use super::dead_rules::{DeadRules, WhyDead, is_a_backstop};
use super::withdrawal::wanting_hero;
use crate::check::analysis::{Analysis, Fact, FigureGroupId, Need, Origin, Thing, Visit};
use crate::check::explaining::{Blame, Chain, Explainer, names};
use crate::finding::{Finding, Kind};
use crate::model::{Deck, Mission, Role, Rule, RuleId, SetupGroup};
use crate::words;
use std::collections::{BTreeMap, HashSet};

/// The most findings that are given reasons, since each explanation may cross the whole map.
const MOST_EXPLAINED: usize = 200;
const MOST_NOTES: usize = 8;

/// Reports what can never happen. With `map_is_faulty`, findings that may only follow from that fault are left out.
pub(super) fn check(analysis: &Analysis, dead: &DeadRules, map_is_faulty: bool) -> Vec<Finding> {
    let reserves: Vec<_> = analysis
        .prescan
        .group_ids()
        .filter_map(|id| unused_reserve(analysis, id))
        .collect();
    let visits = if map_is_faulty {
        Vec::new()
    } else {
        impossible_visits(analysis)
    };
    let goals = dead
        .unmet()
        .map(|id| analysis.need(Fact::Fires(id)))
        .chain(reserves.iter().map(|reserve| reserve.in_play))
        .chain(visits.iter().map(|visit| visit.need));

    let mut reporter = Reporter {
        analysis,
        map_is_faulty,
        blame: Blame::new(analysis, goals),
        explainer: Explainer::new(analysis),
        explained: 0,
        consequences: BTreeMap::new(),
        out_of_reach: HashSet::new(),
        findings: Vec::new(),
    };
    reporter.note_rules_that_wait_on_others(dead);
    for reserve in &reserves {
        reporter.report_reserve(reserve);
    }
    reporter.report_rules(dead);
    for visit in visits {
        reporter.report_object(visit);
    }
    reporter.findings
}

struct Reporter<'a> {
    analysis: &'a Analysis<'a>,
    map_is_faulty: bool,
    blame: Blame,
    explainer: Explainer<'a>,
    /// How many findings have asked for a chain of reasons.
    explained: usize,
    /// For each dead rule, notes on what else never happens because of it.
    consequences: BTreeMap<RuleId, Vec<String>>,
    /// What a rule's finding has already shown to be out of reach.
    out_of_reach: HashSet<Thing>,
    findings: Vec<Finding>,
}

impl Reporter<'_> {
    /// The rule that is at fault for a dead one, which may be that rule itself.
    fn culprit(&self, id: RuleId) -> RuleId {
        self.blame.culprit(self.analysis.need(Fact::Fires(id))).unwrap_or(id)
    }

    fn explain(&mut self, goal: Need) -> Chain {
        self.explained += 1;
        if self.explained > MOST_EXPLAINED {
            return Chain::default();
        }
        self.explainer.chain(&self.blame, goal)
    }

    fn note_rules_that_wait_on_others(&mut self, dead: &DeadRules) {
        for id in dead.unmet() {
            let rule = self.analysis.mission.rule(id);
            let culprit = self.culprit(id);
            if culprit != id && !rule.nested {
                let (_, message) = kind_and_message(rule);
                self.consequences
                    .entry(culprit)
                    .or_default()
                    .push(format!("so {message}"));
            }
        }
    }

    fn report_reserve(&mut self, reserve: &UnusedReserve) {
        let mission = self.analysis.mission;
        let group = names::setup_group_in_words(mission, reserve.setup_group);
        if let Some(culprit) = self.blame.culprit(reserve.in_play) {
            self.consequences
                .entry(culprit)
                .or_default()
                .push(format!("so {group} is never deployed"));
            return;
        }

        let finding = Kind::UnusedReserve
            .at(
                reserve.setup_group.span,
                format!("{group} is reserved, but never deployed"),
            )
            .about(names::of_setup_group(mission, reserve.setup_group));
        let chain = self.explain(reserve.in_play);
        self.findings.push(with_reasons(finding, &chain));
    }

    fn report_rules(&mut self, dead: &DeadRules) {
        let analysis = self.analysis;
        // A skirmish can always be won by its own rules.
        let cannot_win = !analysis.mission.has_armies && analysis.rebel_wins().all(|id| dead.contains(id));
        let mut prevent_a_win = HashSet::new();
        let mut late_win = None;
        if cannot_win {
            prevent_a_win.extend(analysis.rebel_wins().map(|id| self.culprit(id)));
            late_win = analysis
                .first_win(&analysis.timeline)
                .filter(|win| win.time > analysis.last_moment());
        }

        for (id, why) in dead.iter() {
            if why == WhyDead::Unmet {
                if self.culprit(id) != id {
                    continue;
                }
                if let Some(win) = late_win
                    && self.culprit(win.ending) == id
                    && let Some(finding) = clock::too_few_rounds(analysis, win)
                {
                    self.findings.push(finding);
                    continue;
                }
            }

            // A rule that only the order of events keeps from firing spoils no game, unless it was the way to win.
            let is_forestalled = why == WhyDead::Unmet
                && analysis.is_met_by_graph(analysis.need(Fact::Fires(id)))
                && !prevent_a_win.contains(&id);
            if is_forestalled && (cannot_win || is_a_backstop(analysis, id)) {
                continue;
            }

            let Some(mut finding) = self.dead_rule(id, why, prevent_a_win.contains(&id)) else {
                continue;
            };
            if is_forestalled {
                finding = finding.warning();
            }
            finding.notes = abridged(self.consequences.remove(&id).unwrap_or_default());
            if prevent_a_win.contains(&id) {
                finding.notes.push("so the Rebels cannot win".to_owned());
            }
            self.findings.push(finding);
        }
    }

    /// The finding for a dead rule. Returns `None` if a fault in the map may be the cause.
    fn dead_rule(&mut self, id: RuleId, why: WhyDead, prevents_a_win: bool) -> Option<Finding> {
        let mission = self.analysis.mission;
        let rule = mission.rule(id);
        let (kind, message) = kind_and_message(rule);
        let finding = kind
            .at(rule.head, message)
            .about(names::subject(rule))
            .label("this never happens");

        if let WhyDead::ShadowedBy(earlier) = why {
            let reason = "this ending has the same trigger and no guard, so it always comes first";
            let help = "put the ending that has a guard first, and give the two guards that cannot both hold";
            return Some(finding.because(mission.rule(earlier).head, reason).help(help));
        }

        let chain = self.explain(self.analysis.need(Fact::Fires(id)));
        if self.map_is_faulty && chain.involves_map {
            return None;
        }
        self.out_of_reach.extend(&chain.out_of_reach);
        let finding = with_any_ban(with_reasons(finding, &chain), mission, rule);
        Some(if chain.involves_restriction && !prevents_a_win {
            finding.warning()
        } else {
            finding
        })
    }

    fn report_object(&mut self, visit: Visit) {
        if self.blame.culprit(visit.need).is_some() || self.out_of_reach.contains(&Thing::Object(visit.object)) {
            return;
        }

        let map = &self.analysis.mission.map;
        let object = map.object(visit.object);
        let name = names::of_object(object);
        let at = map.board.grid.coord(object.spaces[0]);
        let finding = Kind::UnreachableObject.at(object.span, format!("no figure can get to the {name} at {at}"));
        let chain = self.explain(visit.need);
        self.findings.push(with_reasons(finding.about(name), &chain));
    }
}

/// A reserved group that never reaches the map.
struct UnusedReserve<'m> {
    setup_group: &'m SetupGroup,
    in_play: Need,
}

fn unused_reserve<'m>(analysis: &Analysis<'m>, id: FigureGroupId) -> Option<UnusedReserve<'m>> {
    let Origin::SetupGroup(index) = analysis.prescan.group(id).origin else {
        return None;
    };
    let setup_group = &analysis.mission.setup.groups[index];
    let in_play = analysis.need(Fact::InPlay(Thing::Group(id)));
    let is_unused = setup_group.positions.is_none() && !analysis.is_met_in_time(in_play);
    is_unused.then_some(UnusedReserve { setup_group, in_play })
}

/// The objects that nobody can get to. One that can be shot at or watched has its use, so it is left out.
fn impossible_visits(analysis: &Analysis) -> Vec<Visit> {
    let is_impossible = |visit: &Visit| {
        let thing = Thing::Object(visit.object);
        !analysis.is_met_in_time(visit.need)
            && !analysis.can(Fact::Damaged(thing))
            && !analysis.observations.watched_by_neutrals.contains(&thing)
    };
    analysis
        .observations
        .visits
        .iter()
        .copied()
        .filter(is_impossible)
        .collect()
}

/// The kind of finding that a dead rule gets, and its message.
fn kind_and_message(rule: &Rule) -> (Kind, String) {
    let (kind, fate) = match rule.role {
        Role::Ending(_) => (Kind::UnreachableEnding, "can never be reached"),
        Role::Interaction { .. } | Role::Action { .. } => (Kind::UnreachableInteraction, "can never be used"),
        Role::Standing { .. } => (Kind::UnreachableEvent, "is never in force"),
        Role::Rule | Role::Event | Role::Ability | Role::NextTime | Role::Until => {
            (Kind::UnreachableEvent, "can never fire")
        }
    };
    (kind, format!("{} {fate}", names::of_rule(rule)))
}

fn with_reasons(mut finding: Finding, chain: &Chain) -> Finding {
    for reason in &chain.reasons {
        finding = if reason.span == finding.span {
            finding.label(&reason.text)
        } else {
            finding.because(reason.span, &reason.text)
        };
    }
    finding.help(chain.remedy().unwrap_or("change what it waits for, or remove it"))
}

/// The graph has no need for a hero who is banned, and so no reason to give.
fn with_any_ban(mut finding: Finding, mission: &Mission, rule: &Rule) -> Finding {
    for &card in &mission.setup.banned {
        let is_wanted = || wanting_hero(mission, card).iter().any(|&span| rule.span.contains(span));
        if mission.card(card).deck == Deck::Hero && is_wanted() {
            let name = &mission.card(card).name;
            finding = finding.help(format!(
                "the set-up bans {name}, so name another hero or take the ban away"
            ));
        }
    }
    finding
}

fn abridged(mut notes: Vec<String>) -> Vec<String> {
    if notes.len() > MOST_NOTES {
        let rest = notes.split_off(MOST_NOTES - 1);
        notes.push(format!(
            "and {} can never happen",
            words::count(rest.len(), "other thing")
        ));
    }
    notes
}
