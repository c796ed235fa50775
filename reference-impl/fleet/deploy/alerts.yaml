# Prometheus rules for the metrics of `harrier fleet console`. Each alert about a group carries the
# label `group`, which is what a healer's webhook looks for.
groups:
  - name: harrier-fleet
    interval: 5s
    rules:
      # While Redis is down there are no counts, so only the last alert can fire.
      - alert: TooFewConsumers
        expr: >
          sum by (group) (max by (group, state) (harrier_fleet_consumers{state=~"online|degraded"}))
          / max by (group) (harrier_fleet_expected_consumers) < 0.8
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.group }} has {{ $value | humanizePercentage }} of its expected consumers."
      - alert: QueueBacklog
        expr: max by (group, queue) (harrier_fleet_queue_depth) > 1000
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} messages wait in {{ $labels.queue }}."
      - alert: FleetUnseen
        expr: max(harrier_fleet_redis_up) == 0 or absent(harrier_fleet_redis_up)
        for: 30s
        labels: {severity: warning}
        annotations:
          summary: Presence cannot be read. The consumers may well be working.
