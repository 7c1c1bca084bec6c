//! The fast form of [`Path::find`]: takes an indexed batch, and gives the value in each of its lines.
//!
//! It searches the batch for the name, and counts the braces before each place to know how deep that
//! lies. A doubtful line, such as one that has the name twice, is read again by the definition.

use std::ops::Range;

use super::Path;
use super::key::Key;
use super::words::{is_in_name, number_after, value_after};
use crate::kernel::choice::vectorised;
use crate::kernel::steps::{Bitmap, CASE_BIT, Cells, Index, MAX_DISTANCE, RowSet, Syntax};

/// The braces are counted anew for each place that has the name, so a limit keeps a line's cost linear.
const MAX_BRACES: usize = 64;

impl Path {
    /// Gives each line's value as its cell, which is empty if it lacks the name. Returns the lines that are
    /// bad rows, and whether a word may follow any value. It overwrites `places`.
    pub fn find_in_lines(
        &self,
        text: &[u8],
        index: &Index,
        places: &mut Bitmap,
        cells: &mut Cells,
    ) -> (RowSet, bool) {
        let mut has_words = false;
        let (mut doubtful, mut bad) = (RowSet::below(index.rows()), RowSet::EMPTY);
        cells.fill(index.rows(), |_| 0..0);
        // A name outside ASCII has too many encodings and cases to search for.
        if let Some((name, outer)) = self.keys.split_last()
            && let Some(word) = name.ascii()
        {
            doubtful = RowSet::EMPTY;
            self.mark_places(word, text, index, places);
            let search = NameSearch { path: self, name, outer, text, index };
            vectorised(
                #[inline(always)]
                || match outer {
                    // Most names lie in no inner object, which makes for a much shorter loop.
                    [] => NameSearch { outer: &[], ..search }.find_separators(
                        places,
                        cells,
                        &mut doubtful,
                    ),
                    _ => search.find_separators(places, cells, &mut doubtful),
                },
            );
            vectorised(
                #[inline(always)]
                || search.find_values(cells, &mut doubtful, &mut has_words),
            );
            if self.short_name.is_some() {
                doubtful = doubtful
                    | RowSet::below(index.rows()).filter(|row| cells.range(row).is_empty());
            }
        }
        for row in doubtful.iter(0..index.rows()) {
            has_words = true;
            let line = index.row(text, row);
            let value = self.locate(&text[line.clone()]);
            bad.insert_if(value.is_err(), row);
            cells.set(
                row,
                value.ok().flatten().map_or(0..0, |it| line.start + it.start..line.start + it.end),
            );
        }
        (bad, has_words)
    }

    /// Two of the name's bytes mark where it may start, in either case. So does an escape that the
    /// index does not know: in JSON one that may hide a letter, and elsewhere one of a quote.
    fn mark_places(&self, name: &[u8], text: &[u8], index: &Index, places: &mut Bitmap) {
        let distance = MAX_DISTANCE.min(name.len() - 1);
        let (first, last) = (name[0], name[distance]);
        if memchr::memchr(b'\\', &text[..index.row_start(index.rows())]).is_none() {
            return index.search(
                text,
                [0, distance],
                places,
                #[inline(always)]
                move |[a, b]| (a ^ first | b ^ last) & !CASE_BIT,
            );
        }
        let escaped = if self.syntax == (Syntax::Pairs { is_json: true }) { b'u' } else { b'"' };
        index.search(
            text,
            [0, 1, distance],
            places,
            #[inline(always)]
            move |[a, b, c]| ((a ^ first | c ^ last) & !CASE_BIT).min(a ^ b'\\' | b ^ escaped),
        );
    }
}

/// What stands at a place that the search has marked.
enum Hit {
    /// The name, on its path. This is where its separator lies.
    Name(usize),
    Other,
    /// The definition must decide.
    Unsure,
}

/// A batch's lines, and what to find in them.
#[derive(Clone, Copy)]
struct NameSearch<'a> {
    path: &'a Path,
    /// The value's own key, and those of the objects around it.
    name: &'a Key,
    outer: &'a [Key],
    text: &'a [u8],
    index: &'a Index,
}

