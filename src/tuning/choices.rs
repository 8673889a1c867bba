//! Which of the Imperial player's choices are real. Each option is forced in turn, in the same games.

use super::draft::Draft;
use super::games::{Record, Runner, Variation};
use super::parties::{Deal, Plan};
use super::rates::{Difference, percent};
use crate::model::{Alternative, Chooser, EffectKind, Mission, Side, walk_effects};
use std::cmp::Reverse;

/// With more choices than this, each would get too few games to show anything.
const MOST_CHOICES: usize = 8;
/// A gap of fewer points between two options is not worth an author's time, even if it is certain.
const SMALLEST_GAP: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Standing {
    /// It is clearly better for the Empire than every other option.
    Dominant,
    /// It is clearly worse for the Empire than the best option.
    Weak,
    Real,
}

#[derive(serde::Serialize)]
pub(super) struct ForcedOption {
    pub label: String,
    /// The Rebels' win rate with this option taken whenever it is on offer.
    pub rebel_percent: f64,
    /// The share of the bot's own picks that were this option.
    pub picked_percent: f64,
    pub standing: Standing,
}

#[derive(serde::Serialize)]
pub(super) struct ImperialChoice {
    /// The title of the rule that offers it, which may be empty.
    pub rule: String,
    pub line: usize,
    /// The games that each option was forced in. The choice came up in all of them.
    pub games: usize,
    pub options: Vec<ForcedOption>,
}

/// A choice as it is written, with the games in which it came up.
struct Offer<'m> {
    rule: &'m str,
    options: &'m [Alternative],
    games: Vec<&'m Record>,
}

/// `records` are the watched games of the plan. The forced games come to at most half as many.
pub(super) async fn weigh(draft: &Draft, plan: &Plan, records: &[Record], runner: &dyn Runner) -> Vec<ImperialChoice> {
    let mut offers = offers(draft.mission(), records);
    offers.sort_by_key(|offer| Reverse(offer.games.len()));
    offers.truncate(MOST_CHOICES);
    offers.sort_by_key(|offer| offer.options[0].head);

    // A game in which the bot took the option anyway is not played again, which saves about one option's worth.
    let runs: usize = offers.iter().map(|offer| offer.options.len() - 1).sum();
    let games_each = plan.part(2 * runs.max(1));
    let mut choices = Vec::new();
    for mut offer in offers {
        offer.games.truncate(games_each);
        choices.push(weigh_offer(draft, &offer, runner).await);
    }
    choices
}

fn offers<'m>(mission: &'m Mission, records: &'m [Record]) -> Vec<Offer<'m>> {
    let rules = mission.rules.iter().map(|rule| (rule.title.as_str(), &rule.body));
    let mut offers = Vec::new();
    for (rule, block) in rules.chain([("", &mission.setup.special)]) {
        walk_effects(block, &mut |effect| {
            if let EffectKind::Choose(Chooser::Side(Side::Imperial), options) = &effect.kind {
                let came_up = |record: &&Record| picks(record, options).next().is_some();
                let games = records.iter().filter(came_up).collect();
                offers.push(Offer { rule, options, games });
            }
        });
    }
    offers.retain(|offer| offer.options.len() > 1 && !offer.games.is_empty());
    offers
}

/// The index of the option that was taken, for each time that the choice came up in the game.
fn picks(record: &Record, options: &[Alternative]) -> impl Iterator<Item = usize> {
    let taken = record.story.options_taken.iter();
    taken.filter_map(|&head| options.iter().position(|option| option.head == head))
}

async fn weigh_offer(draft: &Draft, offer: &Offer<'_>, runner: &dyn Runner) -> ImperialChoice {
    let indexes = 0..offer.options.len();
    let mut wins = Vec::new();
    for option in indexes.clone() {
        wins.push(forced_wins(draft, offer, option, runner).await);
    }
    let count = |index: usize| wins[index].iter().filter(|&&is_won| is_won).count();
    let best = indexes.clone().min_by_key(|&index| count(index)).unwrap_or(0);

    let is_clearly_worse = |index: usize| {
        let games = offer.games.iter().enumerate();
        let gap = Difference::paired(games.map(|(game, it)| (it.deal.seed, wins[best][game], wins[index][game])));
        gap.is_clear() && gap.points >= SMALLEST_GAP
    };
    let has_dominant = indexes.clone().all(|index| index == best || is_clearly_worse(index));

    let picked: Vec<usize> = offer.games.iter().flat_map(|game| picks(game, offer.options)).collect();
    let option = |index: usize| ForcedOption {
        label: offer.options[index].label.clone(),
        rebel_percent: percent(count(index), offer.games.len()),
        picked_percent: percent(picked.iter().filter(|&&pick| pick == index).count(), picked.len()),
        standing: if index == best && has_dominant {
            Standing::Dominant
        } else if is_clearly_worse(index) {
            Standing::Weak
        } else {
            Standing::Real
        },
    };

    ImperialChoice {
        rule: offer.rule.to_owned(),
        line: draft.loaded.report.lines().place(offer.options[0].head.start).line,
        games: offer.games.len(),
        options: indexes.map(option).collect(),
    }
}

/// Whether the Rebels win each of the offer's games with this option forced.
async fn forced_wins(draft: &Draft, offer: &Offer<'_>, option: usize, runner: &dyn Runner) -> Vec<bool> {
    let differs = |&game: &usize| picks(offer.games[game], offer.options).any(|pick| pick != option);
    let replayed: Vec<usize> = (0..offer.games.len()).filter(differs).collect();
    let deals: Vec<Deal> = replayed.iter().map(|&game| offer.games[game].deal).collect();
    let records = draft
        .play(&deals, Variation::Forced(offer.options[option].head), runner)
        .await;

    let mut wins: Vec<bool> = offer.games.iter().map(|record| record.is_won()).collect();
    for (game, record) in replayed.into_iter().zip(records) {
        wins[game] = record.is_won();
    }
    wins
}
