"""The bodies of `POST /preview`."""

from typing import Any

from pydantic import Field

from bugyard_gateway.wire import Name, ResetRequest, StepReply
from bugyard_shared.contract import Split


class PreviewRequest(ResetRequest):
    """A reset's fields, and for a workspace one call to make on its unchanged files."""

    tool: Name | None = Field(None, description="A tool that `GET /tasks` lists for the task.")
    arguments: dict[str, Any] | None = Field(None, description="The tool's arguments.")


class PreviewReply(StepReply):
    split: Split
