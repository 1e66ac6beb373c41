//! `#[derive(Choices)]`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Fields};

use crate::errors::Errors;
use crate::names::{Names, Namespace, Owner};
use crate::options::{self, Cfg, Key, Options};

pub(crate) fn expand(item: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let [attr] = options::take(&mut item.attrs.clone(), ["choices"], &mut errors);
    let options = attr.map(|attr| Options::of(&attr, &[Key::CRATE], &mut errors));
    let runtime = options.unwrap_or_default().runtime(&mut errors);
    let variants = variants(item, &mut errors);

    let (cfg, mut namespace, mut clashes) = (&Cfg::default(), Namespace::default(), quote!());
    for (ident, names) in &variants {
        namespace.add("variant", Owner { ident, cfg }, names, &mut clashes);
    }

    let this = &item.ident;
    let (params, arguments, bounds) = item.generics.split_for_impl();
    let members =
        if errors.count() == 0 { members(&runtime, &variants) } else { stand_ins(&runtime) };
    quote! {
        #errors
        #clashes
        #[automatically_derived]
        impl #params #runtime::ValueType for #this #arguments #bounds { #members }
    }
}

fn variants<'a>(item: &'a DeriveInput, errors: &mut Errors) -> Vec<(&'a Ident, Names)> {
    let Data::Enum(data) = &item.data else {
        errors.add(&item.ident, "`Choices` is for enums: implement `ValueType` for this type");
        return Vec::new();
    };
    if data.variants.is_empty() {
        errors.add(&item.ident, "there is nothing to choose from: add a variant");
    }
    let mut variants = Vec::new();
    for variant in &data.variants {
        if !matches!(variant.fields, Fields::Unit) {
            let hint = "remove them, or implement `ValueType` in place of this derive";
            errors.add(&variant.fields, format!("a choice cannot have fields: {hint}"));
        }
        for attr in variant.attrs.iter().filter(|attr| attr.path().is_ident("choices")) {
            errors.add(attr, "`#[choices]` goes on the enum, not on a variant");
        }
        let names =
            Names::new(&variant.ident, &variant.attrs, &Options::default(), Key::NAME, errors);
        variants.push((&variant.ident, names));
    }
    variants
}

fn members(runtime: &TokenStream, variants: &[(&Ident, Names)]) -> TokenStream {
    let choices = variants.iter().map(|(ident, Names { name, doc, .. })| {
        quote!(#runtime::Choice { name: #name, number: Self::#ident as _, doc: #doc })
    });
    let idents: Vec<_> = variants.iter().map(|(ident, _)| ident).collect();
    let places: Vec<_> = (0..idents.len()).collect();
    quote! {
        const KIND: #runtime::Kind = #runtime::Kind::Choice(&[#(#choices),*]);

        fn from_value(__value: &#runtime::Value) -> ::core::result::Result<Self, #runtime::Mismatch> {
            ::core::result::Result::Ok(
                match #runtime::table::choose(#runtime::table::choices::<Self>(), __value)? {
                    #(#places => Self::#idents,)*
                    _ => ::core::unreachable!(),
                },
            )
        }

        fn to_value(&self) -> #runtime::Value {
            static NAMES: #runtime::table::ChoiceNames = #runtime::table::ChoiceNames::new();
            NAMES.get::<Self>(match self { #(Self::#idents => #places,)* })
        }
    }
}

/// Keeps code that uses the type compiling after a mistake.
fn stand_ins(runtime: &TokenStream) -> TokenStream {
    quote! {
        fn from_value(_: &#runtime::Value) -> ::core::result::Result<Self, #runtime::Mismatch> {
            ::core::unreachable!()
        }

        fn to_value(&self) -> #runtime::Value {
            ::core::unreachable!()
        }
    }
}
