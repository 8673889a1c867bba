//! The state of one mission's export, which the other files of this folder add their methods to.

use super::format::Ids;
use super::package::Setting;
use super::pieces::{Piece, Pieces};
use super::program::{Bounds, CounterId, Hook, Names, Program, RoutineId, Step};
use super::prompts::{Holder, Prompt};
use super::roster::Roster;
use super::summary::Summary;
use super::{numbers, rules, text};
use crate::board::{Coord, SpaceId};
use crate::compile::Library;
use crate::engine::StartView;
use crate::finding::{Finding, Kind, Span};
use crate::ic2::CardIds;
use crate::model::{Catalog, Mission, RuleId};
use crate::project::LoadedMission;
use crate::wording::{Phrase, Wording};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// Rules are written out once for each object that they can be about, so a short mission can ask for a great deal.
const MOST_WORK: usize = 200_000;

pub(super) struct Exporter<'m> {
    pub loaded: &'m LoadedMission,
    pub mission: &'m Mission,
    /// The campaign that the mission is exported with.
    pub setting: Option<Setting<'m>>,
    pub card_ids: &'m CardIds,
    pub ids: Ids,
    /// The words for one who knows all, and for the Rebels at the start.
    pub wording: Wording<'m>,
    pub public_wording: Wording<'m>,
    pub view: &'m StartView<'m>,
    pub pieces: Pieces,
    pub roster: Roster,
    pub advances_rounds: bool,
    /// The catalogue without the project's packs, whose tiles the app does not have.
    pub stock_tiles: Arc<Catalog>,
    pub variable_bounds: Vec<Bounds>,

    pub program: Program,
    pub rule_names: Vec<String>,
    /// The rules that a condition asks about, so that the app must know when they fire.
    pub counted_rules: HashSet<RuleId>,
    /// The routine that fires a rule of the mission's top level, for each target.
    pub firings: HashMap<(RuleId, Option<Piece>), RoutineId>,
    /// The firings whose effects have yet to be written.
    pub unwritten: VecDeque<(RoutineId, RuleId, Scope<'m>)>,
    pub changed_in_set_up: Vec<CounterId>,
    pub prompts: BTreeMap<Holder, Prompt>,
    /// The spaces of each place that a text has named.
    pub places: BTreeMap<String, Vec<SpaceId>>,
    pub hidden_points: BTreeMap<String, Coord>,
    /// By group, the routine for its defeat.
    pub defeats: HashMap<usize, RoutineId>,
    pub rules_text: text::RulesText,

    pub summary: Summary,
    pub refusals: Vec<Finding>,
    work: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    SetUp,
    Play,
    Over,
}

/// Where a block stands. A name that is bound to `None` is of something that only the players can see.
#[derive(Clone)]
pub(super) struct Scope<'m> {
    pub wording: Wording<'m>,
    /// What the block's routines and counters are named after.
    pub name: String,
    pub target: Option<Piece>,
    pub locals: Vec<Option<Piece>>,
    pub phase: Phase,
    pub is_interaction: bool,
    pub is_secret: bool,
    /// Whether the block runs at most once in a game.
    pub runs_once: bool,
    /// Whether `cancel` stops an interaction, which the app then has to know.
    pub precedes_interaction: bool,
}

impl<'m> Scope<'m> {
    pub(super) fn with_local(&self, piece: Option<Piece>, name: Phrase) -> Self {
        let mut inner = self.clone();
        inner.wording = self.wording.with_local(name);
        inner.locals.push(piece);
        inner
    }
}

impl<'m> Exporter<'m> {
    pub(super) fn new(
        loaded: &'m LoadedMission,
        view: &'m StartView<'m>,
        card_ids: &'m CardIds,
        setting: Option<Setting<'m>>,
    ) -> Self {
        let mission = &loaded.mission;
        let wording = Wording::new(mission, None).noting_mentions();
        let mut names = Names::default();
        Self {
            ids: setting.map_or_else(|| Ids::new(&[&mission.title]), |it| it.ids()),
            public_wording: Wording::new(mission, Some(view)).noting_mentions(),
            pieces: Pieces::of(mission),
            roster: Roster::of(mission, card_ids),
            variable_bounds: numbers::bounds_of_variables(mission),
            rule_names: mission
                .rule_ids()
                .map(|id| names.unique(&rules::name_of(mission, &wording, id)))
                .collect(),
            counted_rules: rules::counted(mission),
            loaded,
            mission,
            setting,
            card_ids,
            wording,
            view,
            program: Program::default(),
            firings: HashMap::new(),
            unwritten: VecDeque::new(),
            changed_in_set_up: Vec::new(),
            prompts: BTreeMap::new(),
            places: BTreeMap::new(),
            hidden_points: BTreeMap::new(),
            defeats: HashMap::new(),
            advances_rounds: mission.advances_rounds(),
            stock_tiles: Arc::clone(&Library::stock().catalog),
            rules_text: text::RulesText::default(),
            summary: Summary::default(),
            refusals: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn scope(&self, name: &str, phase: Phase) -> Scope<'m> {
        Scope {
            wording: self.wording.clone(),
            name: name.to_owned(),
            target: None,
            locals: Vec::new(),
            phase,
            is_interaction: false,
            is_secret: false,
            runs_once: phase == Phase::SetUp,
            precedes_interaction: false,
        }
    }

    /// Counts work, and returns whether there has been too much to go on.
    pub(super) fn is_spent_after(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        self.work > MOST_WORK
    }

    /// Tells the map, and then the rules, that these counters may have changed.
    pub(super) fn announce(&mut self, counters: &[CounterId], scope: &Scope) -> [Step; 2] {
        let redraw = Step::Announce(counters.iter().copied().map(Hook::Redraw).collect());
        [redraw, Step::Announce(self.heard_by_rules(counters, scope))]
    }

    pub(super) fn heard_by_rules(&mut self, counters: &[CounterId], scope: &Scope) -> Vec<Hook> {
        if scope.phase == Phase::SetUp {
            self.changed_in_set_up.extend(counters);
        }
        let heard = counters.iter().filter(|_| scope.phase == Phase::Play);
        heard.copied().map(Hook::Changed).collect()
    }

    pub(super) fn refuse(&mut self, span: Span, message: &str, help: &str) {
        self.refusals.push(Kind::Limit.at(span, message).help(help));
    }
}
