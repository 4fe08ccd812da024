//! Writes random macros, their imports and their calls.

use super::Reads;
use super::source::{Generator, Token};

/// The file whose macros the others import, within `__shared__`.
pub(super) const LIBRARY: &str = "macros.md";

/// Each parameter is named as an input or a loop's item is, and has its type. So any random body
/// fits a macro, and a parameter that fails to hide an input shows in the bytes.
struct Signature {
    name: &'static str,
    /// Each with its default, if it has one.
    parameters: &'static [(&'static str, Option<&'static str>)],
    needs: Reads,
}

/// They are the same in every sample, so that one file can be written anew without the others.
static SIGNATURES: [Signature; 6] = [
    Signature {
        name: "flags",
        parameters: &[("a", None), ("b", Some("true"))],
        needs: Reads::Settings,
    },
    Signature {
        name: "say",
        parameters: &[
            ("name", None),
            ("note", Some("'</'")),
            ("turns", Some("most")),
        ],
        needs: Reads::Everything,
    },
    Signature {
        name: "row",
        parameters: &[("tool", None), ("dir", Some("company"))],
        needs: Reads::Everything,
    },
    Signature {
        name: "listed",
        parameters: &[("dirs", None), ("turns", Some("-1"))],
        needs: Reads::Everything,
    },
    Signature {
        name: "rule",
        parameters: &[],
        needs: Reads::Settings,
    },
    // An `Option` has no default, as minijinja takes an undefined argument for a missing one.
    Signature {
        name: "offer",
        parameters: &[("maybe", None), ("owner", None)],
        needs: Reads::Undeclared,
    },
];

/// A macro that the file being written can call.
#[derive(Clone)]
pub(super) struct Callable {
    name: String,
    signature: &'static Signature,
}

impl Generator<'_> {
    fn signatures(&self) -> Vec<&'static Signature> {
        let all = SIGNATURES.iter();
        all.filter(|signature| signature.needs <= self.reads)
            .collect()
    }

    /// Defines every macro. Each may call those before it.
    pub(super) fn library(&mut self) {
        for signature in self.signatures() {
            self.define(signature.name.to_owned(), signature);
        }
    }

    /// Opens a file with an import, a macro of its own, both or neither.
    pub(super) fn preamble(&mut self, path: &str) {
        match self.random.u8(..3) {
            0 => self.import_whole(),
            1 => self.import_some(),
            _ => {}
        }
        if self.random.u8(..4) == 0 {
            let signatures = self.signatures();
            let signature = signatures[self.random.usize(..signatures.len())];
            // In minijinja, a macro of an included file would replace the includer's of that name.
            let suffix = path.replace(|c: char| !c.is_alphabetic(), "");
            self.define(format!("own_{suffix}"), signature);
            // A file that only defines macros is no prompt, so it would be in no block.
            self.tokens.push(Token::Text("."));
        }
    }

    fn import_whole(&mut self) {
        self.statement(&format!("import '{LIBRARY}' as lib"));
        for signature in self.signatures() {
            let name = format!("lib.{}", signature.name);
            self.callables.push(Callable { name, signature });
        }
    }

    fn import_some(&mut self) {
        let mut signatures = self.signatures();
        self.random.shuffle(&mut signatures);
        signatures.truncate(self.random.usize(1..4));
        let mut entries = Vec::new();
        for signature in signatures {
            let mut name = signature.name.to_owned();
            if self.random.bool() {
                name = format!("my_{name}");
                entries.push(format!("{} as {name}", signature.name));
            } else {
                entries.push(name.clone());
            }
            self.callables.push(Callable { name, signature });
        }
        self.statement(&format!("from \"{LIBRARY}\" import {}", entries.join(", ")));
    }

    fn define(&mut self, name: String, signature: &'static Signature) {
        let outer = self.scope.clone();
        let mut parameters = Vec::new();
        for (parameter, default) in signature.parameters {
            self.scope.parameters.push(parameter);
            parameters.push(match default {
                Some(default) => format!("{parameter}={default}"),
                None => (*parameter).to_owned(),
            });
        }
        self.scope.has_tool = self.scope.parameters.contains(&"tool");
        self.scope.has_dir = self.scope.parameters.contains(&"dir");
        // In minijinja, the macros of a file included here would see these parameters as inputs.
        self.scope.may_include &= self.scope.has_tool || signature.parameters.is_empty();

        self.statement(&format!("macro {name}({})", parameters.join(", ")));
        for (parameter, _) in signature.parameters {
            if self.random.bool() {
                self.print(shown(parameter));
            }
        }
        self.body(1);
        self.statement("endmacro");
        self.scope = outer;
        self.callables.push(Callable { name, signature });
    }

    /// Calls a macro, if the file has any.
    pub(super) fn call(&mut self) {
        let Some(Callable { name, signature }) = self.random.choice(&self.callables).cloned()
        else {
            return;
        };
        let needs_tool = match signature.name {
            "row" => true,
            "listed" => !self.may_read("dirs"),
            _ => false,
        };
        let needs_loop = needs_tool && !self.scope.has_tool;
        let outer = self.scope.clone();
        if needs_loop {
            self.statement("for tool in tools");
            self.scope.has_tool = true;
            self.scope.in_loop = true;
        }
        let arguments = self.arguments(signature);
        let tag = self.tag(["{{", "}}"], &format!("{name}({arguments})"));
        self.tokens.push(Token::Call(tag));
        if needs_loop {
            self.statement("endfor");
        }
        self.scope = outer;
    }

    fn arguments(&mut self, signature: &Signature) -> String {
        let by_position = self.random.usize(..=signature.parameters.len());
        let (first, others) = signature.parameters.split_at(by_position);
        let mut arguments = Vec::new();
        for (parameter, _) in first {
            arguments.push(self.argument(parameter));
        }
        for (parameter, default) in others {
            if default.is_none() || self.random.bool() {
                arguments.push(format!("{parameter}={}", self.argument(parameter)));
            }
        }
        self.random.shuffle(&mut arguments[by_position..]);
        arguments.join(", ")
    }

    fn argument(&mut self, parameter: &str) -> String {
        self.readable(|this| this.any_argument(parameter).to_owned())
    }

    fn any_argument(&mut self, parameter: &str) -> &'static str {
        match parameter {
            "a" | "b" => self.pick_input([
                &["a", "b", "true", "beta", "not a", "edit == 'patch'"],
                &["turns > 1"],
                &["tool.safe"],
                &[],
                &["loop.first"],
            ]),
            "name" | "note" | "dir" => self.pick_input([
                &["'patch'", "company", "''"],
                &[
                    "name",
                    "note",
                    "issue.title",
                    "note or name",
                    "name if a else 'patch'",
                ],
                &["tool.name"],
                &["dir"],
                &[],
            ]),
            "turns" => self.pick_input([
                &["0", "most"],
                &["turns", "tools | length"],
                &[],
                &[],
                &["loop.index"],
            ]),
            "dirs" => self.pick_input([&[], &["dirs"], &["tool.args"], &[], &[]]),
            "maybe" => self.pick(&["maybe", "maybe", "name"]),
            "tool" => "tool",
            "owner" => "owner",
            _ => unreachable!("no signature has `{parameter}`"),
        }
    }
}

/// An expression that prints something of `parameter`.
fn shown(parameter: &'static str) -> &'static str {
    match parameter {
        "a" => "'A' if a",
        "b" => "'B' if b",
        "tool" => "tool.name",
        "dirs" => "dirs | join('+')",
        "maybe" => "maybe | default('nothing')",
        "owner" => "owner.name() if owner",
        _ => parameter,
    }
}
