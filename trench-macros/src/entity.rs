//! Sends `#[entity]` to the code for the kind of item that it stands on.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Token, Visibility};

use crate::errors::Errors;
use crate::{block, class};

pub(crate) fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let expand = |input: ParseStream| {
        let ahead = input.fork();
        ahead.call(Attribute::parse_outer)?;
        ahead.parse::<Visibility>()?;
        ahead.parse::<Option<Token![unsafe]>>()?;
        if ahead.peek(Token![impl]) {
            block::expand(options, input, &mut errors)
        } else if ahead.peek(Token![struct])
            || ahead.peek(Token![enum])
            || ahead.peek(Token![union])
        {
            Ok(class::expand(options, input.parse()?, &mut errors))
        } else {
            let message = "`#[entity]` goes on a struct, or on that struct's impl block";
            Err(syn::Error::new(Span::call_site(), message))
        }
    };
    let expanded = expand.parse2(item.clone());
    let expanded = errors.keep(expanded).unwrap_or(item);
    quote!(#errors #expanded)
}
