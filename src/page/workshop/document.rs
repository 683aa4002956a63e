//! Writes the workshop as one web page that needs nothing else.

use maud::{DOCTYPE, PreEscaped, html};
use serde::Serialize;

use crate::page::document::{PLAYER_STYLE, Runtime, data, head, style_sheet};
use crate::value::OrderedMap;

const STYLE: &str = include_str!("../../../web/src/workshop/workshop.css");

/// What the page carries for its script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contents {
    /// For the games that it publishes.
    pub(crate) runtime: Runtime,
    pub(crate) starters: Vec<Starter>,
    /// Stands in each starter for the IFID that a new game gets.
    pub(crate) blank_ifid: String,
    /// Each page of the manual, by the name of its file.
    pub(crate) manual: OrderedMap<&'static str, &'static str>,
}

/// A template or a bundled game.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Starter {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) is_template: bool,
    pub(crate) files: Vec<(String, String)>,
}

/// `runtime` is the workshop's own.
pub(crate) fn workshop(contents: &Contents, runtime: &Runtime) -> String {
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head { (head("Tallow workshop")) "\n" (style_sheet(PLAYER_STYLE)) (style_sheet(STYLE)) }
            body {
                div #tallow .workshop { noscript { "The workshop needs JavaScript." } }
                "\n" (data("contents", contents))
                script #engine type="text/plain" { (runtime.engine) } "\n"
                script { (PreEscaped(&runtime.script)) }
            }
        } "\n"
    };
    page.into_string()
}
