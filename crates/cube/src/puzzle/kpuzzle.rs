//! Reads cubing.js's KPuzzle JSON. A key that we do not know is refused, since it may matter.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::algorithm;
use super::definition::{Checked, Definition, readings};
use crate::ReadError;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct File {
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    orbits: Vec<Orbit>,
    default_pattern: BTreeMap<String, Pattern>,
    moves: BTreeMap<String, BTreeMap<String, Effect>>,
    #[serde(default)]
    derived_moves: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: usize,
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Pattern {
    pieces: Vec<usize>,
    orientation: Option<Vec<usize>>,
    /// 0 stands for all of the orbit's orientations.
    orientation_mod: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Effect {
    permutation: Vec<usize>,
    orientation_delta: Option<Vec<usize>>,
}

pub(super) fn read(text: &str) -> Result<Definition, ReadError> {
    let file: File = serde_json::from_str(text).map_err(|error| not_kpuzzle(text, &error))?;
    let mut definition = Definition::default();
    for Orbit { orbit_name, num_pieces, num_orientations } in &file.orbits {
        at(
            text,
            &["orbits", orbit_name],
            definition.add_set(orbit_name, *num_pieces, *num_orientations),
        )?;
    }
    for (orbit, pattern) in file.default_pattern {
        at(text, &["defaultPattern", &orbit], set_solved(&mut definition, &orbit, pattern))?;
    }
    for (name, orbits) in file.moves {
        let mut effect = definition.identity();
        for (orbit, Effect { permutation, orientation_delta }) in orbits {
            let twists = orientation_delta.unwrap_or_else(|| vec![0; permutation.len()]);
            let filled = definition
                .set_named(&orbit)
                .and_then(|set| definition.fill(&mut effect, set, &permutation, &twists));
            at(text, &["moves", &name, &orbit], filled)?;
        }
        at(text, &["moves", &name], definition.add_move(&name, effect, false))?;
    }
    let mut waiting = file.derived_moves.unwrap_or_default();
    while let Some(first) = waiting.keys().next() {
        let ready =
            waiting.iter().find(|(_, sequence)| !needs_any(sequence, &waiting, &definition));
        let (name, sequence) = at(
            text,
            &["derivedMoves", first],
            ready.ok_or("these moves are defined by one another".into()),
        )?;
        let (name, effect) = (name.clone(), algorithm::effect(sequence, &definition));
        at(
            text,
            &["derivedMoves", &name],
            effect.and_then(|effect| definition.add_move(&name, effect, false)),
        )?;
        waiting.remove(&name);
    }
    Ok(definition)
}

fn set_solved(definition: &mut Definition, orbit: &str, pattern: Pattern) -> Checked {
    let set = definition.set_named(orbit)?;
    let [orientations, moduli] = [pattern.orientation, pattern.orientation_mod]
        .map(|list| list.unwrap_or_else(|| vec![0; pattern.pieces.len()]));
    let all = definition.sets[set].orientations.into();
    let ways: Vec<_> =
        moduli.into_iter().map(|modulus| if modulus == 0 { all } else { modulus }).collect();
    definition.set_solved(set, &pattern.pieces, &orientations, &ways)
}

/// Whether `sequence` uses a derived move that is still `waiting`.
fn needs_any(sequence: &str, waiting: &BTreeMap<String, String>, definition: &Definition) -> bool {
    let is_known = |name: &str| definition.moves.iter().any(|named| named.name == name);
    algorithm::words(sequence).any(|word| {
        let name = readings(word)
            .map(|(name, _)| name)
            .find(|&name| waiting.contains_key(name) || is_known(name));
        name.is_some_and(|name| waiting.contains_key(name))
    })
}

/// Points at the last of `keys`, each of which is looked for after the one before.
fn at<T>(text: &str, keys: &[&str], checked: Checked<T>) -> Result<T, ReadError> {
    checked.map_err(|message| {
        let span = keys.iter().fold(0..0, |span, key| {
            match text[span.end..].find(&format!("\"{key}\"")) {
                Some(offset) => span.end + offset..span.end + offset + key.len() + 2,
                None => span,
            }
        });
        ReadError::new(span, message, format!("in {}", keys.join(".")))
    })
}

fn not_kpuzzle(text: &str, error: &serde_json::Error) -> ReadError {
    let before: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let end = (before + error.column()).min(text.len());
    let message = "this is not a KPuzzle definition that can be counted";
    ReadError::new(end.saturating_sub(1)..end, message, error.to_string())
}
