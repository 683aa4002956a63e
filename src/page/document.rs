//! Writes a game as one web page that needs nothing else.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::{Deserialize, Serialize};

use super::Bundle;
use super::facts::Facts;
use crate::pack::Pack;

pub(super) const PLAYER_STYLE: &str = include_str!("../../web/src/player/player.css");

/// The languages, and the scripts, that are written from right to left.
const RIGHT_TO_LEFT: [&[&str]; 2] = [
    &[
        "ar", "arc", "arz", "ckb", "dv", "fa", "he", "ks", "nqo", "pnb", "ps", "sd", "syr", "ug",
        "ur", "yi",
    ],
    &["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"],
];

/// What `web/build` makes for a game's page.
#[derive(Serialize, Deserialize)]
pub(crate) struct Runtime {
    /// WebAssembly, compressed with xz and then written in base64.
    pub(crate) engine: String,
    pub(crate) script: String,
}

/// `style` is the author's own CSS.
pub(crate) fn game(pack: &Arc<Pack>, bundle: &Bundle, runtime: &Runtime, style: &str) -> String {
    let (header, words) = (&pack.header, Facts::of(pack).words);
    let language = header.language.as_deref().unwrap_or("en");
    let page = html! {
        (DOCTYPE) "\n"
        html lang=(language) dir=(direction(language)) {
            head prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/" {
                (head(&header.title))
                @if let Some(author) = &header.author { meta name="author" content=(author); }
                @if let Some(ifid) = &header.ifid { meta property="ifiction:ifid" content=(ifid); }
                "\n" (style_sheet(PLAYER_STYLE)) (style_sheet(style))
            }
            body {
                div #tallow .player data-broken=(words["broken"]) {
                    noscript { (words["noscript"]) }
                }
                "\n" (data("pack", bundle))
                script #engine type="text/plain" { (runtime.engine) } "\n"
                script { (PreEscaped(&runtime.script)) }
            }
        } "\n"
    };
    page.into_string()
}

pub(super) fn head(title: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
        meta name="generator" content={ "Tallow " (env!("CARGO_PKG_VERSION")) };
        // Without it a browser asks the server for an icon.
        link rel="icon" href="data:,";
        title { (title) }
    }
}

/// Nothing in it can end the element, as CSS reads `\/` as a slash.
pub(super) fn style_sheet(css: &str) -> Markup {
    html! { @if !css.is_empty() { style { (PreEscaped(css.replace("</", "<\\/"))) } "\n" } }
}

/// JSON for the script to read. It has no `<`, so nothing in it can end the element.
pub(super) fn data(id: &str, value: &impl Serialize) -> Markup {
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    html! { script id=(id) type="application/json" { (PreEscaped(json)) } "\n" }
}

/// A script in the tag, as in `az-Arab`, counts for more than the language.
fn direction(language: &str) -> &'static str {
    let tag = language.to_ascii_lowercase();
    let mut parts = tag.split('-');
    let (first, script) =
        (parts.next().unwrap_or_default(), parts.next().filter(|it| it.len() == 4));
    let [languages, scripts] = RIGHT_TO_LEFT;
    if script.map_or(languages.contains(&first), |it| scripts.contains(&it)) {
        "rtl"
    } else {
        "ltr"
    }
}
