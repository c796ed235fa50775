# promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 5s
tests:
  - name: 80% is enough, and less fires after 30 s, however many consoles are scraped
    interval: 5s
    input_series:
      - {series: 'harrier_fleet_expected_consumers{group="orders",instance="a"}', values: 10x30}
      - {series: 'harrier_fleet_consumers{group="orders",state="online",instance="a"}', values: 7x11 6x18}
      - {series: 'harrier_fleet_consumers{group="orders",state="online",instance="b"}', values: 7x11 6x18}
      - {series: 'harrier_fleet_consumers{group="orders",state="degraded",instance="a"}', values: 1x30}
      - {series: 'harrier_fleet_consumers{group="orders",state="offline",instance="a"}', values: 5x30}
    alert_rule_test:
      - {eval_time: 55s, alertname: TooFewConsumers, exp_alerts: []}
      - {eval_time: 85s, alertname: TooFewConsumers, exp_alerts: []}
      - eval_time: 90s
        alertname: TooFewConsumers
        exp_alerts:
          - exp_labels: {group: orders, severity: critical}
            exp_annotations: {summary: orders has 70% of its expected consumers.}

  - name: a Redis outage is not a dead fleet
    interval: 5s
    input_series:
      - {series: 'harrier_fleet_expected_consumers{group="orders"}', values: 10x30}
      - {series: 'harrier_fleet_consumers{group="orders",state="online"}', values: 10 10 stale}
      - {series: harrier_fleet_redis_up, values: 1 1 0x28}
    alert_rule_test:
      - {eval_time: 5s, alertname: FleetUnseen, exp_alerts: []}
      - {eval_time: 2m, alertname: TooFewConsumers, exp_alerts: []}
      - eval_time: 2m
        alertname: FleetUnseen
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Presence cannot be read. The consumers may well be working.}

  - name: a backlog fires once it has lasted a minute
    interval: 5s
    input_series:
      - {series: 'harrier_fleet_queue_depth{group="orders",queue="orders"}', values: 1000x5 1500x30}
    alert_rule_test:
      - {eval_time: 85s, alertname: QueueBacklog, exp_alerts: []}
      - eval_time: 90s
        alertname: QueueBacklog
        exp_alerts:
          - exp_labels: {group: orders, queue: orders, severity: warning}
            exp_annotations: {summary: 1500 messages wait in orders.}
