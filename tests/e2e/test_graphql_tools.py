"""`seamlint schema` and the built-in lints are GraphQL that a standard implementation accepts."""

import re
import subprocess

import graphql
import pytest
from conftest import BINARY, ROOT, Project
from graphql import validation

# Our language lifts these: a variable may be used in a string, an edge needs no braces, and fields never merge.
LIFTED = (validation.NoUnusedVariablesRule, validation.ScalarLeafsRule, validation.OverlappingFieldsCanBeMergedRule)
RULES = [rule for rule in graphql.specified_rules if rule not in LIFTED]


@pytest.fixture(scope="module")
def schema():
    return graphql.build_schema(subprocess.check_output([BINARY, "schema"], text=True))


def spreads_in(node):
    for selection in node.selection_set.selections if node.selection_set else ():
        if isinstance(selection, graphql.FragmentSpreadNode):
            yield selection
        else:
            yield from spreads_in(selection)


def group_of(spread, home):
    groups = [one.arguments[0].value.value for one in spread.directives or () if one.name.value == "from"]
    return groups[0] if groups else home


@pytest.fixture(scope="module")
def shared():
    """Each fragment of a `_fragments.graphql`, by its group and name."""
    return {
        (path.parent.name, fragment.name.value): fragment
        for path in ROOT.glob("lints/*/_fragments.graphql")
        for fragment in graphql.parse(path.read_text()).definitions
    }


def with_fragments(path, shared):
    """The definitions of a lint and the shared fragments that they use, each with its group."""
    definitions = [(path.parent.name, one) for one in graphql.parse(path.read_text()).definitions]
    defined = {one.name.value for _, one in definitions if isinstance(one, graphql.FragmentDefinitionNode)}
    for home, definition in definitions:
        for spread in spreads_in(definition):
            if spread.name.value not in defined:
                defined.add(spread.name.value)
                group = group_of(spread, home)
                definitions.append((group, shared[group, spread.name.value]))
    return definitions


@pytest.fixture(scope="module")
def lints(shared):
    paths = (path for path in ROOT.glob("lints/*/*.graphql") if path.stem != "_fragments")
    return {path: with_fragments(path, shared) for path in paths}


def test_the_schema_is_valid(schema):
    assert graphql.validate_schema(schema) == []


def test_a_wrong_field_is_caught(schema):
    assert graphql.validate(schema, graphql.parse("{ Repo { fil } }"), RULES)


@pytest.mark.parametrize("folder", sorted((ROOT / "lints").iterdir()), ids=lambda folder: folder.name)
def test_the_lints_are_valid(schema, lints, folder):
    problems = {}
    for path, definitions in lints.items():
        document = graphql.DocumentNode(definitions=tuple(one for _, one in definitions))
        if path.parent == folder and (errors := graphql.validate(schema, document, RULES)):
            problems[path.stem] = [error.message for error in errors]
    assert problems == {}


def test_every_shared_fragment_is_used(shared, lints):
    used = {id(one) for definitions in lints.values() for _, one in definitions}
    assert [name for name, fragment in shared.items() if id(fragment) not in used] == []


def test_the_adapters_give_only_the_values_of_their_enums(schema):
    shop = Project(ROOT / "fixtures/shop")
    seen, strays = set(), {}
    for owner in schema.type_map.values():
        fields = getattr(owner, "fields", {}) if not owner.name.startswith("__") else {}
        enums = {name: field.type for name, field in fields.items()}
        enums = {name: one for name, one in enums.items() if graphql.is_enum_type(graphql.get_nullable_type(one))}
        route = re.search(r"To reach it: (\{ Repo [^$\n]*)\n", shop.run("schema", owner.name).stdout) if enums else None
        for name, enum in enums.items() if route else ():
            values = graphql.get_named_type(enum).values
            texts = {word.lower() for word in values}
            texts |= {one.arguments[0].value.value for v in values.values() for one in v.ast_node.directives or ()}
            query = route[1].replace("{ ... }", f"{{ value: {name} @output }}")
            given = {row["value"] for row in shop.rows(query, "--distinct")} - {None}
            seen |= given
            if given - texts:
                strays[owner.name, name] = given - texts
    assert strays == {}
    assert len(seen) > 20
