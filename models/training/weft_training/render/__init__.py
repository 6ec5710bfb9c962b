"""Seeded scenes with exact flow: people, tops, and the two put together."""
