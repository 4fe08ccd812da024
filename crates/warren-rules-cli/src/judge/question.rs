//! What the judge is asked about a block, and the way back from its quotes to the files.

use std::collections::{BTreeSet, HashSet};
use std::iter::successors;
use std::ops::Range;

use warren_rules_compiler::template::Origin;
use warren_rules_compiler::{Bundle, Selection};
use warren_rules_text::markdown::{Prose, Statement};

use super::answer::Finding;
use crate::keys;
use crate::review::{CONFLICT, PossibleText};

/// It holds no valid answer, so that a command that only repeats it cannot pass.
const INSTRUCTIONS: &str = include_str!("instructions.txt");

/// The prose that each of a bundle's rules can give. A template has enough versions to show every
/// arm, so the judge may pair two that are never sent together.
pub(super) struct Statements<'a> {
    by_rule: Vec<Vec<Reading<'a>>>,
}

struct Reading<'a> {
    version: PossibleText<'a>,
    prose: Prose,
    /// The indices of the statements that the judge gets.
    shown: BTreeSet<usize>,
}

impl<'a> Statements<'a> {
    pub(super) fn of(bundle: &'a Bundle) -> Self {
        let mut by_rule = Vec::from_iter(bundle.rules.iter().map(|_| Vec::new()));
        let mut met = HashSet::new();
        for version in PossibleText::all(bundle)
            .into_iter()
            .filter(|it| it.is_novel)
        {
            let (prose, mut shown) = (without_keys(Prose::read(version.text())), BTreeSet::new());
            for (index, Statement { span, text, .. }) in prose.statements.iter().enumerate() {
                let Origin {
                    rule,
                    span: written,
                } = version.origin(span);
                let is_new = version.draft.is_none()
                    || met.insert((version.rule, rule, written.start, text.clone()));
                if is_new && !version.allows(&CONFLICT, span) {
                    shown.extend(successors(Some(index), |&it| prose.statements[it].lead_in));
                }
            }
            shown.retain(|&it| !version.allows(&CONFLICT, &prose.statements[it].span));
            by_rule[version.rule].push(Reading {
                version,
                prose,
                shown,
            });
        }
        Self { by_rule }
    }

    /// `None` if the block has no statement. No file's name enters it, so a rename costs nothing.
    pub(super) fn question(&self, selection: &Selection) -> Option<Question<'_, 'a>> {
        let (mut prompt, mut numbered) = (format!("{INSTRUCTIONS}\n<statements>\n"), Vec::new());
        let mut headings = String::new();
        for Reading {
            version,
            prose,
            shown,
        } in selection.parts().flat_map(|it| &self.by_rule[it.rule])
        {
            for statement in shown.iter().map(|&it| &prose.statements[it]) {
                let under = headings_over(statement, prose);
                if under != headings {
                    headings = under;
                    let title = if headings.is_empty() {
                        "(no heading)"
                    } else {
                        &headings
                    };
                    prompt += &format!("\n# {title}\n");
                }
                numbered.push(Numbered { version, statement });
                let indent = "  ".repeat(statement.depth.saturating_sub(1));
                let mark = if statement.is_quoted { "> " } else { "" };
                prompt += &format!("{indent}{}. {mark}{}\n", numbered.len(), statement.text);
            }
        }
        prompt += "</statements>\n\nAnswer now, with the JSON object alone.\n";
        (!numbered.is_empty()).then_some(Question { prompt, numbered })
    }
}

/// A key that was pasted by mistake must not reach one more service, the cache or a message.
fn without_keys(mut prose: Prose) -> Prose {
    let titles = prose.sections.iter_mut().map(|it| &mut it.title);
    for text in titles.chain(prose.statements.iter_mut().map(|it| &mut it.text)) {
        *text = keys::hide(text).into_owned();
    }
    prose
}

/// A heading stands once for each run of statements, so a long one must not multiply.
const LONGEST_HEADING: usize = 200;

fn headings_over(statement: &Statement, prose: &Prose) -> String {
    let sections = successors(statement.section, |&it| prose.sections[it].parent);
    let title =
        |it: usize| String::from_iter(prose.sections[it].title.chars().take(LONGEST_HEADING));
    let mut titles = Vec::from_iter(sections.map(title));
    titles.reverse();
    titles.join(" > ")
}

pub(super) struct Question<'s, 'a> {
    pub(super) prompt: String,
    numbered: Vec<Numbered<'s, 'a>>,
}

struct Numbered<'s, 'a> {
    version: &'s PossibleText<'a>,
    statement: &'s Statement,
}

/// A statement's index, and the bytes of its version's text that were quoted.
type Quoted = (usize, Range<usize>);

/// Some bytes of a version's text.
pub(super) type Passage<'s, 'a> = (&'s PossibleText<'a>, Range<usize>);

impl<'s, 'a> Question<'s, 'a> {
    /// The earlier and the later passage, if `finding` quotes two different parts of the block.
    pub(super) fn passages(&self, finding: &Finding) -> Option<[Passage<'s, 'a>; 2]> {
        let quotes = [&finding.first_quote, &finding.second_quote].map(|it| folded(it));
        let first = self.find(&quotes[0], finding.first.as_ref(), None)?;
        let is_repeat = quotes[0].contains(&quotes[1]) || quotes[1].contains(&quotes[0]);
        let second = self.find(
            &quotes[1],
            finding.second.as_ref(),
            is_repeat.then_some(first.0),
        )?;
        let mut sides = [first, second];
        sides.sort_by_key(|(index, span)| (*index, span.start));
        Some(sides.map(|(index, span)| (self.numbered[index].version, span)))
    }

    /// Models miscount, so `number` only says where to look first.
    fn find(
        &self,
        quote: &str,
        number: Option<&serde_json::Value>,
        except: Option<usize>,
    ) -> Option<Quoted> {
        let number = number.and_then(|it| it.to_string().trim_matches('"').parse::<usize>().ok());
        let named = number.and_then(|it| it.checked_sub(1));
        let mut indices = named
            .into_iter()
            .chain(0..self.numbered.len())
            .filter(|&it| Some(it) != except);
        indices
            .find_map(|index| Some((index, self.numbered.get(index)?.span_of(quote, index + 1)?)))
    }
}

impl Numbered<'_, '_> {
    /// The quote's own bytes, or all the statement's if Markdown's marks or line ends are in it.
    fn span_of(&self, quote: &str, number: usize) -> Option<Range<usize>> {
        let quote = quote.strip_prefix(&format!("{number}. ")).unwrap_or(quote);
        let Statement { span, text, .. } = self.statement;
        let written = &self.version.text()[span.clone()];
        whole_words(quote, &folded(text)).or_else(|| whole_words(quote, &folded(written)))?;
        Some(match whole_words(quote, written) {
            Some(start) => span.start + start..span.start + start + quote.len(),
            None => span.clone(),
        })
    }
}

/// Without what a model changes when it copies: spacing, the kind of quotes, and a last full stop.
fn folded(text: &str) -> String {
    let words = Vec::from_iter(text.trim_end().trim_end_matches('.').split_whitespace());
    words
        .join(" ")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
}

/// Where `quote` stands in `text`. A lone letter or mark is in any block, and shows nothing.
fn whole_words(quote: &str, text: &str) -> Option<usize> {
    // Only ASCII, as some scripts put no space between words.
    let splits_a_word = |at: usize| {
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
    };
    quote.chars().filter(|c| c.is_alphanumeric()).nth(1)?;
    let mut starts = text.match_indices(quote).map(|(start, _)| start);
    starts.find(|&start| !splits_a_word(start) && !splits_a_word(start + quote.len()))
}
