//! One series in many dialects: each gives that series' answer, or a refusal that names the flag
//! which will.

use dripfeed::{Machine, Pismo, Prices, Uspon};
use fastrand::Rng;
use proptest::prelude::*;

use crate::dialect::{Dialect, Form, pick};
use crate::run::{Ran, piped, utf16};
use crate::support::seeded;

pub struct Trial {
    pub dialect: Dialect,
    pub table: String,
    pub bytes: Vec<u8>,
    pub arguments: String,
    /// How the JSON must go on after the problem's name.
    expected: String,
}

impl Trial {
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let dialect = Dialect::random(&mut rng);
        let size = 10_i64.pow(rng.u32(1..=8));
        let lowest = pick(&mut rng, &[-size, 0, size / 2]);
        let len = pick(&mut rng, &[2, 5, 30, 100]).max(dialect.metadata + 2);
        let series: Vec<i64> = (0..len).map(|_| rng.i64(lowest..=size)).collect();
        let (problem, answer) = match rng.u8(0..3) {
            0 => ("uspon", Uspon::from_iter(&series).answer()),
            1 => ("metoxes2 --prices", Prices::from_iter(&series).answer()),
            _ => ("pismo", Pismo::from_iter(&series).answer()),
        };
        let (answer, unit) = (answer.unwrap(), 10_u64.pow(dialect.decimals as u32));
        let value = format!(
            "{}.{:0width$}",
            answer.value / unit,
            answer.value % unit,
            width = dialect.decimals
        );
        let span = match answer.len {
            0 => r#""from":null,"to":null"#.into(),
            _ => format!(r#""from":{},"to":{}"#, answer.start + 1, answer.start + answer.len),
        };
        let expected = format!(
            r#""answer":{},"count":{len},{span}"#,
            value.trim_end_matches('0').trim_end_matches('.')
        );
        let table = dialect.table(&series, &mut rng);
        let encodings = [
            table.clone().into_bytes(),
            format!("\u{FEFF}{table}").into_bytes(),
            utf16(&table, u16::to_le_bytes),
        ];
        let arguments = format!("{problem} --json {}", dialect.flags());
        Self { dialect, table, bytes: rng.choice(encodings).unwrap(), arguments, expected }
    }

    pub fn is_right(&self, ran: &Ran) -> bool {
        ran.stdout.split_once(&self.expected).is_some_and(|(_, rest)| rest.starts_with([',', '}']))
    }

    /// The only tables that may give another number. Each does so with a remark that names the cure.
    fn is_exception(&self, ran: &Ran) -> bool {
        let Dialect { form, has_header, titles, .. } = self.dialect;
        // With no header, a title passes for one, and settles what `12,5` or `1 200` is.
        let title_decides =
            !has_header && !titles.is_empty() && ran.stderr.contains("judging by the row above");
        title_decides && form != Form::Cells(";")
    }
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn no_dialect_gives_another_number(seed: u64) {
        let trial = Trial::random(seed);
        let mut arguments = trial.arguments.clone();
        loop {
            let ran = piped(&arguments, &trial.bytes);
            if trial.is_right(&ran) {
                break;
            }
            let Trial { dialect, table, expected, .. } = &trial;
            let story = format!("{dialect:?}\n{table}\n{arguments}\n{ran:?}\nexpected {expected}");
            prop_assert!(ran.status == Some(1) || trial.is_exception(&ran), "another number: {story}");
            // Following the message's advice must lead to the answer.
            let is_advised = |flag: &String| ran.stderr.contains(flag.split(' ').next().unwrap()) && !arguments.contains(flag);
            // By chance, the last of a few small values may be the sum of the others, or a price may be 0.
            let as_is = ["the sum of those before it", "a common code"].iter().any(|cause| ran.stderr.contains(cause)).then(|| "--as-is".into());
            let advice: Vec<String> = dialect.true_flags().into_iter().chain(as_is).filter(is_advised).collect();
            prop_assert!(!advice.is_empty(), "no advice: {story}");
            arguments = format!("{arguments} {}", advice.join(" "));
        }
    }
}
