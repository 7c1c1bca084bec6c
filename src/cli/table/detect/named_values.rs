//! Takes sampled lines like `Temp:20.5,Hum:40` or `{"temp":20.5}`, and gives the path at which a name
//! is read.

use std::borrow::Cow;

use super::header::no_such_name;
use super::order::{MAX_FIELDS, NamedField};
use super::sheet::{Sheet, SheetRow};
use crate::cli::table::field::Field;
use crate::cli::table::findings::{Cause, Fault, Remark, Topic};
use crate::cli::table::named::{Key, NamedValue, Path, continues_object, each_field, opens_object};
use crate::cli::table::text::{Excerpt, as_text, ends_with_name, is_named};
use crate::kernel::steps::Syntax;

/// The lines that hold named values.
pub struct NamedLines<'a> {
    rows: Vec<&'a SheetRow<'a>>,
    syntax: Syntax,
    is_spread: bool,
}

/// A place where the name, or a longer one that ends in it, stands.
struct Candidate {
    /// The lowest is the best: how it matches, how deep it lies, and whether its case differs.
    rank: (Match, usize, bool),
    keys: Vec<String>,
    line: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Name,
    /// As `mem.rss` names the key `rss` within `mem`.
    Path,
    /// As `CPU temp` ends in `temp`.
    LongerName,
}

impl<'a> NamedLines<'a> {
    /// The rows from the first named value on, if most of those with a digit have one. Named values
    /// above a table are its metadata.
    pub fn of(sheet: &'a Sheet) -> Option<Self> {
        let rows = sheet.rows[sheet.first_in_range()..].iter();
        let rows: Vec<_> =
            rows.filter(|row| !row.starts_with_hash() && has_digit(row.text)).collect();
        let has_object = |row: &&SheetRow| {
            let brace = memchr::memchr(b'{', row.text);
            brace.is_some_and(|at| {
                has_named_number(&row.text[at..], Syntax::Pairs { is_json: true })
            })
        };
        let syntax = Syntax::Pairs { is_json: rows.iter().any(has_object) };
        let is_named = |row: &&SheetRow| has_named_number(row.text, syntax);
        let rows: Vec<_> = rows.into_iter().skip_while(|row| !is_named(row)).collect();
        let named = rows.iter().copied().filter(is_named).count();
        let table_follows = rows.len() > named + 1 && !rows[named..].iter().any(is_named);
        let is_spread = 2 * rows.iter().filter(|row| continues_object(row.text)).count() >= named
            && !sheet.rows.iter().any(|row| opens_object(row.text));
        (named > 0 && 2 * named >= rows.len() && !table_follows).then_some(Self {
            rows,
            syntax,
            is_spread,
        })
    }

    /// `None` if the lines lack the name.
    pub fn path(&self, name: &str, remarks: &mut Vec<Remark>) -> Result<Option<Path>, Fault> {
        let mut found = self.candidates(name, false);
        let is_longer = |candidate: &Candidate| candidate.rank.0 == Match::LongerName;
        // A word like `error` is taken for a log level only if the name is nowhere without it.
        let with_levels = found.iter().all(is_longer).then(|| self.candidates(name, true));
        let with_levels = with_levels.filter(|found| !found.iter().all(is_longer));
        let levels_in_any_case = with_levels.is_some();
        found = with_levels.unwrap_or(found);

        let Some((best, others)) = found.split_first() else { return Ok(None) };
        let shown = |candidate: &Candidate| candidate.keys.join(".");
        let rival = others.iter().find(|other| other.rank == best.rank || is_longer(other));
        match rival {
            Some(_) if is_longer(best) => return Ok(None),
            Some(rival) if rival.rank == best.rank && rival.line == best.line => {
                let paths = [best, rival].map(|candidate| Excerpt::of(shown(candidate).as_bytes()));
                return Err(Fault::new(best.line, name.as_bytes(), Cause::TwoPaths(paths.into())));
            }
            Some(rival) => {
                remarks.push(Remark::new(Topic::OtherName, rival.line, shown(rival).as_bytes()))
            }
            None if is_longer(best) => {
                remarks.push(Remark::new(Topic::LongerName, best.line, shown(best).as_bytes()));
            }
            None => {}
        }
        let short_name = is_longer(best).then(|| name.into());
        Ok(Some(Path { levels_in_any_case, short_name, ..self.path_of(&best.keys) }))
    }

    fn path_of(&self, keys: &[String]) -> Path {
        let Self { syntax, is_spread, .. } = *self;
        let keys = keys.iter().map(|key| Key::new(key)).collect();
        Path { keys, syntax, levels_in_any_case: false, short_name: None, is_spread }
    }

