use png::ColorType;

use super::{clean, outline};

/// `pixel` gives the samples at a row and a column.
fn png(width: u32, height: u32, colour: ColorType, pixel: impl Fn(u32, u32) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    let samples: Vec<u8> =
        (0..width * height).flat_map(|at| pixel(at / width, at % width)).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

#[test]
fn dark_pixels_are_filled_in_any_colours_and_at_any_enlargement() {
    let expected =
        clean("puzzle nonogram\nleft {\n1 1\n2\n}\ntop {\n2\n1\n1\n}\nsolution {\n1 0 1\n1 1 0\n}");
    let inks: [(ColorType, [&[u8]; 2]); 4] = [
        (ColorType::Grayscale, [&[250], &[160]]),
        (ColorType::GrayscaleAlpha, [&[0, 0], &[0, 255]]),
        (ColorType::Rgb, [&[255, 255, 0], &[0, 0, 255]]),
        (ColorType::Rgba, [&[0, 0, 0, 10], &[200, 0, 0, 255]]),
    ];
    for ((colour, ink), scale) in inks.into_iter().zip([1, 3, 8, 100]) {
        let pixel = |row, column| {
            ink[[[1, 0, 1], [1, 1, 0]][(row / scale) as usize][(column / scale) as usize]].to_vec()
        };
        assert_eq!(clean(png(3 * scale, 2 * scale, colour, pixel)), expected, "{colour:?}");
    }
}

#[test]
fn a_picture_that_makes_no_puzzle_is_refused() {
    let stripes = |width| png(width, 2, ColorType::Grayscale, |_, column| vec![(column % 2) as u8]);
    for (bytes, reason) in [
        (stripes(201), "201 by 2 pixels"),
        (stripes(5000)[..40].to_vec(), "5000 by 2 pixels"),
        (stripes(9)[..50].to_vec(), "not a whole PNG"),
        (stripes(1), "one shade"),
    ] {
        let outline = outline(bytes, None).concat();
        assert!(outline.contains(reason), "{outline}");
    }
}
