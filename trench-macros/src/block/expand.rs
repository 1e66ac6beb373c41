//! Writes the impl block back, with its outputs filled in, and its table.

use std::fmt::Write;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{FnArg, ReturnType};

use super::ast::{Block, Function, Marker, Member, Param, Role};
use crate::names::{Claim, Names, Namespace, Owner};
use crate::syntax::{self, generated_at, without_self};

impl Block {
    pub(super) fn item(&self, runtime: &TokenStream) -> TokenStream {
        let this = self.this();
        let mut tokens = self.header.clone();
        self.braces.surround(&mut tokens, |tokens| {
            tokens.extend(self.inner_attrs.iter().map(ToTokens::to_token_stream));
            tokens.extend(self.members.iter().map(|member| member.item(runtime, &this)));
        });
        tokens
    }

    pub(super) fn table(&self, runtime: &TokenStream) -> TokenStream {
        let this = self.this();
        let (mut methods, mut calls, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (index, function) in self.functions().filter(|function| function.is_valid).enumerate() {
            let index = Literal::usize_unsuffixed(index);
            if function.is_output() {
                outputs.push(function.output_entry(&this));
            } else {
                for role in &function.roles {
                    let mut entry = function.method_entry(role, &index, &this);
                    entry.extend(role.emits.as_deref().map(|emits| self.emitting(emits)));
                    methods.push(entry);
                }
                calls.push(function.call(&index, &this));
            }
        }
        let (claims, clashes) = self.claims();
        // One generic function checks much faster than a closure for each method, and each of
        // its instances compiles to one arm.
        quote! {
            #clashes
            #[allow(deprecated)]
            const _: () = {
                use #runtime::table as __t;
                impl #this { #claims }
                fn __call<const __I: ::core::primitive::usize>(
                    __this: &mut __t::Object,
                    __ctx: ::core::option::Option<&mut __t::Ctx<'_>>,
                    __args: &[__t::Value],
                ) -> ::core::result::Result<(), __t::Failure> {
                    let __this = __t::cast_mut::<#this>(__this);
                    let mut __args = __t::Call::new(__ctx, __args);
                    match __I { #(#calls)* _ => {} }
                    __args.finish()
                }
                __t::inventory::submit!(__t::Block::new(
                    <#this as __t::Identified>::ID,
                    &[#(#methods),*],
                    &[#(#outputs),*],
                ));
            };
        }
    }

    fn this(&self) -> TokenStream {
        syntax::bare_type(&self.self_ty).to_token_stream()
    }

    /// The call that adds `emits` to a table entry.
    fn emitting(&self, emits: &[Ident]) -> TokenStream {
        let names = emits.iter().flat_map(|ident| self.outputs(ident)).map(|output| {
            let (cfg, names) = (&output.cfg, &output.roles[0].names);
            quote!(#cfg #names)
        });
        quote!(.emitting(&[#(#names),*]))
    }

    /// A constant for each name, so that rustc rejects a clash with another block, and an error
    /// for each clash within this one.
    fn claims(&self) -> (TokenStream, TokenStream) {
        let (mut constants, mut errors) = (TokenStream::new(), TokenStream::new());
        let mut namespaces = Marker::ALL.map(|_| Namespace::default());
        for function in self.functions() {
            let owner = Owner { ident: &function.sig.ident, cfg: &function.cfg };
            for Role { marker, attr, names, .. } in &function.roles {
                let (namespace, noun) = (&mut namespaces[*marker as usize], marker.name());
                let claims = if let Marker::Input | Marker::Output = marker {
                    namespace.add(noun, owner, names, &mut errors)
                } else {
                    let only = vec![("method".to_owned(), attr.path().span())];
                    namespace.claim(owner, only, &mut errors, |_, rival| {
                        format!(
                            "an entity has one `#[{noun}]` method: call this one from `{rival}`"
                        )
                    })
                };
                constants.extend(claims.iter().map(|claim| constant(noun, claim)));
            }
        }
        (constants, errors)
    }
}

fn constant(noun: &str, Claim { folded, span, cfg }: &Claim) -> TokenStream {
    let mut name = format!("_{noun}_");
    for c in folded.chars() {
        match c.is_ascii_alphanumeric() {
            true => name.push(c),
            false => _ = write!(name, "_{:x}_", u32::from(c)),
        }
    }
    let span = generated_at(*span);
    let name = Ident::new(&name.to_ascii_uppercase(), span);
    quote_spanned!(span=> #cfg const #name: () = ();)
}

impl Member {
    pub(super) fn item(&self, runtime: &TokenStream, this: &TokenStream) -> TokenStream {
        let function = match self {
            Self::Other(tokens) => return tokens.clone(),
            Self::Marked(function) => &**function,
        };
        let Function { attrs, vis, sig, body, .. } = function;
        if function.is_output() {
            function.output_item(runtime, this)
        } else if function.has_body() {
            quote!(#(#attrs)* #vis #sig #body)
        } else {
            quote!(#(#attrs)* #[allow(unused_variables)] #vis #sig { ::core::unreachable!() })
        }
    }
}

impl Function {
    fn output_item(&self, runtime: &TokenStream, this: &TokenStream) -> TokenStream {
        let Self { attrs, vis, sig, params, .. } = self;
        let syn::Signature { fn_token, ident, generics, .. } = sig;
        let names = &self.roles[0].names;
        let number = Ident::new("number", Span::mixed_site());
        let bindings: Vec<_> = params.iter().map(Param::binding).collect();
        // Kept after its error, so that calls which pass it still compile.
        let receiver = sig.inputs.iter().filter(|input| matches!(input, FnArg::Receiver(_)));
        let first = names.numbered.map(|_| quote!(#number: ::core::primitive::usize,));
        let types = params.iter().map(|param| &param.ty);
        let count = params.len();
        let body = if self.is_valid {
            let name = &names.name;
            let numbered = names.numbered.map(|_| quote!(.numbered(#number)));
            let types = params.iter().map(|param| without_self(&param.ty, this));
            quote! {
                #runtime::Output::new(
                    const { #runtime::table::OutputName::new(#name) } #numbered,
                    [#(<#types as #runtime::table::Plain>::carry(#bindings)),*],
                )
            }
        } else {
            quote!(let _ = (#(#bindings,)*); ::core::unreachable!())
        };
        let mut item = quote! {
            #(#attrs)* #[inline]
            #vis #fn_token #ident #generics(#(#receiver,)* #first #(#bindings: #types),*)
                -> #runtime::Output<#count>
        };
        // With the user's span at both ends, rustc can say that the output is never emitted.
        item.extend(quote_spanned!(self.body.span()=> { #body }));
        item
    }

    fn output_entry(&self, this: &TokenStream) -> TokenStream {
        let (cfg, names) = (&self.cfg, &self.roles[0].names);
        let values = self.params.iter().map(|Param { name, ty, .. }| {
            let (spelled, ty) = (syntax::spelled(ty), without_self(ty, this));
            quote!(__t::Arg::carried(#name, #spelled, <#ty as __t::Plain>::TYPE))
        });
        quote!(#cfg __t::OutputDef { names: #names, values: &[#(#values),*] })
    }

    fn method_entry(&self, role: &Role, index: &Literal, this: &TokenStream) -> TokenStream {
        let Self { cfg, sig, params, .. } = self;
        let (Names { name, doc, .. }, aliases) = (&role.names, role.names.others());
        let args = params.iter().map(|param| param.entry(this));
        let args = quote!(&[#(#args),*]);
        // Parameters that do not suit the role make these calls panic, at compile time.
        let span = generated_at(sig.paren_token.span.join());
        let role = match role.marker {
            Marker::Input if role.private => Some(quote!(Private)),
            Marker::Input | Marker::Output => None,
            Marker::Spawn => Some(quote!(Spawn)),
            Marker::Process => Some(quote!(Process)),
            Marker::Despawn => Some(quote!(Despawn)),
            Marker::Restore => Some(quote!(Restore)),
        };
        let role = role.map(|role| quote_spanned!(span=> .with_role(__t::Role::#role)));
        quote_spanned!(span=> #cfg __t::input(#name, #doc, #args, __call::<#index>) #aliases #role)
    }

    /// An arm of the match in `__call`.
    fn call(&self, index: &Literal, this: &TokenStream) -> TokenStream {
        let Self { cfg, sig, params, .. } = self;
        let names: Vec<_> = (0..params.len()).map(|place| format_ident!("__{place}")).collect();
        let ident = &sig.ident;
        let mut call = quote!(<#this>::#ident(__this #(, #names)*));
        if let ReturnType::Type(_, ty) = &sig.output {
            let opaque = syntax::mentions(ty.to_token_stream(), "impl");
            let ty = if opaque { quote_spanned!(ty.span()=> _) } else { without_self(ty, this) };
            call = quote!(return <#ty as __t::Outcome>::outcome(#call));
        }
        for (name, param) in names.iter().zip(params).rev() {
            let param = param.qualified(this);
            call = quote!(if let __t::Some(#name) = #param::take(&mut __args) { #call });
        }
        quote!(#cfg #index => #call,)
    }
}

impl Param {
    fn binding(&self) -> Ident {
        self.ident.clone().unwrap_or_else(|| Ident::new(&self.name, Span::mixed_site()))
    }

    fn qualified(&self, this: &TokenStream) -> TokenStream {
        let ty = without_self(&self.ty, this);
        quote!(<#ty as __t::Param>)
    }

    fn entry(&self, this: &TokenStream) -> TokenStream {
        let (name, spelled, param) = (&self.name, syntax::spelled(&self.ty), self.qualified(this));
        let arg = quote!(__t::arg(#name, #spelled, #param::TYPE));
        let Some(default) = &self.default else { return arg };
        let value = without_self(syntax::default_value(default, &self.ty), this);
        let ty = without_self(&self.ty, this);
        quote! {
            __t::with_default(#arg, || {
                let __value: #ty = #value;
                #param::into_default(__value)
            })
        }
    }
}
