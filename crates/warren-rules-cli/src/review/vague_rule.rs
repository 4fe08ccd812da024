//! A rule that names a virtue, and nothing to do.

use std::collections::HashSet;
use std::sync::LazyLock;

use warren_rules_compiler::Diagnostic;
use warren_rules_compiler::lints::{Class, Lint, rule};
use warren_rules_text::markdown::Statement;

use super::subject::{Review, words_of};

pub(super) static VAGUE_RULE: Lint = Lint {
    name: "vague-rule",
    class: Class::Advice,
    finds: "A whole rule only names a virtue, as \"be helpful\" or \"follow best practices\" does. English only.",
    why: "the model already tries to, and nobody can tell whether an answer obeyed it",
    help: "say what to do in a way that a reader of the answer could check, or remove the rule",
    wrong: &[rule("1. Be helpful.\n")],
    right: &[rule("1. If you cannot help, name someone who can.\n")],
};

type WordSet = LazyLock<HashSet<&'static str>>;

/// What may stand before the verb.
static OPENERS: WordSet = LazyLock::new(|| words("always please just you should must"));
static VERBS: WordSet = LazyLock::new(|| {
    words(
        "be do try use follow write act stay remain make keep give provide ensure strive aim apply \
     produce respond answer behave handle think maintain adhere exercise deliver",
    )
});
/// Qualities that every author wants. Those that rule something out, such as "concise", are not here.
static VIRTUES: WordSet = LazyLock::new(|| {
    words(
        "helpful helpfully useful good great best well better nice nicely smart intelligent careful \
     carefully sensible sensibly reasonable reasonably appropriate appropriately proper properly \
     correct correctly accurate accurately right quality excellent clean clear clearly readable \
     maintainable efficient effective robust elegant thoughtful professional professionally \
     sense judgment judgement friendly polite kind harmless responsible responsibly",
    )
});
/// Words that narrow nothing down.
static FILLERS: WordSet = LazyLock::new(|| {
    words(
        "a an the and or to as at in of all your our it is are that sure very really possible can \
     times high common industry general practice practices code coding answer answers response \
     responses output results work job thing things everything manner way assistant user users \
     where when whenever with",
    )
});

fn words(list: &'static str) -> HashSet<&'static str> {
    list.split(' ').collect()
}

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    for file in review.files() {
        let vague = file
            .prose
            .statements
            .iter()
            .filter(|statement| !statement.is_quoted && is_vague(statement));
        let message = "this rule asks for nothing that could be checked";
        found
            .extend(vague.filter_map(|statement| file.hint(&VAGUE_RULE, &statement.span, message)));
    }
}

/// A command with a virtue in it, and no word that is particular.
fn is_vague(statement: &Statement) -> bool {
    let is_general = |word| {
        [&OPENERS, &VERBS, &VIRTUES, &FILLERS]
            .iter()
            .any(|set| set.contains(word))
    };
    let verb = words_of(statement).find(|word| !OPENERS.contains(word));
    !statement.is_lead_in
        && verb.is_some_and(|verb| VERBS.contains(verb))
        && words_of(statement).all(is_general)
        && words_of(statement).any(|word| VIRTUES.contains(word))
}
