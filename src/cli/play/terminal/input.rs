/// What the player did.
pub(super) enum Input {
    Line(String),
    /// A choice that was made by its key or by the clock, as the line that stands for it.
    Choice(String),
    /// Nothing for the game, but the way of reading may have changed.
    Nothing,
    /// Ctrl-C, or the end of input.
    Stop,
}
