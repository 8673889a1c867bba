//! Parses the TOML under `content/` as the crate is built, so that no run of the program has to.
//!
//! Each file becomes a tree of its values with their places, which `src/content/parsed.rs` reads and describes. This
//! script knows nothing of cards, so a new key needs no change here.

use std::error::Error;
use std::ops::Range;
use std::path::Path;
use std::{env, fs};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=content");
    let out = env::var_os("OUT_DIR").ok_or("Cargo has not set OUT_DIR")?;
    parse_folder(Path::new("content"), Path::new(&out))
}

fn parse_folder(folder: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if path.is_dir() {
            parse_folder(&path, &out.join(entry.file_name()))?;
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            // A file with a mistake gets an empty tree. The program then parses its text, and reports the mistake.
            let tree = tree_of(&fs::read_to_string(&path)?).unwrap_or_default();
            fs::write(out.join(entry.file_name()).with_extension("toml.tree"), tree)?;
        }
    }
    Ok(())
}

fn tree_of(text: &str) -> Option<Vec<u8>> {
    let root = DeTable::parse(text).ok()?;
    let mut tree = Vec::new();
    write_table(&mut tree, root.span(), root.get_ref())?;
    Some(tree)
}

fn write_value(tree: &mut Vec<u8>, value: &Spanned<DeValue>) -> Option<()> {
    let span = value.span();
    match value.get_ref() {
        DeValue::String(text) => write_text(tree, span, text),
        DeValue::Boolean(truth) => write_head(tree, b'b', span, usize::from(*truth)),
        DeValue::Integer(integer) => {
            let number = i64::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            let kind = if number < 0 { b'-' } else { b'+' };
            write_head(tree, kind, span, number.unsigned_abs().try_into().ok()?)
        }
        DeValue::Array(list) => {
            write_head(tree, b'[', span, list.len())?;
            list.iter().try_for_each(|item| write_value(tree, item))
        }
        DeValue::Table(table) => write_table(tree, span, table),
        DeValue::Float(_) | DeValue::Datetime(_) => None,
    }
}

fn write_table(tree: &mut Vec<u8>, span: Range<usize>, table: &DeTable) -> Option<()> {
    write_head(tree, b'{', span, table.len())?;
    for (key, value) in table {
        write_text(tree, key.span(), key.get_ref())?;
        write_value(tree, value)?;
    }
    Some(())
}

fn write_text(tree: &mut Vec<u8>, span: Range<usize>, text: &str) -> Option<()> {
    write_head(tree, b'"', span, text.len())?;
    tree.extend(text.as_bytes());
    Some(())
}

fn write_head(tree: &mut Vec<u8>, kind: u8, span: Range<usize>, number: usize) -> Option<()> {
    tree.push(kind);
    for field in [span.start, span.end, number] {
        tree.extend(u32::try_from(field).ok()?.to_le_bytes());
    }
    Some(())
}
