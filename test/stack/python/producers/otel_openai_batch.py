"""A worker that runs all of its hand-written loops under one span."""

from opentelemetry import trace

from producers import otel_openai_rootless

batch_span = trace.get_tracer("app").start_span("batch")


def run_task(task: str) -> None:
    with trace.use_span(batch_span, record_exception=False, set_status_on_exception=False):
        otel_openai_rootless.run_task(task)


def flush_spans() -> None:
    batch_span.end()
