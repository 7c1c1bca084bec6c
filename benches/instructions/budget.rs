//! How many instructions a row may cost.

use crate::shapes::Class;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    Avx2,
    Portable,
}

impl Kernel {
    pub const BOTH: [Self; 2] = [Self::Avx2, Self::Portable];

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }
}

/// The budget for an ordinary row.
pub fn ordinary_row(kernel: Kernel, class: Class, bytes: u64) -> u64 {
    match (kernel, class) {
        (Kernel::Avx2, Class::Plain) => 3 * bytes + 80,
        (Kernel::Avx2, Class::Other) => 3 * bytes + 300,
        (Kernel::Avx2, Class::List) => 4 * bytes + 20,
        (Kernel::Portable, Class::List) => 14 * bytes + 50,
        (Kernel::Portable, Class::Plain) => 10 * bytes + 150,
        (Kernel::Portable, Class::Other) => 10 * bytes + 400,
    }
}

/// The budget for a row that needs the table's rules, such as a comment or a bad row.
pub fn odd_row(bytes: u64) -> u64 {
    30 * bytes + 3000
}
