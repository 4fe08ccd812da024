//! YAML as a tree that knows its places, which the library's own tree does not.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser, Tag};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{ScanError, Yaml};

/// Nodes refer to each other by index, so an alias copies nothing and depth costs no stack.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) documents: Vec<usize>,
}

pub(super) struct Node {
    pub(super) value: Value,
    pub(super) start: Marker,
}

pub(super) enum Value {
    String(String, TScalarStyle),
    /// Nothing after a `-` or a key.
    Absent,
    Null,
    /// A number, a boolean or a value with a tag of its own.
    OtherScalar,
    List(Vec<usize>),
    /// Keys and values in turn.
    Map(Vec<usize>),
}

impl Tree {
    pub(super) fn parse(text: &str) -> Result<Self, ScanError> {
        let (mut tree, mut parser) = (Self::default(), Parser::new_from_str(text));
        let (mut open, mut anchors): (Vec<usize>, HashMap<usize, usize>) = Default::default();
        loop {
            let (event, start) = parser.next_token()?;
            let (value, anchor) = match event {
                Event::StreamEnd => return Ok(tree),
                Event::Scalar(text, style, anchor, tag) => (scalar(text, style, tag), anchor),
                Event::SequenceStart(anchor, _) => (Value::List(Vec::new()), anchor),
                Event::MappingStart(anchor, _) => (Value::Map(Vec::new()), anchor),
                Event::SequenceEnd | Event::MappingEnd => {
                    open.pop();
                    continue;
                }
                Event::Alias(anchor) => {
                    let node = anchors
                        .get(&anchor)
                        .ok_or_else(|| ScanError::new(start, "unknown anchor"))?;
                    tree.attach(*node, open.last());
                    continue;
                }
                _ => continue,
            };
            let node = tree.nodes.len();
            tree.attach(node, open.last());
            if matches!(value, Value::List(_) | Value::Map(_)) {
                open.push(node);
            }
            anchors.insert(anchor, node);
            tree.nodes.push(Node { value, start });
        }
    }

    fn attach(&mut self, node: usize, parent: Option<&usize>) {
        match parent.map(|&parent| &mut self.nodes[parent].value) {
            Some(Value::List(children) | Value::Map(children)) => children.push(node),
            _ => self.documents.push(node),
        }
    }
}

fn scalar(text: String, style: TScalarStyle, tag: Option<Tag>) -> Value {
    match tag {
        Some(tag) if tag.suffix == "str" => Value::String(text, style),
        Some(_) => Value::OtherScalar,
        None if style != TScalarStyle::Plain => Value::String(text, style),
        None if text.is_empty() => Value::Absent,
        None => match Yaml::from_str(&text) {
            Yaml::String(_) => Value::String(text, style),
            Yaml::Null => Value::Null,
            _ => Value::OtherScalar,
        },
    }
}
