//! What leads to what in a mission: as text, as DOT and as Mermaid.

use crate::check::{Outline, OutlineNode, OutlineNodeKind};
use crate::diagnostics::Lines;
use crate::escape::one_line;
use crate::finding::Span;
use crate::model::{Mission, Role, Rule, Side};
use crate::words;
use anstyle::{AnsiColor, Style};

const LONGEST_CLAUSE: usize = 70;
/// How DOT draws what can never happen.
const DOT_DEAD: &str = r##"style=dashed color="#c0392b" fontcolor="#c0392b""##;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Rule,
    /// Something that a player does.
    Action,
    Ending,
    /// A change in the state of the game.
    Change,
}

struct FlowNode {
    shape: Shape,
    name: String,
    /// What sets the rule off, or what a standing rule does, in the author's words.
    clause: String,
    /// The earliest round in which it can happen, or `None` if it never can.
    round: Option<u32>,
    /// The indexes of the nodes that this one can bring about.
    leads_to: Vec<usize>,
}

impl FlowNode {
    fn is_dead(&self) -> bool {
        self.round.is_none()
    }

    fn timing(&self) -> Option<String> {
        match self.round {
            None => Some("never happens".to_owned()),
            Some(1) => None,
            Some(round) => Some(format!("round {round} at the earliest")),
        }
    }

    fn label(&self, escape: impl Fn(&str) -> String, line_break: &str) -> String {
        let lines = [Some(self.name.clone()), Some(self.clause.clone()), self.timing()]
            .into_iter()
            .flatten();
        words::joined(
            lines.filter(|line| !line.is_empty()).map(|line| escape(&line)),
            line_break,
        )
    }
}

pub(crate) struct FlowChart {
    title: String,
    nodes: Vec<FlowNode>,
    /// What is known of the earliest win and the last round. It may be empty.
    closing: String,
}

impl FlowChart {
    pub(crate) fn new(mission: &Mission, source: &str, outline: &Outline) -> Self {
        let graph = &outline.graph;
        let lines = Lines::new("", source);

        let nodes = graph.node_indices().map(|index| {
            let OutlineNode { kind, earliest_round } = &graph[index];
            let ((shape, name), clause) = match kind {
                OutlineNodeKind::Change(words) => ((Shape::Change, words.clone()), String::new()),
                OutlineNodeKind::Rule(id) => {
                    let rule = mission.rule(*id);
                    (name_of(rule, &lines), clause_of(rule, source))
                }
            };

            let mut leads_to: Vec<usize> = graph.neighbors(index).map(|next| next.index()).collect();
            leads_to.sort_unstable();
            FlowNode {
                shape,
                name: one_line(&name),
                clause: one_line(&clause),
                round: *earliest_round,
                leads_to,
            }
        });

        Self {
            title: one_line(&mission.title),
            nodes: nodes.collect(),
            closing: closing(outline),
        }
    }

    /// Each arrow, as the indexes of the node that it leaves and the node that it reaches.
    fn arrows(&self) -> impl Iterator<Item = (usize, usize)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.flat_map(|(from, node)| node.leads_to.iter().map(move |&to| (from, to)))
    }

    pub(crate) fn text(&self) -> String {
        let mut text = format!("{}\n", self.title);
        for node in &self.nodes {
            let (style, cross) = if node.is_dead() {
                (AnsiColor::Red.on_default().bold(), "× ")
            } else {
                (Style::new().bold(), "")
            };
            let timing = node.timing().map(|timing| format!(" ({timing})")).unwrap_or_default();
            text += &format!("\n{style}{cross}{}{style:#}{timing}\n", node.name);

            if !node.clause.is_empty() {
                text += &format!("  {}\n", node.clause);
            }
            for &next in &node.leads_to {
                text += &format!("  → {}\n", self.nodes[next].name);
            }
        }

        if !self.closing.is_empty() {
            text += &format!("\n{}\n", self.closing);
        }
        text
    }

    pub(crate) fn dot(&self) -> String {
        let title = escape_for_dot(&self.title);
        let mut text = format!("digraph \"{title}\" {{\n  rankdir=LR\n  node [fontname=Helvetica]\n");

        for (index, node) in self.nodes.iter().enumerate() {
            let shape = match node.shape {
                Shape::Rule => "box",
                Shape::Action => "component",
                Shape::Ending => "box peripheries=2",
                Shape::Change => "ellipse",
            };
            let label = node.label(escape_for_dot, "\\n");
            text += &format!("  n{index} [label=\"{label}\" shape={shape}");
            if node.is_dead() {
                text += &format!(" {DOT_DEAD}");
            }
            text += "]\n";
        }

        for (from, to) in self.arrows() {
            text += &format!("  n{from} -> n{to}");
            if self.nodes[from].is_dead() {
                text += &format!(" [{DOT_DEAD}]");
            }
            text += "\n";
        }
        text + "}\n"
    }

    pub(crate) fn mermaid(&self) -> String {
        let mut text = "flowchart LR\n".to_owned();
        for (index, node) in self.nodes.iter().enumerate() {
            let (open, close) = match node.shape {
                Shape::Rule => ("[", "]"),
                Shape::Action => ("[/", "/]"),
                Shape::Ending => ("[[", "]]"),
                Shape::Change => ("([", "])"),
            };
            let label = node.label(escape_for_mermaid, "<br>");
            let class = if node.is_dead() { ":::dead" } else { "" };
            text += &format!("  n{index}{open}\"{label}\"{close}{class}\n");
        }

        for (from, to) in self.arrows() {
            let arrow = if self.nodes[from].is_dead() { "-.->" } else { "-->" };
            text += &format!("  n{from} {arrow} n{to}\n");
        }
        text + "  classDef dead stroke:#c0392b,color:#c0392b,stroke-dasharray:4\n"
    }
}

