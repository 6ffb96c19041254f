//! Holds the scanner equal to serde_json.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::*;
use crate::base::text::tidy;

type Lists = BTreeMap<String, Vec<String>>;

const NAME: &str = r#""([a #!\]é\x7f]{0,12}(\\["\\n]|\\u00e9)?){0,3}"|-?[1-9][0-9]{0,3}"#;
const SLIP: &str = r#"[\[\]{},:"\\ \t\n\x00\x1fé0.e-]?|null|\[\]"#;

fn by_scanner(text: &str) -> Result<Lists, Fault> {
    let (mut json, mut lists) = (Scanner::new(text), Lists::new());
    json.sequence(b'{', b'}', |json| {
        let names = lists.entry(json.key()?.into()).or_default();
        json.sequence(b'[', b']', |json| json.name().map(|name| names.push(name.into())))
    })?;
    json.end().map(|()| lists)
}

fn by_serde(text: &str) -> Option<Lists> {
    let name = |value| match value {
        Value::String(name) => Some(tidy(&name).into()),
        Value::Number(number) if !number.is_f64() => Some(number.to_string()),
        _ => None,
    };
    let list = |(key, values): (String, Vec<Value>)| {
        Some((tidy(&key).into(), values.into_iter().map(name).collect::<Option<_>>()?))
    };
    serde_json::from_str::<BTreeMap<_, _>>(text).ok()?.into_iter().map(list).collect()
}

fn sound_json() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::collection::vec(NAME, 0..4), 0..3).prop_map(|lists| {
        let entries =
            lists.iter().zip(["one", "two"]).map(|(names, key)| format!("{key:?}: [{}]", names.join(",")));
        format!("{{{}}}", entries.collect::<Vec<_>>().join(",\n"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sound_or_slightly_wrong_text_is_read_as_serde_reads_it(
        mut text in sound_json(),
        slip in SLIP,
        place: prop::sample::Index,
        replaced in 0..2usize,
    ) {
        prop_assert_eq!(by_scanner(&text), Ok(by_serde(&text).unwrap()));
        let start = text.floor_char_boundary(place.index(text.len()));
        prop_assert_eq!(by_scanner(&text[..start]), Err(Fault::CutShort));
        text.replace_range(start..text.ceil_char_boundary(start + replaced), &slip);
        prop_assert_eq!(by_scanner(&text).ok(), by_serde(&text), "{}", text);
    }
}
