//! Drawing from the Supply deck (R95, R96).

use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, FigureId, Game, HeldId, Holder, Question, Report};
use crate::model::{CardId, Side, Stat, SupplySearch, Timing};

impl Game<'_> {
    /// Readies the top cards of the Supply deck for a player to look at.
    fn turn_up_supplies(&mut self, count: usize) {
        self.chance.stack_supplies(count);

        for index in (0..self.chance.supplies().len()).rev().take(count) {
            self.report(|game| Report::TurnsUp(game.chance.supplies()[index]));
        }
    }

    /// Draws a Supply card. If the figure looks at several, it keeps one and the rest go to the bottom.
    pub(in crate::engine) fn draw_supply(&mut self, figure: FigureId, answer: Answer) {
        let looked_at = 1 + usize::from(self.stat(figure, Stat::SupplyChoice).unsigned_abs());
        let unseen = self.chance.supplies().len().saturating_sub(looked_at);

        let Some(Choice::Card(card)) = answer else {
            self.turn_up_supplies(self.chance.supplies().len() - unseen);
            let side = Some(self.figure(figure).side.player());
            self.ask(
                Frame::DrawSupply(figure),
                side,
                Question::KeepSupply(figure),
                |game, offers| {
                    let top_down = game.chance.supplies()[unseen..].iter().rev();
                    offers.extend(top_down.copied().map(Choice::Card));
                },
            );
            return;
        };

        if let Some(index) = self.chance.supplies().iter().rposition(|&other| other == card) {
            self.chance.remove_supply(index);
        }
        self.chance.bury_supplies(self.chance.supplies().len() - unseen);
        self.receive_supply(figure, card);
    }

    pub(in crate::engine) fn draw_for_crate(&mut self, figure: FigureId) {
        if !self.resolving.take_cancelled() {
            self.draw_supply(figure, None);
        }
    }

    /// The cards that a search may take. They are sorted, so that they do not give the deck's order away.
    pub(in crate::engine) fn supplies_found(&self, search: SupplySearch) -> Vec<CardId> {
        let seen = self
            .chance
            .supplies()
            .iter()
            .rev()
            .take(search.depth.map_or(usize::MAX, usize::from));
        let fits = |&card: &CardId| self.mission().card(card).traits.has(search.of_trait) != search.lacks;
        let mut found: Vec<CardId> = seen.copied().filter(fits).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Lets the figure keep one card that the search finds, and then shuffles the deck.
    pub(in crate::engine) fn search_supply(&mut self, figure: FigureId, search: SupplySearch, answer: Answer) {
        if answer.is_none() {
            self.turn_up_supplies(search.depth.map_or(0, usize::from));
            let side = Some(self.player_of(figure.into()));
            let fill = |game: &Self, offers: &mut Vec<Choice>| {
                offers.extend(game.supplies_found(search).into_iter().map(Choice::Card))
            };
            if self.ask(
                Frame::SearchSupply(figure, search),
                side,
                Question::KeepSupply(figure),
                fill,
            ) {
                return;
            }
        }

        if let Some(Choice::Card(card)) = answer
            && let Some(index) = self.chance.supplies().iter().rposition(|&other| other == card)
        {
            self.chance.remove_supply(index);
            self.receive_supply(figure, card);
        }
        self.chance.reshuffle_supplies(Vec::new());
    }

    pub(in crate::engine) fn receive_supply(&mut self, figure: FigureId, card: CardId) {
        self.report(|_| Report::Draws(figure, card));
        let held = self.give(card, Holder::Figure(figure));
        self.resolving.begin_cancellable();
        self.resolving.push(Frame::KeepSupply(held));
        self.raise(Timing::DrawsSupply, Some(figure.into()), None);
    }

    pub(in crate::engine) fn keep_supply(&mut self, held: HeldId) {
        if self.resolving.take_cancelled() {
            self.hand_over(held, Holder::Nobody);
        }
    }

    pub(in crate::engine) fn scout_supply(&mut self, answer: Answer) {
        if answer.is_none() {
            self.turn_up_supplies(1);
        }
        match (answer, self.chance.supplies().last()) {
            (Some(Choice::Card(_)), _) => self.chance.bury_supplies(1),
            (None, Some(&top)) => {
                self.ask(
                    Frame::ScoutSupply,
                    Some(Side::Rebel),
                    Question::BurySupply(top),
                    |_, offers| offers.extend([Choice::Card(top), Choice::Done]),
                );
            }
            _ => {}
        }
    }
}
