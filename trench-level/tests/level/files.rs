//! Files as people save them.

use trench_level::{Code, ErrorKind, Format, Level, Reader};

use crate::{HALLS, content, findings, parse};

fn read(bytes: impl AsRef<[u8]>, name: &str) -> Level {
    let mut level = Reader::new().read_bytes(bytes.as_ref(), name).unwrap();
    assert_eq!(level.file.take().as_deref(), Some(name));
    level
}

#[test]
fn marks_line_ends_and_the_extensions_case_change_nothing() {
    for (format, name, text) in HALLS {
        let clean = parse(text, format);
        let windows = format!("\u{feff}{}", text.replace('\n', " \t\r\n"));
        assert_eq!(read(&windows, &name.to_uppercase()), clean);
        assert_eq!(parse(&windows, format), clean);
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(utf16, name), clean);
    }
}

#[test]
fn blank_lines_and_comments_change_nothing() {
    for (format, name, text) in HALLS {
        let filler = match format {
            Format::Toml => "\n\n\t# a \"note } (\n",
            Format::TrenchDot => "\n\n\t",
            _ => "\n\n\t// a \"note } (1 2 3)\n",
        };
        let spaced = read(text.replace('\n', filler), name);
        assert_eq!(content(spaced), content(parse(text, format)), "{name}");
    }
}

#[test]
fn a_legacy_code_page_is_a_finding_and_the_level_loads() {
    for (format, name, text) in HALLS {
        let level = read(text.chars().map(|c| c as u8).collect::<Vec<_>>(), name);
        let line = 1 + text.lines().position(|line| line.contains('é')).unwrap() as u32;
        assert_eq!(findings(&level), [(Code::BadEncoding, line)]);
        assert_eq!(level.entities, parse(&text.replace('é', "\u{fffd}"), format).entities);
    }
}

#[test]
fn a_file_cut_inside_a_block_is_an_error_with_a_line() {
    for (format, name, text) in &HALLS[1..] {
        let whole = parse(text, *format);
        for (end, _) in text.trim_end().char_indices() {
            match Level::parse(&text[..end], *format) {
                Err(error) => assert!(error.line > 0, "{name} at {end}: {error}"),
                Ok(level) => {
                    assert!(text[..end].trim_end().ends_with("\n}"), "{name} at {end}");
                    assert!(level.entities.len() < whole.entities.len(), "{name} at {end}");
                }
            }
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for (name, cause) in [("missing.vmf", "cannot read"), ("Cargo.bsp", "use .toml")] {
        let error = Level::read(name).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Unreadable);
        assert!(error.to_string().starts_with(name) && error.to_string().contains(cause));
    }
}

#[test]
fn a_pasted_character_that_breaks_the_syntax_is_named() {
    for (format, text, cause) in [
        (Format::Toml, "[[entity]]\nclass\u{a0}= 'a'", "U+00A0"),
        (Format::Toml, "```toml\n[[entity]]", "```toml"),
        (Format::TrenchDot, "{\n\u{201c}format\u{201d}: 1}", "U+201C"),
    ] {
        let message = Level::parse(text, format).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_error_prints_no_control_codes() {
    let message = Level::parse("\x1b[2J", Format::Map).unwrap_err().to_string();
    assert!(message.contains(r"`\u{1b}[2J`"), "{message}");
}
