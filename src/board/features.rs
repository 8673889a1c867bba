//! What a space can have besides its terrain.

/// A token of which there are as many as are wanted. A space has at most one of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Marker {
    /// Rubble makes an open space difficult (R153).
    Rubble,
    /// Sight goes into and out of a space with an energy shield, but not through it (R150).
    Shield,
}

impl Marker {
    pub(crate) const ALL: [Self; 2] = [Self::Rubble, Self::Shield];

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Rubble => "rubble token",
            Self::Shield => "energy shield",
        }
    }
}

/// One thing that is laid on a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Feature {
    Marker(Marker),
    /// Entering the space takes this many more movement points.
    Surcharge(u8),
    /// A move may pass through the space, but not end there.
    NoStopping,
}

/// All that is laid on one space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features {
    markers: [bool; Marker::ALL.len()],
    pub surcharge: u8,
    pub forbids_stopping: bool,
}

impl Features {
    pub(crate) fn has(self, marker: Marker) -> bool {
        self.markers[marker as usize]
    }

    pub(super) fn add(&mut self, feature: Feature) {
        match feature {
            Feature::Marker(marker) => self.markers[marker as usize] = true,
            Feature::Surcharge(points) => self.surcharge = self.surcharge.saturating_add(points),
            Feature::NoStopping => self.forbids_stopping = true,
        }
    }
}
