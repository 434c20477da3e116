"""Usage: main.py PRODUCER TASK... Runs one agent for each task, traced by that producer alone."""

import importlib
import sys


def run_tasks(producer_name: str, tasks: list[str]) -> None:
    producer = importlib.import_module(f"producers.{producer_name}")
    for task in tasks:
        try:
            producer.run_task(task)
        except Exception as error:
            print(f"{task}: {error!r}")
    if hasattr(producer, "flush_spans"):
        producer.flush_spans()


run_tasks(sys.argv[1], sys.argv[2:])
