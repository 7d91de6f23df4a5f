//! A short name for some content, which changes whenever the content does.

use sha2::{Digest, Sha256};

use crate::archive::Entry;

pub(super) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect()
}

pub(super) fn digest_files<'a>(files: impl IntoIterator<Item = &'a Entry>) -> String {
    digest(
        files
            .into_iter()
            .flat_map(|it| [it.path.as_bytes(), &it.bytes]),
    )
}
