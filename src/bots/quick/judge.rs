//! All that one decision is weighed with, and what each thing on the table means to the side.

use super::landmarks::cramped_sites;
use super::orders::{Order, Style};
use super::outlook::Outlook;
use crate::board::SpaceId;
use crate::bots::ground::{FAR, Field, Spaces};
use crate::bots::route::Job;
use crate::bots::tables::Tables;
use crate::bots::weights::Weights;
use crate::engine::{FigureId, Game, Thing};
use crate::model::Side;
use std::rc::Rc;

/// The worth of a point of damage to an enemy figure that no route depends on.
const DAMAGE: f32 = 0.9;
/// How much damage to a thing that must be kept whole counts, compared with damage to a figure.
const WARD: f32 = 2.5;
const MOST_PULL: f32 = 3.0;

/// The context in which one decision is weighed. Every worth is in points of damage.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a, 't> {
    pub game: &'a Game<'t>,
    pub side: Side,
    pub tables: &'a Tables,
    pub weights: &'a Weights,
    pub outlook: &'a Outlook,
    pub style: Style,
    /// The active figure's order, if it has one.
    pub order: Option<&'a Order>,
    /// The job that each figure last set out on.
    pub last_jobs: &'a [(FigureId, Job)],
    /// The jobs that would lose the game as things stand.
    pub shunned: &'a [Job],
    /// Whether a choice is being tried out. Trials do not nest.
    pub is_in_a_trial: bool,
    /// Whether a special action is under way whose move is for the sake of its attack.
    pub is_charging: bool,
    /// The seed for breaking ties, so that no corner of a map and no place in the party is favoured.
    pub salt: u64,
}

