"""Learns the Russian tables."""
