//! Reads a campaign's flags and counters, and the block of each of its missions.

use super::tree::{Node, Rule};
use super::{MOST_GAINED, Reader, unknown_mission};
use crate::campaign::MissionId;
use crate::campaign::definition::outline::Lead;
use crate::campaign::definition::story::{Branch, BranchTest, Change, Deed, Fork, Memory, Recollection, Tally};
use crate::finding::{Finding, Kind};
use crate::model::{Adjustment, Comparison, Side, Worded};
use crate::words;

const MOST_MEMORIES: usize = 200;
const MOST_DRAWN: i32 = 20;

const SIDES: &[(Rule, Side)] = &[(Rule::k_rebels, Side::Rebel), (Rule::k_imperial, Side::Imperial)];
const ADJUSTMENTS: &[(Rule, Adjustment)] = &[
    (Rule::k_increase, Adjustment::Increase),
    (Rule::k_decrease, Adjustment::Decrease),
];

impl Reader<'_> {
    pub(super) fn declare_memory(&mut self, item: &Node) {
        let Some(name) = item.find(Rule::name) else { return };
        let fault = if self.outline.memories.len() >= MOST_MEMORIES {
            let message = format!("a campaign has at most {MOST_MEMORIES} flags and counters");
            Kind::Limit.at(name.span, message).help("use fewer")
        } else if let Some(first) = self.outline.memory(name.text) {
            let twice = Kind::DuplicateName.at(name.span, format!("the name `{}` is used twice", name.text));
            twice.because(first.span, "the first").help("rename one")
        } else if Tally::named(name.text).is_some() {
            let taken = Kind::DuplicateName.at(name.span, format!("every campaign counts `{}` itself", name.text));
            taken.help("remove this line, or choose another name")
        } else {
            let memory = Memory {
                name: name.text.to_owned(),
                is_flag: item.find(Rule::k_flag).is_some(),
                secret: item.find(Rule::k_secret).is_some(),
                initial: self.integer(item),
                span: name.span,
            };
            return self.outline.memories.push(memory);
        };
        self.findings.push(fault.about(name.text));
    }

    fn integer(&mut self, parent: &Node) -> i32 {
        self.number(parent.find(Rule::integer), "a counter", -MOST_GAINED..=MOST_GAINED)
    }

    pub(super) fn fork(&mut self, line: &Node) -> Option<Fork> {
        match line.rule {
            Rule::fork => {
                let parts = line.children.iter().filter(|part| part.rule != Rule::k_else);
                let branches = parts.map(|part| self.branch(part.find(Rule::condition), &part.children));
                Some(branches.collect())
            }
            Rule::lead | Rule::deed => Some(vec![self.branch(None, std::slice::from_ref(line))]),
            _ => None,
        }
    }

    fn branch(&mut self, condition: Option<&Node>, lines: &[Node]) -> Branch {
        let mut branch = Branch {
            test: condition.map_or(BranchTest::Always, |condition| self.condition(condition)),
            leads: Vec::new(),
            deeds: Vec::new(),
        };
        for line in lines {
            match line.rule {
                Rule::lead => branch.leads.extend(self.lead(line)),
                Rule::deed => branch.deeds.extend(self.deed(line)),
                _ => {}
            }
        }
        branch
    }

    fn lead(&mut self, line: &Node) -> Option<Lead> {
        if line.find(Rule::k_any).is_some() {
            return Some(Lead::Any);
        }
        let id = self.mission_named(line)?;
        line.meaning(&[
            (Rule::k_unlock, Lead::Unlock(id)),
            (Rule::k_may, Lead::Offer(id)),
            (Rule::k_force, Lead::Force(id)),
        ])
    }

    fn mission_named(&mut self, node: &Node) -> Option<MissionId> {
        let (title, span) = node.quoted();
        let id = self.outline.named(&title);
        if id.is_none() {
            self.findings.push(unknown_mission(&self.outline, &title, span));
        }
        id
    }

    fn deed(&mut self, line: &Node) -> Option<Deed> {
        if line.find(Rule::k_say).is_some() {
            return self.paragraphs(line).map(Deed::Say);
        }
        if line.find(Rule::k_draw).is_some() {
            let count = self.number(line.find(Rule::number), "a draw", 1..=MOST_DRAWN);
            return Some(Deed::DrawThreatMissions(count as usize));
        }

        let word = line.find(Rule::name)?;
        if Tally::named(word.text).is_some() {
            let fixed = Kind::TypeMismatch.at(word.span, format!("the campaign counts `{}` itself", word.text));
            self.findings
                .push(fixed.about(word.text).help("change a counter of your own"));
            return None;
        }
        let is_flag = line.find(Rule::integer).is_none();
        Some(Deed::Change(Change {
            name: self.memory_named(word, is_flag)?,
            adjustment: line.meaning(ADJUSTMENTS).unwrap_or(Adjustment::Set),
            amount: if is_flag {
                line.find(Rule::k_set).is_some().into()
            } else {
                self.integer(line)
            },
        }))
    }

    /// The declared spelling of a flag or a counter.
    fn memory_named(&mut self, word: &Node, wants_flag: bool) -> Option<String> {
        let name = word.text;
        let declared = self.outline.memory(name).map(|it| (it.name.clone(), it.is_flag));
        let fault = match declared.or_else(|| Tally::named(name).map(|tally| (tally.to_string(), false))) {
            Some((name, is_flag)) if is_flag == wants_flag => return Some(name),
            Some((_, true)) => Kind::TypeMismatch
                .at(word.span, format!("`{name}` is a flag, and here a counter is needed"))
                .help(format!("write `set {name}`, `clear {name}` or `if {name}`")),
            Some((_, false)) => Kind::TypeMismatch
                .at(word.span, format!("`{name}` is a counter, and here a flag is needed"))
                .help(format!("write `set {name} to 1` or `if {name} >= 1`")),
            None => self.unknown_memory(word, wants_flag),
        };
        self.findings.push(fault.about(name));
        None
    }

    fn unknown_memory(&self, word: &Node, is_flag: bool) -> Finding {
        let name = word.text;
        let meant = words::nearest(name, self.outline.memories.iter().map(|it| it.name.as_str()));
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if is_flag => format!("declare it with `flag {name}`"),
            None => format!("declare it with `counter {name} = 0`"),
        };
        let unknown = Kind::UnknownName.at(word.span, format!("the campaign has no flag or counter `{name}`"));
        unknown.help(help).suggest(word.span, meant)
    }

    fn condition(&mut self, node: &Node) -> BranchTest {
        let mut all_of = |part: &Node| BranchTest::All(part.all(Rule::test).map(|test| self.test(test)).collect());
        BranchTest::Any(node.all(Rule::all_of).map(&mut all_of).collect())
    }

    fn test(&mut self, node: &Node) -> BranchTest {
        // A test with a fault has been reported, so the campaign will not be played.
        let test = self.plain_test(node).unwrap_or(BranchTest::Always);
        match node.find(Rule::k_not) {
            Some(_) => BranchTest::Not(Box::new(test)),
            None => test,
        }
    }

    fn plain_test(&mut self, node: &Node) -> Option<BranchTest> {
        let has = |rule| node.find(rule).is_some();
        let side = node.meaning(SIDES);
        let winner = if has(Rule::k_loses) || has(Rule::k_lost) {
            side.and_then(Side::opponent)
        } else {
            side
        };

        let recollection = if let Some(word) = node.find(Rule::name) {
            match node.find(Rule::comparison) {
                Some(sign) => {
                    let name = self.memory_named(word, false)?;
                    Recollection::Compare(name, comparison(sign.text), self.integer(node))
                }
                None => Recollection::Compare(self.memory_named(word, true)?, Comparison::Unequal, 0),
            }
        } else if has(Rule::k_ending) {
            let (title, span) = node.quoted();
            match node.find(Rule::earlier) {
                Some(earlier) => Recollection::Ended(self.mission_named(earlier)?, title, span),
                None => return Some(BranchTest::Ending(title, span)),
            }
        } else if has(Rule::k_played) {
            Recollection::Played(self.mission_named(node)?)
        } else if has(Rule::string) {
            Recollection::Won(self.mission_named(node)?, winner)
        } else {
            return Some(BranchTest::Winner(winner));
        };
        Some(BranchTest::Recalls(recollection))
    }
}

fn comparison(sign: &str) -> Comparison {
    match sign {
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::More,
        ">=" => Comparison::AtLeast,
        "!=" => Comparison::Unequal,
        _ => Comparison::Equal,
    }
}
