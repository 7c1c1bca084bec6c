//! A doubt ends in a right reading, a note or a refusal, and each remedy of a refusal works.

use crate::run::{Folder, Live, Ran, piped};

/// A script that reads the file `t`, what its message must offer, and its answer.
type Remedy = (&'static str, &'static str, &'static str);

/// An input, the arguments that are refused, and a remedy for each reading. `$A` is those arguments.
#[rustfmt::skip]
const REFUSALS: &[(&str, &str, &[Remedy])] = &[
    ("d,v\n2024-01-03,9\n2024-01-02,4\n2024-01-01,5\n", "drawdown --column v --every 9", &[
        ("dripfeed drawdown --column v t", "drop --every", "1"),
        ("dripfeed $A t --as-is", "--as-is", "5"),
    ]),
    ("2024-01-01,9\n2024-01-03,2\n2024-01-02,12\n2024-01-04,5\n", "drawdown --column 2", &[
        ("sort t | dripfeed $A", "sort", "10"),
        ("dripfeed $A t --as-is", "--as-is", "7"),
    ]),
    ("year,part,v\n2024,1,3\n2024,2,5\n2023,1,1\n2023,2,2\n", "climb --column v", &[
        ("(head -n 1 t; tail -n +2 t | sort) | dripfeed $A", "sort", "4"),
    ]),
    ("d,station,v\n1,101,20\n1,202,5\n2,101,21\n2,202,7\n", "climb --column v", &[
        ("dripfeed $A t --where station=101", "--where station=101", "1"),
    ]),
    ("d,site,v\n1,upper lake,1\n1,sea,50\n2,upper lake,3\n2,sea,51\n", "climb --column v", &[
        ("dripfeed $A t --where 'site=upper lake'", "--where 'site=upper lake'", "2"),
        ("dripfeed $A t --as-is", "--as-is", "50"),
    ]),
    ("2024-01-01 10:00 id=A v=1\n2024-01-01 10:05 id=A v=4\n2024-01-01 10:00 id=B v=70\n2024-01-01 10:05 id=B v=71\n", "climb --column v", &[
        ("dripfeed $A t --where id=A", "--where id=A", "3"),
    ]),
    ("2024-01-01 10:00\n2024-01-01 10:30\n2024-01-01 10:01\n", "closest --column 1", &[
        ("sort t | dripfeed $A", "sort", "60"),
        ("dripfeed $A t --as-is", "--as-is", "1740"),
    ]),
    ("date,time\n2024-01-01,23:59\n2024-01-02,00:01\n", "closest --column 1", &[
        (r"sed -E 's/([0-9]{4}-[0-9]{2}-[0-9]{2})[^0-9]+([0-9]+:)/\1 \2/' t | dripfeed $A", r"[^0-9]+([0-9]+:)/\1 \2/", "120"),
        ("dripfeed $A t --as-is", "--as-is", "86400"),
    ]),
    ("d\n20261130\n20261201\n", "closest --column d", &[
        (r"sed -E 's/(19|20)([0-9]{2})([01][0-9])([0-3][0-9])/\1\2-\3-\4/g' t | dripfeed $A", r"([0-3][0-9])/\1\2-\3-\4/", "86400"),
        ("dripfeed $A t --as-is", "--as-is", "71"),
    ]),
    ("2026-10-25 02:59 CEST a\n2026-10-25 02:01 CET b\n", "closest --column 1 --skip-bad", &[
        ("sed 's/ CEST/+02:00/; s/ CET/+01:00/' t | dripfeed $A", "s/ CEST/+02:00/; s/ CET/+01:00/", "120"),
    ]),
    ("# t v\n# measured twice\n1 5\n2 7\n", "climb --column v", &[
        ("dripfeed climb --column 2 t", "--column 2", "2"),
    ]),
    ("columns,t,v,w\n1,10,5\n2,14,6\n", "climb --column v", &[
        ("dripfeed climb --column 2 t", "--column 2", "4"),
        ("dripfeed climb --column 3 t", "--column 3", "1"),
    ]),
    ("land,2022,2023\nA,5,6\nB,9,1\n", "drawdown --column 3", &[
        ("dripfeed $A t --lines 2-", "--lines 2-", "5"),
        ("dripfeed $A t --as-is", "--as-is", "2022"),
    ]),
    ("d,v\n1,20\n2,22\n3,21\nCount,3\n", "drawdown --column v", &[
        ("dripfeed $A t --lines 2-4", "--lines 2-4", "1"),
        ("dripfeed $A t --as-is", "--as-is", "19"),
    ]),
    ("d,v\n1,20\n2,25\n3,22\n4,67\n", "climb --column v", &[
        ("dripfeed $A t --lines 2-4", "--lines 2-4", "5"),
        ("dripfeed $A t --as-is", "--as-is", "47"),
    ]),
    ("d,v\n1,5\n2,6\nTotal,11\n3,8\n", "climb --column v", &[
        ("dripfeed $A t --skip-bad", "--skip-bad", "3"),
        ("dripfeed $A t --lines 2-3", "--lines 2-3", "1"),
        ("dripfeed $A t --as-is", "--as-is", "6"),
    ]),
    ("d,v\na,5\nb,6\nTotal,11\nc,8\n", "climb --column v", &[
        ("grep -v Total t | dripfeed $A", "grep -v", "3"),
    ]),
    ("d,v\n2024-01-01,10\n2024-01-02,30\n2024-01-03,25\n,65\n,21.7\n", "climb --column v", &[
        ("dripfeed $A t --lines 2-4", "--lines 2-4", "20"),
        ("dripfeed $A t --as-is", "--as-is", "55"),
    ]),
    ("d,v\n2024-01-01,10\n2024-01-02,30\n2024-01-03,25\n2024 Total,65\n2025-01-01,10\n", "climb --column v", &[
        ("grep -v Total t | dripfeed $A", "grep -v", "20"),
        ("dripfeed $A t --as-is", "--as-is", "55"),
    ]),
    ("year,month,v\n2024,Jan,10\n2024,Feb,30\n2024,Total,40\n2025,Jan,12\n", "drawdown --column v", &[
        ("grep -v Total t | dripfeed $A", "grep -v", "18"),
    ]),
    ("d,update,v\n2024-01-03,2024-02-01,10\n2024-01-02,2024-02-02,30\n2024-01-01,2024-02-03,25\n", "climb --column v", &[
        ("dripfeed $A t --reverse", "--reverse", "5"),
        ("dripfeed $A t --as-is", "--as-is", "20"),
    ]),
    ("a;v\n1;7.870\n2;7.900\n", "climb --column v", &[
        ("dripfeed $A t --decimal-mark ,", "--decimal-mark ,", "30"),
        ("dripfeed $A t --decimal-mark .", "--decimal-mark .", "0.03"),
    ]),
    ("v=5 stone\nv=20 lb\n", "drawdown --column v --skip-bad", &[
        ("sed 's/5 stone/70 lb/' t | dripfeed $A", "one unit", "50"),
        ("dripfeed $A t --as-is", "--as-is", "0"),
    ]),
    ("a 5 MB free\nb 900 KB free\n", "drawdown --column 2", &[
        ("sed 's/5 MB/5000 KB/' t | dripfeed $A", "one unit", "4100"),
    ]),
    ("d,v\n1,20\n2,-999\n3,21\n4,18\n", "drawdown --column v", &[
        ("dripfeed $A t --missing -999", "--missing -999", "3"),
        ("dripfeed $A t --as-is", "--as-is", "1019"),
    ]),
    ("v\n12.5\n999.9\n11.5\n", "drawdown --column v", &[("dripfeed $A t --missing 999.9", "--missing 999.9", "1")]),
    ("v\n10\n8\n13\n", "profit --column v", &[
        ("dripfeed $A t --prices", "--prices", "5"),
        ("dripfeed metoxes2 --column v t", "metoxes2", "31"),
    ]),
    ("p,chg\n160,60%\n80,-50%\n96,20%\n", "profit --column chg", &[
        ("dripfeed profit --column p --prices t", "--prices", "16"),
        ("dripfeed metoxes2 --column chg t", "metoxes2", "30"),
    ]),
    ("v\n5.0000001\n5.0000004\n9\n", "closest --column v", &[
        ("dripfeed $A t --decimals 7", "--decimals 7", "0.0000003"),
        ("dripfeed $A t --as-is", "--as-is", "0"),
    ]),
    ("v\n0.00001149\n0.00000838\n", "drawdown --column v --save-state s", &[
        ("dripfeed $A t --decimals 8 && dripfeed merge s", "--decimals 8", "0.00000311"),
    ]),
    ("x,5,a;7\ny,9,b;8\n", "climb --column 2", &[
        ("dripfeed $A t --delimiter ';'", "--delimiter ';'", "1"),
        ("dripfeed $A t --delimiter ,", "--delimiter ,", "4"),
    ]),
    ("a 300 5\nb 301 6\nc * 302 9\nd 303 7\n", "climb --column 3", &[
        ("dripfeed $A t --skip-bad", "--skip-bad", "2"),
    ]),
    ("t;a;v;w;x\n1;900;14;51;8\n2;910;13;52;8\n3;13;51;8\n4;905;15;56;8\n", "climb --column v", &[
        ("dripfeed $A t --skip-bad", "--skip-bad", "2"),
    ]),
    ("{\n \"cpu\": {\n  \"v\": 90\n },\n \"v\": 5\n}\n{\n \"v\": 2\n}\n", "drawdown --column v --skip-bad", &[
        // This is what `jq -c .` makes of it.
        ("tr -d ' \\n' < t | sed 's/}{/}|{/' | tr '|' '\\n' | dripfeed $A", "jq -c", "3"),
    ]),
];

#[track_caller]
fn answers(ran: Ran, answer: &str) {
    assert_eq!((ran.status, ran.stdout.trim_end()), (Some(0), answer), "{ran:?}");
}

#[test]
fn each_remedy_of_each_refusal_gives_its_reading() {
    for (input, arguments, remedies) in REFUSALS {
        let folder = Folder::with(&[("t", input.as_bytes())]);
        let refusal = folder.run(&format!("dripfeed {arguments} t"));
        refusal.fails(&["help:"]);
        assert!(!folder.path("s").exists(), "{arguments}");
        let help = refusal.stderr.rsplit("help:").next().unwrap();
        for (script, offer, answer) in *remedies {
            assert!(help.contains(offer), "no {offer:?} in {refusal:?}");
            answers(folder.run(&script.replace("$A", arguments)), answer);
        }
    }
}

#[test]
fn what_cannot_have_changed_the_answer_is_read() {
    for (input, arguments, answer) in [
        ("t,item,v\n1,tea,1\n1,jam,2\n2,ham,3\n2,egg,4\n", "climb --column v", "3"),
        ("year,month,v\n2023,Jan,1\n2023,Feb,2\n2024,Jan,4\n2024,Feb,8\n", "climb --column v", "7"),
        ("time v\n1/2/2024 11:00 AM 1\n1/2/2024 1:00 PM 2\n", "climb --column v", "1"),
        ("free,v\n1900000000,1\n1800000000,2\n1700000000,4\n", "climb --column v", "3"),
        ("ms_time,v\n2100,1\n1200,2\n1900,4\n", "climb --column v", "3"),
        ("ip,v\n10.1.20.5,1\n10.1.10.5,2\n10.1.30.5,4\n", "climb --column v", "3"),
        ("date,close,note\n2024-01-01,5\n2024-01-02,7\n", "climb --column close", "2"),
        ("pid cpu command\n1 5 init -z\n2 7 sh -c\n", "climb --column cpu", "2"),
        ("temp=20 ok\ntemp=45 ALARM\ntemp=21\n", "climb --column temp", "25"),
        ("t v state\n1 5 A\n2 7 B\n", "climb --column v", "2"),
        ("[\n {\n  \"v\": 1\n },\n {\n  \"v\": 4\n }\n]\n", "climb --column v", "3"),
        ("10:00 1.5 9\n10:01 2.5 9\n10:02 4.5 9 8\n", "climb --column 2", "3"),
        (
            "n,peer,v\n1,10.10.34.13:80,1\n2,10.10.34.12:80,2\n3,10.10.34.11:80,4\n",
            "climb --column v",
            "3",
        ),
        ("version,v\n3.12.10,1\n3.11.10,2\n3.10.10,4\n", "climb --column v", "3"),
        ("year,month,v\n2024,3,4\n2024,2,2\n2024,1,1\n", "climb --column v", "3"),
        ("t,level,v\n1,info,1\n1,warn,2\n2,info,4\n2,warn,8\n", "climb --column v", "7"),
        ("v=1 draining\nv=5 stalled\n", "climb --column v", "4"),
        ("-71\n-85\n-99\n", "drawdown --column 1", "28"),
        ("2026-12-18 10:00:00 BOOT a\n2026-12-18 10:00:05 INIT b\n", "closest --column 1", "5"),
        ("t,kind,v\n1,total,1\n2,total,5\n", "climb --column v", "4"),
        ("t,v,note\n1,1,fine\n2,5,total loss\n3,4,fine\n", "climb --column v", "4"),
        ("0\n5\n", "climb --column 1", "5"),
        ("-990\n5\n", "climb --column 1", "995"),
        ("30000\n32767\n", "climb --column 1", "2767"),
    ] {
        answers(piped(arguments, input), answer);
    }
}

#[test]
fn times_are_compared_by_what_they_mean() {
    for times in [
        ["09:00 AM", "10:00 AM", "10:30 PM", "11:00 AM"],
        ["09:00+00:00", "10:00+00:00", "10:30-09:00", "11:00+00:00"],
    ] {
        let rows =
            times.iter().zip([5, 9, 8, 7]).map(|(time, v)| format!("2026-12-18 {time},{v}\n"));
        piped("climb --column v", format!("t,v\n{}", String::from_iter(rows)))
            .fails(&["line 5", "out of order"]);
    }
}

#[test]
fn a_last_row_matters_to_a_sale_and_to_a_saved_state() {
    let table = "d,v\n1,20\n2,10\n3,30\nMin,10\n";
    piped("climb --column v", table).remarks("20", &["note: standard input: line 5"]);
    piped("profit --prices --column v", table).fails(&["--lines 2-4"]);
    piped("climb --column v --save-state -", table).fails(&["--lines 2-4"]);
}

#[test]
fn files_must_be_in_time_order_and_each_is_turned_by_itself() {
    let folder = Folder::with(&[
        ("old", b"day,v\n12/30/2023,8\n12/31/2023,9\n"),
        ("new", b"day,v\n01/14/2024,3\n01/13/2024,1\n"),
    ]);
    folder.run("dripfeed climb -q --column v old new").prints("2");
    folder.run("dripfeed climb -q --column v new old").fails(&["oldest first"]);
    folder.run("dripfeed climb -q --column v --reverse old").remarks("0", &["drop --reverse"]);
    let log = |minute: u32| format!("2026-12-18 10:{minute}0 v=1\n2026-12-18 10:{minute}5 v=2\n");
    let rotated = Folder::with(&[("log", log(3).as_bytes()), ("log.1", log(0).as_bytes())]);
    rotated.run("dripfeed climb -q --column v log log.1").fails(&["oldest first"]);
    folder.run("dripfeed closest -q --column v new").prints("2");
}

#[test]
fn the_first_table_with_values_settles_the_decimals() {
    let folder = Folder::with(&[
        ("none", b"v\n"),
        ("small", b"v\n0.00000004\n0.00000003\n"),
        ("large", b"v\n0.5\n"),
    ]);
    answers(folder.run("dripfeed climb --column v none small large"), "0.49999997");
    answers(folder.run("dripfeed drawdown --column v --tolerance 1e-9 none small"), "0.00000001");
    folder.run("dripfeed drawdown --column v --tolerance 1e-9 large").exits(2, &["--decimals 9"]);
}

/// `rows` rows a minute apart, from minute `start` of a month.
fn minutes(form: &str, name: &str, start: usize, rows: usize) -> String {
    let row = |at: usize| {
        let time = format!("2026-01-{:02}T{:02}:{:02}", 1 + at / 1440, at / 60 % 24, at % 60);
        form.replace("TIME", &time).replace("NAME", name).replace("VALUE", &(at % 7).to_string())
    };
    (start..start + rows).map(row).collect()
}

#[test]
fn a_second_series_is_found_far_down_in_any_format_and_on_any_threads() {
    let padding = "x".repeat(40);
    for (header, form) in [
        ("time,id,v,pad\n", format!("TIME,NAME,VALUE,{padding}\n")),
        ("", format!("TIME id=NAME v=VALUE pad={padding}\n")),
        ("", format!("{{\"t\":\"TIME\",\"id\":\"NAME\",\"v\":VALUE,\"pad\":\"{padding}\"}}\n")),
    ] {
        let table = |second: usize| {
            let parts = [("A", 0, 20_000), ("B", second, 3000), ("C", 25_000, 19_000)];
            header.to_owned()
                + &parts.map(|(name, start, rows)| minutes(&form, name, start, rows)).concat()
        };
        let folder =
            Folder::with(&[("two", table(5000).as_bytes()), ("one", table(20_000).as_bytes())]);
        let refusal = folder.run("dripfeed climb --column v two --threads 1");
        refusal.fails(&["\"A\", \"B\"", "--where id=A"]);
        assert_eq!(folder.run("dripfeed climb --column v two --threads 4"), refusal);
        folder.run("dripfeed climb --column v one --threads 4").prints("6");
    }
}

#[test]
fn no_running_result_rests_on_a_doubt() {
    let ran = piped("drawdown --column v --every 1", "d,v\n1,20\n2,18\n3,-999\n4,21\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "0\n2\n"), "{ran:?}");
    let ran = piped("profit --column v --every 1", "v\n5\n6\n-1\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), "10\n"), "{ran:?}");

    let mut live = Live::start("climb --column v --every 1");
    live.answers("d,v\n2026-01-01,1\n", "0");
    live.answers("2026-01-05,2\n", "1");
    live.answers("2026-01-06,4\n", "3");
    live.remarks("2026-01-02,90\n", "held back");
}

#[test]
fn a_log_is_labelled_and_filtered_by_its_words() {
    let log = "2026-12-18 10:00:00 INFO v=1\n2026-12-18 10:01:00 WARN v=90\n2026-12-18 10:02:00 INFO v=4\n";
    let ran = piped("climb --column v --label 1 --where 3=INFO --explain", log);
    assert!(
        ran.stdout.starts_with(
            "3\nThe largest climb runs from \"2026-12-18 10:00:00\" to \"2026-12-18 10:02:00\""
        ),
        "{ran:?}"
    );
}

#[test]
fn escapes_and_messages_are_read_as_their_format_says() {
    for (odd, usual, flags) in [
        (r#"{"t\u0065mp":1}"#, r#"{"temp":9}"#, ""),
        (
            r#"{"temp":1,"m":{"a.b":"x"}}"#,
            r#"{"temp":9,"m":{"a.b":"x"},"n":{"a.b":"y"}}"#,
            "--where m.a.b=x",
        ),
        (r#"{"a\"temp":0,"temp":1}"#, r#"{"temp":9}"#, ""),
        (r#"{"k":"caf\u00e9","temp":1}"#, r#"{"k":"café","temp":9}"#, "--where k=café"),
        ("err=\"get \\\"a\\\": temp=0 \" temp=1", "n=1 temp=9", ""),
        ("temp= n=0\ntemp=1", "n=1 temp=9", ""),
        ("10:00 WARN cache miss temp=1", "10:00 INFO request served temp=9", ""),
    ] {
        let rows = format!("{usual}\n").repeat(200);
        answers(
            piped(&format!("drawdown --column temp {flags}"), format!("{rows}{odd}\n{rows}")),
            "8",
        );
    }
    let rows = "served temp=9\n".repeat(200);
    piped("drawdown --column temp", format!("{rows}failed temp=1\n{rows}")).fails(&["line 201"]);
}
