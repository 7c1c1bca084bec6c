//! Describes how a column's numbers are written.

use crate::kernel::digits::word_at;

/// A sign, digits and a decimal mark are always allowed.
#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    /// A value is the number times 10 to this power, rounded half to even.
    pub decimals: u32,
    /// `None` allows integers only.
    pub mark: Option<u8>,
    /// Allows quotes, spaces and tabs around the number, and the space in `$ 5`.
    pub may_be_wrapped: bool,
    /// As in `1.5e3`.
    pub allows_exponent: bool,
    /// Each of these may stand between groups of three digits.
    pub group_separators: &'a [Affix],
    /// A currency or percent sign that may stand on either side. One like `R$` stands only in front.
    pub symbol: Option<Affix>,
    /// What must follow every number, in two parts if it is too long for one.
    pub unit: [Option<Affix>; 2],
}

impl Spelling<'_> {
    /// `[+-]digits[.digits]`, with any quotes and padding if `may_be_wrapped`.
    pub const fn plain(decimals: u32, may_be_wrapped: bool) -> Self {
        Self {
            decimals,
            mark: Some(b'.'),
            may_be_wrapped,
            allows_exponent: false,
            group_separators: &[],
            symbol: None,
            unit: [None; 2],
        }
    }
}

/// A short text, which is compared as one word.
#[derive(Clone, Copy)]
pub struct Affix {
    bytes: u64,
    mask: u64,
    pub(super) len: usize,
}

impl Affix {
    pub const MAX_LEN: usize = size_of::<u64>();

    /// `None` for an empty text. A text that is too long matches nothing.
    pub const fn new(text: &[u8]) -> Option<Self> {
        let (mut bytes, len) = ([0; Self::MAX_LEN], text.len());
        if len == 0 || len > bytes.len() {
            return if len == 0 { None } else { Some(Self { bytes: 1, mask: 0, len }) };
        }
        bytes.split_at_mut(len).0.copy_from_slice(text);
        Some(Self { bytes: u64::from_le_bytes(bytes), mask: u64::MAX >> (64 - 8 * len), len })
    }

    #[inline(always)]
    pub(super) fn starts_with_letter(&self) -> bool {
        (self.bytes as u8).is_ascii_alphabetic()
    }

    #[inline(always)]
    pub(super) fn is_at(&self, text: &[u8], at: usize) -> bool {
        word_at(text, at).is_some_and(|word| word & self.mask == self.bytes)
    }
}
