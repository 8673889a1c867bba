//! The steps that only the players can judge, because their prose could not be read.
//!
//! Each stays in the mission behind a flag that nothing sets, so no bot can take it, and begins with a `manual` rule, by
//! which `simulate` knows that it cannot judge a win that runs through it.

use super::Importer;
use super::text::{self, script};

/// Begins the text of every such step, so that the author can search for them.
const MARK: &str = "By hand:";

impl Importer<'_> {
    /// The flag that lets the players take such steps.
    pub(super) fn by_hand_flag(&self) -> &str {
        self.has_step_by_hand.set(true);
        &self.by_hand
    }

    /// The `manual` rule that a step begins with.
    pub(super) fn by_hand_rule(&self, prose: &str) -> String {
        let mut lines = text::lines(prose);
        match lines.first_mut() {
            Some(first) => first.insert_str(0, &format!("{MARK} ")),
            None => lines.push(MARK.to_owned()),
        }
        script::passage("manual", &self.paragraphs(&lines))
    }

    pub(super) fn by_hand_declaration(&self) -> Option<String> {
        let flag = &self.by_hand;
        self.has_step_by_hand.get().then(|| {
            let note = self.to_do(&format!(
                "Nothing sets `{flag}`, so the steps that ask for it are never taken. Put the real condition in its \
                 place, or `set {flag}` in `special` to judge them yourselves."
            ));
            // With no `manual` rule that can run, `check` would take what lies behind the flag for a mistake.
            let reminder = self.manual(&format!(
                "The steps that are marked \"{MARK}\" are for the players to judge."
            ));
            format!(
                "{note}\nflag {flag}\n{}",
                script::block("rule when mission starts", &reminder)
            )
        })
    }
}
