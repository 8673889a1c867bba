//! Playing plans out, and dropping the worse half each time.

use super::plans::{Plan, deeds_for, orders_for, side_styles, walks_for};
use crate::bots::quick::{Bot, Order, Orders, Outlook, actions_to_go, material};
use crate::bots::route::{Outset, Route};
use crate::bots::tables::Tables;
use crate::bots::take_decision;
use crate::engine::{Choice, FigureId, Game, Prompt, random_below};
use crate::model::Side;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::rc::Rc;

/// The decisions that may be played out for one choice.
const BUDGET: usize = 2500;
/// A game with no more figures than this has few choices, so each choice gets the larger budget.
const FEW_FIGURES: usize = 7;
const SMALL_GAME_BUDGET: usize = 10_000;
/// A search is made only if the budget would play the rest of the game out this often. Fewer games, or games cut short
/// and judged by how they stand, were measured to choose no better than the bot does alone.
const FEWEST_GAMES: usize = 10;
/// The decisions that one figure's activation is taken to need.
const DECISIONS_A_TURN: usize = 6;
/// The number of rounds that a plan is played out for when the game has no clock.
const HORIZON: i32 = 4;
/// The worth of being one action nearer to a win, in points of damage.
const ACTION: f32 = 3.0;
/// What setting a game up and judging it costs, in decisions.
const OVERHEAD: usize = 12;
/// A plan that wins this many games in a row is kept without trying any other.
const ASSURANCE: usize = 5;
/// The worth of a win, in points of damage.
const WIN: f32 = 60.0;
/// How much better than the plan in hand another must seem in one game. It shrinks as more are played.
const LOYALTY: f32 = 40.0;
/// If the budget has room for this many games, the best plan is extended with orders for more figures.
const ROOM_TO_BUILD: usize = 50;

pub(super) struct Search<'s, 'g, 't> {
    prompt: &'s Prompt<'g, 't>,
    bot: Bot,
    tables: &'s Rc<Tables>,
    outlook: Rc<Outlook>,
    rng: Pcg64Mcg,
    /// The games that the player could be in, each with the seed of its players.
    worlds: Vec<(Game<'t>, u64)>,
    /// The last round that is played out.
    horizon: i32,
    /// Whether the end is near enough, or the game small enough, for a search.
    is_in_reach: bool,
    spent: usize,
}

/// A plan, and its score in each world that it has been played in.
struct Entry {
    plan: Plan,
    scores: Vec<f32>,
    is_in_hand: bool,
}

impl Entry {
    fn new(plan: Plan, is_in_hand: bool) -> Self {
        Self {
            plan,
            scores: Vec::new(),
            is_in_hand,
        }
    }

    fn merit(&self) -> f32 {
        let games = self.scores.len().max(1) as f32;
        let can_win = self.scores.iter().any(|&score| score >= WIN / 2.0);
        let loyalty = if self.is_in_hand && can_win {
            LOYALTY / games.sqrt()
        } else {
            0.0
        };
        self.scores.iter().sum::<f32>() / games + loyalty
    }

    fn always_wins(&self) -> bool {
        self.scores.iter().all(|&score| score >= WIN / 2.0)
    }
}

impl<'s, 'g, 't> Search<'s, 'g, 't> {
    pub(super) fn new(prompt: &'s Prompt<'g, 't>, bot: &Bot, tables: &'s Rc<Tables>, seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let world = prompt.imagine(rng.next_u64());
        let mut bot = bot.imagining(seed);
        let outlook = bot.look(&world);
        bot.forget_outlook();

        let horizon = if outlook.has_clock {
            outlook.last_round
        } else {
            world.round() + HORIZON - 1
        };
        let figures = world.figures().iter().filter(|figure| figure.is_able()).count();
        let rounds = (horizon - world.round() + 1).max(1) as usize;
        let is_in_reach = figures * rounds * DECISIONS_A_TURN * FEWEST_GAMES <= BUDGET;

        Self {
            prompt,
            bot,
            tables,
            outlook,
            worlds: vec![(world, rng.next_u64())],
            rng,
            horizon,
            is_in_reach,
            spent: 0,
        }
    }

