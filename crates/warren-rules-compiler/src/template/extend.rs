//! Puts the compiled file in the place of an override's `{{ super() }}`, as an include would be.

use std::ops::Range;

use super::typer::Typer;
use super::{Include, Node, Origin, Template};
use crate::fatal::Fatal;
use crate::limits;
use crate::parse::Rule;
use crate::syntax::{Expression, Fault, Form, super_tags};

impl Typer<'_> {
    /// Whether `expression` is a call of `super`.
    pub(super) fn is_super(&self, expression: &Expression) -> bool {
        matches!(&expression.form, Form::Call(name, _) if &self.source[name.clone()] == "super")
    }

    /// The node of `tag`, whose `expression` is such a call. `None` if it gives nothing.
    pub(super) fn extend(
        &mut self,
        tag: &Range<usize>,
        expression: &Expression,
    ) -> Result<Option<Node>, Fatal> {
        let span = expression.span.clone();
        let has_arguments = matches!(&expression.form, Form::Call(_, given) if !given.is_empty());
        let fault = match self.rules[self.rule()].replaced {
            _ if has_arguments => Fault::new(span, "`super()` takes no arguments".to_owned())
                .help("write `{{ super() }}`"),
            Some(replaced) => return self.splice(tag, replaced),
            None => {
                let message = "`super()` stands for the compiled file that an override replaces, and this file replaces none";
                Fault::new(span, message.to_owned())
                    .help("remove it; to build on another file, write `{% include \"…\" %}`")
            }
        };
        self.tally.has_lost_shape = true;
        self.fail(fault);
        Ok(None)
    }
}

impl Template {
    /// That of the rule at `index` in a root without templates, if it extends the file it replaces.
    pub(super) fn extending(index: usize, rules: &[Rule]) -> Result<Option<Self>, Fatal> {
        let replaced = rules[index].replaced;
        let text = rules[index].text();
        let (Some(replaced), tags @ [_, ..]) = (replaced, &super_tags(text)[..]) else {
            return Ok(None);
        };
        let compiled = Origin {
            rule: replaced,
            span: 0..rules[replaced].text().len(),
        };
        let mut template = Self {
            bytes: text.len() + tags.len() * compiled.span.len(),
            tags: tags.len(),
            ..Self::default()
        };
        limits::check_template(template.bytes, template.tags, &rules[index].document.path)?;
        let own = |span: Range<usize>| Origin { rule: index, span };
        let mut start = 0;
        for tag in tags {
            // The tag itself, without the whitespace that its dashes remove.
            let written = &text[tag.clone()];
            let opening = tag.end - written.trim_start().len();
            let origin = own(opening..opening + written.trim().len());
            let include = Include {
                tag: origin.clone(),
                rule: replaced,
                called: None,
                body: vec![Node::Text(compiled.clone())],
            };
            template.nodes.push(Node::Text(own(start..tag.start)));
            template.nodes.push(Node::Include(Box::new(include)));
            template.includes.push((origin, replaced));
            start = tag.end;
        }
        template.nodes.push(Node::Text(own(start..text.len())));
        Ok(Some(template))
    }
}
