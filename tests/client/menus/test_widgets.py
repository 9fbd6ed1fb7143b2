import pytest


@pytest.fixture
def long_list(user):
    from client.screens.widgets.list_view import ListView
    from client.screens.widgets.page import Page

    def draw_row(canvas, rect, index):
        canvas.text(f"row {index}", rect.x, rect.center_y)

    view = ListView(10_000, draw_row, user.started.append)
    user.shell.push(Page(user.shell, "List", view))
    user.stage.wait(0)
    return view


def rows_drawn(user):
    return [int(text[4:]) for text in user.stage.written if text.startswith("row ")]


def test_a_long_list_draws_only_the_rows_in_view(user, long_list):
    user.tap("END UP ENTER")
    assert rows_drawn(user) == list(range(9989, 10_000))
    assert user.started == [9998]


def test_a_long_list_follows_the_wheel_and_its_bar(user, long_list):
    rect = long_list.rect
    for _ in range(4):
        user.point("on_mouse_scroll", rect.center_x, rect.center_y, 0, -0.5)
    user.click_at(rect.center_x, rect.y + 5)
    assert user.started == [6]
    user.click_at(rect.right + 10, rect.center_y)
    assert 4800 < rows_drawn(user)[0] < 5200


def test_a_held_key_repeats_ever_faster_until_it_is_let_go(user, long_list):
    user.stage.hold("DOWN")
    user.stage.wait(300, 20)
    assert long_list.index == 1
    user.stage.wait(500, 20)
    early = long_list.index
    user.stage.wait(500, 20)
    user.stage.release("DOWN")
    late = long_list.index
    user.stage.wait(500)
    assert 1 < early < late - early
    assert long_list.index == late


def test_a_form_scrolls_to_keep_the_focus_in_view(user):
    user.click("Settings", "Controls")
    user.tap("LEFT LEFT LEFT")
    assert not user.says("Pick piece 7")
    user.tap("UP")
    assert user.says("Pick piece 7")
    assert not user.says("Restart")


def test_text_is_edited_at_the_caret_and_stops_at_its_limit(user):
    user.click("Settings", "Your name")
    user.type("abcd")
    user.edit("LEFT LEFT BACKSPACE DELETE")
    user.type("x")
    assert user.find("Your name").value == "axd"
    user.clipboard = "y\n" * 1_000_000
    user.edit("PASTE")
    assert user.find("Your name").value == "ax" + "y " * 10 + "yd"


def test_moving_the_mouse_moves_the_focus_except_while_typing(user):
    rect = user.find("Solo").rect
    user.point("on_mouse_motion", rect.center_x, rect.center_y, 0, 0)
    assert (user.focus, user.stage.heard) == ("Solo", ["menu_move"])
    user.tap("_2")
    rect = user.find("Watch").rect
    user.point("on_mouse_motion", rect.center_x, rect.center_y, 0, 0)
    assert user.focus == "Address"


@pytest.mark.parametrize(
    "path",
    [
        *("Host a game", "Join a game", "Hot-seat", "Versus CPU", "Solo", "Replays", "Records"),
        *("Settings", "Settings/Controls", "Settings/Handling", "Help"),
    ],
)
def test_every_page_opens_stands_still_and_closes(user, path):
    steps = path.split("/")
    user.click(*steps)
    assert len(user.shell.screens) == 1 + len(steps)
    assert user.screen.update(user.stage.now_ms) is None
    user.tap("ESCAPE " * len(steps))
    assert (user.focus, user.screen.update(user.stage.now_ms)) == (steps[0], None)


def test_esc_on_the_main_menu_asks_before_quitting(user):
    quits = []
    user.shell.quit = lambda: quits.append(True)
    user.tap("ESCAPE ENTER")
    assert quits == []
    user.tap("ESCAPE RIGHT ENTER")
    assert quits == [True]
