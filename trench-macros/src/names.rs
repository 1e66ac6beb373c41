//! What a level calls an item, and whether two items are called the same.

use std::collections::HashMap;

use heck::ToSnakeCase;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, LitStr};

use crate::errors::Errors;
use crate::options::{Cfg, Key, Options};
use crate::syntax;

pub(crate) struct Names {
    pub(crate) name: LitStr,
    aliases: Vec<LitStr>,
    pub(crate) doc: TokenStream,
    pub(crate) numbered: Option<usize>,
}

impl Names {
    /// `rename` is the option that replaces the Rust name.
    pub(crate) fn new(
        ident: &Ident,
        attrs: &[Attribute],
        options: &Options,
        rename: Key,
        errors: &mut Errors,
    ) -> Self {
        let name = (options.strings(rename, errors).pop()).unwrap_or_else(|| {
            LitStr::new(&ident.unraw().to_string().to_snake_case(), ident.span())
        });
        let aliases = options.strings(Key::ALIAS, errors);
        for name in aliases.iter().chain([&name]) {
            let text = name.value();
            if fold(&text).is_empty()
                || text.contains(|c: char| c.is_whitespace() || c.is_control())
            {
                errors.add(name, "a name is one word with no spaces, such as \"open_door\"");
            }
        }
        Self { name, aliases, doc: syntax::doc(attrs), numbered: options.numbered(errors) }
    }

    /// The calls that add its aliases and numbers to a table entry.
    pub(crate) fn others(&self) -> TokenStream {
        let aliases = &self.aliases;
        let aliases = (!aliases.is_empty()).then(|| quote!(.with_aliases(&[#(#aliases),*])));
        let numbers = self.numbered.map(|count| quote!(.with_numbers(#count)));
        quote!(#aliases #numbers)
    }

    /// Each name that the item answers to.
    pub(crate) fn spellings(&self) -> Vec<(String, Span)> {
        let mut all = Vec::new();
        for name in [&self.name].into_iter().chain(&self.aliases) {
            let (text, span) = (name.value(), name.span());
            match self.numbered {
                Some(count) => {
                    all.extend((1..=count).map(|n| (format!("{text}_{n}"), span)));
                    all.extend((1..=count.min(9)).map(|n| (format!("{text}_0{n}"), span)));
                }
                None => all.push((text, span)),
            }
        }
        all
    }
}

impl ToTokens for Names {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (Self { name, doc, .. }, others) = (self, self.others());
        tokens.extend(quote!(__t::named(#name, #doc) #others));
    }
}

/// The form that all spellings of a name share. The runtime looks names up in the same form.
fn fold(name: &str) -> String {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

/// An item that takes up names.
#[derive(Clone, Copy)]
pub(crate) struct Owner<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) cfg: &'a Cfg,
}

/// A name that an item has taken.
pub(crate) struct Claim {
    pub(crate) folded: String,
    pub(crate) span: Span,
    /// Holds where the item exists and no earlier one has the name.
    pub(crate) cfg: Cfg,
}

/// The names taken so far among one kind of item.
#[derive(Default)]
pub(crate) struct Namespace<'a>(HashMap<String, Vec<Owner<'a>>>);

impl<'a> Namespace<'a> {
    /// Takes the names of an item, and writes an error to `out` if another `noun` has one.
    pub(crate) fn add(
        &mut self,
        noun: &str,
        owner: Owner<'a>,
        names: &Names,
        out: &mut TokenStream,
    ) -> Vec<Claim> {
        self.claim(owner, names.spellings(), out, |name, rival| {
            format!(
                "the {noun} `{rival}` already answers to `{name}`, since letter case and \
                 underscores do not count: rename one of the two"
            )
        })
    }

    /// A macro cannot tell whether two `#[cfg]`s exclude each other, so each error is put under
    /// both.
    pub(crate) fn claim(
        &mut self,
        owner: Owner<'a>,
        spellings: Vec<(String, Span)>,
        out: &mut TokenStream,
        message: impl Fn(&str, &Ident) -> String,
    ) -> Vec<Claim> {
        let is = |a: &Owner, b: &Owner| std::ptr::eq(a.ident, b.ident);
        let (mut claims, mut reported) = (Vec::new(), Vec::new());
        for (name, span) in spellings {
            let folded = fold(&name);
            let rivals = self.0.entry(folded.clone()).or_default();
            if rivals.last().is_some_and(|last| is(last, &owner)) {
                continue;
            }
            let mut cfg = owner.cfg.clone();
            for rival in &*rivals {
                // rustc itself reports two items with one Rust name.
                if rival.ident != owner.ident && !reported.iter().any(|seen| is(seen, rival)) {
                    reported.push(*rival);
                    let error =
                        syn::Error::new(span, message(&name, rival.ident)).to_compile_error();
                    let rival_cfg = rival.cfg;
                    out.extend(quote!(#cfg #rival_cfg #error));
                }
                cfg.0.push(rival.cfg.negated());
            }
            rivals.push(owner);
            claims.push(Claim { folded, span, cfg });
        }
        claims
    }
}
