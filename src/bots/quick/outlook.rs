//! How the game stands for one side: both routes, the clock, and what each thing is worth attacking or guarding.

use super::landmarks::Landmarks;
use super::shots::Appraisals;
use crate::board::SpaceId;
use crate::bots::ground::{Atlas, FAR, Field, Passage, Ranges, Spaces};
use crate::bots::route::{Contest, Job, Outset, ROUND, Route, Stage, Task};
use crate::bots::tables::Tables;
use crate::bots::weights::Weights;
use crate::engine::{FigureId, Game, Thing, ThingList};
use crate::model::{ObjectId, Side, Sort};
use smallvec::SmallVec;
use std::cell::OnceCell;
use std::rc::Rc;

/// In actions: a spare task that is further out of the way than this is not worth a figure.
const LONGEST_DETOUR: f32 = 6.0;
/// A blunder with at least this stake loses the game, or nearly.
const FATAL: f32 = 0.2;
/// An attack is not made if this many of them, or fewer, would lose the game.
const FEW_ATTACKS: f32 = 2.0;
/// After this many deeds in vain, a side starts trying whatever else there is.
const ATTEMPTS_BEFORE_DOUBT: usize = 8;

/// How the game would end if nobody did anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots) struct Clock {
    pub round: i32,
    pub winner: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots) enum Purpose {
    Win,
    Defend,
    /// The task is worth a little, to a figure with nothing better to do.
    Profit,
}

/// A task that a figure may be given.
pub(in crate::bots) struct Errand {
    pub task: Task,
    pub purpose: Purpose,
    /// In actions: how much is added to the task's real cost when tasks are dealt out.
    pub handicap: f32,
    /// The way to the site for the usual walker, once it has been asked for.
    way: OnceCell<Rc<Field>>,
}

/// What the side remembers of this game.
#[derive(Clone, Default)]
pub(in crate::bots) struct Experience {
    pub attempts: Vec<Job>,
    pub shunned: Vec<Job>,
    pub clock: Option<Clock>,
    /// The round in which the side first had a route, and the actions that it took then.
    pub first_effort: Option<(i32, f32)>,
}

/// Spaces that the side's own figures would set something off by entering.
pub(super) struct Hazard {
    pub spaces: Spaces,
    pub figures: SmallVec<[FigureId; 8]>,
    pub stake: f32,
    /// Whether to keep out even if there is no way round, since something can be done about it first.
    pub is_a_bar: bool,
}

pub(in crate::bots) struct Outlook {
    pub side: Side,
    pub route: Route,
    pub rival: Rc<Contest>,
    pub errands: Vec<Errand>,
    /// The side wins if nothing changes.
    pub plays_for_time: bool,
    pub last_round: i32,
    pub has_clock: bool,
    /// The share of the actions left that the route takes.
    pub urgency: f32,
    pub(super) hazard: Option<Hazard>,
    /// The things that the side would lose the game by attacking.
    taboo: ThingList,
    pub(super) landmarks: Landmarks,
    pub(super) appraisals: Appraisals,
    pub(super) atlas: Rc<Atlas>,
    pub(super) ranges: Rc<Ranges>,
    shunned_doors: SmallVec<[ObjectId; 2]>,
    breaches: SmallVec<[ObjectId; 4]>,
}

