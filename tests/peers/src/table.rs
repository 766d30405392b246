//! Markdown tables that also read well in a terminal.

use std::fmt;

pub struct Heading {
    pub title: &'static str,
    pub columns: &'static [&'static str],
}

pub struct Table {
    title: &'static str,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(heading: Heading) -> Self {
        let names = heading.columns.iter().map(|&name| name.to_owned()).collect();
        Self { title: heading.title, rows: vec![names, vec!["---".into(); heading.columns.len()]] }
    }

    pub fn add(&mut self, cells: &[&dyn fmt::Display]) {
        self.rows.push(cells.iter().map(ToString::to_string).collect());
    }
}

/// A table with no rows prints nothing.
impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.len() == 2 {
            return Ok(());
        }
        let width =
            |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        writeln!(formatter, "\n{}\n", self.title)?;
        for row in &self.rows {
            for (column, cell) in row.iter().enumerate() {
                write!(formatter, "| {cell:0$} ", width(column))?;
            }
            writeln!(formatter, "|")?;
        }
        Ok(())
    }
}

/// Seconds to three figures or so, in the unit that suits.
pub fn time(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "µs"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}

/// The mean, the 99th percentile and the greatest of some values.
pub fn spread(values: &mut [f64]) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let count = values.len();
    [values.iter().sum::<f64>() / count as f64, values[count * 99 / 100], values[count - 1]]
}
