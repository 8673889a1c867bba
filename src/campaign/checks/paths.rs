//! Walks every path through a campaign, to prove that each reaches a finale and that no mission is left out.

use crate::campaign::definition::outline::{Lead, Stage};
use crate::campaign::definition::possible_results::{PossibleResult, possible_results};
use crate::campaign::rules::threats::FIRST_THREAT_MISSIONS;
use crate::campaign::{Campaign, MissionId};
use crate::finding::{Finding, Kind};
use crate::model::{AgendaKind, CardColour, MissionKind};
use crate::{syntax, words};
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::Dfs;
use std::collections::{BTreeSet, HashSet};

/// A step is one mission looked at in one state.
const MOST_STEPS: usize = 2_000_000;

/// All that decides how a campaign can go on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct StoryState {
    /// How many stages have been played.
    stage: usize,
    active: BTreeSet<MissionId>,
    /// The played missions that something could still lead to. The rest are dropped, so that paths which differ only in
    /// their past meet again.
    played: BTreeSet<MissionId>,
    forced: Vec<MissionId>,
    /// A printed campaign guide names the next story mission, so it may be any.
    is_open: bool,
    side_cards_used: usize,
    /// The path depends on a condition inside some mission, which might never hold.
    is_doubtful: bool,
}

impl StoryState {
    fn unplayed(&self, ids: &[MissionId]) -> Vec<MissionId> {
        ids.iter().copied().filter(|id| !self.played.contains(id)).collect()
    }

    /// Unlocks and forces the missions that `leads` name, unless they have been played or forced already.
    fn follow(&mut self, leads: &[Lead], accepts_offers: bool) {
        for &lead in leads {
            if let Some(id) = lead.mission()
                && (self.played.contains(&id) || self.forced.contains(&id))
            {
                continue;
            }
            match lead {
                Lead::Any => self.is_open = true,
                Lead::Unlock(id) => {
                    self.active.insert(id);
                }
                Lead::Offer(_) if !accepts_offers => {}
                Lead::Force(id) | Lead::Offer(id) => self.forced.push(id),
            }
        }
    }
}

/// A mission that was played, and how it went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PathStep {
    mission: MissionId,
    /// An index into the mission's possible results.
    result: usize,
}

/// How the search came to a state.
#[derive(Clone, Copy)]
struct Arrival {
    step: PathStep,
    /// The index of the visit before this one.
    previous: usize,
}

struct Visit {
    state: StoryState,
    /// `None` if no mission has been played yet.
    arrival: Option<Arrival>,
}

/// A breadth-first search over the states of the story.
pub(super) struct PathSearch<'c> {
    campaign: &'c Campaign<'c>,
    /// The possible results of each mission, by [`MissionId`].
    possible_results: Vec<Vec<PossibleResult>>,
    leads_to: DiGraphMap<MissionId, ()>,
    /// The side missions that the side mission deck or an Agenda card can bring.
    dealt: Vec<MissionId>,
    /// The missions that an Agenda card can force.
    bought: Vec<MissionId>,
    /// The fewest cards that the side mission deck can have.
    side_cards: usize,
    visits: Vec<Visit>,
    seen: HashSet<StoryState>,
    /// The missions that some path plays.
    reached: BTreeSet<MissionId>,
    steps: usize,
}

impl<'c> PathSearch<'c> {
    pub(super) fn new(campaign: &'c Campaign<'c>) -> Self {
        let outline = campaign.outline;
        let possible_results: Vec<Vec<PossibleResult>> =
            outline.ids().map(|id| possible_results(campaign, id)).collect();
        let mut leads_to = DiGraphMap::new();
        for from in outline.ids() {
            for lead in leads(&possible_results[from.index()]) {
                let may_lead_to = |&to: &MissionId| lead.mission().is_none_or(|named| named == to);
                for to in outline.ids().filter(may_lead_to) {
                    leads_to.add_edge(from, to, ());
                }
            }
        }

        let by_agenda = |kind| {
            outline
                .ids()
                .filter(move |&id| campaign.agenda_of(id).is_some_and(|(_, agenda)| agenda.kind == kind))
        };
        let in_any_deck = |colour, most: usize| {
            let sure = campaign
                .side_cards()
                .into_iter()
                .filter(|&id| campaign.suits_everyone(id));
            sure.filter(|&id| outline.entry(id).colour == colour).count().min(most)
        };

        Self {
            dealt: campaign
                .side_cards()
                .into_iter()
                .chain(by_agenda(AgendaKind::SideMission))
                .collect(),
            bought: by_agenda(AgendaKind::ForcedMission).collect(),
            side_cards: in_any_deck(CardColour::Green, outline.rules.green_cards)
                + in_any_deck(CardColour::Gray, outline.rules.gray_cards)
                + in_any_deck(CardColour::Threat, FIRST_THREAT_MISSIONS),
            visits: vec![Visit {
                state: StoryState::default(),
                arrival: None,
            }],
            seen: HashSet::new(),
            reached: BTreeSet::new(),
            steps: 0,
            campaign,
            possible_results,
            leads_to,
        }
    }

