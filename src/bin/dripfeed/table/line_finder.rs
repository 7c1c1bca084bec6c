//! Finds the lines of a span by reading the file again, which keeps memory constant.

use anyhow::{Context, Result};

use super::layout::Layout;
use super::remarks::Remarks;
use super::rows::Rows;
use super::values::Values;
use crate::args::Solve;
use crate::input::Input;
use crate::regular_file::RegularFile;

pub struct LineFinder {
    file: RegularFile,
    layout: Layout,
    is_reversed: bool,
    /// From one running result to the next, each end of a span only moves forward. So a reader for
    /// each end finds all their lines in one pass; for a single result, one serves both ends.
    cursors: [Option<Cursor>; 2],
    has_running_results: bool,
}

struct Cursor {
    values: Values,
    /// The position, from 1, and the line of the last value read.
    position: u64,
    line: u64,
}

impl LineFinder {
    pub fn new(file: RegularFile, layout: Layout, args: &Solve) -> Self {
        Self {
            file,
            layout,
            is_reversed: args.table.reverse,
            cursors: [None, None],
            has_running_results: args.every.is_some(),
        }
    }

    /// The lines of two positions, counted from 1, in a series of `count` values.
    pub fn lines(&mut self, [from, to]: [u64; 2], count: u64) -> Result<[u64; 2]> {
        if self.is_reversed {
            let to_line = self.line_of(0, count + 1 - to)?;
            return Ok([self.line_of(0, count + 1 - from)?, to_line]);
        }
        Ok([self.line_of(0, from)?, self.line_of(self.has_running_results.into(), to)?])
    }

    fn line_of(&mut self, cursor: usize, position: u64) -> Result<u64> {
        let cursor = match &mut self.cursors[cursor] {
            Some(cursor) => cursor,
            unopened => {
                let rows = Rows::new(Input::reread(&self.file)?);
                let values = Values::new(rows, self.layout.clone(), Remarks::default());
                unopened.insert(Cursor { values, position: 0, line: 0 })
            }
        };
        debug_assert!(cursor.position <= position);
        while cursor.position < position {
            cursor.line =
                cursor.values.next()?.context("the file changed while it was being read")?.line;
            cursor.position += 1;
        }
        Ok(cursor.line)
    }
}
