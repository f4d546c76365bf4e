"""Stopping the work on a request whose client has gone."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send


async def unless_abandoned(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Run the app, and cancel it if the connection closes once the body has been read."""
    has_body = asyncio.Event()

    async def receive_body() -> Message:
        message = await receive()
        if not message.get("more_body"):
            has_body.set()
        return message

    async def answer() -> None:
        await app(scope, receive_body, send)

    async def watch() -> None:
        await has_body.wait()
        await receive()
        answering.cancel()

    answering, watching = asyncio.create_task(answer()), asyncio.create_task(watch())
    try:
        await asyncio.wait([answering])
        if not answering.cancelled():
            answering.result()
    finally:
        answering.cancel()
        watching.cancel()
