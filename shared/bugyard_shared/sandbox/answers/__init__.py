"""From a reply to the Python that is graded. It parses hostile text, so it runs in a child."""