impl Outlook {
    /// `rival` is the last look at the other side's route, if that still holds.
    pub(in crate::bots) fn new(
        game: &Game,
        side: Side,
        tables: &Tables,
        weights: &Weights,
        experience: &Experience,
        rival: Option<Rc<Contest>>,
    ) -> Self {
        let clock = experience.clock;
        let mut outset = Outset {
            tables,
            deadline: clock
                .filter(|clock| clock.winner != Some(side))
                .map(|clock| clock.round),
            attempts: &experience.attempts,
            shunned: &experience.shunned,
        };
        let mut route = Route::find(game, side, &outset);
        // What would end the game too soon may be something that the side can stop.
        if !route.exists && outset.deadline.take().is_some() {
            route = Route::find(game, side, &outset);
        }

        let rival = rival.unwrap_or_else(|| Rc::new(Route::of_rival(game, side, &outset)));
        let wins_if_idle = clock.is_some_and(|clock| clock.winner == Some(side)) && game.skirmish().is_none();
        let mut breaches = route.breaches.clone();
        breaches.extend_from_slice(&rival.defence.breaches);
        let shunned_doors = outset.shunned_doors(game);

        let with_no_clock = (game.round() + 2).max(weights.rounds_with_no_clock.round() as i32);

        let mut outlook = Self {
            side,
            plays_for_time: wins_if_idle || route.exists && route.effort.is_none(),
            last_round: clock.map_or(with_no_clock, |clock| clock.round),
            has_clock: clock.is_some(),
            urgency: 0.0,
            atlas: atlas(game, tables, side, &breaches, &shunned_doors, None, None),
            ranges: tables.atlases.ranges(game),
            errands: Vec::new(),
            hazard: None,
            taboo: ThingList::new(),
            landmarks: Landmarks::default(),
            appraisals: Appraisals::default(),
            route,
            rival,
            shunned_doors,
            breaches,
        };
        outlook.urgency = outlook.measure_urgency(game) + weights.lateness * outlook.lateness(game, experience);
        outlook.list_errands(game, weights, &outset);
        outlook.look_out_for_blunders(game, &outset);
        outlook.landmarks = Landmarks::of(game, &outlook);
        outlook
    }

    /// Whether the figures that have fallen since the outlook was made were no part of either route.
    pub(super) fn outlasts_the_fallen(&self, game: &Game) -> bool {
        let routes = [&self.route, &self.rival.route, &self.rival.defence];
        let is_unaffected = |task: &Task| match task.job {
            Job::Attack(target) if !game.in_play(target) => game.skirmish().is_some() && target.figure().is_some(),
            Job::Attack(_) => true,
            _ => task.doers.first().is_none_or(|&(doer, _)| game.figure(doer).on_map()),
        };
        routes.into_iter().flat_map(|route| &route.tasks).all(is_unaffected)
    }

    fn measure_urgency(&self, game: &Game) -> f32 {
        let Some(effort) = self.route.effort.filter(|_| game.skirmish().is_none()) else {
            return 0.3;
        };
        let ours = game.figures().iter().filter(|it| it.side == self.side && it.is_able());
        let each = ROUND * (self.last_round - game.round() + 1).max(1) as f32;
        let urgency = (effort.span / each).max(effort.total / (each * ours.count().clamp(1, 6) as f32));
        if self.plays_for_time { urgency.min(0.5) } else { urgency }
    }

    /// The share of the time that has gone, less the share of the route that is done. It shows what the route leaves out.
    fn lateness(&self, game: &Game, experience: &Experience) -> f32 {
        let (Some(effort), Some((first_round, at_first))) = (self.route.effort, experience.first_effort) else {
            return 0.0;
        };
        if self.plays_for_time || game.skirmish().is_some() {
            return 0.0;
        }
        let time_gone = (game.round() - first_round) as f32 / (self.last_round - first_round + 1).max(1) as f32;
        (time_gone - (1.0 - effort.total / at_first.max(1.0))).clamp(0.0, 0.5)
    }

