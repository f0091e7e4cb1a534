//! Applying edits to settings. Attributes, links, controls and the API all come through here.

use super::{Config, model_param, models_of, pairings, params, scene_param};
use crate::cache::Cache;
use crate::format::quote;
use crate::models::ModelEntry;
use crate::scenes::{AnyExperiment, SCENES, SceneEntry};
use crate::settings::{
    Conflict, Data, Initial, Key, Kind, Meaning, Param, Problem, Value, Values, key,
};

/// A setting's name with its new text, or with `None` to return it to its default.
pub type Edit = (String, Option<String>);

impl Config {
    /// Applies what it can of `edits`, on top of `previous` or the defaults, and reports the rest.
    ///
    /// A refused edit leaves its setting as it was. A change of scene or model keeps the chosen
    /// values that still mean the same. One that no longer fits moves to the nearest that does,
    /// and that is reported too, as a problem that blames no setting.
    ///
    /// `data` go to a scene that takes them, unless an edit gives others.
    pub fn revise(
        previous: Option<&Self>,
        edits: &[Edit],
        data: &Data,
        cache: &Cache,
    ) -> (Self, Box<dyn AnyExperiment>, Vec<Problem>) {
        let (mut previous, mut edits, mut reports) = (previous.cloned(), edits.to_vec(), vec![]);
        loop {
            let mut revision = Revision {
                previous: previous.as_ref(),
                edits: &edits,
                data,
                problems: vec![],
                is_new_scene: false,
                is_new_model: false,
            };
            let config = revision.apply();
            let conflict = match (config.scene.start)(config.model, &config.values, cache) {
                Ok(experiment) => {
                    return (config, experiment, [revision.problems, reports].concat());
                }
                Err(conflict) => conflict,
            };
            let Conflict { setting: name, nearest, reason } = conflict;
            let param = config.param(name).expect("a conflict is among the scene's settings");
            let value = config.values.get(name).expect("and that setting has a value");
            if edits.iter().any(|edit| edit.0 == name) {
                edits.retain(|edit| edit.0 != name);
                reports.push(refusal(param, [&value, &nearest], reason));
            } else {
                reports.push(adjustment(param, [&value, &nearest], reason));
                let carried = &mut previous.as_mut().expect("the defaults go together").chosen;
                assert_ne!(carried.get(name), Some(nearest.clone()), "the nearest value works");
                carried.set(name, nearest);
            }
        }
    }
}

fn refusal(param: &Param, [asked, nearest]: [&Value; 2], reason: &str) -> Problem {
    let limit = match asked {
        Value::Number(_) => {
            format!("can be at most {}, not {}", param.shown(nearest), param.shown(asked))
        }
        _ => format!("cannot be {}", asked.canonical()),
    };
    Problem::new(&[&param.name], format!("{} {limit}: {reason}.", param.mention()))
}

fn adjustment(param: &Param, [from, to]: [&Value; 2], reason: &str) -> Problem {
    let [from, to] = [from, to].map(|value| param.shown(value));
    Problem::new(&[], format!("{} went from {from} to {to}: {reason}.", param.title()))
}

struct Revision<'a> {
    previous: Option<&'a Config>,
    edits: &'a [Edit],
    data: &'a Data,
    problems: Vec<Problem>,
    is_new_scene: bool,
    is_new_model: bool,
}

