//! The requests that need the larger module.

use serde::{Deserialize, Serialize};

use crate::engine::Failure;
use crate::loader::Loader;
use crate::work::Context;

#[derive(Deserialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EditorRequest {
    /// From a puzzle in any format to its `.pz` text.
    Import(String),
}

/// Each has the name of its request.
#[derive(Serialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EditorReply {
    Import(String),
}

pub fn respond(request: EditorRequest, _: &Context) -> Result<EditorReply, Failure> {
    Ok(match request {
        EditorRequest::Import(text) => {
            EditorReply::Import(Loader::of_text(&text).main_puzzle()?.file_text()?)
        }
    })
}
