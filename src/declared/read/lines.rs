//! The blocks that name edges: a stored solution's `lines`, and the `walls` inside regions.

use crate::format::{Block, Diagnostic, Text};
use crate::grid::{Edge, Size};
use crate::model::{Assignment, Model, Site};

/// `A1-A2 B1-B2=2 C1.top`. Every edge that it does not name has no line.
pub fn read(block: Block<'_>, model: &Model, solution: &mut Assignment) -> Result<(), Diagnostic> {
    let edges = model.answer().filter(|&var| matches!(model.variable(var).site, Site::Edge(_)));
    edges.for_each(|var| solution[var] = Some(0));
    for word in block.words() {
        let (name, count) = word.as_str().split_once('=').unzip();
        let edge: Edge = name.map_or(word, |name| word.part(name)).parse()?;
        let var = model.answer_at(Site::Edge(edge));
        let var = var.ok_or_else(|| word.diagnostic(format!("no line can be drawn at {edge}")))?;
        solution[var] = Some(count.map_or(Ok(1), |count| word.part(count).number::<u8>())?.into());
    }
    Ok(())
}

/// `A1-A2 B3-C3`: the links that the walls cut, in order.
pub fn walls(block: Block<'_>, size: Size) -> Result<Vec<Edge>, Diagnostic> {
    let wall = |word: Text<'_>| {
        let edge: Edge = word.parse()?;
        let mut cells = edge.cells(size);
        let cut = cells.next().zip(cells.next()).and_then(|(a, b)| Edge::link(a, b));
        cut.ok_or_else(|| {
            let diagnostic =
                word.diagnostic(format!("{edge} is not between two cells of the board"));
            diagnostic.help("name the two cells that a wall parts, as in `A1-A2`")
        })
    };
    let mut walls = block.words().map(wall).collect::<Result<Vec<_>, _>>()?;
    walls.sort_unstable();
    walls.dedup();
    Ok(walls)
}
