//! The kinds of field that a saved state is made of.

use crate::Cycles;

/// No machine gets this old, and no sum of a few such times overflows.
const LATEST: u64 = 1 << 60;

/// A value with a fixed encoding in bytes.
pub(super) trait Field: Sized {
    fn put(&self, out: &mut Vec<u8>);

    /// Reads one off the front. It must use at least a byte, so that a list can't outgrow its file.
    fn take(input: &mut &[u8]) -> Option<Self>;
}

/// Encodes a struct as these fields in this order, whatever order it declares them in. Those after
/// the `;` are not saved. A `where` clause says which values make sense.
macro_rules! record {
    ($type:ident { $($field:ident),+ $(; $($unsaved:ident: $value:expr),+)? } $(where $sane:expr)?) => {
        impl Field for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                Some($type { $($field: Field::take(input)?,)+ $($($unsaved: $value,)+)? })
                    $(.filter($sane))?
            }
        }
    };
}

/// Encodes each value of a small type as one byte.
macro_rules! choice {
    ($type:ty { $($code:literal => $($value:ident)::+),+ }) => {
        impl Field for $type {
            fn put(&self, out: &mut Vec<u8>) {
                out.push(match *self { $($($value)::+ => $code,)+ });
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                match u8::take(input)? {
                    $($code => Some($($value)::+),)+
                    _ => None,
                }
            }
        }
    };
}

pub(super) use {choice, record};

macro_rules! little_endian {
    ($($type:ty),+) => {$(
        impl Field for $type {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                let (bytes, rest) = input.split_first_chunk()?;
                *input = rest;
                Some(Self::from_le_bytes(*bytes))
            }
        }
    )+};
}

little_endian!(u8, u16, u32, u64);

impl Field for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        u8::take(input)?.try_into().ok()
    }
}

impl Field for Cycles {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.min(LATEST).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        u64::take(input).filter(|&time| time <= LATEST).map(Cycles)
    }
}

impl<T: Field> Field for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(match bool::take(input)? {
            true => Some(T::take(input)?),
            false => None,
        })
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some((A::take(input)?, B::take(input)?))
    }
}

pub(super) fn put_list<'a, T: Field + 'a>(
    items: impl ExactSizeIterator<Item = &'a T>,
    out: &mut Vec<u8>,
) {
    (items.len() as u32).put(out);
    items.for_each(|item| item.put(out));
}

/// A list whose items take more room in memory than in a file needs a limit of its own.
pub(super) fn take_list<T: Field, L: FromIterator<T>>(input: &mut &[u8], most: u32) -> Option<L> {
    let count = u32::take(input).filter(|&count| count <= most)?;
    (0..count).map(|_| T::take(input)).collect()
}

impl Field for Vec<u8> {
    fn put(&self, out: &mut Vec<u8>) {
        put_list(self.iter(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        take_list(input, u32::MAX)
    }
}
