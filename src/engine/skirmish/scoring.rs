//! Victory points, and who wins (R131, R133, R134).

use super::SkirmishEvent;
use crate::engine::{FigureId, Game, Outcome, Report, Status};
use crate::model::{Colour, Side, Stat, Symbol, WINNING_SCORE, points_of, worded};
use std::cmp::Ordering;

/// The most rolls to break a tie. A limit is needed because a pack may give the die the same accuracy on every face.
const MOST_ROLL_OFFS: usize = 100;

worded! {
    /// What victory points are scored for.
    VpSource { Defeats = "defeats", Mission = "mission", Cards = "cards" }
}

worded! {
    /// What settled a skirmish.
    VictoryReason {
        Points = "Victory points", Wipeout = "Last army standing", Defeats = "Tie, broken by defeats",
        Damage = "Tie, broken by damage", Die = "Tie, broken by a die",
    }
}

impl Game<'_> {
    pub(super) fn score(&mut self, side: Side, points: i32, vp_source: VpSource) {
        let Some(player_state) = self.player_state_mut(side) else {
            return;
        };
        let now = player_state.score.saturating_add(points).max(0);
        let change = now - std::mem::replace(&mut player_state.score, now);
        player_state.earned[vp_source as usize] = player_state.earned[vp_source as usize].saturating_add(change);
        if change != 0 {
            self.report_skirmish(SkirmishEvent::Scores { side, change, now });
        }
    }

    pub(crate) fn figure_cost(&self, id: FigureId) -> i16 {
        if self.figure(id).is_companion() {
            return 0;
        }
        let profile = self.rule_index.profile(self.figure(id).card);
        let share = profile.cost / i16::from(profile.figures.max(1));
        profile.reinforce.filter(|_| profile.figures > 1).unwrap_or(share)
    }

    /// Scores a figure that is about to leave the map. Its army's opponent gets the points, whoever defeated it.
    pub(in crate::engine) fn score_defeat(&mut self, id: FigureId) {
        let group = self.figure(id).group;
        let Some(side) = self.group(group).side.opponent().filter(|_| self.is_enlisted(group)) else {
            return;
        };

        let is_last = self
            .group(group)
            .figures
            .iter()
            .all(|&other| other == id || !self.figure(other).is_fielded());
        let attached = self
            .attachments(group)
            .filter(|_| is_last)
            .map(|card| self.mission().card(card));

        self.score(
            side,
            i32::from(self.figure_cost(id)) + points_of(attached),
            VpSource::Defeats,
        );
    }

    /// Ends the game if it is won, and says whether it did. All that happens between two decisions counts together.
    pub(in crate::engine) fn judge_skirmish(&mut self) -> bool {
        if self.skirmish.is_none() || !self.running {
            return false;
        }
        let Some((winner, reason)) = self.verdict() else {
            return false;
        };

        self.resolving.clear_pending();
        self.begin_ending(Outcome::Victory(winner, reason));
        true
    }

    fn verdict(&mut self) -> Option<(Side, VictoryReason)> {
        let fights = |side| {
            self.figures()
                .iter()
                .any(|it| it.is_fielded() && self.group(it.group).side == side)
        };
        let players = Side::PLAYERS.map(|side| self.player_state(side));
        let scores = players.map(|player| player.map_or(0, |player| player.score));
        let defeats = players.map(|player| player.map_or(0, |player| player.earned[VpSource::Defeats as usize]));
        let standing = Side::PLAYERS.map(|side| i32::from(fights(side)));
        if standing == [1, 1] && scores.iter().all(|&score| score < WINNING_SCORE) {
            return None;
        }

        let on_points = leader(scores).filter(|&side| scores[side as usize] >= WINNING_SCORE);
        let ranks = [
            // A player who has both won on points and wiped the other out is said to have won on points.
            (
                leader(standing).filter(|&side| Some(side) != on_points),
                VictoryReason::Wipeout,
            ),
            (leader(scores), VictoryReason::Points),
            (leader(defeats), VictoryReason::Defeats),
            (
                leader(Side::PLAYERS.map(|side| -self.losses(side))),
                VictoryReason::Damage,
            ),
        ];

        let decided = ranks.into_iter().find_map(|(side, reason)| Some((side?, reason)));
        Some(decided.unwrap_or_else(|| (self.roll_off(), VictoryReason::Die)))
    }

    /// The damage on a side's figures, and the Health of the fallen whose groups fight on.
    fn losses(&self, side: Side) -> i32 {
        let groups = self.groups().iter().filter(|group| group.side == side);
        let in_play = groups.filter(|group| group.figures.iter().any(|&id| self.figure(id).is_fielded()));
        let loss = |&id: &FigureId| match self.figure(id).status {
            Status::Defeated => self.stat(id, Stat::Health),
            _ => self.figure(id).damage,
        };
        in_play.flat_map(|group| &group.figures).map(loss).map(i32::from).sum()
    }

    fn roll_off(&mut self) -> Side {
        for _ in 0..MOST_ROLL_OFFS {
            let faces = Side::PLAYERS.map(|_| self.chance.roll(Colour::Blue));
            self.report(|_| Report::Rolled(faces.to_vec()));
            if let Some(winner) = leader(faces.map(|face| self.symbols(face)[Symbol::Accuracy].into())) {
                return winner;
            }
        }
        self.players_in_order()[0]
    }
}

/// The side with the higher number, or `None` for a tie.
fn leader([rebel, imperial]: [i32; 2]) -> Option<Side> {
    match rebel.cmp(&imperial) {
        Ordering::Greater => Some(Side::Rebel),
        Ordering::Less => Some(Side::Imperial),
        Ordering::Equal => None,
    }
}
