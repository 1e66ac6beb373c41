//! Small readings and rewritings of the user's syntax.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Expr, ExprLit, ExprUnary, Lit, Meta, Type, UnOp};

/// A span that errors show at the user's tokens, and that lints know to be generated.
pub(crate) fn generated_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// The type inside parentheses, or inside the invisible group that `macro_rules!` adds.
pub(crate) fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare_type(&group.elem),
        Type::Paren(paren) => bare_type(&paren.elem),
        _ => ty,
    }
}

pub(crate) fn bare_expr(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare_expr(&group.expr),
        _ => expr,
    }
}

pub(crate) fn literal(expr: &Expr) -> Option<&Lit> {
    match bare_expr(expr) {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        _ => None,
    }
}

/// Whether `word` is anywhere among the tokens.
pub(crate) fn mentions(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == word,
        TokenTree::Group(group) => mentions(group.stream(), word),
        _ => false,
    })
}

/// Writes `this` for each `Self`, since the tables stand outside any impl block.
pub(crate) fn without_self(tokens: impl ToTokens, this: &impl ToTokens) -> TokenStream {
    let mut out = TokenStream::new();
    for token in tokens.into_token_stream() {
        match token {
            TokenTree::Ident(ident) if ident == "Self" => {
                out.extend(this.to_token_stream().into_iter().map(|mut token| {
                    token.set_span(token.span().located_at(ident.span()));
                    token
                }));
            }
            TokenTree::Group(group) if mentions(group.stream(), "Self") => {
                let mut copy = Group::new(group.delimiter(), without_self(group.stream(), this));
                copy.set_span(group.span());
                out.extend([TokenTree::Group(copy)]);
            }
            other => out.extend([other]),
        }
    }
    out
}

/// A default as an expression of type `ty`. A plain literal or an array is converted to it.
pub(crate) fn default_value(expr: &Expr, ty: &dyn ToTokens) -> TokenStream {
    if let Expr::Array(array) = bare_expr(expr) {
        let items = array.elems.iter().map(|item| default_value(item, &quote!(_)));
        let brackets = array.bracket_token.span;
        let ty = laid_over(ty, brackets.open(), brackets.close());
        let items = quote_spanned!(brackets.join()=> [#(#items),*]);
        return quote!(<#ty as __t::FromArray>::from_literal(#items));
    }
    let (minus, operand) = match bare_expr(expr) {
        Expr::Unary(ExprUnary { op: UnOp::Neg(minus), expr, .. }) => (Some(minus), &**expr),
        other => (None, other),
    };
    let Some(literal) = literal(operand).filter(|literal| literal.suffix().is_empty()) else {
        return expr.to_token_stream();
    };
    let convert = match literal {
        Lit::Int(_) => quote!(FromInteger),
        Lit::Float(_) if minus.is_some() => quote!(FromNegativeFloat),
        Lit::Float(_) => quote!(FromFloat),
        Lit::Str(_) => quote!(FromString),
        Lit::Bool(_) => quote!(FromBool),
        _ => return expr.to_token_stream(),
    };
    let ty = laid_over(ty, minus.map_or(literal.span(), |minus| minus.span), literal.span());
    quote!(<#ty as __t::#convert>::from_literal(#expr))
}

/// The type in a default's place, so that a mismatch is blamed on the default.
fn laid_over(ty: &dyn ToTokens, first: Span, last: Span) -> TokenStream {
    let (open, close) = (quote_spanned!(first=> __t::Same<), quote_spanned!(last=> >));
    quote!(#open #ty #close)
}

/// A type as rustfmt would write it.
pub(crate) fn spelled(ty: impl ToTokens) -> String {
    let mut text = String::new();
    spell(ty.into_token_stream(), &mut text);
    text
}

fn spell(tokens: TokenStream, text: &mut String) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                spell(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                text.extend(matches!(punct.as_char(), ',' | ';').then_some(' '));
            }
            word => {
                let follows_word =
                    text.ends_with(|c: char| c.is_alphanumeric() || "_>".contains(c));
                text.extend(follows_word.then_some(' '));
                text.push_str(&word.to_string());
            }
        }
    }
}

/// An item's doc comment, as a constant expression.
pub(crate) fn doc(attrs: &[Attribute]) -> TokenStream {
    let lines = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(&pair.value),
        _ => None,
    });
    let (mut text, mut parts) = (String::new(), Vec::new());
    for (index, line) in lines.enumerate() {
        text.extend((index > 0).then_some('\n'));
        if let Some(Lit::Str(line)) = literal(line) {
            let line = line.value();
            text.push_str(line.strip_prefix(' ').unwrap_or(&line));
        } else {
            // Such as `include_str!(..)`, which only rustc can read.
            let before = std::mem::take(&mut text);
            parts.push(quote!(#before, #line));
        }
    }
    let text = text.trim_end();
    if parts.is_empty() { quote!(#text) } else { quote!(::core::concat!(#(#parts,)* #text)) }
}
