//! Writes the table of properties, and `Default`.

use proc_macro2::TokenStream;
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
        if self.list.is_empty() { quote!(#this {}) } else { quote!(__t::initial::<#this>()) }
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
    pub(crate) fn properties(&self) -> TokenStream {
        let entries = self.named().map(|(field, names)| self.property(field, names));
        quote!(&[#(#entries),*])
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

    /// The field of the `&Object` called `__this`, and that of the `&mut Object`.
    pub(crate) fn places(&self, field: &Field) -> (TokenStream, TokenStream) {
        let (this, member) = (&self.this, &field.member);
        (quote!(__t::cast::<#this>(__this).#member), quote!(__t::cast_mut::<#this>(__this).#member))
    }

    fn named(&self) -> impl Iterator<Item = (&Field, &Names)> {
        self.list.iter().filter_map(|field| Some((field, field.property.as_ref()?)))
    }

    /// Each use of the type has the user's span, so rustc reports an unsupported one only once.
    fn property(&self, field: &Field, names: &Names) -> TokenStream {
        let cfg = &field.cfg;
        let spelled = syntax::spelled(field.value_type());
        let ty = without_self(field.value_type(), &self.this);
        let (place, place_mut) = self.places(field);
        let (index, element, check) = match field.numbered() {
            Some((array, count)) => {
                let length = without_self(&array.len, &self.this);
                let span = syntax::generated_at(array.len.span());
                (
                    quote!(__i),
                    quote!([__i]),
                    quote_spanned!(span=> __t::same_length(#length, #count);),
                )
            }
            None => (quote!(_), quote!(), quote!()),
        };
        quote! {
            #cfg
            __t::Property {
                names: { #check #names },
                ty: __t::Type::property::<#ty>(#spelled),
                get: |__this, #index| __t::get::<#ty>(&#place #element),
                set: |__this, #index, __value| __t::set::<#ty>(&mut #place_mut #element, __value),
            }
        }
    }
}

impl Field {
    fn initial(&self) -> TokenStream {
        let ty = self.value_type();
        let value = match &self.default {
            Some(default) => syntax::default_value(default, ty),
            None => quote!(__t::initial::<#ty>()),
        };
        match self.numbered() {
            Some(_) => quote!(::core::array::from_fn(|_| -> #ty { #value })),
            None => value,
        }
    }
}
