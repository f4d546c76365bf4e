"""The replies that the audit grades: ones that repair nothing, and restyled references."""
