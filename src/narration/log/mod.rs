//! What happened in a game, in words, for a reader who may not know everything.

mod changes;
mod combat;
mod rules;

use super::{names, skirmish};
use crate::board::Position;
use crate::engine::{Outcome, Report, Thing, View};
use crate::escape::harmless;
use crate::model::{CardId, ObjectId, Side, Sort, VariableId};
use crate::words::{capitalised, count};
use std::collections::BTreeSet;

const STORY_WIDTH: usize = 96;

/// Puts reports into words. For any view but the full one, the caller passes only the public reports.
pub(crate) fn narrate(game: &View, reports: &[Report]) -> String {
    let narrator = Narrator::new(game, reports);
    let is_one_walk = |a: &Report, b: &Report| match (a, b) {
        (Report::Steps { thing: a, .. }, Report::Steps { thing: b, .. }) => a == b,
        _ => false,
    };

    let mut text = String::new();
    for run in reports.chunk_by(is_one_walk) {
        let line = match (&run[0], &run[run.len() - 1]) {
            (&Report::Steps { thing, from, .. }, &Report::Steps { to, .. }) => Some(narrator.walk(thing, from, to)),
            (report, _) => narrator.line(report),
        };
        if let Some(line) = line {
            text += &harmless(&line);
            text.push('\n');
        }
    }
    text
}

struct Narrator<'g, 't> {
    game: &'g View<'t>,
    /// The objects that these reports move. The game knows only where they are now, so they are not named by their
    /// place.
    moved: BTreeSet<ObjectId>,
}

impl<'g, 't> Narrator<'g, 't> {
    fn new(game: &'g View<'t>, reports: &[Report]) -> Self {
        let moved = reports.iter().filter_map(|report| match *report {
            Report::Placed { thing, .. } | Report::Steps { thing, .. } => thing.object(),
            Report::Carries { object, .. } => Some(object),
            _ => None,
        });
        Self {
            game,
            moved: moved.collect(),
        }
    }

    /// The line for a report, or `None` if it goes untold. Headings and story stand at the margin, and the rest is
    /// indented.
    fn line(&self, report: &Report) -> Option<String> {
        let game = self.game;
        match report {
            Report::Say(text, counters) => story(&names::text(text, counters)),
            Report::RoundStarts(round) => Some(format!("\n=== Round {round} ===")),
            Report::StatusPhase => Some("\n--- Status phase ---".to_owned()),
            Report::Activates(id) => Some(format!("\n{} activates.", self.subject(*id))),
            Report::Ended(outcome @ Outcome::Victory(_, reason)) => {
                Some(format!("\n*** {reason} ***\n\n{}", names::outcome(game, *outcome)))
            }
            Report::Ended(outcome) => Some(format!("\n{}", names::outcome(game, *outcome))),
            Report::Fired { source, actor, target } => self.fired(*source, *actor, *target),
            _ => self.detail(report).map(|detail| format!("  {detail}")),
        }
    }

    fn detail(&self, report: &Report) -> Option<String> {
        let game = self.game;
        let group_name = |id| capitalised(&names::group(game, id));
        Some(match report {
            Report::Skirmish(event) => skirmish::event(game, *event),
            Report::Manual(text, counters) => format!("Not played by Holotable: {}", names::text(text, counters)),
            Report::Threat { change, now } if *change > 0 => format!("Threat rises by {change}, to {now}."),
            Report::Threat { change, now } => format!("Threat falls by {}, to {now}.", change.abs()),
            Report::Variable { variable, owner, now } => self.variable(*variable, *owner, *now),
            Report::Chose { side, label } => {
                let chooser = side.map_or("chance".to_owned(), |side| self.player(side));
                format!("{}: \"{label}\".", capitalised(&chooser))
            }
            Report::ExtraActivation(id) => format!("{} holds the extra activation token.", self.subject(*id)),
            Report::Rests(id) => format!("{} rests.", self.subject(*id)),
            Report::GainsMovement { figure, points } => {
                format!("{} gains {}.", self.subject(*figure), count(points, "movement point"))
            }
            Report::Placed { thing, at } => self.sentence(*thing, &format!("is placed at {}", self.at(*thing, *at))),
            Report::NoRoom(thing) => format!("There is no room for {}.", self.name(*thing)),
            Report::Deploys(group) => format!("{} deploys.", group_name(*group)),
            Report::Reinforces(group) => format!("{} is reinforced.", group_name(*group)),
            Report::Attached(group, card) => {
                format!("{} is attached to {}.", self.card(*card), names::group(game, *group))
            }
            _ => {
                return self
                    .roll(report)
                    .or_else(|| self.harm(report))
                    .or_else(|| self.change(report));
            }
        })
    }

