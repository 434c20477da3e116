# Scale-out through Kafka, the analyzers' side: one of these for each analyzer. See docs/collector.md.
#   loopledger serve --port 4418 --grpc-port 4417 --data data-1
#   REPLICA=analyzer-1 otelcol-contrib --config kafka-consumer.yaml
receivers:
  kafka: &consumer
    brokers: ${env:KAFKA_BROKERS:-[localhost:9092]}
    traces:
      topics: ["${env:KAFKA_TOPIC:-loopledger-spans}"]
      encoding: otlp_proto
    logs:
      topics: ["${env:KAFKA_LOGS_TOPIC:-loopledger-logs}"]
      encoding: otlp_proto
    group_id: loopledger
    # `range` assigns partitions in the order of the replicas' names, so a replica has the same ones in both groups.
    # The second entry lets it join a group whose other members do not offer `range`.
    group_rebalance_strategies: [range, cooperative-sticky]
    # A replica that comes back under its name within the timeout keeps its partitions, so no run is split.
    group_instance_id: ${env:REPLICA:-}
    session_timeout: 5m
    initial_offset: earliest
    # An offset moves only once the analyzer has the spans on disk. It ignores those that it gets twice.
    message_marking:
      after: true
      on_error: false
      on_permanent_error: true
    error_backoff:
      enabled: true
      initial_interval: 1s
      max_interval: 5s
      multiplier: 1.5
      max_elapsed_time: 0
  # Each signal has a client of its own, and two clients in one group cannot have the same instance id.
  kafka/logs:
    <<: *consumer
    group_id: loopledger-logs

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
    # Kafka is the queue. A second one here would acknowledge spans that the analyzer does not have.
    sending_queue:
      enabled: false

service:
  telemetry:
    metrics:
      readers:
        - pull:
            exporter:
              prometheus:
                host: localhost
                port: ${env:COLLECTOR_METRICS_PORT:-8889}
  pipelines:
    traces:
      receivers: [kafka]
      exporters: [otlp_http/loopledger]
    logs:
      receivers: [kafka/logs]
      exporters: [otlp_http/loopledger]
