//! Changes of a whole word or line, which leave a file readable far more often than changes of a byte.

use std::hash::{DefaultHasher, Hash, Hasher};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "17",
    "100",
    "255",
    "256",
    "999",
    "-999",
    "32767",
    "65535",
    "65536",
    "2147483647",
    "-2147483648",
    "18446744073709551615",
];

/// Nothing for a third of the seeds, which are left to libFuzzer.
pub fn by_words(data: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut hasher = DefaultHasher::new();
    let mut below = |count: usize| {
        seed.hash(&mut hasher);
        (hasher.finish() as usize).checked_rem(count)
    };
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let kind = below(9)?;
    let mut parts: Vec<&[u8]> = match kind {
        0..=3 => data.chunk_by(|a, b| is_word(a) == is_word(b)).collect(),
        4 | 5 => data.split_inclusive(|&byte| byte == b'\n').collect(),
        _ => return None,
    };
    let fits = |part: &[u8]| match kind {
        0 | 1 => part.iter().all(u8::is_ascii_digit),
        2 | 3 => is_word(&part[0]),
        _ => true,
    };
    let places: Vec<usize> = (0..parts.len()).filter(|&at| fits(parts[at])).collect();
    let (to, from) = (places[below(places.len())?], places[below(places.len())?]);
    match kind {
        0 | 1 => parts[to] = NUMBERS[below(NUMBERS.len())?].as_bytes(),
        2 | 3 => parts[to] = parts[from],
        4 => parts.insert(to, parts[from]),
        _ => _ = parts.remove(to),
    }
    Some(parts.concat())
}
