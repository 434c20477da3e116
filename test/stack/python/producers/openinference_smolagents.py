from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters
from openinference.instrumentation.smolagents import SmolagentsInstrumentor
from smolagents import OpenAIModel, ToolCallingAgent, tool

start_exporters()
SmolagentsInstrumentor().instrument()


def run_task(task: str) -> None:
    tools = [tool(read_file), tool(file_report)]
    ToolCallingAgent(tools, OpenAIModel(MODEL), name="reconcile", max_steps=MAX_TURNS, verbosity_level=-1).run(task)
