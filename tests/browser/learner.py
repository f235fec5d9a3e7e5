"""Taking the lesson."""

from playwright.sync_api import expect

from omba.coach.lesson import LESSON


def play(player, move):
    player.move(move.origin is not None and str(move.origin), str(move.end))


def take_step(player, step, look=lambda: None):
    """Do what Pip asks, up to the button that leads on, and `look` at the screen on the way."""
    words = player.words
    expect(player.page.get_by_role("heading", level=1)).to_contain_text(f": {LESSON.index(step) + 1} ")
    look()
    if step.name in {"enter", "out"}:
        player.press(words["table.rollDie"])
        look()
    if step.name == "faces":
        player.press(player.page.locator(".lesson-faces button").nth(1))
    elif step.name == "out":
        player.press(words["lesson.next"])
        expect(player.page.locator(".bubble")).to_have_text(words["lesson.won"])
    else:
        play(player, step.answers[0])
    expect(player.main).to_be_enabled()
    look()


def take_lesson(player, look=lambda: None):
    for step in LESSON[:-1]:
        take_step(player, step, look)
        player.press(player.words["lesson.next"])
    take_step(player, LESSON[-1], look)
