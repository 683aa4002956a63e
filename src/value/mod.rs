//! Ids, exact numbers, values and places in the source. Imports nothing else of the crate.

mod heap;
mod id;
mod id_vec;
pub(crate) mod limits;
mod number;
mod span;
mod stored;
mod thing;
mod value_type;

pub(crate) use heap::Heap;
pub(crate) use id::{
    DirectionId, EndingId, FormulaId, Id, KindId, OperatorId, PointId, PropertyId, Register,
    RoutineId, SceneId, ScriptId, Slot, TableId, TermId, TextId, VariableId, VerbId,
};
pub(crate) use id_vec::IdVec;
pub(crate) use number::{Number, NumberError};
pub(crate) use span::Span;
pub(crate) use stored::Value;
pub(crate) use thing::Thing;
pub(crate) use value_type::{Base, Type};

pub(crate) use hashbrown::{HashMap, HashSet};

/// A map that keeps written order.
pub(crate) type OrderedMap<K, V> = indexmap::IndexMap<K, V, hashbrown::DefaultHashBuilder>;

/// A set that keeps written order, and numbers its members.
pub(crate) type OrderedSet<T> = indexmap::IndexSet<T, hashbrown::DefaultHashBuilder>;
