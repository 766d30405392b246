//! The forms that values take in a settings file, where those differ from what a program sees.

use std::fmt;
use std::marker::PhantomData;

use glam::DVec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A value with a short form, such as a name or a number, and a long one that is a list or a table.
///
/// Reading it as an untagged enum would hide what is wrong with the long one, and on which line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Form<Short, Long> {
    Short(Short),
    Long(Long),
}

impl<'de, Short: Deserialize<'de>, Long: Deserialize<'de>> Deserialize<'de> for Form<Short, Long> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(FormVisitor(PhantomData))
    }
}

struct FormVisitor<Short, Long>(PhantomData<(Short, Long)>);

impl<'de, Short: Deserialize<'de>, Long: Deserialize<'de>> Visitor<'de> for FormVisitor<Short, Long> {
    type Value = Form<Short, Long>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value, a list or a table")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        Short::deserialize(value.into_deserializer()).map(Form::Short)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        Short::deserialize(value.into_deserializer()).map(Form::Short)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        Short::deserialize(value.into_deserializer()).map(Form::Short)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        Short::deserialize(value.into_deserializer()).map(Form::Short)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
        Short::deserialize(value.into_deserializer()).map(Form::Short)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Long::deserialize(SeqAccessDeserializer::new(list)).map(Form::Long)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        Long::deserialize(MapAccessDeserializer::new(table)).map(Form::Long)
    }
}

/// Exactly three numbers. Left to itself, TOML would drop a fourth, and so misread `[0, 0, 1,5]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct Point(pub(super) DVec3);

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, y, z] if DVec3::new(x, y, z).is_finite() => Ok(Self(DVec3::new(x, y, z))),
            _ => Err(format!("a point is 3 finite numbers, but this is {numbers:?}")),
        }
    }
}

/// A point, or the name of something in the level that stands for one.
pub(super) type Place = Form<String, Point>;

impl Place {
    pub(super) fn new(point: DVec3, name: Option<String>) -> Self {
        name.map_or(Self::Long(Point(point)), Self::Short)
    }

    pub(super) fn split(self) -> (DVec3, Option<String>) {
        match self {
            Self::Short(name) => (DVec3::ZERO, Some(name)),
            Self::Long(Point(point)) => (point, None),
        }
    }
}

pub(super) fn origin<'de, D: Deserializer<'de>>(value: D) -> Result<Option<DVec3>, D::Error> {
    match Place::deserialize(value)? {
        Form::Long(Point(point)) => Ok(Some(point)),
        Form::Short(_) => {
            Err(de::Error::custom("the origin takes 3 numbers and no name, so that it never moves"))
        }
    }
}

/// A list whose brackets may be left out if it has one item.
pub(super) fn one_or_more<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    value: D,
) -> Result<Vec<T>, D::Error> {
    Ok(match Form::deserialize(value)? {
        Form::Short(one) => vec![one],
        Form::Long(all) => all,
    })
}

/// An optional value that is written as its `Display` and read by its `FromStr`.
pub(super) mod spelled {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(value: &Option<impl Display>, to: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(to)
    }

    pub(crate) fn deserialize<'de, D, T>(from: D) -> Result<Option<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        Option::<String>::deserialize(from)?.map(|word| word.parse().map_err(de::Error::custom)).transpose()
    }
}

/// A table of named tables, kept in the order of the file.
pub(super) mod named {
    use indexmap::IndexMap;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        all: &[(String, impl Serialize)],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_map(all.iter().map(|(name, value)| (name, value)))
    }

    pub(crate) fn deserialize<'de, D, T>(from: D) -> Result<Vec<(String, T)>, D::Error>
    where
        D: Deserializer<'de>,
        T: Deserialize<'de>,
    {
        Ok(IndexMap::<String, T>::deserialize(from)?.into_iter().collect())
    }
}
