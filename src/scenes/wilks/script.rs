//! The same experiment as a short program in Python or R.

use super::Wilks;
use crate::models::{Language, Sampler};
use crate::settings::{Value, key};

pub fn script(scene: &Wilks, language: Language) -> String {
    let (entry, values, code) = (scene.entry, &scene.values, (scene.entry.script)(&scene.values));
    let draw =
        if scene.sampler == Sampler::Sufficient { code.sufficient } else { code.observations };
    let body = [draw, code.statistic].map(|lines| lines[language as usize]).join("\n");

    let own = entry.all_params();
    let names =
        [key::N, key::TRIALS, entry.tested.keys[0], entry.tested.keys[1]].map(|key| key.name);
    let names = names.into_iter().chain(own.iter().map(|param| param.name.as_str()));
    let numbers = names.filter_map(|name| values.get(name).map(|value| (name, value)));
    let numbers = numbers.filter(|(_, value)| matches!(value, Value::Number(_)));
    let settings: String =
        numbers.map(|(name, value)| format!("{name} = {}\n", value.canonical())).collect();
    let (threshold, seed) = (scene.rule.threshold, values.count(key::SEED) % i32::MAX as u32);
    let head = format!(
        "# {}: how often 2 log(likelihood ratio) reaches its threshold at alpha = {}.\n\
         # The random numbers are not the widget's, so the rate differs by Monte Carlo error.\n",
        entry.name,
        values.number(key::ALPHA),
    );
    match language {
        Language::Python => format!(
            "{head}import numpy as np\nfrom numpy import exp, inf, log, log1p, sqrt\n\n\
             {settings}threshold = {threshold}\nrng = np.random.default_rng({seed})\n\n\n\
             def statistic():\n    {}\n\n\n\
             w = np.array([statistic() for _ in range(trials)])\n\
             print(\"rejection rate:\", np.mean(w >= threshold))\n",
            body.replace('\n', "\n    ")
        ),
        Language::R => format!(
            "{head}{settings}threshold = {threshold}\nset.seed({seed})\n\n\
             statistic = function() {{\n  {}\n}}\n\n\
             w = replicate(trials, statistic())\n\
             cat(\"rejection rate:\", mean(w >= threshold), \"\\n\")\n",
            body.replace('\n', "\n  ")
        ),
    }
}