    fn list_errands(&mut self, game: &Game, weights: &Weights, outset: &Outset) {
        let is_skirmish = game.skirmish().is_some();
        let own_effort = self.route.effort.map_or(0.0, |effort| effort.total.max(effort.span));

        for task in &self.route.tasks {
            // A fight comes to a side that can wait for it.
            let can_wait = task.job.is_a_fight() && (self.plays_for_time || task.is_spare || is_skirmish);
            let is_out_of_the_way = task.is_spare && task.detour > LONGEST_DETOUR && !task.job.is_a_place();
            if !can_wait && !is_out_of_the_way && !outset.shunned.contains(&task.job) {
                let handicap = if task.is_spare { 2.0 + task.detour } else { 0.0 };
                self.errands.push(Errand::new(task, Purpose::Win, handicap));
            }
        }

        for task in self.rival.defence.tasks.iter().filter(|task| task.stage == Stage::Now) {
            let lead = if self.plays_for_time {
                0.0
            } else {
                (1.0 / task.stake - own_effort).max(-4.0)
            };
            let handicap = weights.defending + 0.5 * lead + if task.is_spare { 2.0 + task.detour } else { 0.0 };
            if !task.job.is_a_fight() && handicap < LONGEST_DETOUR && !outset.shunned.contains(&task.job) {
                self.errands.push(Errand::new(task, Purpose::Defend, handicap));
            }
        }

        // A test that is hard to pass takes many attempts, and those are not in vain.
        let due = self
            .route
            .tasks
            .iter()
            .filter(|task| task.is_due() && !matches!(task.job, Job::Attack(_)));
        let tries: f32 = due
            .filter_map(|task| task.doers.first())
            .map(|doer| (doer.1 - 1.0).clamp(0.0, 4.0))
            .sum();
        let is_lost = !self.route.exists || outset.attempts.len() >= ATTEMPTS_BEFORE_DOUBT + (4.0 * tries) as usize;
        if is_lost && !self.plays_for_time && !is_skirmish {
            self.adopt(&Route::of_curiosity(game, self.side, outset), outset);
        }
        if is_skirmish {
            self.add_terminals(game);
        }
    }

    /// Takes on another route's tasks as the side's own.
    fn adopt(&mut self, route: &Route, outset: &Outset) {
        for task in route.tasks.iter().filter(|task| task.stage == Stage::Now) {
            if !outset.shunned.contains(&task.job) {
                let task = Task {
                    is_spare: false,
                    ..task.clone()
                };
                self.errands.push(Errand::new(&task, Purpose::Win, 1.0));
                self.route.tasks.push(task);
            }
        }
        self.route.deliveries.extend_from_slice(&route.deliveries);
        self.route.helpful.extend_from_slice(&route.helpful);
    }

    /// Each terminal that a player controls draws a Command card (R128).
    fn add_terminals(&mut self, game: &Game) {
        if game.player_state(self.side).is_none_or(|player| player.deck.is_empty()) {
            return;
        }
        let is_free = |&id: &FigureId| {
            game.figure(id).side == self.side && game.figure(id).is_able() && game.carried_by(id).next().is_none()
        };

        for terminal in game
            .mission()
            .map
            .objects_of(Sort::Terminal)
            .filter(|&it| game.in_play(it.into()))
        {
            // The cheapest figure is the one to spare.
            let doers = game
                .figure_ids()
                .filter(is_free)
                .map(|id| (id, f32::from(game.figure_cost(id)) / 4.0));
            let task = Task::new(Job::Stand, Spaces::next_to(game, terminal.into()), doers.collect());
            self.errands.push(Errand::new(&task, Purpose::Profit, 0.0));
        }
    }

    fn look_out_for_blunders(&mut self, game: &Game, outset: &Outset) {
        if !Route::can_blunder(game, self.side, outset.tables) && outset.shunned.is_empty() {
            return;
        }
        let blunders = Route::of_blunders(game, self.side, outset);
        let has_precautions = blunders.defence.tasks.iter().any(|task| task.stage == Stage::Now);

        self.taboo = self.find_taboos(&blunders.route);
        let taboo = &self.taboo;
        self.errands
            .retain(|it| !matches!(it.task.job, Job::Attack(target) if taboo.contains(&target)));

        self.hazard = self.find_hazard(game, &blunders.route);
        let mut is_held_up = !outset.shunned.is_empty();
        if let Some(hazard) = self.hazard.as_ref().filter(|hazard| hazard.stake >= FATAL) {
            let careful = self.atlas_for(game, outset.tables, None, Some(&hazard.spaces));
            let is_cut_off = |errand: &Errand| {
                let field = errand.field(game, &careful);
                errand
                    .task
                    .doers
                    .iter()
                    .all(|doer| field.from(game.covers(doer.0.into())) >= FAR)
            };
            is_held_up |= self
                .errands
                .iter()
                .any(|errand| errand.task.is_due() && is_cut_off(errand));
        }

        if let Some(hazard) = &mut self.hazard {
            hazard.is_a_bar = hazard.stake >= FATAL && (has_precautions || !is_held_up);
        }
        if is_held_up {
            self.adopt(&blunders.defence, outset);
        }
    }

