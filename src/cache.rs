//! Slow answers that outlast a change of settings. A run owns them, and hands them to the next.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::latest::Latest;

/// Holds the latest value of each type. A clone shares them.
#[derive(Clone, Default)]
pub struct Cache(Rc<RefCell<BTreeMap<TypeId, Rc<dyn Any>>>>);

impl Cache {
    /// As [`Latest::get`], for the values with these types of key and value.
    pub fn get<Key: PartialEq + 'static, Value: 'static>(
        &self,
        key: Key,
        make: impl FnOnce() -> Value,
    ) -> Rc<Value> {
        let empty = || Rc::new(Latest::<Key, Value>::default()) as Rc<dyn Any>;
        let slot =
            self.0.borrow_mut().entry(TypeId::of::<(Key, Value)>()).or_insert_with(empty).clone();
        slot.downcast_ref::<Latest<Key, Value>>().expect("a slot of its own type").get(key, make)
    }
}
