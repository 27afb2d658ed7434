"""A workspace's public API, read from rustdoc's JSON, as one fact to a line.

A compatible change only adds facts. So whatever users can lean on being complete, such as the
variants of an exhaustive enum, is also given whole in a single line.

The tools for this job don't follow a re-export into another crate, or don't compare signatures.
"""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = Any

# These say that they are outside the promise. What the others re-export from them is inside it.
UNPROMISED = {"kim1_cells", "kim1_desk", "kim1_editor", "kim1_text"}

# No program for stable Rust can name these.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def document(workspace: Path) -> dict[str, Json]:
    """Rustdoc's JSON for each library, by the crate's name."""
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    metadata = json.loads(subprocess.check_output(command, cwd=workspace))
    with tempfile.TemporaryDirectory() as scratch:
        # If Cargo saw RUSTC_BOOTSTRAP too, it would build many dependencies again.
        rustdoc = Path(scratch, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        flags = "-Zunstable-options --output-format=json --document-hidden-items --cap-lints=allow"
        command = ["cargo", "doc", "--quiet", "--workspace", "--lib", "--no-deps"]
        env = os.environ | {"RUSTDOC": str(rustdoc), "RUSTDOCFLAGS": flags}
        subprocess.run(command, cwd=workspace, env=env, check=True)
    targets = (target for package in metadata["packages"] for target in package["targets"])
    names = (target["name"] for target in targets if {"lib", "rlib"} & set(target["kind"]))
    folder = Path(metadata["target_directory"], "doc")
    return {name: json.loads((folder / f"{name}.json").read_bytes()) for name in names}


def tagged(value: Json) -> tuple[str, Json]:
    """The variant and content of a Rust enum, as serde writes one."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def is_hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


def listed(parts: Iterable[str], before: str = "", after: str = "", comma: str = ", ") -> str:
    text = comma.join(parts)
    return f"{before}{text}{after}" if text else ""


class Place(NamedTuple):
    """Where an item is defined."""

    crate: str
    id: int


class Api:
    def __init__(self, workspace: Path, released: Iterable[str] = ()) -> None:
        """A type with several public paths is called by one that the `released` facts have."""
        self.crates = document(workspace)
        self.places = {
            (tuple(entry["path"]), entry["kind"]): Place(name, int(id))
            for name, crate in self.crates.items()
            for id, entry in crate["paths"].items()
            if entry["crate_id"] == 0 and id in crate["index"]
        }
        self.exports = [
            export
            for name in self.crates.keys() - UNPROMISED
            for export in self.walk(name, Place(name, self.crates[name]["root"]))
        ]
        old = {fact.split()[0] for fact in released}
        worst_first = sorted(self.exports, key=lambda it: (it[0] in old, -len(it[0]), it[0]))
        self.names = {place: path for path, place in worst_first}

    def item(self, place: Place) -> Json:
        return self.crates[place.crate]["index"][str(place.id)]

    def find(self, crate: str, id: int) -> Place | None:
        """The definition of what a crate mentions, if it is in the workspace."""
        if str(id) in self.crates[crate]["index"]:
            return Place(crate, id)
        entry = self.crates[crate]["paths"].get(str(id))
        return entry and self.places.get((tuple(entry["path"]), entry["kind"]))

    def walk(self, path: str, place: Place) -> Iterator[tuple[str, Place]]:
        """This item and everything public within it, each with the path that users write."""
        item = self.item(place)
        if is_hidden(item):
            return
        yield path, place
        for id in item["inner"].get("module", {}).get("items", []):
            child = self.item(Place(place.crate, id))
            use = child["inner"].get("use")
            if not use:
                yield from self.walk(f"{path}::{child['name']}", Place(place.crate, id))
            elif not is_hidden(child):
                target = self.find(place.crate, use["id"])
                if not target:
                    raise NotImplementedError(f"{path} re-exports {use['source']} from outside")
                if use["is_glob"]:
                    yield from list(self.walk(path, target))[1:]
                else:
                    yield from self.walk(f"{path}::{use['name']}", target)

    def facts(self) -> set[str]:
        return {
            f"{path}{fact}"
            for path, place in self.exports
            for fact in Describer(self, place).item(self.item(place))
        }


class Describer:
    """Words the facts of one exported item. Each goes after the item's path."""

    def __init__(self, api: Api, place: Place) -> None:
        self.api, self.place = api, place

    def get(self, ids: Iterable[int | None]) -> list[Json]:
        return [self.api.item(Place(self.place.crate, id)) for id in ids if id is not None]

    def item(self, item: Json) -> Iterator[str]:
        kind, it = tagged(item["inner"])
        match kind:
            case "module" | "macro":
                yield f" {kind}"
            case "function":
                yield f" {self.function(it)}"
                if it["header"]["is_const"]:
                    yield " is const"
            case "constant" | "assoc_const" | "static":
                yield f" {kind.removeprefix('assoc_')}: {self.type(it['type'])}"
            case "type_alias" | "assoc_type":
                value = f" = {self.type(it['type'])}" if it["type"] else ""
                yield f" type{self.generics(it['generics'])}{self.bounds(it, ': ')}{value}"
            case "struct":
                yield f" struct{self.generics(it['generics'])}"
                yield from self.fields(item)
                yield from self.impls(it["impls"])
            case "enum":
                yield f" enum{self.generics(it['generics'])}"
                yield from self.variants(item)
                yield from self.impls(it["impls"])
            case "trait":
                yield from self.trait(it)
            case _:
                raise NotImplementedError(kind)

    def members(self, ids: list[int]) -> Iterator[str]:
        for member in self.get(ids):
            if not is_hidden(member):
                yield from (f"::{member['name']}{fact}" for fact in self.item(member))

    def fields(self, item: Json) -> Iterator[str]:
        shape, it = tagged(tagged(item["inner"])[1]["kind"])
        if shape == "tuple":
            fields, has_private = self.get(it), None in it
        elif it:
            fields, has_private = self.get(it["fields"]), it["has_stripped_fields"]
        else:
            fields, has_private = [], False
        for field in fields:
            if not is_hidden(field):
                yield f".{field['name']} field: {self.type(field['inner']['struct_field'])}"
        if not has_private and "non_exhaustive" not in item["attrs"]:
            names = sorted(field["name"] for field in fields)
            yield listed(names, " has only the fields ") or " has no fields"

    def variants(self, item: Json) -> Iterator[str]:
        variants = self.get(item["inner"]["enum"]["variants"])
        if "non_exhaustive" not in item["attrs"]:
            yield f" has only the variants {listed(sorted(it['name'] for it in variants))}"
        can_be_cast = all(it["inner"]["variant"]["kind"] == "plain" for it in variants)
        number = -1
        for variant in variants:
            given = variant["inner"]["variant"]["discriminant"]
            number = int(given["value"]) if given else number + 1
            if not is_hidden(variant):
                name = f"::{variant['name']}"
                yield f"{name} variant = {number}" if can_be_cast else f"{name} variant"
                if not can_be_cast:
                    yield from (name + fact for fact in self.fields(variant))

    def trait(self, it: Json) -> Iterator[str]:
        unsafe = "unsafe " * it["is_unsafe"]
        yield f" {unsafe}trait{self.generics(it['generics'])}{self.bounds(it, ': ')}"
        if it["is_dyn_compatible"]:
            yield " can be dyn"
        default = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}
        members = [(member["name"], *tagged(member["inner"])) for member in self.get(it["items"])]
        required = sorted(name for name, kind, inner in members if not inner[default[kind]])
        yield f" requires {listed(required) or 'nothing'}"
        yield from self.members(it["items"])
        yield from self.impls(it["implementations"])

    def impls(self, ids: list[int]) -> Iterator[str]:
        for item in self.get(ids):
            it = item["inner"]["impl"]
            if it["blanket_impl"] or it["is_negative"] or is_hidden(item):
                continue
            if self.mentions_hidden([it["trait"], it["for"]]):
                continue
            generics, subject = self.generics(it["generics"]), self.type(it["for"])
            if not it["trait"]:
                where = f" in impl{generics} {subject}" if "<" in subject else ""
                yield from (fact + where for fact in self.members(it["items"]))
            elif (trait := self.path(it["trait"])) not in UNSTABLE_TRAITS:
                members = (m for m in self.get(it["items"]) if "assoc_type" in m["inner"])
                values = ((m["name"], m["inner"]["assoc_type"]["type"]) for m in members)
                types = (f"{name} = {self.type(value)}" for name, value in values)
                subject = "" if subject == "Self" else f" for {subject}"
                yield f" impl{generics} {trait}{subject}{listed(sorted(types), ' { ', ' }')}"

    def mentions_hidden(self, it: Json) -> bool:
        """Whether a type or trait of ours that is outside the promise occurs anywhere in this."""
        if isinstance(it, dict) and "id" in it:
            place = self.api.find(self.place.crate, it["id"])
            if place and place not in self.api.names:
                return True
        parts = it.values() if isinstance(it, dict) else it if isinstance(it, list) else []
        return any(map(self.mentions_hidden, parts))

    def function(self, it: Json) -> str:
        words = "".join(f"{word} " for word in ["async", "unsafe"] if it["header"][f"is_{word}"])
        generics = self.generics(it["generics"]) if "generics" in it else ""
        inputs = (
            "self: " * (name == "self") + self.type(type) for name, type in it["sig"]["inputs"]
        )
        return f"{words}fn{generics}({listed(inputs)}){self.output(it['sig'])}"

    def output(self, it: Json) -> str:
        return f" -> {self.type(it['output'])}" if it["output"] else ""

    def generics(self, it: Json) -> str:
        parts = []
        for parameter in it["params"]:
            kind, inner = tagged(parameter["kind"])
            if kind == "lifetime":
                parts.append(parameter["name"] + listed(inner["outlives"], ": ", comma=" + "))
            elif kind == "const":
                parts.append(f"const {parameter['name']}: {self.type(inner['type'])}")
            elif not inner["is_synthetic"]:
                default = f" = {self.type(inner['default'])}" if inner["default"] else ""
                parts.append(parameter["name"] + self.bounds(inner, ": ") + default)
        for predicate in it["where_predicates"]:
            inner = predicate["bound_predicate"]
            parts.append(f"where {self.type(inner['type'])}{self.bounds(inner, ': ')}")
        return listed(parts, "<", ">")

    def bounds(self, it: Json, before: str) -> str:
        parts = []
        for kind, bound in map(tagged, it.get("bounds", [])):
            if kind == "trait_bound":
                parts.append("?" * (bound["modifier"] == "maybe") + self.path(bound["trait"]))
            elif kind == "use":
                parts.append(f"use<{listed(tagged(each)[1] for each in bound)}>")
            else:
                parts.append(bound)
        return listed(sorted(parts), before, comma=" + ")

    def type(self, type: Json) -> str:
        kind, it = tagged(type)
        match kind:
            case "primitive" | "generic":
                return it
            case "resolved_path":
                return self.path(it)
            case "borrowed_ref":
                lifetime = f"{it['lifetime']} " if it["lifetime"] else ""
                return f"&{lifetime}{'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "tuple":
                return f"({listed(map(self.type, it))})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait":
                return self.bounds({"bounds": it}, "impl ")
            case "dyn_trait":
                traits = [self.path(each["trait"]) for each in it["traits"]]
                return listed(filter(None, [*traits, it["lifetime"]]), "dyn ", comma=" + ")
            case "function_pointer":
                return self.function(it)
            case "qualified_path":
                return f"{self.type(it['self_type'])}::{it['name']}"
        raise NotImplementedError(kind)

    def path(self, it: Json) -> str:
        """Names a type or trait without the private modules that it happens to be in."""
        place = self.api.find(self.place.crate, it["id"])
        if place == self.place and "trait" not in self.api.item(place)["inner"]:
            name = "Self"
        elif place in self.api.names:
            name = self.api.names[place]
        elif entry := self.api.crates[self.place.crate]["paths"].get(str(it["id"])):
            crate, module, name = (entry["path"][index] for index in (0, 1, -1))
            if crate not in ("alloc", "core", "std"):
                name = f"{crate}::{name}"
            elif name in ("Error", "Result", "Write") and module not in ("error", "result"):
                name = f"{module}::{name}"
        else:
            name = it["path"].split("::")[-1]
        return name + self.arguments(it["args"])

    def arguments(self, arguments: Json) -> str:
        if not arguments:
            return ""
        kind, it = tagged(arguments)
        if kind == "parenthesized":
            return f"({listed(map(self.type, it['inputs']))}){self.output(it)}"
        parts = [
            self.type(inner) if kind == "type" else inner["expr"] if kind == "const" else inner
            for kind, inner in map(tagged, it["args"])
        ]
        for constraint in it["constraints"]:
            kind, inner = tagged(constraint["binding"])
            if kind == "equality":
                parts.append(f"{constraint['name']} = {self.type(inner['type'])}")
            else:
                parts.append(constraint["name"] + self.bounds({"bounds": inner}, ": "))
        return listed((part for part in parts if part != "'_"), "<", ">")
