# The analyzer beside the trace backend: each gets every span. See docs/collector.md.
#   loopledger serve --port 4418 --grpc-port 4417
#   otelcol-contrib --config beside.yaml
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:COLLECTOR_GRPC_ENDPOINT:-localhost:4317}
      http:
        endpoint: ${env:COLLECTOR_HTTP_ENDPOINT:-localhost:4318}

processors:
  memory_limiter:
    check_interval: 1s
    limit_percentage: 80
    spike_limit_percentage: 20

exporters:
  otlp_http/loopledger:
    endpoint: ${env:LOOPLEDGER_URL:-http://localhost:4418}
    headers:
      authorization: Bearer ${env:LOOPLEDGER_SEND_TOKEN:-}
      # The Collector discards spans on a 401. With this header a wrong token gets a 503, which it retries.
      x-loopledger-retry-unauthenticated: "true"
    retry_on_failure:
      initial_interval: 1s
      max_interval: 5s
      max_elapsed_time: 0
    sending_queue:
      storage: file_storage
      queue_size: 10000
      # One sender keeps the order, so a run's own span does not overtake its turns after an outage.
      num_consumers: 1
      batch:
        sizer: bytes
        min_size: 1000000
        max_size: 16000000
  otlp_http/backend:
    endpoint: ${env:BACKEND_URL:-http://localhost:4518}
    headers:
      authorization: Bearer ${env:BACKEND_TOKEN:-}

extensions:
  file_storage:
    directory: ${env:COLLECTOR_DATA:-otelcol-data}
    create_directory: true
  health_check:
    endpoint: ${env:COLLECTOR_HEALTH_ENDPOINT:-localhost:13133}

service:
  extensions: [file_storage, health_check]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [otlp_http/loopledger, otlp_http/backend]
    # Some producers send tool calls and results as log events.
    logs:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [otlp_http/loopledger]
