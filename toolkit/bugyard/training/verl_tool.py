# mypy: disable-error-code="import-not-found, misc"
"""The class that `bugyard.verl.tool_config` names. Only verl imports it."""

from typing import Any

from verl.tools.base_tool import BaseTool
from verl.tools.schemas import ToolResponse

from bugyard.blocking import relay, shared_api
from bugyard.training import verl_episodes


class Tool(BaseTool):
    """One of a task's tools. It pays nothing itself: `compute_score` pays for the episode."""

    async def execute(
        self, instance_id: str, parameters: Any, *, agent_data: verl_episodes.Sample, **_: Any
    ) -> tuple[ToolResponse, float, dict[str, Any]]:
        api = shared_api(self.config["url"], self.config.get("token"), self.config["patience_s"])
        output = await relay(verl_episodes.call(api, agent_data, self.name, parameters))
        return ToolResponse(text=output), 0.0, {}
