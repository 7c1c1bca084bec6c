//! Draws the times of the shapes as a bar chart.

const WIDTH: usize = 640;
const TOP: usize = 58;
const ROW_HEIGHT: usize = 30;
const BAR_HEIGHT: usize = 11;
const BARS_START: f64 = 90.0;
const LONGEST_BAR: f64 = 440.0;

/// A shape's two bars. Times are multiples of that of `wc -l`.
pub struct Pair {
    pub shape: &'static str,
    pub dripfeed: f64,
    pub peer_name: String,
    pub peer: f64,
}

pub fn draw(pairs: &[Pair]) -> String {
    let height = TOP + ROW_HEIGHT * pairs.len() + 6;
    let longest = pairs.iter().map(|pair| pair.dripfeed.max(pair.peer)).fold(0.0, f64::max);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="11">
<rect width="100%" height="100%" fill="white"/>
<text x="10" y="22" font-size="14" font-weight="bold">The drawdown of one column of a table, on one thread</text>
<text x="10" y="41" font-size="12" fill="#57606a">Time as a multiple of wc -l on the same file. Shorter is better.</text>
"##
    );
    for (row, pair) in pairs.iter().enumerate() {
        let top = TOP + ROW_HEIGHT * row;
        let (name_end, name_baseline) = (BARS_START - 8.0, top + BAR_HEIGHT + 4);
        svg += &format!(
            r#"<text x="{name_end}" y="{name_baseline}" font-size="13" text-anchor="end">{}</text>"#,
            pair.shape
        );
        let bars =
            [("dripfeed", pair.dripfeed, "#1f6feb"), (&pair.peer_name, pair.peer, "#9aa4ae")];
        for (index, (name, time, colour)) in bars.into_iter().enumerate() {
            let (top, width) = (top + (BAR_HEIGHT + 1) * index, LONGEST_BAR * time / longest);
            let (text_start, baseline) = (BARS_START + width + 5.0, top + BAR_HEIGHT - 2);
            svg += &format!(
                r#"<rect x="{BARS_START}" y="{top}" width="{width:.0}" height="{BAR_HEIGHT}" fill="{colour}"/><text x="{text_start:.0}" y="{baseline}">{time:.1}× {name}</text>"#
            );
        }
        svg += "\n";
    }
    svg + "</svg>\n"
}
