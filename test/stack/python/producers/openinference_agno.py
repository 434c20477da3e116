from agno.agent import Agent
from agno.models.openai import OpenAIChat
from agno.tools import tool
from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters
from openinference.instrumentation.agno import AgnoInstrumentor

start_exporters()
AgnoInstrumentor().instrument()


def run_task(task: str) -> None:
    tools = [read_file, tool(stop_after_tool_call=True)(file_report)]
    Agent(model=OpenAIChat(MODEL), name="reconcile", tools=tools, tool_call_limit=MAX_TURNS, telemetry=False).run(task)
