//! `#[trigger]` and `#[modifier]`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::DeriveInput;

use crate::errors::Errors;
use crate::fields::Fields;
use crate::names::Names;
use crate::options::{Key, Options};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Control {
    Trigger,
    Modifier,
}

impl Control {
    fn name(self) -> &'static str {
        match self {
            Self::Trigger => "trigger",
            Self::Modifier => "modifier",
        }
    }

    pub(crate) fn expand(self, options: TokenStream, item: TokenStream) -> TokenStream {
        let mut errors = Errors::default();
        let expanded = match syn::parse2(item.clone()) {
            Ok(parsed) => self.expand_struct(options, parsed, &mut errors),
            Err(_) => {
                let message = format!("`#[{}]` goes on a struct: move it there", self.name());
                errors.add_at(Span::call_site(), message);
                item
            }
        };
        quote!(#errors #expanded)
    }

    fn expand_struct(
        self,
        options: TokenStream,
        mut item: DeriveInput,
        errors: &mut Errors,
    ) -> TokenStream {
        let noun = self.name();
        let options =
            Options::parse(options, &format!("`#[{noun}]`"), &[Key::NAME, Key::CRATE], errors);
        let runtime = options.runtime(errors);
        let names = Names::new(&item.ident, &item.attrs, &options, Key::NAME, errors);
        let fields = Fields::take(&mut item, &format!("a {noun}"), errors);

        let definition = (errors.count() == 0).then(|| {
            let this = &item.ident;
            let create = match self {
                Self::Trigger => quote!(<#this as __t::IsTrigger>::boxed),
                Self::Modifier => quote!(<#this as __t::IsModifier>::boxed),
            };
            let (path, properties, value) = (fields.path(), fields.properties(), fields.create());
            quote! {
                __t::inventory::submit!(
                    __t::ControlDef::new(#names, #path, #properties, || #create(#value))
                );
            }
        });
        // After a mistake it is still implemented, so that the user's `impl Trigger` compiles.
        let reset = (self == Self::Trigger).then(|| {
            let this = &item.ident;
            let (params, arguments, bounds) = item.generics.split_for_impl();
            let body = definition.is_some().then(|| fields.reset());
            quote! {
                #[automatically_derived]
                impl #params __t::ResetState for #this #arguments #bounds {
                    fn reset_state(&mut self) { #body }
                }
            }
        });
        fields.emit(&item, &runtime, &quote!(#reset #definition))
    }
}
