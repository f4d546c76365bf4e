"""How a service, its fork server and a child talk.

The service sends the fork server `RETIRE` messages. Each is answered by a `SPAWNED` message that
carries two descriptors of a new child: a socket and an output file. The job goes down the socket,
so it never passes through the fork server, whose memory later children inherit. The child appends
JSON lines to the file, and the socket closes when the child is gone. A child that is kept
for another job sends one byte on the socket instead.

A job may be a prologue. Then the next one waits in the output file, beyond the room for the
prologue's records. A child cannot seek, so it cannot write there once it has read any of that job.
"""

import struct
from collections.abc import Callable
from typing import Any

RETIRE = struct.Struct("i?")  # The child to reap (0 for none), and whether there is CPU to spare.
SPAWNED = struct.Struct("iii")  # The retired child, its wait status, and the new child.
JOB = struct.Struct("Q?Q")
"""The size of the job that follows, whether the child is kept, and the size of a job after it."""

JOB_FD, OUTPUT_FD = 3, 4
MAX_OUTPUT_BYTES = 16 << 20
PROLOGUE_BYTES = 8 << 10
ROOT = "/project"
"""Where a job's code finds the files of its workspace."""

# The first and last lines of the output. No JSON value starts with '#'.
STARTED = b"#started\n"
FINISHED = b"#finished"
OUT_OF_MEMORY = b"#memory"
RAISED = b"#raised "

Emit = Callable[[Any], object]
"""Sends the service one JSON value. A record that was sent cannot be taken back."""
