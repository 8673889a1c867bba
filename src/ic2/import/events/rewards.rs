//! Experience, credits, cards and the next mission.

use crate::ic2::import::text::{self, script};
use crate::ic2::import::{Importer, flow, named};
use crate::ic2::{ActionKind, Rewards};
use crate::words;

pub(crate) fn payment(action: &ActionKind) -> Option<String> {
    match *action {
        ActionKind::Xp(amount) if amount != 0 => Some(format!("each hero gains {amount} xp")),
        ActionKind::Credits { amount, per_hero } if amount != 0 => Some(format!(
            "heroes gain {amount} credits{}",
            if per_hero { " per hero" } else { "" }
        )),
        _ => None,
    }
}

impl Importer<'_> {
    /// The payments that every ending makes, which belong in `rewards`.
    pub(crate) fn shared_payments(&self) -> Vec<String> {
        let endings = self
            .flow
            .events(self.source)
            .filter(|(_, event)| flow::is_ending(event));
        let paid: Vec<Vec<String>> = endings
            .map(|(_, event)| {
                flow::actions(event)
                    .iter()
                    .filter_map(|action| payment(&action.kind))
                    .collect()
            })
            .collect();

        let is_shared = |line: &&String| {
            paid.iter()
                .all(|lines| lines.iter().filter(|other| other == line).count() == 1)
        };
        paid.first().into_iter().flatten().filter(is_shared).cloned().collect()
    }

    /// The statements for a Rewards action. The app gives a medpac for a crate in place of a Supply card, which our
    /// crates deal themselves.
    pub(crate) fn rewards(&self, rewards: &Rewards, is_crate: bool) -> Vec<String> {
        let mut lines = Vec::new();
        let cards = [
            ("heroes gain", &rewards.items),
            ("heroes gain", &rewards.rewards),
            ("heroes gain", &rewards.allies),
            ("imperial gains", &rewards.villains),
        ];

        for (who, ids) in cards {
            for id in ids {
                lines.extend(self.reward_card(who, id));
            }
        }

        if rewards.threat != 0 {
            lines.extend(self.manual(&format!(
                "The threat level of the next mission changes by {:+}.",
                rewards.threat
            )));
        }
        if rewards.medpacs != 0 && !is_crate {
            lines.extend(self.manual(&format!("The heroes gain {}.", words::count(rewards.medpacs, "medpac"))));
        }
        lines
    }

    fn reward_card(&self, who_gains: &str, id: &str) -> Vec<String> {
        if let Some(known) = self.cards.by_id(id)
            && known.card.deck != crate::model::Deck::Hero
        {
            return vec![format!("{who_gains} {}", known.written)];
        }

        let mut lines = vec![self.to_do(&format!("We have no card for the reward {}.", named(id)))];
        lines.extend(self.manual(&format!("Gain the card that the app calls {id}.")));
        lines
    }

    pub(crate) fn next_mission(&self, id: &str, custom_id: &str) -> Option<String> {
        let is_custom = id.eq_ignore_ascii_case("custom");
        let id = text::plain(if is_custom { custom_id } else { id });
        if id.is_empty() {
            return None;
        }

        self.needs_author("`unlock mission` gives the app's id for a mission. Write its title there.");
        Some(format!("unlock mission {}", script::quoted(&id)))
    }
}
