//! What the cards in play let their figures do, as far as their [`Power`]s say.

use super::{Builder, Member, Scope};
use crate::board::Gait;
use crate::check::analysis::games::{self, Games};
use crate::check::analysis::powers::{self, Power, Powers};
use crate::check::analysis::prescan::{ALLY, HEROES};
use crate::check::analysis::{Closeness, Fact, FigureGroupId, Mover, Need, Origin, Thing};
use crate::ids::Bits;
use crate::model::{CardId, Extent, Recipient, Side, Sort, State};

impl Builder<'_> {
    /// Gives what a group's own card does, once the group is in play.
    pub(super) fn use_abilities(&mut self, id: FigureGroupId) {
        let thing = Thing::Group(id);
        let in_play = self.graph.fact(Fact::InPlay(thing));
        let group = self.prescan.group(id);
        self.use_powers(self.powers_of(id), group.mover(), in_play);

        let caught = self.graph.all_facts([Fact::Splash(group.side), Fact::InPlay(thing)]);
        self.graph.give(Fact::Damaged(thing), caught);
    }

    /// The mission's own groups that may take the heroes' tech tests. An ally who can gets no further than the heroes.
    pub(super) fn slicers(&mut self) -> Vec<Member> {
        let mut members = Vec::new();
        if self.is_exhausted() {
            return members;
        }
        for id in self.prescan.group_ids() {
            self.effort_spent += 1;
            let is_of_the_mission = matches!(self.prescan.group(id).origin, Origin::SetupGroup(_) | Origin::Box);
            if is_of_the_mission && (self.prescan.grants_slicer || self.powers_of(id).has(Power::Slices)) {
                let thing = Thing::Group(id);
                members.push(Member {
                    thing,
                    inside: self.graph.fact(Fact::InPlay(thing)),
                    outside: self.graph.always,
                });
            }
        }
        members
    }

    fn powers_of(&self, id: FigureGroupId) -> Powers {
        let (mission, prescan) = (self.mission, self.prescan);
        let group = prescan.group(id);
        match (group.origin, &prescan.only_in_hand) {
            (Origin::Hand, Some(cards)) => spare_own_side(powers::of_cards(mission, cards.iter().copied())),
            (Origin::Hand | Origin::Army, _) if prescan.games == Games::All => {
                powers::of_any_card() | Bits::of(&[Power::Massive, Power::UsesTerminals])
            }
            (Origin::Hand | Origin::Army, _) => powers::of_any_card(),
            (Origin::Ally, _) if prescan.games == Games::All => {
                let allies = games::allowed_cards(mission).filter(|&card| games::is_ally(mission.card(card)));
                powers::of_cards(mission, allies)
            }
            (Origin::Ally, _) => powers::of_cards(mission, mission.playtests.iter().filter_map(|test| test.ally)),
            (Origin::Heroes | Origin::SetupGroup(_) | Origin::Box, _) => powers::of_cards(mission, group.card),
        }
    }

    /// Gives what the hero sheets and upgrades that the players bring can do.
    pub(super) fn use_brought_cards(&mut self) {
        let (mission, always) = (self.mission, self.graph.always);
        for card in games::named_cards(mission) {
            self.give_card_to_side(card, always);
        }
        if self.prescan.games != Games::All {
            return;
        }

        // In a crowd, any figure may be put down across impassable terrain.
        self.use_powers(Bits::of(&[Power::PlacesOthers]), Mover::Tokens, always);
        if !mission.has_armies {
            let [rebel, imperial] = Side::PLAYERS.map(|side| powers::of_cards(mission, games::held_by(mission, side)));
            self.use_powers(rebel, Mover::Heroes, always);
            self.use_imperial_upgrades(imperial, always);
        }
    }

    /// Gives what the card can do from the time that `WHO gains CARD` runs.
    pub(super) fn gain_card(&mut self, recipient: &Recipient, card: CardId, scope: &Scope) {
        // An ally or a villain waits for a later mission.
        if self.mission.card(card).upgrade.is_none() {
            return;
        }
        self.give_card_to_side(card, scope.gate);

        let holders = match recipient {
            Recipient::Figures(things) => {
                let members = self.members(things, scope, Extent::Departed);
                self.by_mover(&members)
            }
            Recipient::EachHero | Recipient::OneHero => vec![(Mover::Heroes, self.graph.always)],
            Recipient::EachPlayer | Recipient::Heroes | Recipient::Imperial => Vec::new(),
        };
        for (mover, is_there) in holders {
            let gained = self.graph.all([scope.gate, is_there]);
            self.use_powers(powers::of_card(self.mission, card), mover, gained);
        }
    }

    fn give_card_to_side(&mut self, card: CardId, when: Need) {
        let powers = powers::of_card(self.mission, card);
        let side = self.mission.card(card).upgrade.as_ref().map(|upgrade| upgrade.side);
        if side == Some(Side::Imperial) {
            self.use_imperial_upgrades(powers, when);
        } else {
            self.use_powers(powers, Mover::Heroes, when);
        }
    }

    fn use_imperial_upgrades(&mut self, powers: Powers, when: Need) {
        self.use_powers(spare_own_side(powers), Mover::Figures(Side::Imperial), when);
        if powers.has(Power::Hurts) {
            self.graph.give(Fact::Splash(Side::Rebel), when);
        }
    }

    /// `holder` has a card with these powers from `when` on.
    pub(super) fn use_powers(&mut self, powers: Powers, holder: Mover, when: Need) {
        if powers.has(Power::Flies) {
            self.give_gait(holder, Gait::Flying, when);
        }
        if powers.has(Power::Leaps) {
            self.give_gait(holder, Gait::Counting, when);
        }
        if powers.has(Power::Massive) {
            self.graph.give(Fact::Massive(holder), when);
        }

        let displaces = powers.has(Power::PlacesOthers) || powers.has(Power::Massive);
        if displaces {
            for mover in self.movers() {
                self.give_gait(mover, Gait::Counting, when);
            }
        }
        if displaces || powers.has(Power::Pushes) {
            self.graph
                .give(Fact::Travels(Mover::Figures(Side::Neutral), Gait::Walking), when);
        }

        if powers.has(Power::Redeploys) {
            self.redeploy(holder.side(), when);
        }
        if powers.has(Power::Hurts) {
            self.graph.give(Fact::Splash(holder.side()), when);
        }
        if powers.has(Power::UsesTerminals) {
            self.strike_through_terminals(holder, when);
        }
        if powers.has(Power::DiscardsCrates) {
            for id in self.mission.map.objects_of(Sort::Crate) {
                self.graph
                    .give(Fact::Becomes(Thing::Object(id), State::Discarded), when);
            }
        }
        if powers.has(Power::Unforeseen) && self.prescan.games == Games::All {
            self.observations.manuals.push(when);
        }
    }

    fn redeploy(&mut self, side: Side, when: Need) {
        let points = self.active_points();
        for id in self.prescan.group_ids() {
            if self.prescan.group(id).side == side {
                let in_play = self.graph.fact(Fact::InPlay(Thing::Group(id)));
                let redeployed = self.graph.all([when, in_play]);
                self.land(id, &points, redeployed);
            }
        }
    }

    /// From beside one terminal, the holder harms whoever stands beside another.
    fn strike_through_terminals(&mut self, holder: Mover, when: Need) {
        let terminals = self.mission.map.objects_of(Sort::Terminal).map(Thing::Object);
        let terminals: Vec<Thing> = terminals.collect();
        let is_connected = self.near_any(holder, &terminals);

        for id in self.prescan.group_ids() {
            // A Rebel's own side is harmed anyway, and the Rebels can attack whoever comes to where they start.
            let mut remote = terminals.clone();
            if holder.side() == Side::Rebel {
                if id == HEROES || id == ALLY {
                    continue;
                }
                remote.retain(|&terminal| !self.stays_where_heroes_start(terminal));
            }

            let is_beside = self.near_any(self.prescan.group(id).mover(), &remote);
            let in_play = self.graph.fact(Fact::InPlay(Thing::Group(id)));
            let struck = self.graph.all([when, is_connected, in_play, is_beside]);
            self.graph.give(Fact::Damaged(Thing::Group(id)), struck);
        }
    }

    fn near_any(&mut self, mover: Mover, things: &[Thing]) -> Need {
        let ways: Vec<Need> = things
            .iter()
            .map(|&thing| self.near(mover, thing, Closeness::Beside))
            .collect();
        self.graph.any(ways)
    }
}

/// The Imperial player is taken not to turn a bought card on Imperial figures, or else no boss would ever be out of
/// the Rebels' reach.
fn spare_own_side(powers: Powers) -> Powers {
    powers.without(Bits::of(&[Power::Hurts]))
}
