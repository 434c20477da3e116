# Scale-out through Kafka, the agents' side: all spans and logs of a trace go to one partition. See docs/collector.md.
#   otelcol-contrib --config kafka-producer.yaml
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
  kafka:
    brokers: ${env:KAFKA_BROKERS:-[localhost:9092]}
    traces:
      topic: ${env:KAFKA_TOPIC:-loopledger-spans}
      encoding: otlp_proto
    logs:
      topic: ${env:KAFKA_LOGS_TOPIC:-loopledger-logs}
      encoding: otlp_proto
    # With equal partition counts, a trace has the same partition number in both topics.
    partition_traces_by_id: true
    partition_logs_by_trace_id: true
    producer:
      required_acks: all
      compression: zstd
      # Spans with content are large. Give the topic the same max.message.bytes.
      max_message_bytes: 16777216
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
      exporters: [kafka, otlp_http/backend]
    logs:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [kafka]
