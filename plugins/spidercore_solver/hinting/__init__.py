"""Advice from the face-up cards alone: finding plans, choosing among them, and putting them into words."""
