//! Finds the numbers in a text, as people write them: `-7`, `.5`, `$1,250.00`, `1e+06`.

use std::ops::Range;

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

#[derive(Clone, Debug)]
pub(super) struct Number {
    /// With any plus sign and currency sign before it.
    pub whole: Range<usize>,
    /// The part in which a cut would leave another number.
    pub core: Range<usize>,
    /// `None` where that is not certain, as for `3,8` or `1.2.3`.
    pub value: Option<Decimal>,
}

/// Kept in digits, so that long numbers compare exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    is_negative: bool,
    /// With no zero at either end, so none at all for 0.
    digits: String,
    /// The power of ten of the last digit.
    exponent: i64,
}

/// Every number in `text`, in order.
pub(super) fn numbers(text: &str) -> Vec<Number> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let goes_on = |at: usize| match bytes.get(at) {
        Some(b'.' | b',') => is_digit(at + 1),
        Some(b'\'') => starts_with_group(&text[at + 1..]),
        _ => is_digit(at),
    };
    let (mut found, mut start) = (Vec::new(), 0);
    while start < bytes.len() {
        // In "Done.5" and "...5" the point ends a sentence.
        let ends_words = |c: char| c.is_alphanumeric() || ".)".contains(c);
        let is_point =
            bytes[start] == b'.' && is_digit(start + 1) && !text[..start].ends_with(ends_words);
        if !is_digit(start) && !is_point {
            start += 1;
            continue;
        }
        let mut end = start + 1;
        while goes_on(end) {
            end += 1;
        }
        let run = &text[start..end];
        let is_list = !is_one_number(run);
        for item in run.split(|c| c == ',' && is_list) {
            let number = read(text, start..start + item.len());
            end = end.max(number.core.end);
            found.push(number);
            start += item.len() + 1;
        }
        start = end;
    }
    found
}

/// Whether `text` begins with exactly three digits.
pub(super) fn starts_with_group(text: &str) -> bool {
    text.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

/// Whether the commas among these digits belong to one number, as they do not in `1,2,3`.
fn is_one_number(run: &str) -> bool {
    let Some((whole, last)) = run.rsplit_once(',') else {
        return true;
    };
    let has_decimal_comma = !last.contains('.')
        && (is_digits(whole) || is_grouped(whole, '.') || is_grouped(whole, '\''));
    has_decimal_comma || plain(run).is_some()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_grouped(whole: &str, separator: char) -> bool {
    let mut groups = whole.split(separator);
    let is_first = |group: &str| (1..=3).contains(&group.len()) && !group.starts_with('0');
    whole.split(separator).all(is_digits)
        && groups.next().is_some_and(is_first)
        && groups.all(|group| group.len() == 3)
}

/// The digits before and after the point, if `run` is written with a decimal point or with none.
fn plain(run: &str) -> Option<(String, &str)> {
    let (whole, fraction) = run.split_once('.').unwrap_or((run, ""));
    (is_digits(fraction) && (is_digits(whole) || is_grouped(whole, ',') || is_grouped(whole, '\'')))
        .then(|| (whole.replace([',', '\''], ""), fraction))
}

/// The number whose digits lie at `digits`, with its signs and its exponent.
fn read(text: &str, digits: Range<usize>) -> Number {
    let before = &text[..digits.start];
    // A column of prices may have a space after the currency sign.
    let spaced = before.strip_suffix(' ').unwrap_or(before);
    let (rest, is_negative) = match spaced.strip_suffix(CURRENCIES) {
        Some(rest) => strip_sign(rest),
        None => {
            let (rest, is_negative) = strip_sign(before);
            let spaced = rest.strip_suffix(' ').unwrap_or(rest);
            (spaced.strip_suffix(CURRENCIES).unwrap_or(rest), is_negative)
        }
    };
    let first = match before.rfind('-').filter(|_| is_negative) {
        Some(minus) => minus,
        None => digits.start,
    };
    let (power, length) = exponent(&text[digits.end..]).unwrap_or_default();
    let value = plain(&text[digits.clone()]).map(|(whole, fraction)| {
        let all = whole + fraction;
        let trimmed = all.trim_end_matches('0');
        let is_zero = trimmed.is_empty();
        let exponent = power + (all.len() - trimmed.len()) as i64 - fraction.len() as i64;
        Decimal {
            is_negative: is_negative && !is_zero,
            digits: trimmed.trim_start_matches('0').to_owned(),
            exponent: if is_zero { 0 } else { exponent },
        }
    });
    Number {
        whole: rest.len()..digits.end + length,
        core: first..digits.end + length,
        value,
    }
}

/// `before` without the sign at its end, and whether that is a minus. In 1-10 the hyphen is no sign.
fn strip_sign(before: &str) -> (&str, bool) {
    match before.strip_suffix(['-', '+']) {
        Some(rest) if !rest.ends_with(char::is_alphanumeric) => (rest, before.ends_with('-')),
        _ => (before, false),
    }
}

/// The power in an `e+06` at the start of `text`, and its length.
fn exponent(text: &str) -> Option<(i64, usize)> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let length = text.len() - after.len();
    let power: i16 = text[1..length].parse().ok()?;
    (!after.starts_with(char::is_alphabetic)).then_some((power.into(), length))
}

impl Decimal {
    pub fn is_near(&self, other: &Self, tolerance: f64) -> bool {
        if self == other || tolerance == 0.0 {
            return self == other;
        }
        let (a, b) = (self.approximate(), other.approximate());
        // 0.11 - 0.10 comes out a little above 0.01.
        let rounding = a.abs().max(b.abs()) * f64::EPSILON * 2.0;
        rounding < tolerance && (a - b).abs() <= tolerance + rounding
    }

    fn approximate(&self) -> f64 {
        let sign = if self.is_negative { "-" } else { "" };
        let written = format!("{sign}0{}e{}", self.digits, self.exponent);
        written.parse().unwrap_or(f64::NAN)
    }
}
