//! A document as one self-contained page.

use askama::Template;

use crate::Document;

#[derive(Template)]
#[template(ext = "html", source = "<!doctype html><meta charset=utf-8><pre>{{ text }}</pre>")]
struct Page {
    text: String,
}

impl Document {
    /// One page that needs no network.
    pub fn to_html(&self) -> String {
        Page { text: self.to_text() }.to_string()
    }
}
