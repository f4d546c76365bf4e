"""Rounding, tax, invoices, proration and ledgers."""
