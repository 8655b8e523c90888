//! Generates the TypeScript for all that crosses the bridge.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::editor::{EditorReply, EditorRequest};
use super::player::{PlayerReply, PlayerRequest};
use super::{Progress, Refusal};
use crate::grid::{Cell, Edge, Grid, Size};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/types.ts");
const HEADING: &str = "// Generated from the Rust by `cargo test --lib typescript`. Do not edit.\n";

/// Gives a type that writes its own JSON the TypeScript of the one that it is written like.
macro_rules! written_like {
    ($($type:ident$(<$item:ident>)? => $like:ty),*) => {$(
        impl$(<$item: TS + 'static>)? TS for $type$(<$item>)? {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &Config) -> String {
                <$like>::name(config)
            }

            fn inline(config: &Config) -> String {
                <$like>::inline(config)
            }

            fn visit_generics(visitor: &mut impl TypeVisitor) {
                <$like>::visit_generics(visitor);
            }
        }
    )*};
}

written_like!(Cell => String, Edge => String, Size => String, Grid<T> => Vec<Vec<T>>);

/// The declarations of some types and of all that they hold, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, (&'static str, String)>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let (name, in_rust) = (T::ident(&self.config), std::any::type_name::<T>());
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.found.insert(name, (in_rust, text)) {
            Some((other, _)) => assert_eq!(other, in_rust, "give one of them `ts(rename)`"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_typescript_is_up_to_date() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, found: BTreeMap::new() };
    <(PlayerRequest, PlayerReply, EditorRequest, EditorReply, Progress, Refusal)>::visit_generics(
        &mut declarations,
    );
    let texts = declarations.found.into_values().map(|(_, text)| text);
    let fresh = HEADING.to_string() + &texts.collect::<String>().replace(" \n", "\n");
    if fs::read_to_string(FILE).ok().as_ref() != Some(&fresh) {
        fs::write(FILE, fresh).unwrap();
        panic!("{FILE} was out of date, and has been written again");
    }
}
