//! The odds that a player is shown for an attack.

use super::{load, usual_lineup};
use crate::compile::Library;
use crate::engine::{CardIndex, Choice, Game, Question, RuleIndex};
use crate::play::forecast::{Forecast, forecast};

/// The forecast of an attack with one red die on a figure that has no defense.
fn forecast_with(ability: &str) -> Forecast {
    let source = format!(
        r#"mission "Range"
map {{
  grid "........"
  entrance at A1
}}
card "Brawler" {{
  side rebel
  health 3
  attack melee red
  {ability}
}}
card "Post" {{ health 3 }}
setup {{
  initial "Brawler" at G1
  initial "Post" at H1
}}
ending "Over" when round 1 ends {{ rebels win }}
"#
    );
    let loaded = load(&source, Library::stock());
    let (card_index, lineup) = (CardIndex::new(&loaded.project.library), usual_lineup(&loaded));
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    let (mut game, mut options) = (Game::new(&rule_index, &lineup, 1, true), Vec::new());

    // The Brawler is the last figure on offer.
    while !matches!(game.decision().unwrap().question, Question::Turn(_)) {
        game.options(&mut options);
        game.apply(*options.last().unwrap()).unwrap();
    }
    game.options(&mut options);
    let attack = options.iter().find(|it| matches!(it, Choice::Attack { .. })).unwrap();
    forecast(&game, *attack).unwrap()
}

/// A red die shows 1, 2, 2, 2, 3 or 3 damage, so its mean is 13/6. Rolling all but the threes again makes that 22/9.
#[test]
fn the_odds_count_a_free_reroll_and_name_one_that_costs() {
    let plain = forecast_with("");
    assert_eq!((&*plain.summary, &*plain.abilities), ("2.2 damage, 33% to defeat", ""));

    let free = forecast_with("ability \"Aim\" while self attacks { reroll 1 attack die }");
    assert_eq!(
        (&*free.summary, &*free.abilities),
        ("2.4 damage, 56% to defeat", "With Aim.")
    );

    let dear = forecast_with("ability \"Aim\" costs 1 strain while self attacks { reroll 1 attack die }");
    assert_eq!((dear.summary, &*dear.abilities), (plain.summary, "Without Aim."));
}
