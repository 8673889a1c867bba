//! Quick fixes: those that a finding carries, and `// allow:` for a warning.

use super::{AnyDocument, Edit};
use crate::finding::{Finding, Severity, Span};
use crate::syntax::{self, TokenKind};
use crate::words;

/// Each `// allow:` costs a check of the file, and a selection may hold any number of findings.
const MOST_FINDINGS: usize = 16;

pub(crate) struct QuickFix<'d> {
    pub title: String,
    pub finding: &'d Finding,
    pub edit: Edit,
    pub is_preferred: bool,
}

/// `check` gives the findings of another text in the same project.
pub(crate) fn quick_fixes(
    document: &AnyDocument,
    selection: Span,
    mut check: impl FnMut(&str) -> Vec<Finding>,
) -> Vec<QuickFix<'_>> {
    let is_selected = |finding: &&Finding| finding.span.start <= selection.end && selection.start <= finding.span.end;

    let mut fixes = Vec::new();
    for finding in document.findings().iter().filter(is_selected).take(MOST_FINDINGS) {
        for (rank, fix) in finding.fixes.iter().enumerate() {
            fixes.push(QuickFix {
                title: words::capitalised(&fix.title),
                finding,
                edit: Edit {
                    span: fix.span,
                    text: fix.text.clone(),
                },
                is_preferred: rank == 0,
            });
        }

        if finding.is_error() && finding.kind.severity() != Severity::Warning {
            continue;
        }

        // A warning that the project denies can still be allowed, but one that comes from the project's boxes cannot.
        let edit = allow_comment(document, finding);
        let count = |all: &[Finding]| all.iter().filter(|other| other.kind == finding.kind).count();
        if count(&check(&super::edited(document.source(), std::slice::from_ref(&edit)))) < count(document.findings()) {
            fixes.push(QuickFix {
                title: format!("Allow `{}` here", finding.kind),
                finding,
                edit,
                is_preferred: false,
            });
        }
    }
    fixes
}

/// A comment above the finding's line, or above the long text that this line is part of.
fn allow_comment(document: &AnyDocument, finding: &Finding) -> Edit {
    let tokens = syntax::tokens(document.source());
    let above = tokens
        .iter()
        .rfind(|token| token.kind == TokenKind::LineBreak && token.span.end <= finding.span.start);
    let start = above.map_or(0, |line_break| line_break.span.end as usize);

    let indent = syntax::indent_at(document.source(), start);

    Edit {
        span: Span::new(start, start),
        text: format!("{indent}// allow: {}\n", finding.kind),
    }
}
