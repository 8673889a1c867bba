//! What a campaign gains from a mission.

use crate::model::{CardId, Deck, Prize, Recipient, Resource, Reward, Side};
use crate::wording::terms::Article;
use crate::wording::{Phrase, Wording, phrase};

impl Wording<'_> {
    pub(super) fn reward(&self, reward: &Reward) -> Phrase {
        let (recipient, prize) = match reward {
            Reward::Gain(recipient, prize) => (recipient, prize),
            Reward::UnlockMission(title) => return phrase!("the mission {} becomes available", Phrase::label(title)),
            Reward::ForceMission(title) => return phrase!("the mission {} must be played next", Phrase::label(title)),
        };

        let who = match recipient {
            Recipient::EachPlayer => phrase!("each player receives"),
            Recipient::EachHero => phrase!("each hero receives"),
            Recipient::Heroes => phrase!("the heroes receive"),
            Recipient::OneHero => phrase!("one hero of the Rebels’ choice receives"),
            Recipient::Imperial => phrase!("the Imperial player receives"),
            Recipient::Figures(things) => self.subject(things, Article::Each).does("receive"),
        };
        phrase!("{} {}", who, self.prize(prize))
    }

    fn prize(&self, prize: &Prize) -> Phrase {
        match prize {
            Prize::Amount {
                resource,
                value,
                per_hero,
            } => {
                let amount = match resource {
                    Resource::Xp => self.amount(value, phrase!("XP")),
                    Resource::Credits => self.so_many(value, "credit", "credits"),
                    Resource::Influence => self.amount(value, phrase!("influence")),
                };
                phrase!("{}{}", amount, per_hero.then_some(" per hero"))
            }
            Prize::Card(id) => self.prize_card(*id),
        }
    }

    fn prize_card(&self, id: CardId) -> Phrase {
        let card = self.mission.card(id);
        let is_rebel = card
            .figure
            .as_ref()
            .is_some_and(|profile| profile.side() == Side::Rebel);
        let printed = |deck: &str| phrase!("the {} {} card", Phrase::label(&card.name), deck);

        match card.deck {
            Deck::Command => printed("Command"),
            Deck::Skirmish | Deck::SkirmishUpgrade => printed("Deployment"),
            Deck::Deployment | Deck::Hero => {
                self.note_secret(self.hides_cards(&[id]) && !(is_rebel && card.set.is_some()));
                let role = if is_rebel { "an ally" } else { "a villain" };
                if self.is_unique(id) {
                    phrase!("{} as {}", self.card_name(&[id]), role)
                } else {
                    phrase!("the {} group as {}", self.card_name(&[id]), role)
                }
            }
            Deck::Class | Deck::ImperialClass => printed("Class"),
            Deck::Agenda => printed("Agenda"),
            Deck::Item => printed("Item"),
            Deck::Supply => printed("Supply"),
            Deck::Reward => printed("Reward"),
            Deck::Condition => printed("Condition"),
            Deck::Companion => printed("Companion"),
            Deck::Form => printed("Form"),
        }
    }
}
