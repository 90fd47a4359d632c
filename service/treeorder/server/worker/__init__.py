"""What runs in a worker process, which holds the models."""
