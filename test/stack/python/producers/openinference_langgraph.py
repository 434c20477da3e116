from common import run_langgraph, start_exporters
from openinference.instrumentation.langchain import LangChainInstrumentor

start_exporters()
LangChainInstrumentor().instrument()
run_task = run_langgraph
