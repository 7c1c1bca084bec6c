//! The fast form of [`Path::find`]: takes an indexed batch, and gives the value in each of its lines.
//!
//! It searches the batch for the name, and counts the braces before each place to know how deep that
//! lies. A doubtful line, such as one that has the name twice, is read again by the definition.

use std::ops::Range;

use super::Path;
use super::key::Key;
use super::words::{is_in_name, number_after, value_after};
use crate::steps::{Bitmap, Cells, Index, RowSet, Syntax, with_cpu_features};

/// The braces are counted anew for each place that has the name, so a limit keeps a line's cost linear.
const MAX_BRACES: usize = 64;

impl Path {
    /// Gives each line's value as its cell, which is empty if it lacks the name. Returns the lines that are
    /// bad rows. It overwrites `places`.
    pub fn find_in_lines(
        &self,
        text: &[u8],
        index: &Index,
        places: &mut Bitmap,
        cells: &mut Cells,
    ) -> RowSet {
        let (mut doubtful, mut bad) = (RowSet::below(index.rows()), RowSet::default());
        cells.fill(index.rows(), |_| 0..0);
        // A name outside ASCII has too many encodings and cases to search for.
        if let Some((name, outer)) = self.keys.split_last()
            && let Some(word) = name.ascii()
        {
            doubtful = RowSet::default();
            index.search(text, word, places);
            let batch = Lines { path: self, name, name_len: word.len(), outer, text, index };
            with_cpu_features(
                #[inline(always)]
                || match outer {
                    // Most names lie in no inner object, which makes for a much shorter loop.
                    [] => {
                        Lines { outer: &[], ..batch }.find_separators(places, cells, &mut doubtful)
                    }
                    _ => batch.find_separators(places, cells, &mut doubtful),
                },
            );
            with_cpu_features(
                #[inline(always)]
                || batch.find_values(cells, &mut doubtful),
            );
        }
        for row in doubtful.iter(0..index.rows()) {
            let line = index.row_start(row)..line_end(text, index, row);
            let value = self.locate(&text[line.clone()]);
            bad.insert_if(value.is_err(), row);
            cells.set(
                row,
                value.ok().flatten().map_or(0..0, |it| line.start + it.start..line.start + it.end),
            );
        }
        bad
    }
}

#[inline(always)]
fn line_end(text: &[u8], index: &Index, row: usize) -> usize {
    let next = index.row_start(row + 1);
    next - 1 - usize::from(text[..next].ends_with(b"\r\n"))
}

/// What stands at a place that the search has marked.
enum Place {
    /// The name, on its path. This is where its separator lies.
    Name(usize),
    Other,
    /// The definition must decide.
    Unsure,
}

/// A batch's lines, and what to find in them.
#[derive(Clone, Copy)]
struct Lines<'a> {
    path: &'a Path,
    /// The value's own key, and those of the objects around it.
    name: &'a Key,
    outer: &'a [Key],
    name_len: usize,
    text: &'a [u8],
    index: &'a Index,
}

impl Lines<'_> {
    /// Gives the `=` or `:` after the name as the cell of each line that has it.
    #[inline(always)]
    fn find_separators(self, places: &Bitmap, cells: &mut Cells, doubtful: &mut RowSet) {
        let mut at = places.next_from(0);
        for (row, &[start, end]) in self.index.row_starts().array_windows().enumerate() {
            let mut cell = 0..0;
            while at < end.into() {
                match self.place_ending_at(start.into()..end.into(), at + self.name_len) {
                    Place::Other => {}
                    Place::Name(separator) if cell.end == 0 => cell = separator..separator + 1,
                    _ => {
                        doubtful.insert(row);
                        at = usize::from(end) - 1;
                    }
                }
                at = places.next_from(at + 1);
            }
            cells.set(row, cell);
        }
    }

    /// `at` is where the name would end, within `line`.
    #[inline(always)]
    fn place_ending_at(self, line: Range<usize>, at: usize) -> Place {
        let Some(text) = self.text.get(..line.end) else { return Place::Unsure };
        let separator = match *text.get(at..).unwrap_or_default() {
            [b':' | b'=', ..] => at,
            [b'"', b':' | b'=', ..] => at + 1,
            [] | [b'\r' | b'\n', ..] | [b'"', b',' | b'}', ..] => return Place::Other,
            [next, ..] if is_in_name(next) => return Place::Other,
            // A unit, padding or a colour code may stand between a name and its separator.
            _ if self.name.has_bytes_at_end(&self.text[..at]) => return Place::Unsure,
            _ => return Place::Other,
        };
        if self.index.strings.contains(separator)
            || !self.name.stands_at_end(&text[line.start..separator], self.path.levels_in_any_case)
        {
            return Place::Other;
        }
        match self.is_on_path(line.start, separator) {
            Some(true) => Place::Name(separator),
            Some(false) => Place::Other,
            None => Place::Unsure,
        }
    }

    /// Whether the objects that are open at `end` are those of the path, or `None` if unsure.
    #[inline(always)]
    fn is_on_path(self, start: usize, end: usize) -> Option<bool> {
        // `reach` is the depth down to which the enclosing objects lie on the path.
        let mut braces = usize::from(self.text[start] == b'{');
        let (mut reach, mut at) = (0, self.index.boundaries.next_from(start + braces));
        for _ in 0..MAX_BRACES {
            if at >= end {
                return Some(
                    braces.saturating_sub(1) == self.outer.len() && reach == self.outer.len(),
                );
            }
            match self.text[at] {
                b'{' => {
                    if let Some(key) =
                        self.outer.get(braces.wrapping_sub(1)).filter(|_| braces <= reach + 1)
                        && let Some(name) = key_of_object(&self.text[start..at])?
                    {
                        reach = braces
                            - usize::from(!key.stands_at_end(name, self.path.levels_in_any_case));
                    }
                    braces += 1;
                }
                b'}' => braces = braces.saturating_sub(1),
                _ => (!self.path.syntax.opens_quote(&self.text[start..at])).then_some(())?,
            }
            at = self.index.boundaries.next_from(at + 1);
        }
        None
    }

    /// Replaces each separator by the value after it.
    #[inline(always)]
    fn find_values(self, cells: &mut Cells, doubtful: &mut RowSet) {
        let Self { path, text, index, .. } = self;
        let is_json = path.syntax == Syntax::Pairs { is_json: true };
        cells.narrow(
            #[inline(always)]
            |row, separator| {
                if separator.is_empty() {
                    return separator;
                }
                let value = number_after(text, separator.end).unwrap_or_else(|| {
                    value_after(&text[..line_end(text, index, row)], separator.end)
                });
                // In an open object, a value that ends the line may have been cut off.
                if is_json && matches!(text[value.end], b'\r' | b'\n') {
                    doubtful.insert(row);
                }
                value
            },
        );
    }
}

/// Takes the text before an inner object, and gives it up to the end of that object's key. That is
/// `Some(None)` for a later object of an array, which shares the first one's key, and `None` if unsure.
#[inline(always)]
fn key_of_object(before: &[u8]) -> Option<Option<&[u8]>> {
    match before {
        [name @ .., b':', b' '] | [name @ .., b':' | b'='] => Some(Some(name)),
        [name @ .., b':', b' ', b'['] | [name @ .., b':', b'['] => Some(Some(name)),
        [.., b'}', b','] | [.., b'}', b',', b' '] => Some(None),
        _ => None,
    }
}
