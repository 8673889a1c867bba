//! What a bot takes the secret counters and flags to be. It acts on one guess until something rules that out.

use crate::engine::{GUESSES, Guess, Prompt, View};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Default)]
pub(super) struct Guesser {
    seed: u64,
    /// How many guesses have been given up. This number seeds the next guess.
    attempt: u64,
    /// The guess in hand, and the view's count of the secrets made when it was drawn.
    current: Option<(u64, Guess)>,
    ruled_out: Vec<Guess>,
    /// The round in which no guess was found to fit. It is not worth trying again before the next.
    baffled_in: Option<i32>,
}

impl Guesser {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// The view with the guess taken as true, and whether that is a new guess.
    pub(super) fn believed<'t>(&mut self, prompt: &Prompt<'_, 't>) -> (View<'t>, bool) {
        let view = prompt.view();
        if self.baffled_in == Some(view.round()) {
            return (view, false);
        }

        let before = self.current.take();
        let mut current = before.clone().filter(|current| current.0 == view.secrets_made());
        for _ in 0..GUESSES {
            let (made, guess) = current
                .take()
                .unwrap_or_else(|| (view.secrets_made(), view.guess(&mut self.stream())));
            if !self.ruled_out.contains(&guess)
                && let Some(believed) = view.assuming(&guess, prompt)
            {
                let is_new = before.is_none_or(|before| before.1 != guess);
                self.current = Some((made, guess));
                return (believed, is_new);
            }
            self.rule_out(guess);
        }

        self.ruled_out.clear();
        self.baffled_in = Some(view.round());
        (view, true)
    }

    /// Rules out the current guess, because the rules have refused a choice that the guess allowed.
    pub(super) fn give_up_guess(&mut self) {
        if let Some((_, guess)) = self.current.take() {
            self.rule_out(guess);
        }
    }

    fn rule_out(&mut self, guess: Guess) {
        self.attempt += 1;
        if !self.ruled_out.contains(&guess) {
            self.ruled_out.push(guess);
        }
    }

    fn stream(&self) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.seed.rotate_left(17) ^ !self.attempt)
    }
}
