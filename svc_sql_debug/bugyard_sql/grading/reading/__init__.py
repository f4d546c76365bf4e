"""Reading a reply: its query, its label or its review. Everything takes linear time."""
