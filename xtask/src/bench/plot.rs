//! The plot of a tick's cost against the size of the crowd, on logarithmic axes.

pub(super) struct Series {
    pub(super) name: &'static str,
    /// Walkers, and microseconds a tick.
    pub(super) points: Vec<(u32, f64)>,
}

const COLOURS: [&str; 4] = ["#d6336c", "#1971c2", "#2f9e44", "#868e96"];
const TIMES: [&str; 6] = ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"];
const CROWDS: [&str; 4] = ["100", "1,000", "10,000", "100,000"];

fn x(walkers: f64) -> f64 {
    70.0 + (walkers.log10() - 2.0) * 150.0
}

fn y(micros: f64) -> f64 {
    305.0 - micros.log10() * 52.0
}

fn label(x: f64, y: f64, anchor: &str, colour: &str, text: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
}

pub(super) fn svg(series: &[Series]) -> String {
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="660" height="370" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="660" height="370" fill="white"/>"#.into(),
        label(295.0, 22.0, "middle", "black", "CPU time of a tick, by the number of walkers"),
    ];
    for (power, text) in (0..).zip(TIMES) {
        let y = y(10_f64.powi(power));
        parts.push(format!(r#"<path d="M70 {y:.0}H520" stroke="gainsboro"/>"#));
        parts.push(label(62.0, y + 4.0, "end", "black", text));
    }
    for (power, text) in (2..).zip(CROWDS) {
        parts.push(label(x(10_f64.powi(power)), 350.0, "middle", "black", text));
    }
    for (Series { name, points }, colour) in series.iter().zip(COLOURS) {
        let places: Vec<_> =
            points.iter().map(|&(walkers, micros)| (x(walkers.into()), y(micros))).collect();
        let line: Vec<_> = places.iter().map(|(x, y)| format!("{x:.0},{y:.0}")).collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            line.join(" ")
        ));
        parts.extend(
            places.iter().map(|(x, y)| {
                format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="3" fill="{colour}"/>"#)
            }),
        );
        parts.extend(places.last().map(|(x, y)| label(x + 8.0, y + 4.0, "start", colour, name)));
    }
    parts.join("\n") + "\n</svg>\n"
}
