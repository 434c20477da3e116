from common import run_manual_loop, start_exporters
from openai import OpenAI
from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor

start_exporters()
OpenAIInstrumentor().instrument()


def run_task(task: str) -> None:
    run_manual_loop(OpenAI().chat.completions.create, task)
