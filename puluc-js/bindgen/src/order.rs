//! The order of a module's functions. gzip looks back only 32 kB, so like code must be near.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    mem::discriminant,
};

use walrus::{
    FunctionInfo, Module,
    ir::{Instr, InstrLocId, Value, Visitor, dfs_in_order},
};

/// The functions whose numbers take one byte, imports included.
const SHORT: usize = 128;
/// A phrase is this many instructions in a row.
const PHRASE: usize = 3;
/// About how many instructions gzip can look back over.
const WINDOW: f32 = 14_000.0;

/// Gives the short numbers to the functions most called. Each of the others is then the one that
/// has most in common with those just before it.
pub fn for_compression(module: &Module, functions: &mut [FunctionInfo]) {
    let imports = module.funcs.iter().count() - functions.len();
    let short = SHORT.saturating_sub(imports).min(functions.len());
    functions.sort_by_key(|function| Reverse(function.uses()));

    let phrases = Vec::from_iter(functions.iter().map(|function| phrases(module, function)));
    let mut users: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, its) in phrases.iter().enumerate() {
        its.iter().for_each(|&phrase| users.entry(phrase).or_default().push(at));
    }
    // A phrase counts for less as it falls behind, which is the same as new ones counting for more.
    let (mut shared, mut weights, mut written) = (vec![0.0; phrases.len()], HashMap::new(), 0.0);
    let (mut left, mut places) = (Vec::from_iter(0..phrases.len()), HashMap::new());
    for place in 0..functions.len() {
        let likeness = |at: usize| shared[left[at]] / phrases[left[at]].len().max(1) as f64;
        let best = (0..left.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
        let next = left.remove(best.filter(|_| place >= short).unwrap_or(0));
        places.insert(functions[next].id(), place);
        written += functions[next].size() as f32;
        for phrase in &phrases[next] {
            let users = &users[phrase];
            let weight = f64::from(2.0 * written / WINDOW).exp() / (users.len() as f64).sqrt();
            let gain = weight - weights.insert(phrase, weight).unwrap_or(0.0);
            users.iter().for_each(|&user| shared[user] += gain);
        }
    }
    functions.sort_by_key(|function| places[&function.id()]);
}

/// The hashes of a function's different phrases.
fn phrases(module: &Module, function: &FunctionInfo) -> Vec<u64> {
    let (body, mut words) =
        (module.funcs.get(function.id()).kind.unwrap_local(), Words(Vec::new()));
    dfs_in_order(&mut words, body, body.entry_block());
    let mut phrases = Vec::from_iter(words.0.windows(PHRASE).map(hash));
    phrases.sort_unstable();
    phrases.dedup();
    phrases
}

/// A hash of each instruction, without the locals and labels that only its function knows.
struct Words(Vec<u64>);

impl Visitor<'_> for Words {
    fn visit_instr(&mut self, instruction: &Instr, _: &InstrLocId) {
        let detail = match instruction {
            Instr::Call(call) => hash(call.func),
            Instr::Const(constant) => match constant.value {
                Value::I32(number) => hash(number),
                Value::I64(number) => hash(number),
                _ => 0,
            },
            Instr::Load(load) => hash((discriminant(&load.kind), load.arg.offset)),
            Instr::Store(store) => hash((discriminant(&store.kind), store.arg.offset)),
            Instr::Unop(it) => hash(discriminant(&it.op)),
            Instr::Binop(it) => hash(discriminant(&it.op)),
            _ => 0,
        };
        self.0.push(hash((discriminant(instruction), detail)));
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
