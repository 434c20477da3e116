import logfire
from common import run_manual_loop
from openai import OpenAI

logfire.configure(send_to_logfire=False, console=False, metrics=False)
logfire.instrument_openai()


def run_task(task: str) -> None:
    with logfire.span("reconcile"):
        run_manual_loop(OpenAI().chat.completions.create, task)
