"""A small outside bot that lays pieces flat on the middle of the stack, or else misbehaves."""

import json
import sys
import time


def say(**message):
    print(json.dumps(message), flush=True)


def suggest(piece, y):
    location = {"type": piece, "orientation": "north", "x": 4, "y": y}
    say(type="suggestion", moves=[{"location": location, "spin": "none"}])


def answer(habit, queue, asked):
    if habit == "crash":
        sys.exit("out of \x1b[31mcheese")
    elif habit == "hang":
        time.sleep(60)
    elif habit == "flood":
        for _ in range(100_000):
            say(type="chatter")
    elif habit == "ramble":
        print("x" * 1_000_000, end="", flush=True)
    elif habit == "junk":
        print("thinking...", flush=True)
    elif habit == "float":
        suggest(queue[0], 9)
    elif habit == "empty" or (habit == "slow_start" and asked < 3):
        say(type="suggestion", moves=[])
    else:
        moves = [{"type": queue[0], "orientation": "north", "x": 4, "y": y} for y in range(20)]
        say(type="suggestion", moves=[{"location": place, "spin": "none"} for place in moves])


def main(habit):
    say(type="info", name="stand-in", version="1", author="tests", features=[])
    queue, asked = [], 0
    for message in map(json.loads, sys.stdin):
        match message["type"]:
            case "rules" if habit == "refuse":
                say(type="error", reason="unsupported_rules")
            case "rules":
                say(type="ready")
            case "start":
                queue, asked = message["queue"], 0
                if habit == "bag" and len({*queue, *message["randomizer"]["bag_state"]}) != 7:
                    sys.exit("a wrong bag")
            case "new_piece":
                queue.append(message["piece"])
            case "play":
                del queue[0]
            case "suggest":
                answer(habit, queue, asked)
                asked += 1
            case "quit":
                return


if __name__ == "__main__":
    main(sys.argv[1])
