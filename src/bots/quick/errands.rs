//! Which figure takes which task. They are dealt out jointly, so that the side splits up where that is quicker.

use super::judge::Judge;
use super::outlook::{Errand, Purpose};
use crate::bots::ground::FAR;
use crate::bots::route::{Job, ROUND, Stage, is_armed};
use crate::engine::FigureId;
use crate::model::Stat;
use smallvec::SmallVec;

/// In actions: how much further off a task seems that cannot be done yet.
const NOT_YET: f32 = 12.0;
/// In actions: the margin that a figure leaves itself for getting to where it must be at the end.
const MARGIN: f32 = 1.0;

/// The task that has been dealt to a figure.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub errand: &'a Errand,
    /// How many better-placed figures have the same task.
    pub rank: usize,
    /// The share of its actions that the figure needs for the task, and for what follows.
    pub urgency: f32,
}

#[derive(Clone, Copy)]
struct Bid {
    figure: FigureId,
    errand: usize,
    /// In actions: the cost by which bids are compared, handicaps included.
    cost: f32,
    /// The actions that the task really takes, including the walk to the figure's home afterwards.
    actions: f32,
}

impl<'a> Judge<'a, '_> {
    pub(super) fn speed(&self, id: FigureId) -> f32 {
        f32::from(self.game.stat(id, Stat::Speed)).max(0.5)
    }

    /// The actions that the figure has left, up to the end of the last round.
    fn actions_left(&self, id: FigureId) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        let this_round = match game.activation().filter(|turn| turn.figure == id) {
            Some(turn) => f32::from(turn.actions) + f32::from(turn.movement) / self.speed(id),
            None if figure.activated => 0.0,
            None => ROUND * f32::from(game.group(figure.group).tokens),
        };
        let each_round = if figure.incapacitated { 1.0 } else { ROUND } * f32::from(game.activation_tokens(id));
        this_round + each_round * (self.outlook.last_round - game.round()).max(0) as f32
    }

    /// The figure's home: the place that it alone must be in when the rest is done.
    fn home(&self, id: FigureId) -> Option<&'a Errand> {
        self.outlook
            .errands
            .iter()
            .find(|errand| is_a_home(errand) && errand.task.doers[0].0 == id)
    }

    pub(super) fn assignment(&self, id: FigureId) -> Option<Assignment<'a>> {
        let errands = &self.outlook.errands;
        if errands
            .iter()
            .all(|errand| errand.task.work_for(id).is_none() && !self.would_escort(id, errand))
        {
            return None;
        }

        let mut bids = self.gather_bids();
        let mut takers: SmallVec<[usize; 16]> = SmallVec::from_elem(0, errands.len());
        while let Some(bid) = self.next_bid(&bids, &takers) {
            if bid.figure == id {
                return Some(self.settle(bid, takers[bid.errand]));
            }
            takers[bid.errand] += 1;
            bids.retain(|other| other.figure != bid.figure);
        }
        None
    }

    /// Turns a bid into an assignment. A figure that would not get home in time after helping goes home instead.
    fn settle(&self, bid: Bid, rank: usize) -> Assignment<'a> {
        let (id, errand) = (bid.figure, &self.outlook.errands[bid.errand]);
        let left = self.actions_left(id).max(0.5);

        if let Some(home) = self.home(id).filter(|_| rank > 0 || !errand.task.is_due()) {
            let way = f32::from(self.outlook.way_to(self.game, home).from(self.game.covers(id.into())));
            let way_home = way / self.speed(id);
            if way_home + ROUND + 2.0 * MARGIN > left || !errand.task.is_due() {
                let urgency = if errand.task.is_due() {
                    1.0
                } else {
                    (way_home / left).max(self.outlook.urgency)
                };
                return Assignment {
                    errand: home,
                    rank: 0,
                    urgency,
                };
            }
        }

        let urgency = match errand.purpose {
            Purpose::Win if self.game.skirmish().is_some() => 0.8,
            Purpose::Win => {
                let longest_now = self
                    .outlook
                    .route
                    .tasks
                    .iter()
                    .filter(|task| task.is_due())
                    .fold(0.0, |most, task| task.span.max(most));
                let to_follow = self
                    .outlook
                    .route
                    .effort
                    .map_or(0.0, |effort| (effort.span - longest_now).max(0.0));
                let own = (bid.actions + to_follow.min(left)) / left;
                if self.outlook.plays_for_time && !errand.task.job.is_a_place() {
                    own.min(0.6)
                } else {
                    own.max(self.outlook.urgency)
                }
            }
            Purpose::Defend => (0.3 + 2.0 * errand.task.stake).min(1.0),
            Purpose::Profit => 0.25,
        };
        Assignment { errand, rank, urgency }
    }

    /// A hero with no task of its own goes along with one who has.
    fn would_escort(&self, id: FigureId, errand: &Errand) -> bool {
        self.game.figure(id).is_hero && errand.purpose == Purpose::Win && is_armed(self.game, id)
    }

    fn gather_bids(&self) -> SmallVec<[Bid; 32]> {
        let (game, errands) = (self.game, &self.outlook.errands);
        let has_other_work = errands
            .iter()
            .any(|it| it.task.is_due() && it.purpose == Purpose::Win && !is_a_home(it));
        let figures: SmallVec<[(FigureId, f32, f32, f32); 16]> = self
            .ours()
            .map(|id| (id, self.speed(id), self.wait_for_turn(id), self.unfitness(id)))
            .collect();

        let mut bids = SmallVec::new();
        for (index, errand) in errands.iter().enumerate() {
            let (task, field) = (&errand.task, self.outlook.way_to(game, errand));
            let is_put_off = task.stage != Stage::Now || has_other_work && is_a_home(errand);

            for &(figure, speed, wait, unfitness) in &figures {
                let points = field.from(game.covers(figure.into()));
                let work = task.work_for(figure);
                if work.is_none() && !self.would_escort(figure, errand) || points >= FAR && game.walks_as_usual(figure)
                {
                    continue;
                }

                let walk = f32::from(points.min(60)) / speed;
                let own_work = work.unwrap_or(0.0) * if task.takes_several_hands() { 0.4 } else { 1.0 };
                let actions = walk + own_work + self.way_home(figure, errand);

                // Staying put takes no turn, so it is best left to a figure that has already acted.
                let is_holding = task.job == Job::Stand && points == 0;
                let readiness = if is_holding {
                    -0.3 * wait.min(1.0)
                } else {
                    wait + unfitness
                };

                let mut cost = actions
                    + errand.handicap
                    + readiness
                    + 0.05 * self.noise((index << 16) + self.place_of(figure.into()));
                if is_put_off || work.is_none() {
                    cost += if work.is_none() { 1.5 * NOT_YET } else { NOT_YET };
                }
                if self.last_jobs.contains(&(figure, task.job)) && !task.job.is_a_place() {
                    cost -= self.weights.resolve;
                }
                bids.push(Bid {
                    figure,
                    errand: index,
                    cost,
                    actions,
                });
            }
        }
        bids
    }

    /// In actions: the delay before the figure can act. A figure that has acted must wait for the next round.
    fn wait_for_turn(&self, id: FigureId) -> f32 {
        if self.game.is_yet_to_act(id) || self.game.activation().is_some_and(|turn| turn.figure == id) {
            0.0
        } else if self.is_last_round() {
            NOT_YET
        } else {
            ROUND / 2.0
        }
    }

    /// In actions: a handicap that keeps back a figure whose defeat could lose the game.
    fn unfitness(&self, id: FigureId) -> f32 {
        let weight = match self.game.figure(id).is_hero {
            _ if self.game.skirmish().is_some() => return 0.0,
            true => self.weights.hunted_runner,
            false => 12.0,
        };
        weight * self.outlook.stake_in_guarding(id.into())
    }

    fn way_home(&self, id: FigureId, errand: &Errand) -> f32 {
        let Some(home) = self.home(id).filter(|_| !is_a_home(errand)) else {
            return 0.0;
        };
        let field = self.outlook.way_to(self.game, home);
        let points = errand.task.site.iter().map(|space| field.at(space)).min();
        f32::from(points.unwrap_or(0).min(60)) / self.speed(id)
    }

    /// With a figure for every task, the task that is hardest to reach picks first. Otherwise the nearest goes first.
    fn next_bid(&self, bids: &[Bid], takers: &[usize]) -> Option<Bid> {
        let errands = &self.outlook.errands;
        let crowded = |bid: &Bid| {
            let task = &errands[bid.errand].task;
            let room = match task.job {
                Job::Attack(crate::engine::Thing::Figure(_)) => 0.1,
                _ if task.takes_several_hands() => 0.5,
                _ => 1.0,
            };
            bid.cost + room * self.weights.crowding * takers[bid.errand] as f32
        };
        let cheapest =
            |bids: &mut dyn Iterator<Item = &Bid>| bids.min_by(|a, b| crowded(a).total_cmp(&crowded(b))).copied();

        let is_open = |&index: &usize| {
            let errand = &errands[index];
            takers[index] == 0 && errand.task.is_due() && errand.purpose == Purpose::Win && errand.task.times <= 1.0
        };
        let open: SmallVec<[usize; 8]> = (0..errands.len())
            .filter(is_open)
            .filter(|&index| !is_a_home(&errands[index]))
            .collect();
        let is_tight = self.outlook.urgency > 0.6 && open.len() > 1;
        if is_tight
            && open
                .iter()
                .all(|&index| bids.iter().filter(|bid| bid.errand == index).count() >= open.len())
        {
            let best_bids = open
                .iter()
                .filter_map(|&index| cheapest(&mut bids.iter().filter(|bid| bid.errand == index)));
            return best_bids.max_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        cheapest(&mut bids.iter())
    }
}

/// Whether the errand is a place that one particular figure must get to for the win.
fn is_a_home(errand: &Errand) -> bool {
    let task = &errand.task;
    errand.purpose == Purpose::Win
        && task.is_due()
        && task.job.is_a_place()
        && task.doers.len() == 1
        && task.times <= 1.0
}
