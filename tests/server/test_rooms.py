"""Named rooms, terms, spectators, tokens and the list of matches."""

from shared.engine.keys import Action
from shared.engine.well import checksum
from shared.protocol import limits
from shared.protocol import messages as say
from shared.protocol.address import private_room_code, room_code
from tests.players import taps_for


async def test_friends_meet_by_a_code_in_any_letter_case(venue):
    ann = await venue.join(room="Straße 9")
    stranger = await venue.join()
    bob = await venue.join(room=" STRASSE  9")
    assert ann.room.code == bob.room.code != stranger.room.code


async def test_the_first_to_arrive_picks_the_terms(venue):
    ann = await venue.join(room="x", rules="arcade", first_to=5)
    bob = await venue.join(room="x", rules="plain", first_to=1, handicap_percent=50)
    bob.send(say.ChangeTerms(rules="stages"))
    await venue.start(ann, bob)
    setup = ann.mirror.setup
    assert (setup.rules.name, setup.rules.well.width, setup.first_to) == ("arcade", 12, 5)
    assert [player.handicap_percent for player in setup.players] == [100, 50]


async def test_rules_that_the_server_lacks_are_refused_by_name(venue):
    wire = await venue.knock(rules="chess")
    assert "no rules chess; it has modern, league" in await wire.last_word()
    assert (await venue.join()).room.seats[1] is None


async def test_after_a_change_of_terms_both_must_be_ready_again(venue):
    ann, bob = await venue.join(), await venue.join()
    bob.ready()
    await bob.settle()
    ann.send(say.ChangeTerms("league", 3, 70))
    await ann.settle()
    bob.ready()  # To the terms as he last saw them.
    ann.ready()
    await bob.settle()
    await ann.settle()
    assert [seat.ready for seat in ann.room.seats] == [True, False]
    assert (bob.room.rules, bob.room.first_to) == ("league", 3)
    assert bob.room.seats[0].handicap_percent == 70


async def test_a_handicap_scales_only_its_owners_attack(venue):
    attacks = []
    for percent in (100, 50):
        ann = await venue.join(room=str(percent), handicap_percent=percent)
        bob = await venue.join(room=str(percent))
        await venue.start(ann, bob)
        for _ in range(30):
            await venue.play({ann: taps_for(ann.well), bob: []})
        attacks.append(ann.well.attack)
    assert attacks[1] == attacks[0] // 2 > 0


async def test_a_third_arrival_watches_from_mid_round_and_cannot_act(venue):
    ann, bob = await venue.match(room="x")
    await venue.play({ann: [Action.HARD_DROP], bob: [Action.LEFT]})
    cat = await venue.join(room="x")
    await venue.play({ann: [Action.HARD_DROP], bob: [Action.HARD_DROP]})
    await cat.settle()
    assert cat.welcome.seat is None
    assert cat.mirror.wells == ann.mirror.wells
    cat.report(100, [Action.HARD_DROP])
    assert await cat.last_word() == "spectators can only watch"
    await venue.play({ann: [], bob: []})
    assert [well.pieces for well in ann.mirror.wells] == [2, 1]
    assert ann.count(say.Paused) == 0


async def test_only_public_matches_are_listed_and_can_be_watched_by_their_code(venue):
    code = private_room_code()
    assert room_code(code.lower()) == code != private_room_code()
    await venue.match(room=code)
    await venue.match()
    (listed,) = (await (await venue.knock("list")).expect(say.Listing)).matches
    assert (listed.names, listed.rules) == (("Ann", "Bob"), "modern")
    for room in (listed.code, ""):
        assert (await venue.join("watch", room=room)).room.code == listed.code
    assert "nobody is in" in await (await venue.knock("watch", room="empty")).last_word()


async def test_two_players_left_alone_in_public_are_paired(venue):
    ann, bob = await venue.match()
    cat = await venue.join(name="Cat")
    bob.send(say.Leave())
    await ann.expect(say.Welcome)
    await venue.start(cat, ann)
    assert [player.name for player in ann.mirror.setup.players] == ["Cat", "Ann"]


