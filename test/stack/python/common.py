"""The tools, the cap and the exporters that all producers share."""

import json
from collections.abc import Callable
from typing import Any

from opentelemetry import _logs, trace
from opentelemetry.exporter.otlp.proto.http._log_exporter import OTLPLogExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

MAX_TURNS = 6
MODEL = "gpt-4o"


def read_file(path: str) -> str:
    """Reads a file.

    Args:
        path: The file's path.
    """
    return f"contents of {path}"


def file_report(summary: str) -> str:
    """Files the report. Each agent is set up to stop after this tool.

    Args:
        summary: The report's text.
    """
    return "filed"


def start_exporters() -> None:
    """Both providers flush when the process exits."""
    tracer_provider = TracerProvider()
    tracer_provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(tracer_provider)
    logger_provider = LoggerProvider()
    logger_provider.add_log_record_processor(BatchLogRecordProcessor(OTLPLogExporter()))
    _logs.set_logger_provider(logger_provider)


def run_manual_loop(create_completion: Callable[..., Any], task: str) -> None:
    """A hand-written loop on an API in the shape of Chat Completions."""
    functions = {"read_file": read_file, "file_report": file_report}
    tools = [{"type": "function", "function": {"name": name, "parameters": {"type": "object"}}} for name in functions]
    messages: list[dict[str, Any]] = [{"role": "user", "content": task}]
    for _ in range(MAX_TURNS):
        reply = create_completion(model=MODEL, messages=messages, tools=tools).choices[0].message
        messages.append(reply.model_dump(exclude_none=True))
        for call in reply.tool_calls or []:
            result = functions[call.function.name](**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        if not reply.tool_calls or reply.tool_calls[0].function.name == "file_report":
            return


def run_langgraph(task: str, callbacks: list[Any] | None = None) -> None:
    from langchain.agents import create_agent
    from langchain.tools import tool

    agent = create_agent(f"openai:{MODEL}", [read_file, tool(file_report, return_direct=True)], name="reconcile")
    # A turn is two graph steps: the model and the tools.
    agent.invoke({"messages": [("user", task)]}, {"recursion_limit": 2 * MAX_TURNS, "callbacks": callbacks})


def run_openai_agents(task: str) -> None:
    from agents import Agent, Runner, function_tool

    tools = [function_tool(read_file), function_tool(file_report)]
    agent = Agent("reconcile", model=MODEL, tools=tools, tool_use_behavior={"stop_at_tool_names": ["file_report"]})
    Runner.run_sync(agent, task, max_turns=MAX_TURNS)
