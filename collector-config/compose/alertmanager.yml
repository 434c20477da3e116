route:
  receiver: on-call
  group_by: [alertname, service, environment]
  group_wait: 10s

# Until you add a way to reach you, such as webhook_configs or slack_configs, alerts show only in Alertmanager.
receivers:
  - name: on-call

# Whoever is paged for the rise need not also hear that the rate is high.
inhibit_rules:
  - source_matchers: [alertname = LoopBudgetStopRateRising]
    target_matchers: [alertname = LoopBudgetStopRateHigh]
    equal: [service, environment, task_class]
