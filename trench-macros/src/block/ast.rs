//! Reads an impl block and removes its markers.
//!
//! Only the signatures of marked functions are parsed. All else passes through as tokens, which is
//! quicker, and leaves a half-typed body to rustc and the IDE.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, FnArg, Generics, Pat, Path, Signature, Token, Type, Visibility, token};

use super::valid;
use crate::errors::Errors;
use crate::names::Names;
use crate::options::{self, Cfg, Key, Options};

const EMITS: Key = Key("emits = [opened, closed]");
const PRIVATE: Key = Key("private");

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marker {
    Output,
    Input,
    Spawn,
    Process,
    Despawn,
    Restore,
}

impl Marker {
    pub(super) const ALL: [Self; 6] =
        [Self::Output, Self::Input, Self::Spawn, Self::Process, Self::Despawn, Self::Restore];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Output => "output",
            Self::Input => "input",
            Self::Spawn => "spawn",
            Self::Process => "process",
            Self::Despawn => "despawn",
            Self::Restore => "restore",
        }
    }

    fn keys(self) -> &'static [Key] {
        match self {
            Self::Output => &[Key::NAME, Key::ALIAS, Key::NUMBERED],
            Self::Input => &[Key::NAME, Key::ALIAS, EMITS, PRIVATE],
            Self::Spawn | Self::Process | Self::Despawn | Self::Restore => &[],
        }
    }
}

pub(super) struct Block {
    /// Everything before the braces.
    pub(super) header: TokenStream,
    pub(super) generics: Generics,
    pub(super) trait_path: Option<Path>,
    pub(super) self_ty: Type,
    pub(super) braces: token::Brace,
    pub(super) inner_attrs: Vec<Attribute>,
    pub(super) members: Vec<Member>,
}

pub(super) enum Member {
    Marked(Box<Function>),
    Other(TokenStream),
}

pub(super) struct Function {
    pub(super) attrs: Vec<Attribute>,
    pub(super) vis: Visibility,
    pub(super) sig: Signature,
    /// A block, or `;`.
    pub(super) body: TokenTree,
    pub(super) cfg: Cfg,
    /// At least one. An output has no others.
    pub(super) roles: Vec<Role>,
    /// Those after `self`.
    pub(super) params: Vec<Param>,
    pub(super) is_valid: bool,
}

pub(super) struct Role {
    pub(super) marker: Marker,
    pub(super) attr: Attribute,
    pub(super) names: Names,
    pub(super) private: bool,
    /// The functions of the only outputs that it emits, if it says.
    pub(super) emits: Option<Vec<Ident>>,
}

pub(super) struct Param {
    /// `None` for a pattern such as `_`.
    pub(super) ident: Option<Ident>,
    /// What messages and the editor call it.
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) default: Option<Expr>,
}

