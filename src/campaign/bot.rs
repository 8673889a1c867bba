//! Makes a side's choices between missions. `docs/campaigns.md` says how.

use crate::bots::Strategy;
use crate::campaign::rules::RngStream;
use crate::campaign::rules::gear::ItemPlace;
use crate::campaign::rules::state::Hero;
use crate::campaign::{Choice, Run, Task};
use crate::engine::random_below;
use crate::model::{CardId, Deck, Gear};

/// A weapon counts for this many times its price.
const WEAPON_WEIGHT: i32 = 2;
/// The heroes pay a ransom only if they have this many times its price.
const RANSOM_MARGIN: i32 = 3;
/// An item is sold to make room for one that costs this much more.
const WORTH_A_SWAP: i32 = 200;
/// The influence that the Imperial player saves up to.
const SAVINGS: i32 = 3;

impl Run<'_> {
    /// What a bot would choose, or `None` if there is no option. The bot has a random stream of its own, so that the
    /// same cards are drawn whoever plays.
    pub(crate) fn suggestion(&self, strategy: Strategy) -> Option<Choice> {
        let (task, mut options) = (self.task()?, self.options());
        if strategy != Strategy::Random {
            let best = options.iter().map(|&choice| worth(self, task, choice)).max()?;
            options.retain(|&choice| worth(self, task, choice) == best);
        }
        let mut rng = self.chance(RngStream::Bot, self.state.choices.into());
        options.get(random_below(&mut rng, options.len())).copied()
    }
}

/// The bot takes the choice that is worth most. Doing nothing is worth 0.
fn worth(run: &Run, task: Task, choice: Choice) -> i32 {
    let (campaign, heroes) = (run.campaign, &run.state.heroes);
    // A card with an ability that Holotable does not play is not worth buying.
    let if_played = |card, worth| {
        if campaign.card(card).unplayed().next().is_none() {
            worth
        } else {
            -1
        }
    };

    match (task, choice) {
        (_, Choice::Done) => 0,
        (Task::ChooseHeroes, Choice::Card(hero)) => 1 + i32::from(campaign.has_class_deck(hero)),
        (Task::SpendHeroXp, Choice::OfHero(_, card)) | (Task::SpendImperialXp, Choice::Card(card)) => {
            if_played(card, campaign.xp(card))
        }
        // Influence is sometimes saved, or no mission card would ever be in reach.
        (Task::BuyAgendas, _) if run.state.imperial.influence < SAVINGS && is_saving(run) => -1,
        (Task::BuyAgendas, Choice::Card(card)) => if_played(card, campaign.influence(card)),
        (Task::DiscardAgendas, Choice::Card(card)) => -campaign.influence(card),
        (Task::Ransom { card }, _) if run.state.rebels.credits < RANSOM_MARGIN * run.ransom_of(card) => -1,
        (Task::Shop, Choice::Card(card)) if heroes.iter().any(|hero| can_use(run, hero, card)) => {
            let weight = if campaign.card(card).gear() == Some(Gear::Weapon) {
                WEAPON_WEIGHT
            } else {
                1
            };
            if_played(card, 1 + weight * campaign.price(card).unwrap_or(0))
        }
        (Task::Shop, Choice::OfHero(hero, card)) if is_outclassed(run, &heroes[hero], card) => 1,
        (Task::Equip, Choice::OfHero(hero, card)) if heroes[hero].stowed.contains(&card) => {
            if has_user(run, hero, card) { 1 } else { -1 }
        }
        (Task::Shop | Task::Equip, _) => -1,
        (Task::Place { card, .. }, Choice::Put(ItemPlace::Carried(hero) | ItemPlace::Fitted(hero, _))) => {
            let wealth: i32 = heroes[hero].all_cards().filter_map(|card| campaign.price(card)).sum();
            if suits(run, &heroes[hero], card) {
                i32::MAX - wealth
            } else {
                -1
            }
        }
        (Task::Place { .. }, _) => 0,
        _ => 1,
    }
}

/// Whether the Imperial player saves influence in this stage. It does in about half of them, but never in the last
/// before the finale.
fn is_saving(run: &Run) -> bool {
    let mut rng = run.chance(RngStream::Saving, run.state.stage as u64);
    run.state.stage + 1 < run.campaign.outline.stages.len() && random_below(&mut rng, 2) == 0
}

/// Whether the card suits the hero. A weapon must be of the kind that the hero starts with, since the hero's abilities
/// are written for that kind.
fn suits(run: &Run, hero: &Hero, card: CardId) -> bool {
    let range = |id: CardId| run.campaign.card(id).attack.as_ref().map(|attack| attack.range);
    let starting = hero.cards.iter().filter(|&&id| run.campaign.is_starting_card(id));
    let mut own = starting.filter_map(|&id| range(id)).peekable();
    range(card).is_none_or(|range| own.peek().is_none() || own.any(|own| own == range))
}

fn can_use(run: &Run, hero: &Hero, card: CardId) -> bool {
    suits(run, hero, card) && !run.campaign.usable_places(0, hero, card).is_empty()
}

/// Whether selling the hero's card would pay for, and make room for, a much better one that is on sale.
fn is_outclassed(run: &Run, hero: &Hero, card: CardId) -> bool {
    let (campaign, rebels) = (run.campaign, &run.state.rebels);
    let Some(price) = campaign.price(card).filter(|_| hero.cards.contains(&card)) else {
        return false;
    };
    let reach = price + WORTH_A_SWAP..=rebels.credits.saturating_add(campaign.sale_price(card));
    rebels.on_sale.iter().any(|&better| {
        campaign.card(better).gear() == campaign.card(card).gear()
            && campaign.card(better).unplayed().next().is_none()
            && campaign.price(better).is_some_and(|price| reach.contains(&price))
            && suits(run, hero, better)
    })
}

/// Whether anyone who could be given this hero's stowed card has a use for it. Only Item cards are traded.
fn has_user(run: &Run, holder: usize, card: CardId) -> bool {
    let is_traded = run.campaign.card(card).deck == Deck::Item;
    let mut heroes = run.state.heroes.iter().enumerate();
    heroes.any(|(index, hero)| (is_traded || index == holder) && can_use(run, hero, card))
}
