//! The policies that ship with the program. They are ordinary policy files.

#[cfg(test)]
mod infeld_proof;
#[cfg(test)]
mod register_proof;

use super::Policy;

const FILES: [(&str, &str); 5] = [
    ("infeld", include_str!("built_in/infeld.rules")),
    ("chiba", include_str!("built_in/chiba.rules")),
    ("winkler", include_str!("built_in/winkler.rules")),
    ("register", include_str!("built_in/register.rules")),
    ("shuttle", include_str!("built_in/shuttle.rules")),
];

impl Policy {
    /// The names of the built-in policies.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        FILES.into_iter().map(|(name, _)| name)
    }

    /// The file of the built-in policy with this name, in any letter case.
    pub fn built_in_text(name: &str) -> Option<&'static str> {
        FILES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
    }

    /// The built-in policy with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::built_in_text(name).map(|text| Self::read(text).expect("built-in files are valid"))
    }
}
