use super::Key;
use crate::script::Block;
use crate::value::TextId;

/// The `[pack]` section.
#[derive(Debug, Default)]
pub(crate) struct Header {
    /// The id is the written one, or else is made from the title.
    pub(crate) key: Key,
    pub(crate) title: String,
    pub(crate) author: Option<String>,
    pub(crate) version: Option<String>,
    /// A BCP 47 language tag.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) language: Option<String>,
    /// The Treaty of Babel's identifier, in capitals.
    pub(crate) ifid: Option<String>,
    pub(crate) status: Option<TextId>,
    /// The pack's `do`, its `intro`, then a `goto` to its `start`.
    pub(crate) opening: Block,
    pub(crate) hints: bool,
    /// The most that the hands hold.
    pub(crate) carry: Option<u32>,
}
