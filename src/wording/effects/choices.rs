//! Options that a player or chance chooses among.

use crate::model::{Alternative, Chooser, Side};
use crate::wording::{Item, Phrase, Wording, phrase};

impl Wording<'_> {
    /// What stands in brackets after an option's label.
    fn option_notes(&self, option: &Alternative) -> Phrase {
        let once = option.once.map(|_| phrase!("only once"));
        let guard = option
            .guard
            .as_ref()
            .map(|guard| phrase!("only if {}", self.guard(guard)));
        Phrase::aside(self.costs(&option.costs).into_iter().chain(once).chain(guard))
    }

    /// What an option does. If any of that is secret and the choice is not the reader's, even its label is a secret.
    fn option_body(&self, chooser: &Chooser, option: &Alternative) -> Vec<Item> {
        let omissions = self.shared.omissions.get();
        let body = self.block(&option.body);
        let is_whole = self.shared.omissions.get() == omissions;

        let is_theirs = matches!(
            chooser,
            Chooser::Side(Side::Rebel) | Chooser::Owner(_) | Chooser::Seat(_)
        );
        self.note_secret(!is_theirs && !self.is_captioned(&option.body) && !is_whole);
        body
    }

    pub(super) fn choice(&self, chooser: &Chooser, options: &[Alternative]) -> Item {
        let head = match self.chooser(chooser) {
            Some(who) => phrase!("{} 1 of the following", who.does("choose")),
            None => phrase!("choose 1 of the following at random"),
        };
        let option = |option: &Alternative| {
            let head = phrase!("{}{}", Phrase::label(&option.label), self.option_notes(option));
            let mut body = self.option_body(chooser, option);
            if option.body.is_empty() {
                body.push(Item::clause(phrase!("nothing happens")));
            }
            Item::followed(head, ":", body)
        };
        Item::clause(head).with_children(options.iter().map(option).collect())
    }

    /// Words a `may`: one option, which can be declined.
    pub(super) fn offer(&self, chooser: &Chooser, option: &Alternative) -> Item {
        let what = phrase!("{}{}", Phrase::label(&option.label), self.option_notes(option));
        let (head, then) = match self.chooser(chooser) {
            Some(who) => (phrase!("{} may choose {}", who.phrase, what), "if they do"),
            None => (phrase!("decide at random whether {} happens", what), "if it does"),
        };

        let body = self.option_body(chooser, option);
        if body.is_empty() {
            return Item::clause(head);
        }
        Item::followed(head, ".", vec![Item::led(phrase!(then), body)])
    }
}
