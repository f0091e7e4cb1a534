//! The TypeScript declarations of the core's types.

use std::any::TypeId;
use std::collections::HashSet;

use likelihood_lab::scenes::SceneEntry;
use ts_rs::{Config, TS, TypeVisitor};

pub struct Declaration {
    pub name: String,
    pub comment: String,
    pub text: String,
}

#[derive(Default)]
pub struct Declarations {
    seen: HashSet<TypeId>,
    pub all: Vec<Declaration>,
}

impl Declarations {
    /// Declares the type, and those that it depends on.
    pub fn add<T: TS + 'static>(&mut self) {
        self.visit::<T>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.seen.insert(TypeId::of::<T>()) {
            let (config, comment) = (Config::new(), T::docs().unwrap_or_default());
            self.all.push(Declaration { name: T::ident(&config), comment, text: T::decl(&config) });
            T::visit_dependencies(self);
        }
    }
}

pub fn result_type(scene: &SceneEntry) -> String {
    format!("{}{}Result", scene.name[..1].to_uppercase(), &scene.name[1..])
}
