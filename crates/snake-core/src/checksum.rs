//! A short fingerprint of a text.

/// 32-bit FNV-1a, as eight hexadecimal digits. It is no signature: anyone can compute it.
pub(crate) fn checksum(text: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_matches_the_published_vectors() {
        assert_eq!(["a", "foobar"].map(super::checksum), ["e40c292c", "bf9cf968"]);
    }
}
