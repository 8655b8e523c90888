//! The fonts of this process, and the setting of text in them.

mod glyphs;
#[cfg(feature = "cli")]
mod shaping;
mod style;

use std::sync::OnceLock;

use ttf_parser::{Face, GlyphId};

pub use glyphs::Glyph;
pub use style::TextStyle;

/// The program's own fonts. Only books use the serif ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Sans,
    SansBold,
    Serif,
    SerifBold,
}

pub struct Font {
    /// As PDF allows it.
    pub name: String,
    pub data: &'static [u8],
    pub face: Face<'static>,
    /// Whether the user brought it, so that no viewer can be expected to have it.
    pub is_added: bool,
    /// Nearly all that is printed, looked up once.
    ascii: Vec<Option<GlyphId>>,
    #[cfg(feature = "cli")]
    shaper: OnceLock<rustybuzz::Face<'static>>,
}

static OWN: OnceLock<Vec<Font>> = OnceLock::new();
static ADDED: OnceLock<Vec<Font>> = OnceLock::new();

/// Hands DejaVu Sans and its bold to a build that does not embed them. Only the first call counts.
#[cfg_attr(feature = "cli", allow(dead_code, reason = "the command line embeds its fonts"))]
pub fn supply_fonts(regular: Vec<u8>, bold: Vec<u8>) -> Result<(), String> {
    if own_fonts().is_none() {
        let fonts = vec![Font::new(regular.leak())?, Font::new(bold.leak())?];
        OWN.get_or_init(|| fonts);
    }
    Ok(())
}

/// Sets the user's fonts, the preferred one first. Only the first call counts.
pub fn add_fonts(fonts: Vec<Font>) {
    ADDED.get_or_init(|| fonts);
}

fn added_fonts() -> &'static [Font] {
    ADDED.get().map_or(&[], Vec::as_slice)
}

/// In the order of [`Typeface`]; none while they are yet to be supplied.
pub fn own_fonts() -> Option<&'static [Font]> {
    #[cfg(feature = "cli")]
    OWN.get_or_init(|| {
        use dejavu::{sans, serif};
        let files = [sans::regular(), sans::bold(), serif::regular(), serif::bold()];
        files.map(|data| Font::new(data).expect("the built-in fonts are well formed")).into()
    });
    OWN.get().map(Vec::as_slice)
}

impl Typeface {
    pub fn font(self) -> &'static Font {
        &own_fonts().expect("no entry is made before there are fonts")[self as usize]
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Self::SansBold | Self::SerifBold)
    }

    pub fn has_serifs(self) -> bool {
        matches!(self, Self::Serif | Self::SerifBold)
    }
}

impl Font {
    fn new(data: &'static [u8]) -> Result<Self, String> {
        let face = Face::parse(data, 0).map_err(|_| "it is not a TrueType or OpenType font")?;
        let names = face
            .names()
            .into_iter()
            .filter(|it| it.name_id == ttf_parser::name_id::POST_SCRIPT_NAME);
        let mut name = names.filter_map(|name| name.to_string()).next().unwrap_or("Font".into());
        name.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        Ok(Self {
            name,
            data,
            is_added: false,
            ascii: ('\0'..='\x7f').map(|letter| face.glyph_index(letter)).collect(),
            face,
            #[cfg(feature = "cli")]
            shaper: OnceLock::new(),
        })
    }

    /// A user's font file, or the first font of a collection. It is kept till the process ends.
    pub fn from_file(data: Vec<u8>) -> Result<Self, String> {
        let font = Self::new(data.leak())?;
        if font.face.tables().glyf.is_none() && font.face.tables().cff.is_none() {
            return Err("it has no TrueType or CFF outlines".into());
        }
        if font.face.permissions() == Some(ttf_parser::Permissions::Restricted) {
            return Err("its maker does not allow it to be embedded".into());
        }
        subsetter::subset(font.data, 0, &subsetter::GlyphRemapper::new())
            .map_err(|error| format!("it cannot be embedded: {error}"))?;
        Ok(Self { is_added: true, ..font })
    }

    fn glyph(&self, letter: char) -> Option<GlyphId> {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| self.face.glyph_index(letter))
    }

    /// A length in the font's own units, as a share of the type's size.
    pub fn share(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }

    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.share(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
