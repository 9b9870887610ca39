//! Reads generators as JSON lists, in which place i takes its piece from place `list[i]`, as in CayleyPy.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::draft::{Checked, Draft, shortened};
use super::kpuzzle::{at, bad_json};
use crate::ReadError;
use crate::puzzle::definition::{Definition, Role};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    generators: Generators,
    generator_names: Option<Vec<String>>,
    #[serde(alias = "central_state")]
    solved: Option<Vec<Value>>,
    #[serde(rename = "name", alias = "comment")]
    _name: Option<IgnoredAny>,
}

/// In the order of the file, and with any repeated name kept, so that it can be refused.
#[derive(Default)]
struct Generators(Vec<(String, Vec<usize>)>);

impl<'de> Deserialize<'de> for Generators {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Generators {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of permutations, or an object with one for each name")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut lists: A) -> Result<Self, A::Error> {
        while let Some(list) = lists.next_element()? {
            self.0.push((format!("g{}", self.0.len() + 1), list));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Whether a JSON object is meant as generators, and not as a KPuzzle.
pub(super) fn has_generators(text: &str) -> bool {
    text.contains("\"generators\"") && !text.contains("\"orbits\"")
}

pub(super) fn read(text: &str) -> Result<Definition, ReadError> {
    let file = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text).map(|generators| File { generators, ..File::default() }),
        false => serde_json::from_str(text),
    };
    let File { generators: Generators(mut generators), generator_names, solved, .. } =
        file.map_err(|error| bad_json(text, &error, "these are not generators as lists"))?;
    if let Some(names) = generator_names {
        let is_one_each = (names.len() == generators.len()).then_some(());
        at(text, &["generator_names"], is_one_each.ok_or("each generator needs one name".into()))?;
        generators.iter_mut().zip(names).for_each(|((old, _), new)| *old = new);
    }
    let Some((_, model)) = generators.first() else { return Ok(Definition::default()) };
    // A permutation of 1 to n cannot be mistaken for one that counts from 0.
    let first = usize::from(generators.iter().all(|(_, list)| !list.contains(&0)));
    let is_mixed = generators
        .iter()
        .any(|(_, list)| first == 0 && list.contains(&list.len()) && !list.contains(&0));
    let mixed = "some lists count from 0 and some from 1";
    at(text, &["generators"], if is_mixed { Err(mixed.into()) } else { Ok(()) })?;
    let mut draft = at(text, &["generators"], Draft::of_points(model.len(), first))?;
    let mut names = BTreeSet::new();
    for (name, list) in &generators {
        let sources: Vec<usize> = list.iter().map(|source| source - first).collect();
        let added = require_new_name(name, &mut names)
            .and_then(|()| draft.add_permutation(name, &sources, Role::Turn));
        at(text, &["generators", name], added)?;
    }
    let Some(solved) = solved else { return Ok(draft.definition) };
    let word = |colour: &Value| match colour {
        Value::String(word) if word.split_whitespace().count() == 1 => Ok(word.clone()),
        Value::Number(number) if number.is_u64() || number.is_i64() => Ok(number.to_string()),
        _ => Err("each colour is a whole number or one word".to_owned()),
    };
    let words = solved.iter().map(word).collect::<Checked<Vec<_>>>();
    let coloured = |words: Vec<String>| draft.definition.solved_as(&words.join(" "));
    at(text, &["solved"], words.and_then(|words| coloured(words).map_err(|error| error.message)))
}

fn require_new_name<'a>(name: &'a str, names: &mut BTreeSet<&'a str>) -> Checked {
    if name.is_empty() || name.contains(char::is_whitespace) {
        return Err("a move's name is one word".into());
    }
    let repeated = || format!("there are two generators called `{}`", shortened(name));
    names.insert(name).then_some(()).ok_or_else(repeated)
}
