"""The real loading code, against a server on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from gengap import datasets
from gengap.datasets import survey
from gengap.reservoir import reservoir


@pytest.fixture
def served(monkeypatch, tmp_path):
    """The replies still to be given, each as its bytes and the length that it claims."""
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, length = replies.pop(0)
            self.send_response(200)
            self.send_header("Content-Length", length)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setattr(survey, "URL", f"http://127.0.0.1:{server.server_port}/lakes.csv")
        monkeypatch.setattr(survey.pooch, "os_cache", lambda _: tmp_path)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("GENGAP_LAKES", raising=False)
        survey._read.cache_clear()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield replies
        server.shutdown()


def test_a_cut_off_download_leaves_nothing_and_a_whole_one_is_fetched_once(
    served, shared, tmp_path
):
    whole = next(shared.glob("lakes/*.csv")).read_bytes()
    served += [(whole[:5000], len(whole)), (whole, len(whole))]
    with pytest.raises(ConnectionError, match="it failed"):
        datasets.lakes()
    assert not list(tmp_path.iterdir())
    for _ in range(2):  # The server has no third reply.
        lakes = datasets.lakes()
        survey._read.cache_clear()
        assert lakes.X.shape == (1086, 7)
        assert (lakes.y.mean(), lakes.y.var()) == pytest.approx((0.96224, 0.43203), abs=1e-5)


def test_a_wrong_file_is_refused_from_the_server_and_from_a_path(served, tmp_path):
    served.append((b"<html>Log in</html>", 19))
    with pytest.raises(ConnectionError, match="another file came"):
        datasets.lakes()
    assert not list(tmp_path.iterdir())
    (path := tmp_path / "mine.csv").write_text("CHLA\n1\n")
    with pytest.raises(ValueError, match=r"mine\.csv is not the survey's file"):
        datasets.lakes(path)


def test_the_reservoir_remembers_for_days_and_not_for_months():
    def memory(spacing):
        conductivity = reservoir(20_000, spacing).X[:, 5]
        return np.corrcoef(conductivity[1:], conductivity[:-1])[0, 1]

    assert [memory(days) for days in (2, 20, 200)] == pytest.approx(
        np.exp([-0.1, -1, -10]), abs=0.03
    )
    assert reservoir(70).y[:30] == pytest.approx(reservoir(30).y)
