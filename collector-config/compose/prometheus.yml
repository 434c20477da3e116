global:
  scrape_interval: 30s

rule_files: [rules.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: [alertmanager:9093]

scrape_configs:
  - job_name: loopledger
    authorization:
      credentials_file: /run/secrets/read-token
    static_configs:
      - targets: [analyzer:4318]
