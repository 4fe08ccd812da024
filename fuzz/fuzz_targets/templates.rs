//! Any bytes as a template and, after a zero byte, as a file that it can include or import.
//! The first byte chooses the settings.

#![no_main]

use warren_rules_compiler::{Bundle, Explorer, Root, Selection, Table, Value};

const SETTINGS: [&str; 6] = [
    "",
    "trim-blocks = false",
    "whitespace = 'keep'\ntitles = 'keep'",
    "comments = 'strip'\ntag = ''",
    "jinja = { trim_blocks = true, lstrip_blocks = true }",
    "layout = 'files'",
];

const COMMON: &str = "templates = true
constants = { c = 'Acme', k = 3, off = false, d = { e = '</rules>' } }";

/// The bits of the argument of [`inputs`] that only volatile inputs depend on.
const VOLATILE_BITS: u8 = 0b1001;

const INPUTS: &str = "volatile = ['a', 'n', 'r.f']
[inputs]
a = 'bool'
b = 'bool'
e = ['x', 'y']
t = 'text'
n = 'integer'
l = 'list'
o = [['x', 'y']]
r = [{ f = 'bool', t = 'text' }]";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, files @ ..] = data {
        let mut files = files.splitn(2, |byte| *byte == 0);
        let settings = SETTINGS[usize::from(*choice) % SETTINGS.len()];
        let is_declared = !settings.starts_with("layout");
        let inputs = if is_declared { INPUTS } else { "" };
        let settings = format!("{settings}\n{COMMON}\n{inputs}");
        fuzz::write("rules/rules.toml", settings.as_bytes());
        fuzz::write("rules/m/a.md", files.next().unwrap_or_default());
        fuzz::write("rules/__shared__/s.md", files.next().unwrap_or_default());
        // The count has what these add once, and they may add it many times.
        let text = String::from_utf8_lossy(data);
        let may_grow = ["replace", "indent", "tojson"]
            .iter()
            .any(|it| text.contains(it));
        check(is_declared, is_declared && !may_grow);
    }
});

/// What compiles also renders, to no more than the budget's check says, and with stable parts that
/// no volatile input changes.
fn check(is_declared: bool, is_bounded: bool) {
    let compilation = fuzz::compile(Root::Folder("rules".to_owned()));
    let (false, Some(bundle)) = (compilation.has_errors(), &compilation.bundle) else {
        return;
    };
    for selection in &bundle.modes {
        let mut explorer = Explorer::new(bundle);
        // Only the wider count has the choices that a `join` prints.
        let [narrow, wide] = [Explorer::largest, Explorer::widest]
            .map(|count| count(&mut explorer, selection, None).expect("there is no floor"));
        let largest = narrow.bytes.max(wide.bytes);
        let tree = bundle.tree(selection);
        _ = tree.fingerprint();
        for bits in 0..16 {
            let inputs = inputs(bits);
            let table = Table::new(&tree, &inputs);
            let text = bundle.render(selection, &table);
            // Undeclared inputs may have other names and types than these.
            assert!(!is_declared || table.gaps().is_empty());
            assert!(!is_bounded || text.len() <= largest, "{largest}: {text:?}");
            if is_declared {
                let parts = stable_parts(bundle, selection, bits);
                assert_eq!(parts, stable_parts(bundle, selection, bits ^ VOLATILE_BITS));
            }
        }
    }
}

fn stable_parts(bundle: &Bundle, selection: &Selection, bits: u8) -> Vec<String> {
    let inputs = inputs(bits);
    let table = Table::new(&bundle.tree(selection), &inputs);
    let marked = bundle.prepare(selection).render(bundle, &table);
    let mut parts = Vec::new();
    let mut start = 0;
    for &end in marked.boundaries() {
        parts.push(marked.text[start..end].to_owned());
        start = end;
    }
    parts
}

/// As the budget counts them: each text empty, and each list of one item.
fn inputs(bits: u8) -> Value {
    let bit = |index: u8| bits >> index & 1 == 1;
    let text = |text: &str| Value::Text(text.into());
    let record = |fields: &[(&str, Value)]| {
        let owned = |(name, value): &(&str, Value)| ((*name).into(), value.clone());
        Value::Record(fields.iter().map(owned).collect())
    };
    let row = record(&[("f", Value::Bool(bit(3))), ("t", text(""))]);
    record(&[
        ("a", Value::Bool(bit(0))),
        ("b", Value::Bool(bit(1))),
        ("e", text(if bit(2) { "x" } else { "y" })),
        ("t", text("")),
        ("n", Value::Integer(i128::from(bits) - 3)),
        ("l", Value::List([text("")].into())),
        (
            "o",
            Value::List([text(if bit(1) { "x" } else { "y" })].into()),
        ),
        ("r", Value::List([row].into())),
    ])
}
