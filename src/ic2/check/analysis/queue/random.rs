//! Players who do anything at all.

use super::{Played, Players, Playthrough};
use crate::ic2::check::buttons;
use crate::ic2::{Button, InputRange, When};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The most moves that the players make in one game.
const MOVES: usize = 80;

pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }
}

impl Players for Random {
    fn draw(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound.max(1) as u64) as usize
    }

    fn choose(&mut self, _: &str, buttons: &[Button], can_cancel: bool) -> usize {
        self.draw(buttons.len() + usize::from(can_cancel))
    }

    fn enter(&mut self, _: &str, ranges: &[InputRange]) -> usize {
        let taken = buttons::ranges_taken(ranges);
        let possible: Vec<usize> = (0..taken.len()).filter(|&index| taken[index]).collect();
        possible.get(self.draw(possible.len())).copied().unwrap_or_default()
    }
}

/// Plays the game until it stops, or until its `work` passes `budget`. `conditions` are those that the players can bring
/// about.
pub(crate) fn play_at_random<'m>(
    game: &mut Playthrough<'_, 'm, Random>,
    conditions: &[&'m When],
    budget: usize,
) -> Played {
    game.start()?;
    for _ in 0..MOVES {
        if game.work > budget {
            break;
        }

        // Of 16 moves, 4 end the round, 2 defeat a group, 1 meets a condition, and the rest press a button.
        match game.players.draw(16) {
            0..4 => game.end_round()?,
            4..6 if !game.groups.is_empty() => {
                let group = game.players.draw(game.groups.len());
                game.defeat(group)?;
            }
            6 if !conditions.is_empty() => {
                let when = conditions[game.players.draw(conditions.len())];
                game.meet(when)?;
            }
            _ => {
                let prompts = game.prompts();
                game.work += game.entities.len();
                if let Some((_, properties)) = prompts.get(game.players.draw(prompts.len())) {
                    game.select(properties)?;
                }
            }
        }
    }
    Ok(())
}
