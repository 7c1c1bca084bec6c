//! Takes bytes in any encoding, and gives them as UTF-8. This is the one place where that happens.
//!
//! ASCII is the same in every encoding but UTF-16, which starts with a byte order mark. So the choice
//! waits for the first byte outside ASCII, however late. It rests on the rest of that byte's line alone,
//! so it does not depend on how the bytes arrive.

use std::io::{self, Cursor, Read};
use std::mem::{replace, take};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::kernel::choice::vectorised;

/// No more of a line than this is waited for.
const MAX_JUDGED: usize = 1024;
/// The detector leans towards a country's encoding. Without a Western one it misreads `£` and `µ`.
const COUNTRY: &[u8] = b"uk";

pub(super) struct Decoder {
    source: Box<dyn Read>,
    encoding: Option<&'static Encoding>,
    /// Until the encoding is chosen: the latest byte given out, and those held back after it.
    latest: Option<u8>,
    held: Vec<u8>,
    /// Whether bytes outside ASCII may come after the start. Looking for them costs time.
    pub expects_text: bool,
}

impl Decoder {
    pub fn new(source: impl Read + 'static) -> Self {
        let source = Box::new(source);
        Self { source, encoding: None, latest: None, held: Vec::new(), expects_text: true }
    }

    /// Whether the next bytes pass unchanged, so that threads may read them from the file instead.
    pub fn passes(&self, are_ascii: bool) -> bool {
        self.encoding.map_or(are_ascii, |encoding| encoding == UTF_8)
    }

    /// Goes on further down, after bytes that [`Self::passes`].
    pub fn resume(&mut self, source: impl Read + 'static) {
        (self.source, self.latest) = (Box::new(source), Some(b'\n'));
    }

    fn choose_encoding(&mut self) -> io::Result<()> {
        let (mut held, mut source) =
            (take(&mut self.held), replace(&mut self.source, Box::new(io::empty())));
        let line_end = |held: &[u8]| memchr::memchr2(b'\r', b'\n', held);
        let mut has_ended = false;
        while !has_ended && held.len() < MAX_JUDGED && line_end(&held).is_none() {
            has_ended = source.by_ref().take(1).read_to_end(&mut held)? == 0;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(self.latest.as_slice(), false);
        let judged_len = line_end(&held).map_or(held.len(), |end| end + 1).min(MAX_JUDGED);
        detector.feed(&held[..judged_len], has_ended);
        let marked = Encoding::for_bom(&held).filter(|_| self.latest.is_none());
        let encoding =
            marked.map_or_else(|| detector.guess(Some(COUNTRY), Utf8Detection::Allow), |it| it.0);
        // A terminal would wait for a second Ctrl-D if it were read again.
        let bytes = Cursor::new(held).chain(source.take(if has_ended { 0 } else { u64::MAX }));
        self.encoding = Some(encoding);
        self.source = if encoding == UTF_8 {
            Box::new(bytes)
        } else {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
        };
        Ok(())
    }
}

impl Read for Decoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.held.is_empty() {
            self.choose_encoding()?;
        }
        let len = self.source.read(buffer)?;
        if !self.expects_text && buffer[..len].first().is_some_and(u8::is_ascii) {
            self.encoding.get_or_insert(UTF_8);
        }
        if self.encoding.is_some() || len == 0 {
            return Ok(len);
        }
        let new = &buffer[..len];
        let ascii = if is_ascii(new) { len } else { Encoding::ascii_valid_up_to(new) };
        self.held.extend(&new[ascii..]);
        self.latest = new[..ascii].last().copied().or(self.latest);
        if ascii > 0 { Ok(ascii) } else { self.read(buffer) }
    }
}

/// With the widest vectors, since every byte of most tables goes through it.
pub(super) fn is_ascii(bytes: &[u8]) -> bool {
    vectorised(
        #[inline(always)]
        || bytes.iter().fold(0, |bits, byte| bits | byte).is_ascii(),
    )
}
