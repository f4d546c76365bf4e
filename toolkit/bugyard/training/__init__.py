"""What evaluation and the adapters for TRL, verl and verifiers have in common."""
