//! Reads permutations in cycle notation, as GAP and cubing.js write them, or as papers print them.
//!
//! The cycle `(1,2,3)` sends the piece in place 1 to place 2, and `a*b` is `a` and then `b`. Only
//! permutations, lists of them, `Group(...)` and cubing.js's `ip` are understood.

use std::collections::BTreeMap;

use super::draft::{Draft, MOST_PIECES, shortened};
use crate::ReadError;
use crate::puzzle::definition::{Definition, Role};
use crate::puzzle::generator::require_room;
use crate::puzzle::transformation::{Arrival, Transformation};

/// Lists, groups and brackets inside one another.
const DEEPEST: usize = 32;
/// What cubing.js calls its list of moves, and its list of like pieces.
const GENERATORS: &str = "Gen";
const LIKE_PIECES: &str = "ip";
const ONE_OR_TWO: &str = "a line break between cycles may or may not begin a new generator here; \
                          put each generator on one line, or all of them in [ ] with commas between";

/// A permutation, with its name if it has one, and where it is written.
#[derive(Clone)]
struct Element<'a> {
    name: Option<&'a str>,
    place: &'a str,
    effect: Transformation,
}

#[derive(Clone)]
enum Value<'a> {
    One(Element<'a>),
    List(Vec<Element<'a>>),
    Group(Vec<Element<'a>>),
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// The largest point so far.
    points: usize,
    /// How many permutations have been made or copied, for the limit on their number.
    made: usize,
    named: BTreeMap<&'a str, Value<'a>>,
    /// Each statement's name, if it has one, and its value.
    statements: Vec<(Option<&'a str>, Value<'a>)>,
    like_pieces: Vec<Vec<usize>>,
}

type Read<T> = Result<T, ReadError>;

pub(super) fn read(text: &str) -> Read<Definition> {
    // GAP breaks long lines with a backslash, even inside a number.
    let joined = text.replace("\\\r\n", "").replace("\\\n", "");
    let mut reader = Reader {
        text: &joined,
        rest: &joined,
        points: 1,
        made: 0,
        named: BTreeMap::new(),
        statements: vec![],
        like_pieces: vec![],
    };
    let read = reader.statements().and_then(|()| reader.definition());
    read.map_err(|mut error| {
        error.span = before_joining(text, error.span.start)..before_joining(text, error.span.end);
        error
    })
}

/// The place in `text` of what lies at `offset` once its broken lines are joined.
fn before_joining(text: &str, offset: usize) -> usize {
    text.match_indices('\\').fold(offset, |offset, (at, _)| {
        let mark = ["\\\r\n", "\\\n"].into_iter().find(|mark| text[at..].starts_with(mark));
        offset + mark.filter(|_| at <= offset).map_or(0, str::len)
    })
}

impl<'a> Reader<'a> {
    fn statements(&mut self) -> Read<()> {
        let (mut has_separators, mut bare_break) = (false, None);
        while !self.upcoming().is_empty() {
            if self.takes(";") || self.takes(",") {
                has_separators = true;
                continue;
            }
            let before = self.rest;
            let name = self.word().filter(|_| self.takes(":=") || self.takes("="));
            match name {
                None => self.rest = before,
                Some(LIKE_PIECES) if self.like_pieces.is_empty() => {
                    self.expect("[")?;
                    self.like_pieces = self.items("]", |reader| {
                        reader.expect("[")?;
                        reader.items("]", Self::point)
                    })?;
                    continue;
                }
                Some(name) if name == LIKE_PIECES || self.named.contains_key(name) => {
                    return Err(self.fault(name, "this name is defined twice"));
                }
                Some(_) => {}
            }
            let mut value = self.value(0, name.is_some())?;
            if let Value::One(Element { place, .. }) = value {
                if self.upcoming().starts_with('(') {
                    bare_break = bare_break.or(Some(self.next_token()));
                }
                let runs_on = name.is_some() && is_broken_between_cycles(place);
                if runs_on && !self.upcoming().starts_with(';') {
                    return Err(self.fault(place, ONE_OR_TWO));
                } else if self.upcoming().starts_with('(')
                    && self.indent(self.upcoming()) > self.indent(place)
                {
                    return Err(self.fault(self.next_token(), ONE_OR_TWO));
                }
            }
            if let Some(name) = name {
                if let Value::One(element) = &mut value {
                    element.name = Some(name);
                }
                self.named.insert(name, value.clone());
            }
            self.statements.push((name, value));
        }
        // Where commas part some generators, a line break alone may only be a wrapped line.
        bare_break.filter(|_| has_separators).map_or(Ok(()), |at| Err(self.fault(at, ONE_OR_TWO)))
    }

    /// The width of the spaces that begin the line on which `place` begins.
    fn indent(&self, place: &str) -> usize {
        let offset = place.as_ptr() as usize - self.text.as_ptr() as usize;
        let line = &self.text[self.text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    }

    /// Only a permutation that is `enclosed`, by a name or by brackets, may run on over lines.
    fn value(&mut self, depth: usize, enclosed: bool) -> Read<Value<'a>> {
        let start = self.upcoming();
        if depth > DEEPEST {
            return Err(
                self.fault(self.next_token(), &format!("brackets nest at most {DEEPEST} deep"))
            );
        }
        let elements = |reader: &mut Self, close| -> Read<Vec<Element<'a>>> {
            let values = reader.items(close, |reader| reader.value(depth + 1, true))?;
            Ok(values.into_iter().flat_map(Value::elements).collect())
        };
        if self.takes("[") {
            return elements(self, "]").map(Value::List);
        }
        if matches!(self.word(), Some("Group" | "GroupWithGenerators")) && self.takes("(") {
            return elements(self, ")").map(Value::Group);
        }
        self.rest = start;
        let mut value = self.power(depth, enclosed)?;
        while self.takes("*") {
            let next = self.power(depth, enclosed)?;
            let (first, next) = (self.permutation(value, start)?, self.permutation(next, start)?);
            value = self.element(start, first.then(&next))?;
        }
        Ok(value)
    }

    fn power(&mut self, depth: usize, enclosed: bool) -> Read<Value<'a>> {
        let start = self.upcoming();
        let base = self.atom(depth, enclosed)?;
        if !self.takes("^") {
            return Ok(base);
        }
        let is_bracketed = self.takes("(");
        let sign = if self.takes("-") { -1 } else { 1 };
        let token = self.next_token();
        let exponent = self.word().and_then(|word| word.parse::<i32>().ok());
        let exponent = exponent.ok_or_else(|| self.fault(token, "a power is a whole number"))?;
        if is_bracketed {
            self.expect(")")?;
        }
        let power = self.permutation(base, start)?.power((sign * exponent).into());
        self.element(start, power)
    }

    fn atom(&mut self, depth: usize, enclosed: bool) -> Read<Value<'a>> {
        let start = self.upcoming();
        if self.takes("(") {
            if self.upcoming().starts_with(|c: char| c.is_ascii_digit() || c == ')') {
                return self.cycles(start, enclosed);
            }
            let inner = self.value(depth + 1, true)?;
            return self.expect(")").map(|()| inner);
        }
        let token = self.next_token();
        let Some(value) = self.word().and_then(|name| self.named.get(name)).cloned() else {
            let message = format!("`{}` is not understood here", shortened(token));
            let known = "write permutations such as (1,2,3)(4,5), their names, products and powers, \
                         lists of them, or Group(...)";
            return Err(ReadError::at(token, self.text, message, known));
        };
        let copies = if let Value::List(all) | Value::Group(all) = &value { all.len() } else { 1 };
        self.count(token, copies).map(|()| value)
    }

    /// Cycles side by side, of which the first bracket has been read.
    fn cycles(&mut self, start: &'a str, enclosed: bool) -> Read<Value<'a>> {
        let mut sources = BTreeMap::new();
        loop {
            let mut cycle = vec![];
            while !self.takes(")") {
                cycle.push((self.next_token(), self.point()?));
                self.takes(",");
            }
            for (&(_, from), &(token, to)) in
                cycle.iter().cycle().skip(cycle.len().max(1) - 1).zip(&cycle)
            {
                if sources.insert(to, from).is_some() {
                    let message = "this point is already in a cycle; write a comma between generators, or * for a product";
                    return Err(self.fault(token, message));
                }
            }
            let is_on_this_line = self.rest.trim_start_matches([' ', '\t']).starts_with('(');
            if !((enclosed || is_on_this_line) && self.takes("(")) {
                break;
            }
        }
        if sources.iter().all(|(to, from)| to == from) && sources.keys().any(|&point| point >= 9) {
            let place = &start[..start.len() - self.rest.len()];
            return Err(self.fault(
                place,
                "this moves nothing; write commas or spaces between the points, as in (1,2)",
            ));
        }
        let source = |point| *sources.get(&point).unwrap_or(&point) as u16;
        let arrival = |point| Arrival { from: source(point), twist: 0, modulus: 1 };
        self.element(start, Transformation((0..self.points).map(arrival).collect()))
    }

    /// Counted from 0.
    fn point(&mut self) -> Read<usize> {
        let token = self.next_token();
        let point = self.word().and_then(|word| word.parse().ok());
        let message = || match token {
            "." | "…" => "dots are not understood; write out every point".into(),
            "" | "(" | ";" => "a bracket is not closed".into(),
            _ => format!("a point is a whole number from 1 to {MOST_PIECES}"),
        };
        let point = point.filter(|point| (1..=MOST_PIECES).contains(point));
        let point = point.ok_or_else(|| self.fault(token, &message()))?;
        self.points = self.points.max(point);
        Ok(point - 1)
    }

    /// Items with commas between them, up to the bracket that closes them.
    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = vec![];
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    /// What has been read since `start` has this effect.
    fn element(&mut self, start: &'a str, effect: Transformation) -> Read<Value<'a>> {
        let place = start[..start.len() - self.rest.len()].trim_end();
        self.count(place, 1).map(|()| Value::One(Element { name: None, place, effect }))
    }

    /// A move is written once, named in a list, and that list named in a group.
    fn count(&mut self, place: &str, more: usize) -> Read<()> {
        const MENTIONS: usize = 4;
        self.made += more;
        require_room(self.made / MENTIONS, self.points)
            .map_err(|limit| self.fault(place, &limit.to_string()))
    }

    /// On all the points so far.
    fn permutation(&self, value: Value, start: &'a str) -> Read<Transformation> {
        let Value::One(Element { effect, .. }) = value else {
            let place = &start[..start.len() - self.rest.len()];
            return Err(self.fault(place, "only permutations have products and powers"));
        };
        let still = Transformation::identity(std::iter::repeat_n(1, self.points)).0;
        Ok(Transformation([&effect.0[..], &still[effect.0.len()..]].concat()))
    }

    /// The generators are those of the one group, or else of the one list, or else all permutations.
    fn generators(&self) -> Read<Vec<Element<'a>>> {
        type Statement<'a> = (Option<&'a str>, Value<'a>);
        let chosen = |wanted: fn(&Statement) -> bool| {
            Vec::from_iter(
                self.statements.iter().filter(|it| wanted(it)).map(|it| it.1.clone().elements()),
            )
        };
        let mut candidates = [
            chosen(|it| matches!(it.1, Value::Group(_))),
            chosen(|it| matches!(it, (Some(GENERATORS), Value::List(_)))),
            chosen(|it| matches!(it.1, Value::List(_))),
        ];
        let all = chosen(|it| matches!(it.1, Value::One(_))).concat();
        let Some(lists) = candidates.iter_mut().find(|lists| !lists.is_empty()) else {
            return Ok(all);
        };
        if let Some(second) = lists.get(1) {
            let place = second.first().map_or(&self.text[..0], |element| element.place);
            let message =
                "there are several groups or lists; keep one Group(...) of the generators meant";
            return Err(self.fault(place, message));
        }
        match all.iter().find(|element| element.name.is_none()) {
            Some(stray) => Err(self.fault(stray.place, "this is in no list, and has no name")),
            None => Ok(lists.remove(0)),
        }
    }

    fn definition(&self) -> Read<Definition> {
        let generators = self.generators()?;
        let whole = |cause: String| self.fault(&self.text[..0], &cause);
        let mut draft = Draft::of_points(self.points, 1).map_err(whole)?;
        let mut unused: BTreeMap<&str, &Element> = (self.named.iter())
            .filter_map(
                |(&name, value)| if let Value::One(one) = value { Some((name, one)) } else { None },
            )
            .collect();
        // cubing.js puts `M_` before each name, and some of its files have that twice.
        let has_prefix = |prefix: &&str| {
            unused.keys().all(|name| name.strip_prefix(prefix).is_some_and(|rest| !rest.is_empty()))
        };
        let prefix = ["M_M_", "M_"].into_iter().find(has_prefix).map_or(0, str::len);
        generators
            .iter()
            .filter_map(|element| element.name)
            .for_each(|name| _ = unused.remove(name));
        let turns = generators.iter().map(|element| (element, Role::Turn));
        let aliases = unused.values().map(|&element| (element, Role::Alias));
        for (number, (element, role)) in (1..).zip(turns.chain(aliases)) {
            let mut name = element.name.map_or(format!("g{number}"), |name| name[prefix..].into());
            while element.name.is_none() && self.named.contains_key(&*name) {
                name.insert(0, 'g');
            }
            let effect = self.permutation(Value::One(element.clone()), self.rest)?;
            let sources = Vec::from_iter(effect.0.iter().map(|arrival| usize::from(arrival.from)));
            let added = draft.add_permutation(&name, &sources, role);
            added.map_err(|cause| self.fault(element.place, &cause))?;
        }
        let mut labels: Vec<usize> = (1..=self.points).collect();
        let mut is_listed = vec![false; self.points];
        for alike in &self.like_pieces {
            for &point in alike {
                if std::mem::replace(&mut is_listed[point], true) {
                    return Err(whole(format!("`{LIKE_PIECES}` lists point {} twice", point + 1)));
                }
                labels[point] = alike[0] + 1;
            }
        }
        draft
            .set_solved(0, &labels, &vec![0; self.points], &vec![1; self.points])
            .map_err(whole)?;
        Ok(draft.definition)
    }

    /// What is left to read, after any spaces and comments.
    fn upcoming(&self) -> &'a str {
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') || rest.starts_with("//") {
            rest = rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..].trim_start();
        }
        rest
    }

    /// A name or a number, or else one character.
    fn next_token(&self) -> &'a str {
        let rest = self.upcoming();
        let end = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        &rest[..if end > 0 { end } else { rest.chars().next().map_or(0, char::len_utf8) }]
    }

    fn word(&mut self) -> Option<&'a str> {
        Some(self.next_token()).filter(|token| token.starts_with(is_in_word) && self.takes(token))
    }

    fn takes(&mut self, symbol: &str) -> bool {
        self.upcoming().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Read<()> {
        let is_there = self.takes(symbol).then_some(());
        is_there.ok_or_else(|| self.fault(self.next_token(), &format!("`{symbol}` is missing")))
    }

    fn fault(&self, place: &str, message: &str) -> ReadError {
        ReadError::at(place, self.text, message, "here")
    }
}

impl<'a> Value<'a> {
    fn elements(self) -> Vec<Element<'a>> {
        match self {
            Self::One(element) => vec![element],
            Self::List(elements) | Self::Group(elements) => elements,
        }
    }
}

fn is_broken_between_cycles(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line).trim());
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    lines.windows(2).any(|pair| pair[0].ends_with(')') && pair[1].starts_with('('))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