impl Block {
    pub(super) fn parse(input: ParseStream, errors: &mut Errors) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let unsafety: Option<Token![unsafe]> = input.parse()?;
        let keyword: Token![impl] = input.parse()?;
        let generics: Generics = input.parse()?;
        let mut self_ty: Type = input.parse()?;
        let mut header = quote::quote!(#(#attrs)* #unsafety #keyword #generics #self_ty);
        let mut trait_path = None;
        if let Some(keyword) = input.parse::<Option<Token![for]>>()? {
            trait_path = Some(syn::parse2(self_ty.into_token_stream())?);
            self_ty = input.parse()?;
            header.extend(quote::quote!(#keyword #self_ty));
        }
        input.parse::<Option<syn::WhereClause>>()?.to_tokens(&mut header);
        let content;
        let braces = syn::braced!(content in input);
        let inner_attrs = content.call(Attribute::parse_inner)?;
        let members = Member::parse_all(&content, errors)?;
        Ok(Self { header, generics, trait_path, self_ty, braces, inner_attrs, members })
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.members.iter().filter_map(|member| match member {
            Member::Marked(function) => Some(&**function),
            Member::Other(_) => None,
        })
    }

    /// The outputs with this Rust name, of which `#[cfg]` leaves one.
    pub(super) fn outputs(&self, ident: &Ident) -> impl Iterator<Item = &Function> {
        self.functions()
            .filter(move |function| function.is_output() && function.sig.ident == *ident)
    }
}

impl Member {
    pub(super) fn parse_all(input: ParseStream, errors: &mut Errors) -> syn::Result<Vec<Self>> {
        let mut members = Vec::new();
        while !input.is_empty() {
            let mut attrs = input.call(Attribute::parse_outer)?;
            let found = options::take(&mut attrs, Marker::ALL.map(Marker::name), errors);
            let markers = Marker::ALL.into_iter().zip(found);
            let markers: Vec<_> =
                markers.filter_map(|(marker, attr)| Some((marker, attr?))).collect();
            if let Some((marker, attr)) = markers.first() {
                if starts_function(input) {
                    let function = Function::parse(input, attrs, markers, errors)?;
                    members.push(Self::Marked(Box::new(function)));
                    continue;
                }
                errors.add(attr, format!("`#[{}]` goes on a `fn`: remove it here", marker.name()));
            }
            // A marked function starts with `#`, so nothing before the next one matters.
            let mut tokens = quote::quote!(#(#attrs)*);
            while !input.is_empty() && !input.peek(Token![#]) {
                tokens.extend([input.parse::<TokenTree>()?]);
            }
            members.push(Self::Other(tokens));
        }
        Ok(members)
    }
}

fn starts_function(input: ParseStream) -> bool {
    let ahead = input.fork();
    ahead.parse::<Visibility>().is_ok()
        && (ahead.peek(Token![fn]) || ahead.parse::<Signature>().is_ok())
}

impl Function {
    fn parse(
        input: ParseStream,
        attrs: Vec<Attribute>,
        markers: Vec<(Marker, Attribute)>,
        errors: &mut Errors,
    ) -> syn::Result<Self> {
        let (vis, mut sig, body) = (input.parse()?, input.parse::<Signature>()?, input.parse()?);
        let roles = markers.into_iter().map(|(marker, attr)| {
            let options = Options::of(&attr, marker.keys(), errors);
            let names = Names::new(&sig.ident, &attrs, &options, Key::NAME, errors);
            let emits = options.idents(EMITS, errors);
            Role { marker, attr, names, private: options.has(PRIVATE), emits }
        });
        let roles = roles.collect();
        let typed = sig.inputs.iter_mut().filter_map(|input| match input {
            FnArg::Typed(typed) => Some(typed),
            FnArg::Receiver(_) => None,
        });
        let params = typed.enumerate().map(|(i, typed)| Param::take(i, typed, errors)).collect();
        let cfg = Cfg::of(&attrs);
        let mut function = Self { attrs, vis, sig, body, cfg, roles, params, is_valid: true };
        function.is_valid = valid::function(&function, errors);
        Ok(function)
    }

    pub(super) fn is_output(&self) -> bool {
        self.roles[0].marker == Marker::Output
    }

    pub(super) fn has_body(&self) -> bool {
        matches!(self.body, TokenTree::Group(_))
    }
}

impl Param {
    fn take(index: usize, typed: &mut syn::PatType, errors: &mut Errors) -> Self {
        let [default] = options::take(&mut typed.attrs, ["default"], errors);
        let ident = match &*typed.pat {
            Pat::Ident(pattern) => Some(pattern.ident.clone()),
            _ => None,
        };
        let name = match &ident {
            Some(ident) => ident.unraw().to_string().trim_start_matches('_').to_owned(),
            None => format!("arg{}", index + 1),
        };
        let default = default.and_then(|attr| options::default_of(&attr, errors));
        Self { ident, name, ty: (*typed.ty).clone(), default }
    }
}
