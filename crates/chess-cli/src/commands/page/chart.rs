//! A line chart in SVG.

use chess_app::progress::report::Chart;
use maud::{Markup, html};

const WIDTH: f64 = 830.0;
const HEIGHT: f64 = 180.0;
const STEPS: usize = 4;
/// A line through more points than this has no dots.
const MOST_DOTS: usize = 40;

pub(super) fn chart(chart: &Chart, title: &str) -> Markup {
    let (bottom, top) = chart.scale(STEPS);
    let last = chart.points.len() - 1;
    let x = |index: usize| (WIDTH * index as f64 / last as f64).round();
    let y = |value: f64| (HEIGHT * (top - value) / (top - bottom)).round();
    let points = || chart.points.iter().enumerate();
    let line: Vec<String> =
        points().map(|(index, it)| format!("{},{}", x(index), y(it.value))).collect();
    let middle = (last > 1).then(|| (last.div_ceil(2), "middle"));
    let dates = [(0, "start"), (last, "end")].into_iter().chain(middle);
    html! {
        svg.chart viewBox={ "-60 -12 " (WIDTH + 70.0) " " (HEIGHT + 42.0) } role="img" {
            title { (title) }
            @for step in 0..=STEPS {
                @let value = bottom + (top - bottom) * step as f64 / STEPS as f64;
                path d={ "M0 " (y(value)) "H" (WIDTH) } {}
                text x="-10" y=(y(value) + 5.0) text-anchor="end" { (chart.unit.write(value)) }
            }
            @for (index, anchor) in dates {
                text x=(x(index)) y=(HEIGHT + 24.0) text-anchor=(anchor) { (chart.points[index].date) }
            }
            polyline points=(line.join(" ")) {}
            @if chart.points.len() <= MOST_DOTS {
                @for (index, point) in points() {
                    circle cx=(x(index)) cy=(y(point.value)) r="4" {
                        title { (point.date) ": " (chart.unit.write(point.value)) }
                    }
                }
            }
        }
    }
}
