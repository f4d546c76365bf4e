"""Looking at a problem without playing it."""

from bugyard_gateway.actions import in_episode
from bugyard_gateway.episode import Episode
from bugyard_gateway.play import Referee
from bugyard_gateway.wire import Action
from bugyard_gateway.wire.preview import PreviewReply, PreviewRequest
from bugyard_shared.errors import BadInputError


class Previewer(Referee):
    """A referee that stores nothing. It shows only what a real episode would."""

    async def preview(self, request: PreviewRequest) -> PreviewReply:
        """The reply to this reset, or to this call as the first step after it."""
        terms, description = await self._agree_terms(request)
        episode = Episode(terms)
        if request.tool is None:
            reply = episode.reply(description.prompt, description.fields)
        elif episode.has_workspace:
            call = Action(action_type="tool", tool=request.tool, arguments=request.arguments)
            _, _, reply = await self._call(episode, in_episode(call, episode))
        else:
            raise BadInputError(f"Task '{terms.task_id}' has no workspace. Leave `tool` out.")
        return PreviewReply.model_validate({**reply, "split": terms.split})
