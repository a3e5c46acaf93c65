//! A borrowed slice of numbers, of any element type.

use std::ops::Range;

use half::f16;
use half::slice::HalfFloatSliceExt;
use num_traits::{NumCast, ToPrimitive};

use crate::kernel::memory;

/// A number type that can be borrowed: `f64`, `f32`, `half::f16` or an integer of 8 to 64 bits.
pub trait Element: Sized {
    #[doc(hidden)]
    fn wrap(values: &[Self]) -> Values<'_>;
}

macro_rules! elements {
    ($($variant:ident $type:ty: $widen:ident $symbol:ident),*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Values<'a> {
            $($variant(&'a [$type]),)*
        }

        $(impl Element for $type {
            fn wrap(values: &[Self]) -> Values<'_> {
                Values::$variant(values)
            }
        })*

        /// An element type.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Number {
            $($variant,)*
        }

        impl Number {
            pub fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|number| number.name() == name)
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($type),)*
                }
            }

            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$type>(),)*
                }
            }

            /// Aligned `bytes` as numbers of this type.
            pub fn view(self, bytes: &[u8]) -> Values<'_> {
                match self {
                    $(Self::$variant => Values::$variant(bytemuck::cast_slice(bytes)),)*
                }
            }

            /// Fills aligned `bytes` with the `values` in this type. Returns whether none is rounded.
            pub fn convert(self, values: Values, bytes: &mut [u8]) -> bool {
                values.first_inexact().is_none() && match self {
                    $(Self::$variant => {
                        let places = bytemuck::cast_slice_mut::<_, $type>(bytes).iter_mut();
                        places.enumerate().all(|(index, place)| {
                            let value = values.get(index);
                            *place = NumCast::from(value).unwrap_or_default();
                            ToPrimitive::to_f64(place).is_some_and(|held| held == value || held.is_nan())
                        })
                    })*
                }
            }
        }

        impl<'a> Values<'a> {
            pub(crate) fn number(self) -> Number {
                match self {
                    $(Self::$variant(_) => Number::$variant,)*
                }
            }

            pub(crate) fn bytes(self) -> &'a [u8] {
                match self {
                    $(Self::$variant(values) => bytemuck::cast_slice(values),)*
                }
            }

            #[inline(always)]
            pub(crate) fn prefetch(self, range: Range<usize>) {
                match self {
                    $(Self::$variant(values) => memory::prefetch(&values[range]),)*
                }
            }

            /// Fills `out` with the values from `start` on.
            #[inline(always)]
            pub(crate) fn widen(self, start: usize, out: &mut [f64]) {
                match self {
                    $(Self::$variant(values) => $widen!(values[start..][..out.len()], out),)*
                }
            }

            /// Fills `out` with the values at some `places`.
            #[inline(always)]
            pub(crate) fn pick(self, places: impl Iterator<Item = usize>, out: &mut [f64]) {
                match self {
                    $(Self::$variant(values) => {
                        for (out, place) in out.iter_mut().zip(places) {
                            $widen!(values[place..=place], std::slice::from_mut(out));
                        }
                    })*
                }
            }

            /// As [`Self::widen`], as integers that are equal just if the values are, and 0 for 0.
            #[inline(always)]
            pub(crate) fn symbols(self, start: usize, out: &mut [u64]) {
                match self {
                    $(Self::$variant(values) => {
                        for (out, &value) in out.iter_mut().zip(&values[start..]) {
                            *out = $symbol(value.into());
                        }
                    })*
                }
            }
        }
    };
}

macro_rules! cast {
    ($values:expr, $out:expr) => {
        for (index, &value) in $values.iter().enumerate() {
            $out[index] = value as f64;
        }
    };
}

macro_rules! convert {
    ($values:expr, $out:expr) => {
        $values.convert_to_f64_slice($out)
    };
}

elements!(
    F64 f64: cast float, F32 f32: cast float, F16 f16: convert float,
    I8 i8: cast signed, I16 i16: cast signed, I32 i32: cast signed, I64 i64: cast signed,
    U8 u8: cast unsigned, U16 u16: cast unsigned, U32 u32: cast unsigned, U64 u64: cast unsigned
);

#[inline(always)]
fn float(value: f64) -> u64 {
    // Adding zero turns −0 into 0.
    (value + 0.0).to_bits()
}

/// The sign goes in the lowest bit, so that small numbers use few bits.
#[inline(always)]
fn signed(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

#[inline(always)]
fn unsigned(value: u64) -> u64 {
    value
}

impl<'a> Values<'a> {
    pub(crate) fn get(self, index: usize) -> f64 {
        let mut value = [0.0];
        self.widen(index, &mut value);
        value[0]
    }

    /// Some of the values: in place if they are float64, and otherwise in `scratch`.
    #[inline(always)]
    pub(crate) fn floats<'b>(self, range: Range<usize>, scratch: &'b mut Vec<f64>) -> &'b [f64]
    where
        'a: 'b,
    {
        if let Self::F64(values) = self {
            return &values[range];
        }
        scratch.resize(range.len(), 0.0);
        self.widen(range.start, scratch);
        scratch
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::U8(_) | Self::U16(_) | Self::U32(_) | Self::U64(_))
    }

    /// The index of the first integer that float64 would round.
    pub(crate) fn first_inexact(self) -> Option<usize> {
        let inexact = |size: u64| size.leading_zeros() + size.trailing_zeros() < 11;
        match self {
            Self::I64(values) => values.iter().position(|v| inexact(v.unsigned_abs())),
            Self::U64(values) => values.iter().position(|&v| inexact(v)),
            _ => None,
        }
    }
}
