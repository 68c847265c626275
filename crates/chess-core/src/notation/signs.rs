//! The signs that annotators put after a move, such as `!?`, `+-` and `e.p.`.

/// What a sign says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// A judgement, by its number among PGN's Numeric Annotation Glyphs.
    Nag(u8),
    /// `e.p.`, which says nothing that the move does not.
    EnPassant,
}

/// Each NAG's spellings, the plainest first.
const NAGS: &[(u8, &[&str])] = &[
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["=", "=="]),
    (13, &["~", "∞"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    (22, &["⨀"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/~", "=/∞"]),
    (132, &["⇆"]),
];

const EN_PASSANT: [&str; 6] = ["e.p.", "e.p", "ep", "e.p.+", "e.p.#", "ep+"];

/// The longest sign that `text` starts with, and its length.
pub(crate) fn leading_sign(text: &[u8]) -> Option<(Sign, usize)> {
    let nags = NAGS.iter().flat_map(|&(nag, spellings)| {
        spellings.iter().map(move |spelling| (Sign::Nag(nag), spelling.as_bytes()))
    });
    nags.chain([(Sign::Nag(16), &b"\xB1"[..])]) // ± in Latin-1
        .chain(EN_PASSANT.map(|spelling| (Sign::EnPassant, spelling.as_bytes())))
        .filter(|(_, spelling)| text.starts_with(spelling))
        .map(|(sign, spelling)| (sign, spelling.len()))
        .max_by_key(|&(_, len)| len)
}

/// Whether `text` is nothing but signs, and no more of them than one move would get.
pub(crate) fn are_signs(mut text: &[u8]) -> bool {
    for _ in 0..3 {
        if !text.is_empty()
            && let Some((_, len)) = leading_sign(text)
        {
            text = &text[len..];
        }
    }
    text.is_empty()
}

/// The plainest sign for a NAG, if it has one.
pub(crate) fn nag_sign(nag: u8) -> Option<&'static str> {
    NAGS.iter().find(|&&(number, _)| number == nag).map(|(_, spellings)| spellings[0])
}
