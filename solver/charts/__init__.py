"""Whole-table studies: which hands pass, call or go alone from one seat, and a rule to remember it by."""