    /// The words before the first row's first name, such as a timestamp, and then its other fields.
    pub fn other_fields(&self, data: &[&SheetRow], wanted: &Field) -> Vec<NamedField> {
        let Some(row) = data.first() else { return Vec::new() };
        let is_prefix =
            |word: &&[u8]| !word.iter().any(|byte| b"={".contains(byte)) && !word.ends_with(b":");
        let words = row.text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let word = |index: usize| {
            (Excerpt::of((index + 1).to_string().as_bytes()), Field::Words { index, len: 1 })
        };
        let mut fields: Vec<_> =
            (0..words.take(3).take_while(is_prefix).count()).map(word).collect();
        let value = wanted.find(row).ok().flatten().map(<[u8]>::as_ptr);
        each_field(row.text, self.syntax, false, |field| {
            if fields.len() < MAX_FIELDS
                && !field.value.is_empty()
                && Some(field.value.as_ptr()) != value
            {
                let outer = field.keys[..field.keys.len() - 1].iter().map(|key| &**key);
                let keys =
                    Vec::from_iter(outer.chain([field.name()]).map(|key| as_text(key).to_owned()));
                fields.push((
                    Excerpt::of(keys.join(".").as_bytes()),
                    Field::Named(self.path_of(&keys)),
                ));
            }
        });
        fields
    }

    /// The best few, best first, each at the first line that has it.
    fn candidates(&self, name: &str, levels_in_any_case: bool) -> Vec<Candidate> {
        /// Bounds the memory and the time for a line of endless different keys.
        const KEPT: usize = 8;
        let mut found: Vec<Candidate> = Vec::new();
        for row in &self.rows {
            each_field(row.text, self.syntax, levels_in_any_case, |field| {
                let is_better =
                    |new: &Candidate| found.get(KEPT - 1).is_none_or(|worst| new.rank < worst.rank);
                let Some(new) = Candidate::of(&field, name, row.line).filter(is_better) else {
                    return;
                };
                match found.iter_mut().find(|known| known.has_keys(&new.keys)) {
                    Some(known) => known.rank = known.rank.min(new.rank),
                    None => found.push(new),
                }
                found.sort_by_key(|candidate| candidate.rank);
                found.truncate(KEPT);
            });
        }
        found
    }

    /// The error for a name that the lines lack. It lists those that they have.
    pub fn no_such_name(&self, name: &str, is_sample_cut: bool) -> Fault {
        /// More than any message lists.
        const MOST: usize = 100;
        let mut names = Vec::new();
        for row in &self.rows {
            each_field(row.text, self.syntax, false, |field| {
                // A key that holds an object has no value to read.
                let is_new =
                    || !field.value.is_empty() && !names.iter().any(|it| it == field.name());
                names.extend((names.len() < MOST && is_new()).then(|| field.name().to_vec()));
            });
        }
        no_such_name(name, self.rows[0].line, names.iter().map(Vec::as_slice), is_sample_cut)
    }
}

impl Candidate {
    fn of(
        &NamedValue { keys, has_message, .. }: &NamedValue,
        name: &str,
        line: u64,
    ) -> Option<Self> {
        let last = &**keys.last()?;
        // A key may have a dot of its own, so the name is matched with the keys joined.
        let path = || {
            let mut tails =
                (2..=keys.len().min(name.split('.').count())).map(|len| &keys[keys.len() - len..]);
            let tail = tails.find(|tail| is_named(&tail.join(&b'.'), name))?;
            let mut steps = name.split('.');
            let own = |key: &Cow<[u8]>| {
                Vec::from_iter(steps.by_ref().take(key.split(|&byte| byte == b'.').count()))
                    .join(".")
            };
            Some(tail.iter().map(own).collect())
        };
        let (how, own_keys) = match () {
            () if is_named(last, name) || (has_message && ends_with_name(last, name)) => {
                (Match::Name, vec![name.trim().to_owned()])
            }
            () if ends_with_name(last, name) => (Match::LongerName, Vec::new()),
            () => (Match::Path, path()?),
        };
        // The user's own spelling settles which of two keys is meant that differ only in case.
        let is_other_case = own_keys.last().is_some_and(|own| own.as_bytes() != last);
        let outer = keys[..keys.len() - own_keys.len()].iter().map(|key| as_text(key).to_owned());
        let all = outer.chain(own_keys).collect();
        Some(Self { rank: (how, keys.len(), is_other_case), keys: all, line })
    }

    fn has_keys(&self, keys: &[String]) -> bool {
        keys.len() == self.keys.len()
            && keys.iter().zip(&self.keys).all(|(key, own)| is_named(key.as_bytes(), own))
    }
}

fn has_digit(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

fn has_named_number(line: &[u8], syntax: Syntax) -> bool {
    let mut has_one = false;
    each_field(line, syntax, false, |field| has_one |= has_digit(field.value));
    has_one
}
