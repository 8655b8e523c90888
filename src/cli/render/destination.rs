//! Where pages go: into one file or stream, or a file each.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::cli::exit::{Exit, Stop};
use crate::cli::output::Output;
use crate::cli::setup::Setup;
use crate::view::page::{Format, PageWriter, Part, PictureFormat, Pictures};
use crate::work::Replacement;

#[derive(Clone, Copy)]
pub enum Destination {
    Document {
        format: Format,
        bare: bool,
    },
    /// A single picture takes the name as it was given, unless it is `always_numbered`.
    Pictures {
        format: PictureFormat,
        always_numbered: bool,
    },
}

/// How the printing went.
pub struct Printed {
    pub exit: Exit,
    /// None if the pages are not fit to keep.
    pub warnings: Option<Vec<String>>,
}

impl Destination {
    /// Runs `print`, and puts its pages in place if they are fit to keep.
    pub fn receive(
        self,
        setup: &Setup,
        print: impl FnOnce(Box<dyn PageWriter + '_>) -> Result<Printed, Stop>,
    ) -> Result<Exit, Stop> {
        let mut output = setup.output()?;
        if let (true, Some(name)) = (output.is_terminal(), self.binary_name()) {
            let ending = name.to_lowercase();
            return Err(Stop::usage(format!(
                "a {name} is not for a terminal: add `-o FILE.{ending}`, or a pipe"
            )));
        }
        let Printed { exit, warnings } = match self {
            Self::Document { format, bare } => {
                let mut out = BufWriter::new(Stream(&mut output));
                let printed = print(format.writer(&mut out, bare))?;
                out.into_inner().map_err(|error| stop(error.into_error()))?;
                output.finish_if(printed.warnings.is_some())?;
                printed
            }
            Self::Pictures { format, always_numbered } => {
                let mut pictures = Pictures::new(format);
                let printed = print(Box::new(&mut pictures))?;
                if printed.warnings.is_none() {
                    output.finish_if(false)?;
                } else if always_numbered || pictures.count() > 1 {
                    write_numbered(pictures, setup)?;
                } else {
                    for file in pictures.into_files().map_err(stop)? {
                        output.record(file.map_err(stop)?.1)?;
                    }
                    output.finish()?;
                }
                printed
            }
        };
        for warning in warnings.into_iter().flatten() {
            setup.console.say(&format!("warning: {warning}"));
        }
        Ok(exit)
    }

    fn binary_name(self) -> Option<&'static str> {
        match self {
            Self::Document { format: Format::Pdf, .. } => Some("PDF"),
            Self::Pictures { format: PictureFormat::Png { .. }, .. } => Some("PNG"),
            _ => None,
        }
    }
}

fn write_numbered(pictures: Pictures, setup: &Setup) -> Result<(), Stop> {
    let count = pictures.count();
    let Some(path) = &setup.output_path else {
        return Err(Stop::usage(format!("{count} pages need a file each: add `-o FILE`")));
    };
    let (digits, mut numbers) = (count.to_string().len().max(3), [0, 0]);
    let name = |part, number: usize| {
        let part = if part == Part::Answers { "-answers" } else { "" };
        with_suffix(path, &format!("{part}-{number:0digits$}"))
    };
    for file in pictures.into_files().map_err(stop)? {
        let (part, bytes) = file.map_err(stop)?;
        numbers[part as usize] += 1;
        let path = name(part, numbers[part as usize]);
        Replacement::write(&path, &bytes)
            .map_err(|error| Stop::usage(format!("cannot write {}: {error}", path.display())))?;
    }
    for (part, last) in [Part::Puzzles, Part::Answers].into_iter().zip(numbers) {
        let [first_name, last_name] = [1, last].map(|it| name(part, it).display().to_string());
        match last {
            0 => {}
            1 => setup.console.say(&format!("wrote {first_name}")),
            _ => setup.console.say(&format!("wrote {first_name} to {last_name}")),
        }
    }
    Ok(())
}

/// `sheet.svg` as `sheet-001.svg`.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_os_string();
    name.push(suffix);
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The output as a stream of bytes.
struct Stream<'a, 'b>(&'a mut Output<'b>);

/// Carries a [`Stop`] through code that knows only [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("the output stopped")]
struct Stopped(Stop);

impl Write for Stream<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.record(bytes).map(|()| bytes.len()).map_err(|stop| io::Error::other(Stopped(stop)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn stop(error: io::Error) -> Stop {
    match error.downcast() {
        Ok(Stopped(stop)) => stop,
        Err(error) if error.raw_os_error().is_none() => Stop::usage(error.to_string()),
        Err(error) => Stop::usage(format!("cannot keep the pages in a temporary file: {error}")),
    }
}
