//! What the editor says that it can do, and what the server offers in return.

use serde_json::{Value as Json, json};

use super::kinds::TOKEN_TYPES;
use crate::ide::Encoding;

const ENCODINGS: [(&str, Encoding); 3] =
    [("utf-16", Encoding::Utf16), ("utf-8", Encoding::Utf8), ("utf-32", Encoding::Utf32)];

pub(super) struct Client {
    encoding: (&'static str, Encoding),
    /// Whether it can be asked to report changes to files that are not open.
    pub(super) watches_files: bool,
}

impl Client {
    /// Reads only what it needs, so that no editor is refused for what else it sends.
    pub(super) fn new(parameters: &Json) -> Self {
        let able = &parameters["capabilities"];
        let mut preferred = able["general"]["positionEncodings"].as_array().into_iter().flatten();
        let known = |name: &Json| ENCODINGS.into_iter().find(|(own, _)| name == own);
        Self {
            encoding: preferred.find_map(known).unwrap_or(ENCODINGS[0]),
            watches_files: able["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
                == true,
        }
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.encoding.1
    }

    /// The answer to `initialize`.
    pub(super) fn offer(&self) -> Json {
        const INCREMENTAL: u8 = 2;
        json!({
            "serverInfo": { "name": "tallow", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding.0,
                "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "completionProvider": { "triggerCharacters": [".", "(", "{", "[", "\""] },
                "definitionProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": [] },
                    "full": true,
                },
                "workspaceSymbolProvider": true,
            },
        })
    }
}
