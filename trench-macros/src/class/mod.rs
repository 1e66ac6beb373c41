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
    let definition = (errors.count() == 0).then(|| class.definition(&item.ident));
    let traits = class.traits(&item.generics);
    let default = class.fields.default_impl(&item.generics);
    let clashes = class.fields.clashes();
    let runtime = &class.runtime;
    quote! {
        #item
        #clashes
        const _: () = {
            use #runtime::table as __t;
            #traits
            #default
            #definition
        };
    }
}
