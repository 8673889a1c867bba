//! The fields of one JSON object, converted as the app converts them.

use crate::finding::{Finding, Kind, Span};
use crate::ic2::json::{Json, Value};
use crate::ic2::{Guid, Need, Omission, Position, Ref, Rotation, Text};
use crate::{limits, words};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};

/// The most faults that are reported. Further ones would tell nobody anything.
pub(super) const MOST_FAULTS: usize = 100;
pub(super) const A_GUID: &str = "a GUID, such as \"00000000-0000-0000-0000-000000000000\" for none";

/// What went wrong while reading, shared by the fields of every object.
#[derive(Default)]
pub(super) struct Problems {
    pub faults: RefCell<Vec<Finding>>,
    pub omissions: RefCell<Vec<Omission>>,
    /// How many objects have been read from lists.
    listed: Cell<usize>,
}

impl Problems {
    /// The faults, or what was read if there are none.
    pub(super) fn or<T>(&self, read: T) -> Result<T, Vec<Finding>> {
        let faults = self.faults.take();
        if faults.is_empty() { Ok(read) } else { Err(faults) }
    }
}

/// The fields of one object. A field of the wrong type is logged and read as its default, so that one run reports them
/// all.
#[derive(Clone, Copy)]
pub(super) struct Fields<'j> {
    members: &'j [(Cow<'j, str>, Json<'j>)],
    /// The opening brace, or that of the nearest object if this one is left out.
    pub span: Span,
    problems: &'j Problems,
}

impl<'j> Fields<'j> {
    pub(super) fn of(json: &'j Json<'j>, problems: &'j Problems) -> Option<Self> {
        match &json.value {
            Value::Object(members) => Some(Self {
                members,
                span: json.opening(),
                problems,
            }),
            _ => None,
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn fault(self, finding: Finding) {
        let mut faults = self.problems.faults.borrow_mut();
        if faults.len() < MOST_FAULTS {
            faults.push(finding);
        }
    }

    fn mismatch(self, key: &str, json: &Json, wanted: &str) {
        self.fault(mismatch(key, json, wanted));
    }

    /// The value under a key. Keys match in any case, and the last one wins.
    fn get(self, key: &str) -> Option<&'j Json<'j>> {
        self.members
            .iter()
            .rfind(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, json)| json)
    }

    fn present(self, key: &str) -> Option<&'j Json<'j>> {
        self.get(key).filter(|json| !matches!(json.value, Value::Null))
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.present(key).is_some()
    }

    /// The place of a key's value, if that is null.
    pub(super) fn null(self, key: &str) -> Option<Span> {
        let null = self.get(key).filter(|json| matches!(json.value, Value::Null));
        null.map(|json| json.span)
    }

    /// How many keys stand before this one.
    pub(super) fn index_of(self, key: &str) -> Option<usize> {
        self.members.iter().position(|(name, _)| name.eq_ignore_ascii_case(key))
    }

    pub(super) fn span_of(self, key: &str) -> Span {
        self.get(key).map_or(self.span, Json::opening)
    }

    /// Notes a missing field that the app loads without but needs later. The holder is the name of a section or event.
    pub(super) fn require(self, key: &'static str, holder: Option<&Text>, need: Need) {
        if self.has(key) {
            return;
        }

        let span = match (self.get(key), holder) {
            (Some(null), _) => null.opening(),
            (None, Some(name)) => name.span,
            (None, None) => self.span,
        };

        let holder = holder.map(|name| if name.is_empty() { "(no name)" } else { &name.text });
        self.problems.omissions.borrow_mut().push(Omission {
            key,
            holder: holder.map(str::to_owned),
            span,
            need,
        });
    }

    fn scalar<T>(self, key: &str, wanted: &str, convert: impl Fn(&str) -> Option<T>) -> Option<T> {
        let json = self.get(key)?;
        let value = spelling(json).and_then(|text| convert(text.trim()));
        if value.is_none() {
            self.mismatch(key, json, wanted);
        }
        value
    }

    pub(super) fn flag_or(self, key: &str, default: bool) -> bool {
        self.scalar(key, "`true` or `false`", boolean).unwrap_or(default)
    }

    pub(super) fn flag(self, key: &str) -> bool {
        self.flag_or(key, false)
    }

    pub(super) fn int_or(self, key: &str, default: i32) -> i32 {
        self.scalar(key, "a whole number", whole).unwrap_or(default)
    }

    pub(super) fn int(self, key: &str) -> i32 {
        self.int_or(key, 0)
    }

    /// The number of an enum, which may be written as one of `names`. The app takes any number.
    pub(super) fn ordinal(self, key: &str, names: &[&str]) -> i32 {
        let Some(json) = self.get(key) else { return 0 };

        if let Some(text) = spelling(json).map(str::trim) {
            if let Some(number) = whole(text) {
                return number;
            }
            if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(text)) {
                return index as i32;
            }
        }

        self.mismatch(key, json, &format!("a number, or one of {}", words::list(names, "and")));
        0
    }

    /// An enum's value, by its number or name. A number that is out of range is read as the first value.
    pub(super) fn choice<T: Copy, const N: usize>(self, key: &str, table: [(&str, T); N]) -> T {
        let ordinal = usize::try_from(self.ordinal(key, &table.map(|(name, _)| name)));
        let (_, value) = ordinal.ok().and_then(|at| table.get(at)).unwrap_or(&table[0]);
        *value
    }

    /// The number that tells the app what sort of object this is. Its key, unlike the others, must be spelled exactly.
    pub(super) fn tag(self, key: &str, what: &str) -> Option<(i32, Span)> {
        let Some((_, json)) = self.members.iter().rfind(|(name, _)| name == key) else {
            let untyped = Kind::Syntax.at(self.span, format!("this {what} has no `{key}`"));
            self.fault(
                untyped
                    .about(key)
                    .help("the app needs that key, spelled exactly so, to load the mission"),
            );
            return None;
        };

        let number = spelling(json).and_then(|text| whole(text.trim()));
        if number.is_none() {
            self.mismatch(key, json, "a whole number");
        }
        Some((number?, json.span))
    }

