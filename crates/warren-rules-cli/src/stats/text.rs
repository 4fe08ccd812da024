//! The sizes as tables.

use super::{BlockSize, Sizes};
use crate::phrases;
use crate::table::Align::{Left, Right};
use crate::table::table;
use crate::tokens::TOKENIZER;

const BAR_WIDTH: usize = 20;
const TOO_MANY: &str = "not known: too many depend on each other, so these sizes are bounds";

impl Sizes<'_> {
    pub(super) fn text(&self) -> String {
        let largest = self.blocks().map(|block| block.bytes).fold(1, Ord::max);
        let has_inputs = self.blocks().any(|it| it.outcomes.is_some());
        let blocks = if has_inputs {
            self.outcomes(largest)
        } else {
            self.finished_blocks(largest)
        };
        let files = self.largest_files.iter().map(|file| {
            let (bytes, tokens) = (file.bytes.to_string(), file.tokens.to_string());
            [file.path.to_owned(), bytes, tokens]
        });
        let columns = [("Largest files", Left), ("Bytes", Right), ("Tokens", Right)];
        let files = table(columns, &Vec::from_iter(files));
        let mut text = format!("{blocks}\n{files}\nTokens are counted with {TOKENIZER}.\n");
        if has_inputs {
            text += "Outcomes are in bytes, with texts empty and each loop run once. Tokens are of the largest.\n";
        }
        text
    }

    fn finished_blocks(&self, largest: usize) -> String {
        let rows = self.blocks().map(|block| {
            [
                block.label(),
                block.files.to_string(),
                block.bytes.to_string(),
                block.tokens.to_string(),
                block.fingerprint.clone(),
                block.bar(largest),
            ]
        });
        let columns = [
            ("Mode", Left),
            ("Files", Right),
            ("Bytes", Right),
            ("Tokens", Right),
            ("Fingerprint", Left),
            ("Size", Left),
        ];
        table(columns, &Vec::from_iter(rows))
    }

    fn outcomes(&self, largest: usize) -> String {
        let (mut sizes, mut inputs) = (Vec::new(), Vec::new());
        for (block, outcomes) in self
            .blocks()
            .filter_map(|it| Some((it, it.outcomes.as_ref()?)))
        {
            let [smallest, bytes, tokens] =
                [outcomes.smallest_bytes, block.bytes, block.tokens].map(|it| it.to_string());
            sizes.push([
                block.label(),
                smallest,
                bytes,
                tokens,
                block.fingerprint.clone(),
                block.bar(largest),
            ]);
            let named = match outcomes.largest_inputs.as_deref() {
                None => TOO_MANY.to_owned(),
                Some([]) => "any".to_owned(),
                Some(inputs) => inputs.join(", "),
            };
            inputs.push([block.label(), named]);
        }
        let columns = [
            ("Mode", Left),
            ("Smallest", Right),
            ("Largest", Right),
            ("Tokens", Right),
            ("Fingerprint", Left),
            ("Size", Left),
        ];
        table(columns, &sizes)
            + "\n"
            + &table([("Mode", Left), ("Inputs of the largest", Left)], &inputs)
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
