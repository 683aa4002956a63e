//! Answers a page's requests. Each is JSON, and so is its reply: `{"ok": …}` or `{"error": "…"}`.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::facts::Facts;
use super::player::{Play, Player, Start};
use super::{Bundle, Clock};
use crate::play::save_name;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Request {
    Load(Bundle),
    Start(Start),
    Play(Play),
    Complete(String),
    Transcript,
    /// Makes a file's name into a save's.
    SaveName(String),
}

/// The engine's side of an exported game.
pub struct Server {
    pub(super) clock: Clock,
    pub(super) player: Option<Player>,
}

impl Server {
    /// A server that has no game yet.
    pub fn new(clock: Clock) -> Self {
        Self { clock, player: None }
    }

    /// The reply to a request.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|error| error.to_string());
        request.and_then(|request| self.serve(request)).unwrap_or_else(|why| refusal(&why))
    }

    pub(super) fn serve(&mut self, request: Request) -> Result<String, String> {
        match request {
            Request::Load(bundle) => {
                reply(Facts::of(self.player.insert(Player::new(bundle, self.clock)?).pack()))
            }
            Request::Start(start) => reply(self.player()?.start(&start)?),
            Request::Play(play) => reply(self.player()?.play(play)?),
            Request::Complete(typed) => reply(self.player()?.complete(&typed)),
            Request::Transcript => reply(self.player()?.transcript()),
            Request::SaveName(file) => reply(name_of_save(&file)),
        }
    }

    pub(super) fn player(&mut self) -> Result<&mut Player, String> {
        self.player.as_mut().ok_or_else(|| "no game has been loaded".into())
    }
}

pub(super) fn reply(value: impl Serialize) -> Result<String, String> {
    let json = serde_json::to_string(&value).map_err(|error| error.to_string())?;
    Ok(format!("{{\"ok\":{json}}}"))
}

pub(super) fn refusal(why: &str) -> String {
    json!({ "error": why }).to_string()
}

/// `Before the troll (1).json` gives "before the troll 1".
fn name_of_save(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let letters = stem.chars().take(20).map(|it| if it.is_alphanumeric() { it } else { ' ' });
    save_name(&letters.collect::<String>()).or_else(|| save_name("")).unwrap_or_default()
}
