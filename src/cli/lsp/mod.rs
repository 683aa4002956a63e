//! `tallow lsp`: the Language Server Protocol over standard input and output. `ide` has all the
//! answers. This folder finds each file's pack, keeps up with edits, and runs the solver behind them.

mod capabilities;
mod kinds;
mod membership;
mod project;
mod requests;
mod search;
mod server;
mod uri;
mod workspace;

use std::io::{self, IsTerminal as _};

use lsp_server::Connection;

use super::failure::{Done, Failure};
use capabilities::Client;
use server::Server;

#[derive(clap::Args)]
pub(super) struct Lsp {
    /// Speak over standard input and output, as it always does. Some editors pass this
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub(super) fn run(self) -> Done {
        if io::stdin().is_terminal() && !self.stdio {
            let help = "an editor starts this command, and speaks to it. docs/editors.md says how to set one up";
            return Err(Failure::Call(help.into()));
        }
        let (connection, threads) = Connection::stdio();
        let (id, parameters) = connection.initialize_start().map_err(broken)?;
        let client = Client::new(&parameters);
        connection.initialize_finish(id, client.offer()).map_err(broken)?;
        Server::new(connection, &client).serve().map_err(broken)?;
        threads.join().map_err(broken)
    }
}

fn broken(error: impl std::fmt::Display) -> Failure {
    Failure::Call(format!("the connection to the editor failed: {error}"))
}
