"""Rule files: what they may say, how mistakes are named, and that the wire is as strict."""

import re
from pathlib import Path

import msgspec
import msgspec.inspect as kinds
import pytest
import tomlkit
from hypothesis import example, given, settings
from hypothesis import strategies as st

from shared.datafile import MAX_FILE_BYTES, DataError, allowed
from shared.engine.rules import Rules
from shared.engine.setup import Position, Setup
from shared.rulesets import BUILT_IN, load_rules
from shared.text import printable
from tests.shared.engine.table import setup_of, solo

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
WIDE = """\
base = "league"

[well]
width = 12

[dealing]
randomizer = "independent"

[kicks.long]
"0>2" = [[0, 2]]
"""
# A real name for each table whose keys are the writer's own.
NAMES = {"pieces": ["T"], "kicks": ["long", "0>R"]}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")

    def read(content, name="mine.toml"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_rules(str(folder / name))

    return read


def keys_of(kind, path=()):
    """Yield the path and type of each value in a rule file."""
    if isinstance(kind, kinds.StructType):
        for field in kind.fields:
            yield from keys_of(field.type, (*path, field.name))
    elif isinstance(kind, kinds.DictType):
        yield from keys_of(kind.value_type, (*path, NAMES[path[0]][len(path) - 1]))
    else:
        yield path, kind


KEYS = dict(keys_of(kinds.type_info(Rules)))


def file_setting(path, value):
    for name in reversed(path):
        value = {name: value}
    return tomlkit.dumps(value)


def over_the_wire(path, value):
    table = setup = msgspec.to_builtins(setup_of())
    for name in ("rules", *path[:-1]):
        table = table[name]
    table[path[-1]] = value
    return msgspec.msgpack.decode(msgspec.msgpack.encode(setup), type=Setup)


def test_a_file_starts_from_a_built_in_set_and_changes_a_few_values(read):
    rules, league = read(WIDE), load_rules("league")
    assert (rules.name, rules.well.width, rules.well.height) == ("mine", 12, 40)
    assert rules.kicks["long"] == league.kicks["long"] | {"0>2": ((0, 2),)}
    assert rules.attack == league.attack
    assert solo(pieces="O", rules=rules).play("wall_right").x == 10


def test_an_empty_file_is_modern(read):
    assert msgspec.structs.replace(read(""), name="modern") == load_rules("Modern")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + WIDE.replace("\n", "\r\n"),
        WIDE.rstrip(),
        WIDE.replace("\n", "  \t# größer\n\n").replace(" = ", "="),
        WIDE.replace("league", "League").replace("independent", "INDEPENDENT"),
    ],
    ids=["notepad", "no last newline", "comments", "capitals"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == read(WIDE)


def test_a_name_may_have_its_accents_as_macos_spells_them(read):
    assert read('name = "e\u0301te\u0301"').name == read("", "e\u0301te\u0301.toml").name == "été"


def test_sets_that_differ_only_in_the_order_of_their_pieces_are_kept_apart(read):
    for order in ("AB", "BA"):
        rules = read("".join(f'pieces.{name}.turns = ["X", "X", "X", "X"]\n' for name in order))
        assert solo(pieces="A", rules=rules).piece == "A"


def test_changed_rules_cannot_pass_for_a_built_in_set(read):
    assert read(WIDE, "modern.toml").name == "custom modern"
    assert read('name = "Plain"').name == "custom Plain"
    assert read('base = "plain"', "plain.toml") == load_rules("plain")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("well.width = 99", "well.width is 99, but must be a whole number from 4 to 24"),
        ('well.width = "12"', 'well.width is "12", but must be a whole number'),
        ("well.widht = 12", "well.widht is not a key; try width"),
        ("width = 12", "width is not a key; try name, well, "),
        ("well = true", "well is true, but must be a table"),
        ("well.visible = 41", "well: visible is 41, but must be at most the height"),
        ("well.width = 5", "well.spawn_x may be at most 1"),
        ("dealing.hold = 1", "dealing.hold is 1, but must be true or false"),
        ('dealing.randomizer = "nes"', 'must be one of "bag", "independent"'),
        ('look.well = "red"', 'look.well is "red", but must be a colour like "#20c0ff"'),
        ("attack.lines = [0, 1, 200]", "attack.lines, item 3 is 200, but must be a whole number"),
        ("attack.lines = []", "attack.lines is [], but must be a list of 1 to 32 items"),
        ('kicks.long."0>X" = []', 'a key of kicks.long is "0>X", but must be one of'),
        ('pieces.T.kicks = "srs"', "pieces.T.kicks is srs, but must be one of none, square, long"),
        ("pieces.P.weight = 1", "pieces.P: Object missing required field `turns`"),
        ("levels = { first = 5, last = 2 }", "levels: last is 2, but must be at least first"),
        ("\n".join(f"pieces.{name}.weight = 0" for name in "IJLOSTZ"), "at least one weight"),
        ('base = "nes"', 'base is "nes", but must be one of modern, league, plain, arcade, stages'),
        ("\n[well\n", "line 2"),
        (WIDE.encode("utf-16"), "save it again as UTF-8"),
        ("#" * (MAX_FILE_BYTES + 1), "over the limit"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_names_the_file_the_key_and_what_is_allowed(read, text, message):
    with pytest.raises(DataError, match=rf"mine\.toml: .*{re.escape(message)}"):
        read(text)


@pytest.mark.parametrize(
    ("name", "message"), [("modren", "use modern, league"), ("gone.toml", r"gone\.toml: No such")]
)
def test_an_unknown_set_or_a_missing_file_is_named(name, message):
    with pytest.raises(DataError, match=message):
        load_rules(name)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_setup_crosses_the_wire_with_its_pieces_in_order(name):
    setup = setup_of(name, "versus")
    received = msgspec.msgpack.decode(msgspec.msgpack.encode(setup), type=Setup)
    assert (received, list(received.rules.pieces)) == (setup, list("ILJOZST"))


@pytest.mark.parametrize("path", KEYS, ids=".".join)
def test_a_value_out_of_range_is_refused_from_a_file_and_from_the_wire_alike(read, path):
    match KEYS[path]:
        case kinds.IntType(ge=low, le=high):
            values = [low - 1, high + 1]
        case kinds.VarTupleType():
            values = [[-9], [0] * 101]
        case _:
            values = ["\n"]
    for value in values:
        with pytest.raises(DataError, match=re.escape(".".join(path))):
            read(file_setting(path, value))
        with pytest.raises(msgspec.ValidationError):
            over_the_wire(path, value)


@pytest.mark.parametrize(
    "start",
    [
        Position(rows=("1",)),
        Position(rows=("1" * 10,) * 41),
        Position(queue=(64 + 28,)),
        Position(queue=(1,)),
        Position(held=15 * 64),
    ],
)
def test_a_position_that_does_not_fit_the_rules_is_refused(start):
    with pytest.raises(ValueError, match="the position"):
        setup_of(positions=(start,))


any_value = st.recursive(
    st.integers(-5, 70) | st.integers() | st.booleans() | st.floats() | st.dates() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)
any_key = st.sampled_from(sorted({path[:n] for path in KEYS for n in (1, 2, 3)} | {("base",)}))


@settings(max_examples=200)
@given(st.builds(file_setting, any_key, any_value) | st.binary())
@example('"\\u001b[2J" = 1')
@example("well.width = 0x" + "f" * 5000)
@example("base" + ".a" * 3000 + " = 1")
def test_any_file_gives_rules_that_play_or_one_harmless_line(read, content):
    try:
        rules = read(content)
    except DataError as error:
        message = str(error)
    else:
        assert solo(rules=rules).play("cw left hard_drop").well.pieces == 1
        return
    assert "mine.toml: " in message
    assert message == printable(message)


def test_the_manual_lists_every_key_with_its_range():
    listed = dict(re.findall(r"^\| `([\w.>]+)` \| ([^|]+) \|[^|]+\|$", MANUAL, re.MULTILINE))
    ramp = {path[-1]: kind for path, kind in KEYS.items() if path[:2] == ("versus", "level")}
    plain = {".".join(p): kind for p, kind in KEYS.items() if p[0] != "versus" or len(p) == 2}
    for key, kind in (plain | ramp).items():
        assert listed.pop(key) == allowed(kind).replace("a whole number from ", ""), key
    assert listed == {
        "base": "a built-in set",
        **{".".join(path[:2]): "a ramp" for path in KEYS if path[0] == "versus" and path[2:]},
    }


def test_the_manuals_examples_are_valid(read):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert [read(text).name for text in examples] == ["wide league", "mine"]
