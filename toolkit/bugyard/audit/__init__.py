"""`bugyard audit`: checking the seven reward rules through the real graders."""
