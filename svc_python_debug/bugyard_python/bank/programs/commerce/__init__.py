"""Inventory, pricing, shipping, orders and bills of materials."""
