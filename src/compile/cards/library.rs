//! The content packs, with their cards' abilities compiled.

use crate::compile::effects::misplaced;
use crate::compile::labels::holders::Holders;
use crate::compile::labels::{self, LabelBook, Mention};
use crate::compile::{Compiler, Error, Result};
use crate::content::{self, PackFinding};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{
    self, Binding, Bonus, CardId, Catalog, CompiledCard, Modifier, ModifierKind, Noun, Play, Role, Snippet, Sort,
    SourceFile, Things,
};
use crate::syntax::{self, Node, Rule};
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

/// The cards, tiles and dice of every pack. A card's abilities are compiled when they are first asked for.
#[derive(Debug)]
pub(crate) struct Library {
    pub catalog: Arc<Catalog>,
    /// What is wrong with the packs.
    pub findings: Vec<PackFinding>,
    /// How many of the catalogue's files come before a fan's own.
    stock_files: usize,
    pub compiled_cards: Arc<CompiledCards>,
}

/// The abilities of the packs' cards, each compiled when it is first asked for.
#[derive(Debug)]
pub(crate) struct CompiledCards {
    pub catalog: Arc<Catalog>,
    cards: Vec<OnceLock<Arc<CompiledCard>>>,
}

impl CompiledCards {
    pub(crate) fn get(&self, id: CardId) -> &Arc<CompiledCard> {
        self.cards[id.index()].get_or_init(|| Arc::new(compile_card(&self.catalog, id).compiled))
    }

    pub(crate) fn is_compiled(&self, id: CardId) -> bool {
        self.cards[id.index()].get().is_some()
    }
}

impl Library {
    pub(crate) fn stock() -> Arc<Self> {
        static STOCK: OnceLock<Arc<Library>> = OnceLock::new();
        Arc::clone(STOCK.get_or_init(|| Arc::new(Self::with_packs(Vec::new()))))
    }

    pub(crate) fn with_packs(packs: Vec<SourceFile>) -> Self {
        Self::with_stock(content::stock(), packs)
    }

    /// Lays `packs` over the given stock files. A save brings the stock cards of the release that began it.
    pub(crate) fn with_stock(stock: Vec<SourceFile>, packs: Vec<SourceFile>) -> Self {
        let stock_files = stock.len();
        let (catalog, mut findings) = content::load(stock.into_iter().chain(packs).collect(), stock_files);

        // A fan's pack may replace what a stock card names, which is no fault of that card.
        findings.retain(|(file, finding)| *file >= stock_files || finding.is_error());

        // The tests vouch for the stock abilities, so `check` need not spend time on them.
        if catalog.files.len() > stock_files {
            findings.extend(faults_of_cards(&catalog, stock_files));
        }
        findings.sort_by_key(|(file, finding)| (*file, finding.span));

        // A shared ability is compiled for each card that has it.
        let mut seen = HashSet::new();
        findings.retain(|(file, finding)| seen.insert((*file, finding.span, finding.message.clone())));

        let catalog = Arc::new(catalog);
        let compiled_cards = CompiledCards {
            cards: catalog.ids().map(|_| OnceLock::new()).collect(),
            catalog: Arc::clone(&catalog),
        };
        Self {
            catalog,
            findings,
            stock_files,
            compiled_cards: Arc::new(compiled_cards),
        }
    }

    pub(crate) fn stock_files(&self) -> &[SourceFile] {
        &self.catalog.files[..self.stock_files]
    }

    pub(crate) fn packs(&self) -> &[SourceFile] {
        &self.catalog.files[self.stock_files..]
    }

    /// Reads a surge ability such as `1: +2 damage`.
    pub(crate) fn surge(&self, text: &str) -> Result<Vec<Bonus>, Finding> {
        self.fragment(Rule::surge_text, text)
    }

    /// Reads a list of bonuses such as `+1 damage, pierce 2`.
    pub(crate) fn bonuses(&self, text: &str) -> Result<Vec<Bonus>, Finding> {
        let bonuses = self.fragment(Rule::bonus_text, text)?;
        if bonuses.iter().any(|bonus| bonus.scale().is_some()) {
            let unknown = Kind::TypeMismatch.at(Span::new(0, text.len()), "outside a game, only a number has a value");
            return Err(unknown.help("write the number, as in `+2 damage`"));
        }
        Ok(bonuses)
    }

