//! The least of an editor: it starts `tallow lsp` and speaks to it. The benchmark uses it too.

use std::collections::VecDeque;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_mins(2);

pub struct Editor {
    folder: PathBuf,
    server: Child,
    messages: Receiver<Message>,
    /// The diagnostics that came while a response was awaited.
    unread: VecDeque<Value>,
    version: i32,
}

impl Editor {
    pub fn start(folder: &Path, capabilities: &Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tallow"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(message).is_ok()
            {}
        });
        let mut editor =
            Self { folder: folder.into(), server, messages, unread: VecDeque::new(), version: 0 };
        editor.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.join(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"))
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    /// The result, or the error's message.
    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.into(), parameters));
        loop {
            match self.messages.recv_timeout(PATIENCE).unwrap() {
                Message::Response(it) => return it.response_result.map_err(|error| error.message),
                Message::Notification(it) => self.unread.push_back(it.params),
                Message::Request(_) => {}
            }
        }
    }

    /// Asks about a line and a column, both from 0.
    pub fn ask(&mut self, method: &str, name: &str, [line, character]: [usize; 2]) -> Value {
        let position = json!({ "line": line, "character": character });
        let at = json!({ "textDocument": { "uri": self.uri(name) }, "position": position });
        self.request(&format!("textDocument/{method}"), at).unwrap()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "toml", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Replaces some columns of a line.
    pub fn edit(&mut self, name: &str, [line, start, end]: [usize; 3], text: &str) {
        self.version += 1;
        let [start, end] = [start, end].map(|it| json!({ "line": line, "character": it }));
        let changes = json!([{ "range": { "start": start, "end": end }, "text": text }]);
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// Waits until a file's diagnostics have just these codes.
    pub fn wait_for(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        loop {
            let published = self.unread.pop_front().unwrap_or_else(|| {
                match self.messages.recv_timeout(PATIENCE) {
                    Ok(Message::Notification(it)) => it.params,
                    other => panic!("{name} never had {codes:?}: {other:?}"),
                }
            });
            let all = published["diagnostics"].as_array().unwrap();
            if published["uri"] == self.uri(name) && all.iter().map(|it| &it["code"]).eq(codes) {
                return all.clone();
            }
        }
    }

    /// Shuts the server down, and gives the addresses of the diagnostics that were not waited for.
    pub fn finish(mut self) -> Vec<Value> {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
        self.unread.iter().map(|published| published["uri"].clone()).collect()
    }
}
