//! Setting a skirmish up (R126, R133).

use super::{Skirmish, SkirmishEvent, SkirmishFrame};
use crate::engine::components::deploy::Site;
use crate::engine::frame::{Answer, Frame};
use crate::engine::rounds::setup::SetupStep;
use crate::engine::{Arrival, Choice, FigureId, Game, GroupId, HeldId, Holder, Question, Report, Scope, Zone};
use crate::model::{CardId, DeploymentZone, Side, points_of, spaces_in};

const OPENING_HAND: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum SetupStage {
    Initiative,
    Zones(Side),
    Attach(Side),
    Deploy(Side),
    Special,
    Hands,
}

impl<'t> Game<'t> {
    /// Adds both armies' groups and cards. This comes before any group of the mission's own.
    pub(in crate::engine) fn enlist_armies(&mut self) {
        let mut skirmish = Skirmish {
            initiative: Side::Rebel,
            players: Default::default(),
            in_play: Vec::new(),
            unaware: Default::default(),
        };

        for (side, army) in Side::PLAYERS.into_iter().zip(&self.lineup.armies) {
            for &card in &army.deployments {
                match self.mission().card(card).skirmish_upgrade() {
                    Some(upgrade) => {
                        let is_attachment = upgrade.attaches_to.is_some();
                        let holder = if is_attachment {
                            Holder::Nobody
                        } else {
                            Holder::Side(side)
                        };
                        self.give_to_player(card, side, holder);
                    }
                    None => self.enlist_group(card, side),
                }
            }

            let mut deck: Vec<HeldId> = army
                .commands
                .iter()
                .rev()
                .map(|&card| self.give_to_player(card, side, Holder::Nobody))
                .collect();

            // A playtest lists its decks from the top down.
            if !self.lineup.scripted {
                self.chance.shuffle(&mut deck);
            }
            skirmish.players[side as usize].deck = deck;
        }
        self.skirmish = Some(Box::new(skirmish));
    }

    /// An army's figures fight for its player, whatever their affiliation.
    fn enlist_group(&mut self, card: CardId, side: Side) {
        let group = self.add_group(card, Zone::Reserved, None);
        self.group_mut(group).side = side;
        self.group_mut(group).arrival = Arrival::Party;
        for id in self.group(group).figures.clone() {
            self.figure_mut(id).side = side;
        }
    }

    /// Brings a card of a player's army into play.
    pub(super) fn give_to_player(&mut self, card: CardId, side: Side, holder: Holder) -> HeldId {
        let id = self.give(card, holder);
        self.pieces[id].owner = Some(side);
        id
    }

    pub(in crate::engine) fn begin_skirmish_setup(&mut self) {
        self.push_skirmish(SkirmishFrame::Setup(SetupStage::Initiative));
    }

    pub(super) fn set_up_skirmish(&mut self, stage: SetupStage, answer: Answer) {
        let [first, second] = self.players_in_order();
        match stage {
            SetupStage::Initiative => self.settle_initiative(answer),
            SetupStage::Zones(side) => self.pick_zone(side, answer),
            SetupStage::Attach(side) => self.assign_attachment(side, answer),
            SetupStage::Deploy(side) => {
                self.push_skirmish(SkirmishFrame::Setup(if side == first {
                    SetupStage::Attach(second)
                } else {
                    SetupStage::Special
                }));
                self.deploy_army(side);
            }
            SetupStage::Special => {
                self.push_skirmish(SkirmishFrame::Setup(SetupStage::Hands));
                self.run_block(&self.mission().setup.special, Scope::default());
            }
            SetupStage::Hands => {
                for side in [first, second] {
                    self.draw_commands(side, OPENING_HAND);
                }
                self.resolving.push(Frame::Setup(SetupStep::Begin));
            }
        }
    }

    fn settle_initiative(&mut self, answer: Answer) {
        let mission = self.mission();
        let cards = |side: Side| {
            let army = self.lineup.armies.get(side as usize).into_iter();
            army.flat_map(|army| &army.deployments).map(|&card| mission.card(card))
        };
        let picks_zone = |side| cards(side).any(|card| card.skirmish_upgrade().is_some_and(|it| it.perks.picks_zone));
        let zone_picker = Side::PLAYERS
            .into_iter()
            .find(|&side| picks_zone(side) && !picks_zone(side.rival()));
        let cheaper = Side::PLAYERS
            .into_iter()
            .find(|&side| points_of(cards(side)) < points_of(cards(side.rival())));

        let holder = match (zone_picker, answer) {
            (Some(zone_picker), _) => zone_picker.rival(),
            (None, Some(Choice::Side(side))) => side,
            _ if self.lineup.scripted => Side::Rebel,
            _ => {
                let frame = Frame::Skirmish(SkirmishFrame::Setup(SetupStage::Initiative));
                self.ask(frame, cheaper, Question::Initiative, |_, offers| {
                    offers.extend(Side::PLAYERS.map(Choice::Side))
                });
                return;
            }
        };

        self.report(|game| Report::Say(&mission.briefing, game.counters_in(&mission.briefing)));
        self.give_initiative(holder);
        self.push_skirmish(SkirmishFrame::Setup(SetupStage::Zones(zone_picker.unwrap_or(holder))));
    }

