//! A strict reader of the little SVG that the pictures use, with one element to a line.

use std::collections::HashMap;

/// Checks that `svg` is well formed and self-contained, and that its parts start inside its frame.
pub fn check(svg: &str) {
    let lines: Vec<&str> = svg.lines().collect();
    let [root, title, body @ .., "</svg>"] = &lines[..] else { panic!("no frame: {svg}") };
    let (name, root, rest) = open_tag(root);
    assert_eq!((name, rest, root["xmlns"]), ("svg", ">", "http://www.w3.org/2000/svg"));
    assert_eq!(root["viewBox"], format!("0 0 {} {}", root["width"], root["height"]));
    check_words(title.strip_prefix("<title").unwrap(), "</title>");

    let (mut depth, mut is_shrunk) = (0, false);
    for line in body {
        if let Some(change) = [("</g>", -1), ("<g>", 1)].iter().find(|it| it.0 == *line) {
            depth += change.1;
            assert!(depth >= 0, "{svg}");
            continue;
        }
        let (name, attributes, rest) = open_tag(line);
        match name {
            "text" => check_words(rest, "</text>"),
            "rect" | "circle" | "path" | "polygon" | "animate" => assert_eq!(rest, "/>"),
            "g" if rest == ">" => depth += 1,
            _ => panic!("unexpected element: {line}"),
        }
        // A stack that is too tall is laid out at full size, and then shrunk into the frame.
        is_shrunk = attributes.contains_key("transform") || is_shrunk && name != "g" && depth > 0;
        let parsed = |value: &&str| value.parse::<u32>().unwrap();
        let number = |key| attributes.get(key).filter(|_| !is_shrunk).map_or(0, parsed);
        for (corner, centre, size) in [("x", "cx", "width"), ("y", "cy", "height")] {
            let reach = number(corner) + number(size) + number(centre) + number("r");
            assert!(reach < root[size].parse().unwrap(), "outside the frame: {line}");
        }
    }
    assert_eq!(depth, 0);
}

/// An element's name, its attributes, and whatever follows them.
fn open_tag(line: &str) -> (&str, HashMap<&str, &str>, &str) {
    let line = line.strip_prefix('<').unwrap();
    let (name, mut rest) = line.split_at(line.find(' ').unwrap());
    let mut attributes = HashMap::new();
    while let Some(attribute) = rest.strip_prefix(' ') {
        let (key, after) = attribute.split_once("=\"").unwrap();
        let (value, after) = after.split_once('"').unwrap();
        assert!(key.chars().all(|c| c.is_ascii_alphabetic() || c == '-'), "{line}");
        assert!(!["id", "href"].contains(&key) && !value.contains("url("), "{line}");
        assert!(key != "class" || value.split(' ').all(|it| it.starts_with("puluc")), "{line}");
        assert!(!value.is_empty() && !value.contains(['<', '&']), "{line}");
        assert_eq!(attributes.insert(key, value), None, "{line}");
        rest = after;
    }
    (name, attributes, rest)
}

fn check_words(rest: &str, closing_tag: &str) {
    let words = rest.strip_prefix('>').unwrap().strip_suffix(closing_tag).unwrap();
    let escapes = ["&#34;", "&#38;", "&#60;", "&#62;"];
    let words = escapes.iter().fold(words.to_owned(), |words, escape| words.replace(escape, "?"));
    assert!(!words.is_empty() && !words.contains(['<', '>', '&', '\0']), "{rest}");
}
