import os

import agents
import logfire
from common import run_openai_agents

# Tracing stays on, without the processor that uploads to OpenAI.
os.environ.pop("OPENAI_AGENTS_DISABLE_TRACING", None)
agents.set_trace_processors([])
logfire.configure(send_to_logfire=False, console=False, metrics=False)
logfire.instrument_openai_agents()
run_task = run_openai_agents
