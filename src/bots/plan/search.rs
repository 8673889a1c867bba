//! What to try when the way to win is out of sight or behind a lock.

use super::{Planner, knows};
use crate::board::{Footprint, Gait};
use crate::bots::causes::Need;
use crate::bots::task::{Job, Plan, Urgency};
use crate::engine::{Game, Thing, ThingList};
use crate::model::{Role, Side, Sort, State};

impl Planner<'_, '_> {
    /// With something still to find: the open ends of the map, and then shut doors and untried interactions.
    pub(super) fn search(&mut self) {
        let (game, map) = (self.game, &self.game.mission().map);
        self.urgency = Urgency::Now;
        if self.side == Side::Rebel {
            let whole = map.board.layout(&map.doors_open());
            for tile in map.tile_ids().filter(|&id| {
                map.tile(id).visibility == crate::model::Visibility::Obscured && !game.in_play(Thing::Tile(id))
            }) {
                let beside = crate::model::spaces_in(&map.tile(tile).spaces)
                    .flat_map(|space| whole.steps(space, Gait::Counting));
                let edge: Footprint = beside.filter(|&space| game.layout.contains(space)).collect();
                if !edge.is_empty() {
                    self.add(Job::Explore, edge, ThingList::new(), false);
                }
            }
        }
        if self.plan.tasks.iter().any(|task| task.urgency == Urgency::Now) {
            return;
        }
        let interactions =
            game.mission().rule_ids().filter(|&id| matches!(game.mission().rule(id).role, Role::Interaction { .. }));
        interactions
            .filter(|&id| knows(game, self.side, id))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.bring_about(id));
        let shut = map.objects_of(Sort::Door).filter(|&id| game.in_play(id.into()) && !game.objects[id.index()].on);
        shut.for_each(|door| self.want_state(door.into(), State::Open));
    }
}

impl Plan {
    /// Adds what it takes to get through these locked doors.
    pub(in crate::bots) fn unlock(&mut self, game: &Game, side: Side, doors: &[Thing]) {
        let mut planner = Planner::new(game, side, std::mem::take(self));
        let before = planner.plan.tasks.len();
        planner.seek(Need::Unlocked(doors));
        if planner.plan.tasks.len() == before && side == Side::Rebel {
            planner.plan.tasks.iter_mut().for_each(|task| task.urgency = task.urgency.max(Urgency::Afterwards));
            planner.search();
        }
        *self = planner.plan;
    }
}
