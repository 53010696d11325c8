# Prometheus alert rules for Laurel, scraped as the job "laurel". docs/operate/monitoring.md says what to do about each.
groups:
  - name: laurel
    rules:
      - alert: LaurelDown
        expr: up{job="laurel"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot scrape this server.

      - alert: LaurelNotScraped
        expr: absent(up{job="laurel"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus has no target in the job laurel.

      - alert: LaurelStoreDown
        expr: laurel_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: This server cannot reach its store.

      - alert: LaurelStoreEmptied
        expr: sum by (job) (increase(laurel_store_emptied_total[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis has come back empty.

      - alert: LaurelStoreAtRisk
        expr: max by (job) (laurel_store_at_risk) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Redis has a setting that loses data.

      - alert: LaurelRequestsFailing
        expr: |
          sum by (job, instance) (rate(laurel_http_requests_total{route=~"/v1/.*", status=~"5.."}[5m]))
            / sum by (job, instance) (rate(laurel_http_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of calls get a 5xx.

      - alert: LaurelSubmissionsFailing
        expr: |
          sum by (job, instance) (rate(laurel_submissions_total{outcome=~"unavailable|internal"}[5m]))
            / sum by (job, instance) (rate(laurel_submissions_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of scores cannot be stored.

      - alert: LaurelReadsSlow
        expr: |
          histogram_quantile(0.99, sum by (job, instance, le) (
            rate(laurel_http_request_duration_seconds_bucket{method="GET", route=~"/v1/.*"}[5m])
          )) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One read in a hundred takes over half a second.

      - alert: LaurelRecordStopped
        expr: max by (job) (laurel_record_stopped) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The SQL record is no longer written.

      - alert: LaurelWritesLost
        expr: max by (job) (laurel_record_lost_rows) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A failover has lost writes, which the SQL record keeps.

      - alert: LaurelRecordBehind
        expr: max by (job) (laurel_record_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The SQL record is over five minutes behind.

      - alert: LaurelWebhooksWaiting
        expr: max by (job) (laurel_webhook_backlog) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Closed periods have been waiting for the webhook for half an hour.

      - alert: LaurelJobsFailing
        expr: sum by (job) (increase(laurel_jobs_failed_total[15m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Background jobs keep failing.

      - alert: LaurelOutOfFiles
        expr: process_open_fds{job="laurel"} / process_max_fds{job="laurel"} > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: This server has used over 80% of its file descriptors.
