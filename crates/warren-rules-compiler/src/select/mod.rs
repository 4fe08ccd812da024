//! Which rules each block holds, now that their texts are known, and the frame around them.

mod bundle;
mod frame;
mod scope;

use std::sync::Arc;

pub use bundle::Bundle;
pub use frame::Frame;

use crate::config::settings::Settings;
use crate::discover::{Layout, LeftOut, Part, Selection};
use crate::parse::Rule;
use crate::sort;
use crate::template::Templates;

pub(crate) fn select(
    layout: &Layout,
    rules: Vec<Rule>,
    templates: Templates,
    settings: &Settings,
) -> Bundle {
    let has_only_macros = |part: &Part| templates.of(part.rule).has_only_macros;
    let with_text = |parts: &[Part]| -> Vec<Part> {
        let has_text = |part: &&Part| rules[part.rule].left_out.is_none() && !has_only_macros(part);
        parts.iter().filter(has_text).cloned().collect()
    };
    let global: Arc<[Part]> = with_text(&layout.global.global).into();
    let narrowed = |planned: &Selection| Selection {
        mode: planned.mode.clone(),
        place: planned.place.clone(),
        global: if Arc::ptr_eq(&planned.global, &layout.global.global) {
            global.clone()
        } else {
            with_text(&planned.global).into()
        },
        own: with_text(&planned.own),
        max_bytes: planned.max_bytes,
        excluded: planned.excluded.clone(),
    };

    let mut modes = Vec::new();
    for planned in &layout.modes {
        // A file of macros is no prompt.
        let is_no_prompt = planned.own.last().is_some_and(|part| {
            has_only_macros(part) && rules[part.rule].document.path == planned.place.path()
        });
        if !is_no_prompt {
            modes.push(narrowed(planned));
        }
    }
    let global = narrowed(&layout.global);

    let mut left_out = layout.left_out.clone();
    left_out.extend(rules.iter().filter_map(|rule| {
        let (reason, path) = (rule.left_out?, rule.document.path.clone());
        Some(LeftOut { path, reason })
    }));
    sort::by(&mut left_out, |a, b| a.path.cmp(&b.path));
    Bundle {
        kind: layout.kind,
        separate_prompts: settings.separate_prompts,
        folder_modes: settings.folder_modes,
        includes_from_root: settings.includes_from_root,
        files: layout.files.clone(),
        global,
        modes,
        frame: Frame::new(layout.kind, settings),
        left_out,
        rules,
        templates,
    }
}
