//! Answers the workshop's requests.

use serde::Deserialize;

use super::project::{Cursor, Project};
use super::verdicts::Verdicts;
use crate::load;
use crate::page::document::{self, Runtime};
use crate::page::facts::Facts;
use crate::page::server::{self, refusal, reply};
use crate::page::{Bundle, Clock, Server};
use crate::play::{Route, Session};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Edit(Vec<(String, String)>),
    Completions(Cursor),
    Hover(Cursor),
    Definitions(Cursor),
    References(Cursor),
    Renameable(Cursor),
    Rename(Cursor, String),
    Highlights(usize),
    Drawing,
    Solve,
    Reload,
    Publish {
        runtime: Runtime,
        walkthrough: Option<Route>,
    },
    Decode(String, Vec<u8>),
    #[serde(untagged)]
    Game(server::Request),
}

/// The engine's side of the workshop.
pub struct Workshop {
    game: Server,
    project: Project,
    tell: fn(&str),
}

impl Workshop {
    /// A workshop that has no files yet. `tell` gets the solver's verdicts while it is still at work.
    #[must_use]
    pub fn new(clock: Clock, tell: fn(&str)) -> Self {
        Self { game: Server::new(clock), project: Project::new(Vec::new()), tell }
    }

    /// The reply to a request.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|error| error.to_string());
        request.and_then(|request| self.serve(request)).unwrap_or_else(|why| refusal(&why))
    }

    fn serve(&mut self, request: Request) -> Result<String, String> {
        let project = &self.project;
        match request {
            Request::Edit(files) => {
                self.project = Project::new(files);
                reply(self.project.check())
            }
            Request::Completions(at) => reply(project.completions(at)),
            Request::Hover(at) => reply(project.hover(at)),
            Request::Definitions(at) => reply(project.definitions(at)),
            Request::References(at) => reply(project.references(at)),
            Request::Renameable(at) => reply(project.renameable(at)?),
            Request::Rename(at, name) => reply(project.rename(at, &name)?),
            Request::Highlights(file) => reply(project.highlights(file)),
            Request::Drawing => reply(project.drawing()?),
            Request::Solve => {
                let tell = |verdicts: &Verdicts| {
                    (self.tell)(&serde_json::to_string(verdicts).unwrap_or_default());
                };
                reply(project.solve(self.game.clock, &tell)?)
            }
            Request::Reload => {
                let (pack, clock) = (project.pack()?, self.game.clock);
                let turn = self.game.player()?.reload(pack, project.routes(pack), clock)?;
                reply((Facts::of(pack), turn))
            }
            Request::Publish { runtime, walkthrough } => {
                reply(self.publish(&runtime, walkthrough)?)
            }
            Request::Decode(name, bytes) => reply(load::decode_file(&name, &bytes)?),
            Request::Game(request) => self.game.serve(request),
        }
    }

    /// The page that `tallow export` would write.
    fn publish(&self, runtime: &Runtime, walkthrough: Option<Route>) -> Result<String, String> {
        let pack = self.project.pack()?;
        Session::new(pack.clone(), 0, &[]).begin().map_err(|fault| fault.locate(pack))?;
        let routes = self.project.routes(pack).into_iter().chain(walkthrough).collect();
        Ok(document::game(pack, &Bundle::of(pack, &[], routes, str::to_owned), runtime, ""))
    }
}
