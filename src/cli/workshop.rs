//! `tallow workshop`: writes the page in which games are written.

use std::path::PathBuf;

use clap::ValueEnum as _;
use uuid::Uuid;

use super::failure::Done;
use super::packs::{Origin, bundled_in_order};
use super::starters::{self, TITLE, Template};
use super::{built, output};
use crate::page::workshop::document::{self, Contents, Starter};

macro_rules! pages {
    ($($name:literal),*) => {
        [$((concat!($name, ".md"), include_str!(concat!("../../docs/", $name, ".md")))),*]
    };
}

/// The pages of the manual that an author needs, in the order in which the workshop lists them.
const MANUAL: [(&str, &str); 14] = pages![
    "tutorial",
    "workshop",
    "recipes",
    "packs",
    "world",
    "things",
    "people",
    "stories",
    "scripts",
    "other-systems",
    "publishing",
    "saves",
    "diagnostics",
    "limits"
];

#[derive(clap::Args)]
pub(super) struct Workshop {
    /// The page to write, such as workshop.html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Workshop {
    pub(super) fn run(self) -> Done {
        output::check_page(self.output.as_deref(), "workshop")?;
        let mut starters = Vec::new();
        for template in Template::value_variants() {
            let help = template.to_possible_value().and_then(|it| Some(it.get_help()?.to_string()));
            starters.push(starter(template.name(), help.unwrap_or_default(), true));
        }
        for name in bundled_in_order() {
            starters.push(starter(name, Origin::Bundled(name).load(&[])?.header.title, false));
        }
        let contents = Contents {
            runtime: built::player()?,
            starters,
            blank_ifid: Uuid::nil().to_string(),
            manual: MANUAL.into_iter().collect(),
        };
        output::deliver(self.output.as_deref(), &document::workshop(&contents, &built::workshop()?))
    }
}

fn starter(name: &str, about: String, is_template: bool) -> Starter {
    let files = starters::files(name, TITLE, Uuid::nil()).into_iter();
    let files = files.map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into()));
    Starter { name: name.into(), about, is_template, files: files.collect() }
}
