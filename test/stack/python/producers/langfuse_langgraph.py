import os

from common import run_langgraph
from langfuse import Langfuse
from langfuse.langchain import CallbackHandler

client = Langfuse(public_key="pk-test", secret_key="sk-test", base_url=os.environ["OTEL_EXPORTER_OTLP_ENDPOINT"])
flush_spans = client.flush


def run_task(task: str) -> None:
    run_langgraph(task, [CallbackHandler()])
