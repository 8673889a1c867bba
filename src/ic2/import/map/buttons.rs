//! An entity's buttons over the whole mission, and what each stands for.

use super::pieces::{PieceKind, PieceState};
use crate::ic2::import::Importer;
use crate::ic2::import::flow::{self, Call, Flow};
use crate::ic2::import::reading::buttons::{Report, Terms};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{self, prose};
use crate::ic2::{Button, Entity, EntityId, EntityProperties, EventId, Mission};

/// The words on a button which says that its entity has run out of Health.
const DESTROYING: [&str; 8] = [
    "destroy",
    "destroyed",
    "defeat",
    "defeated",
    "smash",
    "smashed",
    "break",
    "broken",
];

/// What it means, in the game, that the players press a button.
#[derive(Clone, Debug)]
pub(crate) enum ButtonMeaning {
    Opening,
    Claiming,
    Destroying,
    Interaction(Terms),
    Report(Report),
    /// Only the players can judge when to press the button. It is also what one means until its text has been read.
    ByHand,
}

/// A button that an entity offers in one or more of its stages.
pub(crate) struct Offer<'m> {
    pub button: &'m Button,
    /// How many other buttons are shown beside this one.
    pub neighbours: usize,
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

pub(crate) fn takes_an_action(button: &Button) -> bool {
    button.label.contains("{A}") || prose::attributes(&button.label).is_some()
}

/// The health and defense of an entity that has a button to say that it has been destroyed.
pub(crate) fn toughness(button: &Button, prose: &str, entity: &Entity, flow: &Flow) -> Option<prose::Toughness> {
    let says = |words: &[&str]| prose::mentions(&button.label, words);
    let is_broken_open = says(&["open"]) && !takes_an_action(button) && !prose::mentions(prose, &["interact"]);
    let own = prose::toughness(prose).filter(|_| is_broken_open || says(&DESTROYING));

    let is_stated_elsewhere = says(&DESTROYING) && !takes_an_action(button) && !prose.contains("Health");
    own.or_else(|| is_stated_elsewhere.then(|| flow.targets.toughness(entity))?)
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

        let is_attackable = toughness(offer.button, offer.prose, &source[self.id], flow).is_some();
        let is_plain_open = text::label(&offer.button.label, "").eq_ignore_ascii_case("open");
        match self.kind {
            PieceKind::Crate if self.has_one_button && removes => ButtonMeaning::Claiming,
            _ if is_attackable && (removes || is_once || event.is_none()) => ButtonMeaning::Destroying,
            PieceKind::Door(_) if self.has_one_button && removes && alone_opens && is_plain_open => {
                ButtonMeaning::Opening
            }
            _ => ButtonMeaning::ByHand,
        }
    }
}

impl Offer<'_> {
    pub(crate) fn opens(&self) -> bool {
        matches!(self.meaning, ButtonMeaning::Opening)
    }

    pub(crate) fn claims(&self) -> bool {
        matches!(self.meaning, ButtonMeaning::Claiming)
    }

    pub(crate) fn destroys(&self) -> bool {
        matches!(self.meaning, ButtonMeaning::Destroying)
    }

    /// Whether the button stands for something that a figure does.
    pub(crate) fn has_actor(&self) -> bool {
        match &self.meaning {
            ButtonMeaning::Interaction(_) | ButtonMeaning::ByHand => true,
            ButtonMeaning::Report(report) => report.has_actor,
            ButtonMeaning::Opening | ButtonMeaning::Claiming | ButtonMeaning::Destroying => false,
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
            if offer.destroys() && takes_an_action(offer.button) {
                controls.offers.push(Offer {
                    meaning: ButtonMeaning::ByHand,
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
                        neighbours: properties.buttons.len() - 1,
                        call,
                        meaning: ButtonMeaning::ByHand,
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
        let ways = self.offers.iter().filter(|offer| offer.destroys()).count();
        offer.stages.len() < self.stages.len() && (!offer.destroys() || ways > 1)
    }

    pub(super) fn guard(&self, offer: &Offer) -> Option<String> {
        let counter = self.counter.as_ref().filter(|_| self.is_guarded(offer))?;
        let tests: Vec<String> = offer
            .stages
            .iter()
            .map(|stage| format!("{counter} == {stage}"))
            .collect();
        Some(match &tests[..] {
            [only] => only.clone(),
            _ => format!("({})", tests.join(" or ")),
        })
    }

    pub(crate) fn stage_of(&self, source: &Mission, id: EntityId, state: &EntityProperties) -> Option<usize> {
        self.stages.iter().position(|known| *known == stage(source, id, state))
    }

    pub(crate) fn opens(&self) -> bool {
        self.offers.iter().any(Offer::opens)
    }

    pub(crate) fn destroys(&self) -> bool {
        self.offers.iter().any(Offer::destroys)
    }

    /// Whether some interaction carries this state's text.
    pub(crate) fn tells(&self, state: &EntityProperties) -> bool {
        self.offers.iter().any(|offer| {
            matches!(offer.meaning, ButtonMeaning::Interaction(_) | ButtonMeaning::ByHand)
                && *offer.prose == *state.text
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
}
