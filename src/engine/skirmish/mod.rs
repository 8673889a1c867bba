//! The rules of a skirmish (R126 to R134). A campaign's mission has no [`Skirmish`], and runs none of this.

mod commands;
mod effects;
mod piles;
mod scoring;
mod setup;
mod turns;

pub(crate) use scoring::{VictoryReason, VpSource};

use super::frame::{Answer, Frame};
use super::{Arrival, FigureId, Game, GroupId, HeldId, Report, Scope, Source, ThingList};
use crate::ids::Bits;
use crate::model::{AttackOrder, CardId, Ledger, Restraint, Seat, Side};

#[derive(Clone, Debug)]
pub(crate) struct Skirmish {
    pub initiative: Side,
    /// The two players, indexed by side.
    pub players: [PlayerState; 2],
    /// The Command cards that are being played, the latest last.
    pub(super) in_play: Vec<CardId>,
    /// The figures that could not see the active one when its activation began.
    pub(super) unaware: ThingList,
}

/// What one player has, besides figures.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerState {
    /// The player's deployment zone, as an index into the map's zones.
    pub zone: Option<usize>,
    pub score: i32,
    /// The points that the player has earned, indexed by [`VpSource`].
    pub earned: [i32; 3],
    /// The Command deck. The top card is last.
    pub deck: Vec<HeldId>,
    pub hand: Vec<HeldId>,
    pub discards: Vec<HeldId>,
    pub played: Vec<CardId>,
    /// Cards of the opponent's that go back when they leave the hand, or at the end of the round.
    pub(super) borrowed: Vec<HeldId>,
    pub(super) restraints: Bits<Restraint>,
}

/// A [`Frame`] of a skirmish.
#[derive(Clone, Debug)]
pub(super) enum SkirmishFrame<'t> {
    Setup(setup::SetupStage),
    /// The card has been announced, and takes effect unless it was cancelled.
    Command(Source, Scope),
    /// `owner` must discard `count` more of the last `among` cards in the hand. `side` picks them, or else chance does.
    Discard {
        side: Option<Side>,
        owner: Side,
        count: usize,
        among: usize,
    },
    Borrow(Side),
    Strain(FigureId, i16),
    Commandeer(Side, FigureId, &'t AttackOrder, Scope),
}

/// A [`Report`] of a skirmish.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SkirmishEvent {
    Initiative(Side),
    Zone(Side, usize),
    /// No group is left that could take this attachment.
    Unattached(CardId),
    Passes(Side),
    Scores {
        side: Side,
        change: i32,
        now: i32,
    },
    /// A player draws a Command card. The public report has `None` in place of the card.
    Draws(Side, Option<CardId>),
    Discards(Side, CardId),
    Plays(Side, CardId, Option<FigureId>),
    Shuffles(Side),
    Borrows(Side, CardId),
    Restrained(Side, Restraint),
    Commandeers(Side, FigureId),
}

impl<'t> Game<'t> {
    pub(crate) fn player_state(&self, side: Side) -> Option<&PlayerState> {
        self.skirmish.as_ref()?.players.get(side as usize)
    }

    fn player_state_mut(&mut self, side: Side) -> Option<&mut PlayerState> {
        self.unsettled.note_change();
        self.skirmish.as_mut()?.players.get_mut(side as usize)
    }

    /// The player with initiative, then the other.
    pub(crate) fn players_in_order(&self) -> [Side; 2] {
        let first = self
            .skirmish
            .as_ref()
            .map_or(Side::Imperial, |skirmish| skirmish.initiative);
        [first, first.rival()]
    }

    /// The side that a seat stands for in this rule.
    pub(crate) fn seated(&self, seat: Seat, scope: &Scope) -> Option<Side> {
        match seat {
            Seat::Player => self.owner(scope),
            Seat::Opponent => self.owner(scope)?.opponent(),
            Seat::Rebel | Seat::Imperial | Seat::Neutral => seat.fixed(),
        }
    }

    pub(super) fn ledger(&self, ledger: Ledger, seat: Seat, scope: &Scope) -> Option<i32> {
        let side = self.seated(seat, scope)?;
        let player_state = self.player_state(side)?;
        Some(match ledger {
            Ledger::Score => player_state.score,
            Ledger::Hand => player_state.hand.len() as i32,
            Ledger::Deck => player_state.deck.len() as i32,
            Ledger::Initiative => (self.players_in_order()[0] == side).into(),
        })
    }

    fn is_restrained(&self, side: Side, restraint: Restraint) -> bool {
        self.player_state(side)
            .is_some_and(|player_state| player_state.restraints.has(restraint))
    }

    /// Whether the group came with an army, and not from the mission.
    fn is_enlisted(&self, group: GroupId) -> bool {
        self.skirmish.is_some() && self.group(group).arrival == Arrival::Party
    }

    fn report_skirmish(&mut self, event: SkirmishEvent) {
        self.report(|_| Report::Skirmish(event));
    }

    fn push_skirmish(&mut self, step: SkirmishFrame<'t>) {
        self.resolving.push(Frame::Skirmish(step));
    }

    pub(super) fn skirmish_step(&mut self, step: SkirmishFrame<'t>, answer: Answer) {
        match step {
            SkirmishFrame::Setup(stage) => self.set_up_skirmish(stage, answer),
            SkirmishFrame::Command(source, scope) => self.resolve_command(source, scope),
            SkirmishFrame::Discard {
                side,
                owner,
                count,
                among,
            } => self.discard_some(side, owner, count, among, answer),
            SkirmishFrame::Borrow(side) => self.borrow_command(side, answer),
            SkirmishFrame::Strain(figure, amount) => self.discard_against_strain(figure, amount, answer),
            SkirmishFrame::Commandeer(side, figure, order, scope) => self.commandeer(side, figure, order, scope),
        }
    }
}