    fn fragment(&self, entry: Rule, text: &str) -> Result<Vec<Bonus>, Finding> {
        Compiler::new(&self.catalog)
            .fragment(entry, text, 0)
            .map_err(|error| match error {
                Error::Finding(finding) => finding,
                Error::AlreadyReported => Kind::Syntax.at(Span::new(0, text.len()), "this cannot be read"),
            })
    }
}

/// What is wrong with the rules and bonuses in the files from `first_file` on.
fn faults_of_cards(catalog: &Catalog, first_file: usize) -> Vec<PackFinding> {
    let holders = Holders::of_packs(catalog);
    let mut findings = Vec::new();
    for id in catalog.ids() {
        let card = catalog.card(id);
        let mut snippets = card.innate.iter().chain(&card.surges).chain(card.rule_texts());
        if card.is_wounded_side() || !snippets.any(|snippet| snippet.file >= first_file) {
            continue;
        }

        let mut outcome = compile_card(catalog, id);
        let all_rules_compiled = outcome.findings.is_empty();
        findings.append(&mut outcome.findings);
        for (snippet, mentions) in outcome.mentions {
            if snippet.file >= first_file {
                outcome.labels.mentions = mentions;
                let faults = labels::faults::of(&outcome.labels, &holders, all_rules_compiled);
                findings.extend(faults.into_iter().map(|finding| in_pack(finding, snippet)));
            }
        }
    }
    findings
}

/// Turns a finding about the text of `snippet` into one about the pack's file.
fn in_pack(mut finding: Finding, snippet: &Snippet) -> PackFinding {
    syntax::rephrase(&mut finding, &snippet.text, snippet.span.start as usize);

    // Escapes in the TOML shift the text, so only the whole string can be pointed at.
    if !snippet.verbatim {
        finding.span = snippet.span;
        finding.reasons.clear();
        finding.fixes.clear();
    }
    (snippet.file, finding)
}

/// A pack's card after compiling, with its findings and the labels that it uses.
pub(in crate::compile) struct CardOutcome<'c> {
    pub compiled: CompiledCard,
    findings: Vec<PackFinding>,
    labels: LabelBook,
    /// The quoted names that each ability uses, which have yet to be checked.
    mentions: Vec<(&'c Snippet, Vec<Mention>)>,
}

pub(in crate::compile) fn compile_card(catalog: &Catalog, id: CardId) -> CardOutcome<'_> {
    let mut outcome = compile_as_written(catalog, id);
    fold_constant_grants(&mut outcome.compiled);
    outcome
}

/// As [`compile_card`], but each bonus that an ability gives is still in that ability's rule.
pub(super) fn compile_as_written(catalog: &Catalog, id: CardId) -> CardOutcome<'_> {
    let card = catalog.card(id);
    let mut compiler = Compiler::new(catalog);
    compiler.subject = card.name.clone();
    compiler.current_card = Some(id);

    let mut mentions = Vec::new();
    let mut compiled_card = CompiledCard::default();
    let mut findings = Vec::new();
    let mut collect = |compiler: &mut Compiler, snippet: &Snippet| {
        let errors = compiler.findings.drain(..).filter(Finding::is_error);
        findings.extend(errors.map(|finding| in_pack(finding, snippet)));
    };

    compiler.scope.in_card = true;
    for (entry, snippets) in [(Rule::bonus_text, &card.innate), (Rule::surge_text, &card.surges)] {
        for snippet in snippets {
            let bonuses = compiler.attempt(|this| this.fragment(entry, &snippet.text, snippet.span.start as usize));
            compiled_card.bonuses.extend(bonuses.unwrap_or_default());
            collect(&mut compiler, snippet);
        }
    }

    for ability in &card.abilities {
        let Play::Rules(snippet) = &ability.play else { continue };
        let tree = syntax::parse_fragment(Rule::ability_text, &snippet.text, snippet.span.start as usize);
        for error in tree.errors {
            compiler.report(error.about(&card.name));
        }
        compiler.ability(&ability.name, &tree.items.iter().collect::<Vec<_>>());
        collect(&mut compiler, snippet);
        mentions.push((snippet, std::mem::take(&mut compiler.labels.mentions)));
    }

    compiled_card.rules = compiler.finish_rules();
    let span = card.innate.first().map_or(Span::default(), |snippet| snippet.span);
    unfold_scaled_bonuses(&mut compiled_card, &card.name, span);
    CardOutcome {
        compiled: compiled_card,
        findings,
        labels: compiler.labels,
        mentions,
    }
}

