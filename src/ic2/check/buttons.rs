//! Buttons that cannot be pressed or do nothing: `dead-button`.

use super::analysis::links::{EntityState, Origin};
use super::analysis::reach::Reachability;
use super::{MOST_REASONS, titled, warn};
use crate::finding::{Finding, Kind};
use crate::ic2::{ActionKind, Button, Entity, EntityKind, EntityProperties, InputRange, Text};
use crate::words;

/// Why the app never follows a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NoText,
    OpenDoor,
    Inactive,
    Point,
    TooMany,
    NoAnswer,
    NoLimit,
    AfterEnd,
    Discarded,
}

impl Obstacle {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::NoText => "with no text there is no prompt",
            Self::OpenDoor => "an open door cannot be selected",
            Self::Inactive => "an inactive entity does not show",
            Self::Point => "a deployment point cannot be selected",
            Self::TooMany => "a prompt takes five buttons at most, and with more the app shows none",
            Self::NoAnswer => "no answer from 0 to 100 gets this far",
            Self::NoLimit => "there is no round limit",
            Self::AfterEnd => "the mission has ended by then",
            Self::Discarded => "the same event ends the mission, which empties the queue",
        }
    }
}

/// Why an entity in this state has no prompt.
pub(super) fn prompt_obstacle(entity: &Entity, properties: &EntityProperties) -> Option<Obstacle> {
    match (&entity.kind, properties.is_active) {
        (EntityKind::DeploymentPoint(_), _) => Some(Obstacle::Point),
        (EntityKind::Door, true) => Some(Obstacle::OpenDoor),
        (EntityKind::Door, false) | (_, true) => content_obstacle(&properties.text, &properties.buttons),
        (_, false) => Some(Obstacle::Inactive),
    }
}

/// Why the app does not show a prompt with this text and these buttons.
pub(super) fn content_obstacle(text: &Text, buttons: &[Button]) -> Option<Obstacle> {
    if text.is_blank() {
        Some(Obstacle::NoText)
    } else if buttons.len() > Button::MOST {
        Some(Obstacle::TooMany)
    } else {
        None
    }
}

/// For each range, and last for the fallback, whether some answer comes to it.
pub(super) fn ranges_taken(ranges: &[InputRange]) -> Vec<bool> {
    let mut taken = vec![false; ranges.len() + 1];
    for answer in 0..=100 {
        let first = ranges.iter().position(|range| range.holds(answer));
        taken[first.unwrap_or(ranges.len())] = true;
    }
    taken
}

pub(super) fn does_something(button: &Button) -> bool {
    button.trigger.is_set() || button.event.is_set()
}

pub(super) fn check(reach: &Reachability, findings: &mut Vec<Finding>) {
    for (id, entity) in reach.mission.each_entity() {
        let states = reach.states_of[id.index()]
            .iter()
            .filter(|&&state| reach.happens(Origin::Prompt(state)));
        let states: Vec<&EntityState> = states.map(|&state| &reach.links.states[state]).collect();
        findings.extend(unpressable(entity, &states, reach.is_ever_inactive(id)));
        findings.extend(button_without_effect(reach, entity, &states));
    }

    for (_, event) in reach.mission.each_event().filter(|&(id, _)| reach.runs(id)) {
        let owner = || format!("the question in \"{}\"", event.name.text);
        for action in event.actions.iter().take_while(|action| !action.ends_mission()) {
            match &action.kind {
                ActionKind::Question { text, buttons, .. } => {
                    let obstacle = content_obstacle(text, buttons);
                    if let Some((button, obstacle)) = first_blocked(buttons, obstacle) {
                        findings.push(dead_button(&event.name, &owner(), button, obstacle, text));
                    }
                }
                ActionKind::NumberPrompt { ranges, .. } => {
                    let untaken = ranges.iter().zip(ranges_taken(ranges)).filter(|(_, taken)| !taken);
                    findings.extend(untaken.map(|(range, _)| dead_range(&event.name, range)));
                }
                _ => {}
            }
        }
    }
}

/// The button to report if `obstacle` keeps the whole prompt from showing: the one too many, or else the first that
/// would do something.
fn first_blocked(buttons: &[Button], obstacle: Option<Obstacle>) -> Option<(&Button, Obstacle)> {
    let obstacle = obstacle?;
    let button = match obstacle {
        Obstacle::TooMany => buttons.get(Button::MOST),
        _ => buttons.iter().find(|button| does_something(button)),
    };
    Some((button?, obstacle))
}

