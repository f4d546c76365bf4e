"""Settings that every Bugyard server has. Each is also a `BUGYARD_*` variable."""

import math
import os
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bugyard_shared.errors import BadInputError


def available_cpus(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The CPUs that this process may really use: its affinity, capped by its cgroup's quota."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cpus = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    quota, period = quota_file.read_text().split() if quota_file.exists() else ("max", "")
    return cpus if quota == "max" else min(cpus, math.ceil(int(quota) / int(period)))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BUGYARD_", env_ignore_empty=True, extra="ignore")

    @classmethod
    def load(cls, **flags: Any) -> Self:
        """Settings from the flags that are not None, then from the environment."""
        try:
            return cls(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = f"BUGYARD_{first['loc'][0]}".upper() if first["loc"] else "A setting"
            raise BadInputError(f"{name} is not valid: {first['msg']}.") from error


class ServerSettings(Settings):
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(7860, ge=0, le=65535, description="The port to listen on.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="`debug` also logs every request that succeeds."
    )
    drain_timeout_s: float = Field(
        30, ge=0, description="How long requests in flight get to finish after SIGTERM."
    )


class SandboxSettings(Settings):
    workers: int = Field(
        default_factory=lambda: 2 * available_cpus(),
        ge=1,
        description="Submissions that a service runs at once. The default is two for each CPU.",
    )
    queue_limit: int = Field(
        1024, ge=0, description="Submissions that may wait for a worker before a 503."
    )
    queue_timeout_s: float = Field(
        20, gt=0, description="How long a submission may wait for a worker before a 503."
    )
    memory_limit_mb: int = Field(256, ge=64, description="Memory that a submission may allocate.")
    wall_limit_s: float = Field(30, gt=0, description="The wall-clock ceiling behind CPU limits.")
    landlock: bool = Field(True, description="Use Landlock where the kernel has it.")
    namespaces: bool = Field(True, description="Use namespaces where the kernel allows them.")
    unsafe_no_sandbox: bool = Field(False, description="Run submissions without confinement.")


class ServiceSettings(ServerSettings, SandboxSettings):
    packs: Path | None = Field(None, description="A folder of problem packs to serve.")
    grade_cache_mb: int = Field(
        8, ge=0, description="Memory for grades that equal answers share. With 0, none do."
    )
