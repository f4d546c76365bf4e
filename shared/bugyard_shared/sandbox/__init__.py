"""One confined, throwaway process per submission. SECURITY.md says what it stops."""
