//! What the bot would do in a person's place.

use crate::bots::{Player, Strategy};
use crate::engine::{Choice, Game, Question};
use crate::model::Side;
use crate::render::prompts;

/// More than two move actions, two strains and the steps between them.
const LONGEST_PLAN: usize = 10;

pub(super) struct Hint {
    pub text: String,
    /// The first thing to do, leaving out the move actions that a walk takes by itself.
    pub first: Choice,
}

/// It looks ahead only while nothing is rolled or revealed, so it gives away neither dice nor surprises.
pub(super) fn hint(game: &Game, side: Side, seed: u64) -> Option<Hint> {
    let (mut bot, mut ahead) = (Player::new(Strategy::Bot, side, seed), game.clone());
    let question = game.decision()?.question;
    let mut plan = Vec::new();
    for _ in 0..LONGEST_PLAN {
        let before = ahead.clone();
        let Ok(choice) = bot.play(&mut ahead) else { break };
        let is_quiet = matches!(question, Question::Turn(_))
            && matches!(choice, Choice::Move | Choice::Strain | Choice::Go(_))
            && ahead.developments == game.developments
            && matches!(ahead.decision().map(|decision| decision.question), Some(Question::Turn(_)));
        let label = prompts::option(&before, question, choice);
        match choice {
            Choice::Move if is_quiet => {}
            Choice::Go(_) => plan.push((choice, format!("move {label}"))),
            Choice::Activate(_) => plan.push((choice, format!("activate {label}"))),
            _ => plan.push((choice, label)),
        }
        if !is_quiet {
            break;
        }
    }
    let text = crate::words::joined(plan.iter().map(|step| &step.1), ", then ");
    Some(Hint { text: format!("Hint: {text}."), first: plan.first()?.0 })
}
