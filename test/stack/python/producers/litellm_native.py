import os

from common import run_manual_loop, start_exporters
from opentelemetry import trace

# Without this, the import downloads a price list.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import litellm
from litellm.litellm_core_utils.thread_pool_executor import executor

start_exporters()
litellm.callbacks = ["otel"]


def run_task(task: str) -> None:
    with trace.get_tracer("app").start_as_current_span("reconcile"):
        run_manual_loop(litellm.completion, task)


def flush_spans() -> None:
    """Callbacks run on a thread pool."""
    executor.shutdown()