impl NameSearch<'_> {
    /// Gives the `=` or `:` after the name as the cell of each line that has it.
    #[inline(always)]
    fn find_separators(self, places: &Bitmap, cells: &mut Cells, doubtful: &mut RowSet) {
        let mut at = places.next_from(0);
        for (row, &[start, end]) in self.index.row_starts().array_windows().enumerate() {
            let mut cell = 0..0;
            while at < end.into() {
                let hit = match self.text[at] {
                    b'\\' => Self::hit_of_escape(&self.text[at..]),
                    _ => self.hit_ending_at(start.into()..end.into(), at + self.name.len()),
                };
                match hit {
                    Hit::Other => {}
                    Hit::Name(separator) if cell.end == 0 => cell = separator..separator + 1,
                    _ => {
                        doubtful.insert(row);
                        at = places.next_from(end.into());
                        break;
                    }
                }
                at = places.next_from(at + 1);
            }
            cells.set(row, cell);
        }
    }

    /// An escape of a character outside ASCII cannot be a part of the name.
    #[cold]
    fn hit_of_escape(text: &[u8]) -> Hit {
        match text[1..] {
            [b'"', ..] | [b'u', b'0', b'0', b'2'..=b'7', ..] => Hit::Unsure,
            _ => Hit::Other,
        }
    }

    /// `at` is where the name would end, within `line`.
    #[inline(always)]
    fn hit_ending_at(self, line: Range<usize>, at: usize) -> Hit {
        let text = self.text;
        let Some(&[next, after_next]) = text.get(at..at + 2).filter(|_| at < line.end) else {
            return Hit::Other;
        };
        let separator = match [next, after_next] {
            [b':' | b'=', _] => at,
            [b'"', b':' | b'='] => at + 1,
            [b' ', b':' | b'='] => return self.hit_before(line.start, at + 1, 1),
            [b'\r' | b'\n', _] | [b'"', b',' | b'}'] => return Hit::Other,
            _ if is_in_name(next) => return Hit::Other,
            // A unit, more padding or a colour code may stand between a name and its separator.
            _ if self.name.has_bytes_at_end(&text[..at]) => return Hit::Unsure,
            _ => return Hit::Other,
        };
        self.hit_before(line.start, separator, 0)
    }

    /// Judges the text from the line's `start` to a separator. That text ends with `padding` spaces.
    #[inline(always)]
    fn hit_before(self, start: usize, separator: usize, padding: usize) -> Hit {
        let before = &self.text[start..separator];
        if self.index.strings.contains(separator)
            || !self.name.stands_at_end(
                before,
                padding,
                self.text[separator],
                self.path.levels_in_any_case,
            )
        {
            return Hit::Other;
        }
        match self.is_on_path(start, separator) {
            Some(true) => Hit::Name(separator),
            Some(false) => Hit::Other,
            None => Hit::Unsure,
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
                            - usize::from(!key.stands_at_end(
                                name,
                                0,
                                self.text[start + name.len()],
                                self.path.levels_in_any_case,
                            ));
                    }
                    braces += 1;
                }
                b'}' => braces = braces.saturating_sub(1),
                _ if self.path.syntax.opens_quote(&self.text[start..at]) => return None,
                _ => {}
            }
            at = self.index.boundaries.next_from(at + 1);
        }
        None
    }

    /// Replaces each separator by the value after it.
    #[inline(always)]
    fn find_values(self, cells: &mut Cells, doubtful: &mut RowSet, has_words: &mut bool) {
        let Self { path, text, index, .. } = self;
        let is_json = path.syntax == Syntax::Pairs { is_json: true };
        cells.narrow(
            #[inline(always)]
            |row, separator| {
                if separator.is_empty() {
                    return separator;
                }
                if let Some(number) = number_after(text, separator.end, !is_json) {
                    return number;
                }
                *has_words = true;
                let line_end = index.row(text, row).end;
                let value = value_after(&text[..line_end], separator.end);
                // In an open object, a value that ends the line may have been cut off.
                doubtful.insert_if(is_json && value.end == line_end, row);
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
