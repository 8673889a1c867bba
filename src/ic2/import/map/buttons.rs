//! An entity's buttons, as interactions or as the thing that the players press them to report.

use super::pieces::{PieceKind, PieceState, Shift};
use crate::ic2::import::Importer;
use crate::ic2::import::events::Occasion;
use crate::ic2::import::flow::{self, Call, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::{Button, EntityId, EntityKind, EntityProperties, EventId, Mission};

/// What it means, in the game, that the players press a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonMeaning {
    Opening,
    Claiming,
    Destroying,
    Entering,
    AllWithdrawn,
    Interaction,
    /// The button reports something that happened elsewhere, so nobody need stand by the entity.
    Notice,
}

/// A button that an entity offers in one or more of its stages.
pub(crate) struct Offer<'m> {
    button: &'m Button,
    pub call: Call,
    pub meaning: ButtonMeaning,
    /// The entity's text while the button is on offer.
    pub prose: &'m str,
    stages: Vec<usize>,
}

/// An entity's buttons over the whole mission. The app swaps the list wholesale, so each different list is a stage, and
/// a counter says which is in force.
#[derive(Default)]
pub(crate) struct Controls<'m> {
    stages: Vec<Vec<(&'m str, Call)>>,
    pub counter: Option<String>,
    pub offers: Vec<Offer<'m>>,
}

/// The buttons of this state that can be pressed and do something.
fn working<'m>(source: &Mission, id: EntityId, state: &'m EntityProperties) -> Vec<(&'m Button, Call)> {
    let calls = flow::offered(&source[id].kind, state)
        .iter()
        .map(|button| (button, Call::of_button(source, button)));
    calls.filter(|(_, call)| !call.is_empty()).collect()
}

fn stage<'m>(source: &Mission, id: EntityId, state: &'m EntityProperties) -> Vec<(&'m str, Call)> {
    working(source, id, state)
        .into_iter()
        .map(|(button, call)| (&*button.label, call))
        .collect()
}

fn takes_an_action(button: &Button) -> bool {
    button.label.contains("{A}") || prose::attributes(&button.label).is_some()
}

/// The health and defense of an entity that has a button to say that it has been destroyed.
pub(crate) fn toughness(button: &Button, prose: &str) -> Option<String> {
    prose::toughness(prose).filter(|_| prose::mentions(&button.label, &["destroy", "destroyed", "defeat", "defeated"]))
}

/// The entity that has a button, as far as that tells what the button means.
struct Owner<'a> {
    id: EntityId,
    kind: &'a PieceKind,
    has_one_button: bool,
    /// The events that hide the entity, or open it if it is a door.
    removed_by: Vec<EventId>,
}

impl Owner<'_> {
    fn meaning_of(&self, offer: &Offer, source: &Mission, flow: &Flow) -> ButtonMeaning {
        let event = offer.call.event;
        let removes = event.is_some_and(|event| self.removed_by.contains(&event));
        let is_once = event.is_some_and(|event| !flow.is_repeatable[event.index()]);
        // If anything else can open the door, its opening does not show that this button was pressed.
        let alone_opens = self.removed_by.iter().all(|&remover| Some(remover) == event)
            && event.is_some_and(|event| is_once || flow.belongs_to(source, event, self.id));

        let label = &offer.button.label;
        let is_plain_open = text::label(label, "").eq_ignore_ascii_case("open");
        let is_highlight = matches!(source[self.id].kind, EntityKind::Highlight { .. });
        let says = |words: &[&str]| prose::mentions(label, words);

        match self.kind {
            PieceKind::Door(_) if self.has_one_button && removes && alone_opens && is_plain_open => {
                ButtonMeaning::Opening
            }
            PieceKind::Crate if self.has_one_button && removes => ButtonMeaning::Claiming,
            _ if toughness(offer.button, offer.prose).is_some() && (removes || is_once) => ButtonMeaning::Destroying,
            _ if takes_an_action(offer.button) => ButtonMeaning::Interaction,
            _ if says(&["heroes"]) && says(&["withdrawn"]) => ButtonMeaning::AllWithdrawn,
            _ if is_highlight && says(&["enter", "reveal"]) && (removes || is_once) => ButtonMeaning::Entering,
            _ if says(&["defeated", "wounded", "withdraws"]) => ButtonMeaning::Notice,
            _ => ButtonMeaning::Interaction,
        }
    }
}

