//! What is wrong with a quoted name: nothing has it, it is the wrong kind of thing, or the figure can never have it.

use super::holders::Holders;
use super::{LabelBook, Mention, Usage};
use crate::compile::Compiler;
use crate::finding::{Finding, Kind};
use crate::model::{Attribute, CardId, Colour, Label, Role, Rule, Worded};
use crate::{syntax, words};
use std::collections::HashMap;

/// Each finding costs a pass over every label, which a file of nothing but mistakes cannot afford.
const MOST_FINDINGS: usize = 100;

/// The findings for the mentions in `book`. Unless `all_rules_compiled`, only a name that nothing declares is surely
/// wrong.
pub(in crate::compile) fn of(book: &LabelBook, holders: &Holders, all_rules_compiled: bool) -> Vec<Finding> {
    let mut checker = MentionChecker {
        book,
        holders,
        mission_rules: HashMap::new(),
        all_rules_compiled,
    };
    for rule in holders.mission.iter().flat_map(|mission| &mission.rules) {
        if let Some(label) = rule.label {
            checker.mission_rules.entry(label).or_default().push(rule);
        }
    }

    let findings = book.mentions.iter().filter_map(|mention| {
        let finding = checker.fault(mention)?;
        Some(finding.about(checker.name(mention.label)).playable())
    });
    findings.take(MOST_FINDINGS).collect()
}

struct MentionChecker<'c> {
    book: &'c LabelBook,
    holders: &'c Holders<'c>,
    mission_rules: HashMap<Label, Vec<&'c Rule>>,
    all_rules_compiled: bool,
}

