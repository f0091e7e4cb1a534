//! From a file's bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// After the first byte that is not ASCII, so many more tell the encoding.
const SAMPLE_BYTES: usize = 1 << 14;

pub fn decode(bytes: &[u8]) -> String {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A Western domain tips a close call to Windows-1252, or a column of £ would be Polish Ł.
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0.into()
}
