//! The reports of a game: all of them, and those that everyone at the table may hear.
//!
//! A rule may put a token down and then conceal it. So a report about a thing that the players have not seen yet waits
//! until they next look at the table, and is dropped if the thing is not there then.

use crate::engine::frame::Frame;
use crate::engine::{Arrival, Game, GroupId, Question, Report, SkirmishEvent, Source, Status, Thing};
use crate::model::{Role, Verb};
use std::collections::{BTreeSet, VecDeque};

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Journal<'t> {
    all: Vec<Report<'t>>,
    public: Vec<Report<'t>>,
    /// The entries that have been neither published nor dropped yet.
    waiting: VecDeque<Entry<'t>>,
    /// The things that the players saw when they last looked at the table.
    pub seen: BTreeSet<Thing>,
    /// The groups that have been seen, in the order in which they came.
    pub appeared: Vec<GroupId>,
    /// For each event that is running, the height of the stack under it.
    event_depths: Vec<usize>,
    /// The heading of each open event. A heading is published, and becomes `None`, with the event's first public
    /// report.
    headings: Vec<Option<Report<'t>>>,
}

#[derive(Clone, Debug)]
enum Entry<'t> {
    Report { report: Report<'t>, was_in_sight: bool },
    EventBegins(Report<'t>),
    EventEnds,
}

impl<'t> Journal<'t> {
    /// What the players remember, without the reports.
    pub(in crate::engine) fn memory(&self) -> Self {
        Self {
            seen: self.seen.clone(),
            appeared: self.appeared.clone(),
            ..Self::default()
        }
    }

    pub(in crate::engine) fn close_events_above(&mut self, depth: usize) {
        while self.event_depths.pop_if(|own| *own > depth).is_some() {
            self.waiting.push_back(Entry::EventEnds);
        }
    }

    fn publish(&mut self, report: Report<'t>) {
        if let Some(heading) = self.headings.last_mut().and_then(Option::take) {
            self.public.push(heading);
        }
        self.public.push(report);
    }
}

impl<'t> Game<'t> {
    /// All that has happened since the last call, if the game keeps reports.
    pub(crate) fn take_reports(&mut self) -> Vec<Report<'t>> {
        self.journal
            .as_mut()
            .map(|journal| std::mem::take(&mut journal.all))
            .unwrap_or_default()
    }

    /// The reports since the last call that [`Self::public_side`] may hear. They may lag while a rule is being
    /// resolved.
    pub(crate) fn take_public_reports(&mut self) -> Vec<Report<'t>> {
        self.journal
            .as_mut()
            .map(|journal| std::mem::take(&mut journal.public))
            .unwrap_or_default()
    }

    /// The groups in the order in which the players first saw them, or `None` if the game keeps no reports.
    pub(crate) fn groups_seen(&self) -> Option<&[GroupId]> {
        self.journal.as_ref().map(|journal| journal.appeared.as_slice())
    }

    #[inline]
    pub(in crate::engine) fn report(&mut self, report: impl FnOnce(&Self) -> Report<'t>) {
        if self.journal.is_some() {
            self.record(report(self), false);
        }
    }

    /// Records a report, but leaves it out of the public reports if `is_secret` returns true.
    #[inline]
    pub(in crate::engine) fn report_unless(
        &mut self,
        is_secret: impl FnOnce(&Self) -> bool,
        report: impl FnOnce(&Self) -> Report<'t>,
    ) {
        if self.journal.is_some() {
            self.record(report(self), is_secret(self));
        }
    }

    #[inline(never)]
    fn record(&mut self, report: Report<'t>, is_secret: bool) {
        let entry = if is_secret { None } else { self.public_entry(&report) };
        let depth = self.resolving.depth();
        let Some(journal) = &mut self.journal else { return };

        if matches!(entry, Some(Entry::EventBegins(_))) {
            journal.event_depths.push(depth);
        }
        if matches!(report, Report::Fired { source, .. } if self.rule_index.rule(source.rule).is_ending()) {
            journal.close_events_above(0);
        }
        journal.waiting.extend(entry);
        journal.all.push(report);
    }

    fn public_entry(&self, report: &Report<'t>) -> Option<Entry<'t>> {
        let report = match *report {
            Report::Variable { variable, .. } if self.mission().variable(variable).secret => return None,
            Report::Fired { source, .. } if self.is_event(source) => return Some(Entry::EventBegins(report.clone())),
            Report::Fired { source, .. } if self.rule_index.secrecy.is_unannounced(source.rule) => return None,
            Report::Skirmish(SkirmishEvent::Draws(side, _)) => Report::Skirmish(SkirmishEvent::Draws(side, None)),
            Report::TurnsUp(_) => return None,
            _ => report.clone(),
        };

        // Whoever was looking at a thing sees it go.
        let vanishes = matches!(report, Report::Altered(_, Verb::Conceal));
        let side = self.public_side();
        let was_in_sight = vanishes
            || self
                .subjects_of(&report)
                .into_iter()
                .all(|thing| self.can_see(side, thing));
        Some(Entry::Report { report, was_in_sight })
    }

    fn is_event(&self, source: Source) -> bool {
        matches!(self.rule_index.rule(source.rule).role, Role::Event)
    }

    /// Passes on the waiting reports that the players may hear. It is called whenever the game stops.
    pub(in crate::engine) fn publish_reports(&mut self) {
        let Some(mut journal) = self.journal.take() else { return };
        let side = self.public_side();
        let is_looking = self.are_players_looking();

        while let Some(entry) = journal.waiting.pop_front() {
            match entry {
                Entry::EventBegins(heading) => journal.headings.push(Some(heading)),
                Entry::EventEnds => {
                    journal.headings.pop();
                }
                Entry::Report { report, was_in_sight } => {
                    let subjects = self.subjects_of(&report);
                    if !is_looking && subjects.iter().any(|thing| !journal.seen.contains(thing)) {
                        journal.waiting.push_front(Entry::Report { report, was_in_sight });
                        break;
                    }
                    let is_known =
                        |&thing: &Thing| self.can_see(side, thing) || was_in_sight && journal.seen.contains(&thing);
                    if subjects.iter().all(is_known) {
                        journal.publish(report);
                    }
                }
            }
        }

        if is_looking {
            self.look_at_table(&mut journal);
        }
        self.journal = Some(journal);
    }

    pub(in crate::engine) fn look_at_table(&self, journal: &mut Journal) {
        let map = &self.mission().map;
        let side = self.public_side();
        let figures = self.figure_ids().map(Thing::Figure);
        let things = figures
            .chain(map.object_ids().map(Thing::Object))
            .chain(map.tile_ids().map(Thing::Tile));
        journal.seen = things.filter(|&thing| self.can_see(side, thing)).collect();

        for group in self.group_ids() {
            let has_come = |&id| self.figure(id).status != Status::Reserve && journal.seen.contains(&id.into());
            let is_enlisted = self.group(group).arrival == Arrival::Party;
            if (is_enlisted || self.group(group).figures.iter().any(has_come)) && !journal.appeared.contains(&group) {
                journal.appeared.push(group);
            }
        }
    }

    /// Whether the players look at the table now. They look whenever they have a real choice or dice are rolled, and
    /// once the mission's rules have finished.
    fn are_players_looking(&self) -> bool {
        let Some(decision) = self.decision() else { return true };
        let has_choice = matches!(decision.question, Question::Turn(_)) || self.resolving.offers().len() > 1;
        if decision.side == Some(self.public_side()) && has_choice || !self.resolving.rolls().is_empty() {
            return true;
        }

        let is_missions = |source: Option<Source>| source.is_none_or(|it| self.rule_index.card_of(it.rule).is_none());
        !self.resolving.frames().iter().any(|frame| match frame {
            Frame::Effects(_, scope) | Frame::Choose { scope, .. } | Frame::Pick { scope, .. } => {
                is_missions(scope.source)
            }
            Frame::Fire(firing) => is_missions(Some(firing.source)),
            Frame::Setup(_) => true,
            Frame::Place { thing, .. } => self.is_first_of_group(*thing),
            _ => false,
        })
    }

    /// Whether the thing is a figure whose group has no figure fielded yet. The announcement of a group waits until its
    /// first figure is put down.
    fn is_first_of_group(&self, thing: Thing) -> bool {
        let Some(id) = thing.figure() else { return false };
        let members = &self.group(self.figure(id).group).figures;
        self.skirmish.is_none() && members.iter().all(|&member| !self.figure(member).is_fielded())
    }

    /// The things whose presence a report gives away.
    fn subjects_of(&self, report: &Report) -> Vec<Thing> {
        match *report {
            Report::Steps { thing, .. }
            | Report::Placed { thing, .. }
            | Report::Strained { thing, .. }
            | Report::NoRoom(thing)
            | Report::Redirected(thing)
            | Report::Suffers { thing, .. }
            | Report::Recovers { thing, .. }
            | Report::Joins(thing, _)
            | Report::Altered(thing, _)
            | Report::Attackable { thing, .. }
            | Report::Retrievable(thing)
            | Report::Granted(thing, _)
            | Report::Token { holder: thing, .. }
            | Report::Variable { owner: Some(thing), .. } => vec![thing],

            Report::GainsMovement { figure, .. }
            | Report::Allowance { figure, .. }
            | Report::TurnsCard { figure, .. }
            | Report::Tests { figure, .. }
            | Report::Condition { figure, .. }
            | Report::Defeated { figure, .. }
            | Report::Escapes(figure)
            | Report::Commandeers(_, figure)
            | Report::Draws(figure, _) => vec![figure.into()],

            Report::Marker { space, .. } => vec![Thing::Space(space)],
            Report::Locks { door: object, .. } | Report::Claimed(object, _) => vec![object.into()],
            Report::Carries { figure, object, .. } => vec![figure.into(), object.into()],
            Report::Attacks { attacker, target, .. } => vec![attacker.into(), target],
            Report::Fired { source, .. } => source.bearer.map(Thing::Figure).into_iter().collect(),

            Report::Deploys(group) | Report::Reinforces(group) | Report::Attached(group, _) => {
                let members = self.group(group).figures.iter().map(|&id| Thing::Figure(id));
                let in_sight = members.clone().find(|&thing| self.in_play(thing));
                in_sight.or(members.clone().next()).into_iter().collect()
            }

            Report::Say(..)
            | Report::Manual(..)
            | Report::RoundStarts(_)
            | Report::RoundAdvanced(_)
            | Report::Passes(_)
            | Report::StatusPhase
            | Report::Threat { .. }
            | Report::Exhausts(_)
            | Report::ReadiesCard(_)
            | Report::Turned { .. }
            | Report::Variable { owner: None, .. }
            | Report::Chose { .. }
            | Report::Activates(_)
            | Report::ExtraActivation(_)
            | Report::Rests(_)
            | Report::Rolled(_)
            | Report::Rerolled { .. }
            | Report::TurnsUp(_)
            | Report::SpendsSurge(_)
            | Report::CatchesBreath
            | Report::AttackResult { .. }
            | Report::TestResult { .. }
            | Report::Cancelled(_)
            | Report::Hand { .. }
            | Report::Awarded(_)
            | Report::Skirmish(_)
            | Report::Ended(_) => Vec::new(),
        }
    }
}
