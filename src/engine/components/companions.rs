//! Companions, and other figures that share spaces (R142 to R149).

use super::deploy::{DeployingGroup, Site};
use crate::engine::frame::Frame;
use crate::engine::rules::interest::Topic;
use crate::engine::{FigureId, Game, GroupId, Scope, Status, Thing, Zone};
use crate::ids::Bits;
use crate::model::{Deployment, Keyword, Recruits, Things};

impl Game<'_> {
    pub(in crate::engine) fn leader_among(&self, leaders: &Things, scope: &Scope) -> Option<FigureId> {
        let mut figures = self.select(leaders, scope).into_iter().filter_map(Thing::figure);
        figures.find(|&id| self.figure(id).on_map())
    }

    /// Puts a companion into play on its leader's side. One that is in play already is first taken off the map (R147).
    pub(super) fn deploy_companion(&mut self, deployment: &Deployment, scope: &Scope) {
        let leader = deployment
            .leader
            .as_ref()
            .and_then(|leader| self.leader_among(leader, scope));
        let (Some(leader), Recruits::Cards(cards)) = (leader, &deployment.recruits) else {
            return;
        };
        let Some(&card) = cards.first() else { return };
        let own_space = || Site::anywhere_in(self.covers(leader.into()).into());
        let site = self.site(deployment.place.as_ref(), scope).unwrap_or_else(own_space);
        let leading_group = self.figure(leader).group;
        let side = self.group(leading_group).side;

        let is_its_card =
            |&id: &GroupId| self.group(id).card == card && (self.skirmish.is_none() || self.group(id).side == side);
        let existing = self.group_ids().find(is_its_card);
        let group = existing.unwrap_or_else(|| self.add_group(card, Zone::Box, None));
        for id in self.group(group).figures.clone() {
            if self.figure(id).is_fielded() {
                self.drop_everything(id);
                self.leave_map(id, Status::Removed);
            }
            self.figure_mut(id).side = side;
        }

        let state = self.group_mut(group);
        state.side = side;
        state.zone = Zone::Box;
        self.tie_to_leader(group, leading_group);
        self.name_group(group, deployment.name);
        self.resolving.push(Frame::Deploy(DeployingGroup {
            group,
            count: u8::MAX,
            site: Some(site),
        }));
    }

    /// Notes whether the figure shares spaces, after its keywords may have changed.
    #[inline]
    pub(in crate::engine) fn update_sharing(&mut self, id: FigureId) {
        // A rule may ask about all the heroes, so none is read while they are still being added.
        let has_party = self.figures().len() >= self.lineup.heroes.len();
        let keywords = if has_party && self.has_rules_about(Topic::Sharing, None) {
            self.keywords(id)
        } else {
            self.figure(id).summary.keywords
        };
        let shares = keywords.overlaps(Bits::of(&[Keyword::Companion, Keyword::SharesSpace]));
        if shares != self.figure(id).shares_space {
            self.remove_from_crowd(id);
            self.pieces[id].shares_space = shares;
            self.add_to_crowd(id);
            self.caches.note_sharing();
        }
    }

    /// Follows the standing rules that let figures share spaces. A figure that no longer may steps aside.
    pub(in crate::engine) fn update_all_sharing(&mut self) {
        for id in self.figure_ids() {
            let shared = self.figure(id).shares_space;
            self.update_sharing(id);
            if shared && !self.figure(id).shares_space && self.figure(id).on_map() && !self.is_alone(id) {
                self.displace(id);
            }
        }
    }

    /// Whether a figure that the crowd leaves out stands on the thing.
    pub(in crate::engine) fn has_sharer_on(&self, thing: Thing) -> bool {
        let is_there = |id| self.figure(id).shares_space && self.figure(id).on_map() && self.overlaps(id.into(), thing);
        self.caches.has_sharing() && self.figure_ids().any(is_there)
    }
}
