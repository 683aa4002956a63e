//! `tallow completions`

use std::io::{self, Write as _};

use super::failure::Done;

#[derive(clap::Args)]
#[command(after_help = "\
To install them:
  bash  tallow completions bash > ~/.local/share/bash-completion/completions/tallow
  zsh   tallow completions zsh > ~/.zfunc/_tallow    (with ~/.zfunc in $fpath)
  fish  tallow completions fish > ~/.config/fish/completions/tallow.fish")]
pub(super) struct Completions {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self, mut command: clap::Command) -> Done {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tallow", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
