//! The end of a mission, and what is gained.

use crate::engine::frame::{Answer, Frame};
use crate::engine::{Award, Awardee, Choice, Game, Holder, Outcome, Question, Report, Scope, Thing, Whereabouts};
use crate::model::{Deck, Extent, Gear, ObjectId, Prize, Recipient, Resource, Reward, Side, Sort, Timing};

/// What the heroes are paid for each crate that they have claimed (R95).
pub(crate) const CREDITS_PER_CRATE: i32 = 50;

impl<'t> Game<'t> {
    /// Stops all work in progress (R6) and queues the rewards. The ending's own effects are pushed later, and so run
    /// first.
    pub(in crate::engine) fn begin_ending(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
        self.running = false;
        if let Some(id) = self.turn.lent {
            self.release(id);
        }
        self.activation = None;
        self.resolving.clear_frames();
        self.resolving.clear_rolls();
        self.unsettled.clear_happenings();
        self.unsettled.clear_doomed();
        self.resolving.extend([Frame::Finish, Frame::FinalRewards]);
        self.run_block(&self.mission().rewards, Scope::default());
    }

    /// Pays for the crates, and lets cards answer the mission's end.
    pub(in crate::engine) fn pay_final_rewards(&mut self) {
        let claimed = |&id: &ObjectId| self.pieces[id].whereabouts == Whereabouts::Claimed(Side::Rebel);
        let crates = self.mission().map.objects_of(Sort::Crate).filter(claimed).count() as i32;
        if crates > 0 && self.mission().has_threat() {
            self.pay_out(
                Awardee::Side(Side::Rebel),
                Resource::Credits,
                crates * CREDITS_PER_CRATE,
            );
        }

        // The end is announced to each hero, so that the cards of heroes who have left the map can answer too.
        for hero in self.heroes() {
            self.raise(Timing::MissionEnds, Some(hero.into()), None);
        }
    }

    pub(in crate::engine) fn finish(&mut self) {
        if let Some(outcome) = self.outcome {
            self.report(|_| Report::Ended(outcome));
        }
    }

    pub(in crate::engine) fn reward(&mut self, reward: &'t Reward, scope: &Scope) {
        match reward {
            Reward::UnlockMission(title) => self.note_award(Award::Mission { title, forced: false }),
            Reward::ForceMission(title) => self.note_award(Award::Mission { title, forced: true }),
            Reward::Gain(recipient, prize) => match recipient {
                Recipient::EachPlayer => self.award(Awardee::EachPlayer, prize, scope),
                Recipient::EachHero if matches!(prize, Prize::Card(_)) => {
                    for hero in self.heroes() {
                        self.award(Awardee::Figure(hero), prize, scope);
                    }
                }
                Recipient::EachHero => self.award(Awardee::EachHero, prize, scope),
                Recipient::Heroes => self.award(Awardee::Side(Side::Rebel), prize, scope),
                Recipient::Imperial => self.award(Awardee::Side(Side::Imperial), prize, scope),
                Recipient::OneHero => self.resolving.push(Frame::RewardHero(prize, *scope)),
                Recipient::Figures(things) => {
                    let figures = self.select_within(things, scope, Extent::Departed);
                    for id in figures.into_iter().filter_map(Thing::figure) {
                        self.award(Awardee::Figure(id), prize, scope);
                    }
                }
            },
        }
    }

    pub(in crate::engine) fn reward_one_hero(&mut self, prize: &'t Prize, scope: Scope, answer: Answer) {
        if let Some(Choice::Thing(Thing::Figure(hero))) = answer {
            return self.award(Awardee::Figure(hero), prize, &scope);
        }

        self.ask(
            Frame::RewardHero(prize, scope),
            Some(Side::Rebel),
            Question::RewardHero,
            |game, offers| {
                offers.extend(game.heroes().map(|hero| Choice::Thing(hero.into())));
            },
        );
    }

    /// Gives out a prize. A card gained during the mission can be used at once, but an ally or villain waits for a
    /// later mission.
    fn award(&mut self, to: Awardee, prize: &Prize, scope: &Scope) {
        let card = match prize {
            Prize::Amount {
                resource,
                value,
                per_hero,
            } => {
                let heroes = if *per_hero { self.lineup.heroes.len() as i32 } else { 1 };
                return self.pay_out(to, *resource, self.value(value, scope).saturating_mul(heroes));
            }
            Prize::Card(card) => *card,
        };

        let gear = self.mission().card(card).gear();
        let deck = self.mission().card(card).deck;
        match (to, gear) {
            _ if self.outcome.is_some() => {}
            (Awardee::Side(side), _) if self.mission().card(card).skirmish.is_some() => self.gain_for_army(card, side),
            (Awardee::Figure(id), _) if self.mission().card(card).skirmish.is_some() => {
                self.gain_for_army(card, self.figure(id).side.player())
            }

            (Awardee::Figure(id), _) if deck == Deck::Form => return self.take_form(id, card),
            (Awardee::Figure(id), Some(Gear::Attachment)) => {
                let holder = Holder::Group(self.figure(id).group);
                if self
                    .held()
                    .iter()
                    .any(|held| (held.card, held.holder) == (card, holder))
                {
                    return;
                }
                self.give(card, holder);
            }
            (Awardee::Figure(id), Some(_)) if deck == Deck::Supply => {
                if let Some(index) = self.chance.supplies().iter().position(|&other| other == card) {
                    self.chance.remove_supply(index);
                }
                return self.receive_supply(id, card);
            }
            (Awardee::Figure(id), Some(_)) => {
                self.give(card, Holder::Figure(id));
            }
            _ => self.give_to_side(card),
        }
        self.note_award(Award::Card(to, card));
    }

    fn note_award(&mut self, award: Award<'t>) {
        self.awards.push(award);
        self.report(|_| Report::Awarded(award));
    }

    fn pay_out(&mut self, to: Awardee, resource: Resource, amount: i32) {
        if resource == Resource::Credits {
            let shares = if matches!(to, Awardee::EachHero | Awardee::EachPlayer) {
                self.lineup.heroes.len() as i32
            } else {
                1
            };
            self.dials.credits = self.dials.credits.saturating_add(amount.saturating_mul(shares));
        }

        if resource == Resource::Influence {
            self.dials.influence = self.dials.influence.saturating_add(amount);
        }
        self.note_award(Award::Amount(to, resource, amount));
    }
}
