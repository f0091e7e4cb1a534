//! Roots and integrals of smooth functions.

use roots::{Convergency, find_root_brent};

use crate::pause;

/// Stops on the width of the bracket alone, since our functions come at every scale.
struct NarrowBracket;

impl Convergency<f64> for NarrowBracket {
    fn is_root_found(&mut self, y: f64) -> bool {
        y == 0.0
    }

    fn is_converged(&mut self, a: f64, b: f64) -> bool {
        (a - b).abs() <= 1e-14 * a.abs().max(b.abs())
    }

    fn is_iteration_limit_reached(&mut self, iteration: usize) -> bool {
        iteration > 500
    }
}

/// The zero of `f` between two points where its signs differ.
pub fn root(low: f64, high: f64, f: impl Fn(f64) -> f64) -> Option<f64> {
    find_root_brent(low, high, f, &mut NarrowBracket).ok()
}

/// The positive point where an increasing `f` reaches zero: 0 or infinity if it never crosses.
pub fn positive_root(guess: f64, f: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (guess, guess);
    while f(high) < 0.0 {
        (low, high) = (high, high * 4.0);
        if high > 1e100 {
            return f64::INFINITY;
        }
    }
    while f(low) > 0.0 {
        (low, high) = (low / 4.0, low);
        if low < 1e-100 {
            return 0.0;
        }
    }
    root(low, high, f).unwrap_or(high)
}

/// Points and weights of five-point Gauss–Legendre on each of this many equal panels.
pub fn nodes(low: f64, high: f64, panels: u32) -> impl Iterator<Item = (f64, f64)> {
    const RULE: [(f64, f64); 5] = [
        (-0.906_179_845_938_664, 0.236_926_885_056_189_1),
        (-0.538_469_310_105_683, 0.478_628_670_499_366_5),
        (0.0, 128.0 / 225.0),
        (0.538_469_310_105_683, 0.478_628_670_499_366_5),
        (0.906_179_845_938_664, 0.236_926_885_056_189_1),
    ];
    let half = (high - low) / f64::from(2 * panels);
    (0..panels).flat_map(move |panel| {
        RULE.map(|(x, weight)| (low + half * (f64::from(2 * panel + 1) + x), half * weight))
    })
}

/// Points and weights of the Gauss–Legendre rule of any size, between −1 and 1.
pub fn gauss_legendre(size: usize) -> Vec<(f64, f64)> {
    let n = size as f64;
    let point = |index: usize| {
        let (mut x, mut slope) =
            ((std::f64::consts::PI * (index as f64 + 0.75) / (n + 0.5)).cos(), 0.0);
        // Newton's method, on the Legendre polynomial from its recurrence.
        for _ in 0..4 {
            let (value, before) =
                (1..size).map(|k| k as f64).fold((x, 1.0), |(value, before), k| {
                    (((2.0 * k + 1.0) * x * value - k * before) / (k + 1.0), value)
                });
            slope = n * (x * value - before) / (x * x - 1.0);
            x -= value / slope;
        }
        (x, 2.0 / ((1.0 - x * x) * slope * slope))
    };
    (0..size).map(point).collect()
}

pub fn integral(low: f64, high: f64, panels: u32, f: impl Fn(f64) -> f64) -> f64 {
    nodes(low, high, panels).map(|(x, weight)| weight * f(x)).sum()
}

/// The whole number nearest to `short` that passes a test, which every number from there to
/// `reaching` passes too. Neither end is tested. It takes two tests if `probe` is a good guess.
pub fn first_passing(ends: (f64, f64), probe: f64, passes: impl Fn(f64) -> bool) -> f64 {
    pause::finish(first_passing_with_pauses(ends, probe, async |n| passes(n)))
}

/// The same for a test that takes long.
pub async fn first_passing_with_pauses(
    (mut short, mut reaching): (f64, f64),
    mut probe: f64,
    passes: impl AsyncFn(f64) -> bool,
) -> f64 {
    let (outward, mut stride): (f64, f64) = (if reaching < short { -1.0 } else { 1.0 }, 1.0);
    while (reaching - short).abs() > 1.0 {
        if !((probe - short) * outward > 0.0 && (reaching - probe) * outward > 0.0) {
            probe = ((short + reaching) / 2.0).floor();
        }
        if passes(probe).await {
            (reaching, probe) = (probe, probe - outward * stride);
        } else {
            (short, probe) = (probe, probe + outward * stride);
        }
        stride *= 2.0;
    }
    reaching
}
