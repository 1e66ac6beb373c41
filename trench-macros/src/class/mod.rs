//! `#[entity]` on a struct.

mod ast;
mod expand;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use self::ast::Class;
use crate::errors::Errors;

pub(crate) fn expand(
    options: TokenStream,
    mut item: DeriveInput,
    errors: &mut Errors,
) -> TokenStream {
    let class = Class::take(options, &mut item, errors);
    // After a mistake the traits are still implemented, so that code which uses the type compiles.
    let definition = (errors.count() == 0).then(|| class.definition());
    let traits = class.traits(&item.generics);
    class.fields.emit(&item, &class.runtime, &quote!(#traits #definition))
}
