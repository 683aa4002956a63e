//! The bundled games as `build.rs` loaded them, which start in half the time that their TOML takes.
//! The bytes never leave the build that made them, so their form is no promise.

use crate::pack::Pack;

/// Each game's name and its serialised [`Pack`].
static GAMES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// `None` if there is no such game, or if it has mistakes, which loading its files will then show.
pub(crate) fn pack(name: &str) -> Option<Pack> {
    let (_, bytes) = GAMES.iter().find(|(known, _)| *known == name)?;
    postcard::from_bytes(bytes).ok()
}

#[cfg(test)]
mod tests {
    use crate::load::{bundled_names, bundled_pack, load};

    #[test]
    fn each_game_is_exactly_what_its_files_load_to() {
        for name in bundled_names() {
            let loaded = load(bundled_pack(name).unwrap(), &[]).unwrap();
            assert!(format!("{loaded:?}") == format!("{:?}", super::pack(name).unwrap()), "{name}");
        }
    }
}
