//! Writes the impl block back, with its outputs filled in, and its table.

use std::fmt::Write;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{FnArg, ReturnType};

use super::ast::{Block, Function, Marker, Member, Param, Role};
use crate::names::{Claim, Namespace, Owner};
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
        let (mut methods, mut outputs) = (Vec::new(), Vec::new());
        for function in self.functions().filter(|function| function.is_valid) {
            for role in &function.roles {
                match role.marker {
                    Marker::Output => outputs.push(function.output_entry(role, &this)),
                    _ => methods.push(function.method_entry(role, &this)),
                }
            }
        }
        let (claims, clashes) = self.claims();
        quote! {
            #clashes
            const _: () = {
                use #runtime::table as __t;
                impl #this { #claims }
                __t::inventory::submit!(__t::Block::new::<#this>(&[#(#methods),*], &[#(#outputs),*]));
            };
        }
    }

    fn this(&self) -> TokenStream {
        syntax::bare_type(&self.self_ty).to_token_stream()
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

    fn output_entry(&self, Role { names, .. }: &Role, this: &TokenStream) -> TokenStream {
        let cfg = &self.cfg;
        let values = self.params.iter().map(|Param { name, ty, .. }| {
            let (spelled, ty) = (syntax::spelled(ty), without_self(ty, this));
            quote!(__t::Arg::carried(#name, #spelled, <#ty as __t::Plain>::TYPE))
        });
        quote!(#cfg __t::OutputDef { names: #names, values: &[#(#values),*] })
    }

    /// Each use of a type has the user's span, so rustc reports an unsupported one only once.
    fn method_entry(&self, role: &Role, this: &TokenStream) -> TokenStream {
        let Self { cfg, sig, params, .. } = self;
        let (names, ident) = (&role.names, &sig.ident);
        let role = match role.marker {
            Marker::Input if role.private => quote!(Private),
            Marker::Input | Marker::Output => quote!(Input),
            Marker::Spawn => quote!(Spawn),
            Marker::Process => quote!(Process),
            Marker::Despawn => quote!(Despawn),
        };
        let types: Vec<_> = params.iter().map(|param| without_self(&param.ty, this)).collect();
        let args = params.iter().zip(&types).map(|(param, ty)| param.entry(ty, this));
        let outcome = match &sig.output {
            ReturnType::Type(_, ty) if !syntax::mentions(ty.to_token_stream(), "impl") => {
                without_self(ty, this)
            }
            _ => quote!(_),
        };
        let call = format_ident!("call{}", params.len());
        let call = quote! {
            |__this, __call| __t::#call::<_, #outcome, #(#types),*>(__this, __call, <#this>::#ident)
        };
        // Parameters that do not suit the role make this call panic, at compile time.
        let span = generated_at(sig.paren_token.span.join());
        quote_spanned!(span=> #cfg __t::Method::new(#names, __t::Role::#role, &[#(#args),*], #call))
    }
}

impl Param {
    fn binding(&self) -> Ident {
        self.ident.clone().unwrap_or_else(|| Ident::new(&self.name, Span::mixed_site()))
    }

    fn entry(&self, ty: &TokenStream, this: &TokenStream) -> TokenStream {
        let (name, spelled) = (&self.name, syntax::spelled(&self.ty));
        let Some(default) = &self.default else {
            return quote!(__t::arg::<#ty>(#name, #spelled));
        };
        let value = without_self(syntax::default_value(default, ty), this);
        let value = quote!(|| __t::default_arg::<#ty>(#value));
        quote_spanned!(generated_at(default.span())=> __t::arg_or::<#ty>(#name, #spelled, #value))
    }
}
