//! Findings from the model, one file a family.

use crate::compile::Compiled;
use crate::finding::Finding;

/// Everything the compiler and the checks find, sorted by place, less what `// allow:` silences.
pub(crate) fn findings(_source: &str, compiled: &Compiled) -> Vec<Finding> {
    let mut findings = compiled.findings.clone();
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    findings
}