    /// Returns the answer of the plan that does best. The first plan must be the bot's own.
    pub(super) fn best_answer(mut self, plans: Vec<Plan>) -> Option<Choice> {
        if !self.is_in_reach {
            return plans.first()?.answer;
        }
        let entries = plans
            .into_iter()
            .enumerate()
            .map(|(index, plan)| Entry::new(plan, index == 0));
        self.halve(entries.collect(), BUDGET / 2)?.plan.answer
    }

    /// Returns the orders that do best. `options` are the figures that may be activated.
    pub(super) fn best_orders(mut self, options: &[Choice]) -> Orders {
        let in_hand = self.bot.orders.clone();
        let ready: Vec<FigureId> = options
            .iter()
            .filter_map(|&it| if let Choice::Activate(id) = it { Some(id) } else { None })
            .collect();
        let is_mid_group = ready.first().is_some_and(|&id| {
            let game = &self.worlds[0].0;
            game.group(game.figure(id).group)
                .figures
                .iter()
                .any(|&other| game.figure(other).activated)
        });
        if !self.is_in_reach {
            return in_hand;
        }

        let mut best = Entry::new(
            Plan {
                answer: None,
                orders: in_hand.clone(),
            },
            true,
        );
        self.sample(&mut best, 1);
        let each_game = self.spent;
        while best.always_wins() && best.scores.len() < ASSURANCE {
            let games = best.scores.len() + 1;
            self.sample(&mut best, games);
        }
        if best.always_wins() {
            return in_hand;
        }

        let figures = self.worlds[0]
            .0
            .figures()
            .iter()
            .filter(|figure| figure.is_able())
            .count();
        let budget = if figures <= FEW_FIGURES {
            SMALL_GAME_BUDGET
        } else {
            BUDGET / (1 + usize::from(is_mid_group))
        };
        let room = budget / each_game;
        let rivals = self.rivals(
            &in_hand,
            &ready,
            (room / if room >= ROOM_TO_BUILD { 2 } else { 4 }).max(3),
        );
        let Some(mut best) = self.halve(std::iter::once(best).chain(rivals).collect(), budget) else {
            return in_hand;
        };

        if room >= ROOM_TO_BUILD {
            best = self.build_on(best, room);
        }
        best.plan.orders
    }

    /// Up to `most` other plans. If there are more, the likelier kinds have the better chance of being drawn.
    fn rivals(&mut self, in_hand: &Orders, ready: &[FigureId], most: usize) -> Vec<Entry> {
        let game = &self.worlds[0].0;
        let mut ranked: Vec<(usize, Orders)> = Vec::new();

        for (index, style) in side_styles(game, self.prompt.side, &self.outlook)
            .into_iter()
            .enumerate()
        {
            ranked.push((
                1 + index.min(5) / 2,
                Orders {
                    style,
                    ..Orders::default()
                },
            ));
        }
        if self.prompt.side == Side::Imperial && game.mission().has_threat() {
            ranked.push((
                5,
                Orders {
                    saves_threat: !in_hand.saves_threat,
                    ..in_hand.clone()
                },
            ));
        }
        let anything = Route::of_curiosity(game, self.prompt.side, &Outset::fresh(self.tables));
        for &id in ready {
            let mut kinds = orders_for(game, id, &self.outlook);
            kinds.extend([deeds_for(id, &anything), walks_for(game, id)]);
            for (kind, orders) in kinds.into_iter().enumerate() {
                ranked.extend(orders.into_iter().map(|order| {
                    (
                        2 + kind,
                        Orders {
                            next: vec![order],
                            ..in_hand.clone()
                        },
                    )
                }));
            }
        }

        ranked.retain(|(_, orders)| orders != in_hand);
        ranked.sort_by_cached_key(|(rank, _)| rank * rank * (1 + random_below(&mut self.rng, 1000)));
        ranked
            .into_iter()
            .take(most)
            .map(|(_, orders)| Entry::new(Plan { answer: None, orders }, false))
            .collect()
    }

