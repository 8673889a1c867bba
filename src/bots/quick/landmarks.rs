//! What an outlook's routes make of the places and things on the table. Every appraisal of a target asks for these, so
//! they are worked out once for each outlook.

use super::outlook::Outlook;
use crate::bots::ground::{Field, Spaces};
use crate::bots::route::{Job, Route, Task};
use crate::engine::{Game, Thing, ThingList};
use crate::model::{Side, Sort};
use smallvec::SmallVec;
use std::rc::Rc;

/// A site of no more spaces than this can be filled up by figures that have no task there.
const CRAMPED: usize = 6;

#[derive(Default)]
pub(super) struct Landmarks {
    /// What the enemy wins by destroying. A hero counts only if no other need fall as well.
    pub wards: ThingList,
    /// The spaces of all the cramped sites together.
    pub cramped: Spaces,
    /// The way to the side's next task that is not a fight.
    pub next_task: Option<Rc<Field>>,
    /// Each figure that is being led somewhere, with the way there.
    pub led: SmallVec<[(Thing, Rc<Field>); 1]>,
    /// How many enemies the route needs defeated now.
    pub fights_due: usize,
}

impl Landmarks {
    pub(super) fn of(game: &Game, outlook: &Outlook) -> Self {
        let route = &outlook.route;
        let mut cramped = Spaces::none(game);
        for site in cramped_sites(route, None) {
            cramped.add(site);
        }

        let mut led = SmallVec::new();
        for (load, site) in route.deliveries.iter().filter(|(load, _)| load.figure().is_some()) {
            led.push((*load, outlook.atlas.to_site(site)));
        }

        let mut errands = outlook.errands.iter();
        let next = errands.find(|errand| errand.task.is_due() && !errand.task.job.is_a_fight());
        let fights = route.tasks.iter().filter(|task| task.is_due() && task.job.is_a_fight());

        Self {
            wards: wards(game, outlook),
            cramped,
            next_task: next.map(|errand| Rc::clone(outlook.way_to(game, errand))),
            led,
            fights_due: fights.count(),
        }
    }
}

/// The sites of a few spaces that a figure or a load has to get onto, leaving out those of `own_job`.
pub(super) fn cramped_sites(route: &Route, own_job: Option<Job>) -> impl Iterator<Item = &Spaces> {
    let is_anothers =
        move |task: &&Task| task.is_due() && Some(task.job) != own_job && !matches!(task.job, Job::Attack(_));
    let of_loads = route
        .deliveries
        .iter()
        .filter(|(load, _)| load.figure().is_some())
        .map(|(_, site)| site);
    let sites = of_loads.chain(route.tasks.iter().filter(is_anothers).map(|task| &task.site));
    sites.filter(|site| (1..=CRAMPED).contains(&site.len()))
}

fn wards(game: &Game, outlook: &Outlook) -> ThingList {
    let mut targets = ThingList::new();
    for task in outlook.rival.route.tasks.iter().filter(|task| task.is_due()) {
        if let Job::Attack(target) = task.job {
            targets.push(target);
        }
    }

    let is_hero = |target: &&Thing| target.figure().is_some_and(|id| game.figure(id).is_hero);
    let hunts_one_hero = outlook.side == Side::Rebel && targets.iter().filter(is_hero).count() == 1;
    targets.retain(|target| match *target {
        Thing::Figure(_) if game.skirmish().is_some() => false,
        Thing::Figure(id) if game.figure(id).is_hero => hunts_one_hero,
        Thing::Figure(id) => game.figure(id).side != Side::Imperial,
        object => game.sort_of(object) != Sort::Door,
    });
    targets
}
