"""What the records keep, what sets a best, and what a fault on disk is told."""

import itertools
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from client.storage import records
from client.storage.records import RecordsError, keep
from client.storage.replays import replay_names
from shared.engine.setup import Player, Position
from shared.replay.format import read_replay
from shared.rulesets import load_rules
from tests.shared.replay.games import duel, played, setup_of, tapped
from tests.shared.replay.test_golden import GOLDEN

MODERN = load_rules("modern")
_IDS = itertools.count()


def new_id():
    return f"{next(_IDS):016x}"


def marathon(drops=3, extra="", **more):
    return tapped(setup_of(mode="marathon", **more), "hard_drop " * drops + extra, new_id())


def sprint(keys_a_second):
    rules = replace(MODERN, solo=replace(MODERN.solo, sprint_lines=2))
    return played(setup_of(rules, "sprint"), 60, keys_a_second, new_id())


def match(**more):
    return played(setup_of("plain", first_to=1, **more), 600, 25, new_id())


def keep_solo(folder, replay):
    return [notice.text for notice in keep(folder, replay, (0,), "solo")]


def games(folder):
    return records.history(folder, 0, 100)


def test_only_a_faster_sprint_is_a_new_best_and_it_comes_with_its_replay(tmp_path):
    slow, fast, middling = sprint(20), sprint(80), sprint(40)
    again = replace(fast, match_id=new_id(), played_at=fast.played_at + 1)
    notices = [keep_solo(tmp_path, replay) for replay in (slow, fast, middling, again)]
    assert [len(told) for told in notices] == [1, 1, 0, 0]
    assert notices[1] == [f"New personal best: 0:{fast.played_ms / 1000:06.3f}"]
    (best,) = records.bests(tmp_path)
    assert read_replay(tmp_path / "replays" / best.file) == fast
    assert records.progress(tmp_path, best) == [-r.played_ms for r in (slow, fast, middling, fast)]


def test_each_mode_and_rule_set_has_its_own_best(tmp_path):
    ultra = tapped(setup_of(mode="ultra"), "hard_drop", new_id())
    for replay in (marathon(4), marathon(2, rules="league"), ultra):
        assert len(keep_solo(tmp_path, replay)) == 1
    assert keep_solo(tmp_path, marathon(3)) == []
    held = [(game.mode, game.rules) for game in records.bests(tmp_path)]
    assert held == [("marathon", "league"), ("marathon", "modern"), ("ultra", "modern")]


def test_a_rule_file_that_borrows_a_name_does_not_borrow_its_records(tmp_path):
    keep_solo(tmp_path, marathon(rules=replace(MODERN, score=replace(MODERN.score, hard_drop=99))))
    assert len(keep_solo(tmp_path, marathon())) == 1
    assert [game.rules for game in records.bests(tmp_path)] == ["modern", "modern"]


def test_new_colours_keep_the_old_records(tmp_path):
    recoloured = replace(MODERN, look=replace(MODERN.look, well="#123456"))
    keep_solo(tmp_path, marathon())
    assert keep_solo(tmp_path, marathon(rules=recoloured)) == []


@pytest.mark.parametrize(
    "replay",
    [
        marathon(extra="level_up level_down"),
        marathon(players=(Player("CPU", bot=True),)),
        marathon(positions=(Position(),)),
        tapped(setup_of(mode="practice"), "hard_drop"),
        tapped(setup_of(mode="sprint"), "hard_drop"),
    ],
    ids=["assisted", "bot", "from a position", "practice", "unfinished sprint"],
)
def test_some_games_are_in_the_history_but_set_no_best(tmp_path, replay):
    assert keep_solo(tmp_path, replay) == []
    assert (len(games(tmp_path)), records.bests(tmp_path)) == (1, [])


