import asyncio
import os
from collections.abc import Awaitable, Callable

from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters

# Read on import.
os.environ["SEMANTICKERNEL_EXPERIMENTAL_GENAI_ENABLE_OTEL_DIAGNOSTICS"] = "true"

from semantic_kernel import Kernel
from semantic_kernel.agents import ChatCompletionAgent
from semantic_kernel.connectors.ai import FunctionChoiceBehavior
from semantic_kernel.connectors.ai.open_ai import OpenAIChatCompletion
from semantic_kernel.filters import AutoFunctionInvocationContext
from semantic_kernel.functions import kernel_function

start_exporters()


async def stop_after_report(
    context: AutoFunctionInvocationContext, next: Callable[[AutoFunctionInvocationContext], Awaitable[None]]
) -> None:
    await next(context)
    context.terminate = context.function.name == "file_report"


async def run_agent(task: str) -> None:
    kernel = Kernel(services=[OpenAIChatCompletion(ai_model_id=MODEL)])
    kernel.add_functions("files", [kernel_function(read_file), kernel_function(file_report)])
    kernel.add_filter("auto_function_invocation", stop_after_report)
    behavior = FunctionChoiceBehavior.Auto(maximum_auto_invoke_attempts=MAX_TURNS)
    await ChatCompletionAgent(kernel=kernel, name="reconcile", function_choice_behavior=behavior).get_response(task)


def run_task(task: str) -> None:
    asyncio.run(run_agent(task))
