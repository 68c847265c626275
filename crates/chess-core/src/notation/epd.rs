//! The operations that follow the position in a line of EPD, such as `bm Qg6; id "one";`.

/// An opcode, then its operands.
pub(super) type Operation = Vec<String>;

/// Opcodes that are recognised even where the closing `;` was left off.
const COMMON_OPCODES: [&str; 6] = ["am", "bm", "c0", "dm", "id", "pv"];

/// More words than any real line has. The rest is ignored.
const MAX_WORDS: usize = 4_096;

/// Parts the fields of FEN from the operations after them.
pub(super) fn split(line: &str) -> (&str, Vec<Operation>) {
    // The first operation ends at the first `;`, and starts at the first opcode before that.
    let semicolon = line.find(';');
    let end = semicolon.unwrap_or(line.len());
    let mut rest = line[..end].trim_start();
    let mut fields = 0;
    while let Some(word) = rest.split_whitespace().next() {
        let is_opcode = COMMON_OPCODES.contains(&word)
            || semicolon.is_some() && word.starts_with(char::is_alphabetic);
        if fields >= 4 && is_opcode {
            break;
        }
        rest = rest[word.len()..].trim_start();
        fields += 1;
    }
    let (fields, operations) = line.split_at(end - rest.len());
    (fields, read_operations(operations))
}

/// The operands of the first of the `operations` with this `opcode`.
pub(super) fn operands<'a>(operations: &'a [Operation], opcode: &str) -> &'a [String] {
    let mut parted = operations.iter().filter_map(|operation| operation.split_first());
    parted.find(|(name, _)| *name == opcode).map_or(&[], |(_, operands)| operands)
}

fn read_operations(mut text: &str) -> Vec<Operation> {
    let mut operations = Vec::new();
    let mut operation = Operation::new();
    for _ in 0..MAX_WORDS {
        text = text.trim_start();
        if text.is_empty() {
            break;
        }
        if let Some(rest) = text.strip_prefix(';') {
            operations.push(std::mem::take(&mut operation));
            text = rest;
            continue;
        }
        let (word, rest) = if let Some(quoted) = text.strip_prefix('"') {
            quoted.split_once('"').unwrap_or((quoted, ""))
        } else {
            let end = text.find(|letter: char| letter == ';' || letter.is_whitespace());
            text.split_at(end.unwrap_or(text.len()))
        };
        operation.push(word.to_owned());
        text = rest;
    }
    if !operation.is_empty() {
        operations.push(operation);
    }
    operations
}
