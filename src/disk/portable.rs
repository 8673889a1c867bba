//! Keeps a new file from getting a name that Windows cannot store. Git cannot check such a file out there.

use crate::failure::{Failure, Fallible};
use std::path::Path;

const FORBIDDEN_SIGNS: &str = "<>:\"\\|?*";
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];
const DEVICE_NUMBERS: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"];

/// Refuses a new name that Windows cannot store. A file that exists already may keep its name.
pub(super) fn must_suit_windows(path: &Path) -> Fallible {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match objection(&name) {
        Some(reason) if path.symlink_metadata().is_err() => Err(Failure::usage(
            format!("Windows cannot store a file called {name}: {reason}"),
            "choose another name, so that the file can be shared with any computer",
        )),
        _ => Ok(()),
    }
}

fn objection(name: &str) -> Option<String> {
    if let Some(sign) = name.chars().find(|&sign| FORBIDDEN_SIGNS.contains(sign)) {
        return Some(format!("a name cannot hold `{sign}`"));
    }
    if name.chars().any(|sign| sign < ' ') {
        return Some("a name cannot hold a control character".to_owned());
    }
    if name.ends_with(['.', ' ']) {
        return Some("a name cannot end in a full stop or a space".to_owned());
    }

    // A device's name is taken with any extension.
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    let stem = stem.to_ascii_uppercase();
    let is_numbered = |device: &&str| {
        stem.strip_prefix(device)
            .is_some_and(|rest| DEVICE_NUMBERS.contains(&rest))
    };
    let is_device = DEVICES.contains(&stem.as_str()) || NUMBERED_DEVICES.iter().any(is_numbered);
    is_device.then(|| format!("{stem} is the name of a device"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_refuses_is_refused() {
        for name in [
            "con.mission",
            "Aux",
            "NUL .a.b",
            "com1.holo",
            "LPT².html",
            "a:b",
            "why?",
            "a.",
            "a ",
            "a\tb",
        ] {
            assert!(objection(name).is_some(), "{name}");
        }
        for name in [
            "console.mission",
            "com10.holo",
            "com.holo",
            "a.con",
            "tür (2).mission",
            "a..b",
            ".a",
        ] {
            assert_eq!(objection(name), None, "{name}");
        }
    }
}
