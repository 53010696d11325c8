# Run with: promtool test rules alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: LaurelDown stays quiet
    interval: 1m
    input_series:
      - {series: 'up{instance="a",job="laurel"}', values: 1 0 0 1x60}
    alert_rule_test:
      - {alertname: LaurelDown, eval_time: 2m, exp_alerts: []}

  - name: LaurelDown fires
    interval: 1m
    input_series:
      - {series: 'up{instance="a",job="laurel"}', values: 0x60}
    alert_rule_test:
      - alertname: LaurelDown
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: critical}
            exp_annotations: {summary: "Prometheus cannot scrape this server."}

  - name: LaurelNotScraped stays quiet
    interval: 1m
    input_series:
      - {series: 'up{instance="a",job="laurel"}', values: 0x60}
    alert_rule_test:
      - {alertname: LaurelNotScraped, eval_time: 45m, exp_alerts: []}

  - name: LaurelNotScraped fires
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x60}
    alert_rule_test:
      - alertname: LaurelNotScraped
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: critical}
            exp_annotations: {summary: "Prometheus has no target in the job laurel."}

  - name: LaurelStoreDown stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_store_up{instance="a",job="laurel"}', values: 1 0 1x60}
    alert_rule_test:
      - {alertname: LaurelStoreDown, eval_time: 1m, exp_alerts: []}

  - name: LaurelStoreDown fires
    interval: 1m
    input_series:
      - {series: 'laurel_store_up{instance="a",job="laurel"}', values: 0x60}
    alert_rule_test:
      - alertname: LaurelStoreDown
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: critical}
            exp_annotations: {summary: "This server cannot reach its store."}

  - name: LaurelStoreEmptied stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_store_emptied_total{instance="a",job="laurel"}', values: 0x60}
    alert_rule_test:
      - {alertname: LaurelStoreEmptied, eval_time: 45m, exp_alerts: []}

  - name: LaurelStoreEmptied fires
    interval: 1m
    input_series:
      - {series: 'laurel_store_emptied_total{instance="a",job="laurel"}', values: 0x10 1x50}
    alert_rule_test:
      - alertname: LaurelStoreEmptied
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: critical}
            exp_annotations: {summary: "Redis has come back empty."}

  - name: LaurelStoreAtRisk stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_store_at_risk{instance="a",job="laurel"}', values: 0 1 1 0x60}
    alert_rule_test:
      - {alertname: LaurelStoreAtRisk, eval_time: 3m, exp_alerts: []}

  - name: LaurelStoreAtRisk fires
    interval: 1m
    input_series:
      - {series: 'laurel_store_at_risk{instance="a",job="laurel"}', values: 1x60}
    alert_rule_test:
      - alertname: LaurelStoreAtRisk
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: critical}
            exp_annotations: {summary: "Redis has a setting that loses data."}

  - name: LaurelRequestsFailing stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",status="503"}', values: 0+4x60}
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",status="200"}', values: 0+50x60}
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",status="499"}', values: 0+46x60}
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/readyz",status="503"}', values: 0+50x60}
    alert_rule_test:
      - {alertname: LaurelRequestsFailing, eval_time: 45m, exp_alerts: []}

  - name: LaurelRequestsFailing fires
    interval: 1m
    input_series:
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",status="503"}', values: 0+6x60}
      - {series: 'laurel_http_requests_total{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",status="200"}', values: 0+94x60}
    alert_rule_test:
      - alertname: LaurelRequestsFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: critical}
            exp_annotations: {summary: "Over 5% of calls get a 5xx."}

  - name: LaurelSubmissionsFailing stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_submissions_total{instance="a",job="laurel",outcome="unavailable"}', values: 0+4x60}
      - {series: 'laurel_submissions_total{instance="a",job="laurel",outcome="rate_limited"}', values: 0+96x60}
    alert_rule_test:
      - {alertname: LaurelSubmissionsFailing, eval_time: 45m, exp_alerts: []}

  - name: LaurelSubmissionsFailing fires
    interval: 1m
    input_series:
      - {series: 'laurel_submissions_total{instance="a",job="laurel",outcome="unavailable"}', values: 0+6x60}
      - {series: 'laurel_submissions_total{instance="a",job="laurel",outcome="accepted"}', values: 0+94x60}
    alert_rule_test:
      - alertname: LaurelSubmissionsFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: critical}
            exp_annotations: {summary: "Over 5% of scores cannot be stored."}

  - name: LaurelReadsSlow stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="0.38"}', values: 0+995x60}
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="0.95"}', values: 0+1000x60}
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="+Inf"}', values: 0+1000x60}
    alert_rule_test:
      - {alertname: LaurelReadsSlow, eval_time: 45m, exp_alerts: []}

  - name: LaurelReadsSlow fires
    interval: 1m
    input_series:
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="0.38"}', values: 0+980x60}
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="0.95"}', values: 0+1000x60}
      - {series: 'laurel_http_request_duration_seconds_bucket{instance="a",job="laurel",method="GET",route="/v1/boards/{board}/entries",le="+Inf"}', values: 0+1000x60}
    alert_rule_test:
      - alertname: LaurelReadsSlow
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: warning}
            exp_annotations: {summary: "One read in a hundred takes over half a second."}

  - name: LaurelRecordStopped stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_record_stopped{instance="a",job="laurel"}', values: 0x60}
    alert_rule_test:
      - {alertname: LaurelRecordStopped, eval_time: 45m, exp_alerts: []}

  - name: LaurelRecordStopped fires
    interval: 1m
    input_series:
      - {series: 'laurel_record_stopped{instance="a",job="laurel"}', values: 1x60}
      - {series: 'laurel_record_stopped{instance="b",job="laurel"}', values: 0x60}
    alert_rule_test:
      - alertname: LaurelRecordStopped
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: critical}
            exp_annotations: {summary: "The SQL record is no longer written."}

  - name: LaurelWritesLost stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_record_lost_rows{instance="a",job="laurel"}', values: 3x20 0x40}
    alert_rule_test:
      - {alertname: LaurelWritesLost, eval_time: 45m, exp_alerts: []}

  - name: LaurelWritesLost fires
    interval: 1m
    input_series:
      - {series: 'laurel_record_lost_rows{instance="a",job="laurel"}', values: 1x60}
    alert_rule_test:
      - alertname: LaurelWritesLost
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: warning}
            exp_annotations: {summary: "A failover has lost writes, which the SQL record keeps."}

  - name: LaurelRecordBehind stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_record_lag_seconds{instance="a",job="laurel"}', values: 300x60}
    alert_rule_test:
      - {alertname: LaurelRecordBehind, eval_time: 45m, exp_alerts: []}

  - name: LaurelRecordBehind fires
    interval: 1m
    input_series:
      - {series: 'laurel_record_lag_seconds{instance="a",job="laurel"}', values: 301x60}
    alert_rule_test:
      - alertname: LaurelRecordBehind
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: warning}
            exp_annotations: {summary: "The SQL record is over five minutes behind."}

  - name: LaurelWebhooksWaiting stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_webhook_backlog{instance="a",job="laurel"}', values: 0x15 3x20 0x30}
    alert_rule_test:
      - {alertname: LaurelWebhooksWaiting, eval_time: 35m, exp_alerts: []}

  - name: LaurelWebhooksWaiting fires
    interval: 1m
    input_series:
      - {series: 'laurel_webhook_backlog{instance="a",job="laurel"}', values: 1x60}
    alert_rule_test:
      - alertname: LaurelWebhooksWaiting
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: warning}
            exp_annotations: {summary: "Closed periods have been waiting for the webhook for half an hour."}

  - name: LaurelJobsFailing stays quiet
    interval: 1m
    input_series:
      - {series: 'laurel_jobs_failed_total{instance="a",job="laurel"}', values: 0x20 5x40}
    alert_rule_test:
      - {alertname: LaurelJobsFailing, eval_time: 30m, exp_alerts: []}

  - name: LaurelJobsFailing fires
    interval: 1m
    input_series:
      - {series: 'laurel_jobs_failed_total{instance="a",job="laurel"}', values: 0x8 1x9 2x9 3x9 4x9}
    alert_rule_test:
      - alertname: LaurelJobsFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, severity: warning}
            exp_annotations: {summary: "Background jobs keep failing."}

  - name: LaurelOutOfFiles stays quiet
    interval: 1m
    input_series:
      - {series: 'process_open_fds{instance="a",job="laurel"}', values: 80x60}
      - {series: 'process_max_fds{instance="a",job="laurel"}', values: 100x60}
    alert_rule_test:
      - {alertname: LaurelOutOfFiles, eval_time: 45m, exp_alerts: []}

  - name: LaurelOutOfFiles fires
    interval: 1m
    input_series:
      - {series: 'process_open_fds{instance="a",job="laurel"}', values: 81x60}
      - {series: 'process_max_fds{instance="a",job="laurel"}', values: 100x60}
    alert_rule_test:
      - alertname: LaurelOutOfFiles
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: laurel, instance: a, severity: warning}
            exp_annotations: {summary: "This server has used over 80% of its file descriptors."}
