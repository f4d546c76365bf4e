"""Making problems from reference queries. The service never imports this, nor sqlglot."""
