"""Learns the German tables."""
