//! Buttons, written as interactions or as the things that the players press them to report.

use super::buttons::{ButtonMeaning, Offer};
use super::pieces::PieceKind;
use crate::ic2::import::events::Occasion;
use crate::ic2::import::reading::Reader;
use crate::ic2::import::reading::buttons::{Report, Terms};
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::import::{Importer, flow};
use crate::ic2::{ActionKind, EntityId, Event, EventId};
use std::collections::BTreeSet;

impl Importer<'_> {
    pub(crate) fn button_occasions(&self) -> Vec<Occasion> {
        let occasion = |(id, offer): (EntityId, &Offer)| {
            let piece = self.piece(id);
            let name = &piece.name;
            let trigger = match &offer.meaning {
                ButtonMeaning::Opening => format!("{name} opens"),
                ButtonMeaning::Claiming => format!("{name} is claimed"),
                ButtonMeaning::Destroying => format!("{name} is destroyed"),
                ButtonMeaning::Report(report) => return Some(self.reported(id, offer, report)),
                ButtonMeaning::Interaction(_) | ButtonMeaning::ByHand => return None,
            };
            Some(Occasion::new(trigger, piece.controls.guard(offer), offer.call))
        };
        self.offers().filter_map(occasion).collect()
    }

    /// A report counts only while its button is there to be pressed.
    fn reported(&self, id: EntityId, offer: &Offer, report: &Report) -> Occasion {
        let piece = self.piece(id);
        let is_always_there = piece.starts_present && !piece.on_hidden_tile && piece.states.len() == 1;
        let is_there = (!is_always_there).then(|| format!("any {}", self.selectable(id)));
        let guard = script::all_of([is_there, piece.controls.guard(offer), report.guard.clone()]);

        let mut occasion = match guard {
            Some(guard) if report.is_state => {
                Occasion::new(format!("{} and {guard}", report.trigger), None, offer.call)
            }
            guard => Occasion::new(report.trigger.clone(), guard, offer.call),
        };
        occasion.first.extend(report.effect.clone());
        occasion
    }

    /// The piece, for as long as the app lets the players select it.
    fn selectable(&self, id: EntityId) -> String {
        let piece = self.piece(id);
        match piece.kind {
            PieceKind::Door(_) => format!("closed {}", piece.name),
            _ => piece.name.clone(),
        }
    }

    /// The event that is written inside this interaction, because nothing else has a use for it.
    pub(crate) fn inlined(&self, id: EntityId, offer: &Offer) -> Option<EventId> {
        // A test can be tried again, so only the event itself can count how often it has run.
        let is_untested = matches!(&offer.meaning, ButtonMeaning::Interaction(terms) if terms.test.is_none());
        let event = offer
            .call
            .event
            .filter(|_| is_untested && offer.call.trigger.is_none())?;

        let offers = self.piece(id).controls.offers.iter();
        let sharers = offers.filter(|other| other.call.event == Some(event)).count();
        // An interaction that begins with a `manual` rule would pass for one that the players must judge.
        let begins_with_rule = begins_with_rule(&self.source[event]);
        let is_own = sharers == 1 && self.flow.belongs_to(self.source, event, id);
        (is_own && !begins_with_rule && !flow::is_ending(&self.source[event])).then_some(event)
    }

    pub(crate) fn interactions(&self) -> Vec<String> {
        let mut items = Vec::new();
        for (id, offer) in self.offers() {
            match &offer.meaning {
                ButtonMeaning::Interaction(terms) => {
                    self.carried("interaction", 1);
                    items.push(self.interaction(id, offer, terms));
                }
                ButtonMeaning::ByHand => items.push(self.button_by_hand(id, offer)),
                _ => {}
            }
        }
        items
    }

    /// The heroes whom some interaction is kept for.
    pub(crate) fn required_heroes(&self) -> BTreeSet<&str> {
        let mut heroes = BTreeSet::new();
        for (_, offer) in self.offers() {
            if let ButtonMeaning::Interaction(terms) = &offer.meaning
                && self.cards.hero_names().any(|name| script::quoted(name) == terms.by)
            {
                heroes.insert(terms.by.as_str());
            }
        }
        heroes
    }

    fn interaction(&self, id: EntityId, offer: &Offer, terms: &Terms) -> String {
        let mut effects = match self.inlined(id, offer) {
            Some(event) => self.body(event),
            None => self.call(offer.call),
        };
        if let Some(test) = &terms.test {
            self.carried("attribute test", 1);
            let results = [script::block("pass", &effects)];
            let mut tested = Reader::about(self, &id).test_modifiers(offer.prose).statements;
            tested.push(script::tall_block(&format!("actor tests {test}"), &results));
            effects = match &terms.test_condition {
                Some(condition) => vec![script::branches([(Some(condition.clone()), tested), (None, effects)])],
                None => tested,
            };
        }

        self.needs_author("An interaction plays the sentence that allows it. The rest of its `text` is only shown.");
        let mut body = vec![script::passage("text", &self.paragraphs(&text::lines(offer.prose)))];
        body.extend(effects);
        script::tall_block(&self.interaction_head(id, offer, terms), &body)
    }

    fn interaction_head(&self, id: EntityId, offer: &Offer, terms: &Terms) -> String {
        let label = script::quoted(&text::label(&offer.button.label, "Interact"));
        let sole_event = offer.call.event.filter(|_| offer.call.trigger.is_none());
        let is_once = sole_event.is_some_and(|event| !self.flow.is_repeatable[event.index()]);
        let limit = if is_once && terms.test.is_none() { " once" } else { "" };
        let (free, cost) = match terms.movement {
            Some(points) => ("free ", format!(" costs {points} movement")),
            None => ("", String::new()),
        };

        let is_there = terms.with.as_ref().map(|_| format!("any {}", self.selectable(id)));
        let is_not_taken = self.cargo.taken_flag(id).map(|flag| format!("not {flag}"));
        let stage = self.piece(id).controls.guard(offer);
        let guard = script::guard(script::all_of([is_there, is_not_taken, stage, terms.condition.clone()]));

        let with = terms.with.clone().unwrap_or_else(|| self.selectable(id));
        format!(
            "{free}interaction {label}{limit}{cost} by {} with {with}{guard}",
            terms.by
        )
    }

    fn button_by_hand(&self, id: EntityId, offer: &Offer) -> String {
        let piece = self.piece(id);
        let label = script::quoted(&text::label(&offer.button.label, "Interact"));
        let flag = self.by_hand_flag().to_owned();
        let is_there = format!("any {}", self.selectable(id));
        let guard = script::guard(script::all_of([
            Some(flag),
            Some(is_there),
            piece.controls.guard(offer),
        ]));

        let mut body = vec![self.by_hand_rule(offer.prose)];
        body.extend(self.call(offer.call));
        let note = self.to_do(&format!(
            "The button {label} is left to the players, since its text could not be read."
        ));
        let head = format!("free action {label} by rebel{guard}");
        format!("{note}\n{}", script::tall_block(&head, &body))
    }
}

/// Whether the first text that the event shows begins with a rule.
fn begins_with_rule(event: &Event) -> bool {
    let mut lines = text::lines(&event.text);
    for action in &event.actions {
        match &action.kind {
            ActionKind::MissionInfo(_) if lines.is_empty() => return true,
            ActionKind::Say(text) | ActionKind::Objective { long_text: text, .. } => lines.extend(text::lines(text)),
            ActionKind::Question { text, .. } | ActionKind::NumberPrompt { text, .. } => {
                lines.extend(prose::without_test_instructions(text));
            }
            _ => {}
        }
    }
    lines.first().is_some_and(|line| text::is_rule(line))
}
