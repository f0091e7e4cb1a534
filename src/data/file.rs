//! Which encoding a text file is in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// After the first byte that is not ASCII, so many more tell the encoding.
const SAMPLE_BYTES: usize = 1 << 14;

/// A byte-order mark is left to the decoder, where it overrules this.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A Western domain tips a close call to Windows-1252, or a column of £ would be Polish Ł.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}
