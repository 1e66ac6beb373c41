//! Writes a struct's trait impls and its `Definition`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Generics, Member, parse_quote};

use super::ast::{Class, Use};
use crate::syntax::without_self;

impl Class {
    pub(super) fn traits(&self, generics: &Generics) -> TokenStream {
        let this = &self.fields.this;
        let role = if self.is_base { quote!(Base) } else { quote!(Spawnable) };
        if generics.params.is_empty() {
            // The bound keeps a field that is not `Send` from being reported a second time.
            return quote! {
                impl __t::EntityType for #this {}
                impl __t::#role for #this where for<'a> Self: __t::EntityType {}
            };
        }
        let mut generics = generics.clone();
        let bound = parse_quote!(Self: 'static + ::core::marker::Send + ::core::marker::Sync);
        generics.make_where_clause().predicates.push(bound);
        let (params, arguments, bounds) = generics.split_for_impl();
        quote! {
            impl #params __t::EntityType for #this #arguments #bounds {}
            impl #params __t::#role for #this #arguments #bounds {}
        }
    }

    pub(super) fn definition(&self) -> TokenStream {
        let Self { names, is_base, brush, fields, .. } = self;
        let this = &fields.this;
        let (path, properties, value) = (fields.path(), fields.properties(), fields.create());
        let (includes, state) = self.other_fields();
        let (size, color) = (optional(self.size), optional(self.color));
        quote! {
            __t::inventory::submit!(__t::Definition {
                names: #names,
                path: #path,
                is_base: #is_base,
                erased: __t::Erased::of::<#this>(|| __t::boxed(#value)),
                properties: #properties,
                includes: &[#(#includes),*],
                state: &[#(#state),*],
                editor: __t::Editor { brush: #brush, size: #size, color: #color },
                host: {
                    use __t::NoHost as _;
                    __t::Probe::<#this>::HOST
                },
            });
        }
    }

    /// The entries of the included fields, and those of the state.
    fn other_fields(&self) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let (mut includes, mut state) = (Vec::new(), Vec::new());
        for (field, usage) in self.fields.list.iter().zip(&self.uses) {
            let cfg = &field.cfg;
            let name = match &field.member {
                Member::Named(ident) => ident.unraw().to_string(),
                Member::Unnamed(index) => index.index.to_string(),
            };
            let (this, member) = (&self.fields.this, &field.member);
            let ty = || without_self(&field.ty, this);
            let place = || quote!(&__t::cast::<#this>(__this).#member);
            let place_mut = || quote!(&mut __t::cast_mut::<#this>(__this).#member);
            match usage {
                Use::Property | Use::Skipped => {}
                Use::Unmarked => state.push(quote!(#cfg __t::State::Unmarked(#name))),
                Use::Include => {
                    let (ty, place, place_mut) = (ty(), place(), place_mut());
                    includes.push(quote! {
                        #cfg __t::Include::new(
                            #name,
                            <#ty as __t::Includable>::ID,
                            |__this| #place,
                            |__this| #place_mut,
                        )
                    });
                }
                Use::Saved => {
                    let (ty, place, place_mut) = (ty(), place(), place_mut());
                    state.push(quote! {
                        #cfg __t::State::Saved {
                            name: #name,
                            get: |__this| <#ty as __t::Saved>::erase(#place),
                            get_mut: |__this| <#ty as __t::Saved>::erase_mut(#place_mut),
                        }
                    });
                }
            }
        }
        (includes, state)
    }
}

fn optional(numbers: Option<[impl ToTokens; 3]>) -> TokenStream {
    match numbers {
        Some(numbers) => quote!(::core::option::Option::Some([#(#numbers),*])),
        None => quote!(::core::option::Option::None),
    }
}
