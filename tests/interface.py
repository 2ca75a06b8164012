"""Compares two of rustdoc's JSON files, and fails if a program for the first may not build.

Each file becomes a set of facts that a program can rely on, and the second must have every fact
of the first. A signature must stay the same, so a compatible change to one is listed in ACCEPTED.
"""

import json
import sys
from pathlib import Path

# The start of each fact that may be lost, and why no program notices.
ACCEPTED = {}
# Only the compiler can name these.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "TrivialClone"}
# Keys that tell a reader nothing.
WRAPPERS = {"resolved_path", "generic", "primitive", "type", "angle_bracketed", "trait_bound"}


def kind_of(item):
    ((kind, body),) = item["inner"].items()
    return kind, body


class Crate:
    def __init__(self, file):
        data = json.loads(Path(file).read_text(encoding="utf-8"))
        self.items = {int(number): item for number, item in data["index"].items()}
        self.names = {int(number): it["path"][-1] for number, it in data["paths"].items()}
        self.public = list(self.exports(data["root"], "crate"))

    def exports(self, module, prefix):
        """Each path by which something can be imported, and its item's number."""
        for number in kind_of(self.items[module])[1]["items"]:
            (kind, body), name = kind_of(self.items[number]), self.items[number]["name"]
            if kind == "use":
                number, name = body["id"], body["name"]
                if body["is_glob"]:
                    yield from self.exports(number, prefix)
                    continue
            yield f"{prefix}::{name}", number
            if number in self.items and kind_of(self.items[number])[0] == "module":
                yield from self.exports(number, f"{prefix}::{name}")

    def name_by(self, paths):
        """Calls each item by one of these public paths, wherever it is defined."""
        self.names |= {it: path for path, it in sorted(self.public, reverse=True) if path in paths}

    def text(self, part):
        """A type or a signature, with names in place of numbers."""
        if isinstance(part, list):
            return ", ".join(map(self.text, part))
        if not isinstance(part, dict):
            return str(part)
        if "id" in part and "path" in part:
            arguments = self.text(part["args"] or [])
            return self.names.get(part["id"], part["path"]) + (arguments and f"<{arguments}>")
        if part.get("modifier") == "none" and not part["generic_params"]:
            return self.text(part["trait"])
        if len(part) == 1 and part.keys() <= WRAPPERS:
            return self.text(*part.values())
        if "where_predicates" in part:
            return self.generics(part)
        if "is_c_variadic" in part:
            return f"({self.text([it for _, it in part['inputs']])}) -> {self.text(part['output'])}"
        return " ".join(
            f"{key}({text})" for key, it in part.items() if it and (text := self.text(it))
        )

    def generics(self, part):
        """The parameters and their bounds, less those that the crate's own traits imply."""
        bounded = [
            ({"generic": it["name"]}, it["kind"].get("type", {}).get("bounds", []))
            for it in part["params"]
        ]
        others = [it for it in part["where_predicates"] if "bound_predicate" not in it]
        for it in filter(None, (it.get("bound_predicate") for it in part["where_predicates"])):
            bounded.append((it["type"], it["bounds"]))
        written, implied = set(), set()
        for subject, bounds in bounded:
            name = self.text(subject)
            written |= {(name, self.text(it)) for it in bounds}
            traits = (it["trait_bound"]["trait"]["id"] for it in bounds if "trait_bound" in it)
            sources = [self.items[it] for it in traits if it in self.items]
            if (owner := subject.get("qualified_path")) and (trait := owner["trait"]):
                members = kind_of(self.items[trait["id"]])[1] if trait["id"] in self.items else {}
                members = (self.items[it] for it in members.get("items", []))
                sources += [it for it in members if it["name"] == owner["name"]]
            implied |= {
                (name, self.text(it)) for each in sources for it in kind_of(each)[1]["bounds"]
            }
        implied |= {(name, "PartialEq") for name, bound in implied if bound == "Eq"}
        names = [it["name"] for it in part["params"]]
        bounds = sorted(map(": ".join, written - implied))
        return ", ".join([*names, *bounds, *map(self.text, others)])

    def facts(self, path, number):
        yield f"{path} exists"
        if number not in self.items:
            return
        item = self.items[number]
        kind, body = kind_of(item)
        if kind == "struct_field":
            yield f"{path} has the type {self.text(body)}"
        if not isinstance(body, dict) or kind == "module":
            return
        shape = {key: body.get(key) for key in ("generics", "bounds", "sig", "type", "is_unsafe")}
        yield f"{path} is a {kind} {self.text(shape)}"
        for key, value in (body | body.get("header", {})).items():
            if value is True and key in ("is_const", "has_body", "is_dyn_compatible"):
                yield f"{path} {key}"
            if value is False and key in ("is_unsafe", "is_async"):
                yield f"{path} not {key}"
        members = self.members(kind, body)
        for member in filter(None, members):
            yield from self.facts(f"{path}::{self.items[member]['name']}", member)
        is_open = "non_exhaustive" in str(item["attrs"]) or None in members
        if kind in ("struct", "enum", "variant") and not is_open:
            names = sorted(self.items[member]["name"] for member in members)
            yield f"{path} has exactly {names}"
        for block in body.get("impls", []) + body.get("implementations", []):
            yield from self.facts_of_impl(path, kind_of(self.items[block])[1])

    def members(self, kind, body):
        """The fields, variants or items inside. None stands for any that are private."""
        if kind == "trait":
            return body["items"]
        if kind == "enum":
            return body["variants"] + [None] * body["has_stripped_variants"]
        if not isinstance(body.get("kind"), dict):
            return []
        (form,) = body["kind"].values()
        if isinstance(form, list):
            return form
        return form["fields"] + [None] * form["has_stripped_fields"]

    def facts_of_impl(self, path, block):
        trait = block["trait"]
        if block["is_negative"] or block["blanket_impl"]:
            return
        if trait and self.names.get(trait["id"]) in UNSTABLE_TRAITS:
            return
        # The bounds that the compiler works out for Send and the like differ with private fields.
        bounds = "" if block["is_synthetic"] else self.text(block["generics"])
        heading = f"{path}: impl {self.text(trait or [])} for {self.text(block['for'])} {bounds}"
        if trait:
            yield heading
        for member in block["items"]:
            name, kind = self.items[member]["name"], kind_of(self.items[member])[0]
            if not trait:
                yield from self.facts(f"{path}::{name}", member)
                yield f"{path}::{name} is in {heading}"
            elif kind == "assoc_type":
                yield from self.facts(f"{heading} {name}", member)

    def all_facts(self):
        return {fact for path, number in self.public for fact in self.facts(path, number)}

    def required(self):
        """By trait, what an implementation has to write."""
        defaults = {"function": "has_body", "assoc_type": "type", "assoc_const": "value"}
        found = {}
        for path, number in self.public:
            if number in self.items and kind_of(self.items[number])[0] == "trait":
                members = (self.items[it] for it in kind_of(self.items[number])[1]["items"])
                found[path] = {
                    it["name"] for it in members if not kind_of(it)[1][defaults[kind_of(it)[0]]]
                }
        return found


def main(released, current):
    old, new = Crate(released), Crate(current)
    for crate in (old, new):
        crate.name_by({path for path, _ in old.public})
    promised, required = old.all_facts(), new.required()
    lost = promised - new.all_facts()
    for path, names in old.required().items():
        lost |= {f"{path} does not require {name}" for name in required.get(path, names) - names}
    broken = sorted(fact for fact in lost if not fact.startswith(tuple(ACCEPTED)))
    for fact in broken:
        print(f"no longer true: {fact}", file=sys.stderr)
    print(f"interface: {len(broken)} of {len(promised)} released facts are lost")
    return bool(broken) or not promised


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