fn unpressable(entity: &Entity, states: &[&EntityState], is_ever_closed: bool) -> Option<Finding> {
    let mut dead = states.iter().filter_map(|state| {
        let (button, obstacle) = first_blocked(&state.properties.buttons, prompt_obstacle(entity, state.properties))?;
        // The editor copies the buttons along when an action opens a door or hides an entity.
        let is_copy = obstacle == Obstacle::Inactive || obstacle == Obstacle::OpenDoor && is_ever_closed;
        (!is_copy).then_some((button, obstacle, &state.properties.text))
    });
    let (button, obstacle, text) = dead.next()?;

    let mut finding = dead_button(&entity.name, &titled(entity), button, obstacle, text);
    for (other, ..) in dead.take(MOST_REASONS) {
        finding = finding.because(other.label.span, "nor can this one");
    }
    Some(finding)
}

fn dead_button(subject: &str, owner: &str, button: &Button, obstacle: Obstacle, text: &Text) -> Finding {
    let label = &button.label.text;
    let message = match obstacle {
        Obstacle::TooMany => format!("{owner} has a sixth button, \"{label}\", so none of its buttons can be pressed"),
        _ => format!("the button \"{label}\" of {owner} can never be pressed"),
    };
    let finding = warn(Kind::DeadButton, button.label.span, subject, message);
    match obstacle {
        Obstacle::NoText => finding
            .because(text.span, obstacle.reason())
            .help("write a line of text for it in `theText`"),
        Obstacle::OpenDoor => finding
            .label(obstacle.reason())
            .help("a door that is active is open: make it inactive to close it"),
        Obstacle::TooMany => finding
            .error()
            .label(obstacle.reason())
            .help("let the fifth button ask a further question"),
        _ => finding
            .label(obstacle.reason())
            .help("put the button on a token or a highlight"),
    }
}

fn dead_range(subject: &str, range: &InputRange) -> Finding {
    let message = format!("a range of the number prompt in \"{subject}\" is never chosen");
    let finding = warn(Kind::DeadButton, range.span, subject, message).label(Obstacle::NoAnswer.reason());
    finding.help("the first range that holds the answer wins, and -1 as the upper end means no limit")
}

/// Finds a button that does nothing by mistake. One with no trigger and no event is usually a way to say no. It is a
/// mistake only if the prompt has no working button, or if a button with the same label works at another time.
fn button_without_effect(reach: &Reachability, entity: &Entity, states: &[&EntityState]) -> Option<Finding> {
    let prompts = || {
        states
            .iter()
            .filter(|state| prompt_obstacle(entity, state.properties).is_none())
    };
    let working: foldhash::HashMap<&str, &Button> = prompts()
        .flat_map(|state| &state.properties.buttons)
        .filter(|button| does_something(button))
        .map(|button| (&*button.label, button))
        .collect();

    for state in prompts() {
        let buttons = &state.properties.buttons;
        let none_works = !buttons.iter().any(does_something);
        let mut mistakes = buttons.iter().filter(|button| {
            !does_something(button) && (working.contains_key(&*button.label) || none_works && !is_dismissal(button))
        });
        let Some(button) = mistakes.next() else { continue };

        let after = match state.set_by {
            Some(event) => format!(" after \"{}\"", reach.mission[event].name.text),
            None => String::new(),
        };
        let message = format!(
            "the button \"{}\" of {} does nothing{after}",
            button.label.text,
            titled(entity)
        );
        let mut finding = warn(Kind::DeadButton, button.label.span, &entity.name, message)
            .label("it has no event and no trigger")
            .help("give it an event, or remove it");

        if let Some(namesake) = working.get(&*button.label) {
            finding = finding.because(namesake.label.span, "at another time it works");
        }
        let others = words::list(mistakes.map(|other| format!("\"{}\"", other.label.text)), "or");
        if !others.is_empty() {
            finding.notes.push(format!("nor does {others}"));
        }
        return Some(finding);
    }
    None
}

/// Whether the label says that the button only closes the prompt.
fn is_dismissal(button: &Button) -> bool {
    const DISMISSALS: [&str; 6] = ["ok", "okay", "cancel", "continue", "back", "done"];
    DISMISSALS
        .iter()
        .any(|word| button.label.trim().eq_ignore_ascii_case(word))
}
