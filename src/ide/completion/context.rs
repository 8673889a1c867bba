//! The statement that the cursor is in, as far as it has been written, and what the grammar lets follow it.

use crate::syntax::{self, Attempt, Rule, Token, TokenKind};
use crate::words::is_among;

/// Every word of the language is tried after the statement, so a very long or deeply nested one would stall the editor.
const LONGEST_STATEMENT: usize = 1000;
const MOST_BRACKETS: usize = 12;

/// What a statement stands in, which decides the rule of the grammar that reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Block {
    #[default]
    File,
    Map,
    Setup,
    Card,
    Effects,
    /// Among effects, after a word such as `increase`. It could be a name too, but the keyword wins.
    Command,
    Options,
    /// The `pass` and `fail` of a test.
    Verdicts,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Statement {
    block: Block,
    /// The statement so far, on one line, with its texts and finished blocks emptied.
    written: String,
}

#[derive(Default)]
pub(super) struct Context {
    pub statement: Statement,
    /// The statement above, which a word such as `when` or `else` would carry on.
    pub previous: Statement,
    /// The statements whose blocks are open, the outermost first.
    outer: Vec<Statement>,
}

impl Statement {
    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.written.split_whitespace()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    /// Whether the first word is in `list`. As for `ends` and `holds`, the list is words with blanks between them.
    pub(super) fn begins(&self, list: &str) -> bool {
        self.words().next().is_some_and(|word| is_among(word, list))
    }

    pub(super) fn last_word(&self) -> &str {
        self.words().next_back().unwrap_or_default()
    }

    pub(super) fn ends(&self, list: &str) -> bool {
        is_among(self.last_word(), list)
    }

    fn holds(&self, list: &str) -> bool {
        self.words().any(|word| is_among(word, list))
    }

    pub(super) fn without_last_word(&self) -> Self {
        let written = self.written.trim_end();
        Self {
            block: self.block,
            written: written[..written.len() - self.last_word().len()].to_owned(),
        }
    }

    /// Where the parser stops if `more` comes next, provided that it reads all of it.
    pub(super) fn attempt(&self, more: &str) -> Option<Attempt> {
        let (entry, opening) = match self.block {
            Block::File => (Rule::lone_item, ""),
            Block::Map => (Rule::lone_map, ""),
            Block::Setup => (Rule::lone_setup, ""),
            Block::Card => (Rule::lone_card, ""),
            Block::Effects => (Rule::lone_statement, ""),
            Block::Command => (Rule::lone_command, ""),
            Block::Options => (Rule::lone_statement, "rebels choose { "),
            Block::Verdicts => (Rule::lone_statement, "actor tests tech { "),
        };

        let written = &self.written;
        if written.len() > LONGEST_STATEMENT || written.matches('(').count() > MOST_BRACKETS {
            return None;
        }
        syntax::attempt(entry, format!("{opening}{written} {more}").trim())
    }

    /// Whether the grammar lets `more` come next.
    pub(super) fn takes(&self, more: &str) -> bool {
        self.attempt(more).is_some()
    }

    /// The kind of block that a `{` after this statement opens.
    fn opens(&self) -> Block {
        match self.block {
            Block::File if self.begins("map") => Block::Map,
            Block::File if self.begins("setup") => Block::Setup,
            Block::File if self.begins("card") => Block::Card,
            Block::Effects if self.ends("choose") => Block::Options,
            Block::Effects if self.holds("tests") && !self.holds("when while") && !self.begins("if next for") => {
                Block::Verdicts
            }
            _ => Block::Effects,
        }
    }

    fn is_unfinished(&self) -> bool {
        self.written.ends_with([',', '(']) || self.ends("and or if")
    }

    fn is_carried_on_by(&self, word: &str) -> bool {
        let may_have_guard = || self.holds("when") || self.begins("secret free interaction action initial option");
        is_among(word, "when and or else {") || is_among(word, "if") && !self.written.ends_with('}') && may_have_guard()
    }
}

impl Context {
    pub(super) fn after(source: &str, tokens: &[Token]) -> Self {
        let mut context = Self::default();
        for token in tokens.iter().filter(|token| token.kind != TokenKind::Comment) {
            let before = &source[..token.span.start as usize];
            // The layout says that an item begins here, whatever braces are open.
            if before.ends_with('\n') && syntax::starts_item(token.text) {
                context = Self::default();
            }
            context.read(token, before.ends_with(char::is_whitespace));
        }
        context.disambiguate();
        context
    }

    /// Picks the likelier reading of an effect whose first word the grammar reads in two ways.
    fn disambiguate(&mut self) {
        let in_playtest = self.is_inside("playtest");
        let statement = &mut self.statement;
        if statement.block != Block::Effects {
            return;
        }

        if !in_playtest && statement.begins("hero ally") {
            // The same set, which can no longer be read as a playtest's list of heroes.
            statement.written.insert_str(0, "all ");
        }

        let is_command = |word| syntax::attempt(Rule::lone_command, word).is_some();
        let may_be_subject = statement.begins("hero ally rebel imperial neutral");
        if !may_be_subject && statement.words().next().is_some_and(is_command) {
            statement.block = Block::Command;
        }
    }

    pub(super) fn is_inside(&self, item: &str) -> bool {
        self.outer.first().is_some_and(|outermost| outermost.begins(item))
    }

    fn read(&mut self, token: &Token, after_blank: bool) {
        let fresh = |block| Statement {
            block,
            written: String::new(),
        };
        let block = self.statement.block;
        if token.kind == TokenKind::LineBreak {
            if !self.statement.is_empty() && !self.statement.is_unfinished() {
                self.previous = std::mem::replace(&mut self.statement, fresh(block));
            }
            return;
        }

        let previous = std::mem::take(&mut self.previous);
        if !previous.is_empty() && previous.is_carried_on_by(token.text) {
            self.statement = previous;
        }

        match token.text {
            "{" => {
                let inner = fresh(self.statement.opens());
                self.outer.push(std::mem::replace(&mut self.statement, inner));
            }
            "}" => {
                self.statement = self.outer.pop().unwrap_or_default();
                self.statement.written += " { }";
            }
            _ if token.kind == TokenKind::Quoted => self.statement.written += " \"…\"",
            text => {
                if after_blank {
                    self.statement.written.push(' ');
                }
                self.statement.written += text;
            }
        }
    }
}
