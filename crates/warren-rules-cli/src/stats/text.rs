//! The sizes as tables.

use std::cmp::Reverse;

use super::{BlockSize, LARGEST_SHOWN, Sizes};
use crate::phrases;
use crate::table::table;
use crate::tokens::TOKENIZER;

const BAR_WIDTH: usize = 20;
const TOO_MANY: &str = "not known: too many depend on each other, so these sizes are bounds";

impl Sizes<'_> {
    pub(super) fn text(&self) -> String {
        let largest = self.blocks().map(|block| block.bytes).fold(1, Ord::max);
        let has_inputs = self.blocks().any(|it| it.outcomes.is_some());
        let rows = self.blocks().map(|block| {
            let first = block
                .outcomes
                .as_ref()
                .map_or(block.files, |it| it.smallest_bytes);
            let [first, bytes, tokens] =
                [first, block.bytes, block.tokens].map(|it| it.to_string());
            let (fingerprint, bar) = (block.fingerprint.clone(), block.bar(largest));
            [block.label(), first, bytes, tokens, fingerprint, bar]
        });
        let [first, bytes] = [["Files", "Bytes"], ["Smallest", "Largest"]][usize::from(has_inputs)];
        let columns = ["Mode", first, bytes, "Tokens", "Fingerprint", "Size"];
        let mut text = table(columns, 1..4, &Vec::from_iter(rows)) + &self.inputs_of_the_largest();
        text += &self.boundaries();

        let files = self.largest_files.iter().map(|file| {
            let (bytes, tokens) = (file.bytes.to_string(), file.tokens.to_string());
            [file.path.to_owned(), bytes, tokens]
        });
        let columns = ["Largest files", "Bytes", "Tokens"];
        let files = table(columns, 1..3, &Vec::from_iter(files));
        text += &format!("\n{files}\nTokens are counted with {TOKENIZER}.\n");
        if has_inputs {
            text += "Outcomes are in bytes, with texts empty and each loop run once. Tokens are of the largest.\n";
        }
        text
    }

    fn boundaries(&self) -> String {
        let mut rows = Vec::new();
        for block in self.blocks() {
            for boundary in &block.boundaries {
                rows.push([
                    block.label(),
                    format!("{}:{}", boundary.path, boundary.line),
                    boundary.bytes.to_string(),
                    boundary.tokens.to_string(),
                ]);
            }
        }
        if rows.is_empty() {
            return String::new();
        }
        let columns = ["Mode", "Cache boundary", "Bytes before", "Tokens before"];
        format!("\n{}", table(columns, 2..4, &rows))
    }

    /// For the few largest of the blocks whose size they decide, and for any that has only bounds.
    fn inputs_of_the_largest(&self) -> String {
        let (mut blocks, mut rows) = (Vec::from_iter(self.blocks()), Vec::new());
        blocks.sort_by_key(|it| Reverse(it.bytes));
        for block in blocks {
            match block
                .outcomes
                .as_ref()
                .map(|it| it.largest_inputs.as_deref())
            {
                Some(None) => rows.push([block.label(), TOO_MANY.to_owned()]),
                Some(Some(inputs @ [_, ..])) if rows.len() < LARGEST_SHOWN => {
                    rows.push([block.label(), inputs.join(", ")]);
                }
                _ => {}
            }
        }
        let columns = ["Mode", "Inputs of the largest"];
        String::from_iter((!rows.is_empty()).then(|| format!("\n{}", table(columns, 0..0, &rows))))
    }
}

impl BlockSize<'_> {
    fn label(&self) -> String {
        self.name.unwrap_or(phrases::GLOBAL_LABEL).to_owned()
    }

    fn bar(&self, largest: usize) -> String {
        let (whole, label) = match self.max_bytes {
            Some(budget) => (budget, format!("{budget} bytes")),
            None => (largest, "the largest".to_owned()),
        };
        // Rounding up keeps a block that is over its budget from showing as 100%.
        let share = |of: usize| (self.bytes as u64 * of as u64).div_ceil(whole as u64) as usize;
        let filled = "█".repeat(share(BAR_WIDTH).min(BAR_WIDTH));
        format!("{filled:░<BAR_WIDTH$} {:>3}% of {label}", share(100))
    }
}
