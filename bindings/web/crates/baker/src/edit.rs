//! Changes a settings file, and leaves its comments and layout as they were.

use runtime::Result;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, Table, TableLike, Value};
use wasm_bindgen::JsError;

pub(crate) fn set(document: &mut DocumentMut, dotted: &str, mut value: Value) -> Result {
    let (table, key) = table_of(document, dotted)?;
    match table.get_mut(&key) {
        Some(Item::Value(old)) => {
            // A comment after the old value is part of its decor.
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => {
            table.remove(&key);
            table.insert(&key, value.into());
        }
    }
    Ok(())
}

pub(crate) fn remove(document: &mut DocumentMut, dotted: &str) -> Result {
    // Tried on a copy, since the way to a key that is not there would leave empty tables behind.
    let mut copy = document.clone();
    let (table, key) = table_of(&mut copy, dotted)?;
    if table.remove(&key).is_some() {
        *document = copy;
    }
    Ok(())
}

pub(crate) fn push(document: &mut DocumentMut, list: &str, entry: Value) -> Result {
    match (document.entry(list).or_insert(ArrayOfTables::new().into()), entry) {
        (Item::ArrayOfTables(tables), Value::InlineTable(entry)) => tables.push(entry.into_table()),
        (Item::Value(Value::Array(values)), entry) => values.push(entry),
        _ => return Err(JsError::new(&format!("`{list}` must be a list of tables"))),
    }
    Ok(())
}

pub(crate) fn remove_at(document: &mut DocumentMut, list: &str, index: usize) -> Result {
    match document.get_mut(list) {
        Some(Item::ArrayOfTables(tables)) if index < tables.len() => _ = tables.remove(index),
        Some(Item::Value(Value::Array(values))) if index < values.len() => _ = values.remove(index),
        _ => return Err(JsError::new(&format!("`{list}` has no entry {index}"))),
    }
    Ok(())
}

/// The table that holds a dotted key, made if need be, and the key's last part.
fn table_of<'a>(document: &'a mut DocumentMut, dotted: &str) -> Result<(&'a mut dyn TableLike, String)> {
    let mut keys = Key::parse(dotted)?;
    let last = keys.pop().map(|key| key.get().to_owned()).unwrap_or_default();
    let mut item = document.as_item_mut();
    for key in &keys {
        let is_inline = item.is_inline_table();
        item = &mut item[key.get()];
        // Also replaces a short form, such as a profile's `auto_links = true`.
        if !item.is_table_like() {
            let mut table = Table::new();
            table.set_implicit(true);
            *item = if is_inline { table.into_inline_table().into() } else { table.into() };
        }
    }
    let table =
        item.as_table_like_mut().ok_or_else(|| JsError::new(&format!("`{dotted}` is in no table")))?;
    Ok((table, last))
}