fn escape_for_dot(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn escape_for_mermaid(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\"#&<>`\\%$".contains(c) {
            escaped += &format!("#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn closing(outline: &Outline) -> String {
    let mut sentences = Vec::new();
    match outline.earliest_win {
        Some(round) if round > 1 => sentences.push(format!("No Rebel win can come before round {round}.")),
        Some(_) => {}
        None => sentences.push("The Rebels cannot win.".to_owned()),
    }
    if let Some(round) = outline.round_limit {
        sentences.push(format!("The last round is {round}."));
    }
    sentences.join(" ")
}

fn name_of(rule: &Rule, lines: &Lines) -> (Shape, String) {
    let (shape, word) = match rule.role {
        Role::Event => (Shape::Rule, "event"),
        Role::NextTime => (Shape::Rule, "next time"),
        Role::Until => (Shape::Rule, "until"),
        Role::Rule | Role::Standing { .. } => (Shape::Rule, "rule"),
        Role::Ability => (Shape::Action, "ability"),
        Role::Interaction { .. } => (Shape::Action, "interaction"),
        Role::Action { .. } => (Shape::Action, "action"),
        Role::Ending(Some(Side::Rebel)) => (Shape::Ending, "Rebel win"),
        Role::Ending(Some(_)) => (Shape::Ending, "Imperial win"),
        Role::Ending(None) => (Shape::Ending, "draw"),
    };
    match rule.title.as_str() {
        "" => (shape, format!("{word} on line {}", lines.place(rule.head.start).line)),
        title => (shape, format!("{word} \"{title}\"")),
    }
}

fn clause_of(rule: &Rule, source: &str) -> String {
    let quote = |span: Span| words::joined(source.get(span.range()).unwrap_or_default().split_whitespace(), " ");
    let start = match &rule.role {
        Role::Interaction { by, with, .. } => Some(format!("by {} with {}", quote(by.span), quote(with.span))),
        Role::Action { by, .. } => Some(format!("by {}", quote(by.span))),
        Role::Standing { modifiers, .. } => Some(words::joined(modifiers.iter().map(|it| quote(it.span)), "; ")),
        _ if rule.triggers.is_empty() => None,
        _ => Some(format!(
            "when {}",
            words::joined(rule.triggers.iter().map(|trigger| quote(trigger.span)), " or ")
        )),
    };

    let is_standing = matches!(rule.role, Role::Standing { .. });
    let word = if is_standing { "while" } else { "if" };
    let guard = rule.guard.as_ref().map(|guard| format!("{word} {}", quote(guard.span)));
    shortened(words::joined(start.into_iter().chain(guard), " "))
}

/// Cuts a long clause short, after a whole word if it can.
fn shortened(clause: String) -> String {
    let Some((end, _)) = clause.char_indices().nth(LONGEST_CLAUSE) else {
        return clause;
    };
    let start = &clause[..end];
    format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words))
}
