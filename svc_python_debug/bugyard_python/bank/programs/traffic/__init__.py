"""Rate limiters, circuit breakers, load balancers and quotas."""
