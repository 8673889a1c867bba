//! Turns a syntax tree and the content packs into the typed model: it resolves names, checks types and lays the map.
//!
//! [`mission`] says in which order a file is read. Each other module adds to [`Compiler`] the methods for one part of
//! the language. A method fails at the first fault in its piece of the file, and [`Compiler::attempt`] reports that
//! and goes on with the next piece.

mod cards;
mod effects;
mod error;
mod expressions;
mod labels;
mod literals;
mod map;
mod mission;
mod names;
mod playtests;
mod references;
mod rules;
mod setup;
mod skirmish;

pub(crate) use cards::library::{CompiledCards, Library};
pub(crate) use cards::{Grade, find_cards, find_for_mode};
pub(crate) use map::{ACTIVE_POINT, salvage_map};
pub(crate) use mission::{Compiled, compile, compile_with_references};
pub(crate) use names::reserved_as;
pub(crate) use references::{Declared, Namespace, Reference, References};

use crate::finding::{Finding, Span};
use crate::ids::Bits;
use crate::model::{Card, CardId, Catalog, Map, OwnCard, RuleId, Sort, Timing, Variable};
use error::{Error, Result};
use labels::LabelBook;
use literals::{amount, bounded, integer, too_many, worded};
use names::{Local, Names};
use references::Recorder;
use rules::book::RuleBook;

/// The state of one compilation: of a mission, or of one card's abilities.
struct Compiler<'c> {
    catalog: &'c Catalog,
    /// The map, once it is laid. A card from a pack has none.
    map: Option<Map>,
    /// Part of the map could not be read, so a space that seems to be missing may not be.
    map_is_partial: bool,
    /// `None` for a card from a pack, which may turn up in either mode.
    is_skirmish: Option<bool>,
    own_cards: Vec<OwnCard>,
    /// Where each of `own_cards` has its name.
    own_card_spans: Vec<Span>,
    /// For each of `own_cards`, the index of the one that it is `like`, if that is another of them.
    own_card_models: Vec<Option<usize>>,
    /// The card whose rules are being compiled.
    current_card: Option<CardId>,
    names: Names,
    labels: LabelBook,
    variables: Vec<Variable>,
    group_names: Vec<String>,
    book: RuleBook,
    /// Whether some set has been narrowed by a number.
    has_measures: bool,
    /// The `text` lines of blocks, for the sheet, each with the span of the effect or rule that it describes.
    captions: Vec<(Span, crate::model::Text)>,
    scope: Scope,
    /// The title or name of the item being compiled, which its findings are about.
    subject: String,
    findings: Vec<Finding>,
    recorder: Recorder,
}

/// What the words that depend on their surroundings mean at this point.
#[derive(Clone, Default)]
struct Scope {
    /// What `actor` and `target` can be. Each is empty where nothing binds it.
    actor: Bits<Sort>,
    target: Bits<Sort>,
    /// The event around this point, if others trigger it and so may pass `actor` and `target` on.
    callee: Option<RuleId>,
    locals: Vec<Local>,
    in_card: bool,
    /// Inside `for each player`.
    has_player: bool,
    in_playtest: bool,
    in_roll_block: bool,
    in_test_block: bool,
    /// An attack or a test is in progress.
    in_roll: bool,
    /// Something is about to happen that `cancel` or `redirect` could stop.
    can_cancel: bool,
    /// The moments that can set off the rule around this point. It is empty if they are not known.
    moments: Bits<Timing>,
    /// The roll in progress is known to be an attribute test.
    roll_is_a_test: bool,
}

impl<'c> Compiler<'c> {
    fn new(catalog: &'c Catalog) -> Self {
        Self {
            catalog,
            map: None,
            map_is_partial: false,
            is_skirmish: None,
            own_cards: Vec::new(),
            own_card_spans: Vec::new(),
            own_card_models: Vec::new(),
            current_card: None,
            names: Names::default(),
            labels: LabelBook::after(&catalog.labels),
            variables: Vec::new(),
            group_names: Vec::new(),
            book: RuleBook::default(),
            has_measures: false,
            captions: Vec::new(),
            scope: Scope::default(),
            subject: String::new(),
            findings: Vec::new(),
            recorder: Recorder::default(),
        }
    }

    fn report(&mut self, mut finding: Finding) {
        if finding.subject.is_empty() {
            finding.subject.clone_from(&self.subject);
        }
        self.findings.push(finding);
    }

    /// Runs `step`. If it fails, its finding is reported and `None` is returned, so that compiling can go on.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        match step(self) {
            Ok(value) => return Some(value),
            Err(Error::Finding(finding)) => self.report(finding),
            Err(Error::AlreadyReported) => {}
        }
        None
    }

    /// Runs `step`, then forgets what it bound.
    fn scoped<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = step(self);
        self.scope = outer;
        result
    }

    fn card(&self, id: CardId) -> &Card {
        match id.index().checked_sub(self.catalog.cards.len()) {
            Some(own) => &self.own_cards[own].card,
            None => self.catalog.card(id),
        }
    }
}