impl<'m> Controls<'m> {
    /// Works out an entity's stages and what its buttons mean. The counter is named after the piece's `name`.
    pub(crate) fn plan(
        source: &'m Mission,
        flow: &Flow,
        id: EntityId,
        kind: &PieceKind,
        states: &[PieceState<'m>],
        name: &str,
        names: &mut Names,
    ) -> Self {
        let mut controls = Self::default();
        let offers = controls.find_stages(source, id, states);

        let absent = states
            .iter()
            .filter(|state| !flow::is_present(&source[id].kind, state.properties));
        let owner = Owner {
            id,
            kind,
            has_one_button: offers.len() == 1 && controls.stages.len() == 1,
            removed_by: absent.filter_map(|state| state.set_by).collect(),
        };

        for mut offer in offers {
            offer.meaning = owner.meaning_of(&offer, source, flow);
            // Such a button stands both for an action and for the report of an attack.
            if offer.meaning == ButtonMeaning::Destroying && takes_an_action(offer.button) {
                controls.offers.push(Offer {
                    meaning: ButtonMeaning::Interaction,
                    stages: offer.stages.clone(),
                    ..offer
                });
            }
            controls.offers.push(offer);
        }

        if controls.offers.iter().any(|offer| controls.is_guarded(offer)) {
            controls.counter = Some(names.name(&format!("{name} stage"), "counter"));
        }
        controls
    }

    /// Fills in the stages, and returns each different button with the stages that offer it.
    fn find_stages(&mut self, source: &Mission, id: EntityId, states: &[PieceState<'m>]) -> Vec<Offer<'m>> {
        let mut offers: Vec<Offer> = Vec::new();
        for &PieceState { properties, .. } in states {
            let buttons = stage(source, id, properties);
            if !flow::is_present(&source[id].kind, properties) || self.stages.contains(&buttons) {
                continue;
            }

            let index = self.stages.len();
            self.stages.push(buttons);
            for (button, call) in working(source, id, properties) {
                let is_same = |offer: &&mut Offer| offer.call == call && *offer.button.label == *button.label;
                match offers.iter_mut().find(is_same) {
                    Some(offer) => offer.stages.push(index),
                    None => offers.push(Offer {
                        button,
                        call,
                        meaning: ButtonMeaning::Interaction,
                        prose: &properties.text,
                        stages: vec![index],
                    }),
                }
            }
        }
        offers
    }

    /// Whether the button needs a test of the stage. The only way to destroy a thing works at every stage.
    fn is_guarded(&self, offer: &Offer) -> bool {
        let ways = self
            .offers
            .iter()
            .filter(|offer| offer.meaning == ButtonMeaning::Destroying)
            .count();
        offer.stages.len() < self.stages.len() && (offer.meaning != ButtonMeaning::Destroying || ways > 1)
    }

    fn guard(&self, offer: &Offer) -> Option<String> {
        let counter = self.counter.as_ref().filter(|_| self.is_guarded(offer))?;
        let tests: Vec<String> = offer
            .stages
            .iter()
            .map(|stage| format!("{counter} == {stage}"))
            .collect();
        Some(tests.join(" or "))
    }

    pub(crate) fn stage_of(&self, source: &Mission, id: EntityId, state: &EntityProperties) -> Option<usize> {
        self.stages.iter().position(|known| *known == stage(source, id, state))
    }

    pub(crate) fn has(&self, meaning: ButtonMeaning) -> bool {
        self.offers.iter().any(|offer| offer.meaning == meaning)
    }

    /// Whether some interaction carries this state's text.
    pub(crate) fn tells(&self, state: &EntityProperties) -> bool {
        self.offers.iter().any(|offer| {
            matches!(offer.meaning, ButtonMeaning::Interaction | ButtonMeaning::Notice) && *offer.prose == *state.text
        })
    }
}

impl<'m> Importer<'m> {
    pub(crate) fn offers(&self) -> impl Iterator<Item = (EntityId, &Offer<'m>)> {
        self.source
            .each_entity()
            .flat_map(|(id, _)| self.piece(id).controls.offers.iter().map(move |offer| (id, offer)))
    }

    /// The label and the text that lead to an event, where a test's attribute may be named.
    pub(crate) fn prose_before(&self, event: EventId) -> Vec<&'m str> {
        let leading = self.offers().filter(|(_, offer)| offer.call.event == Some(event));
        leading
            .flat_map(|(_, offer)| [&*offer.button.label, offer.prose])
            .collect()
    }

    pub(crate) fn button_occasions(&self) -> Vec<Occasion> {
        let occasion = |(id, offer): (EntityId, &Offer)| {
            let piece = self.piece(id);
            let name = &piece.name;
            let trigger = match offer.meaning {
                ButtonMeaning::Opening => format!("{name} opens"),
                ButtonMeaning::Claiming => format!("{name} is claimed"),
                ButtonMeaning::Destroying => format!("{name} is destroyed"),
                ButtonMeaning::Entering
                    if piece.shift == Shift::None && prose::mentions(offer.prose, &["adjacent"]) =>
                {
                    format!("any rebel is adjacent to {name}")
                }
                ButtonMeaning::Entering => format!("any rebel enters {name}"),
                ButtonMeaning::AllWithdrawn => "all heroes are withdrawn".to_owned(),
                ButtonMeaning::Interaction | ButtonMeaning::Notice => return None,
            };
            Some(Occasion {
                trigger,
                guard: piece.controls.guard(offer),
                call: offer.call,
            })
        };
        self.offers().filter_map(occasion).collect()
    }

    /// The event that is written inside this interaction, because nothing else has a use for it.
    pub(crate) fn inlined(&self, id: EntityId, offer: &Offer) -> Option<EventId> {
        let event = offer
            .call
            .event
            .filter(|_| offer.meaning == ButtonMeaning::Interaction && offer.call.trigger.is_none())?;
        let sharers = self
            .piece(id)
            .controls
            .offers
            .iter()
            .filter(|other| other.call.event == Some(event))
            .count();
        (sharers == 1 && self.flow.belongs_to(self.source, event, id) && !flow::is_ending(&self.source[event]))
            .then_some(event)
    }

    pub(crate) fn interactions(&self) -> Vec<String> {
        let pressed = self
            .offers()
            .filter(|(_, offer)| matches!(offer.meaning, ButtonMeaning::Interaction | ButtonMeaning::Notice));
        let items: Vec<String> = pressed.map(|(id, offer)| self.interaction(id, offer)).collect();
        self.carried("interaction", items.len());
        items
    }

    fn interaction(&self, id: EntityId, offer: &Offer) -> String {
        let mut body = vec![script::passage("text", &self.paragraphs(&text::lines(offer.prose)))];
        match self.inlined(id, offer) {
            Some(event) => body.extend(self.body(event)),
            None => body.extend(self.call(offer.call)),
        }

        let item = script::tall_block(&self.interaction_head(id, offer), &body);
        if takes_an_action(offer.button) {
            return item;
        }
        let note =
            self.to_do("A button that costs no action is taken on trust. Add the condition that its text gives.");
        format!("{note}\n{item}")
    }

    fn interaction_head(&self, id: EntityId, offer: &Offer) -> String {
        let piece = self.piece(id);
        let name = &piece.name;
        let guard = piece.controls.guard(offer);
        let label = script::quoted(&text::label(&offer.button.label, "Interact"));

        let is_free = !takes_an_action(offer.button);
        let is_once = offer.call.trigger.is_none()
            && offer
                .call
                .event
                .is_some_and(|event| !self.flow.is_repeatable[event.index()]);

        let limit = if is_once {
            " once"
        } else if is_free {
            " once per activation"
        } else {
            ""
        };

        if offer.meaning == ButtonMeaning::Notice {
            let stage = guard.map(|guard| format!(" and ({guard})")).unwrap_or_default();
            return format!("free action {label}{limit} by rebel if any {name}{stage}");
        }

        let says = |phrases: [&str; 2]| phrases.iter().any(|phrase| offer.prose.contains(phrase));
        let is_for_heroes = piece.kind == PieceKind::Crate || says(["A hero can", "A healthy hero can"]);
        let needs_health = says(["A healthy hero can", "A healthy Rebel figure can"]);

        let free = if is_free { "free " } else { "" };
        let healthy = if needs_health { "healthy " } else { "" };
        let who = if is_for_heroes { "hero" } else { "rebel" };
        let closed = if matches!(piece.kind, PieceKind::Door(_)) {
            "closed "
        } else {
            ""
        };
        let guard = script::guard(guard);
        format!("{free}interaction {label}{limit} by {healthy}{who} with {closed}{name}{guard}")
    }
}
