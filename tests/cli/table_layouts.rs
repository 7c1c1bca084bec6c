//! Delimiters, headers and decimal marks.

use crate::run::{Live, Ran, piped};

pub fn climb(column: &str, table: impl AsRef<[u8]>) -> Ran {
    piped(&format!("uspon --column {column}"), table)
}

#[test]
fn delimiters_are_detected() {
    for table in [
        "a,v\nx y,1.5\nz,4\n",
        "a;v\n1,25;1,5\n2,5;4\n",
        "a\tv\nJan 5, 2024\t1.5\nJan 6, 2024\t4",
        "| a | v |\r| x | 1.5 |\r| y | 4 |\r",
        "  a    v\n  1  1.5\n 10\t4  \n",
        "a v\n0,5 1,5\n1,5 4\n",
        "v\n1,5\n4\n",
        "v\n1 001,5\n1 004\n",
        "v\n$998.50\n$1,001.00\n",
        "a,\tv\n1,\t1.5\n2,\t4\n",
        "a,v,tags\n1,1.5,x;y\n2,4,y;z\n",
        "a, v\n\"x, \"\"y\"\"\", \"1.5\" \n\"two\nlines\",4\n",
        "\"a b\" v\n\"x y\" 1.5\n\"y z\" 4\n",
    ] {
        climb("v", table).prints("2.5");
    }
    climb("v", "a,v,b\n\n1,1.5\n,,\n2,4,x,,\n\x1A").remarks("2.5", &["line 3"]);
    climb("v --delimiter §", "a§v\n\"x§y\"§1.5\nx§4").prints("2.5");
    climb("1", "1.5,\"a;12345;b\"\n4,\"a;67890;b\"\n").prints("2.5");
    climb("2", "\"x\" \"1,234,567.5\"\n\"y\" \"1,234,570\"\n").prints("2.5");
    climb("2 --delimiter :", "x:1.5\nx:4").prints("2.5");
    climb("HÖHE", b"Stra\xDFe;H\xF6he\n\xE4;1,5\n\xFC;4\n").prints("2.5");
}

#[test]
fn without_a_header_a_comma_or_space_may_be_unclear() {
    climb("1", "12,5\n13,75\n").fails(&["line 1", "12,5", "--delimiter"]);
    climb("1", "12\n13\n14,5\n").fails(&["line 3", "--delimiter"]);
    climb("1", format!("{}14,5\n", "12\n".repeat(99))).fails(&["line 100", "--delimiter"]);
    climb("2", "2024-01-01 12,5\n2024-01-02 13,75\n").fails(&["--delimiter"]);
    climb("1", "1 200\n2 300\n").fails(&["--delimiter"]);
    climb("1 --delimiter none", "12,5\n13,75\n").prints("1.25");
    climb("1 --decimal-mark ,", "12,5\n13,75\n").prints("1.25");
    climb("1 --decimal-mark .", "12,5\n13,75\n").prints("1");
    climb("1 --delimiter ,", "12,5\n13,75\n").prints("1");
    climb("1 --decimal-mark ,", "12.5;1\n").fails(&["--decimal-mark"]);
    climb("2", "12,5\n13,75\n").prints("70");
    climb("2", "1 200\n2 300\n").prints("100");
    climb("2", "0,5 1,5\n1,5 4,25\n").prints("2.75");
    climb("1", "999.50\n1,001.00\n").prints("1.5");
    climb("1", "a,b\n12,5\n13,75\n").remarks("1", &["a,b"]);
    climb("1", "height\n12,5\n13,75\n").remarks("1.25", &["height", "--delimiter"]);
}

#[test]
fn the_header_is_found_below_titles() {
    climb("close", "Close\nYear,2024\n\nDate, CLOSE \nx,1\ny,3\n")
        .remarks("2", &["2 rows above the header"]);
    climb("close", "daily close prices\nday open close\n1 9 1\n2 9 3\n").remarks("2", &["daily"]);
    climb("t", "# made by a tool\n# t v\n1 9\n3 9\n").remarks("2", &["made by"]);
    climb("v", format!("{}t,v\n1,1\n2,3\n", "key 7: some text\n".repeat(200)))
        .remarks("2", &["200 rows"]);
    climb("2", format!("{}x,1\nx,3\n", "key 7: some text\n".repeat(200)))
        .remarks("2", &["200 rows"]);
    climb("2", ",0\n0,5\n1,7\n").remarks("2", &["\",0\""]);
    climb("3", ",0,1\n0,5,2\n1,7,5\n").remarks("3", &["\",0,1\""]);
}

