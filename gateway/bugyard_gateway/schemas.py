"""The JSON Schemas that `GET /schema` serves."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from bugyard_gateway.wire import Action, Observation, State, StepReply
from bugyard_shared.contract import Catalogue

Schema = dict[str, Any]


class Schemas(BaseModel):
    action: Schema
    observation: Schema
    state: Schema


def schemas_for(catalogues: Sequence[Catalogue]) -> Schemas:
    return Schemas(
        action=_action_schema(),
        observation=_observation_schema(catalogues),
        state=State.model_json_schema(),
    )


def _action_schema() -> Schema:
    """Trainers put a model's reply in the schema's one required string, so `content` is that."""
    schema = Action.model_json_schema()
    description = Action.model_fields["content"].description
    schema["properties"]["content"] = {"type": "string", "description": description}
    # verifiers takes the title `Action` to mean MCP, and would send a reply as a tool's name.
    return schema | {"title": "BugyardAction", "required": ["content"]}


def _observation_schema(catalogues: Sequence[Catalogue]) -> Schema:
    """The common fields, which are required, and each domain's, which are not."""
    schema = Observation.model_json_schema()
    meanings = defaultdict(list)
    for catalogue in catalogues:
        own = _with_prefixed_definitions(catalogue.fields_schema, f"{catalogue.domain}.")
        schema["$defs"] |= own["$defs"]
        for name, meaning in own.get("properties", {}).items():
            meanings[name].append(meaning)
    for name, (first, *others) in meanings.items():
        schema["properties"].setdefault(name, {"anyOf": [first, *others]} if others else first)
    # OpenEnv's observations also hold these, and its validator puts them back before it checks.
    envelope = StepReply.model_json_schema()["properties"]
    schema["properties"] |= {name: envelope[name] for name in ("reward", "done")}
    schema["properties"]["metadata"] = {"type": "object"}
    return schema


def _with_prefixed_definitions(schema: Schema, prefix: str) -> Schema:
    """Two domains may each define a different `Failure`."""
    renamed: Schema = json.loads(json.dumps(schema).replace('"#/$defs/', f'"#/$defs/{prefix}'))
    return renamed | {"$defs": {prefix + name: d for name, d in renamed.get("$defs", {}).items()}}
