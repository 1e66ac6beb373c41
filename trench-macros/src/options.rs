//! Reads helper attributes and their `key` and `key = value` options.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprArray, LitInt, LitStr, Meta, Path, Token};

use crate::errors::Errors;

/// Each numbered name costs compile time, and a line in an editor.
const MAX_NUMBERED: usize = 1000;

/// An option that an attribute accepts, written as an example of its use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Key(pub(crate) &'static str);

impl Key {
    pub(crate) const ALIAS: Self = Self("alias = \"other_name\"");
    pub(crate) const CRATE: Self = Self("crate = \"path::to::trench_runtime\"");
    pub(crate) const NAME: Self = Self("name = \"some_name\"");
    pub(crate) const NUMBERED: Self = Self("numbered = 8");

    fn name(self) -> &'static str {
        self.0.split_once(' ').map_or(self.0, |(name, _)| name)
    }

    fn is_flag(self) -> bool {
        self.name() == self.0
    }

    fn misused(self) -> String {
        format!("write this option as `{}`", self.0)
    }
}

struct Entry {
    word: Ident,
    value: Option<Expr>,
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        const SHAPE: &str = "write each option as `key` or `key = value`, with commas between";
        let word = Ident::parse_any(input).map_err(|error| syn::Error::new(error.span(), SHAPE))?;
        let value = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        if !input.is_empty() && !input.peek(Token![,]) {
            return Err(input.error(SHAPE));
        }
        Ok(Self { word, value })
    }
}

/// The options of one attribute.
#[derive(Default)]
pub(crate) struct Options(Vec<(Key, Option<Expr>)>);

impl Options {
    pub(crate) fn of(attr: &Attribute, known: &[Key], errors: &mut Errors) -> Self {
        let name = name_of(attr);
        match &attr.meta {
            Meta::Path(_) => {}
            Meta::List(list) => {
                return Self::parse(list.tokens.clone(), &format!("`#[{name}]`"), known, errors);
            }
            Meta::NameValue(_) => {
                errors.add(attr, format!("write `#[{name}]`, with any options in parentheses"));
            }
        }
        Self::default()
    }

    /// `owner` completes "unknown option `x` for ...".
    pub(crate) fn parse(
        list: TokenStream,
        owner: &str,
        known: &[Key],
        errors: &mut Errors,
    ) -> Self {
        let mut options = Self::default();
        if list.is_empty() {
            return options;
        }
        let entries = Punctuated::<Entry, Token![,]>::parse_terminated.parse2(list);
        for Entry { word, value } in errors.keep(entries).into_iter().flatten() {
            let key = nearest(&word.to_string(), known);
            let fits = key.is_some_and(|key| key.is_flag() == value.is_none());
            match key {
                Some(key) if word != key.name() => {
                    let hint = format!("did you mean `{}`?", key.name());
                    errors.add(&word, format!("unknown option `{word}` for {owner}: {hint}"));
                }
                Some(key) if !fits => errors.add(&word, key.misused()),
                Some(key) if key != Key::ALIAS && options.has(key) => {
                    errors.add(&word, format!("`{word}` is given twice: remove one"));
                }
                Some(_) => {}
                None => {
                    let hint = listing(known);
                    errors.add(&word, format!("unknown option `{word}` for {owner}: {hint}"));
                }
            }
            // A misspelled option still counts, or its absence would cause further errors.
            options.0.extend(key.filter(|key| fits || key.is_flag()).map(|key| (key, value)));
        }
        options
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.0.iter().any(|(given, _)| *given == key)
    }

    pub(crate) fn values(&self, key: Key) -> impl Iterator<Item = &Expr> {
        self.0
            .iter()
            .filter(move |(given, _)| *given == key)
            .filter_map(|(_, value)| value.as_ref())
    }

    pub(crate) fn value(&self, key: Key) -> Option<&Expr> {
        self.values(key).next()
    }

    pub(crate) fn strings(&self, key: Key, errors: &mut Errors) -> Vec<LitStr> {
        self.values(key).filter_map(|value| read(key, value, errors)).collect()
    }

    /// The names in `key = [a, b]`.
    pub(crate) fn idents(&self, key: Key, errors: &mut Errors) -> Option<Vec<Ident>> {
        let list: ExprArray = read(key, self.value(key)?, errors)?;
        Some(list.elems.iter().filter_map(|item| read(key, item, errors)).collect())
    }

