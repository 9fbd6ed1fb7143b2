"""A replay plays out as the match did, and one that asks for too much is stopped."""

from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shared.engine.keys import MAX_TICK, Action, pack_key
from shared.engine.round import Outcome, Round, Tape
from shared.engine.rules import Handling
from shared.engine.setup import Player
from shared.replay import playback
from shared.replay.format import Replay, ReplayError, decode_replay, encode_replay
from shared.replay.playback import verify
from shared.rulesets import BUILT_IN, load_rules
from tests.shared.replay.forgery import forged
from tests.shared.replay.games import MATCH_ID, duel, scripted, setup_of, tapped

KEYS = st.lists(
    st.tuples(st.integers(0, 1200), st.integers(0, 1), st.sampled_from(Action), st.booleans()),
    min_size=20,
    max_size=80,
)
MODES = st.sampled_from(["versus", "marathon", "sprint", "ultra", "practice"])


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_hot_seat_match_replays_to_the_live_checksum_every_time(rules):
    live = duel(rules)
    replay = decode_replay(encode_replay(live))
    assert any(tape.ready_ticks for tape in live.tapes)
    assert verify(replay).checksum == verify(replay).checksum == live.tapes[-1].checksum


@given(st.sampled_from(BUILT_IN), MODES, st.integers(0, 2**63 - 1), KEYS)
def test_any_keys_in_any_mode_replay_to_the_live_checksum(rules, mode, seed, keys):
    live = scripted(setup_of(rules, mode, seed, countdown_ms=500), keys)
    assert verify(decode_replay(encode_replay(live))).checksum == live.tapes[-1].checksum


def test_the_seconds_leave_out_the_countdown():
    assert verify(tapped(setup_of(), "left right")).seconds == 0.04


def test_a_match_with_rounds_still_to_play_is_a_replay():
    so_far = replace(duel("plain"), tapes=duel("plain").tapes[:1])
    assert not so_far.standing.over
    assert verify(decode_replay(encode_replay(so_far))).checksum == so_far.tapes[0].checksum


def test_garbage_that_was_delayed_by_lag_rises_when_it_did():
    source = duel("plain")
    live = Round(source.setup, 0)
    for lane, keys in zip(live.lanes, source.tapes[0].keys, strict=True):
        for key in keys:
            lane.add(key)
    while not live.outcome:
        live.advance(live.tick + 33, reached=(live.tick + 2000, live.tick + 700))
    assert live.tape().checksum != source.tapes[0].checksum
    lagged = decode_replay(encode_replay(replace(source, tapes=[live.tape()])))
    assert verify(lagged).checksum == live.tape().checksum


def test_a_replay_holds_its_own_rules_and_handling(tmp_path):
    rule_file = tmp_path / "modern.toml"
    rule_file.write_text("[well]\nwidth = 12\n")
    player = Player("Ann", Handling(das_ms=20, arr_ms=0))
    keys = [(3000, 0, Action.RIGHT, True), (30, 0, Action.HARD_DROP, True)]
    live = scripted(setup_of(str(rule_file), "sprint", players=(player,)), keys)
    file = encode_replay(live)
    rule_file.unlink()
    assert verify(decode_replay(file)).checksum == live.tapes[0].checksum
    with pytest.raises(ReplayError, match="altered"):
        verify(decode_replay(forged(live, ("setup", "players", 0, "handling", "das_ms"), 167)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("setup", "seed"), 99),
        (("rounds", 0, 0, 1, 0, 0), 9000),  # A key's tick.
        (("rounds", 0, 1), []),  # The ready ticks.
        (("rounds", 0, 2, 0), 5000),  # The last tick, early...
        (("rounds", 0, 2, 0), 900_000),  # ...and late.
        (("rounds", 0, 2, 2), None),  # The winner.
        (("rounds", 0, 3), "0" * 16),
    ],
)
def test_a_forgery_with_a_sound_header_does_not_play_out(path, value):
    with pytest.raises(ReplayError, match="altered: round 1"):
        verify(decode_replay(forged(duel("plain"), path, value)))


def endless(tmp_path, mode, keys=()):
    """Under these rules every piece falls at once and clears its own row, for ever."""
    (tmp_path / "endless.toml").write_text(
        "well = {width = 4, spawn_x = 0}\nmovement.lock_ms = 1\nlevels.fall_ms = [0]\n"
        "solo.marathon_lines = 0\n" + "".join(f"pieces.{name}.weight = 0\n" for name in "LJOZST")
    )
    return claimed(setup_of(load_rules(str(tmp_path / "endless.toml")), mode), keys)


def claimed(setup, keys):
    tape = Tape((array("I", keys),), [], Outcome(MAX_TICK, "time", None), "0" * 16)
    return decode_replay(encode_replay(Replay(MATCH_ID, setup, [tape], 0)))


def test_a_tiny_file_that_would_play_for_hours_with_no_keys_is_stopped(tmp_path):
    with pytest.raises(ReplayError, match="with 0 key events the limit is 2000 pieces"):
        verify(endless(tmp_path, "marathon"))


@pytest.mark.parametrize(
    ("mode", "limit"), [("marathon", "MAX_PIECES"), ("practice", "MAX_PRACTICE_PIECES")]
)
def test_more_keys_do_not_buy_pieces_without_end(tmp_path, monkeypatch, mode, limit):
    monkeypatch.setattr(playback, limit, 300)
    keys = [pack_key(3000 + tick, Action.HARD_DROP, tick % 2 == 0) for tick in range(5000)]
    with pytest.raises(ReplayError, match="the limit is 300 pieces"):
        verify(endless(tmp_path, mode, keys))


def test_a_flood_of_practice_garbage_is_stopped():
    keys = [pack_key(1 + n // 1000, Action.GARBAGE, True) for n in range(50_000)]
    stretches = playback.play_through(claimed(setup_of(mode="practice"), keys))
    round_ = next(stretches).round
    with pytest.raises(ReplayError, match="over 500 attacks"):
        list(stretches)
    assert len(round_.wells[0].incoming) == 1000


def test_rounds_that_add_up_to_over_twelve_hours_are_refused():
    tapes = [Tape(([], []), [], Outcome(3_600_000, "top_out", n % 2), "0" * 16) for n in range(13)]
    with pytest.raises(ReplayError, match="limit is 12 hours"):
        verify(Replay(MATCH_ID, setup_of(first_to=20), tapes, 0))
