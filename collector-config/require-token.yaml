# Add this to a config whose OTLP ports other machines can reach. Agents then send COLLECTOR_TOKEN as a bearer token.
#   otelcol-contrib --config beside.yaml --config require-token.yaml
receivers:
  otlp:
    protocols:
      grpc:
        auth:
          authenticator: bearertokenauth
      http:
        auth:
          authenticator: bearertokenauth

extensions:
  bearertokenauth:
    token: ${env:COLLECTOR_TOKEN}
  file_storage:
    directory: ${env:COLLECTOR_DATA:-otelcol-data}
    create_directory: true
  health_check:
    endpoint: ${env:COLLECTOR_HEALTH_ENDPOINT:-localhost:13133}

service:
  # This list replaces the other config's.
  extensions: [bearertokenauth, file_storage, health_check]
