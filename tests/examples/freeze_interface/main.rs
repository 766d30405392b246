//! Writes a program that uses the whole public interface of some crates, from rustdoc's JSON for each.
//!
//! It calls each function with the types that it takes, takes each struct and enum apart, and asks each type for
//! each of its traits. As long as that program compiles, so do those of users. `.ci/interface --freeze` runs this.

mod spell;

use std::collections::HashMap;

use serde_json::Value;
use spell::{Scope, angled, joined, list, tagged, text};

/// Traits that users cannot name, or gain nothing from.
const UNUSABLE: [&str; 4] = ["Drop", "Freeze", "StructuralPartialEq", "UnsafeUnpin"];

fn main() {
    println!("// Written by `.ci/interface --freeze` for a release, and never edited.");
    let mut public = HashMap::new();
    // A crate must come after those that it depends on.
    for file in std::env::args().skip(1) {
        let json = std::fs::read(&file).unwrap_or_else(|error| panic!("{file}: {error}"));
        let docs: Value = serde_json::from_slice(&json).unwrap_or_else(|error| panic!("{file}: {error}"));
        let (index, definitions) = (Index(&docs["index"]), &docs["paths"]);
        let root = index.item(&docs["root"]);
        let exports = index.exports(text(&root["name"]), root);
        for (path, item) in &exports {
            let defined = list(&definitions[item["id"].to_string()]["path"]).iter().map(|it| text(it).into());
            public.entry(joined(defined, "::")).or_insert(path.clone());
        }
        for (path, item) in &exports {
            println!("\nuse {path} as _;");
            index.use_item(Scope { definitions, public: &public, this: "", elided: "'_" }, path, item);
        }
    }
}

/// A crate's items, by their ids.
#[derive(Clone, Copy)]
struct Index<'a>(&'a Value);

impl<'a> Index<'a> {
    /// Null for an item of another crate, or a private field.
    fn item(self, id: &Value) -> &'a Value {
        &self.0[id.to_string()]
    }

    fn items(self, ids: &'a Value) -> impl Iterator<Item = &'a Value> {
        list(ids).iter().map(move |id| self.item(id))
    }

    /// Every path that leads into a module, in order, with the item there.
    fn exports(self, path: &str, module: &'a Value) -> Vec<(String, &'a Value)> {
        let mut exports = Vec::new();
        for item in self.items(&module["inner"]["module"]["items"]) {
            let (name, item) = match tagged(&item["inner"]) {
                ("use", export) => (&export["name"], self.item(&export["id"])),
                _ => (&item["name"], item),
            };
            let path = format!("{path}::{}", text(name));
            exports.extend(self.exports(&path, item));
            exports.push((path, item));
        }
        exports.sort_by(|a, b| a.0.cmp(&b.0));
        exports
    }

    fn use_item(self, scope: Scope, path: &str, item: &'a Value) {
        let (kind, inner) = tagged(&item["inner"]);
        let generics = &inner["generics"];
        let this =
            path.to_owned() + &angled(list(&generics["params"]).iter().map(|it| text(&it["name"]).into()));
        match kind {
            "function" | "constant" => use_member(scope, &Value::Null, path, item),
            "type_alias" => function(
                scope,
                &[generics],
                &format!("(it: {this}) -> {}", scope.type_(&inner["type"])),
                "it",
            ),
            "struct" | "enum" => {
                let scope = Scope { this: &this, ..scope };
                function(
                    scope,
                    &[generics],
                    &format!("(it: {this})"),
                    &format!("match it {{ {} }}", self.arms(scope, path, item)),
                );
                self.use_impls(scope, &inner["impls"]);
            }
            "trait" => {
                let (scope, bound) = (Scope { this: "This", ..scope }, format!("This: {path}"));
                let generics = serde_json::json!({ "params": [{ "name": bound }] });
                for member in self.items(&inner["items"]) {
                    use_member(scope, &generics, &format!("This::{}", text(&member["name"])), member);
                }
                self.use_impls(scope, &inner["implementations"]);
            }
            _ => {}
        }
    }

    /// A match that has no `..` or `_` where the type promises that it will gain nothing.
    fn arms(self, scope: Scope, path: &str, item: &'a Value) -> String {
        let ("enum", inner) = tagged(&item["inner"]) else { return self.arm(scope, path, item) };
        let arm =
            |variant: &'a Value| self.arm(scope, &format!("{path}::{}", text(&variant["name"])), variant);
        joined(self.items(&inner["variants"]).map(arm).chain(may_grow(item).then(|| "_ => {}".into())), " ")
    }

    fn arm(self, scope: Scope, path: &str, item: &'a Value) -> String {
        let (kind, shape) = tagged(&tagged(&item["inner"]).1["kind"]);
        let all: Vec<_> = self.items(if kind == "tuple" { shape } else { &shape["fields"] }).collect();
        let fields = || all.iter().filter(|field| !field.is_null()).enumerate();
        let is_open = may_grow(item) || shape["has_stripped_fields"] == true || fields().count() < all.len();
        let named = fields().map(|(n, field)| format!("{}: a{n}", text(&field["name"])));
        let pattern = match kind {
            _ if is_open => format!(" {{ {} }}", joined(named.chain(["..".into()]), ", ")),
            "tuple" => format!("({})", joined(fields().map(|(n, _)| format!("a{n}")), ", ")),
            _ if shape.is_string() => String::new(),
            _ => format!(" {{ {} }}", joined(named, ", ")),
        };
        let types =
            fields().map(|(n, it)| format!("let _: {} = a{n}; ", scope.type_(&it["inner"]["struct_field"])));
        format!("{path}{pattern} => {{ {}}}", joined(types, ""))
    }

    /// Traits that hold under the same conditions share one function.
    fn use_impls(self, scope: Scope, ids: &'a Value) {
        let mut traits = Vec::<(&Value, String, Vec<String>)>::new();
        let blocks = self.items(ids).map(|it| &it["inner"]["impl"]);
        for block in blocks.filter(|it| it["blanket_impl"].is_null() && it["is_negative"] == false) {
            let (this, generics) =
                (Scope { elided: "'this", ..scope }.type_(&block["for"]), &block["generics"]);
            let (scope, members) = (Scope { this: &this, ..scope }, self.items(&block["items"]));
            if block["trait"].is_null() {
                members.for_each(|it| {
                    use_member(scope, generics, &format!("<{this}>::{}", text(&it["name"])), it)
                });
            } else if !UNUSABLE.iter().any(|name| scope.name(&block["trait"]["id"]).ends_with(name)) {
                let types =
                    members.filter_map(|it| Some((text(&it["name"]), it["inner"].get("assoc_type")?)));
                let bound = scope.path(
                    &block["trait"],
                    types.map(|(name, it)| format!("{name} = {}", scope.type_(&it["type"]))),
                );
                let is_alike = |(theirs, their_type, _): &&mut (&Value, String, _)| {
                    (*theirs, their_type) == (generics, &this)
                };
                match traits.iter_mut().find(|it| is_alike(it) && !bound.starts_with("From<")) {
                    Some((_, _, bounds)) => bounds.push(bound),
                    None => traits.push((generics, this, vec![bound])),
                }
            }
        }
        for (generics, this, bounds) in traits {
            function(scope, &[generics], &format!("(it: {this}) -> impl {}", bounds.join(" + ")), "it");
        }
    }
}

