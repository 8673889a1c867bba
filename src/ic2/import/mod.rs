//! An Imperial Commander 2 mission, written out in our language. `docs/importing.md` gives the mapping.
//!
//! Every name is settled first, by the `plan` functions. The methods of [`Importer`] then write statements as text:
//! `map`, `groups` and `events` each write their part of the file, `reading` finds the rules in the prose, and `text` has
//! what they write with.

mod by_hand;
mod events;
mod flow;
mod groups;
mod map;
mod reading;
mod setup;
mod summary;
mod text;

use super::{ActionKind, EntityId, EventId, Geometry, Mission};
use crate::finding::{Finding, Kind};
use crate::model::Catalog;
use crate::syntax;
use events::{clock, counters, draws, endings, threat};
use flow::Flow;
use groups::{cards, own_cards};
use map::{pieces, tiles};
use reading::{cargo::Cargo, faults::FaultyLines, nouns::Vocabulary, passages::Passages, rules::ProseRules};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;
use summary::Summary;
use text::{names, script};

pub(crate) struct Imported {
    pub text: String,
    pub summary: Summary,
}

/// How often a mission is written again because the last draft did not compile.
const MOST_REDRAFTS: usize = 3;

/// Writes the app's mission in our language. Fails only if the mission has no map to put anything on.
pub(crate) fn import(source: &Mission, catalog: &Arc<Catalog>) -> Result<Imported, Finding> {
    let mut faulty = FaultyLines::default();
    let mut imported = draft(source, catalog, &faulty)?;
    for _ in 0..MOST_REDRAFTS {
        if !faulty.note(&imported.text, catalog) {
            break;
        }
        imported = draft(source, catalog, &faulty)?;
    }

    // A draft that cannot be formatted is still the author's best start, and `check` will point at the line.
    imported.text = syntax::format(&imported.text).unwrap_or(imported.text);
    Ok(imported)
}

fn draft(source: &Mission, catalog: &Catalog, faulty: &FaultyLines) -> Result<Imported, Finding> {
    let Some(importer) = Importer::plan(source, catalog, faulty) else {
        let properties = &source.properties;
        let finding = Kind::UnknownTile.at(properties.span, "this mission has no tile that the catalogue knows");
        return Err(finding
            .about(&*properties.name)
            .help("lay its map in the app's editor first"));
    };

    Ok(Imported {
        text: importer.file(),
        summary: importer.summary.into_inner(),
    })
}

/// The app's mission, with our name and form for each of its parts.
struct Importer<'m> {
    source: &'m Mission,
    geometry: Geometry<'m>,
    cards: cards::Cards<'m>,
    flow: Flow,
    /// The quoted title of each event, by [`EventId`].
    titles: Vec<String>,
    entrances: Vec<EntityId>,
    tiles: tiles::Tiles,
    pieces: Vec<pieces::Piece<'m>>,
    planned_groups: Vec<groups::PlannedGroup>,
    own_cards: own_cards::OwnCards,
    counters: Vec<Option<counters::Counter>>,
    pools: Vec<Option<draws::DrawPool>>,
    clock: clock::Clock,
    threat_pause: Option<threat::Pause>,
    endings: endings::Endings,
    /// The name for a hero who is picked to take a test.
    tester: String,
    /// The name for any other figure that a statement picks.
    somebody: String,
    faulty: &'m FaultyLines,
    vocabulary: Vocabulary,
    cargo: Cargo,
    passages: Passages,
    prose_rules: ProseRules,
    /// The flag that guards the steps which only the players can judge, and whether one has been written.
    by_hand: String,
    has_step_by_hand: Cell<bool>,
    /// The flag that answers whether the mission is part of a campaign, and whether a question has asked.
    in_campaign: String,
    asks_about_campaign: Cell<bool>,
    /// The events that a `trigger` has named so far.
    triggered: RefCell<BTreeSet<EventId>>,
    summary: RefCell<Summary>,
}