impl Revision<'_> {
    fn apply(&mut self) -> Config {
        let mut chosen = Values::default();
        let scene_name = self.choose(&scene_param(), &mut chosen);
        let scene = *SCENES
            .iter()
            .find(|scene| scene_name == Some(Value::Choice(scene.name)))
            .unwrap_or(&SCENES[0]);
        self.is_new_scene = self.previous.is_some_and(|old| old.scene.name != scene.name);
        let model_name = self
            .choose(&model_param(scene), &mut chosen)
            .unwrap_or(Value::Choice(scene.default_model));
        let model = models_of(scene)
            .find(|model| model_name == Value::Choice(model.name))
            .expect("a listed model");
        self.is_new_model = self.previous.is_some_and(|old| old.model.name != model.name);
        self.configure(scene, model, chosen)
    }

    /// Settles every row but the two that chose the scene and the model.
    fn configure(
        &mut self,
        scene: &'static SceneEntry,
        model: &'static ModelEntry,
        mut chosen: Values,
    ) -> Config {
        let fixed = params(scene, model);
        for param in &fixed[2..] {
            self.choose(param, &mut chosen);
        }
        self.imply(&fixed, &mut chosen);

        let fixed_values = values_of(&fixed, &chosen);
        let (own, mut params, mut has_model_settings) = (model.all_params(), vec![], false);
        for param in fixed {
            let brought = (param.brings)(&fixed_values);
            for param in &brought {
                self.choose(param, &mut chosen);
            }
            let is_own = own.iter().any(|own| own.name == param.name)
                || model.tested.keys.contains(&Key::new(&param.name));
            for param in [param].into_iter().chain(brought) {
                has_model_settings |= is_own && chosen.get(&param.name).is_some();
                params.push(param);
            }
        }
        // A model's own settings mean nothing without it, so choosing one of them chooses the model.
        if has_model_settings {
            chosen.choose(key::MODEL, model.name);
        }

        let values = values_of(&params, &chosen);
        let config = Config { scene, model, params, values, chosen, has_model_settings };
        for (name, text) in self.edits {
            // The user’s data stand by while a scene that has no use for them is on show.
            if text.is_some() && name != key::DATA.name && config.param(name).is_none() {
                self.problems.push(unknown_setting(name, &config));
            }
        }
        config
    }

    /// Makes the choices that the edited settings need, unless those are edited too.
    fn imply(&mut self, params: &[Param], chosen: &mut Values) {
        let text = |name: &str| self.edits.iter().rfind(|edit| edit.0 == name)?.1.as_ref();
        let is_set =
            |param: &&Param| text(&param.name).is_some_and(|text| param.parse(text).is_ok());
        let mut made: Vec<(&str, &str, &str)> = vec![];
        for param in params.iter().filter(is_set) {
            for &(Key { name, .. }, choice) in
                param.implies.iter().filter(|(key, _)| text(key.name).is_none())
            {
                if let Some((rival, ..)) = made.iter().find(|m| m.1 == name && m.2 != choice) {
                    let message = format!(
                        "{rival} and {} are two ways to set {name}. Give one, or set {name} too.",
                        param.name
                    );
                    self.problems.push(Problem::new(&[&param.name, rival], message));
                    break;
                }
                chosen.set(name, Value::Choice(choice));
                made.push((&param.name, name, choice));
            }
        }
    }

    /// Records the row's edit if that is good, and otherwise what carries over, if anything.
    fn choose(&mut self, param: &Param, chosen: &mut Values) -> Option<Value> {
        let value = match self.edits.iter().rfind(|edit| edit.0 == param.name) {
            Some((_, None)) => None,
            Some((_, Some(text))) => param.parse(text).map(Some).unwrap_or_else(|problem| {
                self.problems.push(problem);
                self.carried(param)
            }),
            None => self.carried(param),
        };
        value.inspect(|value| chosen.set(&param.name, value.clone()))
    }

    fn means_the_same(&self, old: &Param, new: &Param) -> bool {
        old.meaning == new.meaning
            && match new.meaning {
                Meaning::OfScene => !self.is_new_scene,
                Meaning::OfModel => !self.is_new_model,
                _ => true,
            }
    }

    fn carried(&mut self, param: &Param) -> Option<Value> {
        if let Kind::Data = param.kind {
            return (*self.data != Data::None).then(|| Value::Data(self.data.clone()));
        }
        let previous = self.previous?;
        let old = previous.param(&param.name).filter(|old| self.means_the_same(old, param))?;
        let value = previous.chosen.get(&param.name)?;
        if param.name == key::MODEL.name && self.is_new_scene && !previous.has_changed_model() {
            return None;
        } else if param.accepts(&value) {
            return Some(value);
        }
        match (&value, &param.default) {
            (&Value::Number(number), _) => {
                let nearest = Value::Number(param.nearest_allowed(number));
                let reason = format!("here it must be {}", param.allowed());
                self.problems.push(adjustment(param, [&value, &nearest], &reason));
                return Some(nearest);
            }
            // Another scene has its own menus, and an example has none.
            (_, Initial::Is(default)) if !self.is_new_scene && (old.applies)(&previous.values) => {
                let [from, to] = [old.shown(&value), param.shown(default)];
                let message =
                    format!("{} went to {to}: this model does not have {from}.", param.title());
                self.problems.push(Problem::new(&[], message));
            }
            _ => {}
        }
        None
    }
}

fn values_of(params: &[Param], chosen: &Values) -> Values {
    let mut values = Values::default();
    for param in params {
        if let Some(value) = value_of(param, params, chosen) {
            values.set(&param.name, value);
        }
    }
    values
}

fn value_of(param: &Param, params: &[Param], chosen: &Values) -> Option<Value> {
    chosen.get(&param.name).or_else(|| match &param.default {
        Initial::Is(value) => Some(value.clone()),
        Initial::Unset(_) => None,
        Initial::Follows(name) => {
            let leader = params.iter().find(|other| other.name == *name).expect("a row to follow");
            value_of(leader, params, chosen)
        }
    })
}

fn unknown_setting(name: &str, config: &Config) -> Problem {
    let names: Vec<_> = config.params.iter().map(|param| param.name.as_str()).collect();
    let is_elsewhere = pairings()
        .any(|(scene, model)| params(scene, model).iter().any(|param| param.name == name));
    let hint = match nearest_spelling(name, &names) {
        Some(nearest) if !is_elsewhere => format!(" Did you mean {nearest}?"),
        _ => String::new(),
    };
    let message = format!(
        "The {} scene with the {} model has no setting {}.{hint} Its settings are {}.",
        config.scene.name,
        config.model.name,
        quote(name),
        names.join(", ")
    );
    Problem::new(&[name], message)
}

fn nearest_spelling<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed = typed.chars().take(20).collect::<String>().to_ascii_lowercase();
    let distances = names.iter().map(|&name| (strsim::osa_distance(&typed, name), name));
    distances
        .filter(|&(distance, name)| distance <= name.len() / 3)
        .min_by_key(|pair| pair.0)
        .map(|pair| pair.1)
}

#[cfg(test)]
mod tests;
