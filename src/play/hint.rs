//! What the expert would do in a person's place.

use crate::bots::{Player, Strategy};
use crate::engine::{Choice, Game, Prompt, Question};
use crate::narration::prompts;

/// The most steps in a hint: enough for two move actions, two strains and the walks between them.
const LONGEST_PLAN: usize = 10;

pub(crate) struct Hint {
    pub text: String,
    /// The first thing to do, leaving out the move actions that a walk takes by itself.
    pub first: Choice,
}

/// Asks the expert for its next steps. It looks ahead in a game that is dealt out from the player's view, and stops
/// once anything is rolled or revealed.
pub(crate) fn hint(prompt: &Prompt, seed: u64) -> Option<Hint> {
    let mut bot = Player::new(Strategy::Expert, prompt.side, seed);
    let mut ahead = prompt.imagine(seed);
    let developments = ahead.developments();

    let mut plan = Vec::new();
    for step in 0..LONGEST_PLAN {
        let before = ahead.view(prompt.side);
        // Only the real game can say what is on offer now.
        let choice = if step == 0 {
            bot.advise(prompt)?
        } else {
            bot.advise(&ahead.prompt()?)?
        };
        let is_quiet =
            ahead.apply(choice).is_ok() && is_on_the_way(&ahead, choice) && ahead.developments() == developments;

        if choice != Choice::Move || !is_quiet {
            plan.push((choice, prompts::standalone_option(&before, choice)));
        }
        if !is_quiet || !matches!(prompt.question, Question::Turn(_)) {
            break;
        }
    }

    let text = crate::words::joined(plan.iter().map(|step| &step.1), ", then ");
    Some(Hint {
        text: format!("Hint: {text}."),
        first: plan.first()?.0,
    })
}

fn is_on_the_way(game: &Game, choice: Choice) -> bool {
    matches!(choice, Choice::Move | Choice::Strain | Choice::Go(_))
        && matches!(
            game.decision().map(|decision| decision.question),
            Some(Question::Turn(_))
        )
}