    /// Tells all the steps of a walk as one move.
    fn walk(&self, thing: Thing, from: Position, to: Position) -> String {
        let predicate = format!("moves from {} to {}", self.at(thing, from), self.at(thing, to));
        format!("  {}", self.sentence(thing, &predicate))
    }

    fn variable(&self, id: VariableId, owner: Option<Thing>, now: i32) -> String {
        let variable = self.game.mission().variable(id);
        let name = &variable.name;
        match (owner, variable.is_flag, now) {
            (Some(owner), true, 0) => self.sentence(owner, &format!("is no longer marked `{name}`")),
            (Some(owner), true, _) => self.sentence(owner, &format!("is marked `{name}`")),
            (Some(owner), false, _) => format!("`{name}` of {} is now {now}.", self.name(owner)),
            (None, true, 0) => format!("`{name}` is cleared."),
            (None, true, _) => format!("`{name}` is set."),
            (None, false, _) => format!("`{name}` is now {now}."),
        }
    }

    /// A sentence about the thing. The predicate begins with a verb in the singular.
    fn sentence(&self, thing: impl Into<Thing>, predicate: &str) -> String {
        let thing = thing.into();
        format!("{} {}.", self.subject(thing), self.agreeing(thing, predicate))
    }

    /// The predicate, with its verb in the plural for an object with a name such as `plans`.
    fn agreeing(&self, thing: Thing, predicate: &str) -> String {
        if !self.has_plural_name(thing) {
            return predicate.to_owned();
        }

        let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
        let verb = if verb == "is" {
            "are"
        } else {
            verb.trim_end_matches('s')
        };
        format!("{verb}{rest}")
    }

    fn has_plural_name(&self, thing: Thing) -> bool {
        let Some(object) = thing.object().map(|id| self.game.mission().map.object(id)) else {
            return false;
        };
        let Some(name) = &object.name else { return false };

        // The name of a door or a point is followed by that word.
        let stands_alone = !matches!(object.sort, Sort::Door | Sort::Point);
        stands_alone && name.ends_with('s') && !["ss", "us", "is"].iter().any(|end| name.ends_with(end))
    }

    fn name(&self, thing: impl Into<Thing>) -> String {
        match thing.into() {
            Thing::Object(id) if self.moved.contains(&id) => names::object(self.game, id),
            thing => names::thing(self.game, thing),
        }
    }

    /// A thing's name at the start of a sentence.
    fn subject(&self, thing: impl Into<Thing>) -> String {
        capitalised(&self.name(thing))
    }

    fn at(&self, thing: Thing, at: Position) -> String {
        names::position(self.game, at, names::size(self.game, thing))
    }

    fn card(&self, id: CardId) -> String {
        crate::wording::card_title(self.game.mission(), id)
    }

    fn player(&self, side: Side) -> String {
        names::army(self.game.lineup(), side)
    }
}

/// Story text, set off from the log. Returns `None` if the text is blank.
fn story(text: &str) -> Option<String> {
    if text.is_empty() {
        return None;
    }
    let options = textwrap::Options::new(STORY_WIDTH)
        .initial_indent("  | ")
        .subsequent_indent("  | ");
    Some(textwrap::fill(text, options)).filter(|story| !story.trim().is_empty())
}
