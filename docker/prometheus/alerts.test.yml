# promtool test rules docker/prometheus/alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: a healthy server, with one late sentence in 2,000 and one lost worker, raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="treeorder", instance="a"}', values: 1x90}
      - {series: 'treeorder_workers_ready{instance="a"}', values: 2x90}
      - {series: 'treeorder_sentence_duration_seconds_bucket{le="0.05"}', values: 0+1999x90}
      - {series: treeorder_sentence_duration_seconds_count, values: 0+2000x90}
      - {series: 'treeorder_worker_restarts_total{instance="a"}', values: 0x80 1x9}
      - {series: 'treeorder_errors_total{instance="a", code="cycle"}', values: 0+5x90}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 85m, exp_samples: []}

  - name: one late sentence in a trickle raises nothing
    interval: 1m
    input_series:
      - {series: 'treeorder_sentence_duration_seconds_bucket{le="0.05"}', values: 0+1x20 20+1x20}
      - {series: treeorder_sentence_duration_seconds_count, values: 0+1x41}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 23m, exp_samples: []}

  - name: one late sentence in 200 warns, and one in 20 is critical
    interval: 1m
    input_series:
      - {series: 'treeorder_sentence_duration_seconds_bucket{le="0.05"}', values: 0+995x60 60650+950x19}
      - {series: treeorder_sentence_duration_seconds_count, values: 0+1000x80}
    alert_rule_test:
      - {eval_time: 60m, alertname: TreeorderFarOffTarget, exp_alerts: []}
      - eval_time: 60m
        alertname: TreeorderOffTarget
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Fewer than 99.9% of the last hour's sentences took 50 ms or less.}
      - eval_time: 75m
        alertname: TreeorderFarOffTarget
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Fewer than 99% of sentences take 50 ms or less.}

  - name: a replica is found down whatever its job's name, and another program is not
    interval: 1m
    input_series:
      - {series: 'up{job="pods", app="treeorder", instance="never up"}', values: 0x30}
      - {series: 'up{job="pods", instance="once up"}', values: 1x5 0x25}
      - {series: 'treeorder_workers_ready{job="pods", instance="once up"}', values: 2x5 stale}
      - {series: 'up{job="pods", instance="other"}', values: 0x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: TreeorderDown
        exp_alerts:
          - exp_labels: {severity: critical, job: pods, app: treeorder, instance: never up}
            exp_annotations: {summary: "never up does not answer, or has no worker."}
          - exp_labels: {severity: critical, job: pods, instance: once up}
            exp_annotations: {summary: "once up does not answer, or has no worker."}

  - name: each fault raises its alert
    interval: 30s
    input_series:
      - {series: 'up{job="treeorder", instance="a"}', values: 0x30}
      - {series: 'treeorder_workers_ready{job="treeorder", instance="b"}', values: 0x30}
      - {series: 'treeorder_errors_total{instance="c", code="overloaded"}', values: 0+10x30}
      - {series: 'treeorder_errors_total{instance="c", code="internal_error"}', values: 0x10 1x19}
      - {series: 'treeorder_worker_restarts_total{instance="c", reason="died"}', values: 0+1x30}
      - {series: 'treeorder_reload_failed{instance="c"}', values: 1x30}
    alert_rule_test:
      - eval_time: 10m
        alertname: TreeorderReloadFailed
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations: {summary: "c refused an edit, and could not start with it; see its /info."}
      - eval_time: 10m
        alertname: TreeorderDown
        exp_alerts:
          - exp_labels: {severity: critical, job: treeorder, instance: a}
            exp_annotations: {summary: "a does not answer, or has no worker."}
          - exp_labels: {severity: critical, job: treeorder, instance: b}
            exp_annotations: {summary: "b does not answer, or has no worker."}
      - eval_time: 10m
        alertname: TreeorderOverloaded
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations: {summary: c keeps refusing requests; add workers or replicas.}
      - eval_time: 10m
        alertname: TreeorderLosingWorkers
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations: {summary: c keeps replacing workers; see worker_lost in its log.}
      - eval_time: 10m
        alertname: TreeorderInternalError
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations: {summary: c hit a bug; see internal_error in its log.}
