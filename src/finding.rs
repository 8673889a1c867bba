//! What the compiler and the checks have to say about a file.

use std::fmt;

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// Whether a cursor at `offset` is inside the span or at either end.
    pub(crate) fn touches(self, offset: usize) -> bool {
        self.contains(Self::new(offset, offset))
    }
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! kinds {
    ($($severity:ident: $($kind:ident $name:literal),+;)+) => {
        /// The stable name of a finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Kind { $($($kind),+),+ }

        impl Kind {
            pub(crate) const ALL: &[Self] = &[$($(Self::$kind),+),+];

            pub(crate) fn name(self) -> &'static str {
                match self { $($(Self::$kind => $name),+),+ }
            }

            pub(crate) fn severity(self) -> Severity {
                match self { $($(Self::$kind)|+ => Severity::$severity),+ }
            }
        }
    };
}

kinds! {
    Error:
        Syntax "syntax", UnknownName "unknown-name", UnknownCard "unknown-card", UnknownTile "unknown-tile",
        DuplicateName "duplicate-name", TypeMismatch "type-mismatch", Limit "limit", TileOverlap "tile-overlap",
        DisconnectedMap "disconnected-map", BadPlacement "bad-placement", GroupSize "group-size",
        ComponentLimit "component-limit", UnreachableEvent "unreachable-event",
        UnreachableEnding "unreachable-ending", UnreachableInteraction "unreachable-interaction",
        NoEnding "no-ending", Unwinnable "unwinnable", TooFewRounds "too-few-rounds", EventLoop "event-loop",
        MissingField "missing-field", UnknownMission "unknown-mission", StageOrder "stage-order",
        UnreachableMission "unreachable-mission", DeadEnd "dead-end";
    Warning:
        NoWinFound "no-win-found", TooFewHeroes "too-few-heroes",
        SoftLock "soft-lock", TightClock "tight-clock", TiedEndings "tied-endings", MayRepeat "may-repeat",
        AmbiguousSingular "ambiguous-singular", OpenConnector "open-connector",
        UnreachableObject "unreachable-object", UnusedReserve "unused-reserve", UnusedName "unused-name",
        CrowdedGoal "crowded-goal", NoDeploymentPoint "no-deployment-point", MisalignedTiles "misaligned-tiles",
        NoRoom "no-room", NoRoundLimit "no-round-limit", ManualRule "manual-rule",
        UselessCard "useless-card", ShadowedCard "shadowed-card",
        UnplayedAbility "unplayed-ability", DanglingReference "dangling-reference", DeadButton "dead-button",
        DoorNeverOpens "door-never-opens", NeverShown "never-shown", ActionsAfterEnd "actions-after-end",
        ConstantCondition "constant-condition", BadPicture "bad-picture",
        NoOpAction "no-op-action", BadGlyph "bad-glyph", PossibleDeadEnd "possible-dead-end",
        DoorStaysShut "door-stays-shut", MissingTranslation "missing-translation",
        StaleTranslation "stale-translation";
}

impl Kind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn at(self, span: Span, message: impl Into<String>) -> Finding {
        Finding(Box::new(Details {
            kind: self,
            severity: self.severity(),
            subject: String::new(),
            message: message.into(),
            span,
            label: String::new(),
            reasons: Vec::new(),
            notes: Vec::new(),
            help: String::new(),
            fixes: Vec::new(),
            is_playable: false,
        }))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An error or a warning. It is boxed, because it travels in the `Err` of every step of the compiler.
#[derive(Clone, Debug)]
pub(crate) struct Finding(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub kind: Kind,
    pub severity: Severity,
    /// The title or name of the item that the finding is about.
    pub subject: String,
    pub message: String,
    pub span: Span,
    /// A few words that are drawn under `span`.
    pub label: String,
    /// Other places in the same file that explain the finding, each with its words.
    pub reasons: Vec<(Span, String)>,
    /// Lines that are shown after the message, such as the consequences of the mistake.
    pub notes: Vec<String>,
    pub help: String,
    pub fixes: Vec<Fix>,
    /// Although this is an error, the rule has compiled. A saved game that has it can go on.
    pub is_playable: bool,
}

/// An edit that an editor can offer: `text` takes the place of `span`.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub title: String,
    pub span: Span,
    pub text: String,
}

impl std::ops::Deref for Finding {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Finding {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Finding {
    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub(crate) fn because(mut self, span: Span, reason: impl Into<String>) -> Self {
        self.reasons.push((span, reason.into()));
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    pub(crate) fn fix(mut self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push(Fix {
            title: title.into(),
            span,
            text: text.into(),
        });
        self
    }

    /// Adds the fix that goes with "did you mean", if something was meant.
    pub(crate) fn suggest(self, span: Span, meant: Option<impl fmt::Display>) -> Self {
        match meant {
            Some(meant) => self.fix(format!("write {meant}"), span, meant.to_string()),
            None => self,
        }
    }

    pub(crate) fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub(crate) fn error(mut self) -> Self {
        self.severity = Severity::Error;
        self
    }

    pub(crate) fn playable(mut self) -> Self {
        self.is_playable = true;
        self
    }

    /// Whether this finding of the compiler leaves a gap in the model, so that the mission cannot be played.
    pub(crate) fn stops_play(&self) -> bool {
        self.is_error() && !self.is_playable
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
