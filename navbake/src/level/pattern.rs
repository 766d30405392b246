//! Patterns for the names in a level: `*`, `?`, `[a-z]` and `{one,other}`.
//!
//! They match characters, and a name is no path: `/` is a letter like any other. Braces are multiplied out into
//! alternatives. To try thousands of those on a name, one Aho-Corasick search first finds the few whose longest
//! plain stretch it holds.

use std::ops::{Range, RangeInclusive};

use aho_corasick::AhoCorasick;
use unicode_normalization::UnicodeNormalization;

/// Each pair of braces multiplies them, so a short pattern could otherwise fill the memory.
const MAX_ALTERNATIVES: usize = 1024;
/// Far longer than any name, and it bounds the work of parsing nested brackets.
const MAX_CHARACTERS: usize = 16_384;

#[derive(Clone, Debug)]
enum Token {
    Letter(char),
    /// `?`
    Any,
    /// `*`
    Star,
    Class {
        negated: bool,
        ranges: Vec<RangeInclusive<char>>,
    },
    Open,
    Comma,
    Close,
}

impl Token {
    fn takes(&self, letter: char) -> bool {
        match self {
            Self::Letter(own) => *own == letter,
            Self::Class { negated, ranges } => ranges.iter().any(|range| range.contains(&letter)) != *negated,
            _ => true,
        }
    }
}

/// One pattern. It also matches the name that is spelled exactly like it, such as `Wall[2]`.
pub(super) struct Pattern {
    /// With no braces left in them.
    alternatives: Vec<Vec<Token>>,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Result<Self, String> {
        let letters: Vec<char> = text.nfc().collect();
        if letters.len() > MAX_CHARACTERS {
            return Err(format!(
                "a pattern has {} characters, and the limit is {MAX_CHARACTERS}",
                letters.len()
            ));
        }
        let mut alternatives = multiply_out(tokens(&letters)).ok_or_else(|| {
            format!("the braces of \"{text:.80}\" give more than {MAX_ALTERNATIVES} alternatives")
        })?;
        if letters.iter().any(|letter| "[{\\".contains(*letter)) {
            alternatives.push(letters.into_iter().map(Token::Letter).collect());
        }
        Ok(Self { alternatives })
    }

    /// What each `*` stands for, if the name matches.
    pub(super) fn stars(&self, name: &str) -> Option<Vec<String>> {
        let letters: Vec<char> = name.nfc().collect();
        let spans = self.alternatives.iter().find_map(|tokens| star_spans(tokens, &letters))?;
        Some(spans.into_iter().map(|span| letters[span].iter().collect()).collect())
    }
}

/// Many patterns, tried on a name together.
#[derive(Clone, Debug)]
pub(super) struct PatternSet {
    /// Each with the number of its pattern. Those with a plain stretch come first, in the order of `stretches`.
    alternatives: Vec<(usize, Vec<Token>)>,
    stretches: AhoCorasick,
}

impl PatternSet {
    pub(super) fn new(texts: &[String]) -> Result<Self, String> {
        let mut all = Vec::new();
        for (number, text) in texts.iter().enumerate() {
            all.extend(
                Pattern::new(text)?.alternatives.into_iter().map(|it| (longest_stretch(&it), (number, it))),
            );
        }
        all.sort_by_key(|(stretch, _)| stretch.is_empty());
        let (stretches, alternatives): (Vec<_>, _) = all.into_iter().unzip();
        let stretches = AhoCorasick::new(stretches.iter().filter(|stretch| !stretch.is_empty()));
        Ok(Self { alternatives, stretches: stretches.map_err(|error| error.to_string())? })
    }

    /// Calls `found` with the number of each pattern that matches, maybe more than once.
    pub(super) fn for_each_match(&self, name: &str, mut found: impl FnMut(usize)) {
        if self.alternatives.is_empty() {
            return;
        }
        let name = composed(name);
        let letters: Vec<char> = name.chars().collect();
        let likely = self.stretches.find_overlapping_iter(&name).map(|hit| hit.pattern().as_usize());
        for index in likely.chain(self.stretches.patterns_len()..self.alternatives.len()) {
            let (number, tokens) = &self.alternatives[index];
            if star_spans(tokens, &letters).is_some() {
                found(*number);
            }
        }
    }
}

