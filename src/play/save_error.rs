/// Why a save was not restored. The game in hand is then as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SaveError {
    /// Cut short, or no save at all, and what is wrong with it.
    Damaged(String),
    /// Past the limit, which is given in words.
    TooLarge(String),
    Newer,
    /// Another pack's, and that pack's title.
    Foreign(String),
    /// Made in a scene, room or ending that is gone, and its id.
    Stranded(String),
}
