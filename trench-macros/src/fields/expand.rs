//! Writes the table of properties, and `Default`.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::DeriveInput;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{Field, Fields};
use crate::names::{Names, Namespace, Owner};
use crate::syntax::{self, without_self};

impl Fields {
    /// The struct, its `Default`, and `items` in a scope of their own.
    pub(crate) fn emit(
        &self,
        item: &DeriveInput,
        runtime: &TokenStream,
        items: &TokenStream,
    ) -> TokenStream {
        let (clashes, default) = (self.clashes(), self.default_impl(&item.generics));
        quote! {
            #item
            #clashes
            #[allow(deprecated)]
            const _: () = {
                use #runtime::table as __t;
                #default
                #items
            };
        }
    }

    /// The module's path and the struct's name, as a constant expression.
    pub(crate) fn path(&self) -> TokenStream {
        let name = format!("::{}", self.this.unraw());
        quote!(::core::concat!(::core::module_path!(), #name))
    }

    /// An expression for the struct's default value. One with no fields needs no `Default`.
    pub(crate) fn create(&self) -> TokenStream {
        let this = &self.this;
        if self.list.is_empty() {
            quote!(#this {})
        } else {
            quote!(<#this as __t::HasDefault>::initial())
        }
    }

    /// Statements that return each field of `self` that is not a property to its default.
    pub(crate) fn reset(&self) -> TokenStream {
        let state: Vec<_> = self.list.iter().filter(|field| field.property.is_none()).collect();
        let statements = state.iter().map(|field @ Field { cfg, member, .. }| {
            if self.writes_default {
                let value = field.initial();
                quote!(#cfg { self.#member = #value; })
            } else {
                // A field cannot be moved out of a type that implements `Drop`.
                quote!(#cfg ::core::mem::swap(&mut self.#member, &mut __fresh.#member);)
            }
        });
        let fresh = (!self.writes_default && !state.is_empty()).then(|| {
            let value = self.create();
            quote!(let mut __fresh = #value;)
        });
        quote!(#fresh #(#statements)*)
    }

    /// An expression of type `&[Property]`.
    ///
    /// Two generic functions check much faster than two closures for each property.
    pub(crate) fn properties(&self) -> TokenStream {
        let this = &self.this;
        let (mut entries, mut gets, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (field, names)) in self.named().enumerate() {
            let (Field { cfg, member, .. }, index) = (field, Literal::usize_unsuffixed(index));
            let spelled = syntax::spelled(field.value_type());
            let ty = without_self(field.value_type(), this);
            let ty = quote!(<#ty as __t::PropertyType>);
            let (element, names) = match field.numbered() {
                Some((array, count)) => {
                    let length = without_self(&array.len, this);
                    let span = syntax::generated_at(array.len.span());
                    let check = quote_spanned!(span=> __t::same_length(#length, #count));
                    (quote!([__element]), quote!({ #check; #names }))
                }
                None => (quote!(), quote!(#names)),
            };
            gets.push(quote!(#cfg #index => #ty::get(&__this.#member #element),));
            sets.push(quote!(#cfg #index => #ty::set(&mut __this.#member #element, __value),));
            entries.push(quote! {
                #cfg __t::property(#names, #spelled, #ty::TYPE, __get::<#index>, __set::<#index>)
            });
        }
        if entries.is_empty() {
            return quote!(&[]);
        }
        let index = quote!(::core::primitive::usize);
        quote!({
            fn __get<const __I: #index>(__this: &__t::Object, __element: #index) -> __t::Value {
                let __this = __t::cast::<#this>(__this);
                match __I { #(#gets)* _ => __t::no_entry() }
            }
            fn __set<const __I: #index>(
                __this: &mut __t::Object,
                __element: #index,
                __value: __t::Given<'_>,
            ) -> ::core::result::Result<(), __t::Mismatch> {
                let __this = __t::cast_mut::<#this>(__this);
                match __I { #(#sets)* _ => __t::no_entry() }
            }
            &[#(#entries),*]
        })
    }

    /// An error for each property that has a name of an earlier one.
    fn clashes(&self) -> TokenStream {
        let (mut namespace, mut errors) = (Namespace::default(), TokenStream::new());
        for (Field { ident, cfg, .. }, names) in self.named() {
            namespace.add("property", Owner { ident, cfg }, names, &mut errors);
        }
        errors
    }

    /// The impl of `Default`, if a field has a default.
    fn default_impl(&self, generics: &syn::Generics) -> Option<TokenStream> {
        let this = &self.this;
        let (params, arguments, bounds) = generics.split_for_impl();
        let fields = self.list.iter().map(|field| {
            let (Field { cfg, member, .. }, value) = (field, field.initial());
            quote!(#cfg #member: #value)
        });
        self.writes_default.then(|| {
            quote! {
                #[automatically_derived]
                impl #params ::core::default::Default for #this #arguments #bounds {
                    fn default() -> Self {
                        Self { #(#fields),* }
                    }
                }
            }
        })
    }

    fn named(&self) -> impl Iterator<Item = (&Field, &Names)> {
        self.list.iter().filter_map(|field| Some((field, field.property.as_ref()?)))
    }
}

impl Field {
    fn initial(&self) -> TokenStream {
        let ty = self.value_type();
        let value = match &self.default {
            Some(default) => syntax::default_value(default, ty),
            None => quote!(<#ty as __t::HasDefault>::initial()),
        };
        match self.numbered() {
            Some(_) => quote!(::core::array::from_fn(|_| -> #ty { #value })),
            None => value,
        }
    }
}
