use crate::value::DirectionId;

/// The directions that imply a way back. Each stands next to its opposite.
pub(crate) const COMPASS: [&str; 12] = [
    "north",
    "south",
    "east",
    "west",
    "northeast",
    "southwest",
    "northwest",
    "southeast",
    "up",
    "down",
    "in",
    "out",
];

/// The name of an exit: one of the [`COMPASS`], which come first, or any other word.
#[derive(Debug)]
pub(crate) struct Direction {
    pub(crate) id: String,
    /// What players may type. The first is also how it is shown.
    pub(crate) words: Vec<String>,
}

impl DirectionId {
    pub(crate) fn opposite(self) -> Option<Self> {
        (self.0 < COMPASS.len() as u32).then_some(Self(self.0 ^ 1))
    }
}
