from common import MAX_TURNS, MODEL, file_report, read_file, start_exporters
from pydantic_ai import Agent, ToolOutput, UsageLimits

start_exporters()
Agent.instrument_all()


def run_task(task: str) -> None:
    output_type = [str, ToolOutput(file_report, name="file_report")]
    agent = Agent(f"openai-chat:{MODEL}", name="reconcile", tools=[read_file], output_type=output_type)
    agent.run_sync(task, usage_limits=UsageLimits(request_limit=MAX_TURNS))