impl<'m> Importer<'m> {
    /// Settles every name, or returns `None` if no tile can be laid. The order of the steps decides which of two
    /// like-named things keeps the name.
    fn plan(source: &'m Mission, catalog: &'m Catalog, faulty: &'m FaultyLines) -> Option<Self> {
        let geometry = Geometry::of(source, catalog);
        let cards = cards::Cards::new(catalog);
        let flow = Flow::of(source);
        let names = &mut names::Names::default();
        let titles: Vec<String> = source
            .events
            .iter()
            .map(|event| script::quoted(&names.title(&event.name, "Event")))
            .collect();

        let entrances = pieces::entrances(source);
        let start_sections: Vec<_> = entrances
            .iter()
            .filter_map(|&id| source.section(source[id].section))
            .collect();
        let tiles = tiles::Tiles::plan(source, &flow, &geometry, &start_sections, names);
        if tiles.terrain.is_empty() {
            return None;
        }

        let (planned_groups, own_cards) = groups::plan(source, &flow, &cards, names);
        let mut importer = Self {
            pieces: pieces::plan(source, &flow, &geometry, &tiles, names),
            counters: counters::plan(source, &flow, names),
            pools: draws::plan(source, &flow, names),
            clock: clock::Clock::plan(source, &flow, names),
            endings: endings::Endings::plan(source, &flow, &titles, names),
            tester: names.name("tester", "hero"),
            somebody: names.name("somebody", "figure"),
            threat_pause: threat::Pause::plan(source, &flow, names),
            faulty,
            vocabulary: Vocabulary::default(),
            cargo: Cargo::default(),
            passages: Passages::default(),
            prose_rules: ProseRules::default(),
            by_hand: names.name("by hand", "flag"),
            has_step_by_hand: Cell::default(),
            in_campaign: names.name("mini campaign", "flag"),
            asks_about_campaign: Cell::default(),
            triggered: RefCell::default(),
            summary: RefCell::default(),
            source,
            geometry,
            cards,
            flow,
            titles,
            entrances,
            tiles,
            planned_groups,
            own_cards,
        };
        importer.read_prose(names);
        Some(importer)
    }

    /// Each step may name what the ones before it have found.
    fn read_prose(&mut self, names: &mut names::Names) {
        let prose = all_prose(self.source, &self.flow);
        self.vocabulary = Vocabulary::of(self);
        self.cargo = Cargo::plan(self, &prose, names);
        self.passages = Passages::plan(self, &prose, names);
        self.prose_rules = ProseRules::plan(self, &prose, names);
        self.read_buttons();
    }

    fn file(&self) -> String {
        let mut items = vec![self.head(), self.map()];
        items.extend(self.card_items());
        items.push(self.setup());
        items.extend(self.briefing());
        let declarations_at = items.len();
        items.extend(self.opening());
        items.extend(self.massive_rules());
        items.extend(self.defense_rules());
        items.extend(self.prose_rule_items());
        items.extend(self.threat_pause.as_ref().map(threat::Pause::rule));

        // The events come after all that may trigger them, so that they know whether anything does.
        items.extend(self.interactions());
        items.extend(self.survival_rules());
        items.extend(self.draw_events());
        items.extend(self.event_items());

        // Some flags are declared only if one of those items has used them.
        items.insert(declarations_at, self.declarations().join("\n"));

        let shared = self.shared_payments();
        if !shared.is_empty() {
            items.push(script::block("rewards", &shared));
        }
        if !self.flow.events(self.source).any(|(_, event)| flow::is_ending(event)) {
            items.push(self.to_do("Nothing ends the mission. Write an `ending`."));
        }

        items.retain(|item| !item.is_empty());
        let text = items.join("\n\n") + "\n";
        self.note_unused_events();
        self.note_unused_characters();
        self.note_manual_rules(&text);
        text
    }

    fn map(&self) -> String {
        let mut paragraphs = self.tile_lines();
        paragraphs.extend(self.piece_lines());
        paragraphs.extend([self.cargo.aside_lines(), self.passage_lines()]);
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        script::tall_block("map", &[paragraphs.join("\n\n")])
    }

    fn note_unused_events(&self) {
        for (id, _) in self.source.each_event() {
            if !self.flow.is_live[id.index()] {
                self.left_out(&format!("The event {}, which nothing sets off.", self.title(id)));
            }
        }
    }

    fn note_unused_characters(&self) {
        for character in &self.source.custom_characters {
            if self.group(&character.id.id).is_none() {
                let name = named(&character.id.name);
                self.left_out(&format!(
                    "The custom character {name}, which the mission never deploys."
                ));
            }
        }
    }

