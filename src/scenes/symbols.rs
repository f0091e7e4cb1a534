//! What each symbol on screen stands for. A scene lists those that it uses.

/// A symbol and its meaning.
pub type Symbol = (&'static str, &'static str);

pub const HYPOTHESES: Symbol = ("H₀, H₁", "The null hypothesis, and the alternative");
pub const GENERALIZED_RATIO: Symbol =
    ("Λ", "The largest likelihood under H₁, over the largest under H₀. Logarithms are natural");
pub const CHI_SQUARED: Symbol = ("χ²(k)", "The chi-squared law with k degrees of freedom");
pub const LEVEL: Symbol = ("α", "The level: the false alarm rate asked for");
pub const MARGIN: Symbol = ("±", "The error of a simulation, at 95%");
pub const DENSITIES: Symbol = ("f₀, f₁", "The density of one observation x under H₀, and under H₁");
pub const RATIO: Symbol =
    ("λₙ", "The likelihood of the first n observations under H₁, over that under H₀");
pub const POSTERIOR: Symbol = ("P(H₀ | x)", "The probability of H₀, given the data");
pub const DIVERGENCE: Symbol =
    ("K(f : g)", "Kullback–Leibler divergence: the mean of log(f/g) when the data follow f");
pub const DRIFT: Symbol = ("drift", "The mean step of log λₙ");
