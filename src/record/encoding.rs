//! The encodings that a user can choose.

use std::str::FromStr;

use derive_more::Display;
use encoding_rs::{
    BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1257,
    WINDOWS_1258,
};

use crate::text::quote;

/// Names that Windows and Python use, and the web's standard lacks.
const ALIASES: [(&str, &encoding_rs::Encoding); 5] = [
    ("cp932", SHIFT_JIS),
    ("cp936", GBK),
    ("cp949", EUC_KR),
    ("cp950", BIG5),
    ("latin-1", WINDOWS_1252),
];

/// How a file stores text. As text it is a name such as `gbk` or `windows-1251`.
///
/// ```
/// use wuzi::record::{GameTree, ReadOptions};
///
/// let options = ReadOptions::default().with_encoding(Some("windows-1251".parse()?));
/// assert_eq!(GameTree::read(b"(;PB[\xdf\xed])", options)?[0].names[0], "Ян");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{}", _0.name().to_lowercase())]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// The text names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown encoding {}: use a name such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1251",
    quote(.0)
)]
pub struct UnknownEncoding(String);

impl Encoding {
    /// The default.
    pub const UTF_8: Self = Self(UTF_8);

    /// The encodings of players' files, each with the languages that use it.
    pub fn common() -> impl Iterator<Item = (Self, &'static str)> {
        let common = [
            (UTF_8, "Unicode"),
            (GBK, "Simplified Chinese"),
            (BIG5, "Traditional Chinese"),
            (SHIFT_JIS, "Japanese"),
            (EUC_KR, "Korean"),
            (WINDOWS_1251, "Cyrillic"),
            (WINDOWS_1252, "Western European"),
            (WINDOWS_1250, "Central European"),
            (WINDOWS_1257, "Baltic"),
            (WINDOWS_1258, "Vietnamese"),
        ];
        common.into_iter().map(|(encoding, languages)| (Self(encoding), languages))
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Whether it has every character of `text`.
    pub(super) fn holds(self, text: &str) -> bool {
        !self.0.encode(text).2
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name.trim()));
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        // A name of UTF-16 gives UTF-8, since UTF-16 is detected and converted first.
        let found = known.or(alias.map(|it| it.1)).map(encoding_rs::Encoding::output_encoding);
        let usable = found.filter(|encoding| encoding.is_ascii_compatible());
        usable.map(Self).ok_or_else(|| UnknownEncoding(name.to_owned()))
    }
}
