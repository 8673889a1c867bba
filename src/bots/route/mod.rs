//! The route to a win: what a side has to do, read from the mission's own rules.
//!
//! The search runs backwards from an ending, over the game as it stands. Each condition, filter, value and trigger of
//! the language says what would make it true, and each effect says what it changes. So there is no list of idioms: two
//! wordings of one goal lead to the same tasks. Like the relaxed plans of FF and LAMA it ignores that one step may undo
//! another, which the players find out by trying a deed in the engine first.

mod causes;
mod conditions;
mod effects;
mod fights;
mod filters;
mod idling;
mod listing;
mod pieces;
mod planner;
mod rules;
mod travel;
mod triggers;
mod values;
mod way;

pub(super) use causes::{Causes, bears_on_a_route};
pub(super) use effects::expected_successes;
pub(super) use fights::is_armed;
pub(super) use way::ROUND;

use super::ground::Spaces;
use super::tables::Tables;
use crate::engine::{FigureId, Game, Scope, Thing, ThingList};
use crate::finding::Span;
use crate::model::{Extent, ObjectId, Role, RuleId, Side, Sort};
use listing::Listing;
use planner::Planner;
use smallvec::SmallVec;
use values::Push;
use way::{Found, Reliance, Way};

/// How many of the things that the other side relies on are worked against.
const MOST_RELIANCES: usize = 12;

/// What a figure does when it gets to the site of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// Be there, and stay.
    Stand,
    /// Step in from outside.
    Enter,
    /// Come next to a tile that has yet to be revealed.
    Explore,
    /// Interact with the thing, by this rule or else in the built-in way.
    Interact(Thing, Option<RuleId>),
    /// Take one of the mission's special actions.
    Use(RuleId),
    Attack(Thing),
    Rest,
    /// Suffer strain.
    Strain,
}

impl Job {
    pub(super) fn is_a_place(self) -> bool {
        matches!(self, Self::Stand | Self::Enter | Self::Explore)
    }

    pub(super) fn is_a_fight(self) -> bool {
        matches!(self, Self::Attack(Thing::Figure(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Now,
    /// The task waits for another task.
    Later,
    /// The task could be done now, but would be wasted.
    TooSoon,
}

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub job: Job,
    /// Where the job is done. The site is empty for an attack that follows its target.
    pub site: Spaces,
    /// The figures that can do the job, each with the actions that it would take once there.
    pub doers: SmallVec<[(FigureId, f32); 4]>,
    pub stage: Stage,
    /// How many more actions the win takes by way of this task than by the best way. Only a spare task has any.
    pub detour: f32,
    pub is_spare: bool,
    /// How often the job must be done.
    pub times: f32,
    /// The actions from where its best doer stood to the end of the job.
    pub span: f32,
    /// One over the actions that are left to its ending: the nearer the end, the more each one matters.
    pub stake: f32,
    /// Movement points that the deed itself costs.
    pub movement: u16,
}

impl Task {
    /// A task that no route asks for.
    pub(super) fn new(job: Job, site: Spaces, doers: SmallVec<[(FigureId, f32); 4]>) -> Self {
        Self {
            job,
            site,
            doers,
            stage: Stage::Now,
            detour: 0.0,
            is_spare: false,
            times: 1.0,
            span: 0.0,
            stake: 0.05,
            movement: 0,
        }
    }

    pub(super) fn work_for(&self, id: FigureId) -> Option<f32> {
        self.doers.iter().find(|doer| doer.0 == id).map(|doer| doer.1)
    }

    /// Whether the task is long enough for a second figure to speed it up.
    pub(super) fn takes_several_hands(&self) -> bool {
        let is_long = self.times > 1.0 || self.doers.first().is_some_and(|&(_, work)| work > 1.5);
        matches!(self.job, Job::Attack(_)) || is_long && !self.job.is_a_place()
    }

    pub(super) fn is_due(&self) -> bool {
        self.stage == Stage::Now && !self.is_spare
    }
}

/// What is left to do before an ending, in actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Effort {
    /// The actions of all the figures together.
    pub total: f32,
    /// The longest chain of steps that follow each other, waiting included.
    pub span: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// Whether any ending of the side's can be reached, if only by waiting.
    pub exists: bool,
    /// The effort to reach the nearest ending that takes more than waiting.
    pub effort: Option<Effort>,
    /// In actions: how long the quickest way takes, waiting included.
    pub soonest: f32,
    pub tasks: Vec<Task>,
    /// Things that cannot walk, and where they must get to next.
    pub deliveries: Vec<(Thing, Spaces)>,
    /// The mission's effects that lead to the win, each with the thing that it must be done to.
    pub helpful: Vec<(Span, Option<Thing>)>,
    /// What must not be defeated or destroyed.
    pub kept: ThingList,
    /// The locked doors and walls that the route goes through.
    pub breaches: SmallVec<[ObjectId; 4]>,
    /// The threat that must be saved up.
    pub threat: i32,
    /// With no route, the first condition that was found to have no way.
    pub unmet: Option<Span>,
}

/// What a search starts from, besides the game.
pub(super) struct Outset<'a> {
    pub tables: &'a Tables,
    /// The last round that the side has.
    pub deadline: Option<i32>,
    /// The jobs that have been done since the side last got any nearer, once for each time.
    pub attempts: &'a [Job],
    /// The jobs that would lose the game as things stand.
    pub shunned: &'a [Job],
}

impl<'a> Outset<'a> {
    pub(super) fn fresh(tables: &'a Tables) -> Self {
        Self {
            tables,
            deadline: None,
            attempts: &[],
            shunned: &[],
        }
    }

