//! The part of loading that needs a file system: opening a path, and following `use`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{Loader, Reading, built_in};
use crate::exchange::{self, Format};
use crate::format::{Diagnostic, Section};

/// How many files one `use` line may draw in, counting repeats.
const MAX_USES: usize = 64;

impl Loader {
    /// `-` is standard input, and a puzz.link address is itself the text to read.
    pub fn open(path: &Path, reading: Reading) -> Self {
        if path == Path::new("-") {
            return Self::new("<stdin>", Box::new(io::stdin()), reading);
        }
        let name = path.display().to_string();
        if exchange::is_address(&name) && !path.exists() {
            return Self::new("<address>", Box::new(io::Cursor::new(name)), reading);
        }
        let loader = match File::open(path) {
            Ok(file) => Self::new(&name, Box::new(file), reading),
            Err(error) => {
                let mut diagnostic = Diagnostic::new(format!("cannot open {name}: {error}"));
                if error.kind() == io::ErrorKind::NotFound && built_in(&name).is_ok() {
                    diagnostic = diagnostic
                        .help(format!("to make a puzzle of this kind: engine generate {name}"));
                }
                Self::of(name.into(), Box::new([Err(diagnostic)].into_iter()), reading)
            }
        };
        Self { path: Some(path.to_path_buf()), ..loader }
    }

    pub(super) fn follow(
        &mut self,
        section: &Section,
        trail: &mut Vec<PathBuf>,
        uses: &mut usize,
    ) -> Result<(), Diagnostic> {
        if let Some(name) = section.names().next() {
            let diagnostic = name.diagnostic(format!("`{name}` belongs to no puzzle"));
            return Err(
                diagnostic.help("a `use` line ends a section: move it above the `puzzle` line")
            );
        }
        let written = section.subject();
        let folder = trail.last().and_then(|user| user.parent()).unwrap_or(Path::new(""));
        let path = folder.join(written.quoted()?);
        let unreadable =
            |error| written.diagnostic(format!("cannot open {}: {error}", path.display()));
        let real = path.canonicalize().map_err(unreadable)?;
        if !real.is_file() {
            return Err(written.diagnostic(format!("{} is not a file", path.display())));
        }
        if trail.iter().any(|user| user.canonicalize().is_ok_and(|user| user == real)) {
            return Err(
                written.diagnostic(format!("a cycle: {} ends up using itself", path.display()))
            );
        }
        *uses += 1;
        if *uses > MAX_USES {
            return Err(
                written.diagnostic(format!("over the limit of {MAX_USES} files for one `use`"))
            );
        }
        let reader = Box::new(File::open(&path).map_err(unreadable)?);
        let name = path.display().to_string().into();
        let sources =
            exchange::import_encoded(&name, reader, Some(Format::Pz), self.reading.encoding);
        trail.push(path);
        for source in sources {
            self.define(source?, trail, uses)?;
        }
        trail.pop();
        Ok(())
    }
}
