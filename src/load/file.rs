/// One file of a pack: its name, as diagnostics should show it, and its bytes.
pub(crate) type File = (String, Vec<u8>);

/// Whether a file in a pack's folder is part of the pack, and not an editor's leftover.
pub(crate) fn is_pack_file(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    !name.starts_with('.')
        && name
            .rsplit_once('.')
            .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("toml"))
}
