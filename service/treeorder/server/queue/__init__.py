"""Between HTTP and the workers: who waits, who is refused, and what happens when a worker fails."""