fn may_grow(item: &Value) -> bool {
    list(&item["attrs"]).contains(&"non_exhaustive".into())
}

/// Reads a constant, or wraps a function in one with the same signature. `outer` are its block's generics.
fn use_member(scope: Scope, outer: &Value, path: &str, item: &Value) {
    match tagged(&item["inner"]) {
        ("constant" | "assoc_const", it) => function(
            scope,
            &[outer],
            &format!("() -> {}", Scope { elided: "'static", ..scope }.type_(&it["type"])),
            path,
        ),
        ("function", it) => {
            let inputs = list(&it["sig"]["inputs"]);
            // The wrapper has no `self` to lend its lifetime to the result, so that gets a name.
            let lends =
                inputs.first().is_some_and(|it| it[0] == "self" && it[1].get("borrowed_ref").is_some());
            let lent = Scope { elided: if lends { "'lent" } else { "'_" }, ..scope };
            let declared = inputs
                .iter()
                .enumerate()
                .map(|(n, it)| format!("a{n}: {}", if n == 0 { lent } else { scope }.type_(&it[1])));
            let signature = format!("({}){}", joined(declared, ", "), lent.output(&it["sig"]["output"]));
            let call = format!("{path}({})", joined((0..inputs.len()).map(|n| format!("a{n}")), ", "));
            let generics = [outer, &it["generics"]];
            match it["header"]["is_const"] == true {
                true => {
                    println!("const _: () = {{ const {} {{ {call} }} }};", head(scope, &generics, &signature))
                }
                false => function(scope, &generics, &signature, &call),
            }
        }
        _ => {}
    }
}

fn function(scope: Scope, generics: &[&Value], signature: &str, body: &str) {
    println!("const _: () = {{ {} {{ {body} }} }};", head(scope, generics, signature));
}

/// `fn f<…>(…) -> … where …`
fn head(scope: Scope, generics: &[&Value], signature: &str) -> String {
    let named = ["'lent", "'this"].into_iter().filter(|it| signature.contains(it) || scope.this.contains(it));
    let mut parameters: Vec<_> =
        generics.iter().flat_map(|it| scope.parameters(it)).chain(named.map(Into::into)).collect();
    parameters.sort_by_key(|parameter| !parameter.starts_with('\''));
    let conditions = joined(generics.iter().flat_map(|it| scope.conditions(it)), ", ");
    format!(
        "fn f{}{signature}{}{conditions}",
        angled(parameters),
        if conditions.is_empty() { "" } else { " where " }
    )
}