impl MentionChecker<'_> {
    fn fault(&self, mention: &Mention) -> Option<Finding> {
        let (label, usage) = (mention.label, mention.usage);
        if usage == Usage::Choice {
            let is_unknown = self.all_rules_compiled && !self.may_be_offered(label);
            return is_unknown.then(|| self.unknown(mention).warning());
        }
        if !self.is_declared(label) {
            return Some(self.unknown(mention));
        }
        if !self.all_rules_compiled || self.fits_mission_rule(label, usage) {
            return None;
        }

        let cards = self.cards_that_fit(label, usage);
        if cards.is_empty() {
            return Some(self.wrong_kind(mention));
        }

        let figures = self.figures(mention)?;
        let likely = self.holders.without_chance_attachments(&cards);
        let can_have_it = |&figure: &CardId| likely.iter().any(|&card| self.holders.can_hold(figure, card));
        if figures.iter().any(can_have_it) {
            return None;
        }
        Some(self.not_theirs(mention, &figures, &likely))
    }

    fn name(&self, label: Label) -> &str {
        let in_packs = self.holders.catalog.labels.name(label);
        in_packs.or(self.book.added.name(label)).unwrap_or_default()
    }

    fn is_declared(&self, label: Label) -> bool {
        !self.holders.catalog.labels.cards(label).is_empty()
            || self.book.on_own_cards.contains(&label)
            || self.book.titles.contains(&label)
    }

    /// The cards of the figures that the mention says have the label. Returns `None` if they could be any figures.
    fn figures(&self, mention: &Mention) -> Option<Vec<CardId>> {
        match mention.usage {
            Usage::Trigger => {
                let figure = mention.card.filter(|&card| self.holders.card(card).figure.is_some());
                Some(vec![figure?])
            }
            _ => self.holders.figures(mention.figures.as_ref()?, mention.card),
        }
    }

    fn fits_mission_rule(&self, label: Label, usage: Usage) -> bool {
        let mut rules = self.mission_rules.get(&label).into_iter().flatten();
        match usage {
            Usage::Uses | Usage::Step => rules.any(|rule| is_used(rule)),
            // An event or an interaction may grant the attack.
            Usage::InAttack | Usage::Choice => rules.next().is_some(),
            Usage::Has | Usage::Trigger => false,
        }
    }

    fn cards_that_fit(&self, label: Label, usage: Usage) -> Vec<CardId> {
        let fits = |&card: &CardId| {
            // What the engine does not play is still there at the table.
            let mut unplayed = self.holders.card(card).unplayed();
            if usage == Usage::Has || unplayed.any(|ability| words::alike(&ability.name, self.name(label))) {
                return true;
            }

            let mut rules = self.holders.compiled(card).rules.iter();
            rules.any(|rule| rule.label == Some(label) && (usage != Usage::Uses || is_used(rule)))
        };
        self.holders.cards_with(label).filter(fits).collect()
    }

    /// Whether some decision could have a choice that a playtest calls by this name.
    fn may_be_offered(&self, label: Label) -> bool {
        let name = self.name(label);
        let catalog = self.holders.catalog;
        let is_in_packs = |name: &str| catalog.labels.find(name).is_some();
        let is_card = |name: &str| {
            let own = self.book.added.find(name);
            is_in_packs(name) || own.is_some_and(|label| self.is_declared(label))
        };
        let reads_as = |entry| Compiler::new(catalog).fragment(entry, name, 0).is_ok();
        let mut zones = self.holders.mission.iter().flat_map(|mission| &mission.map.zones);

        self.is_declared(label)
            || self.book.options.contains(&label)
            || is_in_packs(name)
            || words::fold(name).strip_prefix("elite ").is_some_and(is_card)
            || words::same(name, "recover 1 strain")
            || catalog
                .token_ids()
                .any(|id| words::same(name, &format!("{} token", catalog.token_name(id))))
            || name.parse::<i32>().is_ok()
            || Colour::named(name).is_some()
            || Attribute::named(name).is_some()
            || zones.any(|zone| words::same(&zone.name, name))
            || reads_as(syntax::Rule::bonus_text)
            || reads_as(syntax::Rule::surge_text)
    }

    fn unknown(&self, mention: &Mention) -> Finding {
        let name = self.name(mention.label);
        let (what, help) = match mention.usage {
            Usage::Uses | Usage::Step => (
                "ability or action",
                "name an `action` of the mission, or an ability; `holotable cards NAME` lists a card's",
            ),
            Usage::Has => ("card or ability", "`holotable cards` lists every card"),
            Usage::InAttack => ("ability", "`holotable cards NAME` lists a card's abilities"),
            Usage::Trigger => ("ability", "on a card, `trigger` names another ability of its figure"),
            Usage::Choice => (
                "choice",
                "name an `option`, a `may`, an interaction, an ability, a card or a surge",
            ),
        };

        let unknown = Kind::UnknownName.at(mention.span, format!("no {what} is called \"{name}\""));
        let Some(meant) = self.nearest(mention) else {
            return unknown.help(help);
        };
        unknown
            .help(format!("did you mean \"{meant}\"?"))
            .suggest(mention.span, Some(quoted(meant)))
    }

    /// The name that was most likely meant, among the names that could stand in the mention's place.
    fn nearest(&self, mention: &Mention) -> Option<&str> {
        let name = self.name(mention.label);
        let fits = |label: Label| match mention.usage {
            Usage::Choice => self.is_declared(label) || self.book.options.contains(&label),
            _ if !self.all_rules_compiled => self.is_declared(label),
            usage => self.fits_mission_rule(label, usage) || !self.cards_that_fit(label, usage).is_empty(),
        };

        // Whether a name fits may take compiling a card, so it is asked only of those that are close.
        let labels = self.holders.catalog.labels.iter().chain(self.book.added.iter());
        let close = labels.filter(|&(label, other)| words::nearest(name, [other]).is_some() && fits(label));
        words::nearest(name, close.map(|(_, other)| other))
    }

    fn wrong_kind(&self, mention: &Mention) -> Finding {
        let name = self.name(mention.label);
        let (what, help) = match self.mission_rules.get(&mention.label).and_then(|rules| rules.first()) {
            Some(rule) => as_mission_rule(rule, mention.usage),
            None => self.as_part_of_card(mention),
        };
        let wanted = match mention.usage {
            Usage::Has => "a card or an ability",
            Usage::Trigger | Usage::InAttack => "an ability that is played",
            Usage::Uses | Usage::Step | Usage::Choice => "a special action or an optional ability",
        };

        let message = format!("\"{name}\" is {what}, not {wanted}");
        Kind::UnknownName.at(mention.span, message).help(help)
    }

    /// What a name on a card is, and what to write in its place.
    fn as_part_of_card(&self, mention: &Mention) -> (&'static str, String) {
        let name = self.name(mention.label);
        let cards: Vec<CardId> = self.holders.cards_with(mention.label).collect();
        let has_rule = |&card: &CardId| {
            let mut rules = self.holders.compiled(card).rules.iter();
            rules.any(|rule| rule.label == Some(mention.label))
        };

        let what = if cards.iter().any(has_rule) {
            "a rule that acts by itself"
        } else if cards
            .iter()
            .any(|&card| words::alike(&self.holders.card(card).name, name))
        {
            "a card"
        } else {
            "a heading on a card"
        };
        let help = match self.labels_on(&cards, mention.usage) {
            Some(others) => format!("its card has {others}"),
            None => "ask whether a figure `has` it, or wait for the moment at which it acts".to_owned(),
        };
        (what, help)
    }

    /// The finding for a label that none of `figures` can ever have. After `has` it is only a warning, since a
    /// condition that is never true may be meant.
    fn not_theirs(&self, mention: &Mention, figures: &[CardId], cards: &[CardId]) -> Finding {
        let name = self.name(mention.label);
        let message = match figures {
            [only] => format!("{} can never have \"{name}\"", self.holders.card(*only).title()),
            _ => format!("none of these figures can ever have \"{name}\""),
        };

        let mut owners: Vec<String> = cards.iter().map(|&card| self.owner_of(card)).collect();
        owners.sort();
        owners.dedup();
        owners.truncate(3);
        let mut help = format!("it belongs to {}", words::list(owners, "or"));
        if let [only] = figures {
            let own: Vec<CardId> = [*only].into_iter().chain(self.holders.lenders_to(*only)).collect();
            if let Some(others) = self.labels_on(&own, mention.usage) {
                help += &format!("; this card has {others}");
            }
        }

        let finding = Kind::UnknownName.at(mention.span, message).help(help);
        if mention.usage == Usage::Has {
            finding.warning()
        } else {
            finding
        }
    }

    fn owner_of(&self, card: CardId) -> String {
        let card = self.holders.card(card);
        match &card.upgrade {
            Some(upgrade) => upgrade.owner.clone().unwrap_or_else(|| "a hero".to_owned()),
            None => card.title(),
        }
    }

    /// Lists the names on these cards that would suit `usage`. Returns `None` if there are none.
    fn labels_on(&self, cards: &[CardId], usage: Usage) -> Option<String> {
        let rules = cards.iter().flat_map(|&card| &self.holders.compiled(card).rules);
        let fitting = rules.filter(|rule| is_used(rule) || !matches!(usage, Usage::Uses | Usage::Step));

        let mut names: Vec<String> = fitting.map(|rule| quoted(&rule.title)).collect();
        names.sort();
        names.dedup();
        (!names.is_empty()).then(|| words::list(names, "and"))
    }
}

/// Whether the engine announces the rule as one that a figure `uses`.
fn is_used(rule: &Rule) -> bool {
    matches!(rule.role, Role::Ability | Role::Action { .. })
}

/// What one of the mission's rules is, and how to speak of it.
fn as_mission_rule(rule: &Rule, usage: Usage) -> (&'static str, String) {
    let what = match rule.role {
        Role::Interaction { .. } => "an interaction",
        Role::Action { .. } => "an action of the mission",
        Role::Ending(_) => "an ending",
        _ => "an event",
    };
    let help = match (usage, &rule.role) {
        (Usage::Trigger, _) => "a card cannot trigger it; `set` a flag here, and let it wait for that".to_owned(),
        (Usage::Step, Role::Interaction { .. }) => "write `FIGURE interacts with THING`".to_owned(),
        (Usage::Step, _) => format!("write `trigger {}`", quoted(&rule.title)),
        _ => format!("write `{} fired`", quoted(&rule.title)),
    };
    (what, help)
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", syntax::escaped(name))
}
