"""What must be true after any match, whatever the network did."""

from msgspec.structs import replace

from shared.engine.keys import first_key_after
from shared.engine.match import standing_after
from shared.engine.well import checksum
from shared.replay.format import Replay
from shared.replay.playback import verify
from shared.rulesets import BUILT_IN, load_rules
from tests.sim.network import Route
from tests.sim.world import World


def lively(name):
    """Return a rule set in which every clear attacks, so that garbage is always in the air."""
    rules = load_rules(name)
    return replace(rules, attack=replace(rules.attack, lines=(0, 1, 2, 3, 4)))


def check_agreement(world):
    """Assert one result, no key lost or invented, and a replay that gives the same wells."""
    ((match_id, (setup, tapes)),) = world.house.unsaved.items()
    standings = [
        standing_after(setup, [t.outcome for t in tapes[:n]]) for n in range(len(tapes) + 1)
    ]
    assert [standing.over for standing in standings] == [False] * len(tapes) + [True]
    verify(Replay(match_id, setup, tapes, 0))
    for seat, player in enumerate(setup.players):
        person = world.people[player.name]
        for number, tape in enumerate(tapes):
            end = first_key_after(tape.outcome.tick)
            assert list(tape.keys[seat]) == [key for key in person.pressed[number] if key < end]
    for person in world.people.values():
        view = person.play.view()
        assert view.standing == standings[-1], person.play.problem
        assert checksum(view.wells) == tapes[-1].checksum
        if person.play.token:
            assert verify(Replay(match_id, setup, view.tapes, 0)).checksum == tapes[-1].checksum
    return tapes


def troubled_match(seed):
    """Play a short match with stalls, cuts, restarts, frozen processes and drifting clocks."""
    world = World(seed, lively(BUILT_IN[seed % len(BUILT_IN)]), first_to=1 + (seed % 7 == 0))
    random = world.random
    for name in ("Ann", "Bob"):
        route = Route(random.randrange(400), random.randrange(60), random.choice((0, 0, 0.02)))
        drift = random.uniform(-0.002, 0.002)
        world.add(name, route, drift=drift, stamina_ms=random.randrange(2000, 9000))
    people = list(world.people.values())
    world.run(lambda: all(person.play.match for person in people))
    for _ in range(random.randrange(1, 6)):
        person = random.choice(people)
        ms = random.choice((200, 1000, 2500, 6000)) + random.randrange(500)
        trouble = random.choice(
            [
                (person.stall, "up", ms),
                (person.stall, "down", ms),
                (person.cut, ms, random.random() < 0.5, random.random() < 0.5),
                (person.crash, ms),
                (person.freeze, ms),
            ]
        )
        world.time.after(random.randrange(14_000), *trouble)
    world.finish()
    return world
