//! Bytes to text and back, in whatever encoding an editor saved them.

use crate::finding::{Finding, Kind, Span};
use crate::project::text::with_line_feeds;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Editors from the days of DOS end a file with it.
const END_OF_FILE: char = '\u{1a}';

struct Detected<'b> {
    text: Cow<'b, str>,
    encoding: &'static Encoding,
    /// Some bytes made no sense in that encoding.
    is_damaged: bool,
}

/// Decodes bytes in the encoding that they seem to have. A byte order mark overrules the guess.
fn detect(bytes: &[u8]) -> Detected<'_> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        // Plain ASCII tells the detector nothing, and it reads only a few megabytes a second.
        if !line.is_ascii() {
            detector.feed(line, false);
        }
    }
    detector.feed(&[], true);

    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    Detected {
        text,
        encoding,
        is_damaged,
    }
}

/// The text, with `\n` between its lines.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Finding> {
    let refuse = |message: &str, help: &str| Err(Kind::Syntax.at(Span::default(), message).help(help));

    let Detected {
        text,
        encoding,
        is_damaged,
    } = detect(bytes);
    if text.starts_with("{\\rtf") || text.starts_with("%PDF") {
        let help = "if it comes from a word processor, save it again as plain text (UTF-8)";
        return refuse("this is not a plain text file", help);
    }
    if text.contains('\0') {
        let message = "this is not a plain text file, or it is UTF-16 without a byte order mark";
        return refuse(message, "save it again as plain text (UTF-8)");
    }

    let text = with_line_feeds(text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(END_OF_FILE));
    if is_damaged {
        let damage = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len());
        let line = last_line_number(&text[..damage]);
        let message = format!(
            "the file is {}, but line {line} holds a character that is not",
            encoding.name()
        );
        return refuse(&message, "type that character again, and save the file as UTF-8");
    }
    Ok(text)
}

fn last_line_number(text: &str) -> usize {
    text.matches('\n').count() + 1
}

/// How a file that is not Unicode was read.
pub(crate) struct Guess {
    pub encoding: &'static str,
    /// The number of the first line that is not UTF-8.
    pub line: usize,
}

/// Returns `None` if the encoding is certain, or if the bytes cannot be read as text.
pub(crate) fn guess(bytes: &[u8]) -> Option<Guess> {
    let valid = str::from_utf8(bytes).err()?.valid_up_to();
    let encoding = detect(bytes).encoding;
    if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) || decode(bytes).is_err() {
        return None;
    }

    Some(Guess {
        encoding: encoding.name(),
        line: last_line_number(&with_line_feeds(&String::from_utf8_lossy(&bytes[..valid]))),
    })
}

/// The error for a text that would not be read back the same from this encoding.
pub(crate) struct WouldLoseCharacters {
    pub encoding: &'static str,
}

/// The text with the encoding, byte order mark and line endings of `old`.
pub(crate) fn encode_like(old: &[u8], text: &str) -> Result<Vec<u8>, WouldLoseCharacters> {
    let Detected {
        text: old_text,
        encoding,
        ..
    } = detect(old);
    let line_end = if old_text.contains('\r') { "\r\n" } else { "\n" };
    let mut saved = text.replace('\n', line_end);
    if Encoding::for_bom(old).is_some() {
        saved.insert(0, BYTE_ORDER_MARK);
    }
    let bytes = encode(&saved, encoding);

    // An encoding may read characters that it cannot write, and with fewer curly quotes it may be taken for another.
    if decode(&bytes).is_ok_and(|read_back| read_back == text) {
        Ok(bytes)
    } else {
        Err(WouldLoseCharacters {
            encoding: encoding.name(),
        })
    }
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // The library reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::WINDOWS_1252;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "mission \"Tür\"\r\nkind side\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            text.as_bytes().to_vec(),
            text.replace('\n', "").into_bytes(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", little.as_slice()].concat(),
            [b"\xfe\xff", big.as_slice()].concat(),
            WINDOWS_1252.encode(text).0.into_owned(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).ok().as_deref(), Some("mission \"Tür\"\nkind side\n"));
        }
        for unmarked in [little, big] {
            assert!(
                decode(&unmarked)
                    .unwrap_err()
                    .message
                    .contains("UTF-16 without a byte order mark")
            );
        }
        assert!(decode(b"PK\x03\x04\x14\0\x06\0\x08 and so on").is_err());
        assert_eq!(decode(&WINDOWS_1252.encode("“CAFÉ”").0).unwrap(), "“CAFÉ”");
    }
}
