//! An input of the check, and how it is written.

use std::path::Path;
use std::{fs, io};

use crate::budget::{self, Kernel};
use crate::shapes::{Bar, JOB, Shape};

#[derive(Clone)]
pub struct Input {
    pub shape: Shape,
    /// The command's arguments, separated by spaces.
    pub job: String,
    odd_rows: Option<OddRows>,
    footer: &'static str,
    /// By how many percent it is known to miss its class's budget. It may cost no more than that.
    excess: u64,
}

/// Rows that need the table's rules. One replaces every `period`th row.
#[derive(Clone, Copy)]
struct OddRows {
    period: u64,
    row: fn(&Bar) -> String,
}

/// What a file holds between its header and its footer.
#[derive(Default)]
pub struct Contents {
    pub bytes: u64,
    pub rows: u64,
    /// The instructions allowed, in the order of `Kernel::BOTH`.
    pub budgets: [u64; 2],
}

impl From<Shape> for Input {
    fn from(shape: Shape) -> Self {
        Self { shape, job: JOB.into(), odd_rows: None, footer: "", excess: 0 }
    }
}

impl Input {
    pub fn with_job(self, job: &str) -> Self {
        Self { job: job.into(), ..self }
    }

    pub fn with_options(self, options: &str) -> Self {
        Self { job: format!("{} {options}", self.job), ..self }
    }

    pub fn with_odd_rows(self, period: u64, row: fn(&Bar) -> String) -> Self {
        Self { odd_rows: Some(OddRows { period, row }), ..self }
    }

    pub fn with_footer(self, footer: &'static str) -> Self {
        Self { footer, ..self }
    }

    pub fn with_excess(self, excess: u64) -> Self {
        Self { excess, ..self }
    }

    /// Writes whole rows until they fill `bytes`.
    pub fn write(&self, path: &Path, bytes: u64) -> io::Result<Contents> {
        let (mut text, mut contents) = (String::from(self.shape.header), Contents::default());
        for bar in Bar::series() {
            let odd_rows = self.odd_rows.filter(|odd| (bar.index + 1) % odd.period == 0);
            let row = odd_rows.map_or(self.shape.row, |odd| odd.row)(&bar);
            let len = row.len() as u64;
            text += &row;
            contents.bytes += len;
            contents.rows += 1;
            for (budget, kernel) in contents.budgets.iter_mut().zip(Kernel::BOTH) {
                *budget += match odd_rows {
                    Some(_) => budget::odd_row(len),
                    None => budget::ordinary_row(kernel, self.shape.class, len),
                };
            }
            if contents.bytes >= bytes {
                break;
            }
        }
        contents.budgets = contents.budgets.map(|budget| budget * (100 + self.excess) / 100);
        fs::write(path, text + self.footer)?;
        Ok(contents)
    }
}
