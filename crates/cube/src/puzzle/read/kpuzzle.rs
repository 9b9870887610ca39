//! Reads cubing.js's KPuzzle JSON.
//!
//! As there, a key that does not define the puzzle is ignored. But one that is nearly a key that does
//! is refused, since ignoring a slip of the pen would change the count.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_ignored::Path;

use super::derived::{self, Derived, Fault};
use super::draft::{Checked, Draft, is_rotation};
use crate::ReadError;
use crate::notation::names::Reading;
use crate::puzzle::definition::{Definition, Role};
use crate::puzzle::transformation::Transformation;

/// The keys that change a puzzle and yet may be left out: at the top of a file, and further in.
const OPTIONAL_TOP_KEYS: &[&str] = &["derivedMoves"];
const OPTIONAL_INNER_KEYS: &[&str] = &["orientation", "orientationDelta", "orientationMod"];
/// A key this few letters away from one of those is taken for a slip.
const MOST_SLIPS: usize = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    orbits: Vec<Orbit>,
    default_pattern: BTreeMap<String, Pattern>,
    moves: BTreeMap<String, BTreeMap<String, Effect>>,
    derived_moves: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: Whole,
    num_orientations: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    pieces: Vec<Whole>,
    orientation: Option<Vec<Whole>>,
    /// 0 stands for all of the orbit's orientations.
    orientation_mod: Option<Vec<Whole>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Effect {
    permutation: Vec<Whole>,
    orientation_delta: Option<Vec<Whole>>,
}

/// JavaScript has one kind of number, so `3.0` is 3.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as i32;
        match f64::from(whole) == number {
            true => Ok(Self(whole)),
            false => Err(format!("{number} is not a whole number of at most nine digits")),
        }
    }
}

impl Whole {
    /// A negative number becomes one that is out of every range.
    fn index(self) -> usize {
        (self.0 as u32) as usize
    }
}

pub(super) fn read(text: &str) -> Result<Definition, ReadError> {
    let file = parse(text)?;
    let mut draft = Draft::default();
    for Orbit { orbit_name, num_pieces, num_orientations } in &file.orbits {
        let added = draft.add_set(orbit_name, num_pieces.index(), num_orientations.index());
        at(text, &["orbits", orbit_name], added)?;
    }
    for (set, orbit, pattern) in
        listed_orbits(text, &["defaultPattern"], &draft, &file.default_pattern)?
    {
        at(text, &["defaultPattern", orbit], set_solved(&mut draft, set, pattern))?;
    }
    let mut sequences = file.derived_moves.unwrap_or_default();
    // cubing.js never looks at a derived move that has the name of a plain one.
    sequences.retain(|name, _| !file.moves.contains_key(name));
    for (name, orbits) in file.moves {
        let mut effect = draft.identity();
        for (set, orbit, part) in listed_orbits(text, &["moves", &name], &draft, &orbits)? {
            at(text, &["moves", &name, orbit], fill(&draft, &mut effect, set, part))?;
        }
        at(text, &["moves", &name], draft.add_move(&name, effect, Role::Turn))?;
    }
    let mut definition = with_derived_moves(text, draft, &sequences)?;
    mark_rotations(&mut definition);
    Ok(definition)
}

fn parse(text: &str) -> Result<File, ReadError> {
    let mut slip = None;
    let mut json = serde_json::Deserializer::from_str(text);
    let file = serde_ignored::deserialize(&mut json, |ignored| {
        slip = slip.take().or_else(|| slip_at(&ignored));
    });
    let file = file.and_then(|file| json.end().map(|()| file));
    let message = match text.contains("\"orbits\"") {
        true => "this is not a KPuzzle definition that can be counted",
        false => {
            "this is not a KPuzzle definition, which has `orbits`, nor a group, which has `generators`"
        }
    };
    let file = file.map_err(|error| bad_json(text, &error, message))?;
    match slip {
        Some((key, cause)) => at(text, &[&key], Err(cause)),
        None => Ok(file),
    }
}

/// An ignored key that seems to be meant as a real one, and what to say of it.
fn slip_at(ignored: &Path) -> Option<(String, String)> {
    let Path::Map { parent, key } = ignored else { return None };
    let real = if matches!(parent, Path::Root) { OPTIONAL_TOP_KEYS } else { OPTIONAL_INNER_KEYS };
    let is_near = |real: &&str| {
        key.len().abs_diff(real.len()) <= MOST_SLIPS
            && strsim::osa_distance(&key.to_lowercase(), &real.to_lowercase()) <= MOST_SLIPS
    };
    let advice = match parent {
        Path::Root => "write `derivedMoves`",
        _ => "a move has `orientationDelta`, and a pattern `orientation` and `orientationMod`",
    };
    real.iter().any(is_near).then(|| (key.clone(), format!("`{key}` is no key here; {advice}")))
}

