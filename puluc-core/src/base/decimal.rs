//! Numbers in text. The standard reader of floats would add 13 kB to what a web page fetches.

/// The whole number in text such as `3`, `3.0` or `1e3`. Reading it as a float would round it.
pub(crate) fn whole_in(text: &str) -> Option<i64> {
    let (digits, shift) = digits_and_shift(text)?;
    let power = 10i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    let whole = match shift {
        0.. => digits.checked_mul(power),
        _ => (digits % power == 0).then(|| digits / power),
    };
    whole?.try_into().ok()
}

/// The number in text such as `0.25`.
#[cfg(feature = "std")]
pub(crate) fn real_in(text: &str) -> Option<f64> {
    if cfg!(target_family = "wasm") { plain_real_in(text) } else { text.parse().ok() }
}

/// It is the nearest float, for up to 15 digits that are shifted by up to 22 places.
#[cfg(feature = "std")]
fn plain_real_in(text: &str) -> Option<f64> {
    let (digits, shift) = digits_and_shift(text)?;
    let power = (0..shift.abs().min(308)).fold(1.0, |power, _| power * 10.0);
    Some(if shift < 0 { digits as f64 / power } else { digits as f64 * power })
}

/// A number's digits, and the power of ten that they are multiplied by.
fn digits_and_shift(text: &str) -> Option<(i128, i64)> {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = number.split_once('.').unwrap_or((number, ""));
    let (digits, exponent) = ([before, after].concat(), exponent.parse::<i32>().ok()?);
    if after.starts_with(['+', '-']) {
        return None;
    }
    Some((digits.parse().ok()?, i64::from(exponent) - after.len() as i64))
}

#[cfg(feature = "std")]
#[test]
fn the_plain_reader_agrees_with_the_standard_one() {
    let shares = (0..=1000).map(|n| format!("0.{n:03}"));
    let others = ".5|1.|+14.0|-2.5e3|1E-22|0.123456789012345||.|1e|.-5|x".split('|');
    for text in shares.chain(others.map(String::from)) {
        assert_eq!(plain_real_in(&text), text.parse().ok(), "{text}");
    }
}
