from common import run_langgraph, start_exporters
from opentelemetry.instrumentation.genai.langchain import LangChainInstrumentor

start_exporters()
LangChainInstrumentor().instrument()
run_task = run_langgraph
