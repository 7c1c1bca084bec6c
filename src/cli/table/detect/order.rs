//! Takes the rows of data and their other fields, and gives the clock that dates them, the way in
//! which it runs, and any sign that several series take turns.

use itertools::Itertools;

use super::sheet::SheetRow;
use crate::cli::table::clock::{self, Clock, FORMS, MAX_DATES, SLACK, reading};
use crate::cli::table::dates::{
    Form, Moment, is_date, is_half_of_day, is_month_or_weekday, is_time,
};
use crate::cli::table::doubts::{Concern, Doubt};
use crate::cli::table::field::Field;
use crate::cli::table::named::is_level;
use crate::cli::table::number::{is_key, is_number, is_quantity};
use crate::cli::table::options::Delimiter;
use crate::cli::table::text::{Excerpt, contains_word};

/// Dates and names stand near the start of a row, and each field that is tried costs time.
pub const MAX_FIELDS: usize = 32;
/// More names of series than this would bury the rest of a message.
pub const MAX_NAMES: usize = 8;

/// Under a heading with one of these words, a number such as 2024 is a year.
const YEARS: &str = "year date period season month quarter week datum jahr fecha année año";
/// What looks like dates under these does not say when the row was written.
const NO_TIMES: &str = "version birth born expir maturity";
/// Under these, a number is the name of a series.
const IDS: &str = "station sensor device channel site";

/// A field, and what `--where` calls it: its heading, or else its number.
pub type NamedField = (Excerpt, Field);

#[derive(Default)]
pub struct Order {
    pub clock: Option<Clock>,
    /// `None` if the first rows do not show it.
    pub is_newest_first: Option<bool>,
    pub doubt: Option<Doubt>,
}

/// One way to read one column of dates, and what it makes of the first rows.
struct Course {
    /// Which of a row's dates it reads.
    date: usize,
    form: Form,
    /// `None` if the dates never change.
    descends: Option<bool>,
    is_in_order: bool,
}

/// A table's fields are its first columns other than the `wanted` one.
pub fn of_table(data: &[&SheetRow], header: Option<&SheetRow>, wanted: usize) -> Order {
    let width = data.first().map_or(0, |row| row.width.cells);
    let header =
        header.filter(|it| it.delimiter != Delimiter::Spaces || it.headings().count() == width);
    let named = |index: usize| {
        let heading = header.and_then(|header| header.headings().nth(index));
        let heading =
            heading.filter(|it| !it.iter().all(u8::is_ascii_digit) && !it.contains(&b'='));
        (
            Excerpt::unquoted(heading.unwrap_or((index + 1).to_string().as_bytes())),
            Field::cell(index),
        )
    };
    find(data, &(0..width.min(MAX_FIELDS)).filter(|&at| at != wanted).map(named).collect_vec())
}

/// `fields` are those of the rows, apart from the wanted one.
pub fn find(data: &[&SheetRow], fields: &[NamedField]) -> Order {
    let Some(last) = data.last() else { return Order::default() };
    let (mut dates, mut courses) = (Vec::new(), Vec::new());
    for (at, (name, _)) in fields.iter().enumerate() {
        let date = whole_date(last, fields, at);
        let found = courses_of(data, &date, name, dates.len());
        if !found.is_empty() && dates.len() < MAX_DATES {
            dates.push(date);
            courses.extend(found);
        }
    }
    let doubt = taking_turns(data, fields, dates.first());
    // A date that never changes says nothing, and a time of day less than a date that does.
    prefer(&mut courses, |course| course.descends.is_some());
    let is_time_alone = |course: &Course| {
        course.form == Form::NoYear && is_time(clock::date_in(last, &dates[course.date]).bytes())
    };
    prefer(&mut courses, |course| !is_time_alone(course));
    prefer(&mut courses, |course| course.is_in_order);
    // A date that can be read either way runs forward. Dates that disagree leave it to the user.
    let descends =
        |own: &[Course]| own.iter().all(|it| it.is_in_order && it.descends == Some(true));
    let disagree = !courses.chunk_by(|one, other| one.date == other.date).map(descends).all_equal();
    prefer(&mut courses, |course| disagree || course.descends == Some(false));
    let is_newest_first = courses.first().and_then(|course| course.descends).filter(|_| !disagree);
    let doubt = doubt.or(disagree.then(|| Doubt::new(Concern::DatesDisagree, 0, b"")));
    // Without a year, two rows that lie far apart cannot be compared.
    courses.retain(|course| course.form != Form::NoYear);
    let readings =
        courses.iter().fold(0, |readings, course| readings | reading(course.date, course.form));
    dates.truncate(courses.last().map_or(0, |course| course.date + 1));
    let names = fields.iter().filter(|field| changes_seldom(data, field)).cloned().collect();
    let clock =
        (readings != 0).then_some(Clock { delimiter: last.delimiter, dates, readings, names });
    Order { clock, is_newest_first, doubt }
}

