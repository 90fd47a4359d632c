groups:
  - name: treeorder
    rules:
      # A target is ours by its job's name, by its pod's label, or because it once gave our metrics.
      - alert: TreeorderDown
        expr: |
          up{job="treeorder"} == 0 or up{app="treeorder"} == 0
          or (up == 0 and last_over_time(treeorder_workers_ready[1d]))
          or treeorder_workers_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or has no worker."

      # The target is 99.9% within 50 ms. The first alert is for a sudden fall, the second for a slow leak.
      - alert: TreeorderFarOffTarget
        expr: |
          sum(rate(treeorder_sentence_duration_seconds_bucket{le="0.05"}[5m]))
            / sum(rate(treeorder_sentence_duration_seconds_count[5m])) < 0.99
          and sum(increase(treeorder_sentence_duration_seconds_count[5m])) > 100
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Fewer than 99% of sentences take 50 ms or less.

      - alert: TreeorderOffTarget
        expr: |
          sum(rate(treeorder_sentence_duration_seconds_bucket{le="0.05"}[1h]))
            / sum(rate(treeorder_sentence_duration_seconds_count[1h])) < 0.999
          and sum(increase(treeorder_sentence_duration_seconds_count[1h])) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Fewer than 99.9% of the last hour's sentences took 50 ms or less.

      - alert: TreeorderOverloaded
        expr: sum by (instance) (rate(treeorder_errors_total{code="overloaded"}[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps refusing requests; add workers or replicas."

      - alert: TreeorderLosingWorkers
        expr: sum by (instance) (increase(treeorder_worker_restarts_total[15m])) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps replacing workers; see worker_lost in its log."

      - alert: TreeorderReloadFailed
        expr: treeorder_reload_failed == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refused an edit, and could not start with it; see its /info."

      - alert: TreeorderInternalError
        expr: sum by (instance) (increase(treeorder_errors_total{code="internal_error"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} hit a bug; see internal_error in its log."