    pub(super) fn shunned_doors(&self, game: &Game) -> SmallVec<[ObjectId; 2]> {
        let mut doors = SmallVec::new();
        for job in self.shunned {
            if let Job::Interact(thing @ Thing::Object(door), _) = *job
                && game.sort_of(thing) == Sort::Door
            {
                doors.push(door);
            }
        }
        doors
    }
}

/// One side's route to some ending, and the other side's way of standing in it.
#[derive(Default)]
pub(super) struct Contest {
    pub route: Route,
    pub defence: Route,
}

impl Route {
    pub(super) fn find(game: &Game, side: Side, outset: &Outset) -> Self {
        let mut planner = Planner::new(game, side, outset);
        let ways = planner.ways_to_endings(&|winner| winner == Some(side));
        Listing::of(&planner, &ways).route
    }

    /// The other side's route, and what `side` can do against it.
    pub(super) fn of_rival(game: &Game, side: Side, outset: &Outset) -> Contest {
        let theirs = Outset::fresh(outset.tables);
        let mut rival = Planner::new(game, side.rival(), &theirs);
        rival.knows = |rule| !rule.secret;
        let ways = rival.ways_to_endings(&|winner| winner == Some(side.rival()));
        Self::contest(&rival, &ways, side, outset)
    }

    /// How the side could lose by its own deeds, and what would make those safe.
    pub(super) fn of_blunders(game: &Game, side: Side, outset: &Outset) -> Contest {
        let careless = Outset::fresh(outset.tables);
        let mut planner = Planner::new(game, side, &careless);
        if side == Side::Rebel {
            // What an event will do to those who set it off is an ambush.
            planner.knows = |rule| !rule.secret && !matches!(rule.role, Role::Event);
        }
        let ways = planner.ways_to_endings(&|winner| winner != Some(side));
        Self::contest(&planner, &ways, side, outset)
    }

    pub(super) fn can_blunder(game: &Game, side: Side, tables: &Tables) -> bool {
        tables.causes(game.mission()).can_blunder[side as usize]
    }

