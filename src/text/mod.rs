//! Plain text as people save it and read it: decoding, typography, and cutting long texts short.

pub(crate) mod excerpt;
pub(crate) mod typography;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The one way from bytes to text. Every line of the result ends in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // With a country named, a short text that is not UTF-8 is taken for Windows-1252.
    let encoding = detector.guess(Some(b"ca"), Utf8Detection::Allow);
    let (text, ..) = encoding.decode(bytes);
    text.trim_start_matches('\u{feff}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// "a", "a and b", "a, b and c", or the first few and how many more.
pub(crate) fn listed<T: AsRef<str>>(items: &[T]) -> String {
    const SHOWN: usize = 5;
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) if rest.len() <= SHOWN => format!("{} and {last}", rest.join(", ")),
        Some(_) => format!(
            "{} and {} more",
            items[..SHOWN].join(", "),
            items.len() - SHOWN
        ),
    }
}

/// `text` as the start of a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    String::from_iter(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_notepad_saves_gives_the_same_text() {
        let units = || "\u{feff}misère £5\r\n".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        let saved: [&[u8]; 5] = [
            "misère £5\n".as_bytes(),
            "\u{feff}misère £5\r".as_bytes(),
            b"mis\xe8re \xa35\r\n",
            &little,
            &big,
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "misère £5\n", "{bytes:?}");
        }
    }
}
