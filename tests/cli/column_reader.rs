//! The library's column reader and the command give a cell the same value.

use dripfeed::{ColumnReader, Machine, Uspon};
use fastrand::Rng;

use crate::run::piped;

const GAPS: [&str; 12] =
    ["", "NA", "n/a", "#N/A", "NULL", "NaN", "-nan", "+nan", "-nan(ind)", ".", "---", "*"];
const BAD: [&str; 8] = ["1e", "1e+", "e5", "1e1e1", "inf", "-*", "0e5001", "1e-5001"];

/// Its digits are mostly those that make ties and carries.
fn number(rng: &mut Rng) -> String {
    let mut digits = |most| -> String {
        (0..rng.usize(1..=most)).map(|_| char::from(rng.choice(*b"0005599127").unwrap())).collect()
    };
    let (whole, fraction) = (digits(12), digits(25));
    let exponent = [format!("e{:+03}", rng.i32(-25..9)), format!("E{}", rng.i32(-9..9)), "".into()];
    let sign = rng.choice(["", "-", "+"]).unwrap();
    format!("{sign}{whole}.{fraction}{}", rng.choice(exponent).unwrap())
}

#[test]
fn a_cell_has_one_value() {
    let mut rng = Rng::with_seed(1);
    let numbers: Vec<_> = (0..150).map(|_| number(&mut rng)).collect();
    for cell in GAPS.into_iter().chain(BAD).chain(numbers.iter().map(String::as_str)) {
        let (decimals, has_comma) = (rng.u32(0..=12), rng.bool() && cell != ".");
        let (delimiter, name) = rng.choice([(";", ";"), ("   ", "space")]).unwrap();
        let mark = if has_comma { "," } else { "." };
        let cell = if cell.is_empty() { "\"\"".into() } else { cell.replace('.', mark) };
        // Between zeros, the largest climb is the cell's size, and its span shows the sign.
        let rows = ["v", "0", "0", "0", &cell, "0", "0"];
        let table: String = rows.map(|cell| format!("a{delimiter}{cell}\n")).concat();

        let mut reader = ColumnReader::new(b';', 2, 1, decimals).unwrap().skip_missing();
        reader = if has_comma { reader.decimal_comma() } else { reader };
        reader = if name == "space" { reader.aligned() } else { reader };
        let mut climb = Uspon::new();
        let result = reader.feed(table.as_bytes(), &mut climb).result;

        let layout = format!("--column v --delimiter {name} --decimal-mark {mark}");
        let ran = piped(&format!("uspon {layout} --decimals {decimals} --as-is --json"), &table);
        assert_eq!(ran.status, Some(result.is_err().into()), "{cell}: {result:?}, {ran:?}");
        if result.is_ok() {
            let (answer, unit) = (climb.answer().unwrap(), 10_u64.pow(decimals));
            let (whole, fraction, width) =
                (answer.value / unit, answer.value % unit, decimals as usize);
            let size = format!("{whole}.{fraction:0width$}");
            let size = size.trim_end_matches('0').trim_end_matches('.');
            let mut expected = format!("\"answer\":{size},\"count\":{}", climb.count());
            if answer.value > 0 {
                expected += &format!(",\"from\":{}", answer.start + 1);
            }
            assert!(ran.stdout.contains(&expected), "{cell}: not {expected} in {ran:?}");
        }
    }
}
