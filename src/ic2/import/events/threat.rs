//! The app's pause on threat, while which the dial can go down but not up.

use crate::ic2::import::flow::Flow;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::script;
use crate::ic2::{ActionKind, Mission};

pub(crate) struct Pause {
    flag: String,
    /// The counter that holds the lowest that the dial has been since the pause began.
    ceiling: String,
}

impl Pause {
    /// Returns `None` if the mission never pauses threat.
    pub(crate) fn plan(source: &Mission, flow: &Flow, names: &mut Names) -> Option<Self> {
        let mut actions = flow.live_actions(source);
        actions.find(|(_, action)| matches!(action, ActionKind::Manage(switches) if switches.pause_threat))?;
        Some(Self {
            flag: names.name("threat paused", "flag"),
            ceiling: names.name("threat ceiling", "counter"),
        })
    }

    pub(crate) fn declarations(&self) -> String {
        format!("flag {}\nsecret counter {} = 0", self.flag, self.ceiling)
    }

    pub(crate) fn rule(&self) -> String {
        let Self { flag, ceiling } = self;
        let body = [
            "text \"While threat is paused, it does not increase.\"".to_owned(),
            format!("if threat > {ceiling} {{ set threat to {ceiling} }}"),
            format!("else {{ set {ceiling} to threat }}"),
        ];
        script::tall_block(&format!("rule when {flag} and threat != {ceiling}"), &body)
    }

    pub(super) fn begin(&self) -> [String; 2] {
        [format!("set {} to threat", self.ceiling), format!("set {}", self.flag)]
    }

    pub(super) fn end(&self) -> String {
        format!("clear {}", self.flag)
    }
}
