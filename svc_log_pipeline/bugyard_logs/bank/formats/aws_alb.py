"""An AWS Application Load Balancer's access log, in its first 18 fields."""

import csv

from bugyard_logs.bank.model import Drift, Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times, web
from bugyard_logs.tasks import ACCESS


def split_alb(line: str) -> dict[str, str] | None:
    row = next(csv.reader([line], delimiter=" "), [])
    if len(row) != 18:
        return None
    method, url, _ = row[12].split(" ")
    fields = {"time": row[1], "client": row[3], "status": row[8], "size": row[11]}
    return fields | {"method": method, "path": url, "agent": row[13]}


def drop_later_fields(line: str) -> str:
    return line.partition(' "www.example.com" ')[0]


_LAYOUT = Layout(
    "http {time} app/prod/50dc6c49 {client} {server}:80 0.000 0.001 0.000 {status} {status} "
    '{count} {size} "{method} {path} HTTP/1.1" "{agent}" - - '
    "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/web/73e2 "
    '"Root=1-67891233-5c0f3a9e{token}"',
    split_alb,
    {
        "time": times.ISO_MICROS,
        "client": web.ADDRESS_AND_PORT,
        "path": Notation(lambda path: f"http://example.com:80{path}", web.url_path),
    },
)
_MORE_FIELDS = Drift(
    "new_field",
    "later_fields",
    "tail",
    edit=lambda line, scene: f'{line} "www.example.com" "-" {scene.number(0, 9)}',
    undo=drop_later_fields,
)

FORMAT = Format(
    "aws_alb",
    "AWS Application Load Balancer log",
    ACCESS,
    (Source("fleet-alb", "train", "truck route driver depot", _LAYOUT),),
    (_MORE_FIELDS,),
)
