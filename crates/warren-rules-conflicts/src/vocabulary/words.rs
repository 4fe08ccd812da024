//! The small words that hold a sentence together.

use super::List;

/// Words that add nothing to what is demanded.
pub(crate) static EMPTY: List = List::exact(
    "a, an, the, any, all, some, each, every, both, either, this, that, these, those, such, your,
    my, our, its, their, his, her, it, they, them, you, i, we, me, us, there, and, or, nor, but, yet,
    of, in, on, at, to, for, with, by, from, as, into, about, per, is, are, be, been, being, was,
    do, does, has, have, will, should, must, please, always, also, only, just, very, ever, even,
    entire, entirely, whole, complete, completely, altogether, whatsoever, strictly, explicitly,
    directly, throughout, anywhere, everywhere, somewhere, at all, at all times, at any point,
    at all costs, in any way, in any form, of any kind, under any circumstances, every time,
    consistently, specific, specifically, particular, several, multiple, various, few, plenty, lots,
    overall, total, exclusively, solely, purely, then, instead, too, naturally, clearly, kindly,
    as possible, from start to finish, etc, actually, really, absolutely, simply, certain, so,
    word for word, verbatim, as well, now, here, up, down, out, can, super, quite, by name,
    any part, a number of, associated, potential, fully, prominently, frequently, following, below, above,
    at some point, nothing else, nothing but, pls, plz",
);

/// Phrases whose words are not to be read one by one.
pub(crate) static IDIOMS: List = List::exact(
    "point of view, at all, at all times, at any point, at all costs, in any way, in any form,
    of any kind, under any circumstances, under no circumstances, at no point, every time,
    as possible, from start to finish, word for word, as well, word count, such as, for example,
    for instance, instead of, rather than, as opposed to, so that, in order to, so as to, no matter,
    even if, even when, even though, other than, apart from, as long as, in case, only if, only when,
    as needed, as appropriate, as necessary, no one, one another, not only, not just, as if, as though,
    by name, any part, a number of, step by step, hash table, database table, phone number,
    at some point, nothing else, nothing but, text message, short story, press release, meta description",
);

pub(crate) static ADJECTIVES: List = List::exact(
    "clear, full, good, great, high, quick, easy, direct, real, new, distinct, separate, different,
    main, key, major, short, long, brief, concise, single, small, simple, plain, exact, valid,
    proper, consistent, appropriate, relevant, engaging, compelling, interesting, accurate, vivid,
    strong, rich, natural, standard, coherent, well, highly, straightforward, precise, light, polished,
    factual, honest, crisp, sweet, unique, original, catchy, fun, correct, strict, continuous,
    unbroken, flowing, cohesive, elegant, smooth, personal, kind, patient, raw, pure, usual, common,
    step by step, advanced, everyday, friendly",
);

/// Nouns that end as adjectives do.
pub(crate) static SEEMING_ADJECTIVES: List = List::exact(
    "narrative, perspective, alternative, initiative, directive, executive, archive, incentive,
    adjective, representative, variable, deliverable, executable, observable, timetable, syllable,
    family, assembly, supply, anomaly, chemical, hundred",
);

/// Words that, with a capital at the start of a line, start a sentence. Commands do too.
pub(crate) static SENTENCE_OPENERS: List = List::exact(
    "always, never, do, no, the, a, an, you, your, if, when, all, each, every, please, only, for, in,
    it, this, responses, answers, replies",
);

pub(crate) static SUBJECT_OPENERS: List =
    List::exact("the, a, an, you, your, it, they, we, i, there, all, each, every, this, these, no");

/// What may stand before a command without changing it. After a `frame`, a plain statement such
/// as "the reply is short" is a demand.
pub(crate) static PREAMBLES: List = List::exact(
    "filler: please, always, also, and, but, then, additionally, finally, lastly, furthermore,
        moreover, however, instead, just, only, kindly, strictly, simply, so, now, yet, ever, first,
        remember to, be sure to, make sure to, try to, aim to, strive to, take care to, be careful to,
        it is important to, it is essential to, it is crucial to, it is mandatory to, i want you to,
        i need you to, i would like you to, can you, could you, do not forget to, never forget to,
        do not fail to, never fail to, making sure to, you are to, your task is to, must, should,
        explicitly, consistently, clearly, absolutely, from now on, by default, importantly, while, by,
        you always
    frame: make sure, make sure that, making sure, making sure that, ensure, ensure that, ensuring,
        ensuring that, be sure, be sure that, make certain that, i want, i need, i would like,
        it is important that, it is essential that, it is crucial that, remember that, note that,
        see to it that
    negation: not, never, do not, under no circumstances, at no point, nor, neither, ❌, must not,
        should not, under no circumstances should, under no circumstances may, at no point should,
        try not to, be sure not to, make sure not to, be careful not to, remember not to,
        you never, i do not want, refuse to, decline to, it is forbidden to, it is not allowed to",
);

