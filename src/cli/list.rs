//! `tallow list`

use std::io::{self, Write as _};

use super::failure::Done;
use super::packs::{Origin, bundled_in_order, default_pack};
use crate::load::bundled_names;

pub(super) fn run() -> Done {
    let width = bundled_names().map(str::len).max().unwrap_or_default();
    for name in bundled_in_order() {
        let title = Origin::Bundled(name).load(&[])?.header.title;
        let remark = if name == default_pack() { " (the default)" } else { "" };
        writeln!(io::stdout(), "{name:width$}  {title}{remark}")?;
    }
    Ok(())
}
