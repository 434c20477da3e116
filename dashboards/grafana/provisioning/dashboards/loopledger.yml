apiVersion: 1
providers:
  - name: loopledger
    type: file
    folder: loopledger
    allowUiUpdates: false
    options:
      path: /etc/grafana/dashboards