    /// Whatever can be done that has not been: for a side that has no route, or is getting nowhere on it.
    pub(super) fn of_curiosity(game: &Game, side: Side, outset: &Outset) -> Self {
        let mut planner = Planner::new(game, side, outset);
        let causes = planner.causes;

        let fired = planner.any_of(&causes.rules, |planner, &id| {
            let rule = game.mission().rule(id);
            let is_a_deed = matches!(rule.role, Role::Interaction { .. } | Role::Action { .. });
            conditions::if_so(is_a_deed || game.fired()[id.index()] == 0 && !rule.is_ending())?;
            planner.fire_once(id).filter(|way| way.cost > 0.0)
        });
        let objects = game.mission().map.object_ids().map(Thing::Object);
        let handled = planner.any_of(objects.filter(|&thing| game.in_play(thing)), |planner, thing| {
            let (used, broken) = (planner.interact_with(thing, None), planner.attack(thing, None, 1));
            planner.either(used, broken)
        });
        let explored = planner.explore();

        let anything = planner.any_of([fired, handled, explored], |_, found| found);
        Listing::of(&planner, anything.as_slice()).route
    }

    fn contest<'t>(planner: &Planner<'_, 't>, ways: &[Way], defender: Side, outset: &Outset) -> Contest {
        let Listing { route, mut reliances } = Listing::of(planner, ways);
        reliances.sort_by(|a, b| b.stake.total_cmp(&a.stake));
        reliances.truncate(MOST_RELIANCES);

        let mut defender = Planner::new(planner.game, defender, outset);
        let mut counters = Vec::new();
        for relied in &reliances {
            if let Some(way) = defender.undo(relied.on, &relied.scope) {
                let stake = if way.is_pending() {
                    relied.stake
                } else {
                    relied.stake_in_holding()
                };
                counters.push((way, stake));
            }
        }
        Contest {
            route,
            defence: Listing::of_counters(&defender, &counters),
        }
    }
}

impl<'t> Planner<'_, 't> {
    fn ways_to_endings(&mut self, is_wanted: &dyn Fn(Option<Side>) -> bool) -> Vec<Way> {
        let (game, causes) = (self.game, self.causes);
        let mut ways = Vec::new();

        for &id in &causes.endings {
            let rule = game.mission().rule(id);
            if !matches!(rule.role, Role::Ending(winner) if is_wanted(winner)) {
                continue;
            }
            match self.fire_once(id) {
                Some(way) => self.add_alternatives(way, &mut ways),
                None => self.unmet = self.unmet.or(Some(rule.head)),
            }
        }

        if game.skirmish().is_some() && is_wanted(Some(self.side)) {
            ways.push(self.win_a_skirmish());
        }
        ways
    }

    /// Points come from the mission's rules and from defeating figures (R131), and both are worth having.
    fn win_a_skirmish(&mut self) -> Way {
        let game = self.game;
        let mut all = self.score().unwrap_or(Way::DONE);

        for id in game.figure_ids() {
            if game.figure(id).on_map()
                && game.figure(id).side == self.side.rival()
                && let Some(defeated) = self.attack(id.into(), None, game.health_left(id.into()).unwrap_or(1))
            {
                all = self.both(all, defeated);
            }
        }
        all
    }

    fn undo(&mut self, reliance: Reliance<'t>, scope: &Scope) -> Found {
        match reliance {
            Reliance::Condition(cond, truth, _) => self.make(cond, scope, !truth),
            Reliance::Claim(claim) => self.make_claim(claim, scope, false),
            Reliance::Member(things, thing) => self.make_outsider(thing, things, scope, Extent::InPlay),
            Reliance::Amount(value) => self.push(value, scope, Push::at_least(false, 1)),
            Reliance::Damage(thing) => {
                let is_hurt = conditions::if_so(self.game.damage(thing) > 0);
                let healed =
                    is_hurt.and_then(|_| self.change(causes::Change::Recover(crate::model::Harm::Damage), thing));
                match (self.shield(thing), healed) {
                    (Some(shielded), Some(healed)) => Some(self.both(shielded, healed)),
                    (shielded, healed) => shielded.or(healed),
                }
            }
            Reliance::Counter(variable, owner, up) => {
                let initial = self.game.mission().variable(variable).initial;
                let now = self.game.variable(variable, owner);
                conditions::if_so(if up { now > 0 || now > initial } else { now < initial })?;
                self.move_counter(variable, owner, Push::at_least(!up, 1))
            }
        }
    }
}
