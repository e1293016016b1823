//! What a conversion keeps, and what it says about the rest.

use super::*;

fn warning(format: Format, sgf: &str) -> String {
    format.write(&first(sgf)).unwrap().warning.unwrap_or_default()
}

#[test]
fn a_conversion_says_what_its_target_cannot_hold() {
    let sgf = "(;RU[renju]PB[Ann]RE[W+R]DT[2020];B[hh]C[hi]5A[aa](;W[ii])(;W[hi]))";
    assert_eq!(warning(Format::Sgf, sgf), "");
    assert_eq!(
        warning(Format::Psq, sgf),
        "psq cannot hold the variations, the comments, the result's reason, the offered fifth \
         moves and other properties (DT); SGF does"
    );
    assert_eq!(
        warning(Format::Lib, sgf),
        "lib cannot hold the players' names, the result, the offered fifth moves and other \
         properties (DT); SGF does. lib has row 1 at the bottom, so the points get other names"
    );
    assert_eq!(
        warning(Format::Lib, "(;RU[standard]ORIGIN[bottom])"),
        "lib cannot hold the rule; SGF does"
    );
    for (format, text) in [(Format::Pos, "h8i9"), (Format::Psq, PSQ)] {
        assert_eq!(warning(format, text), "");
    }
}

#[test]
fn a_library_keeps_the_bytes_of_its_texts() {
    let chinese = GBK.encode("黑棋下在天元以后，白棋可以直止或者斜止").0;
    // The second comment is in another code page, and the label is half a character.
    let bytes = library(
        &[b"\x00\x00\x78\x08", &*chinese, b"\0\0\x68\x49\x00\x01Zo\xeb \0\0\xd6\0"].concat(),
    );
    for encoding in [None, "gbk".parse().ok(), "utf-8".parse().ok()] {
        let mut tree = GameTree::read(&bytes, ReadOptions::default().with_encoding(encoding))
            .unwrap()
            .remove(0);
        let written = Format::Lib.write(&tree).unwrap();
        assert_eq!((written.bytes, written.warning), (bytes.clone(), None));
        tree.notes_mut(tree.end()).comment = "new".into();
        assert!(tree.to_lib().unwrap().ends_with(b"new\0\xd6\0"));
    }
}

#[test]
fn the_chosen_encoding_is_the_one_that_a_library_is_written_in() {
    let sgf = "(;ORIGIN[bottom];B[hh]C[天元])";
    assert!(warning(Format::Lib, sgf).contains("utf-8, which RenLib shows garbled"));
    let options = ReadOptions::default().with_encoding("gbk".parse().ok());
    let mut tree = GameTree::read(sgf.as_bytes(), options).unwrap().remove(0);
    assert_eq!(tree.to_lib().unwrap(), library(b"\x00\x00\x78\x48\xcc\xec\xd4\xaa\0\0"));
    tree.encoding = "latin1".parse().unwrap();
    let written = Format::Lib.write(&tree).unwrap();
    assert!(
        written.bytes.ends_with(b"??\0\0") && written.warning.unwrap().contains("question marks")
    );
}
