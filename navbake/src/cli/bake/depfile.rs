//! A dependency list in the syntax of `gcc -MD -MP`, which Make and Ninja both read.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// Each input also gets an empty rule, so that Make carries on once that file has been deleted.
pub(super) fn text(target: &Path, inputs: &[PathBuf]) -> Result<String> {
    let inputs = inputs.iter().map(|input| escaped(input)).collect::<Result<Vec<_>>>()?;
    Ok(format!("{}: {}\n{}:\n", escaped(target)?, inputs.join(" "), inputs.join(":\n")))
}

fn escaped(path: &Path) -> Result<String> {
    let mut text = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            _ if std::path::is_separator(character) => text.push('/'),
            ' ' | '#' | ':' => text.extend(['\\', character]),
            '$' => text.push_str("$$"),
            // The two tools have no spelling in common for these. Ninja ends a name at each of the second row.
            '\0'..='\x1f'
            | '\\'
            | '='
            | '%'
            | char::REPLACEMENT_CHARACTER
            | '\''
            | '"'
            | '`'
            | '&'
            | '<'
            | '>'
            | '^'
            | ';'
            | '|'
            | '*'
            | '?'
            | '\x7f' => {
                bail!("a depfile cannot name {path:?}, because of its {character:?}; rename the file")
            }
            _ => text.push(character),
        }
    }
    Ok(text)
}
