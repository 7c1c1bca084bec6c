//! `--chart -o NAME.svg`.

use roxmltree::{Document, Node};

use crate::run::Folder;

fn svg(arguments: &str, input: &str) -> String {
    let folder = Folder::with(&[("input", input.as_bytes())]);
    let ran = folder.run(&format!("dripfeed {arguments} input --chart -q -o chart.SVG"));
    assert_eq!((ran.status, &*ran.stdout), (Some(0), ""), "{ran:?}");
    String::from_utf8(folder.read("chart.SVG")).unwrap()
}

fn named<'a>(picture: &'a Document, name: &str) -> Vec<Node<'a, 'a>> {
    picture.descendants().filter(|node| node.has_tag_name(name)).collect()
}

fn words<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default().trim()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The texts of the vertical and the horizontal axis, each with its tick's place along the axis.
fn ticks<'a>(picture: &'a Document) -> [Vec<(&'a str, f64)>; 2] {
    let groups = named(picture, "g");
    [(groups[0], "y1"), (groups[1], "x1")].map(|(axis, along)| {
        let texts = axis.children().filter(|node| node.has_tag_name("text"));
        texts
            .map(|text| (words(text), number(text.prev_sibling_element().unwrap(), along)))
            .collect()
    })
}

fn dots(picture: &Document) -> Vec<[f64; 2]> {
    named(picture, "circle").into_iter().map(|dot| ["cx", "cy"].map(|it| number(dot, it))).collect()
}

#[test]
fn the_title_has_the_answer_and_the_marks_lie_at_their_ticks() {
    let text = svg("drawdown --no-count --explain", "10 40 30 20 25");
    let picture = Document::parse(&text).unwrap();
    assert_eq!(words(named(&picture, "title")[0]), "The largest fall: 20");
    let texts: Vec<_> = named(&picture, "text").into_iter().map(words).collect();
    let explanation = "The largest fall runs from value 2 to value 4 of 5.";
    for wanted in ["The largest fall: 20", "value 2: 40", "value 4: 20", explanation] {
        assert!(texts.contains(&wanted), "no {wanted} in {texts:?}");
    }
    let [vertical, horizontal] = ticks(&picture);
    let at = |axis: &[(&str, f64)], text| axis.iter().find(|tick| tick.0 == text).unwrap().1;
    let peak = [at(&horizontal, "value 2"), at(&vertical, "40")];
    let low = [at(&horizontal, "value 4"), at(&vertical, "20")];
    assert_eq!(dots(&picture), [peak, low]);
    let line = named(&picture, "polygon")[0].attribute("points").unwrap();
    assert!([peak, low].iter().all(|[x, y]| line.contains(&format!("{x},{y}"))));
}

#[test]
fn labels_on_the_axis_stand_at_their_rows_however_the_series_is_read() {
    let rows: Vec<_> = (0..=300_000).map(|row| format!("r{row},{}\n", row * 7 % 1000)).collect();
    let table = |rows: &[String]| format!("name,v\n{}", rows.concat());
    let backwards = |rows: &[String]| table(&Vec::from_iter(rows.iter().rev().cloned()));
    let folder = Folder::with(&[
        ("whole", table(&rows).as_bytes()),
        ("early", backwards(&rows[..70_001]).as_bytes()),
        ("late", backwards(&rows[70_001..]).as_bytes()),
    ]);
    for files in ["whole", "early late --reverse"] {
        let text = folder
            .run(&format!(
                "dripfeed fall {files} --column v --label name --chart -o a.svg; cat a.svg"
            ))
            .stdout;
        assert!(text.len() < 200_000);
        let picture = Document::parse(&text).unwrap();
        let axis = named(&picture, "g")[1].first_element_child().unwrap();
        let [left, right] = ["x1", "x2"].map(|end| number(axis, end));
        let [_, horizontal] = ticks(&picture);
        assert_eq!(horizontal.len(), 7);
        for (step, (label, x)) in horizontal.into_iter().enumerate() {
            let share = label[1..].parse::<f64>().unwrap() / 300_000.0;
            assert!((left + share * (right - left) - x).abs() < 0.1, "{label} at {x}");
            assert!((share - step as f64 / 6.0).abs() < 0.03, "{label} is tick {step}");
        }
    }
}

#[test]
fn labels_and_headings_stay_text() {
    let table = "t,<i>\n<b>&,9\n]]>\x01\u{ffff}</text>,2\n";
    let text = svg("fall --column '<i>' --label t --explain", table);
    let picture = Document::parse(&text).unwrap();
    let texts: Vec<_> = named(&picture, "text").into_iter().map(words).collect();
    for wanted in ["The largest fall in <i>: 7", "<b>&", "<b>&: 9", r"]]>\u{1}\u{ffff}</text>: 2"] {
        assert!(texts.contains(&wanted), "no {wanted} in {texts:?}");
    }
}

#[test]
fn extreme_and_tiny_series_have_ticks_on_both_axes() {
    let [min, max] = [i64::MIN, i64::MAX];
    for list in ["5".into(), "5 5".into(), format!("{min} {max}"), format!("{max} {} 0", max - 1)] {
        for command in ["climb", "drawdown", "metoxes2"] {
            let text = svg(&format!("{command} --no-count"), &list);
            assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
            assert!(ticks(&Document::parse(&text).unwrap()).iter().all(|axis| !axis.is_empty()));
        }
    }
}

#[test]
fn under_percent_the_ticks_are_logarithmic() {
    let [max, near] = [i64::MAX, i64::MAX - 3];
    for list in
        ["3 2000 500".into(), "90 120 60".into(), format!("1 {max} 0"), format!("{max} {near}")]
    {
        let text = svg("drawdown --percent --no-count", &list);
        let picture = Document::parse(&text).unwrap();
        assert!(words(named(&picture, "title")[0]).ends_with('%'));
        let [vertical, _] = ticks(&picture);
        assert!(vertical.is_sorted_by(|lower, upper| lower.1 > upper.1 + 14.0), "{vertical:?}");
        let values = vertical.iter().map(|&(text, y)| (text.parse::<i64>().unwrap(), y));
        let positive: Vec<_> = values.filter(|&(value, _)| value > 0).collect();
        let slopes: Vec<_> = positive
            .array_windows()
            .map(|&[(low, y), (high, up)]| (y - up) / ((high - low) as f64 / low as f64).ln_1p())
            .collect();
        assert!(slopes.len() >= 2, "{vertical:?}");
        assert!(slopes.iter().all(|slope| (slope / slopes[0] - 1.0).abs() < 0.01), "{vertical:?}");
    }
}

#[test]
fn another_kind_of_image_is_a_usage_error() {
    let folder = Folder::with(&[("list", b"2 5 1")]);
    for name in ["fall.png", "fall.JPG", "fall.pdf"] {
        folder.run(&format!("dripfeed fall list --chart -o {name}")).exits(2, &["fall.svg"]);
    }
    folder
        .run("dripfeed fall list --chart -o fall.txt && head -n 1 fall.txt && ls")
        .prints("4\nfall.txt\nlist");
}
