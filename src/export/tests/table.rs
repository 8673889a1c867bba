//! Players who do as a test says, and who remember what the app has shown them.

use crate::ic2::queue::{Played, Players, Playthrough, Random, Stop};
use crate::ic2::{ActionKind, Amount, Button, InputRange, Mission, Reachability};
use std::collections::VecDeque;

pub(super) struct Script {
    random: Random,
    /// A part of the label of each button to press. Where the next one is on none, a button is pressed at random.
    pub labels: VecDeque<String>,
    pub numbers: VecDeque<i32>,
    /// Each text, question, deployment and change of threat.
    pub shown: Vec<String>,
}

pub(super) struct Table<'r, 'm> {
    pub game: Playthrough<'r, 'm, Script>,
    pub is_over: bool,
}

impl Players for Script {
    fn draw(&mut self, bound: usize) -> usize {
        self.random.draw(bound)
    }

    fn choose(&mut self, text: &str, buttons: &[Button], _: bool) -> usize {
        let has = |part: &str| {
            buttons
                .iter()
                .position(|it| it.label.to_lowercase().contains(&part.to_lowercase()))
        };
        let wanted = self.labels.front().and_then(|part| has(part));
        if wanted.is_some() {
            self.labels.pop_front();
        }
        let index = wanted.or(has("More…").filter(|_| !self.labels.is_empty() && self.shown.len() < 1000));
        let index = index.unwrap_or_else(|| self.random.draw(buttons.len()));
        self.shown.push(format!("? {text} > {}", buttons[index].label.text));
        index
    }

    fn enter(&mut self, text: &str, ranges: &[InputRange]) -> usize {
        let number = self.numbers.pop_front().unwrap_or(3);
        self.shown.push(format!("? {text} > {number}"));
        ranges.iter().position(|range| range.holds(number)).unwrap()
    }

    fn watch(&mut self, action: &ActionKind, mission: &Mission, counters: &[i32]) {
        let filled = |text: String, (trigger, value): (&crate::ic2::Trigger, &i32)| {
            text.replace(&format!("&{}&", trigger.name.text), &value.to_string())
        };
        self.shown.push(match action {
            ActionKind::Say(text) => mission.triggers.iter().zip(counters).fold(text.text.clone(), filled),
            ActionKind::Threat(Some(Amount::Fixed(amount))) => format!("[threat {amount:+}]"),
            ActionKind::Threat(Some(Amount::TimesThreatLevel(times))) => format!("[threat {times:+} levels]"),
            ActionKind::DeployEnemy(it) => format!("[deploy {} {}]", it.card_id, it.name.text),
            ActionKind::DeployAlly(it) => format!("[deploy {} {}]", it.card_id, it.name.text),
            ActionKind::DeployCustom(it) => format!("[deploy custom {}]", it.deployment.group.card.name),
            _ => return,
        });
    }
}

impl<'r, 'm> Table<'r, 'm> {
    /// A game that has yet to start.
    pub(super) fn new(reach: &'r Reachability<'m>, seed: u64) -> Self {
        let script = Script {
            random: Random::new(seed),
            labels: VecDeque::new(),
            numbers: VecDeque::new(),
            shown: Vec::new(),
        };
        Self {
            game: Playthrough::new(reach, false, script),
            is_over: false,
        }
    }

    pub(super) fn then(&mut self, play: impl FnOnce(&mut Playthrough<'r, 'm, Script>) -> Played) {
        if !self.is_over {
            match play(&mut self.game) {
                Ok(()) => {}
                Err(Stop::Ended) => self.is_over = true,
                Err(Stop::Endless(_)) => panic!("the events never stop: {:#?}", self.game.players.shown),
            }
        }
    }

    /// Presses the button of an entity whose name ends so, and returns whether there is one. It may be under `More…`.
    pub(super) fn press(&mut self, entity: &str, label: &str) -> bool {
        let (entity, label) = (entity.to_lowercase(), label.to_lowercase());
        let is_meant = |button: &Button| button.label.to_lowercase().contains(&label) || button.label.text == "More…";
        let mut prompts = self.game.prompts().into_iter();
        let Some((_, properties)) =
            prompts.find(|(it, own)| it.name.to_lowercase().ends_with(&entity) && own.buttons.iter().any(is_meant))
        else {
            return false;
        };
        self.game.players.labels.push_front(label);
        self.then(|game| game.select(properties));
        true
    }

    pub(super) fn defeat(&mut self, name: &str) {
        if let Some(index) = self
            .game
            .groups
            .iter()
            .position(|(own, _)| own.to_lowercase().starts_with(&name.to_lowercase()))
        {
            self.then(|game| game.defeat(index));
        }
    }

    /// What has been shown since this was last called.
    pub(super) fn take(&mut self) -> String {
        std::mem::take(&mut self.game.players.shown).join("\n")
    }
}
