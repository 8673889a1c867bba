//! The pending decision, as the player who must take it is shown it.

use super::view::View;
use crate::engine::{Activation, Choice, Decision, Figure, Game, Question};
use crate::model::Side;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::cell::OnceCell;

/// The pending decision as its player is shown it. What the rules allow at this moment is no secret: at a table, the
/// player would ask and be told.
pub(crate) struct Prompt<'g, 't> {
    game: &'g Game<'t>,
    pub side: Side,
    pub question: Question<'t>,
    view: OnceCell<View<'t>>,
}

impl<'t> Prompt<'_, 't> {
    pub(crate) fn options(&self, options: &mut Vec<Choice>) {
        self.game.options(options);
    }

    pub(crate) fn allows(&self, choice: Choice) -> bool {
        match self.question {
            Question::Turn(figure) => self.game.check_turn(figure, choice).is_ok(),
            _ => self.game.resolving.offers().contains(&choice),
        }
    }

    /// Any legal option, each as likely as the next. `below` draws a number under a bound.
    pub(crate) fn draw_option(
        &self,
        options: &mut Vec<Choice>,
        mut below: impl FnMut(usize) -> usize,
    ) -> Option<Choice> {
        let Question::Turn(figure) = self.question else {
            return self
                .game
                .resolving
                .offers()
                .get(below(self.game.resolving.offers().len()))
                .copied();
        };

        // Testing an attack traces sight, so only the candidates that are drawn are tested.
        options.clear();
        self.game.turn_candidates(figure, options);
        while !options.is_empty() {
            let drawn = options.swap_remove(below(options.len()));
            if !self.game.is_ruled_out(figure, drawn) {
                return Some(drawn);
            }
        }
        None
    }

    /// The interactions and special actions on offer.
    pub(crate) fn deed_options(&self, options: &mut Vec<Choice>) {
        if let Question::Turn(figure) = self.question {
            self.game.deed_options(figure, options);
        }
    }

    /// The turn in progress, and the figure whose turn it is.
    pub(crate) fn active(&self) -> Option<(&Activation, &Figure)> {
        let turn = self.game.activation.as_ref()?;
        Some((turn, self.game.figure(turn.figure)))
    }

    pub(crate) fn round(&self) -> i32 {
        self.game.dials.round
    }

    pub(crate) fn developments(&self) -> u32 {
        self.game.developments()
    }

    pub(crate) fn decisions(&self) -> u32 {
        self.game.decisions()
    }

    /// See [`Game::most_damaging_surge`]. This gives no secret away, since the dice of an attack lie open on the table.
    pub(crate) fn most_damaging_surge(&self) -> Option<Choice> {
        self.game.most_damaging_surge()
    }

    /// One of the games that the player could be in. See [`Game::resampled`].
    pub(crate) fn imagine(&self, seed: u64) -> Game<'t> {
        self.game.resampled(self.side, &mut Pcg64Mcg::seed_from_u64(seed))
    }

    /// Whether secret counters or flags are kept from this player.
    pub(crate) fn has_secret_variables(&self) -> bool {
        !self.game.knows_everything(self.side) && !self.game.rule_index.secrecy.variables.is_empty()
    }

    /// The whole game, for a player who has dealt it out from its own view, or who is given the secrets.
    pub(crate) fn imagined(&self) -> &Game<'t> {
        self.game
    }

    /// The game as this player knows it. The copy is made only if there is something to take out.
    pub(crate) fn known(&self) -> &Game<'t> {
        if self.game.knows_everything(self.side) {
            return self.game;
        }
        self.view.get_or_init(|| self.view())
    }

    /// The player's view. It leaves out the journal, so that a bot plays the same whether or not the game keeps
    /// reports.
    pub(crate) fn view(&self) -> View<'t> {
        let mut game = self.game.with_other_dice(0);
        game.journal = None;
        if !game.knows_everything(self.side) {
            game.hide_from(self.side);
        }
        View(game)
    }
}

impl<'t> Game<'t> {
    /// The pending decision as its player is shown it, or `None` once the game is over.
    pub(crate) fn prompt(&self) -> Option<Prompt<'_, 't>> {
        let Decision { side, question } = *self.decision()?;
        Some(Prompt {
            game: self,
            side: side.unwrap_or(Side::Imperial).player(),
            question,
            view: OnceCell::new(),
        })
    }
}
