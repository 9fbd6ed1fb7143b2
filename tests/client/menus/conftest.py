"""The menus in the real window code, off screen."""

import pytest

from tests.client.window.conftest import stage, window

__all__ = ["stage", "window"]


@pytest.fixture
def user(stage, monkeypatch):
    """Someone at the main menu. Games that they start are noted, not run."""
    from client.screens.menus import terms
    from tests.client.menus.user import User

    user = User(stage)
    monkeypatch.setattr(terms, "start", lambda _shell, plan: user.started.append(plan))
    return user
