import asyncio
import json

import pytest

from tools import build

pytestmark = pytest.mark.slow
REPORT = """
import json, os, gengap.linear, ipykernel, threadpoolctl
threads = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
print(json.dumps([list(threads), list(ipykernel.get_connection_info(unpack=True))]))
"""


def test_a_learner_logs_in_to_their_own_copy_with_one_thread_and_others_are_refused(tmp_path):
    pytest.importorskip("jupyterhub")
    from tools.hub import Learner, hub

    async def ask(learner):
        await learner.start_kernel()
        return json.loads("".join(m["content"].get("text", "") for m in await learner.run(REPORT)))

    with hub(tmp_path, ["first", "second"]) as running:
        first, second, outsider = (Learner(running, n) for n in ("first", "second", "outsider"))
        assert not outsider.log_in(running.password)
        assert not first.log_in("a wrong password")
        assert first.log_in(running.password)
        assert second.log_in(running.password)
        assert len(first.api("GET", "contents/gengap-course")["content"]) == len(build.SOURCES)
        for other in (outsider, second):
            reply = other.web.get(f"{first.home}/api/contents", allow_redirects=False)
            assert reply.status_code == 403
        threads, connection = asyncio.run(ask(first))
    assert threads == [1]
    assert "curve_secretkey" in connection
