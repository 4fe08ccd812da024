//! Columns that line up in a terminal.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use warren_rules_compiler::visible;

use crate::report::BOLD;

/// `rows` under their `titles`, with the columns of `numbers` on the right. Cells may hold a user's text.
pub(crate) fn table<const N: usize>(
    titles: [&str; N],
    numbers: Range<usize>,
    rows: &[[String; N]],
) -> String {
    let heading = titles.map(str::to_owned);
    let cells = |row: &[String; N]| row.each_ref().map(|cell| visible(cell).into_owned());
    let rows: Vec<[String; N]> = [&heading].into_iter().chain(rows).map(cells).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).fold(0, Ord::max));

    let mut table = String::new();
    for (index, row) in rows.iter().enumerate() {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.width());
            line.extend(match numbers.contains(&column) {
                false => [cell, &padding, "  "],
                true => [&padding, cell, "  "],
            });
        }
        let style = if index == 0 { BOLD } else { Default::default() };
        table += &format!("{style}{}{style:#}\n", line.trim_end());
    }
    table
}
