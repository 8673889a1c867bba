//! The statements that put entities in their first state and move them to the next.

use super::buttons::{self, Offer};
use super::pieces::{Piece, PieceKind, PieceState};
use super::tiles::Visibility;
use crate::board::Coord;
use crate::ic2::import::flow::{self, Caller};
use crate::ic2::import::reading::Reader;
use crate::ic2::import::text::prose::Toughness;
use crate::ic2::import::text::{self, script};
use crate::ic2::import::{Importer, all_prose, named};
use crate::ic2::{
    Action, ActionKind, EntityChange, EntityGroup, EntityId, EntityKind, EntityProperties, EventId, SectionId,
};
use std::collections::BTreeSet;

/// The largest group that is shuffled. A shuffle takes as many lines as the square of its size.
const MOST_SHUFFLED: usize = 24;
/// How far back a chain of prompts is followed.
pub(crate) const LONGEST_CHAIN: u8 = 4;

impl Importer<'_> {
    /// How a statement of the event names the piece. Unless it is sure to be in play, that is a set which also takes
    /// it in while it is concealed.
    fn reference(&self, id: EntityId, event: EventId) -> String {
        let piece = self.piece(id);
        let section = self.source.section(self.source[id].section);
        let shows_section = |action: &Action| match action.kind {
            ActionKind::Map { show_section, .. } => self.source.section(show_section) == section,
            _ => false,
        };

        let is_shown = !piece.on_hidden_tile || self.source[event].actions.iter().any(shows_section);
        if is_shown && !self.is_shuffled(id) || self.follows_button_of(event, id, LONGEST_CHAIN) {
            piece.name.clone()
        } else {
            format!("({0}, concealed {0})", piece.name)
        }
    }

    /// Whether the event only ever follows a button of this entity or of its section, which must then be showing.
    fn follows_button_of(&self, event: EventId, id: EntityId, depth: u8) -> bool {
        let is_near = |caller: &Caller| match *caller {
            Caller::Button(other) => {
                other == id || !self.is_shuffled(id) && self.source[other].section.guid == self.source[id].section.guid
            }
            Caller::Answer(asker) => depth > 0 && self.follows_button_of(asker, id, depth - 1),
            Caller::Draw(_) | Caller::Other => false,
        };
        !flow::has_conditions(&self.source[event]) && self.flow.callers[event.index()].iter().all(is_near)
    }

    /// Whether the event shows a token only so that the players can put it on their table.
    fn is_handed_over(&self, id: EntityId, event: EventId) -> bool {
        let piece = self.piece(id);
        let changes: Vec<bool> = piece
            .states
            .iter()
            .filter(|state| state.set_by == Some(event))
            .map(|state| state.properties.is_active)
            .collect();
        matches!(self.source[id].kind, EntityKind::Token(_))
            && piece.controls.offers.is_empty()
            && changes == [true, false]
    }

    fn is_shuffled(&self, id: EntityId) -> bool {
        self.source
            .entity_groups
            .iter()
            .flat_map(|group| &group.members)
            .any(|&member| self.source.entity(member) == Some(id))
    }

    fn toughness(&self, id: EntityId, state: &EntityProperties) -> Option<Toughness> {
        let buttons = flow::offered(&self.source[id].kind, state);
        let found = buttons
            .iter()
            .find_map(|button| buttons::toughness(button, &state.text, &self.source[id], &self.flow));
        found.filter(|_| self.piece(id).controls.destroys())
    }

    pub(crate) fn change_entity(&self, event: EventId, change: &EntityChange) -> Vec<String> {
        let Some(id) = self.source.entity(change.entity) else {
            let title = self.title(event);
            self.left_out(&format!("A change in {title} to an entity that does not exist."));
            return Vec::new();
        };
        if self.piece(id).kind == PieceKind::Unwritten {
            return Vec::new();
        }

        if flow::is_present(&self.source[id].kind, &change.properties) {
            self.make_present(id, event, &change.properties)
        } else {
            Vec::from_iter(self.make_absent(id, event))
        }
    }

    fn make_absent(&self, id: EntityId, event: EventId) -> Option<String> {
        let piece = self.piece(id);
        // The app hides a token that figures may retrieve as soon as it has shown where the token goes.
        if self.cargo.retrievers(id).is_some() {
            return None;
        }
        if let Some(statement) = self.pick_up(id, event) {
            return Some(statement);
        }

        // If opening, claiming or destroying the piece is what set the event off, it has gone already.
        let callers = piece
            .controls
            .offers
            .iter()
            .filter(|offer| offer.call.event == Some(event));
        let callers: Vec<&Offer> = callers.collect();
        let is_gone = matches!(callers[..], [only] if only.opens() || only.claims() || only.destroys());
        if is_gone && self.flow.belongs_to(self.source, event, id) {
            return None;
        }

        let verb = match piece.kind {
            PieceKind::Token(_) if self.is_handed_over(id, event) => {
                let name = &piece.name;
                return Some(self.guess(&format!(
                    "`{name}` stays on the map. The app hides it at once, as it does a token that the players move."
                )));
            }
            PieceKind::Door(_) => "open",
            PieceKind::Point => "deactivate",
            _ if self.may_come_back(id, event) => "conceal",
            _ => "discard",
        };
        Some(format!("{verb} {}", self.reference(id, event)))
    }

    /// Whether the piece may be shown again once this event has hidden it.
    fn may_come_back(&self, id: EntityId, event: EventId) -> bool {
        let piece = self.piece(id);
        let shows = |state: &&PieceState| flow::is_present(&self.source[id].kind, state.properties);
        let showing: BTreeSet<EventId> = piece
            .states
            .iter()
            .filter(shows)
            .filter_map(|state| state.set_by)
            .collect();

        // What is shown only once has been shown by the time that its own button is pressed.
        let is_spent = |shown_by: EventId| {
            let is_first_sight = !piece.starts_present && showing.len() == 1 && shown_by != event;
            is_first_sight && !self.flow.is_repeatable[shown_by.index()] && self.follows_own_button(event, id)
        };
        piece.is_off_section || !showing.iter().copied().all(is_spent)
    }

    /// Whether only this entity's buttons call the event, at once or through one prompt.
    fn follows_own_button(&self, event: EventId, id: EntityId) -> bool {
        match self.flow.callers[event.index()][..] {
            [Caller::Answer(asker)] if !flow::has_conditions(&self.source[event]) => {
                self.flow.belongs_to(self.source, asker, id)
            }
            _ => self.flow.belongs_to(self.source, event, id),
        }
    }

    /// Whether the app's hiding of the piece becomes a `discard`.
    pub(crate) fn is_discarded_in_the_end(&self, id: EntityId) -> bool {
        let piece = self.piece(id);
        let hides = |state: &&PieceState| !flow::is_present(&self.source[id].kind, state.properties);
        let mut hiding = piece.states.iter().filter(hides).filter_map(|state| state.set_by);
        hiding.any(|event| !self.may_come_back(id, event))
            && self.cargo.taken_flag(id).is_none()
            && !piece.controls.destroys()
    }

    /// The group whose defeat shows a token that the app keeps off the map, where it can be pressed wherever that fell.
    fn fallen_group(&self, id: EntityId, event: EventId) -> Option<&str> {
        let is_off_map = self.true_space(id).is_none() && self.piece(id).spaces.len() == 1;
        let mut groups = self.planned_groups.iter().filter(|planned| planned.figures == 1);
        let fallen = groups.find(|planned| planned.defeats.iter().any(|it| it.call.event == Some(event)))?;
        (is_off_map && matches!(self.source[id].kind, EntityKind::Token(_))).then_some(&fallen.name)
    }

    fn make_present(&self, id: EntityId, event: EventId, new: &EntityProperties) -> Vec<String> {
        let piece = self.piece(id);
        let name = &piece.name;
        let reference = self.reference(id, event);
        let is_present = |state: &PieceState| flow::is_present(&self.source[id].kind, state.properties);
        let mut lines = Vec::new();

        if !piece.starts_present || !piece.states.iter().all(is_present) {
            lines.push(match piece.kind {
                PieceKind::Door(_) => format!("close {reference}"),
                PieceKind::Point => format!("activate {reference}"),
                _ => match self.fallen_group(id, event) {
                    Some(group) => format!("place {name} at defeated {group}"),
                    None => format!("reveal {name}"),
                },
            });
        }

        if matches!(piece.kind, PieceKind::Door(_)) && piece.controls.destroys() && !lines.is_empty() {
            lines.push(format!("close destroyed {name}"));
        }
        lines.extend(self.passages.revealed_with(id));

        if let Some(counter) = &piece.controls.counter
            && let Some(stage) = piece.controls.stage_of(self.source, id, new)
        {
            lines.push(format!("set {counter} to {stage}"));
        }

        // The set-up has given it its health and defense, so they need saying only if they ever change.
        if let Some(toughness) = self.toughness(id, new) {
            let mut in_force = piece
                .states
                .iter()
                .filter(|state| state.set_by.is_none() || is_present(state));
            if in_force.any(|state| self.toughness(id, state.properties).as_ref() != Some(&toughness)) {
                lines.push(attackable(&reference, &toughness));
            }
        }
        lines.extend(self.expiry(id));

        let first_text = piece
            .states
            .iter()
            .find(|state| is_present(state))
            .map(|state| &*state.properties.text);
        if first_text != Some(&*new.text) && !new.text.is_blank() && !piece.controls.tells(new) {
            lines.push(script::comment(&format!(
                "`{name}` now reads: {}",
                text::plain(&new.text)
            )));
        }
        lines
    }

    /// The statement that conceals a highlight when its rounds are up, if it only points something out.
    fn expiry(&self, id: EntityId) -> Option<String> {
        let EntityKind::Highlight {
            duration: rounds @ 1.., ..
        } = self.source[id].kind
        else {
            return None;
        };

        let piece = self.piece(id);
        if self.cargo.retrievers(id).is_some() {
            return None;
        }
        if rounds > 1 || piece.on_hidden_tile || !piece.controls.offers.is_empty() {
            self.left_out(
                "The time limit on a highlight that has buttons, lasts several rounds or starts out of sight.",
            );
            return None;
        }
        Some(format!("next time each round ends {{ conceal {} }}", piece.name))
    }

    /// Shows or hides what belongs to a section but does not lie on its tiles.
    pub(crate) fn follow_section(&self, section: SectionId, to: Visibility) -> Vec<String> {
        let shown = to == Visibility::Shown;
        let mut lines = Vec::new();
        for (id, entity) in self.source.each_entity() {
            let piece = self.piece(id);
            let follows = piece.is_off_section && self.source.section(entity.section) == Some(section);
            if !follows || shown && !flow::is_present(&entity.kind, &entity.properties) {
                continue;
            }

            let verb = match piece.kind {
                PieceKind::Unwritten => continue,
                PieceKind::Point if shown => "activate",
                PieceKind::Point => "deactivate",
                _ if shown => "reveal",
                _ => "conceal",
            };
            lines.push(format!("{verb} {}", piece.name));
        }
        lines
    }

    /// The statements that put entities in their first state, for the `special` block of the set-up.
    pub(crate) fn first_states(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut locked_doors = Vec::new();
        let mut plain_doors = Vec::new();
        for (id, entity) in self.source.each_entity() {
            let piece = self.piece(id);
            if piece.kind == PieceKind::Unwritten {
                continue;
            }

            let is_door = matches!(piece.kind, PieceKind::Door(_));
            let is_hidden = piece.on_hidden_tile || !piece.starts_present && !is_door;
            let reference = format!("{}{}", if is_hidden { "concealed " } else { "" }, piece.name);
            if let Some(toughness) = self.toughness(id, &entity.properties) {
                lines.push(attackable(&reference, &toughness));
            }
            if let Some(figures) = self.cargo.retrievers(id) {
                self.carried("carried token", 1);
                lines.push(format!("make {reference} retrievable by {figures}"));
            }
            if piece.starts_present {
                lines.extend(self.expiry(id));
            }

            if is_door && piece.controls.opens() {
                plain_doors.push(reference);
            } else if is_door {
                locked_doors.push(reference);
            }
        }

        lines.extend(self.locks(&locked_doors, &plain_doors));
        lines.extend(self.source.entity_groups.iter().flat_map(|group| self.shuffle(group)));
        lines
    }

    /// A rule for each object whose defense is more than dice or a plain number.
    pub(crate) fn defense_rules(&self) -> Vec<String> {
        let mut rules = Vec::new();
        for (id, _) in self.source.each_entity() {
            let piece = self.piece(id);
            let mut states = piece.states.iter();
            if let Some(blocks) = states.find_map(|state| self.toughness(id, state.properties)?.extra_blocks) {
                rules.push(format!(
                    "rule while {} defends {{ apply +({blocks}) block }}",
                    piece.name
                ));
            }
            if let Some(offer) = piece.controls.offers.iter().find(|offer| offer.destroys()) {
                rules.extend(Reader::about(self, &id).defense_modifiers(&piece.name, offer.prose));
            }
        }
        rules
    }

    /// The statements that lock doors. A plain door is one whose button only opens it.
    fn locks(&self, locked_doors: &[String], plain_doors: &[String]) -> Vec<String> {
        let mut lines = Vec::new();
        if !locked_doors.is_empty() {
            lines.push(script::comment("These open only by the rules below."));
            lines.push(format!("lock {}", script::union(locked_doors)));
        }

        let prose = all_prose(self.source, &self.flow).to_lowercase();
        let speaks_of_locks = prose.contains("locked to imperial") || prose.contains("doors are locked.");
        if !plain_doors.is_empty() && speaks_of_locks {
            lines.push(
                self.guess("The plain doors are locked to Imperial figures throughout, as the text says of some."),
            );
            lines.push(format!("lock {} to imperials", script::union(plain_doors)));
        }
        lines
    }

    /// Moves the members round their places by a random number of steps, so each is as likely to be in any.
    fn shuffle(&self, group: &EntityGroup) -> Vec<String> {
        let members: Vec<&Piece> = group
            .members
            .iter()
            .filter_map(|&member| self.source.entity(member))
            .map(|id| self.piece(id))
            .collect();

        if members.len() < 2 {
            return Vec::new();
        }

        let title = named(&group.name);
        let is_movable = |piece: &&Piece| !matches!(piece.kind, PieceKind::Door(_)) && piece.spaces.len() == 1;
        if members.len() > MOST_SHUFFLED || !members.iter().all(is_movable) {
            return vec![self.to_do(&format!(
                "The app shuffles the places of {title} at set-up. Here they stay put."
            ))];
        }

        let places: Vec<Coord> = members.iter().map(|piece| piece.spaces[0]).collect();
        let option = |steps: usize| {
            let moves = members
                .iter()
                .zip(places.iter().cycle().skip(steps))
                .filter(|(piece, _)| steps > 0 && piece.kind != PieceKind::Unwritten);
            let lines: Vec<String> = moves
                .map(|(piece, at)| format!("place {} at {at}", piece.name))
                .collect();
            script::block(&format!("option \"Layout {}\"", steps + 1), &lines)
        };

        let options: Vec<String> = (0..members.len()).map(option).collect();
        let mut lines = vec![
            script::comment(&format!("Shuffles {title}.")),
            script::tall_block("chance chooses", &options),
        ];
        // Placing a thing brings it into view.
        let absent = members
            .iter()
            .filter(|piece| !piece.starts_present && !matches!(piece.kind, PieceKind::Point | PieceKind::Unwritten));
        lines.extend(absent.map(|piece| format!("conceal ({0}, concealed {0})", piece.name)));
        self.carried("shuffle", 1);
        lines
    }
}

fn attackable(things: &str, Toughness { by, numbers, .. }: &Toughness) -> String {
    format!("make {things} attackable by {by} with {numbers}")
}
