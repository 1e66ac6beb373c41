//! Calls a method of any arity, so that the code generated for one is a single call.

use std::any::Any;

use super::{Call, Failure, Object, Outcome, Param, cast, cast_mut};

/// `&mut self` or `&self`.
pub trait Receiver<'o> {
    fn borrow(object: &'o mut Object) -> Self;
}

impl<'o, T: Any> Receiver<'o> for &'o mut T {
    #[inline]
    fn borrow(object: &'o mut Object) -> Self {
        cast_mut(object)
    }
}

impl<'o, T: Any> Receiver<'o> for &'o T {
    #[inline]
    fn borrow(object: &'o mut Object) -> Self {
        cast(object)
    }
}

macro_rules! calls {
    ($($name:ident($($param:ident)*))*) => {$(
        // Inlining is what turns `method` into a direct call.
        #[inline(always)]
        #[allow(unused_mut, unused_variables)]
        pub fn $name<'o, 'a, 'w, S: Receiver<'o>, R: Outcome, $($param: Param<'a, 'w>),*>(
            object: &'o mut Object,
            mut call: Call<'a, 'w>,
            method: fn(S, $($param),*) -> R,
        ) -> Result<(), Failure> {
            method(S::borrow(object), $($param::take(&mut call)?),*).outcome()
        }
    )*};
}

calls! {
    call0()
    call1(A)
    call2(A B)
    call3(A B C)
    call4(A B C D)
    call5(A B C D E)
    call6(A B C D E F)
    call7(A B C D E F G)
    call8(A B C D E F G H)
    call9(A B C D E F G H I)
    call10(A B C D E F G H I J)
    call11(A B C D E F G H I J K)
    call12(A B C D E F G H I J K L)
}
