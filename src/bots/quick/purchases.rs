//! What the Imperial player puts in hand, spends threat on, and where it deploys.

use super::answers::best;
use super::judge::Judge;
use crate::bots::ground::Spaces;
use crate::engine::{Choice, Game, Thing, Zone};
use crate::limits;
use crate::model::{CardId, FACES, Range, Side, Symbol};

/// What a hero's defense die takes off an attack.
const USUAL_BLOCKS: f32 = 1.1;

/// What one figure of a card is good for in a fight. By Lanchester's law it goes as the root of damage times Health.
fn strength(game: &Game, card: CardId) -> f32 {
    let (printed, profile) = (game.mission().card(card), game.rule_index().profile(card));
    let Some(attack) = &printed.attack else { return 0.1 };

    let mut rolled = 0.0;
    for face in attack
        .dice
        .iter()
        .flat_map(|&colour| game.mission().catalog.dice.faces(colour))
    {
        rolled += (f32::from(face[Symbol::Damage]) + 0.7 * f32::from(face[Symbol::Surge])) / FACES as f32;
    }
    let reach = if attack.range == Range::Ranged {
        1.0
    } else {
        0.17 * f32::from(profile.speed)
    };
    let damage = reach * (rolled + 0.3 * f32::from(u8::from(profile.elite)) - USUAL_BLOCKS).max(0.2);

    // A wound that is not fatal is wasted on a large figure, so Health counts for less as it grows.
    let attacks_to_defeat = 0.5 + f32::from(profile.health) * (1.0 + 0.35 * profile.defense.len() as f32) / 4.0;
    damage.powf(0.7) * attacks_to_defeat.powf(0.55) / (1.0 + printed.unplayed().count() as f32 / 4.0)
}

impl Judge<'_, '_> {
    /// The worth of having a card in hand. It favours groups that are strong for their cost, and affordable in time.
    pub(super) fn worth_in_hand(&self, card: CardId) -> f32 {
        let (game, profile) = (self.game, self.game.rule_index().profile(card));
        let value = f32::from(profile.figures) * strength(game, card) / f32::from(profile.cost.max(1));
        let dearness = (i32::from(profile.cost) - 2 * game.lineup().threat_level).max(0) as f32;
        10.0 + 10.0 * value + 0.3 * f32::from(profile.cost.min(7)) - 0.6 * dearness + 1.5 * self.noise(card.index())
    }

    /// The worth of a deployment or reinforcement. It is below 0 if the threat is better saved.
    pub(super) fn worth_of_purchase(&self, purchase: Choice) -> f32 {
        let game = self.game;
        let price = game.price_of(purchase).unwrap_or(0);
        if game.threat() - price < self.threat_to_keep() {
            return -1.0;
        }

        let income = game.lineup().threat_level;
        let rounds_left = self.outlook.last_round - game.round();
        let can_wait = rounds_left > 1 && game.threat() + income <= limits::THREAT;
        let in_hand = game
            .group_ids()
            .filter(|&id| game.group(id).zone == Zone::Hand && game.group(id).side == Side::Imperial);
        let is_near = |&other: &Choice| {
            game.price_of(other)
                .is_some_and(|it| it > game.threat() - price + income && it <= game.threat() + income)
        };
        let best_to_save_for = in_hand
            .map(Choice::Deploy)
            .filter(is_near)
            .map(|it| self.value_for_threat(it))
            .fold(0.0, f32::max);

        let value = self.value_for_threat(purchase);
        if can_wait && value < self.weights.thrift * best_to_save_for {
            -1.0
        } else {
            value + 0.02 * price as f32
        }
    }

    fn value_for_threat(&self, purchase: Choice) -> f32 {
        let game = self.game;
        let (Choice::Deploy(group) | Choice::Reinforce(group)) = purchase else {
            return 0.0;
        };
        let figures = if purchase == Choice::Deploy(group) {
            game.group(group).figures.len()
        } else {
            1
        };
        figures as f32 * strength(game, game.group(group).card) / game.price_of(purchase).unwrap_or(1).max(1) as f32
    }

    /// The threat that the route will need, less what is sure to come in before then.
    fn threat_to_keep(&self) -> i32 {
        let route = &self.outlook.route;
        let rounds = route
            .effort
            .map_or(0.0, |effort| effort.span / crate::bots::route::ROUND - 1.0);
        if route.threat == 0 {
            0
        } else {
            route.threat - rounds.max(0.0) as i32 * self.game.lineup().threat_level
        }
    }

    /// Picks the deployment point that is nearest to the enemy, and between the enemy and its goal.
    pub(super) fn choose_point(&self, options: &[Choice]) -> Option<Choice> {
        let atlas = &self.outlook.atlas;
        let mut goals = Spaces::none(self.game);
        for task in &self.outlook.rival.route.tasks {
            if !task.is_spare && !task.job.is_a_fight() {
                goals.add(&task.site);
            }
        }
        let way_to_goal = (!goals.is_empty()).then(|| atlas.to_site(&goals));
        let way_to_front = atlas.to_site(&self.front());

        best(options, |choice| {
            let Choice::Thing(Thing::Space(point)) = choice else {
                return 1.0;
            };
            let to_goal = way_to_goal.as_ref().map_or(0, |way| way.at(point).min(20));
            let to_front = way_to_front.at(point).clamp(4, 30);
            -f32::from(to_front) - self.weights.deploying_in_the_way * f32::from(to_goal)
                + 0.5 * self.noise(point.index())
        })
    }
}
