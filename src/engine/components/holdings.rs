//! Cards that figures and sides hold: upgrades and attachments (R110, R116).

use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::interest::Listener;
use crate::engine::{Choice, FigureId, Game, GroupId, Held, HeldId, Holder, Question, Report, Stall};
use crate::limits;
use crate::model::{CardId, CardToReady, Deck, Gear, HeldCards, Perk, Range, Side};

impl Game<'_> {
    /// Brings a copy of the card into play.
    pub(in crate::engine) fn give(&mut self, card: CardId, holder: Holder) -> HeldId {
        if self.held().len() > limits::ITEMS {
            self.progress.give_up(Stall::TooManyRules);
        }

        let fits = self
            .mission()
            .card(card)
            .upgrade
            .as_ref()
            .and_then(|upgrade| upgrade.fits);

        let weapon = match holder {
            Holder::Figure(id) => self
                .weapons(id)
                .into_iter()
                .flatten()
                .rfind(|&weapon| self.can_modify(weapon, card, fits)),
            _ => None,
        };

        let id = self.pieces.add_held(Held {
            card,
            holder: Holder::Nobody,
            owner: None,
            weapon,
            exhausted: false,
            depleted: false,
            face_down: false,
            tokens: 0,
        });

        // A modification that fits no weapon does nothing.
        if fits.is_none() || weapon.is_some() {
            self.hand_over(id, holder);
        }
        id
    }

    /// A weapon takes modifications for its own range, as many as it has slots for, and no two that share a trait.
    fn can_modify(&self, weapon: HeldId, modification: CardId, fits: Option<Range>) -> bool {
        let mission = self.mission();
        let arms = mission.card(self.pieces[weapon].card);
        let fitted = || self.held().iter().filter(|held| held.weapon == Some(weapon));
        let adds_a_slot = |card: CardId| mission.card(card).has_perk(Perk::ExtraSlot);
        let members = self.heroes().zip(&self.lineup.heroes);
        let mut owner = members.filter(|&(hero, _)| self.pieces[weapon].holder == Holder::Figure(hero));
        let extra = owner.next().map_or(0, |(_, member)| {
            member.cards.iter().filter(|&&card| adds_a_slot(card)).count()
        });

        arms.attack.as_ref().map(|attack| attack.range) == fits
            && arms
                .upgrade
                .as_ref()
                .is_some_and(|upgrade| fitted().count() < usize::from(upgrade.slots) + extra)
            && !fitted().any(|other| {
                mission
                    .card(other.card)
                    .traits
                    .overlaps(mission.card(modification).traits)
            })
    }

    /// Whether a card that was brought to the mission has been discarded.
    pub(crate) fn has_played(&self, card: CardId) -> bool {
        self.held()
            .iter()
            .any(|held| held.card == card && held.holder == Holder::Nobody)
    }

    /// Gives an upgrade card to its side. An attachment has no holder until a group takes it.
    pub(in crate::engine) fn give_to_side(&mut self, card: CardId) {
        let Some(upgrade) = &self.mission().card(card).upgrade else {
            return;
        };
        let holder = match upgrade.gear {
            Gear::Attachment => Holder::Nobody,
            _ => Holder::Side(upgrade.side),
        };
        self.give(card, holder);
    }

    pub(in crate::engine) fn hand_over(&mut self, id: HeldId, holder: Holder) {
        let before = std::mem::replace(&mut self.pieces[id].holder, holder);
        if matches!(holder, Holder::Side(_)) {
            self.caches.add_interest(
                Listener::SideCard,
                self.rule_index.info(self.pieces[id].card).summary.own,
            );
        }

        self.refresh_holder(before);
        self.refresh_holder(holder);
    }

    pub(in crate::engine) fn refresh_holder(&mut self, holder: Holder) {
        match holder {
            Holder::Figure(id) => self.refresh(id),
            Holder::Group(group) => {
                for id in self.group(group).figures.clone() {
                    self.refresh(id);
                }
            }
            Holder::AnyOf(side) => {
                for id in self.figure_ids() {
                    if self.figure(id).side == side {
                        self.refresh(id);
                    }
                }
            }
            Holder::Side(_) | Holder::Nobody => {}
        }
    }

    /// The Imperial class cards that are in play and ready.
    pub(in crate::engine) fn ready_class_cards(&self) -> impl Iterator<Item = HeldId> {
        self.pieces.held_ids().filter(|&id| {
            let held = &self.pieces[id];
            self.mission().card(held.card).deck == Deck::ImperialClass
                && held.holder != Holder::Nobody
                && !held.exhausted
                && !held.depleted
        })
    }

    pub(in crate::engine) fn exhaust_class_card(&mut self, side: Side, answer: Answer) {
        let Some(Choice::Card(card)) = answer else {
            self.ask(
                Frame::ExhaustClassCard(side),
                Some(side),
                Question::ExhaustCard,
                |game, offers| {
                    offers.extend(game.ready_class_cards().map(|id| Choice::Card(game.pieces[id].card)));
                },
            );
            return;
        };

        let chosen = self.ready_class_cards().find(|&id| self.pieces[id].card == card);
        if let Some(id) = chosen {
            self.pieces[id].exhausted = true;
            self.report(|_| Report::Exhausts(card));
        }
    }

    pub(in crate::engine) fn exhausted_class_cards(&self, figure: FigureId) -> impl Iterator<Item = HeldId> {
        self.pieces.hand(figure).iter().copied().filter(|&id| {
            let held = &self.pieces[id];
            held.exhausted && self.mission().card(held.card).deck == Deck::Class
        })
    }

    pub(in crate::engine) fn ready_class_card(&mut self, figure: FigureId, answer: Answer) {
        let Some(Choice::Card(card)) = answer else {
            let side = Some(self.player_of(figure.into()));
            self.ask(
                Frame::ReadyClassCard(figure),
                side,
                Question::ReadyCard,
                |game, offers| {
                    offers.extend(
                        game.exhausted_class_cards(figure)
                            .map(|id| Choice::Card(game.pieces[id].card)),
                    );
                },
            );
            return;
        };

        let chosen = self
            .exhausted_class_cards(figure)
            .find(|&id| self.pieces[id].card == card);
        if let Some(id) = chosen {
            self.pieces[id].exhausted = false;
            self.report(|_| Report::ReadiesCard(card));
        }
    }

    /// The exhausted cards that an effect on the card `own` could ready.
    pub(in crate::engine) fn cards_to_ready(
        &self,
        which: CardToReady,
        own: Option<HeldId>,
    ) -> impl Iterator<Item = HeldId> {
        self.pieces.held_ids().filter(move |&id| {
            let held = &self.pieces[id];
            let is_meant = match which {
                CardToReady::This => own == Some(id),
                CardToReady::ImperialClass => self.mission().card(held.card).deck == Deck::ImperialClass,
            };
            is_meant && held.exhausted && !held.depleted
        })
    }

    pub(in crate::engine) fn ready_card(&mut self, which: CardToReady, own: Option<HeldId>, answer: Answer) {
        if matches!(which, CardToReady::ImperialClass) && answer.is_none() {
            self.ask(
                Frame::ReadyImperialCard,
                Some(Side::Imperial),
                Question::ReadyCard,
                |game, offers| {
                    offers.extend(
                        game.cards_to_ready(which, own)
                            .map(|id| Choice::Card(game.pieces[id].card)),
                    );
                },
            );
            return;
        }

        let is_chosen = |&id: &HeldId| answer.is_none_or(|answer| answer == Choice::Card(self.pieces[id].card));
        let chosen = self.cards_to_ready(which, own).find(is_chosen);
        if let Some(id) = chosen {
            self.pieces[id].exhausted = false;
            self.report(|game| Report::ReadiesCard(game.pieces[id].card));
        }
    }

    pub(in crate::engine) fn turn_cards(&mut self, figure: FigureId, cards: HeldCards, face_down: bool) {
        for id in self.pieces.held_ids() {
            let Held { card, holder, .. } = self.pieces[id];
            let is_meant = holder == Holder::Figure(figure) && cards.include(card, self.mission().card(card));
            if is_meant && self.pieces[id].face_down != face_down {
                self.pieces[id].face_down = face_down;
                self.report(|_| Report::TurnsCard {
                    figure,
                    card,
                    face_down,
                });
            }
        }
        self.progress.count_development();
        self.refresh(figure);
        self.check_for_defeat(figure.into());
    }

    pub(in crate::engine) fn deplete(&mut self, id: HeldId) {
        self.pieces[id].depleted = true;
        self.refresh_holder(self.pieces[id].holder);
    }

    pub(in crate::engine) fn attach(&mut self, group: GroupId, answer: Answer) {
        match answer {
            Some(Choice::Attach(held)) => {
                self.hand_over(held, Holder::Group(group));
                self.report(|game| Report::Attached(group, game.pieces[held].card));
                self.resolving.push(Frame::Attach(group));
            }
            None if self.group(group).side == Side::Imperial => {
                let frame = Frame::Attach(group);
                self.ask(frame, Some(Side::Imperial), Question::Attach(group), |game, offers| {
                    game.attachment_options(group, offers);
                });
            }
            _ => {}
        }
    }

    fn attachment_options(&self, group: GroupId, offers: &mut Vec<Choice>) {
        let traits = self.mission().card(self.group(group).card).traits;
        let is_villain = self.rule_index.profile(self.group(group).card).unique;
        for (id, held) in self.pieces.held_ids().zip(self.held()) {
            if held.holder == Holder::Nobody
                && !held.depleted
                && let Some(upgrade) = &self.mission().card(held.card).upgrade
                && upgrade.gear == Gear::Attachment
                && (upgrade.attaches_to.is_empty() || upgrade.attaches_to.overlaps(traits))
                && !upgrade.never_attaches_to.overlaps(traits)
                && (is_villain || !upgrade.perks.contains(&Perk::VillainsOnly))
            {
                offers.push(Choice::Attach(id));
            }
        }
        offers.push(Choice::Done);
    }

    pub(in crate::engine) fn detach_all(&mut self, group: GroupId) {
        for id in self.pieces.held_ids() {
            if self.pieces[id].holder == Holder::Group(group) {
                self.hand_over(id, Holder::Nobody);
            }
        }
    }
}