    pub(super) fn text(self, key: &str) -> Text {
        let Some(json) = self.present(key) else {
            return Text {
                text: String::new(),
                span: self.span_of(key),
            };
        };

        let text = spelling(json).unwrap_or_else(|| {
            self.mismatch(key, json, "a string");
            ""
        });
        Text {
            text: text.to_owned(),
            span: json.span,
        }
    }

    pub(super) fn string(self, key: &str) -> String {
        self.text(key).text
    }

    pub(super) fn guid(self, key: &str) -> Ref {
        match self.get(key) {
            Some(json) => self.reference(key, json),
            None => Ref {
                guid: Guid::NULL,
                span: self.span,
            },
        }
    }

    fn reference(self, key: &str, json: &Json) -> Ref {
        let guid = spelling(json).and_then(Guid::parse).unwrap_or_else(|| {
            self.mismatch(key, json, A_GUID);
            Guid::NULL
        });
        Ref { guid, span: json.span }
    }

    pub(super) fn position(self) -> Position {
        let read = |text: &str| {
            let mut parts = text.split(',');
            Some((real(parts.next()?)?, real(parts.next()?)?, parts.next().is_some()))
        };

        let parts = self.scalar("entityPosition", "two numbers in a string, such as \"1000,980\"", read);
        let (x, y, has_decimal_commas) = parts.unwrap_or_default();
        Position {
            x,
            y,
            has_decimal_commas,
            span: self.span_of("entityPosition"),
        }
    }

    pub(super) fn rotation(self) -> Rotation {
        let degrees = self.scalar("entityRotation", "a number", real).unwrap_or_default();
        Rotation {
            degrees,
            span: self.span_of("entityRotation"),
        }
    }

    pub(super) fn optional(self, key: &str) -> Option<Self> {
        let json = self.present(key)?;
        let fields = Self::of(json, self.problems);
        if fields.is_none() {
            self.mismatch(key, json, "an object");
        }
        fields
    }

    /// The object under a key. One that is left out has every default.
    pub(super) fn object(self, key: &str) -> Self {
        self.optional(key).unwrap_or(Self { members: &[], ..self })
    }

    fn list(self, key: &str) -> &'j [Json<'j>] {
        match self.present(key) {
            Some(Json {
                value: Value::List(items),
                ..
            }) => items,
            Some(other) => {
                self.mismatch(key, other, "a list");
                &[]
            }
            None => &[],
        }
    }

    /// The place of the first null in a list.
    pub(super) fn null_in(self, key: &str) -> Option<Span> {
        let null = self.list(key).iter().find(|json| matches!(json.value, Value::Null));
        null.map(|json| json.span)
    }

    /// The objects of a list, without its nulls. Past the limit on objects, every list is read as empty.
    pub(super) fn objects(self, key: &'static str) -> impl Iterator<Item = Self> {
        let mut items = self.list(key);
        let before = self.problems.listed.replace(self.problems.listed.get() + items.len());
        if self.problems.listed.get() > limits::JSON_OBJECTS {
            items = &[];
            if before <= limits::JSON_OBJECTS {
                let message = format!("a file's lists hold at most {} objects in all", limits::JSON_OBJECTS);
                self.fault(Kind::Limit.at(self.span_of(key), message).about(key));
            }
        }

        items
            .iter()
            .filter(|json| !matches!(json.value, Value::Null))
            .filter_map(move |json| {
                let fields = Self::of(json, self.problems);
                if fields.is_none() {
                    self.mismatch(key, json, "a list of objects");
                }
                fields
            })
    }

    pub(super) fn all<T>(self, key: &'static str, read: impl FnMut(Self) -> T) -> Vec<T> {
        self.objects(key).map(read).collect()
    }

    pub(super) fn guids(self, key: &str) -> Vec<Ref> {
        self.list(key).iter().map(|json| self.reference(key, json)).collect()
    }

    pub(super) fn strings(self, key: &str) -> Vec<String> {
        let items = self.list(key).iter().filter(|json| !matches!(json.value, Value::Null));
        let string = |json: &Json| {
            let text = spelling(json).map(str::to_owned);
            if text.is_none() {
                self.mismatch(key, json, "a list of strings");
            }
            text
        };
        items.filter_map(string).collect()
    }
}

pub(super) fn mismatch(key: &str, json: &Json, wanted: &str) -> Finding {
    let wrong = Kind::TypeMismatch.at(json.opening(), format!("`{key}` must be {wanted}"));
    wrong
        .about(key)
        .help("the app cannot load the file until this is put right")
}

/// The text of a string, a number or a boolean, between which the app converts freely.
pub(super) fn spelling<'j>(json: &'j Json) -> Option<&'j str> {
    match &json.value {
        Value::String(text) => Some(text),
        Value::Number(digits) => Some(digits),
        Value::Bool(flag) => Some(if *flag { "true" } else { "false" }),
        Value::Null | Value::List(_) | Value::Object(_) => None,
    }
}

pub(super) fn real(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a whole number, which may be written as `2.0`.
fn whole(text: &str) -> Option<i32> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let number = real(text)?;
    (f64::from(number as i32) == number).then_some(number as i32)
}

/// `true` or `false` in any case, or a number, of which only 0 is false.
pub(super) fn boolean(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") {
        Some(true)
    } else if text.eq_ignore_ascii_case("false") {
        Some(false)
    } else {
        whole(text).map(|number| number != 0)
    }
}
