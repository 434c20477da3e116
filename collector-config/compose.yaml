# The whole stack on one machine, with every port on loopback. Run ./create-env.sh first. See docs/collector.md.
name: loopledger

services:
  collector:
    image: otel/opentelemetry-collector-contrib:0.165.1
    command: [--config=/etc/otelcol/beside.yaml, --config=/etc/otelcol/require-token.yaml]
    environment:
      COLLECTOR_GRPC_ENDPOINT: 0.0.0.0:4317
      COLLECTOR_HTTP_ENDPOINT: 0.0.0.0:4318
      COLLECTOR_DATA: /data
      COLLECTOR_TOKEN: ${COLLECTOR_TOKEN:?run ./create-env.sh}
      LOOPLEDGER_URL: http://analyzer:4318
      LOOPLEDGER_SEND_TOKEN: ${LOOPLEDGER_SEND_TOKEN:?run ./create-env.sh}
      BACKEND_URL: http://jaeger:4318
    volumes:
      - ./beside.yaml:/etc/otelcol/beside.yaml:ro
      - ./require-token.yaml:/etc/otelcol/require-token.yaml:ro
      - collector:/data
    ports: [127.0.0.1:4317:4317, 127.0.0.1:4318:4318]
    depends_on:
      collector-volume:
        condition: service_completed_successfully
    restart: unless-stopped

  # A new volume belongs to root, and the Collector's image runs as another user.
  collector-volume:
    image: busybox:1.37
    command: [chown, "10001:10001", /data]
    volumes: [collector:/data]

  analyzer:
    build: ..
    command:
      [
        serve,
        --host=0.0.0.0,
        --data=/data,
        "--public-url=http://localhost:4418",
        "--trace-url=http://localhost:16686/trace/{trace_id}",
      ]
    environment:
      LOOPLEDGER_SEND_TOKEN: ${LOOPLEDGER_SEND_TOKEN}
      LOOPLEDGER_READ_TOKEN: ${LOOPLEDGER_READ_TOKEN:?run ./create-env.sh}
    volumes: [analyzer:/data]
    ports: [127.0.0.1:4418:4318]
    restart: unless-stopped

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    ports: [127.0.0.1:16686:16686]
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.17.0
    secrets: [read-token]
    volumes:
      - ./compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../dashboards/prometheus/rules.yml:/etc/prometheus/rules.yml:ro
      - prometheus:/prometheus
    ports: [127.0.0.1:9090:9090]
    restart: unless-stopped

  alertmanager:
    image: prom/alertmanager:v0.35.1
    command: [--config.file=/etc/alertmanager/alertmanager.yml, --storage.path=/alertmanager, --cluster.listen-address=]
    volumes:
      - ./compose/alertmanager.yml:/etc/alertmanager/alertmanager.yml:ro
      - alertmanager:/alertmanager
    ports: [127.0.0.1:9093:9093]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:13.4.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ./create-env.sh}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/overview.json
      PROMETHEUS_URL: http://prometheus:9090
    volumes:
      - ../dashboards/grafana/provisioning:/etc/grafana/provisioning:ro
      - ../dashboards/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: [127.0.0.1:3000:3000]
    restart: unless-stopped

secrets:
  read-token:
    environment: LOOPLEDGER_READ_TOKEN

volumes:
  alertmanager:
  analyzer:
  collector:
  grafana:
  prometheus:
