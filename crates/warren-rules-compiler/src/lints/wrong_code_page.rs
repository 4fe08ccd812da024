//! UTF-8 that was once read as a code page, and then saved.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&WRONG_CODE_PAGE],
    checks: &[Check::Characters(check), Check::Item(check)],
};

static WRONG_CODE_PAGE: Lint = Lint {
    name: "wrong-code-page",
    class: Class::Warning,
    finds: "Outside code, characters spell the UTF-8 bytes of another, as `Ã©` does for `é`, in one of the usual \
            code pages of Windows, its console or the Mac. A file is reported once.",
    why: "a program read the text in the wrong encoding and saved it so, and the model gets garbled words",
    help: "restore the text from before that, or retype the characters",
    wrong: &[rule("1. Call the shop a cafÃ©.\n")],
    right: &[rule("1. Call the shop a café.\n")],
};

/// The bytes from 0x80 on, in Windows-1252, -1250 and -1251, Mac OS Roman, and DOS's 437 and 850.
const PAGES: [&str; 6] = [
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ\u{A0}¡¢£¤¥¦§¨©ª«¬\u{AD}®¯°±²³´µ¶·¸¹º»¼½¾¿\
     ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ",
    "€\u{81}‚\u{83}„…†‡\u{88}‰Š‹ŚŤŽŹ\u{90}‘’“”•–—\u{98}™š›śťžź\u{A0}ˇ˘Ł¤Ą¦§¨©Ş«¬\u{AD}®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż\
     ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙",
    "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{98}™љ›њќћџ\u{A0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{AD}®Ї°±Ііґµ¶·ё№є»јЅѕї\
     АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя",
    "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
     ¿¡¬√ƒ≈∆«»…\u{A0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{F8FF}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
     └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
     └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{AD}±‗¾¶§÷¸°¨·¹³²■\u{A0}",
];

/// For each character, its byte in each page, or 0.
static BYTES: LazyLock<Vec<[u8; PAGES.len()]>> = LazyLock::new(|| {
    let mut bytes = vec![[0; PAGES.len()]; 0x1_0000];
    for (page, characters) in PAGES.iter().enumerate() {
        for (c, byte) in characters.chars().zip(0x80..=0xFF) {
            bytes[c as usize][page] = byte;
        }
    }
    bytes
});

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    // Counting is compiled into the standard library, so it is fast even in a macro.
    if file.text.chars().count() == file.text.len() {
        return;
    }
    let (mut first, mut others, mut next) = (None, 0, 0);
    while let Some((span, meant)) = next_garbled(file.text, next) {
        next = span.end;
        if !file.is_prose(span.start) {
            continue;
        }
        next = file.document.line_span(span.start).end;
        others += usize::from(first.is_some());
        first = first.or(Some((span, meant)));
    }
    if let Some((span, meant)) = first {
        let more = match others {
            0 => String::new(),
            1 => ", and one more line is garbled".to_owned(),
            _ => format!(", and {others} more lines are garbled"),
        };
        let message = format!("this was `{meant}` before it was read in the wrong code page{more}");
        found.push(file.report(&WRONG_CODE_PAGE, span, message));
    }
}

/// The next garbled character from `from` on, and what it was.
fn next_garbled(text: &str, from: usize) -> Option<(Range<usize>, char)> {
    let (table, mut bytes) = (&**BYTES, &text.as_bytes()[from..]);
    loop {
        while let [..=0xC1, rest @ ..] = bytes {
            bytes = rest;
        }
        let start = text.len() - bytes.len();
        bytes = bytes.get(1..)?;
        let mut characters = text[start..].chars().map(|c| table.get(c as usize));
        let (Some(Some(lead)), Some(Some(second))) = (characters.next(), characters.next()) else {
            continue;
        };
        // The last byte of `à` is a no-break space, which often becomes a plain one.
        if text[start..].starts_with("Ã ") && text[..start].ends_with(char::is_lowercase) {
            return Some((start..start + "Ã ".len(), 'à'));
        }
        let mut page = 0;
        while page < PAGES.len() {
            if lead[page] >= 0xC2
                && matches!(second[page], 0x80..=0xBF)
                && let Some((meant, length)) = decode(&text[start..], page)
                && is_likely(text, start..start + length, meant, page)
            {
                return Some((start..start + length, meant));
            }
            page += 1;
        }
    }
}

/// The character whose bytes `text` starts with in `page`, and how much of `text` spells it.
fn decode(text: &str, page: usize) -> Option<(char, usize)> {
    let (mut bytes, mut length) = (Vec::new(), 0);
    for c in text.chars().take(4) {
        bytes.push(BYTES.get(c as usize).map_or(0, |it| it[page]));
        length += c.len_utf8();
        if let Ok(meant) = str::from_utf8(&bytes) {
            return meant
                .chars()
                .next()
                .filter(|c| !c.is_ascii())
                .zip(Some(length));
        }
    }
    // The last byte of `”` is no character in Windows-1252, and is often lost.
    (page == 0 && text.starts_with("â€")).then_some(('”', "â€".len()))
}

/// Real text forms such sequences too: `IRMÃ”`, `café »`, `Fuß“`, `2√π`, Ukrainian `Ні`.
fn is_likely(text: &str, span: Range<usize>, meant: char, page: usize) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_in_small_word = [
        before.chars().rev().take(2).collect(),
        after.chars().take(2).collect(),
    ]
    .iter()
    .any(|it: &String| it.len() == 2 && it.bytes().all(|it| it.is_ascii_lowercase()));
    match meant {
        '\u{2010}'..='\u{2026}' | '€' | '\u{FEFF}' | '\u{1F300}'..='\u{1FAFF}' => true,
        '\u{2000}'..='\u{27BF}' if page == 0 => true,
        '\u{A0}'..='\u{17F}' if page == 0 => {
            let is_closing = text[span].ends_with(|c| "”“’‘»«›‹…–—™®\u{A0}".contains(c));
            let ends_capitals = before.ends_with(char::is_uppercase);
            let is_named = before.ends_with(|c| "“„‘«»‹".contains(c)) || after.starts_with('»');
            let ends_word = is_closing && !after.starts_with(char::is_alphabetic);
            !(ends_word && (ends_capitals || is_named))
        }
        '\u{C0}'..='\u{17F}' if is_in_small_word => meant.is_alphabetic(),
        // In other scripts whole words are garbled, and no real word goes on like that.
        _ => {
            let mut rest = after;
            let is_letter = |_| {
                decode(rest, page).is_some_and(|(c, length)| {
                    rest = &rest[length..];
                    c.is_alphabetic()
                })
            };
            meant.is_alphabetic() && (0..if page == 0 { 1 } else { 3 }).all(is_letter)
        }
    }
}
