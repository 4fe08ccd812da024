//! Work on each of many files. The command spreads it over threads, which a macro's build should
//! not pay for.

use crate::diagnostic::Diagnostic;

/// The results of `work` in order. What it reports goes to `problems`, in order too.
pub(crate) fn map<T: Sync, U: Send>(
    items: &[T],
    problems: &mut Vec<Diagnostic>,
    work: impl Fn(&T, &mut Vec<Diagnostic>) -> U + Sync,
) -> Vec<U> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        use rayon::prelude::*;
        let on_its_own = |item| {
            let mut found = Vec::new();
            (work(item, &mut found), found)
        };
        let (results, found): (Vec<U>, Vec<_>) = items.par_iter().map(on_its_own).unzip();
        problems.extend(found.into_iter().flatten());
        return results;
    }
    items.iter().map(|item| work(item, problems)).collect()
}
