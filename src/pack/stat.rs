use super::Key;
use crate::value::Slot;

#[derive(Debug)]
pub(crate) struct Stat {
    pub(crate) key: Key,
    pub(crate) slot: Slot,
    pub(crate) label: Option<String>,
}
