//! Cards and cubes in plain characters. Each is a panel of lines, and panels stand side by side.

use textwrap::core::display_width;

use crate::{Frame, Net};

const GUTTER: usize = 4;

/// A picture, and the caption under it.
struct Panel {
    picture: Vec<String>,
    caption: Vec<String>,
}

/// Stacks standing on a line, with the highlighted card in brackets.
pub(crate) fn frames(frames: &[Frame], room: usize) -> String {
    let largest = frames.iter().flat_map(|frame| frame.stacks.iter().flatten()).max();
    let digits = largest.map_or(1, |card| card.to_string().len());
    let panel = |frame: &Frame| {
        let card_at = |stack: &Vec<u32>, level| match stack.iter().rev().nth(level) {
            Some(&card) if frame.highlights(card) => format!("[{card:>digits$}]"),
            Some(card) => format!(" {card:>digits$} "),
            None => " ".repeat(digits + 2),
        };
        let across = |cell: &dyn Fn(&Vec<u32>) -> String| {
            frame.stacks.iter().map(cell).collect::<Vec<_>>().join(" ")
        };
        let levels = (0..frame.height()).rev().map(|level| across(&|stack| card_at(stack, level)));
        let picture = levels.chain([across(&|_| "─".repeat(digits + 2))]).collect();
        Panel { picture, caption: frame.caption.lines().map(str::to_owned).collect() }
    };
    side_by_side(&frames.iter().map(panel).collect::<Vec<_>>(), room)
}

/// Crosses of face letters, with a space between faces.
pub(crate) fn nets(nets: &[Net], room: usize) -> String {
    let panel = |net: &Net| {
        let width = 4 * net.size + 3;
        let mut grid = vec![vec![' '; width]; 3 * net.size];
        for (column, row, letter) in net.stickers() {
            grid[row][column + column / net.size] = letter;
        }
        let caption = textwrap::wrap(&net.caption, width.max(20));
        Panel {
            picture: grid.iter().map(String::from_iter).collect(),
            caption: caption.into_iter().map(String::from).collect(),
        }
    };
    side_by_side(&nets.iter().map(panel).collect::<Vec<_>>(), room)
}

/// Lays panels out on a grid, with the pictures of each row standing on one line.
fn side_by_side(panels: &[Panel], room: usize) -> String {
    let all_lines = panels.iter().flat_map(|panel| panel.picture.iter().chain(&panel.caption));
    let pitch = all_lines.map(|line| display_width(line)).max().unwrap_or(0) + GUTTER;
    let draw_row = |row: &[Panel]| {
        let above = row.iter().map(|panel| panel.picture.len()).max().unwrap_or(0);
        let below = row.iter().map(|panel| panel.caption.len()).max().unwrap_or(0);
        let mut lines = vec![String::new(); above + below];
        for (place, panel) in row.iter().enumerate() {
            let own_lines = &mut lines[above - panel.picture.len()..];
            for (line, part) in own_lines.iter_mut().zip(panel.picture.iter().chain(&panel.caption))
            {
                *line += &" ".repeat((place * pitch).saturating_sub(display_width(line)));
                *line += part.trim_end();
            }
        }
        lines.join("\n")
    };
    let abreast = (room.saturating_add(GUTTER) / pitch).max(1);
    panels.chunks(abreast).map(draw_row).collect::<Vec<_>>().join("\n\n")
}