async def test_a_player_who_was_moved_while_cut_off_still_learns_the_result(venue):
    ann, bob = await venue.match()
    cat = await venue.join(name="Cat")
    bob.send(say.Leave())
    await cat.expect(say.Room)
    again = await venue.knock("rejoin", tokens=(ann.welcome.token,))
    assert (await again.expect(say.MatchStart)).seat == 0
    assert (await again.expect(say.RoundOver)).outcome.winner == 0
    assert again.welcome.seat == 1


async def test_an_idle_window_makes_way_only_if_someone_else_is_waiting(venue):
    idle, ann = await venue.join(), await venue.join(name="Ann")
    ann.ready()
    await ann.settle()
    venue.now += limits.DAWDLE_MS
    for wire in (idle, ann):
        await wire.settle()
    venue.skip(1)
    await idle.settle()
    bob = await venue.join(name="Bob")
    venue.skip(1)
    assert "not ready" in await idle.last_word()
    await venue.start(bob, ann)
    assert [player.name for player in ann.mirror.setup.players] == ["Bob", "Ann"]


async def test_a_spectator_who_comes_after_the_match_sees_its_result(venue):
    ann, bob = await venue.match(room="x")
    await venue.top_out(ann, bob)
    late = await venue.join("watch", room="x")
    assert (await late.expect(say.RoundOver)).outcome.winner == 1


async def test_a_returning_player_gets_back_the_keys_that_were_accepted(venue):
    ann, bob = await venue.match()
    ann.report(300, [Action.HARD_DROP])
    await ann.settle()
    ann.writer.transport.abort()
    assert (await bob.expect(say.Paused)).missing == (0,)
    again = await venue.knock("play", tokens=(b"stale", ann.welcome.token))
    start = await again.expect(say.RoundStart)
    assert (again.welcome.seat, start.reported, len(start.unconfirmed)) == (0, 3300, 2)
    assert checksum(again.mirror.wells) == checksum(bob.mirror.wells)


async def test_a_stored_token_claims_only_a_seat_that_is_disconnected(venue):
    ann, bob = await venue.match()
    twin = await venue.join("play", tokens=(ann.welcome.token,))
    assert twin.room.code != ann.room.code
    await venue.play({ann: [], bob: []})
    assert ann.count(say.Paused) == 0


async def test_a_live_token_replaces_a_link_that_the_server_still_believes_in(venue):
    ann, _ = await venue.match()
    again = await venue.join("rejoin", tokens=(ann.welcome.token,))
    assert again.welcome.seat == 0
    while message := await ann.next():
        assert not isinstance(message, say.Bye)


async def test_a_made_up_token_claims_nothing(venue):
    await venue.match()
    assert "no longer held" in await (await venue.knock("rejoin", tokens=(b"",))).last_word()


async def test_nobody_is_paired_with_a_player_who_has_vanished(venue):
    ghost = await venue.join()
    ghost.writer.transport.abort()
    await (await venue.knock("list")).expect(say.Listing)
    assert (await venue.join()).room.seats[1] is None


async def test_a_room_with_no_match_closes_in_the_end(venue):
    ann = await venue.join()
    venue.now += limits.IDLE_MS
    await ann.settle()
    venue.skip(1)
    assert "no match was played" in await ann.last_word()


async def test_a_bug_in_one_room_ends_that_room_only(venue, monkeypatch, caplog):
    ann, bob = await venue.match()
    with monkeypatch.context() as patch:
        patch.setattr("server.lockstep.Lockstep.step", lambda *_: 1 / 0)
        cat, dan = await venue.join(), await venue.join()
        for wire in (cat, dan):
            wire.ready()
        for wire in (cat, dan):
            await wire.expect(say.Running)
            wire.report(33)
        assert "a bug in the server" in await cat.last_word()
    assert "ZeroDivisionError" in caplog.text
    await venue.top_out(ann, bob)
    assert bob.mirror.standing.winner == 1
