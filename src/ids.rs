//! Small typed integers: ids, and sets of them.

/// Declares an index into one list, so that it cannot be mixed up with an index into another.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u16);

        impl $name {
            /// The limits on a mission keep every list far shorter than an id can count.
            #[inline]
            pub(crate) const fn new(index: usize) -> Self {
                debug_assert!(index <= u16::MAX as usize);
                Self(index as u16)
            }

            #[inline]
            #[allow(dead_code, reason = "some ids are only compared")]
            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

/// Something that has a place in a [`Bits`].
pub(crate) trait Bit: Copy {
    /// The value's position in the set, which is below 64.
    fn bit(self) -> u32;
}

/// Gives a field-less enum a place in a [`Bits`].
macro_rules! enum_bit {
    ($($name:ty),+) => {
        $(impl $crate::ids::Bit for $name {
            #[inline]
            fn bit(self) -> u32 {
                self as u32
            }
        })+
    };
}
pub(crate) use enum_bit;

/// A set of up to 64 small values in one word.
#[derive(Debug, PartialEq, Eq, Hash, Clone, Copy)]
pub(crate) struct Bits<T>(u64, std::marker::PhantomData<T>);

impl<T> Default for Bits<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> Bits<T> {
    pub(crate) const EMPTY: Self = Self(0, std::marker::PhantomData);
    pub(crate) const FULL: Self = Self(u64::MAX, std::marker::PhantomData);
    pub(crate) const CAPACITY: usize = 64;
}

impl<T: Bit> Bits<T> {
    pub(crate) fn of(members: &[T]) -> Self {
        members.iter().copied().collect()
    }

    #[inline]
    pub(crate) fn has(self, member: T) -> bool {
        self.0 >> member.bit() & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: T) {
        self.0 |= 1 << member.bit();
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: T) {
        self.0 &= !(1 << member.bit());
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1)
    }

    /// The positions of the members, lowest first.
    pub(crate) fn positions(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl<T: Bit> FromIterator<T> for Bits<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(
            members.into_iter().fold(0, |bits, member| bits | 1 << member.bit()),
            std::marker::PhantomData,
        )
    }
}

impl<T> std::ops::BitOr for Bits<T> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1)
    }
}

impl<T> std::ops::BitAnd for Bits<T> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1)
    }
}

impl<T> std::ops::BitOrAssign for Bits<T> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
