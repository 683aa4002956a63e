use std::borrow::Cow;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::value::{Number, NumberError, Span};

/// A TOML value that knows its file and its place in it.
#[derive(Debug, Default)]
pub(crate) struct Node<'a> {
    pub(crate) data: Data<'a>,
    pub(crate) span: Span,
}

#[derive(Debug, Default)]
pub(crate) enum Data<'a> {
    String(Cow<'a, str>),
    Number(Result<Number, NumberError>),
    Boolean(bool),
    Date,
    Array(Vec<Node<'a>>),
    Table(Vec<Field<'a>>),
    /// Already reported as wrong. Later passes pass over it.
    #[default]
    Invalid,
}

/// A key and its value.
#[derive(Debug)]
pub(crate) struct Field<'a> {
    pub(crate) key: Cow<'a, str>,
    pub(crate) span: Span,
    pub(crate) node: Node<'a>,
}

impl Field<'_> {
    pub(crate) fn into_owned(self) -> Field<'static> {
        Field { key: self.key.into_owned().into(), span: self.span, node: self.node.into_owned() }
    }
}

impl<'a> Node<'a> {
    fn into_owned(self) -> Node<'static> {
        let data = match self.data {
            Data::String(text) => Data::String(text.into_owned().into()),
            Data::Number(number) => Data::Number(number),
            Data::Boolean(truth) => Data::Boolean(truth),
            Data::Date => Data::Date,
            Data::Array(members) => {
                Data::Array(members.into_iter().map(Self::into_owned).collect())
            }
            Data::Table(fields) => Data::Table(fields.into_iter().map(Field::into_owned).collect()),
            Data::Invalid => Data::Invalid,
        };
        Node { data, span: self.span }
    }

    /// A value more than `DEEPEST` levels down is dropped unreported. The format has no key that
    /// deep, so the check of shapes reports one of its parents.
    fn from_toml(value: Spanned<DeValue<'a>>, file: u32, depth: usize) -> Self {
        const DEEPEST: usize = 20;
        let span = Span::new(file, value.span());
        let data = match value.into_inner() {
            deep if depth > DEEPEST => {
                dismantle(deep);
                Data::Invalid
            }
            DeValue::String(text) => Data::String(text),
            DeValue::Integer(whole) => {
                Data::Number(match i64::from_str_radix(whole.as_str(), whole.radix()) {
                    Ok(whole) => Number::parse(&whole.to_string()),
                    Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
                        Err(NumberError::TooLarge)
                    }
                    Err(_) => Err(NumberError::Malformed),
                })
            }
            DeValue::Float(decimal) => Data::Number(Number::parse(decimal.as_str())),
            DeValue::Boolean(truth) => Data::Boolean(truth),
            DeValue::Datetime(_) => Data::Date,
            DeValue::Array(values) => Data::Array(
                values.into_iter().map(|value| Self::from_toml(value, file, depth + 1)).collect(),
            ),
            DeValue::Table(table) => Data::Table(Self::fields_at(table, file, depth)),
        };
        Self { data, span }
    }

    pub(crate) fn fields_from_toml(table: DeTable<'a>, file: u32) -> Vec<Field<'a>> {
        Self::fields_at(table, file, 0)
    }

    fn fields_at(table: DeTable<'a>, file: u32, depth: usize) -> Vec<Field<'a>> {
        let field = |(key, value): (Spanned<Cow<'a, str>>, _)| Field {
            span: Span::new(file, key.span()),
            key: key.into_inner(),
            node: Self::from_toml(value, file, depth + 1),
        };
        let mut fields: Vec<_> = table.into_iter().map(field).collect();
        // The parser files a `[section]` when it ends, which is not always the written order.
        fields.sort_by_key(|field| field.span);
        fields
    }

    pub(crate) fn fields(&self) -> &[Field<'a>] {
        match &self.data {
            Data::Table(fields) => fields,
            _ => &[],
        }
    }

    pub(crate) fn fields_mut(&mut self) -> &mut [Field<'a>] {
        match &mut self.data {
            Data::Table(fields) => fields,
            _ => &mut [],
        }
    }

    pub(crate) fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields().iter().find(|field| field.key == key)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.field(key).map(|field| &field.node)
    }

    /// The fields of the table under a key.
    pub(crate) fn entries(&self, key: &str) -> &[Field<'a>] {
        self.get(key).map_or(&[], Self::fields)
    }

    /// The value under a key, or the node itself where it is the short form of such a table.
    pub(crate) fn or_short(&self, key: &str) -> Option<&Self> {
        if self.is_table() { self.get(key) } else { Some(self) }
    }

    /// An array's members, or else the node itself.
    pub(crate) fn members(&self) -> &[Self] {
        match &self.data {
            Data::Array(members) => members,
            _ => std::slice::from_ref(self),
        }
    }

    /// The strings under a key, whether it holds one or an array.
    pub(crate) fn strings(&self, key: &str) -> impl Iterator<Item = (&str, &Self)> {
        self.get(key)
            .map_or(&[][..], Self::members)
            .iter()
            .filter_map(|node| Some((node.as_str()?, node)))
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    pub(crate) fn is_invalid(&self) -> bool {
        matches!(self.data, Data::Invalid)
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        match self.data {
            Data::Boolean(truth) => Some(truth),
            _ => None,
        }
    }

    pub(crate) fn as_number(&self) -> Option<Number> {
        match self.data {
            Data::Number(number) => number.ok(),
            _ => None,
        }
    }

    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.get(key).and_then(Self::as_bool) == Some(true)
    }

    /// What it is, for a message.
    pub(crate) fn description(&self) -> &'static str {
        match self.data {
            Data::String(_) => "text in quotes",
            Data::Number(_) => "a number",
            Data::Boolean(_) => "true or false",
            Data::Date => "a date",
            Data::Array(_) => "a list",
            Data::Table(_) => "a group of keys",
            Data::Invalid => "something unreadable",
        }
    }

    /// The spans of every key and value within.
    pub(crate) fn cover(&self, spans: &mut Vec<Span>) {
        spans.push(self.span);
        if let Data::Array(members) = &self.data {
            for member in members {
                member.cover(spans);
            }
        }
        for field in self.fields() {
            spans.push(field.span);
            field.node.cover(spans);
        }
    }
}

/// Drops a value without recursion. Dotted keys inside braces nest thousands deep within the TOML
/// parser's own limits.
fn dismantle(value: DeValue<'_>) {
    let mut rest = vec![value];
    while let Some(value) = rest.pop() {
        match value {
            DeValue::Array(values) => rest.extend(values.into_iter().map(Spanned::into_inner)),
            DeValue::Table(table) => {
                rest.extend(table.into_iter().map(|(_, value)| value.into_inner()));
            }
            _ => {}
        }
    }
}
