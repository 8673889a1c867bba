//! Who wins. The app records no winner, so it is read from the names and the text on the way to each end.

use crate::ic2::import::Importer;
use crate::ic2::import::flow::{self, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{prose, script};
use crate::ic2::{ActionKind, EventId, Mission, When};
use crate::model::Side;
use std::collections::{BTreeMap, BTreeSet};

enum Winner {
    /// The winner, and the grounds for saying so.
    Known(Side, String),
    /// Both sides' wins lead here. These are the titles of the Rebels' ending and of the Empire's.
    Shared { rebels: String, empire: String },
}

#[derive(Default)]
pub(crate) struct Endings {
    winners: BTreeMap<EventId, Winner>,
    /// For an end that waits for the round to end, the title of the ending that it then triggers.
    postponed: BTreeMap<EventId, String>,
    /// The events that mean a Rebel win and lead to a shared end.
    winning: BTreeSet<EventId>,
    /// The flag that the `winning` events set.
    pub flag: Option<String>,
}

/// A sign, in one event, of who wins.
struct Evidence {
    event: EventId,
    winner: Side,
    /// The part of the event that shows the winner: its "name", "text" or "cause".
    part: &'static str,
}

/// Reads the winner from words such as "Rebels lose" or "Imperial victory". Unless `needs_side` is set, words that name
/// no side are taken to be about the Rebels.
fn stated(words: &[String], needs_side: bool) -> Option<Side> {
    let at = |index: usize| {
        let wins = match words[index].as_str() {
            "win" | "wins" | "won" | "victory" => true,
            "lose" | "loses" | "lost" | "loss" => false,
            "defeat" if !needs_side => false,
            _ => return None,
        };
        // "The Rebels win when…" states a rule, and not a result.
        let is_rule = words[index + 1..]
            .iter()
            .take(3)
            .any(|word| ["when", "if", "at", "once", "by"].contains(&word.as_str()));
        let for_rebels = match index.checked_sub(1).map(|before| words[before].as_str()) {
            Some("rebel" | "rebels" | "heroes") => true,
            Some("imperial" | "imperials" | "empire") => false,
            _ if needs_side => return None,
            _ => true,
        };
        (!is_rule).then_some(if wins == for_rebels {
            Side::Rebel
        } else {
            Side::Imperial
        })
    };
    (0..words.len()).find_map(at)
}

/// What the event itself shows of the winner. On the way to an end, a name must speak of a side or of the mission to
/// count.
fn evidence(source: &Mission, id: EventId) -> Option<Evidence> {
    let event = &source[id];
    let found = |winner, part| {
        Some(Evidence {
            event: id,
            winner,
            part,
        })
    };

    let is_final = flow::is_ending(event) || prose::mentions(&event.name, &["end", "ends", "mission"]);
    if let Some(winner) = stated(&prose::words(&event.name), !is_final) {
        return found(winner, "name");
    }

    // Only a short sentence counts, such as "The Rebels win the mission".
    let said = event.actions.iter().filter_map(|action| match &action.kind {
        ActionKind::Say(text) => Some(text),
        _ => None,
    });

    for sentence in said.chain([&event.text]).flat_map(|text| text.split(['.', '!', '\n'])) {
        let words = prose::words(sentence);
        if words.len() <= 5
            && let Some(winner) = stated(&words, true)
        {
            return found(winner, "text");
        }
    }

    let is_round_limit = source.event(source.properties.round_limit_event) == Some(id);
    if is_round_limit
        || event
            .conditions
            .iter()
            .any(|condition| condition.when == When::AllHeroesWounded)
    {
        return found(Side::Imperial, "cause");
    }
    None
}

impl Endings {
    pub(crate) fn plan(source: &Mission, flow: &Flow, titles: &[String], names: &mut Names) -> Self {
        let mut endings = Self::default();
        for (id, event) in flow.events(source).filter(|(_, event)| flow::is_ending(event)) {
            let found = nearest_evidence(source, flow, id);
            let mut title = |suffix: &str| script::quoted(&names.title(&format!("{} ({suffix})", &*event.name), "End"));
            let winner = match found.first() {
                Some(first) if found.iter().any(|other| other.winner != first.winner) => {
                    let rebel_wins = found.iter().filter(|evidence| evidence.winner == Side::Rebel);
                    endings.winning.extend(rebel_wins.map(|evidence| evidence.event));
                    Winner::Shared {
                        rebels: title("Rebels win"),
                        empire: title("Empire wins"),
                    }
                }
                Some(first) if first.event == id => Winner::Known(first.winner, format!("going by its {}", first.part)),
                Some(first) => {
                    let grounds = format!("going by the {} of {}", first.part, titles[first.event.index()]);
                    Winner::Known(first.winner, grounds)
                }
                None => Winner::Known(Side::Rebel, "though nothing says so".to_owned()),
            };
            if event.is_deferred && matches!(winner, Winner::Known(..)) {
                endings.postponed.insert(id, title("end of round"));
            }
            endings.winners.insert(id, winner);
        }
        endings.flag = (!endings.winning.is_empty()).then(|| names.name("rebels won", "flag"));
        endings
    }
}

/// Walks back from an end, along each path as far as the first event that shows a winner.
fn nearest_evidence(source: &Mission, flow: &Flow, end: EventId) -> Vec<Evidence> {
    let mut found = Vec::new();
    let mut seen = BTreeSet::from([end]);
    let mut waiting = vec![end];
    while let Some(id) = waiting.pop() {
        match evidence(source, id) {
            Some(evidence) => found.push(evidence),
            None => waiting.extend(flow.causes[id.index()].iter().filter(|&&cause| seen.insert(cause))),
        }
    }
    found
}

fn win_statement(side: Side) -> String {
    let statement = if side == Side::Rebel {
        "rebels win"
    } else {
        "imperial wins"
    };
    statement.to_owned()
}

impl Importer<'_> {
    /// The statement by which an event tells a shared end that the Rebels have won.
    pub(crate) fn mark_rebel_win(&self, id: EventId) -> Option<String> {
        let flag = self.endings.flag.as_ref()?;
        self.endings.winning.contains(&id).then(|| format!("set {flag}"))
    }

    /// Whether the event gives way to others of the same moment. An end does, and so does what the round limit calls.
    pub(crate) fn runs_last(&self, id: EventId) -> bool {
        flow::is_ending(&self.source[id]) || self.clock.limit_events.contains(&id)
    }

    /// Adds the winner to the body of an event that ends the mission, and returns `None` for any other event. If the
    /// event cannot be an `ending` itself, the list holds the endings that it triggers.
    pub(crate) fn conclude(&self, id: EventId, body: &mut Vec<String>) -> Option<Vec<String>> {
        let winner = self.endings.winners.get(&id)?;
        let title = self.title(id);
        let shared = self.shared_payments();
        body.retain(|line| !shared.contains(line));
        self.carried("ending", 1);
        let ending = |title: &str, side| script::block(&format!("ending {title}"), &[win_statement(side)]);
        Some(match winner {
            Winner::Known(side, grounds) => {
                let winner = if *side == Side::Rebel {
                    "The Rebels win"
                } else {
                    "The Empire wins"
                };
                let note = self.guess(&format!("{winner} in {title}, {grounds}."));
                let Some(later) = self.endings.postponed.get(&id) else {
                    body.splice(0..0, [note, win_statement(*side)]);
                    return Some(Vec::new());
                };
                body.extend([note, format!("trigger {later}")]);
                vec![ending(later, *side)]
            }
            Winner::Shared { rebels, empire } => {
                body.push(self.guess(&format!(
                    "Either side may win in {title}, going by the event that led there."
                )));
                let arm = |title: &str| vec![format!("trigger {title}")];
                body.push(script::branches([
                    (self.endings.flag.clone(), arm(rebels)),
                    (None, arm(empire)),
                ]));
                vec![ending(rebels, Side::Rebel), ending(empire, Side::Imperial)]
            }
        })
    }
}