/// Keeps only those that pass `test`, unless none does.
fn prefer(courses: &mut Vec<Course>, test: impl Fn(&Course) -> bool) {
    if courses.iter().any(&test) {
        courses.retain(test);
    }
}

/// The field at `at`, and those next to it that hold more of its date: a year's month and day, or a
/// time and its AM or PM.
fn whole_date(row: &SheetRow, fields: &[NamedField], at: usize) -> Vec<Field> {
    let is_named =
        |at: usize, names| fields.get(at).is_some_and(|it| is_one_of(it.0.bytes(), names));
    if has_one_of(fields[at].0.bytes(), YEARS) && is_named(at + 1, "month mo mm monat mois mes") {
        let len = 2 + usize::from(is_named(at + 2, "day dy dd tag jour"));
        return fields[at..at + len].iter().map(|(_, field)| field.clone()).collect();
    }
    let has = |at: &usize, test: fn(&[u8]) -> bool| {
        fields.get(*at).is_some_and(|(_, field)| test(field.excerpt(row).bytes()))
    };
    let beside = [at + 1, at.wrapping_sub(1)].into_iter();
    let time =
        beside.filter(|_| !has(&at, |date| date.contains(&b':'))).find(|at| has(at, is_time));
    let half = Some(time.unwrap_or(at) + 1).filter(|at| has(at, is_half_of_day));
    [Some(at), time, half].into_iter().flatten().map(|at| fields[at].1.clone()).collect()
}

/// Whether a field of this name holds dates or times.
pub fn names_time(name: &[u8]) -> bool {
    has_one_of(name, YEARS)
        || has_one_of(name, "time unix epoch stamp zeit")
        || is_one_of(name, "t ts day")
}

fn has_one_of(name: &[u8], words: &str) -> bool {
    words.split(' ').any(|word| contains_word(name, word.as_bytes()))
}

fn is_one_of(name: &[u8], names: &str) -> bool {
    names.split(' ').any(|own| name.eq_ignore_ascii_case(own.as_bytes()))
}