    /// Where one order is not enough, tries orders for several figures in a row, keeping whatever does better.
    fn build_on(&mut self, mut best: Entry, tries: usize) -> Entry {
        let game = &self.worlds[0].0;
        let can_act = |&id: &FigureId| game.figure(id).side == self.prompt.side && game.can_activate(id).is_ok();
        let choices: Vec<Vec<Order>> = game
            .figure_ids()
            .filter(can_act)
            .map(|id| orders_for(game, id, &self.outlook).concat())
            .collect();

        for _ in 0..3 * tries {
            if best.always_wins() || choices.is_empty() {
                break;
            }
            let mut orders = best.plan.orders.clone();
            for _ in 0..=random_below(&mut self.rng, choices.len().min(3)) {
                let of_one = &choices[random_below(&mut self.rng, choices.len())];
                let order = of_one[random_below(&mut self.rng, of_one.len())].clone();
                orders.next.retain(|other| other.figure != order.figure);
                orders
                    .next
                    .insert(random_below(&mut self.rng, orders.next.len() + 1), order);
            }

            let mut entry = Entry::new(Plan { answer: None, orders }, false);
            self.sample(&mut entry, 1);
            if entry.scores[0] >= best.scores[0] && entry.scores[0] > best.merit() - 1.0 {
                self.sample(&mut entry, best.scores.len().min(ASSURANCE));
                if entry.merit() > best.merit() {
                    best = entry;
                }
            }
        }
        best
    }

    fn halve(&mut self, mut entries: Vec<Entry>, budget: usize) -> Option<Entry> {
        let mut games = 0;
        while entries.len() > 1 && (games == 0 || self.spent < budget) {
            games += 1 + games / 2;
            for entry in &mut entries {
                self.sample(entry, games);
            }

            // The plan in hand stays to the end, so that nothing is changed on the strength of one lucky game.
            entries.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            let kept = entries.len().div_ceil(2);
            let mut place = 0;
            entries.retain(|entry| {
                place += 1;
                place <= kept || entry.is_in_hand && kept > 1 || games < 2 * ASSURANCE && place <= 2
            });
            if entries.iter().all(|entry| entry.scores == entries[0].scores) && games > 2 {
                break;
            }
        }
        entries.into_iter().max_by(|a, b| a.merit().total_cmp(&b.merit()))
    }

    /// Plays the plan out until it has a score in `games` worlds.
    fn sample(&mut self, entry: &mut Entry, games: usize) {
        for world in entry.scores.len()..games {
            if world == self.worlds.len() {
                self.worlds
                    .push((self.prompt.imagine(self.rng.next_u64()), self.rng.next_u64()));
            }
            let score = self.play_out(&entry.plan, world);
            entry.scores.push(score);
        }
    }

    fn play_out(&mut self, plan: &Plan, world: usize) -> f32 {
        let (start, seed) = &self.worlds[world];
        let (mut game, side) = (start.clone(), self.prompt.side);
        let mut own = self.bot.imagining(*seed);
        own.orders = plan.orders.clone();
        let mut rival = Bot::new(side.rival(), *seed, Rc::clone(self.tables)).imagining(*seed);
        rival.take_clock_from(&own);

        if plan.answer.is_some_and(|answer| game.apply(answer).is_err()) {
            return -WIN;
        }
        while let Some(decision) = game.decision().filter(|_| game.round() <= self.horizon) {
            let is_ours = decision.side.map(Side::player) == Some(side);
            if take_decision(if is_ours { &mut own } else { &mut rival }, &mut game).is_err() {
                break;
            }
        }

        self.spent += OVERHEAD + (game.decisions() - start.decisions()) as usize;
        self.score(&game)
    }

    /// A near miss counts for more than a rout, so that there is something to climb when no plan wins yet.
    fn score(&self, game: &Game) -> f32 {
        let (side, outlook) = (self.prompt.side, &self.outlook);
        let early = (outlook.last_round - game.round()).clamp(0, 5) as f32;
        let to_go = |side| actions_to_go(game, side, self.tables);

        match game.outcome().map(|_| game.winner() == Some(side)) {
            Some(true) if outlook.plays_for_time => WIN + 0.5 * to_go(side.rival()).min(10.0),
            Some(true) => WIN + 2.0 * early + 0.05 * material(game, side).clamp(-100.0, 100.0),
            Some(false) if outlook.plays_for_time => {
                -WIN - 3.0 * early + 0.1 * material(game, side).clamp(-100.0, 100.0)
            }
            Some(false) => -WIN - to_go(side).min(15.0) - 3.0 * early,
            None => {
                let (own, theirs) = if outlook.plays_for_time { (0.5, 1.0) } else { (1.0, 0.5) };
                let lead = theirs * to_go(side.rival()) - own * to_go(side);
                (0.3 * (ACTION * lead + material(game, side))).clamp(-WIN, WIN)
            }
        }
    }
}
