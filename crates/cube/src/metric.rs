//! What counts as one move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A way to measure a sequence of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Metric {
    /// A quarter turn costs one and a half turn two.
    #[serde(rename = "qt")]
    Quarter,
    /// Any turn costs one.
    #[serde(rename = "ht")]
    Half,
}

/// A word that names no metric.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown metric `{0}`: use `qt` (quarter turns) or `ht` (half turns)")]
pub struct UnknownMetric(String);

impl Metric {
    /// The cost of turning a cube's layer clockwise by 1, 2 or 3 quarters.
    pub fn cost(self, quarters: u8) -> u8 {
        if self == Self::Quarter && quarters == 2 { 2 } else { 1 }
    }

    /// The unit in words: "quarter turn" or "half turn".
    pub fn unit(self) -> &'static str {
        match self {
            Self::Quarter => "quarter turn",
            Self::Half => "half turn",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Quarter { "qt" } else { "ht" })
    }
}

impl FromStr for Metric {
    type Err = UnknownMetric;

    fn from_str(word: &str) -> Result<Self, UnknownMetric> {
        match word.to_ascii_lowercase().as_str() {
            "qt" | "qtm" => Ok(Self::Quarter),
            "ht" | "htm" | "ftm" => Ok(Self::Half),
            _ => Err(UnknownMetric(word.to_owned())),
        }
    }
}

/// Which layers of a big cube turn in one move, in Dan Hoey's words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    /// Any one layer, but for the centre of an odd cube.
    #[default]
    Slab,
    /// Everything on one side of a cut.
    Slice,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Slab { "slab" } else { "slice" })
    }
}
