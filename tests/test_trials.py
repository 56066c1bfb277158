from types import SimpleNamespace

from gengap.ui import repeat, trials


def test_frames_grow_to_the_whole_and_no_seed_is_used_twice(monkeypatch):
    monkeypatch.setattr(trials, "FIRST", -1)
    monkeypatch.setattr(trials, "LATER", -1)
    frames = [list(rows) for rows in repeat(lambda k, seed: k * seed, 10, trials=4, seed=1)]
    assert frames == [[40, 50], [40, 50, 60], [40, 50, 60, 70]]


def test_trials_are_reused_until_a_cell_is_run(monkeypatch):
    shell, calls = SimpleNamespace(execution_count=1), []
    monkeypatch.setattr(trials, "get_ipython", lambda: shell)

    def trial(seed):
        calls.append(seed)
        return seed

    for shell.execution_count in (1, 1, 2):
        assert list(list(repeat(trial, trials=2))[-1]) == [0, 1]
    assert calls == [0, 1, 0, 1]
