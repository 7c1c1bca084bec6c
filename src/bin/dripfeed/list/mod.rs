//! Reads a list of integers with the core's parser.

mod checks;
mod fault;
mod threads;

use anyhow::{Context, Result};
use dripfeed::{Machine, ParseErrorKind, Parser};

use crate::args::{ListOptions, Solve};
use crate::input::{Input, READ_SIZE, read_some};
use crate::problem::Problem;
use crate::report::Report;
use crate::series::{ChangeOverflow, Series};
use checks::Opening;
use fault::Fault;

/// Enough for the parser's full speed.
const BATCH: usize = 8192;

struct List<'a, 'b, M> {
    parser: Parser,
    series: Series<M>,
    opening: Opening,
    batch: Vec<i64>,
    report: &'a mut Report<'b>,
}

pub fn solve<M: Machine>(mut input: Input, args: &Solve, report: &mut Report) -> Result<()> {
    let (options, problem) = (&args.list, report.problem);
    let mut list = List {
        parser: new_parser(options, problem, !options.no_count),
        series: Series::<M>::new(args),
        opening: Opening::new(options.no_count),
        batch: vec![0; BATCH],
        report,
    };
    let mut splittable = input.file.take().filter(|_| !input.is_utf16 && list.series.is_plain());
    let (mut buffer, mut offset) = (vec![0; READ_SIZE], 0);
    loop {
        let len = read_some(&mut input.reader, &mut buffer).with_context(|| input.name.clone())?;
        if len == 0 {
            list.finish()?;
            break;
        }
        offset += len as u64;
        list.take(&buffer[..len])?;
        list.opening.see(&buffer[..len], &input.name);

        // Threads start once the count is behind us, so that every piece is values alone.
        if let Some(file) = splittable.take_if(|_| list.opening.is_complete())
            && let Some(plan) = threads::Plan::new(file, offset, options.threads)
        {
            let later_parser = new_parser(options, problem, false);
            let rest = plan
                .run(&list.parser, &later_parser, &mut buffer)
                .map_err(|fault| list.explain(fault))?;
            list.series.machine.merge(&rest)?;
            break;
        }
    }
    let List { parser, series, mut opening, report, .. } = list;
    let strict = options.strict.then_some(problem);
    opening
        .check(parser.declared_count(), series.count(), strict, &input.name)
        .context(input.name)?;
    report.finish(&series)
}

fn new_parser(options: &ListOptions, problem: Problem, reads_count: bool) -> Parser {
    let mut parser = if reads_count { Parser::counted() } else { Parser::uncounted() };
    if options.commas || !options.no_count {
        parser = parser.with_commas();
    }
    if options.strict { parser.with_range(problem.value_limits()) } else { parser }
}

impl<M: Machine> List<'_, '_, M> {
    fn take(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let progress = if self.series.is_plain() && self.opening.first_value.is_some() {
                self.parser.feed(bytes, &mut self.series.machine)
            } else {
                let mut rewound = self.parser.clone();
                let progress = self.parser.parse(bytes, &mut self.batch[..self.series.room(BATCH)]);
                self.take_batch(progress.written, |index| {
                    // Parsing again up to the value at fault finds its line.
                    let _ = rewound.parse(bytes, &mut vec![0; index + 1]);
                    rewound.line()
                })?;
                progress
            };
            progress.result.map_err(|error| self.explain(error.into()))?;
            bytes = &bytes[progress.consumed..];
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let mut last = None;
        let result = self.parser.finish_parse(&mut last);
        if let Some(value) = last {
            self.batch[0] = value;
            let line = self.parser.line();
            self.take_batch(1, |_| line)?;
        }
        match result {
            // `Opening::check` judges the count, in the same words with and without threads.
            Err(error)
                if !matches!(
                    error.kind(),
                    ParseErrorKind::CountMismatch | ParseErrorKind::MissingCount
                ) =>
            {
                Err(self.explain(error.into()))
            }
            _ => Ok(()),
        }
    }

    fn take_batch(&mut self, len: usize, line_of: impl FnOnce(usize) -> u64) -> Result<()> {
        let values = &mut self.batch[..len];
        self.opening.first_value = self.opening.first_value.or(values.first().copied());
        if let Err(ChangeOverflow(index)) = self.series.take(values) {
            let price = values[index];
            return Err(self.explain(Fault::Change { line: line_of(index), price }));
        }
        self.report.running(&self.series)
    }

    fn explain(&self, fault: Fault) -> anyhow::Error {
        fault.explain(self.report.problem).context(self.report.name.clone())
    }
}
