//! `tallow list`

use std::io::{self, Write as _};

use super::failure::Done;
use super::packs::{DEFAULT_PACK, Origin};
use crate::load::bundled_names;

pub(super) fn run() -> Done {
    let width = bundled_names().map(str::len).max().unwrap_or_default();
    for name in bundled_names() {
        let title = Origin::Bundled(name).load(&[])?.header.title;
        let remark = if name == DEFAULT_PACK { " (the default)" } else { "" };
        writeln!(io::stdout(), "{name:width$}  {title}{remark}")?;
    }
    Ok(())
}
