//! Deploying and reinforcing groups.

use crate::model::{Deployment, Recruits, Things};
use crate::wording::{Phrase, Wording, phrase, spoken};
use crate::words;

impl Wording<'_> {
    pub(super) fn destination(&self, place: Option<&Things>) -> Option<Phrase> {
        place.map(|place| phrase!(" to {}", self.place(place)))
    }

    /// Notes a secret if the reader may not know of these recruits.
    fn note_recruits(&self, recruits: &Recruits) {
        self.note_secret(match recruits {
            Recruits::Group(name) => self.view.is_some_and(|view| !view.shows_group(*name)),
            Recruits::Cards(cards) => self.hides_cards(cards),
            Recruits::Wave => true,
        });
    }

    /// Names the recruits, as in `the reserved elite Stormtrooper group (the garrison)`.
    fn recruits(&self, recruits: &Recruits, is_arriving: bool) -> Phrase {
        let groups = &self.mission.setup.groups;
        match recruits {
            Recruits::Wave => phrase!("a wave"),
            Recruits::Cards(cards) if cards.iter().all(|&card| self.is_unique(card)) => self.card_name(cards),
            Recruits::Cards(cards) => phrase!("1 {} group", self.card_name(cards)),
            Recruits::Group(name) => match (self.group_cards(*name), self.alias(*name)) {
                (&[Some(card)], None) => self.card_name(&[card]),
                (&[Some(card)], alias) => {
                    let is_reserved = groups
                        .iter()
                        .any(|group| group.name == Some(*name) && group.positions.is_none());
                    let reserved = (is_reserved && is_arriving && self.view.is_none()).then_some("reserved ");
                    phrase!("the {}{} group{}", reserved, self.group_name(card), alias)
                }
                _ => phrase!("the {}", spoken(&self.mission.group_names[name.index()])),
            },
        }
    }

    pub(super) fn deployment(&self, deployment: &Deployment) -> Phrase {
        let Deployment {
            recruits,
            count,
            place,
            name,
            leader,
            from_hand,
        } = deployment;
        self.note_recruits(recruits);

        let who = match (recruits, count) {
            (Recruits::Wave, Some(count)) => phrase!("{}", words::count(count, "wave")),
            (Recruits::Cards(cards), Some(count)) => {
                phrase!(
                    "{} of {} group",
                    words::count(count, "figure"),
                    self.card_name(cards).indefinite()
                )
            }
            (Recruits::Group(_), Some(count)) => {
                phrase!("{} of {}", words::count(count, "figure"), self.recruits(recruits, true))
            }
            (_, None) => self.recruits(recruits, true),
        };

        let alias = name.and_then(|name| self.alias(name));
        if let Some(leader) = leader {
            let place = place
                .as_ref()
                .map_or(phrase!("in that figure’s space"), |place| self.at(place));
            return phrase!(
                "put {}{} into play as the companion of {}, {}",
                who,
                alias,
                self.any(leader),
                place
            );
        }
        let source = from_hand.then(|| phrase!(" from the Imperial hand"));
        phrase!("deploy {}{}{}{}", who, alias, source, self.destination(place.as_ref()))
    }

    pub(super) fn reinforcement(&self, recruits: &Recruits, place: Option<&Things>) -> Phrase {
        let who = match recruits {
            Recruits::Cards(cards) => self.card_name(cards),
            Recruits::Group(_) | Recruits::Wave => phrase!("figure of {}", self.recruits(recruits, false)),
        };
        self.note_recruits(recruits);
        phrase!("reinforce 1 {}{}", who, self.destination(place))
    }
}