/// An accented letter may be stored as one character or as two, and looks the same.
pub(super) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// A bracket or a brace that nothing closes is a letter.
fn tokens(mut rest: &[char]) -> Vec<Token> {
    let (mut tokens, mut open, mut commas) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(&letter) = rest.split_off_first() {
        let token = match letter {
            '*' => Token::Star,
            '?' => Token::Any,
            '\\' => Token::Letter(*rest.split_off_first().unwrap_or(&letter)),
            '[' => class(&mut rest).unwrap_or(Token::Letter(letter)),
            '}' if let Some(start) = open.pop() => {
                tokens[start] = Token::Open;
                let own = commas.split_off(commas.partition_point(|&comma| comma < start));
                own.into_iter().for_each(|comma| tokens[comma] = Token::Comma);
                Token::Close
            }
            _ => {
                open.extend((letter == '{').then_some(tokens.len()));
                commas.extend((letter == ',').then_some(tokens.len()));
                Token::Letter(letter)
            }
        };
        tokens.push(token);
    }
    tokens
}

/// Reads what follows a `[`. The first member may be `]` itself.
fn class(rest: &mut &[char]) -> Option<Token> {
    let negated = matches!(rest.first(), Some('!' | '^'));
    let body = &rest[usize::from(negated)..];
    let end = 1 + body.iter().skip(1).position(|&letter| letter == ']')?;
    let (mut members, mut ranges) = (&body[..end], Vec::new());
    while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = members {
        ranges.push(*first..=*last);
        members = after;
    }
    *rest = &body[end + 1..];
    Some(Token::Class { negated, ranges })
}

/// Replaces the innermost braces by each of their choices, until none are left.
fn multiply_out(tokens: Vec<Token>) -> Option<Vec<Vec<Token>>> {
    let (mut pending, mut plain) = (vec![tokens], Vec::new());
    while let Some(tokens) = pending.pop() {
        let Some(close) = tokens.iter().position(|token| matches!(token, Token::Close)) else {
            plain.push(tokens);
            continue;
        };
        let open = tokens[..close].iter().rposition(|token| matches!(token, Token::Open))?;
        for choice in tokens[open + 1..close].rsplit(|token| matches!(token, Token::Comma)) {
            pending.push([&tokens[..open], choice, &tokens[close + 1..]].concat());
            if pending.len() + plain.len() > MAX_ALTERNATIVES {
                return None;
            }
        }
    }
    Some(plain)
}

fn longest_stretch(tokens: &[Token]) -> String {
    let letter = |token: &Token| if let Token::Letter(letter) = token { Some(*letter) } else { None };
    let longest = tokens.split(|token| letter(token).is_none()).max_by_key(|stretch| stretch.len());
    longest.unwrap_or_default().iter().filter_map(letter).collect()
}

/// What each `*` stands for, if the name matches. On a mismatch only the last `*` need take one letter more,
/// since whatever an earlier one could gain, the last can gain too.
fn star_spans(tokens: &[Token], name: &[char]) -> Option<Vec<Range<usize>>> {
    let (mut token, mut letter, mut after_star, mut spans) = (0, 0, 0, Vec::new());
    loop {
        match (tokens.get(token), name.get(letter)) {
            (None, None) => return Some(spans),
            (Some(Token::Star), _) => {
                spans.push(letter..letter);
                (token, after_star) = (token + 1, token + 1);
            }
            (Some(wanted), Some(&next)) if wanted.takes(next) => (token, letter) = (token + 1, letter + 1),
            _ => {
                let span = spans.last_mut().filter(|span| span.end < name.len())?;
                span.end += 1;
                (token, letter) = (after_star, span.end);
            }
        }
    }
}
