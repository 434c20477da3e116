# Scale-out without a broker: all spans of a trace go to the same analyzer. See docs/collector.md.
#   loopledger serve --port 4418 --grpc-port 4417 --data data-1
#   loopledger serve --port 4428 --grpc-port 4427 --data data-2
#   otelcol-contrib --config load-balancing.yaml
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
  load_balancing:
    routing_key: traceID
    resolver:
      static:
        hostnames: ${env:LOOPLEDGER_GRPC_ENDPOINTS:-[localhost:4417, localhost:4427]}
    timeout: 30s
    retry_on_failure:
      enabled: true
      initial_interval: 1s
      max_interval: 5s
      max_elapsed_time: 0
    # Only this queue can be on disk. A retry may repeat spans, which the analyzers ignore.
    sending_queue:
      enabled: true
      storage: file_storage
      queue_size: 10000
      # One sender keeps the order, so a run's own span does not overtake its turns after an outage.
      num_consumers: 1
      batch:
        sizer: bytes
        min_size: 1000000
        max_size: 16000000
    protocol:
      otlp:
        headers:
          authorization: Bearer ${env:LOOPLEDGER_SEND_TOKEN:-}
          # The Collector discards spans on UNAUTHENTICATED. With this header a wrong token gets a status that it retries.
          x-loopledger-retry-unauthenticated: "true"
        tls:
          insecure: ${env:LOOPLEDGER_PLAINTEXT:-true}
        timeout: 30s
        # A queue here is in memory, and would acknowledge spans that no analyzer has.
        sending_queue:
          enabled: false
        retry_on_failure:
          enabled: false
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
      exporters: [load_balancing, otlp_http/backend]
    logs:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [load_balancing]
