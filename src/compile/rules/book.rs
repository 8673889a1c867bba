//! The rules of one mission or card, by number and by title, and which of them trigger which.

use super::is_rule;
use crate::compile::labels::Usage;
use crate::compile::{Compiler, Declared, Namespace, Result, too_many};
use crate::finding::{Finding, Kind, Span};
use crate::model::{self, Binding, EffectKind, OnceId, Role, RuleId};
use crate::syntax::{self, Node, Rule};
use crate::{limits, words};
use std::collections::{HashMap, HashSet};

/// The rules of one mission or card. They are numbered first, since an effect may name one further down.
#[derive(Default)]
pub(in crate::compile) struct RuleBook {
    pub rules: Vec<model::Rule>,
    /// Each rule's id, by the offset at which its text begins.
    pub by_start: HashMap<u32, RuleId>,
    /// Each rule's id, by its folded title.
    titles: HashMap<String, RuleId>,
    /// The titles that some `trigger` names.
    pub triggered: HashSet<String>,
    calls: Vec<Call>,
    /// Uses of `actor` and `target` that only a `trigger` could bind, each with the error if none does.
    inherited: Vec<(RuleId, Binding, Finding)>,
    /// How many options are marked `once`.
    once_options: usize,
    /// The name of the ability being compiled, which its rules take as their title.
    pub ability: String,
}

/// One `trigger "Title"`.
struct Call {
    callee: RuleId,
    /// The triggered event that the `trigger` stands in, which passes on the `actor` and `target` that it was given.
    caller: Option<RuleId>,
    binds_actor: bool,
    binds_target: bool,
}

impl RuleBook {
    /// A book for a card that begins with the rules of the card that it is `like`.
    pub(in crate::compile) fn continuing(rules: Vec<model::Rule>) -> Self {
        let mut once_options = 0;
        for rule in &rules {
            model::walk_effects(&rule.body, &mut |effect| {
                if let EffectKind::Choose(_, options) = &effect.kind {
                    for once in options.iter().filter_map(|option| option.once) {
                        once_options = once_options.max(once.index() + 1);
                    }
                }
            });
        }
        Self {
            rules,
            once_options,
            ..Self::default()
        }
    }

    pub(in crate::compile) fn note_inherited(&mut self, event: RuleId, binding: Binding, error: Finding) {
        self.inherited.push((event, binding, error));
    }

    pub(in crate::compile) fn next_once(&mut self, span: Span) -> Result<OnceId> {
        self.once_options += 1;
        if self.once_options > limits::ITEMS {
            Err(too_many(span, limits::ITEMS, "options").into())
        } else {
            Ok(OnceId::new(self.once_options - 1))
        }
    }

    pub(in crate::compile) fn is_ending(&self, id: RuleId) -> bool {
        self.rules[id.index()].is_ending()
    }

    /// The events to which some chain of calls passes `actor`, or `target`.
    fn events_given(&self, binding: Binding) -> HashSet<RuleId> {
        let mut callees: HashMap<RuleId, Vec<RuleId>> = HashMap::new();
        let mut waiting = Vec::new();
        for call in &self.calls {
            if let Some(caller) = call.caller {
                callees.entry(caller).or_default().push(call.callee);
            }
            let binds = if binding == Binding::Actor {
                call.binds_actor
            } else {
                call.binds_target
            };
            if binds {
                waiting.push(call.callee);
            }
        }

        let mut given = HashSet::new();
        while let Some(event) = waiting.pop() {
            if given.insert(event)
                && let Some(next) = callees.get(&event)
            {
                waiting.extend(next);
            }
        }
        given
    }

    /// Starts on another ability of the same card, whose text has offsets of its own.
    pub(in crate::compile) fn begin_ability(&mut self, name: &str) {
        self.by_start.clear();
        self.ability = name.to_owned();
    }
}

fn can_be_triggered(role: &Role) -> bool {
    matches!(role, Role::Event | Role::Ending(_))
}

