import threading
import time
from functools import partial

import pytest

from solver.support.thread_pool import side_by_side


def test_jobs_run_at_the_same_time_and_come_back_in_order():
    meeting = threading.Barrier(3, timeout=30)

    def meet(number):
        meeting.wait()
        return number

    assert side_by_side([partial(meet, number) for number in range(3)], 3) == [0, 1, 2]


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_jobs_may_have_jobs_of_their_own_on_no_more_threads_than_asked(threads):
    used = set()

    def leaves(depth):
        used.add(threading.get_ident())
        time.sleep(0.0002)
        return sum(side_by_side([partial(leaves, depth - 1)] * 3, threads)) if depth else 1

    assert leaves(4) == 81
    assert len(used) <= threads


@pytest.mark.parametrize("failing", [0, 1])
def test_an_error_reaches_the_caller_once_no_job_is_running(failing):
    meeting, ended = threading.Barrier(2, timeout=30), []

    def job(number):
        meeting.wait()
        if number == failing:
            raise ValueError("no deal")
        time.sleep(0.05)
        ended.append(number)

    with pytest.raises(ValueError, match="no deal"):
        side_by_side([partial(job, 0), partial(job, 1)], 2)

    assert ended == [1 - failing]
