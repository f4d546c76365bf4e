# The gateway and the three services, apart. Scale a domain with: docker compose up --scale python=4
name: bugyard

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  stop_grace_period: 40s

x-service: &service
  <<: *hardened
  networks: [inside]

services:
  gateway:
    <<: *hardened
    build: {context: ., target: gateway}
    environment:
      BUGYARD_SERVICE_URLS: http://proxy:8001,http://proxy:8002,http://proxy:8003
      BUGYARD_TOKEN:  # Passed on if it is set.
    ports: ["${BUGYARD_PUBLISH:-127.0.0.1:7860}:7860"]
    volumes: ["episodes:/data"]
    tmpfs: [/tmp]
    networks: [inside, outside]
    depends_on: [proxy]

  python:
    <<: *service
    build: {context: ., target: python}

  sql:
    <<: *service
    build: {context: ., target: sql}

  logs:
    <<: *service
    build: {context: ., target: logs}

  proxy:
    <<: *service
    image: docker.io/nginxinc/nginx-unprivileged:1.28-alpine
    command: [sh, /etc/nginx/start-proxy.sh]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/start-proxy.sh:/etc/nginx/start-proxy.sh:ro
    tmpfs: [/tmp]

networks:
  inside: {internal: true}
  outside: {}

volumes:
  episodes: {}