impl Compiler<'_> {
    /// Numbers every rule in `item`, and learns the titles.
    pub(in crate::compile) fn declare_rules(&mut self, item: &Node) -> Result<()> {
        let mut rules = Vec::new();
        item.walk(&mut |node| {
            if is_rule(node) {
                rules.push(node);
            } else if node.rule == Rule::fire
                && let Some(title) = node.find(Rule::string)
            {
                self.book.triggered.insert(words::fold(&syntax::plain(title)));
            }
        });

        for node in rules {
            self.declare_rule(node)?;
        }
        Ok(())
    }

    fn declare_rule(&mut self, node: &Node) -> Result<()> {
        if self.book.rules.len() == limits::RULES {
            return Err(too_many(node.first()?.span, limits::RULES, "rules and events").into());
        }

        let role = match node.rule {
            Rule::ending => Role::Ending(None),
            Rule::event => Role::Event,
            _ => Role::Rule,
        };
        let string = node.find(Rule::string);
        let (title, head) = match string {
            Some(string) => (syntax::plain(string), string.span),
            None => {
                let header = node.children.iter().take_while(|child| child.rule != Rule::block);
                let end = header.last().ok_or(node.missing_child())?;
                (self.book.ability.clone(), node.span.to(end.span))
            }
        };

        let id = RuleId::new(self.book.rules.len());
        if string.is_some() {
            self.declare_title(id, &role, &title, head);
            self.record_title(node.rule, &title, head);
        }
        self.book.by_start.insert(node.span.start, id);
        let label = self.label_rule(&title);
        self.book.rules.push(model::Rule {
            ability: self.book.ability.clone(),
            ..model::Rule::new(role, title, label, node.span, head)
        });
        Ok(())
    }

    /// Learns a title. An event's or ending's must be unique, and comes before a label that is spelled the same.
    fn declare_title(&mut self, id: RuleId, role: &Role, title: &str, span: Span) {
        let folded = words::fold(title);
        match self.book.titles.get(&folded).map(|id| &self.book.rules[id.index()]) {
            Some(_) if !can_be_triggered(role) => {}
            Some(earlier) if can_be_triggered(&earlier.role) => {
                let twice = Kind::DuplicateName.at(span, format!("the title \"{title}\" is used twice"));
                let twice = twice
                    .about(title)
                    .label("and again here")
                    .because(earlier.head, "first here");
                self.report(twice.help("rename one of them"));
            }
            _ => {
                self.book.titles.insert(folded, id);
            }
        }
    }

    fn record_title(&self, rule: Rule, title: &str, span: Span) {
        if !self.recorder.is_enabled() {
            return;
        }

        // This rule is not in the book yet, so only an earlier one is found.
        let earlier = self
            .book
            .titles
            .get(&words::fold(title))
            .and_then(|id| self.book.rules.get(id.index()));
        let first = Some(earlier.map_or(span, |rule| rule.head));
        match rule {
            Rule::event => self.recorder.declaration(span, Declared::Event, first),
            Rule::ending => self.recorder.declaration(span, Declared::Ending, first),
            // Labels may repeat, so a use stands for all that are spelled alike.
            Rule::interaction => self.recorder.declaration(span, Declared::Interaction, None),
            Rule::action => self.recorder.declaration(span, Declared::Action, None),
            _ => {}
        }
    }

    /// The event, ending, interaction or action with this title.
    pub(in crate::compile) fn titled(&self, string: &Node) -> Result<RuleId> {
        let title = syntax::plain(string);
        let known = words::forms(&words::fold(&title))
            .iter()
            .find_map(|form| self.book.titles.get(form).copied());
        self.recorder.usage(
            string.span,
            Namespace::Title,
            known.map(|id| self.book.rules[id.index()].head),
        );

        known.ok_or_else(|| self.unknown_title(&title, string.span).into())
    }

    fn unknown_title(&self, title: &str, span: Span) -> Finding {
        let titles = self.book.rules.iter().map(|rule| rule.title.as_str());
        let meant = words::nearest(title, titles.filter(|_| self.can_afford_suggestions()));
        let help = match meant {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => format!("write `event \"{title}\" {{ … }}`"),
        };

        let unknown = Kind::UnknownName.at(span, format!("no event or ending is called \"{title}\""));
        let quoted = meant.map(|meant| format!("\"{}\"", syntax::escaped(meant)));
        unknown.about(title).help(help).suggest(span, quoted)
    }

    /// Compiles `trigger "Title"`.
    pub(in crate::compile) fn fire(&mut self, string: &Node) -> Result<EffectKind> {
        if self.scope.in_card {
            return Ok(EffectKind::TriggerAbility(self.mention(string, Usage::Trigger, None)));
        }

        let id = self.titled(string)?;
        if !can_be_triggered(&self.book.rules[id.index()].role) {
            let wrong = Kind::TypeMismatch.at(string.span, "only an event or an ending can be triggered");
            return Err(wrong
                .help("move its effects into an event, and trigger that from both places")
                .into());
        }

        self.book.calls.push(Call {
            callee: id,
            caller: self.scope.callee,
            binds_actor: !self.scope.actor.is_empty(),
            binds_target: !self.scope.target.is_empty(),
        });
        Ok(EffectKind::Trigger(id))
    }

    /// Empties the book, and reports each `actor` or `target` that no `trigger` passes to its event.
    pub(in crate::compile) fn finish_rules(&mut self) -> Vec<model::Rule> {
        let book = std::mem::take(&mut self.book);
        let is_called = |event: RuleId| book.calls.iter().any(|call| call.callee == event);

        for binding in [Binding::Actor, Binding::Target] {
            let given = book.events_given(binding);
            for (event, used, error) in &book.inherited {
                if *used == binding && !given.contains(event) && is_called(*event) {
                    self.findings.push(error.clone());
                }
            }
        }
        book.rules
    }
}