    fn pick_zone(&mut self, side: Side, answer: Answer) {
        let zones = self.mission().map.zones.len().min(2);
        if let Some(Choice::Zone(zone)) = answer {
            for (side, zone) in [(side, usize::from(zone)), (side.rival(), zones - 1 - usize::from(zone))] {
                if let Some(player_state) = self.player_state_mut(side) {
                    player_state.zone = Some(zone);
                }
                self.report_skirmish(SkirmishEvent::Zone(side, zone));
            }
        } else if self.ask(
            Frame::Skirmish(SkirmishFrame::Setup(SetupStage::Zones(side))),
            Some(side),
            Question::Zone,
            |_, offers| offers.extend((0..zones as u8).map(Choice::Zone)),
        ) {
            return;
        }
        self.push_skirmish(SkirmishFrame::Setup(SetupStage::Attach(self.players_in_order()[0])));
    }

    /// The attachment with the fewest groups to go to is placed first, so that another does not take its only one.
    fn assign_attachment(&mut self, side: Side, answer: Answer) {
        let is_loose = |&id: &HeldId| {
            let held = &self.pieces[id];
            (held.owner, held.holder, held.depleted) == (Some(side), Holder::Nobody, false)
                && self.mission().card(held.card).skirmish_upgrade().is_some()
        };
        let loose = self.pieces.held_ids().filter(is_loose);
        let Some(id) = loose.min_by_key(|&id| self.hosts(side, id).count()) else {
            return self.push_skirmish(SkirmishFrame::Setup(SetupStage::Deploy(side)));
        };

        let card = self.pieces[id].card;
        let again = SkirmishFrame::Setup(SetupStage::Attach(side));
        if let Some(Choice::Group(group)) = answer {
            self.hand_over(id, Holder::Group(group));
            self.report(|_| Report::Attached(group, card));
        } else if self.ask(
            Frame::Skirmish(again.clone()),
            Some(side),
            Question::Host(card),
            |game, offers| offers.extend(game.hosts(side, id).map(Choice::Group)),
        ) {
            return;
        } else {
            self.deplete(id);
            self.report_skirmish(SkirmishEvent::Unattached(card));
        }
        self.push_skirmish(again);
    }

    fn army_groups(&self, side: Side) -> impl Iterator<Item = GroupId> {
        self.group_ids()
            .filter(move |&id| self.is_enlisted(id) && self.group(id).side == side)
    }

    fn hosts(&self, side: Side, attachment: HeldId) -> impl Iterator<Item = GroupId> {
        let upgrade = self.mission().card(self.pieces[attachment].card).skirmish_upgrade();
        self.army_groups(side).filter(move |&group| {
            upgrade.is_some_and(|upgrade| upgrade.fits(self.mission().card(self.group(group).card)))
                && self.attachments(group).next().is_none()
        })
    }

    pub(super) fn attachments(&self, group: GroupId) -> impl Iterator<Item = CardId> {
        self.held()
            .iter()
            .filter(move |held| held.holder == Holder::Group(group))
            .map(|held| held.card)
    }

    fn deploy_army(&mut self, side: Side) {
        let Some(zone) = self.zone_of(side) else { return };
        let site = Site::anywhere_in(spaces_in(&zone.spaces).collect());
        let mut figures: Vec<_> = self
            .army_groups(side)
            .flat_map(|id| self.group(id).figures.clone())
            .collect();

        // Large bases go first, while there is room for them.
        figures.sort_by_key(|&id| !self.figure(id).size.is_large());

        let place = |id: FigureId| Frame::Place {
            thing: id.into(),
            site: site.clone(),
            side: Some(side),
        };
        self.resolving.extend(figures.into_iter().rev().map(place));
    }

    pub(crate) fn zone_of(&self, side: Side) -> Option<&'t DeploymentZone> {
        self.mission().map.zones.get(self.player_state(side)?.zone?)
    }
}