def test_a_match_is_one_entry_that_grows_round_by_round(tmp_path):
    whole = duel("plain")
    for rounds in (1, 2, 1, 3, 3):
        keep(tmp_path / "by round", replace(whole, tapes=whole.tapes[:rounds]), (1,), "online")
    keep(tmp_path / "at once", whole, (1,), "online")
    (game,) = games(tmp_path / "by round")
    assert [game] == games(tmp_path / "at once")
    assert (game.player, game.opponent, game.result) == ("Bob", "Ann", "win")
    assert (game.won, game.lost) == (2, 1)


def test_an_unfinished_match_is_in_no_score(tmp_path):
    keep(tmp_path, replace(duel(), tapes=duel().tapes[:1]), (1,), "online")
    assert games(tmp_path)[0].result == "unfinished"
    assert records.rivalries(tmp_path) == records.bests(tmp_path) == []


def test_the_score_against_each_opponent(tmp_path):
    hostile = "'); DROP TABLE games; --"
    first = match(names=("Ann", hostile))
    winner = first.standing.winner
    notices = keep(tmp_path, first, (winner,), "cpu")
    keep(tmp_path, replace(first, match_id=new_id()), (winner,), "online")
    (rivalry,) = records.rivalries(tmp_path)
    assert {rivalry.player, rivalry.opponent} == {"Ann", hostile}
    assert rivalry[2:7] == (2, 0, 0, 2, 0)
    apm = 60_000 * games(tmp_path)[0].attack / first.played_ms
    assert notices == [(f"New personal best: {apm:.1f} APM", False)]


def test_two_clients_in_one_folder_each_enter_their_side_of_one_file(tmp_path):
    replay = match()
    jobs = [(replay, (seat,), "online") for seat in (0, 1)]
    jobs += [(marathon(drops), (0,), "solo") for drops in range(1, 5)]
    with ThreadPoolExecutor(len(jobs)) as pool:
        notices = list(itertools.chain(*pool.map(lambda job: keep(tmp_path, *job), jobs)))
    assert not any(notice.is_fault for notice in notices)
    assert (records.count_games(tmp_path), len(replay_names(tmp_path / "replays"))) == (6, 5)
    assert sorted(rivalry[2:4] for rivalry in records.rivalries(tmp_path)) == [(0, 1), (1, 0)]


def test_a_spectator_keeps_the_replay_but_enters_nothing(tmp_path):
    assert keep(tmp_path, duel(), (), "online") == []
    assert (len(replay_names(tmp_path / "replays")), games(tmp_path)) == (1, [])


def test_a_failed_save_is_told_and_the_result_still_counts(tmp_path):
    (tmp_path / "replays").write_text("in the way")
    failure, best = keep_solo(tmp_path, marathon())
    assert failure.startswith(f"The replay was not saved in {tmp_path / 'replays'}: ")
    assert best.startswith("New personal best")


def test_a_damaged_records_file_is_named_and_left_alone(tmp_path):
    path = tmp_path / records.FILE_NAME
    path.write_bytes(b"junk" * 500)
    (notice,) = keep_solo(tmp_path, marathon())
    assert f"{path}: file is not a database" in notice
    assert path.read_bytes() == b"junk" * 500
    assert len(replay_names(tmp_path / "replays")) == 1


def test_records_from_a_newer_game_are_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / records.FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 2")
    assert "newer game" in keep_solo(tmp_path, marathon())[0]
    with pytest.raises(RecordsError, match="newer game"):
        records.bests(tmp_path)


def test_records_of_the_first_format_still_hold(tmp_path):
    shutil.copy(
        Path(__file__).with_name("first_format_records.sqlite3"), tmp_path / records.FILE_NAME
    )
    (best,) = records.bests(tmp_path)
    assert (best.player, best.mode, best.achievement) == ("安", "sprint", "0:35.262")
    assert records.progress(tmp_path, best) == [-61_331, -35_262]
    assert records.rivalries(tmp_path) == [("Bob", "Ann", 1, 0, 0, 2, 1, 1_800_000_100)]
    equal_run = replace(read_replay(GOLDEN / "sprint.replay"), match_id=new_id())
    assert keep_solo(tmp_path, equal_run) == []
    assert (records.count_games(tmp_path), records.bests(tmp_path)) == (4, [best])
