//! The SVG elements and the colours that all pictures share.

use alloc::{format, string::String, vec::Vec};

use crate::game::Side;

pub(super) const PAPER: &str = "#faf5e9";
pub(super) const TINT: &str = "#eee3c9";
pub(super) const RULE: &str = "#c9b994";
pub(super) const FAINT: &str = "#6b5f4b";
pub(super) const INK: &str = "#2f2a22";

/// The colour of a side's pieces. One is pale and one is dark, so they differ in grey too.
pub(super) fn shade(side: Side) -> &'static str {
    ["#ffffff", "#24524a"][side.index()]
}

/// Across and down, in pixels.
pub(super) type Point = (i32, i32);

/// How a piece of text is set. It is anchored on its baseline.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: i32,
    pub fill: &'static str,
    pub bold: bool,
    pub anchor: &'static str,
}

impl Font {
    pub const HEADING: Font = Font { size: 18, bold: true, ..Font::BODY };
    pub const BODY: Font = Font { size: 14, fill: INK, bold: false, anchor: "start" };
    pub const SMALL: Font = Font { size: 12, fill: FAINT, ..Font::BODY };

    pub const fn centred(self) -> Font {
        Font { anchor: "middle", ..self }
    }

    pub const fn strong(self) -> Font {
        Font { bold: true, fill: INK, ..self }
    }
}

/// A picture being drawn, from back to front.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub fn rect(&mut self, (x, y): Point, (w, h): Point, radius: i32, fill: &str, stroke: &str) {
        self.add(&format!(
            r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}" fill="{fill}" stroke="{stroke}"/>"#
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: i32, fill: &str, stroke: &str) {
        self.add(&format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}"/>"#
        ));
    }

    /// A path that starts at a point. `steps` are relative, so a shape can be put anywhere.
    pub fn path(&mut self, (x, y): Point, steps: &str, fill: &str, stroke: &str) {
        self.add(&format!(r#"<path d="M{x} {y}{steps}" fill="{fill}" stroke="{stroke}"/>"#));
    }

    /// A tinted polygon, grown by `margin` all round.
    pub fn patch(&mut self, corners: impl Iterator<Item = Point>, margin: i32) {
        let corners: Vec<String> = corners.map(|(x, y)| format!("{x},{y}")).collect();
        let (points, width) = (corners.join(" "), 2 * margin);
        self.add(&format!(
            r#"<polygon points="{points}" fill="{TINT}" stroke="{TINT}" stroke-width="{width}"/>"#
        ));
    }

    pub fn text(&mut self, (x, y): Point, font: Font, words: &str) {
        let (Font { size, fill, bold, anchor }, words) = (font, escaped(words));
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        self.add(&format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}"{weight}>{words}</text>"#
        ));
    }

    fn add(&mut self, element: &str) {
        self.0.extend([element, "\n"]);
    }

    /// The whole picture. It lies on its own paper, since it cannot know the page's colour.
    pub fn finish(self, (width, height): Point, title: &str) -> String {
        let mut paper = Canvas::default();
        paper.rect((1, 1), (width - 2, height - 2), 12, PAPER, RULE);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" style=\"max-width:100%\" \
             role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" stroke-width=\"1.25\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n{}{}</svg>\n",
            escaped(title),
            paper.0,
            self.0
        )
    }
}

/// A picture of lines of text, in a font whose letters are equally wide.
pub(super) fn of_text(text: &str) -> String {
    let mut canvas = Canvas::default();
    canvas.add(r#"<g font-family="monospace" xml:space="preserve">"#);
    let (mut widest, mut y) = (0, 12);
    for line in text.lines() {
        (widest, y) = (widest.max(line.chars().count() as i32), y + 18);
        canvas.text((16, y), Font::BODY, line);
    }
    canvas.add("</g>");
    canvas.finish((32 + 9 * widest, y + 20), text.lines().next().unwrap_or_default())
}

/// `text` as it can stand in XML. A character that XML cannot hold becomes a space.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' => escaped += &format!("&#{};", u32::from(c)),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
