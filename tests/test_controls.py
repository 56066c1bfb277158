import asyncio

import pytest

from gengap.ui import Choice, Slider


def test_positions():
    assert Slider("whole", 2, 8, start=4, step=2).positions == [2, 4, 6, 8]
    assert Slider("real", 0, 0.3, start=0, step=0.1).positions == [0, 0.1, 0.2, 0.3]
    assert Slider("log", 0.1, 10, start=1, step=0.5, log=True).positions == [0.1, 0.32, 1, 3.2, 10]


@pytest.mark.parametrize("log", [False, True])
def test_typing_moves_the_slider_to_the_nearest_position(log):
    control = Slider("size", 10, 100, start=10, step=0.5 if log else 10, log=log)
    seen = []
    box, read, _ = control.build(lambda: seen.append(read()))
    _, field = box.children
    field.value = 33
    assert seen == [field.value] == [32 if log else 30]


@pytest.mark.parametrize(
    "wrong",
    [{"start": 9}, {"start": 1, "log": True}, {"start": 1, "step": 2}, {"start": 0, "step": 0}],
)
def test_an_impossible_slider_is_named(wrong):
    with pytest.raises(ValueError, match="Slider 'size'"):
        Slider("size", 0, 4, **wrong)


def test_play_starts_again_from_the_end_and_steps_to_it():
    seen = []
    box, read, _ = Slider("time", 1, 3, start=3, play=True).build(lambda: seen.append(read()))

    async def press(button):
        button.value = True
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        return button.value

    assert not asyncio.run(press(box.children[-1]))
    assert seen == [1, 2, 3]


def test_a_choice_needs_options():
    with pytest.raises(ValueError, match="Choice 'data'"):
        Choice("data", "only")