impl Judge<'_, '_> {
    /// A number from 0 to 1 that is the same for the same key throughout one decision.
    #[inline]
    pub(super) fn noise(&self, key: usize) -> f32 {
        let mixed = (self.salt ^ key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (mixed >> 48) as f32 / 65536.0
    }

    /// The noise for a thing, keyed by its space. A figure's id can depend on a hand that the side cannot see.
    pub(super) fn noise_for(&self, thing: Thing) -> f32 {
        self.noise(self.place_of(thing))
    }

    pub(super) fn place_of(&self, thing: Thing) -> usize {
        self.game.covers(thing).first().map_or(0, |space| space.index())
    }

    pub(super) fn ours(&self) -> impl Iterator<Item = FigureId> {
        let is_ours = |&id: &FigureId| self.game.figure(id).side == self.side && self.game.figure(id).on_map();
        self.game.figure_ids().filter(is_ours)
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = FigureId> {
        let is_enemy =
            |&id: &FigureId| self.game.figure(id).side == self.side.rival() && self.game.figure(id).is_able();
        self.game.figure_ids().filter(is_enemy)
    }

    pub(super) fn gap_to_enemy(&self, from: SpaceId) -> u16 {
        let distances = self.game.layout().distances(from);
        let places = self.enemies().filter_map(|id| self.game.figure(id).position);
        places.fold(FAR, |least, at| least.min(distances[at.anchor.index()]))
    }

    pub(super) fn is_last_round(&self) -> bool {
        self.outlook.has_clock && self.game.round() >= self.outlook.last_round
    }

    /// What a movement point towards a task is worth, when the route takes this share of the time that is left.
    pub(super) fn pull_at(&self, urgency: f32) -> f32 {
        let pull = (self.weights.calm_pull + self.weights.hurried_pull * urgency * urgency).min(MOST_PULL);
        match self.style {
            Style::Rush => MOST_PULL,
            Style::Fight | Style::Hunt(_) => 0.4 * pull.min(1.0),
            Style::Hide => 0.2 * pull.min(1.0),
            Style::Usual | Style::Block | Style::Wait | Style::Pass => pull,
        }
    }

    /// What a point of damage to the thing is worth.
    pub(super) fn enmity(&self, target: Thing) -> f32 {
        let ordered = self
            .order
            .and_then(|order| order.errand.as_ref())
            .is_some_and(|it| it.0 == Job::Attack(target));
        if ordered || self.style == Style::Hunt(target) {
            return 6.0;
        }
        let is_our_token = self.game.skirmish().is_some() && self.game.side_of(target) == Some(self.side);
        if is_our_token || self.outlook.spares(target) {
            return 0.0;
        }

        let (stake, is_needed) = self.outlook.stake_in_attacking(target).unwrap_or((0.0, false));
        let objective = self.weights.objective * self.pull_at(self.outlook.urgency).max(1.0);
        let is_skirmish = self.game.skirmish().is_some();
        let Some(id) = target
            .figure()
            .filter(|&id| self.game.figure(id).side == self.side.rival())
        else {
            return match (is_needed && !is_skirmish, stake > 0.0) {
                (true, _) => objective * self.toughness(target),
                (false, true) => DAMAGE + self.weights.stake * stake,
                (false, false) => 0.0,
            };
        };

        let figure = self.game.figure(id);
        let mut enmity = if figure.wounded {
            self.weights.damage_to_wounded
        } else {
            DAMAGE
        };
        if !is_skirmish {
            enmity = enmity * self.staying_power(id) + self.weights.lying_ahead * self.nearness_to_task(target);
        }
        enmity += self.weights.stake * stake + self.weights.runner * self.outlook.stake_in_stopping(id);
        if self.is_in_the_way(target) {
            enmity += self.weights.in_the_way;
        }
        if self.wards().any(|ward| {
            self.game
                .distance(target, ward)
                .is_some_and(|gap| f32::from(gap) <= self.weights.ward_range)
        }) {
            enmity += self.weights.near_a_ward;
        }
        // Where most of the enemy must fall, no one of them is an objective.
        if is_needed && !is_skirmish {
            enmity.max(objective / (self.outlook.landmarks.fights_due.max(1) as f32).sqrt())
        } else {
            enmity
        }
    }

    /// How much harm the enemy has time left to do, as a multiple of the usual.
    fn staying_power(&self, enemy: FigureId) -> f32 {
        if self.is_last_round() && !self.game.is_yet_to_act(enemy) && !self.game.figure(enemy).is_hero {
            return 0.3;
        }
        let rounds_left = (self.outlook.last_round - self.game.round()).min(6) as f32;
        1.0 + self.weights.early_blood * (rounds_left - 2.5)
    }

    /// How near the enemy is to the side's next task: from 1 at its site, to 0 a long walk from it.
    fn nearness_to_task(&self, enemy: Thing) -> f32 {
        self.outlook.landmarks.next_task.as_ref().map_or(0.0, |way| {
            let points = way.from(self.game.covers(enemy));
            (1.0 - f32::from(points) / 10.0).max(0.0)
        })
    }

    /// A factor from 1 to 4 that makes damage count for more where even the best attacker seldom gets any through.
    fn toughness(&self, target: Thing) -> f32 {
        let tasks = self
            .outlook
            .route
            .tasks
            .iter()
            .filter(|task| task.job == Job::Attack(target));
        let attacks = tasks
            .flat_map(|task| &task.doers)
            .fold(f32::MAX, |least, doer| doer.1.min(least));
        (attacks / f32::from(self.game.health_left(target).unwrap_or(1).max(1))).clamp(1.0, 4.0)
    }

    /// Whether the enemy stands on one of the few spaces of a task's site, or in the path of a figure being led.
    fn is_in_the_way(&self, enemy: Thing) -> bool {
        let (game, spaces) = (self.game, self.game.covers(enemy));
        let landmarks = &self.outlook.landmarks;
        let bars = |(load, way): &(Thing, Rc<Field>)| {
            let is_near = game.distance(enemy, *load).is_some_and(|gap| gap <= 2);
            is_near && way.from(spaces) < way.from(game.covers(*load))
        };
        landmarks.cramped.contains_any(spaces) || landmarks.led.iter().any(bars)
    }

    /// The spaces that a figure with this job would be in the way on, if there are any.
    pub(super) fn spaces_to_keep_clear(&self, own_job: Option<Job>) -> Option<Spaces> {
        let game = self.game;
        let mut clear = None;
        for site in cramped_sites(&self.outlook.route, own_job) {
            clear.get_or_insert_with(|| Spaces::none(game)).add(site);
        }

        // A door can be shot only through an empty space along it (R43).
        for task in self
            .outlook
            .route
            .tasks
            .iter()
            .filter(|task| task.is_due() && Some(task.job) != own_job)
        {
            if let Job::Attack(door) = task.job
                && game.sort_of(door) == crate::model::Sort::Door
            {
                clear
                    .get_or_insert_with(|| Spaces::none(game))
                    .add(&Spaces::next_to(game, door));
            }
        }
        clear
    }

    /// The things in play that the enemy wins by destroying.
    pub(super) fn wards(&self) -> impl Iterator<Item = Thing> {
        let wards = self.outlook.landmarks.wards.iter().copied();
        wards.filter(|&ward| self.game.in_play(ward))
    }

    /// What finishing the thing off is worth, in points of damage to it.
    pub(super) fn worth_of_defeat(&self, target: Thing) -> f32 {
        let Some(id) = target.figure() else {
            return self.weights.kill;
        };
        let figure = self.game.figure(id);
        if figure.is_hero {
            return self.weights.wounding;
        }

        let is_ready = self.game.is_yet_to_act(id);
        let profile = self.game.rule_index().profile(figure.card);
        let cost = f32::from(profile.cost) / f32::from(profile.figures.max(1));
        self.weights.kill
            + self.weights.kill_per_cost * cost
            + self.weights.kill_before_acting * f32::from(u8::from(is_ready))
    }

    /// How much the side gains by a point of good done to the thing. It is below 0 for the enemy's.
    pub(super) fn sympathy(&self, thing: Thing) -> f32 {
        let stake = self.outlook.stake_in_guarding(thing);
        match thing.figure().map(|id| self.game.figure(id).side) {
            Some(side) if side == self.side => 1.0 + self.weights.stake * stake,
            Some(Side::Neutral) | None if stake > 0.0 => WARD,
            _ if self.outlook.spares(thing) => WARD,
            _ => -self.enmity(thing),
        }
    }

    /// What a point of damage to one of the side's own figures costs the side.
    pub(super) fn fear(&self, id: FigureId) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        let left = f32::from(game.health_left(id.into()).unwrap_or(0).max(1));
        if game.skirmish().is_some() {
            return 0.8 * f32::from(game.figure_cost(id)) / left;
        }

        let for_itself = if figure.is_hero && !figure.wounded {
            self.weights.fear * (self.weights.frailty / left).clamp(1.0, 2.5)
        } else {
            0.0
        };
        let fear = for_itself + self.weights.fear_of_losing * self.outlook.stake_in_guarding(id.into());
        if self.style == Style::Hide {
            1.0 + 4.0 * fear
        } else {
            fear
        }
    }
}
