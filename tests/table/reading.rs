//! Reads a small table in one piece.

use dripfeed::cli::table::{Cause, Concern, Layout, Options, Sampler, Sampling, Scanner, Topic};

/// The layout, and what the sampler leaves of the text.
fn sample(text: &[u8], options: Options) -> Result<(Layout, Vec<u8>), Cause> {
    let (mut sampler, mut text) = (Sampler::new(options), text.to_vec());
    loop {
        match sampler.advance(&text, true).map_err(|fault| fault.cause)? {
            Sampling::Done(layout) => return Ok((*layout, text)),
            Sampling::Discard(bytes) => drop(text.drain(bytes)),
            Sampling::NeedsMore => panic!("the text is whole"),
        }
    }
}

pub fn layout(text: impl AsRef<[u8]>, options: Options) -> Result<Layout, Cause> {
    Ok(sample(text.as_ref(), options)?.0)
}

/// What the rules find doubtful in the rows.
pub fn concerns(text: &[u8], options: Options) -> Result<Vec<Concern>, Cause> {
    let (layout, text) = sample(text, options)?;
    let (mut scanner, mut doubts) = (Scanner::new(&layout), Vec::new());
    let scanned = scanner.scan(&text, true, &mut |batch| doubts.extend_from_slice(&batch.doubts));
    scanned.map_err(|fault| fault.cause)?;
    Ok(doubts.into_iter().map(|doubt| doubt.concern).collect())
}

/// The values, and the topics of the notes.
pub fn read(text: impl AsRef<[u8]>, options: Options) -> Result<(Vec<i64>, Vec<Topic>), Cause> {
    let (layout, text) = sample(text.as_ref(), options)?;
    let (mut scanner, mut values) = (Scanner::new(&layout), Vec::new());
    let scanned = scanner.scan(&text, true, &mut |batch| values.extend(&batch.values));
    scanned.map_err(|fault| fault.cause)?;
    let remarks = layout.remarks.into_iter().chain(scanner.tally.remarks);
    Ok((values, remarks.map(|remark| remark.topic).collect()))
}
