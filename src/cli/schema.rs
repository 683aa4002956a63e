//! `tallow schema`

use std::path::PathBuf;

use super::failure::Done;
use super::output;
use super::packs::Origin;
use crate::load::schema;

#[derive(clap::Args)]
pub(super) struct Schema {
    /// A pack whose own kinds, properties, verbs and exits it should know
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pack: Option<PathBuf>,
    /// Write to a file, which is left as it was if the pack has mistakes
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Schema {
    pub(super) fn run(self) -> Done {
        let schema = match &self.pack {
            Some(pack) => schema::for_pack(&Origin::find(pack)?.load(&[])?),
            None => schema::for_any(),
        };
        output::deliver(self.output.as_deref(), &format!("{schema:#}\n"))
    }
}
