//! The line that says that a rule is being resolved.

use super::Narrator;
use crate::engine::{Source, Thing};
use crate::model::{Deck, Role};
use crate::narration::names;
use crate::words::capitalised;

impl Narrator<'_, '_> {
    pub(super) fn fired(&self, source: Source, actor: Option<Thing>, target: Option<Thing>) -> Option<String> {
        let game = self.game;
        let rule = game.rule_index().rule(source.rule);
        let title = &rule.title;

        Some(match &rule.role {
            Role::Event => format!("\nEvent: {title}"),
            Role::Ending(_) => format!("\n*** {title} ***"),
            Role::Interaction { .. } => {
                let interaction = format!("{} interacts with {}", self.subject(actor?), self.name(target?));
                match names::label(game, source) {
                    Some(label) => format!("  {interaction}: {label}."),
                    None => format!("  {interaction}."),
                }
            }
            _ if title.is_empty() || self.is_told_elsewhere(source) => return None,
            Role::Action { .. } => {
                let label = names::label(game, source).unwrap_or(names::UNKNOWN_ACTION);
                format!("  {} uses {label}.", self.subject(actor?))
            }
            Role::Ability => format!("  {} uses {title}.", capitalised(&self.user(source, actor))),
            Role::Until if game.skirmish().is_some() => format!("  {title} lapses."),
            _ => match source.bearer {
                Some(bearer) => format!("  {title} applies for {}.", self.name(bearer)),
                None => format!("  {title} applies."),
            },
        })
    }

    /// Whether the rule needs no line, since playing a Command card has its own and a condition's effects are told.
    fn is_told_elsewhere(&self, source: Source) -> bool {
        let card = self.game.rule_index().card_of(source.rule);
        let is_condition = card.is_some_and(|card| self.game.mission().card(card).deck == Deck::Condition);
        is_condition || self.game.command_played_by(source).is_some()
    }

    /// Who uses an ability: the figure that has it, or else the actor, or the player who holds its card.
    fn user(&self, source: Source, actor: Option<Thing>) -> String {
        let game = self.game;
        let is_on_held_card = game.rule_index().card_of(source.rule).is_some() && source.held.is_some();
        match (source.bearer, actor) {
            (Some(bearer), _) => self.name(bearer),
            (None, Some(actor)) if !is_on_held_card => self.name(actor),
            (None, _) => match game.owner(&game.scope_of(source)) {
                Some(side) => self.player(side),
                None => "a card".to_owned(),
            },
        }
    }
}
