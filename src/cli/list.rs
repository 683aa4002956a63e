//! `tallow list`

use std::io::{self, Write as _};

use super::failure::Done;
use super::packs::{Origin, default_pack, featured};
use crate::load::bundled_names;

pub(super) fn run() -> Done {
    let width = bundled_names().map(str::len).max().unwrap_or_default();
    let others = bundled_names().filter(|name| !featured().any(|it| it == *name));
    for name in featured().chain(others) {
        let title = Origin::Bundled(name).load(&[])?.header.title;
        let remark = if name == default_pack() { " (the default)" } else { "" };
        writeln!(io::stdout(), "{name:width$}  {title}{remark}")?;
    }
    Ok(())
}