#[test]
fn a_wrong_column_says_what_there_is() {
    climb("price", "Title\nDate,Close\nx,1\n").fails(&["\"price\"", "\"Date\", \"Close\""]);
    climb("price", "km\n0,5\n1,5\n").fails(&["\"price\"", "\"km\""]);
    climb("v", "v,w,v\n1,2,3\n").fails(&["columns 1 and 3"]);
    climb("5", "a,b\nx,2\n").fails(&["column 5", "2 cells"]);
    climb("1", "day,v\nmon,2\n").fails(&["line 2", "\"mon\""]);
    for table in ["", "\n\n", "v\n", "v\nNA\n"] {
        climb("v", table).fails(&["no values"]);
    }
}

#[test]
fn the_decimal_mark_is_never_guessed() {
    climb("v", "a,v\n1,\"7,870\"\n2,\"7,900\"\n").fails(&["line 2", "7,870", "--decimal-mark"]);
    climb("v --decimal-mark .", "a,v\n1,\"7,870\"\n2,\"7,900\"\n").prints("30");
    climb("v", "a;v\n1;7,870\n2;7,9\n").prints("0.03");
    climb("v", "a;v\n0,5;7,870\n1;7,900\n").prints("0.03");
    climb("v", "a;v\n0,5;7.870\n1;7.900\n").remarks("30", &["--decimal-mark"]);
    climb("v", "a;v\n01.02;7,870\n02.02;7,900\n").fails(&["--decimal-mark"]);
    climb("v", "a,v\n1,7.870\n2,7.900\n").prints("0.03");
    climb("v", "a;v\n1;7.870\n2;7.900\n").fails(&["--decimal-mark"]);
    for (first, later) in [("1.5", "2,5"), ("1.500", "1.500,5"), ("1", "7,870")] {
        let table = format!("a;v\n{}x;{later}\n", format!("x;{first}\n").repeat(70));
        climb("v --skip-bad", table).fails(&["line 72", later, "--decimal-mark"]);
    }
}

#[test]
fn descending_dates_are_read_in_time_order() {
    let table =
        |dates: [&str; 3]| format!("date;v\n{};1\n{};2\n{};3\n", dates[0], dates[1], dates[2]);
    for dates in [
        ["2024-01-02", "2024-01-01", "2023-12-31"],
        ["01/02/2024", "01/01/2024", "12/31/2023"],
        ["02.01.24", "01.01.24", "31.12.23"],
        ["Tue, Jan 2, 2024", "Mon, Jan 1, 2024", "Sun, Dec 31, 2023"],
        ["2-Feb-24", "1-Feb-24", "31-Jan-24"],
        ["2024-01-01T10:00:02Z", "2024-01-01T10:00:01Z", "2024-01-01T09:59:59Z"],
        ["1/1/2024 1:00 PM", "1/1/2024 12:30 PM", "1/1/2024 11:00 AM"],
        ["2024-02", "2024-01", "2023-12"],
        ["Feb 2024", "Jan 2024", "Dec 2023"],
        ["2024M02", "2024M01", "2023M12"],
        ["2023/24", "2022/23", "2021/22"],
        ["2024", "2023", "2022"],
        ["Jan-26", "Dec-25", "Nov-25"],
        ["Jan 2", "Jan 1", "Dec 31"],
        ["01/02/00", "01/01/00", "12/31/99"],
        ["00:10", "23:50", "23:30"],
        ["[02/Jan/2024:10:00:00]", "[01/Jan/2024:10:00:00]", "[31/Dec/2023:10:00:00]"],
        ["20240102", "20240101", "20231231"],
        ["1700000200", "1700000100", "1700000000"],
    ] {
        climb("v", table(dates)).remarks("0", &["time order"]);
        climb("v --as-is", table(dates)).remarks("2", &["warning"]);
        climb("v --reverse", table(dates)).prints("0");
        climb("v", table([dates[2], dates[1], dates[0]])).prints("2");
    }
    climb("v", table(["03/01/2024", "02/02/2024", "01/03/2024"])).prints("2");
}

#[test]
fn every_decides_from_the_rows_so_far() {
    let mut live = Live::start("uspon --column v --every 1");
    live.answers("booting\rt,v\r0,1.5\r", "0");
    live.answers("\n1,\"4\"\r", "2.5");
    live.ends_with_no_more();
}
