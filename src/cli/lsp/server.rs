//! The loop that reads the editor's messages and the solver's findings.

use std::collections::BTreeSet;
use std::error::Error;

use crossbeam_channel::{Receiver, Sender, select, unbounded};
use gen_lsp_types::{
    DidChangeTextDocumentNotification, DidChangeWatchedFilesNotification,
    DidCloseTextDocumentNotification, DidOpenTextDocumentNotification,
    DidSaveTextDocumentNotification, ExitNotification, Notification as Notice,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, RegistrationRequest, Request as _,
    Uri,
};
use lsp_server::{Connection, Message, Notification, Request};
use serde_json::json;

use super::capabilities::Client;
use super::membership::USUAL_HEAD;
use super::requests;
use super::search::{Finding, Search};
use super::workspace::Workspace;
use crate::cli::packs::Origin;

pub(super) struct Server {
    connection: Connection,
    workspace: Workspace,
    findings: (Sender<Finding>, Receiver<Finding>),
    /// The addresses of the files whose diagnostics the editor may be showing.
    published: BTreeSet<String>,
}

impl Server {
    pub(super) fn new(connection: Connection, client: &Client) -> Self {
        let workspace = Workspace::new(client.encoding());
        let server =
            Self { connection, workspace, findings: unbounded(), published: BTreeSet::new() };
        if client.watches_files {
            let registration = json!({
                "id": "packs",
                "method": DidChangeWatchedFilesNotification::METHOD.as_str(),
                "registerOptions": { "watchers": [{ "globPattern": "**/*.toml" }] },
            });
            let (method, parameters) =
                (RegistrationRequest::METHOD, json!({ "registrations": [registration] }));
            server.send(Request::new(0.into(), method.as_str().into(), parameters));
        }
        server
    }

    /// Returns once the editor has shut it down, or has gone.
    pub(super) fn serve(mut self) -> Result<(), Box<dyn Error>> {
        loop {
            // Edits that come in a burst are loaded once, and a waiting request is answered first.
            let waiting = self.connection.receiver.try_recv().ok();
            let Some(message) = waiting.or_else(|| self.wait()) else { return Ok(()) };
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Message::Request(request) => {
                    self.workspace.refresh();
                    self.send(requests::answer(&self.workspace, request));
                }
                Message::Notification(it) if is::<ExitNotification>(&it) => {
                    return Err("it said `exit` before `shutdown`".into());
                }
                Message::Notification(notification) => self.note(notification),
                Message::Response(_) => {}
            }
        }
    }

    /// Publishes what is new until the editor's next message comes.
    fn wait(&mut self) -> Option<Message> {
        loop {
            self.workspace.refresh();
            self.publish();
            select! {
                recv(self.connection.receiver) -> message => return message.ok(),
                recv(self.findings.1) -> finding => self.take(finding.ok()?),
            }
        }
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the end of its input ends the loop.
        let _ = self.connection.sender.send(message.into());
    }

    /// A notification has no answer, so one that cannot be read is passed over.
    fn note(&mut self, notification: Notification) {
        let workspace = &mut self.workspace;
        if is::<DidChangeTextDocumentNotification>(&notification) {
            read::<DidChangeTextDocumentNotification>(notification, |it| workspace.edit(it));
        } else if is::<DidOpenTextDocumentNotification>(&notification) {
            read::<DidOpenTextDocumentNotification>(notification, |it| {
                workspace.open(it.text_document);
            });
        } else if is::<DidCloseTextDocumentNotification>(&notification) {
            read::<DidCloseTextDocumentNotification>(notification, |it| {
                workspace.close(&it.text_document.uri);
            });
        } else if is::<DidSaveTextDocumentNotification>(&notification)
            || is::<DidChangeWatchedFilesNotification>(&notification)
        {
            workspace.disk_changed();
        }
    }

    fn take(&mut self, finding: Finding) {
        let mut projects = self.workspace.projects.values_mut();
        if let Some(project) =
            projects.find(|it| it.search.as_ref().is_some_and(|it| it.made(&finding)))
        {
            project.is_published &= project.marks == finding.marks;
            (project.answers, project.marks) = (Some(finding.answers), finding.marks);
        }
    }

    fn publish(&mut self) {
        let (mut current, mut news) = (BTreeSet::new(), Vec::new());
        for (head, project) in &mut self.workspace.projects {
            current.extend(project.files.iter().map(|file| file.uri.0.clone()));
            if !std::mem::replace(&mut project.is_published, true) {
                news.extend(project.diagnostics());
            }
            if project.search.is_none() {
                let folder =
                    head.parent().filter(|_| project.files.len() > 1 || head.ends_with(USUAL_HEAD));
                let origin = folder
                    .map_or_else(|| Origin::File(head.clone()), |it| Origin::Folder(it.into()));
                project.search = Search::start(&project.analysis, origin, &self.findings.0);
            }
        }
        // These come first, as a file's address may only have changed its spelling.
        let gone = self.published.difference(&current).map(|uri| PublishDiagnosticsParams {
            uri: Uri(uri.clone()),
            version: None,
            diagnostics: Vec::new(),
        });
        for parameters in gone.chain(news) {
            self.send(Notification::new(
                PublishDiagnosticsNotification::METHOD.as_str().into(),
                parameters,
            ));
        }
        self.published = current;
    }
}

fn is<N: Notice>(notification: &Notification) -> bool {
    notification.method == N::METHOD.as_str()
}

fn read<N: Notice>(notification: Notification, take: impl FnOnce(N::Params)) {
    if let Ok(parameters) = serde_json::from_value(notification.params) {
        take(parameters);
    }
}
