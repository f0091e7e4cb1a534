//! Which encoding a text file is in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// From the file's start, or all of it. A byte-order mark is left to the decoder, and overrules this.
pub fn encoding_of(start: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, is_whole);
    // A Western domain tips a close call to Windows-1252, or a column of £ would be Polish Ł.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}
