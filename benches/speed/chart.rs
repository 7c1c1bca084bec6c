//! Draws times as a small bar chart.

const ROW: usize = 24;
const BARS_START: f64 = 170.0;
const LONGEST_BAR: f64 = 330.0;

/// Bars whose name starts with "dripfeed" stand out.
pub fn svg(title: &str, bars: &[(&str, f64)]) -> String {
    let (height, slowest) =
        (ROW * (bars.len() + 2), bars.iter().map(|bar| bar.1).fold(0.0, f64::max));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"560\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"10\" y=\"20\" font-weight=\"bold\">{title}</text>\n"
    );
    for (row, (name, seconds)) in bars.iter().enumerate() {
        let (name, width, top) =
            (name.replace('`', ""), LONGEST_BAR * seconds / slowest, ROW * row + 36);
        let colour = if name.starts_with("dripfeed") { "#1f6feb" } else { "#9aa4ae" };
        let (baseline, name_end, time_start) =
            (top + 13, BARS_START - 8.0, BARS_START + width + 6.0);
        svg += &format!(
            "<text x=\"{name_end}\" y=\"{baseline}\" text-anchor=\"end\">{name}</text>\
             <rect x=\"{BARS_START}\" y=\"{top}\" width=\"{width:.0}\" height=\"17\" fill=\"{colour}\"/>\
             <text x=\"{time_start:.0}\" y=\"{baseline}\">{seconds:.2} s</text>\n"
        );
    }
    svg + "</svg>\n"
}
