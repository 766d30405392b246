//! Turns the types of rustdoc's JSON back into Rust.

use std::collections::HashMap;

use serde_json::Value;

/// Names that need no path.
const PRELUDE: &str = "AsRef Clone Copy Default Eq ExactSizeIterator Fn FnMut From Into IntoIterator Iterator Option \
    Ord PartialEq PartialOrd Result Send Sized String Sync Unpin Vec";

/// What is needed to spell a type.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    /// For each id, where the item is defined.
    pub(crate) definitions: &'a Value,
    /// For each place of definition, the path that users write.
    pub(crate) public: &'a HashMap<String, String>,
    /// What `Self` stands for.
    pub(crate) this: &'a str,
    /// What an elided lifetime stands for.
    pub(crate) elided: &'a str,
}

/// The tag and the contents of one of rustdoc's enums.
pub(crate) fn tagged(value: &Value) -> (&str, &Value) {
    value.as_object().and_then(|it| it.iter().next()).map_or((text(value), value), |(tag, it)| (tag, it))
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts).join(separator)
}

/// `<a, b>`, or nothing.
pub(crate) fn angled(parts: impl IntoIterator<Item = String>) -> String {
    Some(joined(parts, ", ")).filter(|all| !all.is_empty()).map_or(String::new(), |all| format!("<{all}>"))
}

impl Scope<'_> {
    pub(crate) fn type_(self, value: &Value) -> String {
        match tagged(value) {
            ("generic", name) if name == "Self" => self.this.into(),
            ("generic" | "primitive", name) => text(name).into(),
            ("resolved_path", path) => self.path(path, []),
            ("tuple", parts) => format!("({})", joined(list(parts).iter().map(|it| self.type_(it)), ", ")),
            ("slice", item) => format!("[{}]", self.type_(item)),
            ("array", array) => format!("[{}; {}]", self.type_(&array["type"]), text(&array["len"])),
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)),
            ("borrowed_ref", it) => {
                let lifetime = format!("{} ", self.lifetime(&it["lifetime"])).replace("'_ ", "");
                let access = if it["is_mutable"] == true { "mut " } else { "" };
                format!("&{lifetime}{access}{}", self.type_(&it["type"]))
            }
            ("qualified_path", it) => {
                let (owner, name) = (self.type_(&it["self_type"]), text(&it["name"]));
                format!("<{owner} as {}>::{name}", self.path(&it["trait"], []))
            }
            (other, _) => panic!("a type of the kind `{other}` cannot be spelled yet"),
        }
    }

    /// A type or a trait, with its arguments and any `more`.
    pub(crate) fn path(self, path: &Value, more: impl IntoIterator<Item = String>) -> String {
        let (name, (kind, given)) = (self.name(&path["id"]), tagged(&path["args"]));
        if kind == "parenthesized" {
            let inner = Self { elided: "'_", ..self };
            let inputs = joined(list(&given["inputs"]).iter().map(|it| inner.type_(it)), ", ");
            return format!("{name}({inputs}){}", inner.output(&given["output"]));
        }
        let arguments = list(&given["args"]).iter().map(|argument| match tagged(argument) {
            ("lifetime", lifetime) => self.lifetime(lifetime),
            (_, type_) => self.type_(type_),
        });
        let bindings = list(&given["constraints"])
            .iter()
            .map(|it| format!("{} = {}", text(&it["name"]), self.type_(&it["binding"]["equality"]["type"])));
        name + &angled(arguments.chain(bindings).chain(more))
    }

    pub(crate) fn output(self, type_: &Value) -> String {
        if type_.is_null() { String::new() } else { format!(" -> {}", self.type_(type_)) }
    }

    /// The parameters of some `generics`, with their bounds. An `impl Trait` argument declares its own.
    pub(crate) fn parameters(self, generics: &Value) -> Vec<String> {
        let declared =
            list(&generics["params"]).iter().filter(|it| it["kind"]["type"]["is_synthetic"] != true);
        let spell =
            |it: &Value| format!("{}: {}", text(&it["name"]), self.bounds(&it["kind"]["type"]["bounds"]));
        declared.map(|it| spell(it).trim_end_matches(": ").into()).collect()
    }

    pub(crate) fn conditions(self, generics: &Value) -> Vec<String> {
        let predicates = list(&generics["where_predicates"]).iter().map(|it| &it["bound_predicate"]);
        predicates.map(|it| format!("{}: {}", self.type_(&it["type"]), self.bounds(&it["bounds"]))).collect()
    }

    pub(crate) fn bounds(self, bounds: &Value) -> String {
        let spell = |bound| match tagged(bound) {
            ("outlives", lifetime) => self.lifetime(lifetime),
            ("use", captures) => {
                format!("use<{}>", joined(list(captures).iter().map(|it| self.lifetime(tagged(it).1)), ", "))
            }
            (_, it) => {
                format!("{}{}", if it["modifier"] == "maybe" { "?" } else { "" }, self.path(&it["trait"], []))
            }
        };
        joined(list(bounds).iter().map(spell), " + ")
    }

    fn lifetime(self, name: &Value) -> String {
        name.as_str().filter(|&name| name != "'_").unwrap_or(self.elided).into()
    }

    /// Other crates define their items in private modules too, and export them near the top.
    pub(crate) fn name(self, id: &Value) -> String {
        let path: Vec<_> = list(&self.definitions[id.to_string()]["path"]).iter().map(text).collect();
        match path[..] {
            _ if let Some(public) = self.public.get(&path.join("::")) => public.clone(),
            ["core" | "alloc", module, .., name]
                if module != "fmt" && PRELUDE.split_whitespace().any(|it| it == name) =>
            {
                name.into()
            }
            ["core" | "alloc" | "std", module, .., name] => format!("std::{module}::{name}"),
            [library, .., name] => format!("{}::{name}", library.trim_end_matches("_core")),
            _ => panic!("item {id} has no path"),
        }
    }
}
