//! Restores where play has got to: the dials, the turn, the awards, the players of a skirmish and the pending decision.

use super::fields::{each, optional, required, within};
use super::{Checked, Reader};
use crate::engine::frame::Frame;
use crate::engine::rounds::round::Phase;
use crate::engine::snapshot::error::SnapshotError;
use crate::engine::snapshot::names::position_named;
use crate::engine::snapshot::{LONGEST_LIST, SavedActivation, SavedAward, SavedAwardee, SavedPlayer, Waiting};
use crate::engine::{Activation, Award, Awardee, Game, Outcome, PlayerState, Skirmish};
use crate::limits;

impl<'t> Reader<'_, 't> {
    pub(super) fn read_turn(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        game.dials.round = within(snapshot.round, 1..=limits::ROUNDS, "round")?;
        game.turn.rounds_skipped = snapshot.rounds_skipped;
        game.dials.threat = within(snapshot.threat, 0..=limits::THREAT, "threat")?;
        game.dials.credits = snapshot.credits;
        game.dials.influence = snapshot.influence;
        game.chance.skip(snapshot.draws);

        game.turn.next = required(snapshot.next_side, "next_side", "position")?.player();
        game.turn.group = optional(&snapshot.group_in_turn, |name| self.groups.find(name))?;
        game.turn.then = optional(&snapshot.group_after, |name| self.groups.find(name))?;
        game.turn.has_leaders = game.groups().iter().any(|group| group.leader.is_some());
        for name in &snapshot.forced_groups {
            let group = self.groups.find(name)?;
            let side = game.group(group).side.player();
            game.turn.forced[side as usize] = Some(group);
        }
        game.turn.extra = optional(&snapshot.extra_activation, |name| self.figures.find(name))?;
        game.activation = snapshot
            .activation
            .as_ref()
            .map(|turn| self.activation(turn))
            .transpose()?;
        game.awards = snapshot
            .awards
            .iter()
            .map(|award| self.award(award))
            .collect::<Checked<_>>()?;

        if snapshot.skirmish.is_some() != self.rule_index.mission.has_armies {
            return Err(SnapshotError::WrongKindOfMission);
        }
        if let Some(saved) = &snapshot.skirmish {
            game.skirmish = Some(Box::new(Skirmish {
                initiative: required(saved.initiative, "initiative", "skirmish")?.player(),
                players: [self.player(&saved.rebel)?, self.player(&saved.imperial)?],
                in_play: Vec::new(),
                unaware: self.things(&saved.unaware)?,
            }));
        }
        Ok(())
    }

    fn activation(&self, saved: &SavedActivation) -> Checked<Activation> {
        let grid = &self.rule_index.mission.map.board.grid;
        Ok(Activation {
            movement: saved.movement,
            strain_moves: saved.strain_moves,
            attack_actions: saved.attack_actions,
            attacks_made: saved.attacks_made,
            spaces_moved: saved.spaces_moved,
            moves_made: saved.moves_made,
            rests_taken: saved.rests_taken,
            last_step: optional(&saved.last_step, |name| position_named(grid, name))?,
            under_way: saved.under_way,
            halted: saved.halted,
            specials_used: saved
                .specials_used
                .iter()
                .map(|source| self.source(source))
                .collect::<Checked<_>>()?,
            ..Activation::new(self.figures.find(&saved.figure)?, saved.actions)
        })
    }

    fn player(&self, saved: &SavedPlayer) -> Checked<PlayerState> {
        let zones = &self.rule_index.mission.map.zones;
        let zone = |name: &str| {
            zones
                .iter()
                .position(|zone| zone.name == name)
                .ok_or_else(|| SnapshotError::UnknownZone(name.to_owned()))
        };
        let pile = |names: &[String]| match names.len() {
            0..=LONGEST_LIST => each::<_, Vec<_>>(names, |name| self.held.find(name)),
            _ => Err(SnapshotError::PileTooLong),
        };

        Ok(PlayerState {
            zone: optional(&saved.zone, zone)?,
            score: within(saved.score, 0..=i32::MAX, "score")?,
            earned: [saved.from_defeats, saved.from_mission, saved.from_cards],
            deck: pile(&saved.deck)?.into_iter().rev().collect(),
            hand: pile(&saved.hand)?,
            discards: pile(&saved.discards)?,
            played: each(&saved.played, |name| self.names.cards.find(name))?,
            borrowed: pile(&saved.borrowed)?,
            restraints: saved.restraints.iter().copied().collect(),
        })
    }

    fn award(&self, saved: &SavedAward) -> Checked<Award<'t>> {
        let awardee = |to: &SavedAwardee| match to {
            SavedAwardee::EachPlayer => Ok(Awardee::EachPlayer),
            SavedAwardee::EachHero => Ok(Awardee::EachHero),
            SavedAwardee::Side(side) => Ok(Awardee::Side(*side)),
            SavedAwardee::Figure(name) => self.figures.find(name).map(Awardee::Figure),
        };

        Ok(match saved {
            SavedAward::Amount(to, resource, amount) => Award::Amount(awardee(to)?, *resource, *amount),
            SavedAward::Card(to, card) => Award::Card(awardee(to)?, self.names.cards.find(card)?),
            SavedAward::Unlocks(title) => Award::Mission {
                title: self.names.missions.find(title)?,
                forced: false,
            },
            SavedAward::Forces(title) => Award::Mission {
                title: self.names.missions.find(title)?,
                forced: true,
            },
        })
    }

    /// Puts back the frames of the pending decision, or the outcome, and lets the game ask its question again.
    pub(super) fn ask_again(&self, game: &mut Game<'t>) -> Checked<()> {
        match self.snapshot.waiting_for {
            Waiting::Activation => game.resolving.push(Frame::Round(Phase::Activations)),
            Waiting::Action => game.resolving.extend([Frame::Round(Phase::Activations), Frame::Turn]),
            Waiting::Deployment => game
                .resolving
                .extend([Frame::Round(Phase::End), Frame::OptionalDeployment(None)]),
            Waiting::Ended(ref name) => game.outcome = Some(Outcome::Ending(self.mission_rule(name)?)),
            Waiting::Won(side, reason) => game.outcome = Some(Outcome::Victory(side.player(), reason)),
            Waiting::Stopped(stall) => game.outcome = Some(Outcome::Unfinished(stall)),
        }

        game.running = game.outcome.is_none();
        game.unsettled.take_change();
        game.resume();
        Ok(())
    }
}