/// The parts of a pattern or a move, each with its set. `keys` lead to it.
///
/// cubing.js passes over an orbit that `orbits` leaves out. So do we, unless a listed one is missing,
/// for then the name is more likely misspelt.
fn listed_orbits<'a, T>(
    text: &str,
    keys: &[&str],
    draft: &Draft,
    parts: &'a BTreeMap<String, T>,
) -> Result<Vec<(usize, &'a str, &'a T)>, ReadError> {
    let sets = draft.sets().iter().enumerate();
    let listed: Vec<_> = sets
        .filter_map(|(number, set)| parts.get_key_value(&set.name).map(|part| (number, part)))
        .map(|(number, (orbit, part))| (number, orbit.as_str(), part))
        .collect();
    if listed.len() < draft.sets().len() {
        for orbit in parts.keys() {
            at(text, &[keys, &[orbit]].concat(), draft.set_named(orbit))?;
        }
    }
    Ok(listed)
}

fn set_solved(draft: &mut Draft, set: usize, pattern: &Pattern) -> Checked {
    let modulus = draft.sets()[set].orientations;
    let labels: Vec<_> = pattern.pieces.iter().map(|label| label.index()).collect();
    let orientations = reduced(pattern.orientation.as_deref(), labels.len(), modulus);
    let shown = |ways: &Whole| if ways.0 == 0 { modulus.into() } else { ways.index() };
    let ways = match &pattern.orientation_mod {
        Some(ways) if modulus > 1 => ways.iter().map(shown).collect(),
        _ => vec![modulus.into(); labels.len()],
    };
    draft.set_solved(set, &labels, &orientations, &ways)
}

fn fill(draft: &Draft, effect: &mut Transformation, set: usize, part: &Effect) -> Checked {
    let sources: Vec<_> = part.permutation.iter().map(|source| source.index()).collect();
    let modulus = draft.sets()[set].orientations;
    let twists = reduced(part.orientation_delta.as_deref(), sources.len(), modulus);
    draft.fill(effect, set, &sources, &twists)
}

/// Orientations from 0 up to the modulus. With a modulus of 1, cubing.js never reads them.
fn reduced(orientations: Option<&[Whole]>, pieces: usize, modulus: u8) -> Vec<usize> {
    match orientations {
        Some(list) if modulus > 1 => {
            list.iter().map(|twist| twist.0.rem_euclid(modulus.into()) as usize).collect()
        }
        _ => vec![0; pieces],
    }
}

/// Each derived move is put after those that it needs.
fn with_derived_moves(
    text: &str,
    mut draft: Draft,
    sequences: &BTreeMap<String, String>,
) -> Result<Definition, ReadError> {
    let plain_moves = draft.definition.moves.len();
    let mut derived = vec![];
    for (name, sequence) in sequences {
        let added = draft.add_move(name, draft.identity(), Role::Turn);
        derived.push(Derived { number: at(text, &["derivedMoves", name], added)?, sequence });
    }
    let mut definition = draft.definition;
    // cubing.js reads `y2` as `y` twice if it can, and only then as a name.
    let shortest_name = |_: &Definition, reading: &Reading| reading.name.len();
    let order = match derived::work_out(&mut definition, &derived, shortest_name) {
        Ok(order) => order,
        Err(Fault { derived, error }) => {
            let name = &definition.moves[derived.number].name;
            return at(text, &["derivedMoves", name], Err(error.to_string()));
        }
    };
    let in_order: Vec<_> = order.iter().map(|&number| definition.moves[number].clone()).collect();
    definition.moves.splice(plain_moves.., in_order);
    Ok(definition)
}

/// Besides twsearch's names, cubing.js writes `rv` for the rotation that follows the move `r`.
fn mark_rotations(definition: &mut Definition) {
    let names: Vec<_> = definition.moves.iter().map(|named| named.name.clone()).collect();
    let is_move = |grip: &str| names.iter().any(|name| name.eq_ignore_ascii_case(grip));
    for named in &mut definition.moves {
        if is_rotation(&named.name) || named.name.strip_suffix('v').is_some_and(is_move) {
            named.role = Role::Rotation;
        }
    }
}

/// Points at the last of `keys`, each of which is looked for after the one before.
pub(super) fn at<T>(text: &str, keys: &[&str], checked: Checked<T>) -> Result<T, ReadError> {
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

pub(super) fn bad_json(text: &str, error: &serde_json::Error, message: &str) -> ReadError {
    let before: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let end = (before + error.column()).min(text.len());
    ReadError::new(end.saturating_sub(1)..end, message, error.to_string())
}
