//! The plans that are worth playing out.

use crate::board::SpaceId;
use crate::bots::ground::Spaces;
use crate::bots::quick::{Order, Orders, Outlook, Style};
use crate::bots::route::{Job, Route, Stage, Task};
use crate::engine::{Choice, FigureId, Game, Thing};
use crate::model::{Role, Side, Stat};

/// An enemy further off than this is no target for one activation.
const WITHIN_REACH: u16 = 12;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::bots) struct Plan {
    /// The answer to the pending question. With `None`, the bot answers by following the orders.
    pub answer: Option<Choice>,
    pub orders: Orders,
}

/// Ways for the whole side to play from here on.
pub(super) fn side_styles(game: &Game, side: Side, outlook: &Outlook) -> Vec<Style> {
    let mut styles = vec![Style::Usual, Style::Rush, Style::Fight];
    if side == Side::Imperial || outlook.plays_for_time {
        styles.push(Style::Block);
    }
    if side == Side::Rebel {
        styles.extend([Style::Hide, Style::Wait]);
    }
    styles
        .into_iter()
        .chain(
            game.possible_targets()
                .filter(|&it| is_a_target_for(game, side, it))
                .map(Style::Hunt),
        )
        .collect()
}

fn is_a_target_for(game: &Game, side: Side, target: Thing) -> bool {
    let can_reach = |id: FigureId| {
        game.figure(id).side == side
            && game.figure(id).is_able()
            && game.is_fair_game(id, target).is_ok()
            && game
                .distance(id.into(), target)
                .is_some_and(|distance| distance <= WITHIN_REACH)
    };
    game.figure_ids().any(can_reach)
}

/// What one figure might be told to do with its activation, the likelier kinds first.
pub(in crate::bots) fn orders_for(game: &Game, id: FigureId, outlook: &Outlook) -> Vec<Vec<Order>> {
    let plain = Order::plain(id);
    let styled = |style| Order {
        style: Some(style),
        ..plain.clone()
    };
    let sent = |job, site| Order {
        errand: Some((job, site)),
        ..plain.clone()
    };
    let opening = |opener| Order {
        opener: Some(opener),
        ..plain.clone()
    };

    let tasks = outlook.route.tasks.iter().chain(&outlook.rival.defence.tasks);
    let own_tasks = tasks.filter(|task| task.work_for(id).is_some() && !task.job.is_a_fight());
    let errands = own_tasks.map(|task| {
        sent(
            if task.stage == Stage::Now { task.job } else { Job::Stand },
            task.site.clone(),
        )
    });
    let posts = outlook
        .rival
        .route
        .tasks
        .iter()
        .filter(|task| task.is_due() && !task.site.is_empty());
    let posts = posts.map(|task| sent(Job::Stand, task.site.clone()));

    let is_in_reach = |&target: &Thing| {
        game.is_fair_game(id, target).is_ok()
            && game
                .distance(id.into(), target)
                .is_some_and(|distance| distance <= WITHIN_REACH)
    };
    let attacks = game
        .possible_targets()
        .filter(is_in_reach)
        .map(|target| sent(Job::Attack(target), Spaces::default()));

    let is_an_action =
        |source: &crate::engine::Source| matches!(game.rule_index().rule(source.rule).role, Role::Action { .. });
    let mut openers: Vec<Order> = game
        .deeds_open_to(id)
        .into_iter()
        .filter(is_an_action)
        .map(Choice::Use)
        .map(opening)
        .collect();
    if game.figure(id).is_hero && (game.figure(id).damage > 0 || game.figure(id).strain > 0) {
        openers.push(opening(Choice::Rest));
    }

    vec![
        vec![plain.clone()],
        [Style::Rush, Style::Fight].map(styled).into(),
        errands.chain(posts).collect(),
        attacks.chain(openers).collect(),
        [Style::Hide, Style::Block, Style::Wait, Style::Pass].map(styled).into(),
    ]
}

/// An order for each task of `anything` that the figure could do now, whether or not a win needs it.
pub(in crate::bots) fn deeds_for(id: FigureId, anything: &Route) -> Vec<Order> {
    let tasks = anything
        .tasks
        .iter()
        .filter(|task| task.stage == Stage::Now && task.work_for(id).is_some());
    let order = |task: &Task| Order {
        errand: Some((task.job, task.site.clone())),
        ..Order::plain(id)
    };
    tasks.map(order).collect()
}

/// Places to end a turn in: for each distance from the nearest enemy, one in its sight and one out of it.
pub(super) fn walks_for(game: &Game, id: FigureId) -> Vec<Order> {
    let (layout, figure) = (game.layout(), game.figure(id));
    let Some(here) = figure.position else { return Vec::new() };
    let range = 2 * game.stat(id, Stat::Speed).unsigned_abs().min(10) + 2 * u16::from(figure.is_hero);
    let enemies = game
        .figures()
        .iter()
        .filter(|it| it.is_able() && it.side == figure.side.rival());
    let enemies: Vec<SpaceId> = enemies.filter_map(|it| it.position).map(|at| at.anchor).collect();

    let mut kinds = Vec::new();
    let mut orders = Vec::new();
    for space in layout.grid.spaces() {
        if !layout.contains(space) || layout.distances(here.anchor)[space.index()] > range {
            continue;
        }
        let gap = enemies
            .iter()
            .map(|&enemy| layout.distances(enemy)[space.index()])
            .min();
        let kind = (gap, enemies.iter().filter(|&&enemy| layout.sees(enemy, space)).count());
        if !kinds.contains(&kind) {
            kinds.push(kind);
            orders.push(Order {
                errand: Some((Job::Stand, Spaces::of(game, &[space]))),
                ..Order::plain(id)
            });
        }
    }
    orders
}
