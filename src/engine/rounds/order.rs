//! Groups that activate out of the usual order: with a leader (R143, R148), at once, or next for their side.

use crate::engine::{Choice, FigureId, Game, GroupId, Scope};
use crate::model::{Side, TurnPlace};

impl Game<'_> {
    pub(in crate::engine) fn set_turn_place(&mut self, id: FigureId, place: &TurnPlace, scope: &Scope) {
        let group = self.figure(id).group;
        match place {
            TurnPlace::With(leader) => {
                if let Some(leader) = self.leader_among(leader, scope) {
                    self.tie_to_leader(group, self.figure(leader).group);
                }
            }
            _ if !self.is_ready_to_activate(group) || self.turn.group == Some(group) => {}
            TurnPlace::Next => self.turn.forced[self.group(group).side.player() as usize] = Some(group),
            TurnPlace::Now if self.turn.group.is_none() => self.turn.group = Some(group),
            TurnPlace::Now => self.turn.then = Some(group),
        }
    }

    /// A leader is never itself led, so that no groups wait for each other.
    pub(in crate::engine) fn tie_to_leader(&mut self, group: GroupId, leader: GroupId) {
        let leader = self.group(leader).leader.unwrap_or(leader);
        if leader == group {
            return;
        }

        self.turn.has_leaders = true;
        for id in self.group_ids() {
            if id == group || self.group(id).leader == Some(group) {
                self.group_mut(id).leader = Some(leader);
            }
        }
    }

    pub(super) fn has_lost_leader(&self, group: GroupId) -> bool {
        let is_gone = |leader| !self.group(leader).figures.iter().any(|&id| self.figure(id).on_map());
        self.group(group).leader.is_some_and(is_gone)
    }

    fn is_ready_to_activate(&self, group: GroupId) -> bool {
        self.group(group)
            .figures
            .iter()
            .any(|&id| self.can_activate(id).is_ok())
    }

    /// Notes that a figure of the group is about to activate. If a companion goes first, its leader must follow.
    #[inline]
    pub(super) fn note_group_in_turn(&mut self, group: GroupId) {
        if self.turn.group.is_none() {
            self.turn.then = self.group(group).leader;
        }
        for forced in &mut self.turn.forced {
            forced.take_if(|forced| *forced == group);
        }
    }

    /// The group that activates straight after this one, with no turn for the other side between them.
    #[inline]
    pub(super) fn group_after(&mut self, finished: GroupId) -> Option<GroupId> {
        if let Some(group) = self.turn.then.take()
            && self.is_ready_to_activate(group)
        {
            return Some(group);
        }
        if !self.turn.has_leaders {
            return None;
        }

        let leader = self.group(finished).leader.unwrap_or(finished);
        self.group_ids()
            .find(|&id| self.group(id).leader == Some(leader) && self.is_ready_to_activate(id))
    }

    /// Takes out of `offers` the figures whose turn it cannot be. Returns whether a group is forced to go next.
    pub(super) fn keep_to_order(&self, side: Side, offers: &mut Vec<Choice>) -> bool {
        let group_of = |choice: &Choice| match *choice {
            Choice::Activate(id) => Some(self.figure(id).group),
            _ => None,
        };
        let head_of = |group: GroupId| self.group(group).leader.unwrap_or(group);
        let ready: Vec<GroupId> = offers.iter().filter_map(group_of).collect();
        let forced = self.turn.forced[side as usize]
            .filter(|group| ready.contains(group))
            .map(head_of);
        let forced = forced.filter(|head| ready.contains(head));

        let may_go = |head| ready.contains(&head) && forced.is_none_or(|forced| forced == head);
        offers.retain(|choice| group_of(choice).map(head_of).is_none_or(may_go));
        forced.is_some()
    }
}
