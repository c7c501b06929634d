//! Random expressions, against a plain evaluator that shares no code with the engine's.

use broodling_sim::Num;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::play::on_floor;

const ONE: i128 = 1_000_000;
const LARGEST: i128 = 9_000_000_000_000 * ONE;

/// How tightly each binds.
const SIGNS: [(&str, u8); 13] = [
    ("or", 0),
    ("and", 1),
    ("==", 3),
    ("!=", 3),
    ("<", 3),
    ("<=", 3),
    (">", 3),
    (">=", 3),
    ("+", 4),
    ("-", 4),
    ("*", 5),
    ("/", 5),
    ("%", 5),
];
const NOT: u8 = 2;
const COMPARISON: u8 = 3;
const SINGLE: u8 = 6;

/// What the variables `v0` and so on hold, in millionths. The loader can't work those out early.
const VARIABLES: [i128; 8] =
    [0, 1, -ONE / 2, 3 * ONE, -7_250_000, 123_456_789, 3_000_000 * ONE, -LARGEST];

/// Its text has only the brackets that it needs, so that precedence is tested too.
#[derive(Debug, Clone)]
struct Sum {
    text: String,
    binding: u8,
    millionths: i128,
}

impl Sum {
    fn new(text: String, binding: u8, millionths: i128) -> Self {
        Self { text, binding, millionths: millionths.clamp(-LARGEST, LARGEST) }
    }

    fn within(&self, binding: u8) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }
}

fn decimal(millionths: i128) -> String {
    let sign = if millionths < 0 { "-" } else { "" };
    format!("{sign}{}.{:06}", millionths.abs() / ONE, millionths.abs() % ONE)
}

/// To the nearest, with halves away from zero.
fn divide(a: i128, b: i128) -> i128 {
    if b == 0 { 0 } else { (2 * a.abs() + b.abs()) / (2 * b.abs()) * a.signum() * b.signum() }
}

fn binary((sign, binding): (&str, u8), left: &Sum, right: &Sum) -> Sum {
    let (a, b, truth) = (left.millionths, right.millionths, |holds| i128::from(holds) * ONE);
    let value = match sign {
        "or" => truth(a != 0 || b != 0),
        "and" => truth(a != 0 && b != 0),
        "==" => truth(a == b),
        "!=" => truth(a != b),
        "<" => truth(a < b),
        "<=" => truth(a <= b),
        ">" => truth(a > b),
        ">=" => truth(a >= b),
        "+" => a + b,
        "-" => a - b,
        "*" => divide(a * b, ONE),
        "/" => divide(a * ONE, b),
        _ if b == 0 => 0,
        _ => (a % b + b) % b,
    };
    let left = left.within(binding + u8::from(binding == COMPARISON));
    Sum::new(format!("{left} {sign} {}", right.within(binding + 1)), binding, value)
}

fn function(name: &str, [first, second, third]: &[Sum; 3]) -> Sum {
    let [a, b, c] = [first, second, third].map(|it| it.millionths);
    let call = |values: &[&Sum], value| {
        let texts: Vec<&str> = values.iter().map(|it| it.text.as_str()).collect();
        Sum::new(format!("{name}({})", texts.join(", ")), SINGLE, value)
    };
    match name {
        "-" => Sum::new(format!("-{}", first.within(SINGLE)), SINGLE, -a),
        "not" => Sum::new(format!("not {}", first.within(NOT)), NOT, i128::from(a == 0) * ONE),
        "abs" => call(&[first], a.abs()),
        "sign" => call(&[first], a.signum() * ONE),
        "floor" => call(&[first], a.div_euclid(ONE) * ONE),
        "round" => call(&[first], divide(a, ONE) * ONE),
        "sqrt" => {
            let square = a.max(0) * ONE;
            let root = square.isqrt();
            call(&[first], root + i128::from(square - root * root > root))
        }
        "min" => call(&[first, second], a.min(b)),
        "max" => call(&[first, second], a.max(b)),
        _ => call(&[first, second, third], a.max(b).min(c)),
    }
}

fn sum() -> impl Strategy<Value = Sum> {
    let number = prop_oneof![(0..20_i128).prop_map(|it| it * ONE / 2), 0..99 * ONE, 0..=LARGEST];
    let leaf = prop_oneof![
        number.prop_map(|it| Sum::new(decimal(it), SINGLE, it)),
        (0..VARIABLES.len()).prop_map(|it| Sum::new(format!("v{it}"), SINGLE, VARIABLES[it])),
    ];
    let names = ["-", "not", "abs", "sign", "floor", "round", "sqrt", "min", "max", "clamp"];
    // Comparisons give only 0 or 1, so arithmetic is drawn more often.
    let signs = [&SIGNS[..], &SIGNS[8..], &SIGNS[8..]].concat();
    leaf.prop_recursive(4, 24, 2, move |inner| {
        prop_oneof![
            2 => (select(signs.clone()), inner.clone(), inner.clone())
                .prop_map(|(sign, left, right)| binary(sign, &left, &right)),
            1 => (select(names.to_vec()), [inner.clone(), inner.clone(), inner])
                .prop_map(|(name, values)| function(name, &values)),
        ]
    })
}

/// In millionths. One game works out many, since loading it takes longer than they do.
fn evaluate(texts: &[String]) -> Vec<i128> {
    let given = VARIABLES.iter().enumerate().map(|(n, it)| format!("v{n}: {},", decimal(*it)));
    let variables: String = given.chain((0..texts.len()).map(|n| format!("out{n}: 0,"))).collect();
    let step = |(n, text)| {
        format!("{{ action: 'set', payload: {{ variable: 'out{n}', value: '{text}' }} }},")
    };
    let steps: String = texts.iter().enumerate().map(step).collect();
    let keys =
        format!("variables: {{ {variables} }}, triggers: {{ when: {{ time: 0 }}, do: [{steps}] }}");
    let run = on_floor(&keys, "@", "1 -");
    (0..texts.len()).map(|n| run.variable(&format!("out{n}")).millionths().into()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), max_shrink_iters: 300, failure_persistence: None, ..ProptestConfig::with_cases(20) })]

    #[test]
    fn an_expression_has_the_value_that_plain_fixed_point_gives(sums in prop::collection::vec(sum(), 60)) {
        let texts: Vec<String> = sums.iter().map(|it| it.text.clone()).collect();
        for (sum, found) in sums.iter().zip(evaluate(&texts)) {
            prop_assert_eq!(found, sum.millionths, "{}", sum.text);
        }
    }

    #[test]
    #[expect(clippy::disallowed_types, reason = "floats are the reference here")]
    fn sines_and_angles_are_right_to_the_last_place(
        samples in prop::collection::vec((-1_000_000_000..1_000_000_000_i64, [-99_999..99_999_i64, -99_999..99_999_i64]), 50),
    ) {
        let is_near = |found: Num, wanted: f64| (found.millionths() as f64 - wanted * 1e6).abs() < 0.6;
        for (millionths, [x, y]) in samples {
            let (angle, radians) = (Num::from_millionths(millionths), (millionths as f64 / 1e6).to_radians());
            prop_assert!(is_near(angle.sin(), radians.sin()), "sin({angle})");
            prop_assert!(is_near(angle.cos(), radians.cos()), "cos({angle})");
            prop_assert!(is_near(Num::angle_of([x, y]), (y as f64).atan2(x as f64).to_degrees()), "{x}, {y}");
        }
    }
}
