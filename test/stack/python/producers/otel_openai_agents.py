import os

import agents
from common import run_openai_agents, start_exporters
from opentelemetry.instrumentation.genai.openai_agents import OpenAIAgentsInstrumentor

# Tracing stays on, without the processor that uploads to OpenAI.
os.environ.pop("OPENAI_AGENTS_DISABLE_TRACING", None)
agents.set_trace_processors([])
start_exporters()
OpenAIAgentsInstrumentor().instrument()
run_task = run_openai_agents
