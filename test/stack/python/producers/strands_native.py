from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters
from strands import Agent, tool
from strands.hooks import AfterToolCallEvent
from strands.models.openai import OpenAIModel

start_exporters()


def stop_after_report(event: AfterToolCallEvent) -> None:
    if event.tool_use["name"] == "file_report":
        event.invocation_state["request_state"]["stop_event_loop"] = True


def run_task(task: str) -> None:
    tools = [tool(read_file), tool(file_report)]
    agent = Agent(OpenAIModel(model_id=MODEL), name="reconcile", tools=tools, callback_handler=None)
    agent.hooks.add_callback(AfterToolCallEvent, stop_after_report)
    agent(task, limits={"turns": MAX_TURNS})
