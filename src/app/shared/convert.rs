//! Conversions to and from the markup's types. `From` can't join two types of other crates.

pub trait Convert<T> {
    fn convert(self) -> T;
}

/// Converts both ways between an enum and its twin in the markup.
macro_rules! mirror {
    ($ours:ty, $theirs:ty, [$($variant:ident),*]) => {
        mirror!(@one_way $ours, $theirs, $($variant),*);
        mirror!(@one_way $theirs, $ours, $($variant),*);
    };
    (@one_way $from:ty, $to:ty, $($variant:ident),*) => {
        impl $crate::app::shared::convert::Convert<$to> for $from {
            fn convert(self) -> $to {
                match self { $(<$from>::$variant => <$to>::$variant),* }
            }
        }
    };
}
