import asyncio
from collections.abc import Awaitable, Callable

from agent_framework import Agent, FunctionInvocationContext, MiddlewareTermination
from agent_framework.openai import OpenAIChatCompletionClient
from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters

start_exporters()


async def stop_after_report(context: FunctionInvocationContext, call_next: Callable[[], Awaitable[None]]) -> None:
    await call_next()
    if context.function.name == "file_report":
        raise MiddlewareTermination


async def run_agent(task: str) -> None:
    client = OpenAIChatCompletionClient(model=MODEL, function_invocation_configuration={"max_iterations": MAX_TURNS})
    await Agent(client, name="reconcile", tools=[read_file, file_report], middleware=[stop_after_report]).run(task)


def run_task(task: str) -> None:
    asyncio.run(run_agent(task))