/// Moves each bonus whose size is a value into a `rule { grant self … }`, so that it follows that value in play.
pub(super) fn unfold_scaled_bonuses(compiled_card: &mut CompiledCard, title: &str, span: Span) {
    let scaled: Vec<Bonus> = compiled_card
        .bonuses
        .extract_if(.., |bonus| bonus.scale().is_some())
        .collect();
    if scaled.is_empty() {
        return;
    }

    let modifiers = vec![Modifier {
        subject: Things::plain(Noun::Bound(Binding::Bearer), Bits::of(&[Sort::Figure]), span),
        kind: ModifierKind::Grant(scaled),
        span,
    }];
    let role = Role::Standing { each: None, modifiers };
    compiled_card
        .rules
        .push(model::Rule::new(role, title.to_owned(), None, span, span));
}

/// Turns each `rule { grant self … }` into a plain bonus of the card, which costs nothing to look up in play.
pub(super) fn fold_constant_grants(compiled_card: &mut CompiledCard) {
    for rule in compiled_card
        .rules
        .iter_mut()
        .filter(|rule| rule.guard.is_none() && !rule.nested)
    {
        if let Role::Standing { each: None, modifiers } = &mut rule.role {
            modifiers.retain(|modifier| match &modifier.kind {
                ModifierKind::Grant(bonuses)
                    if modifier.subject.is(Binding::Bearer)
                        && modifier.subject.filters.is_empty()
                        && bonuses.iter().all(|bonus| bonus.scale().is_none()) =>
                {
                    compiled_card.bonuses.extend_from_slice(bonuses);
                    false
                }
                _ => true,
            });
        }
    }
}

impl Compiler<'_> {
    /// Adds the rules of one ability to the book.
    pub(in crate::compile) fn ability(&mut self, name: &str, lines: &[&Node]) {
        self.book.begin_ability(name);
        self.scoped(|this| {
            this.scope.in_card = true;
            for line in lines {
                this.attempt(|this| this.ability_rule(line));
            }
        });
    }

    fn ability_rule(&mut self, line: &Node) -> Result<()> {
        if !matches!(
            line.rule,
            Rule::plain_rule | Rule::ability | Rule::action | Rule::interaction
        ) {
            return Err(misplaced(
                line,
                "an effect",
                "put it in a `rule`, an `ability` or an `action`, which says when it happens",
            )
            .into());
        }
        self.declare_rules(line)?;
        self.top_level_rule(line).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_is_compiled_only_when_a_game_meets_it() {
        use crate::engine::{CardIndex, Game, Lineup, RuleIndex};

        let library = Library::with_packs(Vec::new());
        let source = include_str!("../../../missions/tutorial.mission");
        let mission = crate::compile::compile(source, &library.catalog).mission;
        let card_index = CardIndex::new(&library);
        let rule_index = RuleIndex::new(&mission, &card_index);
        let lineup = Lineup::new(&mission, &Lineup::legal_party(&mission), None);
        Game::new(&rule_index, &lineup, 1, false);

        let compiled = library
            .catalog
            .ids()
            .filter(|&id| library.compiled_cards.is_compiled(id));
        assert!((4..40).contains(&compiled.count()));
    }

    #[test]
    fn the_stock_packs_have_no_fault() {
        let (catalog, findings) = content::load(content::stock(), usize::MAX);
        let findings = findings.into_iter().chain(faults_of_cards(&catalog, 0));
        let faults: Vec<String> = findings
            .map(|(file, finding)| {
                format!(
                    "{}: {}: {} ({})",
                    catalog.files[file].name, finding.subject, finding.message, finding.help
                )
            })
            .collect();
        assert_eq!(faults, Vec::<String>::new());
        assert_eq!(catalog.tiles.len(), 276);
    }
}
