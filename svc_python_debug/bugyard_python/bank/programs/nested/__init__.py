"""Configuration, JSON documents and file trees."""
