//! Verbs, by what a command with them demands.

use super::List;
use crate::text::Token;

/// - `use`, `include`: the object is in the output, as a means or as a part.
/// - `mention`, `tell`: the object is talked about. A ban with `tell` allows a passing mention.
/// - `shape`: the object is the output, and the rest of the clause says what it is like.
/// - `avoid`, `omit`: bans on `use` and on `include`.
pub(crate) static CLASSES: List = List::verbs(
    "use: use, utilize, employ, apply, adopt, make use of, rely on, stick to, follow, adhere to,
        maintain, opt for, leverage, take on, strike, convey, evoke, speak, spoken, rely, embrace, exude,
        retain, uphold, conform to
    include: include, add, provide, give, given, offer, contain, feature, incorporate, insert, have,
        has, integrate, embed, weave, weave in, woven, work in, sprinkle, sprinkle in, append, attach,
        supply, show, shown, display, involve, inject, infuse, share, put, place, appear, occur, say,
        said, come up with, suggest, recommend, propose, cite, quote, pose, repeat, work,
        dedicate, devote, crack, pepper, throw in, slip in, introduce, support, back up
    mention: mention, discuss, refer to, reference, talk about, cover, address, name, reveal,
        disclose, bring up, touch on, touch upon, allude to, delve into, go into, comment on, state,
        acknowledge, write about, specify, list, identify, point out, go over, reference to,
        mention of, make reference to, make mention of, dwell on, announce, get into, divulge
    tell: explain, describe, focus on, focus, concentrate on, concentrate, center on, centre on, highlight,
        emphasize, stress, analyze, analyse, explore, examine, outline, summarize, compare, elaborate on,
        elaborate, illustrate, showcase, depict, portray, revolve around, narrate, tell, told, note,
        evaluate, expand on, define
    shape: write, written, rewrite, respond, reply, answer, keep, kept, make, made, format, structure,
        organize, present, deliver, compose, draft, craft, create, generate, produce, output, return,
        limit, restrict, confine, cap, divide, split, break, broken, break up, break down, arrange,
        lay out, laid out, express, phrase, frame, render, translate, communicate, talk, wrap, enclose,
        aim for, aim, target, tailor, gear, assume, go, fit, spell, style, sort, order,
        condense, expand, extend, pitch, convert, set, design, intend, direct, type, let
    be: be, is, are, stay, remain, sound, read, feel, seem, consist of, consist, comprise, span, run,
        last, total, fall, range, unfold, come, come across as, come in at, come to, clock in at, amount to,
        act, take, reach
    open: start, begin, begun, open, lead with, start off, kick off, commence, preface, prefix
    close: end, finish, conclude, close, sign off, wrap up, finish off
    prefer: prefer, favor, favour, prioritize, choose, value, pick
    avoid: avoid, refrain from, abstain from, steer clear of, stay away from, eschew, stop, resist,
        shun, forgo, steer away from, shy away from, stay clear of, do without, ditch,
        keep away from, ban, forbid, prohibit
    omit: omit, exclude, leave out, left out, skip, eliminate, lack, remove, keep out, ignore,
        disregard
    other: ask, ask for, commit, push, log, test, check, validate, verify, call, delete, update, edit, modify,
        change, send, store, save, throw, catch, handle, import, export, install, indent, mock,
        apologize, greet, thank, guess, speculate, rhyme, capitalize, bold, italicize, number, separate,
        replace, document, implement, enable, disable, allow, encourage, remind, warn, confirm, search,
        merge, rebase, squash, retry, cache, expose, hardcode, treat, do, advise, invite, praise,
        criticize, promote, interrupt, escalate, refuse, swear, abbreviate, underline, label, mark, try,
        make up, leave, request, complain",
);

/// Verbs that name an element, which "to rhyme" and "to cite" ask for.
pub(crate) static ELEMENTS: List = List::verbs(
    "citations: cite
    quotations: quote
    rhyme: rhyme
    apologies: apologize
    greetings: greet
    bold text: bold
    italics: italicize
    profanity: swear, curse
    humor: joke
    abbreviations: abbreviate",
);

/// Verbs of the class `include` that say more than that. A ban with one spares other uses.
pub(crate) static SPECIFIC: List =
    List::verbs("put, place, recommend, suggest, propose, share, support, work, introduce");

/// Verbs whose ban leaves the thing itself allowed: "do not repeat examples".
pub(crate) static PRESUPPOSING: List = List::verbs("repeat, follow");

/// Verbs that put an indefinite object into the output: "tell a joke".
pub(crate) static CREATING: List =
    List::verbs("write, make, create, generate, list, ask, tell, express, present, state");

/// Verbs that are one deed.
pub(crate) static SYNONYMS: List = List::verbs(
    "discuss: discuss, explain, describe, analyze, analyse, explore, examine, elaborate, cover, address
    stress: stress, emphasize, highlight, focus, concentrate, showcase
    recommend: recommend, suggest, propose
    change: change, edit, modify, alter",
);

/// The noun for what a verb produces.
pub(crate) static PRODUCTS: List = List::verbs(
    "comparison: compare
    recommendation: recommend
    suggestion: suggest
    explanation: explain
    summary: summarize
    analysis: analyze, analyse
    advice: advise
    speculation: speculate
    criticism: criticize
    definition: define",
);

/// After "to", these give the reason for a rule and do not narrow it.
pub(crate) static REASONS: List = List::exact(
    "keep, ensure, maintain, make, avoid, preserve, improve, enhance, help, prevent, create, stay,
    remain, engage, reflect, convey, encourage, allow, protect, reduce, sound, match, suit, appeal,
    capture, evoke, emphasize, demonstrate, bring, excite, inspire, foster, build, establish, give,
    provide, add, increase, achieve, facilitate, promote, focus, save, respect, entertain, resonate",
);

/// Whether `token` could be the verb of a command.
pub(crate) fn is_command(token: &Token) -> bool {
    let word = token.word();
    let inflected = token.is_gerund()
        || word.ends_with("ed") && word != "embed"
        || word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
    !inflected && !token.hyphenated && CLASSES.has(token)
}

pub(crate) static IRREGULAR_PARTICIPLES: List = List::exact(
    "written, kept, made, given, shown, told, said, broken, laid, left, woven, split, put, set, spoken",
);