/// A course for each form that reads the most of these dates. `date` counts the rows' dates.
fn courses_of(data: &[&SheetRow], fields: &[Field], name: &Excerpt, date: usize) -> Vec<Course> {
    let mut texts: Vec<Excerpt> = data.iter().map(|row| clock::date_in(row, fields)).collect();
    texts.retain(|text| text.bytes().iter().any(u8::is_ascii_digit));
    let Some(last) =
        texts.last().map(Excerpt::bytes).filter(|_| !has_one_of(name.bytes(), NO_TIMES))
    else {
        return Vec::new();
    };
    let (name, digits) = (name.bytes(), last.iter().take_while(|it| it.is_ascii_digit()).count());
    let moments = FORMS.map(|form| {
        Vec::from_iter(texts.iter().filter_map(|text| clock::moment(text.bytes(), form)))
    });
    let most = moments[..Form::YearAlone as usize].iter().map(Vec::len).max();
    let most = most.filter(|&most| 2 * most > texts.len());
    let best = FORMS.into_iter().zip(moments).filter(|(form, moments)| match most {
        Some(most) => moments.len() == most && *form != Form::YearAlone,
        None => moments.len() + 1 >= texts.len() && *form == Form::YearAlone,
    });
    let course = |(form, moments): (Form, Vec<Moment>)| {
        let steps: Vec<_> = moments.array_windows().map(|[from, to]| from.until(*to)).collect();
        let signs: i128 = steps.iter().flatten().map(|step| step.signum()).sum();
        // Within a year that stands on several rows, those may still run forward.
        let is_coarse = form == Form::YearAlone && steps.contains(&Some(0));
        let descends = !is_coarse && signs < 0 && steps.iter().flatten().sum::<i128>() < 0;
        let goes_on = |step: i128| if descends { step <= SLACK } else { step >= -SLACK };
        let is_in_order = steps.iter().all(|step| step.is_some_and(goes_on));
        // Numbers and durations can look like dates by chance, so they need more in their favour.
        let may_be_time = is_in_order && (name == b"1" || names_time(name));
        let counts = match form {
            Form::Number if moments.len() + 1 < texts.len() => false,
            Form::YearAlone => has_one_of(name, YEARS),
            Form::Number => digits == 8 || names_time(name) || may_be_time,
            Form::NoYear => (may_be_time && is_time(last)) || (is_in_order && is_date(last)),
            _ => is_in_order || is_key(last),
        };
        let descends = steps.iter().any(|&step| step != Some(0)).then_some(descends);
        counts.then_some(Course { date, form, descends, is_in_order })
    };
    best.filter_map(course).collect()
}

/// The field's text in each row, if it could name a series rather than a value or a part of a date.
fn names_in(data: &[&SheetRow], (name, field): &NamedField) -> Option<Vec<Excerpt>> {
    let first = field.excerpt(data.first()?);
    let could_name = match first.bytes() {
        [] | [b'Q' | b'H', b'1'..=b'4'] => false,
        id if is_number(id, None) => {
            (name.bytes().to_ascii_lowercase().ends_with(b"id") && id.len() < 8)
                || is_one_of(name.bytes(), IDS)
        }
        text => {
            !(is_key(text)
                || is_quantity(text)
                || is_month_or_weekday(text)
                || is_half_of_day(text)
                || is_level(&text.to_ascii_uppercase()))
        }
    };
    could_name.then(|| data.iter().map(|row| field.excerpt(row)).collect())
}

/// Whether each of the field's names stands on one run of rows, as when one series follows another.
fn changes_seldom(data: &[&SheetRow], field: &NamedField) -> bool {
    let runs = names_in(data, field).map(|names| names.into_iter().dedup().collect_vec());
    runs.is_some_and(|runs| runs.iter().all_unique() && 2 * runs.len() <= data.len())
}

/// Finds series that take turns, as in `9:00,ACME,5` and `9:00,BOLT,7`: the times repeat, and a
/// field tells the rows of each time apart with the same few names.
fn taking_turns(
    data: &[&SheetRow],
    fields: &[NamedField],
    date: Option<&Vec<Field>>,
) -> Option<Doubt> {
    let first = data.first()?;
    let key = || fields.iter().map(|it| &it.1).find(|field| is_key(field.excerpt(first).bytes()));
    let time = date.map(Vec::as_slice).or_else(|| key().map(std::slice::from_ref))?;
    let times: Vec<Excerpt> = data.iter().map(|row| clock::date_in(row, time)).collect();
    let counts = times.iter().counts();
    // On average, a time must have one and a half rows or more.
    let most_at_once =
        counts.values().copied().max().filter(|_| 3 * counts.len() <= 2 * data.len())?;
    fields.iter().find_map(|field| {
        let names = names_in(data, field)?;
        let are_distinct = times.iter().zip(&names).all_unique();
        let mut names = names.into_iter().unique().collect_vec();
        // A series may lack some times, so there may be a third more names than any one time has.
        let takes_turns =
            are_distinct && names.len() < data.len() && 3 * names.len() <= 4 * most_at_once;
        names.truncate(MAX_NAMES);
        let concern = Concern::SeveralSeries { column: field.0.clone(), names };
        takes_turns.then(|| Doubt::new(concern, first.line, b""))
    })
}
