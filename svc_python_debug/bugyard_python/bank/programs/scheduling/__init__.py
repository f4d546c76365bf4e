"""Rotas, retry schedules, cron and job queues."""
