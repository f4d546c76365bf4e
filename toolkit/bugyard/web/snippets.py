"""A visitor's requests as programs that they can run. The token is never written into one."""

import json
import shlex
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Requests:
    """A reset and one step after it."""

    url: str
    needs_token: bool
    reset: dict[str, Any]
    content: str
    action_type: str = "submit"

    def as_curl(self) -> str:
        curl = (
            'curl -sS -H "Authorization: Bearer $BUGYARD_TOKEN"' if self.needs_token else "curl -sS"
        )
        action = {"action_type": self.action_type, "content": self.content}
        # The body is one line of JSON, so it cannot end the quoted here-document early.
        return (
            f"URL={shlex.quote(self.url)}\n"
            f'SESSION=$({curl} "$URL/reset" -d {shlex.quote(json.dumps(self.reset))} |\n'
            """  grep -o '"session_id":"[^"]*' | cut -d '"' -f 4)\n"""
            f"""{curl} "$URL/step?session_id=$SESSION" --data-binary @- <<'JSON'\n"""
            f"{json.dumps({'action': action})}\n"
            "JSON\n"
        )

    def as_python(self) -> str:
        imports, headers = "import httpx", ""
        if self.needs_token:
            imports = "import os\n\nimport httpx"
            headers = """, headers={"Authorization": f"Bearer {os.environ['BUGYARD_TOKEN']}"}"""
        lines = "".join(f"    {line!r}\n" for line in self.content.splitlines(True) or [""])
        return (
            f"{imports}\n\n"
            f"content = (\n{lines})\n"
            f"with httpx.Client(base_url={self.url!r}, timeout=60{headers}) as http:\n"
            f"    start = http.post('/reset', json={self.reset!r}).json()\n"
            f"    action = {{'action_type': {self.action_type!r}, 'content': content}}\n"
            "    step = {'action': action, 'session_id': start['session_id']}\n"
            "    reply = http.post('/step', json=step).json()\n"
            "print(reply['reward'], reply['observation']['feedback'])\n"
        )
