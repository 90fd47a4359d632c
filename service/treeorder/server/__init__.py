"""The service. A request passes `http`, then `queue`, then a `worker` process that holds the models.

One process runs `http` and `queue`, and owns the deadlines, the log and the metrics. The modules beside this
one are what the three parts share.
"""