    fn note_manual_rules(&self, text: &str) {
        let is_manual = |line: &&str| line.trim_start().starts_with("manual \"") || line.contains("{ manual \"");
        let count = text.lines().filter(is_manual).count();
        if count > 0 {
            let rules = crate::words::count(count, "`manual` rule");
            self.needs_author(&format!(
                "{rules}: prose that is shown but not played. Write each as a rule, or delete it if a rule covers it."
            ));
        }
    }

    fn declarations(&self) -> Vec<String> {
        let stages = self.pieces.iter().filter_map(|piece| piece.controls.counter.as_ref());
        let stages = stages.chain(
            self.planned_groups
                .iter()
                .filter_map(|planned| planned.counter.as_ref()),
        );

        let flags = self
            .pools
            .iter()
            .flatten()
            .flat_map(|pool| &pool.flags)
            .chain(&self.endings.flag)
            .chain(self.cargo.flags())
            .chain(self.prose_rules.flags());
        let mut lines = [self.counter_declarations(), self.clock_declarations()].concat();
        lines.extend(stages.map(|name| format!("secret counter {name} = 0")));
        lines.extend(flags.map(|name| format!("secret flag {name}")));
        lines.extend(self.threat_pause.as_ref().map(threat::Pause::declarations));
        if self.asks_about_campaign.get() {
            let flag = &self.in_campaign;
            lines.push(self.guess(&format!(
                "The mission is not part of the campaign that it asks about: `{flag}` is not set."
            )));
            lines.push(format!("campaign flag {flag}"));
        }
        lines.extend(self.by_hand_declaration());
        lines
    }

    fn title(&self, id: EventId) -> &str {
        &self.titles[id.index()]
    }

    fn paragraphs(&self, lines: &[String]) -> Vec<String> {
        lines
            .iter()
            .map(|line| text::paragraph(line, &|name| self.counter_called(name)))
            .collect()
    }

    /// The author's lines, as `say` and `manual` statements.
    fn narration(&self, lines: &[String]) -> Vec<String> {
        let is_played = |line: &str| self.prose_rules.cover(line);
        text::statements(lines, &|name| self.counter_called(name), is_played)
    }

    fn prose(&self, prose: &str) -> Vec<String> {
        self.narration(&text::lines(prose))
    }

    fn manual(&self, rule: &str) -> Vec<String> {
        vec![script::passage("manual", &self.paragraphs(&[rule.to_owned()]))]
    }

    /// Counts things that the import carried over, for the summary.
    fn carried(&self, noun: &'static str, count: usize) {
        self.summary.borrow_mut().carried(noun, count);
    }

    /// Notes a guess in the summary, and returns the comment that marks it in the file.
    fn guess(&self, note: &str) -> String {
        self.summary.borrow_mut().guess(note)
    }

    /// Notes a task for the author in the summary, and returns the comment that marks it in the file.
    fn to_do(&self, note: &str) -> String {
        self.summary.borrow_mut().task(note)
    }

    fn needs_author(&self, note: &str) {
        self.summary.borrow_mut().needs_author(note);
    }

    fn left_out(&self, note: &str) {
        self.summary.borrow_mut().left_out(note);
    }
}

/// Quotes one of the author's names, for a note.
fn named(name: &str) -> String {
    format!("\"{}\"", text::plain(name))
}

/// All that the players may be shown, in one string to search.
fn all_prose(source: &Mission, flow: &Flow) -> String {
    let properties = &source.properties;
    let mut all: Vec<&str> = vec![
        &properties.description,
        &properties.starting_objective,
        &properties.info,
    ];
    all.extend(source.entities.iter().map(|entity| &*entity.properties.text));
    all.extend(flow.events(source).map(|(_, event)| &*event.text));

    for (_, action) in flow.live_actions(source) {
        match action {
            ActionKind::Say(text) | ActionKind::MissionInfo(text) | ActionKind::Question { text, .. } => all.push(text),
            ActionKind::Objective { text, long_text } => all.extend([&**text, &**long_text]),
            ActionKind::NumberPrompt {
                text,
                ranges,
                otherwise,
            } => {
                all.extend(
                    ranges
                        .iter()
                        .map(|range| &*range.reply.text)
                        .chain([&**text, &*otherwise.text]),
                );
            }
            ActionKind::ModifyEntities(changes) => all.extend(changes.iter().map(|change| &*change.properties.text)),
            _ => {}
        }
    }
    all.join("\n")
}
