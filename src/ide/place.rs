/// Some bytes of a file's text as it was given. Places sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct Place {
    /// By position among the pack's files.
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}
