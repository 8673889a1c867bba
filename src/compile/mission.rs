//! Compiles a whole file: first all that it declares, then all that uses those names.

use super::cards::useless;
use super::effects::{destroyed_doors, futile};
use super::labels::{self, holders::Holders};
use super::names::Meaning;
use super::references::Recorder;
use super::rules::is_rule;
use super::{Compiler, Declared, References, Result, integer, playtests, worded};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Catalog, GroupName, Mission, MissionKind, PictureName, Variable, VariableId};
use crate::syntax::{self, Node, Rule, Tree};
use crate::words;
use std::sync::Arc;

const DEFAULT_THREAT_LEVEL: i32 = 2;
/// How many findings are looked up in `phrases.txt`. A file of nothing but mistakes cannot afford to look up all.
const MOST_REPHRASED: usize = 200;

/// A compiled mission, with its findings and the spans of its comments.
pub(crate) struct Compiled {
    /// If there are errors, this holds whatever could be read: enough to draw, but not to play.
    pub mission: Mission,
    pub findings: Vec<Finding>,
    pub comments: Vec<Span>,
}

pub(crate) fn compile(source: &str, catalog: &Arc<Catalog>) -> Compiled {
    let tree = syntax::parse(source);
    let mut compiler = Compiler::new(catalog);
    let mission = with_deep_stack(|| compiler.mission(&tree, catalog));
    Compiled::new(source, mission, compiler.findings, tree)
}

/// As [`compile`], and also says where each name is declared and used.
pub(crate) fn compile_with_references(source: &str, catalog: &Arc<Catalog>) -> (Compiled, References) {
    let tree = syntax::parse(source);
    let mut compiler = Compiler {
        recorder: Recorder::enabled(),
        ..Compiler::new(catalog)
    };
    let mission = with_deep_stack(|| compiler.mission(&tree, catalog));

    let references = compiler.recorder.finish(source, &tree);
    (Compiled::new(source, mission, compiler.findings, tree), references)
}

#[cfg(not(target_family = "wasm"))]
fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    /// Enough for the deepest nesting in an unoptimised build. Windows gives a program a quarter of this.
    const STACK_BYTES: usize = 4 << 20;
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, work)
}

/// WebAssembly's stack is sized when the module is linked.
#[cfg(target_family = "wasm")]
fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Compiled {
    fn new(source: &str, mission: Mission, mut findings: Vec<Finding>, tree: Tree) -> Self {
        if !tree.errors.is_empty() {
            drop_consequences_of_syntax_errors(&mut findings, &tree, &mission.title);
            findings.extend(tree.errors);
        }
        for finding in findings.iter_mut().take(MOST_REPHRASED) {
            syntax::rephrase(finding, source, 0);
        }

        Self {
            mission,
            findings,
            comments: tree.comments,
        }
    }
}

/// Drops the findings that may be due to a line that could not be read, such as a name that seems to be missing.
fn drop_consequences_of_syntax_errors(findings: &mut Vec<Finding>, tree: &Tree, title: &str) {
    let broken = words::fold(&tree.broken.join("\n"));
    findings.retain(|finding| match finding.kind {
        Kind::UnknownName | Kind::UnknownCard => !broken.contains(words::fold(&finding.subject).trim_end_matches('s')),
        Kind::DuplicateName | Kind::TypeMismatch | Kind::UnknownTile | Kind::Limit => true,
        // An item that was read whole has faults of its own. The title stands for the file.
        Kind::Syntax => finding.subject != title && tree.errors.iter().all(|error| error.subject != finding.subject),
        _ => false,
    });
}

fn items<'t, 's>(tree: &'t Tree<'s>, rule: Rule) -> impl Iterator<Item = &'t Node<'s>> {
    tree.items.iter().filter(move |item| item.rule == rule)
}

/// The items that a file has once at most.
struct Sections<'t, 's> {
    title: Option<&'t Node<'s>>,
    kind: Option<&'t Node<'s>>,
    author: Option<&'t Node<'s>>,
    version: Option<&'t Node<'s>>,
    picture: Option<&'t Node<'s>>,
    threat_level: Option<&'t Node<'s>>,
    briefing: Option<&'t Node<'s>>,
    map: Option<&'t Node<'s>>,
    setup: Option<&'t Node<'s>>,
    rewards: Option<&'t Node<'s>>,
}

fn lines_of<'t, 's>(section: Option<&'t Node<'s>>) -> Vec<&'t Node<'s>> {
    section.into_iter().flat_map(Node::lines).collect()
}

