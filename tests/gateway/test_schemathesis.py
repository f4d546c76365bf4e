import asyncio
import sys

CHECKS = ",".join(
    ["not_a_server_error"]
    + [f"{part}_conformance" for part in ("status_code", "content_type", "response_schema")]
)


async def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(start, tmp_path):
    gateway = await start()
    await gateway.start()
    run = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{gateway.url}/openapi.json"),
        *(
            "--checks",
            CHECKS,
            "--seed",
            "0",
            "--max-examples",
            "5",
            "--phases",
            "examples,fuzzing",
        ),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
    )
    report = (await run.communicate())[0].decode()
    assert run.returncode == 0 and "passed" in report, report
