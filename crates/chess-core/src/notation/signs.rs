//! The signs that annotators put after a move, such as `!?`, `+-` and `e.p.`.

/// What a sign says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// A judgement, by its number among PGN's Numeric Annotation Glyphs.
    Nag(u8),
    /// Punctuation, or a mark such as `e.p.` that says nothing that the move does not.
    Redundant,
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
    (16, &["+/-", "±", "+/−", "+/–"]),
    (17, &["-/+", "∓", "−/+", "–/+"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    (22, &["⨀", "⊙"]),
    (26, &["○"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/~", "=/∞", "=∞", "∞="]),
    (132, &["⇆", "⇄"]),
    (138, &["⊕", "⨁"]),
    (140, &["∆", "Δ"]),
    (141, &["∇"]),
    (142, &["⌓"]),
    (143, &["≤"]),
    (145, &["RR"]),
    (NOVELTY, &["N", "TN"]),
];

/// The NAG of a move that had not been played before.
pub(crate) const NOVELTY: u8 = 146;

const REDUNDANT: [&str; 11] = ["e.p.", "e.p", "ep", "+", "++", "#", "†", "‡", ".", "...", "…"];

/// The longest sign that `text` starts with, and its length.
pub(crate) fn leading_sign(text: &[u8]) -> Option<(Sign, usize)> {
    let nags = NAGS.iter().flat_map(|&(nag, spellings)| {
        spellings.iter().map(move |spelling| (Sign::Nag(nag), spelling.as_bytes()))
    });
    nags.chain(REDUNDANT.map(|spelling| (Sign::Redundant, spelling.as_bytes())))
        .filter(|(_, spelling)| text.starts_with(spelling))
        .map(|(sign, spelling)| (sign, spelling.len()))
        .max_by_key(|&(_, len)| len)
}

/// Whether `text` is nothing but signs, and no more of them than one move would get.
pub(crate) fn are_signs(mut text: &[u8]) -> bool {
    for _ in 0..4 {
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
