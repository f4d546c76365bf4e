# Several gateways on one PostgreSQL, published through the proxy:
#   POSTGRES_PASSWORD=… docker compose -f docker-compose.yml -f deploy/compose.cluster.yml up
services:
  gateway:
    deploy: {replicas: 2}
    environment:
      BUGYARD_DATABASE_URL: postgresql://bugyard@postgres/bugyard
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose one}  # In the URL it would need escaping.
      BUGYARD_IMPLICIT_SESSIONS: "false"
    ports: !reset []
    networks: [store]
    depends_on:
      postgres: {condition: service_healthy}

  proxy:
    ports: ["${BUGYARD_PUBLISH:-127.0.0.1:7860}:7860"]
    networks: [outside]

  postgres:
    image: docker.io/library/postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: bugyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bugyard]
      interval: 2s
      retries: 30
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]

networks:
  store: {internal: true}

volumes:
  postgres: {}
