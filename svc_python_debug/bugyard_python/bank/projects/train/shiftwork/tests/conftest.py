import pytest
from shiftwork import JobSpec, Scheduler


@pytest.fixture
def bare():
    """A scheduler with leases of ten ticks and no workers."""
    return Scheduler(lease=10)


@pytest.fixture
def s():
    """A scheduler with leases of ten ticks and one worker, "w", with four CPUs."""
    scheduler = Scheduler(lease=10)
    scheduler.add_worker("w", {"cpu": 4})
    return scheduler


@pytest.fixture
def job():
    """Builds a spec. Parents are given as words, and CPUs as a number."""

    def build(name, cpu=0, requires="", follows="", **options):
        if cpu:
            options["needs"] = {"cpu": cpu}
        return JobSpec(
            name, requires=tuple(requires.split()), follows=tuple(follows.split()), **options
        )

    return build


@pytest.fixture
def start():
    """Submits specs, dispatches, and returns the token of the first grant."""

    def run(scheduler, *specs):
        scheduler.submit(*specs)
        return scheduler.dispatch()[0].token

    return run


@pytest.fixture
def placed():
    """Dispatches, and returns the grants as words of the form job@worker."""
    return lambda scheduler: " ".join(f"{g.job}@{g.worker}" for g in scheduler.dispatch())


@pytest.fixture
def states():
    """Returns the states of all jobs as words, in order of admission."""
    return lambda scheduler: " ".join(scheduler.status(n).state.name for n in scheduler.jobs())


@pytest.fixture
def log():
    """Returns the events as strings of the form "tick job STATE"."""

    def read(scheduler, job=None):
        return [f"{e.tick} {e.job} {e.state.name}" for e in scheduler.events(job)]

    return read


@pytest.fixture
def runs():
    """Returns a job's attempts as strings of the form "started-ended OUTCOME"."""

    def read(scheduler, job):
        return [f"{a.started}-{a.ended} {a.outcome.name}" for a in scheduler.status(job).attempts]

    return read