    pub(super) fn run(mut self) -> Vec<Finding> {
        let outline = self.campaign.outline;
        let mut findings = Vec::new();
        let mut blamed = BTreeSet::new();
        let mut index = 0;
        while let Some(visit) = self.visits.get(index) {
            let state = visit.state.clone();
            if let Some(stage) = outline.stages.get(state.stage)
                && !self.visit_successors(&state, stage, index)
                && blamed.insert((state.stage, state.is_doubtful, self.culprit(index, stage)))
            {
                findings.push(self.dead_end(index, stage));
            }
            index += 1;
            self.steps += outline.missions.len();
            if self.steps > MOST_STEPS {
                let message = format!("the story has too many paths to check in the limit of {MOST_STEPS} steps");
                let limit = Kind::Limit.at(outline.head, message).about(&outline.title);
                return vec![limit.help("unlock fewer missions at a time")];
            }
        }

        findings.extend(
            outline
                .ids()
                .filter(|id| !self.reached.contains(id))
                .map(|id| self.unreachable(id)),
        );
        findings
    }

    /// Whether playing the mission can lead to another.
    fn has_leads(&self, id: MissionId) -> bool {
        leads(&self.possible_results[id.index()]).next().is_some()
    }

    /// Queues every state that can follow this one. Returns whether there is sure to be a mission to play.
    fn visit_successors(&mut self, state: &StoryState, stage: &Stage, index: usize) -> bool {
        if let Some((&id, rest)) = state.forced.split_first() {
            let after = StoryState {
                forced: rest.to_vec(),
                ..state.clone()
            };
            self.play(after, id, index);
            return true;
        }

        if state.stage > 0 {
            self.play_bought(state, index);
        }

        let outline = self.campaign.outline;
        let fitting: Vec<MissionId> = outline.ids().filter(|&id| stage.takes(outline.entry(id))).collect();
        let mut choices: Vec<MissionId> = fitting.iter().copied().filter(|id| state.active.contains(id)).collect();
        let mut after = StoryState {
            stage: state.stage + 1,
            ..state.clone()
        };
        let is_side_stage = stage.kind == MissionKind::Side;

        if is_side_stage {
            self.play_dealt(&after, index);
        } else {
            if choices.is_empty() && (state.is_open || state.stage == 0) {
                choices = state.unplayed(&fitting);
            }
            after.is_open = false;
        }

        if stage.kind == MissionKind::Story && outline.rules.story_missions_expire {
            after.active.retain(|id| !fitting.contains(id));
        }
        for &id in &choices {
            self.play(after.clone(), id, index);
        }

        let has_mission = !choices.is_empty() || is_side_stage && state.side_cards_used < self.side_cards;
        // The story goes on without a side mission, so what follows is not blamed as well.
        if !has_mission && is_side_stage && self.seen.insert(after.clone()) {
            let arrival = self.visits[index].arrival;
            self.visits.push(Visit { state: after, arrival });
        }

        let left_out = StoryState {
            stage: state.stage + 1,
            ..state.clone()
        };
        if stage.is_optional && self.seen.insert(left_out.clone()) {
            let arrival = self.visits[index].arrival;
            self.visits.push(Visit {
                state: left_out,
                arrival,
            });
        }
        has_mission || stage.is_optional
    }

    /// Visits each mission that an Agenda card could force now.
    fn play_bought(&mut self, state: &StoryState, index: usize) {
        for id in state.unplayed(&self.bought) {
            self.reached.insert(id);
            if self.has_leads(id) {
                self.play(state.clone(), id, index);
            }
        }
    }

    /// Visits each side mission that a deck could bring.
    fn play_dealt(&mut self, state: &StoryState, index: usize) {
        let dealt = state.unplayed(&self.dealt);
        self.reached.extend(&dealt);

        // Those that lead nowhere are all alike, so one stands for them.
        let (leading, plain): (Vec<_>, Vec<_>) = dealt.into_iter().partition(|&id| self.has_leads(id));
        for id in leading.into_iter().chain(plain.first().copied()) {
            let after = StoryState {
                side_cards_used: state.side_cards_used + 1,
                ..state.clone()
            };
            self.play(after, id, index);
        }
    }

    /// Queues a state for each way in which the mission can go. `from` is the index of the current visit.
    fn play(&mut self, mut before: StoryState, id: MissionId, from: usize) {
        let outline = self.campaign.outline;
        self.reached.insert(id);
        before.active.remove(&id);
        before.played.insert(id);

        for (result, way) in self.possible_results[id.index()].iter().enumerate() {
            if self.steps > MOST_STEPS {
                return;
            }

            // Each offer is taken up, or none is.
            let has_offer = way.leads.iter().any(|lead| matches!(lead, Lead::Offer(_)));
            let answers: &[bool] = if has_offer { &[true, false] } else { &[true] };
            for &accepts_offers in answers {
                let mut next = before.clone();
                next.is_doubtful |= !way.is_sure;
                if before.stage < outline.stages.len() {
                    next.follow(&way.leads, accepts_offers);
                    if way.leads.contains(&Lead::Any) {
                        let is_forced = |&id: &MissionId| outline.entry(id).kind == MissionKind::Forced;
                        self.reached.extend(outline.ids().filter(is_forced));
                    }
                }

                let size = next.active.len() + next.played.len() + next.forced.len() + way.leads.len();
                self.steps += 1 + size + self.forget(&mut next);
                if self.seen.insert(next.clone()) {
                    let step = PathStep { mission: id, result };
                    self.visits.push(Visit {
                        state: next,
                        arrival: Some(Arrival { step, previous: from }),
                    });
                }
            }
        }
    }