    fn find_taboos(&self, blunders: &Route) -> ThingList {
        let mut taboo = ThingList::new();
        for task in blunders
            .tasks
            .iter()
            .filter(|task| task.stage == Stage::Now && task.times <= FEW_ATTACKS)
        {
            let rest_of_the_way =
                1.0 / task.stake - 1.3 * task.span * task.times - task.doers.first().map_or(0.0, |it| it.1);
            if let Job::Attack(target) = task.job
                && rest_of_the_way <= 1.0 / FATAL
            {
                taboo.push(target);
            }
        }

        // If the route has nothing else to do, the risk must be run.
        let is_taboo = |task: &Task| matches!(task.job, Job::Attack(target) if taboo.contains(&target));
        let due = || self.route.tasks.iter().filter(|task| task.is_due());
        if due().all(is_taboo) {
            taboo.retain(|target| due().all(|task| task.job != Job::Attack(*target)));
        }
        taboo
    }

    fn find_hazard(&self, game: &Game, blunders: &Route) -> Option<Hazard> {
        let mut found: Option<Hazard> = None;

        for task in &blunders.tasks {
            let is_inside = task
                .doers
                .iter()
                .any(|doer| task.site.contains_any(game.covers(doer.0.into())));
            let is_a_trap = match task.job {
                Job::Enter => true,
                Job::Stand => !is_inside && 2 * task.site.len() < game.layout().grid.len(),
                _ => false,
            };
            if !is_a_trap || task.stage != Stage::Now {
                continue;
            }

            let hazard = found.get_or_insert_with(|| Hazard {
                spaces: Spaces::none(game),
                figures: SmallVec::new(),
                stake: 0.0,
                is_a_bar: false,
            });
            hazard.spaces.add(&task.site);
            hazard.figures.extend(task.doers.iter().map(|doer| doer.0));
            // The walk to the hazard is left out of the stake, since only the last step counts.
            hazard.stake = hazard.stake.max(1.0 / (1.0 / task.stake - 1.3 * task.span).max(2.0));
        }

        // A figure that stands in a hazard must be able to walk out.
        let mut hazard = found?;
        for &id in &hazard.figures {
            hazard.spaces = hazard
                .spaces
                .common(&Spaces::of(game, game.covers(id.into())).outside(game));
        }
        Some(hazard)
    }

    /// The way to an errand's site for the usual walker.
    pub(super) fn way_to<'a>(&'a self, game: &Game, errand: &'a Errand) -> &'a Rc<Field> {
        match followed_space(game, errand.task.job, &errand.task.site) {
            Some(space) => self.atlas.to_space(space),
            None => errand.way.get_or_init(|| self.atlas.to_site(&errand.task.site)),
        }
    }

    pub(super) fn atlas_for(
        &self,
        game: &Game,
        tables: &Tables,
        walker: Option<FigureId>,
        avoids: Option<&Spaces>,
    ) -> Rc<Atlas> {
        if avoids.is_none() && walker.is_none_or(|id| game.walks_as_usual(id)) {
            return Rc::clone(&self.atlas);
        }
        atlas(
            game,
            tables,
            self.side,
            &self.breaches,
            &self.shunned_doors,
            walker,
            avoids,
        )
    }