pub(crate) static MODALS: List = List::exact(
    "must: must, should, shall, will, need to, needs to, has to, have to, is to, are to, ought to,
        is required to, are required to, is expected to, are expected to, to be, may only, can only
    must not: can not, can never, may not, may never, is not to, are not to, is not allowed to,
        are not allowed to, are not permitted to, is not permitted to, are forbidden to,
        are forbidden from, are prohibited from
    may: may, can, could, might, need not, do not need to, does not need to, do not have to,
        does not have to, will receive, will get, will see, will be given, will be sent",
);

/// What is said of a subject to require or forbid it.
pub(crate) static VERDICTS: List = List::exact(
    "forbidden: not allowed, not permitted, not acceptable, not accepted, forbidden, prohibited,
        banned, disallowed, unacceptable, off limits, absent, a banned, a forbidden, a prohibited,
        not appropriate, inappropriate, not welcome, unwelcome
    allowed: allowed, permitted, acceptable, accepted
    required: required, mandatory, compulsory, present",
);

/// Words that make a clause less than a demand.
pub(crate) static HEDGES: List = List::exact(
    "optional, optionally, sparingly, occasionally, occasional, sometimes, perhaps, maybe, consider,
    feel free, hesitate, afraid, necessarily, rarely, seldom, not only, not just, no need, whether,
    depending, either, usually, typically, →",
);

/// Words that turn a ban on a thing into a ban on too much of it.
pub(crate) static EXCESS: List = List::exact(
    "too, overly, excessive, excessively, overuse, overusing, unnecessary, unnecessarily, needless,
    many, much, only, solely, just, exclusively, merely, simply, same, more, always, every",
);

/// Words that weaken or reverse the term after them.
pub(crate) static SOFTENERS: List = List::exact(
    "non, semi, not, less, slightly, somewhat, too, overly, mostly, mainly, primarily, partly, than,
    anti, user, eco, mobile, seo",
);

pub(crate) static CONDITIONS: List = List::exact(
    "when: if, when, whenever, where, wherever, while, once, in case, as long as, provided that,
        only if, only when, during, upon, assuming
    unless: unless, except, other than, apart from, besides, until
    before: before
    after: after
    otherwise: otherwise, else, alternatively, as needed, as appropriate, as necessary",
);

/// Words after a number that leave the counted thing the same: "three distinct examples".
pub(crate) static ENUMERATING: List =
    List::exact("distinct, different, separate, key, main, relevant, common");

/// Words that mark a thing as input.
pub(crate) static GIVEN: List =
    List::exact("attached, provided, given, supplied, below, above, original, existing, input");

/// What opens a part of a clause, by the part's role.
pub(crate) static LINKS: List = List::exact(
    "place: in, within, inside, for, at, to, into, as, with, per, across, throughout, from, under,
        between, through, via, by, using, towards, toward, among, over, against, around, outside, near
    topic: of, about, on, regarding, concerning, related to, relating to, pertaining to, involving
    detail: that, which, who, whose, how, why, what
    reason: so, so that, because, since, in order to, so as to, regardless, no matter, even if,
        even when, even though, even in, even for, suitable, appropriate for, suited, befitting, as if, as though,
        typical of, reminiscent of, similar to, akin to, for clarity, for readability, for emphasis,
        for consistency, for brevity, for simplicity, for better, for easy, for ease, accessible to,
        understandable to, appealing to, tailored for, fit for, aimed at, geared toward,
        geared towards, designed to, intended to, meant to
    example: such as, like, e.g, for example, for instance, including, especially, particularly, i.e",
);

/// What starts a ban in the middle of a sentence.
pub(crate) static EXCLUSIONS: List = List::exact(
    "absence: without, with no, free of, free from, devoid of
    rival: instead of, rather than, as opposed to",
);

pub(crate) static PRONOUNS: List = List::exact("it, they, them, this, these, those, one, each");

/// What a heading, a label or a lead-in says about the text under it.
pub(crate) static CUES: List = List::nouns(
    "example: example, e.g, sample, bad, wrong, incorrect, anti pattern, antipattern,
        mistake, pitfall, template, option, alternative, one of, either, choose, user says, red flag,
        smell, warning sign, symptom, common issue
    negative: never, not, avoid, forbidden, prohibited, banned, disallowed, ❌, no, refrain",
);