    /// Drops from `played` the missions that nothing can lead to any more. Returns the steps that it took.
    fn forget(&self, state: &mut StoryState) -> usize {
        if state.is_open {
            return 0;
        }
        let by_card = self.dealt.iter().chain(&self.bought).filter(|&&id| self.has_leads(id));
        let mut search = Dfs::empty(&self.leads_to);
        search
            .stack
            .extend(state.active.iter().chain(&state.forced).chain(by_card));
        let ahead: BTreeSet<MissionId> = std::iter::from_fn(|| search.next(&self.leads_to)).collect();
        state.played.retain(|id| ahead.contains(id));
        ahead.iter().map(|&id| self.leads_to.neighbors(id).count()).sum()
    }

    /// The missions played on the way to a visit, the last first.
    fn trail(&self, index: usize) -> impl Iterator<Item = PathStep> {
        let earlier = |arrival: &Arrival| self.visits[arrival.previous].arrival;
        std::iter::successors(self.visits[index].arrival, earlier).map(|arrival| arrival.step)
    }

    /// The mission to blame for a dead end: the last story mission before the stage. A side stage has none to blame.
    fn culprit(&self, index: usize, stage: &Stage) -> Option<PathStep> {
        let kind = |id| self.campaign.outline.entry(id).kind;
        let is_story = |step: &PathStep| matches!(kind(step.mission), MissionKind::Introduction | MissionKind::Story);
        self.trail(index)
            .find(is_story)
            .filter(|_| stage.kind != MissionKind::Side)
    }

    fn dead_end(&self, index: usize, stage: &Stage) -> Finding {
        let (outline, state) = (self.campaign.outline, &self.visits[index].state);
        let (kind, verb) = if state.is_doubtful {
            (Kind::PossibleDeadEnd, "may")
        } else {
            (Kind::DeadEnd, "can")
        };
        let message = format!(
            "stage {} {verb} come with no {} mission to play",
            state.stage + 1,
            stage.kind
        );

        let finding = kind.at(stage.span, message).about(&outline.title);
        let Some(culprit) = self.culprit(index, stage) else {
            return finding.help(match stage.kind {
                MissionKind::Side => format!(
                    "the side mission deck may hold as few as {}: declare more green or gray ones, of which it takes {}",
                    words::count(self.side_cards, "card"),
                    match (outline.rules.green_cards, outline.rules.gray_cards) {
                        (green, gray) if green == gray => format!("{green} each"),
                        (green, gray) => format!("{green} and {gray}"),
                    }
                ),
                kind => format!("declare one, as in `{kind} mission \"Title\"`"),
            });
        };

        let label = |step: PathStep| &self.possible_results[step.mission.index()][step.result].label;
        let mut finding = finding.because(
            outline.entry(culprit.mission).span,
            format!("after this, with {}", label(culprit)),
        );
        let told = self
            .trail(index)
            .filter(|&step| self.has_leads(step.mission) || step.mission == culprit.mission);
        let steps: Vec<String> = told
            .map(|step| format!("\"{}\" ({})", outline.entry(step.mission).title, label(step)))
            .collect();
        finding
            .notes
            .push(format!("the path: {}", words::joined(steps.iter().rev(), ", then ")));
        finding.help(format!(
            "for that outcome, `unlock` a {} mission that has not been played",
            stage.kind
        ))
    }

    fn unreachable(&self, id: MissionId) -> Finding {
        let outline = self.campaign.outline;
        let entry = outline.entry(id);
        let is_named = self
            .possible_results
            .iter()
            .any(|possible_results| leads(possible_results).any(|lead| lead.mission() == Some(id)));
        let title = syntax::escaped(&entry.title);
        let help = match entry.kind {
            _ if !self.campaign.is_in_period(id) => "its card is not of the campaign's time period".to_owned(),
            MissionKind::Forced => format!("add `force \"{title}\"` to a mission that is played before the finale"),
            kind if !outline.stages.iter().any(|stage| stage.takes(entry)) => {
                format!("no stage takes a {kind} mission")
            }
            _ if is_named => "what unlocks it is never played, or leaves no stage of its kind to come".to_owned(),
            MissionKind::Agenda => "no Agenda card has its name, and nothing unlocks it".to_owned(),
            _ => format!("add `unlock \"{title}\"` to an earlier mission"),
        };

        let message = format!("no path through the campaign plays \"{}\"", entry.title);
        Kind::UnreachableMission
            .at(entry.span, message)
            .about(&entry.title)
            .help(help)
    }
}

fn leads(possible_results: &[PossibleResult]) -> impl Iterator<Item = Lead> {
    possible_results.iter().flat_map(|way| way.leads.iter().copied())
}
