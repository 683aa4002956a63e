//! `tallow export`: writes a game as one web page.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::{Done, Failure};
use super::files::read_up_to;
use super::packs::Origin;
use super::{built, evidence, output};
use crate::load::Override;
use crate::page::{Bundle, document};
use crate::play::Session;
use crate::render::diagnostics;

/// Room for fonts and pictures that are written into the style sheet.
const MOST_STYLE_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub(super) struct Export {
    /// The pack to export
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pack: PathBuf,
    /// The page to write, such as game.html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A style sheet that changes how the page looks
    #[arg(long, value_name = "FILE.css")]
    style: Option<PathBuf>,
    /// Changes a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Override>,
}

impl Export {
    pub(super) fn run(self) -> Done {
        output::check_page(self.output.as_deref(), "game")?;
        let origin = Origin::find(&self.pack)?;
        let pack = Arc::new(origin.load(&self.set)?);
        if let Err(fault) = Session::new(Arc::clone(&pack), 0, &[]).begin() {
            let look = output::look(&io::stderr());
            output::remark(&diagnostics::human(&pack.sources, &[fault.diagnostic()], look));
            return Err(Failure::Pack);
        }
        let style = self.style.as_deref().map(|path| self.read_style(path)).transpose()?;
        let routes = evidence::routes(&origin, &pack);
        let bundle = Bundle::of(&pack, &self.set, routes, |name| name_within(&origin, name));
        let page = document::game(&pack, &bundle, &built::player()?, &style.unwrap_or_default());
        output::deliver(self.output.as_deref(), &page)
    }

    fn read_style(&self, path: &Path) -> Done<String> {
        let bytes = read_up_to(path, MOST_STYLE_BYTES).map_err(Failure::io("read", path))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let real = |path: &Path| path.canonicalize().ok();
        let problem = if bytes.len() > MOST_STYLE_BYTES {
            format!("is larger than {} MiB", MOST_STYLE_BYTES >> 20)
        } else if is_malformed {
            "is not UTF-8 text: save it as UTF-8".into()
        } else if self.output.as_deref().is_some_and(|output| real(output) == real(path)) {
            "would be written over: give `-o` another name".into()
        } else {
            return Ok(text.into_owned());
        };
        Err(Failure::Call(format!("the style sheet `{}` {problem}", path.display())))
    }
}

/// A published page does not say where on the author's computer the pack lay.
fn name_within(origin: &Origin, name: &str) -> String {
    let path = Path::new(name);
    let inner = match origin {
        Origin::Folder(folder) => path.strip_prefix(folder).ok(),
        Origin::Bundled(folder) => path.strip_prefix(folder).ok(),
        Origin::File(_) => None,
    };
    let inner = inner.or_else(|| path.file_name().map(Path::new)).unwrap_or(path);
    inner.to_string_lossy().replace('\\', "/")
}
