//! Turns any name into one that every platform takes for a single, ordinary file of its own.

use std::fmt::Write as _;

use unicode_normalization::char::is_combining_mark;

/// Bytes of a pack's folder name, which leaves Windows room for the rest of the path.
const LONGEST_FOLDER: usize = 80;

/// Writes as `%XX` whatever a file system could refuse, drop, or confuse with something else.
pub(super) fn escape(name: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in name.char_indices() {
        let written = &name[at..at + letter.len_utf8()];
        let is_inner = at > 0 && at + written.len() < name.len();
        let is_ordinary = letter.is_alphanumeric()
            || is_combining_mark(letter)
            || "-_".contains(letter)
            || letter == ' ' && is_inner;
        let has_twin = caseless::default_case_fold_str(written) != written;
        if is_ordinary && !has_twin && !(at == 0 && is_device(name)) {
            escaped.push(letter);
        } else {
            for byte in written.bytes() {
                let _ = write!(escaped, "%{byte:02X}");
            }
        }
    }
    escaped
}

pub(super) fn unescape(escaped: &str) -> Option<String> {
    let mut parts = escaped.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// The folder for a pack's saves. An id that is empty or too long is told apart by its hash.
pub(super) fn folder_for(id: &str) -> String {
    let escaped = escape(id);
    if (1..=LONGEST_FOLDER).contains(&escaped.len()) {
        return escaped;
    }
    // FNV-1a, since the name must be the same in every version.
    let hash = id.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{}+{hash:016x}", &escaped[..escaped.floor_char_boundary(LONGEST_FOLDER - 17)])
}

/// Windows takes these for devices, whatever their extension.
fn is_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&name)
        || port.is_some_and(|port| port.chars().count() == 1 && port.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_platform_would_misread_is_escaped_and_comes_back() {
        for (name, file) in [
            ("before the fight", "before the fight"),
            ("日本語", "日本語"),
            ("con", "%63on"),
            ("com¹", "%63om¹"),
            ("comb", "comb"),
            ("../a:b", "%2E%2E%2Fa%3Ab"),
            ("Maß ", "%4Da%C3%9F%20"),
            ("%41", "%2541"),
        ] {
            assert_eq!(escape(name), file);
            assert_eq!(unescape(file).as_deref(), Some(name));
        }
    }

    #[test]
    fn every_id_has_a_short_folder_of_its_own() {
        assert_eq!(folder_for(""), "+cbf29ce484222325");
        let [one, two] = ["a", "b"].map(|end| folder_for(&("語".repeat(199) + end)));
        assert!(one != two && one.len() <= LONGEST_FOLDER);
    }
}
