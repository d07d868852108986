"""Bringing in referral lists and laboratory results."""
