//! `--chart`. The example in `docs/command.md` pins a whole picture.

use crate::run::{Folder, Ran, piped};

const PLOT_ROWS: usize = 10;

/// The lines that follow the answer.
struct Chart(Vec<String>);

impl From<Ran> for Chart {
    #[track_caller]
    fn from(ran: Ran) -> Self {
        assert_eq!(ran.status, Some(0), "{ran:?}");
        Self(ran.stdout.lines().skip(1).map(String::from).collect())
    }
}

impl Chart {
    /// The numbers on the vertical axis, from the top.
    fn ticks(&self) -> Vec<&str> {
        self.0.iter().filter_map(|line| Some(line.split_once('┤')?.0.trim())).collect()
    }

    /// The columns of a line that hold such a character, counted from the right of the axis.
    fn columns(&self, line: usize, is_wanted: impl Fn(char) -> bool) -> Vec<usize> {
        let plot = self.0[line].split_once(['┤', '│', '└']).unwrap().1;
        plot.chars().enumerate().filter(|&(_, cell)| is_wanted(cell)).map(|(at, _)| at).collect()
    }

    fn drawn(&self, row: usize) -> Vec<usize> {
        self.columns(row, |cell| ('\u{2801}'..='\u{28ff}').contains(&cell))
    }

    fn span_ends(&self) -> Vec<usize> {
        self.columns(PLOT_ROWS, |cell| cell == '▲')
    }

    fn plot(&self) -> &[String] {
        &self.0[..=PLOT_ROWS]
    }

    fn legend(&self) -> &str {
        self.0.last().unwrap().trim()
    }

    /// The line that names the series' ends.
    fn caption(&self) -> &str {
        let is_legend = |line: &&String| line.ends_with('.');
        self.0.iter().rfind(|line| !is_legend(line)).unwrap().trim()
    }

    /// Each mark's note, and the column of the corner that ties it to the mark.
    fn notes(&self) -> Vec<(usize, &str)> {
        let axis = self.0[PLOT_ROWS].chars().position(|cell| cell == '└').unwrap();
        let mut notes = Vec::new();
        for line in &self.0[PLOT_ROWS + 1..] {
            for (at, corner) in line.match_indices(['┘', '└']) {
                let (before, after) = (line[..at].trim(), line[at + corner.len()..].trim());
                let note = match corner {
                    "┘" => before.rsplit("  ").next(),
                    _ => after.split("  ").next(),
                };
                notes.push((line[..at].chars().count() - axis - 1, note.unwrap()));
            }
        }
        notes.sort();
        notes
    }

    fn width(&self) -> usize {
        self.0.iter().map(|line| line.chars().count()).max().unwrap()
    }
}

fn lines(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| format!("{value}\n")).collect()
}

fn of_list(problem: &str, values: impl IntoIterator<Item = i64>) -> Chart {
    piped(&format!("{problem} --no-count --chart"), lines(values)).into()
}

#[test]
fn one_spike_among_a_million_shows_where_it_is() {
    for (spike_at, column) in [(1, 0), (250_000, 18), (700_001, 51), (999_999, 72)] {
        let chart =
            of_list("uspon", (0..1_000_000).map(|at| if at == spike_at { 65535 } else { 7 }));
        assert_eq!((chart.0.len(), chart.width()), (15, 80));
        assert_eq!(chart.ticks(), ["65535", "7"]);
        assert_eq!(chart.drawn(0), [column]);
        assert_eq!(chart.span_ends(), [column]);
    }
}

#[test]
fn interleaved_series_fill_the_band_between_them() {
    let chart = of_list("uspon", (0..10_000).map(|at| [10, 90][at % 2]));
    assert!((0..PLOT_ROWS).all(|row| chart.drawn(row).len() == 76));
}

