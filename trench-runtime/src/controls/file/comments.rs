//! Keeps a file's comments, so that writing it back loses none.

use std::collections::VecDeque;

use toml_parser::lexer::TokenKind;
use trench_level::shared::Lines;

/// The comments that no table has claimed yet, each with its line.
pub(super) struct Comments<'a>(VecDeque<(u32, &'a str)>);

impl<'a> Comments<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let lines = Lines::new(text);
        let tokens = toml_parser::Source::new(text).lex();
        let spans =
            tokens.filter(|token| token.kind() == TokenKind::Comment).map(|token| token.span());
        Self(spans.map(|span| (lines.at(span.start()), &text[span.start()..span.end()])).collect())
    }

    /// Takes those up to and on a line.
    pub(super) fn take_through(&mut self, last: u32) -> Vec<String> {
        let count = self.0.partition_point(|&(line, _)| line <= last);
        self.0.drain(..count).map(|(_, comment)| comment.trim_end().to_owned()).collect()
    }
}
