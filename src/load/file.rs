/// One file of a pack: its name, as diagnostics should show it, and its bytes.
pub(crate) type File = (String, Vec<u8>);

/// The settings of tools that may be used on a pack's folder. No game would name a file so.
const SETTINGS: [&str; 6] =
    ["taplo.toml", "tombi.toml", "_typos.toml", "netlify.toml", "pyproject.toml", "rustfmt.toml"];

/// Whether a file in a pack's folder is part of the pack, and not an editor's or a tool's.
pub(crate) fn is_pack_file(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    !name.starts_with('.')
        && !SETTINGS.contains(&name)
        && name
            .rsplit_once('.')
            .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("toml"))
}
