//! Nouns that say what a demand is about.

use super::List;

/// Names for the output as a whole, and for those at either end of it.
pub(crate) static WHOLE: List = List::nouns(
    "response, answer, reply, replies, output, text, content, writing, piece, everything, message,
    result, information, explanation, work, user, reader, assistant, model, ai, conversation,
    communication, answering, responding, replying, interaction, thing, explain, respond, write, elaboration",
);

/// Kinds of text. In the singular, one is taken for the whole output, unless the other statement
/// names another kind.
pub(crate) static GENRES: List = List::exact(
    "article: article, essay, post, blog, paper, column, editorial, newsletter, composition,
        press release, whitepaper, passage
    story: story, narrative, tale, fable, scene, joke, riddle, short story
    script: script, screenplay
    text message: text message, sms
    poem: poem, song, rap, lyrics, sonnet, haiku, limerick, ballad, ode
    letter: letter, email, memo, note, invitation
    report: report, analysis, review, proposal, plan, document, guide, tutorial, itinerary, resume,
        critique, assessment, recipe, outline, template, manual, study, handbook, lesson, syllabus,
        agenda, evaluation
    speech: speech, presentation, toast, pitch, talk, monologue, eulogy, sermon, lecture
    list: list
    summary: summary, overview, synopsis
    description: description, biography, bio, profile
    advertisement: advertisement, ad, announcement, copy, tweet, brochure, posting, listing,
        flyer",
);

/// Nouns for a quality of the output, which only introduce its value.
pub(crate) static QUALITIES: List = List::nouns(
    "manner: tone, undertone, style, voice, manner, register, language, mood, attitude, way, fashion, wording,
        vocabulary, term, diction, phrasing, outlook, atmosphere, demeanor, feel, vibe, approach,
        stance, expression, terminology, personality, word, nature, sense,
        perspective, point of view, viewpoint
    form: format, form, formatting, structure, layout, convention, spelling, notation, syntax, order,
        narration, narrator, pronoun, letter, tag, rule, character, measurement
    size: length, word count, count, size, limit, maximum, minimum, max, min, range, long, level, depth
    audience: audience, readership",
);

/// Nouns that only introduce the real object, as in "any mention of prices".
pub(crate) static CARRIERS: List = List::nouns(
    "mention: mention, reference, discussion, topic, subject, information, detail, section, theme,
        talk, allusion, content, description, analysis, explanation, paragraph, anything, concept, issue
    plain: use, usage, form, kind, type, sort, inclusion, lot, variety, element, touch, hint, series, set, mix",
);

/// Nouns that announce exact words.
pub(crate) static WORDINGS: List = List::nouns(
    "word: word, keyword, key word, term, name, hashtag, verb, adjective, pronoun, buzzword, letter
    phrase: phrase, expression, sentence, line, statement, slogan, tagline, quote, quotation, question,
        motto, catchphrase, saying, greeting, string, text, sign off, disclaimer, wording",
);

/// Words for either end of a text.
pub(crate) static ENDS: List = List::exact(
    "open: first, opening, beginning, start, initial
    close: last, final, closing, concluding, end, ending",
);

/// Headings and labels that sort rules without narrowing them.
pub(crate) static RUBRICS: List = List::nouns(
    "rule, guideline, instruction, general, global, note, important, critical, remember, reminder,
    warning, tip, constraint, requirement, principle, core, key, basic, policy, preference, behavior,
    behaviour, standard, best, practice, following, follow, must, mandatory, required, keyword, phrase,
    clarity, consistency, additional, other, house, default, do, directive, guide, target, ensure, keep,
    mind, sure, make, things, guidance, what, include",
);

/// What a heading may name to confine the rules under it.
pub(crate) static SUBJECTS: List = List::nouns(
    "commit, pull request, pr, comment, docstring, documentation, docs, readme, changelog, test,
    testing, log, logging, error, title, heading, subject line, email, report, summary, summaries,
    chat, slack, sms, tweet, post, article, letter, code, api, sql, database, file, function, variable,
    class, classes, component, frontend, backend, server, client, production, development, beginner,
    expert, children, customer, internal, external, introduction, conclusion, python, rust, go, java,
    javascript, typescript, ruby, php, swift, kotlin, c, c++, c#, css, html, yaml, json, shell, bash,
    package, constant, mode, phase, step, stage, level",
);

/// Parts of a text, which are no longer than the whole.
pub(crate) static PARTS: List = List::nouns(
    "paragraph, sentence, section, part, introduction, intro, conclusion, body, opening, closing,
    bullet, bullet point, item, point, stanza, chapter, step, summary, overview, list",
);

/// Names for the output that no heading can narrow.
pub(crate) static ANSWERS: List = List::nouns("answer, response, reply, replies, respond");

/// Words that make a phrase casual.
pub(crate) const SLANG: [&str; 16] = [
    "gonna", "wanna", "gotta", "ain't", "y'all", "ya", "yo", "hey", "dude", "bro", "guys", "lol",
    "omg", "awesome", "kinda", "yolo",
];
