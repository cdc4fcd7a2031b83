//! Puts a module's functions in an order that compresses well.
//!
//! Generic code makes thousands of functions that are nearly the same, but gzip looks back only 32 KB.
//! Sorted by their bytes, such functions lie side by side.

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

pub fn with_functions_sorted(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..bodies.len()).collect();
    order.sort_by_key(|&old| bodies[old]);
    let mut new_indexes: Vec<_> = (0..).take(imported as usize + order.len()).collect();
    for (new, old) in (imported..).zip(&order) {
        new_indexes[imported as usize + old] = new;
    }
    let mut module = Module::new();
    Reordering { order, new_indexes }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Reordering {
    /// The old position of each function that has a body, in the new order.
    order: Vec<usize>,
    /// By old index. Imported functions come first, and keep theirs.
    new_indexes: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indexes[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let sorted: Vec<_> = self.order.iter().map(|&old| bodies[old].clone()).collect();
        sorted.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }
}
