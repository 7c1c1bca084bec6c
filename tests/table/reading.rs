//! Reads a small table in one piece.

use dripfeed::cli::table::{Cause, Concern, Layout, Options, Sampler, Sampling, Scanner, Topic};

pub fn layout(text: impl AsRef<[u8]>, options: Options) -> Result<Layout, Cause> {
    match Sampler::new(options).advance(text.as_ref(), true).map_err(|fault| fault.cause)? {
        Sampling::Done(layout) => Ok(*layout),
        _ => panic!("the text is whole, and has nothing to discard"),
    }
}

/// What the rules find doubtful in the rows.
pub fn concerns(text: &[u8], options: Options) -> Result<Vec<Concern>, Cause> {
    let (mut scanner, mut doubts) = (Scanner::new(&layout(text, options)?), Vec::new());
    let scanned = scanner.scan(text, true, &mut |batch| doubts.extend_from_slice(&batch.doubts));
    scanned.map_err(|fault| fault.cause)?;
    Ok(doubts.into_iter().map(|doubt| doubt.concern).collect())
}

/// The values, and the topics of the notes.
pub fn read(text: impl AsRef<[u8]>, options: Options) -> Result<(Vec<i64>, Vec<Topic>), Cause> {
    let layout = layout(&text, options)?;
    let (mut scanner, mut values) = (Scanner::new(&layout), Vec::new());
    let scanned = scanner.scan(text.as_ref(), true, &mut |batch| values.extend(&batch.values));
    scanned.map_err(|fault| fault.cause)?;
    let remarks = layout.remarks.into_iter().chain(scanner.tally.remarks);
    Ok((values, remarks.map(|remark| remark.topic).collect()))
}
