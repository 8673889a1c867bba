//! An event's body: its text and the statements of its actions, in an order that keeps the app's behaviour.

use crate::ic2::import::{Importer, flow, text};
use crate::ic2::{Action, ActionKind, Change, CounterChange, EventId};

/// An event's statements while they are being put in order.
///
/// The app runs an event to its end before any that it sets off, and we run those at once. So whatever sets off
/// another event goes last.
#[derive(Default)]
struct Body {
    first: Vec<String>,
    last: Vec<String>,
    /// The counters that `last` changes, as a text shows them: `{name}`.
    changed_last: Vec<String>,
}

impl Body {
    /// Adds a statement. A text that shows a counter must stay behind the change to that counter.
    fn push(&mut self, statement: String) {
        if self.changed_last.iter().any(|counter| statement.contains(counter)) {
            self.last.push(statement);
        } else {
            self.first.push(statement);
        }
    }
}

impl Importer<'_> {
    pub(crate) fn body(&self, id: EventId) -> Vec<String> {
        let event = &self.source[id];
        let mut body = Body::default();
        body.first.extend(self.mark_rebel_win(id));
        body.first.extend(self.end_pulses(event));

        let mut story = text::lines(&event.text);
        story.retain(|line| !(self.is_crate(id) && says_to_draw_supply(line)));
        body.first.extend(self.narration(&story));

        for action in self.actions_in_order(id) {
            self.add_action(id, &action.kind, &mut body);
        }
        let mut statements = body.first;
        statements.extend(self.described_arrivals(id));
        statements.extend(self.handovers(id));
        statements.extend(self.lasting_rules(id));
        statements.extend(body.last);

        let is_plain_crate = self.is_crate(id)
            && story.len() < 2
            && statements == self.narration(&story)
            && statements.iter().all(|statement| statement.starts_with("say"));
        if is_plain_crate {
            self.left_out(
                "The line of story for each plain crate. Crates deal a Supply card in place of the app's medpac.",
            );
            statements.clear();
        }
        statements
    }

    fn actions_in_order(&self, id: EventId) -> Vec<&Action> {
        let event = &self.source[id];
        let mut actions: Vec<&Action> = flow::actions(event).iter().collect();
        if actions.len() < event.actions.len() {
            let title = self.title(id);
            self.left_out(&format!(
                "What follows the end of the mission in {title}, which the app never runs."
            ));
        }

        // An entity cannot be changed until its tile shows.
        let changes_entities = |action: &&Action| matches!(action.kind, ActionKind::ModifyEntities(_));
        let shows_section =
            |action: &Action| matches!(action.kind, ActionKind::Map { show_section, .. } if show_section.is_set());
        if let Some(first) = actions.iter().position(changes_entities) {
            actions[first..].sort_by_key(|action| !shows_section(action));
        }
        actions
    }

    fn add_action(&self, id: EventId, action: &ActionKind, body: &mut Body) {
        let sets_off_events = matches!(action, ActionKind::Draw { .. })
            || flow::answers(self.source, action).iter().any(|call| !call.is_empty());

        if sets_off_events && flow::is_ending(&self.source[id]) {
            let title = self.title(id);
            self.left_out(&format!("A prompt or draw in {title}, whose outcome the app discards."));
        } else if sets_off_events {
            body.last.extend(self.statements(id, action));
        } else if let ActionKind::ModifyCounters(changes) = action {
            for change in self.in_safe_order(changes) {
                self.add_counter_change(id, change, body);
            }
        } else {
            for statement in self.statements(id, action) {
                body.push(statement);
            }
        }
    }

    fn add_counter_change(&self, id: EventId, edit: &CounterChange, body: &mut Body) {
        let event = &self.source[id];
        let Some(trigger) = self.source.trigger(edit.trigger) else {
            let title = self.title(id);
            self.left_out(&format!("A change in {title} to a counter that does not exist."));
            return;
        };

        let statement = self.change_counter(trigger, edit.change);
        let may_set_off = self
            .counter(trigger)
            .filter(|counter| counter.is_watched && !flow::is_ending(event));
        let Some(counter) = may_set_off else {
            body.first.extend(statement);
            return;
        };

        // An event that clears its own condition must do so before anything can meet it again.
        let clears_own_condition = edit.change == Change::Set(self.source[trigger].initial)
            && event
                .waits
                .iter()
                .any(|wait| self.source.trigger(wait.trigger) == Some(trigger));

        let shown = format!("{{{}}}", counter.name);
        if clears_own_condition && !body.changed_last.contains(&shown) {
            body.last.splice(0..0, statement);
        } else {
            body.changed_last.push(shown);
            body.last.extend(statement);
        }
    }

    /// Whether the event is what claiming a crate calls.
    pub(super) fn is_crate(&self, id: EventId) -> bool {
        self.offers()
            .any(|(_, offer)| offer.claims() && offer.call.event == Some(id))
    }
}

/// Whether the line only tells the players to draw, which our crates do themselves.
fn says_to_draw_supply(line: &str) -> bool {
    line.len() < 80 && line.to_lowercase().contains("draw a supply card")
}