    /// How near to the win attacking the thing brings the side, and whether the win waits for it.
    pub(super) fn stake_in_attacking(&self, thing: Thing) -> Option<(f32, bool)> {
        let is_attack = |task: &&Task| task.job == Job::Attack(thing) && task.stage != Stage::TooSoon;
        let own = self.route.tasks.iter().find(is_attack);
        let counter = self.rival.defence.tasks.iter().find(is_attack);

        let stake = [own, counter]
            .into_iter()
            .flatten()
            .map(|task| task.stake)
            .reduce(f32::max)?;
        let is_needed = own.is_some_and(|task| !task.is_spare && !self.plays_for_time);
        Some((stake, is_needed))
    }

    /// Whether the route needs the thing left standing, for now or for good.
    pub(super) fn spares(&self, thing: Thing) -> bool {
        let mut attacks = self.route.tasks.iter().filter(|task| task.job == Job::Attack(thing));
        self.route.kept.contains(&thing)
            || self.taboo.contains(&thing)
            || attacks
                .next()
                .is_some_and(|task| task.stage == Stage::TooSoon && !task.is_spare)
    }

    /// How near to its win the enemy comes by attacking the thing.
    pub(super) fn stake_in_guarding(&self, thing: Thing) -> f32 {
        let attacks = self
            .rival
            .route
            .tasks
            .iter()
            .filter(|task| task.job == Job::Attack(thing));
        let stake = attacks.fold(0.0, |most, task| task.stake.max(most));

        let is_only_doer = |task: &Task| !task.is_spare && matches!(task.doers[..], [(id, _)] if thing == id.into());
        let is_needed = self.route.kept.contains(&thing) || self.route.tasks.iter().any(is_only_doer);
        if is_needed { stake.max(0.08) } else { stake }
    }

    /// How much of the enemy's route hangs on this figure of its own.
    pub(super) fn stake_in_stopping(&self, id: FigureId) -> f32 {
        let mut most = 0.0_f32;
        for task in &self.rival.route.tasks {
            if task.is_due() && !task.job.is_a_fight() && task.work_for(id).is_some() {
                // The first doer is the one that is nearest.
                let share = if task.doers.len() == 1 {
                    1.0
                } else if task.doers[0].0 == id {
                    0.35
                } else {
                    0.0
                };
                most = most.max(share * task.stake);
            }
        }
        most
    }
}

fn atlas(
    game: &Game,
    tables: &Tables,
    side: Side,
    breaches: &[ObjectId],
    shuns: &[ObjectId],
    walker: Option<FigureId>,
    avoids: Option<&Spaces>,
) -> Rc<Atlas> {
    let passage = Passage {
        side,
        walker,
        forces: &|gate| breaches.contains(&gate),
        shuns,
        avoids,
    };
    tables.atlases.get(game, passage)
}

impl Errand {
    pub(super) fn new(task: &Task, purpose: Purpose, handicap: f32) -> Self {
        Self {
            task: task.clone(),
            purpose,
            handicap,
            way: OnceCell::new(),
        }
    }

    pub(super) fn field(&self, game: &Game, atlas: &Atlas) -> Rc<Field> {
        field_to(game, atlas, self.task.job, &self.task.site)
    }
}

pub(super) fn field_to(game: &Game, atlas: &Atlas, job: Job, site: &Spaces) -> Rc<Field> {
    match followed_space(game, job, site) {
        Some(space) => Rc::clone(atlas.to_space(space)),
        None => atlas.to_site(site),
    }
}

/// Where the target of an attack is now, if the task has no site of its own. It may have moved since the task was made.
fn followed_space(game: &Game, job: Job, site: &Spaces) -> Option<SpaceId> {
    match job {
        Job::Attack(target) if site.is_empty() && game.in_play(target) => game.covers(target).first().copied(),
        _ => None,
    }
}