impl Compiler<'_> {
    fn mission(&mut self, tree: &Tree, catalog: &Arc<Catalog>) -> Mission {
        let sections = self.sections(tree);
        let quoted_title = sections.title.and_then(|title| title.find(Rule::string));
        let head = quoted_title.map_or(Span::default(), |title| title.span);
        let title = quoted_title.map(syntax::plain).unwrap_or_default();
        self.require_title_and_map(tree, &title, head);

        let kind = self
            .section(sections.kind, |_, word| worded(word, "a kind of mission"))
            .unwrap_or(MissionKind::Side);
        let mode_lines = [
            lines_of(sections.map),
            lines_of(sections.setup),
            Vec::from_iter(sections.threat_level),
        ];
        let has_armies = self.decide_mode(kind, &mode_lines.concat());
        self.declarations(tree, &sections, head);

        self.compile_each(tree.items.iter().filter(|item| is_rule(item)), Self::top_level_rule);
        self.compile_each(items(tree, Rule::card), Self::own_card_rules);
        self.finish_own_cards();
        let setup = self.setup(&lines_of(sections.setup));
        let playtests = self.compile_each(items(tree, Rule::playtest), Self::playtest);

        self.subject = title.clone();
        let rewards = self.section(sections.rewards, |this, block| Ok(this.block(block)));
        let briefing = self.section(sections.briefing, Self::text);
        let author = self.section(sections.author, |_, string| Ok(syntax::plain(string)));
        let version = self.section(sections.version, |_, string| Ok(syntax::plain(string)));
        let picture = self.section(sections.picture, |this, string| Ok(this.picture(string)));
        let threat_level = self.section(sections.threat_level, |_, number| playtests::threat_level(number));
        let rules = self.finish_rules();
        self.report_unused_names();

        let mission = Mission {
            title,
            head,
            kind,
            has_armies,
            author,
            version,
            picture,
            threat_level: threat_level.unwrap_or(DEFAULT_THREAT_LEVEL),
            briefing: briefing.unwrap_or_default(),
            map: self.map.take().unwrap_or_default(),
            setup,
            variables: std::mem::take(&mut self.variables),
            group_names: std::mem::take(&mut self.group_names),
            area_names: self.area_names(),
            rules,
            rewards: rewards.unwrap_or_default(),
            captions: std::mem::take(&mut self.captions),
            playtests,
            catalog: Arc::clone(catalog),
            own_cards: std::mem::take(&mut self.own_cards),
            labels: self.labels.added.clone(),
            has_measures: self.has_measures,
        };
        self.check_labels_and_given_cards(&mission, tree);
        mission
    }

    pub(super) fn picture(&mut self, string: &Node) -> PictureName {
        let picture = PictureName::quoted(string.text, string.span);
        self.findings.extend(picture.fault());
        picture
    }

    /// Checks the quoted names and the cards that are given out, which needs every rule to be known.
    fn check_labels_and_given_cards(&mut self, mission: &Mission, tree: &Tree) {
        let all_rules_compiled = tree.errors.is_empty() && !self.findings.iter().any(Finding::is_error);
        let holders = Holders::of_mission(mission);

        self.findings
            .extend(labels::faults::of(&self.labels, &holders, all_rules_compiled));
        if all_rules_compiled {
            self.findings.extend(useless::findings(mission, &holders));
            self.findings.extend(futile::without_health(mission));
            self.findings.extend(destroyed_doors::closed_in_vain(mission));
        }
    }

    fn sections<'t, 's>(&mut self, tree: &'t Tree<'s>) -> Sections<'t, 's> {
        Sections {
            title: self.only_item(tree, Rule::title),
            kind: self.only_item(tree, Rule::kind),
            author: self.only_item(tree, Rule::author),
            version: self.only_item(tree, Rule::version),
            picture: self.only_item(tree, Rule::picture),
            threat_level: self.only_item(tree, Rule::threat_level),
            briefing: self.only_item(tree, Rule::briefing),
            map: self.only_item(tree, Rule::map),
            setup: self.only_item(tree, Rule::setup),
            rewards: self.only_item(tree, Rule::rewards),
        }
    }

    /// Compiles what follows a section's keywords. Returns `None` if the section is missing or faulty.
    fn section<T>(&mut self, section: Option<&Node>, step: impl FnOnce(&mut Self, &Node) -> Result<T>) -> Option<T> {
        let section = section?;
        self.attempt(|this| step(this, section.last()?))
    }

    /// Declares everything that has a name or a title. Each step may use the names of the steps before it.
    fn declarations(&mut self, tree: &Tree, sections: &Sections, head: Span) {
        self.compile_each(items(tree, Rule::card), Self::own_card);

        let map_lines = lines_of(sections.map);
        let map_keyword = sections.map.and_then(|map| map.find(Rule::k_map));
        self.assemble_map(&map_lines, map_keyword.map_or(head, |keyword| keyword.span));
        self.place_objects(&map_lines);
        self.declare_groups(tree, &lines_of(sections.setup));
        self.define_areas(&map_lines);

        let variables = tree
            .items
            .iter()
            .filter(|item| matches!(item.rule, Rule::counter | Rule::flag));
        self.compile_each(variables, Self::variable_item);

        // A card's rules are numbered apart from the mission's.
        let mut others = tree.items.iter().filter(|item| item.rule != Rule::card);
        self.attempt(|this| others.try_for_each(|item| this.declare_rules(item)));
    }

    /// Runs `step` on each item, as the subject of its own findings. Returns the results of the items with no fault.
    fn compile_each<'t, 's: 't, T>(
        &mut self,
        items: impl Iterator<Item = &'t Node<'s>>,
        mut step: impl FnMut(&mut Self, &Node) -> Result<T>,
    ) -> Vec<T> {
        let compile = |item| {
            self.attempt(|this| {
                this.subject = subject_of(item)?;
                step(this, item)
            })
        };
        items.filter_map(compile).collect()
    }

    /// The first item of a kind that a file has only once. A second one is reported.
    fn only_item<'t, 's>(&mut self, tree: &'t Tree<'s>, rule: Rule) -> Option<&'t Node<'s>> {
        let mut all = items(tree, rule);
        let first = all.next()?;
        if let Some(again) = all.next() {
            self.attempt(|_| refuse_second(first, again));
            self.map_is_partial |= rule == Rule::map;
        }
        Some(first)
    }

    fn require_title_and_map(&mut self, tree: &Tree, title: &str, head: Span) {
        self.subject = title.to_owned();
        if tree.items.first().is_none_or(|first| first.rule != Rule::title) {
            let keyword = tree.items.first().and_then(|item| item.children.first());
            let span = keyword.map_or(Span::default(), |keyword| keyword.span);
            self.report(
                Kind::Syntax
                    .at(span, "a mission begins with its title")
                    .help("make `mission \"Title\"` the first line"),
            );
        }

        if items(tree, Rule::map).next().is_none() {
            self.map_is_partial = true;
            if !tree.items.is_empty() {
                self.report(
                    Kind::Syntax
                        .at(head, "this mission has no map")
                        .help("add `map { … }` with a `tile` or a `grid`, and an `entrance`"),
                );
            }
        }
    }

    /// Declares the names of groups, which are given in the set-up, and by `deploy … as` anywhere.
    fn declare_groups(&mut self, tree: &Tree, setup: &[&Node]) {
        // Each name comes with whether it may be shared. Groups that stand on a condition may be alternatives.
        let mut aliases: Vec<(&Node, bool)> = setup
            .iter()
            .filter_map(|line| Some((line.alias()?, line.has(Rule::guard))))
            .collect();
        for item in &tree.items {
            item.walk(&mut |node| {
                if node.rule == Rule::deploy
                    && let Some(alias) = node.alias()
                {
                    aliases.push((alias, true));
                }
            });
        }

        for (word, may_share) in aliases {
            let known = self
                .names
                .get(word.text)
                .is_some_and(|entry| matches!(entry.meaning, Meaning::Group(_)));
            let name = GroupName::new(self.group_names.len());
            if known && may_share {
                self.record_declaration(word, Declared::Group);
                continue;
            }

            let declared = self.attempt(|this| this.declare(word, Declared::Group, Meaning::Group(name)));
            if declared.is_some() {
                self.group_names.push(word.text.to_owned());
            }
        }
    }

    fn variable_item(&mut self, item: &Node) -> Result<()> {
        let word = item.child(Rule::word)?;
        let per = item
            .find(Rule::per_noun)
            .map(|per| self.attempt(|this| this.things(per.last()?)));
        let initial = item
            .find(Rule::integer)
            .and_then(|number| self.attempt(|_| integer(number)))
            .unwrap_or(0);

        let declared = if item.rule == Rule::flag {
            Declared::Flag
        } else {
            Declared::Counter
        };
        if matches!(per, Some(None)) {
            return self.declare(word, declared, Meaning::Faulty);
        }
        self.declare(word, declared, Meaning::Variable(VariableId::new(self.variables.len())))?;
        self.variables.push(Variable {
            name: word.text.to_owned(),
            is_flag: item.rule == Rule::flag,
            secret: item.has(Rule::k_secret),
            in_campaign: item.has(Rule::k_campaign),
            per: per.flatten().map(|things| things.sorts),
            initial,
            span: word.span,
        });

        if !item.has(Rule::k_campaign) {
            return Ok(());
        }
        // A later mission may be what reads it.
        if let Some(entry) = self.names.get(word.text) {
            entry.used = true;
        }
        match item.find(Rule::per_noun) {
            Some(per) => Err(Kind::TypeMismatch
                .at(per.span, "a campaign keeps one value, and not one for each thing")
                .help("leave out `per`, or `campaign`")
                .into()),
            None => Ok(()),
        }
    }
}

/// What findings call an item: its title, its name, or else its keyword.
fn subject_of(item: &Node) -> Result<String> {
    if let Some(title) = item.find(Rule::string) {
        return Ok(syntax::plain(title));
    }
    let word = item.find(Rule::word).or(item.find(Rule::k_rule));
    Ok(word.unwrap_or(item.first()?).text.to_owned())
}

fn refuse_second(first: &Node, second: &Node) -> Result<()> {
    let keyword = second.first()?;
    let twice = Kind::DuplicateName.at(keyword.span, format!("a file has only one `{}`", keyword.text));
    let twice = twice
        .about(keyword.text)
        .because(first.first()?.span, "the first is here");
    Err(twice.help("join the two, or remove one").into())
}
