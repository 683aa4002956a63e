use unicode_width::{UnicodeWidthChar as _, UnicodeWidthStr as _};

/// Breaks text into at most `most` lines of a width. `...` stands for what does not fit.
pub(crate) fn wrap(text: &str, width: usize, most: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        for (index, letter) in word.chars().filter(|letter| !letter.is_control()).enumerate() {
            let last = lines.len() - 1;
            let needed = if index == 0 { 1 + word.width() } else { letter.width().unwrap_or(0) };
            if lines[last].is_empty() || lines[last].width() + needed <= width {
                if index == 0 && !lines[last].is_empty() {
                    lines[last].push(' ');
                }
                lines[last].push(letter);
            } else if lines.len() < most {
                lines.push(letter.into());
            } else {
                while lines[last].width() + 3 > width && lines[last].pop().is_some() {}
                lines[last].push_str("...");
                return lines;
            }
        }
    }
    lines
}
