"""Serves moto on a free loopback port, and writes the port to the file that its argument names."""

import json
import logging
import sys
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from moto.events.models import Rule
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.sqs.models import sqs_backends
from werkzeug.serving import make_server

MOTO = DomainDispatcherApplication(create_backend_app)
LOCK = threading.Lock()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Takes DynamoDB's requests one at a time, since moto's conditional writes are not atomic."""
    if environ.get("HTTP_X_AMZ_TARGET", "").startswith("DynamoDB"):
        with LOCK:
            return list(MOTO(environ, start_response))
    reply: Iterable[bytes] = MOTO(environ, start_response)
    return reply


def send_to_queues(rule: Rule, original_event: Any, transform_input: bool = True) -> None:
    """Delivers a matching event to a rule's queues. Moto's own delivery fails on a transformed event."""
    if not rule.event_pattern.matches_event(original_event):
        return
    time = datetime.fromtimestamp(float(original_event["time"]), UTC)
    event = {**original_event, "time": time.strftime("%Y-%m-%dT%H:%M:%SZ")}
    event.pop("ingestion-time", None)
    for target in rule.targets:
        _, _, service, region, account, name = target["Arn"].split(":", 5)
        if service == "sqs":
            template = target.get("InputTransformer", {}).get("InputTemplate", "<aws.events.event.json>")
            body = template.replace("<aws.events.event.json>", json.dumps(event))
            sqs_backends[account][region].send_message(name, body)


def main() -> None:
    Rule.send_to_targets = send_to_queues  # type: ignore[assignment]
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, application, threaded=True)
    Path(sys.argv[1]).write_text(str(server.server_port))
    server.serve_forever()


if __name__ == "__main__":
    main()
