//! `#[entity]` on an impl block.

mod ast;
mod expand;
mod valid;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};

pub(crate) use self::ast::Marker;
use self::ast::{Block, Member};
use crate::errors::Errors;
use crate::options::{Key, Options};

pub(crate) fn expand(
    options: TokenStream,
    input: ParseStream,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let options = Options::parse(options, "`#[entity]` on an impl block", &[Key::CRATE], errors);
    let runtime = options.runtime(errors);
    let mut block = Block::parse(input, errors)?;
    valid::rust_names(&mut block, errors);
    valid::emits(&block, errors);
    let item = block.item(&runtime);
    let table = valid::header(&block, errors).then(|| block.table(&runtime));
    Ok(quote!(#item #table))
}

/// A marker that rustc expands itself is one that no `#[entity]` has removed.
pub(crate) fn stray(marker: Marker, item: &TokenStream) -> TokenStream {
    let name = marker.name();
    let message = format!(
        "`#[{name}]` only works on a method in an `#[entity]` impl block: \
         write `#[entity]` above the `impl`"
    );
    let error = syn::Error::new(Span::call_site(), message).into_compile_error();
    let marker = proc_macro2::Ident::new(name, Span::call_site());
    let parse = |input: ParseStream| Member::parse_all(input, &mut Errors::default());
    let Ok(members) = parse.parse2(quote!(#[#marker] #item)) else {
        return quote!(#error #item);
    };
    let runtime = Options::default().runtime(&mut Errors::default());
    let members = members.iter().map(|member| member.item(&runtime, &quote!(Self)));
    quote!(#error #(#members)*)
}
