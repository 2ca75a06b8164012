//! Takes out what panics would say. Here a panic is a trap, and its message goes nowhere.

use std::collections::HashSet;

use walrus::{
    ConstExpr, DataKind, FunctionId, Module,
    ir::{Instr, InstrSeq, Value, Visitor, VisitorMut, dfs_in_order, dfs_pre_order_mut},
};

/// Every check stays, and traps as it did.
pub fn strip(module: &mut Module) {
    let mut shortener = Shortener(reaching_javascript(module));
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut shortener, function, function.entry_block());
    }
    walrus::passes::gc::run(module);

    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind {
            blank_locations(&mut data.value, start as usize);
        }
    }
}

/// The imports, and the functions that call them by any chain of direct calls. They may throw.
fn reaching_javascript(module: &Module) -> HashSet<FunctionId> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, callee: &FunctionId) {
            self.0.push(*callee);
        }
    }

    let mut reaching: HashSet<_> = module.funcs.iter().map(|function| function.id()).collect();
    let mut others = Vec::new();
    for (id, function) in module.funcs.iter_local() {
        let mut callees = Callees(Vec::new());
        dfs_in_order(&mut callees, function, function.entry_block());
        reaching.remove(&id);
        others.push((id, callees.0));
    }
    loop {
        let before = others.len();
        others.retain(|(id, callees)| {
            !(callees.iter().any(|callee| reaching.contains(callee)) && reaching.insert(*id))
        });
        if others.len() == before {
            return reaching;
        }
    }
}

/// Drops the instructions that lead straight to a trap.
struct Shortener(HashSet<FunctionId>);

impl VisitorMut for Shortener {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let Some(((Instr::Unreachable(_), _), before)) = block.instrs.split_last() else { return };
        let runs_on = |(instruction, _): &&(Instr, _)| match instruction {
            Instr::Call(call) => !self.0.contains(&call.func),
            Instr::Const(_) | Instr::Unop(_) | Instr::Binop(_) | Instr::Select(_) => true,
            Instr::LocalGet(_) | Instr::LocalSet(_) | Instr::LocalTee(_) => true,
            Instr::Load(_) | Instr::Store(_) | Instr::GlobalGet(_) | Instr::GlobalSet(_) => true,
            Instr::Unreachable(_) => true,
            _ => false,
        };
        let (end, count) = (before.len(), before.iter().rev().take_while(runs_on).count());
        block.instrs.drain(end - count..end);
    }
}

/// Zeroes each `panic::Location` in the data at `start`, with the path that it points to.
///
/// One is four words: the address and length of a path that ends in ".rs\0", a line and a column.
fn blank_locations(data: &mut [u8], start: usize) {
    let mut blanks = Vec::new();
    for (at, words) in data.as_chunks().0.windows(4).enumerate() {
        let [address, length] = [0, 1].map(|word| u32::from_le_bytes(words[word]) as usize);
        let Some(path) = address.checked_sub(start).filter(|_| length < 1000) else { continue };
        let is_path = |text: &[u8]| text.ends_with(b".rs\0") && !text[..length].contains(&0);
        if data.get(path..=path + length).is_some_and(is_path) {
            blanks.extend([4 * at..4 * (at + 4), path..path + length]);
        }
    }
    blanks.into_iter().for_each(|range| data[range].fill(0));
}