    pub(crate) fn numbered(&self, errors: &mut Errors) -> Option<usize> {
        let literal: LitInt = read(Key::NUMBERED, self.value(Key::NUMBERED)?, errors)?;
        let count = literal.base10_parse().ok().filter(|count| (1..=MAX_NUMBERED).contains(count));
        count.or_else(|| {
            errors.add(literal, format!("write a count from 1 to {MAX_NUMBERED}"));
            Some(1)
        })
    }

    /// The path of the runtime crate.
    pub(crate) fn runtime(&self, errors: &mut Errors) -> TokenStream {
        let given = self.strings(Key::CRATE, errors).pop();
        let path = given.and_then(|text| errors.keep(text.parse_with(Path::parse_mod_style)));
        path.map_or_else(|| quote!(::trench_runtime), Path::into_token_stream)
    }
}

fn read<T: Parse>(key: Key, value: &Expr, errors: &mut Errors) -> Option<T> {
    syn::parse2(value.to_token_stream()).map_err(|_| errors.add(value, key.misused())).ok()
}

fn nearest(word: &str, known: &[Key]) -> Option<Key> {
    let distance = |key: &Key| strsim::osa_distance(word, key.name());
    known.iter().copied().min_by_key(distance).filter(|key| distance(key) <= word.len().div_ceil(3))
}

fn listing(known: &[Key]) -> String {
    let names: Vec<_> = known.iter().map(|key| format!("`{}`", key.name())).collect();
    match &names[..] {
        [] => "it takes none".to_owned(),
        [only] => format!("it takes only {only}"),
        [front @ .., last] => format!("it takes {} and {last}", front.join(", ")),
    }
}

fn name_of(attr: &Attribute) -> String {
    last_word(attr.path())
}

pub(crate) fn last_word(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

/// Removes the helper attributes called `names`, and returns them in that order.
pub(crate) fn take<const N: usize>(
    attrs: &mut Vec<Attribute>,
    names: [&str; N],
    errors: &mut Errors,
) -> [Option<Attribute>; N] {
    let mut found = [const { None }; N];
    for attr in std::mem::take(attrs) {
        let name = name_of(&attr);
        if let Some(place) = names.iter().position(|helper| *helper == name) {
            if found[place].is_some() {
                errors.add(&attr, format!("`#[{name}]` is given twice: merge the two"));
            }
            found[place].get_or_insert(attr);
        } else if name == "cfg_attr"
            && let Some(helper) = listed(&attr)
                .skip(1)
                .map(|path| last_word(&path))
                .find(|inner| names.contains(&&**inner))
        {
            let hint = "write the item twice, each under its own `#[cfg]`";
            errors.add(attr, format!("`#[{helper}]` cannot be inside `cfg_attr`: {hint}"));
        } else {
            attrs.push(attr);
        }
    }
    found
}

/// Each path in an attribute such as `#[derive(..)]`.
pub(crate) fn listed(attr: &Attribute) -> impl Iterator<Item = Path> + use<> {
    let list = attr.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    list.into_iter().flatten().map(|meta| meta.path().clone())
}

/// The expression in `#[default(..)]`.
pub(crate) fn default_of(attr: &Attribute, errors: &mut Errors) -> Option<Expr> {
    let message = "write the value in parentheses, as in `#[default(1)]`";
    attr.parse_args().map_err(|_| errors.add(attr, message)).ok()
}

/// The `#[cfg]` conditions of an item, which hold for what is generated from it too.
#[derive(Clone, Default)]
pub(crate) struct Cfg(pub(crate) Vec<TokenStream>);

impl Cfg {
    pub(crate) fn of(attrs: &[Attribute]) -> Self {
        let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
        Self(
            lists
                .filter(|list| list.path.is_ident("cfg"))
                .map(|list| list.tokens.clone())
                .collect(),
        )
    }

    /// The condition under which the item does not exist.
    pub(crate) fn negated(&self) -> TokenStream {
        let conditions = &self.0;
        quote!(not(all(#(all(#conditions)),*)))
    }
}

impl ToTokens for Cfg {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(|condition| quote!(#[cfg(#condition)])));
    }
}
