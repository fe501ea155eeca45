# docker compose up --build. Settings go in a file named .env beside this one: see docs/hosting.md.
# Needs Docker Compose 2.24 or later, for the optional env_file.
services:
  site:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s
    read_only: true
    cap_drop: [ALL]
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: ["data:/data"]
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://acesup@postgres/acesup
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD=something-long in .env}
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: acesup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Asks by TCP, because the first start runs a temporary server that has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=acesup]
      interval: 3s
      retries: 20

  redis:
    image: docker.io/library/redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
