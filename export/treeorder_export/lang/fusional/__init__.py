"""What the German and Russian learners share."""
