//! Remembering one slow answer, since most moves of a slider ask the same question again.

use std::cell::Cell;
use std::rc::Rc;

pub struct Latest<Key, Value>(Cell<Option<(Key, Rc<Value>)>>);

impl<Key, Value> Default for Latest<Key, Value> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<Key: PartialEq, Value> Latest<Key, Value> {
    /// The last value if it had this key, and otherwise a new one, which replaces it.
    pub fn get(&self, key: Key, make: impl FnOnce() -> Value) -> Rc<Value> {
        let known = self.0.take().filter(|(known, _)| *known == key);
        let value = known.map_or_else(|| Rc::new(make()), |(_, value)| value);
        self.0.set(Some((key, Rc::clone(&value))));
        value
    }
}