#[test]
fn each_problem_marks_its_own_span() {
    // The plot has 77 columns, so the five points lie 19 apart.
    for (problem, ends, key) in [
        ("uspon", [19, 38], "largest climb"),
        ("uspon --tolerance any", [19, 76], "largest climb"),
        ("fall", [0, 19], "largest fall"),
        ("metoxes2 --prices", [19, 76], "best trade"),
        ("pismo", [38, 57], "closest pair"),
    ] {
        let chart = of_list(problem, [5, 1, 7, 6, 9]);
        assert_eq!(chart.span_ends(), ends, "{problem}");
        assert_eq!(chart.legend(), format!("Shaded: the {key}."));
        let notes =
            ends.map(|end| format!("value {}: {}", end / 19 + 1, [5, 1, 7, 6, 9][end / 19]));
        assert_eq!(chart.notes(), [(ends[0], &*notes[0]), (ends[1], &*notes[1])], "{problem}");
    }
    assert!(of_list("uspon", [3, 2, 1]).span_ends().is_empty());
}

#[test]
fn changes_are_drawn_as_their_running_sum() {
    let (changes, prices) = ([-1, 3, -4, 5, 3, -2], [0, -1, 2, -2, 3, 6, 4]);
    let chart = of_list("metoxes2", changes);
    assert_eq!(chart.plot(), of_list("metoxes2 --prices", prices).plot());
    assert!(chart.legend().contains("running sum"));
    assert_eq!(chart.notes(), [(38, "value 4: -2"), (75, "value 6: 4")]);
}

#[test]
fn extreme_and_tiny_series_are_drawn() {
    let [min, max] = [i64::MIN, i64::MAX];
    assert_eq!(of_list("uspon", [min, max]).ticks(), [max, min].map(|end| end.to_string()));
    assert_eq!(of_list("metoxes2", [min; 3]).ticks(), ["0", "-27670116110564327424"]);
    assert_eq!(of_list("uspon", [max - 1, max]).drawn(0).last(), Some(&58));
    for level in [&[5][..], &[5, 5], &[5; 1000]] {
        let chart = of_list("uspon", level.iter().copied());
        assert_eq!((chart.ticks(), chart.drawn(4).len()), (vec!["5"], 77));
    }
    piped("uspon --no-count --chart", "").fails(&["no values"]);
}

#[test]
fn the_picture_is_of_the_series_however_it_is_read() {
    let changes: Vec<i64> = (0..3000).map(|at| (at * at % 1009) - 500 + at / 100).collect();
    let table = |values: &[i64]| format!("v\n{}", lines(values.iter().copied()));
    let reversed = |values: &[i64]| table(&Vec::from_iter(values.iter().rev().copied()));
    let (early, late) = changes.split_at(1100);
    let folder = Folder::with(&[
        ("whole", table(&changes).as_bytes()),
        ("early", table(early).as_bytes()),
        ("late", table(late).as_bytes()),
        ("early-reversed", reversed(early).as_bytes()),
        ("late-reversed", reversed(late).as_bytes()),
    ]);
    for problem in ["uspon", "fall", "metoxes2"] {
        let expected = of_list(problem, changes.iter().copied());
        for files in ["whole", "< whole", "early late", "early-reversed late-reversed --reverse"] {
            let chart =
                Chart::from(folder.run(&format!("dripfeed {problem} --column v --chart {files}")));
            assert_eq!(chart.plot(), expected.plot(), "{problem} {files}");
        }
    }
}

#[test]
fn a_large_file_is_drawn_whole_whatever_the_threads() {
    let ramp = lines(0..1_000_000);
    let ran = Folder::with(&[("ramp", ramp.as_bytes())])
        .run("dripfeed uspon ramp --no-count --chart --threads 4");
    assert_eq!(Chart::from(ran).0, of_list("uspon", 0..1_000_000).0);
}

#[test]
fn the_ends_are_named_by_label_line_or_position() {
    let folder = Folder::with(&[
        ("a", "day,v\nM\x1Bn,1.5\n火曜,2\n".as_bytes()),
        ("b", b"day,v\nWed,0.25\n"),
    ]);
    for (options, first, last) in [
        ("a", "line 2", "line 3"),
        ("a --reverse", "line 3", "line 2"),
        ("a b", "line 2 of a", "line 2 of b"),
        ("a b --label day", "M\\u{1b}n", "Wed"),
    ] {
        let chart =
            Chart::from(folder.run(&format!("dripfeed uspon --column v --chart {options}")));
        assert!(
            chart.caption().starts_with(first) && chart.caption().ends_with(last),
            "{:?}",
            chart.0
        );
    }
    // Each of the last label's two characters is two columns wide.
    let chart = Chart::from(folder.run("dripfeed uspon a --column v --chart --label day"));
    assert_eq!((chart.ticks(), chart.0[12].chars().count()), (vec!["2", "1.5"], 78));
    let chart = of_list("uspon", [4, 2, 3]);
    assert!(chart.caption().starts_with("value 1") && chart.caption().ends_with("value 3"));
}

#[test]
fn the_marks_have_their_labels_and_values_wherever_they_lie() {
    for (peak, low) in [(0, 1), (0, 76), (2, 9), (30, 31), (30, 50), (66, 70), (75, 76)] {
        let value = |day| [(peak, 9), (low, 1)].iter().find(|it| it.0 == day).map_or(5, |it| it.1);
        let rows: String = (0..77).map(|day| format!("the day {day},{}\n", value(day))).collect();
        let chart = Chart::from(piped("fall --column v --label d --chart", format!("d,v\n{rows}")));
        let notes = [format!("the day {peak}: 9"), format!("the day {low}: 1")];
        assert_eq!(chart.notes(), [(peak, &*notes[0]), (low, &*notes[1])], "{:#?}", chart.0);
        assert_eq!(chart.0.concat().matches('▲').count(), 2);
    }
}

#[test]
fn under_percent_equal_ratios_have_equal_heights() {
    let chart = of_list("drawdown --percent", [1, 10, 100, 1000, 10_000]);
    assert_eq!(chart.plot()[0].split_once('┤').unwrap().0, "10000 ");
    let ramp = of_list("drawdown", [10_000, 20_000, 30_000, 40_000, 50_000]);
    assert!((0..PLOT_ROWS).all(|row| chart.drawn(row) == ramp.drawn(row)), "{:#?}", chart.0);
    assert_eq!(chart.legend(), "The scale is logarithmic.");

    let to_zero = of_list("drawdown --percent", [1, 100, 0]);
    assert_eq!((to_zero.ticks(), to_zero.notes()[1].1), (vec!["100", "0"], "value 3: 0"));
}

#[test]
fn it_goes_only_with_a_final_answer_in_words() {
    for option in ["--json", "--every 1", "--save-state x"] {
        piped(&format!("uspon --chart {option}"), "2 1 2").exits(2, &["--chart"]);
    }
    let folder = Folder::with(&[("list", b"2 1 2")]);
    let shown = folder.run("dripfeed uspon list --chart --explain");
    assert!(shown.stdout.starts_with("1\nThe largest climb") && shown.stdout.contains('▲'));
    assert_eq!(folder.run("dripfeed uspon list --chart --explain -o out && cat out"), shown);
}

/// `script`, from util-linux, provides the terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_sets_the_width_and_gets_colour() {
    let table = format!("name,v\n{},-123456.789\nlast,5\n", "long ".repeat(40));
    let folder = Folder::with(&[("table", table.as_bytes())]);
    let on_terminal = |columns: usize, settings: &str| {
        let dripfeed = "dripfeed uspon table --column v --label name --chart";
        let script = format!(
            "stty cols {columns} rows 24; env -u NO_COLOR TERM=xterm {settings} {dripfeed}"
        );
        Chart::from(folder.run(&format!("script -qec '{script}' /dev/null")))
    };
    for columns in [12, 23, 24, 60, 300] {
        let chart = on_terminal(columns, "NO_COLOR=1");
        assert_eq!(chart.width(), columns, "{:?}", chart.0);
        let text = chart.0.concat();
        assert!(text.contains("-123456.789") && text.contains("last"));
        assert!(text.contains("Shaded: the") && !text.contains('\x1B'));
    }
    assert!(on_terminal(1, "NO_COLOR=1").0.concat().contains('▲'));
    assert!(on_terminal(60, "").0.concat().contains("\x1B["));
}
